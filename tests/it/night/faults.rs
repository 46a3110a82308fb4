//! Passing faults are waited out, and a write whose answer is lost is left to a person.

use itertools::Itertools;

use super::*;

#[tokio::test]
async fn a_write_whose_answer_is_lost_arrives_once_and_needs_review() {
    let server = impatient().up();
    for fault in [Reset, Close, Status(408), Status(504), Hang] {
        let agency = Agency::on(&server).await;
        agency.portal.once("/note", After(fault));
        let run = agency.invoke(0).await;
        assert_eq!((ending(&run), agency.notes()), (IN_REVIEW, vec![0]), "{fault:?}: {run:#}");
        assert!(!run.to_string().contains("nothing was sent"), "{run:#}");
    }
}

#[tokio::test]
async fn a_run_that_times_out_or_is_cancelled_after_its_write_says_so() {
    let deployment = Deployment::new().migrate();
    let (server, teacher) = (deployment.serve(), deployment.work(&[]));
    let agency = Agency::on(&server).await;
    agency.portal.script(|request, _| (request.path == "/note").then_some(After(Hang)));
    let run = agency.start_one(0).await;
    agency.portal.wait_for("/note", 1).await;
    agency.user.post(&format!("/v1/runs/{}/cancel", text(&run["id"])), json!({}), 200).await;
    let run = agency.user.settled(&run).await;
    assert_eq!((ending(&run), &run["error"]["code"]), (["cancelled", "unknown"], &json!("may_have_written")));
    assert_eq!(ending(&agency.resolve(&run["id"], "succeeded").await), WRITTEN);

    drop(teacher);
    let _worker = deployment.with("LEGWORK_RUN_TIMEOUT", "20").work(&[]);
    let run = agency.invoke(1).await;
    assert_eq!((ending(&run), &run["error"]["code"]), (IN_REVIEW, &json!("run_timeout")));
    assert_eq!(agency.notes(), [0, 1]);
}

#[tokio::test]
async fn a_passing_fault_that_took_no_write_is_waited_out() {
    let server = impatient().with("LEGWORK_PAGE_MEMORY", "256").up();
    let agency = Agency::on(&server).await;
    let cases = [
        ("/login", Limit(1)),
        ("/", Status(502)),
        ("/open", Status(503)),
        ("/open", Hang),
        ("/open", Crash),
        ("/note", Status(429)),
        ("/", Hang),
        // The write stands, so only the page that it leads to is asked for again.
        ("/saved", Limit(2)),
        ("/saved", Status(502)),
    ];
    for (number, (path, fault)) in cases.into_iter().enumerate() {
        agency.portal.once(path, Before(fault));
        let run = agency.invoke(number).await;
        assert_eq!(ending(&run), WRITTEN, "{fault:?} at {path}: {run:#}");
    }
    assert_eq!(agency.notes(), (0..cases.len()).collect_vec());
}

#[tokio::test]
async fn a_write_that_found_no_server_is_sent_when_that_is_back() {
    let mut agency = Agency::on(shared()).await;
    // The run types its note while the portal goes away.
    agency.portal.once("/open", After(Delay(Duration::ZERO)));
    let run = agency.start_one(0).await;
    while agency.portal.times("/open").is_empty() {
        tokio::task::yield_now().await;
    }
    tokio::task::yield_now().await;
    agency.portal.go_down().await;
    let failing = async || items(&agency.user.get("/v1/portals", 200).await).first().cloned();
    assert!(eventually("the portal is listed as failing", failing).await["failing_since"].is_string());
    agency.portal.come_back().await;
    let run = agency.user.settled(&run).await;
    assert_eq!((ending(&run), agency.notes()), (WRITTEN, vec![0]), "{run:#}");
    assert!(items(&agency.user.get("/v1/portals", 200).await).is_empty());
}

#[tokio::test]
async fn every_run_at_the_portal_honours_retry_after() {
    let agency = Agency::on(shared()).await;
    agency.invoke(0).await;
    agency.allow_sessions(2).await;
    agency.portal.books().requests.clear();
    agency.portal.once("/", Before(Limit(5)));
    let batch = agency.start_batch(1..3, "").await;
    let is_waiting = async || (agency.user.get(&batch, 200).await["waiting_for"] == "portal").then_some(());
    eventually("the batch says what it waits for", is_waiting).await;
    assert_eq!(ending(&agency.invoke(3).await), WRITTEN);
    assert!(agency.results(&batch).await.iter().all(|row| ending(row) == WRITTEN));
    let visits = agency.portal.times("/");
    assert!(visits[1] - visits[0] >= Duration::from_secs(5), "{visits:?}");
}

#[tokio::test]
async fn a_fault_that_does_not_pass_ends_the_run_and_a_lasting_outage_pauses_the_batch() {
    let server = impatient().with("LEGWORK_OUTAGE_TIMEOUT", "0").up();
    let (single, many) = (Agency::on(&server).await, Agency::on(&server).await);
    single.portal.script(|request, _| (request.path == "/open").then_some(Before(Status(503))));
    many.portal.script(|_, _| Some(Before(Status(502))));
    let batch = many.start_batch(0..7, "").await;
    let run = single.invoke(0).await;
    assert_eq!((ending(&run), &run["error"]["code"]), (["failed", "unwritten"], &json!("request_failed")));
    assert!(single.portal.times("/open").len() > 1);
    many.results(&batch).await;
    assert_eq!(many.user.get(&batch, 200).await["status"], "paused");
}

#[tokio::test]
async fn an_organization_caps_its_rate_at_a_portal() {
    let agency = Agency::on(shared()).await;
    let limit = json!({"origin": agency.portal.origin, "runs_per_minute": 20});
    agency.user.colleague("member").put("/v1/portals", limit.clone(), 403).await;
    agency.user.put("/v1/portals", limit, 200).await;
    let began = Instant::now();
    let batch = agency.start_batch(0..2, "").await;
    join_all([agency.invoke(2), agency.invoke(3)]).await;
    agency.results(&batch).await;
    let turns = (0..).zip(agency.portal.times("/open")).map(|(turn, at)| at - began >= Duration::from_secs(3 * turn));
    assert_eq!(turns.collect_vec(), [true; 4]);
}

#[tokio::test]
async fn each_row_says_whether_it_wrote_and_is_settled_alone() {
    let agency = Agency::on(shared()).await;
    agency.portal.script(|request, _| match request.field("note").as_str() {
        "Called 1001" => Some(After(Status(504))),
        "Called 1002" => Some(Before(Status(500))),
        "Called 1003" => Some(Before(Status(422))),
        _ => None,
    });
    let batch = agency.start_batch(0..4, "").await;
    let rows = agency.results(&batch).await;
    let csv = String::from_utf8(agency.user.bytes(&format!("{batch}/results?format=csv")).await).unwrap();
    let last_cells = csv.lines().map(|line| line.rsplit(',').next().unwrap()).collect_vec();
    assert_eq!(last_cells, ["write_status", "written", "unknown", "unknown", "unwritten"]);

    agency.portal.script(|_, _| None);
    let settled =
        shared().cli(&agency.user, &["batches", "resolve", &batch["/v1/batches/".len()..], "2", "succeeded"]).await;
    assert!(settled.status.success(), "{settled:?}");
    for row in &rows[2..] {
        assert_eq!(ending(&agency.resolve(&row["run_id"], "retry").await), WRITTEN);
    }
    assert_eq!(
        (agency.notes(), &agency.user.get(&batch, 200).await["status"]),
        (vec![0, 1, 2, 3], &json!("succeeded"))
    );
}
