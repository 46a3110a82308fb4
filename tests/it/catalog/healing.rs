//! What the catalog makes of real runs: heals, refusals, and edits of what was learned.

use super::*;

fn form(buttons: &str) -> String {
    format!(
        r#"<!doctype html><title>Notes</title><form method="post" action="/notes">
        <label>Note <input name="note"></label>{buttons}</form>"#
    )
}

const FIRST_DESIGN: &str = r#"<button id="save" name="do" value="save">Save note</button>
    <button id="discard" name="do" value="discard">Discard</button>"#;
const SECOND_DESIGN: &str = r#"<div><button class="primary" name="do" value="save">Save this note</button></div>
    <button id="discard" name="do" value="discard">Discard</button>"#;

/// An approved `org` workflow that saves a note, and has run once. Its third step is the click.
struct Notes {
    site: Site,
    admin: Client,
    workflow: Value,
    path: String,
}

impl Notes {
    async fn learned() -> Self {
        let (site, admin) = (Site::showing(&form(FIRST_DESIGN)).await, shared().admin());
        let actions =
            [action("navigate", "", &site.url("/")), action("type", "input", "{{note}}"), action("click", "#save", "")];
        let body = json!({"name": "save_note", "scope": "org", "parameters": [{"name": "note"}], "actions": actions});
        let workflow = admin.post(WORKFLOWS, body, 201).await;
        let notes = Self { path: path_of(&workflow), site, admin, workflow };
        order(&notes.admin, &notes.path, "approve", 200).await;
        save(&notes.admin, &notes.workflow, "succeeded").await;
        notes
    }

    async fn read(&self) -> Value {
        self.admin.get(&self.path, 200).await
    }

    fn posted(&self) -> Vec<String> {
        self.site.received("/notes").iter().map(|request| request.field("do")).collect()
    }
}

async fn save(client: &Client, workflow: &Value, status: &str) {
    let run = client.invoke(workflow, json!({"params": {"note": "Call back"}})).await;
    assert_eq!(run["status"], status, "{run:#}");
}

fn looks(workflow: &Value) -> Value {
    column(&workflow["actions"][2]["elements"], "name")
}

#[tokio::test]
async fn a_members_runs_heal_once_and_a_rollback_rejects_the_heal() {
    let notes = Notes::learned().await;
    let (member, path) = (notes.admin.colleague("member"), &notes.path);
    notes.site.set("/", &form(SECOND_DESIGN));
    futures::future::join_all([(); 3].map(|()| save(&member, &notes.workflow, "succeeded"))).await;
    let healed = notes.read().await;
    assert_eq!(json!([healed["current_version"], healed["visibility"]]), json!([3, "approved"]));
    assert_eq!(looks(&healed), json!(["Save note", "Save this note"]));
    let change = &member.get(&format!("{path}/versions"), 200).await["items"][0];
    assert_eq!(json!([change["change_kind"], change["changed_by_user_id"]]), json!(["heal", member.user_id]));

    order(&notes.admin, path, "rollback/2", 200).await;
    notes.admin.patch(path, json!({"description": "A later edit does not lift it"}), 200).await;
    save(&member, &notes.workflow, "failed").await;
    assert_eq!(notes.posted(), ["save"; 4]);
    let stats = member.get(&format!("{path}/stats"), 200).await;
    assert_eq!(json!([stats["success_count"], stats["failure_count"]]), json!([4, 1]));
    assert_eq!((column(&stats["steps"], "step"), column(&stats["steps"], "refusals")), (json!([3]), json!([1])));
    assert!(stats["steps"][0]["heals"].as_i64() >= Some(1));

    let mut actions = order(&notes.admin, path, "rollback/3", 200).await["actions"].take();
    save(&member, &notes.workflow, "succeeded").await;

    actions.as_array_mut().unwrap().insert(1, action("assert", "", "Note"));
    notes.admin.patch(path, json!({"actions": actions}), 200).await;
    assert_eq!(member.get(&format!("{path}/stats"), 200).await["steps"], json!([]));
}

#[tokio::test]
async fn one_repair_serves_every_installer_whether_or_not_its_fork_has_healed() {
    let notes = Notes::learned().await;
    order(&notes.admin, &notes.path, "marketplace/publish", 200).await;
    let installer = shared().admin().colleague("member");
    let mut forks = Vec::new();
    for _ in 0..3 {
        forks.push(install(&installer, &notes.path, 201).await);
    }
    let [idle, healed, rolled_back] = &forks[..] else { unreachable!() };
    notes.site.set("/", &form(&SECOND_DESIGN.replace("Save this", "Save the")));
    save(&installer, healed, "succeeded").await;
    notes.site.set("/", &form(SECOND_DESIGN));
    save(&installer, rolled_back, "succeeded").await;
    order(&installer, &path_of(rolled_back), "rollback/1", 200).await;
    order(&installer.colleague("admin"), &path_of(rolled_back), "approve", 200).await;

    save(&notes.admin, &notes.workflow, "succeeded").await;
    order(&notes.admin, &notes.path, "marketplace/publish", 200).await;
    let repaired = looks(&notes.read().await);
    assert_eq!(repaired, json!(["Save note", "Save this note"]));
    for (fork, expected) in [(idle, &repaired), (healed, &repaired), (rolled_back, &json!(["Save note"]))] {
        let pulled = order(&installer, &path_of(fork), "upstream/pull", 200).await;
        assert_eq!((&looks(&pulled), text(&pulled["visibility"])), (expected, "approved"));
    }
}

#[tokio::test]
async fn an_edited_target_is_what_the_next_run_acts_on() {
    let notes = Notes::learned().await;
    let mut actions = notes.read().await["actions"].take();
    actions[2]["target"] = json!("#discard");
    notes.admin.patch(&notes.path, json!({"actions": actions}), 200).await;
    save(&notes.admin, &notes.workflow, "succeeded").await;
    assert_eq!(notes.posted(), ["save", "discard"]);
    assert_eq!(looks(&notes.read().await), json!(["Discard"]));
}

#[tokio::test]
async fn an_edited_target_does_not_cost_a_step_the_key_of_its_row() {
    let admin = shared().admin();
    let mut actions = lookup_actions("#zip", ".delete");
    actions[2]["elements"] = json!([{"role": "button", "name": "Delete", "row": ["{{zip}}"]}]);
    let path = create(&admin, "lookup", json!({"actions": actions})).await;
    actions[2]["target"] = json!(".remove");
    assert_eq!(admin.patch(&path, json!({"actions": actions}), 422).await["field"], "actions[2].target");
    actions[2]["target"] = json!("[data-zip='{{zip}}'] .remove");
    assert_eq!(admin.patch(&path, json!({"actions": actions}), 200).await["actions"][2]["elements"], Value::Null);
}

#[tokio::test]
async fn an_edited_target_is_used_under_a_greeting_of_whoever_signed_in() {
    let admin = shared().admin();
    let mut actions = lookup_actions("#zip", ".old");
    actions[1]["only_if"] = json!("signed_out");
    actions[2]["elements"] = json!([{"role": "button", "name": "Search", "section": ["Welcome, {{zip}}"]}]);
    let path = create(&admin, "lookup", json!({"actions": actions})).await;
    actions[2]["target"] = json!(".new");
    assert_eq!(admin.patch(&path, json!({"actions": actions}), 200).await["actions"][2]["elements"], Value::Null);
}
