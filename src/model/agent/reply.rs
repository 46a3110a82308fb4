//! Reads a reply in any spelling whose meaning is plain, and says what is wrong with any other.

use heck::ToSnakeCase;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::model::text::{element_id, json_objects, one_line};
use crate::workflow::{Action, ActionType, ActionValue, NodeId, Parameter, ParameterType, Takes};

pub const CALL_WORKFLOW: &str = "workflow";
pub const GIVE_UP: &str = "give_up";

const ACTION: &[&str] = &["action", "action_type"];
const ELEMENT: &[&str] = &["element_id", "element", "id"];
const TARGET: &[&str] = &["target", "selector"];
const VALUE: &[&str] = &["text", "value", "url", "key", "direction", "option", "answer"];
const SUMMARY: &[&str] = &["summary", "reasoning", "description", "reason"];
const PARAMS: &[&str] = &["params", "parameters", "arguments"];
const MAX_SUMMARY: usize = 200;

/// A saved workflow that the model may call.
#[derive(Debug, Clone)]
pub struct Offer {
    pub name: String,
    pub skill_prompt: String,
    pub parameters: Vec<Parameter>,
}

#[derive(Debug, Clone, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "one exists at a time")]
pub enum Choice {
    /// The value of a `drag` is the id of the element to drop on, or a selector.
    Act {
        action: Action,
        element_id: Option<NodeId>,
    },
    /// One of the offered workflows.
    Workflow {
        name: String,
        params: Map<String, Value>,
    },
    GiveUp(String),
}

/// A reply's object, with its keys in snake_case and its nulls left out.
#[derive(PartialEq)]
struct Fields(Map<String, Value>);

/// The error is a sentence for the model.
pub fn read(reply: &str, offers: &[Offer]) -> Result<Choice, String> {
    // Two actions may be a plan, or one quoted from the page before the real one: neither is safe to choose from.
    let fields = match json_objects(reply).into_iter().filter_map(Fields::with_action).dedup().at_most_one() {
        Ok(Some(fields)) => fields,
        Ok(None) => return Err("the reply held no valid JSON object with an \"action\"".to_owned()),
        Err(_) => return Err("the reply held several actions; give exactly one".to_owned()),
    };
    let name = fields.text(ACTION).unwrap_or_default().to_snake_case();
    match (usual_name(&name), usual_name(&name).parse()) {
        (_, Ok(action_type)) => act(action_type, &fields),
        (GIVE_UP, _) => {
            let reason = fields.text(VALUE).or(fields.text(SUMMARY));
            Ok(Choice::GiveUp(reason.unwrap_or("the model gave no reason").to_owned()))
        }
        (CALL_WORKFLOW, _) => call(fields.text(&["workflow", "name", "text", "value"]).unwrap_or(""), &fields, offers),
        _ if offers.iter().any(|offer| offer.name == name) => call(&name, &fields, offers),
        _ => Err(format!("unknown action; use one of {}, {GIVE_UP}", ActionType::names_for_agents().join(", "))),
    }
}

fn usual_name(name: &str) -> &str {
    match name {
        "done" | "finished" | "complete" => "finish",
        "fill" | "input" | "type_text" => "type",
        "goto" | "go_to" | "open" => "navigate",
        "key" | "keypress" | "press_key" => "press",
        "doubleclick" | "dblclick" => "double_click",
        "rightclick" => "right_click",
        "select_option" => "select",
        "go_back" => "back",
        "fail" | "giveup" => GIVE_UP,
        "call_workflow" | "run_workflow" => CALL_WORKFLOW,
        other => other,
    }
}

fn act(action_type: ActionType, fields: &Fields) -> Result<Choice, String> {
    use ActionType::*;
    let (element_id, target) = match action_type {
        Navigate | Back | Dialog | SwitchTab | Finish => (None, None),
        _ => match fields.get(ELEMENT).filter(|id| *id != "") {
            Some(id) => (Some(element_id(id).ok_or("element_id must be the number of an element, or null")?), None),
            None => (None, fields.text(TARGET).map(str::to_owned)),
        },
    };
    if action_type.needs_element() && element_id.is_none() && target.is_none() {
        return Err(format!("{action_type} needs an element_id"));
    }
    let value = match (action_type, value_of(action_type, fields)?) {
        (Scroll, None) => Some(ActionValue::Text("down".to_owned())),
        (Scroll, Some(ActionValue::Text(direction))) => Some(ActionValue::Text(direction.to_lowercase())),
        (_, None) if action_type.needs_value() => return Err(format!("{action_type} needs a text")),
        (_, value) => value,
    };
    let reasoning = fields.text(SUMMARY).map(|summary| one_line(summary, MAX_SUMMARY));
    Ok(Choice::Act { action: Action { action_type, target, value, reasoning, ..Action::default() }, element_id })
}

fn call(name: &str, fields: &Fields, offers: &[Offer]) -> Result<Choice, String> {
    let offer =
        offers.iter().find(|offer| offer.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| match offers {
            [] => "no workflow is on offer; act on the page".to_owned(),
            _ => format!("text must name an offered workflow: {}", offers.iter().map(|offer| &offer.name).join(", ")),
        })?;
    let mut params = Map::new();
    match fields.get(PARAMS) {
        None => {}
        Some(Value::Object(by_name)) => params = by_name.clone(),
        Some(pairs) => {
            for pair in pairs.as_array().ok_or("params must be a list of name and value pairs")? {
                let name = pair["name"].as_str().ok_or("each of params needs a name and a value")?;
                let value = pair["value"].clone();
                let is_list =
                    offer.parameters.iter().any(|known| known.name == name && known.kind == ParameterType::List);
                match params.get_mut(name) {
                    Some(Value::Array(list)) => list.push(value),
                    Some(_) => return Err("params gives two values for a parameter that is no list".to_owned()),
                    None if is_list && !value.is_array() => _ = params.insert(name.to_owned(), vec![value].into()),
                    None => _ = params.insert(name.to_owned(), value),
                }
            }
        }
    }
    Ok(Choice::Workflow { name: offer.name.clone(), params })
}

impl Fields {
    fn with_action(object: Map<String, Value>) -> Option<Self> {
        let given = object.into_iter().filter(|(_, value)| !value.is_null());
        let fields = Self(given.map(|(key, value)| (key.to_snake_case(), value)).collect());
        match fields.get(ACTION)? {
            Value::Object(inner) => Self::with_action(inner.clone()),
            _ => Some(fields),
        }
    }

    fn get(&self, spellings: &[&str]) -> Option<&Value> {
        spellings.iter().find_map(|key| self.0.get(*key))
    }

    fn text(&self, spellings: &[&str]) -> Option<&str> {
        spellings.iter().find_map(|key| self.0.get(*key)?.as_str().filter(|text| !text.trim().is_empty()))
    }
}

fn value_of(action_type: ActionType, fields: &Fields) -> Result<Option<ActionValue>, String> {
    use ActionType::{Finish, Select, Type, Upload};
    if action_type.traits().takes == Takes::Nothing {
        return Ok(None);
    }
    let options = fields.get(&["options"]).filter(|options| action_type == Select && !options[0].is_null());
    let Some(given) = options.or(fields.get(VALUE)) else { return Ok(None) };
    let value = match (action_type, ActionValue::deserialize(given)) {
        (Select | Upload, Ok(value)) | (_, Ok(value @ ActionValue::Text(_))) => value,
        (Finish, _) => ActionValue::Text(given.to_string()),
        _ => return Err("text must be a string".to_owned()),
    };
    // Typing nothing clears a field. For any other action, an empty value is none.
    let is_empty = value.texts().iter().all(String::is_empty);
    Ok((action_type == Type || !is_empty).then_some(value))
}
