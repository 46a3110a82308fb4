//! `legwork run`: submits a task, shows its steps as they happen, and saves their screenshots.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use eventsource_stream::Eventsource;
use futures::TryStreamExt;
use heck::ToSnakeCase;
use reqwest::Method;
use serde_json::{Value, json};

use super::client::{Client, ClientArgs, plain, print};
use crate::runs::Step;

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

pub async fn run(client: &Client, args: &RunArgs) -> anyhow::Result<()> {
    let RunArgs { task, url, driver, learn, max_steps, .. } = args;
    let request = json!({"task": task, "url": url, "driver": driver, "learn": learn, "max_steps": max_steps});
    let folder = folder_for(&args.screenshots, task);
    let mut run = follow(client, &client.post("/v1/runs", &request).await?, Some(&folder)).await?;
    let mut notes = String::new();
    if folder.exists() {
        notes += &format!("\nScreenshots: {}", folder.display());
    }
    if let Some(job_id) = run["synthesis_job_id"].as_str().map(str::to_owned) {
        let job = client.get(&format!("/v1/jobs/{job_id}?wait=60")).await?;
        (run["workflow_id"], run["doubts"]) = (job["result"]["workflow_id"].clone(), job["result"]["doubts"].clone());
        notes += &match job["result"]["name"].as_str() {
            Some(name) => format!("\nSaved as the workflow {name}{}", doubts(&job["result"])),
            None => format!("\nNo workflow is saved yet: see the job {job_id}"),
        };
    }
    client.show(&run, |run| summary(run) + &notes)?;
    require_success(&run)
}

/// A line for each thing that learning was unsure of.
pub fn doubts(learned: &Value) -> String {
    let doubts = learned["doubts"].as_array().into_iter().flatten();
    doubts.map(|doubt| format!("\nCheck: {}", plain(&doubt["message"]))).collect()
}

pub fn folder_for(parent: &Path, task: &str) -> PathBuf {
    let name = task.to_snake_case();
    parent.join(if name.is_empty() { "task" } else { &name[..name.floor_char_boundary(MAX_FOLDER_NAME_BYTES)] })
}

/// Prints a run's steps until it ends, saves their screenshots in `folder`, and gives the ended run.
pub async fn follow(client: &Client, run: &Value, folder: Option<&Path>) -> anyhow::Result<Value> {
    let path = format!("/v1/runs/{}/events", plain(&run["id"]));
    let mut events = client.send(client.request(Method::GET, &path)).await?.bytes_stream().eventsource();
    let lost = || format!("lost the server; the run goes on as {}", plain(&run["id"]));
    while let Some(event) = events.try_next().await.with_context(lost)? {
        let data: Value = serde_json::from_str(&event.data)?;
        match event.event.as_str() {
            "step" => {
                if !client.json {
                    print(step_line(&data))?;
                }
                if let Some(folder) = folder {
                    save_screenshot(client, &data, folder).await?;
                }
            }
            "status" if !data["ended_at"].is_null() => return Ok(data),
            _ => {}
        }
    }
    bail!(lost())
}

pub fn summary(run: &Value) -> String {
    let outcome = run["outcome"].as_str().map(|outcome| format!(" ({outcome})")).unwrap_or_default();
    let heading = format!("Run {}{outcome}, with {} model calls", plain(&run["status"]), run["model_calls"]);
    let output =
        run["output"].as_object().into_iter().flatten().map(|(name, value)| format!("\n  {name}: {}", plain(value)));
    std::iter::once(heading).chain(output).collect()
}

pub fn require_success(run: &Value) -> anyhow::Result<()> {
    let code = plain(&run["error"]["code"]);
    let can_be_picked = run["driver"] == "workflow" && ["element_not_found", "ambiguous_element"].contains(&&*code);
    let advice = if can_be_picked { HOW_TO_REPAIR } else { "" };
    match (plain(&run["status"]).as_str(), run["error"]["message"].as_str()) {
        ("succeeded", _) => Ok(()),
        (_, Some(message)) => bail!("{message} ({code}){advice}"),
        (status, None) => bail!("the run is {status}"),
    }
}

fn step_line(step: &Value) -> String {
    let action = serde_json::from_value(step["action"].clone());
    let words = action.map_or("(the page at the end)".to_owned(), |action| crate::catalog::wording::step(&action));
    format!("{:>3}. {words}{}", plain(&step["number"]), if step["healed"] == true { " (healed)" } else { "" })
}

async fn save_screenshot(client: &Client, step: &Value, folder: &Path) -> anyhow::Result<()> {
    let (Some(url), Some(number)) = (step["screenshot_url"].as_str(), step["number"].as_i64()) else { return Ok(()) };
    let image = client.send(client.request(Method::GET, url)).await?.bytes().await?;
    let save = || {
        std::fs::create_dir_all(folder)?;
        if number == 1 {
            remove_earlier_run(folder)?;
        }
        std::fs::write(folder.join(Step::image_name(number, step["action"]["action_type"].as_str())), image)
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
