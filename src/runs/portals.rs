//! How an organization's replays are paced at a portal: its cap on their rate, and the back-off that they share.

use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{WaitingFor, start_url};
use crate::error::{Error, ErrorCode, Result};
use crate::paging::Page;
use crate::tenancy::Tx;

const MAX_RUNS_PER_MINUTE: u16 = 6000;
/// The first back-off lasts a second, and each further one twice as long.
const LONGEST_BACKOFF: Duration = Duration::from_secs(30);
const LONGEST_RETRY_AFTER: Duration = Duration::from_hours(1);
/// A fault that comes this long after the last back-off has ended is not the same outage.
const OUTAGE_GAP: Duration = Duration::from_mins(5);
/// The queue wakes a job only to the second, so a shorter wait is spent in the worker.
pub(super) const SHORT_WAIT: Duration = Duration::from_secs(2);

#[derive(Debug, Serialize, JsonSchema)]
pub struct Portal {
    pub origin: String,
    /// Null without a cap.
    pub runs_per_minute: Option<i32>,
    /// Since when it has been failing in a way that may pass.
    pub failing_since: Option<DateTime<Utc>>,
    /// No replay starts there before this.
    pub not_before: Option<DateTime<Utc>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = serde_json::json!({"origin": "https://portal.example", "runs_per_minute": 20}))]
pub struct PortalLimit {
    origin: String,
    /// Replays start there evenly, at no more than this rate. Null lifts the cap.
    #[schemars(range(min = 1, max = MAX_RUNS_PER_MINUTE))]
    runs_per_minute: Option<u16>,
}

pub(super) enum Admission {
    Now { was_failing: bool },
    After(Duration, WaitingFor),
}

/// Those that have a cap or are failing.
pub async fn list(tx: &mut Tx) -> Result<Page<Portal>> {
    let portals = sqlx::query_as!(
        Portal,
        "SELECT origin, runs_per_minute, failing_since, not_before FROM portals
         WHERE runs_per_minute IS NOT NULL OR failing_since IS NOT NULL ORDER BY origin"
    );
    Ok(Page::whole(portals.fetch_all(&mut **tx).await?))
}

pub async fn limit(tx: &mut Tx, PortalLimit { origin, runs_per_minute }: PortalLimit) -> Result<Portal> {
    tx.tenant().require_admin()?;
    let origin = start_url(&origin).map_err(|error| error.at("origin"))?.origin().ascii_serialization();
    if runs_per_minute.is_some_and(|rate| !(1..=MAX_RUNS_PER_MINUTE).contains(&rate)) {
        let message = format!("runs_per_minute is 1 to {MAX_RUNS_PER_MINUTE}");
        return Err(Error::invalid(ErrorCode::InvalidRequest, message).at("runs_per_minute"));
    }
    let portal = sqlx::query_as!(
        Portal,
        "INSERT INTO portals (organization_id, origin, runs_per_minute) VALUES (current_organization(), $1, $2)
         ON CONFLICT (organization_id, origin) DO UPDATE SET runs_per_minute = $2, last_turn = NULL
         RETURNING origin, runs_per_minute, failing_since, not_before",
        origin,
        runs_per_minute.map(i32::from),
    );
    Ok(portal.fetch_one(&mut **tx).await?)
}

/// Whether a replay may start now, which then counts against the rate.
pub(super) async fn admit(tx: &mut Tx, origin: &str) -> Result<Admission> {
    let portal = sqlx::query!(
        r#"SELECT runs_per_minute, last_start, last_turn, not_before, faults, clock_timestamp() AS "now!" FROM portals
           WHERE origin = $1 AND (runs_per_minute IS NOT NULL OR faults > 0) FOR UPDATE"#,
        origin
    );
    let Some(portal) = portal.fetch_optional(&mut **tx).await? else {
        return Ok(Admission::Now { was_failing: false });
    };
    let until = |time: Option<DateTime<Utc>>| time.and_then(|time| (time - portal.now).to_std().ok());
    if let Some(wait) = until(portal.not_before) {
        return Ok(Admission::After(wait, WaitingFor::Portal));
    }
    let now = Admission::Now { was_failing: portal.faults > 0 };
    let Some(gap) = portal.runs_per_minute.map(|rate| TimeDelta::minutes(1) / rate) else { return Ok(now) };
    let (admission, last_start, last_turn) = match until(portal.last_start.map(|start| start + gap)) {
        None => (now, Some(portal.now), portal.last_turn),
        Some(wait) if wait <= SHORT_WAIT => return Ok(Admission::After(wait, WaitingFor::Rate)),
        // Each is given a turn of its own, so that a thousand do not all wake for every start.
        Some(wait) => {
            let turn = portal.last_turn.max(portal.last_start).map(|last| last + gap);
            (Admission::After(until(turn).unwrap_or(wait), WaitingFor::Rate), portal.last_start, turn)
        }
    };
    sqlx::query!("UPDATE portals SET last_start = $2, last_turn = $3 WHERE origin = $1", origin, last_start, last_turn)
        .execute(&mut **tx)
        .await?;
    Ok(admission)
}

pub(super) struct Backoff {
    pub wait: Duration,
    pub failing_for: Duration,
}

/// Runs that fail together begin one back-off, and lengthen it once.
pub(super) async fn back_off(tx: &mut Tx, origin: &str, retry_after: Duration) -> Result<Backoff> {
    let earlier = sqlx::query!(
        r#"INSERT INTO portals (organization_id, origin) VALUES (current_organization(), $1)
           ON CONFLICT (organization_id, origin) DO UPDATE SET origin = $1
           RETURNING faults, failing_since, not_before, clock_timestamp() AS "now!""#,
        origin
    );
    let earlier = earlier.fetch_one(&mut **tx).await?;
    let (now, ends) = (earlier.now, earlier.not_before.unwrap_or_default());
    let (faults, since) = match earlier.failing_since {
        Some(since) if now < ends + OUTAGE_GAP => (earlier.faults + i32::from(now >= ends), since),
        _ => (1, now),
    };
    let backoff = Duration::from_secs(2u64.saturating_pow(faults as u32 - 1)).min(LONGEST_BACKOFF);
    let not_before = ends.max(now + backoff.max(retry_after.min(LONGEST_RETRY_AFTER)));
    sqlx::query!(
        "UPDATE portals SET faults = $2, failing_since = $3, not_before = $4 WHERE origin = $1",
        origin,
        faults,
        since,
        not_before
    )
    .execute(&mut **tx)
    .await?;
    let span = |from: DateTime<Utc>, to: DateTime<Utc>| (to - from).to_std().unwrap_or_default();
    Ok(Backoff { wait: span(now, not_before), failing_for: span(since, now) })
}

pub(super) async fn note_recovery(tx: &mut Tx, origin: &str) -> Result<()> {
    sqlx::query!(
        "UPDATE portals SET faults = 0, failing_since = NULL, not_before = NULL WHERE origin = $1 AND not_before <= now()",
        origin
    )
    .execute(&mut **tx)
    .await?;
    Ok(())
}
