//! Search, the graph, and their consistency with Postgres.

mod cluster;
mod consistency;
mod graph;
mod index;
mod models;
pub mod parts;
mod search;

use crate::support::*;

/// Saves a workflow with the given fields and one step, and gives its id.
async fn create(client: &Client, mut fields: Value) -> String {
    let host = fields["portal"].as_str().unwrap_or("portal").to_lowercase();
    fields["actions"] = json!([action("navigate", "", &format!("https://{host}.example.com/"))]);
    text(&client.post(WORKFLOWS, fields, 201).await["id"]).to_owned()
}

fn path(id: &str, rest: &str) -> String {
    format!("{WORKFLOWS}/{id}{rest}")
}

async fn publish(admin: &Client, id: &str) {
    admin.post(&path(id, "/marketplace/publish"), json!({}), 200).await;
}

async fn install(client: &Client, source: &str) -> String {
    text(&client.post(&path("marketplace/install/", source), json!({}), 201).await["id"]).to_owned()
}

async fn search(client: &Client, query: &str) -> Value {
    client.post(&path("search", ""), json!({"query": query}), 200).await
}

/// Waits out the loading of the model, and any search that a busy machine made too slow for it.
async fn search_by_meaning(client: &Client, query: &str) -> Value {
    eventually("search goes by meaning", async || {
        Some(search(client, query).await).filter(|found| found["keywords_only"] == false)
    })
    .await
}

fn column<'a>(page: &'a Value, field: &str) -> Vec<&'a str> {
    items(page).iter().map(|item| text(&item[field])).collect()
}

/// Waits until the organization's jobs have ended well.
async fn copied(server: &Server, client: &Client) {
    let mut sql = server.deployment.sql().await;
    eventually("the copies are made", async || {
        let open = sqlx::query("SELECT FROM jobs WHERE organization_id = $1 AND status <> 'succeeded'");
        open.bind(client.organization_id).fetch_all(&mut sql).await.unwrap().is_empty().then_some(())
    })
    .await;
}

fn no_drift() -> Value {
    json!({"missing": 0, "stale": 0, "orphaned": 0})
}

/// Waits until `/v1/consistency` gives exactly this.
async fn consistency_is(server: &Server, expected: Value) {
    let operator = server.operator();
    eventually(&format!("consistency is {expected}"), async || {
        let answer = operator.request(Method::GET, "/v1/consistency").send().await.unwrap();
        (answer.json::<Value>().await.unwrap() == expected).then_some(())
    })
    .await;
}
