//! The secrets of one run. Everything else in the engine sees `{{name}}`; the value goes in as the input is sent.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use secrecy::ExposeSecret;
use tokio::time::Instant;

use super::attempt::Attempt;
use super::failure::persistently;
use crate::error::{ErrorCode, Result};
use crate::runs::RunError;
use crate::runs::steps::StepRecord;
use crate::secrets::stored::{self, Secret, SecretKind, Selection};
use crate::secrets::{pushed, totp};
use crate::workflow::{Element, Redactor, SecretUse, validation};

static ONE_TIME_FIELD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)one.?time|(\b|_)(t?otp|2fa|mfa)(\b|_)|two.?factor|authenticator|passcode|(verification|authentication) code").unwrap()
});

enum Source {
    /// Came with the request, or from the caller.
    Given(String),
    Stored(Secret),
}

pub struct Keyring {
    sources: BTreeMap<String, Source>,
    pub redactor: Redactor,
    pub used: Vec<SecretUse>,
    /// A secret became known only when it was typed, so earlier steps may hold it.
    pub learned_late: bool,
    /// Codes pushed before this are not taken, since they were sent for another sign-in.
    pub takes_codes_since: Instant,
}

impl Keyring {
    pub fn new() -> Self {
        let (sources, redactor, used) = Default::default();
        Self { sources, redactor, used, learned_late: false, takes_codes_since: Instant::now() }
    }

    pub fn give(&mut self, name: &str, value: &str) {
        self.redactor.add(name, value);
        self.sources.insert(name.to_owned(), Source::Given(value.to_owned()));
    }

    pub fn has(&self, name: &str) -> bool {
        self.sources.contains_key(name)
    }

    pub fn names(&self) -> Vec<String> {
        self.sources.keys().cloned().collect()
    }

    pub fn redact_error(&self, mut error: RunError) -> RunError {
        self.redactor.text(&mut error.message);
        error
    }

    pub fn redact_step(&self, step: &mut StepRecord) {
        self.redactor.url(&mut step.url);
        let error = step.error.as_mut().map(|error| &mut error.message);
        step.changes.iter_mut().chain([&mut step.observation]).chain(error).for_each(|text| self.redactor.text(text));
        step.extracted.iter_mut().for_each(|value| self.redactor.json(value));
        step.action.iter_mut().for_each(|action| self.redactor.action(action));
    }

    /// What tells this secret from another account's, without using up a one-time code.
    pub fn identity(&self, name: &str) -> Option<&str> {
        match self.sources.get(name)? {
            Source::Given(value) => Some(value),
            Source::Stored(secret) => Some(secret.value.expose_secret()),
        }
    }

    /// Takes in the stored secrets that `slots` name (slot, then stored name), and all those for `origin`.
    pub async fn load(
        &mut self,
        attempt: Attempt<'_>,
        slots: &[(String, String)],
        origin: Option<&str>,
    ) -> Result<(), RunError> {
        let names: Vec<_> = slots.iter().filter(|(slot, _)| !self.has(slot)).map(|(_, name)| name.clone()).collect();
        if names.is_empty() && origin.is_none() {
            return Ok(());
        }
        let runs = &attempt.engine.runs;
        let wanted = Selection { names: &names, origin, ..Selection::default() };
        let load = || async { stored::load(&mut runs.db.begin(attempt.tenant).await?, &runs.cipher, wanted).await };
        for secret in persistently(load).await? {
            let mut its_slots: Vec<_> =
                slots.iter().filter(|(_, name)| *name == secret.name).map(|(slot, _)| slot).collect();
            if its_slots.is_empty() {
                its_slots.push(&secret.name);
            }
            for slot in its_slots {
                if secret.kind == SecretKind::Password {
                    self.redactor.add(slot, secret.value.expose_secret());
                }
                self.sources.entry(slot.clone()).or_insert_with(|| Source::Stored(secret.clone()));
            }
        }
        Ok(())
    }

    /// Makes a secret of a text that is about to be typed into a field for one, and gives its name.
    pub fn adopt(&mut self, field: &Element, text: &str) -> Option<String> {
        let one_time = is_for_one_time_code(field);
        if text.is_empty() || !(one_time || field.is_password()) {
            return None;
        }
        self.adopt_text(text, one_time)
    }

    pub fn adopt_text(&mut self, text: &str, one_time: bool) -> Option<String> {
        let stem = if one_time { "one_time_code" } else { "password" };
        let known = self.sources.keys().find(|name| self.identity(name) == Some(text)).cloned();
        let free =
            || (1..).map(|n| if n == 1 { stem.to_owned() } else { format!("{stem}_{n}") }).find(|name| !self.has(name));
        let name = known.or_else(free)?;
        if !self.has(&name) {
            self.give(&name, text);
            self.learned_late = true;
            self.used.push(SecretUse { name: name.clone(), stored: false, one_time });
        }
        Some(name)
    }

    /// The text to send for a secret, to the page at `url`.
    pub async fn reveal(&mut self, attempt: Attempt<'_>, name: &str, url: &str) -> Result<String, RunError> {
        let secret = match self.sources.get(name) {
            Some(Source::Given(value)) => return Ok(value.clone()),
            Some(Source::Stored(secret)) => secret,
            None => return Err(missing(name)),
        };
        let origin = validation::origin_of(url).unwrap_or_default();
        if !secret.origins.contains(&origin) {
            let message =
                format!("the secret `{}` may be typed at {}, not at {origin}", secret.name, secret.origins.join(", "));
            return Err(RunError::new(ErrorCode::SecretNotAllowed, message));
        }
        let one_time = secret.kind != SecretKind::Password;
        if self.used.iter().all(|used| used.name != name) {
            self.used.push(SecretUse { name: name.to_owned(), stored: true, one_time });
        }
        if !one_time {
            return Ok(secret.value.expose_secret().to_owned());
        }
        let code = match secret.kind {
            SecretKind::PushedCode => wait_for_code(attempt, &secret.name, self.takes_codes_since).await?,
            _ => persistently(|| totp::unused_code(&attempt.engine.runs.db, attempt.tenant, secret)).await?,
        };
        self.redactor.add(name, &code);
        Ok(code)
    }
}

async fn wait_for_code(attempt: Attempt<'_>, name: &str, since: Instant) -> Result<String, RunError> {
    let runs = &attempt.engine.runs;
    let patience = runs.settings.caller_timeout();
    let wait = || pushed::wait_for((&runs.db, &runs.cipher, &runs.signals), attempt.tenant, name, since, patience);
    persistently(wait).await?.ok_or_else(|| {
        let message = format!("no code was pushed to the secret `{name}` within {} s", patience.as_secs());
        RunError::new(ErrorCode::CodeNotReceived, message)
    })
}

pub fn missing(name: &str) -> RunError {
    RunError::new(ErrorCode::SecretMissing, format!("`{name}` was not given, and no stored secret fills it"))
}

pub fn is_for_one_time_code(field: &Element) -> bool {
    let attributes = ["autocomplete", "name", "id"].map(|name| field.attribute(name));
    [field.name.as_str(), &field.label].into_iter().chain(attributes).any(|text| ONE_TIME_FIELD.is_match(text))
}
