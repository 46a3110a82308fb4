//! Worker processes are killed, frozen and drained, and Postgres is restarted, while they work through a queue.
//!
//! `LEGWORK_FAULT_JOBS=10000` gives the long form, and `LEGWORK_FAULT_SEED` another order of faults.

use std::env;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use legwork_jobs::{Job, Kind, Outcome, Policy, Priority, Running};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use serde_json::json;
use sqlx::PgPool;
use tokio::io::AsyncReadExt;
use tokio::process::{Child, Command};
use tokio::time::sleep;

use crate::support::postgres::Postgres;
use crate::support::{QUICK_RETRIES, Queue, SHORT_LEASE, someone, soon, start, until};

const TEST_NAME: &str = "faults::no_job_is_lost_stuck_or_finished_twice";
const WORKER_SOCKET: &str = "LEGWORK_FAULT_WORKER_SOCKET";
const WORKER_DATABASE: &str = "LEGWORK_FAULT_WORKER_DATABASE";
const WORKERS: usize = 3;
const JOBS_PER_FAULT: u64 = 200;
const FAULTS: [Fault; 5] = [Fault::Kill, Fault::Freeze, Fault::Drain, Fault::Restart, Fault::Crash];

#[derive(Debug, Clone, Copy)]
enum Fault {
    Kill,
    Freeze,
    Drain,
    Restart,
    Crash,
}

#[derive(Serialize, Deserialize)]
struct Work {
    millis: u64,
    fails_first: bool,
    /// Whether it commits a row of its own with its outcome, or leaves the outcome to the queue.
    transactional: bool,
}

impl Job for Work {
    const KIND: Kind = Kind::Synthesis;
    const POLICY: Policy = Policy { max_attempts: 20, ..QUICK_RETRIES };
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn no_job_is_lost_stuck_or_finished_twice() {
    if let (Ok(socket), Ok(database)) = (env::var(WORKER_SOCKET), env::var(WORKER_DATABASE)) {
        return be_a_worker(Queue::connect(Path::new(&socket), database)).await;
    }
    let setting = |name, default: u64| env::var(name).map_or(default, |value| value.parse().unwrap());
    let (rounds, seed) =
        (setting("LEGWORK_FAULT_JOBS", 1000).div_ceil(JOBS_PER_FAULT), setting("LEGWORK_FAULT_SEED", 1));
    let mut random = StdRng::seed_from_u64(seed);
    let mut faults: Vec<Fault> = FAULTS.into_iter().cycle().take(rounds as usize).collect();
    faults.shuffle(&mut random);
    println!("seed {seed}: {faults:?}");

    let server = Postgres::new();
    let queue = Queue::on(&server).await;
    queue.execute(WITNESSES).await;
    let mut workers: Vec<Child> = (0..WORKERS).map(|_| spawn_worker(&server, &queue)).collect();
    for fault in faults {
        // A backlog that grew without bound would put the same few jobs through every fault.
        until(async || (queue.count("SELECT count(*) FROM job_queue").await == 0).then_some(())).await;
        let alive = "SELECT count(*) FROM job_workers WHERE expires_at > now()";
        until(async || (queue.count(alive).await >= WORKERS as i64).then_some(())).await;
        let mut work = |_| Work {
            millis: random.random_range(0..200),
            fails_first: random.random_bool(0.1),
            transactional: random.random_bool(0.5),
        };
        queue.add_many(someone(), &(0..JOBS_PER_FAULT).map(&mut work).collect::<Vec<_>>(), Priority::Batch).await;
        sleep(Duration::from_millis(random.random_range(100..400))).await;

        let victim = &mut workers[random.random_range(0..WORKERS)];
        match fault {
            Fault::Kill => {
                victim.kill().await.unwrap();
                *victim = spawn_worker(&server, &queue);
            }
            Fault::Freeze => {
                signal(victim, "STOP").await;
                sleep(SHORT_LEASE.mul_f64(random.random_range(1.0..1.5))).await;
                signal(victim, "CONT").await;
            }
            Fault::Drain => {
                assert!(soon(victim.wait()).await.unwrap().success());
                *victim = spawn_worker(&server, &queue);
            }
            Fault::Restart | Fault::Crash => {
                server.stop(if matches!(fault, Fault::Crash) { "immediate" } else { "fast" });
                server.start();
            }
        }
    }

    let unfinished = "SELECT count(*) FROM jobs WHERE finished_at IS NULL";
    until(async || (queue.count(unfinished).await == 0).then_some(())).await;
    for worker in &mut workers {
        assert!(worker.try_wait().unwrap().is_none(), "a worker died by itself");
        assert!(soon(worker.wait()).await.unwrap().success());
    }
    let total = (rounds * JOBS_PER_FAULT) as i64;
    assert_eq!(queue.count("SELECT count(*) FROM jobs WHERE status = 'succeeded'").await, total);
    assert_eq!(queue.count("SELECT count(*) FROM successes").await, total);
    assert_eq!(queue.count("SELECT count(*) FROM jobs WHERE result <> to_jsonb(attempts)").await, 0);
    assert_eq!(queue.count(WRONG_EFFECTS).await, 0);
    assert_eq!(queue.count("SELECT count(*) FROM job_queue").await, 0);
    println!("{} jobs were rescued", queue.count("SELECT count(*) FROM jobs WHERE lost_leases > 0").await);
}

/// Neither table has a key, so whatever is written twice shows.
const WITNESSES: &str = "
    CREATE TABLE effects (job_id uuid, attempt integer);
    CREATE TABLE successes (job_id uuid);
    GRANT INSERT ON effects, successes TO legwork_system;
    CREATE FUNCTION witness() RETURNS trigger LANGUAGE plpgsql AS
        'BEGIN INSERT INTO successes VALUES (NEW.id); RETURN NULL; END';
    CREATE TRIGGER witness AFTER UPDATE ON jobs FOR EACH ROW WHEN (NEW.status = 'succeeded') EXECUTE FUNCTION witness()";

const WRONG_EFFECTS: &str = "
    SELECT count(*) FROM jobs
    LEFT JOIN (SELECT job_id AS id, array_agg(attempt) AS written_by FROM effects GROUP BY job_id) AS effects USING (id)
    WHERE written_by IS DISTINCT FROM CASE WHEN (payload -> 'transactional')::boolean THEN ARRAY[attempts] END";

/// This test's own program, which drains when its input closes: waiting for a child closes it.
fn spawn_worker(server: &Postgres, queue: &Queue) -> Child {
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .args(["--exact", TEST_NAME])
        .env(WORKER_SOCKET, server.socket_folder())
        .env(WORKER_DATABASE, &queue.database);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).kill_on_drop(true).spawn().unwrap()
}

async fn signal(worker: &Child, name: &str) {
    let kill = format!("kill -s {name} {}", worker.id().unwrap());
    assert!(Command::new("sh").args(["-c", &kill]).status().await.unwrap().success());
}

async fn be_a_worker(queue: Queue) {
    let database = queue.system.clone();
    let workers = start(queue.workers().lease(SHORT_LEASE).pool::<Work>(8, move |running| {
        let database = database.clone();
        async move { work(&database, running).await.unwrap_or_else(|error| Outcome::Retry(error.to_string())) }
    }));
    tokio::io::stdin().read_to_end(&mut Vec::new()).await.unwrap();
    workers.shutdown.cancel();
    workers.task.await.unwrap();
}

async fn work(database: &PgPool, running: Running<Work>) -> sqlx::Result<Outcome> {
    sleep(Duration::from_millis(running.payload.millis)).await;
    if running.payload.fails_first && running.attempt == 1 {
        return Ok(Outcome::Retry("as planned".into()));
    }
    let done = Outcome::Done(json!(running.attempt));
    if !running.payload.transactional {
        return Ok(done);
    }
    let mut tx = database.begin().await?;
    sqlx::query("INSERT INTO effects VALUES ($1, $2)").bind(running.id).bind(running.attempt).execute(&mut *tx).await?;
    if running.finish(&mut tx, done).await? {
        tx.commit().await?;
    }
    Ok(Outcome::Recorded)
}
