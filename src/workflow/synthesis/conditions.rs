//! Marks the steps that a replay needs only sometimes: signing in, and closing a banner.

use super::generalizer::has_parameter;
use super::page_data::is_field;
use super::step::Step;
use super::task::Task;
use crate::format::{ActionType, Condition, Role};
use crate::import::SecretKind;
use crate::lexicon::List;
use crate::proof::Change;

/// A name, and perhaps a company or a domain.
const MAX_FIELDS_BEFORE_PASSWORD: usize = 2;

pub(super) fn mark(steps: &mut [Step], task: &Task) {
    let last_work = steps.iter().rposition(is_work).unwrap_or(0);
    for index in 0..last_work {
        let is_chosen = steps[index].action.elements.iter().any(|element| has_parameter(&element.name));
        if steps[index].kind() == ActionType::Click
            && !is_chosen
            && (answers_consent(steps, index) || closes_popup(steps, index, task))
        {
            steps[index].action.only_if = Some(Condition::Shown);
            // What interrupted the filling of a field is no effect of it.
            if let Some(previous) = steps[..index].last_mut().filter(|previous| is_on_a_field(previous)) {
                previous.after = previous.before;
            }
        }
    }
    // When nothing follows it, signing in is the task itself, and is always done.
    if let Some(login) = login(steps).filter(|login| login.end <= last_work) {
        for step in &mut steps[login] {
            step.action.only_if.get_or_insert(Condition::SignedOut);
        }
    }
}

fn is_work(step: &Step) -> bool {
    !step.kind().is(Role::Ends) && !step.kind().is(Role::Checks) && step.kind() != ActionType::Scroll
}

/// A notice about cookies goes with the click that answers it. One about privacy or consent may be the task's own
/// business, and so must also be an overlay that came before any work.
/// Test: `a_business_step_is_never_learned_as_a_banner`.
fn answers_consent(steps: &[Step], index: usize) -> bool {
    let step = &steps[index];
    let is_an_answer = List::ConsentAnswers.occurs_in(&step.caption());
    let Some((before, after)) = step.before.zip(step.after) else {
        return is_an_answer && List::Cookies.phrases().any(|topic| step.hints_at(topic));
    };
    let gone = Change::between(after, before).appeared;
    let speaks_of = |topic: List| {
        gone.iter().any(|node| topic.occurs_in(&node.element.name)) || topic.phrases().any(|word| step.hints_at(word))
    };
    let is_in_an_overlay = step.overlay().is_some() && step.seen.is_some_and(|seen| seen.role == "button");
    let is_unasked =
        steps[..index].iter().all(|earlier| earlier.kind().is(Role::Navigates) || earlier.action.only_if.is_some());
    let has_gone = step.node.is_some_and(|node| after.node(node.id).is_none());
    has_gone
        && (is_an_answer || is_in_an_overlay)
        && (speaks_of(List::Cookies) || (is_in_an_overlay && is_unasked && speaks_of(List::Privacy)))
}

/// An overlay that no step asked for, and that the task does not speak of.
fn closes_popup(steps: &[Step], index: usize, task: &Task) -> bool {
    let (step, Some(previous)) = (&steps[index], index.checked_sub(1).map(|index| &steps[index])) else { return false };
    let was_asked_for = previous.overlay().is_some() || previous.action.is_click_or_enter() && !is_on_a_field(previous);
    let is_new = || previous.before.zip(step.node).is_some_and(|(page, node)| page.node(node.id).is_none());
    let caption = step.caption();
    List::Dismissals.has(&caption)
        && !caption.split(' ').any(|word| task.has(word))
        && !was_asked_for
        && (step.overlay().is_some() || is_on_a_field(previous) && is_new())
}

fn is_on_a_field(step: &Step) -> bool {
    step.kind() != ActionType::Press && step.seen.is_some_and(is_field)
}

/// From the way to the form until the password, or the code after it, has been sent.
fn login(steps: &[Step]) -> Option<std::ops::Range<usize>> {
    let types_password = |step: &Step| step.secret == Some(SecretKind::Password);
    let password = steps.iter().position(types_password)?;
    let sent_after = |index: usize| {
        Some(index + steps[index..].iter().position(|step| step.action.is_click_or_enter() && !is_tick(step))? + 1)
    };
    let mut end = sent_after(password)?;
    let sets_password =
        steps[password].hints_at("new-password,new password") || steps[password + 1..end].iter().any(types_password);

    let mut start = password;
    let mut fields = 0;
    while let Some(previous) = start.checked_sub(1).map(|index| &steps[index]) {
        let caption = previous.caption();
        let leads_in = List::WaysIn.phrases().any(|words| caption.contains(words));
        let goes_on = fields == 0 && (previous.kind() == ActionType::Press || List::GoingOn.has(&caption));
        match previous.kind() {
            kind if kind.fills() => fields += 1,
            _ if goes_on || is_tick(previous) || previous.action.only_if.is_some() => {}
            ActionType::Click | ActionType::Press
                if leads_in || steps[start].has_element_of(previous) || previous.action.text() == "Tab" => {}
            _ => break,
        }
        start -= 1;
    }
    if steps.get(end).is_some_and(|step| step.secret == Some(SecretKind::OneTime)) {
        end = sent_after(end).unwrap_or(end + 1);
    }
    // A password asked for in the middle of the work confirms that work.
    let is_first = !steps[..start].iter().any(|step| step.kind() == ActionType::Type);
    let signs_in = is_first && start <= 2
        || steps[start..end].iter().any(|step| List::WaysIn.phrases().any(|words| step.caption().contains(words)));
    let signs_up =
        steps[start..end].iter().any(|step| List::SigningUp.phrases().any(|words| step.caption().contains(words)));
    (signs_in && !signs_up && !sets_password && fields <= MAX_FIELDS_BEFORE_PASSWORD).then_some(start..end)
}

fn is_tick(step: &Step) -> bool {
    step.kind() == ActionType::Check || step.seen.is_some_and(|seen| seen.role == "checkbox")
}
