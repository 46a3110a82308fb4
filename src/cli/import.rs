//! `legwork import FILE`

use std::path::PathBuf;

use anyhow::{Context, ensure};
use itertools::Itertools;
use reqwest::Method;
use serde_json::{Value, json};

use super::client::{Client, ClientArgs, plain, table};

#[derive(Debug, clap::Args)]
pub struct ImportArgs {
    file: PathBuf,
    /// Also save a workflow from each run
    #[arg(long)]
    learn: bool,
    #[command(flatten)]
    pub client: ClientArgs,
}

pub async fn run(client: &Client, args: &ImportArgs) -> anyhow::Result<()> {
    let file = tokio::fs::read(&args.file).await.with_context(|| format!("cannot read {}", args.file.display()))?;
    upload(client, file, args.learn).await
}

/// Imports a recording and prints its runs. With `learn`, each gets a `workflow_id` and a `workflow` name.
pub async fn upload(client: &Client, recording: Vec<u8>, learn: bool) -> anyhow::Result<()> {
    let request = client.request(Method::POST, "/v1/runs/import").header("content-type", "application/json");
    let mut imported = client.call(request.body(recording)).await?;
    let mut unsaved = Vec::new();
    for run in imported["items"].as_array_mut().into_iter().flatten().filter(|_| learn) {
        let path = format!("/v1/learned-workflows/synthesize-from-run/{}?wait=60", plain(&run["id"]));
        let job = client.post(&path, &json!({"save": true})).await?;
        (run["workflow_id"], run["workflow"]) = (job["result"]["workflow_id"].clone(), job["result"]["name"].clone());
        run["doubts"] = job["result"]["doubts"].clone();
        unsaved.extend((job["status"] != "succeeded").then(|| plain(&job["id"])));
    }
    client.show(&imported, |imported| summary(imported, learn))?;
    ensure!(unsaved.is_empty(), "not every workflow is saved: see the jobs {}", unsaved.join(", "));
    Ok(())
}

fn summary(imported: &Value, learn: bool) -> String {
    let runs = table(imported, if learn { &["id", "workflow", "task"] } else { &["id", "task"] });
    let left_out = imported["left_out"].as_array().into_iter().flatten();
    let doubts: String = imported["items"].as_array().into_iter().flatten().map(super::run::doubts).collect();
    [runs].into_iter().chain(left_out.map(|note| format!("Left out {}", plain(note)))).join("\n") + &doubts
}
