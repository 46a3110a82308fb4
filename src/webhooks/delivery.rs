//! Sends one event, signed, through the egress guard.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use legwork_jobs::{Running, Webhook};
use serde_json::{Value, json};
use sha2::Sha256;

use super::Target;
use crate::browser::Egress;
use crate::error::{Error, ErrorCode, Result};
use crate::network;
use crate::secrets::Cipher;
use crate::tenancy::{Db, Tenant};

const TIMEOUT: Duration = Duration::from_secs(15);

pub async fn deliver(db: &Db, cipher: &Cipher, egress: &Egress, job: &Running<Webhook>) -> Result<Value> {
    let tenant = Tenant::of_job(job);
    let sealed = sqlx::query_scalar!("SELECT target FROM webhooks WHERE id = $1", job.payload.webhook_id);
    let Some(sealed) = sealed.fetch_optional(&mut *db.begin(tenant).await?).await? else {
        return Ok(json!({"delivered": false}));
    };
    let Target { url, key } = cipher.open_json(tenant.organization_id(), &sealed)?;

    let addresses = egress.resolve(&url).await.map_err(|error| match error.code {
        ErrorCode::HostNotAllowed => Error::invalid(error.code, error.message),
        _ => Error::unavailable(ErrorCode::NotDelivered, error.message),
    })?;
    // Only to the addresses that were checked, and never on to where a redirect points.
    let mut client = network::fenced_client().redirect(reqwest::redirect::Policy::none()).timeout(TIMEOUT);
    if !addresses.is_empty() {
        client = client.resolve_to_addrs(url.host_str().unwrap_or_default(), &addresses);
    }
    let client = client.build().map_err(Error::internal)?;

    // The job's id stays the same over its attempts, so a receiver can tell a repeat.
    let (id, timestamp, body) = (job.id.to_string(), chrono::Utc::now().timestamp(), job.payload.event.to_string());
    let request = client
        .post(url)
        .header("content-type", "application/json")
        .header("webhook-signature", sign(&key, &id, timestamp, &body));
    let sent = request.header("webhook-id", id).header("webhook-timestamp", timestamp).body(body).send().await;
    match sent.map(|response| response.status()) {
        Ok(status) if status.is_success() => Ok(json!({"delivered": true})),
        Ok(status) => Err(Error::unavailable(ErrorCode::NotDelivered, format!("the receiver answered {status}"))),
        Err(error) => {
            Err(Error::unavailable(ErrorCode::NotDelivered, format!("{:#}", anyhow::Error::from(error.without_url()))))
        }
    }
}

fn sign(key: &[u8], id: &str, timestamp: i64, body: &str) -> String {
    let mac = Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length");
    format!(
        "v1,{}",
        BASE64_STANDARD.encode(mac.chain_update(format!("{id}.{timestamp}.{body}")).finalize().into_bytes())
    )
}
