//! Where runs and workflows meet: learning a workflow, and invoking one.

use legwork_jobs::admin::JobInfo;
use poem_openapi::ApiResponse;
use schemars::JsonSchema;
use serde::Deserialize;

use super::prelude::*;
use crate::runs::{Invoked, NewInvocation, PreparedActions, Run};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SynthesisOptions {
    /// Save the proposal as a workflow too; `result.workflow_id` then names it.
    save: Option<bool>,
    /// Further demonstrations of the same task. The workflow branches where they part.
    other_run_ids: Option<Vec<Uuid>>,
}

#[derive(ApiResponse)]
enum InvokeResponse {
    /// The run that replays the workflow
    #[oai(status = 202)]
    Run(Accepted<Box<Run>>),
    /// With `execute: false`, the substituted actions
    #[oai(status = 200)]
    Prepared(Json<PreparedActions>),
}

pub struct ReplayingApi;

#[OpenApi(prefix_path = "/v1/learned-workflows", tag = "Tag::Workflows")]
impl ReplayingApi {
    /// Learn a workflow from a run
    ///
    /// The job's `result` is a proposal that `create_workflow` accepts as it is.
    #[oai(path = "/synthesize-from-run/:run_id", method = "post", operation_id = "synthesize_workflow")]
    async fn synthesize(
        &self,
        app: AppData<'_>,
        caller: Caller,
        run_id: Path<Uuid>,
        wait: Query<Option<f64>>,
        idempotency: Idempotency,
        options: Json<SynthesisOptions>,
    ) -> Result<Accepted<JobInfo>> {
        let patience = wait_time(wait.0)?;
        let (other_run_ids, save) = (options.0.other_run_ids.unwrap_or_default(), options.0.save.unwrap_or_default());
        let synthesis = legwork_jobs::Synthesis { run_id: run_id.0, other_run_ids, save };
        let mut tx = app.db.begin(caller.0).await?;
        let job_id = idempotency.once(&mut tx, async |tx| app.runs.request_synthesis(tx, &synthesis).await).await?;
        tx.commit().await?;
        crate::jobs::wait_for(&app.db, &app.signals, caller.0, job_id, patience).await.map(Body)
    }

    /// Replay a workflow with the given parameters
    #[oai(path = "/:id/invoke", method = "post", operation_id = "invoke_workflow")]
    async fn invoke(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
        wait: Query<Option<f64>>,
        idempotency: Idempotency,
        invocation: Json<NewInvocation>,
    ) -> Result<InvokeResponse> {
        let patience = wait_time(wait.0)?;
        let mut tx = app.db.begin(caller.0).await?;
        let invoked = idempotency.once(&mut tx, async |tx| app.runs.invoke(tx, id.0, invocation.0).await).await?;
        Ok(match invoked {
            Invoked::Run(id) => InvokeResponse::Run(Body(Box::new(app.runs.commit_and_wait(tx, id, patience).await?))),
            Invoked::Prepared(actions) => tx.commit().await.map(|()| InvokeResponse::Prepared(Body(actions)))?,
        })
    }
}
