//! Whether a candidate stands where its look did: under the same titles, after the same fields.

use super::identity::shares_identifier;
use super::look::Look;
use super::meaning::{Likeness, Meaning, NEIGHBOURING};
use super::page::Page;
use super::score::points;
use super::traits::{Family, Traits, caption};
use super::vocabulary::Voice;
use crate::workflow::Node;

/// How well the surroundings agree; `None` when they belong to another element.
pub fn place(look: &Look, node: &Node, traits: &Traits, identity: f32, page: &Page) -> Option<f32> {
    let (own, element) = (&look.traits, &node.element);
    let by_section = match own.sections.last() {
        Some(title) => traits.sections.iter().map(|other| title.overlap(other)).fold(0.0, f32::max),
        None => points(traits.sections.is_empty(), 0.3),
    };
    let by_label = own.beside.likeness(&traits.beside);
    let ends_its_form = ends_its_form(look, node, page);
    let is_unchanged = look.reads_as(node, page);
    let is_in_dialog = page.dialog_of(node).is_some();

    let said =
        |traits: &Traits| traits.sections.iter().fold(traits.wording.and(&traits.beside), |all, title| all.and(title));
    let is_opposite = said(own).contrasts(&said(traits)) && by_section < 1.0;
    let is_otherwise_labelled =
        !look.element.label.is_empty() && !element.label.is_empty() && by_label == Likeness::Opposed;
    let is_tied = ends_its_form == Some(true)
        || (look.element.in_dialog && is_in_dialog)
        || (!look.is_keyed() && shares_identifier(look, node));
    let has_left_its_section = look.element.section.split_last().is_some_and(|(title, outer)| {
        page.has_section(title) && !element.section.contains(title) && !outer.starts_with(&element.section)
    });
    let is_beside_no_form =
        || look.follows.is_empty() && element.role == look.element.role && page.fields_before(node).is_empty();
    let is_anchored =
        || is_tied || look.is_keyed() || by_section > 0.0 || (!element.section.is_empty() && is_beside_no_form());
    // "Go" could be any form's button, so something else must say that it is this one's.
    let is_vague = look.family == Family::Command
        && identity <= NEIGHBOURING
        && !(own.sections.is_empty() && look.follows.is_empty());
    if is_opposite
        || (is_otherwise_labelled && !look.is_keyed())
        || (ends_its_form == Some(false) && !is_unchanged)
        || (has_left_its_section && !is_tied)
        || (is_vague && !is_anchored())
    {
        return None;
    }
    Some(
        by_section * 0.25
            + by_label.degree() * 0.25
            + points(ends_its_form == Some(true), 0.25)
            + points(is_unchanged, 0.1)
            + points(look.element.in_dialog == is_in_dialog, 0.15)
            + points(look.element.row.is_empty() == element.row.is_empty(), 0.05)
            + points(look.element.frames == element.frames, 0.1),
    )
}

/// Whether a button follows the fields that it followed. `Some(false)`: those are on the page, and it follows others.
fn ends_its_form(look: &Look, node: &Node, page: &Page) -> Option<bool> {
    if look.follows.is_empty() {
        return None;
    }
    let is_known = |field: &Node| {
        let label = Meaning::of(caption(&field.element), Voice::Noun);
        look.follows.iter().any(|known| known.likeness(&label).is_same())
    };
    let fields = page.fields_before(node);
    if fields.iter().any(|field| is_known(field)) {
        return Some(true);
    }
    let mut all_fields =
        page.nodes.iter().filter(|other| matches!(Family::of(&other.element), Family::Field | Family::Toggle));
    (!fields.is_empty() && all_fields.any(is_known)).then_some(false)
}
