//! Runs as demonstrations: recordings become runs, and runs become workflows.

use std::collections::BTreeMap;

use base64::prelude::*;
use chrono::{Local, Utc};
use legwork_jobs::Synthesis;
use uuid::Uuid;

use super::steps::{StepRecord, StoredStep};
use super::{Handover, Run, RunDriver, RunError, RunRequest, RunResult, RunStatus, Runs};
use crate::catalog::{self, Workflow};
use crate::error::{Error, ErrorCode, Result};
use crate::memory::Reservation;
use crate::tenancy::{Tenant, Tx};
use crate::workflow::synthesis::{MAX_DEMONSTRATIONS, Teaching};
use crate::workflow::{Action, ActionType, Definition, DemonstratedStep, Demonstration, Snapshot, Takeover, view};

impl Runs {
    /// Stores recordings as runs that have succeeded; all of them or none.
    pub async fn import(&self, tenant: Tenant, demonstrations: Vec<Demonstration>) -> Result<Vec<Run>> {
        let mut tx = self.db.begin(tenant).await?;
        let mut runs = Vec::new();
        for Demonstration { task, title, seed_data, steps, secrets, origins, locale, .. } in demonstrations {
            let id = Uuid::now_v7();
            let start =
                steps.first().map(|step| &step.action).filter(|first| first.action_type == ActionType::Navigate);
            let url = start.map(|navigate| navigate.text().to_owned());
            let request = RunRequest { task: Some(task), url, title, seed_data, locale, ..RunRequest::default() };
            sqlx::query!(
                "INSERT INTO runs (id, organization_id, user_id, status, driver, request, result, ended_at)
                 VALUES ($1, current_organization(), current_member(), 'succeeded', 'recording', $2, $3, now())",
                id,
                self.cipher.seal_json(tenant.organization_id(), &request),
                self.cipher
                    .seal_json(tenant.organization_id(), &RunResult { secrets, origins, ..RunResult::default() }),
            )
            .execute(&mut *tx)
            .await?;
            self.write_steps(&mut tx, id, &(1..).zip(steps).map(recorded_step).collect::<Vec<_>>()).await?;
            runs.push(self.find_in(&mut tx, id).await?);
        }
        tx.commit().await?;
        Ok(runs)
    }

    /// They are personal, and so are sealed and erased with the run's request.
    pub async fn name_values(&self, tx: &mut Tx, run_id: Uuid, values: BTreeMap<String, String>) -> Result<()> {
        Teaching::check_values(&values)?;
        let organization_id = tx.tenant().organization_id();
        let sealed = sqlx::query_scalar!("SELECT request FROM runs WHERE id = $1 FOR NO KEY UPDATE", run_id);
        let Some(sealed) = sealed.fetch_optional(&mut **tx).await?.flatten() else { return Ok(()) };
        let request = RunRequest { values, ..self.cipher.open_json(organization_id, &sealed)? };
        let sealed = self.cipher.seal_json(organization_id, &request);
        sqlx::query!("UPDATE runs SET request = $2 WHERE id = $1", run_id, sealed).execute(&mut **tx).await?;
        Ok(())
    }

    pub fn seal_teaching(&self, tenant: Tenant, teaching: &Teaching) -> Option<String> {
        let seal = || BASE64_STANDARD.encode(self.cipher.seal_json(tenant.organization_id(), teaching));
        (*teaching != Teaching::default()).then(seal)
    }

    pub fn open_teaching(&self, tenant: Tenant, synthesis: &Synthesis) -> Result<Teaching> {
        let sealed = synthesis.teaching.as_ref().map(|sealed| BASE64_STANDARD.decode(sealed));
        self.open_part(tenant.organization_id(), sealed.transpose().map_err(Error::internal)?.as_deref())
    }

    /// Queues the synthesis of a run, and gives the job's id.
    pub async fn request_synthesis(&self, tx: &mut Tx, mut synthesis: Synthesis) -> Result<Uuid> {
        let tenant = tx.tenant();
        let first = self.find_in(tx, synthesis.run_id).await?;
        if synthesis.workflow_id.is_none() && first.offers_branch {
            synthesis.workflow_id = first.workflow_id;
        }
        if let Some(id) = synthesis.workflow_id {
            let workflow = catalog::find(tx, id).await?;
            // The job that would save it has a member's rights.
            if synthesis.save && workflow.created_by_user_id != tenant.user_id() {
                let message = "only its author saves a case at once; leave `save` out, and PATCH the proposal";
                return Err(Error::forbidden(message));
            }
            synthesis.other_run_ids.extend(self.usable_source(tx, &workflow).await?);
        }
        if synthesis.other_run_ids.len() >= MAX_DEMONSTRATIONS {
            let message = format!("a workflow is learned from at most {MAX_DEMONSTRATIONS} runs");
            return Err(Error::invalid(ErrorCode::InvalidRequest, message).at("other_run_ids"));
        }
        for run_id in synthesis.run_ids() {
            let run = self.find_in(tx, run_id).await?;
            check_teaches(&run)?;
            if run.offers_branch && run.workflow_id != synthesis.workflow_id {
                return Err(is_a_replay());
            }
            // A job has a member's rights, which reach the user's own runs alone.
            if run.user_id != tenant.user_id() {
                return Err(Error::forbidden("only a run's author may turn it into a workflow"));
            }
        }
        Ok(legwork_jobs::enqueue(tx, tenant.owner(), &synthesis).await?)
    }

    /// The run that a workflow was learned from, if the caller can still learn from it.
    async fn usable_source(&self, tx: &mut Tx, workflow: &Workflow) -> Result<Option<Uuid>> {
        let run = self.find_many(tx, workflow.source_run_id.as_slice()).await?.pop();
        Ok(run.filter(|run| run.user_id == tx.tenant().user_id() && check_teaches(run).is_ok()).map(|run| run.id))
    }

    /// Hold it while the runs' demonstrations are read and learned from.
    pub async fn reserve_for_synthesis(&self, tenant: Tenant, synthesis: &Synthesis) -> Result<Reservation> {
        let mut needed = 0;
        for run_id in synthesis.run_ids() {
            needed += self.size_of_pages(&mut self.db.begin(tenant).await?, run_id).await?;
        }
        self.memory.reserve(tenant.organization_id(), needed).await
    }

    pub async fn demonstration(&self, tenant: Tenant, run_id: Uuid) -> Result<Demonstration> {
        let mut tx = self.db.begin(tenant).await?;
        let run = self.find_in(&mut tx, run_id).await?;
        check_teaches(&run)?;
        let sealed = sqlx::query!("SELECT request, result FROM runs WHERE id = $1", run_id).fetch_one(&mut *tx).await?;
        let request: RunRequest = self.open_part(tenant.organization_id(), sealed.request.as_deref())?;
        let result: RunResult = self.open_part(tenant.organization_id(), sealed.result.as_deref())?;
        let stored = self.read_steps(&mut tx, run_id).await?;
        let takeover = result.handover.as_ref().map(|Handover { step_id, step, .. }| Takeover {
            step_id: *step_id,
            steps_before: stored.iter().filter(|it| it.number < *step && it.record.action.is_some()).count(),
        });
        let taken = stored.into_iter().filter_map(demonstrated_step);
        // A recording and a replay hold their own first navigation.
        let has_opening = run.driver == Some(RunDriver::Recording) || takeover.is_some();
        let start_url = if has_opening { None } else { request.url };
        let opening = start_url.map(|url| DemonstratedStep {
            action: Action::new(ActionType::Navigate, None, Some(&url)),
            before: Some(Snapshot { url: "about:blank".into(), ..Snapshot::default() }),
            ..DemonstratedStep::default()
        });
        Ok(Demonstration {
            task: request.task.unwrap_or_default(),
            title: request.title,
            seed_data: request.seed_data,
            steps: opening.into_iter().chain(taken).collect(),
            secrets: result.secrets,
            origins: result.origins,
            locale: request.locale,
            values: result.handover.into_iter().flat_map(|handover| handover.values).chain(request.values).collect(),
            day: Some(run.created_at.with_timezone(&Local).date_naive()),
            takeover,
        })
    }

    /// Saves the workflow that was learned from a run, and notes it on the run.
    pub async fn save_learned(&self, tx: &mut Tx, run_id: Uuid, definition: Definition) -> Result<Workflow> {
        let workflow = catalog::save_learned(tx, definition, run_id).await?;
        sqlx::query!("UPDATE runs SET workflow_id = $2 WHERE id = $1", run_id, workflow.id).execute(&mut **tx).await?;
        Ok(workflow)
    }
}

fn check_teaches(run: &Run) -> Result<()> {
    let refusal = match run {
        Run { status, .. } if *status != RunStatus::Succeeded => Error::conflict(
            ErrorCode::RunNotSucceeded,
            format!("the run is {status}; only one that succeeded teaches a workflow"),
        ),
        Run { driver: Some(RunDriver::Workflow), offers_branch: false, .. } => is_a_replay(),
        Run { evidence_erased: true, .. } => {
            Error::conflict(ErrorCode::EvidenceErased, "the run's evidence has been erased")
        }
        _ => return Ok(()),
    };
    Err(refusal)
}

fn is_a_replay() -> Error {
    Error::conflict(ErrorCode::RunIsAReplay, "the run replayed a workflow; edit or copy that workflow instead")
}

fn recorded_step((number, step): (i32, DemonstratedStep)) -> StoredStep {
    let record = StepRecord {
        url: step.before.as_ref().map(|page| page.url.clone()).unwrap_or_default(),
        observation: step.before.as_ref().map(|page| view::render(page, None)).unwrap_or_default(),
        action: Some(step.action),
        element_id: step.node,
        extracted: step.extracted,
        error: step.failed.then(|| RunError::new(ErrorCode::ActionFailed, "the action failed in the recording")),
        at: Utc::now(),
        ..StepRecord::default()
    };
    StoredStep { number, has_screenshot: false, record, page: step.before }
}

fn demonstrated_step(StoredStep { record, page, .. }: StoredStep) -> Option<DemonstratedStep> {
    Some(DemonstratedStep {
        action: record.action?,
        node: record.element_id,
        before: page,
        failed: record.error.is_some(),
        extracted: record.extracted,
    })
}
