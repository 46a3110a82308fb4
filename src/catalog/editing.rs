//! Editing, switching off and deleting a workflow.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};
use uuid::Uuid;

use super::versions::{Change, ChangeKind, supersede};
use super::writing::{check_note, lock_as_editor, store, stored, sync_replicas};
use super::{Scope, Subject, Workflow, approval, calling, diff, marketplace, retargeting, taking_effect};
use crate::error::{Error, ErrorCode, Result};
use crate::tenancy::Tx;
use crate::workflow::renaming::{self, NewNames};
use crate::workflow::validation::check_definition;
use crate::workflow::{Action, Definition, Locale, Outcome, Parameter, calls};

/// A field left out keeps its value, and null returns it to its default. A list is replaced whole.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(transform = without_defaults)]
pub struct WorkflowPatch {
    #[serde(deserialize_with = "given")]
    #[schemars(with = "String")]
    name: Option<String>,
    #[serde(deserialize_with = "given")]
    display_name: Option<Option<String>>,
    #[serde(deserialize_with = "given")]
    description: Option<Option<String>>,
    #[serde(deserialize_with = "given")]
    skill_prompt: Option<Option<String>>,
    #[serde(deserialize_with = "given")]
    instruction: Option<Option<String>>,
    #[serde(deserialize_with = "given")]
    parameters: Option<Option<Vec<Parameter>>>,
    #[serde(deserialize_with = "given")]
    #[schemars(with = "Vec<Action>")]
    actions: Option<Vec<Action>>,
    #[serde(deserialize_with = "given")]
    origins: Option<Option<Vec<String>>>,
    #[serde(deserialize_with = "given")]
    outcomes: Option<Option<Vec<Outcome>>>,
    #[serde(deserialize_with = "given")]
    read_only: Option<Option<bool>>,
    #[serde(deserialize_with = "given")]
    tags: Option<Option<Vec<String>>>,
    #[serde(deserialize_with = "given")]
    portal: Option<Option<String>>,
    #[serde(deserialize_with = "given")]
    locale: Option<Option<Locale>>,
    #[serde(deserialize_with = "given")]
    #[schemars(with = "Scope")]
    scope: Option<Scope>,
    #[serde(deserialize_with = "given")]
    #[schemars(with = "bool")]
    enabled: Option<bool>,
    /// New names for parameters, by their old ones, which the other fields here still use. It carries through steps,
    /// expectations and texts, and the old name stays as an alias.
    rename_parameters: NewNames,
    /// Kept with the version that the edit replaces. Default: what changed.
    change_summary: Option<String>,
    #[serde(flatten)]
    #[schemars(skip)]
    others: Map<String, Value>,
}

fn given<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// A generated client that sent a default of null would clear every field that its user left out.
fn without_defaults(schema: &mut schemars::Schema) {
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    for property in properties.into_iter().flat_map(Map::values_mut).filter_map(Value::as_object_mut) {
        property.remove("default");
    }
}

impl WorkflowPatch {
    /// A workflow or a proposal may be sent back as it was read, but a misspelt field would be an edit lost.
    fn check_fields(&self, workflow: &Workflow) -> Result<()> {
        let read = serde_json::to_value(workflow).map_err(Error::internal)?;
        match self.others.keys().find(|field| read.get(field).is_none() && *field != "doubts") {
            Some(field) => {
                Err(Error::invalid(ErrorCode::UnknownField, format!("a workflow has no field `{field}`")).at(field))
            }
            None => Ok(()),
        }
    }

    fn applied_to(self, old: Definition) -> Definition {
        Definition {
            name: self.name.unwrap_or(old.name),
            display_name: self.display_name.unwrap_or(old.display_name),
            description: self.description.unwrap_or(old.description),
            skill_prompt: self.skill_prompt.unwrap_or(old.skill_prompt),
            instruction: self.instruction.unwrap_or(old.instruction),
            parameters: self.parameters.map_or(old.parameters, Option::unwrap_or_default),
            actions: self.actions.unwrap_or(old.actions),
            origins: self.origins.map_or(old.origins, Option::unwrap_or_default),
            outcomes: self.outcomes.map_or(old.outcomes, Option::unwrap_or_default),
            read_only: self.read_only.map_or(old.read_only, Option::unwrap_or_default),
            tags: self.tags.map_or(old.tags, Option::unwrap_or_default),
            portal: self.portal.unwrap_or(old.portal),
            locale: self.locale.unwrap_or(old.locale),
        }
    }
}

/// A change to the definition makes a new version; a patch that changes nothing makes none.
pub async fn edit(tx: &mut Tx, subject: &Subject, mut patch: WorkflowPatch) -> Result<Workflow> {
    let mut workflow = lock_as_editor(tx, subject).await?;
    patch.check_fields(&workflow)?;
    let summary = patch.change_summary.take().filter(|summary| !summary.trim().is_empty());
    check_note("change_summary", summary.as_deref().unwrap_or_default())?;
    let (scope, enabled) = (patch.scope.unwrap_or(workflow.scope), patch.enabled.unwrap_or(workflow.enabled));
    let new_names = std::mem::take(&mut patch.rename_parameters);
    let definition = patch.applied_to(workflow.definition.clone());
    renaming::check(&definition, &new_names)?;
    // Both sides are renamed, so that a selector with a renamed slot does not count as a new one.
    let before = renaming::rename_parameters(&workflow.definition, &new_names)?;
    let mut definition = renaming::rename_parameters(&definition, &new_names)?;
    renaming::keep_old_names(&mut definition, &new_names);
    calling::copy_called_steps(tx, &mut definition).await?;
    calls::refuse_cycle(&definition.actions, workflow.id)?;
    let given_ids = definition.actions.iter().map(|action| action.id).collect_vec();
    check_definition(&mut definition)?;
    definition.actions.iter_mut().zip(given_ids).for_each(|(action, id)| action.id = id);
    diff::carry_ids(&[&before.actions], &mut definition.actions);
    retargeting::forget_replaced_elements(&before.actions, &mut definition.actions)?;
    taking_effect::refuse_unreachable_steps(&before.actions, &definition.actions)?;
    taking_effect::refuse_foreign_pages(&before, &definition)?;
    if (&definition, scope, enabled) == (&workflow.definition, workflow.scope, workflow.enabled) {
        return Ok(workflow);
    }
    if scope != workflow.scope {
        approval::restart(&mut workflow, scope);
    }
    workflow.enabled = enabled;
    if definition != workflow.definition {
        approval::reconsider(tx.tenant(), &mut workflow, &definition);
        let summary = summary.unwrap_or_else(|| diff::summary(&workflow.definition, &definition));
        supersede(tx, &mut workflow, definition, Change::new(ChangeKind::Edit, summary)).await?;
    }
    store(tx, &workflow).await
}

/// Saves what was learned for `taught`, unless its steps have changed since.
pub async fn save_case(tx: &mut Tx, taught: &Workflow, definition: Definition) -> Result<Workflow> {
    let mut workflow = lock_as_editor(tx, &Subject { id: taught.id, revisions: None }).await?;
    if workflow.current_version != taught.current_version {
        return Err(Error::conflict(
            ErrorCode::WorkflowChanged,
            "the workflow changed while its case was learned; retry the job",
        ));
    }
    approval::reconsider(tx.tenant(), &mut workflow, &definition);
    supersede(tx, &mut workflow, definition, Change::new(ChangeKind::Edit, "Learned one more case")).await?;
    store(tx, &workflow).await
}

pub async fn set_enabled(tx: &mut Tx, subject: &Subject, enabled: bool) -> Result<Workflow> {
    let workflow = lock_as_editor(tx, subject).await?;
    if workflow.enabled == enabled {
        return Ok(workflow);
    }
    store(tx, &Workflow { enabled, ..workflow }).await
}

/// The row stays, for its runs and the audit trail. Its name is freed and its listing withdrawn.
pub async fn delete(tx: &mut Tx, subject: &Subject) -> Result<()> {
    let workflow = lock_as_editor(tx, subject).await?;
    marketplace::withdraw(tx, workflow.id).await?;
    sqlx::query!("UPDATE workflows SET deleted_at = now(), revision = revision + 1 WHERE id = $1", workflow.id)
        .execute(&mut **tx)
        .await?;
    sync_replicas(tx, &workflow).await
}

/// Gives one member's private workflows to another, and says how many they were.
pub async fn hand_over(tx: &mut Tx, from: Uuid, to: Uuid) -> Result<u64> {
    let moved = sqlx::query_scalar!(
        // Naming `scope` has the triggers write its search card and labels again.
        "UPDATE workflows SET created_by_user_id = $2, scope = scope, revision = revision + 1
         WHERE created_by_user_id = $1 AND scope = 'user' AND deleted_at IS NULL RETURNING id",
        from,
        to,
    );
    let ids = moved.fetch_all(&mut **tx).await?;
    for id in &ids {
        stored(tx, *id).await?;
    }
    Ok(ids.len() as u64)
}
