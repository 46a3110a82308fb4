//! Drops what a demonstration did by mistake: detours, rejected attempts and values that were typed over.

use super::generalizer::is_weak;
use super::step::Step;
use super::task::Task;
use crate::format::tokens::tokens;
use crate::format::{ActionType, Role};
use crate::lexicon::{List, is_complaint};
use crate::page::{Node, NodeState, Snapshot};

/// How far back the start of a detour or an attempt is looked for.
const MAX_DETOUR_STEPS: usize = 12;

pub(super) fn prune<'a>(steps: Vec<Step<'a>>, task: &Task) -> Vec<Step<'a>> {
    let mut kept: Vec<Step> = Vec::new();
    for step in steps {
        if let Some(start) = detour_start(&kept, &step, task) {
            kept.truncate(start);
            continue;
        }
        if step.action.is_click_or_enter() {
            drop_rejected_attempt(&mut kept, &step);
        }
        if kept.pop_if(|last| is_undone(last, &step)).is_some() {
            continue;
        }
        kept.pop_if(|last| is_superseded(last, &step, task));
        kept.push(step);
    }
    let is_overwritten = |index: usize| {
        let fills = |step: &&Step| step.kind().fills();
        let mut later = kept[index + 1..].iter().take(MAX_DETOUR_STEPS).take_while(fills);
        // A choice is dropped only if the task does not name it, since each may act at once, as by adding a tag.
        let step = &kept[index];
        let is_mistaken_choice = step.kind() == ActionType::Select && !task.text.contains(step.action.text());
        (step.kind() == ActionType::Type || is_mistaken_choice)
            && !step.wrote()
            && !step.action.expects_empty
            && later.any(|later| later.kind() == step.kind() && later.has_element_of(step))
    };
    let overwritten: Vec<_> = (0..kept.len()).map(is_overwritten).collect();
    kept.into_iter().zip(overwritten).filter_map(|(step, overwritten)| (!overwritten).then_some(step)).collect()
}

/// A box that was ticked and at once cleared.
fn is_undone(step: &Step, next: &Step) -> bool {
    let is_checkbox = step.seen.is_some_and(|seen| seen.role == "checkbox") && step.picks() && next.picks();
    let is_checked = |page: Option<&Snapshot>| Some(page?.node(step.node?.id)?.is(NodeState::Checked));
    is_checkbox
        && step.has_element_of(next)
        && !step.wrote()
        && is_checked(step.before).is_some_and(|was| is_checked(next.after) == Some(was))
}

/// A click that only focused the field that is then typed in, or that chose another tab or radio button first.
fn is_superseded(step: &Step, next: &Step, task: &Task) -> bool {
    if !step.picks() || step.wrote() {
        return false;
    }
    let (Some(own), Some(other)) = (step.seen, next.seen) else { return false };
    let stays_offered = || next.node.zip(step.before).is_some_and(|(node, page)| page.node(node.id).is_some());
    let is_other_choice = || next.picks() && own.role == other.role && stays_offered() && !is_asked_for(step, task);
    match own.role.as_str() {
        "textbox" | "searchbox" => step.kind() == ActionType::Click && next.kind() == ActionType::Type && own == other,
        "radio" => {
            is_other_choice() && !own.attribute("name").is_empty() && own.attribute("name") == other.attribute("name")
        }
        "tab" => is_other_choice() && own.section == other.section && !task.has("tabs"),
        _ => false,
    }
}

/// Whether the task names the step's element, or its row if it is in one.
fn is_asked_for(step: &Step, task: &Task) -> bool {
    match step.seen.filter(|seen| !seen.row.is_empty()) {
        Some(seen) => {
            seen.row.iter().map(|cell| tokens(cell)).any(|cell| !is_weak(&cell) && !task.find(&cell).is_empty())
        }
        None => {
            !task.find(&tokens(&step.caption())).is_empty()
                || step.seen.is_some_and(|seen| !task.find(&tokens(&seen.name)).is_empty())
        }
    }
}

/// Where the steps begin that `last` undoes, if they only looked around and the task does not ask for them.
fn detour_start(kept: &[Step], last: &Step, task: &Task) -> Option<usize> {
    let caption = last.caption();
    let goes_back = match last.kind() {
        ActionType::Back => !task.has_any(List::AsksToGoBack),
        ActionType::Press => last.action.text() == "Escape" && !task.has_any(List::AsksToGoBack),
        ActionType::Click => List::WaysBack.has(&caption) && !task.has_any(List::AsksToGoBack),
        _ => false,
    };
    if !goes_back || last.wrote() {
        return None;
    }
    let only_looks = |(index, step): &(usize, &Step)| {
        let opens = step.seen.is_some_and(|seen| matches!(seen.role.as_str(), "link" | "tab" | "menuitem"))
            || *index + 1 == kept.len()
                && step.after.is_some_and(|page| page.nodes.iter().any(|node| node.is(NodeState::Modal)));
        let is_harmless = match step.kind() {
            ActionType::Click => {
                (opens || step.before.zip(step.after).is_some_and(|(before, after)| before.url != after.url))
                    && !is_asked_for(step, task)
            }
            ActionType::Navigate => *index > 0,
            kind => kind.is(Role::Reveals),
        };
        is_harmless && !step.wrote() && step.after.is_some_and(|page| page.activity.downloads.is_empty())
    };
    let end = last.after?;
    let mut looking = kept.iter().enumerate().rev().take(MAX_DETOUR_STEPS).take_while(only_looks);
    looking.find(|(_, step)| step.before.is_some_and(|start| reads_the_same(start, end))).map(|(index, _)| index)
}

fn reads_the_same(one: &Snapshot, other: &Snapshot) -> bool {
    let same = |(one, other): (&Node, &Node)| one.element.name == other.element.name && one.value == other.value;
    one.url == other.url && one.nodes.len() == other.nodes.len() && one.nodes.iter().zip(&other.nodes).all(same)
}

/// Drops an earlier press of the same button that the page answered with a complaint, when only corrections followed.
fn drop_rejected_attempt(kept: &mut Vec<Step>, retry: &Step) {
    let corrections = kept.iter().rev().take_while(|step| step.kind().is(Role::Enters)).count();
    if corrections == 0 {
        return;
    }
    let Some(index) = kept.len().checked_sub(corrections + 1) else { return };
    let attempt = &kept[index];
    let was_rejected = complaints(attempt.after) > complaints(retry.after);
    if attempt.action.is_click_or_enter()
        && was_rejected
        && attempt.kind() == retry.kind()
        && attempt.caption() == retry.caption()
    {
        kept.remove(index);
    }
}

fn complaints(page: Option<&Snapshot>) -> usize {
    page.map_or(0, |page| page.nodes.iter().filter(|node| is_complaint(node)).count())
}
