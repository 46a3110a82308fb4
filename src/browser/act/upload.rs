//! Giving files to a file input, to the chooser that a button opens, or to an area that takes dropped ones.

use std::path::PathBuf;
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::dom::{BackendNodeId, SetFileInputFilesParams};
use chromiumoxide::cdp::browser_protocol::input::{
    DispatchDragEventParams, DispatchDragEventReturns, DispatchDragEventType,
};
use chromiumoxide::types::MethodId;
use chromiumoxide::{Command, Method};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};

use super::Act;
use super::pointer::{Clicking, Point};
use crate::browser::error::{BrowserError, Result};
use crate::browser::sight::Place;
use crate::error::ErrorCode;
use crate::workflow::NodeId;

/// A chooser opens as the click is handled, or hardly later.
const CHOOSER_PATIENCE: Duration = Duration::from_millis(500);
/// The drag operation.
const COPY: i64 = 1;

/// The generated type leaves an empty `items` out, and Chromium then refuses the command.
#[derive(Serialize)]
struct FileDrag<'a> {
    #[serde(rename = "type")]
    kind: DispatchDragEventType,
    #[serde(flatten)]
    point: Point,
    data: &'a Value,
}

impl Method for FileDrag<'_> {
    fn identifier(&self) -> MethodId {
        DispatchDragEventParams::IDENTIFIER.into()
    }
}

impl Command for FileDrag<'_> {
    type Response = DispatchDragEventReturns;
}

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
                let opened = || session.context.until(|state| state.effects.file_chooser.clone());
                let soon = timeout_at(self.deadline.min(Instant::now() + CHOOSER_PATIENCE), opened()).await;
                if soon.is_err() && self.drop_files(place, &command.files).await? {
                    return Ok(());
                }
                let chooser = timeout_at(self.deadline, opened()).await.map_err(|_| {
                    let message =
                        "the element is no file input, a click on it asks for no file, and it takes no dropped one";
                    BrowserError::new(ErrorCode::NotActionable, message)
                })??;
                command.backend_node_id = Some(BackendNodeId::new(chooser.input));
                (chooser.session, chooser.multiple)
            }
        };
        if files.len() > 1 && !multiple {
            return Err(BrowserError::new(ErrorCode::ValueNotTaken, "the field takes only one file"));
        }
        self.input_sent = true;
        session.answered(session.context.cdp.send(&frame_session, command)).await.map(drop)
    }

    /// Holds the files over the element, and lets go if the page says that it takes them.
    async fn drop_files(&mut self, place: &Place, files: &[String]) -> Result<bool> {
        use DispatchDragEventType::{DragCancel, DragEnter, DragOver, Drop};
        let session = self.session;
        let point = self.aim(place, None).await?;
        let data = json!({"items": [], "files": files, "dragOperationsMask": COPY});
        let send = |kind| session.answered(session.send(FileDrag { kind, point, data: &data }));
        self.when_ready::<()>(&place.document, "watchDrag", json!([])).await?;
        // An area may draw what takes the drop only once a drag has entered it.
        for kind in [DragEnter, DragOver, DragOver] {
            send(kind).await?;
        }
        let is_taken = self.when_ready(&place.document, "takesDrop", json!([])).await?;
        self.input_sent |= is_taken;
        send(if is_taken { Drop } else { DragCancel }).await?;
        Ok(is_taken)
    }
}
