//! Members: inviting and removing them, what their roles allow, and the audit log.

use itertools::Itertools;

use crate::support::*;

const MEMBERS: &str = "/v1/members";

async fn redeem(client: &Client, ticket: &Value, status: u16) -> Value {
    client.with_token("none").post("/v1/console/sign-in", json!({"ticket": ticket}), status).await
}

/// The new member in the console, and their path.
async fn invited(admin: &Client, name: &str, role: &str) -> (Client, String) {
    let member = admin.post(MEMBERS, json!({"name": name, "role": role}), 201).await;
    let key = redeem(admin, &member["invitation"]["ticket"], 201).await;
    let mut client = admin.with_token(text(&key["key"]));
    client.user_id = text(&member["id"]).parse().unwrap();
    (client, format!("{MEMBERS}/{}", text(&member["id"])))
}

async fn workflow(client: &Client, site: &Site, name: &str, scope: &str) -> (Value, String) {
    let made =
        json!({"name": name, "scope": scope, "actions": [action("navigate", "", &site.url(&format!("/{name}")))]});
    site.set(&format!("/{name}"), "<p>Here");
    let workflow = client.post(WORKFLOWS, made, 201).await;
    let path = format!("{WORKFLOWS}/{}", text(&workflow["id"]));
    (workflow, path)
}

#[tokio::test]
async fn a_lesser_key_that_an_admin_makes_is_a_member_of_its_own() {
    let (admin, site) = (shared().admin(), Site::start().await);
    let run = admin.invoke(&workflow(&admin, &site, "mine", "user").await.0, json!({})).await;
    let secret = json!({"value": "tq8-Maple-77", "origins": [site.origin]});
    admin.put("/v1/secrets/portal", secret.clone(), 200).await;
    let own_key = admin.post("/v1/keys", json!({"name": "mine", "role": "admin"}), 201).await;

    let key = admin.post("/v1/keys", json!({"name": "Contractor"}), 201).await;
    let holder = admin.with_token(text(&key["key"]));
    assert_eq!(
        (&key["user_name"], &holder.get("/v1/me", 200).await["name"]),
        (&json!("Contractor"), &json!("Contractor"))
    );
    holder.get(&format!("/v1/runs/{}", text(&run["id"])), 404).await;
    holder.put("/v1/secrets/portal", secret, 403).await;
    holder.delete(&format!("/v1/keys/{}", text(&own_key["id"])), 404).await;

    let same_user = admin.post("/v1/keys", json!({"name": "script", "user_id": admin.user_id}), 201).await;
    admin.with_token(text(&same_user["key"])).delete(&format!("/v1/keys/{}", text(&own_key["id"])), 403).await;
    admin.with_token(text(&own_key["key"])).get("/v1/me", 200).await;
}

#[tokio::test]
async fn removing_a_member_ends_all_their_access_and_stops_or_hands_over_their_schedules() {
    let (admin, site) = (shared().admin(), Site::start().await);
    let (leaver, path) = invited(&admin, "Leaver", "admin").await;
    let (successor, _) = invited(&admin, "Successor", "member").await;
    let key = leaver.post("/v1/keys", json!({"name": "script", "role": "admin"}), 201).await;
    let link = leaver.post("/v1/console/tickets", json!({}), 201).await;
    leaver.post("/v1/webhooks", json!({"url": site.url("/hook"), "events": ["run.ended"]}), 201).await;
    let (nightly, _) = workflow(&leaver, &site, "nightly", "user").await;
    let schedule = leaver.post("/v1/schedules", json!({"workflow_id": nightly["id"], "cron": "0 0 1 1 *"}), 201).await;
    assert_eq!(schedule["user_name"], "Leaver");
    let schedule = format!("/v1/schedules/{}", text(&schedule["id"]));

    successor.delete(&path, 403).await;
    admin.delete(&format!("{path}?hand_over_to={}", leaver.user_id), 422).await;
    leaver.get("/v1/me", 200).await;
    let removed = admin.delete(&path, 200).await;
    assert_eq!((&removed["schedules_stopped"], &removed["webhooks_deleted"]), (&json!(1), &json!(1)));
    leaver.get("/v1/me", 401).await;
    admin.with_token(text(&key["key"])).get("/v1/me", 401).await;
    redeem(&admin, &link["ticket"], 401).await;
    assert_eq!(admin.get(&schedule, 200).await["enabled"], false);
    assert_eq!(admin.patch(&schedule, json!({"enabled": true}), 409).await["code"], "member_removed");
    admin.post("/v1/keys", json!({"name": "back door", "user_id": leaver.user_id}), 409).await;

    admin.delete(&format!("{path}?hand_over_to={}", successor.user_id), 200).await;
    let theirs = successor.patch(&schedule, json!({"cron": "* * * * * *"}), 200).await;
    assert_eq!((&theirs["user_name"], &theirs["enabled"]), (&json!("Successor"), &json!(true)));
    site.wait_for("/nightly", 1).await;
    successor.delete(&schedule, 204).await;
    let found = successor.post(&format!("{WORKFLOWS}/search"), json!({"query": "nightly"}), 200).await;
    assert_eq!(items(&found)[0]["created_by_name"], "Successor");
}

#[tokio::test]
async fn a_removed_members_token_is_refused_until_they_are_invited_again() {
    let admin = shared().admin();
    let member = admin.colleague("member");
    let key = member.post("/v1/keys", json!({"name": "script"}), 201).await;
    let path = format!("{MEMBERS}/{}", member.user_id);
    admin.patch(&path, json!({"role": "admin"}), 200).await;
    assert_eq!(member.get("/v1/me", 200).await["role"], "admin");

    admin.delete(&path, 200).await;
    member.get("/v1/me", 401).await;
    assert_eq!(items(&admin.get("/v1/members?removed=true", 200).await)[0]["id"], json!(member.user_id));
    admin.post(&format!("{path}/invitation"), json!({}), 201).await;
    member.get("/v1/me", 200).await;
    member.with_token(text(&key["key"])).get("/v1/me", 401).await;
}

#[tokio::test]
async fn the_last_admin_stays_and_the_operator_can_issue_a_new_key() {
    let server = shared();
    let command = |args: &[&str]| {
        let output = server.deployment.run(&[&["organizations"], args, &["--json"]].concat());
        serde_json::from_slice::<Value>(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
    };
    let first = command(&["create", "Claims", "--role", "owner"]);
    let (owner, owners_path) =
        (server.admin().with_token(text(&first["key"])), format!("{MEMBERS}/{}", text(&first["user_id"])));
    assert_eq!(owner.delete(&owners_path, 409).await["code"], "last_admin");
    assert_eq!(owner.patch(&owners_path, json!({"role": "member"}), 409).await["code"], "last_admin");

    let (admin, admins_path) = invited(&owner, "Deputy", "admin").await;
    admin.delete(&owners_path, 403).await;
    admin.patch(&owners_path, json!({"role": "member"}), 403).await;
    admin.post(&format!("{owners_path}/invitation"), json!({}), 403).await;
    admin.delete(&format!("/v1/keys/{}", text(&first["id"])), 403).await;
    admin.patch(&admins_path, json!({"role": "owner"}), 403).await;
    owner.patch(&admins_path, json!({"role": "member"}), 200).await;
    admin.get("/v1/audit-log", 403).await;

    owner.delete(&format!("/v1/keys/{}", text(&first["id"])), 204).await;
    let recovered = owner.with_token(text(&command(&["key", text(&first["organization_id"])])["key"]));
    let events = recovered.get("/v1/audit-log?action=key.created", 200).await;
    assert_eq!((&items(&events)[0]["subject_name"], &items(&events)[0]["user_id"]), (&json!("Recovery"), &Value::Null));
    assert!(!server.deployment.run(&["organizations", "key", &uuid::Uuid::new_v4().to_string()]).status.success());
}

#[tokio::test]
async fn a_console_sign_in_expires() {
    let (member, _) = invited(&shared().admin(), "Clerk", "member").await;
    assert!(items(&member.get("/v1/keys", 200).await)[0]["expires_at"].is_string());
    let age = sqlx::query("UPDATE api_keys SET expires_at = expires_at - interval '7 days' WHERE user_id = $1");
    age.bind(member.user_id).execute(&mut shared().deployment.sql().await).await.unwrap();
    member.get("/v1/me", 401).await;
}

#[tokio::test]
async fn the_audit_log_says_who_did_what_and_the_command_line_shows_it() {
    let (server, site) = (shared(), Site::start().await);
    let founder = server.admin();
    let cli = async |client: &Client, args: &[&str]| String::from_utf8(server.cli(client, args).await.stdout).unwrap();
    let (chief, _) = invited(&founder, "Chief", "admin").await;
    let link = cli(&chief, &["members", "invite", "Clerk"]).await;
    let key = redeem(&chief, &json!(link.trim().split_once("#ticket=").unwrap().1), 201).await;
    let clerk = chief.with_token(text(&key["key"]));

    let (shared_one, path) = workflow(&clerk, &site, "lookup", "org").await;
    clerk.patch(&path, json!({"description": "Opens the page"}), 200).await;
    assert_eq!(chief.post(&format!("{path}/approve"), json!({}), 200).await["reviewed_by_name"], "Chief");
    assert_eq!(items(&clerk.get(&format!("{path}/versions"), 200).await)[0]["changed_by_name"], "Clerk");
    clerk.invoke(&shared_one, json!({})).await;
    chief.post(&format!("{path}/marketplace/publish"), json!({}), 200).await;
    chief.post(&format!("{path}/marketplace/unpublish"), json!({}), 200).await;
    assert!(cli(&chief, &["members", "remove", text(&key["user_id"])]).await.starts_with("Removed Clerk."));

    let log = chief.get("/v1/audit-log", 200).await;
    let lines = items(&log)
        .iter()
        .map(|it| ["user_name", "action", "subject_name"].map(|field| it[field].as_str().unwrap_or("")).join(" "));
    let lines = lines.collect_vec();
    for line in [
        "Chief member.added Clerk",
        "Clerk member.signed_in console sign-in",
        "Clerk workflow.created lookup",
        "Clerk workflow.changed lookup",
        "Chief workflow.approved lookup",
        "Clerk run.started lookup",
        "Chief workflow.published lookup",
        "Chief key.revoked console sign-in",
        "Chief member.removed Clerk",
    ] {
        assert!(lines.iter().any(|logged| logged == line), "no {line:?} in {lines:#?}");
    }
    let printed = cli(&chief, &["audit", "--user", text(&key["user_id"])]).await;
    assert!(printed.contains("run.started") && !printed.contains("Chief"), "{printed}");
    assert!(items(&server.admin().get("/v1/audit-log?action=run.started", 200).await).is_empty());
}

#[tokio::test]
async fn nothing_is_published_that_holds_a_secret_a_user_name_or_a_runs_value() {
    let page =
        r#"<label>Firm <input id=firm></label><label>User <input id=user></label><p id=found>Quillfeather Mills</p>"#;
    let (admin, site) = (shared().admin(), Site::showing(page).await);
    admin
        .put(
            "/v1/secrets/portal",
            json!({"value": "tq8-Maple-77", "username": "clerk7", "origins": [site.origin]}),
            200,
        )
        .await;
    let actions = json!([
        action("navigate", "", &site.url("/")),
        action("type", "#firm", "{{firm}}"),
        action("extract", "#found", "owner")
    ]);
    let made = admin
        .post(WORKFLOWS, json!({"name": "look_up", "actions": actions, "parameters": [{"name": "firm"}]}), 201)
        .await;
    let path = format!("{WORKFLOWS}/{}", text(&made["id"]));
    for firm in ["Zorvex Ltd", "Search"] {
        assert_eq!(admin.invoke(&made, json!({"params": {"firm": firm}})).await["status"], "succeeded");
    }
    let publish = format!("{path}/marketplace/publish");
    let vouched = json!({"not_personal": ["description"]});
    for (description, kind) in [
        ("Sign in with TQ8-maple-77 first", "secret"),
        ("Sign in as Clerk7.", "user_name"),
        ("Try it on ZORVEX ltd", "run_value"),
        ("Finds quillfeather mills", "run_value"),
    ] {
        admin.patch(&path, json!({"description": description}), 200).await;
        let findings = admin.get(&format!("{path}/marketplace/preview"), 200).await["findings"].take();
        assert_eq!(findings, json!([{"path": "description", "kind": kind}]));
        assert_eq!(admin.post(&publish, json!({}), 422).await["field"], "description");
        admin.post(&publish, vouched.clone(), if kind == "run_value" { 200 } else { 422 }).await;
    }
    admin.patch(&path, json!({"description": "Search for a firm"}), 200).await;
    admin.post(&publish, json!({}), 200).await;

    let signs_in = json!({"action_type": "type", "target": "#user", "value": "admin", "only_if": "signed_out"});
    admin.patch(&path, json!({"actions": [actions[0], signs_in, actions[1]]}), 200).await;
    assert_eq!(admin.post(&publish, json!({}), 422).await["field"], "actions[1].value");
    admin.post(&format!("{path}/marketplace/unpublish"), json!({}), 200).await;
}
