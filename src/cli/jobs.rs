//! `legwork jobs`.

use anyhow::ensure;
use chrono::{DateTime, Utc};
use legwork_jobs::{Kind, Status};
use reqwest::Method;
use serde_json::{Value, json};
use uuid::Uuid;

use super::client::{Client, plain, table};

#[derive(clap::Subcommand)]
pub enum JobsCommand {
    /// List jobs, newest first
    #[command(after_help = "Example:\n  legwork jobs list --status failed")]
    List {
        /// Such as agent_run or synthesis
        #[arg(long)]
        kind: Option<Kind>,
        /// queued, running, retrying, succeeded, failed or cancelled
        #[arg(long)]
        status: Option<Status>,
        /// How many to list
        #[arg(long)]
        limit: Option<u32>,
        /// Go on from an earlier list
        #[arg(long)]
        cursor: Option<String>,
    },
    /// Show a job, with the error of each attempt
    #[command(visible_alias = "get")]
    #[command(after_help = "Example:\n  legwork jobs show 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11 --wait 30")]
    Show {
        id: Uuid,
        /// Wait up to this many seconds for it to succeed, and fail if it does not
        #[arg(long, value_name = "SECONDS")]
        wait: Option<f64>,
    },
    /// Retry one job, or all failed jobs that match
    #[command(after_help = "Example:\n  legwork jobs retry --kind embedding")]
    #[command(group = clap::ArgGroup::new("which").required(true).multiple(true).args(["id", "all", "kind", "since"]))]
    Retry {
        #[arg(conflicts_with_all = ["all", "kind", "since"])]
        id: Option<Uuid>,
        /// Retry it although its run may have changed something
        #[arg(long, conflicts_with_all = ["all", "kind", "since"])]
        force: bool,
        /// Every failed job that cannot have changed anything
        #[arg(long)]
        all: bool,
        /// Those of this kind
        #[arg(long)]
        kind: Option<Kind>,
        /// Those that failed at or after this time, such as 2030-01-31T09:00:00Z
        #[arg(long)]
        since: Option<DateTime<Utc>>,
    },
    /// Cancel a job that is waiting or running
    #[command(after_help = "Example:\n  legwork jobs cancel 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11")]
    Cancel { id: Uuid },
    /// Delete a job that has ended
    #[command(after_help = "Example:\n  legwork jobs delete 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11")]
    Delete { id: Uuid },
    /// Show each queue's depth, oldest wait and live workers
    #[command(after_help = "Example:\n  legwork jobs queues")]
    Queues,
    /// Start no more jobs of a kind
    #[command(after_help = "Example:\n  legwork jobs pause agent_run")]
    Pause { kind: Kind },
    /// Start jobs of a kind again
    #[command(after_help = "Example:\n  legwork jobs resume agent_run")]
    Resume { kind: Kind },
}

pub async fn run(client: &Client, command: JobsCommand) -> anyhow::Result<()> {
    match command {
        JobsCommand::List { kind, status, limit, cursor } => {
            let query = (("kind", kind), ("status", status), ("limit", limit), ("cursor", cursor));
            client.show(&client.call(client.request(Method::GET, "/v1/jobs").query(&query)).await?, list)
        }
        JobsCommand::Show { id, wait } => {
            let job = client.get(&format!("/v1/jobs/{id}?wait={}", wait.unwrap_or_default())).await?;
            client.show(&job, describe)?;
            ensure!(wait.is_none() || job["status"] == "succeeded", "the job's status is {}", plain(&job["status"]));
            Ok(())
        }
        JobsCommand::Retry { id: Some(id), force, .. } => {
            client.show(&client.post(&format!("/v1/jobs/{id}/retry"), &json!({"force": force})).await?, describe)
        }
        JobsCommand::Retry { id: None, kind, since, .. } => {
            let counts = client.post("/v1/jobs/retry", &json!({"kind": kind, "since": since})).await?;
            client.show(&counts, |counts| {
                format!("Retried {}; skipped {} that may have changed something", counts["retried"], counts["skipped"])
            })
        }
        JobsCommand::Cancel { id } => {
            client.show(&client.post(&format!("/v1/jobs/{id}/cancel?wait=10"), &json!({})).await?, describe)
        }
        JobsCommand::Delete { id } => client.delete("/v1/jobs", id, "Deleted").await,
        JobsCommand::Queues => client.show(&client.get("/v1/queues").await?, |queues| {
            table(
                queues,
                &["kind", "paused", "depth", "delayed", "running", "failed", "oldest_wait_seconds", "workers"],
            )
        }),
        JobsCommand::Pause { kind } => client
            .show(&client.post(&format!("/v1/queues/{kind}/pause"), &json!({})).await?, |_| format!("Paused {kind}")),
        JobsCommand::Resume { kind } => {
            let queue = client.post(&format!("/v1/queues/{kind}/resume"), &json!({})).await?;
            client.show(&queue, |_| format!("Resumed {kind}"))
        }
    }
}

fn list(page: &Value) -> String {
    let mut page = page.clone();
    for job in page["items"].as_array_mut().into_iter().flatten() {
        job["last_error"] = errors(job).last().map_or(Value::Null, |error| error["message"].clone());
    }
    let jobs = table(&page, &["id", "kind", "status", "attempts", "created_at", "last_error"]);
    match page["next_cursor"].as_str() {
        Some(cursor) => format!("{jobs}\nThere are more: add --cursor {cursor}"),
        None => jobs,
    }
}

fn describe(job: &Value) -> String {
    let fields = ["id", "kind", "status", "attempts", "max_attempts", "run_at", "wrote_at_step", "payload", "result"];
    let fields = fields.into_iter().filter(|field| !job[field].is_null());
    let failures = errors(job).map(|error| {
        format!("attempt {} failed at {}: {}", error["attempt"], plain(&error["at"]), plain(&error["message"]))
    });
    fields.map(|field| format!("{field:14}{}", plain(&job[field]))).chain(failures).collect::<Vec<_>>().join("\n")
}

fn errors(job: &Value) -> impl Iterator<Item = &Value> {
    job["errors"].as_array().into_iter().flatten()
}
