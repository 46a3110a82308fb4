//! One-time tickets for signing in to the console, so that a link never holds a key.

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::credentials::refused;
use super::keys::{self, IssuedApiKey, NewApiKey};
use super::{Db, Role, Tenant};
use crate::error::Result;

pub const LIFETIME_MINUTES: i32 = 10;

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "ConsoleTicket")]
pub struct Ticket {
    /// Opening `/#ticket=TICKET` signs a browser in.
    pub ticket: String,
    pub expires_at: DateTime<Utc>,
}

pub async fn issue(db: &Db, tenant: Tenant) -> Result<Ticket> {
    let ticket = hex::encode(rand::random::<[u8; 20]>());
    let mut tx = db.begin(tenant).await?;
    let expires_at = sqlx::query_scalar!(
        "WITH expired AS (DELETE FROM console_tickets WHERE expires_at < now())
         INSERT INTO console_tickets (sha256, organization_id, user_id, role, expires_at)
         VALUES ($1, current_organization(), current_member(), $2, now() + make_interval(mins => $3))
         RETURNING expires_at",
        &Sha256::digest(&ticket)[..],
        tenant.role as Role,
        LIFETIME_MINUTES,
    )
    .fetch_one(&mut *tx)
    .await?;
    tx.commit().await?;
    Ok(Ticket { ticket, expires_at })
}

/// Uses the ticket up, and gives a new key with its user's rights.
pub async fn redeem(db: &Db, ticket: &str) -> Result<IssuedApiKey> {
    let holder = sqlx::query_as!(
        Tenant,
        r#"DELETE FROM console_tickets WHERE sha256 = $1 AND expires_at > now()
           RETURNING organization_id, user_id, role AS "role: Role""#,
        &Sha256::digest(ticket)[..],
    )
    .fetch_optional(db.system())
    .await?
    .ok_or_else(|| refused("the sign-in link has been used or has expired; `legwork console` prints a new one"))?;
    let mut tx = db.begin(holder).await?;
    let new = NewApiKey { name: "console sign-in".into(), role: Some(holder.role), user_id: None };
    let key = keys::issue(&mut tx, new).await?;
    tx.commit().await?;
    Ok(key)
}
