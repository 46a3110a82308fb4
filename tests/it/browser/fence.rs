use std::net::{TcpListener, UdpSocket};
use std::process::Command;

use poem::IntoResponse;
use poem::web::Redirect;

use super::*;

async fn redirecting_site() -> Site {
    Site::with(async |request| match request.path.as_str() {
        "/redirect" => Redirect::see_other(request.field("to")).into_response(),
        _ => html("<p>Plain page</p>"),
    })
    .await
}

#[tokio::test]
async fn nothing_reaches_a_private_address_that_is_not_allowed() {
    let site = redirecting_site().await;
    let server = Deployment::new().with("LEGWORK_ALLOW_HOSTS", site.origin.trim_start_matches("http://")).up();
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let (private, datagrams) = (tcp.local_addr().unwrap(), udp.local_addr().unwrap());
    let port = private.port();
    let body = format!(
        r#"<a id="link" href="http://{private}/">Link</a><p id="out"></p><script>
        const ended = (target, ...events) => new Promise((end) => events.forEach((name) => target.addEventListener(name, end)));
        const element = (tag, src) => ended(document.body.appendChild(Object.assign(document.createElement(tag), {{ src }})), 'load', 'error');
        const peer = new RTCPeerConnection({{ iceServers: [{{ urls: 'stun:{datagrams}' }}] }});
        peer.createDataChannel('out');
        peer.setLocalDescription();
        Promise.allSettled([
          fetch('http://{private}/'), fetch('http://localhost:{port}/'), fetch('/redirect?to=http://{private}/'),
          element('img', 'http://{private}/'), element('script', 'http://{private}/'), element('iframe', 'http://{private}/'),
          ended(new WebSocket('ws://{private}/'), 'close'), ended(peer, 'icecandidate'),
          new WebTransport('https://{datagrams}/').ready,
          ended(new Worker(URL.createObjectURL(new Blob(['fetch("http://{private}/").catch(() => postMessage(0))']))), 'message'),
        ]).then(() => out.textContent = 'All tried')</script>"#
    );
    let mut visit = Visit::by(server.admin(), site, &body).await;
    visit.act("wait", "#out", "All tried").await;
    visit.refused(action("click", "#link", ""), "host_not_allowed", "LEGWORK_ALLOW_HOSTS").await;
    let redirect = visit.site.url(&format!("/redirect?to=http://{private}/"));
    for url in [format!("http://localhost:{port}/"), format!("http://2130706433:{port}/"), redirect] {
        visit.refused(action("navigate", "", &url), "host_not_allowed", "LEGWORK_ALLOW_HOSTS").await;
    }
    visit.finish_with_log(&[]).await;

    tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).unwrap();
    assert!(tcp.accept().is_err(), "a connection got through");
    assert!(udp.recv(&mut [0; 64]).is_err(), "a datagram got through");
}

#[tokio::test]
async fn files_and_the_browsers_own_pages_are_refused() {
    let folder = scratch();
    std::fs::write(folder.path().join("private.txt"), "Private words").unwrap();
    let file = format!("file://{}/private.txt", folder.path().display());
    let body = format!(r#"<a id="link" href="{file}">Link</a><iframe src="{file}"></iframe>"#);
    let mut visit = Visit::on(redirecting_site().await, &body).await;
    assert!(!visit.click("#link").await.contains("Private words"));
    let redirect = visit.site.url(&format!("/redirect?to={file}"));
    for url in
        [&file, "chrome://version", &format!("view-source:{}", visit.site.origin), "javascript:log(1)", &redirect]
    {
        let run = visit.client.attempt(&visit.run, action("navigate", "", url)).await;
        assert!(["url_not_allowed", "invalid_action"].contains(&text(&run["last_error"]["code"])), "{run:#}");
        assert!(!text(&run["observation"]).contains("Private words"));
    }
    visit.finish_with_log(&[]).await;
}

#[tokio::test]
async fn an_untrusted_certificate_is_an_error() {
    let folder = scratch();
    let openssl = |arguments: &str| {
        let mut command = Command::new("openssl");
        command.args(arguments.split(' ')).current_dir(folder.path());
        command
    };
    let made = openssl("req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert").output().unwrap();
    assert!(made.status.success(), "{made:?}");
    let mut server = Process::spawn(openssl("s_server -www -accept 127.0.0.1:0 -key key -cert cert"), Signal::SIGKILL);
    let url = format!("https://{}/", server.wait_for_line("ACCEPT"));
    let mut visit = Visit::to("<p>Start</p>").await;
    visit.refused(action("navigate", "", &url), "tls_error", "ERR_CERT_AUTHORITY_INVALID").await;
    visit.finish_with_log(&[]).await;
}

#[tokio::test]
async fn a_workflow_navigates_and_types_only_at_its_origins() {
    let (site, other, client) = (redirecting_site().await, Site::start().await, shared().admin());
    let away = other.url("/away");
    other.set("/frame", &page(r#"<input id="field" oninput="log(this.value)">"#));
    site.set(
        "/",
        &format!(
            r#"<a id="link" href="{away}">Link</a><a id="hop" href="/redirect?to={away}">Hop</a>
            <a id="tab" href="{away}" target="_blank">Tab</a><iframe src="{}"></iframe>"#,
            other.url("/frame")
        ),
    );
    for (name, action_type, value) in
        [("link", "click", ""), ("hop", "click", ""), ("tab", "click", ""), ("field", "type", "x")]
    {
        let actions = [action("navigate", "", &site.url("/")), action(action_type, &format!("#{name}"), value)];
        let workflow = client.post(WORKFLOWS, json!({"name": name, "actions": actions}), 201).await;
        let run = client.invoke(&workflow, json!({"params": {}})).await;
        assert_eq!(run["error"]["code"], "origin_not_allowed", "{name}: {run:#}");
    }
    assert!(other.received("/away").is_empty() && other.received("/log").is_empty());
}
