//! The agent's prompt. Only the page's current elements get a line that starts with an id.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use serde_json::{Value, json};

use super::reply::{CALL_WORKFLOW, GIVE_UP};
use super::{Offer, Past, Turn};
use crate::model::Prompt;
use crate::model::text::{FENCE_RULE, fenced, object_schema, one_line};
use crate::workflow::{ActionType, Parameter, template};

const INSTRUCTIONS: &str = include_str!("instructions.txt");
/// In characters. The latest steps that fit are shown.
const MAX_HISTORY: usize = 2500;
const MAX_PAST_ACTION: usize = 160;
const MAX_PAST_RESULT: usize = 500;
const MAX_SKILL_PROMPT: usize = 600;
const MAX_PARAMETERS: usize = 800;

static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    let actions = [ActionType::names_for_agents(), vec![CALL_WORKFLOW.into(), GIVE_UP.into()]].concat();
    let pair = object_schema(json!({"name": {"type": "string"}, "value": {"type": "string"}}));
    object_schema(json!({
        "summary": {"type": "string"},
        "action": {"type": "string", "enum": actions},
        "element_id": {"type": ["integer", "null"]},
        "text": {"type": ["string", "null"]},
        "options": {"type": "array", "items": {"type": "string"}},
        "params": {"type": "array", "items": pair},
    }))
});

pub fn write(turn: &Turn) -> Prompt<'static> {
    let mut parts = vec![format!("Task: {}", turn.task.trim().lines().join("\n  "))];
    if !turn.secrets.is_empty() {
        let slots = turn.secrets.iter().map(|name| template::slot(name, None)).join(", ");
        parts.push(format!("Secrets, which you type exactly as written here: {slots}"));
    }
    if !turn.workflows.is_empty() {
        parts.push(format!(
            "Saved workflows. If one does just what the task or a part of it asks, call it first: action is \
             {CALL_WORKFLOW}, text its name, params its name and value pairs (repeat a name for a list).\n{}",
            fenced(&turn.workflows.iter().map(offer).join("\n"))
        ));
    }
    if !turn.history.is_empty() {
        parts.push(format!("Steps so far:\n{}", fenced(&history(turn.history))));
    }
    parts.push(format!("Current page:\n{}", fenced(turn.observation)));
    let system = format!("{INSTRUCTIONS}{FENCE_RULE}");
    Prompt { system, user: parts.join("\n\n"), image: turn.screenshot.clone(), schema: &SCHEMA }
}

fn offer(offer: &Offer) -> String {
    let parameter = |parameter: &Parameter| {
        let optional = if parameter.required && parameter.default.is_none() { "" } else { ", optional" };
        let kind = json!(parameter.kind);
        format!("{}: {}{optional}", parameter.name, kind.as_str().unwrap_or_default())
    };
    let asked_for = offer.parameters.iter().filter(|parameter| parameter.secret_name.is_none());
    let parameters = one_line(&asked_for.map(parameter).join("; "), MAX_PARAMETERS);
    format!("- {}({parameters}): {}", offer.name, one_line(&offer.skill_prompt, MAX_SKILL_PROMPT))
}

fn history(history: &[Past]) -> String {
    static ID: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\B\[(\d+)\] ").expect("a valid pattern"));
    let mut length = 0;
    let mut lines = (history.iter().enumerate().rev())
        .map(|(index, past)| {
            let (action, result) = (one_line(&past.action, MAX_PAST_ACTION), one_line(&past.result, MAX_PAST_RESULT));
            ID.replace_all(&format!("{}. {action} -> {result}", index + 1), "#$1 ").into_owned()
        })
        .take_while(|line| {
            length += line.chars().count() + 1;
            length <= MAX_HISTORY
        })
        .collect_vec();
    if lines.len() < history.len() {
        lines.push(format!("({} earlier steps are not shown)", history.len() - lines.len()));
    }
    lines.iter().rev().join("\n")
}
