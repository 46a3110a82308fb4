use poem_openapi::param::Header;
use schemars::JsonSchema;
use serde::Serialize;

use super::payload::*;
use crate::api::prelude::*;
use crate::catalog::marketplace::{self, Listing, Preview, Pull, Upstream};
use crate::runs::Publication;
use crate::search::SearchRequest;

/// A search answers with one page, of its best matches.
const MAX_MATCHES: u32 = 200;

#[derive(Serialize, JsonSchema)]
struct ListingPage {
    #[serde(flatten)]
    page: Page<Listing>,
    /// A search went by keywords alone: the model or Qdrant is not configured, not loaded yet, or down.
    keywords_only: bool,
}

pub struct MarketplaceApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Marketplace")]
impl MarketplaceApi {
    /// List what every organization has published
    #[oai(path = "/learned-workflows/marketplace/list", method = "get", operation_id = "list_listings")]
    async fn list_listings(
        &self,
        app: AppData<'_>,
        caller: Caller,
        portal: Query<Option<String>>,
        /// What the workflow should do. The answer is then one page, best first.
        search: Query<Option<String>>,
        limit: Query<Option<i64>>,
        cursor: Query<Option<String>>,
    ) -> Result<Json<ListingPage>> {
        let page = PageRequest::new(limit.0, cursor.0)?;
        let Some(query) = search.0.filter(|query| !query.trim().is_empty()) else {
            let page = marketplace::list(&mut app.db.begin(caller.0).await?, portal.as_deref(), page).await?;
            return Ok(Body(ListingPage { page, keywords_only: false }));
        };
        let request = SearchRequest { query, limit: Some(MAX_MATCHES.min(page.limit as u32)), score_threshold: None };
        let hits = app.search.listings(&app.db, caller.0, request, portal.as_deref()).await?;
        let ids: Vec<Uuid> = hits.items.iter().map(|(id, _)| *id).collect();
        let listings = marketplace::find_listings(&mut app.db.begin(caller.0).await?, &ids).await?;
        Ok(Body(ListingPage { page: Page::whole(listings), keywords_only: hits.keywords_only }))
    }

    /// Read a listing
    #[oai(
        path = "/learned-workflows/marketplace/list/:source_workflow_id",
        method = "get",
        operation_id = "get_listing"
    )]
    async fn get_listing(
        &self,
        app: AppData<'_>,
        caller: Caller,
        source_workflow_id: Path<Uuid>,
    ) -> Result<Json<Listing>> {
        marketplace::find_listing(&mut app.db.begin(caller.0).await?, source_workflow_id.0).await.map(Body)
    }

    /// Install a listing, as an independent fork
    #[oai(
        path = "/learned-workflows/marketplace/install/:source_workflow_id",
        method = "post",
        operation_id = "install_listing"
    )]
    async fn install_listing(
        &self,
        app: AppData<'_>,
        caller: Caller,
        source_workflow_id: Path<Uuid>,
    ) -> Result<Tagged<201>> {
        app.db.change(caller.0, async |tx| marketplace::install(tx, source_workflow_id.0).await).await.map(tagged)
    }

    /// List every text that publishing would share
    #[oai(path = "/learned-workflows/:id/marketplace/preview", method = "get", operation_id = "preview_listing")]
    async fn preview_listing(&self, app: AppData<'_>, caller: Caller, id: Path<Uuid>) -> Result<Json<Preview>> {
        app.runs.preview_listing(&mut app.db.begin(caller.0).await?, id.0).await.map(Body)
    }

    /// Publish the current version, as an admin
    ///
    /// Refused while the workflow holds something that looks like a personal value or a password.
    #[oai(path = "/learned-workflows/:id/marketplace/publish", method = "post", operation_id = "publish_workflow")]
    async fn publish_workflow(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
        #[oai(name = "If-Match")] if_match: Header<Option<String>>,
        publication: Json<Publication>,
    ) -> Result<Tagged> {
        app.db
            .change(caller.0, async |tx| app.runs.publish(tx, &subject(id, if_match), publication.0).await)
            .await
            .map(tagged)
    }

    /// Withdraw a listing, as an admin
    #[oai(path = "/learned-workflows/:id/marketplace/unpublish", method = "post", operation_id = "unpublish_workflow")]
    async fn unpublish_workflow(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
        #[oai(name = "If-Match")] if_match: Header<Option<String>>,
    ) -> Result<Tagged> {
        app.db.change(caller.0, async |tx| marketplace::unpublish(tx, &subject(id, if_match)).await).await.map(tagged)
    }

    /// What a fork's source has published since the fork last took from it
    #[oai(path = "/learned-workflows/:id/upstream", method = "get", operation_id = "get_upstream")]
    async fn get_upstream(&self, app: AppData<'_>, caller: Caller, id: Path<Uuid>) -> Result<Json<Upstream>> {
        marketplace::upstream(&mut app.db.begin(caller.0).await?, id.0).await.map(Body)
    }

    /// Merge the source's published version into a fork, as a new version
    ///
    /// Refused with 409 if it would overwrite the fork's own edit or add an origin, until the body says to.
    #[oai(path = "/learned-workflows/:id/upstream/pull", method = "post", operation_id = "pull_upstream")]
    async fn pull_upstream(
        &self,
        app: AppData<'_>,
        caller: Caller,
        id: Path<Uuid>,
        #[oai(name = "If-Match")] if_match: Header<Option<String>>,
        pull: Json<Pull>,
    ) -> Result<Tagged> {
        app.db
            .change(caller.0, async |tx| marketplace::pull(tx, &subject(id, if_match), pull.0).await)
            .await
            .map(tagged)
    }
}
