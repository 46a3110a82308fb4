use legwork_jobs::metrics;
use poem_openapi::payload::PlainText;

use super::prelude::*;
use crate::jobs;

#[derive(poem_openapi::ApiResponse)]
enum Metrics {
    /// OK
    #[oai(status = 200, content_type = "application/openmetrics-text; version=1.0.0; charset=utf-8")]
    Text(PlainText<String>),
}

pub struct MetricsApi;

#[OpenApi(tag = "Tag::Operations")]
impl MetricsApi {
    /// Prometheus metrics: the queues, and the attempts of this process
    #[oai(path = "/metrics", method = "get", operation_id = "get_metrics")]
    async fn metrics(&self, app: AppData<'_>, caller: Caller) -> Result<Metrics> {
        Ok(Metrics::Text(PlainText(metrics::render(&jobs::queues(&app.db, caller.0).await?))))
    }
}
