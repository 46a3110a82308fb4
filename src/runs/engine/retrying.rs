//! A replay that met a passing fault, and wrote nothing, waits it out and starts again by itself.

use std::time::Duration;

use super::admission::Postponement;
use super::attempt::Attempt;
use super::context::RunContext;
use crate::browser::Troubles;
use crate::error::{ErrorCode, Result};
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

/// The fault behind a replay's error, if it is one that may pass.
pub fn passing_fault(
    context: &RunContext<'_>,
    error: &RunError,
    troubles: &Troubles,
    request: &RunRequest,
) -> Option<PassingFault> {
    if context.replay.entrance.visit.is_none() || context.summary.driver != Some(RunDriver::Workflow) {
        return None;
    }
    let anywhere = troubles.passing_fault(None);
    let is_signed_out = context.replay.has_stale_login(troubles);
    let retry_after = match error.code {
        // These errors are verdicts, which another try would not change, whatever fault came with them.
        ErrorCode::LoginRefused
        | ErrorCode::LoginPaused
        | ErrorCode::CallerTimeout
        | ErrorCode::RunTimeout
        | ErrorCode::HostNotAllowed
        | ErrorCode::TlsError
        | ErrorCode::UrlNotAllowed
        | ErrorCode::OriginNotAllowed => return None,
        ErrorCode::PageCrashed | ErrorCode::Timeout | ErrorCode::NoAnswer | ErrorCode::SessionExpired => {
            anywhere.unwrap_or_default()
        }
        _ if is_signed_out => anywhere.unwrap_or_default(),
        ErrorCode::RequestFailed => anywhere?,
        // A page that lacks its script or its data fails in any number of ways.
        _ => troubles.passing_fault(Some(&context.browser.origins_used()))?,
    };
    let is_the_portals = anywhere.is_some() || error.code == ErrorCode::Timeout;
    let patience = match request.batch_id {
        None => Patience::ForTheRun(INTERACTIVE_PATIENCE),
        Some(_) if troubles.is_limited() || (is_the_portals && !context.replay.row.has_sent_values) => {
            Patience::ForTheOutage
        }
        Some(_) => Patience::ForTheRun(ROW_PATIENCE),
    };
    Some(PassingFault { retry_after, patience })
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
