//! Shows each state of a run to those who watch it. With nobody watching, it costs one check of a flag.

use base64::prelude::*;
use legwork_jobs::Subscription;
use tokio::time::Instant;

use super::attempt::Attempt;
use crate::browser::{Area, Session};
use crate::runs::live::{LiveEvent, WATCHED_FOR, watchers_topic};
use crate::workflow::Redactor;

pub struct Watchers {
    heartbeats: Subscription,
    until: Instant,
}

impl Watchers {
    pub fn new(attempt: Attempt<'_>) -> Self {
        Self {
            heartbeats: attempt.engine.runs.signals.subscribe(watchers_topic(attempt.run_id)),
            until: Instant::now(),
        }
    }

    /// Secrets are blanked, as in a stored screenshot. A picture that fails is no reason to fail the run.
    pub async fn show(&mut self, attempt: Attempt<'_>, session: &Session, redactor: &Redactor) {
        if self.heartbeats.take_change() {
            self.until = Instant::now() + WATCHED_FOR;
        }
        if Instant::now() < self.until
            && let Ok(image) = session.screenshot(Area::Viewport, &redactor.values()).await
        {
            attempt
                .show(&LiveEvent::Picture {
                    id: 0,
                    media_type: "image/png".into(),
                    data: BASE64_STANDARD.encode(&*image),
                })
                .await;
        }
    }
}

impl Attempt<'_> {
    pub async fn show(self, event: &LiveEvent) {
        if let Err(error) = self.engine.runs.to_viewers.send(self.tenant.organization_id(), self.run_id, event).await {
            tracing::debug!(error = error.report(), "cannot reach a run's viewers");
        }
    }
}
