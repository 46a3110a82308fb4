//! `if`, `while`, `do` and `forEach`, where their conditions compare one variable with a value or another.

use std::collections::HashSet;
use std::sync::LazyLock;

use heck::ToSnakeCase;
use regex::Regex;

use super::{Command, Project, Reader, VARIABLE, slot};
use crate::format::{Action, ActionType, Operator, Predicate, Reading};
use crate::import::draft::{Carried, NO_CODE};

/// As the IDE stops a loop by default.
const MAX_TURNS: u32 = 1000;

static COMPARISON: LazyLock<Regex> = LazyLock::new(|| {
    let side = r#"(\$\{[^{}]+\}|"[^"\\]*"|'[^'\\]*'|-?\d+(?:\.\d+)?)"#;
    Regex::new(&format!(r"^\s*{side}\s*(===?|!==?|[<>]=?)\s*{side}\s*;?\s*$")).expect("a valid pattern")
});

/// The variables that decide which steps run. They stay slots, and so become parameters.
pub(super) fn deciding_variables(project: &Project) -> HashSet<String> {
    let commands = project.tests.iter().flat_map(|test| &test.commands).filter(|command| command.is_enabled());
    let names = commands.flat_map(|command| match (command.command.trim(), command.target.as_deref()) {
        ("if" | "elseIf" | "while" | "repeatIf", Some(code)) => {
            VARIABLE.captures_iter(code).map(|found| found[1].to_owned()).collect()
        }
        ("forEach", Some(list)) => vec![list.to_owned()],
        _ => Vec::new(),
    });
    names.collect()
}

impl Reader<'_> {
    pub(super) fn carry_block(&mut self, command: &Command) -> Carried {
        let (name, code) = (command.command.trim(), command.target.as_deref().unwrap_or_default());
        self.answer_open_dialog()?;
        match name {
            "if" | "while" | "repeatIf" | "forEach" => self.open_blocks += 1,
            "end" => self.open_blocks = self.open_blocks.checked_sub(1).ok_or("it closes no block")?,
            _ => {}
        }
        let asking =
            |kind, condition: Predicate| Action { condition: Some(condition.into()), ..Action::new(kind, None, None) };
        self.draft.push(match name {
            "if" => asking(ActionType::If, condition(code, false)?),
            "elseIf" => asking(ActionType::Else, condition(code, false)?),
            "else" => Action::new(ActionType::Else, None, None),
            "while" | "repeatIf" => {
                Action { max_turns: Some(MAX_TURNS), ..asking(ActionType::Until, condition(code, true)?) }
            }
            "forEach" => {
                let item = command.value.as_deref().unwrap_or_default();
                self.variables.remove(item);
                Action { item: Some(item.to_snake_case()), ..Action::new(ActionType::ForEach, None, Some(&slot(code))) }
            }
            _ => Action::new(ActionType::End, None, None),
        })
    }

    /// `store` and `storeJson`. A workflow has no assignment, so a variable's value is settled as the test is read.
    pub(super) fn store(&mut self, variable: &str, value: &str, is_json: bool) -> Carried {
        let is_a_list = || serde_json::from_str::<Vec<String>>(value).is_ok() && self.deciding.contains(variable);
        let decides = self.deciding.contains(variable);
        if self.open_blocks > 0 || (decides && (self.variables.contains_key(variable) || value.contains("{{"))) {
            return Err(
                "its variable would change as the workflow runs, which only one that is read from the page can".into(),
            );
        }
        if is_json && !is_a_list() {
            return Err("only a list of texts for a `forEach` can be a parameter".to_owned());
        }
        self.variables.insert(variable.to_owned(), if decides { slot(variable) } else { value.to_owned() });
        if !decides {
            self.draft.demonstration.seed_data.insert(variable.to_snake_case(), value.to_owned());
        }
        Ok(())
    }
}

fn condition(code: &str, is_negated: bool) -> Result<Predicate, String> {
    use Operator::*;
    let is_code =
        || format!("its condition is more than one comparison of variables, texts and numbers, and {NO_CODE}");
    let (_, [left, operator, right]) = COMPARISON.captures(code).ok_or_else(is_code)?.extract();
    let (holds, fails) = match operator {
        "==" | "===" => (Equals, NotEquals),
        "!=" | "!==" => (NotEquals, Equals),
        "<" => (LessThan, AtLeast),
        "<=" => (AtMost, GreaterThan),
        ">" => (GreaterThan, AtMost),
        _ => (AtLeast, LessThan),
    };
    let has_a_number = [left, right].iter().any(|side| side.parse::<f64>().is_ok());
    if holds.orders() && !has_a_number {
        return Err("its condition may order texts by their letters; compare with a number".to_owned());
    }
    let side = |side: &str| {
        let text = if side.starts_with(['"', '\'']) { &side[1..side.len() - 1] } else { side };
        Some(VARIABLE.replace_all(text, |found: &regex::Captures| slot(&found[1])).into_owned())
    };
    let compare_as = if has_a_number { Reading::Number } else { Reading::ExactText };
    Ok(Predicate { left: side(left), operator: if is_negated { fails } else { holds }, right: side(right), compare_as })
}
