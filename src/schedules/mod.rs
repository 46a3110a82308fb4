//! Schedules: a workflow that is invoked, or run over a stored file, by cron.

mod calendar;
mod firing;
mod reading;

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use uuid::Uuid;

pub use self::firing::{fire, keep_time, skip_missed};
use self::reading::values_of;
use crate::catalog;
use crate::error::{Error, ErrorCode, Result};
use crate::memory::Reservation;
use crate::paging::{Page, PageRequest};
use crate::runs::batches::BatchOptions;
use crate::runs::{NewInvocation, Runs};
use crate::secrets::Cipher;
use crate::spreadsheet::HiddenRows;
use crate::tenancy::{Db, Tenant, Tx};

const MAX_SCHEDULES: i64 = 1000;
/// Wakes the timers when a schedule changes.
const TOPIC: Uuid = Uuid::from_bytes(*b"legworkschedules");

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = serde_json::json!({
    "workflow_id": "01943f6e-7b1c-7a52-b1d4-3c6f0a9e2d11", "cron": "30 2 * * *", "params": {"customer_id": "C-1002"},
}))]
pub struct NewSchedule {
    pub workflow_id: Uuid,
    /// Five fields, such as `30 2 * * *`; a sixth in front gives the second.
    pub cron: String,
    /// An IANA name, such as `America/New_York`. Default: `UTC`.
    pub timezone: Option<String>,
    /// An upload from `POST /v1/files`. With it the schedule starts a batch, and without it one run.
    pub file_id: Option<Uuid>,
    /// For a batch, the same for every row.
    #[serde(default)]
    pub params: Map<String, Value>,
    /// Replaces the start page.
    pub url: Option<String>,
    /// A batch's rows at a time.
    pub concurrency: Option<u16>,
    /// A column that names each row's work. A row whose key this workflow has done before is skipped.
    pub key: Option<String>,
    /// What to do with rows that a workbook hides. Default: refuse the file.
    pub hidden_rows: Option<HiddenRows>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SchedulePatch {
    /// `true` also lets it go on past a batch that failed.
    pub enabled: Option<bool>,
    pub cron: Option<String>,
    pub timezone: Option<String>,
    /// Tomorrow's rows.
    pub file_id: Option<Uuid>,
    /// Replaces its values. A secret one that is left out stays.
    pub params: Option<Map<String, Value>>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Schedule {
    pub id: Uuid,
    /// Its runs are this user's.
    pub user_id: Uuid,
    pub user_name: Option<String>,
    pub workflow_id: Uuid,
    pub cron: String,
    pub timezone: String,
    pub file_id: Option<Uuid>,
    pub file_name: Option<String>,
    /// Its values by their parameters' present names, without secrets.
    pub params: Map<String, Value>,
    pub enabled: bool,
    pub next_run_at: Option<DateTime<Utc>>,
    pub last_fired_at: Option<DateTime<Utc>>,
    pub last_run_id: Option<Uuid>,
    pub last_batch_id: Option<Uuid>,
    /// Why it started nothing the last time, or will not the next: `batch_paused`, `batch_failed`, `still_running`,
    /// `workflow_deleted`, `member_removed`, `last_batch_unfinished`, or the code of an error.
    pub last_error: Option<String>,
    pub created_at: DateTime<Utc>,
}

type NamedFile = (String, Vec<u8>);

/// The operations on schedules.
pub struct Schedules<'a> {
    pub db: &'a Db,
    pub cipher: &'a Cipher,
    pub runs: &'a Runs,
    pub tenant: Tenant,
}

impl Schedules<'_> {
    pub async fn create(&self, new: NewSchedule) -> Result<Schedule> {
        let timezone = new.timezone.unwrap_or_else(|| "UTC".to_owned());
        let next_run_at = calendar::next(&new.cron, &timezone, Utc::now())?;
        let options = BatchOptions {
            url: new.url,
            params: new.params,
            screenshots: None,
            concurrency: new.concurrency,
            key: new.key,
            hidden_rows: new.hidden_rows,
        };
        self.rehearse(new.workflow_id, new.file_id, &options).await?;
        let mut tx = self.db.begin(self.tenant).await?;
        let id = sqlx::query_scalar!(
            "INSERT INTO schedules (id, organization_id, user_id, workflow_id, cron, timezone, file_id, options, next_run_at)
             SELECT $1, current_organization(), current_member(), $2, $3, $4, $5, $6, $7
             WHERE (SELECT count(*) FROM schedules) < $8 RETURNING id",
            Uuid::now_v7(),
            new.workflow_id,
            new.cron,
            timezone,
            new.file_id,
            self.cipher.seal_json(self.tenant.organization_id(), &options),
            next_run_at,
            MAX_SCHEDULES,
        );
        let too_many =
            || Error::conflict(ErrorCode::TooManySchedules, format!("the limit is {MAX_SCHEDULES} schedules"));
        let id = id.fetch_optional(&mut *tx).await?.ok_or_else(too_many)?;
        self.commit_change(tx, id).await
    }

    pub async fn update(&self, id: Uuid, patch: SchedulePatch) -> Result<Schedule> {
        let old = self.find(id).await?;
        if patch.enabled == Some(true) && old.last_error.as_deref() == Some("workflow_deleted") {
            return Err(
                Error::conflict(ErrorCode::WorkflowDeleted, "the schedule's workflow has been deleted").at("enabled")
            );
        }
        if patch.enabled == Some(true) && old.last_error.as_deref() == Some("member_removed") {
            let message = "the schedule's owner has been removed; hand their work over to another member";
            return Err(Error::conflict(ErrorCode::MemberRemoved, message).at("enabled"));
        }
        let mut options = self.options(&mut self.db.begin(self.tenant).await?, id).await?;
        if let Some(params) = &patch.params {
            let workflow = catalog::find(&mut self.db.begin(self.tenant).await?, old.workflow_id).await?;
            options.params = values_of(&workflow.definition, &options.params, true);
            options.params.extend(params.clone());
        }
        if patch.file_id.is_some() || patch.params.is_some() {
            self.rehearse(old.workflow_id, patch.file_id.or(old.file_id), &options).await?;
        }
        let (cron, timezone) = (patch.cron.unwrap_or(old.cron), patch.timezone.unwrap_or(old.timezone));
        let next_run_at = calendar::next(&cron, &timezone, Utc::now())?;
        let mut tx = self.db.begin(self.tenant).await?;
        sqlx::query!(
            "UPDATE schedules SET cron = $2, timezone = $3, file_id = coalesce($4, file_id), next_run_at = CASE
                 WHEN NOT coalesce($5, next_run_at IS NOT NULL) THEN NULL
                 WHEN (cron, timezone) = ($2, $3) THEN coalesce(next_run_at, $6) ELSE $6 END,
                 last_batch_id = CASE WHEN NOT $7 THEN last_batch_id END, options = coalesce($8, options)
             WHERE id = $1",
            id,
            cron,
            timezone,
            patch.file_id,
            patch.enabled,
            next_run_at,
            old.last_error.as_deref() == Some("batch_failed")
                && (patch.enabled == Some(true) || patch.file_id.is_some()),
            patch.params.map(|_| self.cipher.seal_json(self.tenant.organization_id(), &options)),
        )
        .execute(&mut *tx)
        .await?;
        self.commit_change(tx, id).await
    }

    pub async fn find(&self, id: Uuid) -> Result<Schedule> {
        self.find_in(&mut self.db.begin(self.tenant).await?, id).await
    }

    /// The caller's schedules; for an admin, the organization's.
    pub async fn list(&self, page: PageRequest) -> Result<Page<Schedule>> {
        let schedules = self.select(&mut self.db.begin(self.tenant).await?, None, page).await?;
        Ok(Page::from_rows(schedules, &page, |schedule| schedule.id))
    }

    pub async fn delete(&self, id: Uuid) -> Result<()> {
        let mut tx = self.db.begin(self.tenant).await?;
        let deleted = sqlx::query_scalar!("DELETE FROM schedules WHERE id = $1 RETURNING id", id)
            .fetch_optional(&mut *tx)
            .await?;
        deleted.ok_or_else(|| Error::not_found("schedule"))?;
        tx.commit().await
    }

    /// Starts the work and rolls it back, so that a mistake shows now and not in the night.
    async fn rehearse(&self, workflow_id: Uuid, file_id: Option<Uuid>, options: &BatchOptions) -> Result<()> {
        let (file, _reservation) = self.read_file(file_id).await?;
        self.start(&mut self.db.begin(self.tenant).await?, workflow_id, file, options.clone()).await.map(drop)
    }

    async fn read_file(&self, file_id: Option<Uuid>) -> Result<(Option<NamedFile>, Reservation)> {
        let Some(id) = file_id else { return Ok(Default::default()) };
        // Its size does not say what its rows take.
        let read = self.runs.read_file(self.tenant, id, |_| usize::MAX).await;
        read.map(|(name, bytes, reservation)| (Some((name, bytes)), reservation)).map_err(|error| error.at("file_id"))
    }

    /// Gives the id of the batch, if there is a file, and else of the run.
    async fn start(
        &self,
        tx: &mut Tx,
        workflow_id: Uuid,
        file: Option<NamedFile>,
        options: BatchOptions,
    ) -> Result<Uuid> {
        match file {
            Some((name, file)) => self.runs.create_batch(tx, workflow_id, file.into(), Some(&name), options).await,
            None => {
                let invocation = NewInvocation { params: options.params, url: options.url, ..NewInvocation::default() };
                self.runs.replay(tx, workflow_id, invocation).await
            }
        }
    }

    async fn commit_change(&self, mut tx: Tx, id: Uuid) -> Result<Schedule> {
        let schedule = self.find_in(&mut tx, id).await?;
        legwork_jobs::notify(&mut *tx, TOPIC).await?;
        tx.commit().await?;
        Ok(schedule)
    }

    async fn options(&self, tx: &mut Tx, id: Uuid) -> Result<BatchOptions> {
        let sealed =
            sqlx::query_scalar!("SELECT options FROM schedules WHERE id = $1", id).fetch_one(&mut **tx).await?;
        self.cipher.open_json(self.tenant.organization_id(), &sealed)
    }
}

/// Gives a member's schedules to another, or stops them. Says how many were handed over, and how many stopped.
pub async fn hand_over(tx: &mut Tx, from: Uuid, to: Option<Uuid>) -> Result<(u64, u64)> {
    let owned = sqlx::query!(
        r#"SELECT id, cron, timezone, last_error,
                  next_run_at IS NOT NULL OR last_error IS NOT DISTINCT FROM 'member_removed' AS "was_enabled!",
                  EXISTS (SELECT FROM batches WHERE id = last_batch_id AND status NOT IN ('succeeded', 'cancelled'))
                      AS "is_unfinished!"
           FROM schedules WHERE user_id = $1 FOR UPDATE"#,
        from
    );
    let (mut handed_over, mut stopped) = (0, 0);
    for schedule in owned.fetch_all(&mut **tx).await? {
        let (next_run_at, last_error) = match to {
            _ if !schedule.was_enabled => (None, schedule.last_error.as_deref()),
            None => (None, Some("member_removed")),
            // Its new owner cannot see that batch, so nothing would keep the next one from repeating its rows.
            Some(_) if schedule.is_unfinished => (None, Some("last_batch_unfinished")),
            Some(_) => (calendar::next(&schedule.cron, &schedule.timezone, Utc::now()).ok(), None),
        };
        let moved = sqlx::query!(
            "UPDATE schedules SET user_id = coalesce($2, user_id), next_run_at = $3, last_error = $4 WHERE id = $1",
            schedule.id,
            to,
            next_run_at,
            last_error,
        );
        moved.execute(&mut **tx).await?;
        handed_over += u64::from(to.is_some());
        stopped += u64::from(schedule.was_enabled && next_run_at.is_none());
    }
    legwork_jobs::notify(&mut **tx, TOPIC).await?;
    Ok((handed_over, stopped))
}
