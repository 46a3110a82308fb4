//! The live view through the API. `console` has it as a person uses it.

use crate::support::*;

const PAGE: &str = r#"<body style="margin: 0"><input aria-label=Note style="width: 300px; height: 40px">
    <button style="position: absolute; left: 0; top: 100px; width: 300px; height: 40px"
        onclick="fetch('/save', {method: 'POST', body: document.querySelector('input').value})">Save</button>"#;

pub struct Viewer {
    response: reqwest::Response,
    heard: String,
}

impl Viewer {
    pub async fn of(client: &Client, path: &str) -> Self {
        let response = client.request(Method::GET, &format!("{path}/live")).send().await.unwrap();
        Self { response: response.error_for_status().unwrap(), heard: String::new() }
    }

    pub async fn wait_for(&mut self, words: &str) {
        while !self.heard.contains(words) {
            let chunk =
                self.response.chunk().await.unwrap().unwrap_or_else(|| panic!("the stream ended without {words}"));
            self.heard += &String::from_utf8_lossy(&chunk);
        }
    }
}

pub fn click(y: u32) -> Vec<Value> {
    ["mouse_down", "mouse_up"].map(|kind| json!({"type": kind, "x": 50, "y": y, "button": 1, "clicks": 1})).into()
}

async fn record(client: &Client, url: &str) -> (String, Viewer) {
    let run = client.post("/v1/runs", json!({"url": url, "driver": "recording"}), 202).await;
    let path = format!("/v1/runs/{}", text(&run["id"]));
    let mut viewer = Viewer::of(client, &path).await;
    viewer.wait_for("image/jpeg").await;
    (path, viewer)
}

async fn save_a_note(client: &Client, path: &str, note: &str) {
    let inputs = [click(20), vec![json!({"type": "insert_text", "text": note})], click(120)].concat();
    client.post(&format!("{path}/live"), json!({"inputs": inputs}), 204).await;
}

#[tokio::test]
async fn a_task_is_taught_through_one_process_in_anothers_browser_and_only_by_its_teacher() {
    let server = Deployment::new().migrate().serve();
    let _worker = server.deployment.work(&[]);
    let (admin, site) = (server.admin(), Site::showing(PAGE).await);
    let teacher = admin.colleague("member");
    let (path, mut viewer) = record(&teacher, &site.url("/")).await;
    for (other, status) in [(&admin, 403), (&admin.colleague("member"), 404), (&server.admin(), 404)] {
        other.get(&format!("{path}/live"), status).await;
        other.post(&format!("{path}/live"), json!({"inputs": click(120)}), status).await;
        other.post(&format!("{path}/finish"), json!({"task": "Mine"}), status).await;
    }
    let local_file = json!({"inputs": [{"type": "navigate", "text": "file:///nowhere"}]});
    teacher.post(&format!("{path}/live"), local_file, 204).await;
    viewer.wait_for("URLs are refused").await;

    save_a_note(&teacher, &path, "Grüße").await;
    assert_eq!(site.wait_for("/save", 1).await[0].body, "Grüße");
    let run = teacher.post(&format!("{path}/finish"), json!({"task": "Save the note Grüße"}), 200).await;
    assert_eq!(
        json!([run["status"], run["task"], run["write_status"]]),
        json!(["succeeded", "Save the note Grüße", "written"])
    );
    teacher.post(&format!("{path}/live"), json!({"inputs": []}), 409).await;
    let pictured = teacher.steps(&run).await.into_iter().filter(|step| !step["screenshot_url"].is_null());
    assert_eq!(pictured.map(|step| step["action"]["action_type"].clone()).collect::<Value>(), json!(["finish"]));

    let replay = teacher.invoke(&teacher.learn(&run).await, json!({"params": {"note": "Hello"}})).await;
    assert_eq!(replay["status"], "succeeded", "{replay:#}");
    assert_eq!(site.received("/save")[1].body, "Hello");
}

#[tokio::test]
async fn a_long_pause_keeps_the_steps_and_a_cancel_tells_of_the_write() {
    let server = Deployment::new().with("LEGWORK_TEACHING_TIMEOUT", "10").up();
    let (client, site) = (server.admin(), Site::showing(PAGE).await);
    let (left, _viewer) = record(&client, &site.url("/")).await;
    save_a_note(&client, &left, "First").await;
    let (cancelled, _viewer) = record(&client, &site.url("/")).await;
    save_a_note(&client, &cancelled, "Second").await;
    site.wait_for("/save", 2).await;
    let run = client.settled(&client.post(&format!("{cancelled}/cancel"), json!({}), 200).await).await;
    assert_eq!(run["error"]["code"], "may_have_written");

    let run = client.settled(&client.get(&left, 200).await).await;
    assert_eq!(json!([run["status"], run["outcome"]]), json!(["succeeded", "unfinished"]));
    let kinds: Value = items(&json!({"items": client.learn(&run).await["actions"]}))
        .iter()
        .map(|it| it["action_type"].clone())
        .collect();
    assert!(kinds.to_string().contains(r#""navigate","type","click""#), "{kinds}");
}

#[tokio::test]
async fn a_run_that_is_watched_sends_its_states() {
    let (client, site) = (shared().admin(), Site::showing(PAGE).await);
    let run = client.begin("Look", &site.url("/")).await;
    let path = format!("/v1/runs/{}", text(&run["id"]));
    let mut viewer = Viewer::of(&client, &path).await;
    let acting = async {
        loop {
            client.act(&run, action("type", "input", "Note")).await;
        }
    };
    tokio::select! { () = viewer.wait_for("image/png") => {}, () = acting => {} }
    client.post(&format!("{path}/live"), json!({"inputs": []}), 409).await;
    client.post(&format!("{path}/cancel"), json!({}), 200).await;
}

#[tokio::test]
async fn a_cancelled_run_shows_no_password_in_its_task() {
    let (client, site) = (shared().admin(), Site::showing("<input type=password aria-label=PIN>").await);
    let run = client.begin("Sign in with hunter2-x", &site.url("/")).await;
    assert_eq!(run["controls"][0]["is_password"], true);
    client.act(&run, action("type", "input", "hunter2-x")).await;
    let cancelled = client.post(&format!("/v1/runs/{}/cancel", text(&run["id"])), json!({}), 200).await;
    assert_eq!(client.settled(&cancelled).await["task"], "Sign in with {{password}}");
}
