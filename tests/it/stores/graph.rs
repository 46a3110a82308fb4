use std::sync::LazyLock;

use std::sync::Arc;

use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;

use super::parts::Part;
use super::*;

/// Its timer never comes round, so whatever reaches the graph was brought by a change's own job.
fn with_graph() -> &'static Server {
    static STARTED: LazyLock<(Server, Part)> = LazyLock::new(|| {
        let neo4j = Part::neo4j().started();
        (Deployment::new().with("LEGWORK_NEO4J_URL", &neo4j.url).with("LEGWORK_REPAIR_INTERVAL", "86400").up(), neo4j)
    });
    &STARTED.0
}

async fn lineage(client: &Client, id: &str) -> Vec<(String, i64)> {
    let page = client.get(&path(id, "/lineage"), 200).await;
    items(&page).iter().map(|item| (text(&item["id"]).to_owned(), item["generation"].as_i64().unwrap())).collect()
}

#[tokio::test]
async fn related_workflows_share_portals_or_tags_and_are_the_callers_to_see() {
    let server = with_graph();
    let (admin, stranger) = (server.admin(), server.admin());
    let colleague = admin.colleague("member");
    let workflow = |name: &str, portal: &str, tags: &[&str]| json!({"name": name, "portal": portal, "tags": tags});
    let subject = create(&admin, workflow("subject", "ledgerly", &["billing", "it's {odd}"])).await;
    let close = create(&admin, workflow("close", "Ledgerly", &["Billing"])).await;
    create(&admin, workflow("distant", "rolodex", &["it's {odd}"])).await;
    create(&admin, workflow("unrelated", "rolodex", &["sales"])).await;
    let private = create(&colleague, workflow("private", "ledgerly", &["billing"])).await;
    create(&stranger, workflow("unpublished", "ledgerly", &["billing"])).await;
    let listed = create(&stranger, workflow("listed", "ledgerly", &[])).await;
    publish(&stranger, &listed).await;
    stranger.patch(&path(&listed, ""), json!({"name": "renamed", "tags": ["billing"]}), 200).await;
    copied(server, &admin).await;
    copied(server, &stranger).await;

    let related = admin.get(&path(&subject, "/related"), 200).await;
    assert_eq!(column(&related, "name"), ["close", "distant", "listed"]);
    assert_eq!(related["items"][0]["shared_tags"], json!(["billing"]));
    assert_eq!((&related["items"][2]["shared_tags"], &related["items"][2]["is_listing"]), (&json!([]), &json!(true)));
    for hidden in [&private, &listed] {
        admin.get(&path(hidden, "/related"), 404).await;
        admin.get(&path(hidden, "/lineage"), 404).await;
    }

    admin.delete(&path(&close, ""), 204).await;
    stranger.post(&path(&listed, "/marketplace/unpublish"), json!({}), 200).await;
    assert_eq!(column(&admin.get(&path(&subject, "/related"), 200).await, "name"), ["distant"]);
}

#[tokio::test]
async fn lineage_shows_only_the_callers_own_and_the_published() {
    let server = with_graph();
    let (origin, middle, last) = (server.admin(), server.admin(), server.admin());
    let original = create(&origin, json!({"name": "original"})).await;
    publish(&origin, &original).await;
    let fork = install(&middle, &original).await;
    publish(&middle, &fork).await;
    let second_fork = install(&last, &fork).await;
    for client in [&origin, &middle, &last] {
        copied(server, client).await;
    }

    assert_eq!(lineage(&last, &second_fork).await, [(original.clone(), -2), (fork.clone(), -1)]);
    assert_eq!(lineage(&origin, &original).await, [(fork.clone(), 1)]);

    middle.delete(&path(&fork, ""), 204).await;
    copied(server, &middle).await;
    assert_eq!(lineage(&last, &second_fork).await, [(original.clone(), -2)]);
    assert_eq!(lineage(&origin, &original).await, []);
}

#[tokio::test]
async fn a_portal_is_touched_by_name_or_by_origin() {
    let server = with_graph();
    let admin = server.admin();
    for name in ["first", "second", "third"] {
        create(&admin, json!({"name": name, "portal": "Payerlink"})).await;
    }
    create(&admin.colleague("member"), json!({"name": "private", "portal": "Payerlink"})).await;
    let origins = ["https://crm.example.com", "https://payerlink.example.com:8443"];
    let moved = create(&admin, json!({"name": "passing", "portal": "crm", "origins": origins})).await;
    copied(server, &admin).await;
    let touching = async |query: &str| admin.get(&path("touching?portal=", query), 200).await;

    let page = touching("PAYERLINK&limit=2").await;
    assert_eq!(column(&page, "name"), ["third", "second"]);
    assert_eq!(column(&touching(&format!("payerlink&cursor={}", text(&page["next_cursor"]))).await, "name"), ["first"]);
    assert_eq!(column(&touching("payerlink.example.com").await, "name"), ["passing", "third", "second", "first"]);

    admin.patch(&path(&moved, ""), json!({"portal": "rolodex"}), 200).await;
    copied(server, &admin).await;
    assert_eq!(column(&touching("rolodex").await, "name"), ["passing"]);
    assert_eq!(column(&touching("crm").await, "name"), [""; 0]);
}

#[tokio::test]
async fn without_neo4j_graph_queries_say_so() {
    let admin = shared().admin();
    let id = create(&admin, json!({"name": "alone"})).await;
    for query in [path(&id, "/related"), path(&id, "/lineage"), path("touching", "?portal=any")] {
        let problem = admin.get(&query, 503).await;
        assert_eq!(problem["code"], "graph_not_configured");
        assert!(text(&problem["detail"]).contains("LEGWORK_NEO4J_URL"));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn neo4j_is_reached_over_tls_by_the_address_that_aura_gives() {
    let (neo4j, authority) = (Part::neo4j().started(), Authority::new());
    let pem = authority.issue("DNS:localhost");
    let chain = CertificateDer::pem_slice_iter(pem.as_bytes()).map(Result::unwrap).collect();
    let config = ServerConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into());
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = config.with_single_cert(chain, PrivateKeyDer::from_pem_slice(pem.as_bytes()).unwrap()).unwrap();
    let (tls, front) = (TlsAcceptor::from(Arc::new(config)), TcpListener::bind("127.0.0.1:0").await.unwrap());
    let (url, bolt) =
        (format!("neo4j+s://localhost:{}", front.local_addr().unwrap().port()), neo4j.url.replace("bolt://", ""));
    tokio::spawn(async move {
        while let Ok((client, _)) = front.accept().await {
            let (mut client, mut server) =
                (tls.accept(client).await.unwrap(), TcpStream::connect(&bolt).await.unwrap());
            tokio::spawn(async move { tokio::io::copy_bidirectional(&mut client, &mut server).await });
        }
    });

    let server = Deployment::new().with("LEGWORK_NEO4J_URL", &url).with("SSL_CERT_FILE", &authority.file()).up();
    let admin = server.admin();
    let first = create(&admin, json!({"name": "first", "portal": "Claims"})).await;
    create(&admin, json!({"name": "second", "portal": "Claims"})).await;
    copied(&server, &admin).await;
    assert_eq!(column(&admin.get(&path(&first, "/related"), 200).await, "name"), ["second"]);
}
