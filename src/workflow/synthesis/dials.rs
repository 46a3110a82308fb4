//! Clicks that turned something to a value of the task, such as a calendar to a month or a stepper to a number, become
//! an `until` for each way that it can turn.

use std::cmp::Ordering;

use chrono::{Datelike, NaiveDate};
use itertools::Itertools;

use super::days::without_months;
use super::page_data::is_field;
use super::parameters::Parameters;
use super::step::Step;
use crate::format::template::{self, format};
use crate::format::tokens::tokens;
use crate::format::{Action, ActionType, Operator, ParameterType, Predicate, Reading, month_shown};
use crate::page::{Activity, Element, Family, Node, NodeKind, Snapshot};

/// Fifty years of months.
const MOST_TURNS: u32 = 600;
/// How many nodes before and after what they turn the arrows may be.
const ARROWS_REACH: usize = 3;

/// What the clicks turned, and to what.
struct Dial<'a> {
    clicks: usize,
    /// A click for each way that it can turn.
    arrows: Vec<(Step<'a>, Ordering)>,
    /// A stepper's number. A calendar's month is found anew each time.
    display: Option<&'a Node>,
    goal: String,
}

pub(super) fn fold<'a>(mut steps: Vec<Step<'a>>, parameters: &mut Parameters) -> Vec<Step<'a>> {
    let (mut folded, mut start, mut last_goal) = (Vec::new(), 0, String::new());
    while start < steps.len() {
        let rest = &mut steps[start..];
        let dial = calendar(rest, parameters).or_else(|| stepper(rest, parameters));
        let Some(Dial { clicks, arrows, display, goal }) =
            dial.filter(|dial| dial.clicks > 0 || dial.goal != last_goal)
        else {
            folded.push(rest[0].clone());
            start += 1;
            continue;
        };
        let asking = |action_type, operator| {
            let compare_as = if display.is_some() { Reading::Number } else { Reading::Month };
            let condition = Some(Box::new(Predicate { left: None, operator, right: Some(goal.clone()), compare_as }));
            let max_turns = (action_type == ActionType::Until).then_some(MOST_TURNS);
            let elements = display.iter().map(|node| node.element.clone()).collect();
            let action = Action { condition, max_turns, elements, ..Action::new(action_type, None, None) };
            Step {
                seen: display.map(|node| &node.element),
                node: display,
                before: rest[0].before,
                ..Step::made_up(action)
            }
        };
        let plain = |action_type, value| Step::made_up(Action::new(action_type, None, value));
        for (arrow, way) in arrows {
            let reached = if way.is_gt() { Operator::AtLeast } else { Operator::AtMost };
            folded.extend([asking(ActionType::Until, reached), arrow, plain(ActionType::End, None)]);
        }
        let missed = plain(ActionType::Fail, Some("it cannot be turned to the wanted value"));
        folded.extend([asking(ActionType::If, Operator::NotEquals), missed, plain(ActionType::End, None)]);
        (start, last_goal) = (start + clicks, goal);
    }
    folded
}

/// The other arrow gets the demonstrated one's witness, so whatever else it might send is held.
fn both_ways<'a>(arrow: &Step<'a>, way: Ordering, display: &[&Node]) -> Vec<(Step<'a>, Ordering)> {
    let nodes = [(arrow.node, way), (opposite(arrow, display), way.reverse())];
    nodes.into_iter().filter_map(|(node, way)| Some((click_on(node?, arrow, display), way))).collect()
}

/// Where none was demonstrated: the two like controls nearest to the heading, in its line, of which the left turns
/// back. Their witnesses have no request, so they can write nothing.
fn unused_arrows<'a>(page: &'a Snapshot, display: &[&Node]) -> Option<Vec<(Step<'a>, Ordering)>> {
    let heading = display.first()?;
    let is_beside = |node: &&Node| {
        node.element.family() == Family::Command
            && is_in_line(node, heading)
            && display.iter().all(|it| it.id != node.id)
    };
    let at = page.nodes.iter().position(|node| node.id == heading.id)?;
    let near = page.nodes.iter().take(at + display.len() + ARROWS_REACH).skip(at.saturating_sub(ARROWS_REACH));
    near.filter(is_beside).sorted_by_key(|node| (node.bounds.x - heading.bounds.x).abs()).find_map(|node| {
        let traffic = Activity { is_complete: true, ..Activity::default() };
        let action = Action { elements: vec![node.element.clone()], ..Action::default() };
        let arrow = Step { node: Some(node), before: Some(page), after: Some(page), traffic, ..Step::made_up(action) };
        Some(both_ways(&arrow, node.bounds.x.cmp(&opposite(&arrow, display)?.bounds.x), display))
    })
}

fn is_in_line(one: &Node, other: &Node) -> bool {
    one.bounds.y < other.bounds.bottom() && other.bounds.y < one.bounds.bottom()
}

fn is_a_click(step: &Step) -> bool {
    step.kind() == ActionType::Click && step.action.repeat.is_none() && step.action.only_if.is_none() && !step.wrote()
}

/// Clicks that changed the month shown, up to that of a date which one of the next steps uses.
fn calendar<'a>(steps: &mut [Step<'a>], parameters: &Parameters) -> Option<Dial<'a>> {
    let count = |month: NaiveDate| month.year() * 12 + month.month() as i32;
    let month = |page: Option<&Snapshot>| Some(count(month_shown(page?)?.0));
    let turned = |step: &Step| Some(month(step.after)? - month(step.before)?);
    let clicks = steps.iter().take_while(|step| is_a_click(step));
    let moves = clicks.map_while(|step| turned(step).filter(|months| *months != 0)).collect_vec();
    // With no arrow before it, the step must be the pick of a day, or the check of its month.
    let (page, users) = match moves.len().checked_sub(1) {
        Some(last) => (steps[last].after?, 2),
        None if steps[0].picks() || steps[0].kind() == ActionType::Assert => (steps[0].before?, 1),
        None => return None,
    };
    let names = steps[moves.len()..].iter_mut().take(users).flat_map(Step::slot_names).collect_vec();
    let goal = names.iter().find_map(|name| {
        let mut readings = format::date_readings(parameters.named(name)?.value.as_ref()?).into_iter();
        let (prefix, _) = readings.find(|(_, date)| Some(count(*date)) == month(Some(page)))?;
        Some(template::slot(name, Some(&format!("{prefix}%Y-%m"))))
    })?;
    let arrows = match moves.iter().position(|months| months.abs() == 1) {
        Some(at) => both_ways(&steps[at], moves[at].cmp(&0), &month_shown(steps[at].before?)?.1),
        None => unused_arrows(page, &month_shown(page)?.1)?,
    };
    Some(Dial { clicks: moves.len(), arrows, display: None, goal })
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
    let (arrows, goal) = (both_ways(first, by.cmp(&0), &[display]), template::slot(&name, None));
    Some(Dial { clicks: clicks.len(), arrows, display: Some(display), goal })
}

/// The control in the arrow's line that mirrors it about the display, or else the one that it stands with as a pair.
fn opposite<'a>(arrow: &Step<'a>, display: &[&Node]) -> Option<&'a Node> {
    let (own, middle) = (arrow.node?, display.first()?.bounds.x);
    let is_alike = |node: &&Node| {
        let is_its_size = (node.bounds.width - own.bounds.width).abs() * 2 <= own.bounds.width;
        node.kind == NodeKind::Control
            && (&node.element.role, &node.element.tag, node.region) == (&own.element.role, &own.element.tag, own.region)
            && is_in_line(node, own)
            && is_its_size
            && display.iter().all(|shown| shown.id != node.id)
    };
    // A calendar floats over other controls, and may have a second line of arrows for the year.
    let place = |node: &Node| arrow.nodes().iter().position(|other| other.id == node.id);
    let (first, last) = display.iter().chain([&own]).filter_map(|node| place(node)).minmax().into_option()?;
    let near = &arrow.nodes()[first.saturating_sub(ARROWS_REACH)..arrow.nodes().len().min(last + 1 + ARROWS_REACH)];
    let line = near.iter().filter(is_alike).sorted_by_key(|node| (node.bounds.x - middle).abs());
    let (same_side, other_side): (Vec<_>, Vec<_>) =
        line.partition(|node| (node.bounds.x < middle) == (own.bounds.x < middle));
    match other_side.is_empty() {
        true => {
            let nearest = |to: &Node| {
                let others = same_side.iter().copied().filter(|node| node.id != to.id);
                others.min_set_by_key(|node| (node.bounds.x - to.bounds.x).abs()).into_iter().exactly_one().ok()
            };
            nearest(own).filter(|other| nearest(other).is_some_and(|back| back.id == own.id))
        }
        false => other_side.get(same_side.iter().position(|node| node.id == own.id)?).copied(),
    }
}

/// Without the value that was shown beside the arrow, which is another in each turn.
fn click_on<'a>(node: &'a Node, arrow: &Step<'a>, display: &[&Node]) -> Step<'a> {
    let is_own = arrow.node.is_some_and(|own| own.id == node.id);
    let mut step = Step { seen: Some(&node.element), node: Some(node), ..arrow.clone() };
    if !is_own {
        let row = arrow.action.elements.iter().flat_map(|fingerprint| fingerprint.row.clone()).collect();
        step.action = Action { elements: vec![Element { row, ..node.element.clone() }], ..Action::default() };
    }
    let is_shown =
        |text: &String| display.iter().any(|shown| !is_field(&shown.element) && text.contains(&shown.element.name));
    for fingerprint in &mut step.action.elements {
        if is_shown(&fingerprint.label) {
            fingerprint.label.clear();
        }
        fingerprint.name = without_months(&fingerprint.name);
        fingerprint.attributes.values_mut().for_each(|value| *value = without_months(value));
        fingerprint.section.retain(|title| !is_shown(title) && without_months(title) == *title);
        fingerprint.row.iter_mut().filter(|cell| is_shown(cell)).for_each(|cell| template::WILDCARD.clone_into(cell));
    }
    step
}
