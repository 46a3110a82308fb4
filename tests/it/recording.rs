//! `legwork record`, with real input in a real window.

use std::process::Command;

use crate::support::*;

const PASSWORD: &str = "Zq7-marked-secret";

/// A virtual screen, and a hand on its mouse and keyboard.
struct Desk<'a> {
    display: String,
    site: &'a Site,
    _screen: Process,
}

impl<'a> Desk<'a> {
    fn new(site: &'a Site) -> Self {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]);
        let screen = Process::spawn(command, Signal::SIGTERM);
        let began = std::time::Instant::now();
        let number = loop {
            if let Some(number) = screen.log().lines().find_map(|line| line.parse::<u32>().ok()) {
                break number;
            }
            assert!(began.elapsed() < PATIENCE, "Xvfb did not start: {}", screen.log());
            std::thread::sleep(std::time::Duration::from_millis(20));
        };
        Self { display: format!(":{number}"), site, _screen: screen }
    }

    async fn xdotool(&self, words: &str) {
        let mut command = tokio::process::Command::new("xdotool");
        assert!(command.args(words.split(' ')).env("DISPLAY", &self.display).status().await.unwrap().success());
    }

    /// Moves the mouse until the page says that it is over the element.
    async fn point_at(&self, id: &str) {
        let arrivals = || self.site.received("/over").iter().filter(|over| over.field("id") == id).count();
        let before = arrivals();
        eventually(&format!("the pointer is over #{id}"), async || {
            let place = self.site.received("/where").last()?.field(id);
            if !place.is_empty() {
                self.xdotool(&format!("mousemove {place} mousemove_relative 1 0")).await;
            }
            (arrivals() > before).then_some(())
        })
        .await;
    }

    async fn click(&self, id: &str) {
        self.point_at(id).await;
        self.xdotool("click 1").await;
    }
}

async fn hear(recorder: &Process, line: &str) {
    eventually(&format!("the recorder says {line}"), async || recorder.log().contains(line).then_some(())).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_recorded_task_replays_with_other_values_and_never_uploads_its_password() {
    let (server, site) = (shared(), Site::start().await);
    let (client, desk) = (server.admin(), Desk::new(&site));
    // It stands between the recorder and the server, to see all that is uploaded.
    let relay = Site::with({
        let client = client.clone();
        move |request| {
            let path = format!("{}?{}", request.path, request.query);
            let forwarded = client.request(request.method.parse().unwrap(), &path);
            let forwarded = forwarded.header("content-type", "application/json").body(request.body);
            async move {
                let answer = forwarded.send().await.unwrap();
                poem::Response::builder().status(answer.status()).body(answer.bytes().await.unwrap())
            }
        }
    })
    .await;
    let task = format!("Sign in as ada with {PASSWORD} and find the plan of member 4471 in 2025");
    let mut command =
        server.deployment.command(&["record", &site.url("/recording/login.html"), "--learn", "--task", &task]);
    command.env("DISPLAY", &desk.display).env("LEGWORK_URL", &relay.origin).env("LEGWORK_TOKEN", &client.token);
    let mut recorder = Process::spawn(command, Signal::SIGKILL);

    desk.click("user").await;
    desk.xdotool("type adx").await;
    desk.xdotool("key BackSpace a Tab").await;
    desk.xdotool(&format!("type {PASSWORD}")).await;
    desk.xdotool("key Return").await;
    desk.click("audit").await;
    hear(&recorder, "asks").await;
    eventually("the confirm dialog takes a key", async || {
        desk.xdotool("key Return").await;
        tokio::time::sleep(std::time::Duration::from_secs(1)).await;
        recorder.log().contains("dialog").then_some(())
    })
    .await;
    desk.click("member").await;
    desk.xdotool("type 4471").await;
    desk.xdotool("key Tab Down").await;
    desk.click("archived").await;
    desk.click("find").await;
    desk.point_at("plan").await;
    desk.xdotool("key F2").await;
    hear(&recorder, "extract plan").await;
    desk.xdotool("key ctrl+shift+w").await;
    hear(&recorder, "WORKFLOW").await;
    assert!(recorder.wait().success());

    let upload = &relay.received("/v1/runs/import")[0].body;
    assert!(!upload.contains(PASSWORD) && !recorder.log().contains(PASSWORD));
    let recording: Value = serde_json::from_str(upload).unwrap();
    let steps = recording["steps"].as_array().unwrap();
    let told = |step: &Value| {
        let [kind, value] = ["action_type", "value"].map(|field| step["action"][field].as_str().unwrap_or_default());
        format!("{kind} {value}").trim().to_owned()
    };
    assert_eq!(
        steps[1..].iter().map(told).collect::<Vec<_>>().join(", "),
        "type ada, type {{password}}, press Enter, click, dialog accept, type 4471, select 2025, check, click, \
         extract plan, finish"
    );
    assert_eq!(steps[4]["action"]["elements"][0]["frames"], json!(["Audit"]));
    assert_eq!(steps[10]["extracted"], "Gold");

    let workflow = &items(&client.get(WORKFLOWS, 200).await)[0].clone();
    let params = json!({"user": "bo", "password": "another-Secret-9", "member": "9002", "year": "2024"});
    let run = client.invoke(workflow, json!({"params": params})).await;
    assert_eq!((&run["status"], &run["output"]["plan"]), (&json!("succeeded"), &json!("Basic")), "{run:#}");
    let lookup = &site.received("/recording/member.html")[1];
    assert_eq!([lookup.field("member"), lookup.field("year"), lookup.field("archived")], ["9002", "2024", "on"]);
    assert_eq!(site.received("/recording/search.html")[1].field("password"), "another-Secret-9");
    assert_eq!(site.received("/audited").len(), 2);
}

#[tokio::test]
async fn recording_without_a_screen_says_so() {
    let (server, site) = (shared(), Site::start().await);
    let mut command = server.deployment.command(&["record", &site.url("/recording/login.html")]);
    command.env("LEGWORK_URL", &server.url).env("LEGWORK_TOKEN", &server.admin().token);
    let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && said.contains("needs a desktop"), "{said}");
}

#[tokio::test(flavor = "multi_thread")]
async fn gestures_and_the_browsers_own_buttons_become_steps() {
    let (server, site) = (shared(), Site::start().await);
    let (client, desk) = (server.admin(), Desk::new(&site));
    let mut command =
        server.deployment.command(&["record", &site.url("/recording/gestures.html"), "--task", "Tidy up"]);
    command.env("DISPLAY", &desk.display).env("LEGWORK_URL", &server.url).env("LEGWORK_TOKEN", &client.token);
    let mut recorder = Process::spawn(command, Signal::SIGKILL);

    desk.point_at("note").await;
    // Chromium takes two presses within one millisecond for the same one.
    desk.xdotool("click --repeat 2 --delay 15 1").await;
    desk.point_at("card").await;
    desk.xdotool("mousedown 1").await;
    desk.point_at("done").await;
    desk.xdotool("mouseup 1").await;
    desk.point_at("menu").await;
    desk.click("sealed").await;
    desk.click("remarks").await;
    desk.xdotool("key a Return b").await;
    desk.point_at("orders").await;
    desk.xdotool("key shift+F2").await;
    hear(&recorder, "extract rows").await;
    desk.click("away").await;
    desk.point_at("user").await;
    desk.xdotool("key alt+Left").await;
    desk.point_at("note").await;
    desk.xdotool("key ctrl+shift+w").await;
    hear(&recorder, "TASK").await;
    assert!(recorder.wait().success());

    let run = &items(&client.get("/v1/runs", 200).await)[0].clone();
    let told = |step: &Value| {
        let action = &step["action"];
        let words = [&action["action_type"], &action["elements"][0]["name"], &action["drop_element"]["name"]];
        words.into_iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" ")
    };
    let steps = client.steps(run).await;
    assert_eq!(
        steps[1..].iter().map(told).collect::<Vec<_>>().join(", "),
        "double_click A note, drag A card Done, hover Reports, click Yearly, type Remarks, extract, click Away, back, finish"
    );
    assert_eq!(steps[5]["action"]["value"], "a\nb");
}
