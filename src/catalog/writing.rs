//! What every change shares: lock the row, change it in memory, store it with the jobs that update its replicas.

use legwork_jobs::{Embedding, GraphSync, Owner, enqueue};
use sqlx::types::Json;
use uuid::Uuid;

use super::{Workflow, find};
use crate::error::{Error, ErrorCode, ErrorKind, Result};
use crate::tenancy::Tx;

const MAX_NOTE_CHARS: usize = 2000;

/// The workflow that a change is for.
#[derive(Debug, Clone)]
pub struct Subject {
    pub id: Uuid,
    /// If given, the change is refused unless the workflow is still at one of these revisions.
    pub revisions: Option<Vec<i64>>,
}

/// Holds off other changes until the transaction ends, and reads what they left.
pub(super) async fn lock(tx: &mut Tx, id: Uuid) -> Result<Workflow> {
    sqlx::query!("SELECT id FROM workflows WHERE id = $1 FOR NO KEY UPDATE", id).fetch_optional(&mut **tx).await?;
    find(tx, id).await
}

pub(super) async fn lock_as_editor(tx: &mut Tx, subject: &Subject) -> Result<Workflow> {
    let workflow = lock(tx, subject.id).await?;
    workflow.require_editor(tx.tenant())?;
    unchanged(workflow, subject)
}

pub(super) async fn lock_as_admin(tx: &mut Tx, subject: &Subject) -> Result<Workflow> {
    let workflow = lock(tx, subject.id).await?;
    tx.tenant().require_admin()?;
    unchanged(workflow, subject)
}

fn unchanged(workflow: Workflow, subject: &Subject) -> Result<Workflow> {
    if subject.revisions.as_ref().is_some_and(|revisions| !revisions.contains(&workflow.revision)) {
        let message = format!("the workflow has changed since you read it, and is at revision {}", workflow.revision);
        return Err(Error::new(ErrorKind::Stale, ErrorCode::WorkflowChanged, message));
    }
    Ok(workflow)
}

/// Stores a locked workflow as its next revision.
pub(super) async fn store(tx: &mut Tx, workflow: &Workflow) -> Result<Workflow> {
    sqlx::query!(
        "UPDATE workflows
         SET definition = $2, current_version = $3, scope = $4, visibility = $5, reviewed_by_user_id = $6,
             rejection_reason = $7, enabled = $8, revision = revision + 1, updated_at = clock_timestamp(),
             last_approved_version = CASE WHEN (scope, visibility) = ('org', 'approved') THEN current_version
                                          ELSE last_approved_version END,
             numbered_since_version = CASE WHEN jsonb_path_query_array(definition, '$.actions.action_type')
                                              = jsonb_path_query_array($2, '$.actions.action_type')
                                           THEN numbered_since_version ELSE $3 END
         WHERE id = $1",
        workflow.id,
        Json(&workflow.definition) as _,
        workflow.current_version,
        workflow.scope as _,
        workflow.visibility as _,
        workflow.reviewed_by_user_id,
        workflow.rejection_reason,
        workflow.enabled,
    )
    .execute(&mut **tx)
    .await
    .map_err(|error| match error.as_database_error() {
        Some(cause) if cause.is_unique_violation() => name_taken(&workflow.definition.name),
        _ => error.into(),
    })?;
    stored(tx, workflow.id).await
}

/// Reads back a workflow that was just written, and has its replicas follow.
pub(super) async fn stored(tx: &mut Tx, id: Uuid) -> Result<Workflow> {
    let workflow = find(tx, id).await?;
    sync_replicas(tx, &workflow).await?;
    Ok(workflow)
}

pub(super) async fn sync_replicas(tx: &mut Tx, workflow: &Workflow) -> Result<()> {
    // The author's, whoever made the change: a job sees what its owner sees.
    let owner = Owner { organization_id: workflow.organization_id, user_id: workflow.created_by_user_id };
    enqueue(tx, owner, &Embedding { workflow_id: workflow.id }).await?;
    enqueue(tx, owner, &GraphSync { workflow_id: workflow.id }).await?;
    Ok(())
}

pub(super) fn name_taken(name: &str) -> Error {
    Error::conflict(ErrorCode::NameTaken, format!("this organization already has a workflow named `{name}`")).at("name")
}

/// Checks a text that a person leaves for others to read.
pub(super) fn check_note(field: &str, note: &str) -> Result<()> {
    if note.chars().count() > MAX_NOTE_CHARS {
        return Err(
            Error::invalid(ErrorCode::TooLong, format!("{field} may hold {MAX_NOTE_CHARS} characters")).at(field)
        );
    }
    Ok(())
}
