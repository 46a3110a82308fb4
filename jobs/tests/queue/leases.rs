use legwork_jobs::{Outcome, Status};
use serde_json::json;

use crate::support::postgres::Postgres;
use crate::support::{DONE, Probe, Puppet, Queue, SHORT_LEASE, soon, until};

const LAPSE_LEASES: &str = "UPDATE job_leases SET expires_at = now() - interval '1 second'; SELECT rescue_jobs(5)";

#[tokio::test]
async fn a_dead_workers_job_returns_even_from_its_last_attempt_with_what_it_may_have_written() {
    let queue = Queue::new().await;
    let id = queue.add(Probe(0)).await;
    queue.execute("UPDATE jobs SET max_attempts = 1").await;
    let mut dying = Puppet::<Probe>::start(queue.workers().lease(SHORT_LEASE), 1);
    let first = dying.next().await;
    first.running.note_write(3).await.unwrap();
    drop(dying);

    let mut survivor = Puppet::<Probe>::start(queue.workers().lease(SHORT_LEASE), 1);
    let second = survivor.next().await;
    assert!(first.reply.is_closed(), "the first attempt must stop before the second starts");
    assert_eq!((second.running.attempt, second.running.wrote_at_step), (2, Some(3)));
    second.end(DONE);
    assert!(queue.reaches(id, Status::Succeeded).await.errors[0].message.contains("the worker stopped"));
}

#[tokio::test]
async fn an_attempt_that_lost_its_lease_is_stopped_and_can_write_nothing() {
    let queue = Queue::new().await;
    let id = queue.add(Probe(0)).await;
    let mut pool = Puppet::<Probe>::start(queue.workers(), 2);
    let mut stale = pool.next().await;
    queue.execute(LAPSE_LEASES).await;
    let current = pool.next().await;

    let mut tx = queue.begin(stale.running.owner).await;
    assert!(!stale.running.hold(&mut tx).await.unwrap());
    assert!(!stale.running.finish(&mut tx, Outcome::Done(json!("stale"))).await.unwrap());
    tx.commit().await.unwrap();
    assert!(stale.running.note_write(1).await.is_err());
    stale.stopped().await;

    current.end(Outcome::Done(json!("current")));
    let job = queue.reaches(id, Status::Succeeded).await;
    assert_eq!((job.result, job.wrote_at_step), (Some(json!("current")), None));
}

#[tokio::test]
async fn a_job_that_keeps_losing_its_worker_fails() {
    let queue = Queue::new().await;
    let id = queue.add(Probe(0)).await;
    let mut pool = Puppet::<Probe>::start(queue.workers(), 5);
    for _ in 0..5 {
        let late = pool.next().await;
        queue.execute(LAPSE_LEASES).await;
        let _ = late.reply.send(DONE);
    }
    assert_eq!(queue.reaches(id, Status::Failed).await.errors.len(), 5);
}

#[tokio::test]
async fn a_worker_that_froze_holding_the_row_does_not_keep_the_job() {
    let queue = Queue::new().await;
    queue.add(Probe(0)).await;
    let mut frozen = Puppet::<Probe>::start(queue.workers().lease(SHORT_LEASE), 1);
    let attempt = frozen.next().await;
    let mut tx = queue.begin(attempt.running.owner).await;
    assert!(attempt.running.finish(&mut tx, DONE).await.unwrap());
    drop(frozen);

    let mut survivor = Puppet::<Probe>::start(queue.workers().lease(SHORT_LEASE), 1);
    assert_eq!(survivor.next().await.running.attempt, 2);
    assert!(tx.commit().await.is_err());
}

#[tokio::test]
async fn a_draining_worker_keeps_its_long_job_and_takes_no_other() {
    let queue = Queue::new().await;
    let long = queue.add(Probe(0)).await;
    let mut draining = Puppet::<Probe>::start(queue.workers().lease(SHORT_LEASE), 2);
    let attempt = draining.next().await;
    draining.workers.shutdown.cancel();

    let renewed_past_its_length = "SELECT count(*) FROM job_leases, jobs
        WHERE job_leases.id = lease_id AND expires_at > started_at + interval '9 seconds'";
    until(async || (queue.count(renewed_past_its_length).await == 1).then_some(())).await;
    let later = queue.add(Probe(1)).await;
    assert!(!draining.workers.task.is_finished());
    attempt.end(DONE);
    soon(draining.workers.task).await.unwrap();

    let long = queue.job(long).await;
    assert_eq!((long.status, long.attempts), (Status::Succeeded, 1));
    assert_eq!(queue.job(later).await.status, Status::Queued);
    assert_eq!(queue.count("SELECT count(*) FROM job_workers").await, 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_postgres_restart_costs_no_attempt() {
    let server = Postgres::new();
    let queue = Queue::on(&server).await;
    let ids = [queue.add(Probe(0)).await, queue.add(Probe(1)).await];
    let mut pool = Puppet::<Probe>::start(queue.workers().lease(crate::support::PATIENCE), 2);
    let (ends_meanwhile, outlasts) = (pool.next().await, pool.next().await);
    server.stop("immediate");
    ends_meanwhile.end(DONE);
    server.start();
    outlasts.running.note_write(1).await.unwrap();
    outlasts.end(DONE);

    for id in ids {
        assert_eq!(queue.reaches(id, Status::Succeeded).await.attempts, 1);
    }
    assert_eq!(queue.add(Probe(2)).await, pool.end_next(DONE).await);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_worker_that_cannot_reach_postgres_stops_its_job() {
    let server = Postgres::new();
    let queue = Queue::on(&server).await;
    queue.add(Probe(0)).await;
    let mut pool = Puppet::<Probe>::start(queue.workers().lease(SHORT_LEASE), 1);
    let mut attempt = pool.next().await;
    server.stop("fast");
    attempt.stopped().await;
    server.start();
    assert_eq!(pool.next().await.running.attempt, 2);
}
