//! Too much input, and bad input.

use crate::support::*;

#[tokio::test]
async fn past_its_request_rate_an_organization_is_refused_and_another_is_not() {
    let server = Deployment::new().with("LEGWORK_REQUEST_LIMIT", "2").migrate().serve();
    let busy = server.admin();
    let refused = eventually("a request is refused", async || {
        let answers = futures::future::join_all((0..10).map(|_| busy.request(Method::GET, "/v1/me").send())).await;
        answers.into_iter().map(Result::unwrap).find(|answer| answer.status() == 429)
    })
    .await;
    assert!(
        refused.headers().contains_key("retry-after")
            && refused.text().await.unwrap().contains("LEGWORK_REQUEST_LIMIT")
    );
    server.admin().get("/v1/me", 200).await;
}

#[tokio::test]
async fn queued_runs_are_limited_for_the_whole_organization() {
    let server = Deployment::new().with("LEGWORK_QUEUED_RUN_LIMIT", "3").migrate().serve();
    let (user, task) = (server.admin(), json!({"task": "Wait", "url": "https://portal.example/"}));
    let actions = [action("navigate", "", "https://portal.example/")];
    let workflow = user.post(WORKFLOWS, json!({"name": "open", "actions": actions}), 201).await;
    let batches = format!("{WORKFLOWS}/{}/batches", text(&workflow["id"]));
    let first = user.post("/v1/runs", task.clone(), 202).await;
    assert_eq!(user.post(&batches, json!([{"n": 1}, {"n": 2}, {"n": 3}]), 429).await["code"], "too_many_queued_runs");
    user.post(&batches, json!([{"n": 1}, {"n": 2}]), 202).await;

    let colleague = user.colleague("member");
    colleague.post("/v1/runs", task.clone(), 429).await;
    server.admin().post("/v1/runs", task.clone(), 202).await;
    user.post(&format!("/v1/runs/{}/cancel", text(&first["id"])), json!({}), 200).await;
    colleague.post("/v1/runs", task, 202).await;
}

#[tokio::test]
async fn hostile_json_is_refused_and_never_a_fault_of_the_server() {
    let user = shared().admin();
    let deep = format!(
        r#"{{"name": "deep", "actions": [{{"action_type": "type", "value": {}{}}}]}}"#,
        "[".repeat(50_000),
        "]".repeat(50_000)
    );
    for body in [
        deep.as_str(),
        r#"{"name": "lone", "description": "\ud800", "actions": [{"action_type": "back"}]}"#,
        r#"{"name": "nul", "description": "a\u0000b", "actions": [{"action_type": "back"}]}"#,
        r#"{"name": "huge", "actions": [{"action_type": "extract", "target": "p", "value": "v", "max_pages": 1e999}]}"#,
        r#"["array", []]"#,
    ] {
        let request =
            user.request(Method::POST, WORKFLOWS).header("content-type", "application/json").body(body.to_owned());
        let status = request.send().await.unwrap().status();
        assert!(status == 400 || status == 422, "{status} for {body:.60}");
    }
}
