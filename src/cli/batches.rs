//! `legwork batches ...`, and following a batch to its results.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use futures::{StreamExt, TryStreamExt, stream};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use reqwest::Method;
use serde::Deserialize;
use serde_json::json;
use uuid::Uuid;

use super::answers::{Answer, Failure, Page, Run};
use super::client::{Client, print, word};
use crate::runs::WaitingFor;
use crate::runs::batches::BatchStatus;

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
        /// Also the failed and cancelled rows that may have changed something, which can then happen twice. A row in
        /// `needs_review` is never run again this way: use `legwork batches resolve`
        #[arg(long)]
        force: bool,
    },
    /// Say what you found in the portal for one row, or run that row again
    #[command(after_help = "Example:\n  legwork batches resolve 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11 17 succeeded")]
    Resolve {
        id: Uuid,
        /// As a spreadsheet program numbers it in the input
        #[arg(value_parser = clap::value_parser!(u32).range(1..))]
        row: u32,
        #[arg(value_parser = ["succeeded", "failed", "retry"])]
        outcome: String,
    },
    /// Cancel the rows that have not ended
    #[command(after_help = "Example:\n  legwork batches cancel 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11")]
    Cancel { id: Uuid },
}

#[derive(Debug, clap::Args)]
pub struct Followed {
    id: Uuid,
    /// Save the results in this .csv, .xlsx or .json file [default: CSV on standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Deserialize)]
pub(super) struct Batch {
    id: Uuid,
    status: BatchStatus,
    pause_reason: Option<String>,
    waiting_for: Option<WaitingFor>,
    total: u64,
    succeeded: u64,
    failed: u64,
    needs_review: u64,
    cancelled: u64,
    /// Only the answer to a retry has it.
    #[serde(default)]
    skipped: u64,
}

#[derive(Deserialize)]
struct BatchRow {
    row: u32,
    run_id: Uuid,
    error: Option<Failure>,
}

pub async fn run(client: &Client, command: BatchesCommand) -> anyhow::Result<()> {
    let (batch, out): (Answer<Batch>, _) = match command {
        BatchesCommand::List => {
            let fields = ["id", "status", "total", "succeeded", "failed", "needs_review", "created_at"];
            return client.list("/v1/batches", &(), &fields).await;
        }
        BatchesCommand::Cancel { id } => {
            return client.show(&client.post(&format!("/v1/batches/{id}/cancel"), &json!({})).await?, tally);
        }
        BatchesCommand::Resolve { id, row, outcome } => {
            let page: Page<BatchRow> =
                client.get(&format!("/v1/batches/{id}/results?limit=1&cursor={}", row - 1)).await?;
            let found = page.items.first().filter(|found| found.row == row);
            let run_id = found.with_context(|| format!("the batch has no row {row}"))?.run_id;
            let run = client.post(&format!("/v1/runs/{run_id}/resolve"), &json!({"outcome": outcome})).await?;
            return client.show(&run, |run: &Run| format!("Row {row} is {}.", run.status));
        }
        BatchesCommand::Results(Followed { id, out }) => (client.get(&format!("/v1/batches/{id}")).await?, out),
        BatchesCommand::Resume(Followed { id, out }) => {
            (client.post(&format!("/v1/batches/{id}/resume"), &json!({})).await?, out)
        }
        BatchesCommand::Retry { batch: Followed { id, out }, force } => {
            (client.post(&format!("/v1/batches/{id}/retry"), &json!({"force": force})).await?, out)
        }
    };
    if batch.skipped > 0 {
        eprintln!(
            "{} rows may have changed something, and were not run again; check each, then use `legwork batches resolve`",
            batch.skipped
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

pub(super) async fn follow_batch(client: &Client, mut batch: Answer<Batch>, out: Option<&Path>) -> anyhow::Result<()> {
    let (id, format) = (batch.id, format_of(out)?);
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} rows, {msg}, about {eta} left")?;
    let progress = ProgressBar::new(batch.total).with_style(style);
    while batch.status == BatchStatus::Running {
        progress.set_position(batch.succeeded + batch.failed + batch.needs_review + batch.cancelled);
        let waiting = batch.waiting_for.map(|cause| format!(", waiting for the {}", word(cause).replace('_', " ")));
        progress.set_message(format!("{} failed{}", batch.failed, waiting.unwrap_or_default()));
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
    match batch.status {
        BatchStatus::Succeeded => Ok(()),
        BatchStatus::Paused => bail!(
            "the batch paused, as {}; once that is mended, `legwork batches retry {id}` runs the failed rows and the rest",
            batch.pause_reason.as_deref().unwrap_or_default()
        ),
        _ => {
            let errors = first_errors(client, id, batch.failed + batch.needs_review).await?;
            bail!("not every row of the batch {id} succeeded{errors}")
        }
    }
}

async fn first_errors(client: &Client, id: Uuid, failed_rows: u64) -> anyhow::Result<String> {
    let line = |row: BatchRow| {
        let place = format!("row {}: ", row.row);
        Some(format!("\n  {place}{}", row.error?.message.trim_start_matches(&place)))
    };
    let lines = |rows: Vec<BatchRow>| stream::iter(rows.into_iter().filter_map(line).map(anyhow::Ok));
    let path = format!("/v1/batches/{id}/results");
    client
        .pages(&path, &())
        .map_ok(lines)
        .try_flatten()
        .take(failed_rows.min(ERRORS_SHOWN) as usize)
        .try_collect()
        .await
}

fn tally(batch: &Batch) -> String {
    let counts = [
        (batch.succeeded, "succeeded"),
        (batch.failed, "failed"),
        (batch.needs_review, "needs_review"),
        (batch.cancelled, "cancelled"),
    ];
    let counts =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, status)| format!("{count} {status}")).join(", ");
    format!("Batch {}: of {} rows, {counts}", batch.id, batch.total)
}
