//! What a recording adds to a live view: drop-down lists, reading and undo.

use std::path::PathBuf;

use chromiumoxide::cdp::browser_protocol::input::DispatchMouseEventType;
use serde_json::json;

use super::{Recording, mark_under_pointer};
use crate::browser::error::Result;
use crate::browser::lock::lock;
use crate::browser::remote::{LiveControls, LiveInput, LiveInputType, landed};
use crate::browser::session::Session;

impl Recording {
    pub fn controls(&self, session: &Session) -> LiveControls {
        let list = lock(&self.journal).open_list.clone();
        let mut controls = session.live_controls();
        controls.list = list
            .filter(|(document, _)| session.state(|state| state.documents.values().any(|it| it == document)))
            .map(|(_, list)| list);
        controls
    }

    /// `files` are those that the input's `file_ids` name.
    pub async fn apply(&self, session: &Session, input: LiveInput, files: &[PathBuf]) -> Result<()> {
        use LiveInputType::*;
        match input.kind {
            Choose => {
                let list = lock(&self.journal).open_list.take();
                if let Some(((document, _), index)) = list.zip(input.index) {
                    landed(session, session.context.evaluate(&document, "chooseOffered", json!([index]))).await;
                }
            }
            SwitchTab => {
                session.update(|state| {
                    let tab = input.index.and_then(|index| state.tabs.get(index as usize));
                    if let Some(of_tab) = tab.map(|tab| tab.session.clone()) {
                        lock(&self.journal).enter_tab_of(state, &of_tab);
                    }
                });
                session.apply(input, files).await?;
            }
            ReadValue | ReadTable => {
                landed(session, session.send(input.mouse(DispatchMouseEventType::MouseMoved))).await;
                mark_under_pointer(session, input.kind == ReadTable);
            }
            Undo => lock(&self.journal).take_back_last(),
            _ => session.apply(input, files).await?,
        }
        Ok(())
    }
}
