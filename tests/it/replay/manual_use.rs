//! A person uses a stuck replay's page in the live view, and hands it back.

use std::sync::atomic::{AtomicBool, Ordering};

use super::*;
use crate::live::{Viewer, click};

const PAYMENT: &str = r#"<style>body > * { position: absolute; left: 0; top: 0; width: 300px; height: 40px; margin: 0 }</style>
    <input id=payee aria-label=Payee value=Someone style="top: 100px">
    <button id=pay style="top: 200px" onclick="send(JSON.stringify({payee: payee.value})).then(() => say('Saved'))">Pay</button>"#;
/// The field shows only once the slider has been dragged to its end.
const CAPTCHA: &str = r#"<canvas id=slider style="top: 300px"></canvas><script>
    payee.hidden = true;
    let from;
    slider.onmousedown = (event) => { from = event.x };
    slider.onmouseup = (event) => { if (event.x - from > 150) send("solved", "/ask").then(() => { payee.hidden = false }) }</script>"#;

async fn use_page(client: &Client, run: &Value, inputs: Vec<Value>) {
    client.post(&format!("/v1/runs/{}/live", text(&run["id"])), json!({"inputs": inputs}), 204).await;
}

async fn viewer_of(client: &Client, run: &Value) -> Viewer {
    assert_eq!(run["status"], "waiting", "{run:#}");
    let mut viewer = Viewer::of(client, &format!("/v1/runs/{}", text(&run["id"]))).await;
    viewer.wait_for("image/png").await;
    viewer
}

#[tokio::test]
async fn a_person_solves_a_captcha_and_cannot_double_the_write() {
    let actions = json!([action("type", "#payee", "Ann Lee"), action("click", "#pay", "")]);
    let mut lesson = Lesson::demonstrated(PAYMENT, "Pay Ann Lee", &actions).await;
    lesson.show(&format!("{PAYMENT}{CAPTCHA}"));
    let mut request = lesson.request(&["Bo Chen"]);
    request["on_stuck"] = json!("wait");
    let (client, run) = (&lesson.client, lesson.client.invoke(&lesson.workflow, request).await);
    let mut viewer = viewer_of(client, &run).await;

    let drag = [("mouse_down", 20), ("mouse_move", 150), ("mouse_up", 280)];
    let drag = drag.map(|(kind, x)| json!({"type": kind, "x": x, "y": 320, "button": 1, "clicks": 1}));
    use_page(client, &run, drag.into()).await;
    assert_eq!(lesson.site.wait_for("/ask", 1).await[0].body, "solved");
    use_page(client, &run, click(220)).await;
    viewer.wait_for("the workflow's own step").await;

    let run = client.act(&run, json!({"action_type": "wait"})).await;
    assert_eq!(json!([run["status"], run["offers_branch"]]), json!(["succeeded", false]), "{run:#}");
    assert_eq!(lesson.deeds(), [r#"{"payee":"Bo Chen"}"#]);
    assert_eq!(client.get(&lesson.path(""), 200).await["current_version"], 1);
}

#[tokio::test]
async fn a_login_that_wanted_a_captcha_is_typed_again_and_saved() {
    const LOGIN: &str = r#"<form method=post action=/session><input id=user name=user aria-label=Username>
        <input id=password name=password type=password aria-label=Password><button id=enter>Sign in</button></form>"#;
    const TICK: &str = r#"<p role=alert class=error>Sign-in failed</p>
        <canvas style="position: absolute; left: 0; top: 200px" onclick="fetch('/solved')"></canvas>"#;
    let wants_captcha = Arc::new(AtomicBool::new(false));
    let wanted = wants_captcha.clone();
    let site = Site::with(move |request| {
        std::future::ready(match request.path.as_str() {
            "/solved" => html(wanted.swap(false, Ordering::SeqCst).to_string()),
            "/session" if wanted.load(Ordering::SeqCst) => html(format!("{LOGIN}{TICK}")),
            "/session" => Redirect::see_other("/").with_header("set-cookie", "in=1").into_response(),
            _ if request.header("cookie") == "in=1" => html("<dl><dt>Balance<dd id=balance>12.50</dl>"),
            _ => html(LOGIN),
        })
    });
    let (client, site) = (shared().admin(), site.await);
    let actions = json!([
        action("type", "#user", "hlund"),
        action("type", "#password", "tall-Otter-58"),
        action("click", "#enter", ""),
        action("extract", "#balance", "balance"),
    ]);
    let workflow = client.learn(&client.demonstrate("Read the balance", &site.url("/"), actions).await).await;
    let params = json!({"username": "hlund", "password": "tall-Otter-58"});
    wants_captcha.store(true, Ordering::SeqCst);
    let run = client.invoke(&workflow, json!({"params": params, "on_stuck": "wait"})).await;
    assert_eq!(run["last_error"]["code"], "login_refused", "{run:#}");
    let _viewer = viewer_of(&client, &run).await;
    use_page(&client, &run, click(220)).await;
    site.wait_for("/solved", 1).await;
    let run = client.act(&run, json!({"action_type": "wait"})).await;
    assert_eq!(json!([run["output"]["balance"], run["subject"]]), json!(["12.50", "hlund"]), "{run:#}");

    assert_eq!(client.invoke(&workflow, json!({"params": params})).await["status"], "succeeded");
    let passwords: Vec<_> = site.received("/session").iter().map(|request| request.field("password")).collect();
    assert_eq!(passwords, ["tall-Otter-58"; 3]);
    let login = &client.get("/v1/logins", 200).await["items"][0];
    assert!(login["refused_at"].is_null() && text(&login["account"]).starts_with("hlund, {{"), "{login}");
    assert_eq!(client.colleague("member").get("/v1/logins", 200).await["items"][0]["account"], Value::Null);
}
