//! What a successful run adds to its workflow: heals, and elements and witnesses for actions that had none.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use crate::format::template::{self, Pattern};
use crate::format::{Action, ActionType, Repeat, Role, Values};
use crate::lexicon::{Class, Meaning, Voice};
use crate::matching::{self, Wanted};
use crate::page::{Element, NodeId, NodeKind, Page, Position, Snapshot};
use crate::personal::words::is_common;
use crate::proof::{self, Entry, Expectation};
use crate::synthesis::{self, Generalizer, Observed, Sequel};
use crate::text::fold;

/// The demonstration's fingerprint, and the latest heals.
const MOST_FINGERPRINTS: usize = 6;

#[derive(Debug, Clone, PartialEq)]
pub struct Learned {
    pub actions: Vec<Action>,
    pub summary: String,
    /// From 1.
    pub healed_steps: Vec<usize>,
    /// It changes what the workflow does, as a heal never may.
    pub is_an_edit: bool,
}

pub struct Observation {
    pub step: usize,
    pub node: Option<NodeId>,
    pub healed: bool,
    /// The values that the page has been given. It can show `others` only by chance.
    pub values: Values,
    pub others: Values,
    /// Those of `values` that a request may carry.
    pub given: Values,
    pub entered: Vec<Entry>,
    pub before_choosing: Option<Arc<Snapshot>>,
    pub before: Arc<Snapshot>,
    pub after: Option<Arc<Snapshot>>,
    pub sequel: Option<Sequel>,
}

#[derive(Default)]
pub struct Learner {
    by_step: BTreeMap<usize, Observation>,
    /// The last step that acted, if it is observed.
    open: Option<usize>,
    /// Constants that a confirmed write did not have, by step and request. They are the page's own after all.
    varying: Vec<(usize, usize, proof::Field)>,
    /// The name under which the step just taken reads.
    pub last_extract: Option<String>,
    /// Everything that was read, which is data wherever else it shows.
    pub extracted: Vec<String>,
}

impl Learner {
    pub fn note(&mut self, action: &Action, mut observation: Observation) {
        self.last_extract = (action.action_type == ActionType::Extract).then(|| action.text().to_owned());
        let (kind, only_checks) = (action.action_type, action.action_type.is(Role::Checks));
        if !only_checks
            && !kind.is(Role::Reveals)
            && let Some(earlier) = self.open.and_then(|step| self.by_step.get_mut(&step))
        {
            let node = observation.node.and_then(|node| observation.before.node(node));
            earlier.sequel.get_or_insert(Sequel::of(&earlier.before, kind, node));
        }
        if !kind.is_passive() && !kind.is(Role::Reveals) {
            self.open = Some(observation.step);
        }
        let has_nothing_remembered = action.witness().is_none()
            || (action.elements.is_empty() && observation.node.is_some() && kind != ActionType::Dialog);
        if self.last_extract.is_some() {
            observation.after = Some(observation.before.clone());
        }
        let is_news = match self.by_step.get(&observation.step) {
            Some(earlier) => observation.healed && (!earlier.healed || earlier.after.is_none()),
            None => observation.healed || has_nothing_remembered,
        };
        if is_news && !only_checks {
            self.by_step.insert(observation.step, observation);
        }
    }

    /// The page as a step left it, once its effect is confirmed.
    pub fn conclude(&mut self, step: usize, action: &Action, page: &Arc<Snapshot>) {
        if let Some(observation) = self.by_step.get_mut(&step) {
            observation.after.get_or_insert_with(|| page.clone());
        }
        for write in page.activity.writes() {
            let Some((_, index)) = write.exchange.filter(|(own, _)| *own == step) else { continue };
            let Some(exchange) =
                action.witness().and_then(|witness| witness.requests.get(index)).filter(|it| it.is_key)
            else {
                continue;
            };
            self.varying.extend(proof::lost_constants(write, exchange).into_iter().map(|field| (step, index, field)));
        }
    }

    pub fn apply_to(&self, actions: &[Action]) -> Option<Learned> {
        let mut taught = actions.to_vec();
        let (mut heals, mut healed_steps, mut first_learned) = (Vec::new(), Vec::new(), Vec::new());
        for observation in self.by_step.values() {
            let action = &mut taught[observation.step];
            let mut generalizer = Generalizer::new(
                &observation.values,
                [&*observation.before].into_iter().chain(observation.after.as_deref()),
            );
            self.extracted
                .iter()
                .chain(observation.others.values().flat_map(|value| value.texts()))
                .for_each(|text| generalizer.treat_as_data(text));
            if (observation.healed || action.elements.is_empty())
                && let Some(fingerprint) = observation.fingerprint(action, &generalizer)
                && !action.elements.contains(&fingerprint)
            {
                if observation.healed {
                    heals.push(summarize(observation.step, action, &fingerprint));
                    healed_steps.push(observation.step + 1);
                }
                if action.elements.len() >= MOST_FINGERPRINTS {
                    action.elements.remove(1);
                }
                action.elements.push(fingerprint);
            }
            if action.witness().is_none() {
                action.expect = observation.expectation(action, &generalizer).or(action.expect.take());
            }
            if *action != actions[observation.step] && !healed_steps.contains(&(observation.step + 1)) {
                first_learned.push(observation.step + 1);
            }
        }
        if !first_learned.is_empty() {
            synthesis::settle_writes(&mut taught);
        }
        for (step, index, field) in &self.varying {
            let witness = taught[*step].expect.as_mut().and_then(|expect| expect.witness.as_mut());
            witness
                .and_then(|witness| witness.requests.get_mut(*index))
                .into_iter()
                .for_each(|it| it.constants.retain(|own| own != field));
        }
        let varying = self
            .varying
            .iter()
            .map(|(step, _, field)| format!("The field `{}` of step {} varies.", field.name, step + 1));
        let plural = if first_learned.len() == 1 { "" } else { "s" };
        let learned = (!first_learned.is_empty())
            .then(|| format!("Learned the elements and effects of step{plural} {}.", first_learned.iter().join(", ")));
        let summary = heals.into_iter().chain(learned).chain(varying.unique()).join(" ");
        (!summary.is_empty()).then_some(Learned { actions: taught, summary, healed_steps, is_an_edit: false })
    }
}

impl Observation {
    /// What the step did in this run. What it remembers from its demonstration stays as it is.
    fn expectation(&self, action: &Action, generalizer: &Generalizer) -> Option<Expectation> {
        let after = self.after.as_ref()?;
        let observed = Observed {
            action,
            node: self.node.and_then(|node| self.before.node(node)),
            before: &self.before,
            after,
            traffic: &after.activity,
            sequel: self.sequel.unwrap_or_default(),
            values: &self.given,
            entered: &self.entered,
            before_choosing: self.before_choosing.as_deref(),
            fixed_dates: &[],
        };
        let seen = synthesis::learn(&observed, generalizer)?;
        let Some(remembered) = action.expect.clone() else { return Some(seen) };
        // A switch that was in place, or a field that held its value, sent nothing and so has nothing to teach.
        let is_idle = remembered.writes && seen.witness.as_ref().is_some_and(|witness| witness.requests.is_empty());
        (!is_idle).then(|| Expectation {
            writes: seen.writes,
            states: remembered.states.iter().cloned().chain(seen.states).unique().collect(),
            usual_messages: remembered.usual_messages.iter().cloned().chain(seen.usual_messages).unique().collect(),
            witness: seen.witness,
            has_failing_request: false,
            confirms: false,
            leaves_form: false,
            ..remembered
        })
    }

    /// The element as it is to be remembered, provided that this finds it again and asks no less than the step did.
    fn fingerprint(&self, action: &Action, generalizer: &Generalizer) -> Option<Element> {
        if action.action_type == ActionType::Dialog {
            return None;
        }
        let (page, node) = (&*self.before, self.before.node(self.node?)?);
        let mut fingerprint = generalizer.element(&node.element, page);
        let first = action.elements.first();
        let is_open = |text: &str| Pattern::new(text, &self.values).is_open();
        if action.action_type == ActionType::Extract && !fingerprint.name.is_empty() && node.kind == NodeKind::Text {
            fingerprint.name = template::WILDCARD.to_owned();
        }
        if let Some(first) = first {
            (fingerprint.name, fingerprint.label) = (
                without_new_names(&fingerprint.name, &first.name),
                without_new_names(&fingerprint.label, &first.label),
            );
            let is_lost = |cell: &String| {
                template::slots(cell).iter().any(|slot| {
                    !slot.is_wildcard() && !parameters_in(&fingerprint).iter().any(|name| name == slot.name)
                })
            };
            if first.row.iter().any(is_lost) && !fingerprint.row.is_empty() {
                fingerprint.row.clone_from(&first.row);
            }
            let fixed_cells = first.row.iter().filter(|cell| template::slots(cell).is_empty());
            fingerprint.row.extend(fixed_cells.cloned());
            let is_named_by_a_value = template::slots(&first.name).iter().any(|slot| !slot.is_wildcard());
            if (is_named_by_a_value || is_open(&fingerprint.name))
                && Pattern::new(&first.name, &self.values).matches(&node.element.name)
            {
                fingerprint.name.clone_from(&first.name);
            }
            if !first.row.is_empty() {
                fingerprint.position =
                    first.position.filter(|Position { index, of, exact }| *exact || *index == 0 || index + 1 == *of);
            }
        }
        // Which of several the task counts to differs from run to run, so no one of them is the step's fingerprint.
        if first.is_some_and(|first| !first.nth.is_empty()) {
            return None;
        }
        // A value that chose the element must not become a fixed word of its name: "Mute" would then serve for "Block".
        let became_fixed = |slot: &template::Slot| {
            let value = self.values.get(slot.name).map(|value| fold(&value.texts().concat()));
            let kept = template::slots(&fingerprint.name).into_iter().find(|kept| kept.name == slot.name);
            match kept {
                // Nor a part of it, such as a date's day. Test: `a_heal_never_fixes_a_part_of_a_date`.
                Some(kept) => {
                    kept.format != slot.format
                        && template::rewrite(&fingerprint.name, |_| Some(String::new())).contains(char::is_numeric)
                }
                None => value.is_some_and(|value| fold(&node.element.name).contains(&value)),
            }
        };
        if first.is_some_and(|first| template::slots(&first.name).iter().any(became_fixed)) {
            return None;
        }
        let keys = parameters_in(&fingerprint);
        let needed = match first {
            Some(first) => parameters_in(&Element { section: Vec::new(), ..first.clone() }),
            None => action
                .target
                .iter()
                .flat_map(|target| template::slots(target))
                .map(|slot| slot.name.to_owned())
                .collect(),
        };
        if !needed.iter().all(|name| keys.contains(name) || !self.values.contains_key(name)) {
            return None;
        }
        matching::add_distinctions(&mut fingerprint, action.action_type, node.id, page, generalizer, &self.values);
        let wanted = Wanted::new(std::slice::from_ref(&fingerprint), action.action_type, &self.values);
        let is_found = match action.repeat {
            Some(Repeat::EveryRow { .. }) if first.is_none() => false,
            Some(Repeat::EveryRow { .. }) => {
                wanted.find_in_rows(page).is_ok_and(|all| all.iter().any(|found| found.node == node.id))
            }
            _ => wanted.find(page).is_ok_and(|found| found.node == node.id),
        };
        // A selector may mean one particular row, which a fingerprint without a key cannot say.
        let is_any_row = first.is_none()
            && node.row_id.is_some()
            && keys.is_empty()
            && (is_open(&fingerprint.name) || !Page::new(page).has_other_rows(node));
        (is_found && !is_any_row).then_some(fingerprint)
    }
}

pub fn parameters_in(fingerprint: &Element) -> Vec<String> {
    let texts = [&fingerprint.name, &fingerprint.label, &fingerprint.column]
        .into_iter()
        .chain(&fingerprint.row)
        .chain(&fingerprint.section)
        .chain(fingerprint.attributes.values());
    texts
        .flat_map(|text| template::slots(text))
        .filter(|slot| !slot.is_wildcard())
        .map(|slot| slot.name.to_owned())
        .collect()
}

/// Takes the names of people out of a healed caption, such as "Continue as Hedda", so that none is stored.
fn without_new_names(caption: &str, demonstrated: &str) -> String {
    let words = caption.split(' ').enumerate().map(|(at, word)| {
        let stripped = word.trim_matches(|letter: char| !letter.is_alphanumeric());
        let is_name = at > 0
            && stripped.starts_with(char::is_uppercase)
            && stripped.contains(char::is_lowercase)
            && !demonstrated.contains(stripped)
            && !is_common(&stripped.to_lowercase())
            && !Meaning::of(stripped, Voice::Noun).only(|class| class == Class::Unknown).is_empty();
        if is_name { template::WILDCARD } else { word }
    });
    words.dedup_by(|one, next| one == next && *one == template::WILDCARD).join(" ")
}

fn summarize(step: usize, action: &Action, fingerprint: &Element) -> String {
    let now = matching::describe(fingerprint);
    match action
        .elements
        .first()
        .map(matching::describe)
        .or_else(|| action.target.as_ref().map(|target| format!("`{target}`")))
    {
        Some(was) if was != now => format!("Healed step {}: {was} is now {now}.", step + 1),
        _ => format!("Healed step {}: {now} has new markup.", step + 1),
    }
}
