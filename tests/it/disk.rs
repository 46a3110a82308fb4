//! `legwork up` on a disk that is full or read-only. The disk is a tmpfs in a user namespace, which needs no root.

use std::path::PathBuf;
use std::process::Command;

use crate::startup::first_user_in;
use crate::support::*;

struct Disk {
    /// Keeps the namespaces, and so the disk, in being.
    holder: Process,
    deployment: Deployment,
}

impl Disk {
    fn new(size: &str) -> Self {
        let deployment = Deployment::bare();
        std::fs::create_dir(deployment.data_dir()).unwrap();
        let script = format!("mount -t tmpfs -o size={size} disk data && echo mounted && exec sleep infinity");
        let mut holder = Command::new("unshare");
        holder.args(["--map-root-user", "--mount", "sh", "-c", &script]).current_dir(deployment.folder());
        let mut holder = Process::spawn(holder, Signal::SIGKILL);
        holder.wait_for_line("mounted");
        Self { holder, deployment }
    }

    fn inside(&self) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--user", "--mount", "--preserve-credentials", "--target", &self.holder.pid().to_string()]);
        command
    }

    fn remount(&self, options: &str) {
        let mut mount = self.inside();
        mount.args(["mount", "--options-mode=ignore", "-o", &format!("remount,{options}")]);
        assert!(mount.arg(self.deployment.data_dir()).status().unwrap().success());
    }

    /// A file on it, as it is reached from outside.
    fn path(&self, name: &str) -> PathBuf {
        format!("/proc/{}/root{}/{name}", self.holder.pid(), self.deployment.data_dir().display()).into()
    }

    fn fill(&self) {
        self.fill_up_to(0);
    }

    fn fill_up_to(&self, bytes_left: u64) {
        let mut filler = std::fs::File::options().create(true).append(true).open(self.path("filler")).unwrap();
        let error = std::io::copy(&mut std::io::repeat(1), &mut filler).unwrap_err();
        assert_eq!(error.kind(), std::io::ErrorKind::StorageFull);
        filler.set_len(filler.metadata().unwrap().len() - bytes_left).unwrap();
    }

    fn empty(&self) {
        std::fs::remove_file(self.path("filler")).unwrap();
    }

    /// As an ordinary user, since the namespace has no second one for Postgres to run as.
    fn command(&self) -> Command {
        let (up, mut command) = (self.deployment.command(&[]), self.inside());
        command.args(["unshare", "--map-user=1", "--map-group=1"]).arg(up.get_program()).arg("up");
        for (name, value) in up.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command
    }

    fn up(&self) -> (Server, Client) {
        let server = self.deployment.listen(self.command());
        let user = first_user_in(&server, &self.path(""));
        (server, user)
    }

    fn refusal(&self) -> String {
        let mut process = Process::spawn(self.command(), Signal::SIGKILL);
        assert!(!process.wait().success());
        process.log()
    }
}

/// Long and random, so that it needs new pages.
fn workflow(number: usize) -> Value {
    let description: String = (0..500).map(|_| uuid::Uuid::new_v4().to_string()).collect();
    json!({"name": format!("w{number}"), "description": description, "actions": [action("back", "", "")]})
}

#[tokio::test]
async fn a_full_disk_is_named_and_what_was_accepted_is_kept() {
    let disk = Disk::new("8m");
    assert!(disk.refusal().contains("is full, with"));
    disk.remount("size=200m");
    let (mut server, user) = disk.up();
    let upload = |text| user.request(Method::POST, "/v1/files").body(text);
    let file = user.expect(upload("kept"), 201).await;
    user.post(WORKFLOWS, workflow(0), 201).await;
    let indexed = async |query: &str| items(&user.get(&format!("/v1/jobs?kind=embedding&{query}"), 200).await).to_vec();
    eventually("the workflow is indexed", async || indexed("status=succeeded").await.pop()).await;

    // The index stops short of the last bytes, which are left to the database.
    disk.fill_up_to(16 << 20);
    user.post(WORKFLOWS, workflow(1), 201).await;
    eventually("the index refuses a write", async || indexed("status=retrying").await.pop()).await;
    disk.fill();
    assert!(text(&user.expect(upload("refused"), 503).await["detail"]).contains("disk full"));
    let mut accepted = 2;
    let refused = loop {
        let answer = user.request(Method::POST, WORKFLOWS).json(&workflow(accepted)).send().await.unwrap();
        if answer.status() != 201 {
            break answer;
        }
        accepted += 1;
    };
    assert_eq!(refused.status(), 503);
    assert!(refused.text().await.unwrap().contains("disk is full"));
    disk.empty();
    user.post(WORKFLOWS, workflow(accepted), 201).await;

    disk.fill();
    server.process.stop(Signal::SIGTERM);
    disk.fill();
    assert!(disk.refusal().contains("is full, with"));
    disk.empty();
    let (_server, user) = disk.up();
    assert_eq!(items(&user.get(&format!("{WORKFLOWS}?limit=1000"), 200).await).len(), accepted + 1);
    assert_eq!(user.bytes(text(&file["url"])).await, b"kept");
}

#[tokio::test]
async fn a_read_only_data_folder_is_named_and_left_as_it_was() {
    let disk = Disk::new("200m");
    let (mut server, user) = disk.up();
    let saved = user.post(WORKFLOWS, workflow(0), 201).await;
    assert!(server.process.stop(Signal::SIGTERM).success());

    disk.remount("ro");
    let refusal = disk.refusal();
    assert!(refusal.contains("cannot write to the data folder") && refusal.contains("Read-only"), "{refusal}");
    disk.remount("rw");
    let (_server, user) = disk.up();
    assert_eq!(user.get(&format!("{WORKFLOWS}/{}", text(&saved["id"])), 200).await, saved);
}
