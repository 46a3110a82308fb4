//! An admin's verdict on a shared workflow, and the changes that call for a new one.

use schemars::JsonSchema;
use serde::Deserialize;

use super::writing::{check_note, lock_as_admin, store};
use super::{Scope, Subject, Visibility, Workflow};
use crate::error::{Error, ErrorCode, Result};
use crate::tenancy::{Tenant, Tx};
use crate::workflow::{ActionValue, Definition};

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Rejection {
    /// Tells the author what to change.
    pub reason: String,
}

pub async fn approve(tx: &mut Tx, subject: &Subject) -> Result<Workflow> {
    let workflow = lock_as_admin(tx, subject).await?;
    if workflow.visibility == Visibility::Approved {
        return Ok(workflow);
    }
    let reviewed_by_user_id = Some(tx.tenant().user_id());
    store(tx, &Workflow { visibility: Visibility::Approved, reviewed_by_user_id, rejection_reason: None, ..workflow })
        .await
}

pub async fn reject(tx: &mut Tx, subject: &Subject, Rejection { reason }: Rejection) -> Result<Workflow> {
    let workflow = lock_as_admin(tx, subject).await?;
    check_note("reason", &reason)?;
    if reason.trim().is_empty() {
        return Err(Error::invalid(ErrorCode::InvalidRequest, "give a reason, for the author to act on").at("reason"));
    }
    if workflow.scope == Scope::User {
        return Err(Error::conflict(
            ErrorCode::WorkflowPrivate,
            "a private workflow needs no approval; disable or delete it",
        ));
    }
    let (reviewed_by_user_id, rejection_reason) = (Some(tx.tenant().user_id()), Some(reason));
    store(tx, &Workflow { visibility: Visibility::Rejected, reviewed_by_user_id, rejection_reason, ..workflow }).await
}

/// Leaves the workflow as if it had just been created in this scope.
pub(super) fn restart(workflow: &mut Workflow, scope: Scope) {
    workflow.scope = scope;
    workflow.visibility = scope.first_visibility();
    workflow.reviewed_by_user_id = None;
    workflow.rejection_reason = None;
}

/// Sends a shared workflow back to the admins if taking `next` as its definition calls for that.
pub(super) fn reconsider(tenant: Tenant, workflow: &mut Workflow, next: &Definition) {
    let resubmitted = workflow.visibility == Visibility::Rejected;
    let unreviewed = !tenant.is_admin() && behaves_differently(&workflow.definition, next);
    if workflow.scope == Scope::Org && (resubmitted || unreviewed) {
        restart(workflow, Scope::Org);
    }
}

/// What a colleague's run does, with which secrets, for which task, and whether it is repeated or counts as done.
fn behaves_differently(old: &Definition, new: &Definition) -> bool {
    fn secrets(definition: &Definition) -> impl Iterator<Item = (&String, &Option<String>)> {
        let secret = definition.parameters.iter().filter(|parameter| parameter.secret);
        secret.map(|parameter| (&parameter.name, &parameter.secret_name))
    }
    fn defaults(definition: &Definition) -> impl Iterator<Item = (&String, &ActionValue)> {
        definition.parameters.iter().filter_map(|parameter| Some((&parameter.name, parameter.default.as_ref()?)))
    }
    old.actions != new.actions
        || defaults(old).ne(defaults(new))
        || old.origins != new.origins
        || old.instruction != new.instruction
        || old.outcomes != new.outcomes
        || old.locale != new.locale
        || (new.read_only && !old.read_only)
        || secrets(old).ne(secrets(new))
}
