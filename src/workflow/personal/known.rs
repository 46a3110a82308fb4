//! Finding values that the organization is known to hold in the texts of a workflow.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Finding, Literal, is_interface_text, literals, without_slots};
use crate::format::{ActionType, Condition, Definition, Redactor, UrlLogin, template};
use crate::text::{fold, stands_alone};

pub const RUN_VALUE: &str = "run_value";
const USER_NAME: &str = "user_name";
/// Anything shorter is in a workflow by chance.
const FEWEST_LETTERS: usize = 3;
const FEWEST_DIGITS: usize = 4;

pub struct Search<'a> {
    definition: &'a Definition,
    /// Each with its words between spaces.
    texts: Vec<(Literal, String)>,
    /// The words of all, which rules out most values at once.
    words: HashSet<String>,
    findings: Vec<Finding>,
}

impl<'a> Search<'a> {
    pub fn new(definition: &'a Definition) -> Self {
        let with_words = |literal: Literal| {
            let decoded = percent_encoding::percent_decode_str(&literal.text).decode_utf8_lossy().into_owned();
            (literal, spaced(&without_slots(&decoded)))
        };
        let texts = literals(definition).into_iter().map(with_words).collect_vec();
        let words = texts.iter().flat_map(|(_, words)| words.split_whitespace()).map(str::to_owned).collect();
        let mut search = Self { definition, texts, words, findings: Vec::new() };
        search.own_logins();
        search
    }

    pub fn secret(&mut self, secret: &str) {
        let mut redactor = Redactor::default();
        redactor.add("secret", secret);
        for (Literal { path, text }, _) in &self.texts {
            let mut hidden = without_slots(text);
            // A password that is a plain word may be the caption of a button, too.
            let is_the_authors = !path.starts_with("actions[") || path.ends_with("].value") && !text.contains("://");
            let is_a_name = path.starts_with("parameters[") && path.ends_with("name") || path.starts_with("origins");
            if is_the_authors && !is_a_name {
                redactor.text(&mut hidden)
            } else {
                redactor.interface(&mut hidden)
            }
            if hidden != without_slots(text) {
                self.findings.push(Finding { path: path.clone(), kind: "secret".to_owned() });
            }
        }
    }

    /// What a run gave the parameter.
    pub fn parameter(&mut self, name: &str, value: &str) {
        let signs_in = self.login_parameters().contains(&name);
        self.value(if signs_in { USER_NAME } else { RUN_VALUE }, value);
    }

    pub fn user_name(&mut self, name: &str) {
        self.value(USER_NAME, name);
    }

    pub fn run_value(&mut self, value: &str) {
        self.value(RUN_VALUE, value);
    }

    pub fn findings(self) -> Vec<Finding> {
        self.findings.into_iter().unique_by(|finding| (finding.path.clone(), finding.kind.clone())).collect()
    }

    fn value(&mut self, kind: &str, value: &str) {
        let words = spaced(value);
        if !words.split_whitespace().all(|word| self.words.contains(word)) || !is_telling(value) {
            return;
        }
        for (literal, _) in self.texts.iter().filter(|(_, text)| text.contains(&words)) {
            let finding = Finding { path: literal.path.clone(), kind: kind.to_owned() };
            if !self.findings.contains(&finding) {
                self.findings.push(finding);
            }
        }
    }

    fn login_parameters(&self) -> Vec<&'a str> {
        let steps = self.definition.actions.iter().filter(|action| action.only_if == Some(Condition::SignedOut));
        let typed = steps.filter(|action| action.action_type == ActionType::Type);
        typed.flat_map(|action| template::slots(action.text())).map(|slot| slot.name).collect()
    }

    /// What the workflow itself signs in with is a user's, however ordinary a word it is.
    fn own_logins(&mut self) {
        let (definition, names) = (self.definition, self.login_parameters());
        let typed = definition.actions.iter().enumerate().filter_map(|(index, action)| {
            let name = match action.action_type {
                ActionType::Navigate => UrlLogin::of(action.text())?.username,
                ActionType::Type if action.only_if == Some(Condition::SignedOut) => action.text().to_owned(),
                _ => return None,
            };
            Some((format!("actions[{index}].value"), without_slots(&name)))
        });
        let of_login = definition.parameters.iter().enumerate().filter(|(_, it)| names.contains(&it.name.as_str()));
        let defaults = of_login.filter_map(|(index, it)| {
            Some((format!("parameters[{index}].default"), it.default.as_ref()?.texts().concat()))
        });
        for (path, name) in typed.chain(defaults).filter(|(_, name)| !name.trim().is_empty()).collect_vec() {
            self.findings.push(Finding { path, kind: USER_NAME.to_owned() });
            self.user_name(&name);
        }
    }
}

fn is_telling(value: &str) -> bool {
    let count = |kind: fn(char) -> bool| value.matches(kind).count();
    let has_words = count(char::is_alphabetic) >= FEWEST_LETTERS || count(stands_alone) > 1;
    count(char::is_numeric) >= FEWEST_DIGITS
        || (has_words && (count(char::is_numeric) > 0 || !is_interface_text(value)))
}

/// Folded, with a space around each word, and around each letter of a script that has no spaces.
fn spaced(text: &str) -> String {
    let or_space = |letter: char| match letter {
        _ if stands_alone(letter) => format!(" {letter} "),
        _ if letter.is_alphanumeric() => letter.to_string(),
        _ => " ".to_owned(),
    };
    format!(" {} ", fold(text).chars().map(or_space).collect::<String>().split_whitespace().join(" "))
}
