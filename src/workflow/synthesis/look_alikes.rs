//! An element that no value of the task names, among others that only their data told it from.

use itertools::Itertools;

use super::entries::is_personal;
use super::generalizer::is_weak;
use super::page_data::is_field;
use super::step::Step;
use super::task::Task;
use crate::format::template::{Pattern, WILDCARD};
use crate::format::tokens::tokens;
use crate::format::{ActionType, Values};
use crate::lexicon::List;
use crate::page::{Element, Node, Position};
use crate::personal::words;

/// How such an element can be told from its look-alikes.
pub(super) enum Distinction<'p> {
    /// By a text of its own, which whoever runs the workflow has to give.
    Key(&'p str),
    /// By a text of its own that is interface, not data, as with the row "Groups" of a site's index.
    Caption(&'p str),
    Place(Position),
}

/// `None` when the fingerprint has no look-alike.
pub(super) fn distinction<'p>(fingerprint: &Element, step: &Step<'p>, task: &Task) -> Option<Distinction<'p>> {
    let look_alikes = look_alikes(fingerprint, step);
    if look_alikes.len() < 2 {
        return None;
    }
    let index = look_alikes.iter().position(|look_alike| step.node.is_some_and(|own| own.id == look_alike.id))?;
    let is_counted =
        index == 0 && task.has_any(List::First) || index + 1 == look_alikes.len() && task.has_any(List::Last);
    let (own, place) = (&look_alikes[index].element, Position::new(index, look_alikes.len()));
    let exact_place = Distinction::Place(Position { exact: true, ..place });
    Some(match key_of(&look_alikes, index, step) {
        // The task asks for the first or the last, whichever record that is.
        _ if is_counted => Distinction::Place(place),
        Some(key) if is_caption(key, task) || is_own_label(key, own) => Distinction::Caption(key),
        // A field's neighbouring text is no reliable key in these two cases, so the layout must stay as it is.
        _ if is_field(own) && is_the_only_one_filled(&look_alikes, index) => exact_place,
        Some(key) if is_field(own) && is_weak(&tokens(key)) => exact_place,
        Some(key) => Distinction::Key(key),
        None => Distinction::Place(place),
    })
}

fn is_own_label(text: &str, field: &Element) -> bool {
    is_field(field)
        && field.column.is_empty()
        && text.trim_end_matches([':', ' ']) == field.caption()
        && !is_personal(text)
}

/// As in a form's one line of data, over blank lines for adding more.
fn is_the_only_one_filled(fields: &[&Node], index: usize) -> bool {
    fields.iter().positions(|field| field.value.as_ref().is_some_and(|value| !value.is_empty())).eq([index])
}

/// Nouns that interfaces use, or that the task has in the singular.
fn is_caption(text: &str, task: &Task) -> bool {
    let words = tokens(text).into_iter().filter(|token| token.is_word()).map(|token| token.key).collect_vec();
    let is_in_task =
        |word: &str| ["s", "es"].iter().filter_map(|ending| word.strip_suffix(ending)).any(|stem| task.has(stem));
    words.iter().all(|word| words::is_common(word) || is_in_task(word))
        && !(words.len() > 1 && words::is_verb(&words[0]))
}

/// The elements that the fingerprint no longer tells apart, now that it holds no data.
fn look_alikes<'p>(fingerprint: &Element, step: &Step<'p>) -> Vec<&'p Node> {
    let is_vague = !fingerprint.row.is_empty()
        || [&fingerprint.name, &fingerprint.label]
            .into_iter()
            .chain(&fingerprint.section)
            .any(|text| text.contains(WILDCARD));
    if !is_vague {
        return Vec::new();
    }
    let Some(seen) = step.seen else { return Vec::new() };
    let pattern = |text: &String| Pattern::new(text, &Values::new());
    let (name, label, sections) = (
        pattern(&fingerprint.name),
        pattern(&fingerprint.label),
        fingerprint.section.iter().map(pattern).collect_vec(),
    );
    let marks = fingerprint.attributes.iter().filter(|(_, value)| !value.contains(WILDCARD));
    let marks = marks
        .filter(|(name, _)| *name != "class" || fingerprint.name.is_empty() || fingerprint.name == WILDCARD)
        .collect_vec();
    let is_look_alike = |other: &Element| {
        other.role == seen.role
            && other.tag == seen.tag
            && other.column == seen.column
            && other.row.is_empty() == seen.row.is_empty()
            && marks.iter().all(|(name, value)| other.attribute(name) == *value)
            && (other.name == seen.name || name.matches(&other.name))
            && (other.label == seen.label || label.matches(&other.label))
            && other.section.len() == sections.len()
            && (other.section == seen.section
                || sections.iter().zip(&other.section).all(|(section, other)| section.matches(other)))
    };
    step.nodes().iter().filter(|node| is_look_alike(&node.element)).collect()
}

/// The first text of the element, its row or its section that no look-alike has.
fn key_of<'p>(look_alikes: &[&'p Node], index: usize, step: &Step) -> Option<&'p String> {
    let texts = |node: &'p Node| {
        let element = &node.element;
        element.row.iter().chain([&element.label, &element.name]).chain(&element.section)
    };
    let is_read = |text: &String| step.kind() == ActionType::Extract && *text == look_alikes[index].element.name;
    let is_unique =
        |text: &&String| look_alikes.iter().filter(|look_alike| texts(look_alike).contains(*text)).count() == 1;
    // A tile that shows a count, such as "62 Pages", is told apart by its word, since the number changes.
    let is_a_count = |text: &String| {
        let own = &look_alikes[index].element;
        text.parse::<u64>().is_ok() && own.column.is_empty() && own.name.starts_with(&format!("{text} "))
    };
    texts(look_alikes[index])
        .filter(|text| tokens(text).iter().any(|token| token.is_word()) && !is_read(text) && !is_a_count(text))
        .find(is_unique)
}
