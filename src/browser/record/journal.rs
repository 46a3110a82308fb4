//! The steps of a recording, each with the page before it.

use std::collections::HashMap;

use heck::ToSnakeCase;
use serde::Deserialize;

use crate::browser::perceive::complete;
use crate::browser::remote::OpenList;
use crate::browser::sight::{Frame, FrameTree, Sight};
use crate::browser::state::{Document, State};
use crate::workflow::extraction::Reading;
use crate::workflow::{
    Action, ActionType, ActionValue, Activity, DemonstratedStep, Element, NodeKind, Snapshot, validation, view,
};

/// A step that a page begins, amends or takes back.
#[derive(Deserialize)]
pub struct Did {
    serial: u32,
    action: Option<ActionType>,
    value: Option<ActionValue>,
    /// Its matches name the `target` and the `drop`.
    frame: Option<Frame>,
    reading: Option<Reading>,
}

struct Entry {
    /// The document that reported it, and its number there.
    source: Option<(String, u32)>,
    step: DemonstratedStep,
}

pub struct Journal {
    pub last_frames: Option<FrameTree>,
    /// A drop-down list that waits for a choice, with its document.
    pub open_list: Option<(Document, OpenList)>,
    entries: Vec<Entry>,
    sight: Sight,
    /// What the browser did before a step that was taken back.
    unreported: Activity,
    tell: Box<dyn Fn(String) + Send + Sync>,
}

impl Journal {
    pub fn new(tell: impl Fn(String) + Send + Sync + 'static) -> Self {
        let (sight, unreported) = Default::default();
        Self { last_frames: None, open_list: None, entries: Vec::new(), sight, unreported, tell: Box::new(tell) }
    }

    pub fn tell(&self, line: &str) {
        (self.tell)(line.to_owned());
    }

    pub fn start_at(&mut self, action: Action) {
        self.tell(&format!("1. {}", action.action_type));
        self.entries.push(Entry { source: None, step: DemonstratedStep { action, ..DemonstratedStep::default() } });
    }

    /// A step that has no element.
    pub fn add(&mut self, state: &mut State, action: Action) {
        let before = self.begin(state, self.last_frames.clone());
        let step = DemonstratedStep { action, before: Some(before), ..DemonstratedStep::default() };
        self.entries.push(Entry { source: None, step });
        self.announce(self.entries.len() - 1);
    }

    pub fn enter_tab_of(&mut self, state: &mut State, session: &str) {
        let Some(tab) = state.sessions.get(session).filter(|tab| **tab != state.current).cloned() else { return };
        let number = state.tabs.iter().position(|open| open.id == tab).unwrap_or_default();
        self.add(state, Action::new(ActionType::SwitchTab, None, Some(&number.to_string())));
        state.current = tab;
    }

    pub fn steps(&self) -> impl Iterator<Item = &DemonstratedStep> {
        self.entries.iter().map(|entry| &entry.step)
    }

    /// Learning passes over a step that failed. The first one, which opened the page, stays.
    pub fn take_back_last(&mut self) {
        if let Some(entry) = self.entries.iter_mut().skip(1).rfind(|entry| !entry.step.failed) {
            entry.step.failed = true;
        }
    }

    pub fn came_back_from(&self, url: &str) -> bool {
        let mut backs = self.entries.iter().rev().take_while(|entry| entry.step.action.action_type == ActionType::Back);
        backs.any(|entry| entry.step.before.as_ref().is_some_and(|page| page.url == url))
    }

    pub fn note(&mut self, state: &mut State, document: &Document, did: Did) {
        let source = Some((document.id.clone(), did.serial));
        let known = self.entries.iter().rposition(|entry| entry.source == source);
        let Some(action_type) = did.action else {
            let taken_back = known.and_then(|index| self.entries.remove(index).step.before);
            return merge(&mut self.unreported, taken_back.map(|page| page.activity).unwrap_or_default());
        };
        if known.is_none() {
            self.enter_tab_of(state, &document.session);
        }
        if action_type == ActionType::Type {
            state.admit(&document.origin).ok();
        }
        let tree = did.frame.map(|frame| self.tree_with(state, document, frame));
        let index = known.unwrap_or(self.entries.len());
        if known.is_none() {
            let step = DemonstratedStep { before: Some(self.begin(state, tree)), ..DemonstratedStep::default() };
            self.entries.push(Entry { source, step });
        } else if let (Some(tree), Some(before)) = (tree, &mut self.entries[index].step.before) {
            let mut page = Snapshot::default();
            self.sight.absorb(tree, state, &mut page);
            (before.nodes, before.matches) = (page.nodes, page.matches);
        }

        let taken: Vec<String> = self.entries.iter().map(|entry| entry.step.action.text().to_owned()).collect();
        let step = &mut self.entries[index].step;
        let is_news = known.is_none() || step.action.action_type != action_type;
        (step.action.action_type, step.action.value, step.failed) = (action_type, did.value, false);
        aim(step);
        if let Some(reading) = did.reading {
            step.extracted = Some(reading.into_value());
            step.action.value = Some(ActionValue::Text(name_for_value(step, &taken)));
        }
        if is_news {
            self.announce(index);
        }
    }

    pub fn finish(&mut self, state: &mut State) -> Vec<DemonstratedStep> {
        self.add(state, Action::new(ActionType::Finish, None, None));
        self.entries.drain(..).map(|entry| entry.step).collect()
    }

    /// The page before a new step, with what the browser has done since the step before.
    fn begin(&mut self, state: &mut State, tree: Option<FrameTree>) -> Snapshot {
        let dialog = state.asking_tab().and_then(|tab| tab.dialog.clone());
        let mut page = Snapshot { dialog, ..Snapshot::default() };
        if page.dialog.is_none()
            && let Some(tree) = tree
        {
            self.sight.absorb(tree, state, &mut page);
        }
        complete(&mut page, state);
        page.busy = false;
        let mut activity = std::mem::take(&mut self.unreported);
        merge(&mut activity, page.activity);
        self.sight.action_began();
        state.begin_action(true);
        Snapshot { activity, ..page }
    }

    /// The tab as it was last read, with one of its documents as that reports itself.
    fn tree_with(&self, state: &State, document: &Document, frame: Frame) -> FrameTree {
        let alone = FrameTree { document: document.clone(), frame, children: HashMap::new() };
        let mut tab = self.last_frames.clone().filter(|tab| tab.document.frame == state.current);
        match tab.as_mut().and_then(|tab| find_frame(tab, &document.frame)) {
            Some(own) if own.document == *document => own.frame = alone.frame,
            Some(replaced) => *replaced = alone,
            None => return alone,
        }
        tab.expect("a frame was found in it")
    }

    fn announce(&self, index: usize) {
        let action = &self.entries[index].step.action;
        let what = match (action.action_type, action.elements.first()) {
            (ActionType::Extract | ActionType::Press | ActionType::SwitchTab, _) => action.text().to_owned(),
            (_, Some(element)) => format!("{} {:?}", element.role, title_of(element)),
            _ => String::new(),
        };
        self.tell(format!("{}. {} {what}", index + 1, action.action_type).trim_end());
    }
}

fn find_frame<'a>(tree: &'a mut FrameTree, frame: &str) -> Option<&'a mut FrameTree> {
    if tree.document.frame == frame {
        return Some(tree);
    }
    tree.children.values_mut().find_map(|child| find_frame(child, frame))
}

fn merge(activity: &mut Activity, later: Activity) {
    activity.requests.extend(later.requests);
    activity.downloads.extend(later.downloads);
    activity.contents.extend(later.contents);
    activity.notices.extend(later.notices);
    activity.is_complete = true;
    activity.loaded |= later.loaded;
    activity.mutated |= later.mutated;
}

/// Gives a step the elements that its page's matches name, if it has not had them.
fn aim(step: &mut DemonstratedStep) {
    let Some(page) = &mut step.before else { return };
    let matches = std::mem::take(&mut page.matches);
    let named = |name: &str| page.node(*matches.get(name)?.first()?);
    if let Some(node) = named("target") {
        step.node = Some(node.id);
        step.action.target = Some(view::selector_for(page, node.id));
        step.action.elements = vec![node.element.clone()];
    }
    if let Some(node) = named("drop") {
        step.action.value = Some(ActionValue::Text(view::selector_for(page, node.id)));
        step.action.drop_element = Some(Box::new(node.element.clone()));
    }
}

fn title_of(element: &Element) -> &str {
    if element.label.is_empty() { &element.name } else { &element.label }
}

/// A value is named after its label or column, never after its text, which differs in the next run.
fn name_for_value(step: &DemonstratedStep, taken: &[String]) -> String {
    let node = step.before.as_ref().zip(step.node).and_then(|(page, id)| page.node(id));
    let title = node.map_or("", |node| match node.kind {
        NodeKind::Region if step.extracted.as_ref().is_some_and(serde_json::Value::is_array) => "rows",
        NodeKind::Region => "details",
        _ if node.element.label.is_empty() => &node.element.column,
        _ => &node.element.label,
    });
    let stem = title.to_snake_case();
    let is_usable =
        stem.is_ascii() && stem.starts_with(char::is_alphabetic) && stem.len() < validation::MAX_NAME_LENGTH / 2;
    let stem = if is_usable { stem } else { "value".to_owned() };
    let mut names = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")));
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}
