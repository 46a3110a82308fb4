//! `ActionType` is the list of actions. The texts that explain them to a model, an MCP client and a person keep up with it.

use std::collections::BTreeSet;

use legwork::workflow::{ActionType, Takes};
use regex::Regex;

use crate::support::*;

fn source(path: &str) -> String {
    std::fs::read_to_string(project_path(path)).unwrap()
}

fn captured(pattern: &str, text: &str) -> BTreeSet<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

fn actions() -> BTreeSet<String> {
    ActionType::names_for_agents().into_iter().collect()
}

fn actions_with_a_value() -> BTreeSet<String> {
    actions().into_iter().filter(|name| name.parse::<ActionType>().unwrap().traits().takes != Takes::Nothing).collect()
}

#[test]
fn the_models_instructions_explain_every_action() {
    let instructions = source("src/model/agent/instructions.txt");
    let lists = captured(r"(?m)(?:^- |\. )([a-z_]+(?:(?:, |\. )[a-z_]+)*):", &instructions);
    let mut explained: BTreeSet<_> = lists.iter().flat_map(|list| captured(r"(\w+)", list)).collect();
    assert!(explained.remove("give_up"));
    assert_eq!(explained, actions());
}

#[test]
fn the_console_offers_every_action_and_asks_for_the_values_that_they_take() {
    let table = source("src/console/web/workflows/actions.js");
    assert_eq!(captured(r#"(?m)^  (\w+): ""#, &table), actions());
    assert_eq!(captured(r#"(?m)^  (\w+): "[^"]"#, &table), actions_with_a_value());
}

#[tokio::test]
async fn the_mcp_tool_explains_every_actions_value() {
    let client = shared().admin();
    let request = client.request(Method::POST, "/mcp").header("accept", "application/json, text/event-stream");
    let listed = client.expect(request.json(&json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"})), 200).await;
    let tool = listed["result"]["tools"].as_array().unwrap().iter().find(|tool| tool["name"] == "legwork-act").unwrap();
    let lists = captured(r"[:;] for (\w+(?: and \w+)?)", text(&tool["description"]));
    let explained: BTreeSet<_> = lists.iter().flat_map(|list| list.split(" and ")).map(str::to_owned).collect();
    assert_eq!(explained, actions_with_a_value());
}
