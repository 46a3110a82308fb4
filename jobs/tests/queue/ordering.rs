use std::collections::HashSet;

use legwork_jobs::Priority::{Batch, Interactive};
use legwork_jobs::{Embedding, Owner, Status};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use uuid::Uuid;

use crate::support::{DONE, Probe, Puppet, Queue, someone, start};

#[tokio::test]
async fn a_long_backlog_delays_another_organization_by_one_slot_at_most() {
    let queue = Queue::new().await;
    let busy = Owner { organization_id: Uuid::from_u128(7), ..someone() };
    queue.add_many(busy, &[Probe(0); 10_000], Interactive).await;
    let mut pool = Puppet::<Probe>::start(queue.workers(), 1);
    let mut running = pool.next().await;
    for organization_id in [Uuid::nil(), Uuid::max()] {
        let single = queue.add_many(Owner { organization_id, ..busy }, &[Probe(1)], Interactive).await[0];
        running.end(DONE);
        assert_eq!(pool.end_next(DONE).await, single);
        running = pool.next().await;
    }
}

#[tokio::test]
async fn free_slots_are_shared_between_organizations_and_all_filled() {
    let queue = Queue::new().await;
    let mut expected = HashSet::new();
    for (waiting, share) in [(20, 3), (1, 1), (20, 3)] {
        let ids = queue.add_many(someone(), &vec![Probe(0); waiting], Interactive).await;
        expected.extend(ids.into_iter().take(share));
    }
    let mut pool = Puppet::<Probe>::start(queue.workers(), 7);
    let mut running = Vec::new();
    for _ in 0..7 {
        running.push(pool.next().await);
    }
    assert_eq!(running.iter().map(|attempt| attempt.running.id).collect::<HashSet<_>>(), expected);
    assert_eq!(queue.count("SELECT count(*) FROM jobs WHERE status = 'running'").await, 7);
}

#[tokio::test]
async fn a_claim_of_any_size_is_full_and_leaves_no_organization_out() {
    let queue = Queue::new().await;
    let mut random = StdRng::seed_from_u64(1);
    for _ in 0..40 {
        let waiting: Vec<usize> = (0..random.random_range(1..6)).map(|_| random.random_range(1..40)).collect();
        for jobs in &waiting {
            let owner = Owner { organization_id: Uuid::from_u128(random.random()), ..someone() };
            queue.add_many(owner, &vec![Probe(0); *jobs], Batch).await;
        }
        let slots = random.random_range(1..100usize);
        let claim = "SELECT organization_id FROM claim_jobs('synthesis', $1, '{0,1}', $2, gen_random_uuid(), 60)";
        let claim = sqlx::query_scalar(claim).bind(slots as i32).bind([Uuid::from_u128(random.random()); 2]);
        let served: Vec<Uuid> = claim.fetch_all(&queue.system).await.unwrap();
        assert_eq!(served.len(), slots.min(waiting.iter().sum()), "{slots} slots for {waiting:?}");
        assert_eq!(HashSet::<Uuid>::from_iter(served).len(), slots.min(waiting.len()), "{slots} slots for {waiting:?}");
        queue.execute("DELETE FROM job_queue").await;
    }
}

#[tokio::test]
async fn interactive_jobs_go_before_batch_jobs_and_each_in_order() {
    let (queue, owner) = (Queue::new().await, someone());
    let batch = queue.add_many(owner, &[Probe(0); 3], Batch).await;
    let interactive = queue.add_many(owner, &[Probe(0); 3], Interactive).await;
    let mut pool = Puppet::<Probe>::start(queue.workers(), 1);
    for id in interactive.into_iter().chain(batch) {
        assert_eq!(pool.end_next(DONE).await, id);
    }
}

#[tokio::test]
async fn a_flood_of_interactive_jobs_does_not_starve_a_batch() {
    let queue = Queue::new().await;
    queue.add_many(someone(), &[Probe(0); 100], Interactive).await;
    let row = queue.add_many(someone(), &[Probe(1)], Batch).await[0];
    let mut pool = Puppet::<Probe>::start(queue.workers(), 1);
    let mut before = 0;
    while pool.end_next(DONE).await != row {
        before += 1;
    }
    assert_eq!(before, 16);
}

#[tokio::test]
async fn a_full_pool_does_not_hold_up_another_kind() {
    let queue = Queue::new().await;
    queue.add_many(someone(), &[Probe(0); 5], Interactive).await;
    let workers = queue.workers().pool::<Probe>(2, |_| std::future::pending());
    let _workers = start(workers.pool::<Embedding>(1, |_| async { DONE }));
    let sync = queue.add(Embedding { workflow_id: Uuid::new_v4() }).await;
    queue.reaches(sync, Status::Succeeded).await;
}

/// Work is counted in pages, which unlike time does not depend on the machine.
#[tokio::test]
async fn a_claim_reads_no_more_as_the_queue_grows() {
    let queue = Queue::new().await;
    let mut conn = queue.conn().await;
    let mut pages_per_claim = async || {
        let claim = "EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) SELECT * FROM claim_jobs('synthesis', 4, '{0,1}',
                     ARRAY[gen_random_uuid(), gen_random_uuid()], gen_random_uuid(), 60)";
        let plan: serde_json::Value = sqlx::query_scalar(claim).fetch_one(&mut *conn).await.unwrap();
        let plan = &plan[0]["Plan"];
        assert_eq!(plan["Actual Rows"].as_f64(), Some(4.0));
        plan["Shared Hit Blocks"].as_u64().unwrap() + plan["Shared Read Blocks"].as_u64().unwrap()
    };
    queue.add_many(someone(), &[Probe(0); 12], Batch).await;
    pages_per_claim().await;
    let small = pages_per_claim().await;

    queue
        .execute(
            "INSERT INTO jobs (id, organization_id, user_id, max_attempts, priority, kind, payload, status, run_at)
             SELECT gen_random_uuid(), md5((n % 1000)::text)::uuid, gen_random_uuid(), 1, n % 3 / 2, 'synthesis', '0',
                    (ARRAY['succeeded', 'retrying', 'queued'])[n % 3 + 1], now() + (n % 3 % 2) * interval '1 day'
             FROM generate_series(1, 45000) AS n;
             SELECT queue_jobs(array_agg(id)) FROM jobs",
        )
        .await;
    let large = pages_per_claim().await;
    assert!(large < 4 * small, "{small} pages with 12 jobs, {large} with 45,000");
}
