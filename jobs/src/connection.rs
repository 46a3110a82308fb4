//! Talking to a database that may go away.

use std::time::Duration;

use sqlx::{PgConnection, PgPool};

/// A connection kept outside the pool, so that busy handlers cannot starve its user.
pub struct OwnConnection {
    pool: PgPool,
    idle: Option<PgConnection>,
}

impl OwnConnection {
    pub fn new(pool: PgPool) -> Self {
        Self { pool, idle: None }
    }

    /// One that is not put back, because its query failed or was dropped, is replaced by a new one.
    pub async fn take(&mut self) -> sqlx::Result<PgConnection> {
        match self.idle.take() {
            Some(conn) => Ok(conn),
            None => Ok(self.pool.acquire().await?.detach()),
        }
    }

    pub fn put_back(&mut self, conn: PgConnection) {
        self.idle = Some(conn);
    }
}

/// Bounds a query, which on a broken network would otherwise never return.
pub async fn within<T>(limit: Duration, query: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
    tokio::time::timeout(limit, query).await.map_err(std::io::Error::from)?
}
