pub mod postgres;

use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use legwork_jobs::admin::{self, JobInfo};
use legwork_jobs::{Job, Kind, Outcome, Owner, Policy, Priority, Running, Signals, Status, Workers};
use serde::{Deserialize, Serialize};
use sqlx::pool::PoolConnection;
use sqlx::postgres::PgPoolOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, PgPool, Transaction};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use self::postgres::{Postgres, connect_options};

pub const PATIENCE: Duration = Duration::from_secs(90);
pub const SHORT_LEASE: Duration = Duration::from_secs(4);
pub const DONE: Outcome = Outcome::Done(serde_json::Value::Null);
pub const QUICK_RETRIES: Policy = Policy {
    max_attempts: 3,
    deadline: Duration::from_mins(10),
    first_backoff: Duration::from_millis(1),
    max_backoff: Duration::from_millis(1),
};

static SHARED_SERVER: LazyLock<Postgres> = LazyLock::new(Postgres::new);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Probe(pub u32);

impl Job for Probe {
    const KIND: Kind = Kind::Synthesis;
    const POLICY: Policy = QUICK_RETRIES;
}

pub fn someone() -> Owner {
    Owner { organization_id: Uuid::new_v4(), user_id: Uuid::new_v4() }
}

/// An empty queue in a database of its own.
pub struct Queue {
    pub database: String,
    pub system: PgPool,
    pub superuser: PgPool,
}

impl Queue {
    pub async fn new() -> Self {
        Self::on(&SHARED_SERVER).await
    }

    pub async fn on(server: &Postgres) -> Self {
        let database = format!("queue_{}", Uuid::new_v4().simple());
        let mut conn = connect_options(server.socket_folder(), "postgres").connect().await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(format!("CREATE DATABASE {database}"))).execute(&mut conn).await.unwrap();
        let queue = Self::connect(server.socket_folder(), database);
        sqlx::migrate!("../migrations").run(&queue.superuser).await.unwrap();
        queue
    }

    pub fn connect(socket_folder: &Path, database: String) -> Self {
        let options = connect_options(socket_folder, &database);
        let system = PgPoolOptions::new().connect_lazy_with(options.clone().options([("role", "legwork_system")]));
        Self { database, system, superuser: PgPool::connect_lazy_with(options) }
    }

    pub async fn conn(&self) -> PoolConnection<sqlx::Postgres> {
        self.system.acquire().await.unwrap()
    }

    /// A transaction with a tenant's rights.
    pub async fn begin(&self, owner: Owner) -> Transaction<'static, sqlx::Postgres> {
        let mut tx = self.superuser.begin().await.unwrap();
        sqlx::query("SELECT set_config('role', 'legwork_app', true), set_config('legwork.organization_id', $1, true)")
            .bind(owner.organization_id.to_string())
            .execute(&mut *tx)
            .await
            .unwrap();
        tx
    }

    pub async fn add(&self, job: impl Job) -> Uuid {
        self.add_many(someone(), &[job], Priority::Interactive).await[0]
    }

    pub async fn add_many(&self, owner: Owner, jobs: &[impl Job], priority: Priority) -> Vec<Uuid> {
        let mut tx = self.begin(owner).await;
        let ids = legwork_jobs::enqueue_many(&mut tx, owner, jobs, priority).await.unwrap();
        tx.commit().await.unwrap();
        ids
    }

    pub async fn job(&self, id: Uuid) -> JobInfo {
        admin::find(&mut *self.conn().await, id).await.unwrap().unwrap()
    }

    pub async fn reaches(&self, id: Uuid, status: Status) -> JobInfo {
        until(async || Some(self.job(id).await).filter(|job| job.status == status)).await
    }

    pub async fn count(&self, sql: &'static str) -> i64 {
        sqlx::query_scalar(sql).fetch_one(&self.superuser).await.unwrap()
    }

    pub async fn execute(&self, sql: &'static str) {
        sqlx::raw_sql(sql).execute(&self.superuser).await.unwrap();
    }

    pub fn workers(&self) -> Workers {
        Workers::new(self.system.clone(), Signals::start(self.system.clone()))
    }
}

/// Running workers. Dropping this is as abrupt as a crash.
pub struct Started {
    pub shutdown: CancellationToken,
    pub task: AbortOnDropHandle<()>,
}

pub fn start(workers: Workers) -> Started {
    let shutdown = CancellationToken::new();
    Started { task: AbortOnDropHandle::new(tokio::spawn(workers.run(shutdown.clone()))), shutdown }
}

/// A pool whose attempts are handed to the test, and last until it ends them.
pub struct Puppet<J> {
    pub workers: Started,
    attempts: mpsc::UnboundedReceiver<Attempt<J>>,
}

pub struct Attempt<J> {
    pub running: Running<J>,
    pub reply: oneshot::Sender<Outcome>,
}

impl<J: Job> Puppet<J> {
    pub fn start(workers: Workers, concurrency: usize) -> Self {
        let (sender, attempts) = mpsc::unbounded_channel();
        let workers = start(workers.pool::<J>(concurrency, move |running| {
            let (reply, outcome) = oneshot::channel();
            let _ = sender.send(Attempt { running, reply });
            async { outcome.await.unwrap_or(Outcome::GiveUp("the test let go".into())) }
        }));
        Self { workers, attempts }
    }

    pub async fn next(&mut self) -> Attempt<J> {
        soon(self.attempts.recv()).await.unwrap()
    }

    /// Ends the next attempt, and returns its job's id.
    pub async fn end_next(&mut self, outcome: Outcome) -> Uuid {
        self.next().await.end(outcome)
    }
}

impl<J> Attempt<J> {
    pub fn end(self, outcome: Outcome) -> Uuid {
        self.reply.send(outcome).expect("the attempt was stopped");
        self.running.id
    }

    /// Returns when the queue has dropped the handler.
    pub async fn stopped(&mut self) {
        soon(self.reply.closed()).await;
    }
}

pub async fn soon<T>(future: impl Future<Output = T>) -> T {
    timeout(PATIENCE, future).await.expect("it did not happen in time")
}

pub async fn until<T>(mut check: impl AsyncFnMut() -> Option<T>) -> T {
    soon(async {
        loop {
            if let Some(found) = check().await {
                return found;
            }
            sleep(Duration::from_millis(25)).await;
        }
    })
    .await
}
