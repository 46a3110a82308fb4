//! The server's settings. Each is a flag and an environment variable, also read from `.env`.

use anyhow::{Context, ensure};
use itertools::Itertools;
use secrecy::{ExposeSecret, SecretString};

use crate::browser::{BrowserSettings, Egress};
use crate::graph::{Graph, GraphSettings};
use crate::model::{Model, ModelSettings};
use crate::network::{self, NetworkSettings};
use crate::runs::RunSettings;
use crate::search::SearchSettings;
use crate::secrets::MasterKey;
use crate::tenancy::TokenSettings;

#[derive(Debug, Clone, clap::Args)]
pub struct Settings {
    /// The address of the API
    #[arg(long, env = "LEGWORK_LISTEN", default_value = "127.0.0.1:8470")]
    pub listen: String,
    /// Postgres 15 or later [default for `up`: a private one in the data folder]
    #[arg(long, env = "LEGWORK_DATABASE_URL", hide_env_values = true)]
    pub database_url: Option<SecretString>,
    /// The size of each of a process's two connection pools
    #[arg(long, env = "LEGWORK_DATABASE_CONNECTIONS", default_value_t = 10, value_parser = clap::value_parser!(u32).range(2..))]
    pub database_connections: u32,
    /// 32 bytes in base64; encrypts secrets and personal values [default: one that `up` generates]
    #[arg(long, env = "LEGWORK_SECRET_KEY", hide_env_values = true)]
    secret_key: Option<SecretString>,
    /// Requests a second that one organization may make of one process
    #[arg(long, env = "LEGWORK_REQUEST_LIMIT", default_value_t = 10_000)]
    pub request_limit: u32,
    /// MiB that large requests, files and synthesis may take together; more waits its turn
    #[arg(long, env = "LEGWORK_MEMORY_BUDGET", default_value_t = 512, value_parser = clap::value_parser!(u32).range(16..=1 << 20))]
    pub memory_budget: u32,
    /// How much Legwork logs: error, warn, info or debug
    #[arg(long, env = "LEGWORK_LOG", default_value = "info")]
    pub log: tracing::Level,
    #[command(flatten)]
    pub browser: BrowserSettings,
    #[command(flatten)]
    pub network: NetworkSettings,
    #[command(flatten)]
    pub model: ModelSettings,
    #[command(flatten)]
    pub runs: RunSettings,
    #[command(flatten)]
    pub tokens: TokenSettings,
    #[command(flatten)]
    pub search: SearchSettings,
    #[command(flatten)]
    pub graph: GraphSettings,
    /// Seconds between a worker's comparisons of Qdrant and Neo4j with Postgres; a large catalog stretches it
    #[arg(long, env = "LEGWORK_REPAIR_INTERVAL", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..))]
    pub repair_interval: u64,
}

impl Settings {
    /// Takes on the network's settings, and fails with every setting that is wrong on its face.
    pub fn apply(&self) -> anyhow::Result<()> {
        let checks = [
            network::configure(&self.network),
            self.secret_key().map_or(Ok(()), |key| MasterKey::new(&key).map(drop).context("LEGWORK_SECRET_KEY")),
            Egress::new(&self.browser.allow_hosts).map(drop),
            self.tokens.check(),
            self.search.check(),
            Graph::new(&self.graph).map(drop),
            Model::from_settings(&self.model).and_then(|_| Model::for_synthesis(&self.model)).map(drop),
        ];
        let faults = checks.into_iter().filter_map(Result::err).map(|fault| format!("{fault:#}")).join("\n");
        ensure!(faults.is_empty(), faults);
        Ok(())
    }

    pub fn secret_key(&self) -> Option<String> {
        self.secret_key.as_ref().map(|key| key.expose_secret().to_owned()).filter(|key| !key.is_empty())
    }
}
