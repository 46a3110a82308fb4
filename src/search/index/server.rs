//! A collection on a Qdrant server.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Result, ensure};
use futures::FutureExt;
use futures::future::BoxFuture;
use itertools::Itertools;
use qdrant_client::qdrant::{
    Condition, CreateCollectionBuilder, CreateFieldIndexCollectionBuilder, DeletePointsBuilder, Distance, FieldType,
    Filter, KeywordIndexParamsBuilder, PointStruct, QueryPointsBuilder, Range, ScrollPointsBuilder,
    UpsertPointsBuilder, Value, VectorParamsBuilder, VectorsConfigBuilder,
};
use qdrant_client::{Payload, Qdrant, QdrantError};
use tokio::sync::OnceCell;
use uuid::Uuid;

use super::{Among, Index, Label, Nearest, Point, Text, point_id};
use crate::search::embedder::Vector;

const POINTS_PER_PAGE: usize = 4096;
const TIMEOUT: Duration = Duration::from_secs(20);
/// An older server passes over the condition that keeps a late write from undoing a newer one.
const OLDEST_VERSION: [u32; 2] = [1, 16];
/// gRPC's status codes.
const NOT_FOUND: i32 = 5;
const ALREADY_EXISTS: i32 = 6;

pub struct ServerIndex {
    client: Qdrant,
    collection: String,
    dimensions: usize,
    prepared: OnceCell<()>,
}

impl ServerIndex {
    /// Connects on first use.
    pub fn new(url: &str, key: Option<&str>, collection: String, dimensions: usize) -> Result<Self> {
        let config = Qdrant::from_url(url).api_key(key.map(str::to_owned)).timeout(TIMEOUT).skip_compatibility_check();
        Ok(Self { client: config.build()?, collection, dimensions, prepared: OnceCell::new() })
    }

    /// Gives the server's version, if that is new enough and takes the key.
    pub async fn check(&self) -> Result<String> {
        let version = self.client.health_check().await?.version;
        let numbers = version.split('.').map(|number| number.parse::<u32>().unwrap_or_default()).collect_vec();
        let oldest = OLDEST_VERSION.iter().join(".");
        ensure!(numbers[..] >= OLDEST_VERSION[..], "Qdrant {version} is too old; Legwork needs {oldest} or later");
        self.client.collection_exists(&self.collection).await?;
        Ok(version)
    }

    /// The collection may be wiped at any time, so its absence is met where it shows.
    async fn or_create<T, F>(&self, call: impl Fn() -> F) -> Result<T>
    where
        F: Future<Output = Result<T, QdrantError>>,
    {
        self.prepared.get_or_try_init(async || self.check().await.map(drop)).await?;
        match call().await {
            // The process that made the collection may have died before it made the indexes.
            Err(error) if has_code(&error, NOT_FOUND) || error.to_string().contains("Index required") => {}
            outcome => return Ok(outcome?),
        }
        self.create().await?;
        Ok(call().await?)
    }

    async fn create(&self) -> Result<()> {
        let mut vectors = VectorsConfigBuilder::default();
        for text in Text::ALL {
            let params = VectorParamsBuilder::new(self.dimensions as u64, Distance::Cosine);
            vectors.add_named_vector_params(text.vector_name(), params);
        }
        match self
            .client
            .create_collection(CreateCollectionBuilder::new(&self.collection).vectors_config(vectors))
            .await
        {
            Err(error) if !has_code(&error, ALREADY_EXISTS) => return Err(error.into()),
            _ => {}
        }
        let field = |name, kind| CreateFieldIndexCollectionBuilder::new(&self.collection, name, kind).wait(true);
        let tenants = KeywordIndexParamsBuilder::default().is_tenant(true);
        self.client.create_field_index(field("shelves", FieldType::Keyword).field_index_params(tenants)).await?;
        // A server in strict mode filters on indexed fields alone.
        self.client.create_field_index(field("revision", FieldType::Integer)).await?;
        Ok(())
    }
}

impl Index for ServerIndex {
    fn put(&self, points: Vec<Point>) -> BoxFuture<'_, Result<()>> {
        async move {
            let not_later = Filter::should(point_ids_by_revision(&points).into_iter().map(|(revision, ids)| {
                let range = Range { lte: Some(revision as f64), ..Range::default() };
                Filter::must([Condition::has_id(ids), Condition::range("revision", range)]).into()
            }));
            let points: Vec<PointStruct> = points.into_iter().map(point_struct).try_collect()?;
            let request =
                UpsertPointsBuilder::new(&self.collection, points).update_filter(not_later).wait(true).build();
            self.or_create(|| self.client.upsert_points(request.clone())).await?;
            Ok(())
        }
        .boxed()
    }

    fn nearest(&self, query: Nearest) -> BoxFuture<'_, Result<Vec<(Uuid, f32)>>> {
        async move {
            let among = match &query.among {
                Among::Shelves(shelves) => {
                    Condition::matches("shelves", shelves.iter().map(Uuid::to_string).collect_vec())
                }
                Among::Workflows(ids) => Condition::has_id(point_ids(ids)),
            };
            let request = QueryPointsBuilder::new(&self.collection)
                .query(query.vector)
                .using(query.text.vector_name())
                .filter(Filter::must([among]))
                .limit(query.limit as u64)
                .with_payload(true)
                .build();
            let found = self.or_create(|| self.client.query(request.clone())).await?.result;
            found.into_iter().map(|point| Ok((label(point.payload)?.workflow_id, point.score))).collect()
        }
        .boxed()
    }

    fn labels(&self) -> BoxFuture<'_, Result<Vec<Label>>> {
        async move {
            let mut request =
                ScrollPointsBuilder::new(&self.collection).limit(POINTS_PER_PAGE as u32).with_payload(true).build();
            let mut labels = Vec::new();
            loop {
                let page = self.or_create(|| self.client.scroll(request.clone())).await?;
                for point in page.result {
                    labels.push(label(point.payload)?);
                }
                request.offset = page.next_page_offset;
                if request.offset.is_none() {
                    return Ok(labels);
                }
            }
        }
        .boxed()
    }

    fn remove(&self, workflow_ids: Vec<Uuid>) -> BoxFuture<'_, Result<()>> {
        async move {
            let request =
                DeletePointsBuilder::new(&self.collection).points(point_ids(&workflow_ids)).wait(true).build();
            self.or_create(|| self.client.delete_points(request.clone())).await?;
            Ok(())
        }
        .boxed()
    }
}

fn has_code(error: &QdrantError, code: i32) -> bool {
    matches!(error, QdrantError::ResponseError { status } if status.code() as i32 == code)
}

fn point_struct(Point { label, vectors }: Point) -> Result<PointStruct> {
    let payload = Payload::try_from(serde_json::to_value(&label)?)?;
    Ok(PointStruct::new(point_id(label.workflow_id).to_string(), named(vectors), payload))
}

fn label(payload: HashMap<String, Value>) -> Result<Label> {
    Ok(serde_json::from_value(Payload::from(payload).into())?)
}

fn point_ids(workflow_ids: &[Uuid]) -> Vec<String> {
    workflow_ids.iter().map(|id| point_id(*id).to_string()).collect()
}

/// Qdrant takes one condition for a whole write, so it gets a clause for each revision in it.
fn point_ids_by_revision(points: &[Point]) -> HashMap<i64, Vec<String>> {
    let mut groups = HashMap::<_, Vec<_>>::new();
    for Point { label, .. } in points {
        groups.entry(label.revision).or_default().push(point_id(label.workflow_id).to_string());
    }
    groups
}

fn named(vectors: Vec<(Text, Vector)>) -> HashMap<String, Vector> {
    vectors.into_iter().map(|(text, vector)| (text.vector_name().to_owned(), vector)).collect()
}
