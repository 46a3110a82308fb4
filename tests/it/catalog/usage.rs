use sqlx::Connection;

use super::*;

/// Invokes a `lookup` for the caller's own browser, and gives the path to report to.
async fn invoke(client: &Client, path: &str, zip: &str) -> String {
    let answer = client.post(&format!("{path}/invoke"), json!({"params": {"zip": zip}, "execute": false}), 200).await;
    format!("{path}/invocations/{}", text(&answer["invocation_id"]))
}

async fn shared_lookup(admin: &Client) -> String {
    let path = create(admin, "lookup", json!({"scope": "org"})).await;
    order(admin, &path, "approve", 200).await;
    path
}

#[tokio::test]
async fn stats_count_every_use_and_rate_the_known_outcomes() {
    let admin = shared().admin();
    let (member, path) = (admin.colleague("member"), shared_lookup(&admin).await);
    let stats = format!("{path}/stats");
    assert_eq!(admin.get(&stats, 200).await["success_rate"], Value::Null);

    let uses = (0..20).map(async |n| {
        let user = if n % 2 == 0 { &admin } else { &member };
        let invocation = invoke(user, &path, "90210").await;
        if n < 16 {
            user.post(&invocation, json!({"success": n < 12}), 200).await;
        }
    });
    futures::future::join_all(uses).await;

    let stats = member.get(&stats, 200).await;
    let totals = ["use_count", "success_count", "failure_count", "success_rate", "unique_users"];
    assert_eq!(json!(totals.map(|field| &stats[field])), json!([20, 12, 4, 0.75, 2]));
    let over_days =
        |field| stats["days"].as_array().unwrap().iter().map(|day| day[field].as_i64().unwrap()).sum::<i64>();
    assert_eq!((over_days("use_count"), over_days("success_count"), over_days("failure_count")), (20, 12, 4));
    let listed = &member.get(&format!("{WORKFLOWS}/stats"), 200).await["items"][0];
    assert_eq!(totals.map(|field| &listed[field]), totals.map(|field| &stats[field]));
    let workflow = member.get(&path, 200).await;
    assert_eq!((&workflow["use_count"], &workflow["last_used_at"]), (&json!(20), &stats["last_used_at"]));
    assert!(workflow["last_used_at"].is_string());
}

#[tokio::test]
async fn the_trail_shows_parameters_to_their_user_and_admins_and_stores_them_encrypted() {
    let admin = shared().admin();
    let (user, colleague, path) = (admin.colleague("member"), admin.colleague("member"), shared_lookup(&admin).await);
    invoke(&admin, &path, "10001").await;
    admin.patch(&path, json!({"description": "Second"}), 200).await;
    let invocation = invoke(&user, &path, "90210").await;
    let report = json!({"success": false, "actions_executed": 2, "error": "Nobody at 90210"});
    colleague.post(&invocation, report.clone(), 403).await;
    let reported = user.post(&invocation, report.clone(), 200).await;
    assert_eq!(user.post(&invocation, report, 200).await, reported);
    assert_eq!(user.post(&invocation, json!({"success": true}), 409).await["code"], "already_reported");
    let shown = ["user_id", "version", "params", "success", "actions_executed", "error"].map(|field| &reported[field]);
    assert_eq!(json!(shown), json!([user.user_id, 2, {"zip": "90210"}, false, 2, "Nobody at 90210"]));

    let trail = format!("{path}/invocations?limit=1");
    let newest = admin.get(&trail, 200).await;
    assert_eq!(items(&newest), [reported]);
    let older = admin.get(&format!("{trail}&cursor={}", text(&newest["next_cursor"])), 200).await;
    assert_eq!(json!([older["items"][0]["params"], older["next_cursor"]]), json!([{"zip": "10001"}, null]));
    let seen = &colleague.get(&trail, 200).await["items"][0];
    assert_eq!(json!([seen["success"], seen["params"], seen["error"]]), json!([false, null, null]));

    let stored = sqlx::query_scalar::<_, Vec<u8>>("SELECT params || error FROM invocations WHERE id = $1::uuid");
    let stored = stored.bind(id_in(&invocation)).fetch_one(&mut shared().deployment.sql().await).await.unwrap();
    assert!(!String::from_utf8_lossy(&stored).contains("90210"));
}

#[tokio::test]
async fn an_invoke_waits_for_no_lock_on_the_workflow_or_its_tallies() {
    let admin = shared().admin();
    let path = create(&admin, "lookup", json!({})).await;
    invoke(&admin, &path, "90210").await;
    let mut sql = shared().deployment.sql().await;
    let mut holder = sql.begin().await.unwrap();
    let lock = "SELECT FROM workflows JOIN invocation_tallies ON workflow_id = id WHERE id = $1::uuid FOR UPDATE";
    assert!(sqlx::query(lock).bind(id_in(&path)).execute(&mut *holder).await.unwrap().rows_affected() > 0);

    let invocation = tokio::time::timeout(PATIENCE, invoke(&admin, &path, "90210")).await.unwrap();
    tokio::time::timeout(PATIENCE, admin.post(&invocation, json!({"success": true}), 200)).await.unwrap();
    let stats = admin.get(&format!("{path}/stats"), 200).await;
    assert_eq!(json!([stats["use_count"], stats["success_count"], stats["unique_users"]]), json!([2, 1, 1]));
}

#[tokio::test]
async fn only_an_approved_and_enabled_workflow_of_ones_own_list_runs() {
    let admin = shared().admin();
    let (author, params) = (admin.colleague("member"), json!({"params": {"zip": "90210"}, "execute": false}));
    let path = create(&author, "lookup", json!({})).await;
    let invoke = format!("{path}/invoke");
    admin.colleague("member").post(&invoke, params.clone(), 404).await;
    admin.post(&invoke, params.clone(), 403).await;
    author.patch(&path, json!({"scope": "org"}), 200).await;
    assert_eq!(author.post(&invoke, params.clone(), 409).await["code"], "workflow_not_approved");
    order(&admin, &path, "approve", 200).await;
    order(&admin, &path, "disable", 200).await;
    assert_eq!(author.post(&invoke, params, 409).await["code"], "workflow_disabled");
    assert_eq!(author.get(&path, 200).await["use_count"], 0);
}
