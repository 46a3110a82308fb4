use poem_openapi::param::Header;

use super::payload::*;
use crate::api::prelude::*;
use crate::catalog::versions::{self, VersionDiff, WorkflowVersion};
use crate::workflow::Definition;

pub struct VersionsApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Workflows")]
impl VersionsApi {
    /// List a workflow's earlier versions, newest first
    #[oai(path = "/learned-workflows/:id/versions", method = "get", operation_id = "list_workflow_versions")]
    async fn list_workflow_versions(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
        limit: Query<Option<i64>>,
        cursor: Query<Option<String>>,
    ) -> Result<Json<Page<WorkflowVersion>>> {
        let page = PageRequest::new(limit.0, cursor.0)?;
        versions::list(&mut app.db.begin(caller.0).await?, id.0, page).await.map(Body)
    }

    /// Read one version's definition
    #[oai(path = "/learned-workflows/:id/versions/:version", method = "get", operation_id = "get_workflow_version")]
    async fn get_workflow_version(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
        version: Path<i32>,
    ) -> Result<Json<Definition>> {
        versions::definition_at(&mut app.db.begin(caller.0).await?, id.0, version.0).await.map(Body)
    }

    /// Compare two versions
    #[oai(path = "/learned-workflows/:id/diff", method = "get", operation_id = "diff_workflow_versions")]
    async fn diff_workflow_versions(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
        /// Default: the version before `to`.
        from: Query<Option<i32>>,
        /// Default: the current version.
        to: Query<Option<i32>>,
    ) -> Result<Json<VersionDiff>> {
        versions::compare(&mut app.db.begin(caller.0).await?, id.0, from.0, to.0).await.map(Body)
    }

    /// Restore an earlier version, as a new one
    ///
    /// The heals that came after it are rejected, and no run makes them again.
    #[oai(path = "/learned-workflows/:id/rollback/:version", method = "post", operation_id = "roll_back_workflow")]
    async fn roll_back_workflow(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
        version: Path<i32>,
        #[oai(name = "If-Match")] if_match: Header<Option<String>>,
    ) -> Result<Tagged> {
        app.db
            .change(caller.0, async |tx| versions::roll_back(tx, &subject(id, if_match), version.0).await)
            .await
            .map(tagged)
    }
}
