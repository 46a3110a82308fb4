//! `legwork backup` and `legwork restore`

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use sqlx::postgres::PgConnectOptions;
use tempfile::NamedTempFile;

use super::client::print;
use super::server::with_database;
use crate::backup::{self, Backup};
use crate::runs::FileStore;
use crate::secrets::MasterKey;
use crate::settings::Settings;
use crate::standalone::{DataDir, PrivatePostgres};
use crate::tenancy::{Db, schema};

#[derive(Debug, clap::Args)]
pub struct BackupArgs {
    /// The backup, a zip file
    file: PathBuf,
    /// The copy of the data folder's `secret.key` [default: FILE.key]
    #[arg(long, value_name = "FILE")]
    key_file: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

impl BackupArgs {
    fn key_file(&self) -> PathBuf {
        self.key_file.clone().unwrap_or_else(|| self.file.with_added_extension("key"))
    }
}

pub async fn back_up(args: BackupArgs, data_dir: DataDir) -> anyhow::Result<()> {
    let (file, settings, key_file) = (&args.file, &args.settings, args.key_file());
    let secret_key = settings.secret_key().or(data_dir.secret_key()?).with_context(|| {
        format!("{} has no `secret.key`; set LEGWORK_DATA_DIR, or LEGWORK_SECRET_KEY", data_dir.path().display())
    })?;
    let key = MasterKey::new(&secret_key)?;
    let files = FileStore::objects(settings.runs.files_url.as_ref(), &data_dir)?;
    let (archive, mut count) = (draft_of(file)?, 0);
    let write = async |database: PgConnectOptions| {
        // An earlier version's database is welcome, since a backup comes before an upgrade.
        let (_, applied) = schema::inspect(&database).await?;
        ensure!(
            applied > 0,
            "Legwork has never used this database, so there is nothing to back up; check LEGWORK_DATABASE_URL"
        );
        // A backup that its key does not open is none.
        key.data_key(&Db::connect(&database, 1).await?).await?;
        count = backup::write(archive.as_file(), &database, &*files, &key, data_dir.access()?).await?;
        Ok(())
    };
    let lock = settings.database_url.is_none().then(|| data_dir.lock()).transpose();
    match (lock, PrivatePostgres::running(&data_dir)?) {
        (Ok(_lock), _) => with_database(settings, &data_dir, write).await?,
        (Err(_), Some(running)) => ({ write })(running.options()).await?,
        (Err(error), None) => return Err(error),
    }
    let key_note = match settings.secret_key() {
        Some(_) => "It opens only with your LEGWORK_SECRET_KEY.".to_owned(),
        None => {
            let mut copy = draft_of(&key_file)?;
            copy.write_all(secret_key.as_bytes()).and_then(|()| copy.as_file().sync_all())?;
            copy.persist(&key_file)?;
            format!("It opens only with the key in {}; keep that in another place.", key_file.display())
        }
    };
    archive.persist(file)?;
    print(format!("Saved the database and {count} files in {}.\n{key_note}", file.display()))
}

/// Only its user may read it, and an earlier file of that name stays whole until this one is.
fn draft_of(path: &Path) -> anyhow::Result<NamedTempFile> {
    ensure!(!path.is_dir(), "{0} is a folder; name a file, such as {0}/legwork.zip", path.display());
    let absolute = std::path::absolute(path)?;
    let folder = absolute.parent().unwrap_or(&absolute);
    let draft = std::fs::create_dir_all(folder).and_then(|()| NamedTempFile::new_in(folder));
    draft.with_context(|| format!("cannot write {}", path.display()))
}

pub async fn restore(args: BackupArgs, data_dir: DataDir) -> anyhow::Result<()> {
    let (settings, key_file) = (&args.settings, args.key_file());
    crate::network::configure(&settings.network)?;
    let backup = File::open(&args.file).map_err(Into::into).and_then(Backup::open);
    let backup = backup.with_context(|| format!("cannot restore {}", args.file.display()))?;
    let secret_key =
        settings.secret_key().map_or_else(|| std::fs::read_to_string(&key_file), Ok).with_context(|| {
            format!(
                "cannot read {}; name the backup's key with --key-file, or set LEGWORK_SECRET_KEY",
                key_file.display()
            )
        })?;
    let access = backup.access(&MasterKey::new(&secret_key)?)?;

    let _lock = data_dir.lock()?;
    ensure!(
        data_dir.secret_key()?.is_none_or(|own| own.trim() == secret_key.trim()),
        "{} holds another installation; set LEGWORK_DATA_DIR to an empty folder",
        data_dir.path().display()
    );
    let files = FileStore::objects(settings.runs.files_url.as_ref(), &data_dir)?;
    let mut unfinished = 0;
    with_database(settings, &data_dir, async |database| {
        // First, so that no rows are ever there without their key.
        if settings.secret_key().is_none() {
            data_dir.save_secret_key(secret_key.trim())?;
        }
        unfinished = backup.restore(&database, &*files).await?;
        access.iter().try_for_each(|access| data_dir.save_access(access))
    })
    .await?;
    print("Restored. Start Legwork as usual.")?;
    if unfinished > 0 {
        print(format!(
            "{unfinished} runs had not ended when the backup was taken, and may have been done since, so no run starts yet.\n\
             Cancel those that were, then: legwork jobs resume agent_run"
        ))?;
    }
    Ok(())
}
