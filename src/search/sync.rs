//! Keeps the vector index in step with Postgres.

use itertools::Itertools;
use legwork_jobs::Embedding;
use uuid::Uuid;

use super::index::{Label, Point, Text};
use super::{Search, embedder_failed, index_failed};
use crate::error::Result;
use crate::replicas::{Held, MARKETPLACE, Store};
use crate::tenancy::Db;

impl Store for Search {
    type Job = Embedding;

    fn is_configured(&self) -> bool {
        self.0.loader.is_some()
    }

    fn job(workflow_id: Uuid) -> Embedding {
        Embedding { workflow_id }
    }

    fn workflow_of(job: &Embedding) -> Uuid {
        job.workflow_id
    }

    async fn sync(&self, db: &Db, workflow_id: Uuid) -> Result<()> {
        self.0.batcher.join(workflow_id, |ids| self.write(db, ids)).await
    }

    async fn held(&self, db: &Db) -> Result<Vec<Held>> {
        let labels = self.loading(db).await?.finish().await?.index.labels().await.map_err(index_failed)?;
        let held = |Label { workflow_id, revision, shelves }| Held { workflow_id, revision, live: !shelves.is_empty() };
        Ok(labels.into_iter().map(held).collect())
    }

    async fn remove(&self, db: &Db, workflow_ids: &[Uuid]) -> Result<()> {
        self.loading(db).await?.finish().await?.index.remove(workflow_ids.to_vec()).await.map_err(index_failed)
    }
}

impl Search {
    async fn write(&self, db: &Db, ids: Vec<Uuid>) -> Result<()> {
        let meaning = self.loading(db).await?.finish().await?;
        let rows = sqlx::query!(
            r#"SELECT id, revision,
                      ARRAY(SELECT shelf FROM cards WHERE workflow_id = id ORDER BY shelf) AS "shelves!",
                      ARRAY(SELECT summary FROM cards WHERE workflow_id = id ORDER BY shelf) AS "summaries!"
               FROM workflows WHERE id = ANY ($1)"#,
            &ids
        )
        .fetch_all(db.system())
        .await?;
        if rows.is_empty() {
            return Ok(());
        }
        let texts = rows.iter().flat_map(|row| &row.summaries).map(String::as_str).collect_vec();
        let embedded = meaning.embedder.embed(&texts).await.map_err(embedder_failed)?;
        let mut points = Vec::new();
        for row in &rows {
            let vectors = row.shelves.iter().zip(&row.summaries).map(|(shelf, summary)| {
                let text = if *shelf == MARKETPLACE { Text::Listing } else { Text::Workflow };
                (text, embedded[summary.as_str()].clone())
            });
            let label = Label { workflow_id: row.id, revision: row.revision, shelves: row.shelves.clone() };
            points.push(Point { label, vectors: vectors.collect() });
        }
        meaning.index.put(points).await.map_err(index_failed)
    }
}
