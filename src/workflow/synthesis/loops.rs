//! Folds steps that were repeated for each value of a list, or for every row, into one loop.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::generalizer::{has_parameter, is_weak};
use super::naming;
use super::parameters::{Found, Parameters};
use super::step::Step;
use super::task::Span;
use crate::format::template::{self, Pattern, format};
use crate::format::{ActionType, ActionValue, Parameter, ParameterType, Repeat, Values, validation};
use crate::instruction::count_of;
use crate::lexicon::List;

pub(super) const MAX_BODY_STEPS: usize = 30;

/// Rounds of equal length that follow each other; each is for one item.
struct Rounds {
    start: usize,
    length: usize,
    items: Vec<String>,
}

impl Rounds {
    fn round(&self, index: usize) -> Range<usize> {
        self.start + index * self.length..self.start + (index + 1) * self.length
    }
}

pub(super) fn fold_lists<'a>(mut steps: Vec<Step<'a>>, parameters: &mut Parameters) -> Vec<Step<'a>> {
    let uses = steps
        .iter_mut()
        .enumerate()
        .flat_map(|(index, step)| step.slot_names().into_iter().map(move |name| (name, index)));
    let uses = uses.into_group_map();
    let mut is_dropped = vec![false; steps.len()];
    for members in listed(parameters, &uses) {
        let Some(loops) = loops_over(&members, &steps, &uses, parameters) else { continue };
        let values: HashMap<_, _> =
            members.iter().map(|name| (name, parameters.named(name).and_then(|found| found.value.clone()))).collect();
        let Some((list, item)) = replace_by_list(&members, parameters) else { continue };
        for rounds in loops {
            let last = rounds.items.len() - 1;
            if takes_several(&steps[rounds.start]) {
                steps[rounds.start].action.value = Some(ActionValue::Text(template::slot(&list, None)));
                continue;
            }
            let turn =
                |round: usize| values[&rounds.items[round]].iter().map(|it| (item.clone(), it.clone())).collect();
            for (first, kept) in rounds.round(0).zip(rounds.round(last)) {
                steps[first].rename_slot(&rounds.items[0], &item);
                steps[kept].rename_slot(&rounds.items[last], &item);
                steps[kept].action.repeat = Some(Repeat::ForEach { list: list.clone(), item: item.clone() });
                steps[kept].turn = turn(last);
                let first = Step { turn: turn(0), action: steps[kept].action.clone(), ..steps[first].clone() };
                steps[kept].first_round = (last > 0).then(|| Box::new(first));
            }
            is_dropped[rounds.start..rounds.round(last).start].fill(true);
        }
    }
    steps.into_iter().zip(is_dropped).filter_map(|(step, is_dropped)| (!is_dropped).then_some(step)).collect()
}

/// The runs of parameters that the task gives with only commas and "and" between them.
fn listed(parameters: &Parameters, uses: &HashMap<String, Vec<usize>>) -> Vec<Vec<String>> {
    let given = parameters.slots.values().filter_map(|(span, _)| Some((span, parameters.at(span)?)));
    let given = given
        .filter(|(span, found)| found.span.as_ref() == Some(span) && uses.contains_key(&found.parameter.name))
        .collect_vec();
    let runs = given.chunk_by(|(one, _), (next, _)| parameters.task.are_listed(one, next));
    // A value that the task names a second time, where no step used it, stays a parameter of its own: as an item of a
    // list, that mention could not refer to it.
    let is_named_again = |(span, _): &(&Span, &Found)| {
        let task = parameters.task;
        task.find(&task.tokens[(*span).clone()]).iter().any(|other| {
            parameters.is_free(other)
                && task.is_quoted(other) == task.is_quoted(span)
                && !is_weak(&task.tokens[other.clone()])
        })
    };
    runs.filter(|run| !run.iter().any(is_named_again))
        .map(|run| run.iter().map(|(_, found)| found.parameter.name.clone()).collect())
        .collect()
}

/// The loops that hold every use of the members, if there are such.
fn loops_over(
    members: &[String],
    steps: &[Step],
    uses: &HashMap<String, Vec<usize>>,
    parameters: &Parameters,
) -> Option<Vec<Rounds>> {
    let places =
        members.iter().flat_map(|name| uses[name].iter().map(move |index| (*index, name))).sorted().collect_vec();
    let first = &steps[places[0].0];
    if places.iter().all(|(index, _)| *index == places[0].0) {
        let is_quoted =
            parameters.named(&members[0])?.span.as_ref().is_some_and(|span| parameters.task.is_quoted(span));
        let is_checkbox = |role: &str| role == "checkbox";
        let checkboxes =
            first.before.map_or(0, |page| page.nodes.iter().filter(|node| is_checkbox(&node.element.role)).count());
        // One ticked box among several becomes a list, since another run may tick any number of them.
        let is_tick = members.len() == 1
            && !is_quoted
            && checkboxes > 1
            && first
                .action
                .elements
                .iter()
                .any(|own| is_checkbox(&own.role) && own.nth.is_empty() && own.row.len() < 2);
        let is_multiple = takes_several(first) && first.action.texts().len() == members.len();
        return (is_tick || is_multiple)
            .then(|| vec![Rounds { start: places[0].0, length: 1, items: members.to_vec() }]);
    }
    let (mut loops, mut rest, mut free_from) = (Vec::new(), places.as_slice(), 0);
    while members.len() > 1
        && let Some((first_use, _)) = rest.first()
    {
        let order = rest.iter().unique_by(|(_, name)| name).take(members.len()).collect_vec();
        let length = order.get(1)?.0 - first_use;
        let items = order.iter().map(|(_, name)| (*name).clone()).collect_vec();
        let starts = (0..length.min(MAX_BODY_STEPS))
            .filter_map(|lead| first_use.checked_sub(lead))
            .filter(|start| *start >= free_from);
        let rounds = starts
            .map(|start| Rounds { start, length, items: items.clone() })
            .find(|rounds| are_alike(rounds, steps))?;
        (items.len() == members.len()).then_some(())?;
        free_from = rounds.round(items.len() - 1).end;
        rest = &rest[rest.partition_point(|(index, _)| *index < free_from)..];
        loops.push(rounds);
    }
    rest.is_empty().then_some(loops)
}

fn takes_several(step: &Step) -> bool {
    let is_list =
        step.action.texts().len() > 1 || step.seen.is_some_and(|seen| seen.role == "listbox" && seen.tag == "select");
    step.kind() == ActionType::Select && is_list
}

fn are_alike(rounds: &Rounds, steps: &[Step]) -> bool {
    let shape = |index: usize| -> Option<Vec<_>> {
        let round =
            steps.get(rounds.round(index)).filter(|round| round.iter().all(|step| step.action.repeat.is_none()))?;
        Some(round.iter().map(|step| signature(step, &rounds.items[index])).collect())
    };
    let first = shape(0);
    first.is_some() && (1..rounds.items.len()).all(|index| shape(index) == first)
}

/// What a step has in common with the same step of another round.
pub(super) fn signature(step: &Step, item: &str) -> String {
    let action = &step.action;
    let element = action.elements.first().map(|element| {
        let keys = element
            .row
            .iter()
            .chain(&element.section)
            .flat_map(|text| template::slots(text))
            .map(|slot| template::slot(slot.name, None));
        let caption = match element.name.split_whitespace().next() {
            Some(first_word) if !element.row.is_empty() && element.role != "text" => first_word,
            _ => &element.name,
        };
        let is_data = step.kind() == ActionType::Extract
            || element.row.contains(&element.name) && element.role != "button" && !has_parameter(caption);
        let label = (element.row.is_empty() && element.name.is_empty()).then_some(&element.label);
        format!(
            "{} {:?} {label:?} {} {}",
            element.role,
            (!is_data).then_some(caption),
            element.column,
            keys.format(" ")
        )
    });
    let value = (step.kind() != ActionType::Extract).then(|| action.texts());
    let text = format!("{} {value:?} {:?}", step.kind(), element.or(action.target.clone()));
    template::rewrite(&text, |slot| (slot.name == item).then(|| template::slot("item", slot.format)))
}

/// Gives the names of the list and of its item.
fn replace_by_list(members: &[String], parameters: &mut Parameters) -> Option<(String, String)> {
    let task = parameters.task;
    let span: Span =
        parameters.named(&members[0])?.span.clone()?.start..parameters.named(members.last()?)?.span.clone()?.end;
    let patterns =
        members.iter().map(|member| parameters.named(member).and_then(|found| found.parameter.pattern.clone()));
    let pattern = patterns.dedup().exactly_one().ok().flatten();
    members.iter().for_each(|member| parameters.remove(member));
    let base = members[0].trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '_');
    let (list, item) = (parameters.unique(&naming::plural(base)), parameters.unique(naming::singular(base)));
    parameters.slots.retain(|start, _| !span.contains(start));
    parameters.slots.insert(span.start, (span.clone(), template::slot(&list, None)));
    let is_count =
        |at: &usize| count_of(task.key(Some(*at))) == Some(members.len()) && parameters.is_free(&(*at..at + 1));
    if let Some(at) = (span.start.saturating_sub(6)..span.start).rev().find(is_count) {
        parameters.slots.insert(at, (at..at + 1, template::slot(&list, Some(format::COUNT))));
    }
    let parameter = Parameter { kind: ParameterType::List, pattern, ..validation::required_parameter(&list) };
    parameters.push(Found { parameter, value: None, span: Some(span), entered_at: None });
    Some((list, item))
}

/// "All rows by X" is a loop only if the demonstration treated every row that X names, and no other.
pub(super) fn fold_rows<'a>(steps: Vec<Step<'a>>, parameters: &Parameters) -> Vec<Step<'a>> {
    if !parameters.task.has_any(List::Every) {
        return steps;
    }
    let (mut folded, mut start) = (Vec::new(), 0);
    while start < steps.len() {
        let Some(rounds) = rounds_over_rows(&steps, start, parameters) else {
            folded.push(steps[start].clone());
            start += 1;
            continue;
        };
        let last = rounds.round(rounds.items.len() - 1);
        let repeat = Repeat::EveryRow { name: format!("rows_{}", folded.len()) };
        for (first, kept) in rounds.round(0).zip(last.clone()) {
            let mut step = steps[kept].clone();
            step.action.repeat = Some(repeat.clone());
            step.first_round =
                (first != kept).then(|| Box::new(Step { action: step.action.clone(), ..steps[first].clone() }));
            folded.push(step);
        }
        start = last.end;
    }
    folded
}

fn rounds_over_rows(steps: &[Step], start: usize, parameters: &Parameters) -> Option<Rounds> {
    let step = Some(&steps[start]).filter(|step| step.action.repeat.is_none())?;
    let row = &step.action.elements.first().filter(|element| step.picks() && !element.row.is_empty())?.row;
    let keys =
        row.iter().flat_map(|cell| template::slots(cell).into_iter().map(move |slot| (cell, slot.name))).collect_vec();
    let keys = keys.into_iter().filter_map(|(cell, name)| Some((cell, parameters.named(name)?))).collect_vec();
    let values: Values = keys
        .iter()
        .filter_map(|(_, key)| Some((key.parameter.name.clone(), ActionValue::Text(key.value.clone()?))))
        .collect();
    let patterns = keys.iter().map(|(cell, key)| match template::only_slot(cell) {
        Some(_) => Pattern::new(cell, &values),
        None => Pattern::new(
            &format!("{0} {1} {0}", template::WILDCARD, template::slot(&key.parameter.name, None)),
            &values,
        ),
    });
    let patterns = patterns.collect_vec();
    let is_named = |cells: &[String]| patterns.iter().all(|pattern| cells.iter().any(|cell| pattern.matches(cell)));
    let count = step.twins().into_iter().filter(|twin| is_named(&twin.element.row)).count();
    let later = steps[start + 1..].iter().take(MAX_BODY_STEPS);
    let length = match count {
        0 => return None,
        1 => {
            let span = keys.first()?.1.span.as_ref()?;
            let before = &parameters.task.tokens[span.start.saturating_sub(6)..span.start];
            before.iter().find(|token| List::Every.has(&token.key))?;
            1 + later.take_while(|step| step.kind() == ActionType::Dialog || step.overlay().is_some()).count()
        }
        _ => 1 + later.map(|other| signature(other, "")).position(|other| other == signature(step, ""))?,
    };
    Some(Rounds { start, length, items: vec![String::new(); count] }).filter(|rounds| are_alike(rounds, steps))
}
