//! A key column says which rows are the same work, so that a file that is sent twice is done once.

use uuid::Uuid;

use crate::error::{ErrorCode, Result};
use crate::runs::RunError;
use crate::tenancy::Tx;

pub const ALREADY_DONE: &str = "already_done";

/// Another row of the same workflow with the same key.
pub enum EarlierRow {
    Done,
    /// It may have written, and did not succeed.
    InDoubt(Uuid),
    UnderWay,
}

/// Until the transaction ends, no other row with this key gets an answer.
pub async fn earlier_row(tx: &mut Tx, run_id: Uuid, key: Uuid) -> Result<Option<EarlierRow>> {
    let earlier = sqlx::query!(r#"SELECT id AS "id!", standing AS "standing!" FROM earlier_row($1, $2)"#, run_id, key);
    Ok(earlier.fetch_optional(&mut **tx).await?.map(|row| match row.standing.as_str() {
        "done" => EarlierRow::Done,
        "under_way" => EarlierRow::UnderWay,
        _ => EarlierRow::InDoubt(row.id),
    }))
}

pub fn in_doubt(run_id: Uuid) -> RunError {
    let message =
        format!("an earlier row with this key may have written; check the portal, then resolve the run {run_id}");
    RunError::new(ErrorCode::KeyInDoubt, message)
}
