//! `legwork console`

use serde_json::json;

use super::answers::{Answer, Ticket};
use super::client::Client;
use crate::console;

pub async fn run(client: &Client) -> anyhow::Result<()> {
    let mut answer: Answer<Ticket> = client.post("/v1/console/tickets", &json!({})).await?;
    let url = console::link(client.server(), &answer.ticket);
    answer.set("url", &url);
    client.say(&answer, url)
}
