//! An `extract` reads only this run's answer.

use super::assertion::text_of;
use super::decide::{Decision, Moment};
use super::{Next, Refusal, Replay, Taken};
use crate::workflow::expectation::Notice;
use crate::workflow::matching::Found;

impl Replay {
    /// Reasons not to read yet, or at all.
    pub(super) fn hold_reading(&mut self, found: Option<Found>, moment: Moment) -> Option<Decision> {
        // A record may well say that it has no notes or no orders.
        let is_fresh_value = found.and_then(|found| moment.page.node(found.node)).is_some_and(|node| {
            let element = &node.element;
            let was_there =
                |last: &Taken| last.before.node(node.id).is_some_and(|earlier| earlier.element.name == element.name);
            !(element.label.is_empty() && element.column.is_empty())
                && element.name.contains(char::is_alphanumeric)
                && Notice::of(&element.name) != Some(Notice::NotFound)
                && !["n/a", "none", "unknown"].contains(&element.name.to_lowercase().as_str())
                && !self.progress.last.as_ref().is_some_and(was_there)
        });
        if let Some(done) = self.not_found(moment).filter(|_| !is_fresh_value) {
            return Some(Some(done));
        }
        let cursor = self.progress.cursor;
        let action = &self.course.actions[cursor.step];
        let mut given = self.values_at(cursor);
        given.retain(|name, _| self.progress.given.contains(name));
        if let Some(fault) =
            action.expect.as_ref().and_then(|expectation| expectation.missing_echo(moment.page, &given))
        {
            return Some(moment.give_up(|| Refusal::of_fault(cursor.step, action, &fault)));
        }
        let node = moment.page.node(found?.node)?;
        let text = text_of(node, moment.page);
        if Notice::of(&text) == Some(Notice::Loading) {
            return Some(moment.give_up(|| {
                Refusal::new(cursor.step, action, "no_answer", format!("its element still says \"{text}\""))
            }));
        }
        (text.is_empty() && !moment.out_of_time).then_some(Some(Next::Wait))
    }
}
