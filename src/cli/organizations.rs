//! `legwork organizations ...`. It goes to the database, since a new deployment has no key to call the API with.

use anyhow::{Context, ensure};
use secrecy::SecretString;
use serde::Deserialize;
use serde_json::json;
use uuid::Uuid;

use super::answers::Page;
use super::client::{print, table};
use super::server::named_database;
use crate::standalone::{DataDir, PrivatePostgres};
use crate::tenancy::keys::NewApiKey;
use crate::tenancy::{Db, Role, organizations, schema};

#[derive(Debug, clap::Args)]
pub struct OrganizationsArgs {
    #[command(subcommand)]
    command: OrganizationsCommand,
    /// The deployment's Postgres [default: the private one of a running `legwork up`]
    #[arg(long, env = "LEGWORK_DATABASE_URL", hide_env_values = true, global = true)]
    database_url: Option<SecretString>,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, clap::Subcommand)]
enum OrganizationsCommand {
    /// Create an organization, and print its first key
    #[command(after_help = "Example:\n  legwork organizations create 'Claims team' --role owner")]
    Create {
        name: String,
        /// The key's role. An operator runs every organization's queues; an owner is admin and operator at once
        #[arg(long, default_value = "admin")]
        role: Role,
    },
    /// Issue a key for an organization, such as one that has lost its keys
    #[command(after_help = "Example:\n  legwork organizations key 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11")]
    Key {
        organization_id: Uuid,
        /// What the key is for, and the name of a new member
        #[arg(long, default_value = "Recovery")]
        name: String,
        #[arg(long, default_value = "admin")]
        role: Role,
        /// The member whom it acts as [default: a new one]
        #[arg(long, value_name = "ID")]
        user: Option<Uuid>,
    },
    /// List the organizations
    #[command(after_help = "Example:\n  legwork organizations list")]
    List,
}

pub async fn run(args: OrganizationsArgs, data_dir: &DataDir) -> anyhow::Result<()> {
    let private;
    let database = match named_database(args.database_url.as_ref())? {
        Some(database) => database,
        None => {
            private = PrivatePostgres::running(data_dir)?.context("set LEGWORK_DATABASE_URL, or start `legwork up`")?;
            private.options()
        }
    };
    schema::require_current(&database).await?;
    let db = Db::connect(&database, 1).await?;
    let (answer, words) = match args.command {
        OrganizationsCommand::Create { name, role } => {
            ensure!(!name.trim().is_empty(), "give the organization a name");
            let first = organizations::found(&db, name.trim(), role).await?;
            let id = first.details.organization_id;
            (json!(first), format!("Created {id}. Its {role} key, shown this once:\n{}", first.key))
        }
        OrganizationsCommand::Key { organization_id, name, role, user } => {
            let new = NewApiKey { name, role: Some(role), user_id: user };
            let issued = organizations::issue_key(&db, organization_id, new).await?;
            (json!(issued), issued.key)
        }
        OrganizationsCommand::List => {
            let page = json!(organizations::all(&db).await?);
            let words = table(&<Page>::deserialize(&page)?.items, &["id", "name", "created_at"]);
            (page, words)
        }
    };
    print(if args.json { format!("{answer:#}") } else { words })
}
