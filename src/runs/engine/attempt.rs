//! What a worker has for its runs, and one attempt at one of them.

use legwork_jobs::{AgentRun, Running};
use uuid::Uuid;

use super::shortcuts::Shortcuts;
use crate::browser::{BrowserSettings, Pool};
use crate::error::{Error, ErrorCode, Result};
use crate::model::Model;
use crate::runs::Runs;
use crate::search::{Search, WordingModel};
use crate::tenancy::{Tenant, Tx};

pub struct Engine {
    pub runs: Runs,
    pub browser: Pool,
    pub browser_settings: BrowserSettings,
    pub model: Option<Model>,
    pub search: Search,
    pub wording_model: Option<WordingModel>,
    pub shortcuts: Shortcuts,
}

/// One attempt at a run.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub engine: &'a Engine,
    pub job: &'a Running<AgentRun>,
    pub tenant: Tenant,
    pub run_id: Uuid,
}

impl Attempt<'_> {
    /// Fences what the transaction writes: it fails unless this attempt still holds its job.
    pub async fn hold_job(self, tx: &mut Tx) -> Result<()> {
        if !self.job.hold(tx).await? {
            return Err(Error::conflict(ErrorCode::LeaseLost, "this attempt no longer holds its job"));
        }
        Ok(())
    }
}
