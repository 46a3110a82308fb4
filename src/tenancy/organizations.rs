//! Organizations and their settings.

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::keys::{self, IssuedApiKey, NewApiKey};
use super::{Db, Role, Tenant, Tx, members};
use crate::error::{Error, ErrorCode, Result};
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
#[derive(Debug, Serialize, JsonSchema)]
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
    check_name(name)?;
    let founder = Tenant { organization_id: Uuid::now_v7(), user_id: Uuid::now_v7(), role };
    let mut tx = db.begin(founder).await?;
    register(&mut tx, name).await?;
    members::admit(&mut tx, founder.user_id, &format!("First {role}"), role).await?;
    let first = NewApiKey { name: "first key".into(), role: Some(role), user_id: Some(founder.user_id) };
    let key = keys::issue(&mut tx, first).await?;
    tx.commit().await?;
    Ok(key)
}

/// For an organization that has lost its keys. Without a `user_id` the key is a new member's.
pub async fn issue_key(db: &Db, organization_id: Uuid, new: NewApiKey) -> Result<IssuedApiKey> {
    let operator = Tenant { organization_id, user_id: Uuid::nil(), role: Role::Owner };
    let issue = async |tx: &mut Tx| {
        let known = sqlx::query!("SELECT name FROM organizations").fetch_optional(&mut **tx).await?;
        known.ok_or_else(|| Error::not_found("organization"))?;
        keys::issue(tx, NewApiKey { user_id: Some(new.user_id.unwrap_or_else(Uuid::now_v7)), ..new }).await
    };
    db.change(operator, issue).await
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
    patch.name.as_deref().map(check_name).transpose()?;
    let organization = sqlx::query_as!(
        Organization,
        "UPDATE organizations SET name = coalesce($1, name), model_picks = coalesce($2, model_picks)
         RETURNING organization_id AS id, name, model_picks",
        patch.name,
        patch.model_picks,
    );
    Ok(organization.fetch_one(&mut **tx).await?)
}

fn check_name(name: &str) -> Result<()> {
    if name.trim().is_empty() {
        return Err(Error::invalid(ErrorCode::InvalidRequest, "an organization needs a name").at("name"));
    }
    Ok(())
}
