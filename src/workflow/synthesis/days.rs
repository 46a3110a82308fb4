//! Binds a day that was clicked in a calendar to the task's date.

use chrono::NaiveDate;
use itertools::Itertools;

use super::entries::respelled;
use super::parameters::Parameters;
use super::respelling::{Respelling, Respellings};
use super::step::Step;
use super::task::Span;
use crate::format::template::{self, WILDCARD, format, months};
use crate::format::tokens::tokens;
use crate::format::{Action, ActionType};
use crate::page::Element;
use crate::text::fold;

/// A day's number is in every month, so where that is all of its name, this gives a step that checks the month shown.
pub(super) fn bind<'s>(
    element: &mut Element,
    step: &Step<'s>,
    parameters: &mut Parameters,
    respellings: &mut Respellings,
) -> Option<Step<'s>> {
    bind_whole_date(element, step, parameters);
    // The task may hold the day's number, but only as a part of a date.
    let task = parameters.task;
    let is_in_a_date = |span: &Span| task.units.iter().any(|unit| unit.len() > 1 && unit.contains(&span.start));
    if element.name.parse::<u8>().is_err() || !task.find(&tokens(&element.name)).iter().all(is_in_a_date) {
        return None;
    }
    let Respelling { span, format } = respellings.part(&element.name, step)?;
    let reading = format.split_once('%')?.0;
    let shown = fold(&step.before?.nodes.iter().map(|node| node.element.text_shown()).join(" "));
    let is_shown = |form: &String| {
        format::apply(form, parameters.task.text_of(&span)).is_ok_and(|month| shown.contains(&fold(&month)))
    };
    let forms = months::prefixes().cartesian_product(["%B %Y", "%b %Y", "%Y %B", "%Y %b", "%B de %Y", "%Y年%-m月"]);
    let month = match forms.map(|(language, form)| format!("{reading}{language}{form}")).find(is_shown) {
        Some(format) => Some(respelled(parameters, &Respelling { format, span: span.clone() }, None)?),
        // Drop-downs chose the month and the year, and are read back like any field.
        None if respellings.has_every_part(&span) => None,
        None => return None,
    };
    element.name = respelled(parameters, &Respelling { format: format!("{reading}%-d"), span }, None)?;
    element.row.clear();
    element.column.clear();
    let action = Action::new(ActionType::Assert, None, Some(&month?));
    Some(Step { action, seen: None, node: None, after: None, ..step.clone() })
}

/// A name that spells the date in a way of its own, such as "Choose Monday, 18 January 2031".
fn bind_whole_date(element: &mut Element, step: &Step, parameters: &mut Parameters) -> Option<()> {
    let task = parameters.task;
    let mut readings = task
        .units
        .iter()
        .flat_map(|span| format::date_readings(task.text_of(span)).into_iter().map(move |it| (span, it)));
    let (span, date, format) = readings.find_map(|(span, (prefix, date))| {
        Some((
            span.clone(),
            date,
            format!(
                "{prefix}{}",
                months::prefixes().find_map(|language| format_of(&step.seen?.name, date, &language))?
            ),
        ))
    })?;
    if template::slots(&element.name).is_empty() {
        element.name = respelled(parameters, &Respelling { span, format }, None)?;
    }
    // The titles around it and the days beside it are another month's in the next run.
    element.section.retain(|title| without_months(title) == *title && !title.contains(&date.format("%Y").to_string()));
    (element.row, element.column) = Default::default();
    Some(())
}

/// The text as a date's format, if it has the day, the month's name and the year, and no other number.
fn format_of(text: &str, date: NaiveDate, language: &str) -> Option<String> {
    let part = |word: &str| {
        let spells_it =
            |part: &&str| format::apply(&format!("{language}{part}"), &date.to_string()).is_ok_and(|it| it == word);
        ["%Y", "%B", "%b", "%A", "%a", "%-d", "%d"].into_iter().find(spells_it)
    };
    let format: String = words_and_marks(text).map(|word| part(word).unwrap_or(word)).collect();
    let has = |parts: &[&str]| parts.iter().any(|part| format.contains(part));
    let is_plain = !text.contains(['%', '|', '{', '}']) && !format.contains(char::is_numeric);
    (is_plain && has(&["%Y"]) && has(&["%B", "%b"]) && has(&["%-d", "%d"])).then(|| format!("{language}{format}"))
}

/// With a wildcard for each month's name, as in "Go to next month February".
pub(super) fn without_months(text: &str) -> String {
    let is_a_month =
        |word: &str| (word.starts_with(char::is_uppercase) || word.len() > 3) && months::number(word).is_some();
    words_and_marks(text).map(|word| if is_a_month(word) { WILDCARD } else { word }).collect()
}

/// The words, and each mark between them.
fn words_and_marks(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split_inclusive(|letter: char| !letter.is_alphanumeric());
    pieces.flat_map(|piece| {
        <[&str; 2]>::from(piece.split_at(piece.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(piece.len())))
    })
}
