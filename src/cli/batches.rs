//! `legwork batches ...`, and following a batch to its results.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use futures::{StreamExt, TryStreamExt, stream};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use reqwest::Method;
use serde_json::{Value, json};

use super::client::{Client, plain, print, take_items};

const FORMATS: [&str; 3] = ["csv", "xlsx", "json"];
const ERRORS_SHOWN: u64 = 5;

#[derive(Debug, clap::Subcommand)]
pub enum BatchesCommand {
    /// List batches, newest first
    #[command(after_help = "Example:\n  legwork batches list")]
    List,
    /// Wait for a batch, and save its results
    #[command(
        after_help = "Example:\n  legwork batches results 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11 --out results.xlsx"
    )]
    Results(Followed),
    /// Go on with a paused or cancelled batch
    #[command(
        after_help = "Example:\n  legwork batches resume 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11 --out results.xlsx"
    )]
    Resume(Followed),
    /// Run a batch's failed and cancelled rows again
    #[command(after_help = "Example:\n  legwork batches retry 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11 --out results.xlsx")]
    Retry {
        #[command(flatten)]
        batch: Followed,
        /// Also the rows that may have changed something
        #[arg(long)]
        force: bool,
    },
    /// Say what you found in the portal for one row, or run that row again
    #[command(after_help = "Example:\n  legwork batches resolve 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11 17 succeeded")]
    Resolve {
        id: uuid::Uuid,
        /// As a spreadsheet program numbers it in the input
        #[arg(value_parser = clap::value_parser!(u32).range(1..))]
        row: u32,
        #[arg(value_parser = ["succeeded", "failed", "retry"])]
        outcome: String,
    },
    /// Cancel the rows that have not ended
    #[command(after_help = "Example:\n  legwork batches cancel 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11")]
    Cancel { id: uuid::Uuid },
}

#[derive(Debug, clap::Args)]
pub struct Followed {
    id: uuid::Uuid,
    /// Save the results in this .csv, .xlsx or .json file [default: CSV on standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub async fn run(client: &Client, command: BatchesCommand) -> anyhow::Result<()> {
    let (batch, out) = match command {
        BatchesCommand::List => {
            let fields = ["id", "status", "total", "succeeded", "failed", "needs_review", "created_at"];
            return client.list("/v1/batches", &(), &fields).await;
        }
        BatchesCommand::Cancel { id } => {
            return client.show(&client.post(&format!("/v1/batches/{id}/cancel"), &json!({})).await?, tally);
        }
        BatchesCommand::Resolve { id, row, outcome } => {
            let page = client.get(&format!("/v1/batches/{id}/results?limit=1&cursor={}", row - 1)).await?;
            let found = Some(&page["items"][0]).filter(|found| found["row"] == row);
            let run_id = plain(&found.with_context(|| format!("the batch has no row {row}"))?["run_id"]);
            let run = client.post(&format!("/v1/runs/{run_id}/resolve"), &json!({"outcome": outcome})).await?;
            return client.show(&run, |run| format!("Row {row} is {}.", plain(&run["status"])));
        }
        BatchesCommand::Results(Followed { id, out }) => (client.get(&format!("/v1/batches/{id}")).await?, out),
        BatchesCommand::Resume(Followed { id, out }) => {
            (client.post(&format!("/v1/batches/{id}/resume"), &json!({})).await?, out)
        }
        BatchesCommand::Retry { batch: Followed { id, out }, force } => {
            (client.post(&format!("/v1/batches/{id}/retry"), &json!({"force": force})).await?, out)
        }
    };
    if batch["skipped"].as_u64().is_some_and(|skipped| skipped > 0) {
        eprintln!(
            "{} rows may have changed something, and were not run again; check each, then use `legwork batches resolve`",
            batch["skipped"]
        );
    }
    follow_batch(client, batch, out.as_deref()).await
}

pub(super) fn format_of(out: Option<&Path>) -> anyhow::Result<&'static str> {
    let Some(out) = out else { return Ok("csv") };
    let extension = out.extension().unwrap_or_default();
    FORMATS
        .into_iter()
        .find(|format| extension.eq_ignore_ascii_case(format))
        .context("--out must end in .csv, .xlsx or .json")
}

pub(super) async fn follow_batch(client: &Client, mut batch: Value, out: Option<&Path>) -> anyhow::Result<()> {
    let (id, format) = (plain(&batch["id"]), format_of(out)?);
    let count = |batch: &Value, field: &str| batch[field].as_u64().unwrap_or_default();
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} rows, {msg}, about {eta} left")?;
    let progress = ProgressBar::new(count(&batch, "total")).with_style(style);
    while batch["status"] == "running" {
        progress.set_position(
            ["succeeded", "failed", "needs_review", "cancelled"].iter().map(|field| count(&batch, field)).sum(),
        );
        let waiting =
            batch["waiting_for"].as_str().map(|cause| format!(", waiting for the {}", cause.replace('_', " ")));
        progress.set_message(format!("{} failed{}", batch["failed"], waiting.unwrap_or_default()));
        let goes_on = || format!("the batch goes on; `legwork batches results {id}` picks it up");
        batch = client.get(&format!("/v1/batches/{id}?wait=1")).await.with_context(goes_on)?;
    }
    progress.finish_and_clear();

    let results =
        |format: &str| client.send(client.request(Method::GET, &format!("/v1/batches/{id}/results?format={format}")));
    match out {
        Some(out) => {
            let saved = std::fs::write(out, results(format).await?.bytes().await?);
            saved.with_context(|| {
                format!("cannot write {}; `legwork batches results {id}` fetches the results again", out.display())
            })?;
            client.show(&batch, |batch| format!("{}\nResults: {}", tally(batch), out.display()))?;
        }
        None => {
            print(results(if client.json { "json" } else { "csv" }).await?.text().await?.replace('\r', "").trim_end())?
        }
    }
    match plain(&batch["status"]).as_str() {
        "succeeded" => Ok(()),
        "paused" => bail!(
            "the batch paused, as {}; once that is mended, `legwork batches retry {id}` runs the failed rows and the rest",
            plain(&batch["pause_reason"])
        ),
        _ => {
            let errors = first_errors(client, &id, count(&batch, "failed") + count(&batch, "needs_review")).await?;
            bail!("not every row of the batch {id} succeeded{errors}")
        }
    }
}

async fn first_errors(client: &Client, id: &str, failed_rows: u64) -> anyhow::Result<String> {
    let line = |row: Value| {
        let place = format!("row {}: ", row["row"]);
        anyhow::Ok(format!("\n  {place}{}", plain(&row["error"]["message"]).trim_start_matches(&place)))
    };
    let lines =
        |mut page| stream::iter(take_items(&mut page).into_iter().filter(|row| row["error"].is_object()).map(line));
    let path = format!("/v1/batches/{id}/results");
    client
        .pages(&path, &())
        .map_ok(lines)
        .try_flatten()
        .take(failed_rows.min(ERRORS_SHOWN) as usize)
        .try_collect()
        .await
}

fn tally(batch: &Value) -> String {
    let counts = ["succeeded", "failed", "needs_review", "cancelled"].into_iter().filter(|field| batch[field] != 0);
    let counts = counts.map(|field| format!("{} {field}", batch[field])).join(", ");
    format!("Batch {}: of {} rows, {counts}", plain(&batch["id"]), batch["total"])
}
