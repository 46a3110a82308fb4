//! A person uses a stuck replay's page as their own, as for a CAPTCHA. What they do is no step.

use std::sync::atomic::{AtomicBool, Ordering};

use base64::prelude::*;

use super::context::RunContext;
use super::live_view::LivePage;
use crate::browser::LiveInput;
use crate::error::Result;
use crate::runs::RunError;
use crate::runs::live::LiveState;
use crate::workflow::proof::Gate;

const HELD_BACK: &str = "That was not sent, since it is the workflow's own step. Hand the run back, and it does that.";

/// What a waiting replay allows.
pub struct ManualUse {
    gate: Gate,
    /// The workflow's step, from 1, under which a write is noted.
    step: i32,
    has_begun: AtomicBool,
}

pub struct ManualPage<'a> {
    pub context: &'a RunContext<'a>,
    pub manual: &'a ManualUse,
}

impl ManualUse {
    pub fn new(gate: Gate, step: i32) -> Self {
        Self { gate, step, has_begun: AtomicBool::new(false) }
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun.load(Ordering::Relaxed)
    }
}

impl LivePage for ManualPage<'_> {
    const MEDIA_TYPE: &'static str = "image/png";

    fn state(&self) -> LiveState {
        let session = self.context.session();
        let objection = (self.manual.has_begun() && session.has_dropped_a_request()).then(|| HELD_BACK.to_owned());
        let controls = session.live_controls().with_texts(|text| self.context.keyring.redactor.text(text));
        LiveState { controls, objection, ..LiveState::default() }
    }

    async fn picture(&self) -> Option<String> {
        let image = self.context.session().live_picture_without(&self.context.keyring.redactor.values()).await?;
        Some(BASE64_STANDARD.encode(&*image))
    }

    async fn apply(&self, input: LiveInput) -> Result<(), RunError> {
        let Self { context, manual } = self;
        if !input.is_idle() && !manual.has_begun.swap(true, Ordering::Relaxed) {
            context.writes.begin_step(Some(manual.step), false).await?;
            context.session().begin_manual_use(manual.gate.clone());
        }
        let files = context.browser.uploads.fetch(context.attempt, &input.file_ids).await?;
        Ok(context.session().apply(input, &files).await?)
    }
}
