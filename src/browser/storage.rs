//! Cookies and web storage: what a saved login is made of.

use std::collections::BTreeMap;
use std::mem::take;

use chromiumoxide::cdp::browser_protocol::network::{Cookie, CookieParam, TimeSinceEpoch};
use chromiumoxide::cdp::browser_protocol::page::{
    AddScriptToEvaluateOnNewDocumentParams, RemoveScriptToEvaluateOnNewDocumentParams, ScriptIdentifier,
};
use chromiumoxide::cdp::browser_protocol::storage::{ClearCookiesParams, GetCookiesParams, SetCookiesParams};
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::cdp::Cdp;
use super::error::Result;
use super::navigate::BLANK;
use super::session::Session;
use super::state::{Document, State};

const SEED_SCRIPT: &str = include_str!("page/seed.js");
const SHORTEST_WORD: usize = 3;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct StorageState {
    cookies: Vec<CookieParam>,
    origins: BTreeMap<String, WebStorage>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct WebStorage {
    local: BTreeMap<String, String>,
    session: BTreeMap<String, String>,
}

/// A script that fills an origin's storage in its first document, before the page's scripts look.
pub struct Seed {
    origin: String,
    storage: WebStorage,
    session: String,
    /// `None` once it has run.
    script: Option<ScriptIdentifier>,
}

impl std::fmt::Debug for StorageState {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "StorageState({} cookies, {} origins)", self.cookies.len(), self.origins.len())
    }
}

impl StorageState {
    /// The cookies and items that `earlier` did not have, or had with another value.
    pub fn changes_since(mut self, earlier: &Self) -> Self {
        self.cookies
            .retain(|cookie| !earlier.cookies.iter().any(|was| is_same(was, cookie) && was.value == cookie.value));
        for (origin, storage) in &mut self.origins {
            let Some(was) = earlier.origins.get(origin) else { continue };
            storage.local.retain(|name, value| was.local.get(name) != Some(value));
            storage.session.retain(|name, value| was.session.get(name) != Some(value));
        }
        self
    }

    pub fn laid_over(mut self, base: &Self) -> Self {
        let kept = base.cookies.iter().filter(|was| !self.cookies.iter().any(|cookie| is_same(was, cookie)));
        self.cookies.extend(kept.cloned().collect::<Vec<_>>());
        for (origin, was) in &base.origins {
            let WebStorage { local, session } = self.origins.entry(origin.clone()).or_default();
            *local = was.local.clone().into_iter().chain(take(local)).collect();
            *session = was.session.clone().into_iter().chain(take(session)).collect();
        }
        self
    }

    /// Without the cookies and items that are one of `values`, or hold one as a word that no token would by chance.
    pub fn without(mut self, values: &[String]) -> Self {
        let names_one = |text: &str| {
            let text = percent_decode_str(text).decode_utf8_lossy();
            let is_word = |value: &str| {
                let is_apart = |(at, _): (usize, &str)| {
                    !text[..at].ends_with(char::is_alphanumeric)
                        && !text[at + value.len()..].starts_with(char::is_alphanumeric)
                };
                value.len() >= SHORTEST_WORD && text.match_indices(value).any(is_apart)
            };
            values.iter().any(|value| !value.is_empty() && (text == *value || is_word(value)))
        };
        self.cookies.retain(|cookie| !names_one(&cookie.value));
        for items in self.origins.values_mut().flat_map(|storage| [&mut storage.local, &mut storage.session]) {
            items.retain(|_, value| !names_one(value));
        }
        self
    }
}

fn is_same(one: &CookieParam, other: &CookieParam) -> bool {
    (&one.name, &one.domain, &one.path, &one.partition_key)
        == (&other.name, &other.domain, &other.path, &other.partition_key)
}

impl Session {
    /// Every cookie, and the web storage of the origins that the current tab shows or was restored with.
    pub async fn storage(&self) -> Result<StorageState> {
        let cookies = self.context.cdp.send("", GetCookiesParams { browser_context_id: Some(self.context.id.clone()) });
        let mut origins: BTreeMap<_, _> =
            self.state(|state| state.seeds.iter().map(|seed| (seed.origin.clone(), seed.storage.clone())).collect());
        self.top_document().await?;
        for (document, storage) in self.ask_all::<WebStorage>("storage").await? {
            if document.origin.starts_with("http") && storage != WebStorage::default() {
                origins.insert(document.origin, storage);
            }
        }
        let cookies = self.answered(cookies).await?.cookies.into_iter().map(settable).collect();
        Ok(StorageState { cookies, origins })
    }

    /// Leaves the current page and takes on a saved login, which the next navigation finds in place.
    pub async fn restore(&self, login: StorageState) -> Result<()> {
        if self.state(|state| state.tab().is_some_and(|tab| tab.url != BLANK)) {
            self.navigate(BLANK).await?;
        }
        let (cdp, browser_context_id) = (&self.context.cdp, Some(self.context.id.clone()));
        let session = self.top_document().await?.session;
        self.update(|state| state.seeds.drain(..).for_each(|mut seed| seed.retire(cdp)));
        if !self.state(State::is_unused) {
            self.answered(cdp.send("", ClearCookiesParams { browser_context_id: browser_context_id.clone() })).await?;
        }
        if !login.cookies.is_empty() {
            self.answered(cdp.send("", SetCookiesParams { cookies: login.cookies, browser_context_id })).await?;
        }
        for (origin, storage) in login.origins {
            let source = format!("{{ {SEED_SCRIPT}\nseedStorage({}, {}); }}", json!(origin), json!(storage));
            let script =
                self.answered(self.send(AddScriptToEvaluateOnNewDocumentParams::new(source))).await?.identifier;
            self.update(|state| {
                state.seeds.push(Seed { origin, storage, session: session.clone(), script: Some(script) })
            });
        }
        Ok(())
    }
}

impl Seed {
    pub fn retire(&mut self, cdp: &Cdp) {
        if let Some(script) = self.script.take() {
            cdp.post(&self.session, RemoveScriptToEvaluateOnNewDocumentParams::new(script));
        }
    }
}

/// Seeding again would undo what the page has stored or removed since.
pub fn retire_seeds(state: &mut State, cdp: &Cdp, document: &Document) {
    let spent = |seed: &&mut Seed| seed.origin == document.origin && seed.session == document.session;
    state.seeds.iter_mut().filter(spent).for_each(|seed| seed.retire(cdp));
}

fn settable(cookie: Cookie) -> CookieParam {
    CookieParam {
        domain: Some(cookie.domain),
        path: Some(cookie.path),
        secure: Some(cookie.secure),
        http_only: Some(cookie.http_only),
        same_site: cookie.same_site,
        expires: (!cookie.session).then(|| TimeSinceEpoch::new(cookie.expires)),
        partition_key: cookie.partition_key,
        ..CookieParam::new(cookie.name, cookie.value)
    }
}
