//! A batch's results, in the order of its input.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};
use uuid::Uuid;

use crate::error::{Error, Result};
use crate::paging::Page;
use crate::runs::{RunError, RunRequest, RunResult, RunStatus, Runs};
use crate::tenancy::Tenant;

#[derive(Debug, Serialize, JsonSchema)]
pub struct BatchRow {
    /// As a spreadsheet program numbers it; for JSON, the item's place from 1.
    pub row: i32,
    pub run_id: Uuid,
    pub status: RunStatus,
    /// The named outcome, such as `not_found`, or else the status.
    pub outcome: String,
    /// The row's cells by column. Empty once the evidence is erased.
    pub input: Map<String, Value>,
    pub output: Map<String, Value>,
    pub error: Option<RunError>,
}

pub struct BatchResults {
    /// The input's, made distinct.
    pub columns: Vec<String>,
    pub rows: Page<BatchRow>,
}

impl Runs {
    pub async fn batch_results(&self, tenant: Tenant, id: Uuid, after_row: i32, limit: i64) -> Result<BatchResults> {
        let organization_id = tenant.organization_id();
        let mut tx = self.db.begin(tenant).await?;
        let columns =
            sqlx::query_scalar!("SELECT columns FROM batches WHERE id = $1", id).fetch_optional(&mut *tx).await?;
        let columns =
            distinct(self.cipher.open_json(organization_id, &columns.ok_or_else(|| Error::not_found("batch"))?)?);
        let runs = sqlx::query!(
            r#"SELECT id, batch_row AS "row!", status AS "status: RunStatus", outcome, error_code, error_step, request, result
               FROM runs WHERE batch_id = $1 AND batch_row > $2 ORDER BY batch_row LIMIT $3"#,
            id,
            after_row,
            limit + 1,
        );
        let mut rows = Vec::new();
        for run in runs.fetch_all(&mut *tx).await? {
            let request: RunRequest = self.open_part(organization_id, run.request.as_deref())?;
            let result: RunResult = self.open_part(organization_id, run.result.as_deref())?;
            rows.push(BatchRow {
                row: run.row,
                run_id: run.id,
                status: run.status,
                outcome: run.outcome.unwrap_or(run.status.to_string()),
                input: columns.iter().cloned().zip(request.cells.into_iter().map(Value::from)).collect(),
                output: result.output,
                error: RunError::stored(run.error_code, run.error_step, result.error),
            });
        }
        Ok(BatchResults { columns, rows: Page::cut(rows, limit, |row| row.row) })
    }
}

/// An empty or repeated name gets its column's number.
pub(super) fn distinct(names: Vec<String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    let rename = |(number, name): (usize, String)| match name.is_empty() {
        true => format!("column {number}"),
        false if seen.insert(name.to_lowercase()) => name,
        false => format!("{name} ({number})"),
    };
    (1..).zip(names).map(rename).collect()
}
