//! What a successful run adds to its workflow: heals, and elements and effects for actions that had none.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use crate::workflow::matching::{Class, Meaning, Voice};
use crate::workflow::personal::words::is_common;
use crate::workflow::synthesis::Generalizer;
use crate::workflow::template::{self, Pattern};
use crate::workflow::{Action, ActionType, Element, NodeId, Position, Repeat, Snapshot, Values, expectation, matching};

/// The demonstration's look, and the latest heals.
const MOST_LOOKS: usize = 6;

#[derive(Debug, Clone, PartialEq)]
pub struct Learned {
    pub actions: Vec<Action>,
    pub summary: String,
    /// From 1.
    pub healed_steps: Vec<usize>,
}

pub(super) struct Lesson {
    pub step: usize,
    pub node: Option<NodeId>,
    pub healed: bool,
    /// The values that the page has been given. It can show `others` only by chance.
    pub values: Values,
    pub others: Values,
    pub before: Arc<Snapshot>,
    pub after: Option<Arc<Snapshot>>,
}

#[derive(Default)]
pub(super) struct Lessons {
    by_step: BTreeMap<usize, Lesson>,
    /// The name under which the step just taken reads.
    pub last_extract: Option<String>,
    /// Everything that was read, which is data wherever else it shows.
    pub extracted: Vec<String>,
}

impl Lessons {
    pub fn note(&mut self, action: &Action, mut lesson: Lesson) {
        self.last_extract = (action.action_type == ActionType::Extract).then(|| action.text().to_owned());
        let only_checks = matches!(action.action_type, ActionType::Assert | ActionType::Wait);
        let is_bare = action.expect.is_none()
            || (action.elements.is_empty() && lesson.node.is_some() && action.action_type != ActionType::Dialog);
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

    pub fn conclude(&mut self, step: usize, page: &Arc<Snapshot>) {
        if let Some(lesson) = self.by_step.get_mut(&step) {
            lesson.after.get_or_insert_with(|| page.clone());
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
            if let (None, Some(after)) = (&action.expect, &lesson.after) {
                action.expect = expectation::learn(action, &lesson.before, after, &generalizer);
            }
            if *action != actions[lesson.step] && !healed_steps.contains(&(lesson.step + 1)) {
                first_learned.push(lesson.step + 1);
            }
        }
        let plural = if first_learned.len() == 1 { "" } else { "s" };
        let learned = (!first_learned.is_empty())
            .then(|| format!("Learned the elements and effects of step{plural} {}.", first_learned.iter().join(", ")));
        let summary = heals.into_iter().chain(learned).join(" ");
        (!summary.is_empty()).then_some(Learned { actions: taught, summary, healed_steps })
    }
}

impl Lesson {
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
            if is_open(&look.name) && Pattern::new(&first.name, &self.values).matches(&node.element.name) {
                look.name.clone_from(&first.name);
            }
            if !first.row.is_empty() {
                look.position = first.position.filter(|Position { index, of }| *index == 0 || index + 1 == *of);
            }
        }
        // Which of several the task counts to differs from run to run, so no one of them is the step's look.
        if first.is_some_and(|first| !first.nth.is_empty()) {
            return None;
        }
        // A value that chose the element must not become a fixed word of its name: "Mute" would then serve for "Block".
        let became_fixed = |slot: &template::Slot| {
            let value = self.values.get(slot.name).map(|value| template::fold(&value.texts().concat()));
            let is_slot = template::slots(&look.name).iter().any(|kept| kept.name == slot.name);
            !is_slot && value.is_some_and(|value| template::fold(&node.element.name).contains(&value))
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
        let looks = std::slice::from_ref(&look);
        let is_found = match action.repeat {
            Some(Repeat::EveryRow { .. }) if first.is_none() => false,
            Some(Repeat::EveryRow { .. }) => matching::find_in_rows(looks, action.action_type, &self.values, page, &[])
                .is_ok_and(|all| all.iter().any(|found| found.node == node.id)),
            _ => matching::find(looks, action.action_type, &self.values, page, &[])
                .is_ok_and(|found| found.node == node.id),
        };
        // A selector may mean one particular row, which a look without a key cannot say.
        let is_any_row = first.is_none()
            && node.row_id.is_some()
            && keys.is_empty()
            && (is_open(&look.name) || !matching::Page::new(page).has_other_rows(node));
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
