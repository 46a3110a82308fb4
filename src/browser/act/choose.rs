//! Choosing in native selects, and in the widgets that stand in for them.

use serde::Deserialize;
use serde_json::json;

use super::Act;
use super::pointer::Clicking;
use crate::browser::error::{BrowserError, Result};
use crate::browser::sight::Place;
use crate::browser::state::Document;
use crate::error::ErrorCode;
use crate::workflow::NodeId;

/// What a widget needs next; `page/choices.js` decides.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Move {
    Open(NodeId),
    /// Type the label into the field that now has the focus.
    Filter,
    Pick(NodeId),
    Chosen,
}

impl Act<'_> {
    pub async fn select(&mut self, place: &Place, labels: &[String], typed: bool) -> Result<()> {
        let document = &place.document;
        let is_native = match self.when_ready(document, "beginChoice", json!([place.id, labels, typed])).await {
            // The change itself made the page open a dialog.
            Err(error) if error.is_dialog() => return Ok(()),
            begun => begun?,
        };
        self.input_sent |= is_native;
        if is_native {
            return self.confirm(document, "confirmNativeChoice", json!([labels])).await;
        }
        for label in labels {
            self.choose(document, label).await?;
        }
        match self.session.call(document, "choicesStillShow", json!([])).await {
            Ok(true) => self.press(None, "Escape").await,
            Err(error) if !error.is_gone() => Err(error),
            _ => Ok(()),
        }
    }

    async fn choose(&mut self, document: &Document, label: &str) -> Result<()> {
        let place = |id| Place { document: document.clone(), id };
        loop {
            match self.when_ready(document, "nextChoiceMove", json!([label])).await? {
                Move::Chosen => return Ok(()),
                Move::Open(id) => self.click(&place(id), Clicking::Single).await?,
                Move::Filter => {
                    self.session.update(|state| state.admit(&document.origin))?;
                    self.land(document, self.insert(label)).await?;
                }
                Move::Pick(id) => match self.click(&place(id), Clicking::Single).await {
                    // The list was drawn anew.
                    Err(error) if error.is_gone() => {
                        self.retry(BrowserError::new(ErrorCode::NotActionable, "the list of options kept changing"))
                            .await?;
                    }
                    Err(error) => return Err(error),
                    Ok(()) => return self.confirm(document, "confirmChoice", json!([label])).await,
                },
            }
        }
    }
}
