//! The REST API: a thin face on the operations of the modules below it.

mod account;
mod auth;
mod batches;
mod body;
mod catalog;
mod consistency;
mod console;
mod document;
mod files;
mod graph;
mod health;
mod idempotency;
mod import;
mod inbox;
mod jobs;
mod live;
mod mcp;
mod members;
mod metrics;
mod normalize;
mod payload;
mod portals;
mod problem;
mod queues;
mod replaying;
mod request_log;
mod runs;
mod schedules;
mod search;
mod secrets;
mod upload;
mod webhooks;

use std::sync::Arc;

use poem::middleware::{CatchPanic, NormalizePath, TrailingSlash};
use poem::{Endpoint, EndpointExt, Route};
use poem_openapi::{OpenApi, OpenApiService, Tags};

use crate::app::App;

pub use document::document;

/// What every file of routes uses.
mod prelude {
    pub use std::sync::Arc;

    pub use poem::web::Data;
    pub use poem_openapi::OpenApi;
    pub use poem_openapi::param::{Path, Query};
    pub use uuid::Uuid;

    pub(super) use super::Tag;
    pub use super::auth::Caller;
    pub use super::idempotency::Idempotency;
    pub use super::payload::*;
    pub use crate::app::App;
    pub use crate::error::Result;
    pub use crate::paging::{Page, PageRequest};

    pub type AppData<'a> = Data<&'a Arc<App>>;
}

#[derive(Tags)]
enum Tag {
    /// Tasks done in a browser, and their evidence.
    Runs,
    /// Learned workflows, their versions and their use.
    Workflows,
    /// A workflow over many rows, now or by the clock.
    Batches,
    /// Workflows shared between organizations.
    Marketplace,
    /// The work behind every 202.
    Jobs,
    /// Queues and stores, for the operator.
    Operations,
    /// The organization, its members, its keys and its secrets.
    Account,
}

/// poem-openapi takes tuples of up to 16, so the routes are nested by area.
fn routes() -> impl OpenApi {
    (
        health::HealthApi,
        (runs::RunsApi, live::LiveApi, inbox::InboxApi, files::FilesApi, import::ImportApi, replaying::ReplayingApi),
        (account::AccountApi, members::MembersApi, console::ConsoleApi, secrets::SecretsApi, webhooks::WebhooksApi),
        (batches::BatchesApi, schedules::SchedulesApi, portals::PortalsApi),
        (jobs::JobsApi, queues::QueuesApi, metrics::MetricsApi),
        catalog::routes(),
        (search::SearchApi, graph::GraphApi, consistency::ConsistencyApi),
    )
}

fn service() -> OpenApiService<impl OpenApi, ()> {
    OpenApiService::new(routes(), "Legwork", env!("CARGO_PKG_VERSION"))
        .description("Teach a browser task once, then run it thousands of times with no model.")
        .license("MIT")
}

pub fn endpoint(app: Arc<App>) -> impl Endpoint + 'static {
    Route::new()
        .at("/openapi.json", document::json_endpoint())
        .at("/docs", document::docs_endpoint())
        .at("/mcp", mcp::endpoint(app.clone()))
        .nest("/", service())
        .data(app)
        .around(body::around)
        .around(crate::console::around)
        .with(NormalizePath::new(TrailingSlash::Trim))
        .with(CatchPanic::new().with_handler(problem::from_panic))
        .catch_all_error(async |error| problem::from_poem(error))
        .around(request_log::around)
}

/// What a process that only runs workers can serve.
pub fn worker_endpoint(app: Arc<App>) -> impl Endpoint + 'static {
    let routes = OpenApiService::new((health::HealthApi, metrics::MetricsApi), "Legwork", env!("CARGO_PKG_VERSION"));
    routes.data(app).around(body::around).catch_all_error(async |error| problem::from_poem(error))
}
