//! The layout of `docker/compose.yaml`, as processes that share nothing but the stores.

use super::parts::Part;
use super::*;
use crate::clients::{looked_up, portal};

#[tokio::test]
async fn two_apis_and_two_workers_act_as_one_service() {
    let mut parts = [Part::neo4j(), Part::qdrant(), Part::s3()];
    parts.iter_mut().for_each(Part::launch);
    parts.iter_mut().for_each(Part::wait_until_ready);
    let [neo4j, qdrant, s3] = &parts;
    let database = new_database();
    let machine = || {
        Deployment::on(&database)
            .with("LEGWORK_NEO4J_URL", &neo4j.url)
            .with("LEGWORK_QDRANT_URL", &qdrant.url)
            .with("LEGWORK_FILES_URL", "s3://legwork/files")
            .with("AWS_ENDPOINT", &s3.url)
            .with("AWS_ALLOW_HTTP", "true")
            .with("AWS_ACCESS_KEY_ID", "legwork")
            .with("AWS_SECRET_ACCESS_KEY", "a-key-for-tests")
    };
    let founded = machine().migrate().run(&["organizations", "create", "First", "--role", "owner", "--json"]);
    let key: Value = serde_json::from_slice(&founded.stdout).unwrap_or_else(|_| panic!("{founded:?}"));
    let (mut first_api, second_api) = (machine().serve(), machine().serve());
    let first = first_api.admin().with_token(text(&key["key"]));
    let second = first.at(&second_api.url);
    let mut first_worker = machine().work(&[]);

    let portal = portal().await;
    let run = first.begin("Look up customer C-11", &portal.url("/")).await;
    let _second_worker = machine().work(&[]);
    second.act(&run, action("type", "#customer", "C-11")).await;
    first.act(&run, action("click", "button", "")).await;
    second.act(&run, action("extract", "#balance", "balance")).await;
    let workflow = second.learn(&first.act(&run, action("finish", "", "")).await).await;
    let customer = |id: &str| json!({"params": {text(&workflow["parameters"][0]["name"]): id}});
    assert_eq!(first.invoke(&workflow, customer("C-22")).await["output"]["balance"], "220.00");

    consistency_is(&second_api, json!({"qdrant": no_drift(), "neo4j": no_drift()})).await;
    let found = search_by_meaning(&first, "look up a client").await;
    assert_eq!(column(&found, "id"), [text(&workflow["id"])]);
    second.get(&path(text(&workflow["id"]), "/lineage"), 200).await;

    assert!(first_worker.stop(Signal::SIGTERM).success() && first_api.process.stop(Signal::SIGTERM).success());
    assert_eq!(second.invoke(&workflow, customer("C-33")).await["output"]["balance"], "330.00");
    assert_eq!(looked_up(&portal), ["C-11", "C-22", "C-33"]);
    let taken_by_first_worker = &second.steps(&run).await[0];
    assert!(second.bytes(text(&taken_by_first_worker["screenshot_url"])).await.starts_with(b"\x89PNG"));
}

#[test]
fn the_docker_files_name_only_settings_that_exist() {
    let help = String::from_utf8(Deployment::bare().run(&["work", "--help"]).stdout).unwrap();
    let setting = regex::Regex::new(r"LEGWORK_[A-Z0-9_]+").unwrap();
    let known: Vec<_> = setting.find_iter(&help).map(|name| name.as_str()).collect();
    for file in ["docker/compose.yaml", "docker/Dockerfile", "docker/.env.example"] {
        let content = std::fs::read_to_string(project_path(file)).unwrap();
        for name in setting.find_iter(&content).map(|name| name.as_str()) {
            assert!(known.contains(&name), "{file} names {name}");
        }
    }
}
