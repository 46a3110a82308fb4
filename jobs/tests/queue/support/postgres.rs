//! A throwaway Postgres server.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use sqlx::postgres::PgConnectOptions;

const NOBODY: u32 = 65534;

pub struct Postgres {
    folder: PathBuf,
    /// Stops the server and removes the folder when its input closes, so also if the tests are killed.
    janitor: Child,
}

impl Postgres {
    pub fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("legwork-queue").tempdir_in("/tmp").unwrap().keep();
        // Postgres refuses to run as root.
        if folder.metadata().unwrap().uid() == 0 {
            chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let script = r#"read -r _; pg_ctl stop --silent --mode immediate; rm -rf "$PWD""#;
        let janitor = shell(&folder, script).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let postgres = Self { folder, janitor: janitor.unwrap() };
        postgres.run("initdb --username postgres --auth trust --encoding UTF8 --no-locale --no-sync");
        postgres.start();
        postgres
    }

    pub fn socket_folder(&self) -> &Path {
        &self.folder
    }

    pub fn start(&self) {
        let settings = "-c listen_addresses= -c port=5432 -c fsync=off -c max_connections=300";
        self.run(&format!(r#"pg_ctl start --log log --options "{settings} -c unix_socket_directories=$PWD""#));
    }

    /// `mode` is `fast` for a clean stop and `immediate` for a crash.
    pub fn stop(&self, mode: &str) {
        self.run(&format!("pg_ctl stop --mode {mode}"));
    }

    fn run(&self, script: &str) {
        let output = shell(&self.folder, script).output().unwrap();
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let _ = self.janitor.wait();
    }
}

pub fn connect_options(socket_folder: &Path, database: &str) -> PgConnectOptions {
    PgConnectOptions::new_without_pgpass().socket(socket_folder).port(5432).username("postgres").database(database)
}

fn shell(folder: &Path, script: &str) -> Command {
    let owner = folder.metadata().unwrap();
    // Debian keeps the server's programs off the PATH.
    let script = format!("for bin in /usr/lib/postgresql/*/bin; do PATH=$bin:$PATH; done; {script}");
    let mut command = Command::new("sh");
    command.args(["-c", &script]).current_dir(folder).env("PGDATA", folder.join("data"));
    command.uid(owner.uid()).gid(owner.gid()).process_group(0);
    command
}
