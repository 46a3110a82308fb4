//! JWTs from the operator's identity provider.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use jsonwebtoken::jwk::JwkSet;
use jsonwebtoken::{AlgorithmFamily, DecodingKey, Header, Validation};
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use tokio::sync::Mutex;
use tokio::time::Instant;
use url::Url;
use uuid::Uuid;

use super::credentials::refused;
use super::{Role, Tenant};
use crate::error::{Error, Result};

/// A key that the provider has withdrawn stops working after this long.
const JWKS_LIFETIME: Duration = Duration::from_secs(300);
/// An unknown key id fetches the set again, but no more often than this.
const JWKS_REFETCH_GAP: Duration = Duration::from_secs(1);
const JWKS_TIMEOUT: Duration = Duration::from_secs(5);
const CLOCK_LEEWAY_SECONDS: u64 = 5;

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Tokens")]
pub struct TokenSettings {
    /// Accept JWTs signed with this secret
    #[arg(long, env = "LEGWORK_JWT_SECRET", hide_env_values = true)]
    jwt_secret: Option<SecretString>,
    /// Accept JWTs signed with a key of this set
    #[arg(long, env = "LEGWORK_JWKS_URL")]
    jwks_url: Option<Url>,
    /// Require this `iss` claim
    #[arg(long, env = "LEGWORK_JWT_ISSUER")]
    jwt_issuer: Option<String>,
    /// Require this `aud` claim
    #[arg(long, env = "LEGWORK_JWT_AUDIENCE")]
    jwt_audience: Option<String>,
    /// The claim with the user's UUID
    #[arg(long, env = "LEGWORK_JWT_USER_CLAIM", default_value = "sub")]
    jwt_user_claim: String,
    /// The claim with the organization's UUID; dots go into objects, as in app_metadata.organization_id
    #[arg(long, env = "LEGWORK_JWT_ORGANIZATION_CLAIM", default_value = "organization_id")]
    jwt_organization_claim: String,
    /// The claim with the role
    #[arg(long, env = "LEGWORK_JWT_ROLE_CLAIM", default_value = "role")]
    jwt_role_claim: String,
}

pub(super) struct Tokens {
    settings: TokenSettings,
    secret: Option<DecodingKey>,
    fetched: Mutex<Option<(Instant, Arc<JwkSet>)>>,
}

impl Tokens {
    pub fn new(settings: &TokenSettings) -> anyhow::Result<Self> {
        let secret = settings.jwt_secret.as_ref().map(ExposeSecret::expose_secret).filter(|secret| !secret.is_empty());
        let secret = secret.map(|secret| DecodingKey::from_secret(secret.as_bytes())).transpose();
        Ok(Self {
            settings: settings.clone(),
            secret: secret.context("LEGWORK_JWT_SECRET")?,
            fetched: Mutex::default(),
        })
    }

    pub async fn verify(&self, token: &str) -> Result<Tenant> {
        let header = jsonwebtoken::decode_header(token)
            .map_err(|_| refused("the credential is neither an API key nor a signed JWT"))?;
        let key = self.key_for(&header).await?;
        let claims = jsonwebtoken::decode::<Value>(token, &key, &self.validation(&header))
            .map_err(|error| refused(format!("the token is refused: {error}")))?
            .claims;
        let claim =
            |name: &str| claims.get(name).or_else(|| name.split('.').try_fold(&claims, |within, key| within.get(key)));
        let uuid = |name: &str| {
            let id = claim(name).and_then(Value::as_str).and_then(|text| Uuid::parse_str(text).ok());
            id.ok_or_else(|| refused(format!("the token has no UUID in its `{name}` claim")))
        };
        Ok(Tenant {
            organization_id: uuid(&self.settings.jwt_organization_claim)?,
            user_id: uuid(&self.settings.jwt_user_claim)?,
            // Providers have roles of their own, such as Supabase's `authenticated`. They get the least rights.
            role: match claim(&self.settings.jwt_role_claim).and_then(Value::as_str) {
                Some("admin") => Role::Admin,
                Some("operator") => Role::Operator,
                _ => Role::Member,
            },
        })
    }

    fn validation(&self, header: &Header) -> Validation {
        let mut validation = Validation::new(header.alg);
        validation.leeway = CLOCK_LEEWAY_SECONDS;
        validation.validate_nbf = true;
        validation.validate_aud = self.settings.jwt_audience.is_some();
        if let Some(audience) = &self.settings.jwt_audience {
            validation.set_audience(&[audience]);
            validation.required_spec_claims.insert("aud".into());
        }
        if let Some(issuer) = &self.settings.jwt_issuer {
            validation.set_issuer(&[issuer]);
            validation.required_spec_claims.insert("iss".into());
        }
        validation
    }

    /// The algorithm picks between the secret and the key set, so a public key never serves as an HMAC secret.
    async fn key_for(&self, header: &Header) -> Result<DecodingKey> {
        let not_accepted = || refused(format!("this server accepts no {:?} tokens", header.alg));
        if AlgorithmFamily::Hmac.algorithms().contains(&header.alg) {
            return self.secret.clone().ok_or_else(not_accepted);
        }
        let set =
            self.key_set(self.settings.jwks_url.as_ref().ok_or_else(not_accepted)?, header.kid.as_deref()).await?;
        let key = match (&header.kid, set.keys.as_slice()) {
            (Some(id), _) => set.find(id),
            (None, [only]) => Some(only),
            (None, _) => None,
        };
        key.and_then(|key| DecodingKey::from_jwk(key).ok())
            .ok_or_else(|| refused("the token's key is not in the key set"))
    }

    async fn key_set(&self, url: &Url, wanted: Option<&str>) -> Result<Arc<JwkSet>> {
        let mut fetched = self.fetched.lock().await;
        if let Some((at, set)) = &*fetched {
            let has_key = wanted.is_none_or(|id| set.find(id).is_some());
            if at.elapsed() < if has_key { JWKS_LIFETIME } else { JWKS_REFETCH_GAP } {
                return Ok(set.clone());
            }
        }
        let fetch = async {
            let client = reqwest::Client::builder().timeout(JWKS_TIMEOUT).build()?;
            client.get(url.clone()).send().await?.error_for_status()?.json().await
        };
        let set = Arc::new(fetch.await.map_err(|error: reqwest::Error| {
            Error::unavailable("jwks_unavailable", "the identity provider's key set cannot be fetched").because(error)
        })?);
        *fetched = Some((Instant::now(), Arc::clone(&set)));
        Ok(set)
    }
}
