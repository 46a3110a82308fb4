//! `tests/stored/portal` is a dump and the files that commit 2153b79 wrote, in workflow format 1. It never changes.
//!
//! One organization has a loop, a lookup behind a login, and a published lookup that healed, with a batch and a
//! schedule. Another forked that lookup before the heal. Nothing in it expires or is due before the year 2200.

use std::sync::{Arc, Mutex};

use poem::web::Redirect;
use poem::{IntoResponse, Response};
use tokio::net::{TcpListener, TcpStream};
use tokio_util::task::AbortOnDropHandle;

use crate::keeping::restore_dump;
use crate::stores::parts::Part;
use crate::support::*;

/// The secret and the saved session are valid at this address alone.
const PORTAL_ADDRESS: &str = "127.0.0.47:8471";
const PASSWORD: &str = "stored-Password 4417";
const SAVED_SESSION: &str = "session=first";

fn restore(postgres: &Postgres) -> Deployment {
    restore_dump(postgres, &project_path("tests/stored/portal")).with("LEGWORK_EMBEDDING_MODEL", "none")
}

/// The admins of the organization that published, and of the one that installed.
fn users(server: &Server) -> [Client; 2] {
    ["key", "installer-key"].map(|name| {
        let key = std::fs::read_to_string(project_path("tests/stored/portal").join(name)).unwrap();
        server.admin().with_token(key.trim())
    })
}

async fn first(user: &Client, list: &str) -> Value {
    items(&user.get(list, 200).await)[0].clone()
}

async fn named(user: &Client, name: &str) -> Value {
    first(user, &format!("{WORKFLOWS}?name={name}")).await
}

fn path(workflow: &Value, rest: &str) -> String {
    format!("{WORKFLOWS}/{}{rest}", text(&workflow["id"]))
}

/// The values at these JSON pointers, for each entry of a list.
fn columns(list: &Value, pointers: &[&str]) -> Value {
    let row = |entry: &Value| -> Value { pointers.iter().map(|pointer| json!(entry.pointer(pointer))).collect() };
    list.as_array().unwrap().iter().map(row).collect()
}

/// The portal as it was last seen: its "Look up" button has become "Search".
fn respond(request: &Received, session: &str) -> Response {
    let record = |label: &str, key: String| {
        html(format!("<dl><dt>{label}</dt><dd>{key}</dd><dt>Plan</dt><dd id=plan>Plan {}</dd></dl>", &key[4..]))
    };
    let order_form =
        r#"<form method="post" action="/order"><label>Part <input name="part"></label><button>Add</button></form>"#;
    match request.path.as_str() {
        "/zips" => html(
            r#"<form method="post" action="/lookup"><label>ZIP <input name="zip"></label><button id="search">Search</button></form>"#,
        ),
        "/lookup" => record("ZIP", request.field("zip")),
        "/parts" => html(order_form),
        "/order" => html(format!(r#"<p role="status">Added {}</p>{order_form}"#, request.field("part"))),
        "/login" if request.field("password") == PASSWORD => {
            Redirect::see_other("/members").with_header("set-cookie", format!("{session}; HttpOnly")).into_response()
        }
        "/login" | "/members" | "/member" if request.header("cookie") != session => html(
            r#"<form method="post" action="/login"><label>User name <input name="user"></label><label>Password <input name="password" type="password"></label><button>Sign in</button></form>"#,
        ),
        "/members" => html(
            r#"<form action="/member"><label>Member ID <input name="member"></label><button>Search</button></form>"#,
        ),
        "/member" => record("Member", request.field("member")),
        _ => poem::http::StatusCode::NOT_FOUND.into_response(),
    }
}

/// Passes connections at the stored address on to `site`. Another run of the tests may hold the address for a while.
async fn forward_to(site: &Site) -> AbortOnDropHandle<()> {
    let listener = eventually("the address is free", async || TcpListener::bind(PORTAL_ADDRESS).await.ok()).await;
    let target = site.origin.trim_start_matches("http://").to_owned();
    AbortOnDropHandle::new(tokio::spawn(async move {
        while let Ok((mut inbound, _)) = listener.accept().await {
            let mut outbound = TcpStream::connect(target.as_str()).await.unwrap();
            tokio::spawn(async move { tokio::io::copy_bidirectional(&mut inbound, &mut outbound).await });
        }
    }))
}

#[tokio::test]
async fn the_stored_runs_versions_results_and_lineage_open_whole() {
    let (postgres, neo4j) = (Postgres::start(), Part::neo4j().started());
    let server = restore(&postgres).with("LEGWORK_NEO4J_URL", &neo4j.url).up();
    let [user, installer] = users(&server);

    let runs = user.get("/v1/runs", 200).await;
    assert_eq!(
        columns(&runs["items"], &["/task", "/status", "/output"]),
        json!([
            [null, "succeeded", {"plan": "Plan 2"}],
            ["Look up ZIP: 11110", "succeeded", {"plan": "Plan 0"}],
            [null, "succeeded", {"plan": "Plan 1"}],
            ["Look up member M-100", "succeeded", {"plan": "Plan 0"}],
            [null, "succeeded", {}],
            ["Order the parts bolts, nuts and washers", "succeeded", {}],
        ])
    );
    for (run, count) in items(&runs).iter().zip([5, 4, 8, 7, 6, 7]) {
        assert_eq!(user.steps(run).await.len(), count, "{run:#}");
    }
    // Only the run that healed took screenshots.
    for step in user.steps(&items(&runs)[0]).await {
        assert!(user.bytes(text(&step["screenshot_url"])).await.starts_with(b"\x89PNG"));
    }
    let order = first(&user, &path(&named(&user, "order_parts").await, "/invocations")).await;
    assert_eq!(order["params"], json!({"parts": ["rivets", "pins"]}));

    let lookup = named(&user, "look_up_zip").await;
    assert_eq!(
        columns(&user.get(&path(&lookup, "/versions"), 200).await["items"], &["/change_kind", "/change_summary"]),
        json!([["heal", r#"Healed step 3: button "Look up" is now button "Search"."#]])
    );
    let button_names = |version: &Value| columns(&version["actions"][2]["elements"], &["/name"]);
    assert_eq!(button_names(&user.get(&path(&lookup, "/versions/1"), 200).await), json!([["Look up"]]));
    assert_eq!(button_names(&lookup), json!([["Look up"], ["Search"]]));

    let batch = first(&user, "/v1/batches").await;
    let results = user.get(&format!("/v1/batches/{}/results", text(&batch["id"])), 200).await;
    assert_eq!(
        columns(&results["items"], &["/input", "/output", "/error/code"]),
        json!([
            [{"zip": "20001", "note": "first"}, {"plan": "Plan 1"}, null],
            [{"zip": "", "note": "no ZIP"}, {}, "invalid_row"],
            [{"zip": "20003", "note": "third"}, {"plan": "Plan 3"}, null],
        ])
    );
    assert_eq!(
        columns(&user.get("/v1/schedules", 200).await["items"], &["/cron", "/timezone", "/next_run_at"]),
        json!([["0 30 2 * * * 2200", "America/New_York", "2200-01-01T07:30:00Z"]])
    );

    assert_eq!(first(&installer, &format!("{WORKFLOWS}/marketplace/list")).await["marketplace_install_count"], 1);
    let fork = named(&installer, "look_up_zip").await;
    let upstream = installer.get(&path(&fork, "/upstream"), 200).await;
    assert_eq!(json!([upstream["installed_version"], upstream["published_version"]]), json!([1, 2]));
    eventually("the graph has the fork's source", async || {
        let answer = installer.request(Method::GET, &path(&fork, "/lineage")).send().await.unwrap();
        let lineage = answer.json::<Value>().await.unwrap();
        (lineage["items"][0]["id"] == lookup["id"] && lineage["items"][0]["generation"] == -1).then_some(())
    })
    .await;
}

#[tokio::test]
async fn the_stored_loop_login_heal_fork_and_schedule_replay() {
    let session = Arc::new(Mutex::new(SAVED_SESSION));
    let current = session.clone();
    let site = Site::with(move |request| std::future::ready(respond(&request, &current.lock().unwrap()))).await;
    let received = |path: &str, field: &str| -> Vec<String> {
        site.received(path).iter().map(|request| request.field(field)).collect()
    };
    let postgres = Postgres::start();
    let server = restore(&postgres).up();
    let [user, installer] = users(&server);
    let _forwarding = forward_to(&site).await;
    let replay = async |user: &Client, name: &str, params: Value| {
        let run = user.invoke(&named(user, name).await, json!({"params": params})).await;
        assert_eq!(run["status"], "succeeded", "{run:#}");
        run["output"].clone()
    };

    let parts = ["gears", "springs", "clips", "cams"];
    replay(&user, "order_parts", json!({"parts": parts})).await;
    assert_eq!(received("/order", "part"), parts);

    let member = |id: &str| json!({"user_name": "clerk", "member": id});
    assert_eq!(replay(&user, "look_up_member", member("M-207")).await, json!({"plan": "Plan 7"}));
    assert!(site.received("/login").is_empty(), "the saved session was not used");
    *session.lock().unwrap() = "session=second";
    assert_eq!(replay(&user, "look_up_member", member("M-208")).await, json!({"plan": "Plan 8"}));
    assert_eq!(received("/login", "password"), [PASSWORD]);
    assert_eq!(received("/member", "member"), ["M-207", "M-208"]);

    assert_eq!(replay(&user, "look_up_zip", json!({"zip": "90217"})).await, json!({"plan": "Plan 7"}));
    // The fork heals by itself, and then merges its source's heal.
    assert_eq!(replay(&installer, "look_up_zip", json!({"zip": "90218"})).await, json!({"plan": "Plan 8"}));
    installer.post(&path(&named(&installer, "look_up_zip").await, "/upstream/pull"), json!({}), 200).await;
    assert_eq!(replay(&installer, "look_up_zip", json!({"zip": "90219"})).await, json!({"plan": "Plan 9"}));

    sqlx::query("UPDATE schedules SET next_run_at = now()").execute(&mut server.deployment.sql().await).await.unwrap();
    let batch = eventually("the schedule fires", async || {
        first(&user, "/v1/schedules").await["last_batch_id"].as_str().map(str::to_owned)
    })
    .await;
    assert_eq!(user.get(&format!("/v1/batches/{batch}?wait=60"), 200).await["succeeded"], 2);
    assert_eq!(received("/lookup", "zip"), ["90217", "90218", "90219", "30001", "30002"]);
}
