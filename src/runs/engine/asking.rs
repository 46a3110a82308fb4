//! Waiting for the caller. The question and the answer travel through Postgres, so any API process can serve them.

use super::attempt::Attempt;
use super::attempting::observe;
use super::context::RunContext;
use super::failure::persistently;
use super::live_view::LiveView;
use super::manual_use::{ManualPage, ManualUse};
use crate::error::{ErrorCode, Result};
use crate::runs::{CallerAction, Control, Question, RunError};
use crate::workflow::{NodeKind, NodeState};

const MAX_CONTROLS: usize = 500;
const MAX_NAME_CHARS: usize = 200;

/// Shows the page to the caller, and gives their next action. With `manual`, they may use the page meanwhile.
pub async fn ask_caller(
    context: &mut RunContext<'_>,
    last_error: Option<RunError>,
    manual: Option<&ManualUse>,
) -> Result<CallerAction, RunError> {
    let observation = observe(context).await?;
    context.keep_downloads().await?;
    context.evidence.record_step().await;
    let question = Question {
        observation: Some(observation),
        last_error,
        controls: placed(context, NodeKind::Control),
        texts: placed(context, NodeKind::Text),
        dialog: context.page.dialog.clone(),
        output: context.evidence.output.clone(),
        downloads: context.evidence.downloads.clone(),
    };
    context.evidence.journal.flush().await;

    let attempt = context.attempt;
    let runs = &attempt.engine.runs;
    let patience = runs.settings.caller_timeout();
    let mut changes = runs.signals.subscribe(attempt.run_id);
    let time_is_up = async {
        let Some(manual) = manual else { return tokio::time::sleep(patience).await };
        let page = ManualPage { context, manual };
        match runs.to_workers.read(attempt.tenant.organization_id(), attempt.run_id).await {
            Ok(messages) => drop(LiveView::new(attempt, &page, patience, context.latest_end()).serve(messages).await),
            Err(_) => tokio::time::sleep(patience).await,
        }
    };
    let decided = async {
        loop {
            changes.changed().await;
            if let Some(action) = persistently(|| attempt.read_decision(false)).await? {
                return Ok(action);
            }
        }
    };
    persistently(|| attempt.post(&question)).await?;
    tokio::select! {
        decided = decided => return decided,
        () = Box::pin(time_is_up) => {}
    }
    persistently(|| attempt.read_decision(true)).await?.ok_or_else(|| {
        let message = format!("no action came within {} s (LEGWORK_CALLER_TIMEOUT)", patience.as_secs());
        RunError::new(ErrorCode::CallerTimeout, message)
    })
}

fn placed(context: &RunContext<'_>, kind: NodeKind) -> Vec<Control> {
    let usable = context.page.nodes.iter().filter(|node| node.kind == kind && !node.is(NodeState::Covered));
    let placed = usable.take(MAX_CONTROLS).map(|node| Control {
        element_id: node.id,
        role: node.element.role.clone(),
        name: node.element.name.chars().take(MAX_NAME_CHARS).collect(),
        is_password: node.element.is_password(),
        bounds: node.bounds,
    });
    placed.collect()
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
