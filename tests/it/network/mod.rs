//! A company's network and a portal's door, against real Squid and nginx.

mod doors;
mod parts;
mod proxy;
mod tls;

use crate::support::*;

const FORM: &str = "<!doctype html><title>Stock</title><form method=post action=/save><label>Item <input name=item></label> <button>Save</button></form>";

async fn stock() -> Site {
    let site = Site::showing(FORM).await;
    site.set("/save", "<p>Item saved");
    site
}

fn saved(site: &Site) -> Vec<String> {
    site.received("/save").iter().map(|request| request.field("item")).collect()
}

/// Teaches the form at `url`, and replays it with another item.
async fn teach_and_replay(client: &Client, url: &str) -> Value {
    let actions = json!([action("type", "[name=item]", "Brass hinge"), action("click", "button", "")]);
    let workflow = client.learn(&client.demonstrate("Add the item \"Brass hinge\"", url, actions).await).await;
    let run = client.invoke(&workflow, json!({"params": {"item": "Oak dowel"}})).await;
    assert_eq!(run["status"], "succeeded", "{run:#}");
    workflow
}

/// The error of a run that cannot open `url`.
async fn failure_at(client: &Client, url: &str) -> Value {
    let mut run = client.submit(json!({"task": "Look", "url": url, "driver": "caller"})).await;
    assert_eq!(run["status"], "failed", "{run:#}");
    run["error"].take()
}
