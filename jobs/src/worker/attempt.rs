//! Runs one attempt, so that whatever goes wrong in it touches only its own job.

use std::future::poll_fn;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use futures::FutureExt;
use tokio::time::{Instant, sleep};
use tracing::Instrument;

use super::Handler;
use super::acks::{self, Ack};
use super::backend::Claimed;
use crate::outcome::Ending;
use crate::running::Attempt;
use crate::{Job, Outcome, Owner, Running};

const CANCEL_GRACE: Duration = Duration::from_secs(5);

pub async fn run<J: Job, H: Handler<J>>(job: Claimed, handler: Arc<H>, acks: acks::Sender) {
    let Claimed { attempt, owner, payload, wrote_at_step, slot } = job;
    // At this level, a line carries the job's id however little is logged.
    let span = tracing::error_span!("job", job_id = %attempt.job_id, kind = %J::KIND, attempt = attempt.number);
    let started = Instant::now();
    // What a panic or a decoder says can quote a personal value, so neither is stored.
    let outcome =
        AssertUnwindSafe(supervise(&attempt, handle(attempt.clone(), owner, payload, wrote_at_step, &*handler)))
            .catch_unwind()
            .instrument(span.clone())
            .await
            .unwrap_or_else(|_| Some(Outcome::Retry("the handler panicked; the worker's log has the cause".into())));

    let (label, ending) = match outcome {
        None => {
            tracing::warn!(parent: &span, "attempt stopped: its lease is lost");
            ("lost", None)
        }
        Some(Outcome::Recorded) => ("recorded", Some(Ending::new(&attempt, Outcome::Recorded))),
        Some(outcome) => {
            let ending = Ending::new(&attempt, outcome);
            if let Some(error) = &ending.message {
                tracing::warn!(parent: &span, error, status = %ending.status, "attempt failed");
            }
            (ending.status.into(), Some(ending))
        }
    };
    let _ = acks.send(Ack { attempt, ending, label, took: started.elapsed(), _slot: slot });
}

async fn handle<J: Job>(
    attempt: Attempt,
    owner: Owner,
    payload: String,
    wrote_at_step: Option<i32>,
    handler: &impl Handler<J>,
) -> Outcome {
    let Ok(payload) = serde_json::from_str(&payload) else {
        return Outcome::GiveUp(format!("the payload is not that of a {} job", J::KIND));
    };
    handler(Running { id: attempt.job_id, owner, payload, attempt: attempt.number, wrote_at_step, current: attempt })
        .await
}

/// `None` if the lease was lost.
async fn supervise(attempt: &Attempt, work: impl Future<Output = Outcome>) -> Option<Outcome> {
    let mut work = pin!(work);
    // The clock is read before every step, since a process that thaws may wake the work before it fires any timer.
    let work = poll_fn(|cx| if attempt.lease.is_held() { work.as_mut().poll(cx).map(Some) } else { Poll::Ready(None) });
    tokio::select! {
        biased;
        outcome = work => outcome,
        // Built only for work that does not end at once.
        outcome = async { Box::pin(interruption(attempt)).await } => outcome,
    }
}

async fn interruption(attempt: &Attempt) -> Option<Outcome> {
    let deadline = attempt.policy.deadline;
    tokio::select! {
        () = attempt.lease.lost() => None,
        () = sleep(deadline) => Some(Outcome::Retry(format!("the attempt passed its deadline of {deadline:?}"))),
        () = attempt.lease.cancel_requested(attempt.job_id).then(|()| sleep(CANCEL_GRACE)) => Some(Outcome::Cancelled),
    }
}
