//! Whether a page shows the run's values where the demonstration's did.

use itertools::Itertools;

use super::{Echo, Expectation, Fault, StatedValue, heading_of, still_holds};
use crate::error::ErrorCode;
use crate::format::Values;
use crate::format::template::{self, Pattern};
use crate::page::{Family, Node, NodeState, Snapshot};

impl StatedValue {
    /// The parameter, if the page has this label and shows something else under it. Before a read, a field does not
    /// stand in for a text, since it may be the search.
    fn is_contradicted(&self, page: &Snapshot, given: &Values, is_a_read: bool) -> Option<String> {
        let echo = Echo::all(std::slice::from_ref(&self.value), given).pop();
        if echo.is_none() && self.value.contains("{{") {
            return None;
        }
        let (label, wanted) = (Pattern::new(&self.label, &Values::new()), Pattern::new(&self.value, given));
        let holds = |node: &Node| match &node.value {
            Some(value) if node.element.family() == Family::Field => {
                if (is_a_read && !self.in_field) || !label.matches(node.element.caption()) {
                    return None;
                }
                Some(wanted.matches(value) || is_entered(&self.value, &wanted.text(), value))
            }
            _ => heading_of(node)
                .filter(|heading| label.matches(heading))
                .and(echo.as_ref())
                .map(|echo| echo.is_in(node)),
        };
        let verdicts = page.shown().filter_map(holds).collect_vec();
        (!verdicts.is_empty() && !verdicts.contains(&true))
            .then(|| echo.map_or_else(|| self.value.clone(), |echo| echo.parameter))
    }
}

/// A slot with a format says how its date is read, so day and month may not change places.
fn is_entered(remembered: &str, wanted: &str, shown: &str) -> bool {
    template::only_slot(remembered).is_some_and(|slot| slot.format.is_none()) && still_holds(wanted, shown)
}

impl Expectation {
    /// The parameter that the page should show after the step, or before an `extract`, and does not.
    pub fn missing_echo(&self, page: &Snapshot, given: &Values) -> Option<Fault> {
        let is_shown = |echo: &Echo| {
            let is_stated = |node: &Node| {
                node.is(NodeState::ReadOnly) && node.value.as_ref().is_some_and(|value| echo.is_in_text(value))
            };
            // What a dialog is about is said in the dialog, not under it.
            let mut nodes = page.shown().filter(|node| !(self.opens_overlay && node.is(NodeState::Covered)));
            nodes.any(|node| echo.is_in(node) || is_stated(node))
        };
        let missing = Echo::all(&self.echoes, given).into_iter().find(|echo| !is_shown(echo))?;
        Some(not_shown(&missing.parameter))
    }

    /// The parameter whose label shows something else as the step begins: another record, or another date than the one
    /// that was clicked. Test: `a_date_clicked_in_a_calendar_is_checked_in_its_field`.
    pub fn contradiction(&self, page: &Snapshot, given: &Values, is_a_read: bool) -> Option<Fault> {
        self.states.iter().find_map(|stated| stated.is_contradicted(page, given, is_a_read)).as_deref().map(not_shown)
    }
}

fn not_shown(parameter: &str) -> Fault {
    Fault::new(ErrorCode::EchoMissing, format!("the page does not show `{parameter}`, as it did in the demonstration"))
}
