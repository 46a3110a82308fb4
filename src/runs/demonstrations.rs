//! Runs as demonstrations: recordings become runs, and runs become workflows.

use chrono::Utc;
use legwork_jobs::Synthesis;
use uuid::Uuid;

use super::steps::{StepRecord, StoredStep};
use super::{Run, RunDriver, RunError, RunRequest, RunResult, RunStatus, Runs};
use crate::catalog::{self, Workflow};
use crate::error::{Error, Result};
use crate::memory::Reservation;
use crate::tenancy::{Tenant, Tx};
use crate::workflow::synthesis::MAX_DEMONSTRATIONS;
use crate::workflow::{Action, ActionType, Definition, DemonstratedStep, Demonstration, Snapshot, view};

impl Runs {
    /// Stores recordings as runs that have succeeded; all of them or none.
    pub async fn import(&self, tenant: Tenant, demonstrations: Vec<Demonstration>) -> Result<Vec<Run>> {
        let mut tx = self.db.begin(tenant).await?;
        let mut runs = Vec::new();
        for Demonstration { task, title, seed_data, steps, secrets, origins } in demonstrations {
            let id = Uuid::now_v7();
            let start =
                steps.first().map(|step| &step.action).filter(|first| first.action_type == ActionType::Navigate);
            let url = start.map(|navigate| navigate.text().to_owned());
            let request = RunRequest { task: Some(task), url, title, seed_data, ..RunRequest::default() };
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

    /// Queues the synthesis of a run, and gives the job's id.
    pub async fn request_synthesis(&self, tx: &mut Tx, synthesis: &Synthesis) -> Result<Uuid> {
        let tenant = tx.tenant();
        if synthesis.other_run_ids.len() >= MAX_DEMONSTRATIONS {
            let message = format!("a workflow is learned from at most {MAX_DEMONSTRATIONS} runs");
            return Err(Error::invalid("invalid_request", message).at("other_run_ids"));
        }
        for run_id in synthesis.run_ids() {
            let run = self.find_in(tx, run_id).await?;
            check_teaches(&run)?;
            // A job has a member's rights, which reach the user's own runs alone.
            if run.user_id != tenant.user_id() {
                return Err(Error::forbidden("only a run's author may turn it into a workflow"));
            }
        }
        Ok(legwork_jobs::enqueue(tx, tenant.owner(), synthesis).await?)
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
        let taken = self.read_steps(&mut tx, run_id).await?.into_iter().filter_map(demonstrated_step);
        // A recording holds its own first navigation.
        let opening = request.url.filter(|_| run.driver != Some(RunDriver::Recording)).map(|url| DemonstratedStep {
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
            "run_not_succeeded",
            format!("the run is {status}; only one that succeeded teaches a workflow"),
        ),
        Run { driver: Some(RunDriver::Workflow), .. } => {
            Error::conflict("run_is_a_replay", "the run replayed a workflow; edit or copy that workflow instead")
        }
        Run { evidence_erased: true, .. } => Error::conflict("evidence_erased", "the run's evidence has been erased"),
        _ => return Ok(()),
    };
    Err(refusal)
}

fn recorded_step((number, step): (i32, DemonstratedStep)) -> StoredStep {
    let record = StepRecord {
        url: step.before.as_ref().map(|page| page.url.clone()).unwrap_or_default(),
        observation: step.before.as_ref().map(|page| view::render(page, None)).unwrap_or_default(),
        action: Some(step.action),
        element_id: step.node,
        extracted: step.extracted,
        error: step.failed.then(|| RunError::new("action_failed", "the action failed in the recording")),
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
