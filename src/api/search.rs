use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::prelude::*;
use crate::catalog::{self, Workflow};
use crate::search::SearchRequest;

#[derive(Serialize, JsonSchema)]
struct SearchResults {
    #[serde(flatten)]
    page: Page<ScoredWorkflow>,
    /// Meaning played no part: the model or Qdrant is not configured, not loaded yet, or down.
    keywords_only: bool,
}

#[derive(Serialize, JsonSchema)]
struct ScoredWorkflow {
    #[serde(flatten)]
    workflow: Workflow,
    /// From 0 to 1.
    score: f32,
}

pub struct SearchApi;

#[OpenApi(prefix_path = "/v1/learned-workflows", tag = "Tag::Workflows")]
impl SearchApi {
    /// Find workflows by meaning and by exact terms
    ///
    /// Best first; none when nothing fits.
    #[oai(path = "/search", method = "post", operation_id = "search_workflows")]
    async fn search(
        &self,
        app: AppData<'_>,
        caller: Caller,
        request: Json<SearchRequest>,
    ) -> Result<Json<SearchResults>> {
        let hits = app.search.workflows(&app.db, caller.0, request.0).await?;
        let ids: Vec<Uuid> = hits.items.iter().map(|(id, _)| *id).collect();
        let workflows = catalog::find_many(&mut app.db.begin(caller.0).await?, &ids).await?;
        let mut by_id: HashMap<_, _> = workflows.into_iter().map(|workflow| (workflow.id, workflow)).collect();
        let scored = hits
            .items
            .into_iter()
            .filter_map(|(id, score)| Some(ScoredWorkflow { workflow: by_id.remove(&id)?, score }));
        Ok(Body(SearchResults { page: Page::whole(scored.collect()), keywords_only: hits.keywords_only }))
    }
}
