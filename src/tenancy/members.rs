//! The people and programs of an organization, and their roles.

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::credentials::refused;
use super::tickets::{self, Ticket};
use super::tokens::Claimed;
use super::{Db, Role, Tenant, Tx, organizations};
use crate::error::{Error, ErrorCode, Result};
use crate::paging::{Page, PageRequest};

pub(super) const MAX_NAME_CHARACTERS: usize = 200;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Member {
    /// The `user_id` of their keys, runs and schedules.
    pub id: Uuid,
    pub name: String,
    /// With whatever their identity provider grants. No key of theirs can do more.
    pub role: Role,
    /// The role in their identity provider's latest token, if they have come with one.
    pub provider_role: Option<Role>,
    pub created_at: DateTime<Utc>,
    pub removed_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Identity {
    #[serde(flatten)]
    pub tenant: Tenant,
    pub name: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = serde_json::json!({"name": "Claims desk"}))]
pub struct NewMember {
    pub name: String,
    /// No more than the caller's own. Default: `member`.
    pub role: Option<Role>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MemberPatch {
    /// A member may change their own.
    pub name: Option<String>,
    pub role: Option<Role>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct InvitedMember {
    #[serde(flatten)]
    pub member: Member,
    pub invitation: Ticket,
}

pub async fn identity(tx: &mut Tx) -> Result<Identity> {
    let tenant = tx.tenant();
    Ok(Identity { tenant, name: find(tx, tenant.user_id).await?.name })
}

pub async fn list(tx: &mut Tx, is_removed: bool, page: PageRequest) -> Result<Page<Member>> {
    Ok(Page::from_rows(select(tx, None, Some(is_removed), page).await?, &page, |member| member.id))
}

/// A removed member too.
pub async fn find(tx: &mut Tx, id: Uuid) -> Result<Member> {
    let page = PageRequest { limit: 1, after: None };
    select(tx, Some(id), None, page).await?.pop().ok_or_else(|| Error::not_found("member"))
}

pub async fn find_present(tx: &mut Tx, id: Uuid) -> Result<Member> {
    let member = find(tx, id).await?;
    match member.removed_at {
        Some(_) => Err(Error::conflict(
            ErrorCode::MemberRemoved,
            format!("{} has been removed; invite them again", member.name),
        )),
        None => Ok(member),
    }
}

async fn select(tx: &mut Tx, id: Option<Uuid>, is_removed: Option<bool>, page: PageRequest) -> Result<Vec<Member>> {
    let members = sqlx::query_as!(
        Member,
        r#"SELECT id, name, role AS "role: Role", provider_role AS "provider_role: Role", created_at, removed_at
           FROM members
           WHERE id BETWEEN coalesce($1, '00000000-0000-0000-0000-000000000000'::uuid) AND coalesce($1, $3::uuid)
             AND id IS DISTINCT FROM $4 AND ($2::bool IS NULL OR $2 = (removed_at IS NOT NULL))
           ORDER BY id DESC LIMIT $5"#,
        id,
        is_removed,
        page.below(),
        page.after,
        page.limit + 1,
    );
    let members = members.fetch_all(&mut **tx).await?.into_iter();
    Ok(members.map(|member| Member { role: member.role.and(member.provider_role), ..member }).collect())
}

pub async fn invite(tx: &mut Tx, new: NewMember) -> Result<InvitedMember> {
    let (id, role) = (Uuid::now_v7(), new.role.unwrap_or(Role::Member));
    tx.tenant().require_admin()?;
    admit(tx, id, &new.name, role).await?;
    invite_again(tx, id).await
}

/// A new link in place of any earlier one. It takes a removed member back, with none of their old keys.
pub async fn invite_again(tx: &mut Tx, id: Uuid) -> Result<InvitedMember> {
    let member = lock_for_admin(tx, id).await?;
    sqlx::query!("UPDATE members SET removed_at = NULL WHERE id = $1", id).execute(&mut **tx).await?;
    tickets::withdraw(tx, id).await?;
    let invitation = tickets::invite(tx, id, member.role).await?;
    Ok(InvitedMember { member: Member { removed_at: None, ..member }, invitation })
}

/// Makes sure that there is such a member, with at least this role. An existing one keeps their name.
pub(super) async fn admit(tx: &mut Tx, id: Uuid, name: &str, role: Role) -> Result<()> {
    tx.tenant().require_rights_of(role)?;
    let added = sqlx::query!(
        "INSERT INTO members (organization_id, id, name, role) VALUES (current_organization(), $1, $2, $3)
         ON CONFLICT DO NOTHING",
        id,
        checked_name(name)?,
        role as Role,
    );
    added.execute(&mut **tx).await?;
    let member = find_present(tx, id).await?;
    if role.within(member.role) != role {
        update(tx, id, MemberPatch { name: None, role: Some(member.role.and(Some(role))) }).await?;
    }
    Ok(())
}

pub async fn update(tx: &mut Tx, id: Uuid, MemberPatch { name, role }: MemberPatch) -> Result<Member> {
    let name = name.as_deref().map(checked_name).transpose()?;
    let mut was_admin = false;
    if role.is_some() || id != tx.tenant().user_id {
        was_admin = lock_for_admin(tx, id).await?.role.administers();
        tx.tenant().require_rights_of(role.unwrap_or(Role::Member))?;
    }
    let changed = sqlx::query!(
        "UPDATE members SET name = coalesce($2, name), role = coalesce($3, role) WHERE id = $1",
        id,
        name,
        role as Option<Role>,
    );
    changed.execute(&mut **tx).await?;
    if was_admin {
        require_an_admin_left(tx).await?;
    }
    find(tx, id).await
}

/// Ends their keys, sign-ins, links and tokens. Their work is `offboarding`'s to see to.
pub async fn end_access(tx: &mut Tx, id: Uuid) -> Result<Member> {
    let member = lock_for_admin(tx, id).await?;
    let ended = sqlx::query!(
        "WITH keys AS (UPDATE api_keys SET revoked_at = now() WHERE user_id = $1 AND revoked_at IS NULL)
         UPDATE members SET removed_at = now() WHERE id = $1 AND removed_at IS NULL",
        id
    );
    ended.execute(&mut **tx).await?;
    tickets::withdraw(tx, id).await?;
    if member.role.administers() {
        require_an_admin_left(tx).await?;
    }
    find(tx, id).await
}

/// One change of roles at a time, so that two admins cannot remove each other.
async fn lock_for_admin(tx: &mut Tx, id: Uuid) -> Result<Member> {
    sqlx::query!("SELECT name FROM organizations FOR NO KEY UPDATE").fetch_optional(&mut **tx).await?;
    let member = find(tx, id).await?;
    tx.tenant().require_admin()?;
    tx.tenant().require_rights_of(member.role)?;
    Ok(member)
}

async fn require_an_admin_left(tx: &mut Tx) -> Result<()> {
    let any = sqlx::query_scalar!(
        r#"SELECT EXISTS (SELECT FROM members WHERE removed_at IS NULL
                          AND (role IN ('admin', 'owner') OR provider_role IN ('admin', 'owner'))) AS "any!""#
    );
    let refusal =
        || Error::conflict(ErrorCode::LastAdmin, "this is the last admin; make another member an admin first");
    any.fetch_one(&mut **tx).await?.then_some(()).ok_or_else(refusal)
}

/// A token's organization and user exist from its first use.
pub(super) async fn of_token(db: &Db, Claimed { tenant, name, organization_name }: Claimed) -> Result<Tenant> {
    let known = sqlx::query!(
        r#"SELECT role AS "role: Role", provider_role AS "provider_role: Role", removed_at IS NOT NULL AS "is_removed!"
           FROM members WHERE organization_id = $1 AND id = $2"#,
        tenant.organization_id,
        tenant.user_id,
    );
    match known.fetch_optional(db.system()).await? {
        Some(member) if member.is_removed => return Err(refused("an admin has removed you from this organization")),
        Some(member) if member.provider_role == Some(tenant.role) => {
            return Ok(Tenant { role: member.role.and(member.provider_role), ..tenant });
        }
        _ => {}
    }
    let mut tx = db.begin(tenant).await?;
    organizations::register(&mut tx, &organization_name).await?;
    // A role from before the first token came from the provider, which may since have withdrawn it.
    let role = sqlx::query_scalar!(
        r#"INSERT INTO members (organization_id, id, name, role, provider_role)
           VALUES (current_organization(), current_member(), $1, 'member', $2)
           ON CONFLICT (organization_id, id) DO UPDATE SET provider_role = $2,
               role = CASE WHEN members.provider_role IS NULL THEN 'member' ELSE members.role END,
               name = CASE WHEN members.provider_role IS NULL THEN $1 ELSE members.name END
           RETURNING role AS "role: Role""#,
        name,
        tenant.role as Role,
    );
    let role = role.fetch_one(&mut *tx).await?;
    tx.commit().await?;
    Ok(Tenant { role: role.and(Some(tenant.role)), ..tenant })
}

pub(super) fn checked_name(name: &str) -> Result<&str> {
    let refusal =
        || Error::invalid(ErrorCode::InvalidRequest, format!("a name has 1 to {MAX_NAME_CHARACTERS} characters"));
    Some(name.trim())
        .filter(|name| (1..=MAX_NAME_CHARACTERS).contains(&name.chars().count()))
        .ok_or_else(|| refusal().at("name"))
}
