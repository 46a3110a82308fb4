use std::time::Duration;

use chrono::{TimeDelta, Utc};
use legwork_jobs::Priority::Interactive;
use legwork_jobs::admin::JobInfo;
use legwork_jobs::{Job, Kind, Outcome, Policy, Status};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::support::{DONE, Probe, Puppet, QUICK_RETRIES, Queue, someone, start, until};

#[derive(Serialize, Deserialize)]
struct Patient;

impl Job for Patient {
    const KIND: Kind = Kind::Synthesis;
    const POLICY: Policy =
        Policy { first_backoff: Duration::from_hours(2), max_backoff: Duration::from_hours(9), ..QUICK_RETRIES };
}

/// Of the same kind as [`Probe`], but with another payload.
#[derive(Serialize, Deserialize)]
struct Hasty(String);

impl Job for Hasty {
    const KIND: Kind = Kind::Synthesis;
    const POLICY: Policy = Policy { max_attempts: 1, deadline: Duration::from_millis(50), ..QUICK_RETRIES };
}

fn errors(job: &JobInfo) -> Vec<(i32, &str)> {
    job.errors.iter().map(|error| (error.attempt, error.message.as_str())).collect()
}

#[tokio::test]
async fn every_attempts_error_is_kept_until_the_attempts_run_out() {
    let queue = Queue::new().await;
    let id = queue.add(Probe(0)).await;
    let mut pool = Puppet::<Probe>::start(queue.workers(), 1);
    for (message, is_last) in [("one", false), ("t\0wo", false), ("three", true)] {
        let attempt = pool.next().await;
        assert_eq!(attempt.running.is_last_attempt(), is_last);
        attempt.end(Outcome::Retry(message.into()));
    }
    let job = queue.reaches(id, Status::Failed).await;
    assert_eq!(errors(&job), [(1, "one"), (2, "two"), (3, "three")]);
}

#[tokio::test]
async fn a_back_off_is_stored_and_frees_the_slot() {
    let queue = Queue::new().await;
    let ids = queue.add_many(someone(), &[Patient, Patient], Interactive).await;
    let mut pool = Puppet::<Patient>::start(queue.workers(), 1);
    pool.end_next(Outcome::Retry("busy".into())).await;
    assert_eq!(pool.end_next(Outcome::GiveUp("hopeless".into())).await, ids[1]);

    let retrying = queue.reaches(ids[0], Status::Retrying).await;
    assert!((60..=120).contains(&(retrying.run_at - retrying.errors[0].at).num_minutes()));
    assert_eq!(errors(&queue.reaches(ids[1], Status::Failed).await), [(1, "hopeless")]);
}

#[tokio::test]
async fn a_snooze_waits_and_uses_no_attempt() {
    let queue = Queue::new().await;
    let id = queue.add(Probe(0)).await;
    let mut pool = Puppet::<Probe>::start(queue.workers(), 1);
    for _ in 0..4 {
        pool.end_next(Outcome::Snooze(Duration::ZERO)).await;
    }
    let snoozed_at = Utc::now();
    pool.end_next(Outcome::Snooze(Duration::from_millis(1500))).await;
    pool.end_next(Outcome::Done(json!({"answer": 42}))).await;

    let job = queue.reaches(id, Status::Succeeded).await;
    assert!(job.started_at.unwrap() - snoozed_at >= TimeDelta::milliseconds(1500));
    assert_eq!((job.attempts, job.errors.len(), job.result), (1, 0, Some(json!({"answer": 42}))));
}

#[tokio::test]
async fn a_panic_a_bad_payload_or_a_bad_result_fails_one_job_and_quotes_nothing() {
    let queue = Queue::new().await;
    let undecodable = queue.add(Hasty("1EG4-TE5-MK73".into())).await;
    let ids = queue.add_many(someone(), &[Probe(0), Probe(1), Probe(2)], Interactive).await;
    let _workers = start(queue.workers().pool::<Probe>(4, |running| async move {
        match running.payload {
            Probe(0) => panic!("no member 1EG4-TE5-MK73"),
            Probe(1) => Outcome::Done(json!("1EG4-TE5-MK73\0")),
            _ => DONE,
        }
    }));
    for (id, cause) in [(undecodable, "payload"), (ids[0], "panicked"), (ids[1], "refused to store")] {
        let job = queue.reaches(id, Status::Failed).await;
        assert!(job.errors[0].message.contains(cause) && !job.errors[0].message.contains("1EG4"), "{job:?}");
    }
    assert_eq!(queue.reaches(ids[2], Status::Succeeded).await.attempts, 1);
    queue.reaches(queue.add(Probe(3)).await, Status::Succeeded).await;
}

#[tokio::test]
async fn an_attempt_is_stopped_at_its_deadline() {
    let queue = Queue::new().await;
    let id = queue.add(Hasty(String::new())).await;
    let mut pool = Puppet::<Hasty>::start(queue.workers(), 1);
    pool.next().await.stopped().await;
    assert_eq!(errors(&queue.reaches(id, Status::Failed).await), [(1, "the attempt passed its deadline of 50ms")]);
}

#[tokio::test]
async fn a_handlers_own_transaction_decides_whether_its_job_finished() {
    let queue = Queue::new().await;
    let id = queue.add(Probe(0)).await;
    let mut pool = Puppet::<Probe>::start(queue.workers(), 1);
    for commit in [false, true] {
        let attempt = pool.next().await;
        let mut tx = queue.begin(attempt.running.owner).await;
        assert!(attempt.running.finish(&mut tx, Outcome::Done(json!(commit))).await.unwrap());
        if commit { tx.commit().await } else { tx.rollback().await }.unwrap();
        attempt.end(Outcome::Recorded);
    }
    until(async || legwork_jobs::metrics::render(&[]).contains(r#"outcome="recorded""#).then_some(())).await;
    let job = queue.job(id).await;
    assert_eq!(errors(&job), [(1, "the outcome was not committed")]);
    assert_eq!((job.status, job.result), (Status::Succeeded, Some(json!(true))));
}
