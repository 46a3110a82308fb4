use schemars::JsonSchema;
use serde::Serialize;

use super::prelude::*;

#[derive(Serialize, JsonSchema)]
struct Health {
    status: &'static str,
    version: &'static str,
}

const HEALTHY: Health = Health { status: "ok", version: env!("CARGO_PKG_VERSION") };

pub struct HealthApi;

#[OpenApi(tag = "Tag::Operations")]
impl HealthApi {
    /// Whether the process is alive
    #[oai(path = "/healthz", method = "get", operation_id = "get_health")]
    async fn health(&self) -> Json<Health> {
        Body(HEALTHY)
    }

    /// Whether the process can reach Postgres
    #[oai(path = "/readyz", method = "get", operation_id = "get_readiness")]
    async fn readiness(&self, app: AppData<'_>) -> Result<Json<Health>> {
        app.db.ping().await?;
        Ok(Body(HEALTHY))
    }
}
