//! The `webhook` jobs.

use std::sync::Arc;

use legwork_jobs::{Running, Webhook, Workers};

use crate::app::App;
use crate::webhooks;

const CONCURRENCY: usize = 32;

pub fn pool(workers: Workers, app: &Arc<App>) -> Workers {
    let app = app.clone();
    workers.pool(CONCURRENCY, move |job: Running<Webhook>| {
        let app = app.clone();
        super::attempt(async move { webhooks::deliver(&app.db, &app.cipher, &app.egress, &job).await })
    })
}
