//! A file that is sent twice is done once; and a batch or a schedule that has stopped goes on only when told to.

use itertools::Itertools;

use super::*;

#[tokio::test]
async fn a_row_whose_key_was_done_is_skipped_and_one_in_doubt_is_refused() {
    let agency = Agency::on(shared()).await;
    agency.portal.script(|request, _| match request.field("note").as_str() {
        "Called 1001" => Some(After(Status(504))),
        "Called 1002" => Some(Before(Status(422))),
        _ => None,
    });
    agency.results(&agency.start_batch(0..3, "?key=customer").await).await;
    agency.portal.script(|_, _| None);

    let rows = agency.results(&agency.start_batch([0, 1, 2, 3, 3], "?key=Customer").await).await;
    let endings = rows.iter().map(|row| row["error"]["code"].as_str().unwrap_or(text(&row["outcome"]))).collect_vec();
    assert_eq!(endings, ["already_done", "key_in_doubt", "succeeded", "succeeded", "invalid_row"]);
    assert_eq!(agency.notes(), [0, 1, 2, 3]);
    let unknown = agency.user.post(&agency.path("/batches?key=invoice"), json!([Agency::params(0)]), 422).await;
    assert_eq!(unknown["field"], "key");
}

#[tokio::test]
async fn a_file_that_is_sent_twice_at_once_is_done_once() {
    let agency = Agency::on(shared()).await;
    agency.invoke(9).await;
    agency.allow_sessions(2).await;
    let batches = join_all([0, 1].map(|_| agency.start_batch(0..5, "?key=customer&concurrency=2"))).await;
    for batch in batches {
        assert!(agency.results(&batch).await.iter().all(|row| row["status"] == "succeeded"));
    }
    assert_eq!(agency.notes().into_iter().sorted().collect_vec(), [0, 1, 2, 3, 4, 9]);
}

#[tokio::test]
async fn only_the_batchs_own_retry_revives_it_after_a_cancel_and_strands_no_row() {
    let server = impatient().up();
    let agency = Agency::on(&server).await;
    agency.portal.script(|request, _| match request.field("customer").as_str() {
        "C-1000" => Some(Before(Status(500))),
        "C-1001" => Some(Before(Hang)),
        _ => None,
    });
    let batch = agency.start_batch(0..4, "").await;
    agency.portal.wait_for("/open", 2).await;
    assert_eq!(agency.user.post(&format!("{batch}/cancel"), json!({}), 200).await["cancelled"], 3);
    agency.portal.script(|_, _| None);
    assert_eq!(server.operator().post("/v1/jobs/retry", json!({}), 202).await, json!({"retried": 0, "skipped": 1}));

    assert_eq!(agency.user.post(&format!("{batch}/retry"), json!({}), 202).await["retried"], 4);
    assert!(agency.results(&batch).await.iter().all(|row| ending(row) == WRITTEN));
    assert_eq!(agency.notes(), [0, 1, 2, 3]);
}

#[tokio::test]
async fn a_schedule_starts_nothing_over_a_failed_batch_and_stops_with_its_workflow() {
    let agency = Agency::on(shared()).await;
    let user = &agency.user;
    agency.portal.once("/open", Before(Status(500)));
    let file = user.post("/v1/files?name=rows.json", json!([Agency::params(0), Agency::params(1)]), 201).await;
    let new =
        json!({"workflow_id": agency.workflow["id"], "cron": "* * * * * *", "file_id": file["id"], "key": "customer"});
    let schedule = format!("/v1/schedules/{}", text(&user.post("/v1/schedules", new, 201).await["id"]));
    let state = async || user.get(&schedule, 200).await;
    let failed = eventually("it tells of the failure", async || {
        Some(state().await).filter(|it| it["last_error"] == "batch_failed")
    });
    let failed = failed.await;
    eventually("its time comes again", async || {
        (state().await["last_fired_at"] != failed["last_fired_at"]).then_some(())
    })
    .await;
    assert_eq!(items(&user.get("/v1/batches", 200).await).len(), 1);

    user.patch(&schedule, json!({"enabled": true}), 200).await;
    agency.portal.wait_for("/saved", 2).await;
    user.delete(&agency.path(""), 204).await;
    let stopped = state().await;
    assert_eq!(json!([stopped["enabled"], stopped["last_error"]]), json!([false, "workflow_deleted"]));
    user.patch(&schedule, json!({"enabled": true}), 409).await;
    assert_eq!(agency.notes(), [1, 0]);
}
