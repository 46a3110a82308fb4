//! Finds workflows and listings by meaning and by exact terms.
//!
//! Postgres and the vector index each propose candidates; only those whose card the caller can read are ranked.

mod embedder;
pub mod index;
mod keywords;
mod meaning;
mod ranking;
mod settings;
mod sync;
mod verbs;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::time::{timeout, timeout_at};
use uuid::Uuid;

use self::embedder::Vector;
pub use self::embedder::WordingModel;
pub use self::index::point_id;
use self::index::{Among, Nearest, Text};
use self::meaning::{Loader, Loading, Meaning};
use self::ranking::Ranker;
pub use self::settings::SearchSettings;
use self::verbs::Verbs;
use crate::error::{Error, ErrorCode, Result};
use crate::replicas::{self, Batcher, MARKETPLACE};
use crate::tenancy::{Db, Tenant};

const DEFAULT_LIMIT: u32 = 10;
const MAX_LIMIT: u32 = 200;
const MAX_QUERY_BYTES: usize = 64 << 10;
/// A query's meaning is in its start; a long task goes on with data.
const CHARACTERS_READ: usize = 1000;
/// How many more than the limit each side proposes.
const SPARE_CANDIDATES: usize = 30;
/// How long a search waits for the model or the index before it answers from keywords.
const PATIENCE: Duration = Duration::from_secs(3);
/// One batch is embedded while another is read or written.
const LANES: usize = 2;

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct SearchRequest {
    /// A task in plain words, or exact terms such as a form's code.
    #[schemars(length(min = 1))]
    pub query: String,
    /// Default: 10.
    #[schemars(range(min = 1, max = MAX_LIMIT))]
    pub limit: Option<u32>,
    /// Leaves out what scores lower. What does not fit the query is left out in any case.
    #[schemars(range(min = 0, max = 1))]
    pub score_threshold: Option<f32>,
}

pub struct Hits {
    /// Workflow ids with scores from 0 to 1, best first.
    pub items: Vec<(Uuid, f32)>,
    /// Meaning played no part, as the model or the index is not configured, not loaded yet, or down.
    pub keywords_only: bool,
}

#[derive(Clone)]
pub struct Search(Arc<Inner>);

struct Inner {
    loader: Option<Loader>,
    batcher: Batcher,
    min_similarity: f32,
}

impl Search {
    /// `embedded_folder` holds the index when no server is set. Only a process that runs alone may give one.
    pub fn new(settings: &SearchSettings, embedded_folder: Option<PathBuf>) -> Self {
        let loader = Loader::new(settings, embedded_folder);
        Self(Arc::new(Inner { loader, batcher: Batcher::new(LANES), min_similarity: settings.min_similarity }))
    }

    /// Among the organization's workflows and the caller's own, usable or not.
    pub async fn workflows(&self, db: &Db, tenant: Tenant, request: SearchRequest) -> Result<Hits> {
        self.find(db, tenant, request, Text::Workflow, None).await
    }

    /// Among every organization's published listings, by their frozen text.
    pub async fn listings(
        &self,
        db: &Db,
        tenant: Tenant,
        request: SearchRequest,
        portal: Option<&str>,
    ) -> Result<Hits> {
        self.find(db, tenant, request, Text::Listing, portal).await
    }

    async fn find(
        &self,
        db: &Db,
        tenant: Tenant,
        request: SearchRequest,
        text: Text,
        portal: Option<&str>,
    ) -> Result<Hits> {
        let limit = request.checked_limit()?;
        let query: String = request.query.trim().chars().take(CHARACTERS_READ).collect();
        let proposed = limit + SPARE_CANDIDATES;

        let by_keywords = async {
            let mut tx = db.begin(tenant).await?;
            let shelves = match text {
                Text::Workflow => replicas::own_shelves(&mut tx).await?,
                Text::Listing => vec![MARKETPLACE],
            };
            let terms = keywords::terms(&mut tx, &shelves, &query).await?;
            let mut ids = keywords::candidates(&terms, proposed);
            if let Some(portal) = portal {
                ids.extend(keywords::listings_of_portal(&mut tx, portal).await?);
            }
            tx.commit().await?;
            Ok::<_, Error>((shelves, terms, ids))
        };
        let (by_keywords, embedded) = tokio::join!(by_keywords, self.embed(db, &query));
        let (shelves, terms, mut ids) = by_keywords?;

        let similarities = match embedded {
            Some((meaning, vector)) => {
                let nearest = Nearest { text, vector, among: Among::Shelves(shelves.clone()), limit: proposed };
                patiently(similarities(&meaning, nearest, &ids)).await
            }
            None => None,
        };
        ids.extend(similarities.iter().flat_map(HashMap::keys));

        let mut tx = db.begin(tenant).await?;
        let cards = keywords::cards(&mut tx, &shelves, &ids, portal).await?;
        tx.commit().await?;
        let keywords_only = similarities.is_none();
        let items = Ranker { terms: &terms, verbs: Verbs::of_query(&query), min_similarity: self.0.min_similarity }
            .rank(&cards, &similarities.unwrap_or_default())
            .into_iter()
            .filter(|(_, score)| *score >= request.score_threshold.unwrap_or_default())
            .k_largest_by(limit, |a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)))
            .collect();
        Ok(Hits { items, keywords_only })
    }

    async fn embed(&self, db: &Db, query: &str) -> Option<(Arc<Meaning>, Vector)> {
        let loading = self.loading(db).await.ok()?;
        // Counted from the start of loading, so that a long download holds up the first search alone.
        let meaning = timeout_at(loading.since + PATIENCE, loading.finish()).await.ok()?.ok()?;
        let embedding = async { meaning.embedder.embed_query(query).await.map_err(embedder_failed) };
        let vector = patiently(embedding).await?;
        Some((meaning, vector))
    }

    async fn loading(&self, db: &Db) -> Result<Loading> {
        let absent = || Error::unavailable(ErrorCode::SearchNotConfigured, "search by meaning is not configured");
        Ok(self.0.loader.as_ref().ok_or_else(absent)?.start(db).await)
    }
}

impl SearchRequest {
    fn checked_limit(&self) -> Result<usize> {
        let limit = self.limit.unwrap_or(DEFAULT_LIMIT);
        let (field, fault) = if self.query.trim().is_empty() {
            ("query", "is empty".to_owned())
        } else if self.query.len() > MAX_QUERY_BYTES {
            ("query", format!("is longer than {MAX_QUERY_BYTES} bytes"))
        } else if !(1..=MAX_LIMIT).contains(&limit) {
            ("limit", format!("must be from 1 to {MAX_LIMIT}"))
        } else if self.score_threshold.is_some_and(|threshold| !(0.0..=1.0).contains(&threshold)) {
            ("score_threshold", "must be from 0 to 1".to_owned())
        } else {
            return Ok(limit as usize);
        };
        Err(Error::invalid(ErrorCode::InvalidRequest, format!("{field} {fault}")).at(field))
    }
}

/// Of the nearest workflows, and of those that keywords proposed.
async fn similarities(meaning: &Meaning, nearest: Nearest, proposed: &[Uuid]) -> Result<HashMap<Uuid, f32>> {
    let mut queries = vec![nearest.clone()];
    if !proposed.is_empty() {
        queries.push(Nearest { among: Among::Workflows(proposed.to_vec()), limit: proposed.len(), ..nearest });
    }
    let answers = queries.into_iter().map(|query| meaning.index.nearest(query)).collect_vec();
    Ok(futures::future::try_join_all(answers).await.map_err(index_failed)?.into_iter().flatten().collect())
}

async fn patiently<T>(step: impl Future<Output = Result<T>>) -> Option<T> {
    let cause = match timeout(PATIENCE, step).await {
        Ok(Ok(value)) => return Some(value),
        Ok(Err(error)) => error.report(),
        Err(_) => "the model or the index is too slow".to_owned(),
    };
    tracing::warn!("searching by keywords alone: {cause}");
    None
}

fn embedder_failed(cause: anyhow::Error) -> Error {
    Error::unavailable(ErrorCode::EmbedderUnavailable, "the sentence model gave no vectors").because(cause)
}

fn index_failed(cause: anyhow::Error) -> Error {
    Error::unavailable(ErrorCode::QdrantUnavailable, "Qdrant cannot be reached, or refused the request").because(cause)
}
