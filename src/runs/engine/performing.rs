//! Carries out an action whose element is known, and records it.

use serde_json::Value;

use super::context::RunContext;
use super::extracting::extract;
use crate::browser::Gesture;
use crate::error::Result;
use crate::runs::RunError;
use crate::workflow::proof::Gate;
use crate::workflow::template::{self, Place};
use crate::workflow::{Action, ActionType, ActionValue, NodeId, Role, UrlLogin, Values};

/// An action whose element is known.
#[derive(Default)]
pub struct ResolvedAction {
    /// Its slots are filled, except those of secrets.
    pub action: Action,
    pub node: Option<NodeId>,
    pub drop_node: Option<NodeId>,
    pub healed: bool,
    /// The slots of its value that stand for secrets. Any other braces are the user's text.
    pub secrets: Vec<String>,
    /// In a replay: the workflow's step, from 1.
    pub workflow_step: Option<i32>,
    /// Doing it twice does no harm, whatever it sends.
    pub repeatable: bool,
    pub gate: Option<Gate>,
}

/// Captures the state, journals the action and carries it out. Gives what an `extract` read.
pub async fn perform(context: &mut RunContext<'_>, mut resolved: ResolvedAction) -> Result<Option<Value>, RunError> {
    context.capture(context.evidence.screenshots).await?;
    hide_typed_secret(context, &mut resolved);
    record_action(context, &resolved).await;
    let step = resolved.workflow_step.unwrap_or(context.evidence.step.number);
    match carry_out(context, &resolved, step).await {
        Ok(None) => Ok(None),
        Ok(Some(extracted)) => {
            context.evidence.output.insert(resolved.action.text().to_owned(), extracted.clone());
            context.evidence.step.record.extracted = Some(extracted.clone());
            context.evidence.record_step().await;
            Ok(Some(extracted))
        }
        Err(error) if error.is_element_gone() => {
            context.evidence.step.record.action = None;
            Err(error)
        }
        Err(error) => Err(blame(context, error.at(step)).await),
    }
}

pub async fn record_action(context: &mut RunContext<'_>, resolved: &ResolvedAction) {
    let node = resolved.node.and_then(|id| context.page.node(id));
    let Action { action_type, target, value, reasoning, max_pages, .. } = resolved.action.clone();
    let elements = node.iter().map(|node| node.element.clone()).collect();
    let drop_element =
        resolved.drop_node.and_then(|id| context.page.node(id)).map(|node| Box::new(node.element.clone()));
    let record = &mut context.evidence.step.record;
    record.action =
        Some(Action { action_type, target, value, reasoning, max_pages, elements, drop_element, ..Action::default() });
    (record.element_id, record.bounds, record.healed) = (resolved.node, node.map(|node| node.bounds), resolved.healed);
    record.workflow_step = resolved.workflow_step;
    context.keyring.redact_step(record);
    context.evidence.record_step().await;
}

/// Notes an error on the step that was last acted in.
pub async fn blame(context: &mut RunContext<'_>, error: RunError) -> RunError {
    let error = context.keyring.redact_error(error.at(context.evidence.step.number));
    context.evidence.step.record.error = Some(error.clone());
    context.evidence.record_step().await;
    error
}

fn hide_typed_secret(context: &mut RunContext<'_>, resolved: &mut ResolvedAction) {
    if resolved.action.action_type == ActionType::Navigate
        && let Some(login) = UrlLogin::of(resolved.action.text()).filter(UrlLogin::is_in_clear)
        && let Some(name) = context.keyring.adopt_text(&login.password, false)
    {
        resolved.action.value = Some(ActionValue::Text(login.url_with(&template::slot(&name, None))));
        resolved.secrets.push(name);
    }
    if resolved.action.action_type == ActionType::Type
        && let Some(field) = resolved.node.and_then(|id| context.page.node(id))
        && resolved.secrets.is_empty()
        && let Some(name) = context.keyring.adopt(&field.element, resolved.action.text())
    {
        resolved.action.value = Some(ActionValue::Text(template::slot(&name, None)));
        resolved.secrets.push(name);
    }
}

async fn carry_out(
    context: &mut RunContext<'_>,
    resolved: &ResolvedAction,
    step: i32,
) -> Result<Option<Value>, RunError> {
    let action_type = resolved.action.action_type;
    let gate = resolved.gate.clone().unwrap_or_else(|| context.gate.clone());
    let noted_step = (!resolved.repeatable).then_some(step);
    match resolved.node {
        Some(node) if action_type.is(Role::Reads) => {
            return extract(context, node, &resolved.action, gate, noted_step).await.map(Some);
        }
        _ if action_type.is_passive() => return Ok(None),
        _ => {}
    }
    let values = reveal(context, resolved).await?;
    let files = if action_type == ActionType::Upload {
        context.browser.uploads.fetch(context.attempt, &values).await?
    } else {
        Vec::new()
    };
    context.writes.begin_step(noted_step, gate.is_blind() && resolved.action.may_write()).await?;
    context.session().set_gate(gate);
    let (node, drop_node, secret) = (resolved.node, resolved.drop_node, !resolved.secrets.is_empty());
    context
        .session()
        .act(Gesture { action_type, node, values, drop_node, files, secret, deadline: context.step_deadline() })
        .await?;
    Ok(None)
}

/// The action's values, with its secrets in them.
async fn reveal(context: &mut RunContext<'_>, resolved: &ResolvedAction) -> Result<Vec<String>, RunError> {
    let place = Place::of_value(resolved.action.action_type);
    let destination = match (resolved.action.action_type, resolved.node) {
        (ActionType::Navigate, _) => resolved.action.text().to_owned(),
        (_, Some(node)) => context.session().url_of(node).unwrap_or_default(),
        (_, None) => context.page.url.clone(),
    };
    let mut secrets = Values::new();
    for name in &resolved.secrets {
        secrets.insert(
            name.clone(),
            ActionValue::Text(context.keyring.reveal(context.attempt, name, &destination).await?),
        );
    }
    let fill = |text: &String| {
        template::rewrite(text, |slot| {
            let value = secrets.get(slot.name)?.texts().concat();
            Some(if place == Place::Url {
                percent_encoding::utf8_percent_encode(&value, percent_encoding::NON_ALPHANUMERIC).to_string()
            } else {
                value
            })
        })
    };
    Ok(resolved.action.texts().iter().map(fill).collect())
}
