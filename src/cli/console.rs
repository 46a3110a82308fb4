//! `legwork console`

use serde_json::json;

use super::client::{Client, plain};
use crate::console;

pub async fn run(client: &Client) -> anyhow::Result<()> {
    let mut ticket = client.post("/v1/console/tickets", &json!({})).await?;
    ticket["url"] = console::link(client.server(), &plain(&ticket["ticket"])).into();
    client.show(&ticket, |ticket| plain(&ticket["url"]))
}
