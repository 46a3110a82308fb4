//! A run's browser session, which it opens when it first needs one.

use uuid::Uuid;

use super::attempt::Attempt;
use super::credentials::BrowserCredentials;
use super::uploads::Uploads;
use super::writing::Writes;
use crate::browser::{Series, Session, Troubles};
use crate::error::Result;
use crate::runs::RunError;
use crate::workflow::Redactor;

#[derive(Default)]
pub struct Browser {
    session: Option<Session>,
    pub uploads: Uploads,
}

impl Browser {
    /// Gives the session the credentials that servers may ask it for. Its writes wait in `writes`.
    pub async fn open(
        &mut self,
        attempt: Attempt<'_>,
        purpose: Purpose,
        writes: &Writes<'_>,
        redactor: &mut Redactor,
    ) -> Result<(), RunError> {
        let (credentials, pool) = (BrowserCredentials::load(attempt).await?, &attempt.engine.browser);
        let session = match purpose {
            Purpose::Recording => Session::open_for_recording(pool).await?,
            Purpose::Alone => Session::open(pool, None).await?,
            Purpose::InSeries(series) => {
                let name = format!("{} {}", series.name, credentials.fingerprint(attempt));
                Session::open(pool, Some(Series { name, ..series })).await?
            }
        };
        credentials.give_to(&session, redactor);
        session.hold_writes(writes.held.clone());
        self.session = Some(session);
        Ok(())
    }

    pub fn session(&self) -> Option<&Session> {
        self.session.as_ref()
    }

    /// Ends the page's traffic, before its session may go to another run.
    pub fn fall_silent(&self) -> Troubles {
        self.session.as_ref().map(Session::fall_silent).unwrap_or_default()
    }

    pub fn origins_used(&self) -> Vec<String> {
        self.session.as_ref().map(Session::origins_used).unwrap_or_default()
    }

    /// See [`Session::hand_on`].
    pub fn leave(&mut self, open_page_of: Option<Uuid>) {
        if let Some(session) = self.session.take() {
            session.fall_silent();
            session.hand_on(open_page_of);
        }
    }
}

pub enum Purpose {
    Recording,
    Alone,
    /// Its context may come from an earlier run, and go to a later one.
    InSeries(Series),
}
