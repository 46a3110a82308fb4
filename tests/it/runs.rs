//! Runs through the `caller` driver: their steps, evidence and ends.

use std::io::{Cursor, Read};

use crate::support::*;

const PROJECTS: &str = r#"<!doctype html><title>Projects</title><h1>Projects</h1>
<button onclick="document.querySelector('dialog').showModal()">New project</button>
<dialog aria-label="Create a project"><form method="post" action="/projects">
<label>Name <input name="name"></label><button>Create</button></form></dialog>"#;

fn run_path(run: &Value, rest: &str) -> String {
    format!("/v1/runs/{}{rest}", text(&run["id"]))
}

async fn create_project(user: &Client, site: &Site, name: &str) -> Value {
    let mut run = user.begin(&format!("Create a project named '{name}'"), &site.url("/")).await;
    for (action_type, line, value) in
        [("click", "\"New project\"", None), ("type", "textbox", Some(name)), ("click", "\"Create\"", None)]
    {
        let id = element_id(text(&run["observation"]), line);
        run = user.act(&run, json!({"action_type": action_type, "element_id": id, "value": value})).await;
    }
    user.act(&run, json!({"action_type": "finish", "value": "created"})).await
}

#[tokio::test]
async fn every_state_is_captured_and_those_without_a_url_are_marked() {
    let (user, site) = (shared().admin(), Site::showing(PROJECTS).await);
    let run = create_project(&user, &site, "Apollo").await;
    assert_eq!(
        (&run["status"], &run["driver"], &run["output"]),
        (&json!("succeeded"), &json!("caller"), &json!({"answer": "created"}))
    );
    assert_eq!(site.received("/projects")[0].field("name"), "Apollo");

    let mut dataset = zip::ZipArchive::new(Cursor::new(user.bytes(&run_path(&run, "/dataset")).await)).unwrap();
    let manifest: Value = serde_json::from_reader(dataset.by_name("manifest.json").unwrap()).unwrap();
    let states = manifest["states"].as_array().unwrap();
    let column = |pointer: &str| states.iter().map(|state| state.pointer(pointer).unwrap().clone()).collect::<Value>();
    assert_eq!(column("/action/action_type"), json!(["click", "type", "click", "finish"]));
    assert_eq!(column("/has_own_url"), json!([true, false, false, true]));
    assert!(states[1]["changes"].to_string().contains("Create a project"), "{manifest:#}");
    for (state, step) in states.iter().zip(user.steps(&run).await) {
        let mut image = Vec::new();
        dataset.by_name(text(&state["image"])).unwrap().read_to_end(&mut image).unwrap();
        assert!(image.starts_with(b"\x89PNG") && image == user.bytes(text(&step["screenshot_url"])).await);
    }

    let events = String::from_utf8(user.bytes(&run_path(&run, "/events")).await).unwrap();
    assert_eq!((events.matches("event: step").count(), events.matches("event: status").count()), (4, 1));
}

#[tokio::test]
async fn a_failed_action_comes_back_with_its_reason_and_the_run_goes_on() {
    let (user, site) = (shared().admin(), Site::showing(PROJECTS).await);
    let run = user.begin("Look around", &site.url("/")).await;
    for (action, code) in [
        (json!({"action_type": "click", "element_id": 987_654}), "unknown_element"),
        (json!({"action_type": "click"}), "invalid_action"),
        (action("navigate", "", "{{nothing}}"), "unknown_value"),
    ] {
        let run = user.attempt(&run, action).await;
        assert_eq!((&run["status"], &run["last_error"]["code"]), (&json!("waiting"), &json!(code)), "{run:#}");
    }
    user.post(&run_path(&run, "/actions"), json!({"action_type": "dance"}), 422).await;
    user.act(&run, action("assert", "h1", "Projects")).await;
    user.act(&run, action("finish", "", "")).await;
    assert_eq!(user.post(&run_path(&run, "/actions"), action("finish", "", ""), 409).await["code"], "not_waiting");
}

#[tokio::test]
async fn an_element_is_found_again_after_a_render_and_a_reused_node_is_not_trusted() {
    let site = Site::showing(
        r#"<!doctype html><ul></ul><script>
        const list = document.querySelector("ul");
        list.innerHTML = ["Alpha", "Beta", "Gamma"].map((name) => `<li><span>${name}</span> <button>Delete</button></li>`).join("");
        list.onclick = (event) => fetch("/deleted", { method: "POST", body: "name=" + event.target.previousElementSibling.textContent });
        const poll = setInterval(async () => {
          const order = await (await fetch("/order")).text();
          if (order === "rebuild") list.innerHTML = list.innerHTML;
          if (order === "shift") list.querySelectorAll("span").forEach((span, i) => (span.textContent = ["Gamma", "Alpha", "Beta"][i]));
          if (order === "rebuild" || order === "shift") await fetch("/did-" + order);
        }, 700);
        </script>"#,
    )
    .await;
    let user = shared().admin();
    let mut run = user.begin("Delete Beta twice", &site.url("/")).await;
    for (count, order) in [(1, "rebuild"), (2, "shift")] {
        let observation = text(&run["observation"]);
        let from_its_line = observation[..observation.find("Beta").unwrap()].rfind('\n').unwrap();
        let id = element_id(&observation[from_its_line..], "Delete");
        site.set("/order", order);
        site.wait_for(&format!("/did-{order}"), 1).await;
        site.set("/order", "");
        run = user.act(&run, json!({"action_type": "click", "element_id": id})).await;
        assert_eq!(site.wait_for("/deleted", count).await[count - 1].field("name"), "Beta");
    }
    user.act(&run, action("finish", "", "")).await;
}

#[tokio::test]
async fn evidence_is_encrypted_private_to_author_and_admins_and_can_be_erased() {
    let server = Deployment::new().up();
    let (admin, site) = (server.admin(), Site::showing(PROJECTS).await);
    let author = admin.colleague("member");
    let run = create_project(&author, &site, "Zanzibar").await;
    let workflow = author.learn(&run).await;
    let name = text(&workflow["parameters"][0]["name"]);
    let replay = author.invoke(&workflow, json!({"params": {name: "Timbuktu"}})).await;
    assert_eq!(site.received("/projects")[1].field("name"), "Timbuktu");
    assert!(run["evidence_expires_at"].is_null() && replay["evidence_expires_at"].is_string());
    for needle in ["Zanzibar", "Timbuktu", "PNG\r\n"] {
        assert_eq!(server.places_holding(needle).await, Vec::<String>::new());
    }

    let log = server.process.log();
    let ended = log.lines().find(|line| line.contains("the run has ended")).unwrap();
    assert!(
        serde_json::from_str::<Value>(ended).is_ok()
            && ["id", "job_id"].iter().all(|id| ended.contains(text(&run[id])))
    );
    assert!(log.contains(r#""request_id":"#));

    admin.get(&run_path(&run, "/steps"), 200).await;
    for outsider in [admin.colleague("member"), admin.colleague("operator"), server.admin()] {
        for rest in ["", "/steps", "/steps/1/screenshot", "/dataset", "/events"] {
            outsider.get(&run_path(&run, rest), 404).await;
        }
        assert!(items(&outsider.get("/v1/runs", 200).await).is_empty());
    }
    assert_eq!(items(&author.get("/v1/runs?status=succeeded", 200).await).len(), 2);

    author.delete(&run_path(&run, "/evidence"), 204).await;
    let expire = sqlx::query("UPDATE runs SET evidence_expires_at = now() WHERE evidence_expires_at IS NOT NULL");
    expire.execute(&mut server.deployment.sql().await).await.unwrap();
    let _sweeper = server.deployment.work(&["--queues", "agent_run"]);
    for run in [run, replay] {
        let erased = eventually("the evidence is erased", async || {
            Some(author.get(&run_path(&run, ""), 200).await).filter(|run| run["evidence_erased"] == true)
        })
        .await;
        assert_eq!((&erased["status"], &erased["task"]), (&json!("succeeded"), &Value::Null));
        assert!(author.steps(&run).await.is_empty());
    }
    assert_eq!(files_below(&server.deployment.data_dir().join("files")), Vec::<std::path::PathBuf>::new());
}

#[tokio::test]
async fn a_run_left_waiting_times_out_and_frees_its_slot() {
    let server = Deployment::new().with("LEGWORK_CALLER_TIMEOUT", "1").with("LEGWORK_RUN_CONCURRENCY", "1").up();
    let (user, site) = (server.admin(), Site::showing(PROJECTS).await);
    let request = json!({"task": "Wait", "url": site.url("/"), "driver": "caller"});
    for run in [user.post("/v1/runs", request.clone(), 202).await, user.post("/v1/runs", request, 202).await] {
        let job = user.get(&format!("/v1/jobs/{}?wait=60", text(&run["job_id"])), 200).await;
        assert_eq!(job["status"], "failed");
        assert_eq!(user.settled(&run).await["error"]["code"], "caller_timeout");
    }
}

#[tokio::test]
async fn a_run_ends_at_its_deadline() {
    let server = Deployment::new().with("LEGWORK_RUN_TIMEOUT", "1").up();
    let site = Site::with(|_| std::future::pending()).await;
    let run = server.admin().submit(json!({"task": "Wait", "url": site.url("/"), "driver": "caller"})).await;
    assert_eq!(run["error"]["code"], "run_timeout");
}

#[tokio::test]
async fn cancel_stops_a_page_that_is_loading() {
    let (user, site) = (shared().admin(), Site::with(|_| std::future::pending()).await);
    let run = user.post("/v1/runs", json!({"task": "Wait", "url": site.url("/"), "driver": "caller"}), 202).await;
    site.wait_for("/", 1).await;
    user.post(&run_path(&run, "/cancel"), json!({}), 200).await;
    assert_eq!(user.settled(&run).await["status"], "cancelled");
    assert_eq!(user.get(&format!("/v1/jobs/{}", text(&run["job_id"])), 200).await["status"], "cancelled");
}

#[tokio::test]
async fn bad_submissions_are_named_and_no_model_says_which_key_to_set() {
    let user = shared().admin();
    for (request, field) in [
        (json!({"task": " ", "url": "https://portal.example/"}), "task"),
        (json!({"task": "t", "url": "portal.example"}), "url"),
        (json!({"task": "t", "url": "file:///nothing"}), "url"),
        (json!({"task": "t", "url": "https://portal.example/", "max_steps": 0}), "max_steps"),
        (json!({"task": "t", "url": "https://portal.example/", "driver": "robot"}), "driver"),
    ] {
        assert_eq!(user.post("/v1/runs", request, 422).await["field"], field);
    }
    let run = user.submit(json!({"task": "Anything", "url": Site::start().await.url("/")})).await;
    assert!(run["error"]["code"] == "no_model" && text(&run["error"]["message"]).contains("OPENAI_API_KEY"), "{run:#}");
}

#[tokio::test]
async fn the_run_command_replays_a_learned_task_and_saves_its_screenshots() {
    let (user, site) = (shared().admin(), Site::showing(PROJECTS).await);
    let run = user
        .submit(
            json!({"task": "Create a project named 'Apollo'", "url": site.url("/"), "driver": "caller", "learn": true}),
        )
        .await;
    for step in
        [action("click", "text/New project", ""), action("type", "input", "Apollo"), action("click", "form button", "")]
    {
        user.act(&run, step).await;
    }
    let run = user.act(&run, action("finish", "", "")).await;
    user.get(&format!("/v1/jobs/{}?wait=60", text(&run["synthesis_job_id"])), 200).await;

    let output = shared().cli(&user, &["run", "Create a project named 'Gemini'", "--url", &site.url("/")]).await;
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("Gemini"), "{output:?}");
    assert_eq!(site.received("/projects")[1].field("name"), "Gemini");
    assert_eq!(files_below(&shared().deployment.folder().join("screenshots/create_a_project_named_gemini")).len(), 5);

    let output = shared().cli(&user, &["run", "Something else", "--url", &site.url("/"), "--json"]).await;
    assert!(!output.status.success());
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["error"]["code"], "no_model");
}

#[test]
fn the_demo_heals_and_holds_back_a_click_with_no_key_and_leaves_the_users_stores_alone() {
    let deployment = Deployment::bare().with("LEGWORK_DATABASE_URL", "not to be read");
    let output = deployment.run(&["demo"]);
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{output:?}");
    for expected in ["No model key is set", "plan: Standard", "plan: Premium", "balance: $48.50", "(not_found)"] {
        assert!(said.contains(expected), "no {expected:?} in:\n{said}");
    }
    let (before, redesigned) = said.split_once("The portal is redesigned").unwrap();
    let (healed, trapped) = redesigned.split_once("set a trap").unwrap();
    assert!(!before.contains("(healed)"), "{said}");
    for expected in ["(healed)", "with 0 model calls", "plan: Basic", r#"is now button "Look up a customer""#] {
        assert!(healed.contains(expected), "no {expected:?} in:\n{healed}");
    }
    let (refusal, records) = trapped.split_once("The portal's own record").unwrap();
    assert!(refusal.contains("(write_blocked)"), "{refusal}");
    let writes: Vec<_> = records.lines().map(str::trim).filter(|line| line.starts_with("customer=")).collect();
    assert_eq!(writes, ["customer=C-1001&do=remind", "customer=C-1002&do=remind"]);
    assert!(files_below(&deployment.folder().join("screenshots")).len() >= 30);
    assert!(!deployment.data_dir().exists());
}

#[test]
fn a_missing_chromium_is_named_with_its_install_command() {
    let output = Deployment::new().with("LEGWORK_CHROMIUM", "/no/such/browser").run(&["up"]);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        !output.status.success() && said.contains("not found at /no/such/browser") && said.contains("install"),
        "{said}"
    );
}

#[tokio::test]
async fn a_wait_for_a_run_that_learns_lasts_until_its_workflow_is_saved() {
    let server = Deployment::new().up();
    let (user, operator, site) = (server.admin(), server.operator(), Site::showing(PROJECTS).await);
    operator.post("/v1/queues/synthesis/pause", json!({}), 200).await;
    let task = |name: &str| format!("Create a project named '{name}'");
    let run =
        user.submit(json!({"task": task("Apollo"), "url": site.url("/"), "driver": "caller", "learn": true})).await;
    for step in [
        action("click", "text/New project", ""),
        action("type", "input", "Apollo"),
        action("click", "form button", ""),
        action("finish", "", ""),
    ] {
        user.act(&run, step).await;
    }

    let (briefly, patiently) = (run_path(&run, "?wait=1"), run_path(&run, "?wait=60"));
    let (saved, ()) = tokio::join!(user.get(&patiently, 200), async {
        let unsaved = user.get(&briefly, 200).await;
        assert_eq!(json!([unsaved["status"], unsaved["workflow_id"]]), json!(["succeeded", null]));
        operator.post("/v1/queues/synthesis/resume", json!({}), 200).await;
    });
    assert!(saved["workflow_id"].is_string(), "{saved:#}");
    let replayed = user.submit(json!({"task": task("Gemini"), "url": site.url("/")})).await;
    assert_eq!(replayed["workflow_id"], saved["workflow_id"], "{replayed:#}");
    assert_eq!(site.received("/projects")[1].field("name"), "Gemini");

    user.delete(&format!("/v1/jobs/{}", text(&saved["synthesis_job_id"])), 204).await;
    assert_eq!(user.get(&patiently, 200).await["status"], "succeeded");
}
