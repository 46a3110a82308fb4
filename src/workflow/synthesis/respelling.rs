//! Recognizes a value of the task that was entered in another spelling, or in parts.

use std::collections::{HashMap, HashSet};

use chrono::NaiveDate;

use super::page_data::has_digit;
use super::step::Step;
use super::task::{Span, Task};
use crate::format::ParameterType;
use crate::format::template::format;
use crate::personal::{self, PersonalKind};
use crate::text::fold;

/// Each part of a date with what its field may be called, and its formats, the padded one first.
const DATE_PARTS: [(&str, &[&str]); 3] =
    [("month,mm", &["%m", "%-m", "%B", "%b"]), ("day,dd", &["%d", "%-d"]), ("year,yy", &["%Y", "%y"])];
const TIME_PARTS: [(&str, &[&str]); 3] = [("hour,hh", &["%H", "%-I", "%I"]), ("min", &["%M"]), ("am,pm", &["%p"])];
/// A part of a value is looked for only in this many of the task's values, around the last one entered.
const MAX_SPLIT_CANDIDATES: usize = 16;

pub(super) struct Respelling {
    pub span: Span,
    pub format: String,
}

impl Respelling {
    pub fn parameter_type(&self) -> Option<ParameterType> {
        let is_time = ["%H", "%-H", "%I", "%-I", "%M", "%p"].iter().any(|part| self.format.contains(part));
        self.format.contains('%').then_some(if is_time { ParameterType::Time } else { ParameterType::Date })
    }
}

pub(super) struct Respellings<'a> {
    task: &'a Task<'a>,
    whole: HashMap<String, (Span, String)>,
    by_characters: HashMap<String, Span>,
    /// The way of reading each date that its first part showed.
    readings: HashMap<Span, &'static str>,
    parts_used: HashSet<(Span, &'static str)>,
    /// How many letters and digits of each value its parts have used.
    used_up: HashMap<Span, usize>,
    last_unit: usize,
}

impl<'a> Respellings<'a> {
    pub fn new(task: &'a Task<'a>, day_first: bool) -> Self {
        let (mut whole, mut by_characters) = (HashMap::new(), HashMap::new());
        let ids = (0..task.tokens.len()).map(|at| at..at + 1).filter(|span| task.text_of(span).len() > 5);
        for span in task.units.iter().chain(&task.quoted).cloned().chain(ids).chain(task.names()) {
            let text = task.text_of(&span);
            let mut spellings = format::spellings(text);
            // Where a date reads both ways, the order that the teacher uses comes first, for the task and the page.
            if day_first {
                let puts_day_first = |format: &str| !format.contains("%m/%d") && !format.contains("%-m/%-d");
                spellings.sort_by_key(|(format, _)| (!format.starts_with(format::DAY_FIRST), !puts_day_first(format)));
            }
            for (format, spelling) in spellings {
                whole.entry(fold(&spelling)).or_insert((span.clone(), format));
            }
            if has_digit(text) {
                by_characters.entry(fold(&format::plain(text))).or_insert(span);
            }
        }
        let (readings, parts_used, used_up) = Default::default();
        Self { task, whole, by_characters, readings, parts_used, used_up, last_unit: 0 }
    }

    pub fn whole(&self, entered: &str) -> Option<Respelling> {
        let masked = || {
            let span = self.by_characters.get(&fold(&format::plain(entered)))?;
            let mask =
                entered.chars().map(|letter| if letter.is_alphanumeric() { '#' } else { letter }).collect::<String>();
            (!entered.contains(['#', '%', '|', '{', '}'])).then(|| (span.clone(), mask))
        };
        let (span, format) = self.whole.get(&fold(entered)).cloned().or_else(masked)?;
        let spelled = format::apply(&format, self.task.text_of(&span)).ok()?;
        let format = recasing(&spelled, entered).map_or(format.clone(), |case| format!("{format}|{case}"));
        Some(Respelling { span, format })
    }

    /// A month, an hour or an area code, entered in a field of its own.
    pub fn part(&mut self, entered: &str, step: &Step) -> Option<Respelling> {
        let first = self.last_unit.saturating_sub(MAX_SPLIT_CANDIDATES / 2);
        let mut candidates: Vec<_> =
            self.task.units.iter().enumerate().skip(first).take(MAX_SPLIT_CANDIDATES).collect();
        // Of two dates in one year, the one whose parts are being entered is meant.
        candidates.sort_by_key(|(index, _)| (*index < self.last_unit, *index));
        candidates.into_iter().find_map(|(index, span)| {
            let format = match personal::kind_of(self.task.text_of(span)) {
                Some(PersonalKind::Date) | None => self.moment_part(span, entered, step),
                Some(PersonalKind::Email | PersonalKind::Name) => None,
                Some(_) => self.character_part(span, entered),
            }?;
            self.last_unit = index;
            Some(Respelling { span: span.clone(), format })
        })
    }

    /// Whether steps have given a date's day, month and year.
    pub fn has_every_part(&self, span: &Span) -> bool {
        DATE_PARTS.iter().all(|(hints, _)| self.parts_used.contains(&(span.clone(), *hints)))
    }

    fn moment_part(&mut self, span: &Span, entered: &str, step: &Step) -> Option<String> {
        let text = self.task.text_of(span);
        let dates: Vec<(&str, NaiveDate)> = format::date_readings(text);
        let (mut prefixes, parts) = match dates.is_empty() {
            true => (vec![""], TIME_PARTS),
            false => (dates.iter().map(|(prefix, _)| *prefix).collect(), DATE_PARTS),
        };
        prefixes.retain(|prefix| self.readings.get(span).is_none_or(|known| known == prefix));
        let hinted: Vec<_> = parts.iter().filter(|(hints, _)| step.hints_at(hints)).collect();
        let parts = if hinted.len() == 1 { hinted } else { parts.iter().collect() };
        let is_unpadded = step.node.is_some_and(|node| node.options.iter().any(|option| option == "1")) || step.picks();
        let has_short_months = step.node.is_some_and(|node| node.options.iter().any(|option| option == "Jan"));
        for prefix in prefixes {
            for (hints, formats) in parts.iter().filter(|(hints, _)| !self.parts_used.contains(&(span.clone(), *hints)))
            {
                let fits = |form: &&&str| {
                    let is_ruled_out =
                        is_unpadded && matches!(**form, "%m" | "%d" | "%H") || has_short_months && **form == "%B";
                    let spelled = format::apply(&format!("{prefix}{form}"), text);
                    !is_ruled_out && spelled.is_ok_and(|spelled| spelled.eq_ignore_ascii_case(entered))
                };
                if let Some(form) = formats.iter().find(fits) {
                    if !hints.starts_with("year") {
                        self.readings.insert(span.clone(), prefix);
                    }
                    self.parts_used.insert((span.clone(), hints));
                    return Some(format!("{prefix}{form}"));
                }
            }
        }
        None
    }

    /// The letters and digits that come next, or the last ones.
    fn character_part(&mut self, span: &Span, entered: &str) -> Option<String> {
        let (characters, entered) = (fold(&format::plain(self.task.text_of(span))), fold(entered));
        let used = self.used_up.entry(span.clone()).or_default();
        let start = match characters[*used..].starts_with(&entered) {
            true if entered.len() > 1 => *used,
            _ if entered.len() > 3 && characters.ends_with(&entered) => characters.len() - entered.len(),
            _ => return None,
        };
        *used = start + entered.len();
        Some(format!("{}-{used}", start + 1))
    }
}

/// The format that gives `entered` from `given`, when the two differ by case alone.
pub(super) fn recasing(given: &str, entered: &str) -> Option<&'static str> {
    match entered {
        _ if entered == given => None,
        _ if entered == given.to_uppercase() => Some("upper"),
        _ if entered == given.to_lowercase() => Some("lower"),
        _ => None,
    }
}
