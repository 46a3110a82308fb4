//! A pooler must give each connection a session of its own: roles, `LISTEN` and the migration lock all live in one.

use anyhow::{Context, ensure};
use sqlx::postgres::PgConnectOptions;
use sqlx::{Connection, PgConnection, Row};

/// On a busy pooler, one round may meet the same sessions by chance.
const ROUNDS: usize = 3;
/// The usual search path begins with "$user", which means another schema once a role is taken.
pub const PIN_SCHEMAS: &str = "SELECT set_config('search_path', coalesce(string_agg(quote_ident(name), ','), ''), false) \
                               FROM unnest(current_schemas(false)) AS name";

/// A pooler in transaction mode lends the session that one connection has just used to the next one that asks.
pub async fn require_own_sessions(options: &PgConnectOptions) -> anyhow::Result<()> {
    let (mut one, mut other) = tokio::try_join!(open(options), open(options))?;
    let own = backend(&mut one, "SELECT pg_backend_pid()").await?;
    for _ in 0..ROUNDS {
        let others = backend(&mut other, "BEGIN; SELECT pg_backend_pid()").await?;
        ensure!(
            others != own && backend(&mut one, "SELECT pg_backend_pid()").await? == own,
            "LEGWORK_DATABASE_URL leads to a pooler in transaction mode, where a connection keeps neither its role \
             nor its LISTEN; use the pooler's session mode, or connect to Postgres directly"
        );
        sqlx::raw_sql("ROLLBACK").execute(&mut other).await?;
    }
    tokio::try_join!(one.close(), other.close())?;
    Ok(())
}

async fn open(options: &PgConnectOptions) -> anyhow::Result<PgConnection> {
    let place = || format!("cannot connect to Postgres at {}:{}", options.get_host(), options.get_port());
    PgConnection::connect_with(options).await.with_context(place)
}

pub async fn connect(options: &PgConnectOptions) -> anyhow::Result<PgConnection> {
    let mut connection = open(options).await?;
    sqlx::raw_sql(PIN_SCHEMAS).execute(&mut connection).await?;
    Ok(connection)
}

/// Unprepared, since a prepared statement would be lost with the session.
async fn backend(connection: &mut PgConnection, query: &'static str) -> anyhow::Result<i32> {
    let rows = sqlx::raw_sql(query).fetch_all(connection).await?;
    Ok(rows.first().context("Postgres did not name its process")?.try_get(0)?)
}
