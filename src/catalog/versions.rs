//! A workflow's history. The workflow holds its current version; each earlier one is a snapshot.

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use uuid::Uuid;

use super::diff::{self, Difference};
use super::writing::{lock_as_editor, store};
use super::{Subject, Workflow, approval, find, healing};
use crate::error::{Error, Result};
use crate::paging::{Page, PageRequest};
use crate::tenancy::Tx;
use crate::workflow::{Definition, Element};

/// A version as it was, with the change that replaced it.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct WorkflowVersion {
    pub id: Uuid,
    pub workflow_id: Uuid,
    pub version_number: i32,
    pub change_kind: ChangeKind,
    pub change_summary: String,
    pub changed_by_user_id: Uuid,
    pub changed_by_name: Option<String>,
    /// When it was replaced.
    pub created_at: DateTime<Utc>,
    #[serde(flatten)]
    pub definition: Definition,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum ChangeKind {
    Edit,
    Heal,
    Rollback,
    Pull,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct VersionDiff {
    pub from: i32,
    pub to: i32,
    pub changes: Vec<Difference>,
}

pub(super) struct Change {
    pub kind: ChangeKind,
    pub summary: String,
    pub healed_fingerprints: Vec<Element>,
}

impl Change {
    pub fn new(kind: ChangeKind, summary: impl Into<String>) -> Self {
        Self { kind, summary: summary.into(), healed_fingerprints: Vec::new() }
    }
}

/// Newest first.
pub async fn list(tx: &mut Tx, id: Uuid, page: PageRequest) -> Result<Page<WorkflowVersion>> {
    let workflow = find(tx, id).await?;
    let rows = sqlx::query!(
        r#"SELECT id, version_number, change_kind AS "change_kind: ChangeKind", change_summary, changed_by_user_id,
                  member_name(changed_by_user_id) AS changed_by_name, created_at, definition AS "definition: Json<Definition>"
           FROM workflow_versions
           WHERE workflow_id = $1
             AND version_number < coalesce(
                 (SELECT version_number FROM workflow_versions WHERE workflow_id = $1 AND id = $2), $3)
           ORDER BY version_number DESC LIMIT $4"#,
        id,
        page.after,
        workflow.current_version,
        page.limit + 1,
    )
    .fetch_all(&mut **tx)
    .await?;
    let versions = rows.into_iter().map(|row| WorkflowVersion {
        id: row.id,
        workflow_id: id,
        version_number: row.version_number,
        change_kind: row.change_kind,
        change_summary: row.change_summary,
        changed_by_user_id: row.changed_by_user_id,
        changed_by_name: row.changed_by_name,
        created_at: row.created_at,
        definition: row.definition.0,
    });
    Ok(Page::from_rows(versions.collect(), &page, |version| version.id))
}

/// Any version of a live workflow, the current one included.
pub async fn definition_at(tx: &mut Tx, id: Uuid, version: i32) -> Result<Definition> {
    let definition = sqlx::query_scalar!(
        r#"SELECT CASE WHEN w.current_version = $2 THEN w.definition ELSE v.definition END AS "at: Json<Definition>"
           FROM workflows w LEFT JOIN workflow_versions v ON v.workflow_id = w.id AND v.version_number = $2
           WHERE w.id = $1 AND w.deleted_at IS NULL"#,
        id,
        version,
    )
    .fetch_optional(&mut **tx)
    .await?
    .ok_or_else(|| Error::not_found("workflow"))?;
    definition.map(|json| json.0).ok_or_else(|| Error::not_found("version of this workflow"))
}

/// `to` defaults to the current version, and `from` to the one before `to`.
pub async fn compare(tx: &mut Tx, id: Uuid, from: Option<i32>, to: Option<i32>) -> Result<VersionDiff> {
    let to = to.unwrap_or(find(tx, id).await?.current_version);
    let from = from.unwrap_or(to.max(2) - 1);
    let changes = diff::between(&definition_at(tx, id, from).await?, &definition_at(tx, id, to).await?);
    Ok(VersionDiff { from, to, changes })
}

/// Restores an earlier definition as a new version.
pub async fn roll_back(tx: &mut Tx, subject: &Subject, version: i32) -> Result<Workflow> {
    let mut workflow = lock_as_editor(tx, subject).await?;
    let definition = definition_at(tx, workflow.id, version).await?;
    healing::reject_since(tx, workflow.id, version).await?;
    approval::reconsider(tx.tenant(), &mut workflow, &definition);
    let change = Change::new(ChangeKind::Rollback, format!("Rolled back to version {version}"));
    supersede(tx, &mut workflow, definition, change).await?;
    // What was pulled since is gone, and so is on offer again.
    sqlx::query!(
        "UPDATE workflows w SET upstream_version = v.upstream_version, upstream_definition = v.upstream_definition
         FROM workflow_versions v
         WHERE w.id = $1 AND v.workflow_id = w.id AND v.version_number = $2 AND v.upstream_version IS NOT NULL",
        workflow.id,
        version,
    )
    .execute(&mut **tx)
    .await?;
    store(tx, &workflow).await
}

/// Snapshots a locked workflow's definition and puts `next` in its place, for the caller to store.
pub(super) async fn supersede(tx: &mut Tx, workflow: &mut Workflow, next: Definition, change: Change) -> Result<()> {
    sqlx::query!(
        "INSERT INTO workflow_versions (id, organization_id, workflow_id, version_number, definition, change_kind,
                                        change_summary, changed_by_user_id, healed_looks, created_at,
                                        upstream_version, upstream_definition)
         SELECT $1, organization_id, id, current_version, definition, $3, $4, current_member(), $5, clock_timestamp(),
                upstream_version, upstream_definition
         FROM workflows WHERE id = $2",
        Uuid::now_v7(),
        workflow.id,
        change.kind as _,
        change.summary,
        Json(&change.healed_fingerprints) as _,
    )
    .execute(&mut **tx)
    .await?;
    workflow.definition = next;
    workflow.current_version += 1;
    Ok(())
}
