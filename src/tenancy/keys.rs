//! API keys. Only their hashes are stored.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::{Db, Role, Tenant, Tx, members};
use crate::error::{Error, Result};
use crate::paging::{Page, PageRequest};

pub(super) const PREFIX: &str = "lw_";
const SHOWN_CHARACTERS: usize = 9;

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = serde_json::json!({"name": "nightly export"}))]
pub struct NewApiKey {
    /// What the key is for.
    pub name: String,
    /// No more than the caller's own. `owner` is `admin` and `operator` at once. Default: `member`.
    pub role: Option<Role>,
    /// The member whom the key acts as; only an admin may name someone else. Default: the caller, but an admin's key
    /// for a `member` or an `operator` gets a new member with the key's name, who sees nothing of the admin's.
    pub user_id: Option<Uuid>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ApiKey {
    pub id: Uuid,
    pub organization_id: Uuid,
    pub user_id: Uuid,
    pub user_name: String,
    pub name: String,
    pub role: Role,
    /// The key's first characters.
    pub prefix: String,
    pub created_at: DateTime<Utc>,
    /// Only a console sign-in expires.
    pub expires_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct IssuedApiKey {
    #[serde(flatten)]
    pub details: ApiKey,
    /// Shown this once.
    pub key: String,
}

pub async fn issue(tx: &mut Tx, new: NewApiKey) -> Result<IssuedApiKey> {
    let tenant = tx.tenant();
    let role = new.role.unwrap_or(Role::Member);
    let is_for_someone_else = tenant.is_admin() && !role.administers();
    let user_id = new.user_id.unwrap_or(if is_for_someone_else { Uuid::now_v7() } else { tenant.user_id });
    if user_id != tenant.user_id {
        tenant.require_admin()?;
    }
    members::admit(tx, user_id, &new.name, role).await?;
    store(tx, user_id, role, new.name.trim(), None).await
}

/// A key with the rights of the transaction's user.
pub(super) async fn for_console(tx: &mut Tx, hours: u16) -> Result<IssuedApiKey> {
    let Tenant { user_id, role, .. } = tx.tenant();
    store(tx, user_id, role, "console sign-in", Some(hours.into())).await
}

async fn store(tx: &mut Tx, user_id: Uuid, role: Role, name: &str, hours: Option<i32>) -> Result<IssuedApiKey> {
    let key = format!("{PREFIX}{}", BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>()));
    let details = sqlx::query_as!(
        ApiKey,
        r#"INSERT INTO api_keys (id, organization_id, user_id, role, name, sha256, prefix, expires_at)
           VALUES ($1, current_organization(), $2, $3, $4, $5, $6, now() + make_interval(hours => $7))
           RETURNING id, organization_id, user_id, member_name(user_id) AS "user_name!", name, role AS "role: Role",
                     prefix, created_at, expires_at"#,
        Uuid::now_v7(),
        user_id,
        role as Role,
        name,
        &Sha256::digest(&key)[..],
        &key[..SHOWN_CHARACTERS],
        hours,
    )
    .fetch_one(&mut **tx)
    .await?;
    Ok(IssuedApiKey { details, key })
}

/// The caller's keys; for an admin, the organization's.
pub async fn list(tx: &mut Tx, page: PageRequest) -> Result<Page<ApiKey>> {
    let rows = sqlx::query_as!(
        ApiKey,
        r#"SELECT id, organization_id, user_id, coalesce(member_name(user_id), '') AS "user_name!", name,
                  role AS "role: Role", prefix, created_at, expires_at
           FROM api_keys
           WHERE revoked_at IS NULL AND coalesce(expires_at > now(), true)
             AND (user_id = current_member() OR is_admin()) AND id < $1
           ORDER BY id DESC LIMIT $2"#,
        page.below(),
        page.limit + 1,
    )
    .fetch_all(&mut **tx)
    .await?;
    Ok(Page::from_rows(rows, &page, |key| key.id))
}

pub async fn revoke(tx: &mut Tx, id: Uuid) -> Result<()> {
    let revoked = sqlx::query!(
        r#"UPDATE api_keys SET revoked_at = now()
           WHERE id = $1 AND revoked_at IS NULL AND (user_id = current_member() OR is_admin())
           RETURNING user_id, role AS "role: Role""#,
        id
    );
    let key = revoked.fetch_optional(&mut **tx).await?.ok_or_else(|| Error::not_found("key"))?;
    let member = members::find(tx, key.user_id).await?;
    tx.tenant().require_rights_of(key.role.within(member.role))
}

/// A key does no more than its member may today.
pub(super) async fn look_up(db: &Db, key: &str) -> Result<Option<Tenant>> {
    let found = sqlx::query!(
        r#"SELECT k.organization_id, k.user_id, k.role AS "role: Role", m.role AS "member_role: Role",
                  m.provider_role AS "provider_role: Role"
           FROM api_keys k JOIN members m ON (m.organization_id, m.id) = (k.organization_id, k.user_id)
           WHERE sha256 = $1 AND revoked_at IS NULL AND coalesce(expires_at > now(), true) AND removed_at IS NULL"#,
        &Sha256::digest(key)[..],
    );
    Ok(found.fetch_optional(db.system()).await?.map(|key| Tenant {
        organization_id: key.organization_id,
        user_id: key.user_id,
        role: key.role.within(key.member_role.and(key.provider_role)),
    }))
}
