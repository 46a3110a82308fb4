//! Chromium sends a request again when a connection drops. A write must arrive once, also where the proxy cannot read it.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::*;

#[tokio::test]
async fn a_write_arrives_once_over_every_protocol_and_from_a_worker() {
    let deployment = impatient();
    let [key, certificate, chromium] =
        ["key.pem", "certificate.pem", "chromium"].map(|name| deployment.folder().join(name));
    let mut openssl = Command::new("openssl");
    openssl.args(["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=portal", "-keyout"]);
    assert!(openssl.arg(&key).arg("-out").arg(&certificate).output().unwrap().status.success());
    let real = std::env::var("LEGWORK_CHROMIUM").unwrap_or("chromium-headless-shell".into());
    std::fs::write(&chromium, format!("#!/bin/sh\nexec {real} --ignore-certificate-errors \"$@\"\n")).unwrap();
    std::fs::set_permissions(&chromium, PermissionsExt::from_mode(0o755)).unwrap();
    let mut node = Command::new("node");
    node.arg(project_path("tests/parts/dropping_server.mjs")).args([key, certificate]);
    let mut portal = Process::spawn(node, Signal::SIGKILL);
    let server = deployment.with("LEGWORK_CHROMIUM", chromium.to_str().unwrap()).up();
    let user = server.admin();

    for origin in portal.wait_for_line("origins").split(' ') {
        let cases = [("reset", "page"), ("close", "page"), ("408", "page"), ("slow", "page"), ("close", "worker")];
        join_all(cases.map(async |(fault, sender)| {
            let run = user.begin("Pay", &format!("{origin}/?fault={fault}")).await;
            user.attempt(&run, action("click", &format!("#{sender}"), "")).await;
            let run = user.act(&run, action("wait", "", "Ended")).await;
            let write = format!("took {origin}/pay?fault={fault}&{sender}");
            assert_eq!(portal.log().matches(&write).count(), 1, "{write}");
            assert_eq!(text(&run["observation"]).contains("Ended 200"), fault == "slow", "{write}: {run:#}");
            user.act(&run, action("finish", "", "")).await;
        }))
        .await;
    }
}
