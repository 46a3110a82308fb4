//! Keeping what a verified run learned, and remembering what a person took back.

use sqlx::types::Json;
use uuid::Uuid;

use super::approval;
use super::versions::{Change, ChangeKind, supersede};
use super::writing::{lock, store};
use crate::error::{ErrorKind, Result};
use crate::tenancy::Tx;
use crate::workflow::replay::Learned;
use crate::workflow::validation::check_definition;
use crate::workflow::{Action, Definition, Element};

/// Makes what was learned the next version and returns its number, unless the workflow has moved on from
/// `from_version`. Any user's verified run may heal, and the workflow stays approved.
pub async fn heal(tx: &mut Tx, id: Uuid, from_version: i32, learned: &Learned) -> Result<Option<i32>> {
    let actions = learned.actions.clone();
    let mut workflow = match lock(tx, id).await {
        Err(error) if error.kind == ErrorKind::NotFound => return Ok(None),
        locked => locked?,
    };
    if workflow.current_version != from_version || workflow.definition.actions == actions {
        return Ok(None);
    }
    let healed_fingerprints = added_fingerprints(&workflow.definition.actions, &actions);
    if !learned.is_an_edit
        && rejected_fingerprints(tx, id).await?.iter().any(|fingerprint| healed_fingerprints.contains(fingerprint))
    {
        return Ok(None);
    }
    let mut definition = Definition { actions, ..workflow.definition.clone() };
    if let Err(error) = check_definition(&mut definition) {
        // The run did succeed, and must not fail for what could not be kept.
        tracing::warn!(workflow = %id, code = error.code.as_str(), field = error.field, "a heal was not kept");
        return Ok(None);
    }
    let change = match learned.is_an_edit {
        true => {
            approval::reconsider(tx.tenant(), &mut workflow, &definition);
            Change::new(ChangeKind::Edit, &learned.summary)
        }
        false => Change { healed_fingerprints, ..Change::new(ChangeKind::Heal, &learned.summary) },
    };
    supersede(tx, &mut workflow, definition, change).await?;
    Ok(Some(store(tx, &workflow).await?.current_version))
}

/// The fingerprints that a rollback took away. Only a person who puts one back into the workflow ends that.
pub async fn rejected_fingerprints(tx: &mut Tx, id: Uuid) -> Result<Vec<Element>> {
    let fingerprints = sqlx::query_scalar!(
        r#"SELECT DISTINCT look AS "look!: Json<Element>"
           FROM workflow_versions v JOIN workflows w ON w.id = v.workflow_id, jsonb_array_elements(healed_looks) look
           WHERE v.workflow_id = $1 AND heal_rejected
             AND look NOT IN (SELECT jsonb_path_query(w.definition, '$.actions.elements[*]'))"#,
        id,
    )
    .fetch_all(&mut **tx)
    .await?;
    Ok(fingerprints.into_iter().map(|fingerprint| fingerprint.0).collect())
}

/// Every fingerprint that a heal has added.
pub(super) async fn healed_fingerprints(tx: &mut Tx, id: Uuid) -> Result<Vec<Element>> {
    let heals = sqlx::query_scalar!(
        r#"SELECT healed_looks AS "looks: Json<Vec<Element>>" FROM workflow_versions
           WHERE workflow_id = $1 AND change_kind = 'heal'"#,
        id,
    )
    .fetch_all(&mut **tx)
    .await?;
    Ok(heals.into_iter().flat_map(|fingerprints| fingerprints.0).collect())
}

/// Rejects the heals that came after this version.
pub(super) async fn reject_since(tx: &mut Tx, id: Uuid, version: i32) -> Result<()> {
    sqlx::query!(
        "UPDATE workflow_versions SET heal_rejected = true
         WHERE workflow_id = $1 AND version_number >= $2 AND change_kind = 'heal'",
        id,
        version,
    )
    .execute(&mut **tx)
    .await?;
    Ok(())
}

/// The first fingerprint that a bare selector is given is no heal: rejecting it would refuse the step's own element.
fn added_fingerprints(before: &[Action], after: &[Action]) -> Vec<Element> {
    let known = before.iter().zip(after).filter(|(old, _)| !old.elements.is_empty());
    known
        .flat_map(|(old, new)| new.elements.iter().filter(|fingerprint| !old.elements.contains(fingerprint)))
        .cloned()
        .collect()
}
