//! Drops the clicks that only brought more rows: a replay turns as many pages as its own data needs.

use itertools::Itertools;

use super::generalizer::has_parameter;
use super::step::Step;
use crate::extraction::Surroundings;
use crate::format::ActionType;
use crate::page::{Family, Node, NodeId, Page, Snapshot};

pub(super) fn drop_turns(steps: Vec<Step>) -> Vec<Step> {
    let mut kept: Vec<Step> = Vec::new();
    for step in steps {
        let is_keyed =
            step.action.elements.iter().flat_map(|fingerprint| &fingerprint.row).any(|cell| has_parameter(cell));
        let reads_all =
            step.kind() == ActionType::Extract && step.seen.is_some_and(|seen| seen.family() == Family::Collection);
        // A table is read from the page that it is on, so there only "Load more" makes no difference.
        while kept
            .pop_if(|last| {
                (is_keyed || reads_all) && turned_list(last).is_some_and(|list| is_keyed || has_grown(last, list))
            })
            .is_some()
        {}
        kept.push(step);
    }
    kept
}

/// The list whose way to more rows the step pressed.
fn turned_list<'a>(step: &Step<'a>) -> Option<&'a Node> {
    if step.kind() != ActionType::Click || step.action.only_if.is_some() {
        return None;
    }
    let (page, own) = (step.before?, step.node?);
    let mut lists = page.nodes.iter().filter(|node| node.element.family() == Family::Collection);
    lists.find(|list| {
        let next = Surroundings::of(page, list.id).and_then(|around| around.next_control(rows(page, list.id).len()));
        next.is_some_and(|next| next.id == own.id)
    })
}

fn has_grown(step: &Step, list: &Node) -> bool {
    let [before, after] =
        [step.before, step.after].map(|page| page.map(|page| rows(page, list.id)).unwrap_or_default());
    after.len() > before.len() && after.starts_with(&before)
}

fn rows(page: &Snapshot, list: NodeId) -> Vec<&[String]> {
    let index = Page::new(page);
    let cells = index.within(list).filter(|node| node.row_id.is_some()).unique_by(|node| node.row_id);
    cells.map(|node| node.element.row.as_slice()).collect()
}
