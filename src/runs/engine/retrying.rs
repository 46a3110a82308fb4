//! A replay that met a passing fault, and wrote nothing, waits it out and starts again by itself.

use std::time::Duration;

use super::Attempt;
use super::admission::Postponement;
use super::stage::Stage;
use crate::browser::Troubles;
use crate::error::Result;
use crate::runs::{RunDriver, RunError, RunRequest, WaitingFor, portals};
use crate::tenancy::Tx;

/// For how long a run is tried again after its first fault: one that somebody waits for, and a batch's row.
const INTERACTIVE_PATIENCE: Duration = Duration::from_secs(15);
const ROW_PATIENCE: Duration = Duration::from_secs(90);

pub struct PassingFault {
    retry_after: Duration,
    patience: Patience,
}

#[derive(Clone, Copy)]
enum Patience {
    /// The fault may be this run's own, as when one customer's page always breaks.
    ForTheRun(Duration),
    /// Any other row would have met it too, so there is nothing to gain by giving this one up.
    ForTheOutage,
}

impl Stage<'_> {
    /// The fault behind a replay's error, if it is one that may pass.
    pub fn passing_fault(&self, error: &RunError, troubles: &Troubles, request: &RunRequest) -> Option<PassingFault> {
        self.visit.as_ref().filter(|_| self.driver == Some(RunDriver::Workflow))?;
        let anywhere = troubles.passing_fault(None);
        let is_signed_out = self.has_stale_login(troubles);
        let retry_after = match error.code.as_str() {
            // Each is a verdict, whatever else went wrong.
            "login_refused" | "login_paused" | "caller_timeout" | "run_timeout" | "host_not_allowed" | "tls_error"
            | "url_not_allowed" | "origin_not_allowed" => return None,
            "page_crashed" | "timeout" | "no_answer" | "session_expired" => anywhere.unwrap_or_default(),
            _ if is_signed_out => anywhere.unwrap_or_default(),
            "request_failed" => anywhere?,
            // A page that lacks its script or its data fails in any number of ways.
            _ => troubles.passing_fault(Some(&self.origins_used()))?,
        };
        let is_the_portals = anywhere.is_some() || error.code == "timeout";
        let patience = match request.batch_id {
            None => Patience::ForTheRun(INTERACTIVE_PATIENCE),
            Some(_) if troubles.is_limited() || (is_the_portals && !self.row.has_sent_values) => Patience::ForTheOutage,
            Some(_) => Patience::ForTheRun(ROW_PATIENCE),
        };
        Some(PassingFault { retry_after, patience })
    }

    /// The portal no longer knows the saved login, though its page did not ask to sign in.
    pub fn has_stale_login(&self, troubles: &Troubles) -> bool {
        troubles.is_signed_out() && self.login.as_ref().is_some_and(|login| !login.has_signed_in)
    }
}

impl Attempt<'_> {
    /// Backs all the organization's replays off the portal, and says when this one is to be tried again, if at all.
    pub(super) async fn back_off(
        self,
        tx: &mut Tx,
        origin: &str,
        fault: &PassingFault,
    ) -> Result<Option<Postponement>> {
        let backoff = portals::back_off(tx, origin, fault.retry_after).await?;
        let failing_for = sqlx::query_scalar!(
            "UPDATE runs SET failing_since = CASE WHEN $2 THEN coalesce(failing_since, now()) END WHERE id = $1
             RETURNING extract(epoch FROM now() - failing_since)::float8",
            self.run_id,
            matches!(fault.patience, Patience::ForTheRun(_)),
        );
        let failing_for = failing_for.fetch_one(&mut **tx).await?.unwrap_or_default();
        let is_patient = match fault.patience {
            Patience::ForTheRun(patience) => failing_for < patience.as_secs_f64(),
            Patience::ForTheOutage => backoff.failing_for.as_secs() < self.engine.runs.settings.outage_timeout,
        };
        Ok(is_patient.then_some(Postponement { delay: backoff.wait, cause: WaitingFor::Portal }))
    }
}
