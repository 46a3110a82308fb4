//! The `schedule` jobs, and the timer that queues them.

use std::sync::Arc;

use legwork_jobs::{Running, Schedule, Workers};
use serde_json::Value;

use crate::app::App;
use crate::schedules;
use crate::tenancy::Tenant;

const CONCURRENCY: usize = 2;

pub fn pool(workers: Workers, app: &Arc<App>) -> Workers {
    tokio::spawn(schedules::keep_time(app.db.clone(), app.signals.clone()));
    let app = app.clone();
    workers.pool(CONCURRENCY, move |job: Running<Schedule>| {
        let app = app.clone();
        // A firing that started something has ended its job itself, and this outcome is then ignored.
        super::attempt(async move {
            schedules::fire(&app.schedules(Tenant::of_job(&job)), &job).await.map(|()| Value::Null)
        })
    })
}
