//! The main job on a real app: an agent does a task once, and it replays for other values with no model.

use crate::support::model::{ModelServer, element, steps_taken};
use crate::support::*;

const TASK: &str = "Add two todos: 'Buy milk' and 'Wash car', then delete 'Call mom'";

/// Puts three todos in the app's storage, and reports the list that the page shows whenever it changes.
const WITNESS: &str = r#"<script>
  const todos = ["Pay rent", "Call mom", "Feed cat"].map((title, id) => ({ id: id + 1, title, completed: false }));
  localStorage["react-todos"] = localStorage["todos-vuejs"] = JSON.stringify(todos);
  localStorage["todos-vanillajs"] = JSON.stringify({ todos });
  new MutationObserver(() => {
    const shown = [...document.querySelectorAll('#todo-list label')].map((label) => label.textContent).join();
    const report = new XMLHttpRequest();
    report.open("GET", `/shown?${new URLSearchParams({ shown })}`, false);
    if (shown !== window.reported) report.send();
    window.reported = shown;
  }).observe(document, { subtree: true, childList: true, characterData: true });
</script>"#;

/// Knows the shape of the task, and takes the titles and the elements from the prompt.
fn agent(prompt: &str) -> Value {
    let Some((_, task)) = prompt.split_once("Add two todos: ") else { return json!({}) };
    let titles: Vec<_> = task.split('\'').skip(1).step_by(2).take(3).collect();
    let field = element(prompt, &["textbox", "What needs to be done?"]);
    match steps_taken(prompt) {
        step @ (0 | 2) => json!({"action": "TYPE", "element_id": field, "text": titles[step / 2]}),
        1 | 3 => json!({"action": "press", "element_id": field, "text": "Enter"}),
        4 => json!({"action": "CLICK", "element_id": element(prompt, &["button", titles[2]])}),
        _ => json!({"action": "FINISH"}),
    }
}

async fn learn_and_replay(build: &str) {
    let folder = installed("todomvc/package/examples").join(build);
    let page =
        std::fs::read_to_string(folder.join("index.html")).unwrap().replacen("<head>", &format!("<head>{WITNESS}"), 1);
    let site = Site::folder(folder).await;
    site.set("/", &page);
    site.set("/shown", "");
    let shown = || site.received("/shown").last().unwrap().field("shown");
    let model = ModelServer::scripted(agent).await;
    let deployment = model.deployment();
    let server = deployment.up();
    let user = server.admin().colleague("member");

    let submitted = user.post("/v1/runs", json!({"task": TASK, "url": site.url("/")}), 202).await;
    let job = user.get(&format!("/v1/jobs/{}?wait=60", text(&submitted["job_id"])), 200).await;
    let run = user.settled(&submitted).await;
    assert_eq!(
        (&run["status"], &run["driver"], &run["model_calls"]),
        (&json!("succeeded"), &json!("model"), &json!(6)),
        "{run:#}"
    );
    assert_eq!((&job["kind"], &job["status"]), (&json!("agent_run"), &json!("succeeded")));
    assert_eq!(shown(), "Pay rent,Feed cat,Buy milk,Wash car");

    let mut images = Vec::new();
    for step in user.steps(&run).await {
        images.push(user.bytes(text(&step["screenshot_url"])).await);
    }
    assert_eq!(images.len(), 6);
    assert!(images.iter().all(|image| image.starts_with(b"\x89PNG")));
    assert!(images.windows(2).all(|pair| pair[0] != pair[1]), "every state has a picture of its own");

    let workflow = user.learn(&run).await;
    assert!(
        ["Buy milk", "Wash car", "Call mom"].iter().all(|title| !workflow.to_string().contains(title)),
        "{workflow:#}"
    );
    let calls = model.prompts().len();
    let other_task = "Add two todos: 'Walk dog' and 'Read a book', then delete 'Pay rent'";
    let replay = user.submit(json!({"task": other_task, "url": site.url("/")})).await;
    assert_eq!((&replay["status"], &replay["driver"]), (&json!("succeeded"), &json!("workflow")), "{replay:#}");
    assert_eq!(replay["workflow_id"], workflow["id"]);
    assert_eq!(shown(), "Call mom,Feed cat,Walk dog,Read a book");

    let value_for =
        |parameter: &Value| if parameter["type"] == "list" { json!(["Pack", "Ship"]) } else { json!("Feed cat") };
    let params =
        workflow["parameters"].as_array().unwrap().iter().map(|it| (text(&it["name"]).to_owned(), value_for(it)));
    let invoked = user.invoke(&workflow, json!({"params": params.collect::<serde_json::Map<_, _>>()})).await;
    assert_eq!((&invoked["status"], &invoked["model_calls"]), (&json!("succeeded"), &json!(0)), "{invoked:#}");
    assert_eq!(shown(), "Pay rent,Call mom,Pack,Ship");
    assert_eq!(model.prompts().len(), calls);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn the_plain_build() {
    learn_and_replay("vanillajs").await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn the_react_build() {
    learn_and_replay("react").await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn the_vue_build() {
    learn_and_replay("vue").await;
}
