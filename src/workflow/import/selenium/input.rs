//! Keys, mouse buttons and lists, which Selenium records in finer steps than actions have.

use heck::ToUpperCamelCase;
use itertools::Itertools;

use super::{Reader, Step, VARIABLE};
use crate::format::{Action, ActionType, ActionValue, Role};
use crate::import::draft::{Carried, FAKE_PATH, aims_at};

/// In pixels. A pressed button that travels further on one element is dragging part of it.
const MAX_CLICK_TRAVEL: f64 = 5.0;

#[derive(Default)]
pub struct Mouse {
    pressed: Option<(Vec<String>, Vec<f64>)>,
    /// How many actions there were when a press and release became a click.
    clicked_at: Option<usize>,
}

impl Mouse {
    pub fn expect_released(&mut self) -> Carried {
        self.pressed.take().map_or(Ok(()), |_| Err("no action keeps the mouse button down during a step".to_owned()))
    }
}

impl Reader<'_> {
    pub(super) fn mouse(&mut self, step: &Step) -> Carried {
        let selectors = step.selectors()?;
        let point = step.value.split(',').filter_map(|number| number.trim().parse().ok()).collect_vec();
        match (step.name.trim_end_matches("At"), self.mouse.pressed.take()) {
            ("mouseOver" | "mouseMove", None) => return self.draft.act(ActionType::Hover, &selectors, None),
            ("mouseOver" | "mouseMove", pressed) => self.mouse.pressed = pressed,
            ("mouseDown", None) => self.mouse.pressed = Some((selectors, point)),
            ("mouseUp", Some((from, _))) if from[0] != selectors[0] => {
                return self.draft.act(ActionType::Drag, &from, Some(&selectors[0]));
            }
            ("mouseUp", Some((_, start))) => {
                if start.iter().zip(point).any(|(from, to)| (from - to).abs() > MAX_CLICK_TRAVEL) {
                    return Err("no action drags by a distance".to_owned());
                }
                self.draft.act(ActionType::Click, &selectors, None)?;
                self.mouse.clicked_at = Some(self.draft.demonstration.steps.len());
            }
            _ => return Err("it is not part of a press and a release".to_owned()),
        }
        Ok(())
    }

    pub(super) fn click(&mut self, selectors: &[String]) -> Carried {
        // The IDE records a slow click as a press, a release and a click.
        if self.mouse.clicked_at.take() == Some(self.draft.demonstration.steps.len()) {
            self.draft.take_back_click(selectors);
        }
        let on_option = selectors[0].rsplit([' ', '/']).next().is_some_and(|last| last.starts_with("option"));
        let just_chose = self.draft.actions().next_back().is_some_and(|last| last.action_type == ActionType::Select);
        if just_chose && (on_option || self.draft.last_on(ActionType::Select, selectors).is_some()) {
            return self.draft.leave_out("it is part of the step before");
        }
        self.draft.act(ActionType::Click, selectors, None)
    }

    pub(super) fn select(&mut self, step: &Step) -> Carried {
        let selectors = step.selectors()?;
        let option = match step.value.split_once('=') {
            Some(("value", value)) if step.name == "select" => return self.draft.choose_by_value(&selectors, value),
            Some(("label" | "value", option)) => option,
            Some(("id" | "index", _)) => return Err("an option is chosen by its label or value".to_owned()),
            _ => &step.value,
        };
        self.draft.take_back_click(&selectors);
        if step.name == "select" {
            return self.draft.act(ActionType::Select, &selectors, Some(option));
        }
        let earlier = self.draft.actions().rfind(|it| it.action_type == ActionType::Select && aims_at(it, &selectors));
        let mut chosen = earlier.map(|action| action.texts().to_vec()).unwrap_or_default();
        match (step.name, chosen.iter().position(|label| label == option)) {
            ("addSelection", None) => chosen.push(option.to_owned()),
            ("addSelection", Some(_)) => {}
            (_, Some(index)) => _ = chosen.remove(index),
            (_, None) => return Err("the recording does not say which options stay chosen".to_owned()),
        }
        if self.draft.last_on(ActionType::Select, &selectors).is_some() {
            self.draft.take_back("a later step gives the final choice");
        }
        self.draft.act(ActionType::Select, &selectors, Some(option))?;
        self.draft.amend(|action| action.value = Some(ActionValue::List(chosen)));
        Ok(())
    }

    /// Text and `${KEY_…}`s. A modifier stays down to the end, and keys after the first go wherever the focus went.
    pub(super) fn keys(&mut self, step: &Step) -> Carried {
        let selectors = step.selectors()?;
        let mut texts = VARIABLE.split(&step.value);
        let text = texts.next().unwrap_or_default();
        if step.name != "sendKeys" {
            self.draft.fill(&selectors, text)?;
        } else if !text.is_empty() {
            self.append(&selectors, text)?;
        }
        let mut modifiers = Vec::new();
        let mut focus = &selectors[..];
        for (found, text) in VARIABLE.captures_iter(&step.value).zip(texts) {
            let key = key_name(found[1].trim_start_matches("KEY_"));
            let mut pressed = Vec::new();
            match key.as_str() {
                "Control" | "Shift" | "Alt" | "Meta" => modifiers.push(key.clone()),
                _ => pressed.push(key.clone()),
            }
            if !modifiers.is_empty() && text.chars().count() == 1 {
                pressed.push(text.to_owned());
            } else if !text.is_empty() && key != "Enter" {
                return Err("it types on after a key: give that text a step and a locator of its own".to_owned());
            }
            for key in &pressed {
                let chord = modifiers.iter().chain([key]).join("+");
                self.draft.act(ActionType::Press, std::mem::take(&mut focus), Some(&chord))?;
            }
            if !text.is_empty() && pressed == ["Enter"] {
                self.append(&selectors, text)?;
            }
        }
        Ok(())
    }

    /// `sendKeys` adds to a field's text, where `type` replaces it. Unless the test shows what the field holds, the
    /// two agree only on an empty field. Test: `send_keys_adds_to_known_text_and_else_needs_an_empty_field`.
    fn append(&mut self, selectors: &[String], text: &str) -> Carried {
        let leaves_it_alone = |action: &&Action| match action.action_type {
            ActionType::Type => !aims_at(action, selectors),
            ActionType::Click => aims_at(action, selectors),
            kind => kind.is(Role::Checks) || kind.is(Role::Reads) || action.only_leaves_a_field(),
        };
        let last = self.draft.actions().rev().find(|it| !leaves_it_alone(it)).filter(|it| aims_at(it, selectors));
        let (held, expects_empty) = match last.map(|action| (action, action.action_type, action.text())) {
            Some((typed, ActionType::Type, held)) => (held.to_owned(), typed.expects_empty),
            Some((_, ActionType::Press, "Control+a" | "Meta+a")) => (String::new(), false),
            _ => (String::new(), true),
        };
        self.spend(held.len()).map_err(|error| error.message)?;
        let follows_its_text = self.draft.last_on(ActionType::Type, selectors).is_some();
        // An earlier step that stays has filled the field by the time this one runs.
        let expects_empty = expects_empty && (held.is_empty() || follows_its_text);
        if expects_empty && !follows_its_text && !text.starts_with(FAKE_PATH) {
            // The keys before it must stay, since they may be what empties the field.
            self.draft.act(ActionType::Type, selectors, Some(text))?;
        } else {
            self.draft.fill(selectors, &(held + text))?;
        }
        self.draft.amend(|action| action.expects_empty = expects_empty);
        Ok(())
    }
}

fn key_name(selenium_name: &str) -> String {
    match selenium_name {
        "RETURN" => "Enter".to_owned(),
        "BKSP" | "BACK_SPACE" => "Backspace".to_owned(),
        "DEL" => "Delete".to_owned(),
        "ESC" => "Escape".to_owned(),
        "PGUP" => "PageUp".to_owned(),
        "PGDN" => "PageDown".to_owned(),
        "CTRL" => "Control".to_owned(),
        "COMMAND" => "Meta".to_owned(),
        "UP" | "DOWN" | "LEFT" | "RIGHT" => format!("Arrow{}", selenium_name.to_upper_camel_case()),
        name => name.to_upper_camel_case(),
    }
}
