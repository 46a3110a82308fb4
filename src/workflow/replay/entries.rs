//! Before a command: the fields still hold what was entered, and the page is about this run's record.

use super::decision::{Decision, Moment};
use super::moves::{Move, Next, Purpose};
use super::plan::Cursor;
use super::refusal::Refusal;
use super::rules::dialogs;
use super::state::State;
use crate::error::ErrorCode;
use crate::format::{Action, ActionValue, Role, program, template};
use crate::matching::Found;
use crate::page::{Family, Node, NodeState, Page};
use crate::proof::{self, Entry};

struct Entered {
    entry: Entry,
    cursor: Cursor,
    /// A command has followed, which may have taken the value or picked a suggestion for it.
    is_used: bool,
    /// The step straight after it was such a command.
    is_completed: bool,
    is_repeated: bool,
    is_left: bool,
}

#[derive(Default)]
pub struct Entries(Vec<Entered>);

impl Entries {
    pub fn note(&mut self, cursor: Cursor, actions: &[Action], filled: &Action, node: Option<&Node>) {
        let action = &actions[cursor.step];
        if action.action_type.is(Role::Commands) && !action.only_leaves_a_field() {
            if let Some(last) = self.0.last_mut() {
                last.is_completed |= last.cursor.step + 1 == cursor.step && !action.may_write();
            }
            self.0.iter_mut().for_each(|entered| entered.is_used = true);
        }
        if !action.action_type.is(Role::Enters) {
            return;
        }
        let Some(node) = node else { return };
        let step = program::id_of(actions, cursor.step);
        let parameters =
            action.texts().iter().flat_map(|text| template::slots(text)).map(|slot| slot.name.to_owned()).collect();
        let entry = Entry {
            step,
            action_type: filled.action_type,
            node: node.clone(),
            texts: filled.texts().to_vec(),
            parameters,
        };
        self.0.retain(|earlier| earlier.entry.node.id != node.id && earlier.entry.step != step);
        self.0.push(Entered { entry, cursor, is_used: false, is_completed: false, is_repeated: false, is_left: false });
    }

    pub fn note_repeat(&mut self, step: usize) {
        for entered in self.0.iter_mut().filter(|entered| entered.cursor.step == step) {
            (entered.is_repeated, entered.is_left) = (true, false);
        }
    }

    /// Reasons not to give a command yet, or at all.
    pub fn hold_command(&mut self, state: &State, target: Option<&Node>, moment: Moment) -> Option<Decision> {
        let (step, page) = (state.progress.cursor.step, moment.page);
        let action = &state.plan.actions[step];
        let given = state.given_with(step);
        if let Some(fault) = action.expect.as_ref().and_then(|expect| expect.contradiction(page, &given, false)) {
            return Some(moment.give_up(|| Refusal::of_fault(step, &fault)));
        }
        let question = target.and_then(|node| Page::new(page).question_around(node));
        if let Some((asked, wanted)) = question.zip(action.witness().and_then(|witness| witness.asks.as_ref()))
            && !dialogs::asks_no_more(wanted, &asked, &given, page)
        {
            let message = format!("the dialog asks \"{asked}\", which is not what the demonstration's did");
            return Some(if moment.is_calm {
                Refusal::new(step, ErrorCode::UnexpectedDialog, message).into()
            } else {
                Decision::WAIT
            });
        }
        let is_kept =
            |entered: &Entered| action.witness().is_some_and(|witness| witness.keeps.contains(&entered.entry.step));
        let is_lost = |entered: &&Entered| match action.witness() {
            Some(_) => is_kept(entered) && entered.entry.is_held_in(page) == Some(false),
            None => action.submits() && !entered.is_used && entered.entry.is_spoiled_in(page),
        };
        if let Some(lost) = self.0.iter().find(is_lost) {
            return Some(if moment.is_calm { enter_again(state, lost, moment) } else { Decision::WAIT });
        }
        // The click would leave the field, which may then rewrite a value that no request will show.
        let is_carried = |entered: &Entered| {
            let keys =
                action.witness().into_iter().flat_map(|witness| &witness.requests).filter(|exchange| exchange.is_key);
            let mut slots =
                keys.flat_map(|exchange| &exchange.carries).filter_map(|field| template::only_slot(&field.value));
            slots.any(|slot| entered.entry.parameters.iter().any(|name| name == slot.name))
        };
        let is_a_button = target.is_some_and(|node| node.element.role == "button" && node.row_id.is_none());
        let focused = self.0.iter().position(|entered| {
            let may_change = is_kept(entered) || (action.witness().is_none() && !entered.is_used);
            let is_focused = || {
                page.node(entered.entry.node.id)
                    .is_some_and(|field| field.is(NodeState::Focused) && field.element.role != "combobox")
            };
            let is_figure = entered.entry.texts.iter().any(|text| text.contains(char::is_numeric));
            is_a_button
                && action.may_write()
                && may_change
                && is_figure
                && !entered.is_left
                && !is_carried(entered)
                && is_focused()
        })?;
        let entered = &mut self.0[focused];
        entered.is_left = true;
        Some(Decision::Next(Next::Leave(entered.entry.node.id)))
    }

    pub fn all(&self) -> Vec<Entry> {
        self.0.iter().map(|entered| entered.entry.clone()).collect()
    }
}

/// Once, and only where entering is all that it takes: a suggestion that was picked would not be picked again.
/// Tests: `a_field_that_was_wiped_is_entered_again_once`, `an_amount_that_a_field_rewrites_is_never_sent`.
fn enter_again(state: &State, lost: &Entered, moment: Moment) -> Decision {
    let (page, step) = (moment.page, lost.cursor.step);
    let Some(field) = page.counterpart(&lost.entry.node) else { return Decision::Again };
    let shown = field.value.as_deref().unwrap_or_default();
    let is_plain = field.element.role != "combobox" || field.element.tag == "select";
    if lost.is_repeated || lost.is_completed || !is_plain || field.is(NodeState::Covered) {
        let what = if field.element.family() == Family::Toggle {
            "has changed back".to_owned()
        } else {
            format!("holds \"{shown}\"")
        };
        let message =
            format!("the field \"{}\" {what} after step {}, so nothing was sent", field.element.caption(), step + 1);
        return Refusal::new(state.progress.cursor.step, ErrorCode::ValueNotTaken, message).into();
    }
    let mut action = Action { action_type: lost.entry.action_type, ..Action::default() };
    action.value = match lost.entry.texts.as_slice() {
        [] => None,
        // A field that shows a decimal comma reads a point as grouping, so the amount is entered with a comma.
        [text] if proof::has_decimal_comma(shown) => template::format::number(text)
            .map(|plain| plain.replace('.', ","))
            .or(Some(text.clone()))
            .map(ActionValue::Text),
        [text] => Some(ActionValue::Text(text.clone())),
        several => Some(ActionValue::List(several.to_vec())),
    };
    action.reasoning = Some("Enter again what the page has dropped".to_owned());
    Decision::Next(Next::Act(Move::new(step, Purpose::Repeat, action, Some(Found::named(field.id)))))
}
