//! AES-256-GCM for everything personal or secret that is stored.

use aes_gcm::Aes256Gcm;
use aes_gcm::aead::{Aead, KeyInit, Payload};
use anyhow::{Context, anyhow, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, Mac};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::Sha256;
use uuid::Uuid;

use crate::error::{Error, Result};
use crate::tenancy::Db;

/// A sealed value is this byte, a nonce, and the ciphertext with its tag.
const FORMAT: u8 = 1;
const NONCE_BYTES: usize = 12;

#[derive(Clone)]
pub struct Cipher {
    master: Hmac<Sha256>,
}

impl Cipher {
    pub fn generate_key() -> String {
        BASE64_STANDARD.encode(rand::random::<[u8; 32]>())
    }

    pub fn new(key_in_base64: &str) -> anyhow::Result<Self> {
        let key = BASE64_STANDARD.decode(key_in_base64.trim()).ok().filter(|key| key.len() == 32);
        let key = key.context("LEGWORK_SECRET_KEY must be 32 bytes in base64; `openssl rand -base64 32` makes one")?;
        Ok(Self { master: Hmac::new_from_slice(&key)? })
    }

    /// Refuses a key other than the one that this database's values were sealed with.
    pub async fn check_against(&self, db: &Db) -> anyhow::Result<()> {
        let sample = self.seal(Uuid::nil(), b"legwork");
        sqlx::query!("INSERT INTO key_check (sealed) VALUES ($1) ON CONFLICT DO NOTHING", sample)
            .execute(db.system())
            .await?;
        let stored = sqlx::query_scalar!("SELECT sealed FROM key_check").fetch_one(db.system()).await?;
        ensure!(
            self.open(Uuid::nil(), &stored).is_ok(),
            "this database was encrypted with another key; set LEGWORK_SECRET_KEY to it, \
             or put `secret.key` back in the data folder"
        );
        Ok(())
    }

    /// Each organization has a key of its own, so a value copied to another's row does not open.
    pub fn seal(&self, organization_id: Uuid, plain: &[u8]) -> Vec<u8> {
        let nonce: [u8; NONCE_BYTES] = rand::random();
        let sealed = self.key_of(organization_id).encrypt(&nonce.into(), Payload { msg: plain, aad: &[FORMAT] });
        [&[FORMAT], &nonce[..], &sealed.expect("AES-GCM takes up to 64 GiB")].concat()
    }

    pub fn open(&self, organization_id: Uuid, sealed: &[u8]) -> Result<Vec<u8>> {
        let opened = sealed.split_first().and_then(|(format, rest)| {
            let (nonce, msg) = rest.split_first_chunk::<NONCE_BYTES>()?;
            self.key_of(organization_id).decrypt(&(*nonce).into(), Payload { msg, aad: &[*format] }).ok()
        });
        opened.ok_or_else(|| Error::internal(anyhow!("a stored value is damaged, or was sealed with another key")))
    }

    pub fn seal_json(&self, organization_id: Uuid, value: &impl Serialize) -> Vec<u8> {
        self.seal(organization_id, &serde_json::to_vec(value).expect("our types have text keys"))
    }

    pub fn open_json<T: DeserializeOwned>(&self, organization_id: Uuid, sealed: &[u8]) -> Result<T> {
        // serde's message would quote the value.
        serde_json::from_slice(&self.open(organization_id, sealed)?)
            .map_err(|_| Error::internal(anyhow!("a stored value is no {}", std::any::type_name::<T>())))
    }

    /// A keyed hash: equal values can be found again, and cannot be guessed from it.
    pub fn fingerprint(&self, organization_id: Uuid, value: &[u8]) -> [u8; 32] {
        self.derive(b'f', organization_id, value)
    }

    pub fn fingerprint_id(&self, organization_id: Uuid, value: &[u8]) -> Uuid {
        Uuid::new_v5(&Uuid::nil(), &self.fingerprint(organization_id, value))
    }

    fn key_of(&self, organization_id: Uuid) -> Aes256Gcm {
        Aes256Gcm::new(&self.derive(b'k', organization_id, &[]).into())
    }

    fn derive(&self, purpose: u8, organization_id: Uuid, value: &[u8]) -> [u8; 32] {
        let mac = self.master.clone().chain_update([purpose]).chain_update(organization_id).chain_update(value);
        mac.finalize().into_bytes().into()
    }
}
