//! What the operator's identity provider publishes: its endpoints, and the keys that it signs with.

use std::sync::Arc;
use std::time::Duration;

use jsonwebtoken::jwk::JwkSet;
use reqwest::RequestBuilder;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::sync::{Mutex, OnceCell};
use tokio::time::Instant;
use url::Url;

use crate::error::{Error, ErrorCode, Result};
use crate::network;

/// A key that the provider has withdrawn stops working after this long.
const JWKS_LIFETIME: Duration = Duration::from_secs(300);
/// An unknown key id fetches the set again, but no more often than this.
const JWKS_REFETCH_GAP: Duration = Duration::from_secs(1);
const TIMEOUT: Duration = Duration::from_secs(5);

/// From OpenID Connect's discovery document.
#[derive(Deserialize)]
pub struct Endpoints {
    issuer: String,
    jwks_uri: Url,
    pub authorization_endpoint: Url,
    pub token_endpoint: Url,
    pub userinfo_endpoint: Option<Url>,
}

pub struct IdentityProvider {
    pub http: reqwest::Client,
    issuer: String,
    jwks_url: Option<Url>,
    endpoints: OnceCell<Endpoints>,
    keys: Mutex<Option<(Instant, Arc<JwkSet>)>>,
}

impl IdentityProvider {
    pub fn new(issuer: &str, jwks_url: Option<Url>) -> anyhow::Result<Self> {
        let http = network::client().timeout(TIMEOUT).build()?;
        Ok(Self { http, issuer: issuer.to_owned(), jwks_url, endpoints: OnceCell::new(), keys: Mutex::default() })
    }

    pub async fn endpoints(&self) -> Result<&Endpoints> {
        let discover = async || {
            let url = format!("{}/.well-known/openid-configuration", self.issuer.trim_end_matches('/'));
            let found: Endpoints = read(self.http.get(url), "OpenID configuration").await?;
            if found.issuer != self.issuer {
                let message =
                    format!("LEGWORK_JWT_ISSUER must be exactly `{}`, as the provider calls itself", found.issuer);
                return Err(Error::invalid(ErrorCode::WrongIssuer, message));
            }
            Ok(found)
        };
        self.endpoints.get_or_try_init(discover).await
    }

    pub async fn key_set(&self, wanted: Option<&str>) -> Result<Arc<JwkSet>> {
        let mut fetched = self.keys.lock().await;
        if let Some((at, set)) = &*fetched {
            let has_key = wanted.is_none_or(|id| set.find(id).is_some());
            if at.elapsed() < if has_key { JWKS_LIFETIME } else { JWKS_REFETCH_GAP } {
                return Ok(set.clone());
            }
        }
        let url = match &self.jwks_url {
            Some(url) => url,
            None => &self.endpoints().await?.jwks_uri,
        };
        let set = Arc::new(read(self.http.get(url.clone()), "key set").await?);
        *fetched = Some((Instant::now(), Arc::clone(&set)));
        Ok(set)
    }
}

pub async fn read<T: DeserializeOwned>(request: RequestBuilder, what: &str) -> Result<T> {
    let fetch = async { request.send().await?.error_for_status()?.json().await };
    fetch.await.map_err(|error: reqwest::Error| {
        Error::unavailable(ErrorCode::JwksUnavailable, format!("the identity provider's {what} cannot be fetched"))
            .because(error)
    })
}
