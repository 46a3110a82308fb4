//! Users' files, put where the browser can read them.

use std::path::PathBuf;
use std::sync::Mutex;

use super::attempt::Attempt;
use crate::error::{Error, ErrorCode, Result};
use crate::memory;
use crate::runs::RunError;

/// They stay until the run ends, since the browser reads a file only when the page sends it.
#[derive(Default)]
pub struct Uploads(Mutex<Vec<tempfile::TempDir>>);

impl Uploads {
    pub async fn fetch(&self, attempt: Attempt<'_>, ids: &[String]) -> Result<Vec<PathBuf>, RunError> {
        let mut paths = Vec::new();
        for id in ids {
            let unknown = || {
                RunError::new(ErrorCode::FileNotFound, format!("`{id}` is not the id of a file from POST /v1/files"))
            };
            let id = id.parse().map_err(|_| unknown())?;
            let file = attempt.engine.runs.read_file(attempt.tenant, id, memory::to_copy).await;
            let (name, bytes, _reservation) =
                file.map_err(|error| if error.is_transient() { error.into() } else { unknown() })?;
            let folder = tempfile::tempdir().map_err(Error::internal)?;
            let path = folder.path().join(name);
            tokio::fs::write(&path, bytes).await.map_err(Error::internal)?;
            self.0.lock().expect("no holder panics").push(folder);
            paths.push(path);
        }
        Ok(paths)
    }
}
