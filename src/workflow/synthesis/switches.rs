//! A box that the task names, as in "express: yes" or "an urgent ticket", is a parameter of yes or no.

use itertools::Itertools;

use super::naming;
use super::page_data::has_digit;
use super::parameters::Parameters;
use super::step::Step;
use super::task::Span;
use crate::format::tokens::tokens;
use crate::format::{Action, ActionType, ActionValue, Parameter, ParameterType, Predicate, template, validation};
use crate::lexicon;
use crate::page::{Element, Node, NodeState, Snapshot};
use crate::personal::{self, words};

pub(super) fn bind_all(steps: &mut Vec<Step>, parameters: &mut Parameters) {
    for step in steps.iter_mut() {
        let mentions = mentions(step, parameters);
        let answered = mentions.iter().find_map(|span| Some((span, Some(answer_after(span, step, parameters)?))));
        let mentioned = || mentions.iter().find(|span| is_an_option(step, span, parameters)).map(|span| (span, None));
        if let Some((label, answer)) = answered.or_else(mentioned) {
            bind(step, label, answer, parameters);
        }
    }
    // A box that was as the task wants it needed no step. It gets one where its form is last seen.
    let has_an_answer =
        (0..parameters.task.tokens.len()).any(|at| lexicon::yes_or_no(parameters.task.key(Some(at))).is_some());
    if !has_an_answer {
        return;
    }
    for index in (0..steps.len()).rev() {
        if !steps[index].action.is_click_or_enter() {
            continue;
        }
        let Some(page) = steps[index].before else { continue };
        for mut step in page.shown().map(|node| keeping(node, page)) {
            let mut mentions = mentions(&step, parameters).into_iter();
            if let Some((answer, label)) =
                mentions.find_map(|span| Some((answer_after(&span, &step, parameters)?, span)))
            {
                step.action.elements.extend(step.seen.cloned());
                bind(&mut step, &label, Some(answer), parameters);
                steps.insert(index, step);
            }
        }
    }
}

/// The yes or no that follows a caption in the task, if it says what the step does.
fn answer_after(caption: &Span, step: &Step, parameters: &Parameters) -> Option<Span> {
    let (task, answer) = (parameters.task, caption.end + 1..caption.end + 2);
    let says = lexicon::yes_or_no(task.key(Some(answer.start)))?;
    let is_it = [":", "=", "?"].contains(&task.key(Some(caption.end))) && says == (step.kind() == ActionType::Check);
    (is_it && parameters.is_free(&answer)).then_some(answer)
}

/// A step that would leave a box as it is.
fn keeping<'a>(node: &'a Node, page: &'a Snapshot) -> Step<'a> {
    let kind = if node.is(NodeState::Checked) { ActionType::Check } else { ActionType::Uncheck };
    let (seen, page) = (Some(&node.element), Some(page));
    Step { seen, node: Some(node), before: page, after: page, ..Step::made_up(Action::new(kind, None, None)) }
}

/// Whether words without a yes say how the task is done, as opposed to which of several boxes is to be ticked. They stay
/// in the instruction, and so the default is what they say.
fn is_an_option(step: &Step, mention: &Span, parameters: &Parameters) -> bool {
    let (task, Some(seen)) = (parameters.task, step.seen) else { return false };
    let is_alone = step.nodes().iter().filter(|node| node.element.role == seen.role).count() == 1;
    let is_an_adjective =
        mention.len() < tokens(&seen.name).len() && task.text_of(mention).starts_with(char::is_lowercase);
    // Ticking a box that saves by itself, or stands in a record's row, is the task and not an option of it.
    let is_in_a_form = !step.wrote() && seen.column.is_empty() && !task.is_quoted(mention) && mention.start > 0;
    step.kind() == ActionType::Check
        && parameters.is_free(mention)
        && is_in_a_form
        && (is_alone || is_an_adjective)
        && !is_a_name(seen)
}

fn is_a_name(element: &Element) -> bool {
    personal::kind_of(&element.name).is_some() || has_digit(&element.name) || element.row.len() > 1
}

/// Where the task has the box's caption, or the words that it begins with.
fn mentions(step: &Step, parameters: &Parameters) -> Vec<Span> {
    let ticks = [ActionType::Check, ActionType::Uncheck].contains(&step.kind());
    let Some(seen) = step.seen.filter(|seen| ticks && ["checkbox", "switch"].contains(&seen.role.as_str())) else {
        return Vec::new();
    };
    let caption = tokens(if seen.name.is_empty() { &seen.label } else { &seen.name });
    let runs = parameters.task.shared_runs(&caption).into_iter().filter(|run| run.start == 0);
    let is_telling = |run: &Span| run.len() == caption.len() || !words::is_verb(&caption[0].key);
    runs.filter(is_telling).flat_map(|run| parameters.task.find(&caption[run])).collect_vec()
}

fn bind(step: &mut Step, label: &Span, answer: Option<Span>, parameters: &mut Parameters) {
    let name = naming::identifier(parameters.task.text_of(label)).unwrap_or_else(|| "ticked".to_owned());
    let default = answer.is_none().then(|| ActionValue::Text(true.to_string()));
    let parameter = Parameter { kind: ParameterType::Boolean, default, ..validation::required_parameter(&name) };
    let name = parameters.add_without_value(parameter, answer);
    let (left, right) = (Some(template::slot(&name, None)), Some(true.to_string()));
    step.action.action_type = ActionType::Check;
    step.action.condition = Some(Box::new(Predicate { left, right, ..Predicate::default() }));
}
