//! Clicks that turned something to a value of the task, such as a calendar to a month or a stepper to a number, become
//! an `until` for each way that it can turn.

use std::cmp::Ordering;

use chrono::{Datelike, NaiveDate};
use itertools::Itertools;

use super::page_data::is_field;
use super::parameters::Parameters;
use super::step::Step;
use crate::workflow::instruction::tokens;
use crate::workflow::template::{self, format};
use crate::workflow::{
    Action, ActionType, Element, Node, NodeKind, Operator, ParameterType, Predicate, Reading, Snapshot, month_shown,
};

/// Fifty years of months.
const MOST_TURNS: u32 = 600;

/// What the clicks turned, and to what.
struct Dial<'a> {
    clicks: usize,
    /// The one of them that moves it least, and which way.
    arrow: usize,
    way: Ordering,
    /// The nodes that show its value before that click.
    display: Vec<&'a Node>,
    compare_as: Reading,
    goal: String,
}

pub(super) fn fold<'a>(mut steps: Vec<Step<'a>>, parameters: &mut Parameters) -> Vec<Step<'a>> {
    let (mut folded, mut start) = (Vec::new(), 0);
    while start < steps.len() {
        let rest = &mut steps[start..];
        let Some(dial) = calendar(rest, parameters).or_else(|| stepper(rest, parameters)) else {
            folded.push(rest[0].clone());
            start += 1;
            continue;
        };
        let arrow = &rest[dial.arrow];
        let asking = |action_type, operator| {
            let (right, compare_as) = (Some(dial.goal.clone()), dial.compare_as);
            let condition = Some(Box::new(Predicate { left: None, operator, right, compare_as }));
            let max_turns = (action_type == ActionType::Until).then_some(MOST_TURNS);
            let node = dial.display.first().copied().filter(|_| compare_as == Reading::Number);
            let elements = node.iter().map(|node| node.element.clone()).collect();
            let action = Action { condition, max_turns, elements, ..Action::new(action_type, None, None) };
            Step { seen: node.map(|node| &node.element), node, before: arrow.before, ..Step::made_up(action) }
        };
        let plain = |action_type, value| Step::made_up(Action::new(action_type, None, value));
        // The other arrow gets this one's witness, so whatever else it might send is held.
        let arrows = [(arrow.node, dial.way), (opposite(arrow, &dial.display), dial.way.reverse())];
        for (node, way) in arrows.into_iter().filter_map(|(node, way)| Some((node?, way))) {
            let reached = if way.is_gt() { Operator::AtLeast } else { Operator::AtMost };
            folded.extend([
                asking(ActionType::Until, reached),
                click_on(node, arrow, &dial),
                plain(ActionType::End, None),
            ]);
        }
        let missed = plain(ActionType::Fail, Some("it cannot be turned to the wanted value"));
        folded.extend([asking(ActionType::If, Operator::NotEquals), missed, plain(ActionType::End, None)]);
        start += dial.clicks;
    }
    folded
}

fn is_a_click(step: &Step) -> bool {
    step.kind() == ActionType::Click && step.action.repeat.is_none() && step.action.only_if.is_none() && !step.wrote()
}

/// Clicks that changed the month shown, up to that of a date which one of the next steps uses.
fn calendar<'a>(steps: &mut [Step<'a>], parameters: &Parameters) -> Option<Dial<'a>> {
    let count = |month: NaiveDate| month.year() * 12 + month.month() as i32;
    let month = |page: Option<&Snapshot>| Some(count(month_shown(page?)?.0));
    let turned = |step: &Step| is_a_click(step).then(|| Some(month(step.after)? - month(step.before)?)).flatten();
    let moves = steps.iter().map_while(|step| turned(step).filter(|months| *months != 0)).collect_vec();
    let arrow = moves.iter().position(|months| months.abs() == 1)?;
    let reached = month(steps[moves.len() - 1].after)?;
    let names = steps[moves.len()..].iter_mut().take(2).flat_map(Step::slot_names).collect_vec();
    let goal = names.iter().find_map(|name| {
        let readings = format::date_readings(parameters.named(name)?.value.as_ref()?);
        let (prefix, _) = readings.into_iter().find(|(_, date)| count(*date) == reached)?;
        Some(template::slot(name, Some(&format!("{prefix}%Y-%m"))))
    })?;
    let (_, display) = month_shown(steps[arrow].before?)?;
    Some(Dial { clicks: moves.len(), arrow, way: moves[arrow].cmp(&0), display, compare_as: Reading::Month, goal })
}

/// Clicks on one control that each changed a labelled number by one, up to a number of the task.
fn stepper<'a>(steps: &[Step<'a>], parameters: &mut Parameters) -> Option<Dial<'a>> {
    let first = steps.first().filter(|step| is_a_click(step))?;
    let is_again = |step: &&Step| is_a_click(step) && step.node.map(|it| it.id) == first.node.map(|it| it.id);
    let clicks = steps.iter().take_while(is_again).collect_vec();
    let number = |node: &Node| node.value.as_ref().unwrap_or(&node.element.name).trim().parse::<i64>().ok();
    let change = |node: &Node, step: &Step| {
        number(step.after?.node(node.id)?)?.checked_sub(number(step.before?.node(node.id)?)?)
    };
    let is_named = |element: &Element| !element.label.is_empty() || (is_field(element) && !element.name.is_empty());
    let displays =
        first.nodes().iter().filter(|node| number(node).is_some() && is_named(&node.element)).filter_map(|node| {
            let by = clicks.iter().map(|step| change(node, step)).all_equal_value().ok()??;
            (by.abs() == 1 && node.row_id == first.node?.row_id).then_some((node, by))
        });
    let (display, by) = displays.exactly_one().ok()?;
    let reached = number(clicks.last()?.after?.node(display.id)?)?.to_string();
    let span = parameters.task.find(&tokens(&reached)).into_iter().find(|span| parameters.is_free(span))?;
    let field = Step { seen: Some(&display.element), ..Step::made_up(Action::new(ActionType::Type, None, None)) };
    let name = parameters.given(&span, Some(&field))?;
    parameters.named_mut(&name)?.parameter.kind = ParameterType::Integer;
    let (goal, compare_as) = (template::slot(&name, None), Reading::Number);
    Some(Dial { clicks: clicks.len(), arrow: 0, way: by.cmp(&0), display: vec![display], compare_as, goal })
}

/// The control in the arrow's line that mirrors it about the display, or else its only neighbour.
fn opposite<'a>(arrow: &Step<'a>, display: &[&Node]) -> Option<&'a Node> {
    let (own, middle) = (arrow.node?, display.first()?.bounds.x);
    let is_alike = |node: &&Node| {
        let is_in_line = node.bounds.y < own.bounds.bottom() && own.bounds.y < node.bounds.bottom();
        let is_its_size = (node.bounds.width - own.bounds.width).abs() * 2 <= own.bounds.width;
        node.kind == NodeKind::Control
            && (&node.element.role, &node.element.tag, node.region) == (&own.element.role, &own.element.tag, own.region)
            && is_in_line
            && is_its_size
            && display.iter().all(|shown| shown.id != node.id)
    };
    let line = arrow.nodes().iter().filter(is_alike).sorted_by_key(|node| (node.bounds.x - middle).abs());
    let (same_side, other_side): (Vec<_>, Vec<_>) =
        line.partition(|node| (node.bounds.x < middle) == (own.bounds.x < middle));
    match other_side.is_empty() {
        true => same_side.into_iter().filter(|node| node.id != own.id).exactly_one().ok(),
        false => other_side.get(same_side.iter().position(|node| node.id == own.id)?).copied(),
    }
}

/// Without the value that was shown beside the arrow, which is another in each turn.
fn click_on<'a>(node: &'a Node, arrow: &Step<'a>, dial: &Dial) -> Step<'a> {
    let is_own = arrow.node.is_some_and(|own| own.id == node.id);
    let mut step = Step { seen: Some(&node.element), node: Some(node), ..arrow.clone() };
    if !is_own {
        let row = arrow.action.elements.iter().flat_map(|look| look.row.clone()).collect();
        step.action = Action { elements: vec![Element { row, ..node.element.clone() }], ..Action::default() };
    }
    let is_shown = |text: &String| {
        dial.display.iter().any(|shown| !is_field(&shown.element) && text.contains(&shown.element.name))
    };
    for look in &mut step.action.elements {
        if is_shown(&look.label) {
            look.label.clear();
        }
        look.section.retain(|title| !is_shown(title));
        look.row.iter_mut().filter(|cell| is_shown(cell)).for_each(|cell| template::WILDCARD.clone_into(cell));
    }
    step
}
