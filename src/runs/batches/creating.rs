//! Accepting a batch: its rows become runs whose jobs are held back.

use bytes::Bytes;
use itertools::Itertools;
use legwork_jobs::{AgentRun, Owner};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use uuid::Uuid;

use crate::catalog;
use crate::error::{Error, ErrorCode, Result};
use crate::runs::{OnStuck, RunDriver, RunError, RunRequest, RunResult, Runs, Screenshots, files};
use crate::secrets::logins;
use crate::spreadsheet::{self, HiddenRows, Row};
use crate::tenancy::Tx;
use crate::workflow::{Condition, Definition, Values, validation};

const MAX_CONCURRENCY: u16 = 64;
/// For a workflow that neither signs in nor changes anything.
const UNHINDERED_CONCURRENCY: i32 = 4;
const ROWS_PER_STATEMENT: usize = 5000;
const BYTES_PER_STATEMENT: usize = 8 << 20;

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct BatchOptions {
    pub url: Option<String>,
    /// The same for every row.
    pub params: Map<String, Value>,
    pub screenshots: Option<Screenshots>,
    pub concurrency: Option<u16>,
    /// The column that tells one row's work from another's.
    pub key: Option<String>,
    pub hidden_rows: Option<HiddenRows>,
}

impl Runs {
    pub async fn create_batch(
        &self,
        tx: &mut Tx,
        workflow_id: Uuid,
        file: Bytes,
        file_name: Option<&str>,
        options: BatchOptions,
    ) -> Result<Uuid> {
        let (id, tenant) = (Uuid::now_v7(), tx.tenant());
        let file_name = file_name.map(files::checked_name).transpose()?;
        let workflow = catalog::usable(tx, workflow_id).await?;
        let table = self.read_rows(tx, &workflow.definition, file, &options).await?;
        self.allowance.admit(tx, table.rows.len()).await?;
        let login = match options.concurrency {
            Some(_) => None,
            None => login_of(&workflow.definition, &options, &table.rows),
        };
        let concurrency = match (options.concurrency, portal_of(&workflow.definition, &options)) {
            (Some(rows), _) => rows.into(),
            (None, Some(portal)) if login.is_some() => logins::most_sessions_at(tx, &portal).await?,
            (None, _) if login.is_none() && workflow.definition.read_only => UNHINDERED_CONCURRENCY,
            (None, _) => 1,
        };
        let lane = login.map_or(id, |login| self.cipher.fingerprint_id(tenant.organization_id(), login.as_bytes()));
        sqlx::query!(
            "INSERT INTO batches (id, organization_id, user_id, workflow_id, workflow_version, columns, lane, concurrency,
                                  total, file_name)
             VALUES ($1, current_organization(), current_member(), $2, $3, $4, $5, $6, $7, $8)",
            id,
            workflow_id,
            workflow.current_version,
            self.cipher.seal_json(tenant.organization_id(), &table.columns),
            lane,
            concurrency,
            table.rows.len() as i32,
            file_name.map(|name| self.cipher.seal_json(tenant.organization_id(), &name)),
        )
        .execute(&mut **tx)
        .await?;

        let template = RunRequest {
            url: options.url,
            driver: Some(RunDriver::Workflow),
            screenshots: options.screenshots.unwrap_or(Screenshots::OnFailure),
            workflow_id: Some(workflow_id),
            batch_id: Some(id),
            ..RunRequest::default()
        };
        let mut rows = table.rows.into_iter();
        while rows.len() > 0 {
            let mut bytes = 0;
            let has_room = |row: &Row| {
                bytes += row.text_bytes();
                bytes < BYTES_PER_STATEMENT
            };
            let some = rows.by_ref().take(ROWS_PER_STATEMENT).take_while_inclusive(has_room).collect();
            self.insert_rows(tx, &template, some).await?;
        }
        super::advance(tx, id).await?;
        Ok(id)
    }

    /// Reads the file, and refuses what would fail every row.
    async fn read_rows(
        &self,
        tx: &mut Tx,
        definition: &Definition,
        file: Bytes,
        options: &BatchOptions,
    ) -> Result<spreadsheet::Rows> {
        if options.concurrency.is_some_and(|rows| !(1..=MAX_CONCURRENCY).contains(&rows)) {
            return Err(Error::invalid(ErrorCode::InvalidParameter, format!("concurrency is 1 to {MAX_CONCURRENCY}"))
                .at("concurrency"));
        }
        let (copy, BatchOptions { params, key, hidden_rows, .. }) = (definition.clone(), options.clone());
        let read = move || spreadsheet::read(&file, &copy, &spreadsheet::Options { common: params, key, hidden_rows });
        let table = tokio::task::spawn_blocking(read).await.map_err(Error::internal)??;
        if let Some(params) = table.rows.iter().find_map(|row| row.params().ok()) {
            self.check_start(tx, definition, &params, options.url.as_deref(), OnStuck::Fail).await?;
        }
        Ok(table)
    }

    async fn insert_rows(&self, tx: &mut Tx, template: &RunRequest, rows: Vec<Row>) -> Result<()> {
        let tenant = tx.tenant();
        let ids = rows.iter().map(|_| Uuid::now_v7()).collect_vec();
        let runnable = ids.iter().zip(&rows).filter(|(_, row)| row.can_run()).map(|(id, _)| *id).collect_vec();
        let mut held_jobs = held_jobs(tx, tenant.owner(), &runnable).await?.into_iter();
        let (mut job_ids, mut numbers, mut requests, mut results) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut keys = Vec::new();
        for row in rows {
            let (params, Row { number, cells, key, .. }) = (row.params(), row);
            let key = key.map(|key| serde_json::json!([template.workflow_id, key]).to_string());
            keys.push(key.map(|key| self.cipher.fingerprint_id(tenant.organization_id(), key.as_bytes())));
            let refusal = params.as_ref().err().map(|why| RunResult {
                error: Some(RunError::new(ErrorCode::InvalidRow, why)),
                ..RunResult::default()
            });
            job_ids.push(if params.is_ok() { held_jobs.next() } else { None });
            numbers.push(number as i32);
            let request = RunRequest { params: params.unwrap_or_default(), cells, ..template.clone() };
            requests.push(self.cipher.seal_json(tenant.organization_id(), &request));
            results.push(refusal.map(|refusal| self.cipher.seal_json(tenant.organization_id(), &refusal)));
        }
        sqlx::query!(
            "INSERT INTO runs (id, organization_id, user_id, job_id, driver, workflow_id, batch_id, batch_row, request, result,
                               row_key, held, status, error_code, write_status, ended_at, evidence_expires_at)
             SELECT id, $9, $10, job_id, 'workflow', $1, $2, number, request, result, key,
                 job_id IS NOT NULL, CASE WHEN job_id IS NULL THEN 'failed' ELSE 'queued' END,
                 CASE WHEN job_id IS NULL THEN 'invalid_row' END, CASE WHEN job_id IS NULL THEN 'unwritten' END,
                 CASE WHEN job_id IS NULL THEN now() END, now() + make_interval(days => $3)
             FROM unnest($4::uuid[], $5::uuid[], $6::int[], $7::bytea[], $8::bytea[], $11::uuid[])
                 AS row (id, job_id, number, request, result, key)",
            template.workflow_id,
            template.batch_id,
            i32::from(self.settings.evidence_days),
            &ids,
            &job_ids as &[Option<Uuid>],
            &numbers,
            &requests,
            &results as &[Option<Vec<u8>>],
            tenant.organization_id(),
            tenant.user_id(),
            &keys as &[Option<Uuid>],
        )
        .execute(&mut **tx)
        .await?;
        Ok(())
    }
}

/// A job for each run, which waits until its batch releases it.
pub(super) async fn held_jobs(tx: &mut Tx, owner: Owner, run_ids: &[Uuid]) -> Result<Vec<Uuid>> {
    let jobs = run_ids.iter().map(|run_id| AgentRun { run_id: *run_id }).collect_vec();
    Ok(legwork_jobs::enqueue_withheld(tx, owner, &jobs).await?)
}

/// What tells this batch's login from another's, if its workflow signs in.
fn login_of(definition: &Definition, options: &BatchOptions, rows: &[Row]) -> Option<String> {
    let signs_in = definition.actions.iter().any(|action| action.only_if == Some(Condition::SignedOut));
    let secrets = definition
        .parameters
        .iter()
        .filter(|parameter| parameter.secret)
        .map(|secret| &secret.secret_name)
        .collect_vec();
    let first_row: Values = rows.iter().find_map(|row| validation::bind(definition, &row.params().ok()?).ok())?;
    let portal = portal_of(definition, options);
    let typed = crate::runs::engine::typed_at_login(definition, |name| Some(first_row.get(name)?.texts().concat()));
    (signs_in || !secrets.is_empty()).then(|| serde_json::json!([portal, secrets, typed]).to_string())
}

fn portal_of(definition: &Definition, options: &BatchOptions) -> Option<String> {
    options.url.as_deref().and_then(validation::origin_of).or(definition.origins.first().cloned())
}
