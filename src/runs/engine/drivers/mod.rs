//! The choice of who decides in a run.

mod caller;
mod driver;
mod fallback;
mod model;
mod recording;
mod workflow;

use itertools::Itertools;
use serde_json::{Map, Value};
use url::Url;
use uuid::Uuid;

use self::caller::CallerDriver;
pub use self::driver::Finish;
use self::driver::drive;
use self::model::ModelDriver;
use self::workflow::{Invocation, WorkflowDriver};
use super::attempt::Attempt;
use super::browser::Purpose;
use super::context::RunContext;
use super::failure::persistently;
use crate::catalog::{self, Workflow};
use crate::error::{ErrorCode, Result};
use crate::runs::{OnStuck, RunDriver, RunError, RunRequest, Screenshots, batches};
use crate::workflow::{ActionType, Definition, instruction, template, validation};

pub async fn run(context: &mut RunContext<'_>, request: &RunRequest) -> Result<Finish, RunError> {
    let attempt = context.attempt;
    let url = request.url.as_deref().and_then(|url| Url::parse(url).ok());
    let begin = || attempt.engine.runs.db.begin(attempt.tenant);
    let origin = request.url.as_deref().and_then(validation::origin_of).unwrap_or_default();
    let task = request.task.as_deref().unwrap_or_default();
    let is_unwatched = request.screenshots == Screenshots::OnFailure && request.on_stuck == OnStuck::Fail;
    let invocation = Invocation {
        batch_id: request.batch_id,
        may_take_shortcuts: is_unwatched && !request.trial && request.repoint_step.is_none(),
        ..Invocation::new(&request.params, url.as_ref())
    };

    if let Some(id) = request.workflow_id {
        let workflow = persistently(|| workflow_to_replay(attempt, id, request.batch_id)).await?;
        let driver = match request.batch_id {
            Some(_) => WorkflowDriver::choose(context, workflow, invocation).await?,
            None => {
                WorkflowDriver::start(context, workflow, Invocation { on_stuck: request.on_stuck, ..invocation })
                    .await?
            }
        };
        let driver = match request.repoint_step {
            Some(step) => driver.repointing(step)?,
            None if request.trial => driver.into_trial(),
            None => driver,
        };
        return drive(context, driver).await;
    }
    if request.driver == Some(RunDriver::Recording) {
        return recording::run(context, request).await;
    }
    let mut why_not_replayed = String::new();
    if request.driver.is_none() {
        let candidates = persistently(|| async { catalog::candidates_for(&mut begin().await?, &origin, task).await });
        let candidates = candidates.await?;
        let lacking = candidates.iter().find_map(|workflow| lacking(&workflow.definition, task));
        match fitting(candidates, task).into_iter().exactly_one() {
            Ok((workflow, params)) => {
                context.summary.driver = Some(RunDriver::Workflow);
                let driver =
                    WorkflowDriver::choose(context, workflow, Invocation { params: &params, ..invocation }).await?;
                return drive(context, driver).await;
            }
            Err(several) => {
                let names = several.map(|(workflow, _)| workflow.definition.name).join(", ");
                why_not_replayed = match lacking {
                    _ if !names.is_empty() => format!("the task fits several saved workflows ({names}), and "),
                    Some(lacking) => format!("{lacking}. Otherwise it needs a model, and "),
                    None => format!("no saved workflow at {origin} has an instruction that fits the task, and "),
                };
            }
        }
    }
    if request.driver == Some(RunDriver::Caller) {
        open_start_page(context, request, &origin).await?;
        return drive(context, CallerDriver::new(context, request)).await;
    }
    context.summary.driver = Some(RunDriver::Model);
    let no_model = || RunError::new(ErrorCode::NoModel, why_not_replayed + crate::model::NO_MODEL);
    let model = attempt.engine.model.as_ref().ok_or_else(no_model)?;
    let driver = ModelDriver::new(attempt, model, request, &origin).await;
    open_start_page(context, request, &origin).await?;
    drive(context, driver).await
}

/// Today's version, so that a run that waited or is retried has every repair; for a batch's row, the batch's.
async fn workflow_to_replay(attempt: Attempt<'_>, id: Uuid, batch_id: Option<Uuid>) -> crate::error::Result<Workflow> {
    let mut tx = attempt.engine.runs.db.begin(attempt.tenant).await?;
    let workflow = catalog::usable(&mut tx, id).await?;
    let Some(batch_id) = batch_id else { return Ok(workflow) };
    match batches::pinned_version(&mut tx, batch_id).await? {
        pinned if pinned == workflow.current_version => Ok(workflow),
        pinned => Ok(Workflow {
            definition: catalog::definition_at(&mut tx, id, pinned).await?,
            current_version: pinned,
            ..workflow
        }),
    }
}

/// The workflows whose instruction reads as the whole task, each with the parameters that the task gives it.
fn fitting(workflows: Vec<Workflow>, task: &str) -> Vec<(Workflow, Map<String, Value>)> {
    let fit = |workflow: Workflow| {
        let values = instruction::fit(&workflow.definition, task)?;
        Some((workflow, values.into_iter().map(|(name, value)| (name, serde_json::json!(value))).collect()))
    };
    workflows.into_iter().filter_map(fit).collect()
}

/// What to tell the user, if the task fits but for values that the instruction has no slot for, such as a user name.
fn lacking(definition: &Definition, task: &str) -> Option<String> {
    let slots = template::slots(definition.instruction.as_deref()?);
    let (left_out, parameters): (Vec<_>, _) = definition
        .parameters
        .iter()
        .cloned()
        .partition(|parameter| parameter.must_be_given() && slots.iter().all(|slot| slot.name != parameter.name));
    let names = Some(left_out.iter().map(|it| format!("`{}`", it.name)).join(", ")).filter(|it| !it.is_empty())?;
    instruction::fit(&Definition { parameters, ..definition.clone() }, task)?;
    Some(format!(
        "the task fits the workflow `{}`, but gives no {names}: invoke it with all its parameters",
        definition.name
    ))
}

async fn open_start_page(context: &mut RunContext<'_>, request: &RunRequest, origin: &str) -> Result<(), RunError> {
    context.keyring.load(context.attempt, &[], Some(origin)).await?;
    context.open_browser(Purpose::Alone, request.locale.as_ref()).await?;
    context.send(ActionType::Navigate, None, request.url.iter().cloned().collect()).await
}
