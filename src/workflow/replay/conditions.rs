//! Whether a step's condition holds. Where the page leaves that open, the run takes no branch.

use std::ops::ControlFlow::{self, Break, Continue};

use super::course::Cursor;
use super::decide::{Decision, Moment};
use super::vetoes::unusual;
use super::{Next, Replay, assertion, overlay};
use crate::workflow::lexicon::Notice;
use crate::workflow::matching::{Miss, MissKind};
use crate::workflow::proof::{Change, Effect, Extent, Trial};
use crate::workflow::template::{self, Pattern, Place, WILDCARD};
use crate::workflow::{ActionType, Operator, Role, Snapshot, month_shown};

const UNDECIDED: &str = "undecided";

impl Replay {
    pub(super) fn condition_holds(&mut self, moment: Moment) -> ControlFlow<Decision, bool> {
        let step = self.progress.cursor.step;
        let condition = self.course.actions[step].condition.clone().unwrap_or_default();
        if condition.needs_the_page() && (!moment.is_calm || moment.is_loading) {
            return Break(Some(Next::Wait));
        }
        if condition.operator.is_about_presence() {
            return Continue(self.is_shown(moment)? == (condition.operator == Operator::Shown));
        }
        let shown = if condition.needs_the_page() { self.text_shown(moment)? } else { String::new() };
        let side = |side: &Option<String>| {
            let filled = side.as_ref().map(|text| template::fill(text, &self.progress.values, Place::Text));
            filled.unwrap_or_else(|| Ok(shown.clone())).map_err(|error| error.message)
        };
        match side(&condition.left).and_then(|left| condition.compare(&left, &side(&condition.right)?)) {
            Ok(holds) => Continue(holds),
            Err(why) if condition.needs_the_page() => Break(moment.give_up(|| self.refusal(step, UNDECIDED, why))),
            Err(why) => Break(Some(self.refusal(step, UNDECIDED, why).into())),
        }
    }

    /// What the step's element shows, once that is this run's answer.
    fn text_shown(&mut self, moment: Moment) -> ControlFlow<Decision, String> {
        let (cursor, page) = (self.progress.cursor, moment.page);
        let node = match self.locate(cursor, page) {
            Ok(found) => found.and_then(|found| page.node(found.node)),
            Err(miss) => return Break(self.do_without_element(miss, moment)),
        };
        let Some(node) = node else {
            let refusal = || self.refusal(cursor.step, UNDECIDED, "the page shows no month, or more than one");
            return month_shown(page)
                .map_or_else(|| Break(moment.give_up(refusal)), |(month, _)| Continue(month.to_string()));
        };
        // An `until` watches a control that its body changes, which answers no question.
        if self.course.actions[cursor.step].action_type != ActionType::Until
            && node.value.is_none()
            && let Some(decision) = self.hold_reading(node, moment)
        {
            return Break(decision);
        }
        Continue(node.value.clone().unwrap_or_else(|| assertion::content_of(node, page)))
    }

    /// Absence is an answer only from a whole page at rest, whose requests were answered.
    /// Test: `a_lookup_that_broke_takes_neither_branch`.
    fn is_shown(&mut self, moment: Moment) -> ControlFlow<Decision, bool> {
        let (cursor, page) = (self.progress.cursor, moment.page);
        let Err(miss) = self.presence(cursor, page) else { return Continue(true) };
        if let Some(decision) = self.handle_login_page(moment) {
            return Break(decision);
        }
        if (page.activity.is_deferring || self.last_poll(page).is_some()) && !moment.out_of_time {
            return Break(Some(Next::Wait));
        }
        let (action, values) = (&self.course.actions[cursor.step], self.values_at(cursor));
        let wanted = self.wanted(action, &values);
        let is_a_record = wanted.is_in_a_keyed_row();
        if is_a_record && let Some(next) = self.reveal(&miss, moment) {
            return Break(Some(next));
        }
        if let Some(fault) = self.progress.failed_questions.values().next() {
            return Break(Some(self.refusal(cursor.step, fault.code, &fault.message).into()));
        }
        let has_trouble = self.progress.last.as_ref().is_some_and(|last| {
            let change = Change::between(&last.before, page);
            let trial = self.trial(last, &change);
            [Notice::Failure, Notice::Loading].into_iter().any(|notice| unusual(&trial, notice).next().is_some())
        });
        let has_a_namesake =
            action.elements.iter().filter(|look| is_a_record && template::only_slot(&look.name).is_some()).any(
                |look| {
                    let name = Pattern::new(&look.name, &values);
                    look.name != WILDCARD
                        && page.shown().any(|node| node.element.role == look.role && name.matches(&node.element.name))
                },
            );
        let doubt = match () {
            () if page.truncated => "the page is too large to be read whole",
            () if has_trouble || !self.was_answered_properly(page) => "the page did not load properly",
            () if has_a_namesake => "an element has its name, in a row that is otherwise not the one that it looks for",
            () if is_a_record && (miss.has_misplaced_key || wanted.is_mentioned_in_a_row(page, &[])) => {
                "a row is much like the one that it looks for"
            }
            () if is_a_record && miss.kind == MissKind::RowAbsent && self.list_may_go_on(action, page) => {
                "the list may have more rows"
            }
            () => return Continue(false),
        };
        Break(moment.give_up(|| {
            let missed = self.missed(cursor.step, miss, overlay::name(page));
            super::Refusal { candidates: missed.candidates, ..self.refusal(cursor.step, UNDECIDED, doubt) }
        }))
    }

    fn presence(&self, cursor: Cursor, page: &Snapshot) -> Result<(), Miss> {
        if self.course.actions[cursor.step].elements.is_empty() {
            return self.assertion_holder(cursor, page).map(drop).map_err(|_| Miss::new(MissKind::Absent, Vec::new()));
        }
        match self.locate(cursor, page) {
            // Where it may be there, the branch's own first step decides, and refuses if it is in doubt.
            Err(miss) if matches!(miss.kind, MissKind::Absent | MissKind::RowAbsent) => Err(miss),
            _ => Ok(()),
        }
    }

    /// The parts of the `if` or `until` that the run stands at, where they ask what the page shows.
    fn questions_of_presence(&self) -> impl Iterator<Item = usize> {
        let step = self.progress.cursor.step;
        let asks = |part: &usize| {
            let action = self.course.actions.get(*part).filter(|action| action.action_type.is(Role::Steers));
            action.and_then(|action| action.condition.as_ref()).is_some_and(|it| it.operator.is_about_presence())
        };
        Some(step).filter(asks).into_iter().flat_map(|step| self.course.outline.parts_from(step)).filter(asks)
    }

    /// Whether the workflow itself says what to do if a record is not there.
    pub(super) fn is_at_a_fork(&self) -> bool {
        self.questions_of_presence().next().is_some()
    }

    /// The step before a fork has more than one right result, and its witness knows only one. A read may lead to any
    /// page, since the condition judges that; a write only to one that a branch names.
    pub(super) fn leads_to_a_fork(&self, trial: &Trial, effect: &Effect) -> bool {
        let (Effect::Pending(fault) | Effect::Unknown(fault)) = effect else { return false };
        let change = trial.change;
        if !self.is_at_a_fork() || ["request_failed", "no_answer", "page_error"].contains(&fault.code) {
            return false;
        }
        if !trial.wrote() {
            return !trial.action.expect.as_ref().is_some_and(|expect| expect.writes)
                && (change.was_answered() || change.extent() == Extent::Content);
        }
        let has_come = |part| {
            self.presence(Cursor::at(part), change.after).is_ok()
                && self.presence(Cursor::at(part), change.before).is_err()
        };
        self.questions_of_presence().any(has_come)
    }
}
