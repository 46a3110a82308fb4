//! Proves without words that a record is missing.

use std::slice::from_ref;

use itertools::Itertools;

use super::forks::is_at_a_fork;
use super::locate::{locate, wanted};
use super::outcome::was_answered_properly;
use super::vetoes::unusual;
use crate::extraction::Surroundings;
use crate::format::{Action, template};
use crate::lexicon::Notice;
use crate::matching::{MissKind, Wanted};
use crate::page::{Element, Family, Node, NodeId, NodeKind, Page, Request, Snapshot};
use crate::proof::{Change, Extent, Verification};
use crate::replay::decision::Moment;
use crate::replay::state::{State, Taken};
use crate::text::fold;

/// Whether a list is at rest, was asked for a key or read to its end, and does not mention the key.
/// `has_searched`: the last step is proven, and the list has no more to show.
/// Test: `a_key_that_is_in_no_row_is_not_found_in_any_language`.
pub fn shows_no_record(state: &State, moment: Moment, has_searched: bool) -> bool {
    let (cursor, page) = (state.progress.cursor, moment.page);
    let (Some(action), Some(last)) = (state.plan.actions.get(cursor.step), &state.progress.last) else {
        return false;
    };
    let is_at_rest = !page.busy && !page.truncated && !page.activity.is_deferring && !moment.is_loading;
    let is_the_task = action.only_if.is_none() && !is_at_a_fork(state) && state.turn_name(cursor.step).is_empty();
    if !is_the_task || !is_at_rest || !was_answered_properly(state, page) || state.writes.may_have_changed_something() {
        return false;
    }
    let change = Change::between(&last.before, page);
    let verification = state.verification(last, &change);
    let has_trouble =
        [Notice::Failure, Notice::Loading].into_iter().any(|notice| unusual(&verification, notice).next().is_some());
    if has_trouble || !change.notices().iter().all(|text| says_none(text)) {
        return false;
    }
    let Err(miss) = locate(state, cursor, page) else { return false };
    let values = state.values_at(cursor);
    let wanted = wanted(state, action, &values);
    if miss.has_misplaced_key || state.search.may_have_passed_it() || !is_unmentioned(&wanted, &verification) {
        return false;
    }
    let was_asked = state.search.is_among_hits() || was_asked(state, &verification);
    match miss.kind {
        MissKind::RowAbsent if list_may_go_on(state, action, page) => false,
        MissKind::RowAbsent => was_asked || has_searched && is_the_whole_list(state, action, page, miss.list),
        MissKind::Absent => was_asked && (shows_an_empty_table(page) || has_no_hit(&wanted, &change)),
        MissKind::Ambiguous | MissKind::Covered => false,
    }
}

/// Whether a row on show mentions the key that the current step looks for, without being its row.
pub fn rows_mention_the_key(state: &State, page: &Snapshot) -> bool {
    let (cursor, values) = (state.progress.cursor, state.values_at(state.progress.cursor));
    let wanted = wanted(state, &state.plan.actions[cursor.step], &values);
    wanted.is_mentioned_in_a_row(page, &wanted.longer_names(page))
}

/// Whether the rows on show are the answer to a search that the last step made.
pub fn rows_are_hits(state: &State, page: &Snapshot) -> bool {
    let asked = |last: &Taken| was_asked(state, &state.verification(last, &Change::between(&last.before, page)));
    !state.search.has_moved() && state.progress.last.as_ref().is_some_and(asked)
}

/// The server answered as it did in the demonstration, or the page filters its list by itself.
pub fn was_asked(state: &State, verification: &Verification) -> bool {
    let filters_itself = verification.action.witness().is_some_and(|witness| witness.requests.is_empty())
        && verification.action.action_type.is_typed()
        && verification.change.extent() == Extent::Content;
    let mut requests = verification.change.after.activity.caused();
    // A request that holds every word of a value counts as the question too, since a page may split a search.
    let asks = |request: &Request| {
        let fields = request.fields();
        let has_word = |word: &str| fields.iter().any(|(_, text)| fold(text).contains(word));
        let mut values = verification.given.values().flat_map(|value| value.texts()).map(|text| fold(text));
        state.is_question(request) || values.any(|value| value.contains(' ') && value.split(' ').all(has_word))
    };
    filters_itself || requests.any(|request| asks(request) && verification.is_answered_alike(request))
}

/// It has the columns that showed the key, or else the key's kind of link. One without pages may show only its
/// latest, if it has a search and states no total.
fn is_the_whole_list(state: &State, action: &Action, page: &Snapshot, list: Option<NodeId>) -> bool {
    let Some(fingerprint) = action.elements.first() else { return false };
    let elements = || page.nodes.iter().map(|node| &node.element);
    let is_its_kind = |element: &Element| {
        !element.row.is_empty()
            && element.role == fingerprint.role
            && element.attribute("class") == fingerprint.attribute("class")
    };
    let is_the_list = match fingerprint.key_columns.as_slice() {
        [] => !fingerprint.attribute("class").is_empty() && elements().any(is_its_kind),
        columns => columns.iter().all(|column| elements().any(|element| element.column == *column)),
    };
    let has_search = page.shown().any(|node| matches!(node.element.role.as_str(), "searchbox" | "textbox"));
    let counts_its_rows = list.is_some_and(|list| counts_its_rows(page, list));
    is_the_list && (state.search.has_paged() || !has_search || counts_its_rows)
}

/// Whether a list has a way to more rows, a control that may be one, or a larger total.
pub fn list_may_go_on(state: &State, action: &Action, page: &Snapshot) -> bool {
    let known = action.witness().map_or(&[][..], |witness| &witness.beside);
    // An element with a column stood in a table, so plain lists, such as menus, cannot hide its row.
    let has_columns = action.elements.first().is_some_and(|fingerprint| !fingerprint.column.is_empty());
    let lists = page
        .nodes
        .iter()
        .filter(|node| node.element.family() == Family::Collection && !(has_columns && node.element.role == "list"))
        .filter_map(|list| Surroundings::of(page, list.id));
    let rows = page
        .nodes
        .iter()
        .filter(|node| node.element.role != "columnheader")
        .filter_map(|node| node.row_id)
        .unique()
        .count();
    let may_go_on = |list: Surroundings| {
        state.search.way_on(&list, rows).is_some()
            // Once its pager is known, no other control is taken for one.
            || (!state.search.has_paged() && !list.unexplained(known).is_empty())
            || list.stated_total(rows) > Some(rows)
    };
    lists.into_iter().any(may_go_on)
}

/// Whether the only number in the list's title, or in a text beside it, is that of its rows.
fn counts_its_rows(page: &Snapshot, list: NodeId) -> bool {
    let index = Page::new(page);
    let cells = || index.within(list).filter(|node| node.element.role != "columnheader" && node.row_id.is_some());
    let rows = cells().map(|node| node.row_id).unique().count();
    let title = cells().next().and_then(|node| node.element.section.last());
    let numbers = title.into_iter().flat_map(|title| title.split(|letter: char| !letter.is_ascii_digit()));
    numbers.filter(|run| !run.is_empty()).exactly_one().is_ok_and(|number| number.parse() == Ok(rows))
        || Surroundings::of(page, list).is_some_and(|beside| beside.stated_total(rows) == Some(rows))
}

fn says_none(text: &str) -> bool {
    let mut numbers = text.split(|letter: char| !letter.is_ascii_alphanumeric() && !".,:".contains(letter));
    Notice::of(text) == Some(Notice::NotFound) || numbers.any(|number| number.trim_matches(['.', ',', ':']) == "0")
}

/// A record that only its link names was what the last step asked for, and may be anywhere on the page.
fn is_unmentioned(wanted: &Wanted, verification: &Verification) -> bool {
    let page = verification.change.after;
    let other_records = wanted.longer_names(page);
    if wanted.is_in_a_keyed_row() {
        return !wanted.is_mentioned_in_a_row(page, &other_records);
    }
    let keys = wanted.fingerprints.iter().take(1).flat_map(|fingerprint| template::slots(&fingerprint.name));
    let names = page.nodes.iter().filter(|node| node.kind != NodeKind::Region).map(|node| &node.element.name);
    keys.into_iter().any(|key| verification.given.contains_key(key.name))
        && !wanted.is_mentioned_in(names.filter(|name| !says_none(name)).map(from_ref), &other_records)
}

/// The question still stands in its field, neither the page nor the server's reply has the record, and the page counts
/// no hit or brings no text that could be an error.
fn has_no_hit(wanted: &Wanted, change: &Change) -> bool {
    let news = change.appeared.iter().filter(|node| !says_none(&node.element.name)).collect_vec();
    let replies = change.after.activity.caused().flat_map(|request| &request.replies);
    let counts_none = change.messages().any(|message| says_none(&message.element.name));
    wanted.is_mentioned_in(change.after.shown().filter_map(|node| node.value.as_ref()).map(from_ref), &[])
        && !wanted.is_mentioned_in(news.iter().map(|node| from_ref(&node.element.name)), &[])
        && !wanted.is_mentioned_in(replies.flat_map(|reply| reply.fields()).map(|(_, text)| [text]), &[])
        && (counts_none || news.iter().all(|node| node.kind != NodeKind::Text))
}

fn shows_an_empty_table(page: &Snapshot) -> bool {
    let has_headers = page.nodes.iter().any(|node| node.element.role == "columnheader");
    let is_a_cell = |node: &Node| {
        node.element.role != "columnheader" && !node.element.column.is_empty() && node.element.row.len() > 1
    };
    has_headers && !page.nodes.iter().any(is_a_cell)
}
