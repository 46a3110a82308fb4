//! Typing into fields and pressing keys.

use chromiumoxide::cdp::browser_protocol::input::{DispatchKeyEventParams, InsertTextParams, MouseButton};
use futures::future::{BoxFuture, try_join_all};
use futures::{FutureExt, TryFutureExt};
use serde::Deserialize;
use serde_json::json;

use super::keyboard::{chord, pastes, stroke};
use super::parts::{self, Part};
use super::pickers::iso_value;
use super::pointer::Point;
use super::{Act, Verdict};
use crate::browser::error::{BrowserError, Result};
use crate::browser::sight::Place;
use crate::browser::state::Document;
use crate::error::ErrorCode;
use crate::workflow::proof::is_same_value;

/// Longer text is never typed key by key: no mask is that long.
const MAX_KEYSTROKES: usize = 200;
const MAX_QUOTED_CHARACTERS: usize = 80;

type Sent = BoxFuture<'static, Result<()>>;

#[derive(Deserialize)]
struct Focused {
    /// An input's `type`; or `select`, `text`, `editor` for one that keeps its text elsewhere, `boxes` for a code with
    /// one box for each character, or `parts`.
    kind: String,
    point: Point,
    #[serde(default)]
    parts: Vec<Part>,
}

impl Act<'_> {
    pub async fn fill(&mut self, place: &Place, text: &str) -> Result<()> {
        let document = &place.document;
        self.session.update(|state| state.admit(&document.origin))?;
        // The whole text at once is fastest. Masks that work on key events need it key by key.
        let mut key_by_key = false;
        loop {
            let Focused { kind, point, parts } =
                self.when_ready(document, "focusField", json!([place.id, text.chars().count()])).await?;
            if !parts.is_empty() {
                return self.fill_parts(document, &parts, text).await;
            }
            let Some(point) = self.surface(document, point, kind != "select").await? else { continue };
            let verdict = match kind.as_str() {
                "select" => return self.select(place, &[text.to_owned()], true).await,
                "date" | "time" | "datetime-local" | "month" | "week" | "range" | "color" => {
                    self.lift_shields(document);
                    self.input_sent = true;
                    let value = iso_value(&kind, text);
                    self.session.call::<()>(document, "setField", json!([value])).await?;
                    return self.read_back(document, &value, false).await;
                }
                "editor" => {
                    let select_all = self.send_keys(chord("Control+A")?);
                    self.session.answered(try_join_all(select_all)).await?;
                    self.land(document, self.insert(text)).await?
                }
                _ if key_by_key || kind == "boxes" => self.type_keys(document, text).await?,
                _ => self.land(document, self.insert(text)).await?,
            };
            if verdict != Verdict::Hit {
                self.retry_missed().await?;
                continue;
            }
            match self.read_back(document, text, kind == "password").await {
                Err(error) if error.code == ErrorCode::ValueNotTaken && !key_by_key && text.len() <= MAX_KEYSTROKES => {
                    key_by_key = true;
                    // A picker that has opened under the pointer shows the day there in place of what is typed.
                    self.move_to(point, MouseButton::None).await?;
                }
                outcome => return outcome,
            }
        }
    }

    async fn fill_parts(&mut self, document: &Document, parts: &[Part], text: &str) -> Result<()> {
        for (part, piece) in parts.iter().zip(parts::split(text, parts)?) {
            Box::pin(self.fill(&Place { document: document.clone(), id: part.id }, &piece)).await?;
        }
        Ok(())
    }

    /// Replaces the selection. The last character is a real keystroke, for widgets that listen to keys.
    pub fn insert(&self, text: &str) -> Vec<Sent> {
        let Some((start, last)) = text.char_indices().next_back() else {
            return self.send_keys(stroke("Backspace", 0));
        };
        let (pasted, key) =
            text.split_at(if last.is_ascii_graphic() || last.is_alphanumeric() { start } else { text.len() });
        let paste = self.send_text(pasted.to_owned());
        let keys = if key.is_empty() { Vec::new() } else { self.send_keys(stroke(key, 0)) };
        paste.into_iter().chain(keys).collect()
    }

    async fn type_keys(&mut self, document: &Document, text: &str) -> Result<Verdict> {
        let mut sent = self.send_keys(stroke("Backspace", 0));
        // A line break or tab as a key would submit the form or leave the field.
        for character in text.chars().map(|character| if character.is_control() { ' ' } else { character }) {
            self.session.answered(try_join_all(sent)).await?;
            self.input_sent = true;
            self.session.call::<()>(document, "firstReaction", json!([])).await?;
            sent = self.insert(character.encode_utf8(&mut [0; 4]));
        }
        self.land(document, sent).await
    }

    async fn read_back(&self, document: &Document, text: &str, exactly: bool) -> Result<()> {
        let mut held = String::new();
        for question in ["fieldValue", "fieldValueWhenLeft"] {
            held = match self.session.call(document, question, json!([])).await {
                // The page moved on as soon as the field was complete.
                Err(error) if error.is_gone() => return Ok(()),
                held => held?,
            };
            if held == text || !exactly && (is_same_value(text, &held) || is_padded(text, &held)) {
                return Ok(());
            }
            if !held.contains('_') {
                break;
            }
        }
        let quoted = |text: &str| text.chars().take(MAX_QUOTED_CHARACTERS).collect::<String>();
        let (typed, kept) = (text.chars().count(), held.chars().count());
        let message = match exactly || self.secret {
            true => "the field did not take the value as it was typed".to_owned(),
            false if kept > 0 && text.starts_with(&held) => format!("the field kept only {kept} of {typed} characters"),
            false => format!("the field holds {:?} after {:?} was typed", quoted(&held), quoted(text)),
        };
        Err(BrowserError::new(ErrorCode::ValueNotTaken, message))
    }

    pub async fn press(&mut self, place: Option<&Place>, keys: &str) -> Result<()> {
        let events = chord(keys)?;
        let Some(Place { document, id }) = place else {
            self.session.top_document().await?;
            self.input_sent = true;
            return match self.session.answered(try_join_all(self.send_keys(events))).await {
                Err(error) if error.is_gone() => Ok(()),
                outcome => outcome.map(drop),
            };
        };
        self.session.update(|state| state.admit(&document.origin))?;
        loop {
            let point = self.when_ready(document, "focusForKeys", json!([id])).await?;
            if self.surface(document, point, true).await?.is_none() {
                continue;
            }
            if self.land(document, self.send_keys(events.clone())).await? == Verdict::Hit {
                return Ok(());
            }
            self.retry_missed().await?;
        }
    }

    fn send_keys(&self, events: impl IntoIterator<Item = DispatchKeyEventParams>) -> Vec<Sent> {
        let send = |event| match pastes(&event) {
            // Chromium's own clipboard may hold what another organization's run copied.
            true => self.send_text(self.session.state(|state| state.clipboard.clone())),
            false => Some(self.session.send(event).map_ok(drop).boxed()),
        };
        events.into_iter().filter_map(send).collect()
    }

    fn send_text(&self, text: String) -> Option<Sent> {
        (!text.is_empty()).then(|| self.session.send(InsertTextParams::new(text)).map_ok(drop).boxed())
    }
}

/// A day or a month, with or without its leading zero.
fn is_padded(text: &str, held: &str) -> bool {
    text.len().max(held.len()) == 2 && text.parse::<u8>().is_ok_and(|number| held.parse() == Ok(number))
}
