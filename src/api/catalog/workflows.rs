use poem_openapi::param::Header;

use super::payload::*;
use crate::api::prelude::*;
use crate::catalog::{self, Filter, Rejection, Scope, Visibility, Workflow, WorkflowPatch};

pub struct WorkflowsApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Workflows")]
impl WorkflowsApi {
    /// Create a workflow
    #[oai(path = "/learned-workflows", method = "post", operation_id = "create_workflow")]
    async fn create_workflow(&self, app: AppData<'_>, caller: Caller, new: NewWorkflow) -> Result<Tagged<201>> {
        app.db.change(caller.0, async |tx| catalog::create(tx, new.definition, &new.placement).await).await.map(tagged)
    }

    /// List the caller's own workflows and the organization's
    #[oai(path = "/learned-workflows", method = "get", operation_id = "list_workflows")]
    #[allow(clippy::too_many_arguments)]
    async fn list_workflows(
        &self,
        app: AppData<'_>,
        caller: Caller,
        name: Query<Option<String>>,
        scope: Query<Option<Choice<Scope>>>,
        visibility: Query<Option<Choice<Visibility>>>,
        portal: Query<Option<String>>,
        tag: Query<Option<String>>,
        enabled: Query<Option<bool>>,
        /// Only the copies that were installed from this listing.
        source_workflow_id: Query<Option<Uuid>>,
        limit: Query<Option<i64>>,
        cursor: Query<Option<String>>,
    ) -> Result<Json<Page<Workflow>>> {
        let page = PageRequest::new(limit.0, cursor.0)?;
        let filter = Filter {
            name: name.0,
            portal: portal.0,
            tag: tag.0,
            enabled: enabled.0,
            source_workflow_id: source_workflow_id.0,
            ..filter(scope, visibility)
        };
        catalog::list(&mut app.db.begin(caller.0).await?, &filter, page).await.map(Body)
    }

    /// List workflows without their steps
    #[oai(path = "/learned-workflows/summaries", method = "get", operation_id = "list_workflow_summaries")]
    #[allow(clippy::too_many_arguments)]
    async fn list_workflow_summaries(
        &self,
        app: AppData<'_>,
        caller: Caller,
        scope: Query<Option<Choice<Scope>>>,
        visibility: Query<Option<Choice<Visibility>>>,
        portal: Query<Option<String>>,
        tag: Query<Option<String>>,
        limit: Query<Option<i64>>,
        cursor: Query<Option<String>>,
    ) -> Result<Json<Page<catalog::WorkflowSummary>>> {
        let page = PageRequest::new(limit.0, cursor.0)?;
        let filter = Filter { portal: portal.0, tag: tag.0, ..filter(scope, visibility) };
        catalog::list_summaries(&mut app.db.begin(caller.0).await?, &filter, page).await.map(Body)
    }

    /// Read a workflow
    ///
    /// Send the answer's `ETag` as `If-Match` with any change, and that is refused with 412 if another came between.
    #[oai(path = "/learned-workflows/:id", method = "get", operation_id = "get_workflow")]
    async fn get_workflow(&self, app: AppData<'_>, caller: Caller, id: Path<Uuid>) -> Result<Tagged> {
        catalog::find(&mut app.db.begin(caller.0).await?, id.0).await.map(tagged)
    }

    /// Edit a workflow, as its author or an admin
    ///
    /// A member's change to what an `org` workflow does needs approval again.
    #[oai(path = "/learned-workflows/:id", method = "patch", operation_id = "update_workflow")]
    async fn update_workflow(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
        #[oai(name = "If-Match")] if_match: Header<Option<String>>,
        patch: Json<WorkflowPatch>,
    ) -> Result<Tagged> {
        app.db.change(caller.0, async |tx| catalog::edit(tx, &subject(id, if_match), patch.0).await).await.map(tagged)
    }

    /// Delete a workflow, as its author or an admin
    #[oai(path = "/learned-workflows/:id", method = "delete", operation_id = "delete_workflow")]
    async fn delete_workflow(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
        #[oai(name = "If-Match")] if_match: Header<Option<String>>,
    ) -> Result<NoContent> {
        app.db.change(caller.0, async |tx| catalog::delete(tx, &subject(id, if_match)).await).await.map(|()| NoContent)
    }

    /// Let a workflow run
    #[oai(path = "/learned-workflows/:id/enable", method = "post", operation_id = "enable_workflow")]
    async fn enable_workflow(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
        #[oai(name = "If-Match")] if_match: Header<Option<String>>,
    ) -> Result<Tagged> {
        app.db
            .change(caller.0, async |tx| catalog::set_enabled(tx, &subject(id, if_match), true).await)
            .await
            .map(tagged)
    }

    /// Stop a workflow from running
    #[oai(path = "/learned-workflows/:id/disable", method = "post", operation_id = "disable_workflow")]
    async fn disable_workflow(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
        #[oai(name = "If-Match")] if_match: Header<Option<String>>,
    ) -> Result<Tagged> {
        app.db
            .change(caller.0, async |tx| catalog::set_enabled(tx, &subject(id, if_match), false).await)
            .await
            .map(tagged)
    }

    /// Approve an `org` workflow, as an admin
    #[oai(path = "/learned-workflows/:id/approve", method = "post", operation_id = "approve_workflow")]
    async fn approve_workflow(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
        #[oai(name = "If-Match")] if_match: Header<Option<String>>,
    ) -> Result<Tagged> {
        app.db.change(caller.0, async |tx| catalog::approve(tx, &subject(id, if_match)).await).await.map(tagged)
    }

    /// Reject an `org` workflow, as an admin
    #[oai(path = "/learned-workflows/:id/reject", method = "post", operation_id = "reject_workflow")]
    async fn reject_workflow(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
        #[oai(name = "If-Match")] if_match: Header<Option<String>>,
        rejection: Json<Rejection>,
    ) -> Result<Tagged> {
        app.db
            .change(caller.0, async |tx| catalog::reject(tx, &subject(id, if_match), rejection.0).await)
            .await
            .map(tagged)
    }
}
