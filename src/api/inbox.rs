use super::prelude::*;
use crate::inbox::{self, InboxItem};

pub struct InboxApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Runs")]
impl InboxApi {
    /// List all that needs a person, grouped by cause
    #[oai(path = "/inbox", method = "get", operation_id = "list_inbox")]
    async fn list(&self, app: AppData<'_>, caller: Caller) -> Result<Json<Page<InboxItem>>> {
        inbox::list(&app.schedules(caller.0)).await.map(Body)
    }
}
