//! Reads a step's effects off the pages before and after it.

use std::collections::HashSet;

use itertools::Itertools;

use super::change::{Change, heading_of, shown};
use super::trouble::{has_failed, is_to_site_of, trouble_in};
use super::{Expectation, ExpectedDialog, Extent, Notice, StatedValue};
use crate::workflow::matching::Family;
use crate::workflow::synthesis::Generalizer;
use crate::workflow::template::{self, Pattern, WILDCARD};
use crate::workflow::{Action, ActionType, Condition, Node, NodeId, NodeKind, NodeState, Snapshot, Values};

/// The most texts of one kind that an expectation keeps.
const TEXTS_KEPT: usize = 12;
/// How many new texts are read for echoes and messages.
const TEXTS_READ: usize = 2000;

/// `None` for a step that only looks or ends.
pub fn learn(action: &Action, before: &Snapshot, after: &Snapshot, generalizer: &Generalizer) -> Option<Expectation> {
    use ActionType::*;
    match action.action_type {
        Assert | Wait | Finish => return None,
        Extract => {
            let outside_rows = shown(before).filter(|node| node.row_id.is_none() && !node.is(NodeState::Covered));
            return Some(Expectation {
                echoes: echoes(outside_rows, generalizer),
                states: stated(before, generalizer),
                ..Expectation::default()
            });
        }
        _ => {}
    }
    if let Some(dialog) = &after.dialog {
        let dialog = ExpectedDialog { kind: dialog.kind.clone(), message: generalizer.text(&dialog.message) };
        return Some(Expectation { dialog: Some(dialog), ..Expectation::default() });
    }
    let change = Change::between(before, after);
    let requests = &after.activity.requests;
    let usual = change.messages().take(TEXTS_READ).filter(|message| trouble_in(message).is_some());
    let updated = change.labelled_values().filter(|(was, is)| was.element.name != is.element.name);
    let common = Expectation {
        writes: requests
            .iter()
            .any(|request| request.may_write() && !has_failed(request) && is_to_site_of(request, before)),
        has_failing_request: requests.iter().any(has_failed),
        updates: kept(updated.map(|(_, value)| generalizer.caption(&value.element.label))),
        usual_messages: kept(usual.map(|message| generalizer.text(&message.element.name))),
        downloads: !after.activity.downloads.is_empty(),
        ..Expectation::default()
    };
    let focuses_a_field =
        action.action_type != Press && action.elements.first().is_some_and(|look| Family::of(look) == Family::Field);
    match action.action_type {
        Navigate => Some(Expectation { echoes: echoes(change.appeared.iter().copied(), generalizer), ..common }),
        Click | DoubleClick | RightClick | Press | Drag | Dialog if !focuses_a_field => Some(Expectation {
            changes: change.extent(),
            echoes: echoes(change.appeared.iter().copied(), generalizer),
            removes: removed_rows(&change, generalizer),
            confirms: change.messages().any(|message| Notice::of(&message.element.name) == Some(Notice::Success))
                && (common.writes || change.appeared.len() <= 3),
            leaves_form: common.writes && change.filled_fields().map(|now| now.is_none()).all_equal_value() == Ok(true),
            ends_checked: end_state(action, &change),
            opens_overlay: change.new_overlay().is_some(),
            lands_on: landing(action, &change, generalizer),
            ..common
        }),
        // The browser reads these back. What else they change only says that there is something to wait for.
        _ => Some(Expectation {
            changes: if change.appeared.is_empty() && requests.is_empty() && !change.offers_other_options() {
                Extent::Nothing
            } else {
                Extent::Content
            },
            ..common
        }),
    }
}

/// For each parameter, the shortest text that shows it.
fn echoes<'a>(nodes: impl Iterator<Item = &'a Node>, generalizer: &Generalizer) -> Vec<String> {
    let offers_a_choice =
        |node: &Node| node.kind == NodeKind::Control && !matches!(node.element.role.as_str(), "link" | "clickable");
    let texts =
        nodes.filter(|node| !offers_a_choice(node)).take(TEXTS_READ).map(|node| generalizer.text(&node.element.name));
    let mut seen = Vec::new();
    let adds_a_parameter = |text: &String| {
        let known = seen.len();
        seen = seen.drain(..).chain(parameters_in(text)).unique().collect();
        seen.len() > known
    };
    kept(texts.sorted_by_key(String::len).filter(adds_a_parameter))
}

fn stated(page: &Snapshot, generalizer: &Generalizer) -> Vec<StatedValue> {
    let values = shown(page).filter_map(|node| Some((heading_of(node)?, node))).take(TEXTS_READ);
    let stated = values.filter_map(|(label, node)| {
        let value = generalizer.text(&node.element.name);
        let is_parameter = parameters_in(&value).next().is_some() && !value.contains(WILDCARD);
        is_parameter.then(|| StatedValue { label: generalizer.caption(label), value })
    });
    stated.filter(|stated| !stated.label.contains("{{")).unique().take(TEXTS_KEPT).collect()
}

/// Parameters that named a row which is gone from a page that otherwise stayed.
fn removed_rows(change: &Change, generalizer: &Generalizer) -> Vec<String> {
    let brings_controls =
        change.appeared.iter().filter(|node| node.kind == NodeKind::Control && node.row_id.is_none()).count() > 2;
    if !change.is_same_place() || brings_controls {
        return Vec::new();
    }
    let reverse = Change::between(change.after, change.before);
    let in_rows = |nodes: &[&Node]| {
        let cells = nodes.iter().filter(|node| node.row_id.is_some()).take(TEXTS_READ);
        cells
            .map(|node| generalizer.text(&node.element.name))
            .filter(|text| parameters_in(text).next().is_some())
            .collect_vec()
    };
    // A row that was only reworded, or that is one of many to go, was not removed.
    let rows = |page: &Snapshot| page.nodes.iter().filter_map(|node| node.row_id).unique().count();
    let reworded = in_rows(&change.appeared).iter().flat_map(|text| parameters_in(text)).collect_vec();
    let gone =
        in_rows(&reverse.appeared).into_iter().filter(|text| !parameters_in(text).any(|name| reworded.contains(&name)));
    let is_editing = shown(change.after)
        .any(|node| node.is(NodeState::Focused) && node.row_id.is_some() && Family::of(&node.element) == Family::Field);
    if is_editing || rows(change.before) > rows(change.after) + 2 { Vec::new() } else { kept(gone) }
}

fn end_state(action: &Action, change: &Change) -> Option<bool> {
    let look = action.elements.first().filter(|_| action.action_type == ActionType::Click)?;
    let name = Pattern::new(&look.name, &Values::new());
    let checked = |page: &Snapshot| {
        page.nodes.iter().filter(|node| node.is(NodeState::Checked)).map(|node| node.id).collect::<HashSet<_>>()
    };
    let (before, after) = (checked(change.before), checked(change.after));
    let is_target = |id: &&NodeId| {
        let node = change.after.node(**id).and(change.before.node(**id));
        node.is_some_and(|node| node.element.role == look.role && name.matches(&node.element.name))
    };
    let flipped = before.symmetric_difference(&after).filter(is_target).map(|id| after.contains(id));
    // Checking one radio button unchecks another.
    if look.role == "radio" { flipped.max() } else { flipped.exactly_one().ok() }
}

fn landing(action: &Action, change: &Change, generalizer: &Generalizer) -> Option<String> {
    let signs_in =
        action.only_if == Some(Condition::SignedOut) || shown(change.before).any(|node| node.element.is_password());
    let url = url::Url::parse(&change.after.url).ok().filter(|_| signs_in && !change.is_same_place())?;
    let route = url.fragment().filter(|route| route.starts_with('/')).map(|route| format!("#{route}"));
    Some(generalizer.url(&format!("{}{}", url.path(), route.unwrap_or_default())))
        .filter(|path| !path.contains(WILDCARD))
}

fn parameters_in(text: &str) -> impl Iterator<Item = String> {
    template::slots(text).into_iter().filter(|slot| !slot.is_wildcard()).map(|slot| slot.name.to_owned())
}

fn kept(texts: impl Iterator<Item = String>) -> Vec<String> {
    texts
        .filter(|text| !Pattern::new(text, &Values::new()).is_open() || parameters_in(text).next().is_some())
        .unique()
        .take(TEXTS_KEPT)
        .collect()
}
