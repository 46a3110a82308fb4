//! Restores a backup into a database that holds nothing.

use std::fs::File;
use std::io::{BufReader, Read};

use anyhow::{Context, ensure};
use legwork_jobs::{Kind, admin};
use object_store::{ObjectStore, ObjectStoreExt};
use sqlx::postgres::PgConnectOptions;
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};
use zip::ZipArchive;

use super::{FILES, MANIFEST, Manifest, TABLES};
use crate::schedules;
use crate::secrets::MasterKey;
use crate::standalone::Access;
use crate::tenancy::schema;

const CHUNK_BYTES: usize = 1 << 20;

pub struct Backup {
    archive: ZipArchive<BufReader<File>>,
    manifest: Manifest,
}

impl Backup {
    pub fn open(file: File) -> anyhow::Result<Self> {
        let read = || {
            let mut archive = ZipArchive::new(BufReader::new(file))?;
            let manifest = serde_json::from_reader(archive.by_name(MANIFEST)?)?;
            anyhow::Ok(Self { archive, manifest })
        };
        let backup = read().context("it is not a whole backup of Legwork")?;
        ensure!(backup.manifest.migration <= schema::newest_migration(), "a newer Legwork made it; upgrade this one");
        Ok(backup)
    }

    /// Fails unless `key` is the one that the backup was taken with.
    pub fn access(&self, key: &MasterKey) -> anyhow::Result<Option<Access>> {
        key.open(&self.manifest.access).context("this is not the key that the backup was taken with")
    }

    /// Gives how many runs had not ended, for whose sake their queue is paused. All rows arrive, or none.
    pub async fn restore(mut self, database: &PgConnectOptions, files: &dyn ObjectStore) -> anyhow::Result<i64> {
        let (mut connection, applied) = schema::inspect(database).await?;
        let is_used = applied > self.manifest.migration || (applied > 0 && has_data_key(&mut connection).await?);
        ensure!(
            !is_used,
            "Legwork has used this database already; restore into a new database, or an empty data folder"
        );
        schema::migrate_to(&mut connection, self.manifest.migration).await?;
        self.load_files(files).await.context("cannot restore the stored files")?;

        let mut tx = connection.begin().await?;
        tx.execute("SET LOCAL statement_timeout = 0").await?;
        self.load_tables(&mut tx).await.context("cannot restore the tables")?;
        // What was still to do may have been done since, and must not be done again unasked.
        tx.execute("SET LOCAL ROLE legwork_system").await?;
        schedules::skip_missed(&mut tx).await?;
        let unfinished = sqlx::query_scalar!(
            r#"SELECT count(*) AS "count!" FROM runs WHERE status IN ('queued', 'running', 'waiting')"#
        );
        let unfinished = unfinished.fetch_one(&mut *tx).await?;
        if unfinished > 0 {
            admin::pause(&mut tx, Kind::AgentRun).await?;
        }
        tx.commit().await?;
        connection.close().await?;
        schema::migrate(database).await?;
        Ok(unfinished)
    }

    async fn load_files(&mut self, files: &dyn ObjectStore) -> anyhow::Result<()> {
        for index in 0..self.archive.len() {
            let mut entry = self.archive.by_index(index)?;
            if let Some(path) = entry.name_raw().strip_prefix(FILES.as_bytes()) {
                let (path, mut sealed) = (object_store::path::Path::parse(str::from_utf8(path)?)?, Vec::new());
                entry.read_to_end(&mut sealed)?;
                files.put(&path, sealed.into()).await?;
            }
        }
        Ok(())
    }

    async fn load_tables(&mut self, connection: &mut PgConnection) -> anyhow::Result<()> {
        let mut chunk = vec![0; CHUNK_BYTES];
        for table in &self.manifest.tables {
            // The rows that triggers would add are in the backup too, and `COPY` does not pass row-level security.
            let name = table.quoted();
            let is_forced = sqlx::query_scalar("SELECT relforcerowsecurity FROM pg_class WHERE oid = $1::regclass");
            let force = if is_forced.bind(&name).fetch_one(&mut *connection).await? { "FORCE" } else { "NO FORCE" };
            let open =
                format!("ALTER TABLE {name} DISABLE TRIGGER USER, NO FORCE ROW LEVEL SECURITY; DELETE FROM {name}");
            connection.execute(AssertSqlSafe(open)).await?;

            let mut rows = self.archive.by_name(&format!("{TABLES}{}", table.name))?;
            let copy = format!("COPY {} FROM STDIN", table.with_columns());
            let mut copy = connection.copy_in_raw(&copy).await?;
            while let length @ 1.. = rows.read(&mut chunk)? {
                copy.send(&chunk[..length]).await?;
            }
            copy.finish().await?;
            let close = format!("ALTER TABLE {name} ENABLE TRIGGER USER, {force} ROW LEVEL SECURITY; ANALYZE {name}");
            connection.execute(AssertSqlSafe(close)).await?;
        }
        Ok(())
    }
}

/// The first start makes one.
async fn has_data_key(connection: &mut PgConnection) -> sqlx::Result<bool> {
    let mut tx = connection.begin_with("BEGIN; SET LOCAL ROLE legwork_system").await?;
    sqlx::query_scalar("SELECT EXISTS (SELECT FROM data_key)").fetch_one(&mut *tx).await
}
