//! Takes a backup, which is safe while Legwork runs.

use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::{Context, ensure};
use futures::TryStreamExt;
use object_store::{ObjectStore, ObjectStoreExt};
use sqlx::postgres::PgConnectOptions;
use sqlx::{Connection, Executor, PgConnection};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{FILES, MANIFEST, Manifest, TABLES, Table};
use crate::secrets::MasterKey;
use crate::standalone::Access;
use crate::tenancy::schema;

/// Ours are those that our roles have been granted, so another program's tables in the same schema are left out.
const OUR_TABLES: &str = "
    SELECT relname::text AS name, ARRAY(
        SELECT attname::text FROM pg_attribute
        WHERE attrelid = class.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum) AS columns
    FROM pg_class AS class
    WHERE relkind = 'r' AND pg_table_is_visible(oid) AND EXISTS (
        SELECT FROM pg_shdepend
        WHERE objid = class.oid AND classid = 'pg_class'::regclass AND deptype = 'a'
            AND dbid = (SELECT oid FROM pg_database WHERE datname = current_database())
            AND refobjid IN ('legwork_app'::regrole, 'legwork_system'::regrole))
    ORDER BY EXISTS (SELECT FROM pg_constraint WHERE conrelid = class.oid AND contype = 'f'), relname";

type Archive<'a> = ZipWriter<BufWriter<&'a File>>;

/// Gives the number of stored files in it.
pub async fn write(
    to: &File,
    database: &PgConnectOptions,
    files: &dyn ObjectStore,
    key: &MasterKey,
    access: Option<Access>,
) -> anyhow::Result<usize> {
    let mut archive = ZipWriter::new(BufWriter::new(to));
    let (mut connection, migration) = schema::inspect(database).await?;
    let tables = write_tables(&mut archive, &mut connection).await?;
    // After the rows, so that each file that a row names is there already.
    let count = write_files(&mut archive, files).await.context("cannot read the stored files")?;
    archive.start_file(MANIFEST, SimpleFileOptions::default())?;
    serde_json::to_writer(&mut archive, &Manifest { migration, tables, access: key.seal(&access) })?;
    archive.finish()?.flush()?;
    to.sync_all()?;
    Ok(count)
}

async fn write_tables(archive: &mut Archive<'_>, connection: &mut PgConnection) -> anyhow::Result<Vec<Table>> {
    let mut tx = connection.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?;
    tx.execute("SET LOCAL row_security = off; SET LOCAL statement_timeout = 0; SET LOCAL datestyle = ISO").await?;
    let is_bound: bool = sqlx::query_scalar("SELECT row_security_active('api_keys')").fetch_one(&mut *tx).await?;
    ensure!(
        !is_bound,
        "row-level security hides the rows from this database user; back up as a superuser, or as a user with BYPASSRLS"
    );
    let tables: Vec<Table> = sqlx::query_as(OUR_TABLES).fetch_all(&mut *tx).await?;
    for table in &tables {
        let options = SimpleFileOptions::default().large_file(true).compression_level(Some(1));
        archive.start_file(format!("{TABLES}{}", table.name), options)?;
        let mut rows = tx.copy_out_raw(&format!("COPY {} TO STDOUT", table.with_columns())).await?;
        // Each row comes alone, and the compressor wants more at a time.
        let mut entry = BufWriter::new(&mut *archive);
        while let Some(row) = rows.try_next().await? {
            entry.write_all(&row)?;
        }
        entry.flush()?;
    }
    Ok(tables)
}

async fn write_files(archive: &mut Archive<'_>, files: &dyn ObjectStore) -> anyhow::Result<usize> {
    let (mut listed, mut count) = (files.list(None), 0);
    while let Some(file) = listed.try_next().await? {
        let sealed = match files.get(&file.location).await {
            // Its evidence has been erased meanwhile.
            Err(object_store::Error::NotFound { .. }) => continue,
            found => found?.bytes().await?,
        };
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        archive.start_file(format!("{FILES}{}", file.location), options)?;
        archive.write_all(&sealed)?;
        count += 1;
    }
    Ok(count)
}
