use std::collections::BTreeSet;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::parts::Part;
use super::*;

/// Launches both, and gives a deployment that uses them.
fn with_stores(deployment: Deployment, qdrant: &mut Part, neo4j: &mut Part) -> Deployment {
    qdrant.launch();
    neo4j.launch();
    let deployment = deployment.with("LEGWORK_QDRANT_URL", &qdrant.url).with("LEGWORK_NEO4J_URL", &neo4j.url);
    deployment.with("LEGWORK_REPAIR_INTERVAL", "1")
}

async fn heals(server: &Server) {
    consistency_is(server, json!({"qdrant": no_drift(), "neo4j": no_drift()})).await;
}

async fn touching(client: &Client, portal: &str) -> BTreeSet<String> {
    let page = client.get(&path("touching?limit=1000&portal=", portal), 200).await;
    column(&page, "id").into_iter().map(str::to_owned).collect()
}

#[tokio::test]
async fn stores_that_are_added_wiped_or_down_past_the_retries_fill_by_themselves() {
    let (mut qdrant, mut neo4j) = (Part::qdrant(), Part::neo4j());
    let plain = Deployment::new().migrate();
    let deployment = with_stores(plain.clone(), &mut qdrant, &mut neo4j);
    let server = deployment.serve();
    let (admin, operator) = (server.admin(), server.operator());
    let edited = create(&admin, json!({"name": "chore", "portal": "before"})).await;
    let deleted = create(&admin, json!({"name": "doomed", "portal": "before"})).await;
    create(&admin, json!({"name": "export_payroll"})).await;
    let worker_without_stores = plain.work(&[]);
    copied(&server, &admin).await;
    drop(worker_without_stores);
    let both = |drift: Value| json!({"qdrant": drift, "neo4j": drift});
    consistency_is(&server, both(json!({"missing": 3, "stale": 0, "orphaned": 0}))).await;
    admin.get("/v1/consistency", 403).await;
    admin.post("/v1/consistency/repair", json!({}), 403).await;

    let worker = deployment.work(&[]);
    heals(&server).await;
    copied(&server, &admin).await;
    drop(worker);
    admin.patch(&path(&edited, ""), json!({"portal": "after", "description": "Adopt a puppy"}), 200).await;
    admin.delete(&path(&deleted, ""), 204).await;
    let drift = both(json!({"missing": 0, "stale": 1, "orphaned": 1}));
    assert_eq!(operator.post("/v1/consistency/repair", json!({}), 202).await, drift);
    assert_eq!(touching(&admin, "before").await, BTreeSet::new(), "a copy that lags shows nothing");

    qdrant.kill();
    neo4j.wipe();
    let found = search(&admin, "puppy").await;
    assert_eq!((column(&found, "name"), &found["keywords_only"]), (vec!["chore"], &json!(true)));
    assert_eq!(admin.get(&path(&edited, "/related"), 503).await["code"], "neo4j_unavailable");
    assert_eq!(operator.get("/v1/consistency", 503).await["code"], "qdrant_unavailable");
    let mut sql = deployment.sql().await;
    sqlx::query("UPDATE jobs SET max_attempts = 1 WHERE status = 'queued'").execute(&mut sql).await.unwrap();
    let _worker = deployment.work(&[]);
    eventually("the jobs run out of retries", async || {
        let failed = sqlx::query("SELECT FROM jobs WHERE status = 'failed'").fetch_all(&mut sql).await.unwrap();
        (failed.len() >= 4).then_some(())
    })
    .await;

    qdrant.launch();
    neo4j.launch();
    heals(&server).await;
    assert_eq!(column(&search_by_meaning(&admin, "rescue dog").await, "name"), ["chore"]);
    assert_eq!(touching(&admin, "after").await, BTreeSet::from([edited]));

    qdrant.wipe();
    qdrant.launch();
    heals(&server).await;
    assert_eq!(column(&search_by_meaning(&admin, "salaries").await, "name"), ["export_payroll"]);
}

const PORTALS: [&str; 3] = ["north", "south", "east"];
const THINGS: [&str; 6] = ["invoice", "puppy", "flight", "payroll", "parcel", "lease"];

struct Kept {
    id: String,
    portal: &'static str,
}

#[tokio::test]
async fn a_thousand_changes_through_outages_and_killed_workers_end_consistent() {
    let (mut qdrant, mut neo4j) = (Part::qdrant(), Part::neo4j());
    let deployment = with_stores(Deployment::new().migrate(), &mut qdrant, &mut neo4j);
    let server = deployment.serve();
    let mut workers = [deployment.work(&[]), deployment.work(&[])];
    let (publisher, admin) = (server.admin(), server.admin());
    let mut sources = Vec::new();
    for portal in PORTALS {
        let id = create(&publisher, json!({"name": format!("from_{portal}"), "portal": portal})).await;
        publish(&publisher, &id).await;
        sources.push(Kept { id, portal });
    }
    heals(&server).await;

    let mut random = StdRng::seed_from_u64(4);
    let mut live: Vec<Kept> = Vec::new();
    for change in 1..=1000 {
        match change {
            100 | 600 => qdrant.kill(),
            250 | 750 => qdrant.launch(),
            400 => neo4j.kill(),
            500 => neo4j.launch(),
            850 => neo4j.wait_until_ready(),
            _ if change % 140 == 0 => workers[random.random_range(0..2)] = deployment.work(&[]),
            _ => {}
        }
        let (portal, thing) = (*PORTALS.choose(&mut random).unwrap(), *THINGS.choose(&mut random).unwrap());
        let chosen = random.random_range(0..live.len().max(1));
        match random.random_range(0..if live.is_empty() { 3 } else { 10 }) {
            0 => live.push(Kept {
                id: create(&admin, json!({"name": format!("w{change}"), "portal": portal})).await,
                portal,
            }),
            1 | 2 => {
                let source = sources.choose(&mut random).unwrap();
                live.push(Kept { id: install(&admin, &source.id).await, portal: source.portal });
            }
            3 | 4 => drop(admin.delete(&path(&live.swap_remove(chosen).id, ""), 204).await),
            _ => {
                admin.patch(&path(&live[chosen].id, ""), json!({"portal": portal, "description": thing}), 200).await;
                live[chosen].portal = portal;
            }
        }
    }

    heals(&server).await;
    for portal in PORTALS {
        let expected: BTreeSet<_> =
            live.iter().filter(|kept| kept.portal == portal).map(|kept| kept.id.clone()).collect();
        assert_eq!(touching(&admin, portal).await, expected);
        let found = admin.post(&path("search", ""), json!({"query": portal, "limit": 200}), 200).await;
        let found: BTreeSet<_> = column(&found, "id").into_iter().map(str::to_owned).collect();
        assert!(found.is_superset(&expected) && found.iter().all(|id| live.iter().any(|kept| kept.id == *id)));
    }
}
