use poem::IntoResponse;

use super::parts::Daemon;
use super::*;

fn behind(squid: &Daemon, password: &str) -> Deployment {
    Deployment::new().with("LEGWORK_PROXY_URL", &format!("http://legwork:{password}@127.0.0.1:{}", squid.port))
}

async fn has_carried(squid: &Daemon, request: &str) {
    eventually(&format!("Squid has logged {request}"), async || squid.access_log().contains(request).then_some(()))
        .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn browsers_webhooks_and_models_go_through_the_proxy_but_for_the_bypass_list() {
    let (site, authority) = (stock().await, Authority::new());
    let nginx = Daemon::nginx(&site, Some((&authority, "DNS:portal.test")), "").await;
    let squid = Daemon::squid(nginx.port).await;
    let reply = json!({"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": r#"{"action": "FINISH"}"#}}]});
    let model = Site::with(move |_| std::future::ready(poem::web::Json(reply.clone()).into_response())).await;
    let server = behind(&squid, "p%40ss%20word")
        .with("LEGWORK_ALLOW_HOSTS", "127.0.0.1,localhost,portal.test")
        .with("LEGWORK_PROXY_BYPASS", "*.example.com, localhost")
        .with("LEGWORK_CA_FILE", &authority.file())
        .with("LEGWORK_MODEL", "compatible/any")
        .with("LEGWORK_MODEL_URL", &model.url("/v1"))
        .with("LEGWORK_SYNTHESIS_MODEL", "none")
        .up();
    let (admin, secure) = (server.admin(), format!("https://portal.test:{}", nginx.port));
    admin.post("/v1/webhooks", json!({"url": format!("{secure}/hook"), "events": ["run.ended"]}), 201).await;

    teach_and_replay(&admin, &site.url("/")).await;
    has_carried(&squid, &format!("POST {} legwork", site.url("/save"))).await;
    teach_and_replay(&admin, &secure).await;
    assert_eq!(saved(&site), ["Brass hinge", "Oak dowel", "Brass hinge", "Oak dowel"]);
    site.wait_for("/hook", 4).await;

    let direct = site.url("/").replace("127.0.0.1", "localhost");
    assert_eq!(admin.submit(json!({"task": "Look", "url": direct, "driver": "model"})).await["status"], "succeeded");
    has_carried(&squid, &format!("POST {} legwork", model.url("/v1/chat/completions"))).await;
    assert!(!squid.access_log().contains("localhost"), "{}", squid.access_log());
    assert!(site.received("/save").iter().all(|request| request.header("proxy-authorization").is_empty()));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_fence_holds_behind_a_proxy() {
    let (site, squid) = (stock().await, Daemon::squid(443).await);
    let server = behind(&squid, "p%40ss%20word").without("LEGWORK_ALLOW_HOSTS").up();
    let (admin, by_name) = (server.admin(), site.url("/").replace("127.0.0.1", "portal.test"));
    assert_eq!(failure_at(&admin, &site.url("/")).await["code"], "host_not_allowed");
    assert!(text(&failure_at(&admin, &by_name).await["message"]).contains("LEGWORK_PROXY_RESOLVES"));
    admin.post("/v1/webhooks", json!({"url": site.url("/hook"), "events": ["run.ended"]}), 422).await;
    assert!(site.received("/").is_empty());

    let trusting = server.deployment.clone().with("LEGWORK_PROXY_RESOLVES", "true");
    drop(server);
    let server = trusting.up();
    server.admin().begin("Look", &by_name).await;
    assert_eq!(site.received("/").len(), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_wrong_proxy_password_is_named_and_not_shown() {
    let site = stock().await;
    let squid = Daemon::squid(url::Url::parse(&site.origin).unwrap().port().unwrap()).await;
    let server = behind(&squid, "stale-word").up();
    for url in [site.url("/"), site.url("/").replace("http:", "https:")] {
        let error = failure_at(&server.admin(), &url).await.to_string();
        assert!(error.contains("LEGWORK_PROXY_URL") && !error.contains("stale-word"), "{error}");
    }
    assert!(!server.process.log().contains("stale-word"));
}
