use std::time::Duration;

use futures::StreamExt;
use futures::stream::BoxStream;
use poem::web::sse::Event;
use poem_openapi::ApiResponse;
use poem_openapi::param::Header;
use poem_openapi::payload::{Attachment, Binary, EventStream};
use serde_json::json;

use super::prelude::*;
use crate::paging;
use crate::runs::{CallerAction, NewRun, ResolveRun, Run, RunEvent, RunFilter, RunStatus, Step};

const DEFAULT_STEPS_PER_PAGE: i64 = 1000;
const KEEP_ALIVE: Duration = Duration::from_secs(15);

#[derive(ApiResponse)]
enum Image {
    /// A full-page screenshot
    #[oai(status = 200, content_type = "image/png")]
    Png(Binary<Vec<u8>>),
}

#[derive(ApiResponse)]
enum Dataset {
    /// The screenshots, and `manifest.json`
    #[oai(status = 200, content_type = "application/zip")]
    Zip(Attachment<poem::Body>),
}

pub struct RunsApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Runs")]
impl RunsApi {
    /// Submit a task
    #[oai(path = "/runs", method = "post", operation_id = "submit_run")]
    async fn submit(
        &self,
        app: AppData<'_>,
        caller: Caller,
        wait: Query<Option<f64>>,
        idempotency: Idempotency,
        new: Json<NewRun>,
    ) -> Result<Accepted<Run>> {
        let patience = wait_time(wait.0)?;
        let mut tx = app.db.begin(caller.0).await?;
        let id = idempotency.once(&mut tx, async |tx| app.runs.submit(tx, new.0).await).await?;
        app.runs.commit_and_wait(tx, id, patience).await.map(Body)
    }

    /// List the caller's runs; for an admin, the organization's
    #[oai(path = "/runs", method = "get", operation_id = "list_runs")]
    async fn list(
        &self,
        app: AppData<'_>,
        caller: Caller,
        status: Query<Option<Choice<RunStatus>>>,
        workflow_id: Query<Option<Uuid>>,
        limit: Query<Option<i64>>,
        cursor: Query<Option<String>>,
    ) -> Result<Json<Page<Run>>> {
        let filter = RunFilter { status: status.0.map(|status| status.0), workflow_id: workflow_id.0 };
        app.runs.list(caller.0, filter, PageRequest::new(limit.0, cursor.0)?).await.map(Body)
    }

    /// Read a run, or wait until it has ended or waits for its caller
    #[oai(path = "/runs/:run_id", method = "get", operation_id = "get_run")]
    async fn get(
        &self,
        app: AppData<'_>,
        caller: Caller,
        run_id: Path<Uuid>,
        wait: Query<Option<f64>>,
    ) -> Result<Json<Run>> {
        app.runs.wait(caller.0, run_id.0, wait_time(wait.0)?).await.map(Body)
    }

    /// Give a waiting run its next action
    ///
    /// Answers once the run waits again or has ended. An action that fails comes back as `last_error`.
    #[oai(path = "/runs/:run_id/actions", method = "post", operation_id = "act")]
    async fn act(
        &self,
        app: AppData<'_>,
        caller: Caller,
        run_id: Path<Uuid>,
        action: Json<CallerAction>,
    ) -> Result<Json<Run>> {
        app.runs.act(caller.0, run_id.0, action.0).await.map(Body)
    }

    /// Cancel a run
    #[oai(path = "/runs/:run_id/cancel", method = "post", operation_id = "cancel_run")]
    async fn cancel(&self, app: AppData<'_>, caller: Caller, run_id: Path<Uuid>) -> Result<Json<Run>> {
        app.runs.cancel(caller.0, run_id.0).await.map(Body)
    }

    /// Settle a run that needs review, has failed or was cancelled
    #[oai(path = "/runs/:run_id/resolve", method = "post", operation_id = "resolve_run")]
    async fn resolve(
        &self,
        app: AppData<'_>,
        caller: Caller,
        run_id: Path<Uuid>,
        body: Json<ResolveRun>,
    ) -> Result<Json<Run>> {
        app.runs.resolve(caller.0, run_id.0, body.0).await.map(Body)
    }

    /// List the state before each action, and the final state
    #[oai(path = "/runs/:run_id/steps", method = "get", operation_id = "list_steps")]
    async fn steps(
        &self,
        app: AppData<'_>,
        caller: Caller,
        run_id: Path<Uuid>,
        limit: Query<Option<i64>>,
        cursor: Query<Option<String>>,
    ) -> Result<Json<Page<Step>>> {
        let limit = paging::checked_limit(limit.0.unwrap_or(DEFAULT_STEPS_PER_PAGE))?;
        app.runs.steps(caller.0, run_id.0, paging::parse_cursor(cursor.0)?.unwrap_or(0), limit).await.map(Body)
    }

    /// Fetch a step's screenshot
    #[oai(path = "/runs/:run_id/steps/:number/screenshot", method = "get", operation_id = "get_screenshot")]
    async fn screenshot(
        &self,
        app: AppData<'_>,
        caller: Caller,
        run_id: Path<Uuid>,
        number: Path<i32>,
    ) -> Result<Image> {
        Ok(Image::Png(Binary(app.runs.screenshot(caller.0, run_id.0, number.0).await?)))
    }

    /// Download the screenshots as a zip with a manifest
    #[oai(path = "/runs/:run_id/dataset", method = "get", operation_id = "get_dataset")]
    async fn dataset(&self, app: AppData<'_>, caller: Caller, run_id: Path<Uuid>) -> Result<Dataset> {
        let zip = file_body(app.runs.dataset(caller.0, run_id.0).await?);
        Ok(Dataset::Zip(Attachment::new(zip).filename(format!("run-{}.zip", run_id.0))))
    }

    /// Follow a run as server-sent events
    ///
    /// A `step` event holds a step, and a `status` event the run. The stream ends with the run.
    #[oai(path = "/runs/:run_id/events", method = "get", operation_id = "follow_run")]
    async fn events(
        &self,
        app: AppData<'_>,
        caller: Caller,
        run_id: Path<Uuid>,
        #[oai(name = "Last-Event-ID")] last_step: Header<Option<i32>>,
    ) -> Result<EventStream<BoxStream<'static, serde_json::Value>>> {
        app.runs.find(caller.0, run_id.0).await?;
        let events = app.runs.events(caller.0, run_id.0, last_step.0.unwrap_or(0)).map(|event| match event {
            Ok(RunEvent::Step(step)) => json!(["step", step]),
            Ok(RunEvent::Status(run)) => json!(["status", run]),
            Err(error) => json!(["error", {"code": error.code, "detail": error.message}]),
        });
        Ok(EventStream::new(events.boxed()).keep_alive(KEEP_ALIVE).to_event(|event| {
            let message = Event::message(event[1].to_string()).event_type(event[0].as_str().unwrap_or_default());
            match event[1]["number"].as_i64() {
                Some(number) => message.id(number.to_string()),
                None => message,
            }
        }))
    }

    /// Erase a run's task, parameters, steps, screenshots, downloads and output
    #[oai(path = "/runs/:run_id/evidence", method = "delete", operation_id = "erase_evidence")]
    async fn erase_evidence(&self, app: AppData<'_>, caller: Caller, run_id: Path<Uuid>) -> Result<NoContent> {
        app.runs.erase_evidence(caller.0, run_id.0).await.map(|()| NoContent)
    }
}
