//! Writes a run's steps and screenshots off the path of its actions.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, timeout_at};
use tokio_util::task::AbortOnDropHandle;
use tracing::Instrument;
use uuid::Uuid;

use super::failure::persistently;
use crate::browser::Image;
use crate::error::Result;
use crate::runs::Runs;
use crate::runs::files::Place;
use crate::runs::steps::{StepRecord, StoredStep};
use crate::tenancy::Tenant;
use crate::workflow::{NodeState, Snapshot, view};

/// Steps that come this close together are written in one transaction.
const GATHERING: Duration = Duration::from_millis(100);
/// A run waits rather than hold more unwritten steps than this.
const BACKLOG: usize = 32;

/// A step as far as it is known. A later entry with the same number replaces it.
#[derive(Clone, Default)]
pub struct Entry {
    pub number: i32,
    pub page: Arc<Snapshot>,
    pub previous_page: Option<Arc<Snapshot>>,
    pub screenshot: Option<Image>,
    /// Keep the page as data, for synthesis.
    pub teaches: bool,
    pub record: StepRecord,
}

enum Message {
    Step(Box<Entry>),
    Flush(oneshot::Sender<()>),
}

pub struct Journal {
    messages: mpsc::Sender<Message>,
    _writer: AbortOnDropHandle<()>,
}

impl Journal {
    pub fn start(runs: Runs, tenant: Tenant, run_id: Uuid) -> Self {
        let (messages, received) = mpsc::channel(BACKLOG);
        let writer = Writer { runs, tenant, run_id, first_states: HashMap::new(), stored_screenshot: None };
        Self { messages, _writer: AbortOnDropHandle::new(tokio::spawn(writer.run(received).in_current_span())) }
    }

    pub async fn record(&self, entry: &Entry) {
        let _ = self.messages.send(Message::Step(Box::new(entry.clone()))).await;
    }

    /// Returns once all that was recorded can be read.
    pub async fn flush(&self) {
        let (done, written) = oneshot::channel();
        let _ = self.messages.send(Message::Flush(done)).await;
        let _ = written.await;
    }
}

struct Writer {
    runs: Runs,
    tenant: Tenant,
    run_id: Uuid,
    /// For each URL: the first step that had it, and what the page showed then.
    first_states: HashMap<String, (i32, u64)>,
    stored_screenshot: Option<(i32, Image)>,
}

impl Writer {
    async fn run(mut self, mut messages: mpsc::Receiver<Message>) {
        while let Some(first) = messages.recv().await {
            let until = Instant::now() + GATHERING;
            let (mut entries, mut next, mut flushed) = (BTreeMap::new(), Some(first), None);
            while let Some(message) = next.take() {
                match message {
                    Message::Flush(done) => flushed = Some(done),
                    Message::Step(entry) => {
                        entries.insert(entry.number, entry);
                        if entries.len() < BACKLOG {
                            next = timeout_at(until, messages.recv()).await.ok().flatten();
                        }
                    }
                }
            }
            let mut steps = Vec::new();
            for entry in entries.into_values() {
                steps.push(self.prepare(*entry).await);
            }
            // What the run did in the portal stands whether or not its evidence could be kept.
            if let Err(error) = persistently(|| self.write(&steps)).await {
                tracing::error!(error = error.report(), "cannot store a run's steps");
            }
            drop(flushed);
        }
    }

    async fn prepare(&mut self, entry: Entry) -> StoredStep {
        let Entry { number, page, previous_page, screenshot, teaches, mut record } = entry;
        let state = (number, appearance(&page));
        let first = self.first_states.entry(page.url.clone()).or_insert(state);
        if first.0 == number {
            *first = state;
        }
        record.has_own_url = first.1 == state.1;
        record.url.clone_from(&page.url);
        record.changes = previous_page.as_ref().map(|previous| view::changes(previous, &page)).unwrap_or_default();
        if record.observation.is_empty() {
            record.observation = view::render(&page, previous_page.as_deref());
        }
        let has_screenshot = match screenshot {
            Some(image) => self.store_screenshot(number, image).await,
            None => false,
        };
        StoredStep { number, has_screenshot, record, page: teaches.then(|| Arc::unwrap_or_clone(page)) }
    }

    async fn store_screenshot(&mut self, number: i32, image: Image) -> bool {
        let screenshot = Some((number, image.clone()));
        if self.stored_screenshot != screenshot {
            let place = Place::of_screenshot(self.tenant.organization_id(), self.run_id, number);
            if let Err(error) = self.runs.files.put(&place, &image).await {
                tracing::error!(error = error.report(), "cannot store a screenshot");
                return false;
            }
            self.stored_screenshot = screenshot;
        }
        true
    }

    async fn write(&self, steps: &[StoredStep]) -> Result<()> {
        if steps.is_empty() {
            return Ok(());
        }
        let mut tx = self.runs.db.begin(self.tenant).await?;
        // The run's next durable write flushes these too.
        sqlx::query!("SET LOCAL synchronous_commit = off").execute(&mut *tx).await?;
        self.runs.write_steps(&mut tx, self.run_id, steps).await?;
        tx.commit().await
    }
}

/// Equal for two snapshots that a person could not tell apart, scrolling and focus aside.
pub fn appearance(page: &Snapshot) -> u64 {
    let mut hasher = DefaultHasher::new();
    (&page.url, page.dialog.as_ref().map(|dialog| &dialog.message)).hash(&mut hasher);
    for node in page
        .nodes
        .iter()
        .filter(|node| !node.is(NodeState::Hidden) && !node.element.name.is_empty() || node.value.is_some())
    {
        (&node.element.role, &node.element.name, &node.value).hash(&mut hasher);
        node.states.iter().filter(|state| **state != NodeState::Focused).for_each(|state| state.hash(&mut hasher));
    }
    hasher.finish()
}
