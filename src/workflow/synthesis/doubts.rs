//! What a teacher should look at before a proposal is saved.

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::page_data::has_digit;
use super::task::Task;
use crate::format::{Definition, template};
use crate::personal;

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Doubt {
    /// Words of the task that look like a value, and that every run will take as they are.
    FixedValue { text: String },
    /// A parameter that a caller must give, although the task did not.
    NotInTask { parameter: String },
    /// A value that no step uses, so that another changes nothing.
    Unused { parameter: String },
}

impl Doubt {
    fn in_words(&self) -> String {
        match self {
            Self::FixedValue { text } => format!("\"{text}\" stays the same in every run."),
            Self::NotInTask { parameter } => {
                format!("The task does not give `{parameter}`, so every run must be told it.")
            }
            Self::Unused { parameter } => format!("No step uses `{parameter}`, so its value changes nothing."),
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
    fixed.chain(needed).chain(unused.map(|parameter| Doubt::Unused { parameter: parameter.name.clone() })).collect()
}
