//! A recording in a window on the person's own machine.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;

use super::{Recording, SETTLE_TIMEOUT};
use crate::browser::pool::Pool;
use crate::browser::session::Session;
use crate::browser::settings::BrowserSettings;
use crate::workflow::{Demonstration, Locale};

const LOAD_TIMEOUT: Duration = Duration::from_secs(120);

/// A browser window in which every step is noted.
pub struct Recorder {
    pool: Pool,
    session: Session,
    recording: Recording,
}

impl Recorder {
    /// `tell` gets a line for each step. No line holds what was typed.
    pub async fn open(
        chromium: Option<PathBuf>,
        user_agent: Option<String>,
        url: &str,
        locale: &Locale,
        tell: impl Fn(String) + Send + Sync + 'static,
    ) -> anyhow::Result<Self> {
        let settings = BrowserSettings {
            // The setting may name the server's headless shell, which has no window.
            chromium: chromium.filter(|path| !path.to_string_lossy().contains("headless")),
            // This is the person's own browser on their own network: the egress guard has no server to protect.
            allow_hosts: vec!["0.0.0.0/0".into(), "::/0".into()],
            user_agent,
            step_timeout: SETTLE_TIMEOUT,
            // Far above the usual limit, so that a page is not ended while its person works in it.
            page_memory: 16 << 10,
            load_timeout: LOAD_TIMEOUT,
        };
        let pool = Pool::headed(&settings)?;
        let session =
            Session::open_for_recording(&pool).await.context("cannot open a window; recording needs a desktop")?;
        session.set_locale(locale);
        let recording = Recording::start(&session, url, tell).await?;
        Ok(Self { pool, session, recording })
    }

    /// Keeps up with the page until the window is closed. It may be cancelled at any time.
    pub async fn watch(&self) {
        self.recording.watch(&self.session).await;
    }

    /// Closes the window.
    pub async fn finish(self) -> Demonstration {
        let demonstration = self.recording.finish(&self.session).await;
        self.pool.shutdown().await;
        demonstration
    }
}
