//! `LEGWORK_SECRET_KEY` seals one thing: the data key, which seals the rest. So changing it rewrites one row.

use anyhow::Context;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;
use serde::de::DeserializeOwned;
use uuid::Uuid;

use super::Cipher;
use crate::tenancy::Db;

pub struct MasterKey(Cipher);

impl MasterKey {
    pub fn generate() -> String {
        BASE64_STANDARD.encode(rand::random::<[u8; 32]>())
    }

    pub fn new(in_base64: &str) -> anyhow::Result<Self> {
        let key = BASE64_STANDARD.decode(in_base64.trim()).ok().and_then(|key| key.try_into().ok());
        let key = key.context("a secret key is 32 bytes in base64; `openssl rand -base64 32` makes one")?;
        Ok(Self(Cipher::new(key)))
    }

    /// Whether some key has been used with this database.
    pub async fn is_set(db: &Db) -> anyhow::Result<bool> {
        Ok(sqlx::query!("SELECT sealed, also_sealed FROM data_key").fetch_optional(db.system()).await?.is_some())
    }

    /// The cipher of this database. The first call makes its data key.
    pub async fn unlock(&self, db: &Db) -> anyhow::Result<Cipher> {
        // Asked in this order, since another process that starts now makes its key before it encrypts anything.
        let has_rows: bool = sqlx::query_scalar("SELECT has_encrypted_rows()").fetch_one(db.system()).await?;
        if !Self::is_set(db).await? {
            anyhow::ensure!(
                !has_rows,
                "this database holds encrypted rows, but its table `data_key` is empty; restore that table from a backup"
            );
            let sealed = self.0.seal(Uuid::nil(), &rand::random::<[u8; 32]>());
            sqlx::query!("INSERT INTO data_key (sealed) VALUES ($1) ON CONFLICT DO NOTHING", sealed)
                .execute(db.system())
                .await?;
        }
        Ok(Cipher::new(self.data_key(db).await?))
    }

    /// Makes `successor` the only key. Both work while `save` runs, so a crash at any point locks nobody out.
    pub async fn hand_over(
        &self,
        db: &Db,
        successor: &Self,
        save: impl FnOnce() -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let data_key = self.data_key(db).await?;
        let [old, new] = [self, successor].map(|key| key.0.seal(Uuid::nil(), &data_key));
        sqlx::query!("UPDATE data_key SET sealed = $1, also_sealed = $2", old, new).execute(db.system()).await?;
        save()?;
        sqlx::query!("UPDATE data_key SET sealed = $1, also_sealed = NULL", new).execute(db.system()).await?;
        Ok(())
    }

    /// For what must open before there is a database.
    pub fn seal(&self, value: &impl Serialize) -> String {
        BASE64_STANDARD.encode(self.0.seal_json(Uuid::nil(), value))
    }

    pub fn open<T: DeserializeOwned>(&self, sealed: &str) -> Option<T> {
        self.0.open_json(Uuid::nil(), &BASE64_STANDARD.decode(sealed).ok()?).ok()
    }

    pub async fn data_key(&self, db: &Db) -> anyhow::Result<[u8; 32]> {
        let stored = sqlx::query!("SELECT sealed, also_sealed FROM data_key").fetch_optional(db.system()).await?;
        let stored = stored.context("nothing has been encrypted in this database yet")?;
        let open = |sealed: Vec<u8>| self.0.open(Uuid::nil(), &sealed).ok()?.try_into().ok();
        open(stored.sealed).or_else(|| open(stored.also_sealed?)).context(
            "this database was encrypted with another key; set LEGWORK_SECRET_KEY to it, \
             or put `secret.key` back in the data folder",
        )
    }
}
