//! Saved logins: what a browser held after signing in, shared by the runs that have the same credentials.

use std::time::Duration;

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::Serialize;
use uuid::Uuid;

use crate::error::{Error, Result};
use crate::paging::{Page, PageRequest};
use crate::tenancy::Tx;

#[derive(Debug, Serialize, JsonSchema)]
pub struct SavedLogin {
    pub id: Uuid,
    pub origin: String,
    pub saved_at: Option<DateTime<Utc>>,
    /// When the portal refused the credentials. No run tries them again until this login is deleted or a secret
    /// for its origin is stored.
    pub refused_at: Option<DateTime<Utc>>,
}

/// A login as a run finds it.
#[derive(Default)]
pub struct Login {
    /// Sealed.
    pub state: Option<Vec<u8>>,
    pub generation: i64,
    pub refused: bool,
}

pub async fn list(tx: &mut Tx, page: PageRequest) -> Result<Page<SavedLogin>> {
    let rows = sqlx::query_as!(
        SavedLogin,
        "SELECT id, origin, saved_at, refused_at FROM logins WHERE id < $1 ORDER BY id DESC LIMIT $2",
        page.below(),
        page.limit + 1,
    );
    Ok(Page::from_rows(rows.fetch_all(&mut **tx).await?, &page, |login| login.id))
}

/// The next run signs in afresh.
pub async fn forget(tx: &mut Tx, id: Uuid) -> Result<()> {
    let deleted = sqlx::query_scalar!("DELETE FROM logins WHERE id = $1 RETURNING id", id);
    deleted.fetch_optional(&mut **tx).await?.map(drop).ok_or_else(|| Error::not_found("login"))
}

pub(super) async fn forget_at(tx: &mut Tx, origins: &[String]) -> Result<()> {
    sqlx::query!("DELETE FROM logins WHERE origin = ANY ($1)", origins).execute(&mut **tx).await?;
    Ok(())
}

pub(super) async fn resume_at(tx: &mut Tx, origins: &[String]) -> Result<()> {
    sqlx::query!("UPDATE logins SET refused_at = NULL WHERE origin = ANY ($1) AND refused_at IS NOT NULL", origins)
        .execute(&mut **tx)
        .await?;
    Ok(())
}

pub async fn find(tx: &mut Tx, id: Uuid) -> Result<Login> {
    let login = sqlx::query_as!(
        Login,
        r#"SELECT state, generation, refused_at IS NOT NULL AS "refused!" FROM logins WHERE id = $1"#,
        id
    );
    Ok(login.fetch_optional(&mut **tx).await?.unwrap_or_default())
}

/// Takes or renews the turn to sign in; `false` while another run has it.
pub async fn take_turn(tx: &mut Tx, id: Uuid, origin: &str, run_id: Uuid, length: Duration) -> Result<bool> {
    let taken = sqlx::query_scalar!(
        "INSERT INTO logins (id, organization_id, origin, signing_run_id, signing_until)
         VALUES ($1, current_organization(), $2, $3, now() + make_interval(secs => $4))
         ON CONFLICT (id) DO UPDATE SET signing_run_id = $3, signing_until = excluded.signing_until
         WHERE logins.signing_run_id IS NULL OR logins.signing_run_id = $3 OR logins.signing_until < now()
         RETURNING id",
        id,
        origin,
        run_id,
        length.as_secs_f64(),
    );
    Ok(taken.fetch_optional(&mut **tx).await?.is_some())
}

#[derive(Clone)]
pub enum SignIn {
    /// With the sealed state of the browser.
    Accepted(Vec<u8>),
    Refused,
    Abandoned,
}

/// Ends a run's turn, and wakes the runs that wait for it.
pub async fn end_turn(tx: &mut Tx, id: Uuid, run_id: Uuid, result: &SignIn) -> Result<()> {
    let state = match result {
        SignIn::Accepted(state) => Some(state),
        SignIn::Refused | SignIn::Abandoned => None,
    };
    sqlx::query!(
        "UPDATE logins SET signing_run_id = NULL, signing_until = NULL, state = coalesce($3, state),
             generation = generation + ($3 IS NOT NULL)::int, saved_at = CASE WHEN $3 IS NULL THEN saved_at ELSE now() END,
             refused_at = CASE WHEN $4 THEN now() ELSE refused_at END
         WHERE id = $1 AND signing_run_id = $2",
        id,
        run_id,
        state,
        matches!(result, SignIn::Refused),
    )
    .execute(&mut **tx)
    .await?;
    Ok(legwork_jobs::notify(&mut **tx, id).await?)
}
