use super::payload::filter;
use crate::api::prelude::*;
use crate::catalog::invocations::{self, Invocation, InvocationReport};
use crate::catalog::stats::{self, DetailedStats, WorkflowStats};
use crate::catalog::{Scope, Visibility};

pub struct UsageApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Workflows")]
impl UsageApi {
    /// List the stats of each workflow
    #[oai(path = "/learned-workflows/stats", method = "get", operation_id = "list_workflow_stats")]
    async fn list_workflow_stats(
        &self,
        app: AppData<'_>,
        caller: Caller,
        scope: Query<Option<Choice<Scope>>>,
        visibility: Query<Option<Choice<Visibility>>>,
        limit: Query<Option<i64>>,
        cursor: Query<Option<String>>,
    ) -> Result<Json<Page<WorkflowStats>>> {
        let page = PageRequest::new(limit.0, cursor.0)?;
        stats::list(&mut app.db.begin(caller.0).await?, &filter(scope, visibility), page).await.map(Body)
    }

    /// A workflow's stats, with heals and refusals by step and outcomes by day
    #[oai(path = "/learned-workflows/:id/stats", method = "get", operation_id = "get_workflow_stats")]
    async fn get_workflow_stats(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
    ) -> Result<Json<DetailedStats>> {
        stats::of(&mut app.db.begin(caller.0).await?, id.0).await.map(Body)
    }

    /// List a workflow's invocations, newest first
    #[oai(path = "/learned-workflows/:id/invocations", method = "get", operation_id = "list_invocations")]
    async fn list_invocations(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
        limit: Query<Option<i64>>,
        cursor: Query<Option<String>>,
    ) -> Result<Json<Page<Invocation>>> {
        let page = PageRequest::new(limit.0, cursor.0)?;
        invocations::list(&mut app.db.begin(caller.0).await?, &app.cipher, id.0, page).await.map(Body)
    }

    /// Report how an invocation with `execute: false` went
    #[oai(
        path = "/learned-workflows/:id/invocations/:invocation_id",
        method = "post",
        operation_id = "report_invocation"
    )]
    async fn report_invocation(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
        invocation_id: Path<Uuid>,
        report: Json<InvocationReport>,
    ) -> Result<Json<Invocation>> {
        app.db
            .change(caller.0, async |tx| invocations::report(tx, &app.cipher, id.0, invocation_id.0, report.0).await)
            .await
            .map(Body)
    }
}
