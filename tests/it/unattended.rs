//! Schedules and webhooks.

use std::sync::atomic::{AtomicBool, Ordering};

use base64::prelude::*;
use hmac::{Hmac, KeyInit, Mac};
use poem::IntoResponse;
use poem::http::StatusCode;

use crate::batches::{looked_up, portal, teach};
use crate::support::*;

fn id_in(path: &str) -> &str {
    path.rsplit('/').next().unwrap()
}

#[tokio::test]
async fn a_schedule_fires_once_with_two_workers_and_once_after_downtime() {
    let deployment = Deployment::new().migrate();
    let (server, _workers, (site, _)) =
        (deployment.serve(), [deployment.work(&[]), deployment.work(&[])], portal().await);
    let user = server.admin();
    let workflow = teach(&user, &site).await;
    let file = user.expect(user.request(Method::POST, "/v1/files?name=rows.csv").body("zip\n20001\n20002"), 201).await;
    let new_year = json!({"workflow_id": id_in(&workflow), "cron": "0 0 1 1 *", "timezone": "Asia/Tokyo"});
    assert_eq!(user.post("/v1/schedules", new_year.clone(), 422).await["field"], "params.zip");

    let mut schedules = Vec::new();
    for (field, value) in
        [("params", json!({"zip": "10001"})), ("file_id", file["id"].clone()), ("params", json!({"zip": "30001"}))]
    {
        let mut new = new_year.clone();
        new[field] = value;
        let schedule = user.post("/v1/schedules", new, 201).await;
        assert!(text(&schedule["next_run_at"]).ends_with("-12-31T15:00:00Z"), "{schedule}");
        schedules.push(format!("/v1/schedules/{}", text(&schedule["id"])));
    }
    assert_eq!(user.patch(&schedules[2], json!({"enabled": false}), 200).await["next_run_at"], Value::Null);
    assert_eq!(items(&user.get("/v1/runs", 200).await).len(), 1, "creating a schedule starts nothing");

    let miss_three_years = sqlx::query("UPDATE schedules SET next_run_at = next_run_at - interval '4 years'");
    miss_three_years.execute(&mut deployment.sql().await).await.unwrap();
    let fired = async |path: &str| {
        eventually("it fires", async || Some(user.get(path, 200).await).filter(|it| it["last_fired_at"].is_string()))
            .await
    };
    user.settled(&json!({"id": fired(&schedules[0]).await["last_run_id"]})).await;
    let with_file = fired(&schedules[1]).await;
    assert_eq!(
        user.get(&format!("/v1/batches/{}?wait=60", text(&with_file["last_batch_id"])), 200).await["succeeded"],
        2
    );

    let mut all = looked_up(&site);
    all.sort();
    assert_eq!(all, ["10001", "20001", "20002"]);
    assert_eq!(items(&user.get("/v1/jobs?kind=schedule", 200).await).len(), 2);
    assert!(text(&with_file["next_run_at"]).parse::<chrono::DateTime<chrono::Utc>>().unwrap() > chrono::Utc::now());
}

#[tokio::test]
async fn a_schedules_today_is_that_of_its_time_zone() {
    // These are 26 hours apart, so they never have the same day.
    let mut days = Vec::new();
    for timezone in ["Etc/GMT+12", "Etc/GMT-14"] {
        let (user, site) = (shared().admin(), Site::start().await);
        site.set("/report", "<h1>Report</h1>");
        let parameters = json!([{"name": "day", "type": "date", "default": "today"}]);
        let actions = json!([action("navigate", "", &site.url("/report?day={{day}}"))]);
        let workflow =
            user.post(WORKFLOWS, json!({"name": "report", "parameters": parameters, "actions": actions}), 201).await;
        let new = json!({"workflow_id": workflow["id"], "cron": "* * * * * *", "timezone": timezone});
        let schedule = user.post("/v1/schedules", new, 201).await;
        days.push(site.wait_for("/report", 1).await[0].field("day"));
        user.delete(&format!("/v1/schedules/{}", text(&schedule["id"])), 204).await;
    }
    assert!(days[0].starts_with("20") && days[0] < days[1], "{days:?}");
}

#[tokio::test]
async fn a_schedule_keeps_firing_until_it_is_deleted() {
    let every_second = async |user: &Client, site: &Site| {
        let workflow = teach(user, site).await;
        let new = json!({"workflow_id": id_in(&workflow), "cron": "* * * * * *", "params": {"zip": "10001"}});
        format!("/v1/schedules/{}", text(&user.post("/v1/schedules", new, 201).await["id"]))
    };
    let (user, (site, _)) = (shared().admin(), portal().await);
    let schedule = every_second(&user, &site).await;
    site.wait_for("/lookup", 3).await;
    user.colleague("member").delete(&schedule, 404).await;
    user.delete(&schedule, 204).await;
    let runs = items(&user.get("/v1/runs", 200).await).to_vec();
    for run in &runs {
        user.settled(run).await;
    }

    // Another organization's schedule shows that more firings have come due.
    let (other, (other_site, _)) = (shared().admin(), portal().await);
    let other_schedule = every_second(&other, &other_site).await;
    other_site.wait_for("/lookup", 3).await;
    other.delete(&other_schedule, 204).await;
    assert_eq!(items(&user.get("/v1/runs", 200).await).len(), runs.len());
    assert_eq!(site.received("/lookup").len(), runs.len());
}

/// The events that a receiver has had, each checked against its signature.
fn verified_events(receiver: &Site, webhook: &Value) -> Vec<Value> {
    let key = BASE64_STANDARD.decode(text(&webhook["secret"]).strip_prefix("whsec_").unwrap()).unwrap();
    let verify = |delivery: Received| {
        let signed =
            format!("{}.{}.{}", delivery.header("webhook-id"), delivery.header("webhook-timestamp"), delivery.body);
        let signature =
            BASE64_STANDARD.decode(delivery.header("webhook-signature").strip_prefix("v1,").unwrap()).unwrap();
        Hmac::<sha2::Sha256>::new_from_slice(&key).unwrap().chain_update(signed).verify_slice(&signature).unwrap();
        serde_json::from_str(&delivery.body).unwrap()
    };
    receiver.received("/hook").into_iter().map(verify).collect()
}

#[tokio::test]
async fn webhooks_hear_of_runs_batches_and_failed_jobs_and_carry_no_evidence() {
    let (user, (site, desk), receiver) = (shared().admin(), portal().await, Site::start().await);
    let workflow = teach(&user, &site).await;
    user.colleague("member").post("/v1/webhooks", json!({"url": receiver.url("/hook")}), 403).await;
    let webhook = user.post("/v1/webhooks", json!({"url": receiver.url("/hook")}), 201).await;
    assert!(items(&user.get("/v1/webhooks", 200).await)[0].get("secret").is_none());

    desk.broken.store(true, Ordering::SeqCst);
    let run = user.post(&format!("{workflow}/invoke"), json!({"params": {"zip": "55555"}}), 202).await;
    let batch =
        user.expect(user.request(Method::POST, &format!("{workflow}/batches")).body("zip\n12345\n12346"), 202).await;
    receiver.wait_for("/hook", 3).await;

    let mut events = verified_events(&receiver, &webhook);
    events.sort_by_key(|event| event["type"].to_string());
    let heard: Value = events.iter().map(|event| json!([event["type"], event["data"]["id"]])).collect();
    assert_eq!(heard, json!([["batch.ended", batch["id"]], ["job.failed", run["job_id"]], ["run.ended", run["id"]]]));
    let carried: Vec<_> = events[2]["data"].as_object().unwrap().keys().map(String::as_str).collect();
    assert_eq!(carried, ["id", "job_id", "status", "outcome", "error_code", "workflow_id"]);
}

#[tokio::test]
async fn a_fork_hears_of_its_sources_new_version_once_the_receiver_is_back() {
    let was_down = AtomicBool::new(false);
    let receiver = Site::with(move |_| {
        let status = if was_down.swap(true, Ordering::SeqCst) { StatusCode::OK } else { StatusCode::BAD_GATEWAY };
        std::future::ready(status.into_response())
    })
    .await;
    let (publisher, installer) = (shared().admin(), shared().admin());
    let new =
        json!({"name": "open_portal", "scope": "org", "actions": [action("navigate", "", "https://portal.example/")]});
    let source = format!("{WORKFLOWS}/{}", text(&publisher.post(WORKFLOWS, new, 201).await["id"]));
    for verb in ["approve", "marketplace/publish"] {
        publisher.post(&format!("{source}/{verb}"), json!({}), 200).await;
    }
    let fork = installer.post(&format!("{WORKFLOWS}/marketplace/install/{}", id_in(&source)), json!({}), 201).await;
    let webhook = installer
        .post("/v1/webhooks", json!({"url": receiver.url("/hook"), "events": ["workflow.upstream_changed"]}), 201)
        .await;

    publisher.patch(&source, json!({"description": "Opens the portal"}), 200).await;
    publisher.post(&format!("{source}/marketplace/publish"), json!({}), 200).await;
    let deliveries = receiver.wait_for("/hook", 2).await;
    assert_eq!(deliveries[0].header("webhook-id"), deliveries[1].header("webhook-id"));
    assert_eq!(
        verified_events(&receiver, &webhook)[1]["data"],
        json!({"id": fork["id"], "source_workflow_id": id_in(&source), "version": 2})
    );
}

#[tokio::test]
async fn webhooks_are_behind_the_egress_guard() {
    let receiver = Site::start().await;
    let open = Deployment::new().migrate();
    let fenced = open.clone().without("LEGWORK_ALLOW_HOSTS");
    let (open_server, fenced_server) = (open.serve(), fenced.up());
    let user = fenced_server.admin();
    let refusal = user.post("/v1/webhooks", json!({"url": receiver.url("/hook")}), 422).await;
    assert!(text(&refusal["detail"]).contains("LEGWORK_ALLOW_HOSTS"));

    user.at(&open_server.url)
        .post("/v1/webhooks", json!({"url": receiver.url("/hook"), "events": ["run.ended"]}), 201)
        .await;
    user.submit(json!({"task": "Fail for want of a model", "url": receiver.url("/")})).await;
    let failed = eventually("the delivery fails", async || {
        items(&user.get("/v1/jobs?kind=webhook&status=failed", 200).await).first().cloned()
    })
    .await;
    assert!(failed["errors"].to_string().contains("host_not_allowed") && receiver.received("/hook").is_empty());
}
