//! `legwork keys ...`

use serde::Deserialize;
use serde_json::json;
use uuid::Uuid;

use super::client::Client;
use crate::tenancy::Role;

const KEYS: &str = "/v1/keys";

#[derive(Debug, clap::Subcommand)]
pub enum KeysCommand {
    /// Create an API key, and print it this once
    #[command(after_help = "Example:\n  legwork keys create 'nightly export'")]
    Create {
        /// What the key is for
        name: String,
        /// No more than your own
        #[arg(long, default_value = "member")]
        role: Role,
        /// Whom the key acts as; only an admin may name someone else [default: you, but a new member for an
        /// admin's key with lesser rights]
        #[arg(long, value_name = "UUID")]
        user: Option<Uuid>,
    },
    /// List your keys; as an admin, the organization's
    #[command(after_help = "Example:\n  legwork keys list")]
    List,
    /// Revoke a key
    #[command(after_help = "Example:\n  legwork keys revoke 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11")]
    Revoke { id: Uuid },
}

#[derive(Deserialize)]
struct Issued {
    key: String,
}

pub async fn run(client: &Client, command: KeysCommand) -> anyhow::Result<()> {
    match command {
        KeysCommand::Create { name, role, user } => {
            let key = client.post(KEYS, &json!({"name": name, "role": role, "user_id": user})).await?;
            client.show(&key, |issued: &Issued| issued.key.clone())
        }
        KeysCommand::List => {
            client
                .list(KEYS, &(), &["id", "name", "role", "prefix", "user_name", "user_id", "created_at", "expires_at"])
                .await
        }
        KeysCommand::Revoke { id } => client.delete(KEYS, id, "Revoked").await,
    }
}
