//! The steps that sign in, which run only while the portal asks for them.

use super::decision::{Decision, Moment};
use super::moves::{Next, Purpose};
use super::plan::Cursor;
use super::rules::locate::{finds, finds_surely, locate};
use super::rules::login::{login_screen, offers_sign_out};
use super::state::State;
use crate::format::template::{self, Place};
use crate::format::{Action, ActionType, Condition};
use crate::matching::MissKind;
use crate::page::Snapshot;

#[derive(Default)]
pub struct Login {
    has_run: bool,
    was_skipped: bool,
    /// The run has gone by itself to where signing in leads.
    has_left_start: bool,
    has_expired: bool,
}

impl Login {
    /// For the login of a called workflow.
    pub fn begin_anew(&mut self) {
        *self = Self { has_expired: self.has_expired, ..Self::default() };
    }

    pub fn note_step(&mut self) {
        self.has_run = true;
    }

    /// The run has opened a page by itself. That is where signing in leads, unless it is the start page.
    pub fn note_opening(&mut self, state: &State) {
        self.has_left_start = state.progress.last.is_some();
    }

    /// The portal asks to sign in where the run did not expect it. That may happen once, and never after a write.
    pub fn expire(&mut self, state: &State) -> Result<(), &'static str> {
        if state.writes.may_have_changed_something() && !state.plan.read_only {
            return Err("the portal asks to sign in again, after a step that may have changed something");
        }
        if self.has_expired {
            return Err("the portal asks to sign in again and again");
        }
        *self = Self { has_expired: true, ..Self::default() };
        Ok(())
    }

    /// Whether the rest of the login can be passed over. If it is wanted after all, the run comes back to it.
    pub fn is_needless(&self, state: &State, moment: Moment) -> bool {
        let (cursor, page) = (state.progress.cursor, moment.page);
        if !moment.is_calm {
            return false;
        }
        let can_go_on =
            || finds(state, state.plan.first_runnable(Cursor::at(state.login_steps().end.max(cursor.step + 1))), page);
        match locate(state, cursor, page) {
            Ok(Some(found)) => {
                !self.has_run && offers_sign_out(page) && (found.healed || login_screen(state, page).is_none())
            }
            Ok(None) => !self.has_run && offers_sign_out(page),
            Err(miss) if miss.kind == MissKind::Covered => false,
            Err(_) if login_screen(state, page).is_some_and(|step| step > cursor.step) => true,
            Err(_) if self.has_run => !page.asks_for_password() && (can_go_on() || offers_sign_out(page)),
            Err(_) => !page.asks_for_password() || offers_sign_out(page),
        }
    }

    /// The page is still busy, but shows the first element behind the login, and no way to sign in.
    pub fn is_behind(&self, state: &State, moment: Moment) -> bool {
        let (page, is_unasked) = (moment.page, !moment.is_calm && !self.has_run);
        is_unasked
            && page.activity.lull.is_some()
            && finds_surely(state, state.login_steps().end, page)
            && self.is_needless(state, Moment { is_calm: true, ..moment })
    }

    pub fn skip(&mut self, state: &State, page: &Snapshot) -> Decision {
        let step = state.progress.cursor.step;
        let signs_in = |action: &&Action| action.only_if == Some(Condition::SignedOut);
        let end = step + state.plan.actions[step..].iter().take_while(signs_in).count();
        let later_screen = login_screen(state, page).filter(|screen| *screen > step);
        self.was_skipped = later_screen.is_none() && !self.has_run;
        Decision::GoTo(Cursor::at(later_screen.unwrap_or(end)))
    }

    /// With a saved login the start page may not lead on by itself, and after a new one it may lead elsewhere.
    pub fn go_where_it_leads(&self, state: &State, moment: Moment) -> Option<Next> {
        let (login, progress) = (state.login_steps(), &state.progress);
        let is_first_after =
            state.plan.actions.get(login.end..progress.cursor.step)?.iter().all(|action| action.only_if.is_some());
        if !is_first_after || self.has_left_start || !(self.was_skipped || self.has_expired) {
            return None;
        }
        let path = state.plan.actions[login].last()?.expect.as_ref()?.lands_on.as_ref()?;
        let here = url::Url::parse(&moment.page.url).ok()?;
        let there =
            here.join(&template::fill(path, &progress.values, Place::Url).ok()?).ok().filter(|there| *there != here)?;
        Some(state.detour(
            Purpose::Opening,
            Action::new(ActionType::Navigate, None, Some(there.as_str())),
            None,
            "Open the page that signing in leads to",
        ))
    }
}
