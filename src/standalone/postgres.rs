//! A Postgres of our own, on a socket in a folder that only this user can enter.

use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::os::unix::fs::chown;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::sys::signal::{Signal, kill};
use nix::unistd::{Pid, Uid, User};
use sqlx::postgres::PgConnectOptions;
use sqlx::{Connection, PgConnection};
use tokio::process::{Child, Command};
use tokio::time::{Instant, sleep};

use super::{DataDir, require_room};

const OLDEST_VERSION: u32 = 15;
const USER: &str = "legwork";
/// Covers crash recovery, and a killed predecessor that is still on its way out.
const START_TIMEOUT: Duration = Duration::from_secs(120);
const PREDECESSOR_TIMEOUT: Duration = Duration::from_secs(15);
const INSTALL: &str = "install it with `sudo apt-get install postgresql` (macOS: `brew install postgresql@17`), \
                       or set LEGWORK_DATABASE_URL";

pub struct PrivatePostgres {
    server: Child,
    home: Home,
}

impl PrivatePostgres {
    /// Call it on the main thread: the server is told to stop when the thread that spawned it ends.
    pub async fn start(data_dir: &DataDir) -> anyhow::Result<Self> {
        let home = Home::open(data_dir.folder("postgres")?)?;
        let version = fs::read_to_string(home.path.join("cluster/data/PG_VERSION")).ok();
        let programs = find_programs(version.as_deref().map(str::trim))?;
        if version.is_none() {
            home.create_cluster(&programs).await?;
        }
        let began = Instant::now();
        let mut postgres = Self { server: home.spawn_server(&programs)?, home };
        loop {
            if let Ok(connection) = PgConnection::connect_with(&postgres.options()).await
                && postgres.owns_lock()
            {
                connection.close().await?;
                return Ok(postgres);
            }
            if postgres.server.try_wait()?.is_some() {
                let log = postgres.home.last_words();
                let predecessor = log.contains("already exists") || log.contains("still in use");
                ensure!(
                    predecessor && began.elapsed() < PREDECESSOR_TIMEOUT,
                    "the private Postgres did not start:\n{log}"
                );
                postgres.server = postgres.home.spawn_server(&programs)?;
            }
            ensure!(
                began.elapsed() < START_TIMEOUT,
                "the private Postgres is not ready:\n{}",
                postgres.home.last_words()
            );
            sleep(Duration::from_millis(20)).await;
        }
    }

    /// The folder of the programs that a new one would be run with.
    pub fn programs() -> anyhow::Result<PathBuf> {
        find_programs(None)
    }

    pub fn options(&self) -> PgConnectOptions {
        self.home.options()
    }

    /// The way to the server that another process has started, if one has.
    pub fn running(data_dir: &DataDir) -> anyhow::Result<Option<Home>> {
        let started = data_dir.path().join("postgres/cluster/data/postmaster.pid").try_exists()?;
        started.then(|| Home::open(data_dir.folder("postgres")?)).transpose()
    }

    /// Resolves if the server ends without being told to.
    pub async fn failure(&mut self) -> anyhow::Error {
        let _ = self.server.wait().await;
        anyhow::anyhow!("the private Postgres stopped:\n{}", self.home.last_words())
    }

    pub async fn stop(mut self) -> anyhow::Result<()> {
        if let Some(pid) = self.server.id() {
            // Postgres's "fast shutdown": it closes connections and writes a checkpoint.
            kill(Pid::from_raw(pid as i32), Signal::SIGINT)?;
        }
        self.server.wait().await?;
        Ok(())
    }

    /// Whether the server that answers is ours, and not a predecessor about to stop.
    fn owns_lock(&self) -> bool {
        let lock = fs::read_to_string(self.home.path.join("cluster/data/postmaster.pid")).unwrap_or_default();
        lock.lines().next().and_then(|pid| pid.parse().ok()) == self.server.id()
    }
}

/// `postgres/cluster` in the data folder: the socket, and the cluster in `data`.
pub struct Home {
    /// The private folder around it.
    path: PathBuf,
    /// On Linux, a path through an inherited descriptor. It is short enough for a socket, and it
    /// lets an unprivileged Postgres into a folder below root's home.
    reachable_path: PathBuf,
    descriptor: File,
    /// Postgres refuses to run as root.
    runs_as: Option<User>,
}

impl Home {
    fn open(path: PathBuf) -> anyhow::Result<Self> {
        let cluster = path.join("cluster");
        fs::create_dir_all(&cluster)?;
        let runs_as = match Uid::effective().is_root() {
            true => Some(
                User::from_name("postgres")?.or(User::from_name("nobody")?).context("no user to run Postgres as")?,
            ),
            false => None,
        };
        if let Some(user) = &runs_as {
            hand_over(&cluster, user)?;
        }
        let descriptor = File::open(&cluster)?;
        let reachable_path = if cfg!(target_os = "linux") {
            format!("/proc/self/fd/{}", descriptor.as_raw_fd()).into()
        } else {
            cluster
        };
        Ok(Self { path, reachable_path, descriptor, runs_as })
    }

    /// Good for as long as `self` lives.
    pub fn options(&self) -> PgConnectOptions {
        PgConnectOptions::new_without_pgpass()
            .socket(&self.reachable_path)
            .port(5432)
            .username(USER)
            .database("postgres")
    }

    /// Made under another name first, so that an interrupted start leaves no half cluster.
    async fn create_cluster(&self, programs: &Path) -> anyhow::Result<()> {
        let draft = self.path.join("cluster/draft");
        if draft.exists() {
            fs::remove_dir_all(&draft)?;
        }
        let mut initdb = self.command(&programs.join("initdb"))?;
        initdb.arg("--pgdata").arg(self.reachable_path.join("draft"));
        initdb.args(["--username", USER, "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-instructions"]);
        ensure!(initdb.status().await?.success(), "cannot create the private Postgres:\n{}", self.last_words());
        Ok(fs::rename(draft, self.path.join("cluster/data"))?)
    }

    fn spawn_server(&self, programs: &Path) -> anyhow::Result<Child> {
        let mut postgres = self.command(&programs.join("postgres"))?;
        postgres.arg("-D").arg(self.reachable_path.join("data")).arg("-k").arg(&self.reachable_path);
        // Statements and failing rows stay out of the log.
        let settings = ["listen_addresses=", "port=5432", "log_min_error_statement=panic", "log_error_verbosity=terse"];
        postgres.args(settings.into_iter().flat_map(|setting| ["-c", setting]));
        postgres.spawn().context("cannot start the private Postgres")
    }

    fn command(&self, program: &Path) -> anyhow::Result<Command> {
        // A new file, since a killed predecessor may still be writing to the old one.
        let _ = fs::remove_file(self.path.join("log"));
        let log = File::create(self.path.join("log"))?;
        let mut command = Command::new(program);
        // A group of its own keeps Ctrl-C from stopping it before the workers have drained.
        command.env_clear().env("LC_ALL", "C").current_dir("/").process_group(0);
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        if let Some(user) = &self.runs_as {
            command.uid(user.uid.as_raw()).gid(user.gid.as_raw());
        }
        let descriptor = self.descriptor.as_raw_fd();
        // SAFETY: both calls are async-signal-safe, and the descriptor is open while `self` lives.
        unsafe {
            command.pre_exec(move || {
                fcntl(std::os::fd::BorrowedFd::borrow_raw(descriptor), FcntlArg::F_SETFD(FdFlag::empty()))?;
                #[cfg(target_os = "linux")]
                nix::sys::prctl::set_pdeathsig(Signal::SIGINT)?;
                Ok(())
            });
        }
        Ok(command)
    }

    fn last_words(&self) -> String {
        let log = fs::read_to_string(self.path.join("log")).unwrap_or_default();
        let lines: Vec<_> = log.lines().collect();
        let words = lines[lines.len().saturating_sub(5)..].join("\n");
        // On a full disk the log cannot say so.
        require_room(&self.path).map_or_else(|full| format!("{words}\n{full}"), |()| words.clone())
    }
}

/// Gives `user` a folder that root has just made, or has restored from a copy.
fn hand_over(path: &Path, user: &User) -> std::io::Result<()> {
    use std::os::unix::fs::MetadataExt;
    let metadata = fs::symlink_metadata(path)?;
    if metadata.uid() == user.uid.as_raw() || metadata.is_symlink() {
        return Ok(());
    }
    if metadata.is_dir() {
        fs::read_dir(path)?.try_for_each(|entry| hand_over(&entry?.path(), user))?;
    }
    chown(path, Some(user.uid.as_raw()), Some(user.gid.as_raw()))
}

/// The folder with Postgres's programs: of the cluster's major version, or else the newest.
fn find_programs(cluster_version: Option<&str>) -> anyhow::Result<PathBuf> {
    let on_path = which::which_all("initdb").into_iter().flatten();
    let on_path = on_path.filter_map(|initdb| Some(initdb.canonicalize().ok()?.parent()?.to_owned()));
    let packaged = ["/usr/lib/postgresql", "/usr", "/opt/homebrew/opt", "/usr/local/opt"]
        .into_iter()
        .flat_map(|parent| fs::read_dir(parent).into_iter().flatten().flatten())
        .map(|entry| entry.path().join("bin"))
        .filter(|folder| folder.join("initdb").exists());
    let mut found = on_path.chain(packaged).filter_map(|folder| Some((major_version(&folder)?, folder)));
    if let Some(wanted) = cluster_version {
        return found.find(|(version, _)| version.to_string() == wanted).map(|(_, folder)| folder).with_context(|| {
            format!(
                "the data folder holds a Postgres {wanted} cluster, but Postgres {wanted} is not installed; install it \
                 with `sudo apt-get install postgresql-{wanted}`, or move the cluster to a newer one with pg_upgrade"
            )
        });
    }
    match found.max() {
        Some((version, folder)) if version >= OLDEST_VERSION => Ok(folder),
        Some((version, _)) => {
            bail!("Postgres {version} is too old, as Legwork needs {OLDEST_VERSION} or later; {INSTALL}")
        }
        None => bail!("Postgres is not installed; {INSTALL}"),
    }
}

fn major_version(programs: &Path) -> Option<u32> {
    let output = std::process::Command::new(programs.join("postgres")).arg("--version").output().ok()?;
    String::from_utf8_lossy(&output.stdout).split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok())
}
