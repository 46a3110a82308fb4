//! The vector index: a Qdrant server, or one in this process.
//!
//! A workflow is one point, with a vector for its present text and another for its listing's frozen text.

mod embedded;
mod server;
mod vectors;

use anyhow::Result;
use futures::future::BoxFuture;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

pub use self::embedded::EmbeddedIndex;
pub use self::server::ServerIndex;
use super::embedder::Vector;

pub trait Index: Send + Sync {
    /// Writes each point, unless the index holds a later revision of it.
    fn put(&self, points: Vec<Point>) -> BoxFuture<'_, Result<()>>;

    /// Workflows and their cosine similarity, most similar first.
    fn nearest(&self, query: Nearest) -> BoxFuture<'_, Result<Vec<(Uuid, f32)>>>;

    fn labels(&self) -> BoxFuture<'_, Result<Vec<Label>>>;

    fn remove(&self, workflow_ids: Vec<Uuid>) -> BoxFuture<'_, Result<()>>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Text {
    Workflow,
    Listing,
}

impl Text {
    const ALL: [Self; 2] = [Self::Workflow, Self::Listing];

    fn vector_name(self) -> &'static str {
        match self {
            Self::Workflow => "workflow",
            Self::Listing => "listing",
        }
    }
}

/// A point's payload. It holds ids alone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub workflow_id: Uuid,
    pub revision: i64,
    /// Who may find it. A tombstone is on no shelf.
    pub shelves: Vec<Uuid>,
}

pub struct Point {
    pub label: Label,
    pub vectors: Vec<(Text, Vector)>,
}

#[derive(Clone)]
pub struct Nearest {
    pub text: Text,
    pub vector: Vector,
    pub among: Among,
    pub limit: usize,
}

#[derive(Clone)]
pub enum Among {
    Shelves(Vec<Uuid>),
    Workflows(Vec<Uuid>),
}

/// The id of a workflow's point.
pub fn point_id(workflow_id: Uuid) -> Uuid {
    Uuid::new_v5(&Uuid::NAMESPACE_OID, workflow_id.as_bytes())
}
