//! One-time codes that come by e-mail or text message, and that a mail rule or a gateway pushes to Legwork.

use std::slice::from_ref;
use std::sync::LazyLock;
use std::time::Duration;

use itertools::Itertools;
use legwork_jobs::Signals;
use regex::Regex;
use schemars::JsonSchema;
use secrecy::ExposeSecret;
use serde::Deserialize;
use tokio::time::Instant;
use uuid::Uuid;

use super::Cipher;
use super::stored::{self, SecretKind, Selection};
use crate::error::{Error, ErrorCode, Result};
use crate::tenancy::{Db, Tenant, Tx};

const MAX_CODE_BYTES: usize = 100;
const USUAL_DIGITS: usize = 6;

/// Other fields, such as a gateway's own, are passed over.
#[derive(Deserialize, JsonSchema)]
#[schemars(example = serde_json::json!({"text": "Your code is 481 516. It expires in 10 minutes."}))]
pub struct PushedCode {
    /// The code itself.
    pub code: Option<String>,
    /// Or the whole message, in which the code is then found.
    pub text: Option<String>,
}

/// It replaces any code that no run has taken.
pub async fn push(tx: &mut Tx, cipher: &Cipher, name: &String, pushed: PushedCode) -> Result<()> {
    let secret = stored::load(tx, cipher, Selection { names: from_ref(name), ..Selection::default() }).await?.pop();
    let secret = secret.ok_or_else(|| Error::not_found("secret"))?;
    if secret.kind != SecretKind::PushedCode {
        return Err(Error::conflict(ErrorCode::WrongKind, "only a secret of the kind `pushed_code` takes codes"));
    }
    let code = match (pushed.code, pushed.text) {
        (Some(code), _) => code.trim().to_owned(),
        (None, Some(text)) => code_in(&text, pattern(secret.value.expose_secret())?.as_ref())?,
        (None, None) => String::new(),
    };
    if !(1..=MAX_CODE_BYTES).contains(&code.len()) {
        let message = format!("give the `code`, of up to {MAX_CODE_BYTES} bytes, or the message's `text`");
        return Err(Error::invalid(ErrorCode::InvalidRequest, message).at("code"));
    }
    let organization_id = tx.tenant().organization_id();
    let sealed = cipher.seal(organization_id, code.as_bytes());
    let stored = sqlx::query!("UPDATE secrets SET pushed_code = $2, pushed_at = now() WHERE name = $1", name, sealed);
    stored.execute(&mut **tx).await?;
    Ok(legwork_jobs::notify(&mut **tx, topic(organization_id, name)).await?)
}

/// Takes a code that was pushed after `since`, for this run alone. `None` if none comes within `patience`.
pub async fn wait_for(
    (db, cipher, signals): (&Db, &Cipher, &Signals),
    tenant: Tenant,
    name: &str,
    since: Instant,
    patience: Duration,
) -> Result<Option<String>> {
    let take = || async move {
        let mut tx = db.begin(tenant).await?;
        let taken = sqlx::query_scalar!(
            r#"UPDATE secrets SET pushed_code = NULL
               FROM (SELECT pushed_code AS code FROM secrets WHERE name = $1 FOR UPDATE) AS earlier
               WHERE name = $1 AND code IS NOT NULL AND pushed_at > now() - make_interval(secs => $2)
               RETURNING code AS "code!""#,
            name,
            since.elapsed().as_secs_f64(),
        );
        let taken = taken.fetch_optional(&mut *tx).await?;
        tx.commit().await?;
        Ok::<_, Error>(taken)
    };
    let taken = signals.wait_until(topic(tenant.organization_id(), name), patience, take, Option::is_some).await?;
    let Some(sealed) = taken else { return Ok(None) };
    String::from_utf8(cipher.open(tenant.organization_id(), &sealed)?).map(Some).map_err(Error::internal)
}

fn topic(organization_id: Uuid, name: &str) -> Uuid {
    Uuid::new_v5(&organization_id, name.as_bytes())
}

pub(super) fn pattern(text: &str) -> Result<Option<Regex>> {
    let refuse =
        |error| Error::invalid(ErrorCode::InvalidSecret, format!("not a regular expression: {error}")).at("value");
    (!text.is_empty()).then(|| Regex::new(text).map_err(refuse)).transpose()
}

/// A wrong code counts against the account, so a message with two candidates is refused.
fn code_in(text: &str, pattern: Option<&Regex>) -> Result<String> {
    /// A run of digits with what joins them, so that a date, a price or a phone number stays whole.
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[#=+/]?(?-u:\b)[0-9]+(?:[ .,:/-][0-9]+)*(?-u:\b)").expect("a valid expression"));
    static CODE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(?:[0-9]{4,8}|[0-9]{3}[ -][0-9]{3})$").expect("a valid expression"));
    let mut codes: Vec<String> = match pattern {
        Some(pattern) => pattern
            .captures_iter(text)
            .map(|found| found.get(1).map_or(&found[0], |it| it.as_str()).to_owned())
            .collect(),
        None => {
            let codes = NUMBER.find_iter(text).map(|number| number.as_str()).filter(|number| CODE.is_match(number));
            codes.map(|code| code.replace([' ', '-'], "")).collect()
        }
    };
    if pattern.is_none() && codes.iter().any(|code| code.len() == USUAL_DIGITS) {
        codes.retain(|code| code.len() == USUAL_DIGITS);
    }
    codes.into_iter().unique().exactly_one().map_err(|found| {
        let message = format!(
            "the text has {} possible codes; send `code`, or store the secret with a regular expression that finds it",
            found.count()
        );
        Error::invalid(ErrorCode::CodeNotFound, message).at("text")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_code_is_told_from_dates_phone_numbers_and_colours() {
        let code = |text: &str| code_in(text, None).ok();
        assert_eq!(code("On 2027-01-04 10:15 your code is 481 516. Call +1 555 0100. © 2027").unwrap(), "481516");
        assert_eq!(code("<p style='color:#333333'>G-204863 ist Ihr Code</p>").unwrap(), "204863");
        assert_eq!(code("認証コードは7391です").unwrap(), "7391");
        assert_eq!([code("Order 100234, code 481516"), code("Welcome")], [None, None]);
        assert_eq!(code_in("Ref 100234, code: K7-XQ2", Regex::new(r"code: (\S+)").ok().as_ref()).unwrap(), "K7-XQ2");
    }
}
