//! What the steps that open a block must have, and what no other may.

use itertools::Itertools;

use super::{
    MAX_ENTRIES, MAX_LABEL_CHARS, MAX_LIST_ITEMS, MAX_TEXT_CHARS, MAX_VALUE_CHARS, at_most, check_name, check_text,
    fault,
};
use crate::error::Result;
use crate::format::{Action, ActionType, ActionValue, Predicate, Reading, outline};

pub(super) fn check(action: &Action) -> Result<()> {
    use ActionType::*;
    let kind = action.action_type;
    let takers: [(&str, bool, &[ActionType]); 9] = [
        ("condition", action.condition.is_some(), &[If, Else, Until, Check]),
        ("counter", action.counter.is_some(), &[ForEach]),
        ("item", action.item.is_some(), &[ForEach]),
        ("columns", !action.columns.is_empty(), &[ForEach]),
        ("output", action.output.is_some(), &[ForEach, Until, Call, Finish]),
        ("version", action.version.is_some(), &[Call]),
        ("params", !action.params.is_empty(), &[Call]),
        ("callee", action.callee.is_some(), &[Call]),
        ("max_turns", action.max_turns.is_some(), &[Until]),
    ];
    if let Some((field, ..)) = takers.iter().find(|(_, is_given, kinds)| *is_given && !kinds.contains(&kind)) {
        return Err(fault(*field, format!("means nothing to `{kind}`")));
    }
    action.item.iter().try_for_each(|item| check_name("item", item))?;
    action.counter.iter().try_for_each(|counter| check_name("counter", counter))?;
    action.output.iter().try_for_each(|output| check_name("output", output))?;
    at_most("columns", action.columns.len(), MAX_ENTRIES, "columns")?;
    for (name, heading) in &action.columns {
        check_name("columns", name)?;
        check_text("columns", heading, MAX_LABEL_CHARS)?;
    }
    at_most("max_turns", action.max_turns.unwrap_or_default() as usize, MAX_LIST_ITEMS, "turns")?;
    match &action.condition {
        Some(condition) => check_condition(condition, action),
        None if kind == If
            || kind == Until
            || (kind == Else && (action.target.is_some() || action.value.is_some())) =>
        {
            Err(fault("condition", format!("`{kind}` needs a condition")))
        }
        None if kind == ForEach && outline::list_of(action).is_none() => {
            Err(fault("value", "`for_each` needs the slot of a list, such as `{{lines}}`"))
        }
        None if kind == Call => check_call(action),
        None => Ok(()),
    }
}

fn check_call(call: &Action) -> Result<()> {
    let callee = call.callee.as_ref().ok_or_else(|| fault("callee", "is missing"))?;
    super::check_parameters(callee.inputs.values())?;
    let takes = || callee.inputs.keys().chain(callee.shared.keys());
    for (name, value) in &call.params {
        let why = match value {
            _ if !takes().contains(name) => {
                format!("`{}` has no parameter `{name}`; it takes {}", callee.name, takes().join(", "))
            }
            ActionValue::Text(text) => {
                check_text("params", text, MAX_VALUE_CHARS)?;
                continue;
            }
            _ => format!("`{name}` takes a text; a list is passed by its slot"),
        };
        return Err(fault("params", why));
    }
    Ok(())
}

fn check_condition(condition: &Predicate, action: &Action) -> Result<()> {
    condition.texts().try_for_each(|text| check_text("condition", text, MAX_TEXT_CHARS))?;
    // A box's own element is no side of its condition.
    let has_element =
        action.action_type != ActionType::Check && (action.target.is_some() || !action.elements.is_empty());
    let why = match condition.operator.is_about_presence() {
        _ if action.action_type == ActionType::Check && condition.needs_the_page() => "needs a `left` side",
        true if condition.texts().next().is_some() => "asks what is shown, and so takes no `left` or `right`",
        true if !has_element && action.text().trim().is_empty() => "needs the step's `target` or `value` to look for",
        true => return Ok(()),
        false if condition.right.is_none() => "needs a `right` side",
        false if action.value.is_some() => "compares its `left` and `right`, so the step takes no `value`",
        false if condition.compare_as == Reading::Month && !has_element => return Ok(()),
        false if condition.left.is_some() == has_element => "needs either a `left` side or the step's `target`",
        // "9" would come after "10".
        false if condition.operator.orders() && matches!(condition.compare_as, Reading::Text | Reading::ExactText) => {
            "needs `compare_as`, `number` or `date`, to say which side is less"
        }
        false => return Ok(()),
    };
    Err(fault("condition", why))
}
