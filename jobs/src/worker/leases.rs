//! A worker's right to its jobs.
//!
//! Postgres and the worker each time a lease by their own clock. The worker starts counting before it asks and stops
//! a little early, so it has always let go of a job by the time that another can take it.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use sqlx::{PgConnection, PgPool};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use uuid::Uuid;

use super::RETRY_PAUSE;
use crate::connection::{OwnConnection, within};
use crate::signals::CANCEL_TOPIC;
use crate::{Kind, Signals};

const TICKS_PER_LEASE: u32 = 8;

/// Covers the jobs of one claim, and is renewed while any of their attempts refers to it.
pub struct Lease {
    pub id: Uuid,
    held_until: watch::Sender<Instant>,
    keeper: Arc<Leases>,
}

impl Lease {
    pub fn pool(&self) -> &PgPool {
        &self.keeper.pool
    }

    pub fn length(&self) -> Duration {
        self.keeper.length
    }

    pub fn is_held(&self) -> bool {
        *self.held_until.borrow() > Instant::now()
    }

    pub async fn lost(&self) {
        let mut held_until = self.held_until.subscribe();
        while self.is_held() {
            let until = *held_until.borrow_and_update();
            let _ = timeout_at(until, held_until.changed()).await;
        }
    }

    pub async fn cancel_requested(&self, job_id: Uuid) {
        let _ = self.keeper.cancels.subscribe().wait_for(|cancels| cancels.contains(&(job_id, self.id))).await;
    }

    /// A lease that has run out stays lost, since its attempts may have stopped.
    fn hold_until(&self, until: Instant) {
        self.held_until.send_modify(|held_until| {
            if *held_until > Instant::now() {
                *held_until = until;
            }
        });
    }
}

/// All the leases of a process.
pub struct Leases {
    pool: PgPool,
    length: Duration,
    worker_id: Uuid,
    /// Each pool's kind and concurrency, for operators to see.
    offered: Vec<(Kind, usize)>,
    in_use: Mutex<Vec<Weak<Lease>>>,
    /// The job and lease of each attempt that is asked to stop.
    cancels: watch::Sender<HashSet<(Uuid, Uuid)>>,
}

impl Leases {
    pub fn new(pool: PgPool, length: Duration, offered: Vec<(Kind, usize)>) -> Self {
        let (in_use, cancels) = Default::default();
        Self { pool, length, worker_id: Uuid::now_v7(), offered, in_use, cancels }
    }

    pub fn pool(&self) -> &PgPool {
        &self.pool
    }

    pub fn tick(&self) -> Duration {
        self.length / TICKS_PER_LEASE
    }

    /// A lease for a claim that is about to be sent.
    pub fn draft(self: &Arc<Self>) -> Arc<Lease> {
        let held_until = watch::Sender::new(self.safe_until());
        Arc::new(Lease { id: Uuid::now_v7(), held_until, keeper: self.clone() })
    }

    pub fn renew_while_used(&self, lease: &Arc<Lease>) {
        self.in_use.lock().unwrap_or_else(PoisonError::into_inner).push(Arc::downgrade(lease));
    }

    /// Renews leases and watches for cancels.
    pub async fn keep(self: Arc<Self>, signals: Signals) {
        let mut cancels = signals.subscribe_to(CANCEL_TOPIC.into());
        let mut connection = OwnConnection::new(self.pool.clone());
        loop {
            let beat = async {
                let mut conn = connection.take().await?;
                self.renew(&mut conn).await?;
                self.read_cancels(&mut conn).await?;
                self.announce(&mut conn).await?;
                Ok(conn)
            };
            match within(self.length / 2, beat).await {
                Ok(conn) => {
                    connection.put_back(conn);
                    let _ = timeout(self.tick(), cancels.changed()).await;
                }
                Err(error) => {
                    tracing::warn!(%error, "cannot renew leases");
                    sleep(RETRY_PAUSE).await;
                }
            }
        }
    }

    /// Takes this process off the list of live workers, which it would otherwise leave when a lease has passed.
    pub async fn sign_off(&self) {
        let delete = sqlx::query!("DELETE FROM job_workers WHERE id = $1", self.worker_id);
        let _ = within(self.tick(), delete.execute(&self.pool)).await;
    }

    fn safe_until(&self) -> Instant {
        Instant::now() + self.length - self.tick() / 2
    }

    fn held(&self) -> Vec<Arc<Lease>> {
        let mut in_use = self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.retain(|lease| lease.strong_count() > 0);
        in_use.iter().filter_map(Weak::upgrade).filter(|lease| lease.is_held()).collect()
    }

    async fn renew(&self, conn: &mut PgConnection) -> sqlx::Result<()> {
        let held = self.held();
        let until = self.safe_until();
        let renewed = sqlx::query_scalar!(
            "UPDATE job_leases SET expires_at = now() + make_interval(secs => $2)
             WHERE id = ANY ($1) AND expires_at > now() RETURNING id",
            &held.iter().map(|lease| lease.id).collect::<Vec<_>>(),
            self.length.as_secs_f64(),
        );
        let renewed: HashSet<Uuid> = renewed.fetch_all(conn).await?.into_iter().collect();
        for lease in held {
            lease.hold_until(if renewed.contains(&lease.id) { until } else { Instant::now() });
        }
        Ok(())
    }

    async fn read_cancels(&self, conn: &mut PgConnection) -> sqlx::Result<()> {
        let rows = sqlx::query!("SELECT id, lease_id FROM jobs WHERE cancel_requested").fetch_all(conn).await?;
        let cancels: HashSet<_> = rows.into_iter().filter_map(|row| Some((row.id, row.lease_id?))).collect();
        if *self.cancels.borrow() != cancels {
            self.cancels.send_replace(cancels);
        }
        Ok(())
    }

    async fn announce(&self, conn: &mut PgConnection) -> sqlx::Result<()> {
        let (kinds, slots): (Vec<&str>, Vec<i32>) =
            self.offered.iter().map(|(kind, slots)| (kind.name(), *slots as i32)).unzip();
        sqlx::query!(
            "INSERT INTO job_workers (id, kind, slots, expires_at)
             SELECT $1, unnest($2::text[]), unnest($3::integer[]), now() + make_interval(secs => $4)
             ON CONFLICT (id, kind) DO UPDATE SET expires_at = excluded.expires_at",
            self.worker_id,
            &kinds as _,
            &slots,
            self.length.as_secs_f64(),
        )
        .execute(conn)
        .await?;
        Ok(())
    }
}
