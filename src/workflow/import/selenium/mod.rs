//! Selenium IDE's `.side` files. Each test is followed as the IDE would run it, with its variables, windows and dialogs.

mod blocks;
mod checks;
mod commands;
mod input;
mod locators;

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use heck::ToSnakeCase;
use regex::Regex;
use serde::Deserialize;

use super::draft::{Carried, Draft};
use super::{MAX_RECORDINGS, MAX_STEPS, within_limit};
use crate::error::Result;
use crate::format::outline::Outline;
use crate::format::template;

/// How deep `run` and `times` may nest.
const MAX_DEPTH: usize = 16;
/// Of all tests, with variables filled in and `run` and `times` unrolled.
const MAX_CHARACTERS: usize = 16_000_000;
/// What a command counts for, besides its texts.
const COMMAND_CHARACTERS: usize = 200;

#[derive(Deserialize)]
pub struct Project {
    url: Option<String>,
    tests: Vec<Test>,
}

#[derive(Deserialize)]
struct Test {
    id: Option<String>,
    #[serde(default)]
    name: String,
    commands: Vec<Command>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Command {
    command: String,
    target: Option<String>,
    value: Option<String>,
    /// Pairs of a locator and the name of its strategy.
    targets: Vec<Vec<String>>,
    fallback_targets: Vec<Vec<String>>,
    skip: bool,
    opens_window: bool,
    window_handle_name: String,
}

/// A command with its variables filled in.
struct Step<'a> {
    name: &'a str,
    target: String,
    value: String,
    alternatives: Vec<String>,
}

struct Reader<'a> {
    project: &'a Project,
    draft: Draft,
    variables: HashMap<String, String>,
    deciding: &'a HashSet<String>,
    open_blocks: usize,
    windows: commands::Windows,
    dialogs: commands::Dialogs,
    mouse: input::Mouse,
    commands_read: usize,
    characters: &'a mut usize,
}

static VARIABLE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$\{([^{}]+)\}").expect("a valid pattern"));

pub fn read(project: &Project) -> Result<Vec<Draft>> {
    within_limit(project.tests.len(), MAX_RECORDINGS, "tests")?;
    let (mut characters, deciding) = (0, blocks::deciding_variables(project));
    let read_test = |test: &Test| {
        let mut reader = Reader {
            project,
            draft: Draft::titled(&test.name),
            variables: HashMap::new(),
            deciding: &deciding,
            open_blocks: 0,
            windows: Default::default(),
            dialogs: Default::default(),
            mouse: Default::default(),
            commands_read: 0,
            characters: &mut characters,
        };
        reader.follow(test, 0..test.commands.len(), 0)?;
        let carried = reader.end_test();
        reader.draft.record(carried);
        Ok(reader.draft)
    };
    project.tests.iter().map(read_test).collect()
}

impl Reader<'_> {
    fn follow(&mut self, test: &Test, mut lines: std::ops::Range<usize>, depth: usize) -> Result<()> {
        while let Some(line) = lines.next() {
            let command = &test.commands[line];
            let place = format!("test \"{}\", step {} ({})", test.name, line + 1, command.command);
            self.commands_read += 1;
            within_limit(self.commands_read, MAX_STEPS, "steps in one test, once `run` and `times` are unrolled")?;
            self.spend(COMMAND_CHARACTERS + place.len())?;
            self.draft.begin(place);
            let step = self.fill_in(command)?;
            let carried = match step.name {
                _ if !command.is_enabled() => self.draft.leave_out("it is disabled, or only a comment"),
                "if" | "elseIf" | "else" | "while" | "forEach" | "end" => self.carry_block(command),
                "run" | "times" | "do" if depth == MAX_DEPTH => {
                    Err("it calls itself, or is nested too deeply".to_owned())
                }
                "run" => match self.project.tests.iter().find(|other| other.is_called(&step.target)) {
                    Some(other) => Ok(self.follow(other, 0..other.commands.len(), depth + 1)?),
                    None => Err("the file has no test of that name".to_owned()),
                },
                "times" => match (step.target.trim().parse::<usize>(), block_length(&test.commands[lines.clone()])) {
                    (Ok(times), Some(length)) => {
                        let body = lines.start..lines.start + length;
                        lines.start = body.end + 1;
                        (0..times.min(MAX_STEPS)).try_for_each(|_| {
                            self.spend(1)?;
                            self.follow(test, body.clone(), depth + 1)
                        })?;
                        Ok(())
                    }
                    _ => Err("it needs a fixed number and an `end`".to_owned()),
                },
                // Its steps once, and then a loop of them.
                "do" => match block_length(&test.commands[lines.clone()]) {
                    Some(length) if test.commands[lines.start + length].command == "repeatIf" => {
                        let body = lines.start..lines.start + length;
                        lines.start = body.end + 1;
                        self.follow(test, body.clone(), depth + 1)?;
                        self.draft.begin(format!("test \"{}\", step {} (repeatIf)", test.name, body.end + 1));
                        let carried = self.carry_block(&test.commands[body.end]);
                        self.draft.record(carried);
                        self.follow(test, body, depth + 1)?;
                        self.carry_block(&Command { command: "end".to_owned(), ..Command::default() })
                    }
                    _ => Err("it needs a `repeatIf`".to_owned()),
                },
                _ => self.carry(&step).map(|()| self.note_opened_window(command)),
            };
            self.draft.record(carried);
        }
        Ok(())
    }

    fn fill_in<'c>(&mut self, command: &'c Command) -> Result<Step<'c>> {
        let alternatives = command.targets.iter().chain(&command.fallback_targets).filter_map(|pair| pair.first());
        Ok(Step {
            name: command.command.trim(),
            target: self.filled(command.target.as_deref().unwrap_or_default())?,
            value: self.filled(command.value.as_deref().unwrap_or_default())?,
            alternatives: alternatives.map(|locator| self.filled(locator)).collect::<Result<_>>()?,
        })
    }

    /// A variable that the test never set becomes a slot, and so a parameter. Keys are left for `sendKeys`.
    fn filled(&mut self, text: &str) -> Result<String> {
        let growth: usize =
            VARIABLE.captures_iter(text).filter_map(|found| self.variables.get(&found[1])).map(String::len).sum();
        self.spend(text.len() + growth)?;
        let filled = VARIABLE.replace_all(text, |found: &regex::Captures| match self.variables.get(&found[1]) {
            Some(value) => value.clone(),
            None if found[1].starts_with("KEY_") => found[0].to_owned(),
            None => slot(&found[1]),
        });
        Ok(filled.into_owned())
    }

    fn spend(&mut self, characters: usize) -> Result<()> {
        *self.characters += characters;
        within_limit(*self.characters, MAX_CHARACTERS, "characters, once `run`, `times` and variables are unrolled")
    }

    fn end_test(&mut self) -> Carried {
        if self.draft.faults.is_empty() {
            let actions: Vec<_> = self.draft.actions().cloned().collect();
            Outline::check(&actions).map_err(|(step, why)| format!("an `{}` {why}", actions[step].action_type))?;
        }
        self.mouse.expect_released()?;
        self.answer_open_dialog()?;
        self.dialogs.expect_no_plan()
    }
}

impl Test {
    fn is_called(&self, name: &str) -> bool {
        self.name == name || self.id.as_deref() == Some(name)
    }
}

impl Command {
    fn is_enabled(&self) -> bool {
        !self.skip && !self.command.trim().is_empty() && !self.command.starts_with("//")
    }
}

fn slot(variable: &str) -> String {
    template::slot(&variable.to_snake_case(), None)
}

/// How many commands come before the `end` of the block that they are in.
fn block_length(commands: &[Command]) -> Option<usize> {
    let mut open_blocks = 1;
    commands.iter().position(|command| {
        match command.command.as_str() {
            _ if !command.is_enabled() => {}
            "if" | "times" | "while" | "forEach" | "do" => open_blocks += 1,
            "end" | "repeatIf" => open_blocks -= 1,
            _ => {}
        }
        open_blocks == 0
    })
}
