//! What a run notes on the long way, for later runs to begin further on.

use itertools::Itertools;

use super::address::{Address, Texts};
use super::landmarks::Landmarks;
use super::route::{Link, Trail, Waypoint};
use crate::format::template::{self, WILDCARD};
use crate::format::{Action, ActionType, ActionValue, Condition, Role};
use crate::page::{Cause, Element, Request, Snapshot};
use crate::proof::{Certainty, Form};
use crate::replay::moves::{Move, Purpose};
use crate::replay::plan::{Plan, names_used_by};
use crate::replay::state::State;

#[derive(Default)]
pub struct TrailRecorder {
    waypoints: Vec<Waypoint>,
    /// A step was taken that no shortcut may pass over.
    has_ended: bool,
    has_loaded_a_page: bool,
    /// A request was more than a plain read, so what follows cannot be reached by an address.
    needs_its_steps: bool,
    sent: Form,
}

impl TrailRecorder {
    /// `None` for a workflow that no shortcut could serve.
    pub fn for_plan(plan: &Plan) -> Option<Self> {
        let actions = &plan.actions;
        // A shortcut skips pages, so a step that depends on the tab's history or on another tab rules one out.
        let needs_history = |(step, action): (usize, &Action)| match action.action_type {
            ActionType::Back => plan.loops_around(step).next().is_none(),
            kind => kind == ActionType::SwitchTab,
        };
        let is_witnessed = |action: &Action| action.action_type.is_passive() || action.witness().is_some();
        let opens_a_page = actions
            .first()
            .is_some_and(|first| first.action_type == ActionType::Navigate && template::slots(first.text()).is_empty());
        (opens_a_page && actions.iter().skip(1).all(is_witnessed) && !actions.iter().enumerate().any(needs_history))
            .then(Self::default)
    }

    /// After `Done`.
    pub fn into_trail(self, state: &State) -> Option<Trail> {
        let Self { waypoints, has_loaded_a_page, sent, .. } = self;
        let last_untouched = waypoints.iter().rfind(|waypoint| waypoint.is_untouched)?;
        let own_steps = &state.plan.actions[last_untouched.step..];
        // In a workflow without blocks, each row enters anew every field that the last one did.
        let is_straight = |action: &Action| {
            !action.action_type.is(Role::Steers) && action.repeat.is_none() && action.only_if.is_none()
        };
        let asks_the_portal = own_steps.iter().filter_map(Action::witness).any(|witness| !witness.requests.is_empty());
        // Only until its first write can a row start over.
        let mut after_writing = own_steps.iter().skip_while(|action| !action.may_write()).skip(1);
        let ends_there = after_writing.all(|action| !action.may_write() && !action.action_type.is(Role::Reads));
        let is_single_page = !has_loaded_a_page && asks_the_portal && ends_there && own_steps.iter().all(is_straight);
        Some(Trail { waypoints, is_single_page, sent })
    }

    /// The waypoint that was noted for the move on offer.
    pub fn waypoint_at(&self, step: usize) -> Option<&Waypoint> {
        self.waypoints.last().filter(|waypoint| waypoint.step == step)
    }

    /// The steps so far have stored something in the browser, which loading an address would not.
    pub fn forget_link(&mut self) {
        if let Some(last) = self.waypoints.last_mut() {
            last.link = None;
        }
    }

    /// `chosen` is `None` at the run's end.
    pub fn extend(&mut self, state: &State, chosen: Option<&Move>, page: &Snapshot) {
        if !self.waypoints.is_empty() {
            let is_plain = |request: &Request| request.is_safe() && request.leads_to.is_none();
            self.needs_its_steps |= !page.activity.caused().all(is_plain) || page.tabs.len() > 1;
            for write in page.activity.writes() {
                self.sent.widen(Form::of(write));
            }
            self.has_loaded_a_page |= page.activity.caused().any(|it| it.is_page && it.cause == Cause::Action);
        }
        match chosen {
            Some(chosen) if chosen.step < state.plan.first_own_step() && self.waypoints.is_empty() => {}
            Some(chosen) if chosen.purpose == Purpose::Opening && self.waypoints.is_empty() => {}
            Some(chosen) if !self.has_ended => {
                let is_sure = chosen.certainty == Certainty::Same && !chosen.healed && page.dialog.is_none();
                // A search through a list's pages begins at its step's waypoint.
                let is_at_a_step =
                    [Purpose::Step, Purpose::Searching, Purpose::Paging].contains(&chosen.purpose) && is_sure;
                let is_outside_loops = state.plan.loops_around(chosen.step).next().is_none();
                self.waypoints.pop_if(|waypoint| waypoint.step == chosen.step);
                let waypoint =
                    if is_at_a_step && is_outside_loops { self.waypoint(state, chosen.step, page) } else { None };
                self.has_ended = waypoint.is_none()
                    || chosen.purpose != Purpose::Step
                    || !may_be_passed_over(&state.plan.actions[chosen.step]);
                self.waypoints.extend(waypoint);
            }
            _ => {}
        }
    }

    /// `None` if a step was left out, or entered what no address could hold.
    fn waypoint(&self, state: &State, step: usize, page: &Snapshot) -> Option<Waypoint> {
        if step != state.plan.first_own_step() + self.waypoints.len() {
            return None;
        }
        let passed = &state.plan.actions[state.plan.first_own_step()..step];
        let entered = texts_of(state, passed.iter().flat_map(names_used_by))?;
        // Beyond the page that the values lead to, what a record shows cannot be told from what a step has handed out.
        let is_past_the_result = self.waypoints.iter().any(|earlier| !earlier.is_untouched && earlier.link.is_some());
        let link = if self.needs_its_steps || passed.is_empty() || is_past_the_result {
            None
        } else {
            link_to(state, page, passed, &entered)
        };
        let is_untouched = entered.is_empty() && !passed.iter().any(|action| action.action_type.is(Role::Enters));
        Some(Waypoint { step, landmarks: Landmarks::of(page, &entered), entered, is_untouched, link })
    }
}

fn link_to(state: &State, page: &Snapshot, passed: &[Action], entered: &Texts) -> Option<Link> {
    let before = &state.progress.last.as_ref()?.before.url;
    let mut opening = state.plan.actions[0].clone();
    state.plan.start.redirect(0, &mut opening);
    let hrefs = passed.iter().flat_map(|action| &action.elements).map(|fingerprint| fingerprint.attribute("href"));
    let known = hrefs.chain([opening.text()]).chain(state.plan.start.origins.iter().map(String::as_str)).collect_vec();
    let to = Address::of(&page.url, entered, &known)?;
    let from = Address::of(before.split('#').next()?, entered, &known)?;
    (*before != page.url && entered.keys().all(|name| to.holds(name))).then_some(Link { to, from })
}

/// `None` unless each is a text that a form would send as it is, and no secret.
pub fn texts_of(state: &State, names: impl Iterator<Item = String>) -> Option<Texts> {
    let text_of = |name: String| match state.progress.values.get(&name)? {
        ActionValue::Text(text) if !state.plan.secrets.contains(&name) => {
            let is_plain = !text.is_empty() && text.trim() == text && !text.contains(char::is_control);
            is_plain.then(|| (name, text.clone()))
        }
        _ => None,
    };
    names.map(text_of).collect()
}

/// It only reads, and its element is the same whatever the portal's data: no record is chosen by it.
fn may_be_passed_over(action: &Action) -> bool {
    let is_a_fixture = |fingerprint: &Element| {
        let is_fixed = |text: &String| template::slots(text).is_empty();
        let is_in_a_record =
            !fingerprint.column.is_empty() || fingerprint.row.iter().any(|cell| cell != WILDCARD && !is_fixed(cell));
        is_fixed(&fingerprint.name) && !is_in_a_record && fingerprint.position.is_none() && fingerprint.nth.is_empty()
    };
    let only_reads = action.expect.as_ref().is_some_and(|it| !it.writes && !it.downloads && it.dialog.is_none());
    let is_plain = action.only_if != Some(Condition::SignedOut) && action.condition.is_none();
    let takes_no_file = action.action_type != ActionType::Upload;
    !action.action_type.is_passive()
        && takes_no_file
        && only_reads
        && is_plain
        && action.elements.iter().all(is_a_fixture)
}
