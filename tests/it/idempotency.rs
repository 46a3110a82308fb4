//! `Idempotency-Key`.

use reqwest::RequestBuilder;
use sqlx::Connection;

use crate::jobs::ended_job;
use crate::support::*;

const RETRY_ALL: &str = "/v1/jobs/retry";

fn keyed(client: &Client, path: &str, key: &str, body: Value) -> RequestBuilder {
    client.request(Method::POST, path).header("Idempotency-Key", key).json(&body)
}

async fn retry_all(client: &Client, key: &str, status: u16) -> Value {
    client.expect(keyed(client, RETRY_ALL, key, json!({})), status).await
}

#[tokio::test]
async fn requests_that_race_or_repeat_do_the_work_once_and_outlive_the_server() {
    let server = Deployment::new().migrate().serve();
    let admin = server.admin();
    ended_job(&server, &admin, "failed", None).await;
    let answers = futures::future::join_all((0..30).map(|_| retry_all(&admin, "ann@example.com", 202))).await;
    assert!(answers.iter().all(|answer| answer["retried"] == 1), "{answers:?}");

    let deployment = server.deployment.clone();
    drop(server);
    let server = deployment.serve();
    let admin = admin.at(&server.url);
    let later = ended_job(&server, &admin, "failed", None).await;
    assert_eq!(retry_all(&admin, "ann@example.com", 202).await, answers[0]);
    assert_eq!(admin.get(&format!("/v1/jobs/{later}"), 200).await["status"], "failed");

    let mut sql = deployment.sql().await;
    let stored = "SELECT encode(key || request || answer, 'escape') FROM idempotency_keys";
    let stored: String = sqlx::query_scalar(stored).fetch_one(&mut sql).await.unwrap();
    assert!(!stored.contains("ann@") && !stored.contains("retried"));

    sqlx::query("UPDATE idempotency_keys SET expires_at = now()").execute(&mut sql).await.unwrap();
    admin.expect(keyed(&admin, RETRY_ALL, "ann@example.com", json!({"kind": "synthesis"})), 202).await;
    assert_eq!(admin.get(&format!("/v1/jobs/{later}"), 200).await["status"], "queued");
}

#[tokio::test]
async fn a_run_that_is_submitted_many_times_at_once_is_made_once() {
    let server = Deployment::new().migrate().serve();
    let (admin, site) = (server.admin(), Site::start().await);
    let submit =
        |task: &str| keyed(&admin, "/v1/runs", "k", json!({"task": task, "url": site.url("/"), "driver": "caller"}));
    let runs = futures::future::join_all((0..30).map(|_| admin.expect(submit("look up Ann"), 202))).await;
    assert!(runs.iter().all(|run| *run == runs[0]), "{runs:?}");
    admin.expect(submit("look up Bob"), 422).await;
    assert_eq!(items(&admin.get("/v1/jobs?kind=agent_run", 200).await).len(), 1);
}

#[tokio::test]
async fn a_key_belongs_to_one_request_of_one_organization() {
    let server = Deployment::new().migrate().serve();
    let admin = server.admin();
    let path = format!("/v1/jobs/{}/retry", ended_job(&server, &admin, "failed", Some(1)).await);
    let force = json!({"force": true});
    // A refused request does not use up its key.
    admin.expect(keyed(&admin, &path, "k", json!({})), 409).await;
    let first = admin.expect(keyed(&admin, &path, "k", force.clone()), 202).await;
    assert_eq!(admin.expect(keyed(&admin, &format!("{path}?wait=0"), "k", force.clone()), 202).await, first);

    let other_job = format!("/v1/jobs/{}/retry", ended_job(&server, &admin, "failed", None).await);
    let member = admin.colleague("member");
    for (client, path, body) in
        [(&admin, &path, json!({})), (&admin, &other_job, force.clone()), (&member, &path, force)]
    {
        assert_eq!(client.expect(keyed(client, path, "k", body), 422).await["code"], "idempotency_key_reused");
    }
    assert_eq!(retry_all(&server.admin(), "k", 202).await["retried"], 0);
    assert_eq!(retry_all(&server.operator(), "k", 202).await["retried"], 1);
    for key in [String::new(), "k".repeat(256)] {
        assert_eq!(retry_all(&admin, &key, 422).await["field"], "Idempotency-Key");
    }
}

#[tokio::test]
async fn a_first_request_that_is_stuck_or_dies_holds_nobody_for_long() {
    let stuck = Deployment::new().migrate().serve();
    let healthy = stuck.deployment.serve();
    let admin = stuck.admin();
    ended_job(&stuck, &admin, "failed", None).await;
    let mut sql = stuck.deployment.sql().await;
    let mut obstacle = sql.begin().await.unwrap();
    sqlx::query("SELECT FROM jobs FOR UPDATE").execute(&mut *obstacle).await.unwrap();
    let first = tokio::spawn(keyed(&admin, RETRY_ALL, "k", json!({})).send());
    eventually("the first request waits", async || {
        let waiting = sqlx::query("SELECT FROM pg_locks WHERE pg_backend_pid() = ANY (pg_blocking_pids(pid))");
        waiting.fetch_optional(&mut *obstacle).await.unwrap()
    })
    .await;

    let admin = admin.at(&healthy.url);
    assert_eq!(retry_all(&admin, "k", 409).await["code"], "request_in_progress");
    drop(stuck);
    assert!(first.await.unwrap().is_err());
    obstacle.rollback().await.unwrap();
    assert_eq!(retry_all(&admin, "k", 202).await["retried"], 1);
}

#[tokio::test]
async fn every_post_that_answers_202_takes_a_key() {
    let document = shared().admin().get("/openapi.json", 200).await;
    let paths = document["paths"].as_object().unwrap();
    let accepting: Vec<_> = paths.iter().filter(|(_, path)| path["post"]["responses"]["202"].is_object()).collect();
    assert!(accepting.iter().any(|(name, _)| *name == RETRY_ALL));
    for (name, path) in accepting {
        let mut parameters = path["post"]["parameters"].as_array().into_iter().flatten();
        let takes_key = parameters.any(|one| one["name"] == "Idempotency-Key" && one["in"] == "header");
        assert!(takes_key, "POST {name} needs an `Idempotency` argument");
    }
}
