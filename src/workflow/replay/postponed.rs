//! Conditional steps that were skipped because their element had not shown yet.

use super::decision::Moment;
use super::moves::{Move, Next, Purpose};
use super::plan::Cursor;
use super::rules::locate::locate;
use super::state::State;
use crate::format::template;
use crate::matching::{Found, MissKind};

#[derive(Default)]
pub struct Postponed(Vec<usize>);

impl Postponed {
    pub fn steps(&self) -> &[usize] {
        &self.0
    }

    pub fn add(&mut self, step: usize) {
        if !self.0.contains(&step) {
            self.0.push(step);
        }
    }

    pub fn remove(&mut self, step: usize) {
        self.0.retain(|other| *other != step);
    }

    /// A conditional step whose element has turned up after all.
    pub fn late_move(&self, state: &State, moment: Moment) -> Option<Next> {
        let page = moment.page;
        let (step, found) = self.0.iter().find_map(|step| {
            let found = locate(state, Cursor::at(*step), page).ok()??;
            let action = &state.plan.actions[*step];
            let is_sure = !action.elements.is_empty() && !found.healed;
            let is_in_the_way = moment.is_calm
                && locate(state, state.progress.cursor, page).is_err_and(|miss| miss.kind == MissKind::Covered);
            let is_next_target = || {
                locate(state, state.progress.cursor, page)
                    .is_ok_and(|next| next.is_some_and(|next| next.node == found.node))
            };
            ((is_sure || is_in_the_way) && !is_next_target()).then_some((*step, found))
        })?;
        let action = template::fill_action(&state.plan.actions[step], &state.progress.values).ok()?;
        Some(Next::Act(Move::new(step, Purpose::LateStep, action, Some(Found { healed: false, ..found }))))
    }
}
