//! Looks for a value wherever a server could have left it in clear.

use std::path::{Path, PathBuf};

use sqlx::AssertSqlSafe;

use super::Server;

pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

impl Server {
    /// The tables, stored files and logs that hold `needle`.
    pub async fn places_holding(&self, needle: &str) -> Vec<String> {
        let mut sql = self.deployment.sql().await;
        let tables =
            sqlx::query_scalar::<_, String>("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'");
        let mut places = Vec::new();
        for table in tables.fetch_all(&mut sql).await.unwrap() {
            let search =
                format!("SELECT EXISTS (SELECT FROM {table} r WHERE strpos(r::text, $1) + strpos(r::text, $2) > 0)");
            let search = sqlx::query_scalar(AssertSqlSafe(search)).bind(needle).bind(hex::encode(needle));
            if search.fetch_one(&mut sql).await.unwrap() {
                places.push(table);
            }
        }
        let holds = |path: &PathBuf| String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).contains(needle);
        places.extend(
            files_below(&self.deployment.data_dir()).into_iter().filter(holds).map(|path| path.display().to_string()),
        );
        places.extend(self.process.log().contains(needle).then(|| "the log".to_owned()));
        places
    }
}
