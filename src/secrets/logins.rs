//! Logins: a portal and a set of credentials, with the sessions that signing in with them has made.

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::Cipher;
use crate::error::{Error, ErrorCode, Result};
use crate::paging::{Page, PageRequest};
use crate::tenancy::Tx;

const MAX_SESSIONS: u16 = 64;

#[derive(Debug, Serialize, JsonSchema)]
pub struct SavedLogin {
    pub id: Uuid,
    pub origin: String,
    /// Whose run last signed in with it.
    pub user_name: Option<String>,
    /// What was typed to sign in, with each secret by its name. Only that user and admins see it.
    pub account: Option<String>,
    /// How many runs may use it side by side, each in a session of its own.
    pub sessions: i32,
    pub saved_at: Option<DateTime<Utc>>,
    /// When the portal refused the credentials. No run tries them again until this login is deleted or a secret
    /// for its origin is stored.
    pub refused_at: Option<DateTime<Utc>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LoginPatch {
    /// Raise it only for a portal where a second sign-in leaves the first one working.
    #[schemars(range(min = 1, max = MAX_SESSIONS))]
    sessions: u16,
}

pub async fn list(tx: &mut Tx, cipher: &Cipher, page: PageRequest) -> Result<Page<SavedLogin>> {
    Ok(Page::from_rows(select(tx, cipher, None, page).await?, &page, |login| login.id))
}

async fn select(tx: &mut Tx, cipher: &Cipher, id: Option<Uuid>, page: PageRequest) -> Result<Vec<SavedLogin>> {
    let rows = sqlx::query!(
        "SELECT id, organization_id, origin, sessions, saved_at, refused_at, member_name(user_id) AS user_name,
             CASE WHEN user_id = current_member() OR is_admin() THEN account END AS account
         FROM logins WHERE id < $2 AND ($1::uuid IS NULL OR id = $1) ORDER BY id DESC LIMIT $3",
        id,
        page.below(),
        page.limit + 1,
    );
    let logins = rows.fetch_all(&mut **tx).await?.into_iter().map(|row| {
        Ok(SavedLogin {
            id: row.id,
            origin: row.origin,
            user_name: row.user_name,
            account: row.account.map(|sealed| cipher.open_json(row.organization_id, &sealed)).transpose()?,
            sessions: row.sessions,
            saved_at: row.saved_at,
            refused_at: row.refused_at,
        })
    });
    logins.collect()
}

pub async fn update(tx: &mut Tx, cipher: &Cipher, id: Uuid, LoginPatch { sessions }: LoginPatch) -> Result<SavedLogin> {
    if !(1..=MAX_SESSIONS).contains(&sessions) {
        return Err(
            Error::invalid(ErrorCode::InvalidRequest, format!("sessions is 1 to {MAX_SESSIONS}")).at("sessions")
        );
    }
    sqlx::query!("UPDATE logins SET sessions = $2 WHERE id = $1", id, i32::from(sessions)).execute(&mut **tx).await?;
    let login = select(tx, cipher, Some(id), PageRequest { limit: 1, after: None }).await?.pop();
    let login = login.ok_or_else(|| Error::not_found("login"))?;
    sqlx::query!("SELECT FROM share_sessions($1)", id).execute(&mut **tx).await?;
    Ok(login)
}

/// The most sessions that any login at this portal may have.
pub async fn most_sessions_at(tx: &mut Tx, origin: &str) -> Result<i32> {
    let most = sqlx::query_scalar!("SELECT max(sessions) FROM logins WHERE origin = $1", origin);
    Ok(most.fetch_one(&mut **tx).await?.unwrap_or(1))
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

pub async fn resume(tx: &mut Tx, id: Uuid) -> Result<()> {
    sqlx::query!("UPDATE logins SET refused_at = NULL WHERE id = $1", id).execute(&mut **tx).await?;
    Ok(())
}

pub(super) async fn resume_at(tx: &mut Tx, origins: &[String]) -> Result<()> {
    sqlx::query!("UPDATE logins SET refused_at = NULL WHERE origin = ANY ($1) AND refused_at IS NOT NULL", origins)
        .execute(&mut **tx)
        .await?;
    Ok(())
}
