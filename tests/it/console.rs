//! The web console: its headers, its sign-in links, and its journeys in Chromium.

use crate::stores::parts::Part;
use crate::support::model::{ModelServer, element};
use crate::support::*;

fn ticket_of(link: &str) -> Value {
    let (_, rest) = link.split_once("/#ticket=").unwrap_or_else(|| panic!("{link} is no sign-in link"));
    json!({"ticket": rest.split_whitespace().next().unwrap()})
}

#[tokio::test]
async fn the_page_and_all_that_it_loads_come_under_a_strict_policy() {
    let visitor = shared().admin().with_token("none");
    let fetch = async |path: &str| visitor.request(Method::GET, path).send().await.unwrap().error_for_status().unwrap();
    let page = fetch("/").await;
    let headers = page.headers().clone();
    let policy = headers["content-security-policy"].to_str().unwrap();
    for rule in [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "connect-src 'self'",
        "base-uri 'none'",
        "frame-ancestors 'none'",
        "require-trusted-types-for 'script'",
        "trusted-types 'none'",
    ] {
        assert!(policy.split(';').any(|given| given.trim() == rule), "{policy} lacks {rule}");
    }
    assert_eq!(headers["cache-control"], "no-cache");
    assert!(!headers.contains_key("set-cookie"));

    let html = page.text().await.unwrap();
    let references = regex::Regex::new(r#"(?:href|src)="([^"]*)""#).unwrap();
    let paths: Vec<_> = references.captures_iter(&html).map(|found| format!("/{}", &found[1])).collect();
    assert!(paths.iter().any(|path| path.ends_with("/main.js")), "{html}");
    for path in paths {
        assert!(path.starts_with("/console/"), "{path}");
        let file = fetch(&path).await;
        assert_eq!(file.headers()["content-security-policy"], policy);
        assert_eq!(file.headers()["x-content-type-options"], "nosniff");
    }
    visitor.get("/console/an-older-build/main.js", 404).await;
}

#[tokio::test]
async fn a_link_gives_one_revocable_key_of_its_user_until_it_expires() {
    let member = shared().admin().colleague("member");
    let visitor = member.with_token("none");
    let link = async || String::from_utf8(shared().cli(&member, &["console"]).await.stdout).unwrap();
    visitor.post("/v1/console/tickets", json!({}), 401).await;

    let printed = link().await;
    assert!(printed.starts_with(&format!("{}/#ticket=", member.url)), "{printed}");
    let ticket = ticket_of(&printed);
    member.with_token(text(&ticket["ticket"])).get("/v1/me", 401).await;
    let key = visitor.post("/v1/console/sign-in", ticket.clone(), 201).await;
    let browser = member.with_token(text(&key["key"]));
    assert_eq!(browser.get("/v1/me", 200).await, member.get("/v1/me", 200).await);
    visitor.post("/v1/console/sign-in", ticket, 401).await;
    member.delete(&format!("/v1/keys/{}", text(&key["id"])), 204).await;
    browser.get("/v1/me", 401).await;

    let old = ticket_of(&link().await);
    let age = sqlx::query("UPDATE console_tickets SET expires_at = expires_at - interval '10 min' WHERE user_id = $1");
    age.bind(member.user_id).execute(&mut shared().deployment.sql().await).await.unwrap();
    let refusal = visitor.post("/v1/console/sign-in", old, 401).await;
    assert!(text(&refusal["detail"]).contains("legwork console"), "{refusal}");
}

/// A server of its own, since the journeys pause a queue and retry every failed job.
#[tokio::test]
async fn the_journeys_work_in_chromium_from_the_link_that_up_prints() {
    let mut server = Deployment::new().up();
    let stranger = server.admin().token;
    follow("journeys.mjs", &mut server, &[("STRANGER_TOKEN", &stranger)]).await;
}

#[tokio::test]
async fn the_console_signs_in_at_a_real_openid_provider() {
    let (address, issuer) = (format!("127.0.0.1:{}", free_port()), format!("http://127.0.0.1:{}", free_port()));
    let secret = "a secret: with+marks";
    let server = Deployment::new()
        .with("LEGWORK_LISTEN", &address)
        .with("LEGWORK_PUBLIC_URL", &format!("http://{address}"))
        .with("LEGWORK_JWT_ISSUER", &issuer)
        .with("LEGWORK_OIDC_CLIENT_ID", "legwork")
        .with("LEGWORK_OIDC_CLIENT_SECRET", secret)
        .migrate()
        .serve();
    let mut node = tokio::process::Command::new("node");
    node.arg(project_path("tests/console/openid.mjs")).env("PEERS", installed("bench/console")).kill_on_drop(true);
    let output = node
        .envs([("CONSOLE", server.url.as_str()), ("ISSUER", &issuer), ("CLIENT_SECRET", secret)])
        .output()
        .await
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[tokio::test]
async fn a_clerk_teaches_a_task_in_the_live_view_and_edits_it() {
    follow("teaching.mjs", &mut Deployment::new().up(), &[]).await;
}

#[tokio::test]
async fn a_clerk_clears_the_mornings_exceptions() {
    follow("exceptions.mjs", &mut Deployment::new().with("LEGWORK_STEP_TIMEOUT", "3").up(), &[]).await;
}

#[tokio::test]
async fn the_console_works_with_a_model_a_graph_and_a_receiver_behind_tls() {
    let model = ModelServer::scripted(|prompt| match element(prompt, &["button", "Approve payment"]) {
        _ if prompt.contains("PAY-") => json!({"action": "FINISH"}),
        None => json!({"action": "CLICK", "element_id": element(prompt, &["button", "Review"])}),
        approve => json!({"action": "CLICK", "element_id": approve}),
    });
    let (model, neo4j, authority) = (model.await, Part::neo4j().started(), Authority::new());
    let deployment =
        model.deployment().with("LEGWORK_NEO4J_URL", &neo4j.url).with("LEGWORK_CA_FILE", &authority.file());
    follow("services.mjs", &mut deployment.up(), &[("CERTIFICATE", &authority.issue("IP:127.0.0.1"))]).await;
}

/// Runs a script of tests/console, which signs in by the link that `up` printed.
async fn follow(script: &str, server: &mut Server, env: &[(&str, &str)]) {
    let link = server.process.wait_for_line("Console:");
    let access = std::fs::read(server.deployment.data_dir().join("client.json")).unwrap();
    let access: Value = serde_json::from_slice(&access).unwrap();
    let mut node = tokio::process::Command::new("node");
    node.arg(project_path("tests/console").join(script))
        .env("PEERS", installed("bench/console"))
        .env("CONSOLE_LINK", link.split_whitespace().next().unwrap())
        .env("DATABASE_URL", server.deployment.database_url())
        .env("OWNER_KEY", text(&access["token"]))
        .envs(env.iter().copied())
        .kill_on_drop(true);
    let output = node.output().await.unwrap();
    let [said, complained] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{said}\n{complained}");
    assert!(!server.process.log().contains(text(&access["token"])));
}
