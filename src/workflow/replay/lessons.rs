//! What a successful run adds to its workflow: heals, and elements and witnesses for actions that had none.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use crate::workflow::lexicon::{Class, Meaning, Voice};
use crate::workflow::matching::{self, Wanted};
use crate::workflow::personal::words::is_common;
use crate::workflow::proof::{self, Entry, Expectation};
use crate::workflow::synthesis::{self, Generalizer, Observed, Sequel};
use crate::workflow::template::{self, Pattern};
use crate::workflow::{Action, ActionType, Element, NodeId, Page, Position, Repeat, Role, Snapshot, Values};

/// The demonstration's look, and the latest heals.
const MOST_LOOKS: usize = 6;

#[derive(Debug, Clone, PartialEq)]
pub struct Learned {
    pub actions: Vec<Action>,
    pub summary: String,
    /// From 1.
    pub healed_steps: Vec<usize>,
    /// It changes what the workflow does, as a heal never may.
    pub is_an_edit: bool,
}

pub(super) struct Lesson {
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
pub(super) struct Lessons {
    by_step: BTreeMap<usize, Lesson>,
    /// The last step that acted, if it is a lesson.
    open: Option<usize>,
    /// Constants that a confirmed write did not have, by step and request. They are the page's own after all.
    varying: Vec<(usize, usize, proof::Field)>,
    /// The name under which the step just taken reads.
    pub last_extract: Option<String>,
    /// Everything that was read, which is data wherever else it shows.
    pub extracted: Vec<String>,
}

impl Lessons {
    pub fn note(&mut self, action: &Action, mut lesson: Lesson) {
        self.last_extract = (action.action_type == ActionType::Extract).then(|| action.text().to_owned());
        let (kind, only_checks) = (action.action_type, action.action_type.is(Role::Checks));
        if let Some(earlier) =
            self.open.and_then(|step| self.by_step.get_mut(&step)).filter(|_| !only_checks && !kind.is(Role::Reveals))
        {
            let node = lesson.node.and_then(|node| lesson.before.node(node));
            earlier.sequel.get_or_insert(Sequel::of(&earlier.before, kind, node));
        }
        if !kind.is_passive() && !kind.is(Role::Reveals) {
            self.open = Some(lesson.step);
        }
        let is_bare = action.witness().is_none()
            || (action.elements.is_empty() && lesson.node.is_some() && kind != ActionType::Dialog);
        if self.last_extract.is_some() {
            lesson.after = Some(lesson.before.clone());
        }
        let is_news = match self.by_step.get(&lesson.step) {
            Some(earlier) => lesson.healed && (!earlier.healed || earlier.after.is_none()),
            None => lesson.healed || is_bare,
        };
        if is_news && !only_checks {
            self.by_step.insert(lesson.step, lesson);
        }
    }

    /// The page as a step left it, once its effect is confirmed.
    pub fn conclude(&mut self, step: usize, action: &Action, page: &Arc<Snapshot>) {
        if let Some(lesson) = self.by_step.get_mut(&step) {
            lesson.after.get_or_insert_with(|| page.clone());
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
        for lesson in self.by_step.values() {
            let action = &mut taught[lesson.step];
            let mut generalizer =
                Generalizer::new(&lesson.values, [&*lesson.before].into_iter().chain(lesson.after.as_deref()));
            self.extracted
                .iter()
                .chain(lesson.others.values().flat_map(|value| value.texts()))
                .for_each(|text| generalizer.forget(text));
            let look = lesson.look(action, &generalizer).filter(|look| !action.elements.contains(look));
            if let Some(look) = look.filter(|_| lesson.healed || action.elements.is_empty()) {
                if lesson.healed {
                    heals.push(summarize(lesson.step, action, &look));
                    healed_steps.push(lesson.step + 1);
                }
                if action.elements.len() >= MOST_LOOKS {
                    action.elements.remove(1);
                }
                action.elements.push(look);
            }
            if action.witness().is_none() {
                action.expect = lesson.expectation(action, &generalizer).or(action.expect.take());
            }
            if *action != actions[lesson.step] && !healed_steps.contains(&(lesson.step + 1)) {
                first_learned.push(lesson.step + 1);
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

impl Lesson {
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
    fn look(&self, action: &Action, generalizer: &Generalizer) -> Option<Element> {
        let (page, node) =
            (&*self.before, self.before.node(self.node?).filter(|_| action.action_type != ActionType::Dialog)?);
        let mut look = generalizer.element(&node.element, page);
        let first = action.elements.first();
        let is_open = |text: &str| Pattern::new(text, &self.values).is_open();
        if action.action_type == ActionType::Extract
            && !look.name.is_empty()
            && node.kind == crate::workflow::NodeKind::Text
        {
            look.name = template::WILDCARD.to_owned();
        }
        if let Some(first) = first {
            (look.name, look.label) =
                (without_new_names(&look.name, &first.name), without_new_names(&look.label, &first.label));
            let is_lost = |cell: &String| {
                template::slots(cell)
                    .iter()
                    .any(|slot| !slot.is_wildcard() && !parameters_in(&look).iter().any(|name| name == slot.name))
            };
            if first.row.iter().any(is_lost) && !look.row.is_empty() {
                look.row.clone_from(&first.row);
            }
            let fixed_cells = first.row.iter().filter(|cell| template::slots(cell).is_empty());
            look.row.extend(fixed_cells.cloned());
            let is_named_by_a_value = template::slots(&first.name).iter().any(|slot| !slot.is_wildcard());
            if (is_named_by_a_value || is_open(&look.name))
                && Pattern::new(&first.name, &self.values).matches(&node.element.name)
            {
                look.name.clone_from(&first.name);
            }
            if !first.row.is_empty() {
                look.position =
                    first.position.filter(|Position { index, of, exact }| *exact || *index == 0 || index + 1 == *of);
            }
        }
        // Which of several the task counts to differs from run to run, so no one of them is the step's look.
        if first.is_some_and(|first| !first.nth.is_empty()) {
            return None;
        }
        // A value that chose the element must not become a fixed word of its name: "Mute" would then serve for "Block".
        let became_fixed = |slot: &template::Slot| {
            let value = self.values.get(slot.name).map(|value| template::fold(&value.texts().concat()));
            let kept = template::slots(&look.name).into_iter().find(|kept| kept.name == slot.name);
            match kept {
                // Nor a part of it, such as a date's day. Test: `a_heal_never_fixes_a_part_of_a_date`.
                Some(kept) => {
                    kept.format != slot.format
                        && template::rewrite(&look.name, |_| Some(String::new())).contains(char::is_numeric)
                }
                None => value.is_some_and(|value| template::fold(&node.element.name).contains(&value)),
            }
        };
        if first.is_some_and(|first| template::slots(&first.name).iter().any(became_fixed)) {
            return None;
        }
        let keys = parameters_in(&look);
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
        matching::mark_apart(&mut look, action.action_type, node.id, page, generalizer, &self.values);
        let wanted = Wanted::new(std::slice::from_ref(&look), action.action_type, &self.values);
        let is_found = match action.repeat {
            Some(Repeat::EveryRow { .. }) if first.is_none() => false,
            Some(Repeat::EveryRow { .. }) => {
                wanted.find_in_rows(page).is_ok_and(|all| all.iter().any(|found| found.node == node.id))
            }
            _ => wanted.find(page).is_ok_and(|found| found.node == node.id),
        };
        // A selector may mean one particular row, which a look without a key cannot say.
        let is_any_row = first.is_none()
            && node.row_id.is_some()
            && keys.is_empty()
            && (is_open(&look.name) || !Page::new(page).has_other_rows(node));
        (is_found && !is_any_row).then_some(look)
    }
}

pub(super) fn parameters_in(look: &Element) -> Vec<String> {
    let texts = [&look.name, &look.label, &look.column]
        .into_iter()
        .chain(&look.row)
        .chain(&look.section)
        .chain(look.attributes.values());
    texts
        .flat_map(|text| template::slots(text))
        .filter(|slot| !slot.is_wildcard())
        .map(|slot| slot.name.to_owned())
        .collect()
}

/// A caption may have gained someone's name, as in "Continue as Hedda".
fn without_new_names(caption: &str, demonstrated: &str) -> String {
    let words = caption.split(' ').enumerate().map(|(at, word)| {
        let bare = word.trim_matches(|letter: char| !letter.is_alphanumeric());
        let is_name = at > 0
            && bare.starts_with(char::is_uppercase)
            && bare.contains(char::is_lowercase)
            && !demonstrated.contains(bare)
            && !is_common(&bare.to_lowercase())
            && !Meaning::of(bare, Voice::Noun).only(|class| class == Class::Unknown).is_empty();
        if is_name { template::WILDCARD } else { word }
    });
    words.dedup_by(|one, next| one == next && *one == template::WILDCARD).join(" ")
}

fn summarize(step: usize, action: &Action, look: &Element) -> String {
    let now = matching::describe(look);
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
