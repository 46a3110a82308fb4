//! Jobs and queues, over REST and on the command line. No pool runs but those that a test starts.

use legwork_jobs::{Embedding, Job, Owner, Synthesis};
use uuid::Uuid;

use crate::support::*;

fn api_alone() -> Server {
    Deployment::new().migrate().serve()
}

async fn add(server: &Server, author: &Client, job: impl Job) -> String {
    let owner = Owner { organization_id: author.organization_id, user_id: author.user_id };
    legwork_jobs::enqueue(&mut server.deployment.sql().await, owner, &job).await.unwrap().to_string()
}

/// Adds a job and ends it as a worker would.
pub async fn ended_job(server: &Server, author: &Client, status: &str, wrote_at_step: Option<i32>) -> String {
    let id = add(server, author, Synthesis { run_id: Uuid::new_v4(), ..Synthesis::default() }).await;
    let end = "WITH taken AS (DELETE FROM job_queue WHERE job_id = $1::uuid)
        UPDATE jobs SET status = $2, wrote_at_step = $3, attempts = 1, finished_at = now(), result = '\"a proposal\"',
            errors = jsonb_build_array(jsonb_build_object('attempt', 1, 'at', now(), 'message', 'the model is down'))
        WHERE id = $1::uuid";
    let end = sqlx::query(end).bind(&id).bind(status).bind(wrote_at_step);
    end.execute(&mut server.deployment.sql().await).await.unwrap();
    id
}

async fn listed(client: &Client, query: &str) -> Vec<String> {
    items(&client.get(&format!("/v1/jobs?{query}"), 200).await).iter().map(|job| text(&job["id"]).into()).collect()
}

#[tokio::test]
async fn each_role_sees_its_own_share_of_jobs_and_results() {
    let server = api_alone();
    let (admin, stranger, operator) = (server.admin(), server.admin(), server.operator());
    let (author, colleague) = (admin.colleague("member"), admin.colleague("member"));
    let id = ended_job(&server, &author, "failed", None).await;
    let path = format!("/v1/jobs/{id}");

    let proposal = json!("a proposal");
    let local_operator = admin.colleague("operator");
    for (client, result) in
        [(&author, &proposal), (&admin, &proposal), (&operator, &Value::Null), (&local_operator, &Value::Null)]
    {
        let job = client.get(&path, 200).await;
        assert_eq!((&job["result"], text(&job["errors"][0]["message"])), (result, "the model is down"));
        assert_eq!(items(&client.get("/v1/jobs", 200).await), [job]);
    }
    for client in [&colleague, &stranger] {
        client.get(&path, 404).await;
        client.delete(&path, 404).await;
        client.post(&format!("{path}/retry"), json!({}), 404).await;
        client.post(&format!("{path}/cancel"), json!({}), 404).await;
        assert_eq!(client.post("/v1/jobs/retry", json!({}), 202).await["retried"], 0);
        assert!(listed(client, "").await.is_empty());
    }
    let retried = operator.post(&format!("{path}/retry"), json!({}), 202).await;
    assert_eq!((text(&retried["status"]), &retried["result"]), ("queued", &Value::Null));

    for path in ["/v1/queues", "/metrics"] {
        admin.get(path, 403).await;
    }
    admin.post("/v1/queues/synthesis/pause", json!({}), 403).await;
    admin.post("/v1/queues/synthesis/resume", json!({}), 403).await;
}

#[tokio::test]
async fn jobs_are_filtered_paged_retried_and_deleted() {
    let server = api_alone();
    let admin = server.admin();
    let safe = ended_job(&server, &admin, "failed", None).await;
    let wrote = ended_job(&server, &admin, "failed", Some(3)).await;
    let done = ended_job(&server, &admin, "succeeded", None).await;
    let waiting = add(&server, &admin, Embedding { workflow_id: Uuid::new_v4() }).await;

    assert_eq!(listed(&admin, "status=failed").await, [&*wrote, &*safe]);
    assert_eq!(listed(&admin, "kind=embedding&status=queued").await, [&*waiting]);
    let cursor = admin.get("/v1/jobs?limit=3", 200).await["next_cursor"].clone();
    assert_eq!(listed(&admin, &format!("cursor={}", text(&cursor))).await, [&*safe]);
    assert_eq!(admin.get("/v1/jobs?status=lost", 422).await["field"], "status");
    assert_eq!(admin.post("/v1/jobs/retry", json!({"since": "yesterday"}), 422).await["field"], "since");

    let counts = admin.post("/v1/jobs/retry", json!({"kind": "synthesis", "since": "2020-01-01T00:00:00Z"}), 202).await;
    assert_eq!(counts, json!({"retried": 1, "skipped": 1}));
    assert_eq!(admin.post(&format!("/v1/jobs/{wrote}/retry"), json!({}), 409).await["code"], "may_have_written");
    admin.post(&format!("/v1/jobs/{wrote}/retry"), json!({"force": true}), 202).await;
    admin.post(&format!("/v1/jobs/{done}/retry"), json!({"force": true}), 409).await;
    admin.post(&format!("/v1/jobs/{done}/cancel"), json!({}), 409).await;
    admin.delete(&format!("/v1/jobs/{waiting}"), 409).await;
    admin.delete(&format!("/v1/jobs/{done}"), 204).await;
    assert_eq!(listed(&admin, "").await, [waiting, wrote, safe]);
}

#[tokio::test]
async fn every_status_lists_its_jobs_wherever_they_wait() {
    let server = api_alone();
    let (admin, stranger, operator) = (server.admin(), server.admin(), server.operator());
    let (mut sql, job) = (server.deployment.sql().await, || Embedding { workflow_id: Uuid::new_v4() });
    let running = add(&server, &admin, job()).await;
    let claim = "SELECT FROM claim_jobs('embedding', 1, '{0}', ARRAY[gen_random_uuid()], gen_random_uuid(), 600)";
    sqlx::query(claim).execute(&mut sql).await.unwrap();
    let first = add(&server, &admin, job()).await;
    let owner = Owner { organization_id: admin.organization_id, user_id: admin.user_id };
    let withheld = legwork_jobs::enqueue_withheld(&mut sql, owner, &[job(), job()]).await.unwrap();
    legwork_jobs::release(&mut sql, &withheld[1..]).await.unwrap();
    let queued = [add(&server, &admin, job()).await, withheld[1].to_string(), withheld[0].to_string(), first];

    let mut expected = vec![("running", vec![running]), ("queued", queued.to_vec())];
    for status in ["retrying", "succeeded", "failed", "cancelled"] {
        expected.push((status, vec![ended_job(&server, &admin, status, None).await]));
    }
    for (status, ids) in expected {
        let query = format!("status={status}");
        assert_eq!([listed(&admin, &query).await, listed(&operator, &query).await], [ids.clone(), ids], "{status}");
        assert!(listed(&stranger, &query).await.is_empty(), "{status}");
    }
    assert_eq!(listed(&admin, &format!("status=queued&limit=2&cursor={}", queued[0])).await, queued[1..3]);
}

#[tokio::test]
async fn more_requests_can_wait_for_a_job_than_there_are_connections() {
    let server = Deployment::new().with("LEGWORK_DATABASE_CONNECTIONS", "2").migrate().serve();
    let admin = server.admin();
    let path = format!("/v1/jobs/{}", add(&server, &admin, Embedding { workflow_id: Uuid::new_v4() }).await);
    admin.get(&format!("{path}?wait=61"), 422).await;

    let wait = format!("{path}?wait=60");
    let (answers, _) = tokio::join!(futures::future::join_all((0..20).map(|_| admin.get(&wait, 200))), async {
        assert_eq!(admin.get(&format!("{path}?wait=0.5"), 200).await["status"], "queued");
        admin.post(&format!("{path}/cancel"), json!({}), 200).await
    });
    assert!(answers.iter().all(|job| job["status"] == "cancelled"), "{answers:?}");
}

#[tokio::test]
async fn an_operator_steers_queues_and_scrapes_a_worker() {
    let server = api_alone();
    let (admin, operator) = (server.admin(), server.operator());
    assert_eq!(operator.post("/v1/queues/embedding/pause", json!({}), 200).await["paused"], true);
    operator.post("/v1/queues/laundry/pause", json!({}), 404).await;
    let id = add(&server, &admin, Embedding { workflow_id: Uuid::new_v4() }).await;
    let mut worker = server.deployment.work(&["--queues", "embedding", "--metrics-listen", "127.0.0.1:0"]);
    let scraper = operator.at(&worker.wait_for_line("Metrics are on"));

    let queue = eventually("the worker is listed", async || {
        let queues = operator.get("/v1/queues", 200).await;
        items(&queues).iter().find(|queue| queue["workers"] == 1).cloned()
    })
    .await;
    assert_eq!((text(&queue["kind"]), &queue["depth"], &queue["paused"]), ("embedding", &json!(1), &json!(true)));
    let metrics = String::from_utf8(operator.bytes("/metrics").await).unwrap();
    assert!(metrics.contains("legwork_queue_depth{kind=\"embedding\"} 1.0\n"), "{metrics}");

    operator.post("/v1/queues/embedding/resume", json!({}), 200).await;
    assert_eq!(admin.get(&format!("/v1/jobs/{id}?wait=60"), 200).await["status"], "succeeded");
    eventually("the worker counts its attempt", async || {
        let metrics = String::from_utf8(scraper.bytes("/metrics").await).unwrap();
        metrics.contains("legwork_job_attempts_total{kind=\"embedding\",outcome=\"succeeded\"} 1\n").then_some(())
    })
    .await;
    let unreadable = "UPDATE jobs SET status = 'queued', payload = '0' RETURNING id";
    let mut sql = server.deployment.sql().await;
    let ids: Vec<Uuid> = sqlx::query_scalar(unreadable).fetch_all(&mut sql).await.unwrap();
    legwork_jobs::release(&mut sql, &ids).await.unwrap();
    assert!(worker.wait_for_line("attempt failed").contains(&format!(r#""job_id":"{id}""#)));

    scraper.with_token("none").get("/metrics", 401).await;
    scraper.get("/readyz", 200).await;
    scraper.get("/v1/jobs", 404).await;
}

#[tokio::test]
async fn the_api_and_a_worker_ride_out_a_postgres_restart() {
    let mut postgres = Postgres::start();
    let server = Deployment::on(&postgres.new_database()).migrate().serve();
    let _worker = server.deployment.work(&["--queues", "embedding"]);
    let admin = server.admin();
    postgres.stop();
    let refused = admin.request(Method::GET, "/v1/jobs").send().await.unwrap();
    assert_eq!((refused.status().as_u16(), refused.headers().contains_key("retry-after")), (503, true));

    postgres.resume();
    let id = add(&server, &admin, Embedding { workflow_id: Uuid::new_v4() }).await;
    // A connection that was in use a moment before the restart costs one more 503, so ask again as it says.
    let job = format!("/v1/jobs/{id}?wait=60");
    let answer = async || admin.request(Method::GET, &job).send().await.ok().filter(|answer| answer.status() != 503);
    assert_eq!(eventually("an answer", answer).await.json::<Value>().await.unwrap()["status"], "succeeded");
}

#[tokio::test]
async fn the_command_line_does_what_the_api_does() {
    let server = api_alone();
    let operator = server.operator();
    let wrote = ended_job(&server, &server.admin(), "failed", Some(2)).await;
    let safe = ended_job(&server, &server.admin(), "failed", None).await;
    for (command, succeeds, says) in [
        ("list --status failed --limit 1".to_owned(), true, "the model is down\nThere are more"),
        (format!("show {wrote}"), true, "attempt 1 failed at"),
        (format!("show {wrote} --wait 1"), false, "status is failed"),
        ("retry".to_owned(), false, "required"),
        ("retry --all --force".to_owned(), false, "cannot be used with"),
        ("retry --all".to_owned(), true, "Retried 1; skipped 1"),
        (format!("retry {wrote}"), false, "at step 2"),
        (format!("retry {wrote} --force --json"), true, r#""status": "queued""#),
        (format!("cancel {safe}"), true, "cancelled"),
        (format!("delete {safe}"), true, "Deleted"),
        ("pause synthesis".to_owned(), true, "Paused synthesis"),
        ("queues".to_owned(), true, "synthesis   true    1"),
        ("resume synthesis --json".to_owned(), true, r#""paused": false"#),
    ] {
        let output = server.cli(&operator, &format!("jobs {command}").split(' ').collect::<Vec<_>>()).await;
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success() == succeeds && said.contains(says), "jobs {command}: {said}");
    }
}
