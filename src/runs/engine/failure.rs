//! How the errors of the parts become a run's error.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::browser::BrowserError;
use crate::error::{Error, ErrorCode, ErrorKind, Result};
use crate::model::ModelError;
use crate::runs::RunError;
use crate::workflow;
use crate::workflow::matching::{Miss, MissKind};
use crate::workflow::replay::Refusal;

/// Longer than a lease, so that it is the lease that decides when to give up.
const OUTAGE_PATIENCE: Duration = Duration::from_secs(30);
const OUTAGE_PAUSE: Duration = Duration::from_millis(250);

impl From<BrowserError> for RunError {
    fn from(error: BrowserError) -> Self {
        Self { input_sent: error.input_sent, ..Self::new(error.code, error.message) }
    }
}

impl From<ModelError> for RunError {
    fn from(error: ModelError) -> Self {
        Self::new(error.code, error.message)
    }
}

impl From<Error> for RunError {
    fn from(error: Error) -> Self {
        if error.is_transient() {
            tracing::warn!(error = error.report(), "a run met a fault of the server");
        }
        Self::new(error.code, error.message)
    }
}

impl From<workflow::error::Error> for RunError {
    fn from(error: workflow::error::Error) -> Self {
        Error::from(error).into()
    }
}

impl From<Refusal> for RunError {
    fn from(Refusal { code, step, step_id, message, expected, candidates, answer }: Refusal) -> Self {
        Self {
            code,
            message,
            step: Some(step as i32),
            step_id: step_id.try_into().ok(),
            answer,
            expected: expected.map(Into::into),
            candidates: candidates.into(),
            ..Self::default()
        }
    }
}

impl From<Miss> for RunError {
    fn from(miss: Miss) -> Self {
        let code =
            if miss.kind == MissKind::Ambiguous { ErrorCode::AmbiguousElement } else { ErrorCode::ElementNotFound };
        Self { message: miss.to_string(), candidates: miss.candidates.into(), ..Self::new(code, "") }
    }
}

impl RunError {
    /// The browser or the database went away: nothing is wrong with the task, and it may be tried again.
    pub(super) fn is_interruption(&self) -> bool {
        matches!(self.code, ErrorCode::BrowserUnavailable | ErrorCode::DatabaseUnavailable | ErrorCode::LeaseLost)
    }

    /// No further action can be taken in this session.
    pub(super) fn is_fatal(&self) -> bool {
        self.is_interruption() || self.code == ErrorCode::PageCrashed
    }

    /// The element went before any input was sent, so it can be looked for again.
    pub(super) fn is_element_gone(&self) -> bool {
        self.code == ErrorCode::ElementGone
    }
}

/// Rides out a restart of Postgres.
pub(super) async fn persistently<T, F: Future<Output = Result<T>>>(mut work: impl FnMut() -> F) -> Result<T> {
    let began = Instant::now();
    loop {
        match work().await {
            Err(error) if error.kind == ErrorKind::Unavailable && began.elapsed() < OUTAGE_PATIENCE => {}
            result => return result,
        }
        sleep(OUTAGE_PAUSE).await;
    }
}
