//! The apalis backend: it claims a job only when a slot is free to start it.

use std::convert::Infallible;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use apalis::prelude::{Backend, Task, WorkerContext};
use apalis_core::backend::BackendConfig;
use apalis_core::backend::finalize::Ephemeral;
use tokio::sync::{Mutex, Semaphore, mpsc};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use tower::layer::util::Identity;
use uuid::Uuid;

use super::leases::Leases;
use crate::connection::{OwnConnection, within};
use crate::running::Attempt;
use crate::{Kind, Owner, Policy, Priority, Signals};

/// Small enough that a large pool claims one batch while it records another.
const MAX_CLAIM: usize = 500;
/// Nothing announces that a back-off has ended.
const POLL_INTERVAL: Duration = Duration::from_secs(1);
/// After this many claims filled by interactive jobs, batch jobs go first once, so that they are never starved.
const MAX_INTERACTIVE_STREAK: u32 = 16;

pub struct Claimed {
    pub attempt: Attempt,
    pub owner: Owner,
    pub payload: String,
    pub wrote_at_step: Option<i32>,
}

pub struct PostgresBackend {
    claims: mpsc::UnboundedReceiver<Vec<Claimed>>,
    batch: std::vec::IntoIter<Claimed>,
    _claimer: AbortOnDropHandle<()>,
}

impl PostgresBackend {
    pub fn start(claimer: Claimer, policy: Policy) -> Self {
        let (sender, claims) = mpsc::unbounded_channel();
        let claimer = AbortOnDropHandle::new(tokio::spawn(claimer.run(policy, sender)));
        Self { claims, batch: Vec::new().into_iter(), _claimer: claimer }
    }
}

impl Backend for PostgresBackend {
    type Task = Task<Claimed>;
    type Error = Infallible;

    fn poll_ready(&mut self, _: &mut Context<'_>, _: &WorkerContext) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    /// Ends at shutdown, after the last claimed job. apalis then waits for those that are running.
    fn poll_next(&mut self, cx: &mut Context<'_>, _: &WorkerContext) -> Poll<Option<Result<Self::Task, Infallible>>> {
        loop {
            if let Some(job) = self.batch.next() {
                return Poll::Ready(Some(Ok(Task::new(job))));
            }
            let Some(batch) = ready!(self.claims.poll_recv(cx)) else { return Poll::Ready(None) };
            self.batch = batch.into_iter();
        }
    }

    fn poll_close(&mut self, _: &mut Context<'_>, worker: &WorkerContext) -> Poll<Result<(), Infallible>> {
        // A worker outlives its backend unless it is told to stop.
        let _ = worker.stop();
        Poll::Ready(Ok(()))
    }
}

impl BackendConfig for PostgresBackend {
    type Args = Claimed;
    type Id = Uuid;
    type Kind = Ephemeral;
    type Config = ();
    type Layer = Identity;

    fn config(&self) -> &() {
        &()
    }

    fn middleware(&mut self, _: &mut WorkerContext) -> Identity {
        Identity::new()
    }
}

#[derive(Clone)]
pub struct Claimer {
    pub kind: Kind,
    pub slots: Arc<Semaphore>,
    pub leases: Arc<Leases>,
    /// Shared by the pools, since a claim is brief.
    pub connection: Arc<Mutex<OwnConnection>>,
    pub signals: Signals,
    pub shutdown: CancellationToken,
}

/// Whose turn it is.
#[derive(Default)]
struct Turns {
    /// An organization for each priority.
    last_served: [Uuid; 2],
    interactive_streak: u32,
}

impl Claimer {
    async fn run(self, policy: Policy, claims: mpsc::UnboundedSender<Vec<Claimed>>) {
        let mut enqueued = self.signals.subscribe_to(self.kind.to_string());
        let mut turns = Turns::default();
        while let Some(Ok(first_slot)) = self.shutdown.run_until_cancelled(self.slots.acquire()).await {
            first_slot.forget();
            let free = 1 + self.slots.forget_permits(MAX_CLAIM - 1);
            let claimed = self.claim(free, policy, &mut turns).await;
            let unused = free - claimed.as_ref().map_or(0, Vec::len);
            self.slots.add_permits(unused);
            match claimed {
                Ok(jobs) if jobs.is_empty() => {}
                Ok(jobs) => drop(claims.send(jobs)),
                Err(error) => {
                    tracing::warn!(%error, kind = %self.kind, "cannot claim jobs");
                    sleep(super::RETRY_PAUSE).await;
                }
            }
            if unused > 0 {
                self.shutdown.run_until_cancelled(timeout(POLL_INTERVAL, enqueued.changed())).await;
            }
        }
    }

    async fn claim(&self, free: usize, policy: Policy, turns: &mut Turns) -> sqlx::Result<Vec<Claimed>> {
        let mut connection = self.connection.lock().await;
        let Some(conn) = self.shutdown.run_until_cancelled(connection.take()).await else {
            return Ok(Vec::new());
        };
        let mut conn = conn?;
        let mut priorities = [Priority::Interactive as i16, Priority::Batch as i16];
        if turns.interactive_streak >= MAX_INTERACTIVE_STREAK {
            priorities.reverse();
            turns.interactive_streak = 0;
        }
        let lease = self.leases.draft();
        let claim = sqlx::query!(
            r#"SELECT place AS "place!", id AS "id!", organization_id AS "organization_id!", user_id AS "user_id!",
                      priority AS "priority!", payload AS "payload!", attempts AS "attempts!",
                      max_attempts AS "max_attempts!", wrote_at_step
               FROM claim_jobs($1, $2, $3, $4, $5, $6)"#,
            self.kind.name(),
            free as i32,
            &priorities,
            &turns.last_served,
            lease.id,
            lease.length().as_secs_f64(),
        );
        let mut rows = within(lease.length(), claim.fetch_all(&mut conn)).await?;
        connection.put_back(conn);
        rows.sort_by_key(|row| row.place);

        let only_interactive = rows.iter().all(|row| row.priority == Priority::Interactive as i16);
        turns.interactive_streak =
            if rows.len() == free && only_interactive { turns.interactive_streak + 1 } else { 0 };
        if !rows.is_empty() {
            self.leases.renew_while_used(&lease);
        }
        let jobs = rows.into_iter().map(|row| {
            turns.last_served[row.priority as usize] = row.organization_id;
            let (number, max_attempts, lease) = (row.attempts, row.max_attempts, lease.clone());
            Claimed {
                attempt: Attempt { job_id: row.id, number, max_attempts, policy, lease },
                owner: Owner { organization_id: row.organization_id, user_id: row.user_id },
                payload: row.payload,
                wrote_at_step: row.wrote_at_step,
            }
        });
        Ok(jobs.collect())
    }
}
