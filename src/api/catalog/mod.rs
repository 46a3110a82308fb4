//! The catalog's routes, under `/v1/learned-workflows`.

mod marketplace;
mod payload;
mod usage;
mod versions;
mod workflows;

use poem_openapi::OpenApi;

pub fn routes() -> impl OpenApi {
    (workflows::WorkflowsApi, versions::VersionsApi, usage::UsageApi, marketplace::MarketplaceApi)
}
