//! Every slot must name a parameter, a value of a loop around it, or one that an earlier action extracted.

use std::collections::HashSet;

use itertools::Itertools;

use super::{MAX_TEXT_CHARS, check_format, check_name, check_text, fault};
use crate::error::Result;
use crate::format::outline::{self, Outline};
use crate::format::{Action, ActionType, Definition, ParameterType, Repeat, template};
use crate::page::Payload;

pub(super) fn check(definition: &Definition, outline: &Outline) -> Result<()> {
    let actions = &definition.actions;
    let mut known: HashSet<&str> = definition.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
    // A page may still show a loop's last item, or already show what a later step reads.
    let mut may_be_shown: HashSet<&str> = actions.iter().filter_map(Action::defines).collect();
    // The names that the body of each open `for_each` has added, and that end with it.
    let mut scopes: Vec<Vec<&str>> = Vec::new();
    for (index, action) in actions.iter().enumerate() {
        let mut own_item = None;
        if let Some(Repeat::ForEach { list, item }) = &action.repeat {
            let field = format!("actions[{index}].repeat");
            check_name(&field, item)?;
            check_slots_of(&field, &template::slot(list, None), |name| known.contains(name))?;
            if definition.parameters.iter().any(|it| it.name == *list && it.kind == ParameterType::Records) {
                return Err(fault(field, format!("`{list}` is a list of records, which needs a `for_each` step")));
            }
            own_item = Some(item.as_str());
            may_be_shown.insert(item);
        }
        for (field, text) in action_texts(action).into_iter().filter(|(_, text)| text.contains("{{")) {
            let is_known = |name: &str| {
                known.contains(name) || own_item == Some(name) || (field == "expect" && may_be_shown.contains(name))
            };
            check_slots_of(&format!("actions[{index}].{field}"), &text, is_known)?;
        }
        refuse_secret_operand(definition, index)?;
        if let Some(name) = action.defines().filter(|name| known.insert(name)) {
            scopes.last_mut().into_iter().for_each(|scope| scope.push(name));
        }
        let opener = outline.around(index).next().map(|opener| &actions[opener]);
        match action.action_type {
            ActionType::ForEach | ActionType::Call => {
                let mut names = inputs_of(action).collect_vec();
                if action.action_type == ActionType::ForEach {
                    names.extend(names_of_turn(definition, index)?.into_iter().chain(action.counter.as_deref()));
                }
                if let Some(taken) = names.iter().find(|name| !known.insert(name)) {
                    return Err(fault(format!("actions[{index}]"), format!("`{taken}` is already a value's name")));
                }
                may_be_shown.extend(&names);
                // What a call extracts outlives it.
                scopes.extend((action.action_type == ActionType::ForEach).then_some(names));
            }
            ActionType::End if let Some(opener) = opener => {
                let of_turn = scopes.pop_if(|_| opener.action_type == ActionType::ForEach).unwrap_or_default();
                for name in of_turn.into_iter().chain(inputs_of(opener)) {
                    known.remove(name);
                }
            }
            _ => {}
        }
    }
    for (index, list) in definition.parameters.iter().enumerate() {
        let (field, phrase) = (format!("parameters[{index}].phrase"), list.phrase.as_deref().unwrap_or_default());
        check_text(&field, phrase, MAX_TEXT_CHARS)?;
        check_slots_of(&field, phrase, |name| list.fields.iter().any(|own| own.name == name))?;
    }
    for (index, outcome) in definition.outcomes.iter().enumerate() {
        let is_known = |name: &str| known.contains(name) || may_be_shown.contains(name);
        check_slots_of(&format!("outcomes[{index}].text"), outcome.text.as_deref().unwrap_or_default(), is_known)?;
    }
    check_slots_of("instruction", definition.instruction.as_deref().unwrap_or_default(), |name| known.contains(name))
}

fn inputs_of(action: &Action) -> impl Iterator<Item = &str> {
    action.callee.iter().flat_map(|callee| callee.inputs.values()).map(|input| input.name.as_str())
}

/// A run knows a secret only as its slot, until it types it.
fn refuse_secret_operand(definition: &Definition, index: usize) -> Result<()> {
    let action = &definition.actions[index];
    let is_shared = |name: &String| action.callee.as_ref().is_some_and(|callee| callee.shared.contains_key(name));
    let inputs = action.params.iter().filter(|(name, _)| !is_shared(name)).flat_map(|(_, value)| value.texts());
    let texts = action.condition.iter().flat_map(|condition| condition.texts()).chain(inputs);
    let is_secret = |name: &&str| definition.parameters.iter().any(|it| it.secret && it.name == *name);
    match texts.flat_map(|text| template::slots(text)).map(|slot| slot.name).find(is_secret) {
        Some(name) => {
            let why = format!("`{name}` is a secret, which is never compared, and is passed only to a secret");
            Err(fault(format!("actions[{index}]"), why))
        }
        None => Ok(()),
    }
}

/// The names that a `for_each` gives its body.
fn names_of_turn(definition: &Definition, index: usize) -> Result<Vec<&str>> {
    let head = &definition.actions[index];
    let list = definition.parameters.iter().find(|parameter| Some(parameter.name.as_str()) == outline::list_of(head));
    let why = match (list.map(|list| (list.kind, list)), &head.item, head.columns.is_empty()) {
        (Some((ParameterType::Records, list)), None, true) => {
            return Ok(list.fields.iter().map(|field| field.name.as_str()).collect());
        }
        (Some((ParameterType::List, _)) | None, Some(item), true) => return Ok(vec![item]),
        (None, None, false) => return Ok(head.columns.keys().map(String::as_str).collect()),
        (Some((ParameterType::Records, _)), ..) => "takes no `item` or `columns` for records, which have their fields",
        (Some((ParameterType::List, _)), ..) => "needs an `item`, and no `columns`, for a list of texts",
        (Some(_), ..) => "needs a parameter of type `list` or `records`, or an extracted list or table",
        (None, ..) => "needs either an `item` for an extracted list, or `columns` for a table",
    };
    Err(fault(format!("actions[{index}]"), format!("`for_each` {why}")))
}

fn check_slots_of(field: &str, text: &str, is_known: impl Fn(&str) -> bool) -> Result<()> {
    for slot in template::slots(text) {
        if !slot.is_wildcard() && !is_known(slot.name) {
            return Err(fault(
                field,
                format!("`{}` is not among the parameters, and no earlier action extracts it", slot.name),
            ));
        }
        slot.format.map_or(Ok(()), |format| check_format(field, format))?;
    }
    Ok(())
}

/// Every text of an action that may hold a slot, each with its field. A misspelt one would switch its check off.
fn action_texts(action: &Action) -> Vec<(&'static str, String)> {
    let mut texts = Vec::new();
    texts.extend(action.target.iter().map(|target| ("target", target.clone())));
    texts.extend(action.other_targets.iter().map(|target| ("other_targets", target.clone())));
    texts.extend(action.texts().iter().map(|text| ("value", text.clone())));
    for mut element in action.elements.iter().chain(action.drop_element.as_deref()).cloned() {
        texts.extend(element.texts_mut().map(|text| ("elements", std::mem::take(text))));
    }
    texts.extend(action.condition.iter().flat_map(|it| it.texts()).map(|text| ("condition", text.clone())));
    texts.extend(action.params.values().flat_map(|it| it.texts()).map(|text| ("params", text.clone())));
    texts.extend(action.reasoning.iter().map(|text| ("reasoning", text.clone())));
    let expected = Payload::Json(serde_json::to_value(&action.expect).unwrap_or_default()).fields();
    texts.extend(expected.into_iter().map(|(_, text)| ("expect", text)));
    texts
}
