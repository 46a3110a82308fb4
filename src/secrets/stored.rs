//! An organization's passwords, one-time codes and client certificates. They are written through the API and never read back by it.

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};
use url::Url;
use uuid::Uuid;

use super::{Cipher, logins, pushed, totp};
use crate::browser::ClientCertificate;
use crate::error::{Error, ErrorCode, Result};
use crate::paging::Page;
use crate::tenancy::Tx;

const MAX_NAME_BYTES: usize = 100;
const MAX_VALUE_BYTES: usize = 4096;
const MAX_CERTIFICATE_BYTES: usize = 32 * 1024;
const MAX_ORIGINS: usize = 50;

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, sqlx::Type, clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum SecretKind {
    #[default]
    Password,
    Totp,
    PushedCode,
    ClientCertificate,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewSecret {
    #[serde(default)]
    pub kind: SecretKind,
    /// The password; for `totp`, the seed in base32 or an `otpauth://` URL; for `client_certificate`, the certificate
    /// and its key in PEM. For `pushed_code` it may be left out, or be a regular expression that finds the code.
    #[schemars(with = "String")]
    #[serde(default)]
    pub value: SecretString,
    /// With one, the password also answers HTTP Basic and Digest at its origins.
    pub username: Option<String>,
    /// The only places where it may be typed, such as `https://portal.example`.
    pub origins: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct SecretInfo {
    pub name: String,
    pub kind: SecretKind,
    pub origins: Vec<String>,
    /// It has a user name, and so answers HTTP Basic and Digest.
    pub answers_http: bool,
    /// The caller is its author or an admin, and so may replace or delete it.
    pub may_change: bool,
    pub updated_at: DateTime<Utc>,
}

#[derive(Clone)]
pub struct Secret {
    pub name: String,
    pub kind: SecretKind,
    pub value: SecretString,
    pub username: Option<String>,
    pub origins: Vec<String>,
}

/// Creates or replaces a secret. Any member's runs may use it; only its author or an admin may replace it.
pub async fn put(tx: &mut Tx, cipher: &Cipher, name: &str, new: NewSecret) -> Result<SecretInfo> {
    let origins = check(name, &new)?;
    let seal = |text: &str| cipher.seal(tx.tenant().organization_id(), text.as_bytes());
    // A new password is usually the same user's, so a name that is left out stays.
    let stored = sqlx::query_as!(
        SecretInfo,
        r#"INSERT INTO secrets (organization_id, name, kind, value, origins, created_by_user_id, username)
           VALUES (current_organization(), $1, $2, $3, $4, current_member(), $5)
           ON CONFLICT (organization_id, name) DO UPDATE SET kind = $2, value = $3, origins = $4, updated_at = now(),
               username = CASE WHEN $2 = 'password' THEN coalesce($5, secrets.username) END
           WHERE secrets.created_by_user_id = current_member() OR is_admin()
           RETURNING name, kind AS "kind: SecretKind", origins, username IS NOT NULL AS "answers_http!", updated_at,
               true AS "may_change!""#,
        name,
        new.kind as SecretKind,
        seal(new.value.expose_secret()),
        &origins,
        new.username.as_deref().map(seal),
    );
    let stored = stored.fetch_optional(&mut **tx).await?.ok_or_else(not_the_author)?;
    logins::resume_at(tx, &origins).await?;
    Ok(stored)
}

pub async fn require_free_name(tx: &mut Tx, name: &str) -> Result<()> {
    check_name(name)?;
    match sqlx::query!("SELECT name FROM secrets WHERE name = $1", name).fetch_optional(&mut **tx).await? {
        Some(_) => {
            Err(Error::conflict(ErrorCode::NameTaken, format!("the name `{name}` is taken by another secret"))
                .at("name"))
        }
        None => Ok(()),
    }
}

fn check_name(name: &str) -> Result<()> {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
    if !is_plain || !(1..=MAX_NAME_BYTES).contains(&name.len()) {
        let message = format!("a name is up to {MAX_NAME_BYTES} letters, digits, `_`, `-` and `.`");
        return Err(Error::invalid(ErrorCode::InvalidSecret, message).at("name"));
    }
    Ok(())
}

fn not_the_author() -> Error {
    Error::forbidden("only its author or an admin may change a secret")
}

/// Gives the origins in their canonical spelling.
fn check(name: &str, new: &NewSecret) -> Result<Vec<String>> {
    let invalid = |field: &str, message: String| Error::invalid(ErrorCode::InvalidSecret, message).at(field);
    check_name(name)?;
    let value = new.value.expose_secret();
    let most = if new.kind == SecretKind::ClientCertificate { MAX_CERTIFICATE_BYTES } else { MAX_VALUE_BYTES };
    if value.len() > most || (value.is_empty() && new.kind != SecretKind::PushedCode) {
        return Err(invalid("value", format!("a secret has 1 to {most} bytes")));
    }
    match new.kind {
        SecretKind::Password => {}
        SecretKind::Totp => drop(totp::generator(&new.value)?),
        SecretKind::PushedCode => drop(pushed::pattern(value)?),
        SecretKind::ClientCertificate => drop(ClientCertificate::new(value, Vec::new()).map_err(|why| {
            invalid("value", format!("give the certificate and its key in PEM, one after the other: {why}"))
        })?),
    }
    let is_a_name = |name: &String| (1..=MAX_VALUE_BYTES).contains(&name.len()) && !name.contains(':');
    if new.username.as_ref().is_some_and(|name| new.kind != SecretKind::Password || !is_a_name(name)) {
        return Err(invalid("username", "only a password has a user name, which is not empty and has no `:`".into()));
    }
    if !(1..=MAX_ORIGINS).contains(&new.origins.len()) {
        return Err(invalid("origins", format!("name 1 to {MAX_ORIGINS} origins at which the secret may be typed")));
    }
    let canonical = |(index, origin): (usize, &String)| {
        let url = Url::parse(origin).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        url.map(|url| url.origin().ascii_serialization()).ok_or_else(|| {
            invalid(&format!("origins[{index}]"), "an origin reads like `https://portal.example`".into())
        })
    };
    new.origins.iter().enumerate().map(canonical).collect()
}

pub async fn list(tx: &mut Tx) -> Result<Page<SecretInfo>> {
    let all = sqlx::query_as!(
        SecretInfo,
        r#"SELECT name, kind AS "kind: SecretKind", origins, username IS NOT NULL AS "answers_http!", updated_at,
               created_by_user_id = current_member() OR is_admin() AS "may_change!"
           FROM secrets ORDER BY name"#
    );
    Ok(Page::whole(all.fetch_all(&mut **tx).await?))
}

/// Deletes a secret, and the logins that were saved at its origins.
pub async fn delete(tx: &mut Tx, name: &str) -> Result<()> {
    let deleted = sqlx::query!(
        r#"DELETE FROM secrets WHERE name = $1
           RETURNING origins, created_by_user_id = current_member() OR is_admin() AS "allowed!""#,
        name
    );
    let deleted = deleted.fetch_optional(&mut **tx).await?.ok_or_else(|| Error::not_found("secret"))?;
    if !deleted.allowed {
        return Err(not_the_author());
    }
    logins::forget_at(tx, &deleted.origins).await
}

pub async fn hand_over(tx: &mut Tx, from: Uuid, to: Uuid) -> Result<()> {
    let moved = sqlx::query!("UPDATE secrets SET created_by_user_id = $2 WHERE created_by_user_id = $1", from, to);
    Ok(moved.execute(&mut **tx).await.map(drop)?)
}

/// Which secrets to load.
#[derive(Default, Clone, Copy)]
pub struct Selection<'a> {
    pub names: &'a [String],
    /// Those that may be typed there.
    pub origin: Option<&'a str>,
    /// Those that a server asks the browser for.
    pub for_browser: bool,
    pub all: bool,
}

pub async fn load(tx: &mut Tx, cipher: &Cipher, wanted: Selection<'_>) -> Result<Vec<Secret>> {
    let organization_id = tx.tenant().organization_id();
    let rows = sqlx::query!(
        r#"SELECT name, kind AS "kind: SecretKind", value, username, origins FROM secrets
           WHERE $4 OR ($3 AND (username IS NOT NULL OR kind = 'client_certificate'))
              OR (kind <> 'client_certificate' AND (name = ANY ($1) OR $2 = ANY (origins)))
           ORDER BY name"#,
        wanted.names,
        wanted.origin,
        wanted.for_browser,
        wanted.all,
    );
    let open = |sealed: &[u8]| String::from_utf8(cipher.open(organization_id, sealed)?).map_err(Error::internal);
    let mut secrets = Vec::new();
    for row in rows.fetch_all(&mut **tx).await? {
        let (value, username) = (open(&row.value)?.into(), row.username.as_deref().map(open).transpose()?);
        secrets.push(Secret { name: row.name, kind: row.kind, value, username, origins: row.origins });
    }
    Ok(secrets)
}

/// Says whose password a secret is, as `https://user:{{name}}@portal.example` does.
pub async fn name_user(tx: &mut Tx, cipher: &Cipher, name: &str, username: &str, origin: &str) -> Result<()> {
    let refuse = |code, message: String| Err(Error::invalid(code, message));
    let names = [name.to_owned()];
    match load(tx, cipher, Selection { names: &names, ..Selection::default() }).await?.pop() {
        None => refuse(ErrorCode::SecretMissing, format!("no secret is stored as `{name}`")),
        Some(secret) if secret.kind != SecretKind::Password || !secret.origins.iter().any(|own| own == origin) => {
            refuse(ErrorCode::SecretNotAllowed, format!("the secret `{name}` is no password for {origin}"))
        }
        Some(Secret { username: Some(known), .. }) if known == username => Ok(()),
        Some(Secret { username: Some(_), .. }) => {
            refuse(ErrorCode::SecretNotAllowed, format!("the secret `{name}` is another user's password"))
        }
        Some(secret) => {
            let Secret { kind, value, origins, .. } = secret;
            put(tx, cipher, name, NewSecret { kind, value, origins, username: Some(username.to_owned()) })
                .await
                .map(drop)
        }
    }
}
