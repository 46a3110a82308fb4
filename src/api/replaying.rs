//! Where runs and workflows meet: learning a workflow, and invoking one.

use std::collections::BTreeMap;

use legwork_jobs::admin::JobInfo;
use poem_openapi::ApiResponse;
use schemars::JsonSchema;
use serde::Deserialize;

use super::prelude::*;
use crate::runs::{Invoked, NewInvocation, PreparedActions, Run};
use crate::workflow::Values;
use crate::workflow::synthesis::Teaching;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SynthesisOptions {
    /// Save the proposal as a workflow too; `result.workflow_id` then names it.
    save: Option<bool>,
    /// Further demonstrations of the same task. The workflow branches where they part.
    other_run_ids: Option<Vec<Uuid>>,
    /// Learn the run as one more case of this workflow. `other_run_ids` are then cases that it does already.
    workflow_id: Option<Uuid>,
    /// The run's values by name. Each becomes a parameter of that name, here and when the run is next learned from.
    values: Option<BTreeMap<String, String>>,
    /// Parameters that are to keep their demonstrated values.
    constants: Option<Vec<String>>,
    /// What a parameter is when a call leaves it out.
    defaults: Option<Values>,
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
    /// The job's `result` is a proposal that `create_workflow` accepts as it is. For one more case of a workflow, or a
    /// replay that a person finished, it is that workflow with a new branch, for `update_workflow`.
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
        let SynthesisOptions { save, other_run_ids, workflow_id, values, constants, defaults } = options.0;
        let teaching = Teaching { constants: constants.unwrap_or_default(), defaults: defaults.unwrap_or_default() };
        let synthesis = legwork_jobs::Synthesis {
            run_id: run_id.0,
            other_run_ids: other_run_ids.unwrap_or_default(),
            save: save.unwrap_or_default(),
            workflow_id,
            teaching: app.runs.seal_teaching(caller.0, &teaching),
        };
        let mut tx = app.db.begin(caller.0).await?;
        let request = async |tx: &mut _| {
            if let Some(values) = values {
                app.runs.name_values(tx, run_id.0, values).await?;
            }
            app.runs.request_synthesis(tx, synthesis).await
        };
        let job_id = idempotency.once(&mut tx, request).await?;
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
