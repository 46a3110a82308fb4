//! The pools of one process.
//!
//! For each kind, `backend` claims as many jobs as there are free slots, an apalis worker runs each through
//! `attempt`, and `acks` records the outcomes and frees the slots. `leases` and `upkeep` serve all the pools.
//! No database error ends any of them.

mod acks;
mod attempt;
mod backend;
mod leases;
mod slots;
mod upkeep;

use std::sync::Arc;
use std::time::Duration;

use apalis::prelude::{Monitor, ParallelizeExt, WorkerBuilder};
use sqlx::PgPool;
use tokio::sync::{Mutex, mpsc};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use self::backend::{Claimed, Claimer, PostgresBackend};
pub(crate) use self::leases::Lease;
use self::leases::Leases;
use self::slots::Slots;
use crate::connection::OwnConnection;
use crate::{Job, Kind, Outcome, Running, Signals};

/// With a rescue every eighth of it, a dead worker's jobs start elsewhere within 18 seconds.
const DEFAULT_LEASE: Duration = Duration::from_secs(16);
const DEFAULT_RETENTION: Duration = Duration::from_hours(7 * 24);
pub(crate) const RETRY_PAUSE: Duration = Duration::from_millis(250);

/// An async function from a running job to its [`Outcome`].
pub trait Handler<J>: Fn(Running<J>) -> Self::Future + Send + Sync + 'static {
    type Future: Future<Output = Outcome> + Send + 'static;
}

impl<J, H, F> Handler<J> for H
where
    H: Fn(Running<J>) -> F + Send + Sync + 'static,
    F: Future<Output = Outcome> + Send + 'static,
{
    type Future = F;
}

pub struct Workers {
    database: PgPool,
    signals: Signals,
    lease: Duration,
    retention: Duration,
    pools: Vec<Pool>,
}

struct Pool {
    kind: Kind,
    concurrency: usize,
    spare: usize,
    register: Box<dyn FnOnce(Monitor, Claimer, acks::Sender) -> Monitor + Send>,
}

impl Workers {
    /// `database` must connect as `legwork_system`.
    pub fn new(database: PgPool, signals: Signals) -> Self {
        Self { database, signals, lease: DEFAULT_LEASE, retention: DEFAULT_RETENTION, pools: Vec::new() }
    }

    /// How long a worker may be silent before its jobs go to another.
    pub fn lease(self, lease: Duration) -> Self {
        Self { lease, ..self }
    }

    /// How long succeeded and cancelled jobs are kept.
    pub fn retention(self, retention: Duration) -> Self {
        Self { retention, ..self }
    }

    /// Runs up to `concurrency` jobs of this kind at a time.
    pub fn pool<J: Job>(self, concurrency: usize, handler: impl Handler<J>) -> Self {
        self.pool_with_spare(concurrency, 0, handler)
    }

    /// For jobs that may take long. While the pool is full, up to `spare` organizations that have no job in it may
    /// each run one more.
    pub fn pool_with_spare<J: Job>(mut self, concurrency: usize, spare: usize, handler: impl Handler<J>) -> Self {
        assert!(self.pools.iter().all(|pool| pool.kind != J::KIND), "two pools for {}", J::KIND);
        let handler = Arc::new(handler);
        let register = move |monitor: Monitor, claimer: Claimer, acks: acks::Sender| {
            monitor.register(move |_| {
                let (handler, acks) = (handler.clone(), acks.clone());
                WorkerBuilder::new(J::KIND.name())
                    .backend(PostgresBackend::start(claimer.clone(), J::POLICY))
                    .parallelize(tokio::spawn)
                    .build(move |job: Claimed| attempt::run::<J, _>(job, handler.clone(), acks.clone()))
            })
        };
        self.pools.push(Pool { kind: J::KIND, concurrency, spare, register: Box::new(register) });
        self
    }

    /// Works until `shutdown`, then claims no more, and returns when every running job has ended and been recorded.
    pub async fn run(self, shutdown: CancellationToken) {
        let offered = self.pools.iter().map(|pool| (pool.kind, pool.concurrency)).collect();
        let leases = Arc::new(Leases::new(self.database.clone(), self.lease, offered));
        let mut services = JoinSet::new();
        services.spawn(leases.clone().keep(self.signals.clone()));
        services.spawn(upkeep::rescue(self.database.clone(), leases.tick()));
        services.spawn(upkeep::prune(self.database.clone(), self.retention));

        let connection = Arc::new(Mutex::new(OwnConnection::new(self.database.clone())));
        let mut recorders = JoinSet::new();
        let mut monitor = Monitor::new();
        for Pool { kind, concurrency, spare, register } in self.pools {
            let (acks, ended) = mpsc::unbounded_channel();
            recorders.spawn(acks::record(self.database.clone(), kind, ended));
            let claimer = Claimer {
                kind,
                slots: Slots::new(concurrency, spare),
                leases: leases.clone(),
                connection: connection.clone(),
                signals: self.signals.clone(),
                shutdown: shutdown.clone(),
            };
            monitor = register(monitor, claimer, acks);
        }
        // Once tokio's budget for a task is spent, apalis polls every job's handle in vain, which is quadratic.
        if let Err(error) = tokio::task::coop::unconstrained(monitor.run()).await {
            tracing::error!(%error, "a pool ended abnormally");
        }
        recorders.join_all().await;
        shutdown.cancelled().await;
        services.shutdown().await;
        leases.sign_off().await;
    }
}
