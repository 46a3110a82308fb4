//! The sentence model and its index, which are loaded when first needed.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use futures::FutureExt;
use futures::future::{BoxFuture, Shared};
use secrecy::ExposeSecret;
use tokio::sync::Mutex;
use tokio::time::Instant;
use uuid::Uuid;

use super::SearchSettings;
use super::embedder::Embedder;
use super::index::{EmbeddedIndex, Index, ServerIndex};
use crate::error::{Error, ErrorCode, Result};
use crate::replicas;
use crate::tenancy::Db;

/// How long a failure to load stands before the next try.
const RETRY_AFTER: Duration = Duration::from_secs(5);

pub struct Meaning {
    pub embedder: Embedder,
    pub index: Box<dyn Index>,
}

pub struct Loader {
    settings: SearchSettings,
    embedded_folder: Option<PathBuf>,
    latest: Mutex<Option<Loading>>,
}

#[derive(Clone)]
pub struct Loading {
    pub since: Instant,
    outcome: Shared<BoxFuture<'static, Result<Arc<Meaning>, String>>>,
}

impl Loader {
    /// `None` when there is no model, or no place for an index.
    pub fn new(settings: &SearchSettings, embedded_folder: Option<PathBuf>) -> Option<Self> {
        let has_index = settings.qdrant_url.is_some() || embedded_folder.is_some();
        (has_index && settings.embedding_model != "none").then(|| Self {
            settings: settings.clone(),
            embedded_folder,
            latest: Mutex::default(),
        })
    }

    /// Loading goes on when its caller stops waiting.
    pub async fn start(&self, db: &Db) -> Loading {
        let mut latest = self.latest.lock().await;
        latest
            .take_if(|loading| matches!(loading.outcome.peek(), Some(Err(_))) && loading.since.elapsed() > RETRY_AFTER);
        let loading = latest.get_or_insert_with(|| {
            let task = tokio::spawn(load(self.settings.clone(), self.embedded_folder.clone(), db.clone()));
            let outcome = task.map(|joined| {
                joined.unwrap_or_else(|panic| Err(panic.into())).map(Arc::new).map_err(|error| {
                    tracing::warn!("search by meaning cannot start: {error:#}");
                    format!("{error:#}")
                })
            });
            Loading { since: Instant::now(), outcome: outcome.boxed().shared() }
        });
        loading.clone()
    }
}

impl Loading {
    pub async fn finish(self) -> Result<Arc<Meaning>> {
        self.outcome.await.map_err(|cause| {
            Error::unavailable(
                ErrorCode::SearchNotLoaded,
                "the sentence model or its index cannot be loaded; the log says why",
            )
            .because(anyhow::Error::msg(cause))
        })
    }
}

async fn load(settings: SearchSettings, embedded_folder: Option<PathBuf>, db: Db) -> anyhow::Result<Meaning> {
    let embedder = Embedder::load(&settings).await.context("LEGWORK_EMBEDDING_MODEL")?;
    let dimensions = embedder.dimensions;
    // Another model means another collection, which starts empty and is filled by the repair.
    let model = [embedder.identity.as_bytes().as_slice(), &dimensions.to_le_bytes()].concat();
    let collection = format!("legwork_{}", Uuid::new_v5(&replicas::installation(&db).await?, &model).simple());
    tracing::info!(collection, "loaded the sentence model {}", settings.embedding_model);
    let index: Box<dyn Index> = if let Some(url) = &settings.qdrant_url {
        let key = settings.qdrant_key.as_ref().map(ExposeSecret::expose_secret);
        Box::new(ServerIndex::new(url.as_str(), key, collection, dimensions)?)
    } else {
        let folder = embedded_folder.context("no index is configured")?;
        Box::new(tokio::task::spawn_blocking(move || EmbeddedIndex::open(&folder, &collection)).await??)
    };
    Ok(Meaning { embedder, index })
}
