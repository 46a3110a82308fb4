//! Recording what a person does in a headed browser.
//!
//! The page scripts here report input as it lands, with their document as it was before the page reacted. The
//! `listener` adds what only the browser knows: dialogs, the address bar, the Back button and tabs.

mod journal;
mod listener;
mod masking;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Context;
use serde_json::json;
use tokio::sync::mpsc;
use tokio::time::Instant;

use self::journal::Journal;
use self::listener::{Listener, Wish};
pub use self::masking::masked;
use super::{BrowserSettings, Gesture, Pool, Session, lock};
use crate::workflow::{Action, ActionType, Demonstration, Locale};

const SCRIPT: &str = concat!(include_str!("steps.js"), include_str!("pointer.js"), include_str!("keyboard.js"));
const SETTLE_TIMEOUT: Duration = Duration::from_secs(5);
const LOAD_TIMEOUT: Duration = Duration::from_secs(120);

/// A browser window in which every step is noted.
pub struct Recorder {
    pool: Pool,
    session: Session,
    journal: Arc<Mutex<Journal>>,
    wishes: mpsc::UnboundedReceiver<Wish>,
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
            // A person's own window is not ended under their hands.
            page_memory: 16 << 10,
            load_timeout: LOAD_TIMEOUT,
        };
        let pool = Pool::headed(&settings, SCRIPT)?;
        let session = pool.open(None).await.context("cannot open a window; recording needs a desktop")?;
        session.set_locale(locale);
        let journal = Arc::new(Mutex::new(Journal::new(tell)));
        let (wish, wishes) = mpsc::unbounded_channel();
        let mut listener = Listener::new(journal.clone(), session.context.cdp.clone(), wish);
        lock(&journal).start_at(Action::new(ActionType::Navigate, None, Some(url)));
        session.update(|state| state.tap = Some(Box::new(move |state, message| listener.hear(state, message))));
        let start = Gesture {
            action_type: ActionType::Navigate,
            values: vec![url.to_owned()],
            node: None,
            drop_node: None,
            files: Vec::new(),
            secret: false,
            deadline: Instant::now() + LOAD_TIMEOUT,
        };
        session.act(start).await?;
        Ok(Self { pool, session, journal, wishes })
    }

    /// Keeps up with the page until the window is closed. It may be cancelled at any time.
    pub async fn watch(&mut self) {
        while self.session.state(|state| state.broken.is_none()) {
            self.look().await;
            let deadline = Instant::now() + SETTLE_TIMEOUT;
            tokio::select! {
                () = self.session.changed(deadline) => {}
                Some(Wish::Mark { whole }) = self.wishes.recv() => {
                    for document in self.session.state(|state| state.tab_documents()) {
                        drop(self.session.context.evaluate(&document, "markUnderPointer", json!([whole])));
                    }
                }
            }
        }
    }

    /// Closes the window. The last step is a `finish` with the page as it was left. [`masked`] takes out the secrets.
    pub async fn finish(self) -> Demonstration {
        self.session.settle().await.ok();
        self.look().await;
        let steps = self.session.update(|state| lock(&self.journal).finish(state));
        self.pool.shutdown().await;
        Demonstration { steps, origins: self.session.origins_used(), ..Demonstration::default() }
    }

    /// Reads the whole tab, for the frames and the steps that report no page of their own.
    async fn look(&self) {
        let (version, top) = self.session.state(|state| (state.version, state.top_document()));
        lock(&self.session.sight).version = version;
        let Some(top) = top else { return };
        // Giving up first keeps the session from taking a page that waits for its person for a hung one.
        let patience = LOAD_TIMEOUT / 10;
        if let Ok(Ok(tree)) = tokio::time::timeout(patience, self.session.read_frames(top, &[], 0)).await {
            lock(&self.journal).last_look = Some(tree);
        }
    }
}
