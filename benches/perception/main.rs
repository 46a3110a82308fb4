//! Legwork's side of the benchmark: from a loaded page to the observation. Prints one line of JSON.

use std::time::Instant;

use anyhow::Context;
use clap::Parser;
use legwork::browser::{BrowserSettings, Gesture, Pool};
use legwork::workflow::{ActionType, view};

#[derive(Parser)]
struct Arguments {
    url: String,
    rounds: usize,
    #[command(flatten)]
    browser: BrowserSettings,
    /// `cargo bench` passes it.
    #[arg(long)]
    bench: bool,
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let Arguments { url, rounds, browser, .. } = Arguments::parse();
    let pool = Pool::new(&browser)?;
    let session = legwork::browser::Session::open(&pool, None).await?;
    let deadline = tokio::time::Instant::now() + browser.load_timeout;
    let (action_type, values) = (ActionType::Navigate, vec![url]);
    session
        .act(Gesture { action_type, values, node: None, drop_node: None, files: Vec::new(), secret: false, deadline })
        .await?;
    session.settle().await?;

    let mut times = Vec::new();
    let mut last = None;
    for _ in 0..rounds {
        let began = Instant::now();
        let page = session.perceive(&[]).await?;
        let observation = view::render(&page, None);
        times.push(began.elapsed().as_secs_f64() * 1000.0);
        last = Some((page, observation));
    }
    let (page, observation) = last.context("no rounds")?;
    let buttons = page.nodes.iter().filter(|node| node.element.role == "button").count();
    println!("{}", serde_json::json!({"times": times, "buttons": buttons, "length": observation.len()}));
    pool.shutdown().await;
    Ok(())
}
