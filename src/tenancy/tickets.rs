//! One-time tickets for signing in to the console, so that a link never holds a key.

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::Serialize;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::credentials::refused;
use super::keys::{self, IssuedApiKey};
use super::{Db, Role, Tenant, Tx};
use crate::error::Result;

pub const LIFETIME_MINUTES: i32 = 10;
const INVITATION_MINUTES: i32 = 7 * 24 * 60;

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "ConsoleTicket")]
pub struct Ticket {
    /// Opening `/#ticket=TICKET` signs a browser in.
    pub ticket: String,
    pub expires_at: DateTime<Utc>,
}

pub async fn issue(db: &Db, tenant: Tenant) -> Result<Ticket> {
    db.change(tenant, async |tx| store(tx, tenant.user_id, tenant.role, LIFETIME_MINUTES).await).await
}

pub(super) async fn invite(tx: &mut Tx, user_id: Uuid, role: Role) -> Result<Ticket> {
    store(tx, user_id, role, INVITATION_MINUTES).await
}

async fn store(tx: &mut Tx, user_id: Uuid, role: Role, minutes: i32) -> Result<Ticket> {
    let ticket = hex::encode(rand::random::<[u8; 20]>());
    let expires_at = sqlx::query_scalar!(
        "WITH expired AS (DELETE FROM console_tickets WHERE expires_at < now())
         INSERT INTO console_tickets (sha256, organization_id, user_id, role, expires_at)
         VALUES ($1, current_organization(), $2, $3, now() + make_interval(mins => $4))
         RETURNING expires_at",
        &Sha256::digest(&ticket)[..],
        user_id,
        role as Role,
        minutes,
    );
    Ok(Ticket { expires_at: expires_at.fetch_one(&mut **tx).await?, ticket })
}

pub(super) async fn withdraw(tx: &mut Tx, user_id: Uuid) -> Result<()> {
    sqlx::query!("DELETE FROM console_tickets WHERE user_id = $1", user_id).execute(&mut **tx).await?;
    Ok(())
}

/// Uses the ticket up, and gives a key with its user's rights that lasts so many hours.
pub async fn redeem(db: &Db, ticket: &str, hours: u16) -> Result<IssuedApiKey> {
    let holder = sqlx::query_as!(
        Tenant,
        r#"DELETE FROM console_tickets WHERE sha256 = $1 AND expires_at > now()
           RETURNING organization_id, user_id, role AS "role: Role""#,
        &Sha256::digest(ticket)[..],
    )
    .fetch_optional(db.system())
    .await?
    .ok_or_else(|| {
        refused("the sign-in link has been used or has expired; ask an admin for a new one, or run `legwork console`")
    })?;
    db.change(holder, async |tx| keys::for_console(tx, hours).await).await
}
