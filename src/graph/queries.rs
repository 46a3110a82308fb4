//! Questions that the graph answers. Neo4j gives ids; what is said of them comes from the cards in Postgres that the
//! caller can read, so a replica that lags shows nothing hidden.

use std::collections::HashMap;

use itertools::Itertools;
use neo4rs::query;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Graph, strings};
use crate::error::{Error, Result};
use crate::paging::{Page, PageRequest};
use crate::replicas::{self, MARKETPLACE};
use crate::tenancy::{Db, Tenant};

const MOST_RELATIVES: i64 = 1000;

/// One of the caller's workflows, or another organization's listing.
#[derive(Debug, Serialize, JsonSchema)]
pub struct GraphWorkflow {
    pub id: Uuid,
    pub name: String,
    pub display_name: Option<String>,
    pub portal: Option<String>,
    /// The caller knows it from the marketplace alone, and sees it as it was published.
    pub is_listing: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct RelatedWorkflow {
    #[serde(flatten)]
    pub workflow: GraphWorkflow,
    /// Portals, and hosts of origins, that both have.
    pub shared_portals: Vec<String>,
    pub shared_tags: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Relative {
    #[serde(flatten)]
    pub workflow: GraphWorkflow,
    /// -1 for the workflow's source, -2 for the source of that; 1 for a fork, 2 for a fork of a fork.
    pub generation: i64,
}

struct Card {
    workflow: GraphWorkflow,
    portals: Vec<String>,
    tags: Vec<String>,
}

#[derive(Deserialize)]
struct Hit {
    id: Uuid,
    #[serde(default)]
    generation: i64,
}

impl Graph {
    /// What shares a portal or a tag with a workflow: the caller's own first, then listings, each by how much is shared.
    pub async fn related(&self, db: &Db, tenant: Tenant, id: Uuid, limit: i64) -> Result<Vec<RelatedWorkflow>> {
        let (subject, shelves) = subject(db, tenant, id).await?;
        let related = query(include_str!("related.cypher"))
            .param("id", id.to_string())
            .param("shelves", shelves)
            .param("marketplace", MARKETPLACE.to_string())
            .param("portals", subject.portals.clone())
            .param("tags", subject.tags.clone())
            // The caller's own listings come twice.
            .param("limit", limit * 2);
        let shared =
            |names: Vec<String>, with: &[String]| names.into_iter().filter(|name| with.contains(name)).collect();
        let found =
            checked(db, tenant, self.rows(db, related).await?).await?.into_iter().map(|(_, card)| RelatedWorkflow {
                workflow: card.workflow,
                shared_portals: shared(card.portals, &subject.portals),
                shared_tags: shared(card.tags, &subject.tags),
            });
        let still_shared = found.filter(|other| !other.shared_portals.is_empty() || !other.shared_tags.is_empty());
        Ok(still_shared.take(limit as usize).collect())
    }

    /// A workflow's sources and forks, oldest generation first.
    pub async fn lineage(&self, db: &Db, tenant: Tenant, id: Uuid) -> Result<Vec<Relative>> {
        let (_, shelves) = subject(db, tenant, id).await?;
        let lineage = query(include_str!("lineage.cypher"))
            .param("id", id.to_string())
            .param("shelves", shelves)
            .param("limit", MOST_RELATIVES);
        let found = checked(db, tenant, self.rows(db, lineage).await?).await?;
        Ok(found
            .into_iter()
            .map(|(hit, card)| Relative { workflow: card.workflow, generation: hit.generation })
            .collect())
    }

    /// The caller's workflows that name a portal, or have it as the host of an origin.
    pub async fn touching(
        &self,
        db: &Db,
        tenant: Tenant,
        portal: &str,
        page: &PageRequest,
    ) -> Result<Page<GraphWorkflow>> {
        let mut tx = db.begin(tenant).await?;
        let shelves = replicas::own_shelves(&mut tx).await?;
        // In lower case as Postgres has it, which depends on its locale.
        let portal = sqlx::query_scalar!(r#"SELECT lower($1) AS "portal!""#, portal).fetch_one(&mut *tx).await?;
        tx.commit().await?;
        let touching = query(
            "MATCH (portal:Portal {name: $portal})<-[:ON_PORTAL]-(workflow:Workflow {installation: $installation})
             WHERE portal.shelf IN $shelves AND workflow.id < $before
             RETURN workflow.id AS id ORDER BY id DESC LIMIT $limit",
        )
        .param("portal", portal.as_str())
        .param("shelves", strings(&shelves))
        .param("before", page.below().to_string())
        .param("limit", page.limit + 1);
        let hits = Page::from_rows(self.rows::<Hit>(db, touching).await?, page, |hit| hit.id);
        let cards = checked(db, tenant, hits.items).await?.into_iter().map(|(_, card)| card);
        let still_touching = cards.filter(|card| !card.workflow.is_listing && card.portals.contains(&portal));
        Ok(Page { items: still_touching.map(|card| card.workflow).collect(), next_cursor: hits.next_cursor })
    }
}

/// The caller's workflow that a question is about, and the shelves that the answer may come from.
async fn subject(db: &Db, tenant: Tenant, id: Uuid) -> Result<(Card, Vec<String>)> {
    let card = cards(db, tenant, &[id]).await?.remove(&id).filter(|card| !card.workflow.is_listing);
    let card = card.ok_or_else(|| Error::not_found("workflow"))?;
    let mut tx = db.begin(tenant).await?;
    let mut shelves = replicas::own_shelves(&mut tx).await?;
    tx.commit().await?;
    shelves.push(MARKETPLACE);
    Ok((card, strings(&shelves)))
}

/// The hits that the caller may see, each once, in their order.
async fn checked(db: &Db, tenant: Tenant, hits: Vec<Hit>) -> Result<Vec<(Hit, Card)>> {
    let ids = hits.iter().map(|hit| hit.id).collect_vec();
    let mut cards = cards(db, tenant, &ids).await?;
    Ok(hits.into_iter().filter_map(|hit| cards.remove(&hit.id).map(|card| (hit, card))).collect())
}

async fn cards(db: &Db, tenant: Tenant, ids: &[Uuid]) -> Result<HashMap<Uuid, Card>> {
    let mut tx = db.begin(tenant).await?;
    let rows = sqlx::query!(
        r#"SELECT DISTINCT ON (workflow_id) workflow_id AS id, name, display_name, portal, portals, tags,
                  shelf = marketplace_shelf() AS "is_listing!"
           FROM cards WHERE workflow_id = ANY ($1) ORDER BY workflow_id, shelf = marketplace_shelf()"#,
        ids
    );
    let rows = rows.fetch_all(&mut *tx).await?;
    tx.commit().await?;
    let cards = rows.into_iter().map(|row| {
        let (id, is_listing) = (row.id, row.is_listing);
        let workflow =
            GraphWorkflow { id, name: row.name, display_name: row.display_name, portal: row.portal, is_listing };
        (id, Card { workflow, portals: row.portals, tags: row.tags })
    });
    Ok(cards.collect())
}
