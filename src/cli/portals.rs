//! `legwork portals ...`

use reqwest::Method;
use serde_json::json;

use super::answers::Answer;
use super::client::Client;

#[derive(Debug, clap::Subcommand)]
pub enum PortalsCommand {
    /// List the portals that have a cap on their rate, or are failing
    #[command(after_help = "Example:\n  legwork portals list")]
    List,
    /// Cap the organization's rate of replays at a portal, as an admin
    #[command(after_help = "Example:\n  legwork portals limit https://portal.example --runs-per-minute 20")]
    Limit {
        origin: String,
        /// Left out, the cap is lifted
        #[arg(long)]
        runs_per_minute: Option<u16>,
    },
}

pub async fn run(client: &Client, command: PortalsCommand) -> anyhow::Result<()> {
    match command {
        PortalsCommand::List => {
            client.list("/v1/portals", &(), &["origin", "runs_per_minute", "failing_since", "not_before"]).await
        }
        PortalsCommand::Limit { origin, runs_per_minute } => {
            let limit = json!({"origin": origin, "runs_per_minute": runs_per_minute});
            let portal: Answer = client.call(client.request(Method::PUT, "/v1/portals").json(&limit)).await?;
            client.say(&portal, "Saved.")
        }
    }
}
