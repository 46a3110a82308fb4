//! From one snapshot to the next move: the order in which the rules are asked.

use std::ops::ControlFlow::{Break, Continue};

use super::blocks::steer;
use super::decision::{Decision, Moment};
use super::entries::Entries;
use super::machine::{Replay, Shortcuts};
use super::moves::{Move, Next, Purpose};
use super::refusal::Refusal;
use super::repointing::ask_for_element;
use super::rows::locate_in_walk;
use super::rules::absence::{rows_are_hits, rows_mention_the_key, shows_no_record};
use super::rules::checks::check_assertion;
use super::rules::dialogs::{answer_dialog, do_without_dialog};
use super::rules::ending::{self, hold_ending};
use super::rules::locate::{self, locate, locate_drop};
use super::rules::login::{login_screen, turned_away_writes, unexpected_login};
use super::rules::outcome::{not_found, said_not_found};
use super::rules::preview::{preview_of_move, preview_of_requests};
use super::rules::reading::hold_reading;
use super::rules::reveal::reveal;
use super::rules::step::step_move;
use super::rules::{overlay, patience};
use super::verify::{Standing, may_hurry, verify, verify_traffic};
use crate::error::ErrorCode;
use crate::format::{Action, ActionType, Condition, Role};
use crate::matching::{Found, Miss, MissKind};
use crate::page::{NativeDialog, NodeId, Snapshot};
use crate::proof::Verification;

impl Replay {
    /// The selectors to resolve in the next snapshot.
    pub fn selectors(&self) -> Vec<String> {
        locate::selectors(&self.state, self.postponed.steps())
    }

    /// Seconds that the last step may take beyond its timeout.
    pub fn extra_patience(&self) -> u32 {
        patience::extra_patience(&self.state)
    }

    /// The latest request by which the page has asked for the result that the run waits for.
    pub fn last_poll(&self, page: &Snapshot) -> Option<u32> {
        patience::last_poll(&self.state, page)
    }

    /// Whether the page is at rest, with nothing coming that the step could be waiting for.
    pub fn is_waiting_in_vain(&self, page: &Snapshot) -> bool {
        patience::is_waiting_in_vain(&self.state, page)
    }

    /// Checks the last step's effect, then picks the next move. `out_of_time`: the step's timeout has passed.
    pub fn next(&mut self, page: &Snapshot, out_of_time: bool) -> Next {
        (self.offered, self.refusal) = (None, None);
        self.state.note_traffic(page);
        let mut next = match self.decide(page, out_of_time) {
            // The later turns are still to do. Test: `an_outcome_inside_a_loop_is_no_success`.
            Next::Done { outcome: Some(outcome), .. } if self.state.is_inside_a_list() => {
                let message = format!("the turn ended as `{outcome}`");
                Refusal::new(self.state.progress.cursor.step, ErrorCode::TurnFailed, message).into()
            }
            Next::Act(chosen) => preview_of_move(&self.state, &chosen).unwrap_or(Next::Act(chosen)),
            next => next,
        };
        if let Some(taken) = &self.shortcuts.taken {
            next = taken.guard(&self.state, next, page);
        }
        match &mut next {
            Next::Act(chosen) => {
                let found = chosen.node.map(|node| Found { node, certainty: chosen.certainty, healed: chosen.healed });
                chosen.gate = self.gate(chosen.step, chosen.purpose, found, page);
                self.note_for_shortcuts(Some(chosen), page);
                self.offered = Some((chosen.clone(), self.leave_last_step(page)));
            }
            Next::Done { .. } => {
                self.note_for_shortcuts(None, page);
                self.leave_last_step(page);
            }
            Next::Stuck(refusal) => {
                refusal.describe(&self.state.plan, &self.state.turn_name(refusal.step - 1));
                self.refusal = Some((**refusal).clone());
            }
            Next::Leave(_) | Next::Wait | Next::Perceive | Next::Previewed(_) => {}
        }
        next
    }

    /// `chosen` is `None` at the run's end.
    fn note_for_shortcuts(&mut self, chosen: Option<&Move>, page: &Snapshot) {
        let Shortcuts { trail, haste, row, .. } = &mut self.shortcuts;
        trail.iter_mut().for_each(|trail| trail.extend(&self.state, chosen, page));
        haste.note_wait(&self.state, page);
        chosen.into_iter().for_each(|chosen| row.note_reading(&self.state, chosen, page));
    }

    fn decide(&mut self, page: &Snapshot, out_of_time: bool) -> Next {
        let state = &mut self.state;
        if !state.progress.has_started
            && let Some(opening) = state.plan.start.opening()
        {
            return state.detour(Purpose::Opening, opening, None, "Open the start page");
        }
        if let Some(fault) = Verification::stopped(page) {
            return Refusal::of_fault(state.step_that_owns_the_traffic(), &fault).into();
        }
        if let Some(preview) = preview_of_requests(state, page) {
            return preview;
        }
        if let Some(next) = self.shortcuts.taken.as_mut().and_then(|taken| taken.follow(state, page, out_of_time)) {
            return next;
        }
        let at_first = Moment { page, is_calm: out_of_time || !page.busy, is_loading: false, out_of_time };
        loop {
            let (decision, moment) = match &page.dialog {
                Some(dialog) => (self.decide_under(dialog, at_first), at_first),
                None => match verify(&mut self.state, at_first) {
                    Continue(standing) => (self.decide_step(standing), standing.moment),
                    Break(decision) => (decision, at_first),
                },
            };
            if let Some(next) = self.apply(decision, moment) {
                return next;
            }
        }
    }

    /// `None` if the cursor has moved.
    fn apply(&mut self, decision: Decision, moment: Moment) -> Option<Next> {
        let cursor = self.state.progress.cursor;
        match decision {
            Decision::Next(next) => return Some(next),
            Decision::GoTo(cursor) => self.state.go_to(cursor),
            Decision::Again => {}
            Decision::SignIn(screen) => return self.sign_in_again(screen, moment.page).err().map(Next::Stuck),
            Decision::Missing(miss) => {
                let decision = self.decide_on_missing_element(miss, moment);
                return self.apply(decision, moment);
            }
            Decision::SkipDialog => {
                // The effect that is now to be verified is the dialog's.
                self.state.progress.last.iter_mut().for_each(|last| (last.cursor, last.is_verified) = (cursor, false));
                self.state.go_to(self.state.plan.after(cursor));
            }
        }
        None
    }

    fn sign_in_again(&mut self, screen: usize, page: &Snapshot) -> Result<(), Box<Refusal>> {
        let state = &mut self.state;
        state.writes.refuse(turned_away_writes(state, page));
        let last_step = state.progress.last.as_ref().map_or(0, |last| last.cursor.step);
        self.login.expire(state).map_err(|why| Refusal::new(last_step, ErrorCode::SessionExpired, why))?;
        state.start_over_at(screen);
        self.entries = Entries::default();
        self.output.forget_since(state, screen);
        Ok(())
    }

    fn decide_under(&self, dialog: &NativeDialog, moment: Moment) -> Decision {
        match verify_traffic(&self.state, moment) {
            Some(next) => Decision::Next(next),
            None => answer_dialog(&self.state, dialog, self.obstacles.may_close(), moment),
        }
    }

    fn decide_step(&mut self, standing: Standing) -> Decision {
        let (state, moment) = (&mut self.state, standing.moment);
        let cursor = state.progress.cursor;
        self.resumption.close_turn(state, &self.output, moment.page);
        if let Some(next_turn) = self.resumption.pass_finished_turn(state) {
            state.go_to(next_turn);
            return Decision::Next(Next::Perceive);
        }
        if cursor.step >= state.plan.actions.len() || state.plan.ends_the_run(cursor.step) {
            return self.finish(moment);
        }
        if let Some(next) = self.postponed.late_move(state, moment) {
            return Decision::Next(next);
        }
        let Action { action_type: kind, only_if, .. } = state.plan.actions[cursor.step];
        if only_if == Some(Condition::SignedOut) {
            if self.login.is_needless(state, moment) {
                return self.login.skip(state, moment.page);
            }
            if self.login.is_behind(state, moment) {
                let is_final = self.shortcuts.haste.is_lull_final(state, moment.page);
                return if is_final { self.login.skip(state, moment.page) } else { Decision::WAIT };
            }
        }
        if kind == ActionType::Call {
            self.login.begin_anew();
        }
        match kind {
            ActionType::Dialog => do_without_dialog(state, moment),
            _ if kind.is(Role::Steers) || kind.is(Role::Ends) => steer(state, moment),
            _ if kind.is(Role::Checks) => check_assertion(state, moment),
            _ => self.find_element(standing),
        }
    }

    fn find_element(&mut self, standing: Standing) -> Decision {
        let (state, moment) = (&mut self.state, standing.moment);
        let cursor = state.progress.cursor;
        if let Some(next) = ask_for_element(state, moment) {
            return Decision::Next(next);
        }
        let is_needed = state.plan.actions[cursor.step].only_if.is_none();
        let located = match state.plan.is_in_rows(cursor.step) {
            true => match locate_in_walk(state, &self.resumption, moment) {
                Continue(located) => located,
                Break(decision) => return decision,
            },
            false => locate(state, cursor, moment.page),
        };
        match located.and_then(|found| Ok((found, locate_drop(state, cursor, moment.page)?))) {
            // The demonstrated element may be among what is still loading.
            Ok((Some(Found { healed: true, .. }), _)) if moment.is_loading => Decision::WAIT,
            Err(miss) if moment.is_loading && is_needed && miss.kind != MissKind::Covered => Decision::WAIT,
            Ok((found, drop_node)) => self.act_on(found, drop_node, standing),
            Err(_) if !moment.is_calm => Decision::WAIT,
            Err(miss) => Decision::Missing(miss),
        }
    }

    fn act_on(&mut self, found: Option<Found>, drop_node: Option<NodeId>, standing: Standing) -> Decision {
        let (state, Shortcuts { taken, haste, .. }, moment) = (&self.state, &mut self.shortcuts, standing.moment);
        let (step, page) = (state.progress.cursor.step, moment.page);
        let action = &state.plan.actions[step];
        if found.is_some() && page.truncated && action.elements.iter().any(|it| !it.row.is_empty()) {
            let message = "the page is too large to be read whole, so another row may fit as well";
            return Refusal::new(step, ErrorCode::PageTooLarge, message).into();
        }
        let target = found.and_then(|found| page.node(found.node));
        if let Some(next) = self.obstacles.clear_way_to(state, target, page) {
            return Decision::Next(next);
        }
        let role = action.action_type.traits().role;
        let need_not_wait = || {
            may_hurry(state, found, standing) || taken.as_ref().is_some_and(|it| it.follows_the_last_row(state, page))
        };
        let is_early = !moment.is_calm && (role == Role::Reads || !need_not_wait());
        if is_early && !haste.may_act_in_lull(state, found, moment) {
            return Decision::WAIT;
        }
        let held = match role {
            Role::Reads => target.and_then(|node| hold_reading(state, node, moment)),
            Role::Commands if action.only_if.is_none() => self.entries.hold_command(state, target, moment),
            _ => None,
        };
        if is_early && (held.is_some() || !haste.is_lull_final(state, page)) {
            return Decision::WAIT;
        }
        held.unwrap_or_else(|| Decision::Next(step_move(state, found, drop_node, page)))
    }

    fn decide_on_missing_element(&mut self, miss: Miss, moment: Moment) -> Decision {
        let state = &self.state;
        let (cursor, page) = (state.progress.cursor, moment.page);
        let action = &state.plan.actions[cursor.step];
        if miss.kind != MissKind::Covered {
            if action.only_if == Some(Condition::Shown) {
                if action.repeat.is_none() {
                    self.postponed.add(cursor.step);
                }
                return Decision::GoTo(state.plan.after(cursor));
            }
            if let Some(decision) = unexpected_login(state, moment) {
                return decision;
            }
            if let Some(next) = said_not_found(state, moment).or_else(|| self.login.go_where_it_leads(state, moment)) {
                return Decision::Next(next);
            }
        }
        if miss.kind != MissKind::Ambiguous
            && let Some(way_on) = self.obstacles.close(state, &miss, moment).or_else(|| reveal(state, &miss, moment))
        {
            if miss.kind == MissKind::RowAbsent {
                let (mention_the_key, are_hits) = (rows_mention_the_key(state, page), rows_are_hits(state, page));
                self.state.search.leave_rows(mention_the_key, are_hits);
            }
            return Decision::Next(way_on);
        }
        if let Some(fault) = state.questions.failure() {
            return Refusal::of_fault(cursor.step, fault).into();
        }
        if shows_no_record(state, moment, true) {
            return Decision::Next(not_found());
        }
        moment.give_up(|| Refusal::missed(&state.plan, cursor.step, miss, overlay::name(page)))
    }

    fn finish(&mut self, moment: Moment) -> Decision {
        let state = &self.state;
        let has_proof =
            state.progress.last.as_ref().is_some_and(|last| state.plan.actions[last.cursor.step].witness().is_some());
        let may_end_early = !moment.is_calm
            && has_proof
            && login_screen(state, moment.page).is_none()
            && said_not_found(state, moment).is_none();
        let is_calm = moment.is_calm || (may_end_early && self.shortcuts.haste.is_lull_final(state, moment.page));
        hold_ending(state, Moment { is_calm, ..moment }).unwrap_or_else(|| Decision::Next(ending::done(state)))
    }
}
