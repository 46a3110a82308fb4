//! A retry does not repeat the writes of the turns that are finished.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::branches::Portal;
use super::*;

const CLAIMS: [(&str, &str); 4] = [("C-101", "Aetna"), ("C-102", "Cigna"), ("C-103", "Humana"), ("C-104", "Aetna")];

/// Claims that stay in their list and count their reminders. While it is down, C-103 has no page.
async fn claims(is_down: Arc<AtomicBool>) -> Portal {
    let reminded = Mutex::new(Vec::new());
    Portal::of(move |request| {
        let (id, mut reminded) = (request.field("id"), reminded.lock().unwrap());
        Some(match request.path.as_str() {
            "/claim" if id == "C-103" && is_down.load(SeqCst) => return None,
            "/claim" => format!(
                "<h1>Claim {id}</h1><dl><dt>Amount<dd id=due>${}.00</dl><form method=post action=/save>
                 <input type=hidden name=id value={id}><button id=remind>Remind</button></form>",
                &id[2..]
            ),
            "/save" => {
                reminded.push(id);
                "<p role=status>Reminder sent</p><a id=list href=/>All claims</a>".to_owned()
            }
            _ => {
                let rows = CLAIMS.map(|(id, payer)| {
                    let count = reminded.iter().filter(|own| *own == id).count();
                    format!("<tr><td>{id}<td>{payer}<td>{count}<td><a id={id} href=/claim?id={id}>Open</a>")
                });
                format!(
                    "<form action=/claim><label>Claim <input id=q name=id></label><button id=find>Find</button></form>
                     <form method=post action=/save><input type=hidden name=id value=new><button id=new>New letter</button></form>
                     <table><tr><th>Number<th>Payer<th>Reminders<th>Action{}</table>",
                    rows.concat()
                )
            }
        })
    })
    .await
}

fn remind() -> [Value; 3] {
    [action("extract", "#due", "amount"), action("click", "#remind", ""), action("click", "#list", "")]
}

/// Fails at C-103, and is retried once that is back. Gives the run, and the ids that the retry wrote.
async fn fail_and_retry(
    portal: &Portal,
    is_down: &AtomicBool,
    workflow: &Value,
    params: Value,
) -> (Value, Vec<String>) {
    is_down.store(true, SeqCst);
    let run = portal.client.invoke(workflow, json!({"params": params})).await;
    assert!(text(&run["error"]["message"]).contains("turn 3 (C-103"), "{run}\n{workflow}");
    is_down.store(false, SeqCst);
    let before = portal.site.received("/save").len();
    portal.client.post(&format!("/v1/jobs/{}/retry", text(&run["job_id"])), json!({"force": true}), 202).await;
    let run = portal.client.settled(&portal.client.get(&format!("/v1/runs/{}", text(&run["id"])), 200).await).await;
    assert_eq!(run["status"], "succeeded", "{run}");
    (run, portal.site.received("/save").iter().skip(before).map(|write| write.field("id")).collect())
}

fn all_amounts() -> Value {
    CLAIMS.map(|(id, _)| json!({"amount": format!("${}.00", &id[2..])})).into()
}

#[tokio::test]
async fn a_retry_passes_over_the_rows_that_are_finished() {
    let is_down = Arc::<AtomicBool>::default();
    let portal = claims(is_down.clone()).await;
    let visits = CLAIMS.map(|(id, _)| [&[action("click", &format!("#{id}"), "")][..], &remind()].concat());
    let workflow = portal.learn(&[("Send a reminder for every claim", json!(visits.concat()))]).await;
    let (run, written) = fail_and_retry(&portal, &is_down, &workflow, json!({})).await;
    assert_eq!(json!([written, run["output"]["records"]]), json!([["C-103", "C-104"], all_amounts()]));
}

async fn over_a_list(first: &[Value], is_a_block: bool) -> (Value, Vec<String>) {
    let is_down = Arc::<AtomicBool>::default();
    let portal = claims(is_down.clone()).await;
    let mut body = [&[action("type", "#q", "{{id}}"), action("click", "#find", "")][..], &remind()].concat();
    if is_a_block {
        body.insert(0, json!({"action_type": "for_each", "value": "{{ids}}", "item": "id"}));
        body.push(json!({"action_type": "end"}));
    } else {
        body.iter_mut().for_each(|step| step["repeat"] = json!({"for_each": {"list": "ids", "item": "id"}}));
    }
    let actions = [&[action("navigate", "", &portal.site.url("/"))], first, &body].concat();
    let definition = json!({"name": "remind", "parameters": [{"name": "ids", "type": "list"}], "actions": actions});
    let workflow = portal.client.post(WORKFLOWS, definition, 201).await;
    fail_and_retry(&portal, &is_down, &workflow, json!({"ids": CLAIMS.map(|(id, _)| id)})).await
}

#[tokio::test]
async fn a_retry_passes_over_the_items_that_are_finished() {
    for (run, written) in join_all([true, false].map(|is_a_block| over_a_list(&[], is_a_block))).await {
        assert_eq!(json!([written, run["output"]["records"]]), json!([["C-103", "C-104"], all_amounts()]));
    }
}

#[tokio::test]
async fn a_retry_that_opens_a_new_order_gives_it_every_line() {
    let (_, written) = over_a_list(&[action("click", "#new", ""), action("click", "#list", "")], true).await;
    assert_eq!(written, ["new", "C-101", "C-102", "C-103", "C-104"]);
}
