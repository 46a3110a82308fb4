//! An index in this process. Its points are kept in one file, and searched in memory.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use anyhow::{Context, Result};
use futures::FutureExt;
use futures::future::BoxFuture;
use redb::{Database, ReadableTable, TableDefinition};
use uuid::Uuid;

use super::vectors::{Entry, Vectors, quantize};
use super::{Index, Label, Nearest, Point, Text};
use crate::standalone::require_room;

/// A point's revision, its shelves, and its vector for each `Text`.
type Row = (i64, Vec<u128>, [Option<&'static [u8]>; 2]);
const POINTS: TableDefinition<u128, Row> = TableDefinition::new("points");
/// The file is read only at the start.
const CACHE_BYTES: usize = 4 << 20;

pub struct EmbeddedIndex(Arc<Store>);

struct Store {
    /// Held from a write's check of revisions until memory has it too.
    file: Mutex<Database>,
    vectors: RwLock<Vectors>,
    folder: PathBuf,
    _lock: File,
}

impl EmbeddedIndex {
    /// Opens the collection in `folder`, and removes any other, which an earlier model or release left. Blocks.
    pub fn open(folder: &Path, collection: &str) -> Result<Self> {
        fs::create_dir_all(folder)?;
        require_room(folder)?;
        let lock = File::open(folder)?;
        lock.try_lock().with_context(|| format!("another process is using {}", folder.display()))?;
        let path = folder.join(format!("{collection}.redb"));
        for entry in fs::read_dir(folder)? {
            match entry?.path() {
                other if other.is_dir() => fs::remove_dir_all(other)?,
                other if other != path => fs::remove_file(other)?,
                _ => {}
            }
        }
        let (file, vectors) = load(&path).or_else(|error| {
            tracing::warn!("rebuilding the embedded index, which is damaged: {error:#}");
            fs::remove_file(&path)?;
            load(&path)
        })?;
        Ok(Self(Arc::new(Store { file: file.into(), vectors: vectors.into(), folder: folder.into(), _lock: lock })))
    }

    fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Store) -> Result<T> + Send + 'static,
    ) -> BoxFuture<'_, Result<T>> {
        let store = self.0.clone();
        async move { tokio::task::spawn_blocking(move || work(&store)).await? }.boxed()
    }
}

impl Index for EmbeddedIndex {
    fn put(&self, points: Vec<Point>) -> BoxFuture<'_, Result<()>> {
        let change = |Point { label, vectors }| {
            let of = |text| vectors.iter().find(|(own, _)| *own == text).map(|(_, vector)| quantize(vector));
            (label.workflow_id, Some(Entry { vectors: Text::ALL.map(of), label }))
        };
        self.blocking(move |store| store.write(points.into_iter().map(change).collect()))
    }

    fn nearest(&self, query: Nearest) -> BoxFuture<'_, Result<Vec<(Uuid, f32)>>> {
        self.blocking(move |store| Ok(store.read(|vectors| vectors.nearest(&query))))
    }

    fn labels(&self) -> BoxFuture<'_, Result<Vec<Label>>> {
        self.blocking(|store| Ok(store.read(Vectors::labels)))
    }

    fn remove(&self, workflow_ids: Vec<Uuid>) -> BoxFuture<'_, Result<()>> {
        self.blocking(move |store| store.write(workflow_ids.into_iter().map(|id| (id, None)).collect()))
    }
}

impl Store {
    fn read<T>(&self, read: impl FnOnce(&Vectors) -> T) -> T {
        read(&self.vectors.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// Replaces or removes each workflow's point, but never by an earlier revision.
    fn write(&self, changes: Vec<(Uuid, Option<Entry>)>) -> Result<()> {
        let file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        // The last of the disk is left to Postgres.
        require_room(&self.folder)?;
        let (transaction, mut made) = (file.begin_write()?, Vec::new());
        let mut table = transaction.open_table(POINTS)?;
        for (id, entry) in changes {
            if let Some(Entry { label, vectors }) = &entry {
                if table.get(id.as_u128())?.is_some_and(|held| held.value().0 > label.revision) {
                    continue;
                }
                let shelves: Vec<_> = label.shelves.iter().map(Uuid::as_u128).collect();
                let bytes = vectors.each_ref().map(|vector| vector.as_deref().map(bytemuck::cast_slice));
                table.insert(id.as_u128(), (label.revision, shelves, bytes))?;
            } else {
                table.remove(id.as_u128())?;
            }
            made.push((id, entry));
        }
        drop(table);
        transaction.commit()?;
        let mut vectors = self.vectors.write().unwrap_or_else(PoisonError::into_inner);
        made.into_iter().for_each(|(id, entry)| vectors.replace(id, entry));
        Ok(())
    }
}

fn load(path: &Path) -> Result<(Database, Vectors)> {
    let file = Database::builder().set_cache_size(CACHE_BYTES).set_check_integrity_on_open(true).create(path)?;
    let (transaction, mut all) = (file.begin_write()?, Vectors::default());
    for row in transaction.open_table(POINTS)?.iter()? {
        let (id, row) = row?;
        let (workflow_id, (revision, shelves, bytes)) = (Uuid::from_u128(id.value()), row.value());
        let label = Label { workflow_id, revision, shelves: shelves.into_iter().map(Uuid::from_u128).collect() };
        let vectors = bytes.map(|bytes| bytes.map(|bytes| bytemuck::cast_slice(bytes).to_vec()));
        all.replace(workflow_id, Some(Entry { label, vectors }));
    }
    transaction.commit()?;
    Ok((file, all))
}
