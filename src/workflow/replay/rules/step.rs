//! The current step as a move.

use crate::format::{Action, ActionType, template};
use crate::matching::Found;
use crate::page::{Node, NodeId, NodeState, Snapshot};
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
