//! The limit on an organization's queued runs.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use moka::sync::Cache;
use uuid::Uuid;

use crate::error::{Error, ErrorCode, ErrorKind, Result};
use crate::tenancy::Tx;

/// Counting takes as long as the queue is, so a process counts this seldom, and adds its own submissions meanwhile.
const COUNT_LIFETIME: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Allowance {
    limit: i64,
    queued: Cache<Uuid, Arc<AtomicI64>>,
}

impl Allowance {
    pub fn new(limit: u32) -> Self {
        Self { limit: limit.into(), queued: Cache::builder().time_to_live(COUNT_LIFETIME).build() }
    }

    pub async fn admit(&self, tx: &mut Tx, runs: usize) -> Result<()> {
        let (organization_id, runs) = (tx.tenant().organization_id(), runs as i64);
        let fits = |queued: &AtomicI64| queued.fetch_add(runs, Ordering::Relaxed) + runs <= self.limit;
        if self.queued.get(&organization_id).is_some_and(|queued| fits(&queued)) {
            return Ok(());
        }
        // Some may have ended since the last count, so none is refused without a new one.
        let queued = sqlx::query_scalar!(r#"SELECT queued_runs() AS "queued!""#).fetch_one(&mut **tx).await?;
        if queued + runs > self.limit {
            let message = format!(
                "the organization has {queued} queued runs, and may have {} (LEGWORK_QUEUED_RUN_LIMIT)",
                self.limit
            );
            return Err(Error::new(ErrorKind::TooMany, ErrorCode::TooManyQueuedRuns, message));
        }
        self.queued.insert(organization_id, Arc::new(AtomicI64::new(queued + runs)));
        Ok(())
    }
}
