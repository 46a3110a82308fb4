//! AES-256-GCM for everything personal or secret that is stored.

use aes_gcm::Aes256Gcm;
use aes_gcm::aead::{Aead, KeyInit, Payload};
use anyhow::anyhow;
use hmac::{Hmac, Mac};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::Sha256;
use uuid::Uuid;

use crate::error::{Error, Result};

/// A sealed value is this byte, a nonce, and the ciphertext with its tag.
const FORMAT: u8 = 1;
const NONCE_BYTES: usize = 12;

#[derive(Clone)]
pub struct Cipher {
    root: Hmac<Sha256>,
}

impl Cipher {
    pub(super) fn new(key: [u8; 32]) -> Self {
        Self { root: Hmac::new_from_slice(&key).expect("HMAC takes a key of any length") }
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
        let mac = self.root.clone().chain_update([purpose]).chain_update(organization_id).chain_update(value);
        mac.finalize().into_bytes().into()
    }
}
