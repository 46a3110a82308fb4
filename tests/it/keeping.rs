//! Stored data outlives a backup, a new key and a new version.

use std::path::Path;
use std::process::Command;

use crate::batches::{looked_up, portal, teach};
use crate::support::*;

fn succeeds(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

/// As `docs/operating.md` says: the roles come from a migration, and everything else from the dump.
fn restore(postgres: &Postgres, dump: &Path, files: &Path) -> Deployment {
    Deployment::on(&postgres.new_database()).migrate();
    let restored = Deployment::on(&postgres.new_database());
    let mut psql = Command::new(postgres_program("psql"));
    succeeds(psql.args(["-q", "-v", "ON_ERROR_STOP=1", "-d", restored.database_url(), "-f"]).arg(dump));
    std::fs::create_dir_all(restored.data_dir()).unwrap();
    succeeds(Command::new("cp").arg("-R").arg(files).arg(restored.data_dir()));
    restored
}

/// The one workflow of `user`'s organization is found, shows its demonstration, and replays on a new portal.
async fn assert_whole(user: &Client) {
    let workflow = eventually("the workflow is found", async || {
        items(&user.post(&format!("{WORKFLOWS}/search"), json!({"query": "look up a ZIP"}), 200).await).first().cloned()
    })
    .await;
    let demonstration = user.get(&format!("/v1/runs/{}", text(&workflow["source_run_id"])), 200).await;
    assert_eq!(
        (&demonstration["task"], &demonstration["output"]),
        (&json!("Look up ZIP: 11110"), &json!({"plan": "Plan 0"}))
    );
    assert!(user.bytes(text(&user.steps(&demonstration).await[0]["screenshot_url"])).await.starts_with(b"\x89PNG"));

    let (site, _) = portal().await;
    let run = user.invoke(&workflow, json!({"params": {"zip": "90217"}, "url": site.url("/")})).await;
    assert_eq!(run["output"], json!({"plan": "Plan 7"}), "{run:#}");
    assert_eq!(site.received("/lookup")[0].field("zip"), "90217");
}

#[tokio::test]
async fn a_backup_of_the_private_postgres_restores_into_another_server() {
    let original = Deployment::new().without("LEGWORK_DATABASE_URL").with("LEGWORK_EMBEDDING_MODEL", "none");
    let (server, (site, _)) = (original.up(), portal().await);
    let user = server.admin();
    teach(&user, &site).await;
    let dump = original.folder().join("legwork.sql");
    let mut pg_dump = Command::new(postgres_program("pg_dump"));
    pg_dump.arg("-h").arg(original.data_dir().join("postgres/cluster")).args([
        "-U",
        "legwork",
        "--no-owner",
        "postgres",
        "-f",
    ]);
    succeeds(pg_dump.arg(&dump));

    let postgres = Postgres::start();
    let restored = restore(&postgres, &dump, &original.data_dir().join("files")).up();
    assert_whole(&user.at(&restored.url)).await;
    assert_eq!(looked_up(&site), Vec::<String>::new());
    eventually("the index is rebuilt", async || {
        let drift = restored.operator().request(Method::GET, "/v1/consistency").send().await.unwrap();
        (drift.json::<Value>().await.unwrap()["qdrant"] == json!({"missing": 0, "stale": 0, "orphaned": 0}))
            .then_some(())
    })
    .await;
}

#[tokio::test]
async fn after_a_rotation_only_the_new_key_opens_the_data() {
    let deployment = Deployment::new().without("LEGWORK_SECRET_KEY").with("LEGWORK_EMBEDDING_MODEL", "none");
    let (mut server, (site, _)) = (deployment.up(), portal().await);
    let user = server.admin();
    teach(&user, &site).await;
    server.process.stop(Signal::SIGTERM);
    let key_in_folder = || std::fs::read_to_string(deployment.data_dir().join("secret.key")).unwrap();
    let first = key_in_folder();

    succeeds(&mut deployment.command(&["rotate-key"]));
    let given = deployment.clone().with("LEGWORK_SECRET_KEY", &key_in_folder());
    assert!(
        !given.run(&["rotate-key"]).status.success(),
        "a key that is not in the folder is not replaced by one that nobody has"
    );
    succeeds(&mut given.clone().with("LEGWORK_NEW_SECRET_KEY", SECRET_KEY).command(&["rotate-key"]));

    for outdated in [deployment.clone().with("LEGWORK_SECRET_KEY", &first), given] {
        assert!(String::from_utf8_lossy(&outdated.run(&["up"]).stderr).contains("encrypted with another key"));
    }
    let server = deployment.with("LEGWORK_SECRET_KEY", SECRET_KEY).up();
    assert_whole(&user.at(&server.url)).await;
}

/// `tests/stored` is a dump and the files of the first release. It never changes.
#[tokio::test]
async fn what_the_first_release_stored_opens_and_replays() {
    let (postgres, stored) = (Postgres::start(), project_path("tests/stored"));
    let server = restore(&postgres, &stored.join("legwork.sql"), &stored.join("files"))
        .with("LEGWORK_EMBEDDING_MODEL", "none")
        .up();
    let user = server.admin().with_token(std::fs::read_to_string(stored.join("key")).unwrap().trim());
    assert_whole(&user).await;
    assert_eq!(items(&user.get("/v1/secrets", 200).await)[0]["name"], "portal_password");
    assert_eq!(items(&user.get("/v1/schedules", 200).await)[0]["cron"], "30 2 * * *");
    assert_eq!(items(&user.get("/v1/batches", 200).await)[0]["succeeded"], 2);
    let workflow = format!("{WORKFLOWS}/{}", text(&items(&user.get(WORKFLOWS, 200).await)[0]["id"]));
    assert_eq!(user.post(&format!("{workflow}/rollback/1"), json!({}), 200).await["read_only"], false);
    assert_eq!(items(&user.get(&format!("{WORKFLOWS}/marketplace/list"), 200).await).len(), 1);

    let (stranger, (site, _)) = (server.admin(), portal().await);
    let posted_again = stranger.post(WORKFLOWS, user.get(&workflow, 200).await, 201).await;
    stranger.post(&format!("{WORKFLOWS}/{}/approve", text(&posted_again["id"])), json!({}), 200).await;
    assert!(!posted_again.to_string().contains("witness"));
    let run = stranger.invoke(&posted_again, json!({"params": {"zip": "90213"}, "url": site.url("/")})).await;
    assert_eq!(run["output"], json!({"plan": "Plan 3"}), "{run:#}");
}
