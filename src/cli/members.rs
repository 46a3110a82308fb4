//! `legwork members ...` and `legwork audit`

use reqwest::Method;
use serde::{Deserialize, Serialize};
use serde_json::json;
use uuid::Uuid;

use super::answers::{Answer, Page, Ticket};
use super::client::{Client, ClientArgs, table};
use crate::console;
use crate::tenancy::Role;

const MEMBERS: &str = "/v1/members";

#[derive(Debug, clap::Subcommand)]
pub enum MembersCommand {
    /// List the members
    #[command(after_help = "Example:\n  legwork members list")]
    List {
        /// List those who were removed instead
        #[arg(long)]
        removed: bool,
    },
    /// Add a member, and print the link that signs them in; it works once, within a week
    #[command(after_help = "Example:\n  legwork members invite 'Claims desk' --role admin")]
    Invite {
        name: String,
        /// No more than your own
        #[arg(long, default_value = "member")]
        role: Role,
    },
    /// Print a new link for a member, and take them back if they were removed
    #[command(after_help = "Example:\n  legwork members link 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11")]
    Link { id: Uuid },
    /// Change a member's name or role
    #[command(after_help = "Example:\n  legwork members set 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11 --role admin")]
    Set {
        id: Uuid,
        #[arg(long)]
        name: Option<String>,
        #[arg(long, required_unless_present = "name")]
        role: Option<Role>,
    },
    /// End all of a member's access, and hand over or stop their schedules
    #[command(after_help = "Example:\n  legwork members remove 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11")]
    Remove {
        id: Uuid,
        /// The member who gets their schedules, private workflows and secrets
        #[arg(long, value_name = "ID")]
        hand_over_to: Option<Uuid>,
    },
}

#[derive(Debug, clap::Args, Serialize)]
pub struct AuditArgs {
    /// Only what this member did
    #[arg(long = "user", value_name = "ID")]
    user_id: Option<Uuid>,
    /// Only this action, such as workflow.approved
    #[arg(long)]
    action: Option<String>,
    /// Only what was done to this workflow, run, key or member
    #[arg(long = "subject", value_name = "ID")]
    subject_id: Option<Uuid>,
    /// Print every event, not only the latest 50
    #[arg(long)]
    #[serde(skip)]
    all: bool,
    #[command(flatten)]
    #[serde(skip)]
    pub client: ClientArgs,
}

#[derive(Deserialize)]
struct Member {
    name: String,
    role: Role,
}

#[derive(Deserialize)]
struct Invited {
    invitation: Ticket,
}

#[derive(Deserialize)]
struct Removed {
    name: String,
    schedules_handed_over: u64,
    schedules_stopped: u64,
    workflows_handed_over: u64,
    webhooks_deleted: u64,
}

pub async fn run(client: &Client, command: MembersCommand) -> anyhow::Result<()> {
    let show_link = |mut invited: Answer<Invited>| {
        let url = console::link(client.server(), &invited.invitation.ticket);
        invited.set("url", &url);
        client.say(&invited, url)
    };
    match command {
        MembersCommand::List { removed } => {
            client.list(MEMBERS, &[("removed", removed)], &["id", "name", "role", "created_at"]).await
        }
        MembersCommand::Invite { name, role } => {
            show_link(client.post(MEMBERS, &json!({"name": name, "role": role})).await?)
        }
        MembersCommand::Link { id } => show_link(client.post(&format!("{MEMBERS}/{id}/invitation"), &json!({})).await?),
        MembersCommand::Set { id, name, role } => {
            let request = client.request(Method::PATCH, &format!("{MEMBERS}/{id}"));
            let member = client.call(request.json(&json!({"name": name, "role": role}))).await?;
            client.show(&member, |member: &Member| format!("{} has the role {}.", member.name, member.role))
        }
        MembersCommand::Remove { id, hand_over_to } => {
            let request = client.request(Method::DELETE, &format!("{MEMBERS}/{id}"));
            let removed = client.call(request.query(&[("hand_over_to", hand_over_to)])).await?;
            client.show(&removed, |it: &Removed| {
                format!(
                    "Removed {}. Schedules handed over: {}, stopped: {}. Workflows handed over: {}. Webhooks deleted: {}.",
                    it.name,
                    it.schedules_handed_over,
                    it.schedules_stopped,
                    it.workflows_handed_over,
                    it.webhooks_deleted,
                )
            })
        }
    }
}

pub async fn audit(client: &Client, args: &AuditArgs) -> anyhow::Result<()> {
    const LOG: &str = "/v1/audit-log";
    const FIELDS: &[&str] = &["created_at", "user_name", "action", "subject_name", "subject_id"];
    if args.all {
        return client.list(LOG, args, FIELDS).await;
    }
    let page = client.call(client.request(Method::GET, LOG).query(args)).await?;
    client.show(&page, |page: &Page| table(&page.items, FIELDS))
}
