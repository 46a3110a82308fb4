//! The data folder, and the small files in it that only its user may read.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use nix::sys::statvfs::statvfs;
use serde::{Deserialize, Serialize};

const SECRET_KEY_FILE: &str = "secret.key";
const ACCESS_FILE: &str = "client.json";
/// Two segments of Postgres's write-ahead log.
const LEAST_FREE_MIB: u128 = 32;

#[derive(Debug, Clone, clap::Args)]
pub struct DataDir {
    /// Holds the private Postgres, the embedded index, screenshots and generated keys [default: the platform's data folder]
    #[arg(long, env = "LEGWORK_DATA_DIR", global = true)]
    data_dir: Option<PathBuf>,
}

/// How the client commands reach the server that `legwork up` started.
#[derive(Serialize, Deserialize)]
pub struct Access {
    pub url: String,
    pub token: String,
}

impl DataDir {
    pub fn at(path: PathBuf) -> Self {
        Self { data_dir: Some(path) }
    }

    pub fn path(&self) -> PathBuf {
        self.data_dir.clone().unwrap_or_else(|| dirs::data_dir().unwrap_or_default().join("legwork"))
    }

    /// A private folder inside this one, made if it is missing.
    pub fn folder(&self, name: &str) -> anyhow::Result<PathBuf> {
        let path = std::path::absolute(self.path().join(name))?;
        DirBuilder::new().recursive(true).mode(0o700).create(&path).with_context(|| self.unwritable())?;
        Ok(path)
    }

    /// Keeps a second `legwork up` out for as long as the file is open.
    pub fn lock(&self) -> anyhow::Result<File> {
        let file = File::create(self.folder("")?.join("lock")).with_context(|| self.unwritable())?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => bail!(
                "another `legwork up` is already using {}; stop it, or set LEGWORK_DATA_DIR to another folder",
                self.path().display()
            ),
            Err(TryLockError::Error(error)) => Err(error).with_context(|| self.unwritable()),
        }
    }

    pub fn secret_key(&self) -> anyhow::Result<Option<String>> {
        self.read(SECRET_KEY_FILE)
    }

    pub fn save_secret_key(&self, key: &str) -> anyhow::Result<()> {
        self.write(SECRET_KEY_FILE, key)
    }

    pub fn access(&self) -> anyhow::Result<Option<Access>> {
        let access = self.read(ACCESS_FILE)?.map(|json| serde_json::from_str(&json)).transpose();
        access.with_context(|| format!("cannot read {}", self.path().join(ACCESS_FILE).display()))
    }

    pub fn save_access(&self, access: &Access) -> anyhow::Result<()> {
        self.write(ACCESS_FILE, &serde_json::to_string_pretty(access)?)
    }

    fn read(&self, name: &str) -> anyhow::Result<Option<String>> {
        let path = self.path().join(name);
        match fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).with_context(|| format!("cannot read {}", path.display())),
        }
    }

    /// Whole or not at all, so that a crash or a full disk leaves no half key.
    fn write(&self, name: &str, text: &str) -> anyhow::Result<()> {
        let folder = self.folder("")?;
        let write = || {
            let mut file = tempfile::NamedTempFile::new_in(&folder)?;
            writeln!(file, "{text}")?;
            file.as_file().sync_all()?;
            file.persist(folder.join(name))?;
            File::open(&folder)?.sync_all()
        };
        write().with_context(|| self.unwritable())
    }

    fn unwritable(&self) -> String {
        format!("cannot write to the data folder {} (LEGWORK_DATA_DIR)", self.path().display())
    }
}

/// Fails if the disk that holds `path` is as good as full.
pub fn require_room(path: &Path) -> anyhow::Result<()> {
    let Ok(disk) = statvfs(path) else { return Ok(()) };
    let free_mib = (u128::from(disk.blocks_available()) * u128::from(disk.fragment_size())) >> 20;
    ensure!(free_mib >= LEAST_FREE_MIB, "the disk of {} is full, with {free_mib} MiB free; make room", path.display());
    Ok(())
}
