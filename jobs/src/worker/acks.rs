//! Records outcomes. Those that arrive during one write go into the next, so none waits for a timer.

use std::time::Duration;

use sqlx::PgPool;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use super::RETRY_PAUSE;
use super::slots::Slot;
use crate::connection::within;
use crate::metrics::PoolMetrics;
use crate::outcome::Ending;
use crate::running::Attempt;
use crate::{Kind, Outcome};

const MAX_BATCH: usize = 1000;
/// An outcome that cannot be written for this long is dropped, and its job is rescued like a dead worker's.
const PATIENCE: Duration = Duration::from_mins(1);

pub type Sender = mpsc::UnboundedSender<Ack>;

pub struct Ack {
    /// Keeps the lease renewed until the ending is written.
    pub attempt: Attempt,
    /// `None` if the lease was lost.
    pub ending: Option<Ending>,
    pub label: &'static str,
    pub took: Duration,
    pub _slot: Slot,
}

pub async fn record(database: PgPool, kind: Kind, mut ended: mpsc::UnboundedReceiver<Ack>) {
    let metrics = PoolMetrics::of(kind);
    let mut acks = Vec::new();
    while ended.recv_many(&mut acks, MAX_BATCH).await > 0 {
        if timeout(PATIENCE, write_all(&database, &acks)).await.is_err() {
            tracing::error!(%kind, jobs = acks.len(), "gave up recording outcomes; these jobs will run again");
        }
        acks.drain(..).for_each(|ack| metrics.observe(ack.label, ack.took));
    }
}

async fn write_all(database: &PgPool, acks: &[Ack]) {
    let endings: Vec<&Ending> = acks.iter().filter_map(|ack| ack.ending.as_ref()).collect();
    if write(database, &endings).await.is_ok() {
        return;
    }
    // Postgres refuses one of them, such as a result with a NUL in it. Only that job may suffer.
    for Ack { attempt, ending, .. } in acks {
        if let Err(error) = write(database, ending.as_ref().as_slice()).await {
            tracing::error!(%error, job_id = %attempt.job_id, "the database refuses a job's outcome");
            let refused = Ending::new(attempt, Outcome::GiveUp("the database refused to store the outcome".into()));
            let _ = write(database, &[&refused]).await;
        }
    }
}

/// Fails only if trying again cannot help.
async fn write(database: &PgPool, endings: &[&Ending]) -> sqlx::Result<()> {
    loop {
        match within(PATIENCE / 4, async { Ending::write(&mut *database.acquire().await?, endings).await }).await {
            Ok(_) => return Ok(()),
            Err(error) if is_refusal(&error) => return Err(error),
            Err(error) => tracing::warn!(%error, "cannot record outcomes yet"),
        }
        sleep(RETRY_PAUSE).await;
    }
}

fn is_refusal(error: &sqlx::Error) -> bool {
    let state = error.as_database_error().and_then(|error| error.code()).unwrap_or_default();
    // SQLSTATE classes: bad data, a broken constraint, a limit passed, an exception from a trigger.
    matches!(error, sqlx::Error::PoolClosed) || ["22", "23", "54", "P0"].iter().any(|class| state.starts_with(class))
}
