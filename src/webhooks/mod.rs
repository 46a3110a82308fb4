//! Webhooks. Postgres queues a delivery in the transaction of each event; see the migration.

mod delivery;

use std::collections::HashMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chrono::{DateTime, Utc};
use itertools::Itertools;
use legwork_jobs::Job;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;
use url::Url;
use uuid::Uuid;

pub use self::delivery::deliver;
use crate::browser::Egress;
use crate::error::{Error, ErrorCode, Result};
use crate::paging::Page;
use crate::runs::start_url;
use crate::secrets::Cipher;
use crate::tenancy::Tx;

const MAX_WEBHOOKS: i64 = 50;
const DELIVERIES_SHOWN: usize = 5;
/// Of all of an organization's webhooks together.
const DELIVERIES_READ: i64 = 500;
const SECRET_PREFIX: &str = "whsec_";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, sqlx::Type, VariantArray)]
#[sqlx(type_name = "text")]
pub enum WebhookEvent {
    #[serde(rename = "run.ended")]
    #[sqlx(rename = "run.ended")]
    RunEnded,
    #[serde(rename = "batch.ended")]
    #[sqlx(rename = "batch.ended")]
    BatchEnded,
    #[serde(rename = "batch.paused")]
    #[sqlx(rename = "batch.paused")]
    BatchPaused,
    #[serde(rename = "job.failed")]
    #[sqlx(rename = "job.failed")]
    JobFailed,
    #[serde(rename = "workflow.upstream_changed")]
    #[sqlx(rename = "workflow.upstream_changed")]
    UpstreamChanged,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = serde_json::json!({"url": "https://hooks.example/legwork", "events": ["batch.ended"]}))]
pub struct NewWebhook {
    pub url: String,
    /// Default: all of them.
    pub events: Option<Vec<WebhookEvent>>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Webhook {
    pub id: Uuid,
    pub url: String,
    pub events: Vec<WebhookEvent>,
    /// Signs each delivery, by the Standard Webhooks convention. Shown once, when the webhook is created.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secret: Option<String>,
    pub created_at: DateTime<Utc>,
    /// The last few, newest first.
    pub deliveries: Vec<Delivery>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Delivery {
    pub job_id: Uuid,
    /// That of its job.
    pub status: String,
    /// Of its last attempt, unless it has arrived.
    pub error: Option<String>,
    pub created_at: DateTime<Utc>,
}

#[derive(Serialize, Deserialize)]
struct Target {
    url: Url,
    key: [u8; 32],
}

/// Refuses an address that no delivery could be sent to. A name that does not resolve yet may pass.
pub async fn check(egress: &Egress, new: &NewWebhook) -> Result<()> {
    match egress.check(&start_url(&new.url)?).await {
        Err(refusal) if refusal.code == ErrorCode::HostNotAllowed => {
            Err(Error::invalid(refusal.code, refusal.message).at("url"))
        }
        _ => Ok(()),
    }
}

/// An admin's, since a webhook hears of every member's runs.
pub async fn create(tx: &mut Tx, cipher: &Cipher, new: NewWebhook) -> Result<Webhook> {
    tx.tenant().require_admin()?;
    let target = Target { url: start_url(&new.url)?, key: rand::random() };
    let events = new.events.unwrap_or(WebhookEvent::VARIANTS.to_vec()).into_iter().unique().collect_vec();
    if events.is_empty() {
        return Err(Error::invalid(
            ErrorCode::InvalidRequest,
            "name at least one event, or leave `events` out for all",
        )
        .at("events"));
    }
    let created = sqlx::query!(
        "INSERT INTO webhooks (id, organization_id, user_id, events, target, max_attempts)
         SELECT $1, current_organization(), current_member(), $2, $3, $4 WHERE (SELECT count(*) FROM webhooks) < $5
         RETURNING id, created_at",
        Uuid::now_v7(),
        &events as &[WebhookEvent],
        cipher.seal_json(tx.tenant().organization_id(), &target),
        legwork_jobs::Webhook::POLICY.max_attempts,
        MAX_WEBHOOKS,
    );
    let too_many = || Error::conflict(ErrorCode::TooManyWebhooks, format!("the limit is {MAX_WEBHOOKS} webhooks"));
    let created = created.fetch_optional(&mut **tx).await?.ok_or_else(too_many)?;
    let secret = Some(format!("{SECRET_PREFIX}{}", BASE64_STANDARD.encode(target.key)));
    Ok(Webhook {
        id: created.id,
        url: target.url.into(),
        events,
        secret,
        created_at: created.created_at,
        deliveries: Vec::new(),
    })
}

pub async fn list(tx: &mut Tx, cipher: &Cipher) -> Result<Page<Webhook>> {
    tx.tenant().require_admin()?;
    let rows = sqlx::query!(
        r#"SELECT id, events AS "events: Vec<WebhookEvent>", target, created_at FROM webhooks ORDER BY id DESC"#
    );
    let mut webhooks = Vec::new();
    let rows = rows.fetch_all(&mut **tx).await?;
    let mut deliveries = if rows.is_empty() { HashMap::new() } else { recent_deliveries(tx).await? };
    for row in rows {
        let target: Target = cipher.open_json(tx.tenant().organization_id(), &row.target)?;
        webhooks.push(Webhook {
            id: row.id,
            url: target.url.into(),
            events: row.events,
            secret: None,
            created_at: row.created_at,
            deliveries: deliveries.remove(&row.id).into_iter().flatten().take(DELIVERIES_SHOWN).collect(),
        });
    }
    Ok(Page::whole(webhooks))
}

async fn recent_deliveries(tx: &mut Tx) -> Result<HashMap<Uuid, Vec<Delivery>>> {
    let jobs = sqlx::query!(
        r#"SELECT id, (payload ->> 'webhook_id')::uuid AS "webhook_id!", status, created_at,
               CASE WHEN status <> 'succeeded' THEN errors -> -1 ->> 'message' END AS error
           FROM jobs WHERE kind = 'webhook' ORDER BY id DESC LIMIT $1"#,
        DELIVERIES_READ,
    );
    let deliveries = jobs.fetch_all(&mut **tx).await?.into_iter().map(|job| {
        let error = job.error.map(|error| error.trim_start_matches("not_delivered: ").to_owned());
        (job.webhook_id, Delivery { job_id: job.id, status: job.status, error, created_at: job.created_at })
    });
    Ok(deliveries.into_group_map())
}

pub async fn delete(tx: &mut Tx, id: Uuid) -> Result<()> {
    let deleted =
        sqlx::query_scalar!("DELETE FROM webhooks WHERE id = $1 RETURNING id", id).fetch_optional(&mut **tx).await?;
    deleted.ok_or_else(|| Error::not_found("webhook"))?;
    tx.tenant().require_admin()
}

pub async fn hand_over(tx: &mut Tx, from: Uuid, to: Uuid) -> Result<()> {
    sqlx::query!("UPDATE webhooks SET user_id = $2 WHERE user_id = $1", from, to).execute(&mut **tx).await?;
    Ok(())
}

pub async fn delete_those_of(tx: &mut Tx, user_id: Uuid) -> Result<u64> {
    Ok(sqlx::query!("DELETE FROM webhooks WHERE user_id = $1", user_id).execute(&mut **tx).await?.rows_affected())
}
