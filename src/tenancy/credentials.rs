//! Turns a bearer credential into a tenant.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use moka::sync::Cache;
use uuid::Uuid;

use super::tokens::{TokenSettings, Tokens};
use super::{Db, Tenant, keys, members};
use crate::error::{Error, ErrorCode, ErrorKind, Result};

pub struct Credentials {
    pub(super) db: Db,
    pub(super) tokens: Tokens,
    request_limit: u32,
    /// Of each organization, in the second since its count began.
    requests: Cache<Uuid, Arc<AtomicU32>>,
}

impl Credentials {
    pub fn new(db: Db, settings: &TokenSettings, request_limit: u32) -> anyhow::Result<Self> {
        let requests = Cache::builder().time_to_live(Duration::from_secs(1)).build();
        Ok(Self { db, tokens: Tokens::new(settings)?, request_limit, requests })
    }

    /// Also counts the request against its organization's limit.
    pub async fn authenticate(&self, bearer: &str) -> Result<Tenant> {
        let tenant = self.identify(bearer).await?;
        if self.requests.get_with(tenant.organization_id, Arc::default).fetch_add(1, Ordering::Relaxed)
            >= self.request_limit
        {
            let message =
                format!("the organization is over {} requests a second (LEGWORK_REQUEST_LIMIT)", self.request_limit);
            return Err(Error::new(ErrorKind::TooMany, ErrorCode::TooManyRequests, message));
        }
        Ok(tenant)
    }

    async fn identify(&self, bearer: &str) -> Result<Tenant> {
        if bearer.starts_with(keys::PREFIX) {
            return keys::look_up(&self.db, bearer)
                .await?
                .ok_or_else(|| refused("the API key is unknown or revoked, or the sign-in has expired"));
        }
        members::of_token(&self.db, self.tokens.verify(bearer).await?).await
    }
}

pub(super) fn refused(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unauthenticated, ErrorCode::Unauthenticated, message)
}
