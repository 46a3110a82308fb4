//! API keys. Only their hashes are stored.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::{Db, Role, Tenant, Tx};
use crate::error::{Error, Result};
use crate::paging::{Page, PageRequest};

pub(super) const PREFIX: &str = "lw_";
const SHOWN_CHARACTERS: usize = 9;
const MAX_NAME_CHARACTERS: usize = 200;

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = serde_json::json!({"name": "nightly export"}))]
pub struct NewApiKey {
    /// What the key is for.
    pub name: String,
    /// No more than the caller's own. `owner` is `admin` and `operator` at once. Default: `member`.
    pub role: Option<Role>,
    /// Whom the key acts as; only an admin may name someone else. Default: the caller.
    pub user_id: Option<Uuid>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ApiKey {
    pub id: Uuid,
    pub organization_id: Uuid,
    pub user_id: Uuid,
    pub name: String,
    pub role: Role,
    /// The key's first characters.
    pub prefix: String,
    pub created_at: DateTime<Utc>,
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
    let user_id = new.user_id.unwrap_or(tenant.user_id);
    if role.administers() || user_id != tenant.user_id {
        tenant.require_admin()?;
    }
    if role.operates() {
        tenant.require_operator()?;
    }
    if !(1..=MAX_NAME_CHARACTERS).contains(&new.name.trim().chars().count()) {
        let message = format!("a key's name has 1 to {MAX_NAME_CHARACTERS} characters");
        return Err(Error::invalid("invalid_request", message).at("name"));
    }
    let key = format!("{PREFIX}{}", BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>()));
    let details = sqlx::query_as!(
        ApiKey,
        r#"INSERT INTO api_keys (id, organization_id, user_id, role, name, sha256, prefix)
           VALUES ($1, $2, $3, $4, $5, $6, $7)
           RETURNING id, organization_id, user_id, name, role AS "role: Role", prefix, created_at"#,
        Uuid::now_v7(),
        tenant.organization_id,
        user_id,
        role as Role,
        new.name.trim(),
        &Sha256::digest(&key)[..],
        &key[..SHOWN_CHARACTERS],
    )
    .fetch_one(&mut **tx)
    .await?;
    Ok(IssuedApiKey { details, key })
}

/// The caller's keys; for an admin, the organization's.
pub async fn list(tx: &mut Tx, page: PageRequest) -> Result<Page<ApiKey>> {
    let rows = sqlx::query_as!(
        ApiKey,
        r#"SELECT id, organization_id, user_id, name, role AS "role: Role", prefix, created_at FROM api_keys
           WHERE revoked_at IS NULL AND (user_id = current_member() OR is_admin()) AND id < $1
           ORDER BY id DESC LIMIT $2"#,
        page.below(),
        page.limit + 1,
    )
    .fetch_all(&mut **tx)
    .await?;
    Ok(Page::from_rows(rows, &page, |key| key.id))
}

pub async fn revoke(tx: &mut Tx, id: Uuid) -> Result<()> {
    let revoked = sqlx::query_scalar!(
        "UPDATE api_keys SET revoked_at = now()
         WHERE id = $1 AND revoked_at IS NULL AND (user_id = current_member() OR is_admin()) RETURNING id",
        id
    );
    revoked.fetch_optional(&mut **tx).await?.map(drop).ok_or_else(|| Error::not_found("key"))
}

pub(super) async fn look_up(db: &Db, key: &str) -> Result<Option<Tenant>> {
    let tenant = sqlx::query_as!(
        Tenant,
        r#"SELECT organization_id, user_id, role AS "role: Role" FROM api_keys
           WHERE sha256 = $1 AND revoked_at IS NULL"#,
        &Sha256::digest(key)[..],
    );
    Ok(tenant.fetch_optional(db.system()).await?)
}
