//! What a teacher should look at before a proposal is saved.

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::generalizer::{ADDRESS_PART, decoded};
use super::page_data::has_digit;
use super::task::Task;
use crate::format::{Action, ActionType, Definition, template};
use crate::lexicon::{List, Meaning, Voice};
use crate::personal;

/// A part of an address with this many digits is an id, whatever it is called.
const DIGITS_OF_AN_ID: usize = 4;

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Doubt {
    /// Words of the task that look like a value, and that every run will take as they are.
    FixedValue { text: String },
    /// A parameter that a caller must give, although the task did not.
    NotInTask { parameter: String },
    /// A value that no step uses, so that another changes nothing.
    Unused { parameter: String },
    /// An id in the start page's address, so that every run may open the same record.
    FixedAddress { text: String },
    /// The instruction has a wildcard, which no task fits.
    NoTaskFits,
    /// A calendar that a run cannot turn. Steps count from 1.
    FixedMonth { step: usize },
    /// A command that sounds like a change, and that was learned as a read.
    MayWrite { step: usize },
    /// The recording had no traffic, so there is nothing to compare a write with.
    UncheckedWrites,
}

impl Doubt {
    fn in_words(&self) -> String {
        match self {
            Self::FixedValue { text } => format!("\"{text}\" stays the same in every run."),
            Self::NotInTask { parameter } => {
                format!("The task does not give `{parameter}`, so every run must be told it.")
            }
            Self::Unused { parameter } => format!("No step uses `{parameter}`, so its value changes nothing."),
            Self::FixedAddress { text } => format!(
                "\"{text}\" stays in the start page's address in every run. If it names a record, put it in the task."
            ),
            Self::NoTaskFits => "No step uses a date or a name of the task, so only an invoke can start the workflow. \
                                 Check that it did not decide what was clicked."
                .to_owned(),
            Self::FixedMonth { step } => format!(
                "No step turns the calendar, so step {step} stops a run whose date is not in the month that it opens on."
            ),
            Self::MayWrite { step } => format!(
                "Step {step} sounds like a change, but counts as a read: a trial sends it, and a retry repeats it. \
                 If it saves something, mark it so."
            ),
            Self::UncheckedWrites => "The recording has no requests to compare with, so writes are sent unchecked \
                                      until a run has succeeded. Check that first run in the portal."
                .to_owned(),
        }
    }
}

/// Each with its `message`.
pub fn doubts(definition: &Definition) -> Vec<Value> {
    let with_message = |doubt: Doubt| {
        let mut json = json!(doubt);
        json["message"] = doubt.in_words().into();
        json
    };
    find(definition).into_iter().map(with_message).collect()
}

fn find(definition: &Definition) -> Vec<Doubt> {
    let instruction = definition.instruction.as_deref().unwrap_or_default();
    let task = Task::new(instruction);
    let shaped = personal::shaped(instruction).into_iter().map(|(bytes, _)| task.span_of(&bytes));
    let numbers = (0..task.tokens.len()).filter(|at| has_digit(task.key(Some(*at)))).map(|at| at..at + 1);
    let spans = task.quoted.iter().cloned().chain(shaped).chain(task.names()).chain(numbers);
    let fixed = spans.filter(|span| !span.is_empty() && !task.text_of(span).contains("{{"));
    let fixed = fixed.sorted_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    let outermost = fixed.coalesce(|one, next| if next.start < one.end { Ok(one) } else { Err((one, next)) });
    let fixed = outermost.map(|span| Doubt::FixedValue { text: task.text_of(&span).to_owned() });

    let given = template::slots(instruction).into_iter().map(|slot| slot.name).collect_vec();
    let needed = definition.parameters.iter().filter(|it| it.must_be_given() && !given.contains(&it.name.as_str()));
    let needed = needed.map(|parameter| Doubt::NotInTask { parameter: parameter.name.clone() });
    let unused = definition.parameters.iter().filter(|it| !it.required && it.default.is_none() && !it.secret);
    let unused = unused.map(|parameter| Doubt::Unused { parameter: parameter.name.clone() });
    let mut doubts = fixed.chain(needed).chain(unused).collect_vec();

    let actions = &definition.actions;
    doubts.extend(ids_in_start_address(actions).into_iter().map(|text| Doubt::FixedAddress { text }));
    doubts.extend(instruction.contains(template::WILDCARD).then_some(Doubt::NoTaskFits));
    doubts.extend(unturned_calendars(actions).map(|index| Doubt::FixedMonth { step: index + 1 }));
    doubts.extend(unmarked_write(actions).map(|index| Doubt::MayWrite { step: index + 1 }));
    let is_unchecked = actions.iter().any(Action::submits) && actions.iter().all(|action| action.witness().is_none());
    doubts.extend(is_unchecked.then_some(Doubt::UncheckedWrites));
    doubts
}

/// Versions, page sizes, file names and campaign tags have digits too, and name no record.
fn ids_in_start_address(actions: &[Action]) -> Vec<String> {
    let Some(start) = actions.first().filter(|first| first.action_type == ActionType::Navigate) else {
        return Vec::new();
    };
    let address = template::rewrite(start.text(), |_| Some(String::new()));
    let (mut ids, mut previous) = (Vec::new(), String::new());
    for part in ADDRESS_PART.captures_iter(&address) {
        let Some(text) = decoded(&part) else { continue };
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        let is_long = digits >= DIGITS_OF_AN_ID && !text.contains('.');
        let is_id = match part.name("value") {
            Some(_) if previous.starts_with("utm_") || ["v", "_", "limit", "client_id"].contains(&&*previous) => false,
            Some(_) => is_long || digits > 0 && previous.ends_with("id"),
            None => is_long || digits == text.len(),
        };
        previous = text.to_lowercase();
        ids.extend(is_id.then_some(text));
    }
    ids.into_iter().unique().collect()
}

/// The steps that check which month is shown, where no loop has turned to it.
fn unturned_calendars(actions: &[Action]) -> impl Iterator<Item = usize> {
    let checks_a_month = |action: &Action| {
        let format = template::only_slot(action.text()).and_then(|slot| slot.format).unwrap_or_default();
        action.action_type == ActionType::Assert
            && action.target.is_none()
            && format.contains("%Y")
            && !["%d", "%-d"].iter().any(|day| format.contains(day))
    };
    actions.iter().take_while(|action| action.action_type != ActionType::Until).positions(checks_a_month)
}

/// Only the last command counts: an earlier "Add" or "Delete" opens the form or the question that a later one sends.
fn unmarked_write(actions: &[Action]) -> Option<usize> {
    let (index, last) =
        actions.iter().enumerate().rfind(|(_, it)| it.action_type.is_input() && it.only_if.is_none())?;
    let says_so = Meaning::of(&last.elements.first()?.name, Voice::Command).says_any(List::WritingVerbs);
    let sends = !last.witness()?.requests.is_empty();
    let any_writes = actions.iter().any(|it| it.only_if.is_none() && it.expect.as_ref().is_some_and(|it| it.writes));
    (last.submits() && says_so && sends && !any_writes).then_some(index)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn doubts_of(instruction: &str, actions: Value) -> Vec<Doubt> {
        find(&serde_json::from_value(json!({"name": "a", "instruction": instruction, "actions": actions})).unwrap())
    }

    fn click(name: &str, writes: bool) -> Value {
        let expect = json!({"writes": writes, "witness": {"requests": [{"method": "GET", "path": "/do"}]}});
        json!({"action_type": "click", "elements": [{"role": "link", "name": name}], "expect": expect})
    }

    #[test]
    fn an_id_that_stays_in_the_start_address_is_a_doubt() {
        for (rest, id) in [
            ("orders/7/edit", Some("7")),
            ("#/case/a81f-22c9", Some("a81f-22c9")),
            ("edit?customerId=42&page=2", Some("42")),
            ("show?ref=INV-20417", Some("INV-20417")),
            ("orders/{{order_2031}}", None),
            ("v2/oauth2/form1040.html?page=2&limit=1000&v=20310314&utm_campaign=fall2031", None),
        ] {
            let actions = json!([{"action_type": "navigate", "value": format!("https://p1.test:8443/{rest}")}]);
            let expected = Vec::from_iter(id.map(|id| Doubt::FixedAddress { text: id.to_owned() }));
            assert_eq!(doubts_of("Open it", actions), expected, "{rest}");
        }
    }

    #[test]
    fn an_instruction_that_no_task_fits_is_a_doubt() {
        assert_eq!(doubts_of("Open the report of {{*}}", json!([])), [Doubt::NoTaskFits]);
    }

    #[test]
    fn a_calendar_that_nothing_turns_is_a_doubt() {
        for format in ["%B %Y", "day_first|de|%B %Y", "es|%B de %Y"] {
            let check = json!({"action_type": "assert", "value": template::slot("day", Some(format))});
            assert_eq!(doubts_of("Book it", json!([check])), [Doubt::FixedMonth { step: 1 }]);
            assert_eq!(doubts_of("Book it", json!([{"action_type": "until"}, {"action_type": "end"}, check])), []);
        }
    }

    #[test]
    fn a_last_command_that_sounds_like_an_unmarked_write_is_a_doubt() {
        assert_eq!(doubts_of("Do it", json!([click("Archive", false)])), [Doubt::MayWrite { step: 1 }]);
        for actions in [
            json!([click("Archive", true)]),
            json!([click("Delete", false), click("Yes", true)]),
            json!([click("Search", false)]),
        ] {
            assert_eq!(doubts_of("Do it", actions), []);
        }
    }

    #[test]
    fn a_recording_without_traffic_is_a_doubt() {
        assert_eq!(doubts_of("Do it", json!([{"action_type": "click", "target": "#go"}])), [Doubt::UncheckedWrites]);
    }
}
