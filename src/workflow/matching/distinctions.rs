//! What told an element apart on the page where it was demonstrated.

use itertools::Itertools;

use super::key::Key;
use super::place::fields_before;
use super::verdict::{Verdict, Why};
use super::{Search, Wanted};
use crate::format::template::WILDCARD;
use crate::format::tokens::{Token, tokens};
use crate::format::{ActionType, Values};
use crate::page::{Element, Family, Node, NodeId, Page, Position, Snapshot};
use crate::personal;

const LOOK_ALIKES_KEPT: usize = 6;
const FIELDS_KEPT: usize = 4;

/// Takes a run's data out of what is to be remembered.
pub trait Anonymize {
    fn caption(&self, text: &str) -> String;
    fn element(&self, element: &Element, page: &Snapshot) -> Element;
}

/// Completes a fingerprint that was made from `node`, so that a replay refuses what would otherwise pass for it.
pub fn add_distinctions(
    fingerprint: &mut Element,
    action_type: ActionType,
    node: NodeId,
    page: &Snapshot,
    generalizer: &impl Anonymize,
    values: &Values,
) {
    let Some(target) = page.node(node) else { return };
    let index = Page::new(page);
    fingerprint.in_dialog = index.dialog_of(target).is_some();

    if action_type == ActionType::Extract
        && fingerprint.name == WILDCARD
        && !fingerprint.label.is_empty()
        && target.element.name.starts_with(&format!("{}:", target.element.label))
    {
        fingerprint.name = format!("{}: {WILDCARD}", fingerprint.label);
    }

    let keys =
        fingerprint.row.iter().chain([&fingerprint.name]).filter_map(|text| Key::bound(text, values)).collect_vec();
    fingerprint.key_ends = keys.iter().any(|key| key.has_wildcard) && !keys.iter().any(|key| key.runs_on_in(target));
    let headers =
        keys.iter().filter_map(|key| key.heading_in(target, &index)).map(|header| generalizer.caption(&header));
    fingerprint.key_columns =
        headers.filter(|header| !header.is_empty() && !header.contains(WILDCARD)).unique().collect();

    let follows = |button: &Node| {
        let is_of_a_form =
            button.element.family() == Family::Command && button.row_id.is_none() && button.element.role == "button";
        let fields = if is_of_a_form { fields_before(button, &index) } else { Vec::new() };
        let labels = fields
            .into_iter()
            .filter(|field| field.row_id.is_none() && !may_name_someone(&field.element))
            .map(|field| generalizer.caption(field.element.caption()));
        labels.filter(|label| !label.is_empty() && !label.contains("{{")).unique().take(FIELDS_KEPT).collect()
    };
    fingerprint.follows = follows(target);

    fingerprint.unlike.clear();
    let plain = [fingerprint.clone()];
    let search = Search::new(&Wanted::new(&plain, action_type, values), page);
    let leaders = search.leaders().unwrap_or_default();
    let is_twin = |id: NodeId| leaders.iter().any(|leader| leader.node.id == id);
    if let Some(place) = leaders.iter().position(|leader| leader.node.id == node)
        && fingerprint.nth.is_empty()
        && leaders.iter().all(|leader| leader.node.row_id == target.row_id)
    {
        if leaders.len() > 1 {
            fingerprint.position = Some(Position::new(place, leaders.len()));
        } else if target.row_id.is_none() {
            fingerprint.position = None;
        }
    }

    let is_another_record = |other: &Node| {
        let is_alone =
            || page.nodes.iter().all(|twin| twin.row_id == other.row_id || twin.element.name != other.element.name);
        other.row_id != target.row_id
            && !["button", "link"].contains(&other.element.role.as_str())
            && other.element.row.contains(&other.element.name)
            && is_alone()
    };
    let others = page.nodes.iter().filter(|other| other.id != node && !is_twin(other.id) && !is_another_record(other));
    // An element that only its place rules out is a look-alike too, since it may pass once the titles are reworded.
    let ranked = |other| match search.judge(other).1 {
        Verdict::Different(why) if why != Why::OtherPlace => None,
        verdict => Some((other, verdict.rank())),
    };
    let nearest = others.filter_map(ranked).sorted_by_key(|(_, rank)| std::cmp::Reverse(*rank));
    let look_alikes = nearest.take(LOOK_ALIKES_KEPT * 4).map(|(look_alike, _)| {
        let mut other = generalizer.element(&look_alike.element, page);
        other.attributes.retain(|name, _| name != "href" && name != "src");
        if other.role == "link" && other.name != fingerprint.name && !personal::is_interface_text(&other.name) {
            other.name = without_names(&other.name, &fingerprint.name);
            other.attributes.retain(|name, _| name == "class");
        }
        let is_keyed_alike = look_alike.row_id == target.row_id
            || (look_alike.row_id.is_some() && fingerprint.row.iter().any(|cell| Key::bound(cell, values).is_some()));
        let row = if is_keyed_alike {
            fingerprint.row.clone()
        } else {
            other.row.iter().map(|_| WILDCARD.to_owned()).take(1).collect()
        };
        Element {
            row,
            position: None,
            in_dialog: index.dialog_of(look_alike).is_some(),
            follows: follows(look_alike),
            ..other
        }
    });
    // A link whose whole name became a wildcard would match every link, so it is not kept as a look-alike.
    let is_telling = |other: &Element| {
        other.role != "link"
            || !other.row.is_empty()
            || other.name == fingerprint.name
            || other.name.replace(WILDCARD, "").contains(char::is_alphanumeric)
    };
    fingerprint.unlike = look_alikes.filter(is_telling).unique().take(LOOK_ALIKES_KEPT).collect();
}

/// A list of boxes to tick may be a list of people.
fn may_name_someone(field: &Element) -> bool {
    let caption = field.caption();
    match field.family() {
        Family::Toggle => !personal::is_interface_text(caption),
        _ => !personal::names(caption, &tokens(caption)).is_empty(),
    }
}

/// A link may be named after a town or a person, as a filter is. Words that the element itself has are neither.
fn without_names(text: &str, own: &str) -> String {
    let is_a_name = |word: &Token| {
        let spelled = &text[word.range.clone()];
        spelled.starts_with(char::is_uppercase) && !personal::words::is_ordinary(&word.key) && !own.contains(spelled)
    };
    personal::replace_ranges(text, tokens(text).into_iter().filter(is_a_name).map(|word| (word.range, WILDCARD)))
}
