//! One handler for each job kind, and the registry of their pools.

mod agent_run;
mod replicas;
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

/// The pools for the given queues, or for all of them. A worker whose Chromium cannot start takes no work.
pub async fn pools(app: &Arc<App>, queues: &[Kind]) -> anyhow::Result<Pools> {
    let mut workers = Workers::new(app.db.system().clone(), app.signals.clone());
    let mut browser = None;
    for kind in Kind::ALL.iter().filter(|kind| queues.is_empty() || queues.contains(kind)) {
        workers = match kind {
            Kind::AgentRun => agent_run::pool(workers, app, browser.insert(Pool::new(&app.settings.browser)?))?,
            Kind::Synthesis => synthesis::pool(workers, app)?,
            Kind::Embedding => replicas::pool(workers, app, &app.search),
            Kind::GraphSync => replicas::pool(workers, app, &app.graph),
            Kind::Schedule => schedule::pool(workers, app),
            Kind::Webhook => webhook::pool(workers, app),
        };
    }
    if let Some(browser) = &browser {
        browser.start().await?;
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
