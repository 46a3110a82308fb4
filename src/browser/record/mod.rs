//! Recording what a person does, in a window of their own or through a live view.
//!
//! The page scripts here report input as it lands, with their document as it was before the page reacted. The
//! `listener` adds what only the browser knows: dialogs, the address bar, the Back button and tabs.

mod journal;
mod listener;
mod masking;
mod remote;
mod window;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::json;
use tokio::sync::mpsc;
use tokio::time::Instant;

use self::journal::Journal;
use self::listener::{Listener, Wish};
pub use self::masking::{TypedSecret, mask, masked};
pub use self::window::Recorder;
use super::act::Gesture;
use super::error::Result;
use super::lock::lock;
use super::session::Session;
use crate::workflow::{Action, ActionType, Demonstration};

const SETTLE_TIMEOUT: Duration = Duration::from_secs(5);
/// Shorter than a session's own, which would take a page that waits for its person for a hung one.
const LOOK_TIMEOUT: Duration = Duration::from_secs(12);

/// The steps that are taken in a session from [`super::pool::Pool::open_for_recording`].
pub struct Recording {
    journal: Arc<Mutex<Journal>>,
    wishes: tokio::sync::Mutex<mpsc::UnboundedReceiver<Wish>>,
}

impl Recording {
    /// Opens the first page. `tell` gets a line for each step, and no line holds what was typed.
    pub async fn start(session: &Session, url: &str, tell: impl Fn(String) + Send + Sync + 'static) -> Result<Self> {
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
            deadline: Instant::now() + session.pool.settings().load_timeout,
        };
        session.act(start).await?;
        Ok(Self { journal, wishes: wishes.into() })
    }

    /// Keeps up with the page until the browser is gone. It may be cancelled at any time.
    pub async fn watch(&self, session: &Session) {
        let mut wishes = self.wishes.lock().await;
        while session.state(|state| state.broken.is_none()) {
            self.read_tab(session).await;
            let deadline = Instant::now() + SETTLE_TIMEOUT;
            tokio::select! {
                () = session.changed(deadline) => {}
                Some(Wish::Mark { whole }) = wishes.recv() => mark_under_pointer(session, whole),
            }
        }
    }

    /// The steps so far, without their secrets, and without those that were taken back.
    pub fn actions(&self) -> Vec<Action> {
        lock(&self.journal).steps().filter(|step| !step.failed).map(masking::masked_action).collect()
    }

    pub fn step_count(&self) -> usize {
        lock(&self.journal).steps().count()
    }

    /// The last step is a `finish` with the page as it was left. [`masked`] takes out the secrets.
    pub async fn finish(&self, session: &Session) -> Demonstration {
        session.settle().await.ok();
        self.read_tab(session).await;
        let steps = session.update(|state| {
            state.tap = None;
            lock(&self.journal).finish(state)
        });
        Demonstration { steps, origins: session.origins_used(), ..Demonstration::default() }
    }

    /// Reads the whole tab, for the frames and the steps that report no page of their own.
    async fn read_tab(&self, session: &Session) {
        let (version, top) = session.state(|state| (state.version, state.top_document()));
        lock(&session.sight).version = version;
        let Some(top) = top else { return };
        let patience = LOOK_TIMEOUT.min(session.pool.settings().load_timeout / 2);
        if let Ok(Ok(tree)) = tokio::time::timeout(patience, session.read_frames(top, &[], 0)).await {
            lock(&self.journal).last_frames = Some(tree);
        }
    }
}

fn mark_under_pointer(session: &Session, whole: bool) {
    for document in session.state(|state| state.tab_documents()) {
        drop(session.context.evaluate(&document, "markUnderPointer", json!([whole])));
    }
}
