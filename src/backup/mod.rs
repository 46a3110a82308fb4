//! A backup is one zip file: a manifest, each table as Postgres's `COPY` writes it, and the stored files.
//!
//! It holds no schema. A restore makes the tables with the migrations that the backup was taken at, loads them, and
//! then applies the later ones, so it needs no `pg_dump` and opens on any Postgres that Legwork runs on.

mod reading;
mod writing;

use serde::{Deserialize, Serialize};

pub use self::reading::Backup;
pub use self::writing::write;

const MANIFEST: &str = "manifest.json";
const TABLES: &str = "tables/";
const FILES: &str = "files/";

#[derive(Serialize, Deserialize)]
struct Manifest {
    /// The last one that had been applied.
    migration: i64,
    /// Those that others refer to come first.
    tables: Vec<Table>,
    /// The data folder's `client.json` or null, sealed with the secret key, which it therefore also tests.
    access: String,
}

#[derive(Serialize, Deserialize, sqlx::FromRow)]
struct Table {
    name: String,
    columns: Vec<String>,
}

impl Table {
    fn quoted(&self) -> String {
        quote(&self.name)
    }

    fn with_columns(&self) -> String {
        format!(
            "{} ({})",
            self.quoted(),
            self.columns.iter().map(|column| quote(column)).collect::<Vec<_>>().join(", ")
        )
    }
}

fn quote(identifier: &str) -> String {
    format!("\"{}\"", identifier.replace('"', "\"\""))
}
