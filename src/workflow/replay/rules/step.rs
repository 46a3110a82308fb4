//! The current step as a move.

use crate::error::ErrorCode;
use crate::format::{Action, ActionType, template};
use crate::matching::Found;
use crate::page::{Node, NodeId, NodeState, Snapshot};
use crate::proof::is_same_value;
use crate::replay::moves::{Move, Next, Purpose};
use crate::replay::refusal::Refusal;
use crate::replay::state::State;

pub fn step_move(state: &State, found: Option<Found>, drop_node: Option<NodeId>, page: &Snapshot) -> Next {
    let cursor = state.progress.cursor;
    let step = &state.plan.actions[cursor.step];
    let mut action = match template::fill_action(step, &state.values_at(cursor)) {
        Ok(action) => action,
        Err(error) => return Refusal::new(cursor.step, error.code, error.message).into(),
    };
    state.plan.start.redirect(cursor.step, &mut action);
    let mut purpose = Purpose::Step;
    // A field may have become a list of choices, or the other way round.
    if let Some(node) = found.and_then(|found| page.node(found.node)) {
        match (action.action_type, node.element.tag.as_str()) {
            (ActionType::Type, _) if would_lose_text(&action, node) => {
                let message = "its field already holds a text, which the step would replace; it has `expects_empty`";
                return Refusal::new(cursor.step, ErrorCode::AssertionFailed, message).into();
            }
            _ if is_in_place(step, node) => {
                (action.action_type, action.reasoning, purpose) =
                    (ActionType::Wait, Some("It is already as it should be".to_owned()), Purpose::InPlace);
            }
            (ActionType::Select, _) if node.element.role == "radio" => {
                (action.action_type, action.value) = (ActionType::Check, None);
            }
            (ActionType::Type, "select") => action.action_type = ActionType::Select,
            (ActionType::Select, "input")
                if node.element.role == "textbox"
                    && found.is_some_and(|found| found.healed)
                    && step.elements.first().is_none_or(|fingerprint| fingerprint.role != "textbox") =>
            {
                action.action_type = ActionType::Type
            }
            _ => {}
        }
    }
    Next::Act(Move { drop_node, ..Move::new(cursor.step, purpose, action, found) })
}

/// Keys sent to a list, a date or a time replace its value anyway, and a password's cannot be read.
/// Test: `a_step_that_expects_an_empty_field_replaces_no_text`.
fn would_lose_text(action: &Action, field: &Node) -> bool {
    let takes_free_text = field.element.tag != "select"
        && ["", "text", "search", "email", "tel", "url", "number"].contains(&field.element.attribute("type"));
    let is_other_text = |held: &String| held.contains(char::is_alphanumeric) && !is_same_value(action.text(), held);
    action.expects_empty && takes_free_text && field.value.as_ref().is_some_and(is_other_text)
}

/// Whether a click would flip a switch that is already as the demonstration left it.
/// Tests: `a_switch_that_is_already_as_demonstrated_is_left_alone`, `a_switch_drawn_by_a_class_is_never_flipped_back`.
fn is_in_place(action: &Action, node: &Node) -> bool {
    if action.action_type != ActionType::Click {
        return false;
    }
    let Some(expect) = &action.expect else { return false };
    let has = |class: &String| node.element.classes().any(|own| own == class);
    let is_as_styled = || {
        action
            .elements
            .iter()
            .any(|fingerprint| fingerprint.classes().any(|class| node.element.classes().any(|own| own == class)))
    };
    match (expect.ends_checked, &expect.witness) {
        (Some(wanted), _) => wanted == node.is(NodeState::Checked),
        (None, Some(witness)) if !witness.gains.is_empty() => witness.gains.iter().any(has),
        (None, Some(witness)) if !witness.loses.is_empty() => !witness.loses.iter().any(has) && is_as_styled(),
        (None, _) => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_that_expects_an_empty_field_replaces_no_text() {
        let stops = |expects_empty: bool, held: &str| {
            let action = Action { expects_empty, ..Action::new(ActionType::Type, Some("#note"), Some("urgent")) };
            would_lose_text(&action, &Node { value: Some(held.to_owned()), ..Node::default() })
        };
        assert!(stops(true, "Call first.") && !stops(false, "Call first."));
        assert!(!stops(true, "") && !stops(true, "__/__") && !stops(true, "urgent"));
    }
}
