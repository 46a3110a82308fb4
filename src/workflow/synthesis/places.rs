//! An element that the task chose by counting: "the 2nd checkbox".

use itertools::Itertools;

use super::generalizer::has_parameter;
use super::parameters::Parameters;
use super::step::Step;
use crate::format::template::{self, WILDCARD, format};
use crate::format::{Parameter, validation};
use crate::page::{Element, Position};

const PLACE: &str = r"(?i)^([1-9]\d*(st|nd|rd|th)?|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth)$";

/// Makes the place a parameter, and keeps of the element only what it shares with the others that were counted.
pub(super) fn bind(element: &mut Element, step: &Step, parameters: &mut Parameters) -> Option<()> {
    let (task, seen, node) = (parameters.task, step.seen?, step.node?);
    if task.ordinals.is_empty() || element.texts_mut().any(|text| has_parameter(text)) {
        return None;
    }
    let is_counted = |other: &Element| {
        (&other.role, &other.tag, &other.column) == (&seen.role, &seen.tag, &seen.column)
            && other.attribute("type") == seen.attribute("type")
            && other.row.is_empty() == seen.row.is_empty()
            && (other.name == seen.name
                || other.row.contains(&other.name) && other.attribute("class") == seen.attribute("class"))
    };
    let counted = step.before?.nodes.iter().filter(|other| is_counted(&other.element)).collect_vec();
    if counted.len() < 2 {
        return None;
    }
    let index = counted.iter().position(|other| other.id == node.id)?;
    let spans =
        task.ordinals.iter().filter(|span| format::ordinal(task.text_of(span)) == Some(index + 1)).collect_vec();
    let name = match spans.iter().find(|span| parameters.is_free(span)) {
        Some(span) => {
            let noun = if seen.row.is_empty() { seen.role.as_str() } else { "row" };
            let place = Parameter {
                pattern: Some(PLACE.to_owned()),
                ..validation::required_parameter(&format!("{noun}_position"))
            };
            parameters.add_as(place, task.text_of(span), Some((*span).clone()))
        }
        None => spans.iter().find_map(|span| parameters.at(span))?.parameter.name.clone(),
    };
    let others = || counted.iter().map(|other| &other.element);
    element.attributes.retain(|name, value| others().all(|other| other.attribute(name) == value));
    for (text, of) in [
        (&mut element.name, (|other| &other.name) as fn(&Element) -> &String),
        (&mut element.label, |other| &other.label),
    ] {
        if !others().map(of).all_equal() {
            WILDCARD.clone_into(text);
        }
    }
    element.nth = template::slot(&name, Some(format::ORDINAL));
    element.position = Some(Position::new(index, counted.len()));
    Some(())
}
