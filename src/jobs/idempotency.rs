//! Does a request's work once, however often the request is sent.
//!
//! The key is stored in the transaction that does the work, so either both commit or neither does. A second request
//! that races the first waits on the key's row.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::PgConnection;

use crate::error::{Error, ErrorCode, Result};
use crate::secrets::Cipher;
use crate::tenancy::{Tenant, Tx};

const KEY_HOURS: i32 = 24;
const LOCK_NOT_AVAILABLE: &str = "55P03";

/// The transaction in which a request does its work.
pub trait Work: Send {
    fn tenant(&self) -> Tenant;
    fn connection(&mut self) -> &mut PgConnection;
}

impl Work for Tx {
    fn tenant(&self) -> Tenant {
        Tx::tenant(self)
    }

    fn connection(&mut self) -> &mut PgConnection {
        self
    }
}

/// One request's use of a key.
pub struct KeyUse<'a> {
    cipher: &'a Cipher,
    tenant: Tenant,
    key: [u8; 32],
    request: [u8; 32],
}

impl<'a> KeyUse<'a> {
    pub fn new(cipher: &'a Cipher, tenant: Tenant, key: &[u8], request: &[u8]) -> Self {
        let fingerprint = |value| cipher.fingerprint(tenant.organization_id(), value);
        Self { cipher, tenant, key: fingerprint(key), request: fingerprint(request) }
    }

    /// What the same request made earlier. If there is nothing, the key is now this transaction's.
    pub async fn earlier<T: DeserializeOwned>(&self, conn: &mut PgConnection) -> Result<Option<T>> {
        if self.take(conn).await? {
            return Ok(None);
        }
        let organization_id = self.tenant.organization_id();
        let first = sqlx::query!(
            r#"SELECT user_id, request, answer AS "answer!" FROM idempotency_keys
               WHERE organization_id = $1 AND key = $2"#,
            organization_id,
            &self.key,
        )
        .fetch_one(conn)
        .await?;
        // A member may not see what a colleague's request made.
        if first.request != self.request || (first.user_id != self.tenant.user_id() && !self.tenant.is_admin()) {
            let message = "this Idempotency-Key was used for another request; send a new key";
            return Err(Error::invalid(ErrorCode::IdempotencyKeyReused, message).at("Idempotency-Key"));
        }
        self.cipher.open_json(organization_id, &first.answer).map(Some)
    }

    pub async fn remember(&self, conn: &mut PgConnection, made: &(impl Serialize + Sync)) -> Result<()> {
        let organization_id = self.tenant.organization_id();
        sqlx::query!(
            "UPDATE idempotency_keys SET answer = $3 WHERE organization_id = $1 AND key = $2",
            organization_id,
            &self.key,
            self.cipher.seal_json(organization_id, made),
        )
        .execute(conn)
        .await?;
        Ok(())
    }

    /// Whether the key was new or had expired. Either way, its row is locked.
    async fn take(&self, conn: &mut PgConnection) -> Result<bool> {
        // The first request may be stuck in a frozen process.
        sqlx::query!("SET LOCAL lock_timeout = '10s'").execute(&mut *conn).await?;
        let insert = sqlx::query!(
            "INSERT INTO idempotency_keys (organization_id, key, user_id, request, expires_at)
             VALUES ($1, $2, $3, $4, now() + make_interval(hours => $5))
             ON CONFLICT (organization_id, key) DO UPDATE
             SET user_id = excluded.user_id, request = excluded.request, answer = NULL, expires_at = excluded.expires_at
             WHERE idempotency_keys.expires_at < now()",
            self.tenant.organization_id(),
            &self.key,
            self.tenant.user_id(),
            &self.request,
            KEY_HOURS,
        );
        let inserted = insert.execute(&mut *conn).await.map_err(|error| {
            match error.as_database_error().and_then(|error| error.code()).as_deref() {
                Some(LOCK_NOT_AVAILABLE) => Error::conflict(
                    ErrorCode::RequestInProgress,
                    "a request with this Idempotency-Key is still in progress",
                ),
                _ => error.into(),
            }
        })?;
        sqlx::query!("SET LOCAL lock_timeout = DEFAULT").execute(conn).await?;
        Ok(inserted.rows_affected() == 1)
    }
}
