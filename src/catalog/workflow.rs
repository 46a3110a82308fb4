//! A workflow as the catalog holds it: a definition, whose it is, and its state.

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::error::{Error, ErrorCode, Result};
use crate::tenancy::Tenant;
use crate::workflow::Definition;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Workflow {
    pub id: Uuid,
    pub organization_id: Uuid,
    pub created_by_user_id: Uuid,
    pub created_by_name: Option<String>,
    #[serde(flatten)]
    pub definition: Definition,
    /// Each action in plain words.
    pub steps: Vec<String>,
    pub scope: Scope,
    pub visibility: Visibility,
    /// The admin who approved or rejected it.
    pub reviewed_by_user_id: Option<Uuid>,
    pub reviewed_by_name: Option<String>,
    pub rejection_reason: Option<String>,
    /// While it is not approved: the last version that was.
    pub last_approved_version: Option<i32>,
    pub enabled: bool,
    pub current_version: i32,
    /// Goes up with every change, of state as well as of content. The `ETag` holds it.
    pub revision: i64,
    pub use_count: i64,
    pub last_used_at: Option<DateTime<Utc>>,
    pub qdrant_point_id: Uuid,
    pub marketplace_published: bool,
    /// The version that its listing is frozen at.
    pub marketplace_version: Option<i32>,
    pub marketplace_install_count: i64,
    /// For a fork, the workflow that it was installed from.
    pub marketplace_source_workflow_id: Option<Uuid>,
    /// The run that it was learned from.
    pub source_run_id: Option<Uuid>,
    pub created_at: DateTime<Utc>,
    pub updated_at: DateTime<Utc>,
}

impl Workflow {
    pub fn require_editor(&self, tenant: Tenant) -> Result<()> {
        if self.created_by_user_id != tenant.user_id() && !tenant.is_admin() {
            return Err(Error::forbidden("only its author or an admin may change a workflow"));
        }
        Ok(())
    }

    pub(super) fn require_ready(&self) -> Result<()> {
        let (code, state) = match self.visibility {
            Visibility::Approved if self.enabled => return Ok(()),
            Visibility::Approved => (ErrorCode::WorkflowDisabled, "is disabled"),
            Visibility::PendingApproval => (ErrorCode::WorkflowNotApproved, "waits for an admin's approval"),
            Visibility::Rejected => (ErrorCode::WorkflowNotApproved, "was rejected by an admin"),
        };
        Err(Error::conflict(code, format!("the workflow `{}` {state}", self.definition.name)))
    }
}

/// Whom a workflow is for: its author alone, or the whole organization.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum Scope {
    #[default]
    User,
    Org,
}

impl Scope {
    pub(super) fn first_visibility(self) -> Visibility {
        match self {
            Self::User => Visibility::Approved,
            Self::Org => Visibility::PendingApproval,
        }
    }
}

/// Where a workflow stands with the admins. Only an approved one runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum Visibility {
    Approved,
    PendingApproval,
    Rejected,
}

/// What a table of workflows shows.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct WorkflowSummary {
    pub id: Uuid,
    pub name: String,
    pub portal: Option<String>,
    pub scope: Scope,
    pub visibility: Visibility,
    pub enabled: bool,
    pub current_version: i32,
    pub use_count: i64,
}
