//! Secrets and saved logins, on a portal that counts its sign-ins.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use chrono::{DateTime, Utc};
use poem::web::Redirect;
use poem::{IntoResponse, Response};

use crate::support::*;

const PASSWORD: &str = "m@rked-Secret 7731";
const SEED: &str = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";
const PERIOD: u64 = 2;

#[derive(Default)]
struct Accounts {
    asks_for_code: bool,
    password: String,
    sessions: HashSet<String>,
    used_codes: HashSet<String>,
}

struct Portal {
    site: Site,
    accounts: Arc<Mutex<Accounts>>,
}

fn recent_codes() -> Vec<String> {
    let seed = totp_rs::Secret::try_from_base32(SEED).unwrap();
    let totp = totp_rs::Builder::new().with_secret(seed).with_step_duration(PERIOD).build_noncompliant();
    (0..15).map(|back| totp.generate(jsonwebtoken::get_current_timestamp() - back * PERIOD).to_string()).collect()
}

fn respond(accounts: &mut Accounts, request: &Received) -> Response {
    let code_field = if accounts.asks_for_code {
        r#"<label>Code <input name="code" autocomplete="one-time-code"></label>"#
    } else {
        ""
    };
    let login = |message: &str| {
        html(format!(
            r#"<!doctype html><title>Sign in</title>{message}<form method="post" action="/login">
            <label>User name <input name="user"></label><label>Password <input name="password" type="password"></label>
            {code_field}<button>Sign in</button></form>"#
        ))
    };
    if request.path == "/login" {
        let code = request.field("code");
        let code_fits = !accounts.asks_for_code || (recent_codes().contains(&code) && accounts.used_codes.insert(code));
        if request.field("password") != accounts.password || !code_fits {
            return login(r#"<p role="alert">Wrong user name or password</p>"#);
        }
        let session = format!("session={}.{}", request.field("user"), uuid::Uuid::new_v4());
        accounts.sessions.insert(session.clone());
        return Redirect::see_other("/").with_header("set-cookie", format!("{session}; HttpOnly")).into_response();
    }
    if !accounts.sessions.contains(request.header("cookie")) {
        return login("");
    }
    let found = match request.field("member") {
        member if member.is_empty() => String::new(),
        member => {
            format!("<dl><dt>Member</dt><dd>{member}</dd><dt>Plan</dt><dd id=plan>Plan {}</dd></dl>", member.len())
        }
    };
    html(format!(
        r#"<!doctype html><title>Members</title><form action="/members"><label>Member ID <input name="member"></label>
        <button>Search</button></form>{found}"#
    ))
}

impl Portal {
    async fn start(asks_for_code: bool) -> Self {
        let accounts =
            Arc::new(Mutex::new(Accounts { asks_for_code, password: PASSWORD.into(), ..Accounts::default() }));
        let shared = accounts.clone();
        Self {
            site: Site::with(move |request| std::future::ready(respond(&mut shared.lock().unwrap(), &request))).await,
            accounts,
        }
    }

    async fn store(&self, user: &Client, name: &str, kind: &str, value: &str) {
        user.put(
            &format!("/v1/secrets/{name}"),
            json!({"kind": kind, "value": value, "origins": [self.site.origin]}),
            200,
        )
        .await;
    }

    /// Learns a lookup from a demonstration that signs in with these values.
    async fn teach(&self, user: &Client, password: &str, code: Option<&str>) -> Value {
        let mut actions = vec![action("type", "[name=user]", "clerk"), action("type", "[name=password]", password)];
        actions.extend(code.map(|code| action("type", "[name=code]", code)));
        actions.extend([
            action("click", "button", ""),
            action("type", "[name=member]", "M-100"),
            action("click", "button", ""),
            action("extract", "#plan", "plan"),
        ]);
        user.learn(&user.demonstrate("Look up member M-100", &self.site.url("/"), json!(actions)).await).await
    }

    fn sign_ins(&self) -> usize {
        self.site.received("/login").len()
    }

    fn expire_sessions(&self) {
        self.accounts.lock().unwrap().sessions.clear();
    }
}

fn lookup(workflow: &Value, clerk: &str, member: &str) -> Value {
    let plain = workflow["parameters"].as_array().unwrap().iter().filter(|parameter| parameter["secret"] == false);
    let params = plain
        .map(|parameter| text(&parameter["name"]))
        .map(|name| (name.to_owned(), json!(if name.contains("member") { member } else { clerk })));
    json!({"params": params.collect::<serde_json::Map<_, _>>()})
}

#[tokio::test]
async fn runs_share_one_sign_in_until_it_expires_and_never_reuse_a_code() {
    let (user, portal) = (shared().admin(), Portal::start(true).await);
    portal.store(&user, "portal_password", "password", PASSWORD).await;
    portal.store(&user, "portal_code", "totp", &format!("otpauth://totp/portal?secret={SEED}&period={PERIOD}")).await;
    let workflow = portal.teach(&user, "{{portal_password}}", Some("{{portal_code}}")).await;

    for expected_sign_ins in [2, 3] {
        let members = ["M-1", "M-22", "M-333", "M-4444"];
        let runs =
            futures::future::join_all(members.map(|member| user.invoke(&workflow, lookup(&workflow, "clerk", member))))
                .await;
        for (run, member) in runs.iter().zip(members) {
            assert_eq!(run["output"], json!({"plan": format!("Plan {}", member.len())}), "{run:#}");
        }
        assert_eq!(portal.sign_ins(), expected_sign_ins);
        portal.expire_sessions();
    }

    user.invoke(&workflow, lookup(&workflow, "clerk", "M-5")).await;
    user.invoke(&workflow, lookup(&workflow, "manager", "M-6")).await;
    assert!(portal.site.received("/members").last().unwrap().header("cookie").starts_with("session=manager."));
}

#[tokio::test]
async fn a_refused_login_is_not_tried_again_until_the_secret_changes() {
    let (user, portal) = (shared().admin(), Portal::start(false).await);
    portal.store(&user, "portal_password", "password", PASSWORD).await;
    let workflow = portal.teach(&user, "{{portal_password}}", None).await;
    portal.accounts.lock().unwrap().password = "changed-in-the-portal-1".into();

    for code in ["login_refused", "login_paused", "login_paused"] {
        let run = user.invoke(&workflow, lookup(&workflow, "clerk", "M-1")).await;
        assert_eq!(run["error"]["code"], code, "{run:#}");
    }
    assert_eq!(portal.sign_ins(), 2);
    assert!(items(&user.get("/v1/logins", 200).await)[0]["refused_at"].is_string());

    portal.store(&user, "portal_password", "password", "changed-in-the-portal-1").await;
    assert_eq!(user.invoke(&workflow, lookup(&workflow, "clerk", "M-1")).await["status"], "succeeded");
}

/// Starts a batch of lookups as the clerk, and gives its path.
async fn start_batch(user: &Client, workflow: &Value, members: &[&str]) -> String {
    let rows = members.iter().map(|member| lookup(workflow, "clerk", member)["params"].take()).collect();
    let batch = user.post(&format!("{WORKFLOWS}/{}/batches", text(&workflow["id"])), rows, 202).await;
    format!("/v1/batches/{}", text(&batch["id"]))
}

#[tokio::test]
async fn two_batches_on_one_login_run_one_row_at_a_time() {
    let (user, portal) = (shared().admin(), Portal::start(false).await);
    portal.store(&user, "portal_password", "password", PASSWORD).await;
    let workflow = portal.teach(&user, "{{portal_password}}", None).await;
    let batches = tokio::join!(
        start_batch(&user, &workflow, &["M-1", "M-2", "M-3"]),
        start_batch(&user, &workflow, &["M-4", "M-5", "M-6"])
    );

    let mut spans = Vec::new();
    for batch in [batches.0, batches.1] {
        assert_eq!(user.get(&format!("{batch}?wait=60"), 200).await["status"], "succeeded");
        for row in items(&user.get(&format!("{batch}/results"), 200).await) {
            let run = user.get(&format!("/v1/runs/{}", text(&row["run_id"])), 200).await;
            spans.push(["started_at", "ended_at"].map(|at| text(&run[at]).parse::<DateTime<Utc>>().unwrap()));
        }
    }
    spans.sort();
    assert!(spans.len() == 6 && spans.as_flattened().is_sorted(), "{spans:#?}");
    assert_eq!(portal.sign_ins(), 2);
}

#[tokio::test]
async fn a_refused_login_pauses_a_batch_at_once_and_costs_no_row() {
    let (user, portal) = (shared().admin(), Portal::start(false).await);
    portal.store(&user, "portal_password", "password", PASSWORD).await;
    let workflow = portal.teach(&user, "{{portal_password}}", None).await;
    portal.accounts.lock().unwrap().password = "changed-in-the-portal-1".into();

    let batch = start_batch(&user, &workflow, &["M-1", "M-2", "M-3"]).await;
    let paused = user.get(&format!("{batch}?wait=60"), 200).await;
    assert_eq!(json!([paused["status"], paused["failed"], portal.sign_ins()]), json!(["paused", 1, 2]));
    assert!(text(&paused["pause_reason"]).contains("login"), "{paused:#}");

    portal.store(&user, "portal_password", "password", "changed-in-the-portal-1").await;
    let resumed = user.post(&format!("{batch}/resume?wait=60"), json!({}), 202).await;
    assert_eq!(json!([resumed["status"], portal.sign_ins()]), json!(["succeeded", 3]));
    let members: Vec<_> = portal.site.received("/members").iter().map(|request| request.field("member")).collect();
    assert_eq!(members, ["M-100", "M-1", "M-2", "M-3"]);
}

#[tokio::test]
async fn a_task_that_lacks_the_user_name_is_told_so() {
    let (user, portal) = (shared().admin(), Portal::start(false).await);
    portal.teach(&user, PASSWORD, None).await;
    for (task, told) in
        [("Look up member M-200", "but gives no `user_name`"), ("Pay member M-200", "no saved workflow")]
    {
        let run = user.submit(json!({"task": task, "url": portal.site.url("/")})).await;
        assert!(text(&run["error"]["message"]).contains(told), "{run:#}");
    }
}

#[tokio::test]
async fn a_caller_supplies_the_one_time_code() {
    let (user, portal) = (shared().admin(), Portal::start(true).await);
    portal.store(&user, "portal_password", "password", PASSWORD).await;
    let first_code = recent_codes().remove(3);
    let workflow = portal.teach(&user, "{{portal_password}}", Some(&first_code)).await;
    assert!(!workflow.to_string().contains(&format!("\"{first_code}\"")));
    let mut request = lookup(&workflow, "clerk", "M-1");
    user.post(&format!("{WORKFLOWS}/{}/invoke", text(&workflow["id"])), request.clone(), 422).await;

    request["on_stuck"] = json!("wait");
    let run = user.invoke(&workflow, request).await;
    assert_eq!((&run["status"], &run["last_error"]["code"]), (&json!("waiting"), &json!("secret_missing")), "{run:#}");
    let run = user.act(&run, action("type", "", &recent_codes()[0])).await;
    assert_eq!(run["output"], json!({"plan": "Plan 3"}));
}

const ECHO: &str = r#"<!doctype html><form><label>Password <input type="password" name="password"></label>
<button>Sign in</button></form><p id="echo" style="font-family: monospace"></p><input aria-label="Copy" id="copy">
<script>const typed = new URLSearchParams(location.search).get("password");
if (typed) { document.title = echo.textContent = "You typed " + typed; copy.value = typed; }</script>"#;

#[tokio::test]
async fn a_secret_that_the_page_echoes_reaches_no_model_log_table_or_step() {
    let model = model::ModelServer::scripted(|prompt| match model::steps_taken(prompt) {
        0 => json!({"action": "type", "element_id": model::element(prompt, &["Password"]), "text": "{{portal_password}}"}),
        1 => json!({"action": "click", "element_id": model::element(prompt, &["button"])}),
        _ => json!({"action": "finish"}),
    })
    .await;
    let deployment = model.deployment();
    let server = deployment.with("LEGWORK_LOG", "trace").up();
    let (user, site) = (server.admin(), Site::showing(ECHO).await);
    let secret = json!({"kind": "password", "value": PASSWORD, "origins": [site.origin]});
    let mut answers =
        vec![user.put("/v1/secrets/portal_password", secret, 200).await, user.get("/v1/secrets", 200).await];

    let by_model = user.submit(json!({"task": "Sign in", "url": site.url("/")})).await;
    let typed = [
        action("type", "[name=password]", "typed-7731-in-Clear"),
        action("click", "button", ""),
        action("extract", "#echo", "echo"),
    ];
    let by_caller = user.demonstrate("Sign in with typed-7731-in-Clear", &site.url("/"), json!(typed)).await;
    let sent: Vec<_> =
        site.received("/").iter().map(|request| request.field("password")).filter(|it| !it.is_empty()).collect();
    assert_eq!(sent, [PASSWORD, "typed-7731-in-Clear"]);
    assert_eq!(by_caller["output"]["echo"], "You typed {{password}}");

    for run in [by_model, by_caller] {
        answers.extend([json!(user.steps(&run).await), user.learn(&run).await, run]);
    }
    answers.push(json!(model.prompts()));
    for mark in ["rked-Secret", "in-Clear"] {
        assert!(answers.iter().all(|answer| !answer.to_string().contains(mark)), "{answers:#?}");
        assert_eq!(server.places_holding(mark).await, Vec::<String>::new());
    }
}

#[tokio::test]
async fn an_echoed_secret_does_not_show_in_a_screenshot() {
    let (user, site) = (shared().admin(), Site::showing(ECHO).await);
    let mut images = Vec::new();
    // Equally wide, so only their letters could tell the pictures apart.
    for password in ["abcdef-123456-0", "654321-fedcba-0"] {
        let actions = [action("type", "[name=password]", password), action("press", "[name=password]", "Enter")];
        let run = user.demonstrate("Sign in", &site.url("/"), json!(actions)).await;
        images.push(user.bytes(text(&user.steps(&run).await[2]["screenshot_url"])).await);
    }
    assert!(images[0] == images[1]);
}

#[tokio::test]
async fn a_secret_is_typed_only_at_its_origins_and_only_where_the_workflow_says() {
    let (user, home, elsewhere) = (shared().admin(), Site::showing(ECHO).await, Site::showing(ECHO).await);
    user.put(
        "/v1/secrets/key",
        json!({"kind": "password", "value": PASSWORD, "origins": [home.url("/any/path")]}),
        200,
    )
    .await;
    user.colleague("member").put("/v1/secrets/key", json!({"value": "x", "origins": [elsewhere.origin]}), 403).await;
    assert_eq!(
        user.put("/v1/secrets/seed", json!({"kind": "totp", "value": "?", "origins": [home.origin]}), 422).await["field"],
        "value"
    );

    let run = user.begin("Sign in", &elsewhere.url("/")).await;
    assert_eq!(
        user.attempt(&run, action("type", "[name=password]", "{{key}}")).await["last_error"]["code"],
        "secret_not_allowed"
    );
    user.act(&run, action("finish", "", "")).await;

    home.set("/note", r#"<form method="post" action="/notes"><input name="note"><input name="key" type="password"><button>Save</button></form>"#);
    let workflow = json!({
        "name": "note",
        "parameters": [{"name": "note"}, {"name": "key", "secret": true, "secret_name": "key"}],
        "actions": [
            action("navigate", "", &home.url("/note")), action("type", "[name=note]", "{{note}}"),
            action("type", "[name=key]", "{{key}}"), action("click", "button", ""),
        ],
    });
    let run = user.invoke(&user.post(WORKFLOWS, workflow, 201).await, json!({"params": {"note": "{{key}}"}})).await;
    assert_eq!(run["status"], "succeeded", "{run:#}");
    let saved = &home.received("/notes")[0];
    assert_eq!((saved.field("note"), saved.field("key")), ("{{key}}".into(), PASSWORD.into()));
}

#[tokio::test]
async fn a_new_secret_does_not_replace_one_of_the_same_name() {
    let (user, site) = (shared().admin(), Site::start().await);
    site.set(
        "/",
        r#"<form method="post" action="/keys"><input name="key" type="password"><button>Send</button></form>"#,
    );
    let secret = |value: &str| json!({"value": value, "origins": [site.origin]});
    user.put("/v1/secrets/key?replace=false", secret(PASSWORD), 200).await;
    assert_eq!(user.put("/v1/secrets/key?replace=false", secret("another-value-7"), 409).await["code"], "name_taken");

    let actions = json!([action("type", "input", "{{key}}"), action("click", "button", "")]);
    user.demonstrate("Send the key", &site.url("/"), actions).await;
    assert_eq!(site.received("/keys")[0].field("key"), PASSWORD);
}
