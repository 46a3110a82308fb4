//! The difference between the page before an action and the page now.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;

use super::Extent;
use crate::page::{Family, Node, NodeKind, NodeState, Page, Request, Snapshot};

/// When more messages than this appear at once, they are a page's content, and no reaction to a step.
const LARGEST_REACTION: usize = 8;

pub struct Change<'a> {
    pub before: &'a Snapshot,
    pub after: &'a Snapshot,
    /// Nodes whose text was not there before, or not as often.
    pub appeared: Vec<&'a Node>,
}

impl<'a> Change<'a> {
    pub const MOST_MESSAGES_READ: usize = 60;

    pub fn between(before: &'a Snapshot, after: &'a Snapshot) -> Self {
        let mut unclaimed: HashMap<_, _> = before.shown().map(|node| node.element.name.as_str()).counts();
        let is_new = |node: &&Node| match unclaimed.get_mut(node.element.name.as_str()) {
            Some(count) if *count > 0 && !node.element.name.is_empty() => {
                *count -= 1;
                false
            }
            Some(_) if node.element.name.is_empty() => before.node(node.id).is_none(),
            _ => true,
        };
        let speaks = |node: &&Node| !node.element.name.is_empty() || node.element.role == "progressbar";
        Self { before, after, appeared: after.shown().filter(speaks).filter(is_new).collect() }
    }

    pub fn extent(&self) -> Extent {
        let (before, after) = (self.before, self.after);
        if before.url != after.url
            || before.tabs.len() != after.tabs.len()
            || digest(before, false) != digest(after, false)
        {
            Extent::Content
        } else if digest(before, true) != digest(after, true) {
            Extent::Figures
        } else {
            Extent::Nothing
        }
    }

    /// Whether a list of choices has changed, as one does that depends on another.
    pub fn offers_other_options(&self) -> bool {
        let options =
            |page: &'a Snapshot| page.nodes.iter().map(|node| &node.options).filter(|options| !options.is_empty());
        options(self.before).ne(options(self.after))
    }

    /// Whether the server was asked something, and answered.
    pub fn was_answered(&self) -> bool {
        let activity = &self.after.activity;
        activity.loaded || activity.caused().any(Request::has_succeeded)
    }

    pub fn is_same_place(&self) -> bool {
        let place = |page: &'a Snapshot| page.url.split('?').next();
        place(self.before) == place(self.after)
    }

    /// New texts that speak to the reader, as opposed to data in rows and labelled values.
    pub fn messages(&self) -> impl Iterator<Item = &'a Node> {
        let is_message = |node: &&Node| {
            let is_value = !(node.element.label.is_empty() && node.element.column.is_empty());
            node.may_be_a_message() && (!is_value || node.is_error())
        };
        self.appeared.iter().copied().filter(is_message)
    }

    pub fn is_small(&self) -> bool {
        self.messages().count() <= LARGEST_REACTION
    }

    /// The new texts that the markup presents as messages, those that have gone again included. One that stood there
    /// before is new if it was drawn again.
    pub fn notices(&self) -> Vec<&'a str> {
        let (page, earlier) = (Page::new(self.after), Page::new(self.before));
        let old = self.before.nodes.iter().filter(|node| earlier.announces(node)).collect_vec();
        let is_old = |node: &Node| old.iter().any(|was| was.id == node.id && was.element.name == node.element.name);
        let shown = self.after.shown().filter(|node| page.announces(node) && !is_old(node));
        let seen = self.after.activity.notices.iter().filter(|text| old.iter().all(|was| was.element.name != **text));
        shown
            .map(|node| &node.element.name)
            .chain(seen)
            .map(String::as_str)
            .filter(|text| !text.is_empty())
            .unique()
            .collect()
    }

    /// The dialog that blocks the page now, if it did not before.
    pub fn new_overlay(&self) -> Option<&'a Node> {
        self.after.nodes.iter().rfind(|node| {
            node.is(NodeState::Modal) && !node.is(NodeState::Covered) && self.before.node(node.id).is_none()
        })
    }

    /// Labelled values that the page showed before and shows now, each as it was and as it is.
    pub fn labelled_values(&self) -> impl Iterator<Item = (&'a Node, &'a Node)> {
        let values = |page: &'a Snapshot| {
            page.shown()
                .filter(|node| node.kind == NodeKind::Text && !node.element.label.is_empty() && node.row_id.is_none())
        };
        let earlier: HashMap<_, _> =
            values(self.before).map(|node| ((&node.element.label, &node.element.section), node)).collect();
        values(self.after)
            .filter_map(move |now| Some((*earlier.get(&(&now.element.label, &now.element.section))?, now)))
    }

    /// Whether there were filled fields, and all of them are still there and hold the same.
    pub fn keeps_the_form(&self) -> bool {
        self.filled_fields().map(|now| now.is_some()).all_equal_value() == Ok(true)
    }

    pub fn leaves_the_form(&self) -> bool {
        self.filled_fields().map(|now| now.is_none()).all_equal_value() == Ok(true)
    }

    /// For each field that held something before, the field of that name now.
    fn filled_fields(&self) -> impl Iterator<Item = Option<&'a Node>> {
        let is_field = |node: &&Node| node.element.family() == Family::Field;
        let filled = self
            .before
            .shown()
            .filter(is_field)
            .filter(|field| field.value.as_ref().is_some_and(|value| !value.is_empty()));
        filled.filter(|field| !field.is(NodeState::Covered)).map(move |field| {
            self.after.shown().filter(is_field).find(|now| {
                now.element.name == field.element.name
                    && now.element.label == field.element.label
                    && now.value == field.value
            })
        })
    }
}

/// The label or column header of a value that is stated, not entered.
pub fn heading_of(node: &Node) -> Option<&String> {
    let element = &node.element;
    let is_stated = element.family() != Family::Field && element.role != "columnheader";
    [&element.label, &element.column].into_iter().find(|heading| is_stated && !heading.is_empty())
}

/// Of everything that a person would notice changing; focus and the pointer are not among that.
fn digest(page: &Snapshot, with_figures: bool) -> u64 {
    use NodeState::*;
    let mut hasher = DefaultHasher::new();
    for node in page.shown() {
        for text in [node.element.name.as_str(), node.value.as_deref().unwrap_or_default()] {
            text.split(|letter: char| !with_figures && letter.is_ascii_digit())
                .filter(|part| !part.is_empty())
                .for_each(|part| part.hash(&mut hasher));
        }
        [Checked, Selected, Expanded, Disabled, Covered].map(|state| node.is(state)).hash(&mut hasher);
        node.value.as_ref().is_some_and(String::is_empty).hash(&mut hasher);
    }
    hasher.finish()
}
