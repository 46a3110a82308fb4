//! The stock apalis-postgres side of the queue benchmark; `../run` describes the commands.

use std::env;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use apalis::prelude::*;
use apalis_postgres::queries::push_tasks;
use apalis_postgres::{Config, PostgresStorage};
use serde_json::{Value, json};
use sqlx::{PgConnection, PgPool};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

const QUEUE: &str = "noop";
const PAYLOAD: &[u8] = br#"{"run_id":"7c9e6679-7425-40de-944b-e07fc1f90ae7","save":false}"#;

#[tokio::main]
async fn main() -> Result<()> {
    let pool = PgPool::connect(&env::var("DATABASE_URL")?).await?;
    let mut conn = pool.acquire().await?;
    let (mut ids, mut times) = (Vec::new(), Vec::new());
    match env::args().skip(1).collect::<Vec<_>>().iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["setup"] => PostgresStorage::setup(&pool).await?,
        ["enqueue", jobs, _] => {
            let jobs: usize = jobs.parse()?;
            for done in (0..jobs).step_by(10_000) {
                add(&mut conn, (jobs - done).min(10_000)).await?;
            }
        }
        ["work", jobs, slots] => {
            let began = Instant::now();
            let mut worker = Started::new(&pool, if slots == "many" { 1000 } else { 1 });
            for _ in 0..jobs.parse()? {
                let (id, at) = worker.next().await?;
                ids.push(id);
                times.push((at - began).as_secs_f64() * 1000.0);
            }
            worker.stop().await?;
        }
        ["latency", jobs] => {
            let mut worker = Started::new(&pool, 10);
            // A job that arrives before it listens waits for the next poll.
            tokio::time::sleep(Duration::from_secs(1)).await;
            for _ in 0..jobs.parse()? {
                tokio::time::sleep(Duration::from_millis(20)).await;
                let sent = Instant::now();
                add(&mut conn, 1).await?;
                times.push((worker.next().await?.1 - sent).as_secs_f64() * 1000.0);
            }
            worker.stop().await?;
        }
        _ => bail!("unknown command"),
    }
    println!("{}", json!({"ids": ids, "times": times}));
    Ok(())
}

async fn add(conn: &mut PgConnection, jobs: usize) -> Result<()> {
    Ok(push_tasks(conn, QUEUE, (0..jobs).map(|_| TaskBuilder::new(PAYLOAD.to_vec()).build()).collect()).await?)
}

struct Started {
    starts: mpsc::UnboundedReceiver<(TaskId, Instant)>,
    context: WorkerContext,
    task: JoinHandle<Result<(), WorkerError>>,
}

impl Started {
    fn new(pool: &PgPool, slots: usize) -> Self {
        let (sender, starts) = mpsc::unbounded_channel();
        let config = Config::default().queue(QUEUE).batch_size(slots);
        let backend = PostgresStorage::new(pool).with_config(config).with_pubsub();
        let context = WorkerContext::new("bench");
        let worker = WorkerBuilder::new(&context)
            .backend(backend.poll_with_interval(Duration::from_secs(1)))
            .concurrency(slots)
            .build(move |_: Value, id: TaskId| {
                let _ = sender.send((id, Instant::now()));
                async {}
            });
        Self { starts, context, task: tokio::spawn(worker.run()) }
    }

    async fn next(&mut self) -> Result<(String, Instant)> {
        let (id, at) = self.starts.recv().await.context("the worker ended")?;
        Ok((id.to_string(), at))
    }

    async fn stop(self) -> Result<()> {
        self.context.stop()?;
        Ok(self.task.await??)
    }
}
