//! Everything that the faces and the workers of one process share.

use std::sync::Arc;
use std::time::Duration;

use legwork_jobs::Signals;
use sqlx::postgres::PgConnectOptions;

use crate::browser::Egress;
use crate::error::ErrorCode;
use crate::graph::Graph;
use crate::memory::Budget;
use crate::runs::{FileStore, Runs};
use crate::schedules::Schedules;
use crate::search::Search;
use crate::secrets::{Cipher, MasterKey};
use crate::settings::Settings;
use crate::standalone::DataDir;
use crate::tenancy::{Credentials, Db, Tenant};

const FILE_STORE_PATIENCE: Duration = Duration::from_secs(5);

/// Which command this process runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// API and workers, alone on their data folder.
    Up,
    Serve,
    Work,
}

pub struct App {
    pub settings: Settings,
    pub data_dir: DataDir,
    pub db: Db,
    pub cipher: Cipher,
    pub signals: Signals,
    pub credentials: Credentials,
    pub search: Search,
    pub graph: Graph,
    pub runs: Runs,
    pub egress: Egress,
}

impl App {
    pub fn schedules(&self, tenant: Tenant) -> Schedules<'_> {
        Schedules { db: &self.db, cipher: &self.cipher, runs: &self.runs, tenant }
    }

    pub async fn start(
        settings: Settings,
        mode: Mode,
        data_dir: DataDir,
        database: &PgConnectOptions,
        key: MasterKey,
    ) -> anyhow::Result<Arc<Self>> {
        let db = Db::connect(database, settings.database_connections).await?;
        let cipher = key.unlock(&db).await?;
        let signals = Signals::start(db.system().clone());
        let credentials = Credentials::new(db.clone(), &settings.tokens, settings.request_limit)?;
        let search = Search::new(&settings.search, (mode == Mode::Up).then(|| data_dir.path().join("index")));
        let graph = Graph::new(&settings.graph)?;
        let objects = FileStore::objects(settings.runs.files_url.as_ref(), &data_dir)?;
        // A store that is away may come back, but one that refuses the keys would fail every run.
        if settings.runs.files_url.is_some() {
            match tokio::time::timeout(FILE_STORE_PATIENCE, FileStore::check(&*objects)).await {
                Ok(Err(error)) if error.code == ErrorCode::FilesRefused => {
                    anyhow::bail!("LEGWORK_FILES_URL: {}", error.message)
                }
                Ok(Err(error)) => tracing::warn!("LEGWORK_FILES_URL: {}", error.report()),
                Err(_) => tracing::warn!("LEGWORK_FILES_URL: the file store does not answer"),
                Ok(Ok(())) => {}
            }
        }
        let files = FileStore::new(objects, cipher.clone());
        let runs = Runs::new(
            db.clone(),
            cipher.clone(),
            signals.clone(),
            files,
            Budget::new(settings.memory_budget),
            settings.runs.clone(),
        );
        let egress = Egress::new(&settings.browser.allow_hosts)?;
        Ok(Arc::new(Self { settings, data_dir, db, cipher, signals, credentials, search, graph, runs, egress }))
    }
}
