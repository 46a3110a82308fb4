//! Waiting for the page, and for its downloads.

use std::time::Duration;

use futures::future::join_all;
use serde_json::json;
use tokio::time::{Instant, timeout, timeout_at};

use super::error::Result;
use super::lock::lock;
use super::session::Session;
use super::sight::{FRAME_PATIENCE, Pulse};
use super::state::{Document, Download, State};
use crate::workflow::Prospect;

/// Some changes raise no event: a field's value, a style, the end of the patience for a request.
const RECHECK: Duration = Duration::from_millis(200);

impl Session {
    /// Returns as soon as the page may differ from the last snapshot, or at the deadline.
    pub async fn changed(&self, deadline: Instant) {
        let seen = lock(&self.sight).version;
        self.changed_since(seen, deadline).await;
    }

    async fn changed_since(&self, seen: u64, deadline: Instant) {
        let changed = self.context.until(|state| (state.version != seen).then_some(()));
        timeout_at(deadline.min(Instant::now() + RECHECK), changed).await.ok();
    }

    /// Waits until the work that the last action caused has ended, for at most the step timeout after any page load.
    pub async fn settle(&self) -> Result<()> {
        let deadline = Instant::now() + self.pool.settings().step_timeout;
        loop {
            let (seen, was_busy) = self.state(|state| (state.version, state.is_busy()));
            let busy = match self.documents_are_busy().await {
                Ok(busy) => busy || was_busy || self.state(State::is_busy),
                Err(error) if error.is_dialog() => false,
                Err(error) => return Err(error),
            };
            self.report_failure().await?;
            if !busy || Instant::now() >= deadline {
                return Ok(());
            }
            self.changed_since(seen, deadline).await;
        }
    }

    /// The least certain of what the tab's documents expect.
    pub(super) async fn prospect(&self) -> Result<Prospect> {
        let pulses = self.ask_all::<Pulse>("pulse").await?;
        let own = self.state(State::prospect);
        Ok(pulses.iter().map(|(_, pulse)| pulse.prospect.min(own)).min().unwrap_or_default())
    }

    async fn documents_are_busy(&self) -> Result<bool> {
        let top = self.top_document().await?;
        let pulses = self.ask_all::<Pulse>("pulse").await?;
        let replaced =
            !pulses.iter().any(|(document, _)| *document == top) || self.state(State::top_document) != Some(top);
        Ok(replaced || pulses.iter().any(|(_, pulse)| pulse.busy))
    }

    /// The answer of every document in the current tab, but for frames that have gone or hang.
    pub(super) async fn ask_all<T: serde::de::DeserializeOwned>(&self, command: &str) -> Result<Vec<(Document, T)>> {
        let (documents, top) = self.state(|state| (state.tab_documents(), state.current.clone()));
        let answers = documents.iter().map(|document| {
            let patience = if document.frame == top { Duration::MAX } else { FRAME_PATIENCE };
            timeout(patience, self.call::<T>(document, command, json!([])))
        });
        let answers = join_all(answers).await;
        let answered = documents.into_iter().zip(answers).filter_map(|(document, answer)| match answer.ok()? {
            Err(error) if error.is_gone() => None,
            answer => Some(answer.map(|answer| (document, answer))),
        });
        answered.collect()
    }

    /// The files finished since the last call. Waits, up to the load timeout, for those in progress.
    pub async fn downloads(&self) -> Vec<Download> {
        let finished = self.context.until(|state| {
            (!state.effects.awaits_download() && state.transfers.iter().all(|transfer| transfer.done)).then_some(())
        });
        timeout(self.pool.settings().load_timeout, finished).await.ok();
        self.update(|state| {
            let done = state.transfers.extract_if(.., |transfer| transfer.done);
            done.map(|transfer| Download { name: transfer.name, path: self.context.downloads.join(transfer.guid) })
                .collect()
        })
    }
}
