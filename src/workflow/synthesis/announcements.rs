//! The texts by which a page reported what a step did.

use itertools::Itertools;

use super::effects::Observed;
use super::generalizer::Generalizer;
use crate::format::tokens::tokens;
use crate::lexicon::{self, List, Notice};
use crate::page::{Node, NodeKind};
use crate::personal;
use crate::proof::{self, Change};

/// More alerts than this at once are a feed.
const MOST_NOTICES: usize = 3;
/// Plain text that is longer is content, which differs from record to record.
const LONGEST_PLAIN_MESSAGE: usize = 14;
const SHORTEST_SENTENCE: usize = 3;

fn word_count(text: &str) -> usize {
    tokens(text).iter().filter(|token| token.is_word()).count()
}

pub(super) fn sounds_done(text: &str) -> bool {
    Notice::of(text) == Some(Notice::Success)
}

/// The alerts, statuses and toasts that tell a result: those still shown, else the last that was seen.
pub(super) fn notices<'a>(change: &Change<'a>) -> Vec<&'a str> {
    let is_result = |text: &&str| Notice::of(text) != Some(Notice::Loading) && text.contains(char::is_alphabetic);
    let all = change.notices().into_iter().filter(is_result).collect_vec();
    let (shown, gone): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|text| change.after.shown().any(|node| node.element.name == *text));
    match shown.len() {
        0 => gone.last().copied().into_iter().collect(),
        1..=MOST_NOTICES => shown,
        _ => Vec::new(),
    }
}

/// What sounds like a report of success, on a page where little else is new.
pub(super) fn reports<'a>(change: &Change<'a>) -> Vec<&'a str> {
    let mut texts = notices(change);
    if change.appeared.len() <= MOST_NOTICES {
        texts.extend(lexicon::spoken(&change.appeared).map(|node| node.element.name.as_str()));
    }
    texts.into_iter().filter(|text| sounds_done(text)).unique().collect()
}

/// The only new text, titles aside, where that counts nothing and comes with no data.
pub(super) fn lone_message<'a>(change: &Change<'a>) -> Option<&'a str> {
    let texts = change.appeared.iter().filter(|node| node.kind == NodeKind::Text && node.element.role != "heading");
    let text = texts
        .exactly_one()
        .ok()
        .filter(|only| change.messages().any(|message| message.id == only.id && message.row_id.is_none()))?;
    Some(text.element.name.as_str())
        .filter(|text| !text.contains(char::is_numeric) && word_count(text) <= LONGEST_PLAIN_MESSAGE)
}

/// For a step that wrote. The plainest evidence that the page offers is taken, and a replay must show it again.
pub(super) fn of_a_write(observed: &Observed, change: &Change, generalizer: &Generalizer) -> Vec<String> {
    let general = |texts: Vec<&str>| {
        texts.into_iter().filter_map(|text| message(text, observed, generalizer)).unique().collect_vec()
    };
    let marked = general(notices(change));
    if !marked.is_empty() {
        return marked;
    }
    // A label, or the disabled part of a pager, comes and goes with the data.
    let is_furniture = |text: &str| {
        text.ends_with([':', '：'])
            || [List::Paging, List::NextPage, List::First, List::Last].iter().any(|list| list.names(text))
    };
    let plain = change.messages().filter(|node| !is_furniture(&node.element.name)).filter(|node| {
        word_count(&node.element.name) <= LONGEST_PLAIN_MESSAGE
            && Notice::of(&node.element.name) != Some(Notice::Loading)
    });
    let plain = plain.take(Change::MOST_MESSAGES_READ).collect_vec();
    let is_sentence =
        |node: &Node| node.element.role != "heading" && word_count(&node.element.name) >= SHORTEST_SENTENCE;
    let texts = |keep: &dyn Fn(&Node) -> bool| {
        plain.iter().filter(|node| keep(node)).map(|node| node.element.name.as_str()).collect_vec()
    };
    let mut said = general(texts(&|node| sounds_done(&node.element.name) && (change.is_small() || is_sentence(node))));
    said.truncate(MOST_NOTICES);
    if said.is_empty() {
        // Of a large page only the first sentence is kept, since a result comes first and the rest is content.
        said = if change.is_small() {
            general(texts(&|_| true))
        } else {
            general(texts(&is_sentence).into_iter().take(1).collect())
        };
    }
    said.extend(state_shown(change, generalizer));
    said
}

/// A word that only another page showed as data stays, since a replay could not take it for data here.
pub(super) fn question(text: &str, element: Option<&Node>, observed: &Observed, generalizer: &Generalizer) -> String {
    let general = generalizer.question(text, element);
    match proof::fits(&general, text, observed.values, &[observed.before]) {
        true => general,
        false => Generalizer::new(observed.values, [observed.before]).question(text, element),
    }
}

/// A record's status, such as "Approved", is data by its place and interface by its words.
/// Test: `a_record_must_stand_as_it_did_in_the_demonstration`.
pub fn state_shown(change: &Change, generalizer: &Generalizer) -> Option<String> {
    let is_status = |node: &&&Node| {
        let (text, is_in_a_list) = (&node.element.name, node.element.row.len() > 2);
        let was_otherwise = || change.labelled_values().any(|(was, is)| is.id == node.id && was.element.name != *text);
        let heading = proof::heading_of(node);
        // A status is a word that the page did not show before. One that it did show may be the user's name.
        let is_new_word = || {
            word_count(text) == 1
                && !text.contains(char::is_numeric)
                && change.before.shown().all(|old| !old.element.name.contains(text))
        };
        let is_called_one = !is_in_a_list
            && word_count(text) <= 2
            && !text.contains(char::is_numeric)
            && heading.is_some_and(|label| List::StateLabels.names(label));
        let is_wording = personal::is_interface_text(text) || (word_count(text) == 1 && sounds_done(text));
        node.kind == NodeKind::Text
            && heading.is_some()
            && text.contains(char::is_alphabetic)
            && (!is_in_a_list || change.is_same_place())
            && ((is_wording && sounds_done(text))
                || ((is_wording || is_new_word()) && was_otherwise())
                || (is_called_one && (is_wording || is_new_word() || text.contains(':'))))
            && generalizer.is_no_value(text)
    };
    change.appeared.iter().take(Change::MOST_MESSAGES_READ).find(is_status).map(|node| node.element.name.clone())
}

pub(super) fn message(text: &str, observed: &Observed, generalizer: &Generalizer) -> Option<String> {
    let (values, pages) = (observed.values, [observed.before, observed.after]);
    if let Some(message) = generalizer.message(text, values, &pages) {
        return Some(message);
    }
    if proof::fits(&generalizer.announcement(text), text, values, &pages) {
        return None;
    }
    // The text no longer fits itself, because another page showed one of its words as data. So, as for a question,
    // only the step's own pages decide what is data.
    Generalizer::new(values, pages).message(text, values, &pages)
}
