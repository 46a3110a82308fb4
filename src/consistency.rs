//! How Qdrant and Neo4j differ from Postgres, for the operator.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::graph::Graph;
use crate::replicas::{self, Drift, Store};
use crate::search::Search;
use crate::tenancy::{Db, Tenant};

/// A store that is not configured is absent.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Consistency {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub qdrant: Option<Drift>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub neo4j: Option<Drift>,
}

#[derive(Clone, Copy)]
pub enum Check {
    Measure,
    Repair,
}

/// A store that is down gives an error, after the other was checked.
pub async fn check(db: &Db, tenant: Tenant, search: &Search, graph: &Graph, check: Check) -> Result<Consistency> {
    tenant.require_operator()?;
    let (qdrant, neo4j) = tokio::join!(check_store(db, search, check), check_store(db, graph, check));
    Ok(Consistency { qdrant: qdrant?, neo4j: neo4j? })
}

async fn check_store(db: &Db, store: &impl Store, check: Check) -> Result<Option<Drift>> {
    if !store.is_configured() {
        return Ok(None);
    }
    match check {
        Check::Measure => replicas::measure(db, store).await.map(Some),
        Check::Repair => replicas::repair(db, store).await.map(Some),
    }
}
