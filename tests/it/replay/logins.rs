//! Signing in only when the portal asks for it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use super::*;

const PASSWORD: &str = "tall-Otter-58";
const LOGIN: &str = r#"<form method="post" action="/session"><label>Username <input id="user" name="user"></label>
    <label>Password <input id="password" name="password" type="password"></label><button id="enter">Sign in</button></form>"#;
const NOTE: &str = r#"<form method="post" action="/notes"><label>Note <input id="note" name="note"></label><button id="save">Save</button></form>"#;

/// A portal whose start page does not lead on by itself. Its session ends, once, at the path that `expires_at` holds.
async fn portal(expires_at: Arc<Mutex<&'static str>>) -> Site {
    let session = AtomicUsize::new(0);
    Site::with(move |request| {
        let mut expiry = expires_at.lock().unwrap();
        if *expiry == request.path {
            *expiry = "";
            session.fetch_add(1, Ordering::SeqCst);
        }
        let cookie = format!("session={}", session.load(Ordering::SeqCst));
        let redirect = |to: &str| poem::web::Redirect::see_other(to.to_owned());
        std::future::ready(match request.path.as_str() {
            "/session" if request.field("password") == PASSWORD => {
                redirect("/home").with_header("set-cookie", cookie).into_response()
            }
            "/session" => html(format!("<p class=error>Wrong username or password</p>{LOGIN}")),
            _ if request.header("cookie") != cookie => html(LOGIN),
            "/home" => html(r#"<a id="new" href="/new">New note</a>"#),
            "/new" => html(NOTE),
            "/notes" => html(format!("<p>Saved {}</p>", request.field("note"))),
            _ => html("<p>You are already signed in.</p>"),
        })
    })
    .await
}

#[tokio::test]
async fn a_run_signs_in_when_it_must_and_never_writes_twice() {
    let expires_at = Arc::new(Mutex::new(""));
    let (client, site) = (shared().admin(), portal(expires_at.clone()).await);
    let actions = json!([
        action("type", "#user", "hlund"),
        action("type", "#password", PASSWORD),
        action("click", "#enter", ""),
        action("click", "#new", ""),
        action("type", "#note", "first visit"),
        action("click", "#save", ""),
    ]);
    let task =
        format!("Sign in with username \"hlund\" and password \"{PASSWORD}\", then add the note \"first visit\"");
    let workflow = client.learn(&client.demonstrate(&task, &site.url("/"), actions).await).await;
    let add = async |password: &str| {
        let counts = || ["/session", "/notes"].map(|path| site.received(path).len());
        let before = counts();
        let params = json!({"username": "hlund", "password": password, "note": "call back"});
        let run = client.invoke(&workflow, json!({"params": params, "screenshots": "on_failure"})).await;
        json!({"code": run["error"]["code"], "logins": counts()[0] - before[0], "notes": counts()[1] - before[1]})
    };

    assert_eq!(add(PASSWORD).await, json!({"code": null, "logins": 1, "notes": 1}));
    assert_eq!(add(PASSWORD).await, json!({"code": null, "logins": 0, "notes": 1}));
    *expires_at.lock().unwrap() = "/new";
    assert_eq!(add(PASSWORD).await, json!({"code": null, "logins": 1, "notes": 1}));
    *expires_at.lock().unwrap() = "/notes";
    assert_eq!(add(PASSWORD).await, json!({"code": "session_expired", "logins": 0, "notes": 1}));
    assert_eq!(add("not-the-Password-1").await, json!({"code": "login_refused", "logins": 1, "notes": 0}));
}
