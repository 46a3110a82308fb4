//! What a handler is given.

use std::sync::Arc;

use sqlx::PgConnection;
use uuid::Uuid;

use crate::outcome::Ending;
use crate::worker::{Lease, RETRY_PAUSE};
use crate::{Outcome, Owner, Policy};

/// One attempt at a job. The handler's future is dropped if the attempt loses its lease or passes its deadline.
pub struct Running<J> {
    pub id: Uuid,
    pub owner: Owner,
    pub payload: J,
    /// From 1.
    pub attempt: i32,
    /// The step that an earlier attempt last gave to [`note_write`](Self::note_write).
    pub wrote_at_step: Option<i32>,
    pub(crate) current: Attempt,
}

#[derive(Debug, thiserror::Error)]
#[error("this attempt no longer holds its job")]
pub struct LeaseLost;

impl<J> Running<J> {
    /// Returns once a cancel has been asked for. The handler then has a few seconds to end.
    pub async fn cancelled(&self) {
        self.current.lease.cancel_requested(self.id).await;
    }

    pub fn is_last_attempt(&self) -> bool {
        self.current.is_last()
    }

    /// Records, durably, that a write may be sent from here on. Waits out a short database outage.
    ///
    /// It uses a connection of its own, so it must not be called while a transaction [`hold`](Self::hold)s the job.
    pub async fn note_write(&self, step: i32) -> Result<(), LeaseLost> {
        let lease = &self.current.lease;
        while lease.is_held() {
            let noted = sqlx::query!(
                "UPDATE jobs SET wrote_at_step = $3 WHERE id = $1 AND lease_id = $2 AND status = 'running'",
                self.id,
                lease.id,
                step
            );
            match noted.execute(lease.pool()).await {
                Ok(done) => return (done.rows_affected() == 1).then_some(()).ok_or(LeaseLost),
                Err(error) => tracing::warn!(%error, "cannot note a write yet"),
            }
            tokio::time::sleep(RETRY_PAUSE).await;
        }
        Err(LeaseLost)
    }

    /// Locks the job for the rest of the transaction, if this attempt still holds it. On `false`, roll back.
    ///
    /// Postgres ends the transaction if it idles for the length of a lease, so a frozen worker cannot keep the lock.
    pub async fn hold(&self, conn: &mut PgConnection) -> sqlx::Result<bool> {
        let lease = &self.current.lease;
        let held = sqlx::query_scalar!(
            "SELECT set_config('idle_in_transaction_session_timeout', $3, true) FROM jobs
             WHERE id = $1 AND lease_id = $2 AND status = 'running' FOR NO KEY UPDATE",
            self.id,
            lease.id,
            lease.length().as_millis().to_string(),
        );
        Ok(held.fetch_optional(conn).await?.is_some())
    }

    /// Ends the job in the handler's transaction, if this attempt still holds it. On `false`, roll back.
    /// Either way, the handler then returns [`Outcome::Recorded`].
    pub async fn finish(&self, conn: &mut PgConnection, outcome: Outcome) -> sqlx::Result<bool> {
        let ending = Ending::new(&self.current, outcome);
        Ok(self.hold(conn).await? && Ending::write(conn, &[&ending]).await? == 1)
    }
}

/// What the queue itself must know about an attempt.
#[derive(Clone)]
pub(crate) struct Attempt {
    pub job_id: Uuid,
    pub number: i32,
    pub max_attempts: i32,
    pub policy: Policy,
    pub lease: Arc<Lease>,
}

impl Attempt {
    pub fn is_last(&self) -> bool {
        self.number >= self.max_attempts
    }
}
