//! What a replay waits for before it opens its browser: a session of its login, and its portal's pace.

use std::time::Duration;

use tokio::time::timeout;
use uuid::Uuid;

use super::attempt::Attempt;
use super::failure::persistently;
use crate::error::{ErrorCode, Result};
use crate::runs::portals::{self, Admission, SHORT_WAIT};
use crate::runs::{RunError, WaitingFor};
use crate::secrets::sessions::{self, Session};

/// A run that waits for a session is woken in its turn. This is in case that is missed.
const SESSION_RECHECK: Duration = Duration::from_mins(1);

/// The portal that a replay has been admitted to.
#[derive(Clone)]
pub struct Visit {
    pub origin: String,
    pub was_failing: bool,
}

/// The run goes back to the queue, and keeps no worker waiting.
#[derive(Clone, Copy)]
pub struct Postponement {
    pub delay: Duration,
    pub cause: WaitingFor,
}

#[derive(Default)]
pub struct Entrance {
    pub visit: Option<Visit>,
    pub postponement: Option<Postponement>,
}

impl Entrance {
    /// Gives the run's session, if it has a login. If the run must wait in the queue, sets `postponement` and fails.
    pub async fn enter(
        &mut self,
        attempt: Attempt<'_>,
        origin: &str,
        login_id: Option<Uuid>,
        has_a_page_open: bool,
    ) -> Result<Option<Session>, RunError> {
        let mut changes = attempt.engine.runs.signals.subscribe(login_id.unwrap_or(attempt.run_id));
        loop {
            match persistently(|| attempt.ask_admission(origin, login_id)).await? {
                (Admission::Now { was_failing }, session) => {
                    self.visit = Some(Visit { origin: origin.to_owned(), was_failing });
                    return Ok(session);
                }
                // A model that calls a workflow has a page open, which the queue would not keep.
                (Admission::After(delay, _), _) if delay <= SHORT_WAIT || has_a_page_open => {
                    drop(timeout(delay, changes.changed()).await)
                }
                (Admission::After(delay, cause), _) => {
                    self.postponement = Some(Postponement { delay, cause });
                    return Err(RunError::new(ErrorCode::Postponed, "the run waits for its turn"));
                }
            }
        }
    }
}

impl Attempt<'_> {
    async fn ask_admission(self, origin: &str, login_id: Option<Uuid>) -> Result<(Admission, Option<Session>)> {
        let mut tx = self.engine.runs.db.begin(self.tenant).await?;
        let mut session = None;
        if let Some(login_id) = login_id {
            self.hold_job(&mut tx).await?;
            session = sessions::claim(&mut tx, self.job.id, login_id, origin).await?;
            if session.is_none() {
                tx.commit().await?;
                return Ok((Admission::After(SESSION_RECHECK, WaitingFor::Session), None));
            }
            // The end of a run locks its portal before its login.
            tx.commit().await?;
            tx = self.engine.runs.db.begin(self.tenant).await?;
        }
        let admission = portals::admit(&mut tx, origin).await?;
        tx.commit().await?;
        Ok((admission, session))
    }
}
