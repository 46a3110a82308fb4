//! The steps of a run: each state of the page, and the action taken in it.

use std::io::{Read, Write};

use chrono::{DateTime, Utc};
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use futures::TryStreamExt;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use super::files::Place;
use super::{RunError, Runs};
use crate::error::{Error, Result};
use crate::memory;
use crate::paging::Page;
use crate::tenancy::{Tenant, Tx};
use crate::workflow::{Action, Bounds, NodeId, Snapshot};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Step {
    /// From 1.
    pub number: i32,
    /// Takes the same credential.
    pub screenshot_url: Option<String>,
    #[serde(flatten)]
    pub record: StepRecord,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct StepRecord {
    pub url: String,
    /// False for a state that its URL does not lead to, such as an open modal or a half-filled form.
    pub has_own_url: bool,
    /// The text that a model would get.
    pub observation: String,
    /// What changed since the state before.
    pub changes: Vec<String>,
    /// Null for a state in which nothing was done.
    pub action: Option<Action>,
    /// In a replay: the workflow's step, from 1, that the action is or prepares.
    pub workflow_step: Option<i32>,
    /// The element acted on, as the observation numbers it.
    pub element_id: Option<NodeId>,
    /// Where that element is on the screenshot.
    pub bounds: Option<Bounds>,
    /// The element had changed, and was found again.
    pub healed: bool,
    pub extracted: Option<Value>,
    pub error: Option<RunError>,
    pub at: DateTime<Utc>,
}

/// A step on its way into or out of Postgres.
pub(super) struct StoredStep {
    pub number: i32,
    pub has_screenshot: bool,
    pub record: StepRecord,
    pub page: Option<Snapshot>,
}

pub(super) fn screenshot_url(run_id: Uuid, number: i32) -> String {
    format!("/v1/runs/{run_id}/steps/{number}/screenshot")
}

/// Steps have a topic of their own, so that they do not wake those who wait for the run's end.
pub(super) fn steps_topic(run_id: Uuid) -> Uuid {
    Uuid::new_v5(&run_id, b"steps")
}

impl Runs {
    pub async fn steps(&self, tenant: Tenant, run_id: Uuid, after: i32, limit: i64) -> Result<Page<Step>> {
        let mut tx = self.db.begin(tenant).await?;
        self.find_in(&mut tx, run_id).await?;
        let rows = sqlx::query!(
            "SELECT number, has_screenshot, record FROM run_steps WHERE run_id = $1 AND number > $2 ORDER BY number LIMIT $3",
            run_id,
            after,
            limit + 1,
        );
        let mut steps = Vec::new();
        for row in rows.fetch_all(&mut *tx).await? {
            steps.push(Step {
                number: row.number,
                screenshot_url: row.has_screenshot.then(|| screenshot_url(run_id, row.number)),
                record: self.cipher.open_json(tenant.organization_id(), &row.record)?,
            });
        }
        Ok(Page::cut(steps, limit, |step| step.number))
    }

    pub async fn screenshot(&self, tenant: Tenant, run_id: Uuid, number: i32) -> Result<Vec<u8>> {
        let step = sqlx::query_scalar!(
            "SELECT number FROM run_steps WHERE run_id = $1 AND number = $2 AND has_screenshot",
            run_id,
            number
        );
        step.fetch_optional(&mut *self.db.begin(tenant).await?).await?.ok_or_else(|| Error::not_found("screenshot"))?;
        self.files.get(&Place::of_screenshot(tenant.organization_id(), run_id, number)).await
    }

    /// Adds steps, or replaces those with the same numbers.
    pub(super) async fn write_steps(&self, tx: &mut Tx, run_id: Uuid, steps: &[StoredStep]) -> Result<()> {
        let organization_id = tx.tenant().organization_id();
        let seal_page = |page| pack(page).map(|packed| self.cipher.seal(organization_id, &packed));
        let pages =
            steps.iter().map(|step| step.page.as_ref().map(seal_page).transpose()).collect::<Result<Vec<_>>>()?;
        sqlx::query!(
            "INSERT INTO run_steps (run_id, organization_id, number, has_screenshot, record, page)
             SELECT $1, current_organization(), * FROM unnest($2::int[], $3::bool[], $4::bytea[], $5::bytea[])
             ON CONFLICT (run_id, number) DO UPDATE
             SET has_screenshot = excluded.has_screenshot, record = excluded.record, page = excluded.page",
            run_id,
            &steps.iter().map(|step| step.number).collect::<Vec<_>>(),
            &steps.iter().map(|step| step.has_screenshot).collect::<Vec<_>>(),
            &steps.iter().map(|step| self.cipher.seal_json(organization_id, &step.record)).collect::<Vec<_>>(),
            &pages as &[Option<Vec<u8>>],
        )
        .execute(&mut **tx)
        .await?;
        Ok(legwork_jobs::notify(&mut **tx, steps_topic(run_id)).await?)
    }

    /// The memory that reading a run's pages takes.
    pub(super) async fn size_of_pages(&self, tx: &mut Tx, run_id: Uuid) -> Result<usize> {
        let organization_id = tx.tenant().organization_id();
        let pages = sqlx::query_scalar!(
            r#"SELECT page AS "page!" FROM run_steps WHERE run_id = $1 AND page IS NOT NULL"#,
            run_id
        );
        let (mut pages, mut size) = (pages.fetch(&mut **tx), 0);
        while let Some(sealed) = pages.try_next().await? {
            size += memory::to_parse(&inflate(&self.cipher.open(organization_id, &sealed)?)?);
        }
        Ok(size)
    }

    /// Every step, with its page.
    pub(super) async fn read_steps(&self, tx: &mut Tx, run_id: Uuid) -> Result<Vec<StoredStep>> {
        let organization_id = tx.tenant().organization_id();
        let rows = sqlx::query!(
            "SELECT number, has_screenshot, record, page FROM run_steps WHERE run_id = $1 ORDER BY number",
            run_id
        );
        let mut steps = Vec::new();
        for row in rows.fetch_all(&mut **tx).await? {
            steps.push(StoredStep {
                number: row.number,
                has_screenshot: row.has_screenshot,
                record: self.cipher.open_json(organization_id, &row.record)?,
                page: row.page.map(|sealed| unpack(&self.cipher.open(organization_id, &sealed)?)).transpose()?,
            });
        }
        Ok(steps)
    }
}

fn pack(page: &Snapshot) -> Result<Vec<u8>> {
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&serde_json::to_vec(page).map_err(Error::internal)?).map_err(Error::internal)?;
    packer.finish().map_err(Error::internal)
}

fn unpack(packed: &[u8]) -> Result<Snapshot> {
    serde_json::from_slice(&inflate(packed)?).map_err(Error::internal)
}

fn inflate(packed: &[u8]) -> Result<Vec<u8>> {
    let mut json = Vec::new();
    DeflateDecoder::new(packed).read_to_end(&mut json).map_err(Error::internal)?;
    Ok(json)
}
