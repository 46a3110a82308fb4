//! The event form: instructions, each with the actions that carried it out.

use heck::ToSnakeCase;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::draft::{Carried, Draft};
use super::{MAX_STEPS, within_limit};
use crate::error::Result;
use crate::format::{Action, ActionType, ActionValue};

#[derive(Deserialize)]
pub struct Recording {
    intent_description: Option<String>,
    seed_data: Option<Map<String, Value>>,
    /// The start page.
    url: Option<String>,
    events: Vec<Event>,
}

#[derive(Deserialize)]
struct Event {
    event_type: Option<String>,
    comment: Option<String>,
    metadata: Option<Metadata>,
}

#[derive(Deserialize)]
struct Metadata {
    last_actions: Option<Vec<Map<String, Value>>>,
}

pub fn read(recording: Recording) -> Result<Draft> {
    let count = recording.events.iter().map(|event| event.actions().len().max(1)).sum();
    within_limit(count, MAX_STEPS, "actions")?;
    let mut draft = Draft::titled(recording.intent_description.as_deref().unwrap_or_default());
    let comments = recording.events.iter().filter(|event| event.is_instruction()).filter_map(|e| e.comment.as_deref());
    let task = comments.map(str::trim).filter(|comment| !comment.is_empty()).join("\n");
    if !task.is_empty() {
        draft.demonstration.task = task;
    }
    seed(&mut draft, &recording.seed_data.unwrap_or_default());
    if let Some(url) = &recording.url {
        draft.begin("url".to_owned());
        let carried = draft.act(ActionType::Navigate, &[], Some(url));
        draft.record(carried);
    }
    for (number, event) in (1..).zip(&recording.events) {
        if event.actions().is_empty() && !event.is_instruction() {
            let kind = event.event_type.as_deref().unwrap_or_default();
            draft.begin(format!("event {number} ({kind})"));
            let carried = match kind.parse::<ActionType>() {
                Ok(_) => Err("an action belongs in metadata.last_actions".to_owned()),
                Err(_) => draft.leave_out("it holds no action"),
            };
            draft.record(carried);
        }
        for (action_number, fields) in (1..).zip(event.actions()) {
            let kind = fields.get("action_type").and_then(Value::as_str).unwrap_or("no action_type");
            draft.begin(format!("event {number}, action {action_number} ({kind})"));
            let carried = carry(&mut draft, kind, fields.clone());
            draft.record(carried);
        }
    }
    Ok(draft)
}

impl Event {
    fn is_instruction(&self) -> bool {
        self.event_type.as_deref().is_none_or(|kind| kind.eq_ignore_ascii_case("instruction"))
    }

    fn actions(&self) -> &[Map<String, Value>] {
        self.metadata.as_ref().and_then(|metadata| metadata.last_actions.as_deref()).unwrap_or_default()
    }
}

fn carry(draft: &mut Draft, kind: &str, mut fields: Map<String, Value>) -> Carried {
    let action_type: ActionType = kind.to_snake_case().parse().map_err(|_| "there is no such action")?;
    fields.insert("action_type".to_owned(), action_type.to_string().into());
    let action: Action = serde_path_to_error::deserialize(Value::Object(fields))
        .map_err(|error| format!("its `{}` has the wrong type", error.path()))?;
    draft.push(action)
}

/// Nested objects give their leaves' names.
fn seed(draft: &mut Draft, data: &Map<String, Value>) {
    for (name, value) in data {
        if let Value::Object(inner) = value {
            seed(draft, inner);
        } else if let Ok(value) = ActionValue::deserialize(value) {
            draft.demonstration.seed_data.insert(name.clone(), value.texts().join(", "));
        }
    }
}
