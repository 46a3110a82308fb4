//! Runs: submitting and following them, their evidence, and the engine that carries them out.

pub mod batches;
pub mod portals;

mod allowance;
mod control;
mod dataset;
mod demonstrations;
mod engine;
mod erasing;
mod events;
mod files;
mod live;
mod publishing;
mod reading;
mod reviewing;
mod run;
mod steps;
mod submitting;

use std::time::Duration;

use legwork_jobs::Signals;

use self::allowance::Allowance;
pub use self::control::CallerAction;
pub use self::engine::Engine;
pub use self::events::RunEvent;
pub use self::files::{FileStore, MAX_FILE_MIB, StoredFile};
use self::live::Relay;
pub use self::live::{FinishRecording, LiveEvent, LiveInputs};
pub use self::publishing::Publication;
pub use self::reading::RunFilter;
pub use self::reviewing::ResolveRun;
pub use self::run::*;
pub use self::steps::Step;
pub use self::submitting::{DriverChoice, Invoked, NewInvocation, NewRun, PreparedActions, start_url};
use crate::memory::Budget;
use crate::secrets::Cipher;
use crate::tenancy::Db;

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Runs")]
pub struct RunSettings {
    /// How many runs one process carries out at a time; a quarter as many more are kept for organizations that have none
    #[arg(long, env = "LEGWORK_RUN_CONCURRENCY", default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..))]
    pub run_concurrency: u16,
    /// Seconds that a run may take
    #[arg(long, env = "LEGWORK_RUN_TIMEOUT", default_value_t = 3600, value_parser = clap::value_parser!(u64).range(1..=7000))]
    run_timeout: u64,
    /// Seconds that a run waits for its caller's next action
    #[arg(long, env = "LEGWORK_CALLER_TIMEOUT", default_value_t = 300, value_parser = clap::value_parser!(u64).range(1..=7000))]
    caller_timeout: u64,
    /// Seconds without input after which teaching in the console ends, and keeps its steps
    #[arg(long, env = "LEGWORK_TEACHING_TIMEOUT", default_value_t = 1200, value_parser = clap::value_parser!(u64).range(1..=7000))]
    teaching_timeout: u64,
    /// Seconds for which a batch waits out a portal's outage
    #[arg(long, env = "LEGWORK_OUTAGE_TIMEOUT", default_value_t = 3 * 3600)]
    outage_timeout: u64,
    /// Runs that one organization may have queued, the rows of its batches included
    #[arg(long, env = "LEGWORK_QUEUED_RUN_LIMIT", default_value_t = 250_000)]
    queued_run_limit: u32,
    /// Days for which a replay's evidence is kept
    #[arg(long, env = "LEGWORK_EVIDENCE_DAYS", default_value_t = 30)]
    evidence_days: u16,
    /// Where screenshots and files go, as s3://bucket/prefix with the usual AWS_ variables [default: the data folder]
    #[arg(long, env = "LEGWORK_FILES_URL")]
    pub files_url: Option<url::Url>,
}

impl RunSettings {
    fn run_timeout(&self) -> Duration {
        Duration::from_secs(self.run_timeout)
    }

    fn caller_timeout(&self) -> Duration {
        Duration::from_secs(self.caller_timeout)
    }
}

/// The operations on runs, for every face.
#[derive(Clone)]
pub struct Runs {
    db: Db,
    cipher: Cipher,
    signals: Signals,
    files: FileStore,
    pub memory: Budget,
    settings: RunSettings,
    allowance: Allowance,
    to_viewers: Relay,
    to_workers: Relay,
}

impl Runs {
    pub fn new(
        db: Db,
        cipher: Cipher,
        signals: Signals,
        files: FileStore,
        memory: Budget,
        settings: RunSettings,
    ) -> Self {
        let [to_viewers, to_workers] =
            ["legwork_pictures", "legwork_input"].map(|channel| Relay::new(channel, db.clone(), cipher.clone()));
        let allowance = Allowance::new(settings.queued_run_limit);
        Self { db, cipher, signals, files, memory, allowance, settings, to_viewers, to_workers }
    }
}
