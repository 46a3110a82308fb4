//! Keeps Chromium running, and contexts ready for the runs to come.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use tokio_util::task::AbortOnDropHandle;

use super::capture::Image;
use super::chromium::{self, Mode};
use super::context::{Browser, Context};
use super::egress::Egress;
use super::error::{BrowserError, Result};
use super::lock::lock;
use super::reuse::{Kept, Series};
use super::settings::BrowserSettings;

/// Two, so that runs that follow each other do not wait for the one that is being made.
const SPARE_CONTEXTS: usize = 2;

#[derive(Clone)]
pub struct Pool(Arc<Shared>);

struct Shared {
    launcher: Arc<Launcher>,
    spares: Mutex<VecDeque<AbortOnDropHandle<Result<Context>>>>,
    kept: Kept,
    blank_screenshot: OnceLock<Image>,
}

struct Launcher {
    settings: BrowserSettings,
    executable: PathBuf,
    mode: Mode,
    egress: Egress,
    browsers: tokio::sync::Mutex<Browsers>,
}

#[derive(Default)]
struct Browsers {
    current: Option<Arc<Browser>>,
    /// A replaced browser lives until its last run ends.
    all: Vec<Weak<Browser>>,
    shut_down: bool,
}

impl Pool {
    /// Finds Chromium, but does not start it yet.
    pub fn new(settings: &BrowserSettings) -> anyhow::Result<Self> {
        Self::in_mode(settings, Mode::Headless)
    }

    /// A pool whose sessions are windows.
    pub fn headed(settings: &BrowserSettings) -> anyhow::Result<Self> {
        Self::in_mode(settings, Mode::Headed)
    }

    fn in_mode(settings: &BrowserSettings, mode: Mode) -> anyhow::Result<Self> {
        let launcher = Launcher {
            executable: chromium::find(settings.chromium.as_deref(), mode)?,
            mode,
            egress: Egress::new(&settings.allow_hosts)?,
            settings: settings.clone(),
            browsers: tokio::sync::Mutex::default(),
        };
        let (spares, kept, blank_screenshot) = Default::default();
        Ok(Self(Arc::new(Shared { launcher: Arc::new(launcher), spares, kept, blank_screenshot })))
    }

    /// Starts Chromium, unless it runs.
    pub async fn start(&self) -> Result<()> {
        self.0.launcher.browser().await.map(drop)
    }

    pub fn executable(&self) -> &Path {
        &self.0.launcher.executable
    }

    pub fn egress(&self) -> &Egress {
        &self.0.launcher.egress
    }

    pub(super) fn settings(&self) -> &BrowserSettings {
        &self.0.launcher.settings
    }

    pub(super) fn keep(&self, series: Series, mut context: Context) {
        context.runs += 1;
        self.0.kept.keep(series, context);
    }

    /// What every run sees before its first page.
    pub(super) fn blank_screenshot(&self) -> &OnceLock<Image> {
        &self.0.blank_screenshot
    }

    /// Prepares contexts in the background, starting Chromium if need be.
    pub fn warm(&self) {
        let mut spares = lock(&self.0.spares);
        while spares.len() < SPARE_CONTEXTS
            && self.0.launcher.mode == Mode::Headless
            && let Ok(runtime) = tokio::runtime::Handle::try_current()
        {
            let launcher = self.0.launcher.clone();
            spares.push_back(AbortOnDropHandle::new(runtime.spawn(async move { launcher.context(false).await })));
        }
    }

    /// One that a run of the series has left, else a spare, else a new one.
    pub(super) async fn context(&self, series: Option<&Series>) -> Result<Context> {
        match self.ready_context(series).await {
            Some(context) => Ok(context),
            None => self.0.launcher.context(false).await,
        }
    }

    pub(super) async fn recording_context(&self) -> Result<Context> {
        self.0.launcher.context(true).await
    }

    async fn ready_context(&self, series: Option<&Series>) -> Option<Context> {
        if let Some(series) = series
            && let Some(context) = self.0.kept.take(series).await
        {
            return Some(context);
        }
        loop {
            let spare = lock(&self.0.spares).pop_front()?;
            if let Ok(Ok(context)) = spare.await
                && context.is_sound()
            {
                return Some(context);
            }
        }
    }

    /// Ends every browser, and returns once no process or profile is left.
    pub async fn shutdown(&self) {
        let mut browsers = self.0.launcher.browsers.lock().await;
        browsers.shut_down = true;
        for browser in browsers.all.iter().filter_map(Weak::upgrade) {
            browser.end().await;
        }
        lock(&self.0.spares).clear();
    }
}

impl Launcher {
    async fn context(&self, records: bool) -> Result<Context> {
        match self.browser().await?.context(records).await {
            // That browser has now retired, so this tries a new one.
            Err(_) => self.browser().await?.context(records).await,
            opened => opened,
        }
    }

    async fn browser(&self) -> Result<Arc<Browser>> {
        let mut browsers = self.browsers.lock().await;
        browsers.check_open()?;
        let browser = match browsers.current.take().filter(|browser| browser.takes_contexts()) {
            Some(browser) => browser,
            None => browsers.add(self.launch().await?),
        };
        Ok(browsers.current.insert(browser).clone())
    }

    async fn launch(&self) -> Result<Arc<Browser>> {
        Browser::launch(&self.executable, self.mode, &self.egress, &self.settings)
            .await
            .map_err(BrowserError::unavailable)
    }
}

impl Browsers {
    fn check_open(&self) -> Result<()> {
        if self.shut_down { Err(BrowserError::unavailable("the worker is shutting down")) } else { Ok(()) }
    }

    fn add(&mut self, browser: Arc<Browser>) -> Arc<Browser> {
        self.all.retain(|known| known.strong_count() > 0);
        self.all.push(Arc::downgrade(&browser));
        browser
    }
}
