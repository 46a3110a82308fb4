//! Clearing the way to an element: closing overlays and banners that the demonstration did not have.

use std::sync::Arc;

use super::decision::Moment;
use super::moves::{Next, Purpose};
use super::refusal::Refusal;
use super::rules::overlay::{CLOSING, plain_name, plainest_way_out, topmost, unanswered_question, way_out};
use super::state::State;
use crate::error::ErrorCode;
use crate::format::{Action, ActionType};
use crate::lexicon::{List, Meaning, Notice, Voice};
use crate::matching::{Miss, MissKind};
use crate::page::{Node, NodeKind, NodeState, Page, Snapshot};
use crate::proof::Change;

/// For one step; an overlay that keeps coming back is named instead.
const MOST_CLOSINGS: usize = 4;

const LARGEST_POPUP: usize = 10;

#[derive(Default)]
pub struct Obstacles {
    /// Since the last step.
    closed: usize,
    /// Why the browser could not carry out the last move, and the page on which that was chosen.
    obstruction: Option<(String, Arc<Snapshot>)>,
}

impl Obstacles {
    pub fn may_close(&self) -> bool {
        self.closed < MOST_CLOSINGS
    }

    pub fn note_obstruction(&mut self, obstruction: Option<(String, Arc<Snapshot>)>) {
        self.obstruction = obstruction;
    }

    pub fn note_detour(&mut self, purpose: Purpose) {
        self.obstruction = None;
        self.closed += usize::from(purpose == Purpose::Closing);
    }

    pub fn note_step(&mut self) {
        self.closed = 0;
    }

    /// What to do in place of acting on an element that is disabled, or that the browser could not reach.
    pub fn clear_way_to(&mut self, state: &State, target: Option<&Node>, page: &Snapshot) -> Option<Next> {
        let Some((why, before)) = self.obstruction.take() else {
            let is_disabled = target.is_some_and(|node| node.is(NodeState::Disabled));
            return if is_disabled { self.close_banner(state, page, None) } else { None };
        };
        let refusal = || Refusal::new(state.progress.cursor.step, ErrorCode::NotActionable, why).into();
        Some(self.close_banner(state, page, Some(&before)).unwrap_or_else(refusal))
    }

    pub fn close(&self, state: &State, miss: &Miss, moment: Moment) -> Option<Next> {
        if !self.may_close() {
            return None;
        }
        let page = moment.page;
        let overlay = topmost(page)?;
        let action = &state.plan.actions[state.progress.cursor.step];
        let is_demonstrated = action.elements.iter().any(|fingerprint| fingerprint.in_dialog)
            || state.progress.last.as_ref().is_some_and(|last| {
                state.plan.actions[last.cursor.step].expect.as_ref().is_some_and(|expect| expect.opens_overlay)
            });
        if miss.kind != MissKind::Covered && (is_demonstrated || action.elements.is_empty()) {
            return None;
        }
        if let Some(refusal) = unanswered_question(state, page) {
            return Some(refusal.into());
        }
        let node = way_out(page, overlay)?;
        Some(state.detour(Purpose::Closing, Action::new(ActionType::Click, None, None), Some(node.id), CLOSING))
    }

    /// Something in the way that does not block the whole page: a banner, or a popup that disables a form.
    fn close_banner(&self, state: &State, page: &Snapshot, before_trying: Option<&Snapshot>) -> Option<Next> {
        let index = Page::new(page);
        let is_banner = |node: &&Node| {
            node.element.role.ends_with("dialog") && node.kind == NodeKind::Region && !node.is(NodeState::Modal)
        };
        let in_dialog = || page.nodes.iter().filter(is_banner).find_map(|banner| way_out(page, banner));
        let in_popup = || {
            let mut earlier = before_trying.into_iter().chain(state.progress.last.as_ref().map(|last| &*last.before));
            earlier.find_map(|before| {
                let appeared = Change::between(before, page).appeared;
                let asks = appeared.iter().any(|node| Notice::of(&node.element.name) == Some(Notice::Question));
                if !asks || appeared.len() > LARGEST_POPUP {
                    return None;
                }
                plainest_way_out(&appeared)
            })
        };
        let declines = || {
            let is_plain = |node: &&Node| {
                node.kind == NodeKind::Control && node.row_id.is_none() && index.dialog_of(node).is_none()
            };
            let mentions_cookies = page.nodes.iter().any(|node| List::Cookies.occurs_in(&node.element.name));
            // Outside any overlay, a "Skip" or a "Later" may be the form's own.
            let refuses = |node: &&Node| {
                let (name, meaning) = (plain_name(node), Meaning::of(&node.element.name, Voice::Command));
                List::Declines.has(&name)
                    && !meaning.says("skip")
                    && (mentions_cookies || List::Negations.occurs_in(&name))
            };
            page.nodes.iter().filter(is_plain).find(refuses)
        };
        let is_demonstrated =
            state.plan.actions[state.progress.cursor.step].elements.iter().any(|fingerprint| fingerprint.in_dialog);
        if is_demonstrated || !self.may_close() {
            return None;
        }
        let node = in_dialog().or_else(in_popup).or_else(declines)?;
        Some(state.detour(Purpose::Closing, Action::new(ActionType::Click, None, None), Some(node.id), CLOSING))
    }
}
