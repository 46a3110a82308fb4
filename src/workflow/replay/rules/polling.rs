//! A page that keeps asking for a result, such as a report, is still working on the last action.

use itertools::Itertools;

use crate::lexicon::Notice;
use crate::page::{Cause, Node, Request, Snapshot};

/// A shorter value of a reply is a flag or a count, and no job's id.
const SHORTEST_ID: usize = 3;

/// The serial of the latest such request. A heartbeat is none: something must tie the poll to the action.
/// Tests: `a_report_is_waited_for_while_the_page_polls_for_it`, `a_heartbeat_keeps_no_step_waiting`.
pub fn last_poll(before: &Snapshot, page: &Snapshot, is_told_to_wait: bool) -> Option<u32> {
    let requests = &page.activity.requests;
    let by_address = requests.iter().filter(|it| it.status.is_some()).into_group_map_by(|it| it.describe());
    let was_asked_before = |address: &String| before.activity.requests.iter().any(|it| it.describe() == *address);
    let polls = by_address.iter().filter_map(|(address, asked)| {
        let [first, .., last] = asked.as_slice() else { return None };
        let goes_on = last.has_succeeded() && (last.cause == Cause::Background || last.is_page);
        let is_of_the_action = || {
            let began_a_job = first.is_caused() && page.activity.caused().any(|request| !request.is_safe());
            !was_asked_before(address) && (is_told_to_wait || began_a_job)
        };
        (goes_on && (is_of_the_action() || names_a_job(last, page) || shows_progress(before, page))).then_some(last)
    });
    polls.map(|poll| poll.serial).max()
}

/// Its address holds an id that the portal gave in answer to the action.
fn names_a_job(poll: &Request, page: &Snapshot) -> bool {
    let others = page.activity.caused().filter(|request| request.describe() != poll.describe());
    let mut given = others.flat_map(|request| &request.replies).flat_map(|reply| reply.fields());
    given.any(|(_, id)| id.len() >= SHORTEST_ID && id.contains(char::is_numeric) && poll.url.ends_with(&id))
}

fn shows_progress(before: &Snapshot, page: &Snapshot) -> bool {
    let says_so =
        |node: &&Node| node.element.role == "progressbar" || Notice::of(&node.element.name) == Some(Notice::Loading);
    page.shown().filter(says_so).count() > before.shown().filter(says_so).count()
}
