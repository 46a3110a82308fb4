//! Runs whose worker or database goes away: nothing is lost, and no write is repeated.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::support::*;

const ORDER_FORM: &str = r#"<!doctype html><form method="post" action="/order"><button>Order</button></form>"#;

/// A shop that leaves the first request for `stalling` unanswered.
async fn shop(stalling: &'static str) -> Site {
    let stalled = Arc::new(AtomicBool::new(false));
    Site::with(move |request| {
        let stalls = request.path == stalling && !stalled.swap(true, Ordering::SeqCst);
        async move {
            if stalls {
                std::future::pending::<()>().await;
            }
            html(if request.path == "/order" { "<p>Ordered</p>" } else { ORDER_FORM })
        }
    })
    .await
}

async fn order(user: &Client, site: &Site, name: &str, read_only: bool) -> Value {
    let actions =
        [action("navigate", "", &site.url("/")), action("click", "button", ""), action("assert", "", "Ordered")];
    let workflow = user.post(WORKFLOWS, json!({"name": name, "actions": actions, "read_only": read_only}), 201).await;
    user.post(&format!("{WORKFLOWS}/{}/invoke", text(&workflow["id"])), json!({}), 202).await
}

#[tokio::test]
async fn a_killed_run_starts_again_only_if_it_cannot_have_written() {
    let deployment = Deployment::new().migrate();
    let (server, mut doomed) = (deployment.serve(), deployment.work(&[]));
    let user = server.admin();
    let (before, harmless, after, checked) =
        (shop("/").await, shop("/order").await, shop("/order").await, shop("/order").await);
    let before_write = order(&user, &before, "before", false).await;
    let read_only = order(&user, &harmless, "harmless", true).await;
    let after_write = order(&user, &after, "after", false).await;
    let to_check = order(&user, &checked, "checked", false).await;
    for (site, path) in [(&before, "/"), (&harmless, "/order"), (&after, "/order"), (&checked, "/order")] {
        site.wait_for(path, 1).await;
    }
    doomed.stop(Signal::SIGKILL);
    let _successor = deployment.work(&[]);

    assert_eq!(user.settled(&before_write).await["status"], "succeeded");
    assert_eq!(before.received("/order").len(), 1);
    assert_eq!(user.settled(&read_only).await["status"], "succeeded");
    let run = user.settled(&after_write).await;
    assert_eq!((&run["status"], &run["error"]["step"]), (&json!("needs_review"), &json!(2)), "{run:#}");

    let job = format!("/v1/jobs/{}", text(&run["job_id"]));
    assert_eq!(user.get(&job, 200).await["status"], "failed");
    assert_eq!(user.settled(&to_check).await["status"], "needs_review");
    assert_eq!(user.post("/v1/jobs/retry", json!({}), 202).await["skipped"], 2);
    user.post(&format!("{job}/retry"), json!({}), 409).await;
    assert_eq!(after.received("/order").len(), 1);

    let resolve = |run: &Value| format!("/v1/runs/{}/resolve", text(&run["id"]));
    user.post(&resolve(&run), json!({"outcome": "retry"}), 200).await;
    assert_eq!(user.settled(&run).await["status"], "succeeded");
    assert_eq!(after.received("/order").len(), 2);

    let settled = user.post(&resolve(&to_check), json!({"outcome": "succeeded"}), 200).await;
    assert_eq!((&settled["status"], &settled["error"]), (&json!("succeeded"), &Value::Null));
    assert_eq!(
        user.get(&format!("{WORKFLOWS}/{}/stats", text(&settled["workflow_id"])), 200).await["success_count"],
        1
    );
    user.post(&resolve(&to_check), json!({"outcome": "retry"}), 409).await;
    assert_eq!(checked.received("/order").len(), 1);
}

#[tokio::test]
async fn a_queued_run_follows_its_job_through_cancel_and_retry() {
    let deployment = Deployment::new().migrate();
    let (server, site) = (deployment.serve(), shop("/never").await);
    let user = server.admin();
    let run = order(&user, &site, "order", false).await;
    let job = format!("/v1/jobs/{}", text(&run["job_id"]));
    server.operator().post(&format!("{job}/cancel"), json!({}), 200).await;
    assert_eq!(user.settled(&run).await["status"], "cancelled");

    let _worker = deployment.work(&["--queues", "agent_run"]);
    server.operator().post(&format!("{job}/retry"), json!({}), 202).await;
    assert_eq!(user.settled(&run).await["status"], "succeeded");
    assert_eq!(site.received("/order").len(), 1);
}

#[tokio::test]
async fn a_waiting_run_outlasts_a_postgres_restart_and_its_workers_drain() {
    let mut postgres = Postgres::start();
    let deployment = Deployment::on(&postgres.new_database()).migrate();
    let (first, second, mut worker) = (deployment.serve(), deployment.serve(), deployment.work(&[]));
    let (user, site) = (first.admin(), shop("/never").await);
    let run = user.begin("Order", &site.url("/")).await;

    postgres.stop();
    let refused = user.request(Method::GET, "/v1/runs").send().await.unwrap();
    assert!(refused.status() == 503 && refused.headers().contains_key("retry-after"));
    postgres.resume();

    worker.signal(Signal::SIGTERM);
    let user = user.at(&second.url);
    user.act(&run, action("click", "button", "")).await;
    assert_eq!(user.act(&run, action("finish", "", "")).await["status"], "succeeded");
    assert_eq!(site.received("/order").len(), 1);
    assert!(worker.wait().success());
}
