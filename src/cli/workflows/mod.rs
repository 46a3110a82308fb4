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

use super::answers::{Answer, Identified, Page};
use super::client::Client;

pub(super) const WORKFLOWS: &str = "/v1/learned-workflows";
const SCOPES: [&str; 2] = ["user", "org"];

#[derive(Debug, Subcommand)]
pub enum WorkflowsCommand {
    /// List your own workflows and your organization's
    #[command(after_help = "Example:\n  legwork workflows list --scope org")]
    List(ListFilter),
    /// Show a workflow and its steps
    #[command(after_help = "Example:\n  legwork workflows show look_up_customer")]
    Show { workflow: String },
    /// Find workflows by what they do
    #[command(after_help = "Example:\n  legwork workflows search 'check eligibility'")]
    Search { query: String },
    /// List a workflow's earlier versions
    #[command(after_help = "Example:\n  legwork workflows versions look_up_customer")]
    Versions { workflow: String },
    /// Compare two versions [default: the last change]
    #[command(after_help = "Example:\n  legwork workflows diff look_up_customer 1 3")]
    Diff { workflow: String, from: Option<i32>, to: Option<i32> },
    /// Restore an earlier version, and reject the heals since
    #[command(after_help = "Example:\n  legwork workflows rollback look_up_customer 2")]
    Rollback { workflow: String, version: i32 },
    /// Let a workflow run
    #[command(after_help = "Example:\n  legwork workflows enable look_up_customer")]
    Enable { workflow: String },
    /// Stop a workflow from running
    #[command(after_help = "Example:\n  legwork workflows disable look_up_customer")]
    Disable { workflow: String },
    /// Approve a shared workflow, as an admin
    #[command(after_help = "Example:\n  legwork workflows approve look_up_customer")]
    Approve { workflow: String },
    /// Reject a shared workflow, as an admin
    #[command(
        after_help = "Example:\n  legwork workflows reject look_up_customer --reason 'It opens the wrong portal'"
    )]
    Reject {
        workflow: String,
        /// Tells the author what to change
        #[arg(long)]
        reason: String,
    },
    /// Offer a private workflow to your organization, once an admin approves it
    #[command(after_help = "Example:\n  legwork workflows share look_up_customer")]
    Share { workflow: String },
    /// Rename or describe a workflow, or say that it changes nothing
    #[command(after_help = "Example:\n  legwork workflows edit look_up_customer --read-only true")]
    Edit {
        workflow: String,
        #[arg(long)]
        name: Option<String>,
        #[arg(long)]
        description: Option<String>,
        /// Whether its interrupted and failed runs may simply run again
        #[arg(long)]
        read_only: Option<bool>,
        /// Give a parameter another name, everywhere; repeat for more
        #[arg(long, value_name = "OLD=NEW", value_parser = old_and_new)]
        rename: Vec<(String, String)>,
    },
    /// Delete a workflow
    #[command(after_help = "Example:\n  legwork workflows delete look_up_customer")]
    Delete { workflow: String },
    /// Show use and success, of one workflow or of all
    #[command(after_help = "Example:\n  legwork workflows stats look_up_customer")]
    Stats { workflow: Option<String> },
    /// Write a workflow's definition as JSON
    #[command(after_help = "Example:\n  legwork workflows export look_up_customer --output workflow.json")]
    Export {
        workflow: String,
        /// The file to write [default: standard output]
        #[arg(long, short)]
        output: Option<PathBuf>,
    },
    /// Create a workflow from an exported file
    #[command(after_help = "Example:\n  legwork workflows import workflow.json --scope org")]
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
    #[command(after_help = "Example:\n  legwork workflows publish look_up_customer --preview")]
    Publish {
        workflow: String,
        /// Only list the texts that would be shared
        #[arg(long)]
        preview: bool,
        /// Publish despite a `run_value` or `date` finding, because its text is the portal's own and nobody's data.
        /// Give the finding's path as --preview lists it; repeat for more
        #[arg(long, value_name = "PATH", conflicts_with = "preview")]
        not_personal: Vec<String>,
    },
    /// Withdraw a listing, as an admin
    #[command(after_help = "Example:\n  legwork workflows unpublish look_up_customer")]
    Unpublish { workflow: String },
    /// List what every organization has published
    #[command(after_help = "Example:\n  legwork workflows marketplace 'check eligibility'")]
    Marketplace(ListingFilter),
    /// Install a listing as a workflow of your organization
    #[command(after_help = "Example:\n  legwork workflows install 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11")]
    Install { listing: Uuid },
    /// Show what a fork's source has published since
    #[command(after_help = "Example:\n  legwork workflows upstream look_up_customer")]
    Upstream { workflow: String },
    /// Merge what a fork's source has published into it
    #[command(after_help = "Example:\n  legwork workflows pull look_up_customer --on-conflict theirs")]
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
    match command {
        List(filter) => {
            let fields = ["name", "portal", "scope", "visibility", "enabled", "current_version", "use_count", "id"];
            let path = if client.json { WORKFLOWS.to_owned() } else { format!("{WORKFLOWS}/summaries") };
            client.list(&path, &filter, &fields).await
        }
        Show { workflow } => client.show(&client.get(&at(&workflow, "").await?).await?, words::workflow),
        Search { query } => {
            client.show(&client.post(&format!("{WORKFLOWS}/search"), &json!({"query": query})).await?, words::hits)
        }
        Versions { workflow } => {
            let page = client.every_page(&at(&workflow, "/versions").await?, &()).await?;
            client.say(&page, words::versions(&page.items))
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
        Edit { workflow, name, description, read_only, rename } => {
            let mut changes = json!({"name": name, "description": description, "read_only": read_only});
            changes["rename_parameters"] = serde_json::Value::from_iter(rename);
            changes.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
            let request = client.request(Method::PATCH, &at(&workflow, "").await?).json(&changes);
            client.show(&client.call(request).await?, words::state)
        }
        Delete { workflow } => {
            let answer: Answer = client.call(client.request(Method::DELETE, &at(&workflow, "").await?)).await?;
            client.say(&answer, format!("Deleted {workflow}"))
        }
        Stats { workflow: Some(workflow) } => {
            client.show(&client.get(&at(&workflow, "/stats").await?).await?, words::stats)
        }
        Stats { workflow: None } => client.list(&format!("{WORKFLOWS}/stats"), &(), &words::STATS_COLUMNS).await,
        Export { workflow, output } => file::export(client, &at(&workflow, "").await?, output.as_deref()).await,
        Import { file, name, scope } => file::import(client, &file, name, scope).await,
        Publish { workflow, preview: true, .. } => {
            client.show(&client.get(&at(&workflow, "/marketplace/preview").await?).await?, words::preview)
        }
        Publish { workflow, not_personal, .. } => {
            change(&workflow, "/marketplace/publish", json!({"not_personal": not_personal})).await
        }
        Unpublish { workflow } => change(&workflow, "/marketplace/unpublish", json!({})).await,
        Marketplace(filter) => {
            let fields = ["name", "origins", "secrets", "writes", "marketplace_install_count", "id"];
            client.list(&format!("{WORKFLOWS}/marketplace/list"), &filter, &fields).await
        }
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

fn old_and_new(pair: &str) -> Result<(String, String), &'static str> {
    let (old, new) = pair.split_once('=').ok_or("expected OLD=NEW")?;
    Ok((old.to_owned(), new.to_owned()))
}

/// The API path of the workflow with this name or id.
pub(super) async fn path_of(client: &Client, workflow: &str) -> anyhow::Result<String> {
    if let Ok(id) = workflow.parse::<uuid::fmt::Hyphenated>() {
        return Ok(format!("{WORKFLOWS}/{id}"));
    }
    let named: Page<Identified> =
        client.call(client.request(Method::GET, WORKFLOWS).query(&[("name", workflow)])).await?;
    let found = named.items.first();
    let found = found.with_context(|| format!("no workflow is named `{workflow}`; see `legwork workflows list`"))?;
    Ok(format!("{WORKFLOWS}/{}", found.id))
}
