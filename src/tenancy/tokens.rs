//! JWTs from the operator's identity provider.

use anyhow::{Context, ensure};
use jsonwebtoken::{AlgorithmFamily, DecodingKey, Header, Validation};
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use url::Url;
use uuid::Uuid;

use super::credentials::refused;
use super::identity_provider::IdentityProvider;
use super::members::MAX_NAME_CHARACTERS;
use super::{Role, Tenant};
use crate::error::Result;

const CLOCK_LEEWAY_SECONDS: u64 = 5;
const NAME_CLAIMS: [&str; 3] = ["name", "email", "preferred_username"];

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Signing in")]
pub struct TokenSettings {
    /// Accept JWTs signed with this secret
    #[arg(long, env = "LEGWORK_JWT_SECRET", hide_env_values = true)]
    jwt_secret: Option<SecretString>,
    /// Accept JWTs signed with a key of this set; needs an issuer and an audience
    #[arg(long, env = "LEGWORK_JWKS_URL")]
    jwks_url: Option<Url>,
    /// Require this `iss` claim; for OpenID Connect, the provider's issuer URL
    #[arg(long, env = "LEGWORK_JWT_ISSUER")]
    jwt_issuer: Option<String>,
    /// Require this `aud` claim
    #[arg(long, env = "LEGWORK_JWT_AUDIENCE")]
    jwt_audience: Option<String>,
    /// The claim that tells users apart
    #[arg(long, env = "LEGWORK_JWT_USER_CLAIM", default_value = "sub")]
    jwt_user_claim: String,
    /// The claim that tells organizations apart; dots go into objects, as in app_metadata.organization_id
    #[arg(long, env = "LEGWORK_JWT_ORGANIZATION_CLAIM", default_value = "organization_id")]
    jwt_organization_claim: String,
    /// Put everyone who has a token in this organization, whatever its claims
    #[arg(long, env = "LEGWORK_JWT_ORGANIZATION", value_name = "UUID")]
    jwt_organization: Option<Uuid>,
    /// The claims with a role or a list of roles
    #[arg(long, env = "LEGWORK_JWT_ROLE_CLAIM", default_value = "role,roles", value_delimiter = ',')]
    jwt_role_claim: Vec<String>,
    /// The provider's name for the admin's role or group
    #[arg(long, env = "LEGWORK_JWT_ADMIN_ROLE", default_value = "admin")]
    jwt_admin_role: String,
    /// The provider's name for the operator's role or group
    #[arg(long, env = "LEGWORK_JWT_OPERATOR_ROLE", default_value = "operator")]
    jwt_operator_role: String,
    /// Let the console sign in by OpenID Connect, as this client of the issuer
    #[arg(long, env = "LEGWORK_OIDC_CLIENT_ID")]
    pub(super) oidc_client_id: Option<String>,
    /// That client's secret, unless it is a public client
    #[arg(long, env = "LEGWORK_OIDC_CLIENT_SECRET", hide_env_values = true)]
    pub(super) oidc_client_secret: Option<SecretString>,
    /// The scopes to ask for
    #[arg(long, env = "LEGWORK_OIDC_SCOPES", default_value = "openid profile email")]
    pub(super) oidc_scopes: String,
    /// The address at which browsers reach Legwork, such as https://legwork.example
    #[arg(long, env = "LEGWORK_PUBLIC_URL")]
    pub public_url: Option<Url>,
    /// Hours after which a console sign-in expires
    #[arg(long, env = "LEGWORK_SIGN_IN_HOURS", default_value_t = 7 * 24, value_parser = clap::value_parser!(u16).range(1..))]
    pub sign_in_hours: u16,
}

/// Who a token says that its holder is.
pub(super) struct Claimed {
    pub tenant: Tenant,
    pub name: String,
    pub organization_name: String,
}

pub(super) struct Tokens {
    pub settings: TokenSettings,
    pub provider: Option<IdentityProvider>,
    secret: Option<DecodingKey>,
}

impl TokenSettings {
    pub fn check(&self) -> anyhow::Result<()> {
        Tokens::new(self).map(drop)
    }

    /// Whether the provider answers as configured. `false` if there is none.
    pub async fn check_provider(&self) -> anyhow::Result<bool> {
        let Some(provider) = Tokens::new(self)?.provider else { return Ok(false) };
        if self.oidc_client_id.is_some() {
            provider.endpoints().await?;
        }
        Ok(provider.key_set(None).await.map(|_| true)?)
    }
}

impl Tokens {
    pub fn new(settings: &TokenSettings) -> anyhow::Result<Self> {
        let TokenSettings { jwks_url, jwt_issuer, jwt_audience, oidc_client_id, public_url, .. } = settings;
        ensure!(
            jwks_url.is_none() || (jwt_issuer.is_some() && jwt_audience.is_some()),
            "LEGWORK_JWKS_URL needs LEGWORK_JWT_ISSUER and LEGWORK_JWT_AUDIENCE: a provider signs the tokens of \
             other applications with the same keys"
        );
        ensure!(
            oidc_client_id.is_none() || (jwt_issuer.is_some() && public_url.is_some()),
            "LEGWORK_OIDC_CLIENT_ID needs LEGWORK_JWT_ISSUER, the provider's address, and LEGWORK_PUBLIC_URL, Legwork's"
        );
        let has_provider = jwks_url.is_some() || oidc_client_id.is_some();
        let issuer = if has_provider { jwt_issuer.as_ref() } else { None };
        let secret = settings.jwt_secret.as_ref().map(ExposeSecret::expose_secret).filter(|secret| !secret.is_empty());
        let secret = secret.map(|secret| DecodingKey::from_secret(secret.as_bytes())).transpose();
        Ok(Self {
            settings: settings.clone(),
            provider: issuer.map(|issuer| IdentityProvider::new(issuer, jwks_url.clone())).transpose()?,
            secret: secret.context("LEGWORK_JWT_SECRET")?,
        })
    }

    pub async fn verify(&self, token: &str) -> Result<Claimed> {
        self.read(&self.claims(token, self.settings.jwt_audience.as_deref()).await?)
    }

    pub async fn claims(&self, token: &str, audience: Option<&str>) -> Result<Value> {
        let header = jsonwebtoken::decode_header(token)
            .map_err(|_| refused("the credential is neither an API key nor a signed JWT"))?;
        let key = self.key_for(&header, audience).await?;
        let decoded = jsonwebtoken::decode(token, &key, &self.validation(&header, audience));
        Ok(decoded.map_err(|error| refused(format!("the token is refused: {error}")))?.claims)
    }

    pub fn read(&self, claims: &Value) -> Result<Claimed> {
        let settings = &self.settings;
        let claim =
            |name: &str| claims.get(name).or_else(|| name.split('.').try_fold(claims, |within, key| within.get(key)));
        let text = |name: &str| match claim(name) {
            Some(Value::String(text)) if !text.trim().is_empty() => Ok(text.clone()),
            Some(Value::Number(number)) => Ok(number.to_string()),
            _ => Err(refused(format!("the token has no `{name}` claim"))),
        };
        // An id that is no UUID is unique only at its issuer.
        let id_of = |kind: &str, id: &str| {
            let name = serde_json::json!([kind, claims["iss"], id]).to_string();
            id.parse().unwrap_or_else(|_| Uuid::new_v5(&Uuid::NAMESPACE_URL, name.as_bytes()))
        };
        let organization = match settings.jwt_organization {
            Some(id) => id.to_string(),
            None => text(&settings.jwt_organization_claim)?,
        };
        let user_id = id_of("user", &text(&settings.jwt_user_claim)?);
        let roles = || {
            let claims = settings.jwt_role_claim.iter().filter_map(|name| claim(name));
            claims.flat_map(|roles| roles.as_array().map_or(std::slice::from_ref(roles), Vec::as_slice))
        };
        // Providers have roles of their own, such as Supabase's `authenticated`. Those give no rights.
        let has =
            |wanted: &str| roles().any(|role| role.as_str().is_some_and(|role| role.eq_ignore_ascii_case(wanted)));
        let role = Role::with_rights(has(&settings.jwt_admin_role), has(&settings.jwt_operator_role));
        let name = NAME_CLAIMS.into_iter().find_map(|name| text(name).ok());
        let name = name.unwrap_or_else(|| format!("User {}", &user_id.simple().to_string()[26..]));
        Ok(Claimed {
            tenant: Tenant { organization_id: id_of("organization", &organization), user_id, role },
            name: name.trim().chars().take(MAX_NAME_CHARACTERS).collect(),
            organization_name: organization,
        })
    }

    fn validation(&self, header: &Header, audience: Option<&str>) -> Validation {
        let mut validation = Validation::new(header.alg);
        validation.leeway = CLOCK_LEEWAY_SECONDS;
        validation.validate_nbf = true;
        validation.validate_aud = audience.is_some();
        if let Some(audience) = audience {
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
    async fn key_for(&self, header: &Header, audience: Option<&str>) -> Result<DecodingKey> {
        let not_accepted = || refused(format!("this server accepts no {:?} tokens", header.alg));
        if AlgorithmFamily::Hmac.algorithms().contains(&header.alg) {
            return self.secret.clone().ok_or_else(not_accepted);
        }
        // Without an audience, a token for any of the provider's applications would pass.
        let provider = audience.and(self.provider.as_ref()).ok_or_else(not_accepted)?;
        let set = provider.key_set(header.kid.as_deref()).await?;
        let key = match (&header.kid, set.keys.as_slice()) {
            (Some(id), _) => set.find(id),
            (None, [only]) => Some(only),
            (None, _) => None,
        };
        key.and_then(|key| DecodingKey::from_jwk(key).ok())
            .ok_or_else(|| refused("the token's key is not in the key set"))
    }
}
