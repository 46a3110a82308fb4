//! `legwork webhooks ...`

use serde::Deserialize;
use serde_json::json;
use uuid::Uuid;

use super::client::Client;

const WEBHOOKS: &str = "/v1/webhooks";

#[derive(Debug, clap::Subcommand)]
pub enum WebhooksCommand {
    /// Have events posted to a URL, and print the secret that signs them
    #[command(after_help = "Example:\n  legwork webhooks create https://hooks.example/legwork --events batch.ended")]
    Create {
        url: String,
        /// Such as run.ended, batch.ended or job.failed [default: all]
        #[arg(long, value_delimiter = ',')]
        events: Option<Vec<String>>,
    },
    /// List the organization's webhooks
    #[command(after_help = "Example:\n  legwork webhooks list")]
    List,
    /// Delete a webhook
    #[command(after_help = "Example:\n  legwork webhooks delete 01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11")]
    Delete { id: Uuid },
}

#[derive(Deserialize)]
struct Created {
    id: Uuid,
    secret: String,
}

pub async fn run(client: &Client, command: WebhooksCommand) -> anyhow::Result<()> {
    match command {
        WebhooksCommand::Create { url, events } => {
            let webhook = client.post(WEBHOOKS, &json!({"url": url, "events": events})).await?;
            client.show(&webhook, |Created { id, secret }: &Created| {
                format!("Created {id}. Its signing secret, shown this once:\n{secret}")
            })
        }
        WebhooksCommand::List => client.list(WEBHOOKS, &(), &["id", "url", "events"]).await,
        WebhooksCommand::Delete { id } => client.delete(WEBHOOKS, id, "Deleted").await,
    }
}
