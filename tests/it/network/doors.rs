//! Ways in that are not a plain form, and what the browser says of itself.

use poem::IntoResponse;
use poem::http::StatusCode;
use sha2::{Digest, Sha256};

use super::parts::Daemon;
use super::*;

const PASSWORD: &str = "tq8 Maple+77";
const BASIC: &str = "auth_basic stock; auth_basic_user_file users;";

async fn assert_nowhere(client: &Client, workflow: &Value) {
    let mut kept = workflow.to_string();
    for run in items(&client.get("/v1/runs", 200).await) {
        kept += &json!([run, client.steps(run).await]).to_string();
    }
    assert!(!kept.contains("Maple"), "{kept}");
}

#[tokio::test(flavor = "multi_thread")]
async fn http_basic_is_answered_from_a_stored_secret_and_no_url_keeps_a_password() {
    let (admin, site) = (shared().admin(), stock().await);
    let nginx = Daemon::nginx(&site, None, BASIC).await;
    let at = |login: &str| format!("http://{login}127.0.0.1:{}/", nginx.port);
    let in_clear = json!({"task": "Look", "url": at("clerk7:tq8-Maple@"), "driver": "caller"});
    assert_eq!(admin.post("/v1/runs", in_clear, 422).await["code"], "password_in_url");
    admin
        .post(WORKFLOWS, json!({"name": "clear", "actions": [action("navigate", "", &at("clerk7:tq8-Maple@"))]}), 422)
        .await;

    admin.put("/v1/secrets/stock", json!({"value": PASSWORD, "origins": [at("")]}), 200).await;
    let workflow = teach_and_replay(&admin, &at("clerk7:{{stock}}@")).await;
    assert_eq!(saved(&site), ["Brass hinge", "Oak dowel"]);
    assert!(!workflow.to_string().contains("clerk7"), "{workflow}");
    assert_nowhere(&admin, &workflow).await;

    admin.put("/v1/secrets/stock", json!({"value": "stale", "origins": [at("")]}), 200).await;
    let refused = admin.invoke(&workflow, json!({"params": {"item": "Tin nail"}})).await;
    assert!(text(&refused["error"]["message"]).contains("401"), "{refused:#}");

    let other = shared().admin();
    let run = other.begin("Look", &at("")).await;
    assert!(text(&run["observation"]).contains("401"));
    let run = other.act(&run, action("navigate", "", &at("clerk7:tq8%20Maple+77@"))).await;
    assert!(text(&run["observation"]).contains("Item"), "{run:#}");
    let run = other.act(&run, action("finish", "", "")).await;
    assert_nowhere(&other, &other.learn(&run).await).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn http_digest_is_answered_once_and_only_at_the_secrets_origins() {
    async fn door(request: Received) -> poem::Response {
        let hash = |text: String| hex::encode(Sha256::digest(text));
        let fields = request
            .header("authorization")
            .trim_start_matches("Digest ")
            .split(", ")
            .filter_map(|it| it.split_once('='));
        let field =
            |name| fields.clone().find(|(key, _)| *key == name).map_or("", |(_, value)| value.trim_matches('"'));
        let (who, what) =
            (hash(format!("clerk7:stock:{PASSWORD}")), hash(format!("{}:{}", request.method, field("uri"))));
        match field("response") == hash(format!("{who}:n1:{}:{}:auth:{what}", field("nc"), field("cnonce"))) {
            true => html(if request.path == "/save" { "<p>Item saved" } else { FORM }),
            false => html("<p>Who are you?")
                .with_status(StatusCode::UNAUTHORIZED)
                .with_header("www-authenticate", r#"Digest realm="stock", nonce="n1", qop="auth", algorithm=SHA-256"#)
                .into_response(),
        }
    }
    let (admin, site, elsewhere) = (shared().admin(), Site::with(door).await, Site::with(door).await);
    let secret = |value: &str| json!({"value": value, "username": "clerk7", "origins": [site.origin]});
    let tries = |site: &Site| site.received("/").iter().filter(|it| !it.header("authorization").is_empty()).count();
    admin.put("/v1/secrets/stock", secret("stale"), 200).await;
    admin.begin("Look", &site.url("/")).await;
    admin.begin("Look", &elsewhere.url("/")).await;
    assert_eq!((tries(&site), tries(&elsewhere)), (1, 0));

    admin.put("/v1/secrets/stock", secret(PASSWORD), 200).await;
    teach_and_replay(&admin, &site.url("/")).await;
    assert_eq!(saved(&site), ["Brass hinge", "Oak dowel"]);
}

#[tokio::test]
async fn a_login_that_is_kept_in_indexed_db_is_saved() {
    let page = r#"<!doctype html><title>Stock</title><main id=app></main><script>
        const opening = indexedDB.open("auth", 3), result = (request) => new Promise((done) => request.onsuccess = () => done(request.result));
        opening.onupgradeneeded = () => opening.result.createObjectStore("users", {keyPath: "key"}).createIndex("by_time", "at");
        const users = (mode) => opening.result.transaction("users", mode).objectStore("users");
        async function signIn() {
            await fetch("/login", {method: "POST", body: word.value});
            await result(users("readwrite").put({key: "me", at: new Date(5), token: new Uint8Array([7, 9])}));
            show();
        }
        async function show() {
            const user = await result(users().index("by_time").get(new Date(5)));
            app.innerHTML = user
                ? `<label>Item <input name=item id=item></label><button onclick="fetch('/save?token=${user.token}&item=' + item.value, {method: 'POST'}).then(() => note.textContent = 'Item saved')">Save</button><p id=note></p>`
                : `<label>Password <input id=word type=password></label><button onclick=signIn()>Sign in</button>`;
        }
        result(opening).then(show);</script>"#;
    let (admin, site) = (shared().admin(), Site::showing(page).await);
    admin.put("/v1/secrets/word", json!({"value": PASSWORD, "origins": [site.origin]}), 200).await;
    let actions = json!([
        action("type", "#word", "{{word}}"),
        action("click", "button", ""),
        action("type", "#item", "Hinge"),
        action("click", "button", "")
    ]);
    let workflow = admin.learn(&admin.demonstrate("Add the item \"Hinge\"", &site.url("/"), actions).await).await;
    for item in ["Dowel", "Nail", "Bolt"] {
        let run = admin.invoke(&workflow, json!({"params": {"item": item}})).await;
        assert_eq!(
            (&run["status"], site.received("/save").pop().unwrap().query),
            (&json!("succeeded"), format!("token=7,9&item={item}")),
            "{run:#}"
        );
    }
    assert_eq!(site.received("/login").len(), 2, "the demonstration and the first replay");
}

#[tokio::test]
async fn an_area_that_takes_only_dropped_files_takes_an_upload() {
    let page = r#"<div id=zone style="border:2px dashed;padding:60px">Drop a receipt here</div><p id=note>Nothing yet</p><script>
        zone.ondragover = (event) => event.preventDefault();
        zone.ondrop = async (event) => {
            event.preventDefault();
            const [file] = event.dataTransfer.files;
            await fetch("/receipt", {method: "POST", body: `${file.name}: ${await file.text()}`});
            note.textContent = "Receipt uploaded";
        }</script>"#;
    let (admin, site) = (shared().admin(), Site::showing(page).await);
    let store = async |name: &str| {
        admin
            .expect(admin.request(Method::POST, &format!("/v1/files?name={name}.txt")).body(name.to_owned()), 201)
            .await["id"]
            .take()
    };
    let run = admin.begin("Upload the receipt", &site.url("/")).await;
    let first = store("first").await;
    let error = admin.attempt(&run, action("upload", "#note", text(&first))).await["last_error"].take();
    assert_eq!(error["code"], "not_actionable", "{error}");
    admin.act(&run, action("upload", "#zone", text(&first))).await;
    let workflow = admin.learn(&admin.act(&run, action("finish", "", "")).await).await;
    let run = admin
        .invoke(&workflow, json!({"params": {text(&workflow["parameters"][0]["name"]): store("second").await}}))
        .await;
    assert_eq!(run["status"], "succeeded", "{run:#}");
    assert_eq!(
        site.received("/receipt").iter().map(|it| &it.body).collect::<Vec<_>>(),
        ["first.txt: first", "second.txt: second"]
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_run_waits_for_a_pushed_code_and_takes_no_earlier_one() {
    let (admin, site) = (shared().admin(), stock().await);
    site.set("/", "<form method=post action=/login><label>Password <input name=word type=password></label><button>Sign in</button></form>");
    site.set("/login", "<form method=post action=/code><label>Code <input name=code autocomplete=one-time-code></label><button>Verify</button></form>");
    site.set("/code", FORM);
    admin.put("/v1/secrets/word", json!({"value": PASSWORD, "origins": [site.origin]}), 200).await;
    admin.put("/v1/secrets/mail", json!({"kind": "pushed_code", "origins": [site.origin]}), 200).await;
    let gateway = admin.colleague("member");
    gateway.post("/v1/secrets/word/codes", json!({"code": "1"}), 409).await;
    gateway.post("/v1/secrets/mail/codes", json!({"text": "Order 100234, code 481516"}), 422).await;
    let mail = async |sign_ins: usize, code: &str| {
        site.wait_for("/login", sign_ins).await;
        gateway
            .post(
                "/v1/secrets/mail/codes",
                json!({"from": "portal", "text": format!("Your code is {code}. Sent 2027-01-04.")}),
                204,
            )
            .await
    };
    let submit = action("click", "button", "");
    let actions = json!([
        action("type", "[name=word]", "{{word}}"),
        submit,
        action("type", "[name=code]", "{{mail}}"),
        submit,
        action("type", "[name=item]", "Hinge"),
        submit
    ]);
    let start = site.url("/");
    let (run, _) = tokio::join!(admin.demonstrate("Add the item \"Hinge\"", &start, actions), mail(1, "111 222"));
    let workflow = admin.learn(&run).await;

    mail(1, "999999").await;
    let (run, _) = tokio::join!(admin.invoke(&workflow, json!({"params": {"item": "Dowel"}})), async {
        site.wait_for("/login", 2).await;
        // Long enough for a run that took the old code to have sent it.
        tokio::time::sleep(std::time::Duration::from_secs(2)).await;
        mail(2, "333444").await
    });
    assert_eq!(run["status"], "succeeded", "{run:#}");
    assert_eq!(site.received("/code").iter().map(|it| it.field("code")).collect::<Vec<_>>(), ["111222", "333444"]);
    assert!(!json!(admin.steps(&run).await).to_string().contains("333444"));
}

/// The full browser is the one that `legwork record` opens.
#[tokio::test(flavor = "multi_thread")]
async fn both_browsers_download_a_pdf_keep_third_party_cookies_and_send_the_user_agent() {
    for browser in ["chromium", "chromium-headless-shell"] {
        let site = Site::with(async |request: Received| match request.path.as_str() {
            "/bill.pdf" => "%PDF-1.4\n%%EOF".with_content_type("application/pdf").into_response(),
            _ => html("<img src=/seen>").with_header("set-cookie", "widget=1; SameSite=None; Secure").into_response(),
        })
        .await;
        let widget = site.url("/widget").replace("127.0.0.1", "localhost");
        site.set("/", &format!("<a href=/bill.pdf>Bill</a><iframe src={widget}></iframe>"));
        let server =
            Deployment::new().with("LEGWORK_CHROMIUM", browser).with("LEGWORK_USER_AGENT", "Claims desk/1.0").up();
        let run = server.admin().demonstrate("Get the bill", &site.url("/"), json!([action("click", "a", "")])).await;
        assert_eq!(run["downloads"][0]["name"], "bill.pdf", "{browser}: {run:#}");
        let seen = site.wait_for("/seen", 1).await.remove(0);
        assert_eq!((seen.header("cookie"), seen.header("user-agent")), ("widget=1", "Claims desk/1.0"), "{browser}");
    }
}
