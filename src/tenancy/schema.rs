//! Migrations, and the check that a database and this binary belong together.

use anyhow::{Context, bail};
use sqlx::migrate::Migrator;
use sqlx::postgres::PgConnectOptions;
use sqlx::{Connection, PgConnection};

use super::pooler;

static MIGRATOR: Migrator = sqlx::migrate!();

const OLDEST_POSTGRES: u32 = 150_000;

pub async fn migrate(options: &PgConnectOptions) -> anyhow::Result<()> {
    let (mut connection, _) = inspect(options).await?;
    migrate_to(&mut connection, newest_migration()).await?;
    Ok(connection.close().await?)
}

pub async fn migrate_to(connection: &mut PgConnection, version: i64) -> anyhow::Result<()> {
    let roles = sqlx::raw_sql(include_str!("before_migrations.sql")).execute(&mut *connection).await;
    roles.context("cannot make the roles legwork_app and legwork_system; the database's user needs CREATEROLE")?;
    MIGRATOR.run_to(version, &mut *connection).await.context("cannot apply the migrations")?;
    let revoked = sqlx::raw_sql(include_str!("after_migrations.sql")).execute(connection).await;
    revoked.map(drop).context("cannot revoke other roles' rights to write to Legwork's tables")
}

pub async fn require_current(options: &PgConnectOptions) -> anyhow::Result<()> {
    let (connection, applied) = inspect(options).await?;
    if applied < newest_migration() {
        bail!("the database lacks migrations; run `legwork migrate` first");
    }
    Ok(connection.close().await?)
}

pub fn newest_migration() -> i64 {
    MIGRATOR.iter().map(|migration| migration.version).max().unwrap_or_default()
}

/// Connects, and reads the newest migration applied.
pub async fn inspect(options: &PgConnectOptions) -> anyhow::Result<(PgConnection, i64)> {
    pooler::require_own_sessions(options).await?;
    let mut connection = pooler::connect(options).await?;
    if connection.server_version_num().is_some_and(|version| version < OLDEST_POSTGRES) {
        bail!("Legwork needs Postgres 15 or later");
    }
    // Unchecked queries: sqlx makes this table, and it may not exist yet.
    let exists: bool =
        sqlx::query_scalar("SELECT to_regclass('_sqlx_migrations') IS NOT NULL").fetch_one(&mut connection).await?;
    let applied = match exists {
        true => {
            sqlx::query_scalar("SELECT coalesce(max(version), 0) FROM _sqlx_migrations")
                .fetch_one(&mut connection)
                .await?
        }
        false => 0,
    };
    if applied > newest_migration() {
        bail!(
            "a newer Legwork has migrated this database (to {applied}; this one knows {}); \
             upgrade Legwork, or restore a backup from before the upgrade",
            newest_migration()
        );
    }
    Ok((connection, applied))
}
