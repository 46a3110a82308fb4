//! What a message on a page may be telling its reader.

use std::sync::LazyLock;

use regex::RegexSet;

use super::{List, lines};
use crate::page::{Element, Node};
use crate::text::fold;

/// A longer text is content, not a message.
const LONGEST_MESSAGE: usize = 240;

static WORDINGS: LazyLock<(Vec<Notice>, RegexSet)> = LazyLock::new(|| {
    let wordings = lines().filter_map(|(_, part, line)| Some((part.parse::<Notice>().ok()?, line)));
    let (notices, expressions): (Vec<_>, Vec<_>) = wordings.unzip();
    (notices, RegexSet::new(expressions).expect("valid expressions"))
});

/// Where a text fits several, the earliest variant wins. So "Error: no such customer" is `NotFound`, and "Not saved" is
/// `Failure` although it holds a word of success.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Notice {
    NotFound,
    Failure,
    Loading,
    Question,
    Success,
}

impl Notice {
    pub fn of(text: &str) -> Option<Self> {
        if text.len() > LONGEST_MESSAGE {
            return None;
        }
        let (notices, expressions) = &*WORDINGS;
        expressions.matches(&fold(text)).iter().map(|index| notices[index]).min()
    }
}

/// New texts that speak to the reader. A labelled value does so only under a label such as "Result".
pub fn spoken<'a>(appeared: &[&'a Node]) -> impl Iterator<Item = &'a Node> {
    appeared.iter().copied().filter(|node| {
        let Element { name, label, .. } = &node.element;
        let is_value = || !label.is_empty() && Notice::of(label).is_none() && !List::StatusLabels.names(label);
        node.may_be_a_message() && (!is_value() || Notice::of(name) == Some(Notice::NotFound))
    })
}

/// Whether the page marks the node as an error, or its words report a failure or a missing record.
pub fn is_complaint(node: &Node) -> bool {
    node.is_error()
        || (node.may_be_a_message()
            && matches!(Notice::of(&node.element.name), Some(Notice::NotFound | Notice::Failure)))
}

/// What a message means, if it is anything that holds a run up.
pub fn trouble_in(message: &Node) -> Option<Notice> {
    match Notice::of(&message.element.name) {
        _ if message.element.role == "progressbar" => message.value.is_none().then_some(Notice::Loading),
        notice @ Some(Notice::NotFound | Notice::Failure | Notice::Loading) => notice,
        _ => message.is_error().then_some(Notice::Failure),
    }
}
