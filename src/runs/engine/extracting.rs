//! `extract`: reads an element, and follows a table through its pages.

use itertools::Itertools;
use serde_json::Value;

use super::context::RunContext;
use crate::error::{ErrorCode, Result};
use crate::runs::RunError;
use crate::workflow::extraction::{Reading, TableWalk, Turn};
use crate::workflow::proof::{Gate, Verification};
use crate::workflow::{Action, ActionType, Element, NodeId, NodeKind};

/// `step` is what a pager's POST is noted under.
pub async fn extract(
    context: &mut RunContext<'_>,
    mut node: NodeId,
    action: &Action,
    gate: Gate,
    step: Option<i32>,
) -> Result<Value, RunError> {
    let table = context.page.node(node).map(|node| node.element.clone()).unwrap_or_default();
    let mut walk = TableWalk::new(context.session().read(node).await?, action.witness(), action.max_pages);
    loop {
        let (action_type, target, values, gate) = match walk.next(&context.page, node) {
            Turn::Done => break,
            Turn::Refuse { code, message } => return Err(RunError::new(code, message)),
            Turn::Scroll(area) => (ActionType::Scroll, area, vec!["bottom".to_owned()], gate.clone()),
            Turn::Press { node, is_guess: false } => (ActionType::Click, Some(node), Vec::new(), gate.clone()),
            Turn::Press { node, .. } => (ActionType::Click, Some(node), Vec::new(), gate.clone().for_detour(false)),
        };
        context.writes.begin_step(step, false).await?;
        context.session().set_gate(gate);
        let turned = async {
            context.send(action_type, target, values).await?;
            read_again(context, node, &table, action, &walk).await
        };
        // Once the first page is left, the step cannot be started over.
        let (same_table, reading) = turned.await.map_err(|error| match error.is_fatal() {
            true => error,
            false => RunError::new(
                ErrorCode::TableIncomplete,
                format!("page {} of the table: {}", walk.pages() + 1, error.message),
            ),
        })?;
        node = same_table;
        walk.take(reading);
    }
    let mut value = walk.into_reading().into_value();
    context.keyring.redactor.json(&mut value);
    Ok(value)
}

/// The table once the page is at rest. It may show the same, since some pagers stay enabled on their last page.
async fn read_again(
    context: &mut RunContext<'_>,
    node: NodeId,
    table: &Element,
    action: &Action,
    walk: &TableWalk<'_>,
) -> Result<(NodeId, Reading), RunError> {
    let deadline = context.step_deadline();
    loop {
        context.session().settle().await?;
        context.perceive(action.target.as_slice()).await?;
        let (page, is_late) = (context.page.clone(), tokio::time::Instant::now() >= deadline);
        if let Some(fault) = Verification::stopped(&page) {
            return Err(RunError::new(fault.code, fault.message));
        }
        if let Some(failed) = page.activity.caused().find(|request| request.has_failed()) {
            return Err(RunError::new(
                ErrorCode::RequestFailed,
                format!("a request failed with status {}", failed.status.unwrap_or(0)),
            ));
        }
        if let Some(found) = page.node(node).map(|node| node.id).or_else(|| find_table(context, table)) {
            let reading = context.session().read(found).await?;
            let is_new = walk.is_news(&reading) && reading.rows() > 0;
            let is_at_rest = !page.busy && (is_new || !page.activity.is_deferring);
            if page.activity.is_answered() && (is_at_rest || is_late) {
                return Ok((found, reading));
            }
        }
        if is_late {
            return Err(RunError::new(ErrorCode::Timeout, "it did not appear"));
        }
        context.session().changed(deadline).await;
    }
}

/// The table again, after its pager replaced it.
fn find_table(context: &RunContext<'_>, table: &Element) -> Option<NodeId> {
    let regions =
        context.page.nodes.iter().filter(|node| node.kind == NodeKind::Region && node.element.role == table.role);
    let alike =
        regions.filter(|node| ["id", "class"].iter().all(|name| node.element.attribute(name) == table.attribute(name)));
    let alike: Vec<_> = alike.collect();
    let named = || {
        alike
            .iter()
            .filter(|node| (&node.element.name, node.element.position) == (&table.name, table.position))
            .exactly_one()
            .ok()
    };
    alike.iter().exactly_one().ok().or_else(named).map(|node| node.id)
}
