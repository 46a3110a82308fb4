//! Real Postgres servers on loopback.

use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use nix::unistd::{Uid, User};

use super::{Process, Signal, free_port, scratch};

pub struct Postgres {
    process: Option<Process>,
    folder: tempfile::TempDir,
    port: u16,
}

/// The URL of a new, empty database on the Postgres that the tests share.
pub fn new_database() -> String {
    static SHARED: LazyLock<Postgres> = LazyLock::new(Postgres::start);
    SHARED.new_database()
}

/// An account other than root, if the tests run as root.
pub fn ordinary_user() -> Option<User> {
    Uid::effective().is_root().then(|| User::from_name("nobody").unwrap().unwrap())
}

pub fn postgres_program(name: &str) -> PathBuf {
    let packaged = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    packaged
        .map(|version| version.path().join("bin").join(name))
        .filter(|path| path.exists())
        .max()
        .unwrap_or(name.into())
}

impl Postgres {
    /// A server of one test's own, which it may stop and start.
    pub fn start() -> Self {
        let mut postgres = Self { process: None, folder: scratch(), port: free_port() };
        if let Some(user) = ordinary_user() {
            chown(postgres.folder.path(), Some(user.uid.as_raw()), None).unwrap();
        }
        let mut initdb = postgres.command("initdb");
        let made =
            initdb.args(["-U", "postgres", "--auth=trust", "--no-sync", "-E", "UTF8", "--locale=C"]).output().unwrap();
        assert!(made.status.success(), "{made:?}");
        postgres.resume();
        postgres
    }

    pub fn stop(&mut self) {
        self.process.take().unwrap().stop(Signal::SIGINT);
    }

    pub fn resume(&mut self) {
        let mut server = self.command("postgres");
        server.args(["-p", &self.port.to_string(), "-h", "127.0.0.1", "-k", "", "-F", "-N", "400"]);
        self.process.insert(Process::spawn(server, Signal::SIGQUIT)).wait_for_line("ready to accept connections");
    }

    pub fn new_database(&self) -> String {
        let name = format!("test_{}", uuid::Uuid::new_v4().simple());
        let mut createdb = Command::new(postgres_program("createdb"));
        let made =
            createdb.args(["-h", "127.0.0.1", "-p", &self.port.to_string(), "-U", "postgres", &name]).output().unwrap();
        assert!(made.status.success(), "{made:?}");
        format!("postgres://postgres@127.0.0.1:{}/{name}", self.port)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(postgres_program(program));
        command.env("PGDATA", self.folder.path()).env("LC_ALL", "C").current_dir("/");
        if let Some(user) = ordinary_user() {
            command.uid(user.uid.as_raw()).gid(user.gid.as_raw());
        }
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.stop(Signal::SIGQUIT);
        }
    }
}
