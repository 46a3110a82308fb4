//! Carries out a run: one loop of perceive, capture, decide, act, verify and record, for every driver.

mod admission;
mod asking;
mod attempt;
mod attempting;
mod browser;
mod closing;
mod context;
mod credentials;
mod drivers;
mod ending;
mod evidence;
mod extracting;
mod failure;
mod journal;
mod keyring;
mod live_view;
mod login;
mod manual_use;
mod performing;
mod replay_context;
mod retrying;
mod shortcuts;
mod turns;
mod uploads;
mod watchers;
mod writing;

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use legwork_jobs::{AgentRun, Outcome, Running};
use tracing::Instrument;

use self::admission::Postponement;
use self::attempt::Attempt;
pub use self::attempt::Engine;
use self::closing::{close, hand_on_browser};
use self::context::RunContext;
use self::ending::Ending;
use self::failure::persistently;
pub(super) use self::login::typed_at_login;
use self::writing::Writes;
use crate::error::{ErrorCode, Result};
use crate::runs::batches::keys::{self, EarlierRow};
use crate::runs::steps::steps_topic;
use crate::runs::{RunError, RunRequest, WaitingFor};
use crate::tenancy::Tenant;

const EARLIER_ROW_RECHECK: Duration = Duration::from_secs(1);

impl Engine {
    pub async fn execute(&self, job: &Running<AgentRun>) -> Outcome {
        let attempt = Attempt { engine: self, job, tenant: Tenant::of_job(job), run_id: job.payload.run_id };
        let span = tracing::info_span!("run", run_id = %attempt.run_id);
        // On the heap, or each of the worker's layers would copy it on the stack.
        Box::pin(attempt.execute()).instrument(span).await.unwrap_or_else(|error| {
            tracing::warn!(error = error.report(), run_id = %attempt.run_id, "the run's state cannot be written");
            Outcome::Retry(format!("{}: {}", error.code, error.message))
        })
    }
}

impl Attempt<'_> {
    async fn execute(self) -> Result<Outcome> {
        if let Some(step) = self.job.wrote_at_step {
            return self.end(Ending::failed(RunError::interrupted(Some(step))).needing_review()).await;
        }
        let request = match persistently(|| self.begin()).await? {
            Continue(request) => request,
            Break(ending) => return self.end(ending).await,
        };
        let (writes, holds) = Writes::new(self);
        let mut context = RunContext::new(self, &writes, &request);
        let limit = self.engine.runs.settings.run_timeout();
        let driven = tokio::select! {
            driven = tokio::time::timeout(limit, Box::pin(drivers::run(&mut context, &request))) => Some(driven.unwrap_or_else(|_| {
                Err(RunError::new(ErrorCode::RunTimeout, format!("the run took over {} s (LEGWORK_RUN_TIMEOUT)", limit.as_secs())))
            })),
            error = writes.release_each(holds) => Some(Err(error)),
            () = self.job.cancelled() => None,
        };
        // A trial's page may still hold the write, to send it when it can.
        let is_a_trial = request.trial;
        let ending = close(&mut context, driven, request).await;
        let is_reusable = ending.is_success() && !is_a_trial;
        let hand_on = async {
            if is_reusable {
                hand_on_browser(&mut context).await;
            }
        };
        // Side by side, so that the context is ready when the next row has been claimed.
        tokio::join!(self.end(ending), hand_on).0
    }

    /// Marks the run as running, and clears what an earlier attempt left.
    async fn begin(self) -> Result<ControlFlow<Ending, RunRequest>> {
        let runs = &self.engine.runs;
        let mut tx = runs.db.begin(self.tenant).await?;
        // Losing this write in a crash costs nothing, and a later one makes it durable.
        let run = sqlx::query!(
            r#"UPDATE runs SET status = 'running', waiting_for = NULL, started_at = now(), went_through = NULL
               FROM (SELECT started_at FROM runs WHERE id = $1) earlier, set_config('synchronous_commit', 'off', true)
               WHERE id = $1 AND status IN ('queued', 'running', 'waiting')
               RETURNING request, row_key, earlier.started_at IS NOT NULL AS "began_before!""#,
            self.run_id
        )
        .fetch_one(&mut *tx)
        .await?;
        let Some(request) = run.request else {
            return Ok(Break(Ending::failed(RunError::new(
                ErrorCode::EvidenceErased,
                "the run's task has been erased",
            ))));
        };
        if let Some(key) = run.row_key
            && let Some(earlier) = keys::earlier_row(&mut tx, self.run_id, key).await?
        {
            return Ok(Break(match earlier {
                EarlierRow::Done => Ending::skipped(keys::ALREADY_DONE),
                EarlierRow::InDoubt(run_id) => Ending::failed(keys::in_doubt(run_id)),
                EarlierRow::UnderWay => {
                    Ending::postponed(Postponement { delay: EARLIER_ROW_RECHECK, cause: WaitingFor::EarlierRow })
                }
            }));
        }
        if run.began_before {
            runs.erase_steps(&mut tx, self.tenant.organization_id(), self.run_id).await?;
        }
        legwork_jobs::notify(&mut *tx, steps_topic(self.run_id)).await?;
        tx.commit().await?;
        runs.cipher.open_json(self.tenant.organization_id(), &request).map(Continue)
    }
}
