//! What a step put in a field, and whether the field still holds it.

use super::value::{is_amount, still_holds};
use crate::format::{ActionType, StepId};
use crate::page::{Node, NodeState, Snapshot};

#[derive(Debug, Clone)]
pub struct Entry {
    pub step: StepId,
    pub action_type: ActionType,
    /// The field, as it was before.
    pub node: Node,
    /// What was typed or chosen.
    pub texts: Vec<String>,
    /// The parameters that the texts came from.
    pub parameters: Vec<String>,
}

impl Entry {
    /// `None` if the field is not on the page, or shows no value.
    pub fn is_held_in(&self, page: &Snapshot) -> Option<bool> {
        let field = page.counterpart(&self.node).filter(|field| !field.is(NodeState::Hidden))?;
        if self.action_type.picks() {
            let is_checked = field.element.family().takes_entries().then(|| field.is(NodeState::Checked))?;
            return Some(is_checked == (self.action_type == ActionType::Check));
        }
        let shown = field.value.as_ref()?;
        Some(match self.texts.as_slice() {
            _ if field.element.is_password() || !self.action_type.fills() => !shown.is_empty(),
            [text] if text.contains("{{") => !shown.is_empty(),
            [text] => still_holds(text, shown),
            several => several.iter().all(|text| shown.split(", ").any(|chosen| still_holds(text, chosen))),
        })
    }

    /// Without a witness, a field may complete what was typed. It may not drop it, nor make an amount another.
    pub fn is_spoiled_in(&self, page: &Snapshot) -> bool {
        let shown = page.counterpart(&self.node).and_then(|field| field.value.as_deref());
        let is_lost = |shown: &str| {
            shown.is_empty()
                || self.node.value.as_deref() == Some(shown)
                || (is_amount(shown) && self.texts.iter().all(|text| is_amount(text)))
        };
        self.node.element.role != "combobox"
            && self.action_type == ActionType::Type
            && self.is_held_in(page) == Some(false)
            && shown.is_some_and(is_lost)
    }
}
