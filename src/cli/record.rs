//! `legwork record`: a person does the task in a browser window, and it is uploaded as a run.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde::de::IgnoredAny;
use serde_json::json;
use tokio::sync::oneshot;
use url::Url;

use super::client::{Client, ClientArgs};
use super::import;
use crate::browser::record::{Recorder, masked};
use crate::network::{self, NetworkSettings};
use crate::workflow::import::MARKER;
use crate::workflow::{Demonstration, Locale};

const HELP: &str = "Recording. Point at a value and press F2 to extract it, or Shift+F2 for its whole table.";
const ASK_FOR_TASK: &str = "say in one line what you did, with the values that you used, and press Enter.";

#[derive(clap::Args)]
pub struct RecordArgs {
    /// The page to start on
    url: Url,
    /// The one-line instruction [default: asked for at the end]
    #[arg(long)]
    task: Option<String>,
    /// Save a workflow from the recording
    #[arg(long)]
    learn: bool,
    /// The language that the browser asks for, such as de-DE [default: this computer's]
    #[arg(long)]
    language: Option<String>,
    /// Browser executable [default: a Chromium or Chrome on PATH or in the usual places]
    #[arg(long, env = "LEGWORK_CHROMIUM")]
    chromium: Option<PathBuf>,
    /// What the browser sends as its user agent; give the server's [default: the browser's own]
    #[arg(long, env = "LEGWORK_USER_AGENT")]
    user_agent: Option<String>,
    #[command(flatten)]
    network: NetworkSettings,
    #[command(flatten)]
    pub client: ClientArgs,
}

pub async fn run(
    client: &Client,
    RecordArgs { url, task, learn, language, chromium, user_agent, network, .. }: RecordArgs,
) -> anyhow::Result<()> {
    ensure!(matches!(url.scheme(), "http" | "https"), "the URL must begin with http:// or https://");
    network::configure(&network)?;
    let locale = own_locale(language)?;
    // A wrong key should not come out only after the work is done.
    client.get::<IgnoredAny>("/v1/me").await?;
    let recorder = Recorder::open(chromium, user_agent, url.as_str(), &locale, |line| eprintln!("{line}")).await?;
    eprintln!("{HELP}");
    match task {
        Some(_) => eprintln!("When you are done, close the window or press Enter here."),
        None => eprintln!("When you are done, {ASK_FOR_TASK}"),
    }
    let mut line = next_line();
    let typed = tokio::select! {
        Ok(typed) = &mut line => Some(typed),
        () = recorder.watch() => None,
    };
    let recording = recorder.finish().await;
    ensure!(recording.steps.len() > 2, "nothing was recorded");

    let mut task = task.or(typed.clone()).unwrap_or_default();
    if task.trim().is_empty() {
        eprintln!("Now {ASK_FOR_TASK}");
        let answer = if typed.is_some() || line.is_terminated() { next_line() } else { line };
        task = answer.await.ok().filter(|task| !task.trim().is_empty()).unwrap_or_else(|| "Recorded task".to_owned());
    }
    let mut recording = serde_json::to_value(masked(Demonstration {
        task: task.trim().to_owned(),
        locale: Some(locale),
        ..recording
    }))?;
    recording[MARKER] = json!(1);
    let recording = recording.to_string();
    match import::upload(client, recording.clone().into_bytes(), learn).await {
        Ok(()) => Ok(()),
        Err(error) => Err(error.context(keep(&recording)?)),
    }
}

/// What the person's usual browser would tell a portal.
fn own_locale(language: Option<String>) -> anyhow::Result<Locale> {
    let own = Locale { language: sys_locale::get_locale(), time_zone: None };
    let language =
        language.or(own.language.clone().filter(|_| own.check().is_ok())).unwrap_or_else(|| "en-US".to_owned());
    let locale = Locale { language: Some(language), time_zone: iana_time_zone::get_timezone().ok() };
    locale.check()?;
    Ok(locale)
}

/// Closed without a line at the end of input. A plain thread, since a blocked task would keep the runtime from ending.
fn next_line() -> oneshot::Receiver<String> {
    let (sender, line) = oneshot::channel();
    std::thread::spawn(move || std::io::stdin().lines().next().and_then(Result::ok).map(|line| sender.send(line)));
    line
}

/// Saves a recording that could not be uploaded, for its owner alone to read, and says where.
fn keep(recording: &str) -> anyhow::Result<String> {
    let file = tempfile::Builder::new().prefix("recording-").suffix(".json").tempfile_in(".");
    let (mut file, path) = file.context("the upload failed, and this folder cannot keep the recording")?.keep()?;
    file.write_all(recording.as_bytes())?;
    Ok(format!("the recording is kept for `legwork import {}`", path.display()))
}
