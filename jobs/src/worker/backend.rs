//! The apalis backend: it claims a job only when a slot is free to start it.

use std::convert::Infallible;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use apalis::prelude::{Backend, Task, WorkerContext};
use apalis_core::backend::BackendConfig;
use apalis_core::backend::finalize::Ephemeral;
use tokio::sync::{Mutex, OwnedSemaphorePermit, mpsc};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use tower::layer::util::Identity;
use uuid::Uuid;

use super::leases::Leases;
use super::slots::{Slot, Slots};
use crate::connection::{OwnConnection, within};
use crate::running::Attempt;
use crate::{Kind, Owner, Policy, Priority, Signals};

/// Small enough that a large pool claims one batch while it records another.
const MAX_CLAIM: usize = 500;
/// Nothing announces that a back-off has ended.
const POLL_INTERVAL: Duration = Duration::from_secs(1);
const SPARE_INTERVAL: Duration = Duration::from_millis(100);
/// After this many claims filled by interactive jobs, batch jobs go first once, so that they are never starved.
const MAX_INTERACTIVE_STREAK: u32 = 16;

pub struct Claimed {
    pub attempt: Attempt,
    pub owner: Owner,
    pub payload: String,
    pub wrote_at_step: Option<i32>,
    pub slot: Slot,
}

pub struct PostgresBackend {
    claims: mpsc::UnboundedReceiver<Vec<Claimed>>,
    batch: std::vec::IntoIter<Claimed>,
    _claimer: AbortOnDropHandle<()>,
}

impl PostgresBackend {
    pub fn start(claimer: Claimer, policy: Policy) -> Self {
        let (sender, claims) = mpsc::unbounded_channel();
        let claimer = AbortOnDropHandle::new(tokio::spawn(async move {
            tokio::join!(claimer.fill_regular(policy, &sender), claimer.fill_spare(policy, &sender));
        }));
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
    pub slots: Arc<Slots>,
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

impl Turns {
    fn beginning_with(organization_id: Uuid, priority: i16) -> Self {
        let just_before = Uuid::from_u128(organization_id.as_u128().saturating_sub(1));
        let interactive_streak = if priority == Priority::Batch as i16 { MAX_INTERACTIVE_STREAK } else { 0 };
        Self { last_served: [just_before; 2], interactive_streak }
    }
}

impl Claimer {
    async fn fill_regular(&self, policy: Policy, claims: &mpsc::UnboundedSender<Vec<Claimed>>) {
        let mut enqueued = self.signals.subscribe_to(self.kind.to_string());
        let (regular, mut turns) = (&self.slots.regular, Turns::default());
        while let Some(Ok(mut free)) = self.shutdown.run_until_cancelled(regular.clone().acquire_owned()).await {
            let more = regular.clone().try_acquire_many_owned(regular.available_permits().min(MAX_CLAIM - 1) as u32);
            more.into_iter().for_each(|more| free.merge(more));
            let claimed = self.claim(&mut free, policy, &mut turns).await;
            self.hand_over(claimed, claims).await;
            if free.num_permits() > 0 {
                drop(free);
                self.shutdown.run_until_cancelled(timeout(POLL_INTERVAL, enqueued.changed())).await;
            }
        }
    }

    /// So that no organization's long jobs keep another's from starting at all.
    async fn fill_spare(&self, policy: Policy, claims: &mpsc::UnboundedSender<Vec<Claimed>>) {
        let mut enqueued = self.signals.subscribe_to(self.kind.to_string());
        let wanted =
            || async { (self.slots.spare.clone().acquire_owned().await, self.slots.holders_once_full().await) };
        let mut last_served = Uuid::nil();
        while let Some((Ok(mut free), holders)) = self.shutdown.run_until_cancelled(wanted()).await {
            let claimed = async {
                let next = sqlx::query!(
                    r#"SELECT organization_id AS "id!", priority AS "priority!" FROM next_organization($1, $2, $3)"#,
                    self.kind.name(),
                    &holders,
                    last_served,
                );
                let Some(next) = within(POLL_INTERVAL * 10, next.fetch_optional(self.leases.pool())).await? else {
                    return Ok(Vec::new());
                };
                last_served = next.id;
                self.claim(&mut free, policy, &mut Turns::beginning_with(next.id, next.priority)).await
            };
            self.hand_over(claimed.await, claims).await;
            if free.num_permits() > 0 {
                // A full pool's queue is announced often, and is looked at seldom.
                let pause = async { tokio::join!(timeout(POLL_INTERVAL, enqueued.changed()), sleep(SPARE_INTERVAL)) };
                self.shutdown.run_until_cancelled(pause).await;
            }
        }
    }

    async fn hand_over(&self, claimed: sqlx::Result<Vec<Claimed>>, claims: &mpsc::UnboundedSender<Vec<Claimed>>) {
        match claimed {
            Ok(jobs) if jobs.is_empty() => {}
            Ok(jobs) => drop(claims.send(jobs)),
            Err(error) => {
                tracing::warn!(%error, kind = %self.kind, "cannot claim jobs");
                sleep(super::RETRY_PAUSE).await;
            }
        }
    }

    /// Each job takes its slot out of `permits`.
    async fn claim(
        &self,
        permits: &mut OwnedSemaphorePermit,
        policy: Policy,
        turns: &mut Turns,
    ) -> sqlx::Result<Vec<Claimed>> {
        let free = permits.num_permits();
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
                slot: self.slots.occupy(row.organization_id, permits.split(1).expect("a slot for each job")),
            }
        });
        Ok(jobs.collect())
    }
}
