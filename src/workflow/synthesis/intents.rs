//! Steps rewritten as what they were meant to do, so that they do the same in another run.

use super::step::Step;
use super::task::Task;
use crate::format::tokens::{covered, tokens};
use crate::format::{ActionType, ActionValue};
use crate::lexicon::List;
use crate::page::NodeState;

pub(super) fn clarify(steps: &mut [Step], task: &Task) {
    for index in 0..steps.len() {
        if let Some(value) = steps.get(index + 1).and_then(|next| completed(&steps[index], next, task)) {
            steps[index].action.value = Some(ActionValue::Text(value));
        }
        if let Some(kind) = state_set_by(&steps[index])
            && !task.has_any(List::Toggling)
        {
            steps[index].action.action_type = kind;
        }
    }
}

/// The task's value, when only its start was typed and the next step picked it from the suggestions.
fn completed(step: &Step, next: &Step, task: &Task) -> Option<String> {
    let typed = step.action.text().trim().to_lowercase();
    let is_unexplained = step.kind() == ActionType::Type && !typed.is_empty() && task.find(&tokens(&typed)).is_empty();
    if !is_unexplained || next.kind() != ActionType::Click {
        return None;
    }
    let suggestion = &next.seen?.name;
    let phrase = tokens(suggestion);
    let run = task.shared_runs(&phrase).into_iter().find(|run| run.start == 0)?;
    let end = run.rev().find(|at| phrase[*at].is_word())?;
    let value = covered(suggestion, &phrase[..=end]);
    if !value.to_lowercase().starts_with(&typed) {
        return None;
    }
    let span = task.find(&phrase[..=end]).into_iter().next()?;
    Some(task.text_of(&span).to_owned())
}

/// A click that turned a box on must not turn it off where it is on already.
fn state_set_by(step: &Step) -> Option<ActionType> {
    let is_box = |role: &str| matches!(role, "checkbox" | "switch");
    let node = step.node.filter(|node| step.kind() == ActionType::Click && is_box(&node.element.role))?;
    match (node.is(NodeState::Checked), step.after?.node(node.id)?.is(NodeState::Checked)) {
        (false, true) => Some(ActionType::Check),
        (true, false) => Some(ActionType::Uncheck),
        _ => None,
    }
}
