//! How much a workflow is used, how well it fares, and where it decays.

use chrono::{DateTime, Days, NaiveDate, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::reading::page_of_ids;
use super::{Filter, find};
use crate::error::{Error, Result};
use crate::paging::{Page, PageRequest};
use crate::tenancy::Tx;
use crate::workflow::program;

const DAYS_SHOWN: u64 = 90;

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct WorkflowStats {
    pub workflow_id: Uuid,
    pub name: String,
    /// Every invoke, whatever came of it.
    pub use_count: i64,
    pub success_count: i64,
    pub failure_count: i64,
    /// From 0 to 1, over the uses whose outcome is known; null while there is none.
    pub success_rate: Option<f64>,
    pub last_used_at: Option<DateTime<Utc>>,
    pub unique_users: i64,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct DetailedStats {
    #[serde(flatten)]
    pub totals: WorkflowStats,
    /// The steps that were healed or refused, counted since steps were last added, removed or moved.
    pub steps: Vec<StepStats>,
    /// The days with a use among the last 90, in UTC, oldest first.
    pub days: Vec<DayStats>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct StepStats {
    /// From 1.
    pub step: i32,
    pub step_id: i64,
    pub description: String,
    /// Runs that found its element under a new fingerprint.
    pub heals: i64,
    /// Runs that stopped at it rather than guess.
    pub refusals: i64,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct DayStats {
    pub day: NaiveDate,
    pub use_count: i64,
    pub success_count: i64,
    pub failure_count: i64,
}

pub async fn list(tx: &mut Tx, filter: &Filter, page: PageRequest) -> Result<Page<WorkflowStats>> {
    let ids = page_of_ids(tx, filter, page).await?;
    Ok(Page { items: totals(tx, &ids.items).await?, next_cursor: ids.next_cursor })
}

pub async fn of(tx: &mut Tx, id: Uuid) -> Result<DetailedStats> {
    let workflow = find(tx, id).await?;
    let actions = &workflow.definition.actions;
    let ids: Vec<i64> = (0..actions.len()).map(|index| program::id_of(actions, index).into()).collect();
    let totals = totals(tx, &[id]).await?.pop().ok_or_else(|| Error::not_found("workflow"))?;
    let steps = sqlx::query_as!(
        StepStats,
        r#"WITH tallies AS MATERIALIZED (
               SELECT split_part(key, '.', 1)::int AS version, split_part(key, '.', 2)::int AS step, *
               FROM invocation_tallies WHERE workflow_id = $1 AND facet = 'step')
           SELECT step AS "step!", coalesce(($3::bigint[])[step], step) AS "step_id!",
                  coalesce(($2::text[])[step], '') AS "description!",
                  sum(successes)::bigint AS "heals!", sum(failures)::bigint AS "refusals!"
           FROM tallies WHERE version >= (SELECT numbered_since_version FROM workflows WHERE id = $1)
           GROUP BY step HAVING sum(uses) > 0 ORDER BY step"#,
        id,
        &workflow.steps,
        &ids,
    )
    .fetch_all(&mut **tx)
    .await?;
    let days = sqlx::query_as!(
        DayStats,
        r#"SELECT key::date AS "day!", sum(uses)::bigint AS "use_count!", sum(successes)::bigint AS "success_count!",
                  sum(failures)::bigint AS "failure_count!"
           FROM invocation_tallies WHERE workflow_id = $1 AND facet = 'day' AND key > $2
           GROUP BY key ORDER BY key"#,
        id,
        (Utc::now().date_naive() - Days::new(DAYS_SHOWN)).to_string(),
    )
    .fetch_all(&mut **tx)
    .await?;
    Ok(DetailedStats { totals, steps, days })
}

async fn totals(tx: &mut Tx, ids: &[Uuid]) -> Result<Vec<WorkflowStats>> {
    let totals = sqlx::query_as!(
        WorkflowStats,
        r#"SELECT workflow_id AS "workflow_id!", name AS "name!", use_count AS "use_count!",
                  success_count AS "success_count!", failure_count AS "failure_count!",
                  success_count::float8 / nullif(success_count + failure_count, 0) AS success_rate,
                  last_used_at, unique_users AS "unique_users!"
           FROM workflow_stats WHERE workflow_id = ANY ($1) ORDER BY workflow_id DESC"#,
        ids,
    )
    .fetch_all(&mut **tx)
    .await?;
    Ok(totals)
}
