//! Whether the portal asks to sign in, or has refused a login.

use super::locate::finds;
use super::vetoes::unusual;
use crate::error::ErrorCode;
use crate::format::{Action, ActionType, Condition};
use crate::lexicon::{Meaning, Notice, Voice};
use crate::page::{NodeKind, NodeState, Request, Snapshot, is_passing_fault};
use crate::proof::{Change, Fault, host_and_path};
use crate::replay::decision::{Decision, Moment};
use crate::replay::plan::Cursor;
use crate::replay::refusal::Refusal;
use crate::replay::state::State;

/// The portal asks to sign in where the run did not expect it to.
pub fn unexpected_login(state: &State, moment: Moment) -> Option<Decision> {
    let (login, step) = (state.login_steps(), state.progress.cursor.step);
    let last_step = state.progress.last.as_ref()?.cursor.step;
    if step < login.end || login.contains(&last_step) || signs_out(state, last_step) {
        return None;
    }
    if step >= state.plan.actions.len() && !moment.page.asks_for_password() {
        return None;
    }
    login_screen(state, moment.page).map(Decision::SignIn)
}

/// The page asks to sign in. A write that was sent straight there, and not where the demonstration's went, never got
/// past the portal's door. Test: `a_write_that_met_the_login_is_sent_again`.
pub fn turned_away_writes(state: &State, page: &Snapshot) -> Vec<u32> {
    let Some(last) = state.progress.last.as_ref().filter(|last| last.owns_the_traffic && !last.is_verified) else {
        return Vec::new();
    };
    let change = Change::between(&last.before, page);
    let verification = state.verification(last, &change);
    let is_turned_away = |write: &&Request| {
        let is_the_page =
            write.leads_to.as_ref().unwrap_or(&write.url) == page.url.split('#').next().unwrap_or_default();
        let is_direct = match write.redirects {
            0 => write.is_page,
            1 => host_and_path(&page.url) != host_and_path(&last.before.url),
            _ => false,
        };
        write.has_succeeded() && is_the_page && is_direct && !verification.is_answered_alike(write)
    };
    page.activity.writes().filter(is_turned_away).map(|write| write.serial).collect()
}

/// The login was submitted, and its form is still there.
pub fn refused_login(state: &State, moment: Moment, fault: Option<&Fault>) -> Option<Refusal> {
    let last = state.progress.last.as_ref()?;
    let (step, page) = (last.cursor.step, moment.page);
    let action = &state.plan.actions[step];
    if action.only_if != Some(Condition::SignedOut) || !action.submits() || last.is_verified {
        return None;
    }
    let screen = login_screen(state, page).filter(|screen| *screen < step)?;
    let statuses = || page.activity.caused().filter_map(|request| request.status);
    let change = Change::between(&last.before, page);
    let complaint =
        unusual(&state.verification(last, &change), Notice::Failure).next().map(|message| message.element.name.clone());
    let has_moved_on = state.progress.cursor.step < state.plan.actions.len()
        && fault.is_none()
        && finds(state, state.progress.cursor, page);
    let is_broken = statuses().any(|status| is_passing_fault(status) || status >= 500)
        || state.plan.actions[screen..step].iter().any(Action::submits);
    let is_answered =
        complaint.is_some() || statuses().any(|status| status >= 400) || (moment.out_of_time && change.was_answered());
    let said = complaint.map(|text| format!("; it says \"{text}\"")).unwrap_or_default();
    (is_answered && !is_broken && !has_moved_on)
        .then(|| Refusal::new(step, ErrorCode::LoginRefused, format!("the portal refused the login{said}")))
}

/// The first step of a login screen that the page shows whole: every field, and what submits them.
pub fn login_screen(state: &State, page: &Snapshot) -> Option<usize> {
    let login = state.login_steps();
    if login.is_empty() || offers_sign_out(page) {
        return None;
    }
    let steps: Vec<_> =
        login.clone().filter(|step| state.plan.actions[*step].only_if == Some(Condition::SignedOut)).collect();
    let screens = steps.split_inclusive(|step| state.plan.actions[*step].submits());
    let shown = screens.filter(|screen| {
        let with_element = || {
            screen.iter().filter(|step| {
                state.plan.actions[**step].target.is_some() || !state.plan.actions[**step].elements.is_empty()
            })
        };
        (screen.len() > 1 || screen[0] == login.start)
            && with_element().next().is_some()
            && with_element().all(|step| finds(state, Cursor::at(*step), page))
    });
    // A "Sign in" link may stand beside the form that it leads to.
    let shown: Vec<_> = shown.collect();
    let screen = shown.iter().find(|screen| screen.len() > 1).or(shown.first())?;
    screen.iter().copied().find(|step| state.plan.actions[*step].action_type != ActionType::Navigate)
}

fn signs_out(state: &State, step: usize) -> bool {
    let action = &state.plan.actions[step];
    let words = action.elements.iter().map(|fingerprint| &fingerprint.name).chain(&action.target).chain(action.texts());
    words.into_iter().any(|text| Meaning::of_identifiers([text.as_str()], Voice::Command).says("sign out"))
}

pub fn offers_sign_out(page: &Snapshot) -> bool {
    let controls = page.nodes.iter().filter(|node| {
        node.kind == NodeKind::Control
            && node.row_id.is_none()
            && !node.is(NodeState::Hidden)
            && !node.is(NodeState::Covered)
    });
    controls.into_iter().any(|node| Meaning::of(&node.element.name, Voice::Command).says("sign out"))
}
