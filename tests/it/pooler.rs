//! Tenancy and the data key, behind a real PgBouncer and on a database that was tampered with.

use std::process::Command;

use crate::support::*;

/// A PgBouncer in front of a new database, and the URL that leads through it.
fn pgbouncer(settings: &str) -> (Process, tempfile::TempDir, String) {
    let (folder, port, mut url) = (scratch(), free_port(), url::Url::parse(&new_database()).unwrap());
    let config = folder.path().join("pgbouncer.ini");
    let ini = format!(
        "[databases]\n* = host=127.0.0.1 port={} user=postgres\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
         listen_port = {port}\nunix_socket_dir =\nauth_type = any\ndefault_pool_size = 60\n{settings}\n",
        url.port().unwrap()
    );
    std::fs::write(&config, ini).unwrap();
    let mut command = Command::new("/usr/sbin/pgbouncer");
    command.args(ordinary_user().iter().flat_map(|user| ["--user", &user.name])).arg(config);
    let mut process = Process::spawn(command, Signal::SIGKILL);
    process.wait_for_line("process up");
    url.set_port(Some(port)).unwrap();
    (process, folder, url.into())
}

fn refusal(deployment: &Deployment, command: &str) -> String {
    let output = deployment.run(&[command]);
    assert!(!output.status.success(), "{output:?}");
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[tokio::test]
async fn organizations_stay_apart_behind_a_pooler_in_session_mode() {
    for settings in ["", "ignore_startup_parameters = options, extra_float_digits"] {
        let (_pooler, _folder, url) = pgbouncer(&format!("pool_mode = session\n{settings}"));
        let (server, site) = (Deployment::on(&url).up(), Site::showing("<p>Hello</p>").await);
        let (ours, theirs) = (server.admin(), server.admin());
        let definition = json!({"name": "visit", "scope": "user", "actions": [action("navigate", "", &site.url("/"))]});
        let workflow = theirs.post(WORKFLOWS, definition, 201).await;
        theirs.post("/v1/keys", json!({"name": "theirs", "role": "member"}), 201).await;

        let path = format!("{WORKFLOWS}/{}", text(&workflow["id"]));
        ours.get(&path, 404).await;
        ours.post(&format!("{path}/disable"), json!({}), 404).await;
        for list in [WORKFLOWS, "/v1/keys"] {
            assert_eq!(ours.get(list, 200).await["items"], json!([]), "{list}");
        }
        assert_eq!(theirs.invoke(&workflow, json!({})).await["status"], "succeeded");
    }
}

#[test]
fn a_pooler_in_transaction_mode_is_refused_with_the_reason() {
    for settings in ["", "server_round_robin = 1"] {
        let (_pooler, _folder, url) = pgbouncer(&format!("pool_mode = transaction\n{settings}"));
        for command in ["migrate", "up", "serve", "work"] {
            let message = refusal(&Deployment::on(&url), command);
            assert!(message.contains("pooler in transaction mode"), "{command}: {message}");
        }
    }
}

#[tokio::test]
async fn every_table_has_forced_row_level_security() {
    let query = "SELECT relname::text FROM pg_class WHERE relnamespace = current_schema()::regnamespace
                 AND relkind = 'r' AND NOT relforcerowsecurity";
    let open: Vec<String> = sqlx::query_scalar(query).fetch_all(&mut shared().deployment.sql().await).await.unwrap();
    assert_eq!(open, ["_sqlx_migrations"]);
}

#[tokio::test]
async fn no_new_data_key_is_made_over_encrypted_rows() {
    let deployment = Deployment::new().migrate();
    let secret = json!({"value": "tall-Otter-58", "origins": ["https://portal.example"]});
    deployment.serve().admin().put("/v1/secrets/portal", secret, 200).await;
    let mut sql = deployment.sql().await;
    sqlx::query("DELETE FROM data_key").execute(&mut sql).await.unwrap();

    assert!(refusal(&deployment, "serve").contains("`data_key` is empty"));
    assert!(sqlx::query("SELECT FROM data_key").fetch_optional(&mut sql).await.unwrap().is_none());
}
