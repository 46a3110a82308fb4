//! Actions as a model or a caller gives them: by a selector, or by a number from the page as it was shown.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;
use tokio::time::Instant;

use super::context::RunContext;
use super::performing::{ResolvedAction, blame, perform, record_action};
use crate::error::{ErrorCode, Result};
use crate::runs::RunError;
use crate::workflow::replay::{self, polling};
use crate::workflow::{
    Action, ActionType, ActionValue, Element, NodeId, Role, Snapshot, Values, matching, template, validation, view,
};

/// An action that was carried out, and the page that it was carried out in.
pub struct Performed {
    pub action: Box<Action>,
    pub node: Option<NodeId>,
    pub page: Arc<Snapshot>,
    pub extracted: Option<Value>,
}

/// How an action names an element.
enum Reference {
    Shown(NodeId),
    Selector(String),
}

/// Waits for the page to settle, captures it, and gives the text that a model or caller decides on.
pub async fn observe(context: &mut RunContext<'_>) -> Result<String, RunError> {
    // What the page did by itself, such as going to a refused host, is no reason to end the run.
    if let Err(error) = settle_and_perceive(context).await {
        if error.is_fatal() {
            return Err(error);
        }
        settle_and_perceive(context).await?;
    }
    context.capture(context.evidence.screenshots).await?;
    let step = &mut context.evidence.step;
    step.record.observation = view::render(&context.page, step.previous_page.as_deref());
    Ok(step.record.observation.clone())
}

async fn settle_and_perceive(context: &mut RunContext<'_>) -> Result<(), RunError> {
    context.session().settle().await?;
    context.perceive(&[]).await
}

/// Finds the action's element, acts, and lets the page settle. A failure is recorded on the step.
pub async fn attempt_action(
    context: &mut RunContext<'_>,
    action: Action,
    element_id: Option<NodeId>,
) -> Result<Performed, RunError> {
    let number = context.evidence.step.number;
    let error = match find_and_perform(context, &action, element_id).await {
        Ok(performed) => match context.session().settle().await {
            Ok(()) => return Ok(performed),
            Err(error) => error.into(),
        },
        Err(error) => error,
    };
    if context.evidence.step.number == number && context.evidence.step.record.action.is_none() {
        // With no field to judge by, text to type may be a password.
        let value = if action.action_type == ActionType::Type { None } else { action.value.clone() };
        record_action(context, &ResolvedAction { action: Action { value, ..action }, ..ResolvedAction::default() })
            .await;
    }
    Err(blame(context, error).await)
}

async fn find_and_perform(
    context: &mut RunContext<'_>,
    given: &Action,
    element_id: Option<NodeId>,
) -> Result<Performed, RunError> {
    let shown = context.page.clone();
    let (mut action, secrets) = fill(context, given).await?;
    let element = element_id.map(Reference::Shown).or(action.target.clone().map(Reference::Selector));
    let drop = (action.action_type == ActionType::Drag)
        .then(|| action.text().parse().map_or(Reference::Selector(action.text().to_owned()), Reference::Shown));
    if let Some(id) = element_id {
        action.target = Some(selector_of(&shown, id)?);
    }
    if let Some(Reference::Shown(id)) = drop {
        action.value = Some(ActionValue::Text(selector_of(&shown, id)?));
    }
    validation::check_single_action(&action).map_err(|error| RunError::new(ErrorCode::InvalidAction, error.message))?;
    let checks = action.action_type.is(Role::Checks);
    let selectors = [&element, &drop].into_iter().flatten().filter_map(|reference| match reference {
        Reference::Selector(selector) => Some(selector.clone()),
        Reference::Shown(_) if checks => action.target.clone(),
        Reference::Shown(_) => None,
    });
    let selectors = selectors.collect_vec();

    let (mut deadline, mut last_poll) = (context.step_deadline(), None);
    loop {
        context.perceive(&selectors).await?;
        let page = context.page.clone();
        if action.action_type == ActionType::Wait
            && let poll @ Some(_) = polling::last_poll(&Snapshot::default(), &page, false)
            && poll > last_poll
        {
            (deadline, last_poll) = (context.step_deadline(), poll);
        }
        let find = |reference: &Option<Reference>, action_type| {
            reference.as_ref().map(|reference| reference.find(&shown, &page, action_type)).transpose()
        };
        let found = match checks {
            true => replay::holds(&action, &page)
                .map(|()| (None, None))
                .map_err(|why| RunError::new(ErrorCode::AssertionFailed, why)),
            false => find(&element, action.action_type).and_then(|node| Ok((node, find(&drop, ActionType::Hover)?))),
        };
        let error = match found {
            Err(error) => error,
            Ok((node, drop_node)) => {
                let resolved = ResolvedAction {
                    action: action.clone(),
                    node,
                    drop_node,
                    secrets: secrets.clone(),
                    ..ResolvedAction::default()
                };
                match perform(context, resolved).await {
                    Err(error) if error.is_element_gone() => error,
                    result => {
                        let action = context.evidence.step.record.action.clone().unwrap_or(action);
                        return Ok(Performed { action: Box::new(action), node, page, extracted: result? });
                    }
                }
            }
        };
        // An element that was shown will not come back to a page at rest; one named by a selector may yet appear.
        let hopeless =
            page.dialog.is_some() || (element_id.is_some() && !checks && !page.busy && !error.is_element_gone());
        if hopeless || Instant::now() >= deadline {
            return Err(match &page.dialog {
                Some(dialog) => {
                    RunError::new(ErrorCode::DialogOpen, format!("answer the {} dialog first", dialog.kind))
                }
                None => error,
            });
        }
        context.session().changed(deadline).await;
    }
}

/// Puts extracted values and a stuck replay's parameters in the action's slots, and names the slots that stand for secrets.
async fn fill(context: &mut RunContext<'_>, action: &Action) -> Result<(Action, Vec<String>), RunError> {
    let mut values: Values = context
        .evidence
        .output
        .iter()
        .filter_map(|(name, value)| Some((name.clone(), serde_json::from_value(value.clone()).ok()?)))
        .chain(context.replay.replayed.iter().flat_map(|replayed| replayed.values.clone()))
        .collect();
    let slots = action.texts().iter().flat_map(|text| template::slots(text)).map(|slot| slot.name.to_owned());
    let secrets = slots.filter(|name| !values.contains_key(name)).unique().collect_vec();
    let stored_names = secrets.iter().map(|name| (name.clone(), name.clone())).collect_vec();
    context.keyring.load(context.attempt, &stored_names, None).await?;
    for name in &secrets {
        let slot = template::slot(name, None);
        if !context.keyring.has(name) {
            return Err(RunError::new(
                ErrorCode::UnknownValue,
                format!("{slot} is no parameter, extracted value or stored secret"),
            ));
        }
        values.insert(name.clone(), ActionValue::Text(slot));
    }
    Ok((template::fill_action(action, &values)?, secrets))
}

fn selector_of(shown: &Snapshot, id: NodeId) -> Result<String, RunError> {
    match shown.node(id) {
        Some(_) => Ok(view::selector_for(shown, id)),
        None => Err(RunError::new(ErrorCode::UnknownElement, format!("the page has no element [{id}]"))),
    }
}

impl Reference {
    fn find(&self, shown: &Snapshot, page: &Snapshot, action_type: ActionType) -> Result<NodeId, RunError> {
        let id = match self {
            Self::Selector(selector) => return Ok(matching::only_match(page, selector, action_type)?),
            Self::Shown(id) => *id,
        };
        let Some(was) = shown.node(id).map(|node| &node.element) else { return selector_of(shown, id).map(|_| id) };
        // A framework may give the same DOM node to another row, so its identity is checked too.
        let same = |now: &Element| (&now.role, &now.name, &now.row) == (&was.role, &was.name, &was.row);
        if page.node(id).is_some_and(|node| same(&node.element)) {
            return Ok(id);
        }
        if let Ok(twin) =
            page.nodes.iter().filter(|node| same(&node.element) && node.element.section == was.section).exactly_one()
            && was.position.is_none()
        {
            return Ok(twin.id);
        }
        let gone = |miss: matching::Miss| RunError {
            message: format!("element [{id}] is no longer on the page as it was shown"),
            ..RunError::from(miss)
        };
        matching::Wanted::new(std::slice::from_ref(was), action_type, &Values::new())
            .find(page)
            .map(|found| found.node)
            .map_err(gone)
    }
}
