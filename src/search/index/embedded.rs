//! Qdrant's engine in this process, on a folder.
//!
//! Writes are flushed a moment after they are acknowledged. What a crash loses, the repair at the next start restores.
//! The engine writes through memory maps, where a full disk is no error but a fatal signal; so it is kept off one.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use anyhow::{Context, Result};
use futures::FutureExt;
use futures::future::BoxFuture;
use itertools::Itertools;
use qdrant_edge::{
    ConditionalInsertOperation, CreateIndex, Distance, EdgeConfigBuilder, EdgeShard, EdgeVectorParams,
    FieldIndexOperations, NamedQuery, Payload, PointId, PointInsertOperations, PointOperations, PointStruct, QueryEnum,
    ScrollRequest, SearchRequest, UpdateOperation, VectorInternal, WalOptions, WithPayloadInterface, WithVector,
};
use serde_json::{from_value, json, to_value};
use uuid::Uuid;

use super::{
    Among, Index, Label, Nearest, POINTS_PER_PAGE, Point, Text, named, point_id, point_ids, point_ids_by_revision,
};
use crate::standalone::require_room;

const UPKEEP_DELAY: Duration = Duration::from_secs(2);
const DELAYS_BEFORE_OPTIMIZING: usize = 30;
const LOG_SEGMENT_BYTES: usize = 4 << 20;

pub struct EmbeddedIndex(Arc<Engine>);

struct Engine {
    shard: EdgeShard,
    path: PathBuf,
    /// The engine's flush panics if a write is under way.
    writing: Mutex<()>,
    written: SyncSender<()>,
    _lock: File,
}

impl EmbeddedIndex {
    /// Opens the collection in `folder`, and removes any other, which an earlier model left. Blocks.
    pub fn open(folder: &Path, collection: &str, dimensions: usize) -> Result<Self> {
        fs::create_dir_all(folder)?;
        require_room(folder)?;
        let lock = File::open(folder)?;
        lock.try_lock().with_context(|| format!("another process is using {}", folder.display()))?;
        let path = folder.join(collection);
        for other in paths_in(folder)?.into_iter().filter(|other| *other != path && other.is_dir()) {
            fs::remove_dir_all(other)?;
        }
        let shard = load(&path, dimensions).or_else(|error| {
            tracing::warn!("rebuilding the embedded index, which is damaged: {error:#}");
            fs::remove_dir_all(&path)?;
            load(&path, dimensions)
        })?;
        let (written, writes) = sync_channel(1);
        let engine = Arc::new(Engine { shard, path, writing: Mutex::default(), written, _lock: lock });
        let kept = Arc::downgrade(&engine);
        std::thread::Builder::new().name("index-upkeep".into()).spawn(move || keep_up(&kept, &writes))?;
        Ok(Self(engine))
    }

    fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Engine) -> Result<T> + Send + 'static,
    ) -> BoxFuture<'_, Result<T>> {
        let engine = self.0.clone();
        async move { tokio::task::spawn_blocking(move || work(&engine)).await? }.boxed()
    }
}

impl Index for EmbeddedIndex {
    fn put(&self, points: Vec<Point>) -> BoxFuture<'_, Result<()>> {
        self.blocking(move |engine| {
            let not_later = point_ids_by_revision(&points)
                .into_iter()
                .map(|(revision, ids)| json!({"must": [{"has_id": ids}, {"key": "revision", "range": {"lte": revision}}]}))
                .collect_vec();
            let mut list = Vec::new();
            for Point { label, vectors } in points {
                let id = PointId::Uuid(point_id(label.workflow_id));
                list.push(PointStruct::new(id, named(vectors), to_value(label)?).into());
            }
            engine.write(PointOperations::UpsertPointsConditional(ConditionalInsertOperation {
                points_op: PointInsertOperations::PointsList(list),
                condition: from_value(json!({"should": not_later}))?,
                update_mode: None,
            }))
        })
    }

    fn nearest(&self, query: Nearest) -> BoxFuture<'_, Result<Vec<(Uuid, f32)>>> {
        self.blocking(move |engine| {
            let among = match &query.among {
                Among::Shelves(shelves) => json!({"key": "shelves", "match": {"any": shelves}}),
                Among::Workflows(ids) => json!({"has_id": point_ids(ids)}),
            };
            let using = Some(query.text.vector_name().to_owned());
            let found = engine.shard.search(SearchRequest {
                query: QueryEnum::Nearest(NamedQuery { query: VectorInternal::Dense(query.vector), using }),
                filter: Some(from_value(json!({"must": [among]}))?),
                params: None,
                limit: query.limit,
                offset: 0,
                with_payload: Some(WithPayloadInterface::Bool(true)),
                with_vector: None,
                score_threshold: None,
            })?;
            found.into_iter().map(|point| Ok((label(point.payload)?.workflow_id, point.score))).collect()
        })
    }

    fn labels(&self) -> BoxFuture<'_, Result<Vec<Label>>> {
        self.blocking(|engine| {
            let (mut labels, mut offset) = (Vec::new(), None);
            loop {
                let (records, next) = engine.shard.scroll(ScrollRequest {
                    offset,
                    limit: Some(POINTS_PER_PAGE),
                    filter: None,
                    with_payload: Some(WithPayloadInterface::Bool(true)),
                    with_vector: WithVector::Bool(false),
                    order_by: None,
                })?;
                for record in records {
                    labels.push(label(record.payload)?);
                }
                offset = next;
                if offset.is_none() {
                    return Ok(labels);
                }
            }
        })
    }

    fn remove(&self, workflow_ids: Vec<Uuid>) -> BoxFuture<'_, Result<()>> {
        let ids = workflow_ids.into_iter().map(|id| PointId::Uuid(point_id(id))).collect();
        self.blocking(move |engine| engine.write(PointOperations::DeletePoints { ids }))
    }
}

impl Engine {
    fn write(&self, operation: PointOperations) -> Result<()> {
        let _writing = self.writing.lock();
        require_room(&self.path)?;
        self.shard.update(UpdateOperation::PointOperation(operation))?;
        self.written.try_send(()).ok();
        Ok(())
    }
}

fn load(path: &Path, dimensions: usize) -> Result<EdgeShard> {
    fs::create_dir_all(path.join("wal"))?;
    trim_log(&path.join("wal"))?;
    let vector = EdgeVectorParams::builder(dimensions, Distance::Cosine).on_disk(true).build();
    let config = EdgeConfigBuilder::new()
        .vectors(Text::ALL.iter().map(|text| (text.vector_name().to_owned(), vector.clone())).collect())
        .wal_options(WalOptions { segment_capacity: LOG_SEGMENT_BYTES, ..WalOptions::default() });
    let shard = EdgeShard::load(path, Some(config.build()))?;
    let shelves = CreateIndex {
        field_name: from_value(json!("shelves"))?,
        field_schema: Some(from_value(json!({"type": "keyword", "is_tenant": true}))?),
    };
    shard.update(UpdateOperation::FieldIndexOperation(FieldIndexOperations::CreateIndex(shelves)))?;
    Ok(shard)
}

/// The engine neither replays nor trims its log. It needs only the last closed segment, to number new writes.
fn trim_log(log: &Path) -> Result<()> {
    let first_entry = |path: &Path| path.file_name()?.to_str()?.strip_prefix("closed-")?.parse::<u64>().ok();
    let mut closed = paths_in(log)?.into_iter().filter_map(|path| Some((first_entry(&path)?, path))).sorted();
    closed.next_back();
    Ok(closed.try_for_each(|(_, path)| fs::remove_file(path))?)
}

fn paths_in(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(fs::read_dir(folder)?.map_ok(|entry| entry.path()).try_collect()?)
}

/// After writes: flushes them, and builds the search graph once there are enough points to need one.
fn keep_up(engine: &Weak<Engine>, writes: &Receiver<()>) {
    while writes.recv().is_ok() {
        // A graph built in the middle of a re-index would only be built again.
        for _ in 0..DELAYS_BEFORE_OPTIMIZING {
            std::thread::sleep(UPKEEP_DELAY);
            let Some(engine) = engine.upgrade() else { return };
            let _writing = engine.writing.lock();
            if require_room(&engine.path).is_err() {
                continue;
            }
            engine.shard.flush();
            if writes.try_recv().is_err() {
                break;
            }
        }
        let optimize = |engine: Arc<Engine>| require_room(&engine.path).and_then(|()| Ok(engine.shard.optimize()?));
        if let Some(Err(error)) = engine.upgrade().map(optimize) {
            tracing::warn!("cannot optimize the embedded index: {error}");
        }
    }
}

fn label(payload: Option<Payload>) -> Result<Label> {
    Ok(from_value(payload.context("a point has no payload")?.0.into())?)
}
