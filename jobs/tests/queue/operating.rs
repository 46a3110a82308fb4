use std::time::Duration;

use chrono::Utc;
use legwork_jobs::Priority::Interactive;
use legwork_jobs::admin::{self, ChangeError, Filter, QueueInfo, Retried};
use legwork_jobs::{Embedding, Kind, Outcome, Status};
use uuid::Uuid;

use crate::support::{DONE, Probe, Puppet, Queue, someone, soon, start, until};

async fn probes_queue(queue: &Queue) -> QueueInfo {
    let queues = admin::queues(&mut *queue.conn().await).await.unwrap();
    queues.into_iter().find(|queue| queue.kind == Kind::Synthesis).unwrap()
}

#[tokio::test]
async fn cancel_ends_a_waiting_job_and_reaches_a_running_one() {
    let queue = Queue::new().await;
    let ids = queue.add_many(someone(), &[Probe(0); 4], Interactive).await;
    let mut pool = Puppet::<Probe>::start(queue.workers(), 1);
    let mut conn = queue.conn().await;
    let obedient = pool.next().await;
    assert_eq!(admin::cancel(&mut conn, ids[1]).await.unwrap().status, Status::Cancelled);
    assert!(admin::cancel(&mut conn, ids[0]).await.unwrap().cancel_requested);
    soon(obedient.running.cancelled()).await;
    obedient.end(Outcome::Retry("interrupted".into()));

    let mut deaf = pool.next().await;
    admin::cancel(&mut conn, ids[2]).await.unwrap();
    deaf.stopped().await;
    assert_eq!(pool.end_next(DONE).await, ids[3]);
    for id in &ids[..3] {
        assert_eq!(queue.job(*id).await.status, Status::Cancelled);
    }
    queue.reaches(ids[3], Status::Succeeded).await;
    assert!(matches!(admin::cancel(&mut conn, ids[3]).await, Err(ChangeError::WrongStatus { .. })));
}

#[tokio::test]
async fn a_job_that_may_have_written_is_retried_only_by_force() {
    let queue = Queue::new().await;
    let ids = queue.add_many(someone(), &[Probe(0); 2], Interactive).await;
    let mut pool = Puppet::<Probe>::start(queue.workers(), 1);
    let writer = pool.next().await;
    writer.running.note_write(4).await.unwrap();
    writer.end(Outcome::GiveUp("unsure".into()));
    pool.end_next(Outcome::GiveUp("broken".into())).await;
    queue.reaches(ids[1], Status::Failed).await;

    let mut conn = queue.conn().await;
    let none = Retried { retried: 0, skipped: 0 };
    assert_eq!(
        admin::retry_all(&mut conn, Some(Kind::Embedding), None, None, &Default::default()).await.unwrap(),
        none
    );
    assert_eq!(admin::retry_all(&mut conn, None, Some(Utc::now()), None, &Default::default()).await.unwrap(), none);
    assert_eq!(admin::retry_all(&mut conn, None, None, Some(Uuid::new_v4()), &Default::default()).await.unwrap(), none);
    assert_eq!(
        admin::retry_all(&mut conn, None, None, None, &Default::default()).await.unwrap(),
        Retried { retried: 1, skipped: 1 }
    );
    assert_eq!(pool.end_next(DONE).await, ids[1]);
    assert!(matches!(admin::retry(&mut conn, ids[1], true).await, Err(ChangeError::WrongStatus { .. })));

    assert!(matches!(admin::retry(&mut conn, ids[0], false).await, Err(ChangeError::MayHaveWritten(4))));
    admin::retry(&mut conn, ids[0], true).await.unwrap();
    let again = pool.next().await.running;
    assert_eq!((again.id, again.attempt, again.wrote_at_step), (ids[0], 2, None));
}

#[tokio::test]
async fn a_paused_queue_starts_nothing_and_shows_what_waits() {
    let queue = Queue::new().await;
    admin::pause(&mut *queue.conn().await, Kind::Synthesis).await.unwrap();
    queue.add_many(someone(), &[Probe(0); 3], Interactive).await;
    let sync = queue.add(Embedding { workflow_id: Uuid::new_v4() }).await;
    let mut pool = Puppet::<Probe>::start(queue.workers().pool::<Embedding>(1, |_| async { DONE }), 2);
    queue.reaches(sync, Status::Succeeded).await;
    let paused = until(async || Some(probes_queue(&queue).await).filter(|info| info.workers == 1)).await;
    assert_eq!((paused.paused, paused.depth, paused.running, paused.slots), (true, 3, 0, 2));
    assert!(paused.oldest_wait_seconds > 0.0);

    admin::resume(&mut *queue.conn().await, Kind::Synthesis).await.unwrap();
    pool.end_next(Outcome::Snooze(Duration::from_hours(1))).await;
    pool.end_next(Outcome::GiveUp("no".into())).await;
    let _running = pool.next().await;
    let info = until(async || Some(probes_queue(&queue).await).filter(|info| info.failed == 1)).await;
    assert_eq!((info.paused, info.depth, info.delayed, info.running), (false, 0, 1, 1));
    assert_eq!(info.oldest_wait_seconds, 0.0);
}

#[tokio::test]
async fn old_jobs_are_pruned_but_failed_ones_stay_until_deleted() {
    let queue = Queue::new().await;
    let ids = queue.add_many(someone(), &[Probe(0); 5], Interactive).await;
    let mut pool = Puppet::<Probe>::start(queue.workers(), 1);
    for outcome in [DONE, Outcome::Cancelled, Outcome::GiveUp("no".into()), DONE] {
        pool.end_next(outcome).await;
    }
    let _running = pool.next().await;
    let mut conn = queue.conn().await;
    let finished_lately = sqlx::query("UPDATE jobs SET finished_at = now() + interval '1 hour' WHERE id = $1");
    finished_lately.bind(ids[3]).execute(&mut *conn).await.unwrap();

    let _pruner = start(queue.workers().retention(Duration::ZERO));
    until(async || (queue.count("SELECT count(*) FROM jobs").await < 5).then_some(())).await;
    let left = admin::list(&mut conn, Filter::default(), None, 10).await.unwrap();
    assert_eq!(left.iter().map(|job| job.id).collect::<Vec<_>>(), [ids[4], ids[3], ids[2]]);

    assert!(matches!(admin::delete(&mut conn, ids[4]).await, Err(ChangeError::WrongStatus { .. })));
    admin::delete(&mut conn, ids[2]).await.unwrap();
    let failed = Filter { status: Some(Status::Failed), ..Filter::default() };
    assert!(admin::list(&mut conn, failed, None, 10).await.unwrap().is_empty());
}
