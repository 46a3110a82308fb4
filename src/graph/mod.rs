//! The graph of workflows in Neo4j: their organizations, authors, portals, tags and sources.

mod queries;
mod sync;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use neo4rs::{ConfigBuilder, Query};
use percent_encoding::percent_decode_str;
use secrecy::{ExposeSecret, SecretString};
use serde::de::DeserializeOwned;
use tokio::sync::OnceCell;
use url::{Position, Url};
use uuid::Uuid;

pub use self::queries::{GraphWorkflow, RelatedWorkflow, Relative};
use crate::error::{Error, ErrorCode, Result};
use crate::replicas::{self, Batcher};
use crate::tenancy::Db;

const TIMEOUT: Duration = Duration::from_secs(30);
const ROWS_PER_FETCH: usize = 5000;

#[derive(Debug, Clone, clap::Args)]
pub struct GraphSettings {
    /// Neo4j's Bolt address, such as bolt://neo4j:password@localhost:7687. Without it there are no graph queries.
    #[arg(long, env = "LEGWORK_NEO4J_URL", hide_env_values = true)]
    pub neo4j_url: Option<SecretString>,
    /// Neo4j's password, if the URL has none.
    #[arg(long, env = "LEGWORK_NEO4J_PASSWORD", hide_env_values = true)]
    pub neo4j_password: Option<SecretString>,
}

#[derive(Clone)]
pub struct Graph(Arc<Inner>);

struct Inner {
    neo4j: Option<neo4rs::Graph>,
    installation: OnceCell<Uuid>,
    batcher: Batcher,
}

impl Graph {
    /// Connects on first use.
    pub fn new(settings: &GraphSettings) -> anyhow::Result<Self> {
        let neo4j = settings.neo4j_url.as_ref().map(|url| client(url, settings.neo4j_password.as_ref()));
        let neo4j = neo4j.transpose().context("LEGWORK_NEO4J_URL must look like bolt://user:password@host:7687")?;
        Ok(Self(Arc::new(Inner { neo4j, installation: OnceCell::new(), batcher: Batcher::new(1) })))
    }

    /// `false` if there is no Neo4j.
    pub async fn check(&self) -> anyhow::Result<bool> {
        let Some(neo4j) = &self.0.neo4j else { return Ok(false) };
        Ok(neo4j.run(neo4rs::query("RETURN 1")).await.map(|_| true)?)
    }

    /// Runs a query, which may use `$installation`.
    async fn rows<T: DeserializeOwned>(&self, db: &Db, query: Query) -> Result<Vec<T>> {
        let neo4j = self.0.neo4j.as_ref().ok_or_else(|| {
            Error::unavailable(ErrorCode::GraphNotConfigured, "graph queries need Neo4j; set LEGWORK_NEO4J_URL")
        })?;
        let installation = self.0.installation.get_or_try_init(|| replicas::installation(db)).await?;
        let reading = async {
            let mut stream = neo4j.execute(query.param("installation", installation.to_string())).await?;
            let mut rows = Vec::new();
            while let Some(row) = stream.next().await? {
                rows.push(row.to_strict()?);
            }
            anyhow::Ok(rows)
        };
        tokio::time::timeout(TIMEOUT, reading).await.unwrap_or_else(|late| Err(late.into())).map_err(|cause| {
            Error::unavailable(ErrorCode::Neo4jUnavailable, "Neo4j cannot be reached, or refused the request")
                .because(cause)
        })
    }

    async fn run(&self, db: &Db, query: Query) -> Result<usize> {
        Ok(self.rows::<serde::de::IgnoredAny>(db, query).await?.len())
    }
}

fn client(url: &SecretString, password: Option<&SecretString>) -> anyhow::Result<neo4rs::Graph> {
    let url = Url::parse(url.expose_secret())?;
    let decoded = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
    let password = url.password().map(decoded).or_else(|| Some(password?.expose_secret().to_owned()));
    let config = ConfigBuilder::new()
        .uri(format!("{}://{}", url.scheme(), &url[Position::BeforeHost..Position::AfterPort]))
        .user(if url.username().is_empty() { "neo4j".to_owned() } else { decoded(url.username()) })
        .password(password.unwrap_or_default())
        .fetch_size(ROWS_PER_FETCH);
    let config = match url.path().trim_matches('/') {
        "" => config,
        database => config.db(database),
    };
    anyhow::ensure!(url.has_host(), "it has no host");
    Ok(neo4rs::Graph::connect(config.build()?)?)
}

fn strings(ids: &[Uuid]) -> Vec<String> {
    ids.iter().map(Uuid::to_string).collect()
}
