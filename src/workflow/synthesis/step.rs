//! A demonstrated step while it is being turned into a workflow's.

use itertools::Itertools;

use super::effects::Sequel;
use crate::format::tokens::tokens;
use crate::format::{Action, ActionType, DemonstratedStep, Demonstration, Role, template};
use crate::import::{self, SecretKind};
use crate::page::{Activity, Cause, Element, Node, NodeId, NodeState, Snapshot};

const MAX_READINGS: usize = 50;

#[derive(Debug, Clone, Default)]
pub(super) struct Step<'a> {
    /// Its value and elements gain slots as parameters are found.
    pub action: Action,
    /// The element as the page showed it.
    pub seen: Option<&'a Element>,
    pub node: Option<&'a Node>,
    pub before: Option<&'a Snapshot>,
    pub after: Option<&'a Snapshot>,
    /// Up to the next action, which may come after several readings.
    pub traffic: Activity,
    pub sequel: Sequel,
    pub extracted: Option<&'a str>,
    /// It types into a field for a password or a one-time code.
    pub secret: Option<SecretKind>,
    /// In a loop over a list, the names and values of the turn that it was demonstrated in.
    pub turn: Vec<(String, String)>,
    /// A loop keeps its last round; this is the same step in the first.
    pub first_round: Option<Box<Step<'a>>>,
}

/// The steps that did not fail.
pub(super) fn steps(demonstration: &Demonstration) -> Vec<Step<'_>> {
    let all = &demonstration.steps;
    let done = all.iter().enumerate().filter(|(_, step)| !step.failed);
    let steps = done.map(|(index, step)| {
        // A native dialog hides the page under it.
        let mut pages = all[..=index].iter().rev().map(|step| step.before.as_ref());
        let before = pages.find(|page| page.is_none_or(|page| page.dialog.is_none())).flatten();
        let node = before.zip(step.node).and_then(|(page, id)| page.node(id));
        let seen = step.action.elements.first().or(node.map(|node| &node.element));
        Step {
            action: Action { elements: seen.cloned().into_iter().collect(), ..step.action.clone() },
            seen,
            node,
            before,
            after: all.get(index + 1).and_then(|next| next.before.as_ref()),
            traffic: traffic(&all[index + 1..]),
            sequel: sequel(before, &all[index + 1..]),
            extracted: step.extracted.as_ref().and_then(|value| value.as_str()),
            secret: match step.action.action_type {
                ActionType::Type => secret_kind(&step.action, seen, demonstration),
                _ => None,
            },
            turn: Vec::new(),
            first_round: None,
        }
    });
    steps.collect()
}

/// A timer may send its request while the teacher reads.
fn traffic(later: &[DemonstratedStep]) -> Activity {
    let readings = later.iter().take(MAX_READINGS).take_while(|step| step.action.action_type.is_passive()).count();
    let mut activities = later.iter().take(readings + 1).filter_map(|step| Some(&step.before.as_ref()?.activity));
    let mut traffic = activities.next().cloned().unwrap_or_default();
    if let Some(last) = activities.next_back() {
        let late = last.requests.iter().skip(traffic.requests.len()).filter(|request| request.cause != Cause::Action);
        traffic.requests.extend(late.cloned());
    }
    traffic
}

fn sequel(before: Option<&Snapshot>, later: &[DemonstratedStep]) -> Sequel {
    let counts = |step: &&DemonstratedStep| {
        !step.failed && ![Role::Checks, Role::Reveals].contains(&step.action.action_type.traits().role)
    };
    let Some((before, next)) = before.zip(later.iter().find(counts)) else { return Sequel::Nothing };
    Sequel::of(
        before,
        next.action.action_type,
        next.before.as_ref().zip(next.node).and_then(|(page, id)| page.node(id)),
    )
}

/// A recording without elements has had its secrets named by the importer.
fn secret_kind(action: &Action, field: Option<&Element>, demonstration: &Demonstration) -> Option<SecretKind> {
    let Some(field) = field else {
        let name = template::only_slot(action.text())?.name;
        let secret = demonstration.secrets.iter().find(|secret| secret.name == name)?;
        return Some(if secret.one_time { SecretKind::OneTime } else { SecretKind::Password });
    };
    import::secret_kind(
        &[&field.name, &field.label, field.attribute("autocomplete"), field.attribute("type")].join(" "),
    )
}

impl<'a> Step<'a> {
    /// One that no one demonstrated, such as the end of a loop.
    pub fn made_up(action: Action) -> Self {
        Self { action, ..Self::default() }
    }

    pub fn kind(&self) -> ActionType {
        self.action.action_type
    }

    /// What its page showed.
    pub fn nodes(&self) -> &'a [Node] {
        self.before.map_or(&[], |page| &page.nodes)
    }

    /// Whether it picks its element, as opposed to filling or reading it.
    pub fn picks(&self) -> bool {
        self.kind().picks()
    }

    /// Whether it sent any request with an unsafe method. Which of those are writes is settled later, in `effects`.
    pub fn wrote(&self) -> bool {
        self.traffic.caused().any(|request| !request.is_safe())
    }

    pub fn has_element_of(&self, other: &Step) -> bool {
        match (self.seen, other.seen) {
            (Some(own), Some(other)) => own == other,
            _ => self.action.target == other.action.target,
        }
    }

    /// What its element is called, in lower case and without marks; from the selector where no element is known.
    pub fn caption(&self) -> String {
        let name = self.seen.map_or_else(|| self.action.target.as_deref().unwrap_or_default(), |seen| &seen.name);
        let name = name.strip_prefix("aria/").or(name.strip_prefix("text/")).unwrap_or(name);
        tokens(&name.replace('×', "x")).into_iter().filter(|token| token.is_word()).map(|token| token.key).join(" ")
    }

    /// Whether the element's own texts or its selectors hold one of the fragments.
    pub fn hints_at(&self, fragments: &str) -> bool {
        let of_element = self
            .seen
            .into_iter()
            .flat_map(|seen| [&seen.name, &seen.label].into_iter().chain(seen.attributes.values()));
        let hints = of_element.chain(self.action.selectors()).join(" ").to_lowercase();
        fragments.split(',').any(|fragment| hints.contains(fragment))
    }

    /// The dialog or overlay that holds its element.
    pub fn overlay(&self) -> Option<NodeId> {
        let page = self.before?;
        let regions = std::iter::successors(self.node, |node| page.node(node.region?));
        let is_overlay = |node: &&Node| node.is(NodeState::Modal) || node.element.role.ends_with("dialog");
        regions.take(page.nodes.len()).find(is_overlay).map(|node| node.id)
    }

    /// The texts that may hold slots.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let Action { target, other_targets, value, elements, drop_element, .. } = &mut self.action;
        let of_elements = elements.iter_mut().chain(drop_element.as_deref_mut()).flat_map(Element::texts_mut);
        let values = value.iter_mut().flat_map(|value| value.texts_mut());
        target.iter_mut().chain(other_targets).chain(values).chain(of_elements)
    }

    /// The names of the slots that it holds so far.
    pub fn slot_names(&mut self) -> Vec<String> {
        let names = |text: &mut String| template::slots(text).iter().map(|slot| slot.name.to_owned()).collect_vec();
        self.texts_mut().flat_map(names).filter(|name| name != "*").unique().collect()
    }

    pub fn rename_slot(&mut self, from: &str, to: &str) {
        for text in self.texts_mut() {
            *text = template::rewrite(text, |slot| (slot.name == from).then(|| template::slot(to, slot.format)));
        }
    }

    /// The elements of its page that differ from its own only by the row or section they are in, its own included.
    pub fn twins(&self) -> Vec<&'a Node> {
        let (Some(page), Some(seen)) = (self.before, self.seen) else { return Vec::new() };
        // A name that repeats a cell, as in "Delete order 12", differs from row to row.
        let command = |element: &'a Element, text: &'a str| {
            let is_in_text = |cell: &&String| !cell.is_empty() && text.contains(cell.as_str());
            let cell = element.row.iter().filter(is_in_text).find(|cell| element.row.len() > 1 && **cell != text);
            cell.and_then(|cell| text.split(cell.as_str()).next()).unwrap_or(text)
        };
        let same_place = |other: &Element| {
            other.role == seen.role && other.column == seen.column && other.row.is_empty() == seen.row.is_empty()
        };
        let same_name = |other: &'a Element| {
            other.name == seen.name && (!seen.name.is_empty() || other.attribute("class") == seen.attribute("class"))
                || command(other, &other.name) != other.name && command(other, &other.name) == command(seen, &seen.name)
        };
        page.nodes.iter().filter(|node| same_place(&node.element) && same_name(&node.element)).collect()
    }
}
