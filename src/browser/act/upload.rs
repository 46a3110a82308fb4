//! Giving files to a file input, or to the chooser that a button opens.

use std::path::PathBuf;

use chromiumoxide::cdp::browser_protocol::dom::{BackendNodeId, SetFileInputFilesParams};
use serde_json::json;
use tokio::time::timeout_at;

use super::Act;
use super::pointer::Clicking;
use crate::browser::error::{BrowserError, Result};
use crate::browser::session::Place;
use crate::workflow::NodeId;

impl Act<'_> {
    pub async fn upload(&mut self, place: &Place, files: &[PathBuf]) -> Result<()> {
        let session = self.session;
        if files.is_empty() || !files.iter().all(|file| file.is_file()) {
            return Err(BrowserError::invalid("upload needs a file that exists"));
        }
        session.update(|state| state.admit(&place.document.origin))?;
        let paths = files.iter().map(|file| std::path::absolute(file).map(|path| path.to_string_lossy().into_owned()));
        let mut command =
            SetFileInputFilesParams::new(paths.collect::<Result<_, _>>().map_err(BrowserError::unavailable)?);

        let input: Option<(NodeId, bool)> = self.when_ready(&place.document, "fileInputOf", json!([place.id])).await?;
        let (frame_session, multiple) = match input {
            Some((id, multiple)) => {
                command.object_id = Some(session.handle(&Place { id, ..place.clone() }).await?);
                (place.document.session.clone(), multiple)
            }
            None => {
                self.click(place, Clicking::Single).await?;
                let opened = session.context.until(|state| state.effects.file_chooser.clone());
                let chooser = timeout_at(self.deadline, opened).await.map_err(|_| {
                    BrowserError::new(
                        "not_actionable",
                        "the element is no file input, and a click on it asks for no file",
                    )
                })??;
                command.backend_node_id = Some(BackendNodeId::new(chooser.input));
                (chooser.session, chooser.multiple)
            }
        };
        if files.len() > 1 && !multiple {
            return Err(BrowserError::new("value_not_taken", "the field takes only one file"));
        }
        self.input_sent = true;
        session.answered(session.context.cdp.send(&frame_session, command)).await.map(drop)
    }
}
