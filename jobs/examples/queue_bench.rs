//! Legwork's side of `benches/queue`, whose `run` describes the commands.

use std::env;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use legwork_jobs::{Outcome, Owner, Priority, Signals, Synthesis, Workers, enqueue, enqueue_many};
use serde_json::{Value, json};
use sqlx::PgPool;
use sqlx::postgres::PgConnectOptions;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

const ENQUEUE_BATCH: usize = 10_000;
const MANY_SLOTS: usize = 2000;
const LATENCY_PAUSE: Duration = Duration::from_millis(20);

#[tokio::main]
async fn main() -> Result<()> {
    let options: PgConnectOptions = env::var("DATABASE_URL").context("DATABASE_URL")?.parse()?;
    let pool = PgPool::connect_lazy_with(options.clone().options([("role", "legwork_system")]));
    let arguments: Vec<String> = env::args().skip(1).collect();
    let report = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["setup"] => {
            sqlx::migrate!("../migrations").run(&PgPool::connect_with(options).await?).await?;
            json!({})
        }
        ["enqueue", jobs, organizations] => fill(&pool, jobs.parse()?, organizations.parse()?).await?,
        ["work", jobs, "many"] => work(&pool, jobs.parse()?, MANY_SLOTS).await?,
        ["work", jobs, "one"] => work(&pool, jobs.parse()?, 1).await?,
        ["latency", jobs] => latency(&pool, jobs.parse()?).await?,
        _ => bail!("unknown command; see benches/queue/run"),
    };
    println!("{report}");
    Ok(())
}

fn owner() -> Owner {
    Owner { organization_id: Uuid::new_v4(), user_id: Uuid::new_v4() }
}

fn job() -> Synthesis {
    Synthesis { run_id: Uuid::new_v4(), ..Synthesis::default() }
}

async fn fill(pool: &PgPool, jobs: usize, organizations: usize) -> Result<Value> {
    let mut conn = pool.acquire().await?;
    for owner in (0..organizations).map(|_| owner()) {
        for batch in vec![job(); jobs / organizations].chunks(ENQUEUE_BATCH) {
            enqueue_many(&mut conn, owner, batch, Priority::Interactive).await?;
        }
    }
    Ok(json!({}))
}

/// Runs `measure` beside a pool that tells it the id and the start of each job.
async fn with_pool(
    pool: &PgPool,
    slots: usize,
    measure: impl AsyncFnOnce(mpsc::UnboundedReceiver<(Uuid, Instant)>) -> Result<Value>,
) -> Result<Value> {
    let (sender, starts) = mpsc::unbounded_channel();
    let workers = Workers::new(pool.clone(), Signals::start(pool.clone())).pool::<Synthesis>(slots, move |running| {
        let _ = sender.send((running.id, Instant::now()));
        async { Outcome::Done(Value::Null) }
    });
    let shutdown = CancellationToken::new();
    let workers = tokio::spawn(workers.run(shutdown.clone()));
    let report = measure(starts).await;
    shutdown.cancel();
    workers.await?;
    report
}

async fn work(pool: &PgPool, jobs: usize, slots: usize) -> Result<Value> {
    let began = Instant::now();
    with_pool(pool, slots, async |mut starts| {
        let mut seen = Vec::new();
        while seen.len() < jobs {
            let wanted = jobs - seen.len();
            starts.recv_many(&mut seen, wanted).await;
        }
        let (ids, times): (Vec<_>, Vec<_>) = seen.into_iter().map(|(id, at)| (id, millis(at - began))).unzip();
        Ok(json!({"ids": ids, "times": times}))
    })
    .await
}

async fn latency(pool: &PgPool, jobs: usize) -> Result<Value> {
    let (mut conn, owner) = (pool.acquire().await?, owner());
    with_pool(pool, MANY_SLOTS, async |mut starts| {
        let mut times = Vec::new();
        for _ in 0..jobs {
            tokio::time::sleep(LATENCY_PAUSE).await;
            let sent = Instant::now();
            enqueue(&mut conn, owner, &job()).await?;
            times.push(millis(starts.recv().await.context("the pool ended")?.1 - sent));
        }
        Ok(json!({"times": times}))
    })
    .await
}

fn millis(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1000.0
}
