//! Marks the steps that a replay needs only sometimes: signing in, and closing a banner.

use super::generalizer::has_parameter;
use super::page_data::is_field;
use super::step::Step;
use super::task::Task;
use crate::workflow::import::SecretKind;
use crate::workflow::{ActionType, Condition, NodeKind, Snapshot};

const CONSENT_TOPICS: &str = "cookie,consent,gdpr,onetrust,tracking";
const CONSENT_ANSWERS: [&str; 18] = [
    "akzept",
    "ablehn",
    "zustimm",
    "acept",
    "accett",
    "refus",
    "accept",
    "agree",
    "allow",
    "reject",
    "decline",
    "deny",
    "got it",
    "ok",
    "understand",
    "necessary",
    "essential",
    "close",
];
const DISMISSALS: [&str; 11] = [
    "close",
    "x",
    "dismiss",
    "cancel",
    "skip",
    "no thanks",
    "not now",
    "maybe later",
    "later",
    "got it",
    "no thank you",
];
const WAYS_IN: [&str; 6] = ["sign in", "log in", "login", "signin", "log on", "sign on"];
/// A name, and perhaps a company or a domain.
const MAX_FIELDS_BEFORE_PASSWORD: usize = 2;

pub(super) fn mark(steps: &mut [Step], task: &Task) {
    let last_work = steps.iter().rposition(is_work).unwrap_or(0);
    for index in 0..last_work {
        let is_chosen = steps[index].action.elements.iter().any(|element| has_parameter(&element.name));
        if steps[index].kind() == ActionType::Click
            && !is_chosen
            && (answers_consent(&steps[index]) || closes_popup(steps, index, task))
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
    !matches!(step.kind(), ActionType::Finish | ActionType::Wait | ActionType::Assert | ActionType::Scroll)
}

fn answers_consent(step: &Step) -> bool {
    let caption = format!(" {} ", step.caption());
    let is_about_consent = |text: &String| CONSENT_TOPICS.split(',').any(|topic| text.to_lowercase().contains(topic));
    let neighbours_say_so = |page: &Snapshot| {
        let at = page.nodes.iter().position(|node| step.node.is_some_and(|own| own.id == node.id)).unwrap_or(0);
        page.nodes[at.saturating_sub(4)..at].iter().any(|node| is_about_consent(&node.element.name))
    };
    // In any language, a button of an overlay about cookies answers it.
    let is_in_notice = step.seen.is_some_and(|seen| seen.role == "button")
        && step.overlay().is_some_and(|overlay| {
            let mut parts = step.nodes().iter().filter(|node| node.id == overlay || node.region == Some(overlay));
            parts.any(|node| node.kind != NodeKind::Control && node.element.name.to_lowercase().contains("cookie"))
        });
    is_in_notice
        || CONSENT_ANSWERS.iter().any(|answer| caption.contains(&format!(" {answer}")))
            && (step.hints_at(CONSENT_TOPICS)
                || step.seen.is_some_and(|seen| seen.section.iter().any(is_about_consent))
                || step.before.is_some_and(neighbours_say_so))
}

/// An overlay that no step asked for, and that the task does not speak of.
fn closes_popup(steps: &[Step], index: usize, task: &Task) -> bool {
    let (step, Some(previous)) = (&steps[index], index.checked_sub(1).map(|index| &steps[index])) else { return false };
    let was_asked_for = previous.overlay().is_some() || previous.submits() && !is_on_a_field(previous);
    let is_new = || previous.before.zip(step.node).is_some_and(|(page, node)| page.node(node.id).is_none());
    let caption = step.caption();
    DISMISSALS.contains(&caption.as_str())
        && !task.has_any(&caption)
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
    let sent_after =
        |index: usize| Some(index + steps[index..].iter().position(|step| step.submits() && !is_tick(step))? + 1);
    let mut end = sent_after(password)?;
    let sets_password =
        steps[password].hints_at("new-password,new password") || steps[password + 1..end].iter().any(types_password);

    let mut start = password;
    let mut fields = 0;
    while let Some(previous) = start.checked_sub(1).map(|index| &steps[index]) {
        let caption = previous.caption();
        let leads_in = WAYS_IN.iter().any(|words| caption.contains(words));
        let goes_on =
            fields == 0 && (previous.kind() == ActionType::Press || ["next", "continue"].contains(&caption.as_str()));
        match previous.kind() {
            ActionType::Type | ActionType::Select => fields += 1,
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
        || steps[start..end].iter().any(|step| WAYS_IN.iter().any(|words| step.caption().contains(words)));
    let signs_up = steps[start..end]
        .iter()
        .any(|step| ["sign up", "register", "create"].iter().any(|words| step.caption().contains(words)));
    (signs_in && !signs_up && !sets_password && fields <= MAX_FIELDS_BEFORE_PASSWORD).then_some(start..end)
}

fn is_tick(step: &Step) -> bool {
    step.kind() == ActionType::Check || step.seen.is_some_and(|seen| seen.role == "checkbox")
}
