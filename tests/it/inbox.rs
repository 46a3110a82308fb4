//! The inbox, for what is no single run's. `replay` and `catalog` have its other kinds.

use poem::IntoResponse;
use poem::http::StatusCode;

use crate::support::*;

async fn item_of(client: &Client, kind: &str) -> Value {
    let found = async || items(&client.get("/v1/inbox", 200).await).iter().find(|item| item["kind"] == kind).cloned();
    let item = eventually(kind, found).await;
    let words = format!("{} {}", text(&item["summary"]), text(&item["advice"]));
    assert!(!words.contains(['_', '`']) && !words.contains("/v1/"), "{words}");
    item
}

#[tokio::test]
async fn a_bad_night_is_told_in_plain_words_and_only_to_those_whom_it_concerns() {
    let (admin, portal) = (shared().admin(), Site::showing("<p>Nothing here</p>").await);
    let receiver = Site::with(async |_| StatusCode::INTERNAL_SERVER_ERROR.into_response()).await;
    admin.post("/v1/webhooks", json!({"url": receiver.url("/hook?token=t0ps3cret")}), 201).await;
    let actions = [action("navigate", "", &portal.url("/?n={{n}}")), json!({"action_type": "fail", "value": "Closed"})];
    let mut definition = json!({"name": "night_job", "parameters": [{"name": "n"}], "actions": actions});
    let workflow = admin.post(WORKFLOWS, definition.clone(), 201).await;
    definition["name"] = json!("shared_job");
    definition["scope"] = json!("org");
    let shared_job = admin.post(WORKFLOWS, definition, 201).await;

    let rows: Value = (0..8).map(|n| json!({"n": n})).collect();
    let batch = admin.post(&format!("{WORKFLOWS}/{}/batches", text(&workflow["id"])), rows, 202).await;
    let often = json!({"workflow_id": workflow["id"], "cron": "*/3 * * * * *", "params": {"n": "9"}});
    let schedule = admin.post("/v1/schedules", often, 201).await;

    let paused = item_of(&admin, "batch_paused").await;
    assert_eq!(
        json!([paused["id"], paused["summary"]]),
        json!([batch["id"], "A batch of “night job” is paused, with 0 of 8 rows done"])
    );
    assert_eq!(item_of(&admin, "schedule_failed").await["id"], schedule["id"]);
    admin.delete(&format!("/v1/schedules/{}", text(&schedule["id"])), 204).await;
    assert_eq!(item_of(&admin, "approval_wanted").await["id"], shared_job["id"]);
    let failing = item_of(&admin, "webhook_failing").await.to_string();
    assert!(failing.contains("answered 500") && !failing.contains("t0ps3cret"), "{failing}");
    assert!(admin.get("/v1/webhooks", 200).await["items"][0]["deliveries"].to_string().contains("answered 500"));

    for other in [admin.colleague("member"), shared().admin()] {
        assert_eq!(other.get("/v1/inbox", 200).await["items"], json!([]));
    }
}

#[tokio::test]
async fn a_schedules_values_are_shown_and_changed_without_its_secrets() {
    let (admin, site) = (shared().admin(), Site::showing("<input id=pin type=password><p>Open").await);
    let actions = [action("navigate", "", &site.url("/?n={{n}}")), action("type", "#pin", "{{pin}}")];
    let parameters = json!([{"name": "n"}, {"name": "pin", "secret": true}]);
    let workflow =
        admin.post(WORKFLOWS, json!({"name": "nightly", "parameters": parameters, "actions": actions}), 201).await;
    let new = json!({"workflow_id": workflow["id"], "cron": "0 0 1 1 *", "params": {"n": "1", "pin": "7391"}});
    let schedule = admin.post("/v1/schedules", new, 201).await;
    assert_eq!(schedule["params"], json!({"n": "1"}));
    let path = format!("/v1/schedules/{}", text(&schedule["id"]));
    assert_eq!(admin.patch(&path, json!({"params": {}}), 422).await["field"], "params.n");

    let changed = admin.patch(&path, json!({"params": {"n": "2"}, "cron": "* * * * * *"}), 200).await;
    assert_eq!(changed["params"], json!({"n": "2"}));
    let succeeded = async || items(&admin.get("/v1/runs?status=succeeded", 200).await).first().cloned();
    assert_eq!(eventually("it fires", succeeded).await["subject"], "2");
    admin.delete(&path, 204).await;
}
