//! The task as learning reads it: "yesterday" is its date, and each value that the teacher named is in it.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use super::Case;
use super::task::Task;
use crate::format::template::relative_date;
use crate::format::tokens::tokens;
use crate::format::{ActionValue, Demonstration};
use crate::personal;
use crate::text::fold;

/// Sets the named values off from the task's own words.
const SEPARATOR: &str = "\n.\n.\n";
/// The length of the longest relative date, "the first day of last month".
const MOST_WORDS_OF_A_DATE: usize = 6;

pub(super) struct Wording<'a> {
    task: &'a str,
    /// Where the task has a relative date, and which date that was.
    dates: Vec<(Range<usize>, String)>,
    /// The named values that the task lacks.
    appendix: String,
}

impl<'a> Wording<'a> {
    pub fn new(demonstration: &'a Demonstration, named: &BTreeMap<String, String>) -> Self {
        let task = Task::new(&demonstration.task);
        let relative = |span: Range<usize>| {
            if task.is_quoted(&span) {
                return None;
            }
            let date = relative_date(task.text_of(&span), demonstration.day?)?;
            Some((task.bytes(&span), date.to_string()))
        };
        let longest_from = |start: usize| {
            (start + 1..=task.tokens.len().min(start + MOST_WORDS_OF_A_DATE)).rev().find_map(|end| relative(start..end))
        };
        let dates = (0..task.tokens.len()).filter_map(longest_from);
        let dates = dates.coalesce(|one, next| if next.0.start < one.0.end { Ok(one) } else { Err((one, next)) });
        // What a step types becomes a parameter by itself.
        let typed = demonstration.steps.iter().filter(|step| step.action.action_type.fills());
        let typed = typed.flat_map(|step| step.action.texts()).map(|text| fold(text)).collect_vec();
        let lacking =
            named.values().filter(|value| task.find(&tokens(value)).is_empty() && !typed.contains(&fold(value)));
        let appendix = lacking.map(|value| format!("{SEPARATOR}\"{value}\"")).collect();
        Self { task: &demonstration.task, dates: dates.collect(), appendix }
    }

    pub fn text(&self) -> String {
        personal::replace_ranges(self.task, self.dates.iter().cloned()) + &self.appendix
    }

    /// From one that was made of [`Self::text`].
    pub fn instruction(&self, templated: &str) -> String {
        if self.task.trim().is_empty() {
            return String::new();
        }
        templated.split(SEPARATOR).next().unwrap_or_default().to_owned()
    }

    /// Forgets the relative dates that became no parameter, since a phrase such as "today's orders" is then only
    /// wording. Returns whether there were any.
    pub fn drop_unused_dates(&mut self, case: &Case) -> bool {
        let count = self.dates.len();
        self.dates
            .retain(|(_, date)| case.definition.parameters.iter().any(|it| it.required && has(case, &it.name, date)));
        self.dates.len() < count
    }

    /// So that a run which is told nothing does what the task said, for its own day.
    pub fn set_defaults(&self, case: &mut Case) {
        for (bytes, date) in &self.dates {
            let places = case.definition.parameters.iter().positions(|it| has(case, &it.name, date)).collect_vec();
            for place in places {
                case.definition.parameters[place].default = Some(ActionValue::Text(fold(&self.task[bytes.clone()])));
            }
        }
    }
}

fn has(case: &Case, name: &str, value: &str) -> bool {
    case.values.get(name).is_some_and(|own| own.texts() == [value])
}
