//! Batches, judged by what the portal received.

use std::io::Cursor;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use calamine::Reader;

use crate::support::*;

#[derive(Default)]
pub struct Desk {
    /// Lookups of ZIPs that start with 5 fail.
    pub broken: AtomicBool,
    /// The lookup of this ZIP is left unanswered, once.
    stalls_on: Mutex<Option<String>>,
    at_once: AtomicUsize,
    most_at_once: AtomicUsize,
}

pub async fn portal() -> (Site, Arc<Desk>) {
    let desk = Arc::new(Desk::default());
    let shared = desk.clone();
    let site = Site::with(move |request| {
        let desk = shared.clone();
        async move {
            let zip = request.field("zip");
            if request.path != "/lookup" {
                return html(r#"<form method="post" action="/lookup"><label>ZIP <input name="zip"></label><button>Look up</button></form>"#);
            }
            if desk.stalls_on.lock().unwrap().take_if(|stalling| *stalling == zip).is_some() {
                std::future::pending::<()>().await;
            }
            desk.most_at_once.fetch_max(desk.at_once.fetch_add(1, SeqCst) + 1, SeqCst);
            tokio::time::sleep(std::time::Duration::from_millis(40)).await;
            desk.at_once.fetch_sub(1, SeqCst);
            match zip.as_str() {
                _ if zip.starts_with('5') && desk.broken.load(SeqCst) => poem::Response::builder().status(500.try_into().unwrap()).body("Internal server error"),
                "66666" => html(format!("<dl><dt>ZIP</dt><dd>{zip}</dd><dt>Plan</dt><dd id=plan>=HYPERLINK(1)</dd></dl>")),
                _ => html(format!("<dl><dt>ZIP</dt><dd>{zip}</dd><dt>Plan</dt><dd id=plan>Plan {}</dd></dl>", &zip[4..])),
            }
        }
    })
    .await;
    (site, desk)
}

pub async fn teach(user: &Client, site: &Site) -> String {
    let actions = [action("type", "input", "11110"), action("click", "button", ""), action("extract", "#plan", "plan")];
    let workflow = user.learn(&user.demonstrate("Look up ZIP: 11110", &site.url("/"), json!(actions)).await).await;
    format!("{WORKFLOWS}/{}", text(&workflow["id"]))
}

/// The teacher knows better than the traffic shows: each lookup is billed.
async fn teach_as_a_write(user: &Client, site: &Site) -> String {
    let workflow = teach(user, site).await;
    let mut actions = user.get(&workflow, 200).await["actions"].take();
    actions[2]["expect"]["writes"] = json!(true);
    user.patch(&workflow, json!({"actions": actions}), 200).await;
    workflow
}

/// Without the demonstration's.
pub fn looked_up(site: &Site) -> Vec<String> {
    site.received("/lookup").iter().skip(1).map(|request| request.field("zip")).collect()
}

async fn start(user: &Client, workflow: &str, query: &str, file: &str) -> String {
    let batch =
        user.expect(user.request(Method::POST, &format!("{workflow}/batches{query}")).body(file.to_owned()), 202).await;
    format!("/v1/batches/{}", text(&batch["id"]))
}

pub async fn stopped(user: &Client, batch: &str) -> Value {
    eventually("the batch stops", async || {
        Some(user.get(&format!("{batch}?wait=10"), 200).await).filter(|it| it["status"] != "running")
    })
    .await
}

fn counts(batch: &Value) -> Value {
    ["status", "total", "succeeded", "failed", "needs_review"].iter().map(|field| batch[field].clone()).collect()
}

#[tokio::test]
async fn rows_run_in_order_and_come_back_in_three_formats() {
    let (user, (site, desk)) = (shared().admin(), portal().await);
    let workflow = teach(&user, &site).await;
    let batch = start(
        &user,
        &workflow,
        "",
        "Customers\r\n\r\nNote;Zip\r\n@first;02131\r\nbad;12x\r\n-5;66666\r\nlast;90213\r\n",
    )
    .await;
    assert_eq!(counts(&stopped(&user, &batch).await), json!(["failed", 4, 3, 1, 0]));
    assert_eq!(
        (looked_up(&site), desk.most_at_once.load(SeqCst)),
        (vec!["02131".to_owned(), "66666".into(), "90213".into()], 1)
    );

    let rows = user.get(&format!("{batch}/results"), 200).await;
    assert_eq!(
        (&rows["items"][0]["input"], &rows["items"][0]["output"]),
        (&json!({"Note": "@first", "Zip": "02131"}), &json!({"plan": "Plan 1"}))
    );
    assert!(text(&rows["items"][1]["error"]["message"]).starts_with("row 5: "));
    assert!(
        user.steps(&json!({"id": rows["items"][0]["run_id"]}))
            .await
            .iter()
            .all(|step| step["screenshot_url"].is_null())
    );

    let csv = String::from_utf8(user.bytes(&format!("{batch}/results?format=csv")).await).unwrap();
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(
        [lines[0], lines[1], lines[3]],
        [
            "Note,Zip,outcome,plan,error,write_status",
            "'@first,02131,succeeded,Plan 1,,unwritten",
            "-5,66666,succeeded,'=HYPERLINK(1),,unwritten"
        ]
    );

    let mut book = calamine::Xlsx::new(Cursor::new(user.bytes(&format!("{batch}/results?format=xlsx")).await)).unwrap();
    let cells = book.worksheet_range("Sheet1").unwrap();
    assert_eq!((&cells[(1, 1)], &cells[(3, 3)]), (&"02131".into(), &"=HYPERLINK(1)".into()));
    assert!(book.worksheet_formula("Sheet1").unwrap().is_empty());

    assert_eq!(user.get(&format!("{workflow}/stats"), 200).await["use_count"], 3);
    let headless = user.request(Method::POST, &format!("{workflow}/batches")).body("postcode\n90210");
    assert_eq!(user.expect(headless, 422).await["code"], "missing_column");
}

#[tokio::test]
async fn five_failures_pause_a_batch_and_only_failed_rows_are_retried() {
    let (user, (site, desk)) = (shared().admin(), portal().await);
    let workflow = teach(&user, &site).await;
    desk.broken.store(true, SeqCst);
    let batch = start(&user, &workflow, "", "zip\n10001\n50001\n50002\n50003\n50004\n50005\n10002\n").await;
    let paused = stopped(&user, &batch).await;
    assert_eq!(counts(&paused), json!(["paused", 7, 1, 5, 0]), "{paused:#}");

    desk.broken.store(false, SeqCst);
    user.post(&format!("{batch}/resume"), json!({}), 202).await;
    assert_eq!(counts(&stopped(&user, &batch).await), json!(["failed", 7, 2, 5, 0]));
    assert_eq!(user.post(&format!("{batch}/retry"), json!({}), 202).await["retried"], 5);
    assert_eq!(counts(&stopped(&user, &batch).await), json!(["succeeded", 7, 7, 0, 0]));
    assert_eq!(looked_up(&site)[7..], ["50001", "50002", "50003", "50004", "50005"]);
    assert!(items(&user.get("/v1/jobs?status=failed", 200).await).is_empty());
}

#[tokio::test]
async fn a_cancelled_batch_resumes_without_the_row_that_may_have_written() {
    let (user, (site, desk)) = (shared().admin(), portal().await);
    let workflow = teach_as_a_write(&user, &site).await;
    *desk.stalls_on.lock().unwrap() = Some("10002".into());
    let batch = start(&user, &workflow, "", r#"[{"zip": "10001"}, {"zip": "10002"}, {"zip": "10003"}]"#).await;
    site.wait_for("/lookup", 3).await;
    assert_eq!(user.post(&format!("{batch}/cancel"), json!({}), 200).await["status"], "cancelled");
    eventually("both rows are cancelled", async || (user.get(&batch, 200).await["cancelled"] == 2).then_some(())).await;

    assert_eq!(user.post(&format!("{batch}/resume"), json!({}), 202).await["skipped"], 1);
    assert_eq!(stopped(&user, &batch).await["succeeded"], 2);
    assert_eq!(looked_up(&site), ["10001", "10002", "10003"]);
}

#[tokio::test]
async fn a_crash_repeats_no_row_and_an_edit_does_not_reach_a_running_batch() {
    let deployment = Deployment::new().migrate();
    let (server, mut doomed, (site, desk)) = (deployment.serve(), deployment.work(&[]), portal().await);
    let user = server.admin();
    let workflow = teach_as_a_write(&user, &site).await;
    *desk.stalls_on.lock().unwrap() = Some("10003".into());
    let batch = start(&user, &workflow, "", "zip\n10001\n10002\n10003\n10004\n10005").await;
    site.wait_for("/lookup", 4).await;
    user.patch(&workflow, json!({"actions": [action("navigate", "", &site.url("/?zip={{zip}}"))]}), 200).await;
    doomed.stop(Signal::SIGKILL);
    let _successor = deployment.work(&[]);

    assert_eq!(counts(&stopped(&user, &batch).await), json!(["failed", 5, 4, 0, 1]));
    assert_eq!(looked_up(&site), ["10001", "10002", "10003", "10004", "10005"]);
    let unsure = user.get(&format!("{batch}/results"), 200).await["items"][2].clone();
    user.post(&format!("/v1/runs/{}/resolve", text(&unsure["run_id"])), json!({"outcome": "succeeded"}), 200).await;
    assert_eq!(user.get(&batch, 200).await["status"], "succeeded");
}

#[tokio::test]
async fn a_batch_takes_its_own_heal() {
    let (user, (site, _)) = (shared().admin(), portal().await);
    let workflow = teach(&user, &site).await;
    site.set("/", r#"<form method="post" action="/lookup"><label>Postal code <input name="zip" class="new"></label><button>Search</button></form>"#);
    let batch = start(&user, &workflow, "?concurrency=3", "zip\n10001\n10002\n10003\n10004").await;
    let ended = stopped(&user, &batch).await;
    assert_eq!((&ended["status"], &ended["workflow_version"]), (&json!("succeeded"), &json!(2)));
    let last = user.get(&format!("{batch}/results"), 200).await["items"][3].clone();
    assert!(user.steps(&json!({"id": last["run_id"]})).await.iter().all(|step| step["healed"] == false));
}

#[tokio::test]
async fn ten_thousand_rows_wait_without_holding_up_another_run() {
    let (user, (site, _)) = (shared().admin(), portal().await);
    let workflow = teach(&user, &site).await;
    let batch =
        start(&user, &workflow, "", &(10_000..20_000).fold("zip".to_owned(), |file, zip| format!("{file}\n{zip}")))
            .await;
    let run =
        user.settled(&user.post(&format!("{workflow}/invoke"), json!({"params": {"zip": "90210"}}), 202).await).await;
    assert_eq!(run["status"], "succeeded");
    let cancelled = user.post(&format!("{batch}/cancel"), json!({}), 200).await;
    assert!(cancelled["total"] == 10_000 && cancelled["cancelled"].as_i64() > Some(9000), "{cancelled}");
}

#[tokio::test]
async fn the_invoke_command_takes_values_or_a_file() {
    let (user, (site, _)) = (shared().admin(), portal().await);
    let name = user.get(&teach(&user, &site).await, 200).await["name"].clone();
    let once = shared().cli(&user, &["invoke", text(&name), "zip=90217", "--json"]).await;
    assert_eq!(serde_json::from_slice::<Value>(&once.stdout).unwrap()["output"]["plan"], "Plan 7");

    let folder = scratch();
    let [rows, out] = ["rows.csv", "out.csv"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    for (file, succeeds) in [("zip\n10001\n", true), ("zip\n10001\nnone\n", false)] {
        std::fs::write(&rows, file).unwrap();
        let output = shared().cli(&user, &["invoke", text(&name), "--rows", &rows, "--out", &out]).await;
        assert_eq!(output.status.success(), succeeds, "{output:?}");
        assert!(
            std::fs::read_to_string(&out)
                .unwrap()
                .starts_with("zip,outcome,plan,error,write_status\n10001,succeeded,Plan 1,,unwritten\n")
        );
    }
}

#[tokio::test]
async fn the_retry_command_runs_a_paused_batch_to_its_end() {
    let (user, (site, desk)) = (shared().admin(), portal().await);
    let workflow = teach(&user, &site).await;
    user.patch(&workflow, json!({"read_only": true}), 200).await;
    desk.broken.store(true, SeqCst);
    let batch = start(&user, &workflow, "?concurrency=1", "zip\n50001\n50002\n50003\n50004\n50005\n10002\n").await;
    let id = batch.rsplit('/').next().unwrap();
    let paused = shared().cli(&user, &["batches", "results", id]).await;
    assert!(String::from_utf8_lossy(&paused.stderr).contains(&format!("`legwork batches retry {id}`")), "{paused:?}");

    desk.broken.store(false, SeqCst);
    let retried = shared().cli(&user, &["batches", "retry", id]).await;
    assert_eq!(String::from_utf8_lossy(&retried.stdout).matches(",succeeded,").count(), 6, "{retried:?}");
    let listed = shared().cli(&user, &["batches", "list"]).await;
    assert!(String::from_utf8_lossy(&listed.stdout).contains(&format!("{id}  succeeded")), "{listed:?}");
}
