use super::prelude::*;
use crate::consistency::{self, Check, Consistency};

pub struct ConsistencyApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Operations")]
impl ConsistencyApi {
    /// How Qdrant and Neo4j differ from Postgres
    #[oai(path = "/consistency", method = "get", operation_id = "get_consistency")]
    async fn measure(&self, app: AppData<'_>, caller: Caller) -> Result<Json<Consistency>> {
        consistency::check(&app.db, caller.0, &app.search, &app.graph, Check::Measure).await.map(Body)
    }

    /// Enqueue a job for each difference now, ahead of the timer
    ///
    /// Answers with the differences that it found. Repeating it does no harm.
    #[oai(path = "/consistency/repair", method = "post", operation_id = "repair_consistency")]
    async fn repair(
        &self,
        app: AppData<'_>,
        caller: Caller,
        idempotency: Idempotency,
    ) -> Result<Accepted<Consistency>> {
        caller.0.require_operator()?;
        let repair = consistency::check(&app.db, caller.0, &app.search, &app.graph, Check::Repair);
        let mut tx = app.db.begin(caller.0).await?;
        let found = idempotency.once(&mut tx, async |_| repair.await).await?;
        tx.commit().await?;
        Ok(Body(found))
    }
}
