//! Folds the steps that were done for each of the task's records, as in "20 Bolts and 35 Washers", into a `for_each`.

use std::ops::Range;

use itertools::Itertools;

use super::loops::{MAX_BODY_STEPS, signature};
use super::parameters::Parameters;
use super::step::Step;
use super::task::Span;
use crate::format::template::{self, format};
use crate::format::{
    Action, ActionType, Operator, Parameter, ParameterType, Predicate, Reading, RecordField, validation,
};
use crate::page::Element;
use crate::personal;

const MOST_FIELDS: usize = 8;

/// A parameter that the task gives.
#[derive(Clone)]
struct Cell {
    name: String,
    value: String,
    /// With its quotation marks.
    span: Span,
}

/// Where the records' steps are. `between` steps lead from one to the next, such as a click on "Add a line".
struct Rounds {
    start: usize,
    length: usize,
    between: usize,
}

impl Rounds {
    fn round(&self, index: usize) -> Range<usize> {
        let start = self.start + index * (self.length + self.between);
        start..start + self.length
    }
}

pub(super) fn fold<'a>(mut steps: Vec<Step<'a>>, parameters: &mut Parameters) -> Vec<Step<'a>> {
    let uses = steps.iter_mut().map(Step::slot_names).collect_vec();
    let found =
        candidates(parameters).into_iter().find_map(|records| Some((rounds(&records, &steps, &uses)?, records)));
    let Some((rounds, records)) = found else { return steps };
    let (fields, last) = (&records[0], records.len() - 1);
    let list = replace_by_list(&records, parameters);
    let counter = parameters.unique("line");
    let turn = |index: usize| fields.iter().zip(&records[index]).map(|(it, own)| (it.name.clone(), own.value.clone()));
    let of_turn = |step: usize, index: usize| {
        let mut step = Step { turn: turn(index).collect(), ..steps[step].clone() };
        fields.iter().zip(&records[index]).for_each(|(field, own)| step.rename_slot(&own.name, &field.name));
        step
    };

    let mut body = Vec::new();
    if rounds.between > 0 {
        let (left, right) = (Some(template::slot(&counter, None)), Some(1.to_string()));
        let later = Predicate { left, right, operator: Operator::GreaterThan, compare_as: Reading::Number };
        body.push(Step::made_up(Action {
            condition: Some(Box::new(later)),
            ..Action::new(ActionType::If, None, None)
        }));
        body.extend(steps[rounds.round(last - 1).end..rounds.round(last).start].iter().cloned());
        body.push(Step::made_up(Action::new(ActionType::End, None, None)));
    }
    for (place, (first, kept)) in rounds.round(0).zip(rounds.round(last)).enumerate() {
        let mut step = of_turn(kept, last);
        if (0..=last).all(|index| place_among_its_like(&steps[rounds.round(index).start + place]) == Some(index)) {
            for fingerprint in &mut step.action.elements {
                (fingerprint.nth, fingerprint.position) = (template::slot(&counter, None), None);
            }
        }
        step.first_round = Some(Box::new(Step { action: step.action.clone(), ..of_turn(first, 0) }));
        body.push(step);
    }
    let is_counted =
        rounds.between > 0 || body.iter().flat_map(|step| &step.action.elements).any(|it| !it.nth.is_empty());
    let head = Action::new(ActionType::ForEach, None, Some(&template::slot(&list, None)));
    let head = Step::made_up(Action { counter: is_counted.then_some(counter), ..head });
    let end = Step::made_up(Action::new(ActionType::End, None, None));
    steps.splice(rounds.start..rounds.round(last).end, [head].into_iter().chain(body).chain([end]));
    steps
}

/// Each way to read the task's values as listed records with the same words between their fields, longest first.
fn candidates(parameters: &Parameters) -> Vec<Vec<Vec<Cell>>> {
    let task = parameters.task;
    let cell = |span: &Span| {
        let found = parameters.at(span).filter(|found| found.span.as_ref() == Some(span) && !found.parameter.secret)?;
        Some(Cell { name: found.parameter.name.clone(), value: found.value.clone()?, span: task.with_quotes(span) })
    };
    let cells = parameters.slots.values().filter_map(|(span, _)| cell(span)).collect_vec();
    let gaps = |record: &[Cell]| {
        let keys = |(one, next): (&Cell, &Cell)| (one.span.end..next.span.start).map(|at| task.key(Some(at))).join(" ");
        record.iter().tuple_windows().map(keys).collect_vec()
    };
    let mut candidates = Vec::new();
    for width in 2..=MOST_FIELDS {
        for offset in 0..width.min(cells.len()) {
            let records = cells[offset..].chunks_exact(width).collect_vec();
            let runs = records
                .chunk_by(|one, next| task.are_listed(&one[width - 1].span, &next[0].span) && gaps(one) == gaps(next));
            // Values that only commas and "and" separate are a plain list, and not the fields of one record.
            let is_a_record = |record: &[Cell]| {
                record.iter().tuple_windows().all(|(one, next)| !task.are_listed(&one.span, &next.span))
            };
            let runs = runs.filter(|run| run.len() > 1 && is_a_record(run[0]));
            candidates.extend(runs.map(|run| run.iter().map(|record| record.to_vec()).collect_vec()));
        }
    }
    candidates.sort_by_key(|records| std::cmp::Reverse(records.len() * records[0].len()));
    candidates
}

/// The rounds that hold every use of the records' values, if they are alike. `uses` has each step's slots.
fn rounds(records: &[Vec<Cell>], steps: &[Step], uses: &[Vec<String>]) -> Option<Rounds> {
    let used_at = |record: &[Cell]| {
        let places = uses.iter().positions(|names| record.iter().any(|cell| names.contains(&cell.name)));
        places.minmax().into_option()
    };
    let used: Vec<_> = records.iter().map(|record| used_at(record)).collect::<Option<_>>()?;
    let stride = used[1].0.checked_sub(used[0].0).filter(|stride| (1..=MAX_BODY_STEPS).contains(stride))?;
    let shape = |range: Range<usize>, index: usize| -> Option<Vec<String>> {
        let of_step = |step: &Step| {
            let own = |slot: &template::Slot| records[index].iter().position(|cell| cell.name == slot.name);
            let text =
                template::rewrite(&signature(step, ""), |slot| Some(format!("<{}>", "i".repeat(own(slot)? + 1))));
            // The record's number is taken out, since a form often numbers its lines.
            text.replace(&(index + 1).to_string(), "")
        };
        Some(steps.get(range)?.iter().map(of_step).collect())
    };
    let fits = |rounds: &Rounds| {
        let holds = |(index, (first, last)): (usize, &(usize, usize))| {
            [first, last].iter().all(|it| rounds.round(index).contains(it))
        };
        let mut bodies = (0..records.len()).map(|index| shape(rounds.round(index), index));
        let mut links =
            (1..records.len()).map(|index| shape(rounds.round(index - 1).end..rounds.round(index).start, index));
        used.iter().enumerate().all(holds) && bodies.all_equal_value().is_ok_and(|it| it.is_some()) && links.all_equal()
    };
    let layouts = (0..stride).flat_map(|between| (0..stride - between).map(move |lead| (between, lead)));
    let mut all = layouts.filter_map(|(between, lead)| {
        Some(Rounds { start: used[0].0.checked_sub(lead)?, length: stride - between, between })
    });
    all.find(fits)
}

/// From 0, where a form has the same field in each of its lines.
fn place_among_its_like(step: &Step) -> Option<usize> {
    let like =
        |element: &Element| (element.role.clone(), element.column.clone(), element.name.replace(char::is_numeric, ""));
    let own = step.node?;
    step.nodes().iter().filter(|node| like(&node.element) == like(&own.element)).position(|node| node.id == own.id)
}

/// Gives the list's name. The first record's parameters become its fields, and keep their names.
fn replace_by_list(records: &[Vec<Cell>], parameters: &mut Parameters) -> String {
    let (task, first) = (parameters.task, &records[0]);
    let field = |(place, cell): (usize, &Cell)| {
        let Parameter { name, mut kind, pattern, format, .. } = parameters.named(&cell.name)?.parameter.clone();
        // A field that always held a number gets that type, which lets a later task be split into fields where no
        // mark separates them, as in "20 Steel Bolts".
        if kind == ParameterType::String && records.iter().all(|record| format::number(&record[place].value).is_some())
        {
            kind = ParameterType::Number;
        }
        Some(RecordField { name, kind, pattern, format, required: true })
    };
    let fields = first.iter().enumerate().filter_map(field).collect();
    let whole =
        |records: &[Vec<Cell>]| first[0].span.start..records.iter().flatten().last().map_or(0, |it| it.span.end);
    let bytes = task.bytes(&whole(&records[..1]));
    let slots = first.iter().map(|cell| {
        let own = task.bytes(&cell.span);
        (own.start - bytes.start..own.end - bytes.start, template::slot(&cell.name, None))
    });
    let phrase = Some(personal::replace_ranges(&task.text[bytes.clone()], slots));
    records.iter().flatten().for_each(|cell| parameters.remove(&cell.name));
    first.iter().for_each(|cell| drop(parameters.unique(&cell.name)));
    let list = Parameter { kind: ParameterType::Records, fields, phrase, ..validation::required_parameter("lines") };
    parameters.add_without_value(list, Some(whole(records)))
}
