//! Turns a bearer credential into a tenant.

use moka::sync::Cache;
use uuid::Uuid;

use super::tokens::{TokenSettings, Tokens};
use super::{Db, Tenant, keys, organizations};
use crate::error::{Error, ErrorKind, Result};

const REMEMBERED_ORGANIZATIONS: u64 = 10_000;

pub struct Credentials {
    db: Db,
    tokens: Tokens,
    registered: Cache<Uuid, ()>,
}

impl Credentials {
    pub fn new(db: Db, settings: &TokenSettings) -> anyhow::Result<Self> {
        Ok(Self { db, tokens: Tokens::new(settings)?, registered: Cache::new(REMEMBERED_ORGANIZATIONS) })
    }

    pub async fn authenticate(&self, bearer: &str) -> Result<Tenant> {
        if bearer.starts_with(keys::PREFIX) {
            return keys::look_up(&self.db, bearer).await?.ok_or_else(|| refused("the API key is unknown or revoked"));
        }
        let tenant = self.tokens.verify(bearer).await?;
        // A token's organization exists from its first use.
        if !self.registered.contains_key(&tenant.organization_id) {
            let mut tx = self.db.begin(tenant).await?;
            organizations::register(&mut tx, &tenant.organization_id.to_string()).await?;
            tx.commit().await?;
            self.registered.insert(tenant.organization_id, ());
        }
        Ok(tenant)
    }
}

pub(super) fn refused(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unauthenticated, "unauthenticated", message)
}
