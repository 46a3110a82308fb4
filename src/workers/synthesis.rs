//! Turns a run into a workflow.

use std::sync::Arc;

use legwork_jobs::{Outcome, Running, Synthesis, Workers};
use serde_json::{Value, json};

use crate::app::App;
use crate::catalog;
use crate::error::{Error, Result};
use crate::model::{Model, Usage, describe};
use crate::tenancy::Tenant;
use crate::workflow::{Definition, personal, synthesis};

const CONCURRENCY: usize = 4;

pub fn pool(workers: Workers, app: &Arc<App>) -> anyhow::Result<Workers> {
    let (app, model) = (app.clone(), Model::for_synthesis(&app.settings.model)?);
    Ok(workers.pool(CONCURRENCY, move |job: Running<Synthesis>| {
        let (app, model) = (app.clone(), model.clone());
        async move { handle(&app, model.as_ref(), &job).await }
    }))
}

async fn handle(app: &App, model: Option<&Model>, job: &Running<Synthesis>) -> Outcome {
    let work = async {
        let extended = match job.payload.workflow_id {
            Some(id) => Some(catalog::find(&mut app.db.begin(Tenant::of_job(job)).await?, id).await?),
            None => None,
        };
        let definition = propose(app, model, job, extended.as_ref().map(|it| it.definition.clone())).await?;
        let mut result = json!(definition);
        result["doubts"] = json!(synthesis::doubts(&definition));
        result["source_run_id"] = json!(job.payload.run_id);
        // The workflow and the job's end commit together, so a repeated attempt saves no second copy.
        let mut tx = app.db.begin(Tenant::of_job(job)).await?;
        if job.payload.save {
            let workflow = match extended {
                Some(workflow) => catalog::save_case(&mut tx, &workflow, definition).await?,
                None => app.runs.save_learned(&mut tx, job.payload.run_id, definition).await?,
            };
            (result["workflow_id"], result["name"]) = (json!(workflow.id), json!(workflow.definition.name));
        }
        if job.finish(&mut tx, Outcome::Done(result)).await? {
            tx.commit().await?;
        }
        Ok(Value::Null)
    };
    match super::attempt(work).await {
        Outcome::Done(_) => Outcome::Recorded,
        // The cause may quote what was typed.
        Outcome::GiveUp(cause) => Outcome::GiveUp(personal::scrub(&cause)),
        other => other,
    }
}

async fn propose(
    app: &App,
    model: Option<&Model>,
    job: &Running<Synthesis>,
    extended: Option<Definition>,
) -> Result<Definition> {
    let reservation = app.runs.reserve_for_synthesis(Tenant::of_job(job), &job.payload).await?;
    let mut demonstrations = Vec::new();
    for run_id in job.payload.run_ids() {
        demonstrations.push(app.runs.demonstration(Tenant::of_job(job), run_id).await?);
    }
    let teaching = app.runs.open_teaching(Tenant::of_job(job), &job.payload)?;
    let is_new = extended.is_none();
    let synthesized = tokio::task::spawn_blocking(move || match extended {
        Some(workflow) => synthesis::add_case(&workflow, &demonstrations[0], &demonstrations[1..], &teaching),
        None => synthesis::synthesize_cases(&demonstrations, &teaching),
    });
    let mut definition = synthesized.await.map_err(Error::internal)??;
    drop(reservation);
    if is_new
        && let Some(model) = model
        && let Err(error) = describe::describe(model, &mut definition, &mut Usage::default()).await
    {
        tracing::warn!(
            code = error.code.as_str(),
            "the model did not describe the workflow; it keeps its derived description"
        );
    }
    Ok(definition)
}
