//! Signing in to the console by OpenID Connect: the code flow with PKCE.
//!
//! The console keeps a random verifier while the browser is at the provider. State, nonce and challenge all follow from
//! it, so the server stores nothing, and only the tab that began a sign-in can end it.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use schemars::JsonSchema;
use secrecy::ExposeSecret;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::credentials::refused;
use super::identity_provider::{self, IdentityProvider};
use super::keys::{self, IssuedApiKey};
use super::{Credentials, members};
use crate::error::{Error, ErrorCode, Result};

#[derive(Debug, Serialize, JsonSchema)]
pub struct OpenIdStart {
    /// Where to send the browser; null if no provider is configured.
    pub url: Option<String>,
    /// To be kept until the browser is back.
    pub verifier: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OpenIdReturn {
    pub code: String,
    pub state: String,
    pub verifier: String,
}

#[derive(Deserialize)]
struct Grant {
    id_token: Option<String>,
    access_token: Option<String>,
    error: Option<String>,
}

struct Client<'a> {
    provider: &'a IdentityProvider,
    id: &'a str,
    redirect_uri: &'a str,
}

impl Credentials {
    fn client(&self) -> Option<Client<'_>> {
        let settings = &self.tokens.settings;
        Some(Client {
            provider: self.tokens.provider.as_ref()?,
            id: settings.oidc_client_id.as_deref()?,
            redirect_uri: settings.public_url.as_ref()?.as_str(),
        })
    }

    pub async fn start_openid(&self) -> Result<OpenIdStart> {
        let verifier = hex::encode(rand::random::<[u8; 32]>());
        let Some(client) = self.client() else { return Ok(OpenIdStart { url: None, verifier }) };
        let mut url = client.provider.endpoints().await?.authorization_endpoint.clone();
        url.query_pairs_mut().extend_pairs([
            ("response_type", "code"),
            ("client_id", client.id),
            ("redirect_uri", client.redirect_uri),
            ("scope", &self.tokens.settings.oidc_scopes),
            ("state", &digest("state", &verifier)),
            ("nonce", &digest("nonce", &verifier)),
            ("code_challenge", &digest("", &verifier)),
            ("code_challenge_method", "S256"),
        ]);
        Ok(OpenIdStart { url: Some(url.into()), verifier })
    }

    pub async fn finish_openid(&self, answer: OpenIdReturn) -> Result<IssuedApiKey> {
        let client = self.client().ok_or_else(|| refused("this server has no identity provider"))?;
        if answer.state != digest("state", &answer.verifier) {
            return Err(refused("this sign-in was not begun here; begin again"));
        }
        let grant = self.exchange(&client, &answer).await?;
        let why = grant.error.as_deref().unwrap_or("it sent no ID token");
        let id_token =
            grant.id_token.ok_or_else(|| refused(format!("the identity provider refused the sign-in: {why}")))?;
        let mut claims = self.tokens.claims(&id_token, Some(client.id)).await?;
        if claims["nonce"] != digest("nonce", &answer.verifier) {
            return Err(refused("the ID token is another sign-in's"));
        }
        // Some providers keep names and roles out of the ID token.
        if let Some((url, token)) = client.provider.endpoints().await?.userinfo_endpoint.clone().zip(grant.access_token)
            && let Ok(Value::Object(mut profile)) =
                identity_provider::read(client.provider.http.get(url).bearer_auth(token), "profile").await
            && profile.get("sub") == claims.get("sub")
        {
            profile.extend(claims.as_object().cloned().unwrap_or_default());
            claims = profile.into();
        }
        let tenant = members::of_token(&self.db, self.tokens.read(&claims)?).await?;
        self.db.change(tenant, async |tx| keys::for_console(tx, self.tokens.settings.sign_in_hours).await).await
    }

    async fn exchange(&self, client: &Client<'_>, answer: &OpenIdReturn) -> Result<Grant> {
        let encoded = |text: &str| url::form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>();
        let mut form = vec![
            ("grant_type", "authorization_code"),
            ("code", &answer.code),
            ("redirect_uri", client.redirect_uri),
            ("code_verifier", &answer.verifier),
        ];
        let mut request = client.provider.http.post(client.provider.endpoints().await?.token_endpoint.clone());
        match &self.tokens.settings.oidc_client_secret {
            Some(secret) => request = request.basic_auth(encoded(client.id), Some(encoded(secret.expose_secret()))),
            None => form.push(("client_id", client.id)),
        }
        let exchange = async { request.form(&form).send().await?.json().await };
        exchange.await.map_err(|error: reqwest::Error| {
            Error::unavailable(ErrorCode::ProviderUnavailable, "the identity provider does not answer").because(error)
        })
    }
}

fn digest(purpose: &str, verifier: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::new().chain_update(purpose).chain_update(verifier).finalize())
}
