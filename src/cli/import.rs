//! `legwork import FILE`

use std::path::PathBuf;

use anyhow::{Context, ensure};
use itertools::Itertools;
use legwork_jobs::Status;
use reqwest::Method;
use serde::{Deserialize, Serialize};
use serde_json::json;
use uuid::Uuid;

use super::answers::{Answer, Job, Learned};
use super::client::{Client, ClientArgs, aligned};
use super::workflows::WORKFLOWS;

#[derive(Debug, clap::Args)]
pub struct ImportArgs {
    file: PathBuf,
    /// Also save a workflow from each run
    #[arg(long)]
    learn: bool,
    #[command(flatten)]
    pub client: ClientArgs,
}

#[derive(Serialize, Deserialize)]
struct Imported {
    items: Vec<Answer<ImportedRun>>,
    left_out: Vec<String>,
}

#[derive(Deserialize)]
struct ImportedRun {
    id: Uuid,
    task: Option<String>,
}

pub async fn run(client: &Client, args: &ImportArgs) -> anyhow::Result<()> {
    let file = tokio::fs::read(&args.file).await.with_context(|| format!("cannot read {}", args.file.display()))?;
    upload(client, file, args.learn).await
}

/// Imports a recording and prints its runs. With `learn`, each gets a `workflow_id` and a `workflow` name.
pub async fn upload(client: &Client, recording: Vec<u8>, learn: bool) -> anyhow::Result<()> {
    let request = client.request(Method::POST, "/v1/runs/import").header("content-type", "application/json");
    let mut imported: Imported = client.call(request.body(recording)).await?;
    let (mut rows, mut doubts, mut unsaved) = (Vec::new(), String::new(), Vec::new());
    for run in &mut imported.items {
        let (id, task) = (run.id.to_string(), run.task.clone().unwrap_or_default());
        if !learn {
            rows.push(vec![id, task]);
            continue;
        }
        let job = learn_from(client, run.id).await?;
        if job.status != Status::Succeeded {
            unsaved.push(job.id);
        }
        let learned = job.result.unwrap_or_default();
        run.set("workflow_id", learned.workflow_id);
        run.set("workflow", &learned.name);
        run.set("doubts", &learned.doubts);
        doubts += &learned.doubt_lines();
        rows.push(vec![id, learned.name.unwrap_or_default(), task]);
    }
    let runs = aligned(if learn { &["id", "workflow", "task"] } else { &["id", "task"] }, rows);
    let left_out: String = imported.left_out.iter().map(|note| format!("\nLeft out {note}")).collect();
    client.say(&imported, runs + &left_out + &doubts)?;
    ensure!(unsaved.is_empty(), "not every workflow is saved: see the jobs {}", unsaved.iter().join(", "));
    Ok(())
}

/// Saves a workflow from a run, and waits up to a minute for that job.
pub async fn learn_from(client: &Client, run_id: Uuid) -> anyhow::Result<Job<Learned>> {
    client.post(&format!("{WORKFLOWS}/synthesize-from-run/{run_id}?wait=60"), &json!({"save": true})).await
}
