//! The steps that sign in, which run only while the portal asks for them.

use std::ops::Range;

use super::course::Cursor;
use super::decide::{Decision, Moment};
use super::vetoes::unusual;
use super::{Next, Purpose, Refusal, Replay};
use crate::workflow::lexicon::{Meaning, Notice, Voice};
use crate::workflow::matching::MissKind;
use crate::workflow::proof::{Change, Fault};
use crate::workflow::template::{self, Place};
use crate::workflow::{Action, ActionType, Condition, NodeKind, NodeState, Snapshot, is_passing_fault};

#[derive(Default)]
pub(super) struct Login {
    pub has_run: bool,
    pub was_skipped: bool,
    /// The run has gone by itself to where signing in leads.
    pub has_left_start: bool,
    has_expired: bool,
}

impl Login {
    /// For the login of a called workflow.
    pub fn begin_anew(&mut self) {
        *self = Self { has_expired: self.has_expired, ..Self::default() };
    }
}

impl Replay {
    pub(super) fn login(&self) -> Range<usize> {
        self.course.login_for(self.progress.cursor.step)
    }

    /// Whether the rest of the login can be passed over. If it is wanted after all, the run comes back to it.
    pub(super) fn is_login_needless(&self, moment: Moment) -> bool {
        let (cursor, page) = (self.progress.cursor, moment.page);
        if !moment.is_calm {
            return false;
        }
        let can_go_on =
            || self.finds(self.course.first_runnable(Cursor::at(self.login().end.max(cursor.step + 1))), page);
        match self.locate(cursor, page) {
            Ok(Some(found)) => {
                !self.progress.login.has_run
                    && offers_sign_out(page)
                    && (found.healed || self.login_screen(page).is_none())
            }
            Ok(None) => !self.progress.login.has_run && offers_sign_out(page),
            Err(miss) if miss.kind == MissKind::Covered => false,
            Err(_) if self.login_screen(page).is_some_and(|step| step > cursor.step) => true,
            Err(_) if self.progress.login.has_run => {
                !page.asks_for_password() && (can_go_on() || offers_sign_out(page))
            }
            Err(_) => !page.asks_for_password() || offers_sign_out(page),
        }
    }

    /// The page is still busy, but shows the first element behind the login, and no way to sign in.
    pub(super) fn is_past_login(&self, moment: Moment) -> bool {
        let (page, is_unasked) = (moment.page, !moment.is_calm && !self.progress.login.has_run);
        is_unasked
            && page.activity.lull.is_some()
            && self.finds_surely(self.login().end, page)
            && self.is_login_needless(Moment { is_calm: true, ..moment })
    }

    pub(super) fn skip_login(&mut self, page: &Snapshot) -> Decision {
        let step = self.progress.cursor.step;
        let signs_in = |action: &&Action| action.only_if == Some(Condition::SignedOut);
        let end = step + self.course.actions[step..].iter().take_while(signs_in).count();
        let later_screen = self.login_screen(page).filter(|screen| *screen > step);
        self.progress.login.was_skipped = later_screen.is_none() && !self.progress.login.has_run;
        self.go_to(Cursor::at(later_screen.unwrap_or(end)));
        None
    }

    /// Signs in when the portal asks for it where the run did not expect to.
    pub(super) fn handle_login_page(&mut self, moment: Moment) -> Option<Decision> {
        let login = self.login();
        let last_step = self.progress.last.as_ref()?.cursor.step;
        if self.progress.cursor.step < login.end || login.contains(&last_step) || self.signs_out(last_step) {
            return None;
        }
        let screen = self
            .login_screen(moment.page)
            .filter(|_| moment.page.asks_for_password() || self.progress.cursor.step < self.course.actions.len())?;
        self.note_turned_away(moment.page);
        let progress = &mut self.progress;
        let reason = match () {
            () if self.writes.may_have_changed_something() && !self.read_only => {
                "the portal asks to sign in again, after a step that may have changed something"
            }
            () if progress.login.has_expired => "the portal asks to sign in again and again",
            () => {
                progress.login = Login { has_expired: true, was_skipped: false, ..Login::default() };
                (progress.last, progress.rows, progress.before_typing, progress.before_choosing) = Default::default();
                (progress.given, progress.entries, progress.failed_questions) = Default::default();
                self.start_blocks_over(screen);
                self.go_to(Cursor::at(screen));
                return Some(None);
            }
        };
        Some(Some(self.refusal(last_step, "session_expired", reason).into()))
    }

    /// The login was submitted, and its form is still there.
    pub(super) fn refused_login(&self, moment: Moment, fault: Option<&Fault>) -> Option<Refusal> {
        let last = self.progress.last.as_ref()?;
        let (step, page) = (last.cursor.step, moment.page);
        let action = &self.course.actions[step];
        if action.only_if != Some(Condition::SignedOut) || !action.submits() || last.is_verified {
            return None;
        }
        let screen = self.login_screen(page).filter(|screen| *screen < step)?;
        let statuses = || page.activity.caused().filter_map(|request| request.status);
        let change = Change::between(&last.before, page);
        let complaint =
            unusual(&self.trial(last, &change), Notice::Failure).next().map(|message| message.element.name.clone());
        let has_moved_on = self.progress.cursor.step < self.course.actions.len()
            && fault.is_none()
            && self.finds(self.progress.cursor, page);
        let is_broken = statuses().any(|status| is_passing_fault(status) || status >= 500)
            || self.course.actions[screen..step].iter().any(Action::submits);
        let is_answered = complaint.is_some()
            || statuses().any(|status| status >= 400)
            || (moment.out_of_time && change.was_answered());
        let said = complaint.map(|text| format!("; it says \"{text}\"")).unwrap_or_default();
        (is_answered && !is_broken && !has_moved_on)
            .then(|| self.refusal(step, "login_refused", format!("the portal refused the login{said}")))
    }

    /// With a saved login the start page may not lead on by itself, and after a new one it may lead elsewhere.
    pub(super) fn go_where_login_leads(&self, moment: Moment) -> Option<Next> {
        let (login, progress) = (self.login(), &self.progress);
        let is_first_after =
            self.course.actions.get(login.end..progress.cursor.step)?.iter().all(|action| action.only_if.is_some());
        if !is_first_after
            || progress.login.has_left_start
            || !(progress.login.was_skipped || progress.login.has_expired)
        {
            return None;
        }
        let path = self.course.actions[login].last()?.expect.as_ref()?.lands_on.as_ref()?;
        let here = url::Url::parse(&moment.page.url).ok()?;
        let there =
            here.join(&template::fill(path, &progress.values, Place::Url).ok()?).ok().filter(|there| *there != here)?;
        Some(self.detour(
            Purpose::Opening,
            Action::new(ActionType::Navigate, None, Some(there.as_str())),
            None,
            "Open the page that signing in leads to",
            moment.page,
        ))
    }

    /// The first step of a login screen that the page shows whole: every field, and what submits them.
    pub(super) fn login_screen(&self, page: &Snapshot) -> Option<usize> {
        let login = self.login();
        if login.is_empty() || offers_sign_out(page) {
            return None;
        }
        let steps: Vec<_> =
            login.clone().filter(|step| self.course.actions[*step].only_if == Some(Condition::SignedOut)).collect();
        let screens = steps.split_inclusive(|step| self.course.actions[*step].submits());
        let shown = screens.filter(|screen| {
            let with_element = || {
                screen.iter().filter(|step| {
                    self.course.actions[**step].target.is_some() || !self.course.actions[**step].elements.is_empty()
                })
            };
            (screen.len() > 1 || screen[0] == login.start)
                && with_element().next().is_some()
                && with_element().all(|step| self.finds(Cursor::at(*step), page))
        });
        // A "Sign in" link may stand beside the form that it leads to.
        let shown: Vec<_> = shown.collect();
        let screen = shown.iter().find(|screen| screen.len() > 1).or(shown.first())?;
        screen.iter().copied().find(|step| self.course.actions[*step].action_type != ActionType::Navigate)
    }

    fn finds(&self, cursor: Cursor, page: &Snapshot) -> bool {
        cursor.step < self.course.actions.len() && self.locate(cursor, page).is_ok_and(|found| found.is_some())
    }

    fn signs_out(&self, step: usize) -> bool {
        let action = &self.course.actions[step];
        let words = action.elements.iter().map(|look| &look.name).chain(&action.target).chain(action.texts());
        words.into_iter().any(|text| Meaning::of_identifiers([text.as_str()], Voice::Command).says("sign out"))
    }
}

fn offers_sign_out(page: &Snapshot) -> bool {
    let controls = page.nodes.iter().filter(|node| {
        node.kind == NodeKind::Control
            && node.row_id.is_none()
            && !node.is(NodeState::Hidden)
            && !node.is(NodeState::Covered)
    });
    controls.into_iter().any(|node| Meaning::of(&node.element.name, Voice::Command).says("sign out"))
}
