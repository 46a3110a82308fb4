//! Schedules as the API shows them.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::{Map, Value};
use uuid::Uuid;

use super::{Schedule, Schedules};
use crate::catalog;
use crate::error::{Error, Result};
use crate::paging::PageRequest;
use crate::runs::batches::BatchOptions;
use crate::tenancy::Tx;
use crate::workflow::Definition;

impl Schedules<'_> {
    pub(super) async fn find_in(&self, tx: &mut Tx, id: Uuid) -> Result<Schedule> {
        let found = self.select(tx, Some(id), PageRequest { limit: 1, after: None }).await?.pop();
        found.ok_or_else(|| Error::not_found("schedule"))
    }

    pub(super) async fn select(&self, tx: &mut Tx, id: Option<Uuid>, page: PageRequest) -> Result<Vec<Schedule>> {
        let rows = sqlx::query!(
            r#"SELECT id, organization_id, user_id, member_name(user_id) AS user_name, workflow_id, cron, timezone, file_id,
                   (SELECT name FROM files WHERE files.id = file_id) AS file_name, options, next_run_at,
                   last_fired_at, last_run_id, last_batch_id, created_at,
                   coalesce(CASE WHEN last_error IN ('workflow_deleted', 'member_removed') THEN last_error END,
                            (SELECT 'batch_' || status FROM batches WHERE id = last_batch_id AND status IN ('paused', 'failed')),
                            last_error) AS last_error
               FROM schedules WHERE id < $2 AND ($1::uuid IS NULL OR id = $1) ORDER BY id DESC LIMIT $3"#,
            id,
            page.below(),
            page.limit + 1,
        );
        let rows = rows.fetch_all(&mut **tx).await?;
        let workflows = catalog::find_many(tx, &rows.iter().map(|row| row.workflow_id).unique().collect_vec()).await?;
        let definitions: HashMap<_, _> = workflows.into_iter().map(|it| (it.id, it.definition)).collect();
        let schedules = rows.into_iter().map(|row| {
            let options: BatchOptions = self.cipher.open_json(row.organization_id, &row.options)?;
            let params = definitions.get(&row.workflow_id).map(|it| values_of(it, &options.params, false));
            Ok(Schedule {
                id: row.id,
                user_id: row.user_id,
                user_name: row.user_name,
                workflow_id: row.workflow_id,
                cron: row.cron,
                timezone: row.timezone,
                file_id: row.file_id,
                file_name: row.file_name.map(|name| self.cipher.open_json(row.organization_id, &name)).transpose()?,
                params: params.unwrap_or_default(),
                enabled: row.next_run_at.is_some(),
                next_run_at: row.next_run_at,
                last_fired_at: row.last_fired_at,
                last_run_id: row.last_run_id,
                last_batch_id: row.last_batch_id,
                last_error: row.last_error,
                created_at: row.created_at,
            })
        });
        schedules.collect()
    }
}

/// The values of the secret parameters, or of the others. One that no parameter takes may be either, and is left out.
pub(super) fn values_of(definition: &Definition, params: &Map<String, Value>, secret: bool) -> Map<String, Value> {
    let parameters = definition.parameters.iter().filter(|parameter| parameter.secret == secret);
    parameters.filter_map(|it| Some((it.name.clone(), it.names().find_map(|name| params.get(name))?.clone()))).collect()
}
