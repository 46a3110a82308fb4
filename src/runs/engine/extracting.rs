//! `extract`: reads an element, and follows a table through its pages.

use itertools::Itertools;
use serde_json::Value;

use super::stage::Stage;
use crate::runs::RunError;
use crate::workflow::{ActionType, Element, NodeId, NodeKind, extraction};

const MAX_PAGES: u32 = 500;

impl Stage<'_> {
    pub async fn extract(&mut self, mut node: NodeId, max_pages: Option<u32>) -> Result<Value, RunError> {
        let table = self.page.node(node).map(|node| node.element.clone()).unwrap_or_default();
        let mut reading = self.session().read(node).await?;
        let mut last_page = reading.clone();
        for pages_read in 1..max_pages.unwrap_or(u32::MAX) {
            let Some(next) = extraction::next_page(&self.page, node) else { break };
            if pages_read == MAX_PAGES {
                let message = format!("the table has over {MAX_PAGES} pages; narrow it down, or set max_pages");
                return Err(RunError::new("too_many_pages", message));
            }
            // Once the first page is left, the step cannot be started over.
            let incomplete = |error: RunError| match error.is_fatal() {
                true => error,
                false => RunError::new(
                    "table_incomplete",
                    format!("page {} of the table: {}", pages_read + 1, error.message),
                ),
            };
            let Some((same_table, page)) = self.turn_page(next, node, &table, &last_page).await.map_err(incomplete)?
            else {
                break;
            };
            reading.append(page.clone());
            (node, last_page) = (same_table, page);
        }
        let mut value = reading.into_value();
        self.keyring.redactor.json(&mut value);
        Ok(value)
    }

    /// `None` when the pager does nothing: some stay enabled on their last page.
    async fn turn_page(
        &mut self,
        next: NodeId,
        node: NodeId,
        table: &Element,
        last_page: &extraction::Reading,
    ) -> Result<Option<(NodeId, extraction::Reading)>, RunError> {
        self.send(ActionType::Click, Some(next), Vec::new()).await?;
        let deadline = self.step_deadline();
        loop {
            self.session().settle().await?;
            self.perceive(&[]).await?;
            if let Some(failed) =
                self.page.activity.requests.iter().find(|request| matches!(request.status, Some(0 | 400..)))
            {
                return Err(RunError::new(
                    "request_failed",
                    format!("a request failed with status {}", failed.status.unwrap_or(0)),
                ));
            }
            if let Some(found) = self.page.node(node).map(|node| node.id).or_else(|| self.find_table(table)) {
                let page = self.session().read(found).await?;
                if page != *last_page {
                    return Ok(Some((found, page)));
                }
                if !self.page.busy && self.page.activity.requests.iter().all(|request| request.status.is_some()) {
                    return Ok(None);
                }
            }
            if tokio::time::Instant::now() >= deadline {
                return Err(RunError::new("timeout", "it did not appear"));
            }
            self.session().changed(deadline).await;
        }
    }

    /// The table again, after its pager replaced it.
    fn find_table(&self, table: &Element) -> Option<NodeId> {
        let regions =
            self.page.nodes.iter().filter(|node| node.kind == NodeKind::Region && node.element.role == table.role);
        let alike = regions
            .filter(|node| ["id", "class"].iter().all(|name| node.element.attribute(name) == table.attribute(name)));
        let alike: Vec<_> = alike.collect();
        let named = || {
            alike
                .iter()
                .filter(|node| (&node.element.name, node.element.position) == (&table.name, table.position))
                .exactly_one()
                .ok()
        };
        alike.iter().exactly_one().ok().or_else(named).map(|node| node.id)
    }
}
