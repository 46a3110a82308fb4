//! A running Chromium and the isolated contexts in it.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::ensure;
use chromiumoxide::cdp::browser_protocol::browser::{
    BrowserContextId, SetDownloadBehaviorBehavior, SetDownloadBehaviorParams,
};
use chromiumoxide::cdp::browser_protocol::storage::GetCookiesParams;
use chromiumoxide::cdp::browser_protocol::target::{
    CreateBrowserContextParams, CreateTargetParams, DisposeBrowserContextParams,
};
use chromiumoxide::cdp::js_protocol::runtime::RemoteObject;
use futures::FutureExt;
use serde_json::Value;
use tokio::sync::watch;
use tokio::time::timeout;
use uuid::Uuid;

use super::cdp::Cdp;
use super::chromium::{Mode, PROXY_BYPASS_LIST, Process};
use super::egress::{CatchUp, Egress, Flights, Proxy};
use super::error::{BrowserError, Result};
use super::events::{Router, auto_attach};
use super::lock::lock;
use super::memory;
use super::settings::BrowserSettings;
use super::state::{Document, State, page_command};
use super::urls::BLANK;

const START_TIMEOUT: Duration = Duration::from_secs(60);
/// Chromium grows a little with every run, so it is replaced after this many.
const RUNS_PER_BROWSER: usize = 500;

pub struct Browser {
    cdp: Cdp,
    router: Arc<Mutex<Router>>,
    mode: Mode,
    egress: Egress,
    catch_up: CatchUp,
    folder: PathBuf,
    process: Mutex<Option<Process>>,
    runs: AtomicUsize,
    troubled: AtomicBool,
    /// For what Chromium does outside any context.
    _proxy: Proxy,
}

/// Dropping it disposes of its tabs, cookies, caches and downloads.
pub struct Context {
    pub id: BrowserContextId,
    pub cdp: Cdp,
    pub state: watch::Sender<State>,
    pub downloads: PathBuf,
    /// How many runs have ended in it.
    pub runs: usize,
    /// The run that left its page open for the next.
    pub open_page_of: Option<Uuid>,
    browser: Arc<Browser>,
    /// Its own, so that its connections can be told from other runs'.
    pub proxy: Proxy,
}

impl Browser {
    pub async fn launch(
        executable: &Path,
        mode: Mode,
        egress: &Egress,
        settings: &BrowserSettings,
    ) -> anyhow::Result<Arc<Self>> {
        let proxy = Proxy::start(egress.clone(), Flights::default(), Arc::new(|| async {}.boxed())).await?;
        let (process, commands, replies) = Process::launch(executable, mode, &proxy.url, settings).await?;
        let cdp = Cdp::new(commands);
        let router = Arc::new(Mutex::new(Router::default()));
        tokio::spawn({
            let (cdp, router) = (cdp.clone(), router.clone());
            async move {
                cdp.listen(replies, |event| lock(&router).route(&cdp, event)).await;
                lock(&router).browser_exited();
            }
        });
        let attaching = cdp.send("", auto_attach(&["page", "shared_worker"]));
        let started = matches!(timeout(START_TIMEOUT, attaching).await, Ok(Ok(_)));
        ensure!(started, "{} did not start: {}", executable.display(), process.last_words());
        tokio::spawn(memory::limit_pages(cdp.clone(), settings.page_memory));
        Ok(Arc::new(Self {
            catch_up: catch_up_with(cdp.clone()),
            cdp,
            router,
            mode,
            egress: egress.clone(),
            folder: process.folder.clone(),
            process: Mutex::new(Some(process)),
            runs: AtomicUsize::new(0),
            troubled: AtomicBool::new(false),
            _proxy: proxy,
        }))
    }

    pub fn takes_contexts(&self) -> bool {
        !self.troubled.load(Ordering::Relaxed) && self.runs.load(Ordering::Relaxed) < RUNS_PER_BROWSER
    }

    /// A new context with one blank tab, ready for its first navigation.
    pub async fn context(self: Arc<Self>, records: bool) -> Result<Context> {
        self.runs.fetch_add(1, Ordering::Relaxed);
        let opened = timeout(START_TIMEOUT / 2, self.clone().open_context(records)).await;
        opened
            .unwrap_or_else(|_| Err(BrowserError::unavailable("Chromium did not open a tab")))
            .inspect_err(|_| self.troubled.store(true, Ordering::Relaxed))
    }

    async fn open_context(self: Arc<Self>, records: bool) -> Result<Context> {
        let (mode, flights) = (self.mode, Flights::default());
        let proxy = Proxy::start(self.egress.clone(), flights.clone(), self.catch_up.clone()).await;
        let proxy = proxy.map_err(BrowserError::unavailable)?;
        let fenced = CreateBrowserContextParams {
            proxy_server: Some(proxy.url.clone()),
            proxy_bypass_list: Some(PROXY_BYPASS_LIST.into()),
            ..CreateBrowserContextParams::default()
        };
        let id = self.cdp.send("", fenced).await?.browser_context_id;
        let downloads = self.folder.join(id.as_ref());
        let state = State {
            context: id.as_ref().to_owned(),
            folder: downloads.clone(),
            mode,
            records,
            flights,
            ..State::default()
        };
        let state = watch::Sender::new(state);
        lock(&self.router).add(id.as_ref(), state.clone());
        let context = Context {
            id: id.clone(),
            cdp: self.cdp.clone(),
            state,
            downloads,
            runs: 0,
            open_page_of: None,
            browser: self,
            proxy,
        };
        let save_downloads = SetDownloadBehaviorParams {
            browser_context_id: Some(id.clone()),
            download_path: Some(context.downloads.to_string_lossy().into_owned()),
            events_enabled: Some(true),
            ..SetDownloadBehaviorParams::new(SetDownloadBehaviorBehavior::AllowAndName)
        };
        context.cdp.post("", save_downloads);
        let tab = CreateTargetParams { browser_context_id: Some(id), ..CreateTargetParams::new(BLANK) };
        context.cdp.send("", tab).await?;
        let blank = context.until(State::top_document).await?;
        if !records {
            context.evaluate(&blank, "warmUp", Value::Array(Vec::new())).await.ok();
        }
        Ok(context)
    }

    pub async fn end(&self) {
        let process = lock(&self.process).take();
        if let Some(process) = process {
            process.end().await;
        }
    }
}

impl Context {
    /// Waits until `found` gives something, unless the context breaks first.
    pub async fn until<T>(&self, mut found: impl FnMut(&State) -> Option<T>) -> Result<T> {
        let mut states = self.state.subscribe();
        loop {
            {
                let state = states.borrow_and_update();
                if let Some(outcome) = state.broken.clone().map(Err).or_else(|| found(&state).map(Ok)) {
                    return outcome;
                }
            }
            states.changed().await.map_err(BrowserError::unavailable)?;
        }
    }

    /// Sends a page command at once; it runs whether or not the reply is awaited.
    pub fn evaluate(
        &self,
        document: &Document,
        command: &str,
        arguments: Value,
    ) -> impl Future<Output = Result<RemoteObject>> + use<> {
        let reply = self.cdp.send(&document.session, page_command(document, command, arguments));
        async move {
            let reply = reply.await?;
            // Commands catch their own errors, so this is a document that the scripts have not reached.
            if reply.exception_details.is_some() { Err(BrowserError::gone()) } else { Ok(reply.result) }
        }
    }

    /// Whether its browser has room for one more run, which is then counted.
    pub fn counts_another_run(&self) -> bool {
        self.is_sound() && self.browser.runs.fetch_add(1, Ordering::Relaxed) < RUNS_PER_BROWSER
    }

    pub fn is_sound(&self) -> bool {
        self.state.borrow().broken.is_none() && !self.browser.troubled.load(Ordering::Relaxed)
    }
}

/// Cookies are asked of the network process, whose earlier events come before its reply.
fn catch_up_with(cdp: Cdp) -> CatchUp {
    Arc::new(move || cdp.send("", GetCookiesParams::default()).map(drop).boxed())
}

impl Drop for Context {
    fn drop(&mut self) {
        if !self.is_sound() {
            self.browser.troubled.store(true, Ordering::Relaxed);
        }
        lock(&self.browser.router).remove(self.id.as_ref());
        let disposed = self.cdp.send("", DisposeBrowserContextParams::new(self.id.clone()));
        let downloads = std::mem::take(&mut self.downloads);
        if let Ok(runtime) = tokio::runtime::Handle::try_current() {
            runtime.spawn(async move {
                disposed.await.ok();
                tokio::fs::remove_dir_all(downloads).await.ok();
            });
        }
    }
}
