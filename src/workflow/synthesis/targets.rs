//! Binds a step's element to the values of the task that chose it: its own text, or the row or section that holds it.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::entries::{is_personal, respelled};
use super::generalizer::{has_parameter, is_weak};
use super::mentions::{self, Mention};
use super::page_data::{has_digit, is_field};
use super::parameters::Parameters;
use super::respelling::Respellings;
use super::step::Step;
use super::{days, places};
use crate::format::tokens::tokens;
use crate::format::{ActionType, template};
use crate::import::SecretKind;
use crate::lexicon::List;
use crate::page::{Element, Node, NodeKind};
use crate::personal::{self, words};
use crate::text::fold;

/// Roles whose name says what they do or where they lead. The name of any other is a value.
const COMMAND_ROLES: [&str; 6] = ["button", "link", "tab", "menuitem", "clickable", ""];

pub(super) fn bind<'s>(
    steps: Vec<Step<'s>>,
    parameters: &mut Parameters,
    respellings: &mut Respellings,
) -> Vec<Step<'s>> {
    let typed = steps.iter().filter(|step| step.kind() == ActionType::Type);
    let typed: HashSet<_> =
        typed.filter_map(|step| Some(template::only_slot(step.action.text())?.name.to_owned())).collect();
    let signs_in = steps.iter().position(|step| step.secret == Some(SecretKind::Password));
    let signs_in = signs_in.filter(|at| steps[..*at].iter().filter(|step| step.kind().fills()).count() == 1);
    let mut bound = Vec::new();
    for (index, mut step) in steps.into_iter().enumerate() {
        if let Some(mut element) = step.seen.cloned() {
            bind_respelled(&mut element, &step, parameters, respellings);
            if step.picks() && step.action.condition.is_none() {
                bound.extend(days::bind(&mut element, &step, parameters, respellings));
                bind_name(&mut element, &step, index, parameters);
            } else if step.kind() == ActionType::Extract && typed.contains(step.action.text()) {
                bind_label(&mut element, &step, parameters);
            }
            // A switch's caption is no value, and may be all of its row.
            if step.action.condition.is_none() || step.twins().len() > 1 {
                bind_row(&mut element, &step, signs_in.unwrap_or(0)..index, parameters);
            }
            places::bind(&mut element, &step, parameters);
            step.action.elements = vec![element];
        }
        if let Some(mut element) = step.action.drop_element.take() {
            bind_name(&mut element, &step, index, parameters);
            step.action.drop_element = Some(element);
        }
        bound.push(step);
    }
    bound
}

/// A name or a cell that is a value of the task in another spelling, as "Lee, Ann" is.
fn bind_respelled(element: &mut Element, step: &Step, parameters: &mut Parameters, respellings: &Respellings) {
    let is_read = |text: &&String| !step.picks() && **text == element.name;
    let texts = element.row.iter().chain([&element.name]).filter(|text| !is_read(text) && !is_weak(&tokens(text)));
    for (text, found) in texts.filter_map(|text| Some((text.clone(), respellings.whole(text)?))).collect_vec() {
        let is_as_given = !parameters.task.find(&tokens(&text)).is_empty();
        if !is_as_given && let Some(slot) = respelled(parameters, &found, None) {
            replace_text(element, &text, &slot);
        }
    }
}

pub(super) fn bind_name(element: &mut Element, step: &Step, index: usize, parameters: &mut Parameters) {
    if is_field(element) {
        return;
    }
    let text = if element.name.is_empty() { element.label.clone() } else { element.name.clone() };
    let mut mentions = mentions::find(&text, element.role == "button", parameters);
    mentions.retain(|mention| names_the_element(mention, element, step, index, parameters));
    let mut slotted = mentions::slotted(&text, &mentions, step, parameters);
    // A close button shows a cross, and that is what a task calls it.
    if mentions.is_empty() && List::Crosses.has(&fold(&text)) {
        let task = parameters.task;
        let cross = task.quoted.iter().find(|span| List::Crosses.has(&fold(task.text_of(span))));
        slotted = cross
            .and_then(|span| parameters.given(span, Some(step)))
            .map_or(slotted, |name| template::slot(&name, None));
    }
    replace_text(element, &text, &slotted);
}

/// An element's own text is a value when the task quotes it, or names it and it is no interface word.
fn names_the_element(mention: &Mention, element: &Element, step: &Step, index: usize, parameters: &Parameters) -> bool {
    let is_command = COMMAND_ROLES.contains(&element.role.as_str());
    let peers = || {
        let is_peer =
            |other: &Element| other.role == element.role && other.attribute("class") == element.attribute("class");
        step.nodes().iter().filter(|node| is_peer(&node.element)).count()
    };
    match mention.parameter(parameters).and_then(|found| found.entered_at) {
        // A command's caption may equal a typed value by chance, as "New project" may. Only a link that is clicked
        // after the value was typed can be the record of that name.
        Some(at) if is_command && mention.is_interface() && element.row.len() < 2 => {
            at < index && element.role == "link"
        }
        Some(_) => mention.is_whole || !mention.is_weak,
        // Quotation marks are how a task marks a value.
        None if mention.is_quoted => true,
        // These words say what to do, or to what kind of thing, and are the same in every run.
        None if mention.is_command() || is_command && mention.is_a_common_noun(parameters) => false,
        // A caption that repeats the task's opening verb, or nearly the whole task, names the task and not a value.
        None if mention.spans[0].start == 0 && words::is_verb(parameters.task.key(Some(0))) => false,
        None if mention.spans[0].len() + 1 >= parameters.task.tokens.len() && mention.spans[0].start == 0 => false,
        // Personal data and numbers must not be stored as fixed text.
        None if is_personal(&mention.words) || has_digit(&mention.words) => true,
        // An interface word is a value only as one choice among several.
        None if mention.is_interface() => !is_command && mention.is_whole && peers() != 1,
        None if !is_command => mention.is_whole || !mention.is_weak,
        // A command's caption is fixed as a rule, so it takes several signs together to make it a value.
        None => {
            let opens_a_clause =
                matches!(parameters.task.key(mention.spans[0].start.checked_sub(1)), "" | "then" | ".");
            (mention.is_whole || !element.row.is_empty())
                && (element.role != "button" || peers() > 2)
                && (mention.is_spelled_alike(parameters) || !element.row.is_empty())
                && !opens_a_clause
        }
    }
}

/// Makes a label a parameter where the task quotes it or spells it with its capital, as in "the value of Country". A
/// label that the task uses as an ordinary word, as in "copy the balance", stays fixed.
fn bind_label(element: &mut Element, step: &Step, parameters: &mut Parameters) {
    let label = element.label.clone();
    let mut mentions = mentions::find(&label, false, parameters);
    mentions.retain(|mention| {
        let is_capitalized = label.starts_with(char::is_uppercase) && mention.is_spelled_alike(parameters);
        mention.is_whole && (mention.is_quoted || is_capitalized && mention.spans[0].start > 0)
    });
    replace_text(element, &label, &mentions::slotted(&label, &mentions, step, parameters));
}

fn replace_text(element: &mut Element, text: &str, slotted: &str) {
    let texts = [&mut element.name, &mut element.label].into_iter().chain(&mut element.row);
    texts.filter(|own| *own == text).for_each(|own| slotted.clone_into(own));
}

/// Outside rows, a section's title does the same for elements that are otherwise alike. `since_login` are the steps
/// between the login and this one.
fn bind_row(element: &mut Element, step: &Step, since_login: Range<usize>, parameters: &mut Parameters) {
    let twins = step.twins();
    let sections = if twins.len() > 1 && element.row.is_empty() { element.section.as_mut_slice() } else { &mut [] };
    let cells = element.row.iter_mut().filter(|cell| !has_parameter(cell) && !is_own_caption(cell, step, &twins));
    let mut found = Vec::new();
    for text in cells.chain(sections) {
        let mut mentions = mentions::find(text, false, parameters);
        mentions.retain(|mention| names_the_row(mention, text, step, &twins, parameters));
        found.push((text, mentions));
    }
    // The user who signed in, a value that is typed only later, a small number, or a part of a cell is there by chance
    // if anything surer is.
    let doubt = |mention: &Mention| {
        let entered_at = mention.parameter(parameters).and_then(|found| found.entered_at);
        let is_small = mention.is_weak && (entered_at.is_some() || !mention.is_whole);
        let is_part = !mention.is_whole && !mention.is_quoted && !is_personal(&mention.words);
        (entered_at.is_some_and(|at| !since_login.contains(&at)), is_small, is_part)
    };
    let least = found.iter().flat_map(|(_, mentions)| mentions).map(doubt).min();
    found.iter_mut().for_each(|(_, mentions)| mentions.retain(|mention| Some(doubt(mention)) == least));
    for (text, mentions) in found {
        *text = mentions::slotted(text, &mentions, step, parameters);
    }
}

/// Whether a cell is the element's label, its content or its command, none of which says which row it is in.
fn is_own_caption(cell: &str, step: &Step, twins: &[&Node]) -> bool {
    step.seen.is_some_and(|seen| {
        let is_form_label =
            cell.trim_end_matches([':', '*', ' ']) == seen.label && seen.column.is_empty() && seen.row.len() <= 2;
        match step.picks() {
            true => {
                cell == seen.name
                    && (seen.row.len() == 1 && personal::is_interface_text(cell)
                        || twins.len() > 1 && seen.role != "text")
            }
            false => is_form_label || cell == seen.name && step.kind() == ActionType::Extract,
        }
    })
}

/// Whether a text of the element's row is one of several labels there, as on a card of details.
fn is_a_label(text: &str, step: &Step) -> bool {
    let row =
        step.nodes().iter().filter(|node| node.row_id.is_some() && node.row_id == step.node.and_then(|own| own.row_id));
    let labels = row.map(|node| node.element.label.as_str()).filter(|label| !label.is_empty()).unique().collect_vec();
    labels.len() > 1 && labels.contains(&text.trim_end_matches([':', ' '])) && !is_personal(text)
}

fn names_the_row(mention: &Mention, text: &String, step: &Step, twins: &[&Node], parameters: &Parameters) -> bool {
    let is_a_command = || {
        let in_row =
            |node: &&Node| node.kind == NodeKind::Control && node.row_id == step.node.and_then(|own| own.row_id);
        let mut controls = step.nodes().iter().filter(in_row).map(|node| &node.element);
        mention.is_interface()
            && controls.any(|control| control.name == *text && COMMAND_ROLES.contains(&control.role.as_str()))
    };
    let is_in_every_twin =
        twins.iter().all(|twin| twin.element.row.contains(text) || twin.element.section.contains(text));
    let has_number = has_digit(&mention.words);
    if mention.parameter(parameters).is_some() {
        mention.is_whole || !mention.is_weak || has_number
    } else if mention.is_quoted {
        !is_a_command()
    } else if is_a_label(text, step) || twins.len() <= 1 && mention.is_a_common_noun(parameters) {
        false
    } else if mention.is_interface() || mention.is_weak && !has_number {
        let distinguishes = if twins.len() > 1 { !is_in_every_twin } else { !mention.is_weak };
        mention.is_whole && distinguishes && !mention.is_command() && !is_a_command()
    } else {
        let is_proper_noun = mention.is_spelled_alike(parameters) && !mention.words.starts_with(char::is_lowercase);
        mention.is_whole || has_number || is_proper_noun || twins.len() > 1
    }
}
