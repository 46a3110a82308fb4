//! Neo4j, the Qdrant stand-in and S3, as processes that a test can stop, wipe and start again.

use std::net::TcpListener;
use std::process::Command;

use tempfile::TempDir;

use crate::support::*;

pub struct Part {
    pub url: String,
    port: u16,
    command: fn() -> Command,
    process: Option<Process>,
    folder: TempDir,
}

impl Part {
    /// Not started yet.
    pub fn neo4j() -> Self {
        Self::new("bolt", || {
            let mut java = Command::new("java");
            java.args(["-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]);
            java.arg(format!("-XX:SharedArchiveFile={}", installed("neo4j/classes.jsa").display()));
            java.arg("-classpath").arg(installed("neo4j/lib").join("*")).arg("Launcher");
            java
        })
    }

    /// Not started yet.
    pub fn qdrant() -> Self {
        Self::new("http", || {
            let mut python = Command::new(installed("bench/qdrant/bin/python"));
            python.env("OPENBLAS_NUM_THREADS", "1").arg(project_path("tests/parts/qdrant_stand_in.py"));
            python
        })
    }

    /// Not started yet.
    pub fn s3() -> Self {
        Self::new("http", || {
            let mut server = Command::new(project_path("tests/parts/s3.sh"));
            server.env("WEED", installed("seaweedfs/bin/weed"));
            server
        })
    }

    fn new(scheme: &str, command: fn() -> Command) -> Self {
        // Below the range that the system hands out, so that nothing takes the port while the part is stopped.
        let mut ports = std::iter::repeat_with(|| rand::random_range(20_000..30_000));
        let port = ports.find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok()).unwrap();
        Self { url: format!("{scheme}://127.0.0.1:{port}"), port, command, process: None, folder: scratch() }
    }

    /// Starts it, and does not wait.
    pub fn launch(&mut self) {
        let mut command = (self.command)();
        command.arg(self.folder.path()).arg(self.port.to_string());
        self.process = Some(Process::spawn(command, Signal::SIGKILL));
    }

    pub fn wait_until_ready(&mut self) {
        self.process.as_mut().unwrap().wait_for_line("ready");
    }

    pub fn started(mut self) -> Self {
        self.launch();
        self.wait_until_ready();
        self
    }

    pub fn kill(&mut self) {
        self.process = None;
    }

    pub fn wipe(&mut self) {
        self.kill();
        self.folder = scratch();
    }
}
