use legwork_jobs::Kind;
use legwork_jobs::admin::QueueInfo;

use super::prelude::*;
use crate::jobs;

pub struct QueuesApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Operations")]
impl QueuesApi {
    /// List the queues, with depth, oldest wait and live workers
    #[oai(path = "/queues", method = "get", operation_id = "list_queues")]
    async fn list(&self, app: AppData<'_>, caller: Caller) -> Result<Json<Page<QueueInfo>>> {
        jobs::queues(&app.db, caller.0).await.map(Page::whole).map(Body)
    }

    /// Start no more jobs of a kind; running ones go on
    #[oai(path = "/queues/:kind/pause", method = "post", operation_id = "pause_queue")]
    async fn pause(&self, app: AppData<'_>, caller: Caller, kind: Path<Choice<Kind>>) -> Result<Json<QueueInfo>> {
        jobs::pause(&app.db, caller.0, kind.0.0).await.map(Body)
    }

    /// Start jobs of a kind again
    #[oai(path = "/queues/:kind/resume", method = "post", operation_id = "resume_queue")]
    async fn resume(&self, app: AppData<'_>, caller: Caller, kind: Path<Choice<Kind>>) -> Result<Json<QueueInfo>> {
        jobs::resume(&app.db, caller.0, kind.0.0).await.map(Body)
    }
}
