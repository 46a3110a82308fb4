//! `legwork workflows`: the catalog and the marketplace.

mod file;
mod words;

use std::path::PathBuf;

use anyhow::Context;
use clap::Subcommand;
use reqwest::Method;
use serde::Serialize;
use serde_json::{Value, json};
use uuid::Uuid;

use super::client::{Client, plain, table};

const WORKFLOWS: &str = "/v1/learned-workflows";
const PAGE_SIZE: u32 = 1000;
const SCOPES: [&str; 2] = ["user", "org"];

#[derive(Debug, Subcommand)]
pub enum WorkflowsCommand {
    /// List your own workflows and your organization's
    List(ListFilter),
    /// Show a workflow and its steps
    Show { workflow: String },
    /// Find workflows by what they do
    Search { query: String },
    /// List a workflow's earlier versions
    Versions { workflow: String },
    /// Compare two versions [default: the last change]
    Diff { workflow: String, from: Option<i32>, to: Option<i32> },
    /// Restore an earlier version, and reject the heals since
    Rollback { workflow: String, version: i32 },
    /// Let a workflow run
    Enable { workflow: String },
    /// Stop a workflow from running
    Disable { workflow: String },
    /// Approve a shared workflow, as an admin
    Approve { workflow: String },
    /// Reject a shared workflow, as an admin
    Reject {
        workflow: String,
        /// Tells the author what to change
        #[arg(long)]
        reason: String,
    },
    /// Offer a private workflow to your organization, once an admin approves it
    Share { workflow: String },
    /// Delete a workflow
    Delete { workflow: String },
    /// Show use and success, of one workflow or of all
    Stats { workflow: Option<String> },
    /// Write a workflow's definition as JSON
    Export {
        workflow: String,
        /// The file to write [default: standard output]
        #[arg(long, short)]
        output: Option<PathBuf>,
    },
    /// Create a workflow from an exported file
    Import {
        /// `-` reads standard input
        file: PathBuf,
        /// A name in place of the file's
        #[arg(long)]
        name: Option<String>,
        /// Whom it is for [default: the file's scope, else user]
        #[arg(long, value_parser = SCOPES)]
        scope: Option<String>,
    },
    /// Publish the current version to every organization, as an admin
    Publish {
        workflow: String,
        /// Only list the texts that would be shared
        #[arg(long)]
        preview: bool,
    },
    /// Withdraw a listing, as an admin
    Unpublish { workflow: String },
    /// List what every organization has published
    Marketplace(ListingFilter),
    /// Install a listing as a workflow of your organization
    Install { listing: Uuid },
    /// Show what a fork's source has published since
    Upstream { workflow: String },
    /// Merge what a fork's source has published into it
    Pull {
        workflow: String,
        /// Whose change to keep where both sides changed the same thing
        #[arg(long, value_parser = ["refuse", "ours", "theirs"], default_value = "refuse")]
        on_conflict: String,
        /// The origins that the pull may add
        #[arg(long, value_delimiter = ',')]
        accept_origins: Vec<String>,
    },
}

#[derive(Debug, clap::Args, Serialize)]
pub struct ListFilter {
    /// Only private workflows, or only shared ones
    #[arg(long, value_parser = SCOPES)]
    scope: Option<String>,
    /// Only those in this state of approval
    #[arg(long, value_parser = ["approved", "pending_approval", "rejected"])]
    visibility: Option<String>,
    /// Only those for this portal
    #[arg(long)]
    portal: Option<String>,
    /// Only those with this tag
    #[arg(long)]
    tag: Option<String>,
}

#[derive(Debug, clap::Args, Serialize)]
pub struct ListingFilter {
    /// What the workflow should do
    search: Option<String>,
    /// Only those for this portal
    #[arg(long)]
    portal: Option<String>,
}

pub async fn run(client: &Client, command: WorkflowsCommand) -> anyhow::Result<()> {
    use WorkflowsCommand::*;
    let at = async |workflow: &str, rest: &str| anyhow::Ok(format!("{}{rest}", path_of(client, workflow).await?));
    let change = async |workflow: &str, rest: &str, body: Value| {
        client.show(&client.post(&at(workflow, rest).await?, &body).await?, words::state)
    };
    let list = |page: Value, fields: &[&str]| client.show(&page, |page| table(page, fields));
    match command {
        List(filter) => list(
            every_page(client, WORKFLOWS, &filter).await?,
            &["name", "portal", "scope", "visibility", "enabled", "current_version", "use_count", "id"],
        ),
        Show { workflow } => client.show(&client.get(&at(&workflow, "").await?).await?, words::workflow),
        Search { query } => {
            client.show(&client.post(&format!("{WORKFLOWS}/search"), &json!({"query": query})).await?, words::hits)
        }
        Versions { workflow } => {
            client.show(&every_page(client, &at(&workflow, "/versions").await?, &()).await?, words::versions)
        }
        Diff { workflow, from, to } => {
            let request = client.request(Method::GET, &at(&workflow, "/diff").await?);
            client.show(&client.call(request.query(&[("from", from), ("to", to)])).await?, words::diff)
        }
        Rollback { workflow, version } => change(&workflow, &format!("/rollback/{version}"), json!({})).await,
        Enable { workflow } => change(&workflow, "/enable", json!({})).await,
        Disable { workflow } => change(&workflow, "/disable", json!({})).await,
        Approve { workflow } => change(&workflow, "/approve", json!({})).await,
        Reject { workflow, reason } => change(&workflow, "/reject", json!({"reason": reason})).await,
        Share { workflow } => {
            let request = client.request(Method::PATCH, &at(&workflow, "").await?).json(&json!({"scope": "org"}));
            client.show(&client.call(request).await?, words::state)
        }
        Delete { workflow } => {
            let answer = client.call(client.request(Method::DELETE, &at(&workflow, "").await?)).await?;
            client.show(&answer, |_| format!("Deleted {workflow}"))
        }
        Stats { workflow: Some(workflow) } => {
            client.show(&client.get(&at(&workflow, "/stats").await?).await?, words::stats)
        }
        Stats { workflow: None } => {
            list(every_page(client, &format!("{WORKFLOWS}/stats"), &()).await?, &words::STATS_COLUMNS)
        }
        Export { workflow, output } => file::export(client, &at(&workflow, "").await?, output.as_deref()).await,
        Import { file, name, scope } => file::import(client, &file, name, scope).await,
        Publish { workflow, preview: true } => {
            client.show(&client.get(&at(&workflow, "/marketplace/preview").await?).await?, words::preview)
        }
        Publish { workflow, preview: false } => change(&workflow, "/marketplace/publish", json!({})).await,
        Unpublish { workflow } => change(&workflow, "/marketplace/unpublish", json!({})).await,
        Marketplace(filter) => list(
            every_page(client, &format!("{WORKFLOWS}/marketplace/list"), &filter).await?,
            &["name", "origins", "secrets", "writes", "marketplace_install_count", "id"],
        ),
        Install { listing } => {
            let fork = client.post(&format!("{WORKFLOWS}/marketplace/install/{listing}"), &json!({})).await?;
            client.show(&fork, words::state)
        }
        Upstream { workflow } => client.show(&client.get(&at(&workflow, "/upstream").await?).await?, words::upstream),
        Pull { workflow, on_conflict, accept_origins } => {
            let body = json!({"on_conflict": on_conflict, "accept_origins": accept_origins});
            change(&workflow, "/upstream/pull", body).await
        }
    }
}

/// The API path of the workflow with this name or id.
pub(super) async fn path_of(client: &Client, workflow: &str) -> anyhow::Result<String> {
    if let Ok(id) = workflow.parse::<uuid::fmt::Hyphenated>() {
        return Ok(format!("{WORKFLOWS}/{id}"));
    }
    let named = client.call(client.request(Method::GET, WORKFLOWS).query(&[("name", workflow)])).await?;
    let found = named["items"].get(0);
    let found = found.with_context(|| format!("no workflow is named `{workflow}`; see `legwork workflows list`"))?;
    Ok(format!("{WORKFLOWS}/{}", plain(&found["id"])))
}

/// A whole list, as one page.
async fn every_page(client: &Client, path: &str, filter: &impl Serialize) -> anyhow::Result<Value> {
    let (mut items, mut cursor) = (Vec::new(), None::<String>);
    loop {
        let request = client.request(Method::GET, path).query(filter).query(&[("limit", PAGE_SIZE)]);
        let mut page = client.call(request.query(&[("cursor", cursor)])).await?;
        items.append(page["items"].as_array_mut().context("the server's answer is no list")?);
        cursor = page["next_cursor"].as_str().map(str::to_owned);
        if cursor.is_none() {
            page["items"] = items.into();
            return Ok(page);
        }
    }
}
