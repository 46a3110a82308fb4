//! The JSON that Chrome DevTools' Recorder exports.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::draft::{Carried, Draft, NO_CODE, OWN_WINDOW, TABS_STAY, WAITS_BY_ITSELF};
use super::{MAX_STEPS, within_limit};
use crate::error::Result;
use crate::format::{ActionType, ActionValue};

#[derive(Deserialize)]
pub struct Recording {
    title: Option<String>,
    steps: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    #[serde(rename = "type")]
    kind: String,
    /// `main`, or the URL of another tab or frame.
    target: Option<String>,
    /// Alternatives; a list runs from an ancestor to the element.
    #[serde(default)]
    selectors: Vec<ActionValue>,
    url: Option<String>,
    value: Option<ActionValue>,
    key: Option<String>,
    button: Option<String>,
    y: Option<f64>,
    operator: Option<String>,
    count: Option<u64>,
    visible: Option<bool>,
    #[serde(default)]
    attributes: Map<String, Value>,
    #[serde(default)]
    properties: Map<String, Value>,
}

struct Reader {
    draft: Draft,
    away_from_main: bool,
    keys_down: BTreeSet<String>,
    /// Modifiers that were down at the last click. Their release was either lost or is still to come.
    down_at_click: Vec<String>,
    scrolled_to: HashMap<Option<String>, f64>,
}

const MODIFIERS: [&str; 4] = ["Control", "Alt", "Meta", "Shift"];

pub fn read(recording: Recording) -> Result<Draft> {
    within_limit(recording.steps.len(), MAX_STEPS, "steps")?;
    let mut reader = Reader {
        draft: Draft::titled(recording.title.as_deref().unwrap_or_default()),
        away_from_main: false,
        keys_down: BTreeSet::new(),
        down_at_click: Vec::new(),
        scrolled_to: HashMap::new(),
    };
    for (number, step) in (1..).zip(&recording.steps) {
        reader.draft.begin(format!("step {number} ({})", step.kind));
        let carried = reader.carry(step);
        reader.draft.record(carried);
    }
    Ok(reader.draft)
}

impl Reader {
    fn carry(&mut self, step: &Step) -> Carried {
        let selectors = step.selectors.iter().map(selector).filter(|selector| !selector.is_empty()).collect_vec();
        match step.kind.as_str() {
            "setViewport" | "emulateNetworkConditions" => return self.draft.leave_out(OWN_WINDOW),
            // Lighthouse's user flows add these to the Recorder's files.
            "startTimespan" | "endTimespan" | "startNavigation" | "endNavigation" | "snapshot" => {
                return self.draft.leave_out("it only marks a measurement");
            }
            "close" => return self.draft.leave_out(TABS_STAY),
            "keyUp" => return self.key_up(&key_name(step)?),
            _ => self.enter(step)?,
        }
        match step.kind.as_str() {
            "navigate" => self.draft.act(ActionType::Navigate, &[], step.url.as_deref()),
            "click" => self.click(step, &selectors),
            "doubleClick" => self.draft.act(ActionType::DoubleClick, &selectors, None),
            "hover" => self.draft.act(ActionType::Hover, &selectors, None),
            "change" => self.change(step, selectors),
            "keyDown" => self.key_down(key_name(step)?),
            "scroll" => self.scroll(step.y.unwrap_or_default(), &selectors),
            "waitForElement" => self.wait(step, &selectors),
            "waitForExpression" | "customStep" => Err(NO_CODE.to_owned()),
            _ => Err("there is no such step".to_owned()),
        }
    }

    /// A run follows the tab that it opens and searches every frame, so only the way back needs a step.
    fn enter(&mut self, step: &Step) -> Carried {
        let away = step.target.as_deref().is_some_and(|target| target != "main");
        if std::mem::replace(&mut self.away_from_main, away) && !away {
            self.draft.act(ActionType::SwitchTab, &[], Some("0"))?;
        }
        Ok(())
    }

    fn click(&mut self, step: &Step, selectors: &[String]) -> Carried {
        self.down_at_click.extend(MODIFIERS.iter().filter_map(|modifier| self.keys_down.take(*modifier)));
        match step.button.as_deref().unwrap_or("primary") {
            "primary" => self.draft.act(ActionType::Click, selectors, None),
            "secondary" => self.draft.act(ActionType::RightClick, selectors, None),
            "back" => self.draft.act(ActionType::Back, &[], None),
            button => Err(format!("no action uses the {button} button")),
        }
    }

    fn change(&mut self, step: &Step, mut selectors: Vec<String>) -> Carried {
        static SELECT: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"^(xpath/.*/|[^/]*[\s>])?select([#.:\[][^\s/]*)?$").expect("a valid pattern"));
        let value = step.value.as_ref().and_then(|value| value.texts().first()).ok_or("it has no value")?;
        // The recorder's text selector for a field is what the field held at the time.
        if selectors.iter().any(|selector| !selector.starts_with("text/")) {
            selectors.retain(|selector| !selector.starts_with("text/"));
        }
        if selectors.iter().any(|selector| SELECT.is_match(selector)) {
            self.draft.choose_by_value(&selectors, value)
        } else {
            self.draft.fill(&selectors, value)
        }
    }

    fn key_down(&mut self, key: String) -> Carried {
        self.down_at_click.clear();
        self.keys_down.insert(key.clone());
        match key.as_str() {
            modifier if MODIFIERS.contains(&modifier) => Ok(()),
            "CapsLock" | "NumLock" | "AltGraph" | "Dead" | "Process" | "Unidentified" => {
                self.draft.leave_out("it only shapes the text that is typed")
            }
            key => {
                let held = MODIFIERS.into_iter().filter(|modifier| self.keys_down.contains(*modifier));
                let chord = held.chain([key]).join("+");
                self.draft.act(ActionType::Press, &[], Some(&chord))
            }
        }
    }

    fn key_up(&mut self, key: &str) -> Carried {
        if self.down_at_click.iter().any(|modifier| modifier == key) {
            Err(format!("no action holds {key} during a click"))
        } else if self.keys_down.remove(key) {
            Ok(())
        } else {
            self.draft.leave_out("it releases a key that typed text")
        }
    }

    fn scroll(&mut self, y: f64, selectors: &[String]) -> Carried {
        let before = self.scrolled_to.insert(selectors.first().cloned(), y).unwrap_or_default();
        let direction = match y {
            ..=0.0 => "top",
            y if y < before => "up",
            _ => "down",
        };
        self.draft.act(ActionType::Scroll, selectors, Some(direction))
    }

    fn wait(&mut self, step: &Step, selectors: &[String]) -> Carried {
        let count = (step.operator.as_deref().unwrap_or(">="), step.count.unwrap_or(1));
        if step.visible == Some(false) || matches!(count, ("==" | "<=", 0)) {
            return self.draft.leave_out(WAITS_BY_ITSELF);
        }
        let text = ["innerText", "textContent", "value"].iter().find_map(|name| step.properties.get(*name)?.as_str());
        let other_conditions = step.attributes.len() + step.properties.len() - usize::from(text.is_some());
        if selectors.is_empty() || other_conditions > 0 || !matches!(count, (">=" | "==", 1)) {
            return Err("a wait is for one element and its text, not for counts, attributes or properties".to_owned());
        }
        self.draft.act(ActionType::Wait, selectors, text)
    }
}

/// Every selector enters shadow roots, so `pierce/` adds nothing.
fn selector(chain: &ActionValue) -> String {
    chain.texts().iter().map(|part| part.strip_prefix("pierce/").unwrap_or(part)).join(" >>> ")
}

/// Puppeteer takes a key's code for its name too.
fn key_name(step: &Step) -> Result<String, &'static str> {
    let key = step.key.as_deref().filter(|key| !key.is_empty()).ok_or("it names no key")?;
    let modifier = MODIFIERS.into_iter().find(|name| matches!(key.strip_prefix(name), Some("Left" | "Right")));
    let character = key.strip_prefix("Key").or(key.strip_prefix("Digit")).filter(|rest| rest.len() == 1);
    Ok(match key {
        " " => "Space".to_owned(),
        "NumpadEnter" | "\r" | "\n" => "Enter".to_owned(),
        _ => character.map_or_else(|| modifier.unwrap_or(key).to_owned(), str::to_lowercase),
    })
}
