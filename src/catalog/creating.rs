//! Adding a workflow to the catalog.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use uuid::Uuid;

use super::writing::{name_taken, stored};
use super::{Scope, Visibility, Workflow, calling, taking_effect};
use crate::error::Result;
use crate::tenancy::Tx;
use crate::workflow::Definition;
use crate::workflow::renaming::{self, NewNames};
use crate::workflow::validation::{MAX_NAME_LENGTH, check_definition};

/// Past this, a suffix is random, so that finding a free name does not slow as copies pile up.
const LAST_COUNTED_SUFFIX: u32 = 20;

/// What a new workflow is given besides its definition.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Placement {
    /// Default: `user`, which is approved at once. An `org` workflow waits for an admin's approval.
    pub scope: Option<Scope>,
    /// Default: true.
    pub enabled: Option<bool>,
    /// The run that it was learned from.
    pub source_run_id: Option<Uuid>,
    /// New names for the definition's parameters, by their old ones. It carries through steps, expectations and texts.
    #[serde(default)]
    pub rename_parameters: NewNames,
}

pub async fn create(tx: &mut Tx, definition: Definition, placement: &Placement) -> Result<Workflow> {
    renaming::check(&definition, &placement.rename_parameters)?;
    let mut definition = renaming::rename_parameters(&definition, &placement.rename_parameters)?;
    calling::copy_called_steps(tx, &mut definition).await?;
    check_definition(&mut definition)?;
    taking_effect::refuse_unreachable_steps(&[], &definition.actions)?;
    let visibility = placement.scope.unwrap_or_default().first_visibility();
    let id = insert(tx, &definition, placement, visibility).await?.ok_or_else(|| name_taken(&definition.name))?;
    stored(tx, id).await
}

/// Saves what a run taught as its user's private workflow. A taken name gets a suffix.
pub async fn save_learned(tx: &mut Tx, mut definition: Definition, source_run_id: Uuid) -> Result<Workflow> {
    check_definition(&mut definition)?;
    let placement = Placement { source_run_id: Some(source_run_id), ..Placement::default() };
    let id = insert_under_free_name(tx, definition, &placement).await?;
    stored(tx, id).await
}

/// Inserts an approved workflow. Names are tried one by one, as a colleague's private one cannot be seen.
pub(super) async fn insert_under_free_name(
    tx: &mut Tx,
    mut definition: Definition,
    placement: &Placement,
) -> Result<Uuid> {
    let wanted = definition.name.clone();
    let mut copy = 1;
    loop {
        if let Some(id) = insert(tx, &definition, placement, Visibility::Approved).await? {
            return Ok(id);
        }
        copy += 1;
        let suffix = format!("_{}", if copy <= LAST_COUNTED_SUFFIX { copy } else { rand::random() });
        let stem: String = wanted.chars().take(MAX_NAME_LENGTH - suffix.len()).collect();
        definition.name = format!("{}{suffix}", stem.trim_end_matches('_'));
    }
}

/// `None` if the name is taken.
async fn insert(
    tx: &mut Tx,
    definition: &Definition,
    placement: &Placement,
    visibility: Visibility,
) -> Result<Option<Uuid>> {
    let id = sqlx::query_scalar!(
        "INSERT INTO workflows
             (id, organization_id, created_by_user_id, definition, scope, visibility, enabled, source_run_id)
         VALUES ($1, current_organization(), current_member(), $2, $3, $4, $5, $6)
         ON CONFLICT (organization_id, name) WHERE deleted_at IS NULL DO NOTHING
         RETURNING id",
        Uuid::now_v7(),
        Json(definition) as _,
        placement.scope.unwrap_or_default() as _,
        visibility as _,
        placement.enabled.unwrap_or(true),
        placement.source_run_id,
    )
    .fetch_optional(&mut **tx)
    .await?;
    Ok(id)
}
