//! Keeps the graph in step with Postgres.

use std::collections::HashMap;

use legwork_jobs::GraphSync;
use neo4rs::{BoltType, Query, query};
use serde::Deserialize;
use sqlx::types::Json;
use uuid::Uuid;

use super::{Graph, strings};
use crate::error::{Error, ErrorCode, Result};
use crate::replicas::{Held, Store};
use crate::tenancy::Db;

const KEYS: [(&str, &str); 6] = [
    ("Installation", "node.id"),
    ("Workflow", "node.id"),
    ("Organization", "node.id"),
    ("User", "node.id"),
    ("Portal", "(node.shelf, node.name)"),
    ("Tag", "(node.shelf, node.name)"),
];

/// Shelves, each with a portal's or a tag's name.
type Topics = Json<Vec<Vec<String>>>;

impl Store for Graph {
    type Job = GraphSync;

    fn is_configured(&self) -> bool {
        self.0.neo4j.is_some()
    }

    fn job(workflow_id: Uuid) -> GraphSync {
        GraphSync { workflow_id }
    }

    fn workflow_of(job: &GraphSync) -> Uuid {
        job.workflow_id
    }

    async fn sync(&self, db: &Db, workflow_id: Uuid) -> Result<()> {
        self.0.batcher.join(workflow_id, |ids| self.write(db, ids)).await
    }

    async fn held(&self, db: &Db) -> Result<Vec<Held>> {
        #[derive(Deserialize)]
        struct Node {
            id: Uuid,
            revision: i64,
            live: bool,
        }
        let nodes = query(
            "MATCH (node:Workflow {installation: $installation})
             RETURN node.id AS id, node.revision AS revision, size(node.shelves) > 0 AS live",
        );
        let nodes: Vec<Node> = self.rows(db, nodes).await?;
        Ok(nodes.into_iter().map(|Node { id, revision, live }| Held { workflow_id: id, revision, live }).collect())
    }

    async fn remove(&self, db: &Db, workflow_ids: &[Uuid]) -> Result<()> {
        // The links of forks stay, as other workflows' lineage runs through them.
        let removal = query(
            "MATCH (node:Workflow) WHERE node.id IN $ids
             REMOVE node.installation, node.revision, node.shelves
             WITH node MATCH (node)-[link:ON_PORTAL|TAGGED|OWNED_BY|CREATED_BY]->() DELETE link",
        );
        self.run(db, removal.param("ids", strings(workflow_ids))).await.map(drop)
    }
}

impl Graph {
    async fn write(&self, db: &Db, ids: Vec<Uuid>) -> Result<()> {
        let write = query(include_str!("write.cypher"))
            .param("rows", workflow_rows(db, &ids).await?)
            .param("forks", ancestry(db, &ids).await?);
        // No installation's node means a new or a wiped Neo4j.
        if self.run(db, write.clone()).await? == 0 {
            self.prepare(db).await?;
            if self.run(db, write).await? == 0 {
                return Err(Error::unavailable(ErrorCode::Neo4jUnavailable, "Neo4j was emptied during a write"));
            }
        }
        Ok(())
    }

    async fn prepare(&self, db: &Db) -> Result<()> {
        for (label, key) in KEYS {
            let constraint = format!("CREATE CONSTRAINT IF NOT EXISTS FOR (node:{label}) REQUIRE {key} IS UNIQUE");
            self.run(db, Query::new(constraint)).await?;
        }
        self.run(db, query("MERGE (:Installation {id: $installation})")).await.map(drop)
    }
}

async fn workflow_rows(db: &Db, ids: &[Uuid]) -> Result<Vec<HashMap<&'static str, BoltType>>> {
    let rows = sqlx::query!(
        r#"SELECT id, revision, organization_id, created_by_user_id,
                  ARRAY(SELECT shelf FROM cards WHERE workflow_id = id) AS "shelves!",
                  to_json(ARRAY(SELECT json_build_array(shelf, unnest(portals)) FROM cards WHERE workflow_id = id))
                      AS "portals!: Topics",
                  to_json(ARRAY(SELECT json_build_array(shelf, unnest(tags)) FROM cards WHERE workflow_id = id))
                      AS "tags!: Topics"
           FROM workflows WHERE id = ANY ($1)"#,
        ids
    );
    let rows = rows.fetch_all(db.system()).await?.into_iter().map(|row| {
        HashMap::from([
            ("id", row.id.to_string().into()),
            ("revision", row.revision.into()),
            ("organization_id", row.organization_id.to_string().into()),
            ("user_id", row.created_by_user_id.to_string().into()),
            ("shelves", strings(&row.shelves).into()),
            ("portals", row.portals.0.into()),
            ("tags", row.tags.0.into()),
        ])
    });
    Ok(rows.collect())
}

/// Every link from these workflows back to their originals, so that a rebuilt lineage also runs through deleted forks.
async fn ancestry(db: &Db, ids: &[Uuid]) -> Result<Vec<Vec<String>>> {
    let links = sqlx::query!(
        r#"WITH RECURSIVE links (fork, source) AS (
               SELECT id, marketplace_source_workflow_id FROM workflows WHERE id = ANY ($1)
               UNION
               SELECT source, (SELECT marketplace_source_workflow_id FROM workflows WHERE id = source)
               FROM links WHERE source IS NOT NULL)
           SELECT fork AS "fork!", source AS "source!" FROM links WHERE source IS NOT NULL"#,
        ids
    );
    Ok(links.fetch_all(db.system()).await?.iter().map(|link| strings(&[link.fork, link.source])).collect())
}
