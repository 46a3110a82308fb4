//! Where the sentence model comes from. These run on the embedded index.

use std::sync::Arc;

use poem::IntoResponse;
use tokio::sync::Semaphore;

use super::*;

const PINNED: &str = "/Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9";

#[tokio::test(flavor = "multi_thread")]
async fn the_model_is_downloaded_once_and_nothing_waits_for_it() {
    let gate = Arc::new(Semaphore::new(0));
    let hub = Site::with({
        let gate = gate.clone();
        move |mut request: Received| {
            let gate = gate.clone();
            async move {
                drop(gate.acquire().await);
                request.path = request.path.replace(PINNED, "");
                file_response(&installed("all-MiniLM-L6-v2"), &request)
            }
        }
    })
    .await;
    let deployment = Deployment::new().without("LEGWORK_EMBEDDING_MODEL").with("HF_ENDPOINT", &hub.origin);
    let home = deployment.folder().to_str().unwrap().to_owned();
    let deployment = deployment.with("HOME", &home).with("XDG_CACHE_HOME", &home);
    let mut server = deployment.up();
    let admin = server.admin();
    create(&admin, json!({"name": "export_payroll"})).await;

    let found = search(&admin, "payroll").await;
    assert_eq!((column(&found, "name"), &found["keywords_only"]), (vec!["export_payroll"], &json!(true)));
    gate.add_permits(1);
    copied(&server, &admin).await;
    assert_eq!(column(&search_by_meaning(&admin, "salaries").await, "name"), ["export_payroll"]);

    // Killed before the index is flushed, or after: either way it is whole again.
    server.process.stop(Signal::SIGKILL);
    let server = deployment.up();
    consistency_is(&server, json!({"qdrant": no_drift()})).await;
    assert_eq!(column(&search_by_meaning(&admin.at(&server.url), "salaries").await, "name"), ["export_payroll"]);
    assert_eq!(hub.received(&format!("{PINNED}/onnx/model_quantized.onnx")).len(), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn changing_to_a_providers_model_indexes_everything_again() {
    // To this model, a walrus is a payroll.
    let provider = Site::with(async |request: Received| {
        let input = serde_json::from_str::<Value>(&request.body).unwrap()["input"].take();
        let vectors = input.as_array().unwrap().iter().enumerate().rev().map(|(index, said)| {
            let near = text(said).contains("payroll") || text(said).contains("walrus");
            json!({"index": index, "embedding": if near { [1, 0] } else { [0, 1] }})
        });
        poem::web::Json(json!({"data": vectors.collect::<Vec<_>>()})).into_response()
    })
    .await;
    let deployment = Deployment::new();
    let mut server = deployment.up();
    let admin = server.admin();
    for name in ["create_invoice", "export_payroll", "delete_invoice"] {
        create(&admin, json!({"name": name})).await;
    }
    copied(&server, &admin).await;
    assert_eq!(column(&search_by_meaning(&admin, "walrus").await, "name"), [""; 0]);
    server.process.stop(Signal::SIGTERM);

    let deployment =
        deployment.with("LEGWORK_EMBEDDING_URL", &provider.url("/v1")).with("LEGWORK_EMBEDDING_KEY", "sesame");
    let server = deployment.with("LEGWORK_EMBEDDING_MODEL", "tiny").up();
    consistency_is(&server, json!({"qdrant": no_drift()})).await;

    assert_eq!(column(&search_by_meaning(&admin.at(&server.url), "walrus").await, "name"), ["export_payroll"]);
    let request = &provider.received("/v1/embeddings")[0];
    assert!(request.header("authorization") == "Bearer sesame" && request.body.contains(r#""model":"tiny""#));
}

#[tokio::test]
async fn a_folder_without_a_model_is_named_in_the_log_and_keywords_still_work() {
    let mut server = Deployment::new().with("LEGWORK_EMBEDDING_MODEL", "./absent").up();
    let admin = server.admin();
    create(&admin, json!({"name": "export_payroll"})).await;

    assert_eq!(column(&search(&admin, "payroll").await, "name"), ["export_payroll"]);
    assert_eq!(server.operator().get("/v1/consistency", 503).await["code"], "search_not_loaded");
    server.process.wait_for_line("./absent has no tokenizer.json");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_download_carries_the_token_and_is_dropped_if_its_checksum_differs() {
    let hub = Site::with(async |_: Received| "{}".into_response()).await;
    let deployment = Deployment::new().without("LEGWORK_EMBEDDING_MODEL").with("HF_ENDPOINT", &hub.origin);
    let home = deployment.folder().to_owned();
    let mut server = deployment.with("XDG_CACHE_HOME", home.to_str().unwrap()).with("HF_TOKEN", "hf_sesame").up();
    create(&server.admin(), json!({"name": "export_payroll"})).await;

    server.process.wait_for_line("its checksum is not the expected one");
    assert_eq!(hub.received(&format!("{PINNED}/tokenizer.json"))[0].header("authorization"), "Bearer hf_sesame");
    assert!(!home.join("legwork/models/Xenova/all-MiniLM-L6-v2/tokenizer.json").exists());
}
