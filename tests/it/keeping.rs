//! Stored data outlives a backup, a new key and a new version.

use std::path::Path;
use std::process::Command;

use crate::batches::{looked_up, portal, teach};
use crate::support::*;

fn succeeds(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

/// The roles come from a migration, and everything else from the dump.
pub fn restore_dump(postgres: &Postgres, stored: &Path) -> Deployment {
    Deployment::on(&postgres.new_database()).migrate();
    let restored = Deployment::on(&postgres.new_database());
    let mut psql = Command::new(postgres_program("psql"));
    succeeds(
        psql.args(["-q", "-v", "ON_ERROR_STOP=1", "-d", restored.database_url(), "-f"]).arg(stored.join("legwork.sql")),
    );
    std::fs::create_dir_all(restored.data_dir()).unwrap();
    succeeds(Command::new("cp").arg("-R").arg(stored.join("files")).arg(restored.data_dir()));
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

/// Runs the first commands under a heading of the manual, with its folders inside `root`.
fn follow_the_manual(heading: &str, deployment: &Deployment, root: &Path) -> std::process::Output {
    let manual = std::fs::read_to_string(project_path("docs/operating.md")).unwrap();
    let commands = manual.split_once(heading).unwrap().1.split("```").nth(1).unwrap().strip_prefix("sh").unwrap();
    let commands = commands.replace(" /", &format!(" {}/", root.display()));
    let legwork = deployment.command(&[]);
    let mut shell = Command::new("sh");
    shell.args(["-ec", &format!("legwork() {{ '{}' \"$@\"; }}; {commands}", binary().display())]);
    for (name, value) in legwork.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    shell.output().unwrap()
}

/// The client commands find their key by themselves.
fn local_user(server: &Server) -> Client {
    let access = std::fs::read_to_string(server.deployment.data_dir().join("client.json")).unwrap();
    server.admin().with_token(text(&serde_json::from_str::<Value>(&access).unwrap()["token"]))
}

#[tokio::test]
async fn the_manuals_backup_restores_into_a_private_postgres_and_into_a_managed_one() {
    let private = || Deployment::bare().with("LEGWORK_ALLOW_HOSTS", "127.0.0.1");
    let (server, (site, _), root) = (private().up(), portal().await, scratch());
    teach(&local_user(&server), &site).await;
    let backup = follow_the_manual("## Backup", &server.deployment, root.path());
    assert!(backup.status.success(), "{backup:?}");
    assert!(
        String::from_utf8_lossy(&follow_the_manual("## Restore", &server.deployment, root.path()).stderr)
            .contains("already")
    );

    let postgres = Postgres::start();
    let managed = postgres.new_database();
    let ordinary = format!(
        "CREATE ROLE owner LOGIN CREATEROLE; ALTER DATABASE {} OWNER TO owner",
        managed.rsplit('/').next().unwrap()
    );
    sqlx::raw_sql(sqlx::AssertSqlSafe(ordinary)).execute(&mut Deployment::on(&managed).sql().await).await.unwrap();
    for target in [private(), private().with("LEGWORK_DATABASE_URL", &managed.replace("postgres@", "owner@"))] {
        let restore = follow_the_manual("## Restore", &target, root.path());
        assert!(restore.status.success(), "{restore:?}");
        assert!(!follow_the_manual("## Restore", &target, root.path()).status.success(), "it restored over data");
        let restored = target.up();
        let user = local_user(&restored);
        assert_whole(&user).await;
        eventually("the index is rebuilt", async || {
            let drift =
                user.request(Method::GET, "/v1/consistency").send().await.unwrap().json::<Value>().await.unwrap();
            (drift["qdrant"] == json!({"missing": 0, "stale": 0, "orphaned": 0})).then_some(())
        })
        .await;
    }
    assert_eq!(looked_up(&site), Vec::<String>::new());
}

#[tokio::test]
async fn a_backup_from_before_an_upgrade_restores_with_its_key_and_starts_no_old_run() {
    let (postgres, stored) = (Postgres::start(), project_path("tests/stored/lookup"));
    let old = restore_dump(&postgres, &stored);
    let waiting =
        "UPDATE runs SET status = 'queued' WHERE id = (SELECT id FROM runs WHERE batch_id IS NOT NULL LIMIT 1)";
    sqlx::raw_sql(waiting).execute(&mut old.sql().await).await.unwrap();
    let file = old.folder().join("old.zip").to_str().unwrap().to_owned();
    succeeds(&mut old.command(&["backup", &file]));

    let new = Deployment::on(&postgres.new_database()).with("LEGWORK_EMBEDDING_MODEL", "none");
    let wrong = new.clone().with("LEGWORK_SECRET_KEY", &SECRET_KEY.replace('M', "N")).run(&["restore", &file]);
    assert!(String::from_utf8_lossy(&wrong.stderr).contains("not the key"), "{wrong:?}");
    let restore = new.run(&["restore", &file]);
    assert!(String::from_utf8_lossy(&restore.stdout).contains("legwork jobs resume agent_run"), "{restore:?}");
    let server = new.up();
    let queues = server.operator().get("/v1/queues", 200).await;
    assert!(items(&queues).iter().all(|queue| queue["paused"] == (queue["kind"] == "agent_run")), "{queues}");
    server.operator().post("/v1/queues/agent_run/resume", json!({}), 200).await;
    assert_whole(&server.admin().with_token(std::fs::read_to_string(stored.join("key")).unwrap().trim())).await;
}

#[test]
fn a_backup_of_a_database_without_migrations_says_that_there_is_nothing_to_save() {
    let deployment = Deployment::on(&new_database());
    let refused = deployment.run(&["backup", "empty.zip"]);
    assert!(String::from_utf8_lossy(&refused.stderr).contains("nothing to back up"), "{refused:?}");
    assert!(!refused.status.success() && !deployment.folder().join("empty.zip").exists());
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
    let inline = given.clone().with("LEGWORK_NEW_SECRET_KEY", &SECRET_KEY.replace('M', "N"));
    for (refused, says) in [
        (inline.run(&["rotate-key"]), "nothing was changed"),
        (given.run(&["rotate-key", "--new-key-file", "/dev/null"]), "not an ordinary file"),
    ] {
        assert!(!refused.status.success() && String::from_utf8_lossy(&refused.stderr).contains(says), "{refused:?}");
    }
    succeeds(&mut inline.command(&["rotate-key", "--new-key-is-saved"]));
    let file = deployment.folder().join("new.key");
    std::fs::write(&file, format!("{SECRET_KEY}\n")).unwrap();
    let saved = deployment.clone().with("LEGWORK_SECRET_KEY", &SECRET_KEY.replace('M', "N"));
    succeeds(&mut saved.command(&["rotate-key", "--new-key-file", file.to_str().unwrap()]));

    for outdated in [deployment.clone().with("LEGWORK_SECRET_KEY", &first), given, saved] {
        assert!(String::from_utf8_lossy(&outdated.run(&["up"]).stderr).contains("encrypted with another key"));
    }
    let server = deployment.with("LEGWORK_SECRET_KEY", SECRET_KEY).up();
    assert_whole(&user.at(&server.url)).await;
}

/// `tests/stored/lookup` is a dump and the files of the first release. It never changes.
#[tokio::test]
async fn what_the_first_release_stored_opens_and_replays() {
    let (postgres, stored) = (Postgres::start(), project_path("tests/stored/lookup"));
    let server = restore_dump(&postgres, &stored).with("LEGWORK_EMBEDDING_MODEL", "none").up();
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
