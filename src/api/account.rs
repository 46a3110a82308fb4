use super::prelude::*;
use crate::tenancy::keys::{self, ApiKey, IssuedApiKey, NewApiKey};
use crate::tenancy::members::{self, Identity};
use crate::tenancy::organizations::{self, Organization, OrganizationPatch, Registration};

pub struct AccountApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Account")]
impl AccountApi {
    /// Whom the credential stands for
    #[oai(path = "/me", method = "get", operation_id = "get_identity")]
    async fn identity(&self, app: AppData<'_>, caller: Caller) -> Result<Json<Identity>> {
        members::identity(&mut app.db.begin(caller.0).await?).await.map(Body)
    }

    /// The caller's organization
    #[oai(path = "/organization", method = "get", operation_id = "get_organization")]
    async fn organization(&self, app: AppData<'_>, caller: Caller) -> Result<Json<Organization>> {
        organizations::current(&mut app.db.begin(caller.0).await?).await.map(Body)
    }

    /// Change the organization's settings, as an admin
    #[oai(path = "/organization", method = "patch", operation_id = "update_organization")]
    async fn update_organization(
        &self,
        app: AppData<'_>,
        caller: Caller,
        patch: Json<OrganizationPatch>,
    ) -> Result<Json<Organization>> {
        app.db.change(caller.0, async |tx| organizations::update(tx, patch.0).await).await.map(Body)
    }

    /// List every organization, as an operator
    #[oai(path = "/organizations", method = "get", operation_id = "list_organizations")]
    async fn list_organizations(&self, app: AppData<'_>, caller: Caller) -> Result<Json<Page<Registration>>> {
        caller.0.require_operator()?;
        organizations::all(&app.db).await.map(Body)
    }

    /// Create an API key
    #[oai(path = "/keys", method = "post", operation_id = "create_key")]
    async fn create_key(
        &self,
        app: AppData<'_>,
        caller: Caller,
        new: Json<NewApiKey>,
    ) -> Result<Created<IssuedApiKey>> {
        app.db.change(caller.0, async |tx| keys::issue(tx, new.0).await).await.map(Body)
    }

    /// List the caller's API keys; for an admin, the organization's
    #[oai(path = "/keys", method = "get", operation_id = "list_keys")]
    async fn list_keys(
        &self,
        app: AppData<'_>,
        caller: Caller,
        limit: Query<Option<i64>>,
        cursor: Query<Option<String>>,
    ) -> Result<Json<Page<ApiKey>>> {
        let page = PageRequest::new(limit.0, cursor.0)?;
        keys::list(&mut app.db.begin(caller.0).await?, page).await.map(Body)
    }

    /// Revoke an API key
    #[oai(path = "/keys/:key_id", method = "delete", operation_id = "revoke_key")]
    async fn revoke_key(&self, app: AppData<'_>, caller: Caller, key_id: Path<Uuid>) -> Result<NoContent> {
        app.db.change(caller.0, async |tx| keys::revoke(tx, key_id.0).await).await.map(|()| NoContent)
    }
}
