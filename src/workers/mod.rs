//! One handler for each job kind, and the registry of their pools.

mod agent_run;
mod copies;
mod schedule;
mod synthesis;
mod webhook;

use std::sync::Arc;

use legwork_jobs::{Kind, Outcome, Workers};
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use crate::app::App;
use crate::browser::Pool;
use crate::error::Result;

pub struct Pools {
    workers: Workers,
    browser: Option<Pool>,
}

impl Pools {
    /// Works until `shutdown`, then lets the running jobs end.
    pub async fn run(self, shutdown: CancellationToken) {
        self.workers.run(shutdown).await;
        if let Some(browser) = self.browser {
            browser.shutdown().await;
        }
    }
}

/// The pools for the given queues, or for all of them.
pub fn pools(app: &Arc<App>, queues: &[Kind]) -> anyhow::Result<Pools> {
    let wanted = |kind| queues.is_empty() || queues.contains(&kind);
    let mut workers = Workers::new(app.db.system().clone(), app.signals.clone());
    let browser = wanted(Kind::AgentRun).then(|| Pool::new(&app.settings.browser)).transpose()?;
    if let Some(browser) = &browser {
        workers = agent_run::pool(workers, app, browser)?;
    }
    if wanted(Kind::Synthesis) {
        workers = synthesis::pool(workers, app)?;
    }
    if wanted(Kind::Embedding) {
        workers = copies::pool(workers, app, &app.search);
    }
    if wanted(Kind::GraphSync) {
        workers = copies::pool(workers, app, &app.graph);
    }
    if wanted(Kind::Schedule) {
        workers = schedule::pool(workers, app);
    }
    if wanted(Kind::Webhook) {
        workers = webhook::pool(workers, app);
    }
    Ok(Pools { workers, browser })
}

/// An error that may pass is retried; any other fails the job.
pub async fn attempt(work: impl Future<Output = Result<Value>>) -> Outcome {
    match work.await {
        Ok(result) => Outcome::Done(result),
        Err(error) if error.is_transient() => {
            tracing::warn!(error = error.report(), "the job will be retried");
            Outcome::Retry(format!("{}: {}", error.code, error.message))
        }
        Err(error) => Outcome::GiveUp(format!("{}: {}", error.code, error.message)),
    }
}
