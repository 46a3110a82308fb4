//! Carries out runs, and erases their evidence when it expires.

use std::sync::Arc;

use legwork_jobs::{AgentRun, Running, Workers};

use crate::app::App;
use crate::browser::Pool;
use crate::model::Model;
use crate::runs::Engine;
use crate::search::WordingModel;

const SLOTS_PER_SPARE: usize = 4;

pub fn pool(workers: Workers, app: &App, browser: &Pool) -> anyhow::Result<Workers> {
    let engine = Arc::new(Engine {
        runs: app.runs.clone(),
        browser: browser.clone(),
        browser_settings: app.settings.browser.clone(),
        model: Model::from_settings(&app.settings.model)?,
        search: app.search.clone(),
        shortcuts: Default::default(),
        wording_model: WordingModel::new(&app.settings.search),
    });
    browser.warm();
    tokio::spawn(app.runs.clone().keep_erasing_expired());
    let concurrency = usize::from(app.settings.runs.run_concurrency);
    Ok(workers.pool_with_spare(concurrency, concurrency.div_ceil(SLOTS_PER_SPARE), move |job: Running<AgentRun>| {
        let engine = engine.clone();
        async move { engine.execute(&job).await }
    }))
}
