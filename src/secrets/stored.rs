//! An organization's passwords and one-time-code seeds. They are written through the API and never read back by it.

use std::time::Duration;

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};
use totp_rs::Totp;
use url::Url;

use super::{Cipher, logins};
use crate::error::{Error, Result};
use crate::paging::Page;
use crate::tenancy::{Db, Tenant, Tx};

const MAX_NAME_BYTES: usize = 100;
const MAX_VALUE_BYTES: usize = 4096;
const MAX_ORIGINS: usize = 50;
/// A code with less time left might expire before the portal checks it.
const LEAST_CODE_LIFE_SECONDS: u64 = 2;

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, sqlx::Type, clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum SecretKind {
    #[default]
    Password,
    Totp,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewSecret {
    #[serde(default)]
    pub kind: SecretKind,
    /// The password; for `totp`, the seed in base32 or an `otpauth://` URL.
    #[schemars(with = "String")]
    pub value: SecretString,
    /// The only places where it may be typed, such as `https://portal.example`.
    pub origins: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct SecretInfo {
    pub name: String,
    pub kind: SecretKind,
    pub origins: Vec<String>,
    pub updated_at: DateTime<Utc>,
}

#[derive(Clone)]
pub struct Secret {
    pub name: String,
    pub kind: SecretKind,
    pub value: SecretString,
    pub origins: Vec<String>,
}

/// Creates or replaces a secret. Any member's runs may use it; only its author or an admin may replace it.
pub async fn put(tx: &mut Tx, cipher: &Cipher, name: &str, new: NewSecret) -> Result<SecretInfo> {
    let origins = check(name, &new)?;
    let stored = sqlx::query_as!(
        SecretInfo,
        r#"INSERT INTO secrets (organization_id, name, kind, value, origins, created_by_user_id)
           VALUES (current_organization(), $1, $2, $3, $4, current_member())
           ON CONFLICT (organization_id, name) DO UPDATE SET kind = $2, value = $3, origins = $4, updated_at = now()
           WHERE secrets.created_by_user_id = current_member() OR is_admin()
           RETURNING name, kind AS "kind: SecretKind", origins, updated_at"#,
        name,
        new.kind as SecretKind,
        cipher.seal(tx.tenant().organization_id(), new.value.expose_secret().as_bytes()),
        &origins,
    );
    let stored = stored.fetch_optional(&mut **tx).await?.ok_or_else(not_the_author)?;
    logins::resume_at(tx, &origins).await?;
    Ok(stored)
}

fn not_the_author() -> Error {
    Error::forbidden("only its author or an admin may change a secret")
}

/// Gives the origins in their canonical spelling.
fn check(name: &str, new: &NewSecret) -> Result<Vec<String>> {
    let invalid = |field: &str, message: String| Error::invalid("invalid_secret", message).at(field);
    if name.len() > MAX_NAME_BYTES
        || name.is_empty()
        || !name.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c))
    {
        return Err(invalid("name", format!("a name is up to {MAX_NAME_BYTES} letters, digits, `_`, `-` and `.`")));
    }
    if !(1..=MAX_VALUE_BYTES).contains(&new.value.expose_secret().len()) {
        return Err(invalid("value", format!("a secret has 1 to {MAX_VALUE_BYTES} bytes")));
    }
    if new.kind == SecretKind::Totp {
        generator(&new.value)?;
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
        r#"SELECT name, kind AS "kind: SecretKind", origins, updated_at FROM secrets ORDER BY name"#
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

/// The secrets that have one of the names, or may be typed at `origin`.
pub async fn load(tx: &mut Tx, cipher: &Cipher, names: &[String], origin: Option<&str>) -> Result<Vec<Secret>> {
    let organization_id = tx.tenant().organization_id();
    let rows = sqlx::query!(
        r#"SELECT name, kind AS "kind: SecretKind", value, origins FROM secrets
           WHERE name = ANY ($1) OR $2 = ANY (origins) ORDER BY name"#,
        names,
        origin,
    );
    let mut secrets = Vec::new();
    for row in rows.fetch_all(&mut **tx).await? {
        let value = String::from_utf8(cipher.open(organization_id, &row.value)?).map_err(Error::internal)?;
        secrets.push(Secret { name: row.name, kind: row.kind, value: value.into(), origins: row.origins });
    }
    Ok(secrets)
}

/// A code that no run has had. Waits for the next period if this one's was handed out.
pub async fn unused_code(db: &Db, tenant: Tenant, secret: &Secret) -> Result<String> {
    let totp = generator(&secret.value)?;
    loop {
        let now = Utc::now().timestamp().unsigned_abs();
        let left = totp.step() - now % totp.step();
        if left > LEAST_CODE_LIFE_SECONDS.min(totp.step() / 4) {
            let mut tx = db.begin(tenant).await?;
            let claimed = sqlx::query_scalar!(
                "UPDATE secrets SET last_period = $2 WHERE name = $1 AND last_period < $2 RETURNING true",
                secret.name,
                (now - now % totp.step()) as i64,
            );
            if claimed.fetch_optional(&mut *tx).await?.is_some() {
                tx.commit().await?;
                return Ok(totp.generate(now).to_string());
            }
        }
        tokio::time::sleep(Duration::from_secs(left)).await;
    }
}

fn generator(seed: &SecretString) -> Result<Totp> {
    let unreadable =
        || Error::invalid("invalid_secret", "a totp secret is its seed in base32, or an otpauth:// URL").at("value");
    let url = Url::parse(seed.expose_secret()).ok();
    let option =
        |name: &str| url.as_ref()?.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.to_uppercase());
    let number = |name: &str, default: u8, allowed: std::ops::RangeInclusive<u8>| {
        option(name)
            .map_or(Some(default), |text| text.parse().ok())
            .filter(|n| allowed.contains(n))
            .ok_or_else(unreadable)
    };
    // Portals print a seed in groups, and often in lower case.
    let base32 = option("secret").unwrap_or_else(|| seed.expose_secret().to_uppercase()).replace([' ', '-', '='], "");
    let seed = totp_rs::Secret::try_from_base32(base32).ok().filter(|seed| !seed.as_bytes().is_empty());
    let algorithm = match option("algorithm").as_deref() {
        None | Some("SHA1") => totp_rs::Algorithm::SHA1,
        Some("SHA256") => totp_rs::Algorithm::SHA256,
        Some("SHA512") => totp_rs::Algorithm::SHA512,
        Some(_) => return Err(unreadable()),
    };
    let builder = totp_rs::Builder::new().with_algorithm(algorithm).with_secret(seed.ok_or_else(unreadable)?);
    // Many portals issue seeds shorter than the RFC asks for.
    Ok(builder
        .with_digits(number("digits", 6, 6..=8)?)
        .with_step_duration(number("period", 30, 1..=240)?.into())
        .build_noncompliant())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_agree_with_rfc_6238_in_every_spelling_of_the_seed() {
        let code = |seed: &str| generator(&seed.into()).unwrap().generate(1_111_111_109).to_string();
        assert_eq!(code("GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"), "081804");
        assert_eq!(code("gezd gnbv gy3t qojq gezd gnbv gy3t qojq"), "081804");
        assert_eq!(code("otpauth://totp/portal?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ&digits=8"), "07081804");
        assert!(generator(&"not base32!".into()).is_err());
    }
}
