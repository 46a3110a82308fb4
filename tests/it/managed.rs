//! Postgres as managed services set it up.

use sqlx::{Connection, Executor, PgConnection};

use crate::support::*;

#[tokio::test]
async fn a_login_with_a_schema_of_its_name_and_default_privileges_migrates_and_keeps_its_tables_to_itself() {
    let postgres = Postgres::start();
    let url = postgres.new_database();
    let mut superuser = PgConnection::connect(&url).await.unwrap();
    let setup =
        "CREATE ROLE claims LOGIN CREATEROLE BYPASSRLS; CREATE ROLE anon; CREATE SCHEMA claims AUTHORIZATION claims;
                 GRANT USAGE ON SCHEMA claims TO anon;
                 ALTER DEFAULT PRIVILEGES FOR ROLE claims GRANT ALL ON TABLES TO anon";
    superuser.execute(setup).await.unwrap();

    let deployment = Deployment::on(&url.replace("postgres@", "claims@"));
    let (server, site) = (deployment.up(), Site::showing("<p>Here").await);
    let admin = server.admin();
    let workflow =
        admin.post(WORKFLOWS, json!({"name": "look", "actions": [action("navigate", "", &site.url("/"))]}), 201).await;
    assert_eq!(admin.invoke(&workflow, json!({})).await["status"], "succeeded");
    admin.post(&format!("{WORKFLOWS}/{}/marketplace/publish", text(&workflow["id"])), json!({}), 200).await;
    assert_eq!(items(&server.admin().get(&format!("{WORKFLOWS}/marketplace/list"), 200).await).len(), 1);
    assert!(deployment.run(&["backup", "saved.zip"]).status.success());

    superuser.execute("SET ROLE anon").await.unwrap();
    for attempt in ["TRUNCATE claims.data_key", "DELETE FROM claims.data_key", "DELETE FROM claims._sqlx_migrations"] {
        assert!(superuser.execute(attempt).await.unwrap_err().to_string().contains("permission denied"), "{attempt}");
    }
    assert!(superuser.fetch_all("SELECT FROM claims.data_key").await.unwrap().is_empty());
}
