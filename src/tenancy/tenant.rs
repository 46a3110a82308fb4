use legwork_jobs::{Owner, Running};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::error::{Error, Result};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, sqlx::Type, strum::Display, clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum Role {
    Member,
    Admin,
    Operator,
    Owner,
}

impl Role {
    /// Approves, publishes, and sees the runs of colleagues.
    pub fn administers(self) -> bool {
        matches!(self, Self::Admin | Self::Owner)
    }

    /// Runs the queues and stores of every organization, without seeing their content.
    pub fn operates(self) -> bool {
        matches!(self, Self::Operator | Self::Owner)
    }

    pub fn with_rights(administers: bool, operates: bool) -> Self {
        match (administers, operates) {
            (false, false) => Self::Member,
            (true, false) => Self::Admin,
            (false, true) => Self::Operator,
            (true, true) => Self::Owner,
        }
    }

    /// The rights of either.
    pub fn and(self, other: Option<Self>) -> Self {
        let other = other.unwrap_or(Self::Member);
        Self::with_rights(self.administers() || other.administers(), self.operates() || other.operates())
    }

    /// The rights that both have.
    pub fn within(self, limit: Self) -> Self {
        Self::with_rights(self.administers() && limit.administers(), self.operates() && limit.operates())
    }
}

/// A user of an organization. Only a credential or a claimed job makes one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Tenant {
    pub(super) organization_id: Uuid,
    pub(super) user_id: Uuid,
    pub(super) role: Role,
}

impl Tenant {
    /// A job acts for the user who caused it, with a member's rights.
    pub fn of_job<J>(job: &Running<J>) -> Self {
        Self { organization_id: job.owner.organization_id, user_id: job.owner.user_id, role: Role::Member }
    }

    pub fn organization_id(&self) -> Uuid {
        self.organization_id
    }

    pub fn user_id(&self) -> Uuid {
        self.user_id
    }

    pub fn owner(&self) -> Owner {
        Owner { organization_id: self.organization_id, user_id: self.user_id }
    }

    pub fn is_admin(&self) -> bool {
        self.role.administers()
    }

    pub fn is_operator(&self) -> bool {
        self.role.operates()
    }

    pub fn require_admin(&self) -> Result<()> {
        self.is_admin().then_some(()).ok_or_else(|| Error::forbidden("only an admin may do this"))
    }

    /// Nobody grants, changes or revokes a role above their own.
    pub(super) fn require_rights_of(&self, role: Role) -> Result<()> {
        let refusal = || Error::forbidden(format!("the role `{role}` is above your own, `{}`", self.role));
        (role.within(self.role) == role).then_some(()).ok_or_else(refusal)
    }

    pub fn require_operator(&self) -> Result<()> {
        self.is_operator().then_some(()).ok_or_else(|| Error::forbidden("only an operator may do this"))
    }
}
