//! One organization's load does not shut another out.

use super::*;

#[tokio::test]
async fn an_organization_that_holds_every_slot_keeps_no_other_waiting() {
    let server = impatient().with("LEGWORK_RUN_CONCURRENCY", "2").up();
    let (greedy, other, site) = (server.admin(), server.admin(), Site::showing("<p>Hello</p>").await);
    join_all([0, 1].map(async |_| greedy.begin("Wait", &site.url("/")).await)).await;
    let third = greedy.post("/v1/runs", json!({"task": "Wait", "url": site.url("/"), "driver": "caller"}), 202).await;
    for _ in 0..2 {
        assert_eq!(other.demonstrate("Look", &site.url("/"), json!([])).await["status"], "succeeded");
    }
    assert_eq!(greedy.get(&format!("/v1/runs/{}", text(&third["id"])), 200).await["status"], "queued");
}

#[tokio::test]
async fn an_organization_whose_requests_are_stuck_leaves_connections_for_others() {
    let deployment = Deployment::new().migrate();
    let server = deployment.serve();
    let (greedy, other, mut sql) = (server.admin(), server.admin(), deployment.sql().await);
    sqlx::raw_sql("BEGIN; LOCK TABLE secrets").execute(&mut sql).await.unwrap();
    let stuck = tokio::spawn(join_all((0..12).map(|_| greedy.request(Method::GET, "/v1/secrets").send())));
    eventually("its share is taken", async || {
        let waiting = sqlx::query_scalar(
            "SELECT count(*) >= 7 FROM pg_locks WHERE relation = 'secrets'::regclass AND NOT granted",
        );
        waiting.fetch_one(&mut sql).await.ok().filter(|is_taken: &bool| *is_taken)
    })
    .await;
    other.get("/v1/runs", 200).await;
    stuck.abort();
}

#[tokio::test]
async fn large_imports_at_once_take_the_memory_of_one() {
    let server = Deployment::new().with("LEGWORK_MEMORY_BUDGET", "64").migrate().serve();
    let peak_mib = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.pid())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        line.trim_end_matches("kB").trim().parse::<usize>().unwrap() >> 10
    };
    let page = json!({"nodes": vec![json!({}); 200_000]});
    let recording = json!({"legwork_recording": 1, "steps": [{"action": {"action_type": "back"}, "before": page}]});
    let import = async || server.admin().post("/v1/runs/import", recording.clone(), 201).await;
    let idle = peak_mib();
    import().await;
    let one = peak_mib() - idle;
    join_all([0; 4].map(|_| import())).await;
    assert!(peak_mib() - idle < 2 * one, "one took {one} MiB, and four {}", peak_mib() - idle);
}

#[tokio::test]
async fn a_page_that_takes_too_much_memory_is_ended() {
    let server = impatient().with("LEGWORK_PAGE_MEMORY", "256").up();
    let hoard =
        "<button onclick='window.kept = Array.from({length: 50}, () => new Uint8Array(1e7).fill(1))'>Hoard</button>";
    let (user, site) = (server.admin(), Site::showing(hoard).await);
    let run = user.begin("Hoard", &site.url("/")).await;
    let ended = eventually("the page is ended", async || {
        Some(user.attempt(&run, action("click", "button", "")).await).filter(|run| run["status"] != "waiting")
    });
    assert_eq!(ended.await["error"]["code"], "page_crashed");
}
