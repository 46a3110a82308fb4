//! A batch's results, in the order of its input.

use std::fs::File;
use std::io::{BufWriter, Seek, Write};

use futures::{StreamExt, TryStreamExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tokio::sync::mpsc;
use uuid::Uuid;

use super::spreadsheet::Spreadsheet;
use crate::error::{Error, Result};
use crate::runs::{RunError, RunRequest, RunResult, RunStatus, Runs, WriteStatus};
use crate::tenancy::Tenant;

const ROWS_AT_ONCE: usize = 100;

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ResultsFormat {
    #[default]
    Json,
    Csv,
    Xlsx,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct BatchRow {
    /// As a spreadsheet program numbers it; for JSON, the item's place from 1.
    pub row: i32,
    pub run_id: Uuid,
    pub status: RunStatus,
    /// The named outcome, such as `not_found`, or else the status.
    pub outcome: String,
    /// Null until the row has ended.
    pub write_status: Option<WriteStatus>,
    /// The row's cells by column. Empty once the evidence is erased.
    pub input: Map<String, Value>,
    pub output: Map<String, Value>,
    pub error: Option<RunError>,
}

struct StoredRow {
    id: Uuid,
    row: i32,
    status: RunStatus,
    outcome: Option<String>,
    write_status: Option<WriteStatus>,
    error_code: Option<String>,
    error_step: Option<i32>,
    request: Option<Vec<u8>>,
    result: Option<Vec<u8>>,
}

impl Runs {
    /// A file without a name, so that few rows at a time are in memory and a slow reader holds no connection.
    pub async fn batch_results(
        &self,
        tenant: Tenant,
        id: Uuid,
        format: ResultsFormat,
        after_row: i32,
        limit: i64,
    ) -> Result<tokio::fs::File> {
        let organization_id = tenant.organization_id();
        let mut tx = self.db.begin(tenant).await?;
        let columns =
            sqlx::query_scalar!("SELECT columns FROM batches WHERE id = $1", id).fetch_optional(&mut *tx).await?;
        let columns =
            distinct(self.cipher.open_json(organization_id, &columns.ok_or_else(|| Error::not_found("batch"))?)?);

        let (runs, (sender, mut receiver)) = (self.clone(), mpsc::channel::<Vec<StoredRow>>(2));
        let writing = tokio::task::spawn_blocking(move || {
            let stored = std::iter::from_fn(|| receiver.blocking_recv()).flatten();
            write(format, &columns, stored.map(|row| runs.open_row(organization_id, &columns, row)), limit as usize)
        });
        let stored = sqlx::query_as!(
            StoredRow,
            r#"SELECT id, batch_row AS "row!", status AS "status: _", outcome, write_status AS "write_status: _",
                   error_code, error_step, request, result
               FROM runs WHERE batch_id = $1 AND batch_row > $2 ORDER BY batch_row LIMIT $3"#,
            id,
            after_row,
            limit + 1,
        );
        let mut chunks = stored.fetch(&mut *tx).try_chunks(ROWS_AT_ONCE);
        while let Some(chunk) = chunks.next().await {
            if sender.send(chunk.map_err(|failed| failed.1)?).await.is_err() {
                break;
            }
        }
        drop((sender, chunks));
        drop(tx);
        let file = writing.await.map_err(Error::internal)?;
        Ok(file.map_err(|error| error.downcast().unwrap_or_else(Error::internal))?.into())
    }

    fn open_row(&self, organization_id: Uuid, columns: &[String], run: StoredRow) -> Result<BatchRow> {
        let request: RunRequest = self.open_part(organization_id, run.request.as_deref())?;
        let result: RunResult = self.open_part(organization_id, run.result.as_deref())?;
        Ok(BatchRow {
            row: run.row,
            run_id: run.id,
            status: run.status,
            outcome: run.outcome.unwrap_or_else(|| run.status.to_string()),
            write_status: run.write_status,
            input: columns.iter().cloned().zip(request.cells.into_iter().map(Value::from)).collect(),
            output: result.output,
            error: RunError::stored(run.error_code, run.error_step, result.error),
        })
    }
}

fn write(
    format: ResultsFormat,
    columns: &[String],
    rows: impl Iterator<Item = Result<BatchRow>>,
    limit: usize,
) -> anyhow::Result<File> {
    let mut file = BufWriter::new(tempfile::tempfile()?);
    match format {
        ResultsFormat::Json => write_page(&mut file, rows, limit)?,
        ResultsFormat::Csv => Spreadsheet::of(columns, rows.take(limit))?.write_csv(&mut file)?,
        ResultsFormat::Xlsx => Spreadsheet::of(columns, rows.take(limit))?.write_xlsx(&mut file)?,
    }
    file.rewind()?;
    Ok(file.into_inner()?)
}

/// As a [`Page`](crate::paging::Page).
fn write_page(
    file: &mut impl Write,
    mut rows: impl Iterator<Item = Result<BatchRow>>,
    limit: usize,
) -> anyhow::Result<()> {
    file.write_all(br#"{"items":["#)?;
    let mut last_row = None;
    for row in rows.by_ref().take(limit) {
        let row = row?;
        if last_row.replace(row.row).is_some() {
            file.write_all(b",")?;
        }
        serde_json::to_writer(&mut *file, &row)?;
    }
    let next_cursor = rows.next().and(last_row).map(|row| row.to_string());
    Ok(write!(file, r#"],"next_cursor":{}}}"#, json!(next_cursor))?)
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
