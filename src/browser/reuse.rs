//! Hands a context from one run of a series to the next.
//!
//! A new context costs more than a short run: a process, its fonts, its compiled scripts and its connections. Those
//! stay. Whatever a page could have stored does not. The rows of a batch also share static files, and one may leave its
//! page open for the next.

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
use uuid::Uuid;

use super::context::Context;
use super::error::{BrowserError, Result};
use super::lock::lock;
use super::state::{Effects, State};
use super::traffic::Traffic;
use super::urls::BLANK;

const MAX_KEPT: usize = 8;
const KEPT_FOR: Duration = Duration::from_secs(60);
/// The next run may be waiting, and a new context is then the quicker way.
const SCRUB_TIMEOUT: Duration = Duration::from_secs(1);
const ANSWER_PATIENCE: Duration = Duration::from_millis(100);
/// A batch's next row comes at once, or is not coming here.
const PAGE_STAYS_OPEN_FOR: Duration = Duration::from_secs(2);
/// The cache is emptied after this many rows, so that a portal's new release is noticed.
const RUNS_PER_CACHE: usize = 200;

/// Runs that act for the same person on the same site, and so may follow each other in one context.
#[derive(Clone)]
pub struct Series {
    pub name: String,
    pub shares_static_files: bool,
    /// Takes only an open page that this run left, which was the last in the login's session.
    pub follows: Option<Uuid>,
}

/// The contexts that wait for another run of their series, oldest first.
#[derive(Default)]
pub struct Kept(Mutex<VecDeque<Offer>>);

struct Offer {
    series: String,
    open_page_of: Option<Uuid>,
    /// Takes the address to send the context to, once it is ready.
    claim: oneshot::Sender<oneshot::Sender<Context>>,
}

impl Kept {
    pub fn keep(&self, series: Series, mut context: Context) {
        if !context.counts_another_run() {
            return;
        }
        let (claim, mut claimed) = oneshot::channel::<oneshot::Sender<Context>>();
        let mut offers = lock(&self.0);
        offers.retain(|offer| !offer.claim.is_closed());
        if offers.len() == MAX_KEPT {
            offers.pop_front();
        }
        offers.push_back(Offer { series: series.name, open_page_of: context.open_page_of, claim });
        tokio::spawn(async move {
            let mut taker = None;
            if context.open_page_of.is_some() {
                taker = timeout(PAGE_STAYS_OPEN_FOR, &mut claimed).await.ok().transpose().ok()?;
            }
            if taker.is_none() || !context.keep_page_open() {
                context.open_page_of = None;
                timeout(SCRUB_TIMEOUT, context.scrub(series.shares_static_files)).await.ok()?.ok()?;
            }
            match taker {
                Some(taker) => taker.send(context).ok(),
                None => timeout(KEPT_FOR, claimed).await.ok()?.ok()?.send(context).ok(),
            }
        });
    }

    pub async fn take(&self, series: &Series) -> Option<Context> {
        loop {
            let Offer { claim, .. } = {
                let mut offers = lock(&self.0);
                let oldest = |fits: &dyn Fn(Option<Uuid>) -> bool| {
                    offers.iter().position(|offer| offer.series == series.name && fits(offer.open_page_of))
                };
                let is_its_page = |run: Option<Uuid>| run.is_some() && series.follows.is_none_or(|it| Some(it) == run);
                let place = oldest(&is_its_page).or_else(|| oldest(&|run| run.is_none()))?;
                offers.remove(place)?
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
    /// Forgets the last run, but for its page. False if the page has lost a request since, or is more than one tab.
    fn keep_page_open(&self) -> bool {
        self.state.send_if_modified(|state| {
            let is_intact = !state.traffic.has_dropped && state.tabs.len() == 1 && state.transfers.is_empty();
            if is_intact {
                (state.traffic, state.effects, state.clipboard) =
                    (Traffic::closed(), Effects::default(), String::new());
            }
            is_intact
        })
    }

    /// Leaves one blank tab, with no history, cookies or storage. Fails where that cannot be made sure of.
    async fn scrub(&mut self, shares_static_files: bool) -> Result<()> {
        let cdp = &self.cdp;
        // The page gets no last word: no timer, no unload handler.
        let sessions: Vec<_> = self.state.borrow().sessions.keys().cloned().collect();
        try_join_all(sessions.iter().map(|session| cdp.send(session, SetScriptExecutionDisabledParams::new(true))))
            .await?;
        timeout(ANSWER_PATIENCE, self.until(|state| state.residue.unanswered.is_empty().then_some(()))).await.ok();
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
        // A shared worker ends with its last page, unless it has asked to live on.
        timeout(ANSWER_PATIENCE, self.until(|state| state.workers.is_empty().then_some(()))).await.ok();
        let keeps_cache = shares_static_files
            && !self.runs.is_multiple_of(RUNS_PER_CACHE)
            && !self.state.borrow().cache.must_be_cleared();
        tokio::try_join!(
            async { if keeps_cache { Ok(()) } else { self.clear_cache(tab).await } },
            cdp.send(tab, ResetNavigationHistoryParams::default()),
            cdp.send(tab, SetScriptExecutionDisabledParams::new(false)),
            cdp.send(tab, EvaluateParams::new("window.name = ''")),
            self.clear_storage(tab),
        )?;
        let mut is_clean = false;
        self.state.send_modify(|state| {
            is_clean = can_be_scrubbed(state) && state.workers.is_empty();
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
                cache: if keeps_cache { take(&mut state.cache) } else { Default::default() },
                ..State::default()
            };
        });
        is_clean.then_some(()).ok_or_else(not_scrubbed)
    }

    async fn clear_cache(&self, tab: &str) -> Result<()> {
        let cleared = tokio::try_join!(
            self.cdp.send(tab, ClearBrowserCacheParams::default()),
            // That leaves the renderer's own cache of scripts and images, which switching it off empties.
            self.cdp.send(tab, SetCacheDisabledParams::new(true)),
            self.cdp.send(tab, SetCacheDisabledParams::new(false)),
        );
        cleared.map(drop)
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
    state.asking_tab().is_none() && state.transfers.is_empty() && state.residue.can_be_wiped()
}

fn not_scrubbed() -> BrowserError {
    BrowserError::unavailable("the context cannot be used again")
}
