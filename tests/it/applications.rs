//! Two applications of the benchmark: each task is taught once, loops and branches too, and judged by their own data.

use crate::support::*;

async fn every_case_is_right(application: &str) {
    let mut benchmark = tokio::process::Command::new(project_path("benches/apps/run"));
    benchmark
        .arg(application)
        .env("LEGWORK_BINARY", env!("CARGO_BIN_EXE_legwork"))
        .envs([("STRICT", "1"), ("NO_PEER", "1")]);
    let output = benchmark.kill_on_drop(true).output().await.unwrap();
    let [said, complained] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{said}\n{complained}");
}

#[tokio::test]
async fn a_clerks_tasks_replay_in_gitea() {
    every_case_is_right("gitea").await;
}

#[tokio::test]
async fn a_clerks_tasks_replay_in_djangos_admin_in_german_and_after_its_redesign() {
    every_case_is_right("django-admin").await;
}
