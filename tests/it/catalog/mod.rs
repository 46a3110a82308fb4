//! The catalog and the marketplace.

mod approval;
mod command;
mod editing;
mod forks;
mod healing;
mod marketplace;
mod renaming;
mod usage;
mod versions;

use crate::support::*;

const PORTAL: &str = "https://portal.example";

/// For what all tests share, such as the marketplace. Digits could pass for a personal number.
pub fn random_word() -> String {
    (0..16).map(|_| rand::random_range('a'..='z')).collect()
}

/// A workflow that is saved but never run. `fields` replace its own.
fn lookup(name: &str, fields: Value) -> Value {
    let mut workflow = json!({
        "name": name,
        "description": "Looks up a customer",
        "parameters": [{"name": "zip", "pattern": r"^\d{5}$"}],
        "actions": lookup_actions("#zip", "#go"),
    });
    workflow.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    workflow
}

fn lookup_actions(field: &str, button: &str) -> Value {
    json!([
        action("navigate", "", &format!("{PORTAL}/")),
        action("type", field, "{{zip}}"),
        action("click", button, "")
    ])
}

/// Creates a `lookup`, and gives its path.
async fn create(client: &Client, name: &str, fields: Value) -> String {
    path_of(&client.post(WORKFLOWS, lookup(name, fields), 201).await)
}

fn path_of(workflow: &Value) -> String {
    format!("{WORKFLOWS}/{}", text(&workflow["id"]))
}

fn id_in(path: &str) -> &str {
    path.rsplit('/').next().unwrap()
}

/// Posts to a route below a workflow that takes no body.
async fn order(client: &Client, path: &str, verb: &str, status: u16) -> Value {
    client.expect(client.request(Method::POST, &format!("{path}/{verb}")), status).await
}

async fn install(client: &Client, source: &str, status: u16) -> Value {
    order(client, WORKFLOWS, &format!("marketplace/install/{}", id_in(source)), status).await
}

/// One field of each item of a list.
fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

async fn names(client: &Client, path: &str) -> Value {
    column(&client.get(path, 200).await["items"], "name")
}
