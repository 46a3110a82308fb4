//! `legwork up` on a machine that has nothing but Postgres's programs and Chromium.

use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use crate::support::*;

fn first_user(server: &Server) -> Client {
    first_user_in(server, &server.deployment.data_dir())
}

pub fn first_user_in(server: &Server, data_dir: &Path) -> Client {
    let access = std::fs::read(data_dir.join("client.json")).unwrap();
    let access: Value = serde_json::from_slice(&access).unwrap();
    assert_eq!(access["url"], server.url);
    server.admin().with_token(text(&access["token"]))
}

fn refusal(deployment: &Deployment, args: &[&str]) -> String {
    let output = deployment.run(args);
    assert!(!output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[tokio::test]
async fn the_private_postgres_survives_a_kill_and_stops_cleanly() {
    let deployment = Deployment::bare();
    let mut server = deployment.up();
    first_user(&server).patch("/v1/organization", json!({"name": "Kept"}), 200).await;
    let private = std::fs::metadata(deployment.data_dir().join("postgres")).unwrap();
    assert_eq!(private.permissions().mode() & 0o077, 0);
    assert!(refusal(&deployment, &["up"]).contains("another `legwork up`"));
    first_user(&server).get("/v1/organization", 200).await;

    server.process.stop(Signal::SIGKILL);
    let mut server = deployment.up();
    assert_eq!(first_user(&server).get("/v1/organization", 200).await["name"], "Kept");

    assert!(server.process.stop(Signal::SIGTERM).success());
    assert!(!deployment.data_dir().join("postgres/cluster/data/postmaster.pid").exists());

    std::fs::write(deployment.data_dir().join("postgres/cluster/data/PG_VERSION"), "99\n").unwrap();
    assert!(refusal(&deployment, &["up"]).contains("apt-get install postgresql-99"));
}

#[tokio::test]
async fn a_lost_or_wrong_key_or_a_taken_port_changes_nothing() {
    let deployment = Deployment::bare();
    let mut server = deployment.up();
    let user = first_user(&server);
    let file = user.expect(user.request(Method::POST, "/v1/files").body("kept"), 201).await;
    assert!(server.process.stop(Signal::SIGTERM).success());

    let (key, aside) = (deployment.data_dir().join("secret.key"), deployment.folder().join("aside"));
    std::fs::rename(&key, &aside).unwrap();
    assert!(refusal(&deployment, &["up"]).contains("its key is missing"));
    assert!(!key.exists(), "a new key stands in for the lost one");
    let wrong = deployment.clone().with("LEGWORK_SECRET_KEY", SECRET_KEY);
    assert!(refusal(&wrong, &["up"]).contains("encrypted with another key"));
    std::fs::rename(&aside, &key).unwrap();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    assert!(refusal(&deployment, &["up", "--listen", &address]).contains(&format!("cannot listen on {address}")));

    let server = deployment.up();
    assert_eq!(first_user(&server).bytes(text(&file["url"])).await, b"kept");
}

#[tokio::test]
async fn it_starts_as_an_ordinary_user() {
    let deployment = Deployment::bare();
    let copy = deployment.folder().join("legwork");
    assert!(Command::new("cp").arg(binary()).arg(&copy).status().unwrap().success());
    let mut up = Command::new(copy);
    up.args(["up", "--listen", "127.0.0.1:0", "--data-dir", "data"]).current_dir(deployment.folder());
    up.env("HOME", deployment.folder());
    if let Some(user) = ordinary_user() {
        chown(deployment.folder(), Some(user.uid.as_raw()), None).unwrap();
        up.uid(user.uid.as_raw()).gid(user.gid.as_raw());
    }
    let mut server = deployment.listen(up);
    assert_eq!(first_user(&server).get("/v1/me", 200).await["role"], "owner");
    assert!(server.process.stop(Signal::SIGINT).success());
}

#[tokio::test]
async fn what_is_wrong_at_startup_is_named() {
    let deployment = Deployment::new();
    assert!(refusal(&deployment, &["serve"]).contains("legwork migrate"));
    let deployment = deployment.migrate();
    assert!(refusal(&deployment.clone().without("LEGWORK_DATABASE_URL"), &["work"]).contains("LEGWORK_DATABASE_URL"));
    assert!(refusal(&deployment.clone().with("LEGWORK_SECRET_KEY", "short"), &["serve"]).contains("32 bytes"));

    sqlx::query("INSERT INTO _sqlx_migrations VALUES (9999, 'later', now(), true, '', 0)")
        .execute(&mut deployment.sql().await)
        .await
        .unwrap();
    assert!(refusal(&deployment, &["up"]).contains("a newer Legwork"));
}

#[tokio::test]
async fn the_api_describes_itself_without_a_credential() {
    let get =
        async |path: &str| reqwest::get(format!("{}{path}", shared().url)).await.unwrap().error_for_status().unwrap();
    get("/healthz").await;
    get("/readyz").await;
    assert!(get("/docs").await.text().await.unwrap().contains(r#"url: "openapi.json""#));
    let committed = std::fs::read_to_string(project_path("openapi/openapi.json")).unwrap();
    assert!(get("/openapi.json").await.text().await.unwrap() == committed, "run `make openapi`");
}

#[test]
fn a_faulty_line_of_dot_env_is_named_without_its_value_and_the_advice_mends_it() {
    let deployment = Deployment::bare();
    let with_value = |value: &str| {
        std::fs::write(deployment.folder().join(".env"), format!("FIRST=1\nSECOND={value}\nTHIRD=3\n")).unwrap();
        deployment.run(&["completions", "bash"])
    };
    for faulty in ["hunter's", "'hunter's'", "hunter two"] {
        let said = String::from_utf8(with_value(faulty).stderr).unwrap();
        assert!(said.contains("line 2") && said.contains("double quotes") && !said.contains("hunter"), "{said}");
    }
    assert!(with_value(r#""hunter's \"two\" \\ \$""#).status.success());
}
