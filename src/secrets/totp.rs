//! One-time codes from a seed, as an authenticator app makes them.

use std::time::Duration;

use chrono::Utc;
use secrecy::{ExposeSecret, SecretString};
use totp_rs::Totp;
use url::Url;

use super::stored::Secret;
use crate::error::{Error, ErrorCode, Result};
use crate::tenancy::{Db, Tenant};

/// A code with less time left might expire before the portal checks it.
const LEAST_CODE_LIFE_SECONDS: u64 = 2;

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

pub(super) fn generator(seed: &SecretString) -> Result<Totp> {
    let unreadable = || {
        Error::invalid(ErrorCode::InvalidSecret, "a totp secret is its seed in base32, or an otpauth:// URL")
            .at("value")
    };
    let url = Url::parse(seed.expose_secret()).ok();
    if url.as_ref().is_some_and(|url| !url.host_str().is_some_and(|kind| kind.eq_ignore_ascii_case("totp"))) {
        let message = "only otpauth://totp/ works; a counter-based (hotp) code would fall out of step";
        return Err(Error::invalid(ErrorCode::InvalidSecret, message).at("value"));
    }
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
    if base32.chars().all(|letter| letter.is_ascii_digit()) && (6..=8).contains(&base32.len()) {
        let message = "that is one code; give the seed that the portal shows beside its QR code when you set it up";
        return Err(Error::invalid(ErrorCode::InvalidSecret, message).at("value"));
    }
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
        assert!(generator(&"otpauth://hotp/portal?secret=GEZDGNBVGY3TQOJQ&counter=1".into()).is_err());
        assert!(generator(&"not base32!".into()).is_err());
        assert!(generator(&"234 567".into()).is_err());
    }
}
