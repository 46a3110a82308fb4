//! `legwork run`: submits a task, shows its steps as they happen, and saves their screenshots.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use eventsource_stream::Eventsource;
use futures::TryStreamExt;
use heck::ToSnakeCase;
use reqwest::Method;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};
use uuid::Uuid;

use super::answers::{Answer, Identified, Job, Learned, Run};
use super::client::{Client, ClientArgs, plain, print, word};
use crate::runs::{self, RunDriver, RunStatus};
use crate::workflow::Action;
use crate::workflow::error::ErrorCode;

const MAX_FOLDER_NAME_BYTES: usize = 200;
const HOW_TO_REPAIR: &str = "\nIf the page has changed, run the workflow in `legwork console`, and pick the element.";

#[derive(Debug, clap::Args)]
pub struct RunArgs {
    /// What to do, in plain words
    task: String,
    /// The page to start at
    #[arg(long)]
    url: String,
    /// `auto` replays a saved workflow that fits the task, and else asks the model
    #[arg(long, default_value = "auto", value_parser = ["auto", "model"])]
    driver: String,
    /// Save a workflow from the run if it succeeds
    #[arg(long)]
    learn: bool,
    /// Give up after this many steps
    #[arg(long)]
    max_steps: Option<u32>,
    /// The folder in which each task gets a folder of screenshots
    #[arg(long, default_value = "screenshots")]
    screenshots: PathBuf,
    #[command(flatten)]
    pub client: ClientArgs,
}

#[derive(Deserialize)]
struct Step {
    number: i64,
    screenshot_url: Option<String>,
    #[serde(default, deserialize_with = "known_action")]
    action: Option<Action>,
    #[serde(default)]
    healed: bool,
}

/// An action of a later release must not stop the command from following the run.
fn known_action<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Action>, D::Error> {
    Ok(serde_json::from_value(Value::deserialize(deserializer)?).ok())
}

pub async fn run(client: &Client, args: &RunArgs) -> anyhow::Result<()> {
    let RunArgs { task, url, driver, learn, max_steps, .. } = args;
    let request = json!({"task": task, "url": url, "driver": driver, "learn": learn, "max_steps": max_steps});
    let folder = folder_for(&args.screenshots, task);
    let submitted: Identified = client.post("/v1/runs", &request).await?;
    let mut run = follow(client, submitted.id, Some(&folder)).await?;
    let mut notes = String::new();
    if folder.exists() {
        notes += &format!("\nScreenshots: {}", folder.display());
    }
    if let Some(job_id) = run.synthesis_job_id {
        let job: Job<Learned> = client.get(&format!("/v1/jobs/{job_id}?wait=60")).await?;
        let learned = job.result.unwrap_or_default();
        run.set("workflow_id", learned.workflow_id);
        run.set("doubts", &learned.doubts);
        notes += &match &learned.name {
            Some(name) => format!("\nSaved as the workflow {name}{}", learned.doubt_lines()),
            None => format!("\nNo workflow is saved yet: see the job {job_id}"),
        };
    }
    client.show(&run, |run| summary(run) + &notes)?;
    require_success(&run)
}

pub fn folder_for(parent: &Path, task: &str) -> PathBuf {
    let name = task.to_snake_case();
    parent.join(if name.is_empty() { "task" } else { &name[..name.floor_char_boundary(MAX_FOLDER_NAME_BYTES)] })
}

/// Prints a run's steps until it ends, saves their screenshots in `folder`, and gives the ended run.
pub async fn follow(client: &Client, id: Uuid, folder: Option<&Path>) -> anyhow::Result<Answer<Run>> {
    let path = format!("/v1/runs/{id}/events");
    let mut events = client.send(client.request(Method::GET, &path)).await?.bytes_stream().eventsource();
    let lost = || format!("lost the server; the run goes on as {id}");
    while let Some(event) = events.try_next().await.with_context(lost)? {
        match event.event.as_str() {
            "step" => {
                let step: Step = serde_json::from_str(&event.data)?;
                if !client.json {
                    print(step_line(&step))?;
                }
                if let Some(folder) = folder {
                    save_screenshot(client, &step, folder).await?;
                }
            }
            "status" => {
                let run: Answer<Run> = serde_json::from_str(&event.data)?;
                if run.ended_at.is_some() {
                    return Ok(run);
                }
            }
            _ => {}
        }
    }
    bail!(lost())
}

pub fn summary(run: &Run) -> String {
    let outcome = run.outcome.as_ref().map(|outcome| format!(" ({outcome})")).unwrap_or_default();
    let heading = format!("Run {}{outcome}, with {} model calls", run.status, run.model_calls);
    let output = run.output.iter().map(|(name, value)| format!("\n  {name}: {}", plain(value)));
    std::iter::once(heading).chain(output).collect()
}

pub fn require_success(run: &Run) -> anyhow::Result<()> {
    if run.status == RunStatus::Succeeded {
        return Ok(());
    }
    let Some(failure) = &run.error else { bail!("the run is {}", run.status) };
    let can_be_picked = run.driver == Some(RunDriver::Workflow)
        && matches!(failure.code(), ErrorCode::ElementNotFound | ErrorCode::AmbiguousElement);
    bail!("{failure}{}", if can_be_picked { HOW_TO_REPAIR } else { "" })
}

fn step_line(step: &Step) -> String {
    let words = step.action.as_ref().map_or("(the page at the end)".to_owned(), crate::catalog::wording::step);
    format!("{:>3}. {words}{}", step.number, if step.healed { " (healed)" } else { "" })
}

async fn save_screenshot(client: &Client, step: &Step, folder: &Path) -> anyhow::Result<()> {
    let Some(url) = &step.screenshot_url else { return Ok(()) };
    let action_type = step.action.as_ref().map(|action| word(action.action_type));
    let image = client.send(client.request(Method::GET, url)).await?.bytes().await?;
    let save = || {
        std::fs::create_dir_all(folder)?;
        if step.number == 1 {
            remove_earlier_run(folder)?;
        }
        std::fs::write(folder.join(runs::Step::image_name(step.number, action_type.as_deref())), image)
    };
    save().with_context(|| format!("cannot save a screenshot in {}", folder.display()))
}

/// So that the folder shows one run. The earlier one's screenshots stay on the server.
fn remove_earlier_run(folder: &Path) -> std::io::Result<()> {
    let ours = regex::Regex::new(r"^\d{3,}_[a-z_]+\.png$").expect("a valid pattern");
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        if ours.is_match(&entry.file_name().to_string_lossy()) {
            std::fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
