//! Waiting for the caller. The question and the answer travel through Postgres, so any API process can serve them.

use tokio::time::{Instant, timeout_at};

use super::Attempt;
use super::failure::persistently;
use super::stage::Stage;
use crate::error::Result;
use crate::runs::{CallerAction, Control, Question, RunError};
use crate::workflow::{NodeKind, NodeState};

const MAX_CONTROLS: usize = 500;

impl Stage<'_> {
    /// Shows the page to the caller, and gives their next action.
    pub async fn ask_caller(&mut self, last_error: Option<RunError>) -> Result<CallerAction, RunError> {
        let observation = self.observe().await?;
        self.keep_downloads().await?;
        self.journal.record(&self.step).await;
        let usable =
            self.page.nodes.iter().filter(|node| node.kind == NodeKind::Control && !node.is(NodeState::Covered));
        let controls = usable.take(MAX_CONTROLS).map(|node| Control {
            element_id: node.id,
            role: node.element.role.clone(),
            name: node.element.name.clone(),
            is_password: node.element.is_password(),
            bounds: node.bounds,
        });
        let question = Question {
            observation: Some(observation),
            last_error,
            controls: controls.collect(),
            output: self.output.clone(),
            downloads: self.downloads.clone(),
        };
        self.journal.flush().await;

        let attempt = self.attempt;
        let patience = attempt.engine.runs.settings.caller_timeout();
        let mut changes = attempt.engine.runs.signals.subscribe(attempt.run_id);
        persistently(|| attempt.post(&question)).await?;
        let deadline = Instant::now() + patience;
        loop {
            let out_of_time = timeout_at(deadline, changes.changed()).await.is_err();
            if let Some(action) = persistently(|| attempt.read_decision(out_of_time)).await? {
                return Ok(action);
            }
            if out_of_time {
                let message = format!("no action came within {} s (LEGWORK_CALLER_TIMEOUT)", patience.as_secs());
                return Err(RunError::new("caller_timeout", message));
            }
        }
    }
}

impl Attempt<'_> {
    async fn post(self, question: &Question) -> Result<()> {
        let runs = &self.engine.runs;
        let mut tx = runs.db.begin(self.tenant).await?;
        self.hold_job(&mut tx).await?;
        let sealed = runs.cipher.seal_json(self.tenant.organization_id(), question);
        sqlx::query!(
            "UPDATE runs SET status = 'waiting', question = $2, decision = NULL WHERE id = $1",
            self.run_id,
            sealed
        )
        .execute(&mut *tx)
        .await?;
        legwork_jobs::notify(&mut *tx, self.run_id).await?;
        tx.commit().await
    }

    /// With `last_call` the run stops waiting, so that an action cannot be accepted and then go unread.
    async fn read_decision(self, last_call: bool) -> Result<Option<CallerAction>> {
        let runs = &self.engine.runs;
        let mut tx = runs.db.begin(self.tenant).await?;
        let decision = if last_call {
            let stop = sqlx::query_scalar!(
                "UPDATE runs SET status = 'running', question = NULL WHERE id = $1 RETURNING decision",
                self.run_id
            );
            let decision = stop.fetch_one(&mut *tx).await?;
            tx.commit().await?;
            decision
        } else {
            sqlx::query_scalar!("SELECT decision FROM runs WHERE id = $1", self.run_id).fetch_one(&mut *tx).await?
        };
        decision.map(|sealed| runs.cipher.open_json(self.tenant.organization_id(), &sealed)).transpose()
    }
}
