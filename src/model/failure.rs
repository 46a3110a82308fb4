//! Why a call failed, in our own words. Providers' messages and genai's errors quote prompts and keys, so of theirs
//! only statuses and error codes are passed on.

use std::time::Duration;

use chrono::{DateTime, Utc};
use genai::webc;
use itertools::Itertools;
use reqwest::header::HeaderMap;
use serde_json::Value;

use crate::error::ErrorCode;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ModelError {
    pub code: ErrorCode,
    pub message: String,
    /// The wait that the provider asked for. Callers get it only if it is longer than a retry waits.
    pub retry_after: Option<Duration>,
}

impl ModelError {
    pub(super) fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), retry_after: None }
    }

    pub(super) fn bad_reply(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::ModelBadReply, message)
    }

    /// Whether the same call may succeed later.
    pub fn is_transient(&self) -> bool {
        matches!(
            self.code,
            ErrorCode::ModelRateLimited
                | ErrorCode::ModelTimeout
                | ErrorCode::ModelUnavailable
                | ErrorCode::ModelBlankReply
        )
    }
}

/// By these an error's body says that waiting will not help: money or a day's allowance has run out.
const QUOTA_SIGNS: [&str; 10] = [
    "insufficient_quota",
    "credit_balance",
    "credit balance",
    "available credits",
    "spend_limit",
    "spending limit",
    "usage limit",
    "quota_exceeded",
    "perday",
    "per day",
];
const CONTEXT_SIGNS: [&str; 7] = [
    "context_length",
    "context length",
    "context window",
    "prompt is too long",
    "maximum prompt length",
    "input token count",
    "request_too_large",
];
const UNKNOWN_MODEL_SIGNS: [&str; 5] =
    ["model_not_found", "model not found", "model not exist", "invalid model", "invalid_model"];
const SAFETY_SIGNS: [&str; 5] = ["safety", "content_filter", "content_policy", "prohibited_content", "spii"];
const TOO_LONG: &str = "cannot hold the page in its context: choose a model with a longer one";
const MAX_CODE_LENGTH: usize = 48;

pub fn of_call(error: &genai::Error) -> ModelError {
    let not_an_api =
        || ModelError::new(ErrorCode::ModelUnavailable, "answered with something other than its API's JSON");
    match error {
        genai::Error::WebModelCall { webc_error, .. } => match webc_error {
            webc::Error::ResponseFailedStatus { status, body, headers } => of_status(status.as_u16(), headers, body),
            webc::Error::Reqwest(error) if error.is_connect() => {
                ModelError::new(ErrorCode::ModelUnavailable, "cannot be reached")
            }
            webc::Error::Reqwest(error) if error.is_timeout() => {
                ModelError::new(ErrorCode::ModelTimeout, "did not answer within LEGWORK_MODEL_TIMEOUT")
            }
            webc::Error::Reqwest(_) => ModelError::new(ErrorCode::ModelUnavailable, "broke off the connection"),
            _ => not_an_api(),
        },
        genai::Error::ChatResponseGeneration { response_body, .. } => in_body(response_body).unwrap_or_else(not_an_api),
        _ => ModelError::new(ErrorCode::ModelRejected, "cannot be sent this request"),
    }
}

/// The failure that the body of an HTTP 200 reports, if it does.
pub fn in_body(body: &Value) -> Option<ModelError> {
    let error = [&body["error"], &body["errors"][0]].into_iter().find(|error| !error.is_null())?;
    let (code, what) = match error.to_string() {
        text if has_sign(&text, &QUOTA_SIGNS) => (ErrorCode::ModelQuota, "is out of credit or quota"),
        text if has_sign(&text, &SAFETY_SIGNS) => (ErrorCode::ModelRefused, "refused to answer"),
        _ => (ErrorCode::ModelUnavailable, "reported a failure"),
    };
    Some(ModelError::new(code, format!("{what}{}", noted(&codes(error)))))
}

pub fn of_status(status: u16, headers: &HeaderMap, body: &str) -> ModelError {
    let json: Value = serde_json::from_str(body).unwrap_or_default();
    let (code, what) = match status {
        400..500 if status == 402 || has_sign(body, &QUOTA_SIGNS) => {
            (ErrorCode::ModelQuota, "is out of credit or quota")
        }
        // Gemini and xAI answer a wrong key with 400.
        400..500 if matches!(status, 401 | 403) || has_sign(body, &["api key", "api_key"]) && status == 400 => {
            (ErrorCode::ModelUnauthorized, "did not accept the key")
        }
        400..500 if status == 413 || (status != 429 && has_sign(body, &CONTEXT_SIGNS)) => {
            (ErrorCode::ModelTooLong, TOO_LONG)
        }
        400..500 if status == 404 || has_sign(body, &UNKNOWN_MODEL_SIGNS) => {
            (ErrorCode::ModelUnknownModel, "was not found: check the model's name and the base URL")
        }
        _ if header(headers, "x-should-retry") == Some("false") => {
            (ErrorCode::ModelRejected, "failed, and asks for no retry")
        }
        429 => (ErrorCode::ModelRateLimited, "is limiting the rate of requests"),
        408 | 409 | 500.. => (ErrorCode::ModelUnavailable, "is unavailable"),
        300..400 => (ErrorCode::ModelRejected, "answered with a redirect: check the base URL"),
        _ => (
            ErrorCode::ModelRejected,
            "rejected the request: check that the model takes this LEGWORK_MODEL_JSON, LEGWORK_MODEL_VISION and \
             LEGWORK_MODEL_MAX_TOKENS",
        ),
    };
    let message = format!("{what}; HTTP {status}{}", noted(&codes(&json["error"])));
    ModelError { code, message, retry_after: retry_after(headers, &json) }
}

/// Those of a provider's words that are plain codes, in brackets.
pub fn noted(words: &[&str]) -> String {
    let is_code = |word: &&&str| {
        (1..=MAX_CODE_LENGTH).contains(&word.len()) && word.chars().all(|c| c.is_ascii_alphabetic() || c == '_')
    };
    match words.iter().filter(is_code).unique().join(", ") {
        codes if codes.is_empty() => codes,
        codes => format!(" ({codes})"),
    }
}

fn codes(error: &Value) -> Vec<&str> {
    ["type", "code", "status", "param"].iter().filter_map(|field| error[field].as_str()).collect()
}

fn has_sign(text: &str, signs: &[&str]) -> bool {
    let text = text.to_lowercase();
    signs.iter().any(|sign| text.contains(sign))
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

fn retry_after(headers: &HeaderMap, body: &Value) -> Option<Duration> {
    let seconds = |text: &str| Duration::try_from_secs_f64(text.parse().ok()?).ok();
    let until = |date: &str| {
        Some((DateTime::parse_from_rfc2822(date).ok()?.to_utc() - Utc::now()).to_std().unwrap_or_default())
    };
    let in_details = || {
        let details = body["error"]["details"].as_array()?;
        details.iter().find_map(|detail| seconds(detail["retryDelay"].as_str()?.strip_suffix('s')?))
    };
    (header(headers, "retry-after-ms").and_then(seconds).map(|delay| delay / 1000))
        .or_else(|| header(headers, "retry-after").and_then(|text| seconds(text).or_else(|| until(text))))
        .or_else(in_details)
}
