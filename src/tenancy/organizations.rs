//! Organizations and their settings.

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::keys::{self, IssuedApiKey, NewApiKey};
use super::{Db, Role, Tenant, Tx};
use crate::error::Result;
use crate::paging::Page;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Organization {
    pub id: Uuid,
    pub name: String,
    /// When replay refuses a step, a model may pick its element from the nearest candidates.
    pub model_picks: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OrganizationPatch {
    pub name: Option<String>,
    pub model_picks: Option<bool>,
}

/// What whoever runs the deployment may know of an organization.
#[derive(Debug, Serialize)]
pub struct Registration {
    id: Uuid,
    name: String,
    created_at: DateTime<Utc>,
}

/// Every organization, newest first.
pub async fn all(db: &Db) -> Result<Page<Registration>> {
    let all = sqlx::query_as!(
        Registration,
        "SELECT organization_id AS id, name, created_at FROM organizations ORDER BY created_at DESC"
    );
    Ok(Page::whole(all.fetch_all(db.system()).await?))
}

/// Creates an organization with one user, and that user's key.
pub async fn found(db: &Db, name: &str, role: Role) -> Result<IssuedApiKey> {
    let founder = Tenant { organization_id: Uuid::now_v7(), user_id: Uuid::now_v7(), role };
    let mut tx = db.begin(founder).await?;
    register(&mut tx, name).await?;
    let key = keys::issue(&mut tx, NewApiKey { name: "first key".into(), role: Some(role), user_id: None }).await?;
    tx.commit().await?;
    Ok(key)
}

pub(super) async fn register(tx: &mut Tx, name: &str) -> Result<()> {
    sqlx::query!(
        "INSERT INTO organizations (organization_id, name) VALUES (current_organization(), $1) ON CONFLICT DO NOTHING",
        name
    )
    .execute(&mut **tx)
    .await?;
    Ok(())
}

pub async fn current(tx: &mut Tx) -> Result<Organization> {
    let organization =
        sqlx::query_as!(Organization, "SELECT organization_id AS id, name, model_picks FROM organizations");
    Ok(organization.fetch_one(&mut **tx).await?)
}

pub async fn update(tx: &mut Tx, patch: OrganizationPatch) -> Result<Organization> {
    tx.tenant().require_admin()?;
    let organization = sqlx::query_as!(
        Organization,
        "UPDATE organizations SET name = coalesce($1, name), model_picks = coalesce($2, model_picks)
         RETURNING organization_id AS id, name, model_picks",
        patch.name,
        patch.model_picks,
    );
    Ok(organization.fetch_one(&mut **tx).await?)
}
