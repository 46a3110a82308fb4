//! Child processes that never outlive the tests.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{LazyLock, mpsc};
use std::time::{Duration, Instant};

pub use nix::sys::signal::Signal;
use nix::unistd::Pid;

use super::PATIENCE;

pub struct Process {
    child: Child,
    log: tempfile::NamedTempFile,
}

type Order = (Command, mpsc::Sender<std::io::Result<Child>>);

/// A child's death signal follows the thread that spawned it, so one lasting thread spawns them all.
static SPAWNER: LazyLock<mpsc::Sender<Order>> = LazyLock::new(|| {
    let (sender, orders) = mpsc::channel::<Order>();
    std::thread::spawn(move || orders.into_iter().for_each(|(mut command, reply)| drop(reply.send(command.spawn()))));
    sender
});

impl Process {
    /// Starts `command` with its output in a log. It gets `at_exit` if the tests end first.
    pub fn spawn(mut command: Command, at_exit: Signal) -> Self {
        let log = tempfile::NamedTempFile::new_in(scratch_root()).unwrap();
        let file = File::options().append(true).open(log.path()).unwrap();
        command.stdin(Stdio::null()).stdout(file.try_clone().unwrap()).stderr(file);
        // SAFETY: prctl is async-signal-safe.
        unsafe {
            command.pre_exec(move || {
                #[cfg(target_os = "linux")]
                nix::sys::prctl::set_pdeathsig(at_exit)?;
                Ok(())
            });
        }
        let (reply, spawned) = mpsc::channel();
        SPAWNER.send((command, reply)).unwrap();
        Self { child: spawned.recv().unwrap().expect("the program starts"), log }
    }

    pub fn pid(&self) -> i32 {
        self.child.id() as i32
    }

    pub fn signal(&self, signal: Signal) {
        nix::sys::signal::kill(Pid::from_raw(self.pid()), signal).unwrap();
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.log.path()).unwrap()).into_owned()
    }

    /// Waits for a line of output with `marker`, and gives the rest of that line.
    pub fn wait_for_line(&mut self, marker: &str) -> String {
        let began = Instant::now();
        loop {
            let ended = self.child.try_wait().unwrap().is_some();
            let log = self.log();
            if let Some((rest, _)) = log.split_once(marker).and_then(|(_, rest)| rest.split_once('\n')) {
                return rest.trim().to_owned();
            }
            assert!(!ended && began.elapsed() < PATIENCE, "no line with {marker:?} in:\n{log}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    pub fn wait(&mut self) -> ExitStatus {
        let began = Instant::now();
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                return status;
            }
            assert!(began.elapsed() < PATIENCE, "the process did not end:\n{}", self.log());
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    pub fn stop(&mut self, signal: Signal) -> ExitStatus {
        self.signal(signal);
        self.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let log = self.log();
            let notable: Vec<_> = log.lines().filter(|line| !line.contains(r#""level":"INFO""#)).collect();
            eprintln!("process {} said:\n{}", self.pid(), notable[notable.len().saturating_sub(20)..].join("\n"));
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Holds every temporary file. A shell removes it once the tests' end closes its input.
pub(super) fn scratch_root() -> &'static Path {
    static ROOT: LazyLock<(PathBuf, Child)> = LazyLock::new(|| {
        let root = tempfile::Builder::new().prefix("legwork-test-").tempdir().unwrap().keep();
        fs::set_permissions(&root, fs::Permissions::from_mode(0o755)).unwrap();
        let mut cleaner = Command::new("sh");
        cleaner.args(["-c", r#"read -r _; sleep 2; rm -rf "$0""#]).arg(&root);
        let cleaner = cleaner.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        (root, cleaner)
    });
    &ROOT.0
}
