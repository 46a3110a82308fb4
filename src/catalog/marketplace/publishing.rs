//! Putting a version on the marketplace, and taking it off.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;
use uuid::Uuid;

use crate::catalog::writing::{lock_as_admin, store};
use crate::catalog::{Subject, Workflow};
use crate::error::{Error, ErrorCode, Result};
use crate::tenancy::Tx;
use crate::workflow::personal::known::RUN_VALUE;
use crate::workflow::personal::{self, Finding, Literal};

const MAX_PLACES_NAMED: usize = 10;
/// The kinds of finding that can be the portal's own words.
const MAY_BE_HARMLESS: [&str; 2] = [RUN_VALUE, "date"];

/// What publishing the current version would share.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Preview {
    pub version: i32,
    /// Every literal text that would leave the organization.
    pub items: Vec<Literal>,
    /// What looks like a personal value or a password. Publishing is refused while there is any.
    pub findings: Vec<Finding>,
}

/// `known` are the findings that only the organization's secrets and runs can give.
pub fn preview(workflow: &Workflow, known: Vec<Finding>) -> Preview {
    let findings = [personal::findings(&workflow.definition), known].concat();
    Preview { version: workflow.current_version, items: personal::literals(&workflow.definition), findings }
}

/// Freezes the current version as the listing, in place of any earlier one.
pub async fn publish(
    tx: &mut Tx,
    subject: &Subject,
    not_personal: &[String],
    find_known: impl AsyncFnOnce(&mut Tx, &Workflow) -> Result<Vec<Finding>>,
) -> Result<Workflow> {
    let workflow = lock_as_admin(tx, subject).await?;
    workflow.require_ready()?;
    let mut findings = preview(&workflow, find_known(tx, &workflow).await?).findings;
    findings
        .retain(|finding| !(MAY_BE_HARMLESS.contains(&finding.kind.as_str()) && not_personal.contains(&finding.path)));
    refuse_personal(&findings)?;
    if workflow.marketplace_version == Some(workflow.current_version) {
        return Ok(workflow);
    }
    sqlx::query!(
        "INSERT INTO listings (workflow_id, organization_id, version, definition)
         SELECT id, organization_id, current_version, definition FROM workflows WHERE id = $1
         ON CONFLICT (workflow_id) DO UPDATE
         SET published = true, version = excluded.version, definition = excluded.definition, published_at = now()",
        workflow.id,
    )
    .execute(&mut **tx)
    .await?;
    store(tx, &workflow).await
}

/// Forks keep what they have.
pub async fn unpublish(tx: &mut Tx, subject: &Subject) -> Result<Workflow> {
    let workflow = lock_as_admin(tx, subject).await?;
    if !workflow.marketplace_published {
        return Ok(workflow);
    }
    withdraw(tx, workflow.id).await?;
    store(tx, &workflow).await
}

pub(in crate::catalog) async fn withdraw(tx: &mut Tx, id: Uuid) -> Result<()> {
    sqlx::query!("UPDATE listings SET published = false WHERE workflow_id = $1", id).execute(&mut **tx).await?;
    Ok(())
}

fn refuse_personal(findings: &[Finding]) -> Result<()> {
    let Some(first) = findings.first() else { return Ok(()) };
    let places = findings.iter().take(MAX_PLACES_NAMED).map(|found| format!("{} ({})", found.path, found.kind));
    let message = format!(
        "not published, as it holds what looks like a personal value or a password: {}; \
         make each a parameter or remove it (the preview lists them all)",
        places.format(", "),
    );
    Err(Error::invalid(ErrorCode::PersonalValue, message).at(&first.path))
}
