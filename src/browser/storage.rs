//! Cookies and web storage: what a saved login is made of.

use std::collections::BTreeMap;
use std::mem::take;

use chromiumoxide::cdp::browser_protocol::network::CookieParam;
use chromiumoxide::cdp::browser_protocol::page::{RemoveScriptToEvaluateOnNewDocumentParams, ScriptIdentifier};
use chromiumoxide::cdp::browser_protocol::storage::{GetCookiesParams, GetCookiesReturns};
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use tokio::task::JoinHandle;

use super::cdp::Cdp;
use super::error::Result;

const SHORTEST_WORD: usize = 3;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct StorageState {
    pub(super) cookies: Vec<CookieParam>,
    pub(super) origins: BTreeMap<String, WebStorage>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct WebStorage {
    local: Items,
    session: Items,
    /// IndexedDB, in the form of `page/databases.js`.
    #[serde(default)]
    databases: Items,
}

type Items = BTreeMap<String, String>;

impl WebStorage {
    fn areas(&self) -> [&Items; 3] {
        [&self.local, &self.session, &self.databases]
    }

    fn areas_mut(&mut self) -> [&mut Items; 3] {
        [&mut self.local, &mut self.session, &mut self.databases]
    }
}

/// A script that fills an origin's storage in its first document, before the page's scripts look.
pub struct Seed {
    pub origin: String,
    pub storage: WebStorage,
    pub session: String,
    /// `None` once it has run.
    pub script: Option<ScriptIdentifier>,
}

/// The page that was last asked for, and the cookies at that moment.
#[derive(Default)]
pub struct CookieWatch(pub Option<(String, JoinHandle<Result<GetCookiesReturns>>)>);

impl CookieWatch {
    pub fn page_asked_for(&mut self, cdp: &Cdp, context: &str, url: &str) {
        let cookies = cdp.send("", GetCookiesParams { browser_context_id: Some(context.to_owned().into()) });
        self.0 = Some((url.to_owned(), tokio::spawn(cookies)));
    }
}

impl std::fmt::Debug for StorageState {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "StorageState({} cookies, {} origins)", self.cookies.len(), self.origins.len())
    }
}

impl StorageState {
    /// Whether both have the same cookies and items, whenever those expire.
    pub fn holds_the_same_as(&self, other: &Self) -> bool {
        let is_in_other = |own: &CookieParam| other.cookies.iter().any(|it| is_same(own, it) && own.value == it.value);
        self.origins == other.origins
            && self.cookies.len() == other.cookies.len()
            && self.cookies.iter().all(is_in_other)
    }

    /// The cookies and items that `earlier` did not have, or had with another value.
    pub fn changes_since(mut self, earlier: &Self) -> Self {
        self.cookies
            .retain(|cookie| !earlier.cookies.iter().any(|was| is_same(was, cookie) && was.value == cookie.value));
        for (origin, storage) in &mut self.origins {
            let Some(was) = earlier.origins.get(origin) else { continue };
            for (items, was) in storage.areas_mut().into_iter().zip(was.areas()) {
                items.retain(|name, value| was.get(name) != Some(value) || is_a_schema(name));
            }
        }
        self
    }

    pub fn laid_over(mut self, base: &Self) -> Self {
        let kept = base.cookies.iter().filter(|was| !self.cookies.iter().any(|cookie| is_same(was, cookie)));
        self.cookies.extend(kept.cloned().collect::<Vec<_>>());
        for (origin, was) in &base.origins {
            for (items, was) in self.origins.entry(origin.clone()).or_default().areas_mut().into_iter().zip(was.areas())
            {
                *items = was.clone().into_iter().chain(take(items)).collect();
            }
        }
        self
    }

    /// Without the cookies and items that name one of `values`.
    pub fn without(mut self, values: &[String]) -> Self {
        self.cookies.retain(|cookie| !names_one_of(values, &cookie.value));
        for items in self.origins.values_mut().flat_map(WebStorage::areas_mut) {
            items.retain(|name, value| is_a_schema(name) || !names_one_of(values, value));
        }
        self
    }
}

/// A database's records cannot be put back without it.
fn is_a_schema(name: &str) -> bool {
    serde_json::from_str::<[String; 1]>(name).is_ok()
}

/// Whether the text is one of `values`, or holds one as a word that no token would by chance.
pub fn names_one_of(values: &[String], text: &str) -> bool {
    let text = percent_decode_str(text).decode_utf8_lossy();
    values.iter().filter(|value| !value.is_empty()).any(|value| {
        let is_separate = |(at, _): (usize, &str)| {
            !text[..at].ends_with(char::is_alphanumeric) && !text[at + value.len()..].starts_with(char::is_alphanumeric)
        };
        text == *value || (value.len() >= SHORTEST_WORD && text.match_indices(value.as_str()).any(is_separate))
    })
}

fn is_same(one: &CookieParam, other: &CookieParam) -> bool {
    (&one.name, &one.domain, &one.path, &one.partition_key)
        == (&other.name, &other.domain, &other.path, &other.partition_key)
}

impl Seed {
    pub fn retire(&mut self, cdp: &Cdp) {
        if let Some(script) = self.script.take() {
            cdp.post(&self.session, RemoveScriptToEvaluateOnNewDocumentParams::new(script));
        }
    }
}
