//! The `legwork` binary, as servers and as a command.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::{Arc, LazyLock};

use sqlx::{Connection, PgConnection};
use uuid::Uuid;

use super::{Client, Process, Signal, installed, new_database, scratch};

pub const JWT_SECRET: &str = "a secret for tests that is long enough for every HMAC algorithm in use";
pub const SECRET_KEY: &str = "MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY=";

/// `LEGWORK_TEST_BINARY` runs the tests on another build, such as an installed one.
pub fn binary() -> PathBuf {
    std::env::var_os("LEGWORK_TEST_BINARY").map_or(env!("CARGO_BIN_EXE_legwork").into(), PathBuf::from)
}

/// One `legwork up` for all tests that change no setting and stop nothing. Each takes its own organization.
pub fn shared() -> &'static Server {
    static SHARED: LazyLock<Server> = LazyLock::new(|| Deployment::new().up());
    &SHARED
}

/// Settings, a database and a data folder, which any number of processes can share.
#[derive(Clone)]
pub struct Deployment {
    settings: BTreeMap<String, String>,
    folder: Arc<tempfile::TempDir>,
}

impl Deployment {
    pub fn new() -> Self {
        Self::on(&new_database())
    }

    pub fn on(database_url: &str) -> Self {
        Self::bare()
            .with("LEGWORK_DATABASE_URL", database_url)
            .with("LEGWORK_JWT_SECRET", JWT_SECRET)
            .with("LEGWORK_SECRET_KEY", SECRET_KEY)
            .with("LEGWORK_ALLOW_HOSTS", "127.0.0.0/8,localhost")
            .with("LEGWORK_RUN_CONCURRENCY", "64")
    }

    /// What a new user has: an empty data folder.
    pub fn bare() -> Self {
        let deployment = Self { settings: BTreeMap::new(), folder: Arc::new(scratch()) };
        let data_dir = deployment.data_dir();
        deployment
            .with("LEGWORK_DATA_DIR", data_dir.to_str().unwrap())
            .with("LEGWORK_LISTEN", "127.0.0.1:0")
            .with("LEGWORK_EMBEDDING_MODEL", installed("all-MiniLM-L6-v2").to_str().unwrap())
            .with("LEGWORK_WORDING_MODEL", "none")
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.settings.insert(name.into(), value.into());
        self
    }

    pub fn without(mut self, name: &str) -> Self {
        self.settings.remove(name);
        self
    }

    /// Where commands run.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn data_dir(&self) -> PathBuf {
        self.folder().join("data")
    }

    pub fn database_url(&self) -> &str {
        &self.settings["LEGWORK_DATABASE_URL"]
    }

    /// A superuser's connection.
    pub async fn sql(&self) -> PgConnection {
        PgConnection::connect(self.database_url()).await.unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(binary());
        for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("LEGWORK_") || name.ends_with("_API_KEY"))
        {
            command.env_remove(name);
        }
        command.args(args).envs(&self.settings).current_dir(self.folder());
        command
    }

    /// Runs a command to its end.
    pub fn run(&self, args: &[&str]) -> Output {
        self.command(args).output().unwrap()
    }

    pub fn migrate(self) -> Self {
        let output = self.run(&["migrate"]);
        assert!(output.status.success(), "{output:?}");
        self
    }

    pub fn up(&self) -> Server {
        self.listen(self.command(&["up"]))
    }

    pub fn serve(&self) -> Server {
        self.listen(self.command(&["serve"]))
    }

    pub fn work(&self, args: &[&str]) -> Process {
        let mut process = Process::spawn(self.command(&[&["work"], args].concat()), Signal::SIGKILL);
        process.wait_for_line("Legwork is working");
        process
    }

    pub fn listen(&self, command: Command) -> Server {
        let mut process = Process::spawn(command, Signal::SIGKILL);
        Server { url: process.wait_for_line("Legwork listens on"), process, deployment: self.clone() }
    }
}

pub struct Server {
    pub url: String,
    pub process: Process,
    pub deployment: Deployment,
}

impl Server {
    /// The admin of a new organization.
    pub fn admin(&self) -> Client {
        Client::of(&self.url, Uuid::new_v4(), "admin")
    }

    pub fn operator(&self) -> Client {
        Client::of(&self.url, Uuid::new_v4(), "operator")
    }

    /// Runs a client command as `client`, in the deployment's folder.
    pub async fn cli(&self, client: &Client, args: &[&str]) -> Output {
        let mut command = tokio::process::Command::from(self.deployment.command(args));
        command.env("LEGWORK_URL", &self.url).env("LEGWORK_TOKEN", &client.token).output().await.unwrap()
    }
}
