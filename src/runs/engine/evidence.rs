//! What a run has seen, done and read, as its user will find it.

use std::sync::Arc;

use chrono::Utc;
use serde_json::{Map, Value};

use super::attempt::Attempt;
use super::journal::{Entry, Journal};
use crate::browser::Session;
use crate::error::{Error, Result};
use crate::memory;
use crate::runs::{RunError, Screenshots, StoredFile};
use crate::workflow::{Redactor, Snapshot};

pub struct Evidence {
    pub journal: Journal,
    /// The step that is open, or was last acted in.
    pub step: Entry,
    pub screenshots: Screenshots,
    pub output: Map<String, Value>,
    pub downloads: Vec<StoredFile>,
}

impl Evidence {
    pub fn new(attempt: Attempt<'_>, screenshots: Screenshots) -> Self {
        Self {
            journal: Journal::start(attempt.engine.runs.clone(), attempt.tenant, attempt.run_id),
            step: Entry { number: 1, ..Entry::default() },
            screenshots,
            output: Map::new(),
            downloads: Vec::new(),
        }
    }

    /// Makes `page` the state of the open step, opening the next one if this one has its action.
    pub fn show(&mut self, page: Arc<Snapshot>, teaches: bool) {
        if self.step.record.action.is_some() {
            let previous_page = Some(self.step.page.clone());
            self.step = Entry { number: self.step.number + 1, previous_page, ..Entry::default() };
        }
        (self.step.page, self.step.teaches, self.step.record.at) = (page, teaches, Utc::now());
    }

    pub async fn record_step(&self) {
        self.journal.record(&self.step).await;
    }

    pub async fn keep_downloads(
        &mut self,
        attempt: Attempt<'_>,
        session: &Session,
        redactor: &Redactor,
    ) -> Result<(), RunError> {
        let Attempt { engine, tenant, run_id, .. } = attempt;
        for mut download in session.downloads().await {
            let size = tokio::fs::metadata(&download.path).await.map_err(Error::internal)?.len();
            let _reservation =
                engine.runs.memory.reserve(tenant.organization_id(), memory::to_copy(size as usize)).await?;
            let bytes = tokio::fs::read(&download.path).await.map_err(Error::internal)?;
            tokio::fs::remove_file(&download.path).await.map_err(Error::internal)?;
            redactor.text(&mut download.name);
            self.downloads.push(engine.runs.store_file(tenant, Some(run_id), &download.name, &bytes).await?);
        }
        Ok(())
    }
}
