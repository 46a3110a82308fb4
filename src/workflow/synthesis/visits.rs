//! Folds visits to the records of a list into a loop: open a row, work on it, come back, on to the next.
//!
//! The loop is guessed from two visits, and kept only if it explains the whole trace: the rows that were opened must be
//! the first ones that the task's words pick, with none passed over.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::generalizer::has_parameter;
use super::loops::{MAX_BODY_STEPS, signature};
use super::naming;
use super::page_data::has_digit;
use super::parameters::Parameters;
use super::step::Step;
use crate::format::template::{self, WILDCARD};
use crate::format::tokens::tokens;
use crate::format::{Action, ActionType, Repeat, Role, validation};
use crate::lexicon::List;
use crate::page::{Element, NodeState, Snapshot};

struct Visits {
    /// Each from the step that opens its row. The last may lack the way back.
    rounds: Vec<Range<usize>>,
    /// The cells that the task names, and that pick the rows.
    filter: Vec<String>,
}

pub(super) fn fold<'a>(steps: Vec<Step<'a>>, parameters: &mut Parameters) -> Vec<Step<'a>> {
    if !parameters.task.has_any(List::Every) {
        return steps;
    }
    let (mut folded, mut start) = (Vec::new(), 0);
    while start < steps.len() {
        let Some(Visits { rounds, filter }) = visits_from(&steps, start, parameters) else {
            folded.push(steps[start].clone());
            start += 1;
            continue;
        };
        let repeat = Repeat::EveryRow { name: format!("rows_{}", folded.len()) };
        for (place, index) in rounds[0].clone().enumerate() {
            let mut step = steps[index].clone();
            if place == 0 {
                open_any_row(&mut step, &filter, parameters);
            }
            step.action.repeat = Some(repeat.clone());
            let again = rounds[1].clone().nth(place).map(|index| &steps[index]);
            step.first_round = again.map(|again| Box::new(Step { action: step.action.clone(), ..again.clone() }));
            folded.push(step);
        }
        start = rounds.last().map_or(steps.len(), |last| last.end);
    }
    folded
}

fn visits_from(steps: &[Step], start: usize, parameters: &Parameters) -> Option<Visits> {
    let first = &steps[start];
    let opener = first.seen.filter(|seen| first.picks() && seen.row.len() > 1 && first.action.repeat.is_none())?;
    let opens = |step: &Step| step.picks() && step.seen.is_some_and(|seen| is_peer(opener, seen));
    let is_paging = |step: &Step| {
        let [before, after] = [step.before, step.after].map(|page| rows_of(opener, page));
        (step.picks() || step.kind().is(Role::Reveals)) && !before.is_empty() && !after.is_empty() && before != after
    };
    let gap_after = |index: usize| steps[index + 1..].iter().take(MAX_BODY_STEPS).position(opens).map(|gap| gap + 1);
    let length = 1 + steps[start + 1..start + gap_after(start)?].iter().rposition(|step| !is_paging(step))? + 1;
    let body = &steps[start..start + length];
    let leaves_the_list = |step: &Step| step.kind() == ActionType::Extract || rows_of(opener, step.before).is_empty();
    body.iter().any(leaves_the_list).then_some(())?;

    let (mut rounds, mut next) = (Vec::new(), Some(start));
    while let Some(at) = next {
        let is_alike = |(own, other): &(&Step, &Step)| signature(own, "") == signature(other, "");
        let alike = 1 + body.iter().zip(&steps[at..]).skip(1).take_while(is_alike).count();
        let only_returns = |step: &Step| !step.kind().is_passive() && !step.kind().is(Role::Enters) && !step.wrote();
        (body[alike..].iter().all(only_returns) && body.len() - alike <= 1).then_some(())?;
        rounds.push(at..at + alike);
        next = gap_after(at).map(|gap| at + gap);
        if next.is_some_and(|next| !steps[(at + alike).min(next)..next].iter().all(is_paging)) {
            return None;
        }
    }

    let opened = rounds.iter().filter_map(|round| Some(&steps[round.start].seen?.row)).collect_vec();
    let span = start..=rounds.last()?.start;
    let listed = steps[span].iter().flat_map(|step| rows_of(opener, step.before)).unique().collect_vec();
    let is_named = |cell: &&String| {
        **cell != opener.name
            && opened.iter().all(|row| row.contains(cell))
            && !parameters.task.find(&tokens(cell)).is_empty()
    };
    let filter = opener.row.iter().filter(is_named).cloned().collect_vec();
    let picked = listed.into_iter().filter(|row| filter.iter().all(|cell| row.contains(cell)));
    // A row that a visit has changed is listed twice, so rows are told apart by their first two cells.
    let picked = picked.unique_by(|row| &row[..row.len().min(2)]).collect_vec();
    // The first rows may meet a rule that no cell spells out, such as "over $500" or "overdue", where the rest do not.
    let task = parameters.task;
    let has_a_bound = (0..task.tokens.len()).any(|at| {
        has_digit(task.key(Some(at)))
            && parameters.is_free(&(at..at + 1))
            && !filter.iter().any(|cell| cell.contains(task.text_of(&(at..at + 1))))
    });
    let is_a_risk = filter.is_empty() && picked.len() > opened.len() && body.iter().any(Step::wrote);
    (picked.starts_with(&opened) && !has_a_bound && !is_a_risk).then_some(Visits { rounds, filter })
}

/// The same control in another row, where its name may be one of the row's cells.
fn is_peer(opener: &Element, other: &Element) -> bool {
    let place = |element: &Element| element.row.iter().position(|cell| *cell == element.name);
    let is_same_command = other.name.split(' ').next() == opener.name.split(' ').next();
    (&other.role, &other.column, &other.section) == (&opener.role, &opener.column, &opener.section)
        && other.row.len() > 1
        && (is_same_command || (place(opener).is_some() && place(other) == place(opener)))
}

fn rows_of<'a>(opener: &Element, page: Option<&'a Snapshot>) -> Vec<&'a Vec<String>> {
    let nodes = page.into_iter().flat_map(|page| &page.nodes).filter(|node| !node.is(NodeState::Covered));
    nodes.filter(|node| is_peer(opener, &node.element)).map(|node| &node.element.row).collect()
}

/// Leaves nothing of the first row in the element but the cells that pick it, which become parameters.
fn open_any_row(step: &mut Step, filter: &[String], parameters: &mut Parameters) {
    let Some(seen) = step.seen else { return };
    let is_command = step.twins().len() > 1;
    let mut fingerprint = Element { row: Vec::new(), ..seen.clone() };
    for cell in &seen.row {
        fingerprint.row.push(match filter.contains(cell) {
            true => slot_for(cell, step, parameters),
            false if is_command && *cell == seen.name => cell.clone(),
            false => WILDCARD.to_owned(),
        });
    }
    if !is_command {
        fingerprint.name = WILDCARD.to_owned();
    }
    if !has_parameter(&fingerprint.label) {
        fingerprint.label.clear();
    }
    step.action.elements = vec![fingerprint];
}

fn slot_for(cell: &str, step: &Step, parameters: &mut Parameters) -> String {
    let spans = parameters.task.find(&tokens(cell));
    let known = spans.iter().find_map(|span| Some(parameters.at(span)?.parameter.name.clone()));
    let name = known.unwrap_or_else(|| {
        let mut cells = step.nodes().iter().filter(|node| node.row_id == step.node.and_then(|own| own.row_id));
        let column =
            cells.find(|node| node.element.name == cell).and_then(|node| naming::identifier(&node.element.column));
        // The last mention is taken, since the first may be the task's verb, as in "Open every Open claim".
        let span = spans.into_iter().rfind(|span| parameters.is_free(span));
        parameters.add_as(validation::required_parameter(column.as_deref().unwrap_or("kind")), cell, span)
    });
    template::slot(&name, None)
}

/// Takes out of the finished steps what held for the demonstrated turns alone.
pub(super) fn settle(actions: &mut [Action]) {
    let in_loops = actions.iter().filter(|action| action.action_type == ActionType::Extract && action.repeat.is_some());
    let read: HashSet<String> = in_loops.map(|action| action.text().to_owned()).collect();
    for run in actions.chunk_by_mut(|one, next| one.repeat == next.repeat) {
        let is_over_rows = matches!(run[0].repeat, Some(Repeat::EveryRow { .. }));
        match run {
            // The page of the list that a visit returns to may have no such row.
            [_, .., back] if is_over_rows && !back.may_write() && !back.action_type.is_passive() => {
                back.expect.iter_mut().for_each(|expect| expect.echoes.clear());
            }
            // An answer that quotes one turn's values is dropped, since the records of all turns are the answer.
            [.., finish] if finish.action_type == ActionType::Finish => {
                let is_of_one_turn = template::slots(finish.text()).iter().any(|slot| read.contains(slot.name));
                finish.value.take_if(|_| is_of_one_turn);
            }
            _ => {}
        }
    }
}
