//! Takes a login out of a session, and puts one into it.

use std::collections::BTreeMap;

use chromiumoxide::cdp::browser_protocol::network::{Cookie, CookieParam, TimeSinceEpoch};
use chromiumoxide::cdp::browser_protocol::page::AddScriptToEvaluateOnNewDocumentParams;
use chromiumoxide::cdp::browser_protocol::storage::{ClearCookiesParams, GetCookiesParams, SetCookiesParams};
use serde_json::json;

use super::error::{BrowserError, Result};
use super::session::Session;
use super::state::State;
use super::storage::{CookieWatch, Seed, StorageState, WebStorage, names_one_of};
use super::urls::BLANK;

const SEED_SCRIPT: &str = include_str!("page/seed.js");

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
