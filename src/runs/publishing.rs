//! Publishing a workflow, once nothing in it is a secret of the organization or a value from its runs.

use futures::TryStreamExt;
use schemars::JsonSchema;
use secrecy::ExposeSecret;
use serde::Deserialize;
use serde_json::Value;
use uuid::Uuid;

use super::{RunResult, Runs};
use crate::catalog::marketplace::{self, Preview};
use crate::catalog::{self, Subject, Workflow};
use crate::error::Result;
use crate::secrets::stored::{self, SecretKind, Selection};
use crate::tenancy::Tx;
use crate::workflow::personal::Finding;
use crate::workflow::personal::known::Search;
use crate::workflow::{ActionType, ActionValue, Condition, Values};

/// An output may be a long table, so only the latest are read. Every run's parameters are.
const OUTPUTS_READ: i64 = 1000;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Publication {
    /// The paths of `run_value` and `date` findings that are the portal's own words, and nobody's data.
    #[serde(default)]
    pub not_personal: Vec<String>,
}

impl Runs {
    pub async fn preview_listing(&self, tx: &mut Tx, id: Uuid) -> Result<Preview> {
        let workflow = catalog::find(tx, id).await?;
        // Only an admin is told, or a member could test guesses of a password.
        let known = if tx.tenant().is_admin() { self.known_values_in(tx, &workflow).await? } else { Vec::new() };
        Ok(marketplace::preview(&workflow, known))
    }

    pub async fn publish(&self, tx: &mut Tx, subject: &Subject, publication: Publication) -> Result<Workflow> {
        let find_known = async |tx: &mut Tx, workflow: &Workflow| self.known_values_in(tx, workflow).await;
        marketplace::publish(tx, subject, &publication.not_personal, find_known).await
    }

    async fn known_values_in(&self, tx: &mut Tx, workflow: &Workflow) -> Result<Vec<Finding>> {
        let mut search = Search::new(&workflow.definition);
        for secret in stored::load(tx, &self.cipher, Selection { all: true, ..Selection::default() }).await? {
            if matches!(secret.kind, SecretKind::Password | SecretKind::Totp) {
                search.secret(secret.value.expose_secret());
            }
            secret.username.iter().for_each(|name| search.user_name(name));
        }
        self.search_parameters(tx, workflow, &mut search).await?;
        self.search_outputs(tx, workflow, &mut search).await?;
        self.search_demonstration(tx, workflow, &mut search).await?;
        Ok(search.findings())
    }

    async fn search_parameters(&self, tx: &mut Tx, workflow: &Workflow, search: &mut Search<'_>) -> Result<()> {
        let mut all = sqlx::query_scalar!(
            r#"SELECT params AS "params!" FROM invocations WHERE workflow_id = $1 AND params IS NOT NULL"#,
            workflow.id
        )
        .fetch(&mut **tx);
        while let Some(sealed) = all.try_next().await? {
            for (name, value) in self.cipher.open_json::<Values>(workflow.organization_id, &sealed)? {
                match value {
                    ActionValue::Text(text) => search.parameter(&name, &text),
                    other => search_json(&serde_json::json!(other), search),
                }
            }
        }
        Ok(())
    }

    async fn search_outputs(&self, tx: &mut Tx, workflow: &Workflow, search: &mut Search<'_>) -> Result<()> {
        let mut latest = sqlx::query_scalar!(
            r#"SELECT result AS "result!" FROM runs WHERE result IS NOT NULL AND id = ANY (
                   ARRAY(SELECT run_id FROM invocations WHERE workflow_id = $1 ORDER BY id DESC LIMIT $2) || $3::uuid)"#,
            workflow.id,
            OUTPUTS_READ,
            workflow.source_run_id,
        )
        .fetch(&mut **tx);
        while let Some(sealed) = latest.try_next().await? {
            let result: RunResult = self.cipher.open_json(workflow.organization_id, &sealed)?;
            result.output.values().for_each(|value| search_json(value, search));
        }
        Ok(())
    }

    /// What was typed in it, but for the texts that its teacher kept as constants.
    async fn search_demonstration(&self, tx: &mut Tx, workflow: &Workflow, search: &mut Search<'_>) -> Result<()> {
        let Some(run_id) = workflow.source_run_id else { return Ok(()) };
        let of_the_task = || workflow.definition.actions.iter().filter(|it| it.only_if != Some(Condition::SignedOut));
        let actions = self.read_steps(tx, run_id).await?.into_iter().filter_map(|step| step.record.action);
        for typed in actions.filter(|action| action.action_type == ActionType::Type) {
            if !typed.text().contains("{{") && of_the_task().all(|action| action.text() != typed.text()) {
                search.run_value(typed.text());
            }
        }
        Ok(())
    }
}

fn search_json(value: &Value, search: &mut Search) {
    match value {
        Value::String(text) => search.run_value(text),
        Value::Array(items) => items.iter().for_each(|item| search_json(item, search)),
        Value::Object(fields) => fields.values().for_each(|field| search_json(field, search)),
        _ => {}
    }
}
