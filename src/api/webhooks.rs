use super::prelude::*;
use crate::webhooks::{self, NewWebhook, Webhook};

pub struct WebhooksApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Account")]
impl WebhooksApi {
    /// Have the organization's events posted to a URL, as an admin
    #[oai(path = "/webhooks", method = "post", operation_id = "create_webhook")]
    async fn create(&self, app: AppData<'_>, caller: Caller, new: Json<NewWebhook>) -> Result<Created<Webhook>> {
        caller.0.require_admin()?;
        webhooks::check(&app.egress, &new.0).await?;
        app.db.change(caller.0, async |tx| webhooks::create(tx, &app.cipher, new.0).await).await.map(Body)
    }

    /// List the organization's webhooks, as an admin
    #[oai(path = "/webhooks", method = "get", operation_id = "list_webhooks")]
    async fn list(&self, app: AppData<'_>, caller: Caller) -> Result<Json<Page<Webhook>>> {
        webhooks::list(&mut app.db.begin(caller.0).await?, &app.cipher).await.map(Body)
    }

    /// Delete a webhook, as an admin
    #[oai(path = "/webhooks/:webhook_id", method = "delete", operation_id = "delete_webhook")]
    async fn delete(&self, app: AppData<'_>, caller: Caller, webhook_id: Path<Uuid>) -> Result<NoContent> {
        app.db.change(caller.0, async |tx| webhooks::delete(tx, webhook_id.0).await).await.map(|()| NoContent)
    }
}
