use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use crate::{Job, Kind, Policy};

/// Delivers one event to one webhook.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Webhook {
    pub webhook_id: Uuid,
    /// The body to send: a type, a time, and ids.
    pub event: Value,
}

impl Job for Webhook {
    const KIND: Kind = Kind::Webhook;
    /// The attempts span about a day.
    const POLICY: Policy = Policy {
        max_attempts: 20,
        deadline: Duration::from_mins(1),
        first_backoff: Duration::from_secs(2),
        max_backoff: Duration::from_hours(5),
    };
}
