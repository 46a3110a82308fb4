use super::parts::Daemon;
use super::*;

fn origin(nginx: &Daemon) -> String {
    format!("https://127.0.0.1:{}", nginx.port)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_private_authority_is_trusted_and_every_other_fault_stays_an_error() {
    let (site, ours, strangers) = (stock().await, Authority::new(), Authority::new());
    let good = Daemon::nginx(&site, Some((&ours, "IP:127.0.0.1")), "").await;
    let misnamed = Daemon::nginx(&site, Some((&ours, "DNS:other.test")), "").await;
    let unknown = Daemon::nginx(&site, Some((&strangers, "IP:127.0.0.1")), "").await;
    assert_eq!(failure_at(&shared().admin(), &origin(&good)).await["code"], "tls_error");

    let server = Deployment::new().with("LEGWORK_CA_FILE", &ours.file()).up();
    let admin = server.admin();
    for nginx in [&misnamed, &unknown, &unknown] {
        assert_eq!(failure_at(&admin, &origin(nginx)).await["code"], "tls_error");
    }
    assert!(site.received("/").is_empty());
    teach_and_replay(&admin, &origin(&good)).await;
    teach_and_replay(&admin, &site.url("/")).await;
    assert_eq!(saved(&site).len(), 4);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_client_certificate_is_shown_only_for_its_organization_at_its_origins() {
    let (site, authority) = (stock().await, Authority::new());
    let (tls, asks) = (Some((&authority, "IP:127.0.0.1")), "ssl_client_certificate authority.pem; ssl_verify_client");
    let door = Daemon::nginx(&site, tls, &format!("{asks} on;")).await;
    let curious = Daemon::nginx(&site, tls, &format!("{asks} optional;")).await;
    let server = Deployment::new().with("LEGWORK_CA_FILE", &authority.file()).up();
    let admin = server.admin();
    let secret = |pem: &str| json!({"kind": "client_certificate", "value": pem, "origins": [origin(&door)]});
    let pem = authority.issue("DNS:clerk.test");
    let without_key = &pem[pem.find("-----BEGIN CERTIFICATE").unwrap()..];
    assert!(text(&admin.put("/v1/secrets/door", secret(without_key), 422).await["detail"]).contains("no private key"));
    admin.put("/v1/secrets/door", secret(&pem), 200).await;

    let workflow = teach_and_replay(&admin, &origin(&door)).await;
    assert_eq!(site.received("/save")[1].header("x-client"), "SUCCESS");
    let run = admin.begin("Look", &origin(&curious)).await;
    assert_eq!(site.received("/").last().unwrap().header("x-client"), "NONE");
    assert!(!admin.attempt(&run, action("type", "[name=item]", "{{door}}")).await.to_string().contains("BEGIN"));
    assert!(
        text(&server.admin().begin("Look", &origin(&door)).await["observation"])
            .contains("No required SSL certificate")
    );

    admin.delete("/v1/secrets/door", 204).await;
    assert_eq!(admin.invoke(&workflow, json!({"params": {"item": "Tin nail"}})).await["status"], "failed");
    assert_eq!(saved(&site), ["Brass hinge", "Oak dowel"]);
}
