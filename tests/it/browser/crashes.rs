use std::fs;
use std::path::PathBuf;

use nix::unistd::Pid;

use super::*;

/// A server whose browsers keep their folders in one of the test's own.
struct Worker {
    server: Server,
    temporary: PathBuf,
}

impl Worker {
    fn start(deployment: Deployment) -> Self {
        let temporary = deployment.folder().join("tmp");
        fs::create_dir(&temporary).unwrap();
        Self { server: deployment.with("TMPDIR", temporary.to_str().unwrap()).up(), temporary }
    }

    fn profiles(&self) -> Vec<PathBuf> {
        let paths = fs::read_dir(&self.temporary).unwrap().map(|entry| entry.unwrap().path());
        paths.filter(|path| path.to_string_lossy().contains("legwork-browser-")).collect()
    }

    /// The process groups of this server's browsers, each of which names its profile.
    fn groups(&self) -> Vec<Pid> {
        processes(&format!("--user-data-dir={}", self.temporary.display())).map(|(_, group)| group).collect()
    }

    fn kill(&self, argument: &str) {
        let groups = self.groups();
        let victims: Vec<_> = processes(argument).filter(|(_, group)| groups.contains(group)).collect();
        assert!(!victims.is_empty(), "no process has {argument}");
        for (process, _) in victims {
            nix::sys::signal::kill(process, Signal::SIGKILL).ok();
        }
    }

    async fn visit(&self) -> Visit {
        let body = r#"<button id="fine" onclick="log('fine')">Fine</button><button id="hang" onclick="for (;;);">Hang</button>"#;
        Visit::by(self.server.admin(), Site::start().await, body).await
    }

    async fn assert_works_on_another_browser(&self, old: &[PathBuf]) {
        let mut visit = self.visit().await;
        visit.click("#fine").await;
        visit.finish_with_log(&["fine"]).await;
        eventually("the old browser is gone", async || old.iter().all(|folder| !folder.exists()).then_some(())).await;
    }

    async fn assert_nothing_is_left(&self, groups: &[Pid]) {
        let is_clean = || self.profiles().is_empty() && !processes("").any(|(_, group)| groups.contains(&group));
        eventually("nothing is left", async || is_clean().then_some(())).await;
    }
}

/// The live processes that have `argument`, with their groups.
fn processes(argument: &str) -> impl Iterator<Item = (Pid, Pid)> {
    fs::read_dir("/proc").unwrap().flatten().filter_map(move |entry| {
        let command = fs::read_to_string(entry.path().join("cmdline")).ok()?;
        let process = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?);
        (!command.is_empty() && command.contains(argument))
            .then_some((process, nix::unistd::getpgid(Some(process)).ok()?))
    })
}

async fn failure_after(visit: &Visit, target: &str) -> String {
    let run = visit.client.settled(&visit.client.attempt(&visit.run, action("click", target, "")).await).await;
    assert!(["failed", "needs_review"].contains(&text(&run["status"])), "{run:#}");
    text(&run["error"]["message"]).to_owned()
}

#[tokio::test]
async fn a_crash_fails_its_run_and_the_browser_is_replaced() {
    let worker = Worker::start(Deployment::new());
    for (victim, words) in [("--type=renderer", "crashed"), ("--remote-debugging-pipe", "")] {
        let mut visit = worker.visit().await;
        visit.click("#fine").await;
        let old = worker.profiles();
        worker.kill(victim);
        assert_shows(&failure_after(&visit, "#fine").await, words);
        worker.assert_works_on_another_browser(&old).await;
    }
}

#[tokio::test]
async fn a_hung_page_fails_only_its_own_run() {
    let worker = Worker::start(Deployment::new().with("LEGWORK_LOAD_TIMEOUT", "8"));
    let (hanging, mut bystander) = (worker.visit().await, worker.visit().await);
    let old = worker.profiles();
    assert_shows(&failure_after(&hanging, "#hang").await, "hung");
    bystander.click("#fine").await;
    bystander.finish_with_log(&["fine"]).await;
    worker.assert_works_on_another_browser(&old).await;
}

#[tokio::test]
async fn a_killed_worker_leaves_no_browser_or_profile() {
    let mut worker = Worker::start(Deployment::new());
    let _open = worker.visit().await;
    let groups = worker.groups();
    assert!(!groups.is_empty() && !worker.profiles().is_empty());
    worker.server.process.stop(Signal::SIGKILL);
    worker.assert_nothing_is_left(&groups).await;
}

#[tokio::test]
async fn a_browser_that_does_not_start_is_explained_and_leaves_nothing() {
    let deployment = Deployment::new();
    let broken = deployment.folder().join("chromium");
    fs::write(&broken, "#!/bin/sh\necho 'libnss3.so is missing'; exit 1\n").unwrap();
    fs::set_permissions(&broken, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let temporary = deployment.folder().join("tmp");
    fs::create_dir(&temporary).unwrap();
    let deployment = deployment.with("TMPDIR", temporary.to_str().unwrap()).migrate();
    let deployment = deployment.with("LEGWORK_CHROMIUM", broken.to_str().unwrap());
    let ended = deployment.run(&["work"]);
    assert!(!ended.status.success());
    assert_shows(&String::from_utf8_lossy(&ended.stderr), "libnss3.so is missing");
    let is_clean = async || fs::read_dir(&temporary).unwrap().next().is_none().then_some(());
    eventually("nothing is left", is_clean).await;
}
