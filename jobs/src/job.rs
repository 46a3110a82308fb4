//! What every kind of job declares.

use std::time::Duration;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::Kind;

/// A job's payload. It holds ids, never content.
pub trait Job: Serialize + DeserializeOwned + Send + Sync + 'static {
    const KIND: Kind;
    const POLICY: Policy;

    /// Jobs with the same key become one while they wait for their first attempt.
    fn coalesce_key(&self) -> Option<Uuid> {
        None
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Policy {
    pub max_attempts: i32,
    /// An attempt that takes longer is stopped, and counts as failed.
    pub deadline: Duration,
    pub first_backoff: Duration,
    pub max_backoff: Duration,
}

impl Policy {
    /// For jobs that make a copy match Postgres: they outlast about a quarter of an hour of the copy being down.
    pub(crate) const SYNC: Self = Self {
        max_attempts: 25,
        deadline: Duration::from_mins(5),
        first_backoff: Duration::from_secs(1),
        max_backoff: Duration::from_mins(1),
    };

    /// Doubles with each attempt, less up to a half at random, so that jobs that failed together do not return together.
    pub(crate) fn backoff(&self, attempt: i32) -> Duration {
        let doublings = attempt.saturating_sub(1).unsigned_abs();
        let longest = self.first_backoff.saturating_mul(2u32.saturating_pow(doublings)).min(self.max_backoff);
        longest.mul_f64(rand::random_range(0.5..=1.0))
    }
}

/// For whom a job works.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Owner {
    pub organization_id: Uuid,
    pub user_id: Uuid,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    Interactive = 0,
    Batch = 1,
}

/// Where a job stands. A `retrying` job has failed an attempt and waits for its next.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
    sqlx::Type,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "JobStatus")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    Queued,
    Running,
    Retrying,
    Succeeded,
    Failed,
    Cancelled,
}

impl Status {
    pub fn has_ended(self) -> bool {
        matches!(self, Self::Succeeded | Self::Failed | Self::Cancelled)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backoff_doubles_up_to_its_cap_and_is_spread() {
        for (attempt, longest) in [(1, 1.0), (2, 2.0), (5, 16.0), (7, 60.0), (i32::MAX, 60.0)] {
            let delays: Vec<f64> = (0..50).map(|_| Policy::SYNC.backoff(attempt).as_secs_f64()).collect();
            assert!(delays.iter().all(|delay| (longest / 2.0..=longest).contains(delay)), "{attempt}: {delays:?}");
            assert!(delays.iter().any(|delay| *delay != delays[0]));
        }
    }
}
