//! What Qdrant and Neo4j have in common: each holds a replica of every workflow, which follows Postgres.
//!
//! A replica carries its workflow's revision and is replaced only by the same or a later one. A deleted workflow leaves
//! a tombstone, so that a worker that read it earlier cannot bring it back.

mod batch;
mod drift;

use legwork_jobs::Job;
use uuid::Uuid;

pub use self::batch::Batcher;
pub use self::drift::{Drift, measure, repair};
use crate::error::Result;
use crate::tenancy::{Db, Tx};

/// The shelf of published listings; `marketplace_shelf()` in SQL.
pub const MARKETPLACE: Uuid = Uuid::nil();

/// A workflow's replica, as a store holds it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Held {
    pub workflow_id: Uuid,
    pub revision: i64,
    /// False for a tombstone.
    pub live: bool,
}

pub trait Store: Sync {
    type Job: Job;

    fn is_configured(&self) -> bool;

    /// The job that makes a workflow's replica match its row.
    fn job(workflow_id: Uuid) -> Self::Job;

    fn workflow_of(job: &Self::Job) -> Uuid;

    /// Does that job's work, in one batch with the others that are running.
    fn sync(&self, db: &Db, workflow_id: Uuid) -> impl Future<Output = Result<()>> + Send;

    fn held(&self, db: &Db) -> impl Future<Output = Result<Vec<Held>>> + Send;

    /// Removes replicas and leaves no tombstones.
    fn remove(&self, db: &Db, workflow_ids: &[Uuid]) -> impl Future<Output = Result<()>> + Send;
}

/// Tells this database's replicas from those of others on the same server.
pub async fn installation(db: &Db) -> Result<Uuid> {
    sqlx::query!("INSERT INTO installation DEFAULT VALUES ON CONFLICT DO NOTHING").execute(db.system()).await?;
    Ok(sqlx::query_scalar!("SELECT id FROM installation").fetch_one(db.system()).await?)
}

/// The caller's organization's shelf, and the caller's own.
pub async fn own_shelves(tx: &mut Tx) -> Result<Vec<Uuid>> {
    Ok(sqlx::query_scalar!(r#"SELECT own_shelves() AS "shelves!""#).fetch_one(&mut **tx).await?)
}

pub async fn nothing_to_replicate(db: &Db) -> Result<bool> {
    Ok(sqlx::query_scalar!("SELECT id FROM workflows LIMIT 1").fetch_optional(db.system()).await?.is_none())
}
