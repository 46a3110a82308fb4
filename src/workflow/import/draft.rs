//! A demonstration in the making: what the forms have in common.

use itertools::Itertools;

use super::{MAX_STEPS, secrets, within_limit};
use crate::error::Result;
use crate::format::{Action, ActionType, DemonstratedStep, Demonstration, Locale, validation};

/// `Err` says why the step cannot be carried over. It never quotes what was typed.
pub type Carried = Result<(), String>;

pub const WAITS_BY_ITSELF: &str = "a replay waits for the page to settle by itself";
pub const OWN_WINDOW: &str = "a replay has its own window and network";
pub const NO_CODE: &str = "workflows run no code";
pub const TABS_STAY: &str = "tabs close when the run ends";
/// How a browser begins the value of a file input.
pub const FAKE_PATH: &str = r"C:\fakepath\";

#[derive(Default)]
pub struct Draft {
    pub demonstration: Demonstration,
    pub faults: Vec<String>,
    left_out: Vec<String>,
    /// Names the step being read, such as `step 3 (click)`.
    place: String,
    /// Where each of the demonstration's steps came from.
    places: Vec<String>,
}

impl Draft {
    pub fn titled(title: &str) -> Self {
        let title = Some(title.trim().to_owned()).filter(|title| !title.is_empty());
        let task = title.clone().unwrap_or_else(|| "Imported recording".to_owned());
        Self { demonstration: Demonstration { task, title, ..Demonstration::default() }, ..Self::default() }
    }

    pub fn of_demonstration(demonstration: Demonstration) -> Result<Self> {
        within_limit(demonstration.steps.len(), MAX_STEPS, "steps")?;
        demonstration.locale.iter().try_for_each(Locale::check)?;
        let faults =
            demonstration.steps.iter().enumerate().filter(|(_, step)| !step.failed).filter_map(|(index, step)| {
                Some(format!("step {} ({}): {}", index + 1, step.action.action_type, check(&step.action).err()?))
            });
        Ok(Self { faults: faults.collect(), demonstration, ..Self::default() })
    }

    /// What follows belongs to the step that `place` names.
    pub fn begin(&mut self, place: String) {
        self.place = place;
    }

    pub fn record(&mut self, carried: Carried) {
        if let Err(reason) = carried {
            self.faults.push(format!("{}: {reason}", self.place));
        }
    }

    pub fn leave_out(&mut self, reason: &str) -> Carried {
        self.left_out.push(format!("{}: {reason}", self.place));
        Ok(())
    }

    pub fn push(&mut self, action: Action) -> Carried {
        if action.action_type == ActionType::Navigate && is_browser_page(action.text()) {
            return self.leave_out("it opens the browser's own page");
        }
        check(&action)?;
        self.demonstration.steps.push(DemonstratedStep { action, ..DemonstratedStep::default() });
        self.places.push(self.place.clone());
        Ok(())
    }

    /// The first selector is the target, and the rest are its alternatives.
    pub fn act(&mut self, action_type: ActionType, selectors: &[String], value: Option<&str>) -> Carried {
        let mut selectors = selectors.iter().unique();
        let action = Action::new(action_type, selectors.next().map(String::as_str), value);
        self.push(Action { other_targets: selectors.cloned().collect(), ..action })
    }

    /// Changes the action that was just added.
    pub fn amend(&mut self, change: impl FnOnce(&mut Action)) {
        if let Some(step) = self.demonstration.steps.last_mut() {
            change(&mut step.action);
        }
    }

    /// Recorders note a field's text again and again while it is edited; only the last text counts.
    pub fn fill(&mut self, selectors: &[String], text: &str) -> Carried {
        if text.starts_with(FAKE_PATH) {
            return Err("the recording does not hold the file that it uploads".to_owned());
        }
        let keys = self.actions().rev().take_while(|action| is_editing_key(action)).count();
        let earlier = self.actions().rev().nth(keys).filter(|action| aims_at(action, selectors));
        let superseded = earlier.map_or(0, |action| keys + usize::from(action.action_type == ActionType::Type));
        for _ in 0..superseded {
            self.take_back("a later step gives the field's final text");
        }
        self.act(ActionType::Type, selectors, Some(text))
    }

    /// Chooses an option by its `value`. A number is left to `type`, which does not take it for another's label.
    pub fn choose_by_value(&mut self, selectors: &[String], value: &str) -> Carried {
        self.take_back_click(selectors);
        let is_number = value.chars().all(|c| c.is_ascii_digit());
        self.act(if is_number { ActionType::Type } else { ActionType::Select }, selectors, Some(value))
    }

    /// Recorders note the clicks that make up a double click, or open a list, as steps of their own.
    pub fn take_back_click(&mut self, selectors: &[String]) {
        if self.last_on(ActionType::Click, selectors).is_some() {
            self.take_back("it is part of the next step");
        }
    }

    pub fn take_back(&mut self, reason: &str) {
        self.demonstration.steps.pop();
        self.left_out.extend(self.places.pop().map(|place| format!("{place}: {reason}")));
    }

    /// The last action, if it is of this type and on this element.
    pub fn last_on(&self, action_type: ActionType, selectors: &[String]) -> Option<&Action> {
        self.actions().next_back().filter(|action| action.action_type == action_type && aims_at(action, selectors))
    }

    pub fn actions(&self) -> impl DoubleEndedIterator<Item = &Action> {
        self.demonstration.steps.iter().map(|step| &step.action)
    }

    pub fn finish(mut self) -> Result<(Demonstration, Vec<String>)> {
        let Demonstration { task, title, steps, .. } = &self.demonstration;
        within_limit(steps.len(), validation::MAX_ACTIONS, "actions in one recording")?;
        for text in [task].into_iter().chain(title) {
            within_limit(text.chars().count(), validation::MAX_TEXT_CHARS, "characters in a task or title")?;
        }
        secrets::mask(&mut self.demonstration)?;
        Ok((self.demonstration, self.left_out))
    }
}

/// Two fields may share a label, but not their first selector and its first alternative too.
pub fn aims_at(action: &Action, selectors: &[String]) -> bool {
    action.target.as_ref() == selectors.first()
        && action.other_targets.first().zip(selectors.iter().unique().nth(1)).is_none_or(|(old, new)| old == new)
}

fn check(action: &Action) -> Carried {
    validation::check_action(action).map_err(|error| error.message)
}

fn is_browser_page(url: &str) -> bool {
    ["about:", "chrome:", "edge:"].iter().any(|scheme| url.starts_with(scheme))
}

fn is_editing_key(action: &Action) -> bool {
    let key = action.text().rsplit_once('+').map_or(action.text(), |(_, key)| key);
    action.action_type == ActionType::Press
        && (key.chars().count() <= 1
            || ["Backspace", "Delete", "Space", "ArrowLeft", "ArrowRight", "Home", "End"].contains(&key))
}
