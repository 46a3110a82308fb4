//! `legwork jobs`.

use anyhow::ensure;
use chrono::{DateTime, Utc};
use legwork_jobs::admin::Retried;
use legwork_jobs::{Kind, Status};
use reqwest::Method;
use serde_json::json;
use uuid::Uuid;

use super::answers::{Answer, Job, Page};
use super::client::{Client, aligned, plain, table};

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
        /// Start its run again although it may have changed something, as one in `needs_review` may have. The
        /// change can then happen twice, so check the portal first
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
            let job: Answer<Job> = client.get(&format!("/v1/jobs/{id}?wait={}", wait.unwrap_or_default())).await?;
            client.show(&job, describe)?;
            ensure!(wait.is_none() || job.status == Status::Succeeded, "the job's status is {}", job.status);
            Ok(())
        }
        JobsCommand::Retry { id: Some(id), force, .. } => {
            client.show(&client.post(&format!("/v1/jobs/{id}/retry"), &json!({"force": force})).await?, describe)
        }
        JobsCommand::Retry { id: None, kind, since, .. } => {
            let counts = client.post("/v1/jobs/retry", &json!({"kind": kind, "since": since})).await?;
            client.show(&counts, |counts: &Retried| {
                format!("Retried {}; skipped {} that may have changed something", counts.retried, counts.skipped)
            })
        }
        JobsCommand::Cancel { id } => {
            client.show(&client.post(&format!("/v1/jobs/{id}/cancel?wait=10"), &json!({})).await?, describe)
        }
        JobsCommand::Delete { id } => client.delete("/v1/jobs", id, "Deleted").await,
        JobsCommand::Queues => client.show(&client.get("/v1/queues").await?, |queues: &Page| {
            table(
                &queues.items,
                &["kind", "paused", "depth", "delayed", "running", "failed", "oldest_wait_seconds", "workers"],
            )
        }),
        JobsCommand::Pause { kind } => {
            let queue: Answer = client.post(&format!("/v1/queues/{kind}/pause"), &json!({})).await?;
            client.say(&queue, format!("Paused {kind}"))
        }
        JobsCommand::Resume { kind } => {
            let queue: Answer = client.post(&format!("/v1/queues/{kind}/resume"), &json!({})).await?;
            client.say(&queue, format!("Resumed {kind}"))
        }
    }
}

fn list(page: &Page<Job>) -> String {
    let row = |job: &Job| {
        let Job { id, kind, status, attempts, created_at, .. } = job;
        let last_error = job.errors.last().map(|error| error.message.clone()).unwrap_or_default();
        vec![id.to_string(), kind.to_string(), status.to_string(), attempts.to_string(), created_at.clone(), last_error]
    };
    let fields = ["id", "kind", "status", "attempts", "created_at", "last_error"];
    let jobs = aligned(&fields, page.items.iter().map(row).collect());
    match &page.next_cursor {
        Some(cursor) => format!("{jobs}\nThere are more: add --cursor {cursor}"),
        None => jobs,
    }
}

fn describe(job: &Job) -> String {
    let fields = [
        ("id", Some(job.id.to_string())),
        ("kind", Some(job.kind.to_string())),
        ("status", Some(job.status.to_string())),
        ("attempts", Some(job.attempts.to_string())),
        ("max_attempts", Some(job.max_attempts.to_string())),
        ("run_at", Some(job.run_at.clone())),
        ("wrote_at_step", job.wrote_at_step.map(|step| step.to_string())),
        ("payload", job.payload.as_ref().map(plain)),
        ("result", job.result.as_ref().map(plain)),
    ];
    let fields = fields.into_iter().filter_map(|(field, value)| Some(format!("{field:14}{}", value?)));
    let failures =
        job.errors.iter().map(|error| format!("attempt {} failed at {}: {}", error.attempt, error.at, error.message));
    fields.chain(failures).collect::<Vec<_>>().join("\n")
}
