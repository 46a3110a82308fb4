use poem_openapi::ApiResponse;
use poem_openapi::payload::Attachment;

use super::prelude::*;
use super::upload::Upload;
use crate::paging;
use crate::runs::Screenshots;
use crate::runs::batches::{Batch, BatchOptions, BatchRetry, BatchRow, ResultsFormat, RetriedBatch};
use crate::spreadsheet::{HiddenRows, MAX_FILE_MIB, MAX_ROWS};
use crate::workflow::json::parse_json;

#[derive(poem_openapi::ResponseContent)]
enum ResultsContent {
    Json(Written<Page<BatchRow>>),
    #[oai(content_type = "text/csv")]
    Csv(Attachment<poem::Body>),
    #[oai(content_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")]
    Xlsx(Attachment<poem::Body>),
}

#[derive(ApiResponse)]
enum Results {
    /// A row for each row of the input
    #[oai(status = 200)]
    Ok(ResultsContent),
}

pub struct BatchesApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Batches")]
impl BatchesApi {
    /// Run a workflow for each row of a CSV file, a workbook or a JSON array
    #[oai(path = "/learned-workflows/:id/batches", method = "post", operation_id = "create_batch")]
    #[expect(clippy::too_many_arguments, reason = "one for each part of the request")]
    async fn create(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
        /// The file's name, by which people know the batch.
        name: Query<Option<String>>,
        /// Replaces the start page.
        url: Query<Option<String>>,
        /// A JSON object of parameters that are the same for every row.
        params: Query<Option<String>>,
        /// Default: `on_failure`.
        screenshots: Query<Option<Choice<Screenshots>>>,
        /// Rows at a time. Default: one for each session of the login; 4 for a `read_only` workflow that has none.
        concurrency: Query<Option<u16>>,
        /// A column that names each row's work. A row whose key this workflow has done before is skipped.
        key: Query<Option<String>>,
        /// What to do with rows that a workbook hides. Default: refuse the file.
        hidden_rows: Query<Option<Choice<HiddenRows>>>,
        wait: Query<Option<f64>>,
        idempotency: Idempotency,
        file: Upload<MAX_FILE_MIB>,
    ) -> Result<Accepted<Batch>> {
        let patience = wait_time(wait.0)?;
        let params =
            params.0.map(|json| parse_json(json.as_bytes())).transpose().map_err(|error| error.at("params"))?;
        let options = BatchOptions {
            url: url.0,
            params: params.unwrap_or_default(),
            screenshots: screenshots.0.map(|choice| choice.0),
            concurrency: concurrency.0,
            key: key.0,
            hidden_rows: hidden_rows.0.map(|choice| choice.0),
        };
        let mut tx = app.db.begin(caller.0).await?;
        let id = idempotency
            .once(&mut tx, async |tx| app.runs.create_batch(tx, id.0, file.bytes, name.0.as_deref(), options).await)
            .await?;
        tx.commit().await?;
        drop(file.reservation);
        app.runs.wait_for_batch(caller.0, id, patience).await.map(Body)
    }

    /// List the caller's batches; for an admin, the organization's
    #[oai(path = "/batches", method = "get", operation_id = "list_batches")]
    async fn list(
        &self,
        app: AppData<'_>,
        caller: Caller,
        workflow_id: Query<Option<Uuid>>,
        limit: Query<Option<i64>>,
        cursor: Query<Option<String>>,
    ) -> Result<Json<Page<Batch>>> {
        app.runs.list_batches(caller.0, workflow_id.0, PageRequest::new(limit.0, cursor.0)?).await.map(Body)
    }

    /// Read a batch, or wait until it has ended or paused
    #[oai(path = "/batches/:batch_id", method = "get", operation_id = "get_batch")]
    async fn get(
        &self,
        app: AppData<'_>,
        caller: Caller,
        batch_id: Path<Uuid>,
        wait: Query<Option<f64>>,
    ) -> Result<Json<Batch>> {
        app.runs.wait_for_batch(caller.0, batch_id.0, wait_time(wait.0)?).await.map(Body)
    }

    /// Fetch a batch's results, in the order of its input
    #[oai(path = "/batches/:batch_id/results", method = "get", operation_id = "get_batch_results")]
    async fn results(
        &self,
        app: AppData<'_>,
        caller: Caller,
        batch_id: Path<Uuid>,
        format: Query<Option<Choice<ResultsFormat>>>,
        /// Default: all rows.
        limit: Query<Option<i64>>,
        cursor: Query<Option<String>>,
    ) -> Result<Results> {
        let limit = limit.0.map_or(Ok(MAX_ROWS as i64), paging::checked_limit)?;
        let format = format.0.map(|choice| choice.0).unwrap_or_default();
        let after_row = paging::parse_cursor(cursor.0)?.unwrap_or(0);
        let body = file_body(app.runs.batch_results(caller.0, batch_id.0, format, after_row, limit).await?);
        let name = |extension| format!("batch-{}.{extension}", batch_id.0);
        Ok(Results::Ok(match format {
            ResultsFormat::Json => ResultsContent::Json(Written::new(body)),
            ResultsFormat::Csv => ResultsContent::Csv(Attachment::new(body).filename(name("csv"))),
            ResultsFormat::Xlsx => ResultsContent::Xlsx(Attachment::new(body).filename(name("xlsx"))),
        }))
    }

    /// Cancel the rows that have not ended
    #[oai(path = "/batches/:batch_id/cancel", method = "post", operation_id = "cancel_batch")]
    async fn cancel(&self, app: AppData<'_>, caller: Caller, batch_id: Path<Uuid>) -> Result<Json<Batch>> {
        app.runs.cancel_batch(caller.0, batch_id.0).await.map(Body)
    }

    /// Go on with a paused or cancelled batch, on the workflow's current version
    #[oai(path = "/batches/:batch_id/resume", method = "post", operation_id = "resume_batch")]
    async fn resume(
        &self,
        app: AppData<'_>,
        caller: Caller,
        batch_id: Path<Uuid>,
        wait: Query<Option<f64>>,
        idempotency: Idempotency,
    ) -> Result<Accepted<RetriedBatch>> {
        let patience = wait_time(wait.0)?;
        let mut tx = app.db.begin(caller.0).await?;
        let (retried, skipped) =
            idempotency.once(&mut tx, async |tx| app.runs.resume_batch(tx, batch_id.0).await).await?;
        tx.commit().await?;
        Ok(Body(RetriedBatch {
            batch: app.runs.wait_for_batch(caller.0, batch_id.0, patience).await?,
            retried,
            skipped,
        }))
    }

    /// Run the failed and cancelled rows again, on the workflow's current version
    #[oai(path = "/batches/:batch_id/retry", method = "post", operation_id = "retry_batch")]
    async fn retry(
        &self,
        app: AppData<'_>,
        caller: Caller,
        batch_id: Path<Uuid>,
        wait: Query<Option<f64>>,
        idempotency: Idempotency,
        retry: Json<BatchRetry>,
    ) -> Result<Accepted<RetriedBatch>> {
        let patience = wait_time(wait.0)?;
        let mut tx = app.db.begin(caller.0).await?;
        let (retried, skipped) =
            idempotency.once(&mut tx, async |tx| app.runs.retry_batch(tx, batch_id.0, retry.0).await).await?;
        tx.commit().await?;
        Ok(Body(RetriedBatch {
            batch: app.runs.wait_for_batch(caller.0, batch_id.0, patience).await?,
            retried,
            skipped,
        }))
    }
}
