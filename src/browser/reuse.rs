//! Hands a context from one run of a series to the next.
//!
//! A new context costs more than a short run: a process, its fonts, its compiled scripts and its connections. Those
//! stay. Whatever a page could have stored does not, nor the cache: any file may depend on the session that fetched it.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::Mutex;
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::emulation::SetScriptExecutionDisabledParams;
use chromiumoxide::cdp::browser_protocol::network::{ClearBrowserCacheParams, CookieParam, SetCacheDisabledParams};
use chromiumoxide::cdp::browser_protocol::page::{NavigateParams, ResetNavigationHistoryParams};
use chromiumoxide::cdp::browser_protocol::storage::{ClearDataForOriginParams, GetCookiesParams, SetCookiesParams};
use chromiumoxide::cdp::js_protocol::runtime::EvaluateParams;
use futures::future::try_join_all;
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::context::Context;
use super::error::{BrowserError, Result};
use super::lock;
use super::navigate::BLANK;
use super::state::State;

const MAX_KEPT: usize = 8;
const KEPT_FOR: Duration = Duration::from_secs(60);
/// The next run may be waiting, and a new context is then the quicker way.
const SCRUB_TIMEOUT: Duration = Duration::from_secs(1);
const ANSWER_PATIENCE: Duration = Duration::from_millis(100);

/// The contexts that wait for another run of their series, oldest first.
#[derive(Default)]
pub struct Kept(Mutex<VecDeque<Offer>>);

struct Offer {
    series: String,
    /// Takes the address to send the context to, once it has been scrubbed.
    claim: oneshot::Sender<oneshot::Sender<Context>>,
}

impl Kept {
    pub fn keep(&self, series: String, mut context: Context) {
        if !context.counts_another_run() {
            return;
        }
        let (claim, claimed) = oneshot::channel();
        let mut offers = lock(&self.0);
        offers.retain(|offer| !offer.claim.is_closed());
        if offers.len() == MAX_KEPT {
            offers.pop_front();
        }
        offers.push_back(Offer { series, claim });
        tokio::spawn(async move {
            timeout(SCRUB_TIMEOUT, context.scrub()).await.ok()?.ok()?;
            timeout(KEPT_FOR, claimed).await.ok()?.ok()?.send(context).ok()
        });
    }

    pub async fn take(&self, series: &str) -> Option<Context> {
        loop {
            let Offer { claim, .. } = {
                let mut offers = lock(&self.0);
                let oldest = offers.iter().position(|offer| offer.series == series)?;
                offers.remove(oldest)?
            };
            let (address, sent) = oneshot::channel();
            claim.send(address).ok();
            if let Ok(context) = sent.await
                && context.is_sound()
            {
                return Some(context);
            }
        }
    }
}

impl Context {
    /// Leaves one blank tab, with no history, cookies or storage. Fails where that cannot be made sure of.
    async fn scrub(&mut self) -> Result<()> {
        let cdp = &self.cdp;
        // The page gets no last word: no timer, no unload handler.
        let sessions: Vec<_> = self.state.borrow().sessions.keys().cloned().collect();
        try_join_all(sessions.iter().map(|session| cdp.send(session, SetScriptExecutionDisabledParams::new(true))))
            .await?;
        timeout(ANSWER_PATIENCE, self.until(|state| state.traces.unanswered.is_empty().then_some(()))).await.ok();
        let last =
            Some(self.state.borrow()).filter(|state| can_be_scrubbed(state)).and_then(|state| state.top_document());
        let last = last.ok_or_else(not_scrubbed)?;
        let tab = &last.session;

        cdp.send(tab, NavigateParams::new(BLANK)).await?;
        self.until(|state| {
            let is_blank = state.tab().is_some_and(|tab| tab.url == BLANK && !tab.parsing);
            state.top_document().filter(|document| is_blank && *document != last)
        })
        .await?;
        tokio::try_join!(
            cdp.send(tab, ClearBrowserCacheParams::default()),
            // That leaves the renderer's own cache of scripts and images, which switching it off empties.
            cdp.send(tab, SetCacheDisabledParams::new(true)),
            cdp.send(tab, SetCacheDisabledParams::new(false)),
            cdp.send(tab, ResetNavigationHistoryParams::default()),
            cdp.send(tab, SetScriptExecutionDisabledParams::new(false)),
            cdp.send(tab, EvaluateParams::new("window.name = ''")),
            self.clear_storage(tab),
        )?;
        let mut is_clean = false;
        self.state.send_modify(|state| {
            is_clean = can_be_scrubbed(state);
            state.seeds.iter_mut().for_each(|seed| seed.retire(cdp));
            *state = State {
                context: take(&mut state.context),
                folder: take(&mut state.folder),
                flights: take(&mut state.flights),
                mode: state.mode,
                tabs: take(&mut state.tabs),
                current: take(&mut state.current),
                sessions: take(&mut state.sessions),
                documents: take(&mut state.documents),
                broken: state.broken.take(),
                ..State::default()
            };
        });
        is_clean.then_some(()).ok_or_else(not_scrubbed)
    }

    /// Chromium takes `*` for every origin, but does not promise to. So the first time, a stranger's cookie must go too.
    async fn clear_storage(&self, tab: &str) -> Result<()> {
        let (is_first, browser_context_id) = (self.runs == 1, Some(self.id.clone()));
        if is_first {
            let cookies = vec![CookieParam { domain: Some("scrub.invalid".into()), ..CookieParam::new("left", "1") }];
            self.cdp.send("", SetCookiesParams { cookies, browser_context_id: browser_context_id.clone() }).await?;
        }
        self.cdp.send(tab, ClearDataForOriginParams::new("*", "all")).await?;
        if is_first && !self.cdp.send("", GetCookiesParams { browser_context_id }).await?.cookies.is_empty() {
            return Err(not_scrubbed());
        }
        Ok(())
    }
}

fn can_be_scrubbed(state: &State) -> bool {
    state.asking_tab().is_none() && state.transfers.is_empty() && state.traces.can_be_wiped()
}

fn not_scrubbed() -> BrowserError {
    BrowserError::unavailable("the context cannot be used again")
}
