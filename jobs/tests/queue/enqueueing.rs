use legwork_jobs::Priority::{Batch, Interactive};
use legwork_jobs::{Embedding, GraphSync, Outcome, Signals, Status, admin, enqueue, enqueue_withheld, notify, release};
use uuid::Uuid;

use crate::support::{DONE, Probe, Puppet, Queue, someone, soon};

fn embedding(number: u128) -> Embedding {
    Embedding { workflow_id: Uuid::from_u128(number) }
}

#[tokio::test]
async fn a_job_exists_only_if_its_transaction_commits() {
    let (queue, owner) = (Queue::new().await, someone());
    let mut tx = queue.begin(owner).await;
    enqueue(&mut tx, owner, &Probe(1)).await.unwrap();
    tx.rollback().await.unwrap();
    let kept = queue.add_many(owner, &[Probe(2)], Interactive).await[0];

    let attempt = Puppet::<Probe>::start(queue.workers(), 1).next().await.running;
    assert_eq!((attempt.id, attempt.owner, attempt.payload, attempt.attempt), (kept, owner, Probe(2), 1));
    assert_eq!(queue.count("SELECT count(*) FROM jobs").await, 1);
}

#[tokio::test]
async fn a_tenant_reaches_only_its_own_jobs() {
    let queue = Queue::new().await;
    let theirs = queue.add(Probe(1)).await;
    let mut tx = queue.begin(someone()).await;
    assert!(admin::find(&mut tx, theirs).await.unwrap().is_none());
    assert!(matches!(admin::cancel(&mut tx, theirs).await, Err(admin::ChangeError::NotFound)));
    assert!(enqueue(&mut tx, someone(), &Probe(2)).await.is_err());
}

#[tokio::test]
async fn waiting_sync_jobs_for_one_workflow_become_one() {
    let (queue, owner) = (Queue::new().await, someone());
    let first = queue.add_many(owner, &[embedding(2), embedding(1), embedding(2)], Batch).await;
    let second = queue.add_many(owner, &[embedding(1), embedding(3)], Interactive).await;
    queue.add_many(owner, &[GraphSync { workflow_id: Uuid::from_u128(1) }], Interactive).await;

    assert_eq!((first[0], first[1]), (first[2], second[0]));
    assert_eq!(queue.count("SELECT count(*) FROM jobs").await, 4);
    assert_eq!(queue.job(second[1]).await.payload["workflow_id"], Uuid::from_u128(3).to_string());
}

#[tokio::test]
async fn a_coalesced_job_does_not_start_before_the_edit_commits() {
    let (queue, owner) = (Queue::new().await, someone());
    let waiting = queue.add_many(owner, &[embedding(1), embedding(2)], Interactive).await;
    let mut edit = queue.begin(owner).await;
    assert_eq!(enqueue(&mut edit, owner, &embedding(1)).await.unwrap(), waiting[0]);

    let mut pool = Puppet::<Embedding>::start(queue.workers(), 2);
    assert_eq!(pool.end_next(DONE).await, waiting[1]);
    assert_eq!(queue.job(waiting[0]).await.status, Status::Queued);
    edit.commit().await.unwrap();
    assert_eq!(pool.end_next(DONE).await, waiting[0]);
}

#[tokio::test]
async fn an_edit_during_a_sync_gets_a_sync_of_its_own() {
    let (queue, owner) = (Queue::new().await, someone());
    let mut pool = Puppet::<Embedding>::start(queue.workers(), 1);
    queue.add_many(owner, &[embedding(1)], Interactive).await;
    let running = pool.next().await;
    let later = queue.add_many(owner, &[embedding(1)], Interactive).await[0];
    let first = running.end(Outcome::Retry("the index is down".into()));

    assert_ne!(first, later);
    let mut finished = [pool.end_next(DONE).await, pool.end_next(DONE).await];
    finished.sort();
    assert_eq!(finished, [first, later]);
}

#[tokio::test]
async fn withheld_jobs_wait_to_be_released() {
    let (queue, owner) = (Queue::new().await, someone());
    let mut ids = enqueue_withheld(&mut *queue.conn().await, owner, &[Probe(0), Probe(1)]).await.unwrap();
    ids.extend(queue.add_many(owner, &[Probe(2)], Batch).await);
    let mut pool = Puppet::<Probe>::start(queue.workers(), 1);
    assert_eq!(pool.end_next(DONE).await, ids[2]);

    release(&mut *queue.conn().await, &ids[1..]).await.unwrap();
    assert_eq!(pool.end_next(DONE).await, ids[1]);
    assert_eq!(queue.job(ids[0]).await.status, Status::Queued);
}

#[tokio::test]
async fn a_quiet_job_notifies_nobody_until_it_is_announced() {
    let queue = Queue::new().await;
    let mut listener = sqlx::postgres::PgListener::connect_with(&queue.superuser).await.unwrap();
    listener.listen("legwork_changed").await.unwrap();
    let id = legwork_jobs::enqueue_quietly(&mut *queue.conn().await, someone(), &Probe(0)).await.unwrap();
    let signals = Signals::start(queue.system.clone());
    signals.announce(legwork_jobs::Kind::Webhook);
    assert_eq!(soon(listener.recv()).await.unwrap().payload(), "webhook");
    assert_eq!(Puppet::<Probe>::start(queue.workers(), 1).end_next(DONE).await, id);
}

#[tokio::test]
async fn subscribers_are_woken_by_a_notification_and_by_their_jobs_end() {
    let queue = Queue::new().await;
    let signals = Signals::start(queue.system.clone());
    let ids = queue.add_many(someone(), &[Probe(0); 450], Batch).await;
    let mut last = signals.subscribe(ids[449]);
    let mut listener = sqlx::postgres::PgListener::connect_with(&queue.superuser).await.unwrap();
    listener.listen("legwork_changed").await.unwrap();
    notify(&queue.system, ids[449]).await.unwrap();
    soon(last.changed()).await;
    assert_eq!(soon(listener.recv()).await.unwrap().payload(), ids[449].to_string());

    let _workers = crate::support::start(queue.workers().pool::<Probe>(500, |_| async { DONE }));
    let mut announced = Vec::new();
    while announced.len() < ids.len() {
        let notification = soon(listener.recv()).await.unwrap();
        announced.extend(notification.payload().split(',').map(|id| id.parse::<Uuid>().unwrap()));
    }
    announced.sort();
    assert_eq!(announced, ids);
}
