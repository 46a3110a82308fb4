//! Whether a candidate stands where its fingerprint did: under the same titles, after the same fields.

use super::fingerprint::Fingerprint;
use super::wording::Wording;
use crate::lexicon::{Likeness, Meaning, Voice};
use crate::page::{Family, Node, NodeState, Page};

/// How many nodes before a button are searched for its fields.
const FORM_REACH: usize = 60;

/// How well the surroundings agree, by its fields in turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    ends_its_form: bool,
    is_in_its_dialog: bool,
    section: Likeness,
    has_its_label: bool,
    is_in_its_frame: bool,
    reads_as: bool,
}

/// `None` when the surroundings are another element's.
/// Tests: `a_field_is_never_swapped_for_its_neighbour`, `a_button_belongs_to_its_form_and_a_select_may_become_radio_buttons`.
pub fn place(
    fingerprint: &Fingerprint,
    node: &Node,
    wording: &Wording,
    likeness: Likeness,
    page: &Page,
) -> Option<Place> {
    let (own, element) = (&fingerprint.wording, &node.element);
    let section = own.sections.last().and_then(|title| wording.sections.iter().map(|other| title.overlap(other)).max());
    let section = section.unwrap_or(Likeness::Unrelated);
    let by_label = own.beside.likeness(&wording.beside);
    let ends_its_form = ends_its_form(fingerprint, node, page);
    let reads_as = fingerprint.reads_as(node, page);
    let is_in_dialog = page.dialog_of(node).is_some();

    let said = |wording: &Wording| {
        wording.sections.iter().fold(wording.name.and(&wording.beside), |all, title| all.and(title))
    };
    let is_opposite = said(own).contrasts(&said(wording)) && section < Likeness::Reworded;
    let is_otherwise_labelled =
        !fingerprint.element.label.is_empty() && !element.label.is_empty() && by_label == Likeness::Opposed;
    let is_tied = ends_its_form == Some(true)
        || (fingerprint.element.in_dialog && is_in_dialog)
        || (!fingerprint.is_keyed() && fingerprint.shares_identifier(node));
    let has_left_its_section = fingerprint.element.section.split_last().is_some_and(|(title, outer)| {
        page.has_section(title) && !element.section.contains(title) && !outer.starts_with(&element.section)
    });
    let is_beside_no_form = || {
        fingerprint.follows.is_empty()
            && element.role == fingerprint.element.role
            && fields_before(node, page).is_empty()
    };
    let is_anchored = || {
        is_tied
            || fingerprint.is_keyed()
            || section > Likeness::Unrelated
            || (!element.section.is_empty() && is_beside_no_form())
    };
    // A vague caption such as "Go" fits any form's button, so something else must tie the button to this form.
    let is_vague = fingerprint.family == Family::Command
        && likeness <= Likeness::Near
        && own.name.verbs() != wording.name.verbs()
        && !(own.sections.is_empty() && fingerprint.follows.is_empty());
    let is_elsewhere = is_opposite
        || (is_otherwise_labelled && !fingerprint.is_keyed())
        || (ends_its_form == Some(false) && !reads_as)
        || (has_left_its_section && !is_tied)
        || (is_vague && !is_anchored());
    (!is_elsewhere).then_some(Place {
        ends_its_form: ends_its_form == Some(true),
        is_in_its_dialog: fingerprint.element.in_dialog == is_in_dialog,
        section,
        has_its_label: by_label.is_close(),
        is_in_its_frame: fingerprint.element.frames == element.frames,
        reads_as,
    })
}

/// Whether a button follows the fields that it followed. `Some(false)`: those are on the page, and it follows others.
fn ends_its_form(fingerprint: &Fingerprint, node: &Node, page: &Page) -> Option<bool> {
    if fingerprint.follows.is_empty() {
        return None;
    }
    let is_known = |field: &Node| {
        let label = Meaning::of(field.element.caption(), Voice::Noun);
        fingerprint.follows.iter().any(|known| known.likeness(&label).is_close())
    };
    let fields = fields_before(node, page);
    if fields.iter().any(|field| is_known(field)) {
        return Some(true);
    }
    let mut all_fields = page.nodes.iter().filter(|other| other.element.family().takes_entries());
    (!fields.is_empty() && all_fields.any(is_known)).then_some(false)
}

/// The fields that lead up to a button, nearest first, as far back as the button of another form.
pub fn fields_before<'a>(node: &Node, page: &Page<'a>) -> Vec<&'a Node> {
    let is_field = |other: &&Node| other.element.family().takes_entries();
    let ends_a_form = |other: &&Node| {
        let verbs =
            || Meaning::of(&other.element.name, Voice::Command).verbs().except(&["forgot", "help", "open", "select"]);
        other.element.family() == Family::Command && !verbs().is_empty()
    };
    let earlier = page.before(node).take(FORM_REACH);
    let alongside = earlier.take_while(|other| other.is(NodeState::Covered) == node.is(NodeState::Covered));
    alongside.skip_while(|other| !is_field(other)).take_while(|other| !ends_a_form(other)).filter(is_field).collect()
}
