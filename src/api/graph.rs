use super::prelude::*;
use crate::graph::{GraphWorkflow, RelatedWorkflow, Relative};
use crate::paging::checked_limit;

const RELATED_BY_DEFAULT: i64 = 20;

pub struct GraphApi;

#[OpenApi(prefix_path = "/v1/learned-workflows", tag = "Tag::Workflows")]
impl GraphApi {
    /// Workflows and listings that share a portal or a tag with this one
    ///
    /// The caller's own come first. Without Neo4j it answers 503 `graph_not_configured`.
    #[oai(path = "/:id/related", method = "get", operation_id = "list_related_workflows")]
    async fn related(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
        limit: Query<Option<i64>>,
    ) -> Result<Json<Page<RelatedWorkflow>>> {
        let limit = checked_limit(limit.0.unwrap_or(RELATED_BY_DEFAULT))?;
        app.graph.related(&app.db, caller.0, id.0, limit).await.map(Page::whole).map(Body)
    }

    /// A workflow's sources and forks
    ///
    /// Only the caller's own and the published ones appear. Without Neo4j it answers 503 `graph_not_configured`.
    #[oai(path = "/:id/lineage", method = "get", operation_id = "get_workflow_lineage")]
    async fn lineage(&self, app: AppData<'_>, caller: Caller, id: Path<Uuid>) -> Result<Json<Page<Relative>>> {
        app.graph.lineage(&app.db, caller.0, id.0).await.map(Page::whole).map(Body)
    }

    /// The caller's workflows that touch a portal
    ///
    /// Without Neo4j it answers 503 `graph_not_configured`.
    #[oai(path = "/touching", method = "get", operation_id = "list_workflows_touching_portal")]
    async fn touching(
        &self,
        app: AppData<'_>,
        caller: Caller,
        /// A workflow's `portal`, or the host of any of its origins.
        portal: Query<String>,
        limit: Query<Option<i64>>,
        cursor: Query<Option<String>>,
    ) -> Result<Json<Page<GraphWorkflow>>> {
        let page = PageRequest::new(limit.0, cursor.0)?;
        app.graph.touching(&app.db, caller.0, &portal.0, &page).await.map(Body)
    }
}
