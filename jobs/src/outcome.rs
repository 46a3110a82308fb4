//! How an attempt ends, and the fenced write that records it.

use std::time::Duration;

use serde_json::Value;
use sqlx::PgConnection;
use uuid::Uuid;

use crate::Status;
use crate::running::Attempt;

const MAX_MESSAGE_CHARS: usize = 2000;
const MAX_SNOOZE: Duration = Duration::from_hours(24);

/// A handler's verdict. Operators read the messages, so they must hold no personal value.
#[derive(Debug, Clone, PartialEq)]
pub enum Outcome {
    Done(Value),
    /// Try again after a back-off, or fail if this was the last attempt.
    Retry(String),
    /// Try again after this long, without using an attempt.
    Snooze(Duration),
    GiveUp(String),
    Cancelled,
    /// The handler has committed its outcome with [`Running::finish`](crate::Running::finish).
    Recorded,
}

/// An outcome as it is stored.
pub(crate) struct Ending {
    job_id: Uuid,
    lease_id: Uuid,
    pub status: Status,
    result: Option<Value>,
    pub message: Option<String>,
    delay: Option<Duration>,
}

impl Ending {
    pub fn new(attempt: &Attempt, outcome: Outcome) -> Self {
        let (status, result, message, delay) = match outcome {
            Outcome::Done(result) => (Status::Succeeded, Some(result).filter(|result| !result.is_null()), None, None),
            Outcome::Retry(message) if !attempt.is_last() => {
                (Status::Retrying, None, Some(message), Some(attempt.policy.backoff(attempt.number)))
            }
            Outcome::Retry(message) | Outcome::GiveUp(message) => (Status::Failed, None, Some(message), None),
            Outcome::Snooze(delay) => (Status::Queued, None, None, Some(delay.min(MAX_SNOOZE))),
            Outcome::Cancelled => (Status::Cancelled, None, None, None),
            // The fence drops this unless the handler's transaction was rolled back.
            Outcome::Recorded => return Self::new(attempt, Outcome::Retry("the outcome was not committed".into())),
        };
        let message = message.map(|text| text.chars().filter(|c| *c != '\0').take(MAX_MESSAGE_CHARS).collect());
        Self { job_id: attempt.job_id, lease_id: attempt.lease.id, status, result, message, delay }
    }

    /// Returns how many of the attempts still held their jobs.
    pub async fn write(conn: &mut PgConnection, endings: &[&Self]) -> sqlx::Result<i32> {
        fn column<'a, T>(endings: &[&'a Ending], field: impl Fn(&'a Ending) -> T) -> Vec<T> {
            endings.iter().copied().map(field).collect()
        }
        sqlx::query_scalar!(
            r#"SELECT finish_jobs($1, $2, $3, $4, $5, $6) AS "written!""#,
            column(endings, |ending| ending.job_id) as _,
            column(endings, |ending| ending.lease_id) as _,
            column(endings, |ending| <&str>::from(ending.status)) as _,
            column(endings, |ending| ending.result.as_ref()) as _,
            column(endings, |ending| ending.message.as_deref()) as _,
            column(endings, |ending| ending.delay.map(|delay| delay.as_secs_f64())) as _,
        )
        .fetch_one(conn)
        .await
    }
}
