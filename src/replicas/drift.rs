//! Compares a store with Postgres, and mends the difference.

use std::collections::HashMap;

use itertools::Itertools;
use legwork_jobs::{Owner, Priority, enqueue_many};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Held, Store};
use crate::error::Result;
use crate::tenancy::Db;

const REPAIRS_PER_STATEMENT: usize = 1000;

/// How a store differs from Postgres. A change whose job has not run yet counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Drift {
    /// Workflows that have no replica.
    pub missing: usize,
    /// Replicas of another revision than their workflow's.
    pub stale: usize,
    /// Replicas of workflows that are deleted or unknown.
    pub orphaned: usize,
}

pub async fn measure(db: &Db, store: &impl Store) -> Result<Drift> {
    Ok(survey(db, store).await?.drift)
}

/// Enqueues a job for every difference, and returns what it found.
pub async fn repair<S: Store>(db: &Db, store: &S) -> Result<Drift> {
    let Survey { drift, to_remove, to_sync } = survey(db, store).await?;
    for ids in to_remove.chunks(REPAIRS_PER_STATEMENT) {
        store.remove(db, ids).await?;
    }
    let by_author = to_sync.iter().map(|row| ((row.organization_id, row.user_id), S::job(row.id))).into_group_map();
    for ((organization_id, user_id), jobs) in by_author {
        for jobs in jobs.chunks(REPAIRS_PER_STATEMENT) {
            let mut connection = db.system().acquire().await?;
            enqueue_many(&mut connection, Owner { organization_id, user_id }, jobs, Priority::Batch).await?;
        }
    }
    Ok(drift)
}

struct Row {
    id: Uuid,
    organization_id: Uuid,
    user_id: Uuid,
    revision: i64,
    live: bool,
}

#[derive(Default)]
struct Survey {
    drift: Drift,
    to_remove: Vec<Uuid>,
    to_sync: Vec<Row>,
}

async fn survey(db: &Db, store: &impl Store) -> Result<Survey> {
    // The store is read first, so a replica is ahead of its row only if Postgres was restored from a backup.
    let held = store.held(db).await?;
    let rows = sqlx::query_as!(
        Row,
        r#"SELECT id, organization_id, created_by_user_id AS user_id, revision, deleted_at IS NULL AS "live!"
           FROM workflows"#
    )
    .fetch_all(db.system())
    .await?;
    Ok(compare(rows, held))
}

fn compare(rows: Vec<Row>, held: Vec<Held>) -> Survey {
    let mut replicas: HashMap<_, _> = held.into_iter().map(|replica| (replica.workflow_id, replica)).collect();
    let mut survey = Survey::default();
    for row in rows {
        let replica = replicas.remove(&row.id);
        if replica.is_some_and(|replica| replica.revision > row.revision) {
            survey.to_remove.push(row.id);
        }
        match replica.filter(|replica| replica.live) {
            None if row.live => survey.drift.missing += 1,
            Some(_) if !row.live => survey.drift.orphaned += 1,
            Some(replica) if replica.revision != row.revision => survey.drift.stale += 1,
            _ => continue,
        }
        survey.to_sync.push(row);
    }
    survey.drift.orphaned += replicas.values().filter(|replica| replica.live).count();
    survey.to_remove.extend(replicas.into_keys());
    survey
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A row or a replica: its revision, and whether it is live.
    type State = Option<(i64, bool)>;

    /// Gives missing, stale and orphaned; then whether the replica is removed, and whether it is synced.
    fn check(row: State, replica: State) -> ([usize; 3], bool, bool) {
        let id = Uuid::max();
        let rows = row.map(|(revision, live)| Row { id, organization_id: id, user_id: id, revision, live });
        let held = replica.map(|(revision, live)| Held { workflow_id: id, revision, live });
        let Survey { drift, to_remove, to_sync } = compare(Vec::from_iter(rows), Vec::from_iter(held));
        ([drift.missing, drift.stale, drift.orphaned], to_remove == [id], to_sync.len() == 1)
    }

    #[test]
    fn a_copy_that_follows_its_row_needs_nothing() {
        assert_eq!(check(Some((2, true)), Some((2, true))), ([0, 0, 0], false, false));
        assert_eq!(check(Some((2, false)), Some((2, false))), ([0, 0, 0], false, false));
        assert_eq!(check(Some((2, false)), None), ([0, 0, 0], false, false));
    }

    #[test]
    fn a_copy_that_is_behind_is_synced() {
        assert_eq!(check(Some((2, true)), None), ([1, 0, 0], false, true));
        assert_eq!(check(Some((2, true)), Some((1, true))), ([0, 1, 0], false, true));
        assert_eq!(check(Some((2, false)), Some((1, true))), ([0, 0, 1], false, true));
    }

    #[test]
    fn a_copy_from_after_a_restored_backup_is_removed() {
        assert_eq!(check(Some((2, true)), Some((3, true))), ([0, 1, 0], true, true));
        assert_eq!(check(Some((2, true)), Some((3, false))), ([1, 0, 0], true, true));
        assert_eq!(check(None, Some((1, true))), ([0, 0, 1], true, false));
    }
}
