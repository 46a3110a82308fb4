//! A value that the demonstration read off the page, and then typed or gave as its answer, gets an `extract`.

use std::collections::{HashMap, HashSet};

use super::naming;
use super::page_data::is_field;
use super::parameters::Parameters;
use super::step::Step;
use crate::format::template::Pattern;
use crate::format::tokens::tokens;
use crate::format::{Action, ActionType, ActionValue, Values};
use crate::lexicon::List;
use crate::page::{Node, NodeKind, Snapshot};
use crate::text::fold;

pub(super) fn insert_extracts<'a>(steps: Vec<Step<'a>>, parameters: &mut Parameters) -> Vec<Step<'a>> {
    let task = parameters.task;
    let is_typed = |step: &&Step| step.kind() == ActionType::Type && step.secret.is_none();
    let typed = steps.iter().filter(is_typed).map(|step| step.action.text().trim());
    let mut wanted: HashSet<&str> = typed
        .filter(|text| !text.is_empty() && task.find(&tokens(text)).is_empty() && !parameters.is_seeded(text))
        .collect();
    let mut last_seen: HashMap<&str, (usize, &Node)> = HashMap::new();
    let mut extracts: HashMap<usize, Vec<&Node>> = HashMap::new();
    let mut has_read = false;
    for (index, step) in steps.iter().enumerate() {
        let nodes = step.nodes().iter();
        for node in nodes.take_while(|_| !wanted.is_empty()).filter(|node| wanted.contains(shown(node))) {
            let label = &node.element.label;
            if task.has_any(List::Reading)
                || !label.is_empty() && !task.find(&tokens(label.trim_end_matches(':'))).is_empty()
            {
                last_seen.insert(shown(node), (index, node));
            }
        }
        has_read |= step.kind() == ActionType::Extract;
        if let Some(text) = step.extracted {
            wanted.remove(text.trim());
        }
        let text = step.action.text().trim();
        if step.kind() == ActionType::Type && wanted.remove(text) {
            last_seen.get(text).into_iter().for_each(|(at, node)| extracts.entry(*at).or_default().push(node));
        }
        if step.kind() == ActionType::Finish
            && !has_read
            && let Some(page) = step.before
        {
            extracts.entry(index).or_default().extend(answering(page, text, task.text));
        }
    }
    let mut with_extracts = Vec::new();
    for (index, step) in steps.into_iter().enumerate() {
        for node in extracts.remove(&index).unwrap_or_default() {
            let action =
                Action { elements: vec![node.element.clone()], ..Action::new(ActionType::Extract, None, None) };
            let (seen, extracted) = (Some(&node.element), Some(shown(node)));
            let mut extract =
                Step { action, seen, node: Some(node), after: step.before, extracted, secret: None, ..step.clone() };
            // A label that the task spells as the page does may be its choice, and so a parameter.
            let is_chosen = step.kind() != ActionType::Finish && task.text.contains(&node.element.label);
            let label = if is_chosen { None } else { naming::field_name(&extract) };
            let name = parameters.unique(label.as_deref().unwrap_or("value_read"));
            extract.action.value = Some(ActionValue::Text(name));
            with_extracts.push(extract);
        }
        with_extracts.push(step);
    }
    with_extracts
}

fn shown(node: &Node) -> &str {
    match node.kind {
        NodeKind::Text => node.element.name.trim(),
        NodeKind::Control if is_field(&node.element) => node.value.as_deref().unwrap_or_default().trim(),
        _ => "",
    }
}

/// The labelled values of the page that the answer repeats and the task did not give.
fn answering<'a>(page: &'a Snapshot, answer: &str, task: &str) -> Vec<&'a Node> {
    if answer.is_empty() {
        return Vec::new();
    }
    let (task, folded_answer) = (fold(task), fold(answer));
    let is_repeated = |node: &&Node| {
        let (element, text) = (&node.element, fold(shown(node)));
        let is_labelled = node.kind == NodeKind::Text && !(element.label.is_empty() && element.column.is_empty());
        let is_in_answer = || Pattern::new(&text, &Values::new()).occurs_in(answer);
        is_labelled && !text.is_empty() && folded_answer.contains(&text) && !task.contains(&text) && is_in_answer()
    };
    let repeated: Vec<_> = page.nodes.iter().filter(is_repeated).collect();
    let is_alone = |node: &&Node| repeated.iter().filter(|other| shown(other) == shown(node)).count() == 1;
    repeated.iter().copied().filter(is_alone).collect()
}
