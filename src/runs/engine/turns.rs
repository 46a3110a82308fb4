//! The turns of loops that a run has finished. They are stored, so that a retry passes over them.

use super::attempt::Attempt;
use crate::error::Result;
use crate::workflow::replay::FinishedTurn;

impl Attempt<'_> {
    pub(super) async fn finished_turns(self) -> Result<Vec<FinishedTurn>> {
        let runs = &self.engine.runs;
        let mut tx = runs.db.begin(self.tenant).await?;
        let sealed =
            sqlx::query_scalar!("SELECT turn FROM finished_turns WHERE run_id = $1 ORDER BY number", self.run_id);
        let sealed = sealed.fetch_all(&mut *tx).await?;
        sealed.iter().map(|turn| runs.cipher.open_json(self.tenant.organization_id(), turn)).collect()
    }

    /// `number` counts the run's turns, so that storing one twice keeps it once.
    pub(super) async fn store_turn(self, number: i32, turn: &FinishedTurn) -> Result<()> {
        let runs = &self.engine.runs;
        let mut tx = runs.db.begin(self.tenant).await?;
        self.hold_job(&mut tx).await?;
        sqlx::query!(
            "INSERT INTO finished_turns (run_id, number, organization_id, turn)
             VALUES ($1, $2, current_organization(), $3) ON CONFLICT DO NOTHING",
            self.run_id,
            number,
            runs.cipher.seal_json(self.tenant.organization_id(), turn),
        )
        .execute(&mut *tx)
        .await?;
        tx.commit().await
    }
}
