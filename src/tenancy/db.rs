//! Connections to Postgres, under roles that cannot bypass row-level security.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use futures::{FutureExt, TryFutureExt};
use moka::sync::Cache;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection, PgPool, Postgres, Transaction};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use uuid::Uuid;

use super::{Tenant, pooler};
use crate::error::{Error, ErrorCode, Result};

/// How long a request waits for a connection before it answers 503.
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(5);
/// A connection idle for longer may have outlived a restart of Postgres, so it is pinged first.
const TRUSTED_IDLE: Duration = Duration::from_millis(250);
/// Keeps a tenant's queries on their own indexes. Otherwise a plan made while a table was small goes on scanning it,
/// and a list walks the primary key past every newer row of a batch or of another organization.
const TENANT_PLANS: &str = "SET enable_seqscan = off; SET random_page_cost = 1";
/// Far longer than any transaction.
const SHARE_LIFETIME: Duration = Duration::from_hours(1);
const TENANT_ROLE: &str = "legwork_app";
const SYSTEM_ROLE: &str = "legwork_system";

#[derive(Clone)]
pub struct Db {
    tenants: PgPool,
    system: PgPool,
    /// Each organization's share of `tenants`, which leaves some for the others.
    shares: Cache<Uuid, Arc<Semaphore>>,
}

impl Db {
    /// `connections` is the size of each of the two pools. Fails unless row-level security binds both roles.
    pub async fn connect(options: &PgConnectOptions, connections: u32) -> anyhow::Result<Self> {
        pooler::require_own_sessions(options).await?;
        let tenants = pool(options, connections, TENANT_ROLE, TENANT_PLANS);
        let system = pool(options, connections, SYSTEM_ROLE, "");
        for (pool, role) in [(&tenants, TENANT_ROLE), (&system, SYSTEM_ROLE)] {
            let check = sqlx::query_scalar("SELECT current_user = $1 AND row_security_active('api_keys')").bind(role);
            let is_bound: bool = check.fetch_one(pool).await.with_context(|| format!("cannot take the role {role}"))?;
            ensure!(is_bound, "row-level security does not bind the role {role}; make it NOSUPERUSER NOBYPASSRLS");
        }
        Ok(Self { tenants, system, shares: Cache::builder().time_to_idle(SHARE_LIFETIME).build() })
    }

    pub async fn begin(&self, tenant: Tenant) -> Result<Tx> {
        let Tenant { organization_id, user_id, .. } = tenant;
        let role = if tenant.is_admin() { "admin" } else { "member" };
        // One round trip. Nothing here is a user's text: two UUIDs and two constants.
        let begin = format!(
            "BEGIN; SET LOCAL ROLE {TENANT_ROLE}; SET LOCAL legwork.organization_id = '{organization_id}'; \
             SET LOCAL legwork.user_id = '{user_id}'; SET LOCAL \"legwork.role\" = '{role}'"
        );
        let connections = self.tenants.options().get_max_connections() as usize;
        let share = self.shares.get_with(organization_id, || Arc::new(Semaphore::new((connections * 3 / 4).max(2))));
        let share = timeout(ACQUIRE_TIMEOUT, share.acquire_owned()).await.ok().and_then(Result::ok);
        let _share = share.ok_or(sqlx::Error::PoolTimedOut)?;
        Ok(Tx { inner: self.tenants.begin_with(AssertSqlSafe(begin)).await?, tenant, after_commit: Vec::new(), _share })
    }

    /// Commits what `work` did, unless it fails.
    pub async fn change<T>(&self, tenant: Tenant, work: impl AsyncFnOnce(&mut Tx) -> Result<T>) -> Result<T> {
        let mut tx = self.begin(tenant).await?;
        let made = work(&mut tx).await?;
        tx.commit().await.map(|()| made)
    }

    /// Crosses tenants, but only on the tables and columns that the migrations grant to `legwork_system`.
    pub fn system(&self) -> &PgPool {
        &self.system
    }

    pub async fn ping(&self) -> Result<()> {
        Ok(self.system.acquire().await?.ping().await?)
    }
}

/// The role is set by a statement, since poolers drop a connection's start-up options.
fn pool(options: &PgConnectOptions, connections: u32, role: &str, planner: &str) -> PgPool {
    // Compiling a plan takes longer than any of our queries.
    let setup = format!("{}; SET ROLE {role}; SET jit = off; {planner}", pooler::PIN_SCHEMAS);
    PgPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(ACQUIRE_TIMEOUT)
        .idle_timeout(Duration::from_secs(60))
        .test_before_acquire(false)
        .after_connect(move |connection, _| connection.execute(AssertSqlSafe(setup.clone())).map_ok(drop).boxed())
        .before_acquire(|connection, meta| {
            Box::pin(async move { Ok(meta.idle_for < TRUSTED_IDLE || connection.ping().await.is_ok()) })
        })
        .connect_lazy_with(options.clone().application_name("legwork"))
}

/// A transaction that sees one organization.
pub struct Tx {
    inner: Transaction<'static, Postgres>,
    tenant: Tenant,
    after_commit: Vec<Box<dyn FnOnce() + Send + Sync>>,
    _share: OwnedSemaphorePermit,
}

impl Tx {
    pub fn tenant(&self) -> Tenant {
        self.tenant
    }

    /// Not done if the transaction rolls back, or the process dies first.
    pub fn after_commit(&mut self, then: impl FnOnce() + Send + Sync + 'static) {
        self.after_commit.push(Box::new(then));
    }

    pub async fn commit(self) -> Result<()> {
        self.inner.commit().await?;
        self.after_commit.into_iter().for_each(|then| then());
        Ok(())
    }
}

impl Deref for Tx {
    type Target = PgConnection;

    fn deref(&self) -> &PgConnection {
        &self.inner
    }
}

impl DerefMut for Tx {
    fn deref_mut(&mut self) -> &mut PgConnection {
        &mut self.inner
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        let state = error.as_database_error().and_then(|error| error.code()).unwrap_or_default().into_owned();
        let unreachable = matches!(
            error,
            sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut | sqlx::Error::PoolClosed | sqlx::Error::Tls(_)
        );
        if state == "53100" {
            Self::unavailable(ErrorCode::DatabaseUnavailable, "the database's disk is full").because(error)
        // SQLSTATE classes: connection, rolled back, out of resources, shutting down.
        } else if unreachable || ["08", "40", "53", "57"].iter().any(|class| state.starts_with(class)) {
            Self::unavailable(ErrorCode::DatabaseUnavailable, "the database cannot serve this now; try again")
                .because(error)
        } else if state == "22021" || state == "22P05" {
            Self::invalid(ErrorCode::InvalidText, "text may not hold a NUL character")
        } else {
            Self::internal(error)
        }
    }
}
