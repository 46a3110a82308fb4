use super::prelude::*;
use crate::runs::portals::{self, Portal, PortalLimit};

pub struct PortalsApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Batches")]
impl PortalsApi {
    /// List the portals that have a cap on their rate, or are failing
    #[oai(path = "/portals", method = "get", operation_id = "list_portals")]
    async fn list(&self, app: AppData<'_>, caller: Caller) -> Result<Json<Page<Portal>>> {
        portals::list(&mut app.db.begin(caller.0).await?).await.map(Body)
    }

    /// Cap the organization's rate of replays at a portal, as an admin
    #[oai(path = "/portals", method = "put", operation_id = "limit_portal")]
    async fn limit(&self, app: AppData<'_>, caller: Caller, limit: Json<PortalLimit>) -> Result<Json<Portal>> {
        app.db.change(caller.0, async |tx| portals::limit(tx, limit.0).await).await.map(Body)
    }
}
