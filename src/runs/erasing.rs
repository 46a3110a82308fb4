//! Erasing a run's evidence, on request or when it expires. Its status and counts stay.

use std::time::Duration;

use sqlx::PgConnection;
use uuid::Uuid;

use super::Runs;
use super::files::Place;
use crate::error::{Error, ErrorCode, Result};
use crate::tenancy::Tenant;

const EXPIRY_INTERVAL: Duration = Duration::from_secs(60);
const RUNS_AT_ONCE: i64 = 200;

impl Runs {
    pub async fn erase_evidence(&self, tenant: Tenant, id: Uuid) -> Result<()> {
        let mut tx = self.db.begin(tenant).await?;
        let status = self.find_in(&mut tx, id).await?.status;
        if !status.has_ended() {
            return Err(Error::conflict(ErrorCode::NotEnded, format!("the run is {status}; cancel it first")));
        }
        self.erase(&mut tx, tenant.organization_id(), id).await?;
        tx.commit().await
    }

    /// Never returns. Any number of processes may run it.
    pub async fn keep_erasing_expired(self) {
        loop {
            match self.erase_expired().await {
                Ok(RUNS_AT_ONCE) => continue,
                Ok(_) => {}
                Err(error) => tracing::warn!(error = error.report(), "cannot erase expired evidence yet"),
            }
            tokio::time::sleep(EXPIRY_INTERVAL).await;
        }
    }

    async fn erase_expired(&self) -> Result<i64> {
        let mut tx = self.db.system().begin().await?;
        // A run in review is kept until someone has looked at it.
        let expired = sqlx::query!(
            "SELECT id, organization_id FROM runs
             WHERE evidence_expires_at < now() AND status IN ('succeeded', 'failed', 'cancelled')
             LIMIT $1 FOR UPDATE SKIP LOCKED",
            RUNS_AT_ONCE
        )
        .fetch_all(&mut *tx)
        .await?;
        for run in &expired {
            self.erase(&mut tx, run.organization_id, run.id).await?;
        }
        tx.commit().await?;
        Ok(expired.len() as i64)
    }

    async fn erase(&self, connection: &mut PgConnection, organization_id: Uuid, id: Uuid) -> Result<()> {
        self.erase_steps(connection, organization_id, id).await?;
        sqlx::query!(
            "WITH invocation AS (UPDATE invocations SET params = NULL, error = NULL WHERE run_id = $1),
                  turns AS (DELETE FROM finished_turns WHERE run_id = $1)
             UPDATE runs SET request = NULL, result = NULL, evidence_expires_at = NULL WHERE id = $1",
            id
        )
        .execute(connection)
        .await?;
        Ok(())
    }

    /// The files go first: rows that outlive them are erased again, but files without rows would stay for ever.
    pub(super) async fn erase_steps(
        &self,
        connection: &mut PgConnection,
        organization_id: Uuid,
        id: Uuid,
    ) -> Result<()> {
        self.files.delete_folder(&Place::of_run(organization_id, id)).await?;
        sqlx::query!(
            "WITH downloads AS (DELETE FROM files WHERE run_id = $1) DELETE FROM run_steps WHERE run_id = $1",
            id
        )
        .execute(connection)
        .await?;
        Ok(())
    }
}
