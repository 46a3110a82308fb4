//! Cookies and web storage: what a saved login is made of.

use std::collections::BTreeMap;
use std::mem::take;

use chromiumoxide::cdp::browser_protocol::network::{Cookie, CookieParam, TimeSinceEpoch};
use chromiumoxide::cdp::browser_protocol::page::{
    AddScriptToEvaluateOnNewDocumentParams, RemoveScriptToEvaluateOnNewDocumentParams, ScriptIdentifier,
};
use chromiumoxide::cdp::browser_protocol::storage::{
    ClearCookiesParams, GetCookiesParams, GetCookiesReturns, SetCookiesParams,
};
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::task::JoinHandle;

use super::cdp::Cdp;
use super::error::{BrowserError, Result};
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
    origin: String,
    storage: WebStorage,
    session: String,
    /// `None` once it has run.
    script: Option<ScriptIdentifier>,
}

/// The page that was last asked for, and the cookies at that moment.
#[derive(Default)]
pub struct CookieWatch(Option<(String, JoinHandle<Result<GetCookiesReturns>>)>);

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
fn names_one_of(values: &[String], text: &str) -> bool {
    let text = percent_decode_str(text).decode_utf8_lossy();
    values.iter().filter(|value| !value.is_empty()).any(|value| {
        let is_apart = |(at, _): (usize, &str)| {
            !text[..at].ends_with(char::is_alphanumeric) && !text[at + value.len()..].starts_with(char::is_alphanumeric)
        };
        text == *value || (value.len() >= SHORTEST_WORD && text.match_indices(value.as_str()).any(is_apart))
    })
}

fn is_same(one: &CookieParam, other: &CookieParam) -> bool {
    (&one.name, &one.domain, &one.path, &one.partition_key)
        == (&other.name, &other.domain, &other.path, &other.partition_key)
}

impl Session {
    /// From now on, notes the cookies as each page is asked for.
    pub fn watch_cookies(&self) {
        self.update(|state| state.cookie_watch = Some(CookieWatch::default()));
    }

    /// Signing in may lead straight back to a record's page, whose own cookies are no part of the login. So if the
    /// page's address names one of `values`, this has the cookies from just before it. Ends the watch.
    pub async fn storage_before_page_of(&self, values: &[String]) -> Result<StorageState> {
        let mut storage = self.storage().await?;
        let (watch, url) = self.update(|state| (state.cookie_watch.take(), state.tab().map(|tab| tab.url.clone())));
        let mut parts = url.iter().flat_map(|url| url.split(['/', '?', '&', '=', '#']));
        if let Some(CookieWatch(Some((page, cookies)))) = watch
            && url.as_ref().is_some_and(|url| url.split('#').next() == Some(&page))
            && parts.any(|part| names_one_of(values, part) || names_one_of(values, &part.replace('+', " ")))
        {
            let cookies = self.answered(async { cookies.await.map_err(BrowserError::unavailable)? }).await?;
            storage.cookies = cookies.cookies.into_iter().map(settable).collect();
        }
        Ok(storage)
    }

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
