//! The `embedding` and `graph_sync` jobs, and the timer that mends whatever they missed.

use std::time::{Duration, Instant};

use legwork_jobs::{Job, Running, Workers};
use serde_json::json;

use super::attempt;
use crate::app::App;
use crate::error::Result;
use crate::replicas::{self, Drift, Store};
use crate::tenancy::Db;

/// Jobs that run at the same time share a write, so this bounds a batch.
const CONCURRENCY: usize = 128;
/// A large catalog is compared less often: the pause is at least this many times the quickest of the last two checks.
const REST_PER_CHECK: u32 = 100;

/// Adds a store's pool, and starts its timer.
pub fn pool<S: Store + Clone + Send + 'static>(workers: Workers, app: &App, store: &S) -> Workers {
    let (db, store) = (app.db.clone(), store.clone());
    if store.is_configured() {
        tokio::spawn(keep_repaired(db.clone(), store.clone(), Duration::from_secs(app.settings.repair_interval)));
    }
    workers.pool::<S::Job>(CONCURRENCY, move |job: Running<S::Job>| {
        let (db, store) = (db.clone(), store.clone());
        attempt(async move {
            // A store that is added later is filled by its timer.
            if store.is_configured() {
                store.sync(&db, S::workflow_of(&job.payload)).await?;
            }
            Ok(json!({"copied": store.is_configured()}))
        })
    })
}

async fn keep_repaired<S: Store>(db: Db, store: S, interval: Duration) {
    let kind = S::Job::KIND.name();
    let mut took_before = Duration::ZERO;
    loop {
        let began = Instant::now();
        let took = match repair(&db, &store).await {
            Ok(drift) if drift == Drift::default() => began.elapsed(),
            Ok(Drift { missing, stale, orphaned }) => {
                tracing::info!(kind, missing, stale, orphaned, "enqueued jobs for replicas that differ from Postgres");
                began.elapsed()
            }
            Err(error) => {
                tracing::warn!(kind, error = error.report(), "cannot compare the replicas with Postgres");
                Duration::ZERO
            }
        };
        tokio::time::sleep(interval.max(took.min(took_before) * REST_PER_CHECK)).await;
        took_before = took;
    }
}

async fn repair(db: &Db, store: &impl Store) -> Result<Drift> {
    // With nothing to find, the sentence model stays unloaded.
    if replicas::nothing_to_replicate(db).await? { Ok(Drift::default()) } else { replicas::repair(db, store).await }
}
