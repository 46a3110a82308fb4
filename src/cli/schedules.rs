//! `legwork schedules ...`

use std::path::{Path, PathBuf};

use anyhow::Context;
use reqwest::Method;
use serde::Deserialize;
use serde_json::json;
use uuid::Uuid;

use super::answers::{Answer, Identified};
use super::client::Client;
use super::invoke::{RowArgs, name_and_value, params_of};
use super::workflows::path_of;

const SCHEDULES: &str = "/v1/schedules";

#[derive(Debug, clap::Subcommand)]
pub enum SchedulesCommand {
    /// Replay a workflow by cron: once, or for each row of a file
    #[command(after_help = "Example:\n  legwork schedules create look_up_customer --cron '30 2 * * *' \
                            --timezone America/New_York --rows customers.xlsx")]
    Create(NewSchedule),
    /// List your schedules; as an admin, the organization's
    #[command(after_help = "Example:\n  legwork schedules list")]
    List,
    /// Let a schedule go on that was disabled, or whose batch failed
    #[command(after_help = "Example:\n  legwork schedules enable 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11")]
    Enable { id: Uuid },
    /// Delete a schedule
    #[command(after_help = "Example:\n  legwork schedules delete 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11")]
    Delete { id: Uuid },
}

#[derive(Debug, clap::Args)]
pub struct NewSchedule {
    /// The workflow's name or id
    workflow: String,
    /// A parameter; repeat a name to give a list. With --rows, it is the same for every row
    #[arg(value_name = "NAME=VALUE", value_parser = name_and_value)]
    params: Vec<(String, String)>,
    /// Minute, hour, day of the month, month and day of the week
    #[arg(long)]
    cron: String,
    /// An IANA name
    #[arg(long, default_value = "UTC")]
    timezone: String,
    /// Start here, and not at the workflow's own start page
    #[arg(long)]
    url: Option<String>,
    /// Run once for each row of this CSV, xlsx, xls, ods or JSON file, as it is now
    #[arg(long, value_name = "FILE")]
    rows: Option<PathBuf>,
    /// Rows at a time [default: one for each of the login's sessions]
    #[arg(long, requires = "rows")]
    concurrency: Option<u16>,
    #[command(flatten)]
    reading: RowArgs,
}

#[derive(Deserialize)]
struct Schedule {
    id: Uuid,
    next_run_at: Option<String>,
}

pub async fn run(client: &Client, command: SchedulesCommand) -> anyhow::Result<()> {
    match command {
        SchedulesCommand::Create(new) => client.show(&create(client, new).await?, |schedule| {
            format!(
                "Created {}. It first runs at {}.",
                schedule.id,
                schedule.next_run_at.as_deref().unwrap_or_default()
            )
        }),
        SchedulesCommand::List => {
            client
                .list(
                    SCHEDULES,
                    &(),
                    &["id", "user_name", "workflow_id", "cron", "timezone", "next_run_at", "last_error"],
                )
                .await
        }
        SchedulesCommand::Enable { id } => {
            let request = client.request(Method::PATCH, &format!("{SCHEDULES}/{id}")).json(&json!({"enabled": true}));
            client.show(&client.call(request).await?, |schedule: &Schedule| {
                format!("It next runs at {}.", schedule.next_run_at.as_deref().unwrap_or_default())
            })
        }
        SchedulesCommand::Delete { id } => client.delete(SCHEDULES, id, "Deleted").await,
    }
}

async fn create(client: &Client, new: NewSchedule) -> anyhow::Result<Answer<Schedule>> {
    let workflow: Identified = client.get(&path_of(client, &new.workflow).await?).await?;
    let file_id = match &new.rows {
        Some(rows) => Some(upload(client, rows).await?),
        None => None,
    };
    let schedule = json!({
        "workflow_id": workflow.id, "cron": new.cron, "timezone": new.timezone, "file_id": file_id,
        "params": params_of(&new.params), "url": new.url, "concurrency": new.concurrency,
        "key": new.reading.key, "hidden_rows": new.reading.hidden_rows,
    });
    let created = client.post(SCHEDULES, &schedule).await;
    if let (Err(_), Some(id)) = (&created, file_id) {
        // The rows are personal, and nothing would ever use this copy.
        let _ = client.request(Method::DELETE, &format!("/v1/files/{id}")).send().await;
    }
    created
}

async fn upload(client: &Client, rows: &Path) -> anyhow::Result<Uuid> {
    let bytes = std::fs::read(rows).with_context(|| format!("cannot read {}", rows.display()))?;
    let name = rows.file_name().unwrap_or_default().to_string_lossy();
    let file: Identified =
        client.call(client.request(Method::POST, "/v1/files").query(&[("name", name)]).body(bytes)).await?;
    Ok(file.id)
}
