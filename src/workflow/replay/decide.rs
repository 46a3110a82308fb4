//! From one snapshot to the next move.

use std::ops::ControlFlow::{Break, Continue};

use super::course::Cursor;
use super::verify::Standing;
use super::{Move, Next, Purpose, Refusal, Replay, overlay};
use crate::workflow::matching::{Found, Miss, MissKind};
use crate::workflow::proof::{Change, Trial};
use crate::workflow::{Action, ActionType, Condition, NodeId, NodeState, Role, Snapshot, template};

/// The page, and how far it can be trusted.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub page: &'a Snapshot,
    /// The page has come to rest, or has had all the time that it gets.
    pub is_calm: bool,
    /// It is at rest, but says that more is coming: what is there can be used, and what is not may yet turn up.
    pub is_loading: bool,
    pub out_of_time: bool,
}

/// `None`: the cursor has moved, so decide again.
pub(super) type Decision = Option<Next>;

impl Moment<'_> {
    /// Waits while there is time.
    pub fn give_up(self, refusal: impl FnOnce() -> Refusal) -> Decision {
        Some(if self.out_of_time { refusal().into() } else { Next::Wait })
    }
}

impl Replay {
    pub(super) fn decide(&mut self, page: &Snapshot, out_of_time: bool) -> Next {
        if let Some(opening) = self.start.opening().filter(|_| !self.progress.has_started) {
            return self.detour(Purpose::Opening, opening, None, "Open the start page", page);
        }
        if let Some(fault) = Trial::stopped(page) {
            return self.refusal(self.step_that_owns_the_traffic(), fault.code, fault.message).into();
        }
        if let Some(preview) = self.preview_of_requests(page) {
            return preview;
        }
        if let Some(next) = self.follow_shortcut(page, out_of_time) {
            return next;
        }
        loop {
            let moment = Moment { page, is_calm: out_of_time || !page.busy, is_loading: false, out_of_time };
            let decision = match &page.dialog {
                Some(dialog) => self.verify_traffic(moment).or_else(|| self.answer_dialog(dialog, moment)),
                None => match self.verify(moment) {
                    Continue(standing) => self.decide_step(standing),
                    Break(decision) => decision,
                },
            };
            if let Some(next) = decision {
                return next;
            }
        }
    }

    pub(super) fn step_that_owns_the_traffic(&self) -> usize {
        let last = self.progress.last.as_ref().filter(|last| last.owns_the_traffic);
        last.map_or(self.progress.cursor, |last| last.cursor).step
    }

    fn decide_step(&mut self, standing: Standing) -> Decision {
        let (cursor, moment) = (self.progress.cursor, standing.moment);
        self.close_turn(moment.page);
        if self.pass_finished_turn() {
            return Some(Next::Look);
        }
        let Some(action) = self.course.actions.get(cursor.step).filter(|_| !self.course.ends_the_run(cursor.step))
        else {
            return self.finish(moment);
        };
        if let Some(next) = self.postponed_move(moment) {
            return Some(next);
        }
        match action.action_type {
            _ if action.only_if == Some(Condition::SignedOut) && self.is_login_needless(moment) => {
                return self.skip_login(moment.page);
            }
            _ if action.only_if == Some(Condition::SignedOut) && self.is_past_login(moment) => {
                return if self.is_lull_final(moment.page) { self.skip_login(moment.page) } else { Some(Next::Wait) };
            }
            ActionType::Dialog => return self.do_without_dialog(moment),
            kind if kind.is(Role::Steers) || kind.is(Role::Ends) => return self.steer(moment),
            kind if kind.is(Role::Checks) => return self.check_assertion(moment),
            _ => {}
        }
        if let Some(next) = self.ask_for_element(moment) {
            return Some(next);
        }
        let is_needed = action.only_if.is_none();
        let located = match self.course.is_in_rows(cursor.step) {
            true => match self.locate_in_walk(moment) {
                Continue(located) => located,
                Break(decision) => return decision,
            },
            false => self.locate(cursor, moment.page),
        };
        match located.and_then(|found| Ok((found, self.locate_drop(cursor, moment.page)?))) {
            Ok((Some(Found { healed: true, .. }), _)) if moment.is_loading => Some(Next::Wait),
            Err(miss) if moment.is_loading && is_needed && miss.kind != MissKind::Covered => Some(Next::Wait),
            Ok((found, drop_node)) => self.act_on(found, drop_node, standing),
            Err(_) if !moment.is_calm => Some(Next::Wait),
            Err(miss) => self.do_without_element(miss, moment),
        }
    }

    fn act_on(&mut self, found: Option<Found>, drop_node: Option<NodeId>, standing: Standing) -> Decision {
        let (cursor, moment) = (self.progress.cursor, standing.moment);
        let action = &self.course.actions[cursor.step];
        if found.is_some() && moment.page.truncated && action.elements.iter().any(|look| !look.row.is_empty()) {
            let message = "the page is too large to be read whole, so another row may fit as well";
            return Some(self.refusal(cursor.step, "page_too_large", message).into());
        }
        let target = found.and_then(|found| moment.page.node(found.node));
        let obstruction = self.progress.obstruction.take();
        if (obstruction.is_some() || target.is_some_and(|node| node.is(NodeState::Disabled)))
            && let Some(next) = self.close_banner(moment.page, obstruction.as_ref().map(|(_, before)| &**before))
        {
            return Some(next);
        }
        if let Some((why, _)) = obstruction {
            return Some(self.refusal(cursor.step, super::refusal::NOT_ACTIONABLE, why).into());
        }
        let role = action.action_type.traits().role;
        let may_hurry = || self.may_hurry(found, standing) || self.follows_the_last_row(moment.page);
        let is_early = !moment.is_calm && (role == Role::Reads || !may_hurry());
        if is_early && !self.may_act_in_lull(found, moment) {
            return Some(Next::Wait);
        }
        let held = match role {
            Role::Reads => target.and_then(|node| self.hold_reading(node, moment)),
            Role::Commands if action.only_if.is_none() => self.hold_command(target, moment),
            _ => None,
        };
        if is_early && (held.is_some() || !self.is_lull_final(moment.page)) {
            return Some(Next::Wait);
        }
        if let Some(decision) = held {
            return decision;
        }
        Some(self.step_move(found, drop_node, moment.page))
    }

    pub(super) fn do_without_element(&mut self, miss: Miss, moment: Moment) -> Decision {
        let cursor = self.progress.cursor;
        let condition = self.course.actions[cursor.step].only_if;
        if condition == Some(Condition::Shown) && miss.kind != MissKind::Covered {
            if !self.progress.postponed.contains(&cursor.step) && self.course.actions[cursor.step].repeat.is_none() {
                self.progress.postponed.push(cursor.step);
            }
            self.go_to(self.course.after(cursor));
            return None;
        }
        if miss.kind != MissKind::Covered {
            if let Some(decision) = self.handle_login_page(moment) {
                return decision;
            }
            if let Some(next) = self.said_not_found(moment).or_else(|| self.go_where_login_leads(moment)) {
                return Some(next);
            }
        }
        let way_on = match miss.kind {
            MissKind::Ambiguous => None,
            _ => self.close_overlay(&miss, moment).or_else(|| self.reveal(&miss, moment)),
        };
        if way_on.is_some() && miss.kind == MissKind::RowAbsent {
            let values = self.values_at(cursor);
            let wanted = self.wanted(&self.course.actions[cursor.step], &values);
            let is_mentioned = wanted.is_mentioned_in_a_row(moment.page, &wanted.longer_names(moment.page));
            let is_among_hits =
                !self.progress.hunt.has_moved()
                    && self.progress.last.as_ref().is_some_and(|last| {
                        self.was_asked(&self.trial(last, &Change::between(&last.before, moment.page)))
                    });
            self.progress.hunt.may_have_passed_it |= is_mentioned;
            self.progress.hunt.is_among_hits |= is_among_hits;
        }
        if way_on.is_none()
            && let Some(fault) = self.progress.failed_questions.values().next()
        {
            return Some(self.refusal(cursor.step, fault.code, &fault.message).into());
        }
        let way_on = way_on.or_else(|| self.shows_no_record(moment, true).then(super::outcome::not_found));
        way_on.or_else(|| moment.give_up(|| self.missed(cursor.step, miss, overlay::name(moment.page))))
    }

    /// A conditional step whose element has turned up after all.
    fn postponed_move(&self, moment: Moment) -> Option<Next> {
        let page = moment.page;
        let (step, found) = self.progress.postponed.iter().find_map(|step| {
            let found = self.locate(Cursor::at(*step), page).ok()??;
            let action = &self.course.actions[*step];
            let is_sure = !action.elements.is_empty() && !found.healed;
            let is_in_the_way = moment.is_calm
                && self.locate(self.progress.cursor, page).is_err_and(|miss| miss.kind == MissKind::Covered);
            let is_next_target = || {
                self.locate(self.progress.cursor, page)
                    .is_ok_and(|next| next.is_some_and(|next| next.node == found.node))
            };
            ((is_sure || is_in_the_way) && !is_next_target()).then_some((*step, found))
        })?;
        let action = template::fill_action(&self.course.actions[step], &self.progress.values).ok()?;
        Some(Next::Act(self.make_move(step, Purpose::LateStep, action, Some(Found { healed: false, ..found }), page)))
    }

    /// Reasons not to call the steps so far done.
    pub(super) fn hold_ending(&mut self, moment: Moment) -> Option<Decision> {
        if !moment.is_calm {
            return Some(Some(Next::Wait));
        }
        if let Some(decision) = self.handle_login_page(moment) {
            return Some(decision);
        }
        self.said_not_found(moment).or_else(|| self.unanswered_question(moment.page).map(Next::from)).map(Some)
    }

    fn finish(&mut self, moment: Moment) -> Decision {
        let has_proof =
            self.progress.last.as_ref().is_some_and(|last| self.course.actions[last.cursor.step].witness().is_some());
        let may_end_early = !moment.is_calm
            && has_proof
            && self.login_screen(moment.page).is_none()
            && self.said_not_found(moment).is_none();
        let is_calm = moment.is_calm || (may_end_early && self.is_lull_final(moment.page));
        if let Some(decision) = self.hold_ending(Moment { is_calm, ..moment }) {
            return decision;
        }
        let cursor = self.progress.cursor;
        let Some(action) = self.course.actions.get(cursor.step).filter(|action| action.value.is_some()) else {
            return Some(Next::Done { outcome: None, answer: None });
        };
        Some(match template::fill_action(action, &self.values_at(cursor)) {
            Ok(filled) => Next::Done { outcome: None, answer: Some(filled.text().to_owned()) },
            Err(error) => self.refusal(cursor.step, error.code, error.message).into(),
        })
    }

    /// The current step as a move.
    pub(super) fn step_move(&self, found: Option<Found>, drop_node: Option<NodeId>, page: &Snapshot) -> Next {
        let cursor = self.progress.cursor;
        let step = &self.course.actions[cursor.step];
        let mut action = match template::fill_action(step, &self.values_at(cursor)) {
            Ok(action) => action,
            Err(error) => return self.refusal(cursor.step, error.code, error.message).into(),
        };
        self.start.redirect(cursor.step, &mut action);
        let mut purpose = Purpose::Step;
        // A field may have become a list of choices, or the other way round.
        if let Some(node) = found.and_then(|found| page.node(found.node)) {
            match (action.action_type, node.element.tag.as_str()) {
                _ if Self::is_in_place(step, node) => {
                    (action.action_type, action.reasoning, purpose) =
                        (ActionType::Wait, Some("It is already as it should be".to_owned()), Purpose::InPlace);
                }
                (ActionType::Select, _) if node.element.role == "radio" => {
                    (action.action_type, action.value) = (ActionType::Check, None);
                }
                (ActionType::Type, "select") => action.action_type = ActionType::Select,
                (ActionType::Select, "input")
                    if node.element.role == "textbox"
                        && found.is_some_and(|found| found.healed)
                        && step.elements.first().is_none_or(|look| look.role != "textbox") =>
                {
                    action.action_type = ActionType::Type
                }
                _ => {}
            }
        }
        Next::Act(Move { drop_node, ..self.make_move(cursor.step, purpose, action, found, page) })
    }

    pub(super) fn detour(
        &self,
        purpose: Purpose,
        action: Action,
        node: Option<NodeId>,
        why: &str,
        page: &Snapshot,
    ) -> Next {
        let step = self.progress.cursor.step.min(self.course.actions.len().saturating_sub(1));
        let action = Action { reasoning: Some(why.to_owned()), ..action };
        Next::Act(self.make_move(step, purpose, action, node.map(Found::named), page))
    }

    pub(super) fn note_detour(&mut self, detour: &Move, before: &Snapshot) {
        let progress = &mut self.progress;
        progress.obstruction = None;
        progress.last.iter_mut().for_each(|last| last.owns_the_traffic = false);
        match detour.purpose {
            Purpose::Opening => progress.login.has_left_start = progress.last.is_some(),
            Purpose::Closing => progress.overlays_closed += 1,
            Purpose::Searching => progress.hunt.note(detour, before),
            Purpose::LateStep => progress.postponed.retain(|step| *step != detour.step),
            Purpose::Repeat => progress.entries.note_repeat(detour.step),
            Purpose::Step | Purpose::InPlace => {}
        }
    }
}
