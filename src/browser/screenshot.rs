//! Screenshots, with secrets blanked.

use std::sync::{Arc, OnceLock};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chromiumoxide::Binary;
use chromiumoxide::cdp::browser_protocol::page::{CaptureScreenshotFormat, CaptureScreenshotParams, Viewport};
use futures::future::try_join_all;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::capture::{Area, Capture, Image, Subject};
use super::error::{BrowserError, Result};
use super::lock::lock;
use super::session::Session;
use super::settings::{VIEWPORT_HEIGHT, VIEWPORT_WIDTH};
use super::state::{Document, State};
use crate::error::ErrorCode;

const MAX_WIDTH: f64 = 4_096.0;
const MAX_HEIGHT: f64 = 8_192.0;
/// A navigation or a change to the page may spoil a capture.
const ATTEMPTS: usize = 5;
/// A PNG of one white pixel, for a dialog that opens before anything could be captured.
const NO_IMAGE: &str = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg==";

#[derive(Deserialize)]
struct Stamp {
    /// Differs whenever the document may look different.
    stamp: u64,
    width: f64,
    height: f64,
}

/// What a document shows: its text as one string, and each field's value.
#[derive(Deserialize)]
struct Shown {
    text: String,
    values: Vec<String>,
}

impl Session {
    /// A picture in which any text or field that shows one of `hide` is blanked.
    pub async fn screenshot(&self, area: Area, hide: &[String]) -> Result<Image> {
        let blank = self.state(State::is_unused).then(|| self.pool.blank_screenshot());
        if let Some(image) = blank.and_then(OnceLock::get) {
            return Ok(lock(&self.last_capture).image.insert(image.clone()).clone());
        }
        for _ in 0..ATTEMPTS {
            match self.capture(area, hide).await {
                Err(error) if error.is_dialog() => break,
                Err(error) if error.is_fatal() || error.code == ErrorCode::Timeout => return Err(error),
                Err(_) => {}
                Ok(image) => return Ok(blank.map_or(image.clone(), |blank| blank.get_or_init(|| image).clone())),
            }
        }
        let last = lock(&self.last_capture).image.clone();
        last.map_or_else(|| decode(NO_IMAGE), Ok)
    }

    async fn capture(&self, area: Area, hide: &[String]) -> Result<Image> {
        let top = self.top_document().await?;
        let stamps = self.ask_all::<Stamp>("look").await?;
        let documents = stamps.iter().map(|(document, page)| (document.clone(), page.stamp));
        let subject = Subject {
            documents: documents.sorted_by(|a, b| a.0.id.cmp(&b.0.id)).collect(),
            hidden: hide.to_vec(),
            area,
        };
        if let Capture { image: Some(image), of: Some(of) } = &*lock(&self.last_capture)
            && *of == subject
        {
            return Ok(image.clone());
        }
        let (_, page) = stamps.iter().find(|(document, _)| *document == top).ok_or_else(BrowserError::gone)?;
        let overflows =
            area == Area::WholePage && (page.width > VIEWPORT_WIDTH as f64 || page.height > VIEWPORT_HEIGHT as f64);
        let whole = Viewport {
            x: 0.0,
            y: 0.0,
            width: page.width.min(MAX_WIDTH),
            height: page.height.min(MAX_HEIGHT),
            scale: 1.0,
        };
        let captured = async {
            let secrets = self.find_secrets(hide).await?;
            try_join_all(secrets.iter().map(|(document, found)| self.call::<()>(document, "blank", found.clone())))
                .await?;
            if !hide.is_empty() {
                self.cover_frames_but(&stamps).await?;
            }
            if overflows {
                self.tell(&top, "holdResizes");
            }
            // A capture whose document is replaced may never be answered.
            let replaced = self.context.until(|state| (state.top_document().as_ref() != Some(&top)).then_some(()));
            let reply = tokio::select! {
                biased;
                replaced = replaced => replaced.and(Err(BrowserError::gone())),
                reply = self.answered(self.picture(overflows.then_some(whole))) => reply,
            }?;
            // One that appeared during the capture was not blanked.
            if self.find_secrets(hide).await?.is_empty() { Ok(reply) } else { Err(BrowserError::gone()) }
        }
        .await;
        if overflows || !hide.is_empty() {
            self.state(State::tab_documents).iter().for_each(|document| self.tell(document, "endCapture"));
        }
        let image = decode(captured?.as_ref())?;
        *lock(&self.last_capture) = Capture { image: Some(image.clone()), of: Some(subject) };
        Ok(image)
    }

    /// Of the viewport, or of an area that reaches beyond it.
    async fn picture(&self, area: Option<Viewport>) -> Result<Binary> {
        let command = CaptureScreenshotParams {
            format: Some(CaptureScreenshotFormat::Png),
            optimize_for_speed: Some(true),
            capture_beyond_viewport: Some(area.is_some()),
            clip: area,
            ..CaptureScreenshotParams::default()
        };
        Ok(self.send(command).await?.data)
    }

    /// A frame that is loading or hung cannot be searched for secrets, but is still drawn.
    async fn cover_frames_but(&self, answered: &[(Document, Stamp)]) -> Result<()> {
        let has_answered = |document: &Document| answered.iter().any(|(other, _)| other == document);
        let documents = self.state(|state| state.documents.values().cloned().collect_vec());
        for silent in documents.iter().filter(|document| !has_answered(document)) {
            let owners = lock(&self.sight).owners_of(silent);
            if let Some(owner) = owners.iter().find(|owner| has_answered(&owner.document)) {
                self.call::<()>(&owner.document, "cover", json!([owner.id])).await?;
            }
        }
        Ok(())
    }

    /// Where each document shows a secret. The search happens here: documents must not be handed secrets.
    async fn find_secrets(&self, hide: &[String]) -> Result<Vec<(Document, Value)>> {
        let secrets = hide.iter().filter(|secret| !secret.is_empty()).map(|secret| regex::escape(secret)).join("|");
        if secrets.is_empty() {
            return Ok(Vec::new());
        }
        let secrets = regex::RegexBuilder::new(&secrets)
            .case_insensitive(true)
            .build()
            .map_err(|_| BrowserError::invalid("the secrets are too long to be looked for"))?;
        let shown = self.ask_all::<Shown>("shown").await?;
        let found = shown.into_iter().filter_map(|(document, Shown { text, values })| {
            let (mut bytes, mut units) = (0, 0);
            let mut utf16_offset = |offset: usize| {
                units += text[bytes..offset].encode_utf16().count();
                bytes = offset;
                units
            };
            let spans = secrets
                .find_iter(&text)
                .map(|found| [utf16_offset(found.start()), utf16_offset(found.end())])
                .collect_vec();
            let fields = values.iter().positions(|value| secrets.is_match(value)).collect_vec();
            (!spans.is_empty() || !fields.is_empty()).then(|| (document, json!([spans, fields])))
        });
        Ok(found.collect())
    }
}

fn decode(base64: &str) -> Result<Image> {
    BASE64_STANDARD.decode(base64).map(Arc::new).map_err(BrowserError::unavailable)
}
