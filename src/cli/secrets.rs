//! `legwork secrets ...`

use std::io::IsTerminal;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::Method;
use serde_json::json;
use uuid::Uuid;

use super::answers::Answer;
use super::client::Client;
use crate::secrets::stored::SecretKind;

#[derive(Debug, clap::Subcommand)]
pub enum SecretsCommand {
    /// Store a secret, which is read from standard input
    #[command(after_help = "Example:\n  legwork secrets set portal_password --origin https://portal.example")]
    Set {
        name: String,
        /// Where it may be typed; repeat for more
        #[arg(long = "origin", required = true)]
        origins: Vec<String>,
        #[arg(long, default_value = "password")]
        kind: SecretKind,
        /// With one, the password also answers HTTP Basic and Digest
        #[arg(long)]
        username: Option<String>,
    },
    /// Push a message with a one-time code, which is read from standard input
    #[command(after_help = "Example:\n  legwork secrets push-code portal_code")]
    PushCode { name: String },
    /// List the secrets, without their values
    #[command(after_help = "Example:\n  legwork secrets list")]
    List,
    /// Delete a secret
    #[command(after_help = "Example:\n  legwork secrets delete portal_password")]
    Delete { name: String },
    /// List the saved logins, and those that a portal refused
    #[command(after_help = "Example:\n  legwork secrets logins")]
    Logins,
    /// Set how many runs may use a login side by side, each in a session of its own
    #[command(after_help = "Example:\n  legwork secrets sessions 5f0c6c1e-1f0b-5c53-9a57-0d6f4f1f7a10 4")]
    Sessions { login_id: Uuid, sessions: u16 },
    /// Forget a saved or refused login, so that the next run signs in afresh
    #[command(after_help = "Example:\n  legwork secrets forget-login 5f0c6c1e-1f0b-5c53-9a57-0d6f4f1f7a10")]
    ForgetLogin { id: Uuid },
}

pub async fn run(client: &Client, command: SecretsCommand) -> anyhow::Result<()> {
    let path = |name: &str| format!("/v1/secrets/{}", utf8_percent_encode(name, NON_ALPHANUMERIC));
    let delete = async |path: String| client.call::<Answer>(client.request(Method::DELETE, &path)).await;
    match command {
        SecretsCommand::Set { name, origins, kind, username } => {
            let secret = json!({"kind": kind, "value": read_secret(&name)?, "origins": origins, "username": username});
            let stored: Answer = client.call(client.request(Method::PUT, &path(&name)).json(&secret)).await?;
            client.show(&stored, |_| match kind {
                SecretKind::ClientCertificate => "Stored. Browsers show it at its origins.".to_owned(),
                _ => format!("Stored. Type it as {{{{{name}}}}}."),
            })
        }
        SecretsCommand::PushCode { name } => {
            let pushed: Answer =
                client.post(&format!("{}/codes", path(&name)), &json!({"text": read_secret(&name)?})).await?;
            client.say(&pushed, "Pushed.")
        }
        SecretsCommand::List => client.list("/v1/secrets", &(), &["name", "kind", "origins", "updated_at"]).await,
        SecretsCommand::Delete { name } => client.say(&delete(path(&name)).await?, "Deleted."),
        SecretsCommand::Logins => {
            client.list("/v1/logins", &(), &["id", "origin", "sessions", "saved_at", "refused_at"]).await
        }
        SecretsCommand::Sessions { login_id, sessions } => {
            let request = client.request(Method::PATCH, &format!("/v1/logins/{login_id}"));
            let login: Answer = client.call(request.json(&json!({"sessions": sessions}))).await?;
            client.say(&login, "Saved.")
        }
        SecretsCommand::ForgetLogin { id } => client.say(&delete(format!("/v1/logins/{id}")).await?, "Forgotten."),
    }
}

/// Never from an argument, which other users and the shell's history would see.
fn read_secret(name: &str) -> std::io::Result<String> {
    if !std::io::stdin().is_terminal() {
        return Ok(std::io::read_to_string(std::io::stdin())?.trim_end_matches(['\r', '\n']).to_owned());
    }
    let terminal = console::Term::stderr();
    terminal.write_str(&format!("{name}: "))?;
    terminal.read_secure_line()
}
