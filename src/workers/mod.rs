//! One handler for each job kind, and the registry of their pools.

mod copies;

use std::sync::Arc;

use legwork_jobs::{Kind, Outcome, Workers};
use serde_json::Value;

use crate::app::App;
use crate::error::Result;

/// The pools for the given queues, or for all of them.
pub fn pools(app: &Arc<App>, queues: &[Kind]) -> anyhow::Result<Workers> {
    let wanted = |kind| queues.is_empty() || queues.contains(&kind);
    let mut workers = Workers::new(app.db.system().clone(), app.signals.clone());
    if wanted(Kind::Embedding) {
        workers = copies::pool(workers, app, &app.search);
    }
    if wanted(Kind::GraphSync) {
        workers = copies::pool(workers, app, &app.graph);
    }
    Ok(workers)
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
