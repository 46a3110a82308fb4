//! `legwork console`

use reqwest::Method;
use serde_json::Value;

use super::client::{Client, plain};
use crate::console;

pub async fn run(client: &Client) -> anyhow::Result<()> {
    const TICKETS: &str = "/v1/console/tickets";
    let response = client.send(client.request(Method::POST, TICKETS)).await?;
    let server = response.url().as_str().trim_end_matches(TICKETS).to_owned();
    let mut ticket: Value = response.json().await?;
    ticket["url"] = console::link(&server, &plain(&ticket["ticket"])).into();
    client.show(&ticket, |ticket| plain(&ticket["url"]))
}
