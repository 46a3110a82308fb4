//! Too much input, and bad input.

use std::io::{BufRead, Read, Write};

use futures::Stream;
use poem::{Body, Response};

use crate::support::*;

#[tokio::test]
async fn past_its_request_rate_an_organization_is_refused_and_another_is_not() {
    let server = Deployment::new().with("LEGWORK_REQUEST_LIMIT", "2").migrate().serve();
    let busy = server.admin();
    let refused = eventually("a request is refused", async || {
        let answers = futures::future::join_all((0..10).map(|_| busy.request(Method::GET, "/v1/me").send())).await;
        answers.into_iter().map(Result::unwrap).find(|answer| answer.status() == 429)
    })
    .await;
    assert!(
        refused.headers().contains_key("retry-after")
            && refused.text().await.unwrap().contains("LEGWORK_REQUEST_LIMIT")
    );
    server.admin().get("/v1/me", 200).await;
}

#[tokio::test]
async fn queued_runs_are_limited_for_the_whole_organization() {
    let server = Deployment::new().with("LEGWORK_QUEUED_RUN_LIMIT", "3").migrate().serve();
    let (user, task) = (server.admin(), json!({"task": "Wait", "url": "https://portal.example/"}));
    let actions = [action("navigate", "", "https://portal.example/")];
    let workflow = user.post(WORKFLOWS, json!({"name": "open", "actions": actions}), 201).await;
    let batches = format!("{WORKFLOWS}/{}/batches", text(&workflow["id"]));
    let first = user.post("/v1/runs", task.clone(), 202).await;
    assert_eq!(user.post(&batches, json!([{"n": 1}, {"n": 2}, {"n": 3}]), 429).await["code"], "too_many_queued_runs");
    user.post(&batches, json!([{"n": 1}, {"n": 2}]), 202).await;

    let colleague = user.colleague("member");
    colleague.post("/v1/runs", task.clone(), 429).await;
    server.admin().post("/v1/runs", task.clone(), 202).await;
    user.post(&format!("/v1/runs/{}/cancel", text(&first["id"])), json!({}), 200).await;
    colleague.post("/v1/runs", task, 202).await;
}

#[tokio::test]
async fn hostile_json_is_refused_and_never_a_fault_of_the_server() {
    let user = shared().admin();
    let deep = format!(
        r#"{{"name": "deep", "actions": [{{"action_type": "type", "value": {}{}}}]}}"#,
        "[".repeat(50_000),
        "]".repeat(50_000)
    );
    for body in [
        deep.as_str(),
        r#"{"name": "lone", "description": "\ud800", "actions": [{"action_type": "back"}]}"#,
        r#"{"name": "nul", "description": "a\u0000b", "actions": [{"action_type": "back"}]}"#,
        r#"{"name": "huge", "actions": [{"action_type": "extract", "target": "p", "value": "v", "max_pages": 1e999}]}"#,
        r#"["array", []]"#,
    ] {
        let request =
            user.request(Method::POST, WORKFLOWS).header("content-type", "application/json").body(body.to_owned());
        let status = request.send().await.unwrap().status();
        assert!(status == 400 || status == 422, "{status} for {body:.60}");
    }
}

/// Posts a body, which must be refused with `limit` in the message.
async fn assert_refused(user: &Client, path: &str, body: impl Into<reqwest::Body>, status: u16, limit: &str) {
    let request = user.request(Method::POST, path).header("content-type", "application/json").body(body);
    let problem = user.expect(request, status).await;
    assert!(text(&problem["detail"]).contains(limit), "{limit} is not in {problem}");
}

/// So many mebibytes and one byte, of a length that is not announced.
fn chunks(mebibytes: usize) -> impl Stream<Item = std::io::Result<Vec<u8>>> {
    futures::stream::iter(std::iter::repeat_n(1 << 20, mebibytes).chain([1]).map(|size| Ok(vec![b' '; size])))
}

async fn saved(user: &Client, parameters: Value, actions: Vec<Value>) -> String {
    let name = format!("w{}", uuid::Uuid::new_v4().simple());
    let workflow = user.post(WORKFLOWS, json!({"name": name, "parameters": parameters, "actions": actions}), 201).await;
    format!("{WORKFLOWS}/{}", text(&workflow["id"]))
}

#[tokio::test]
async fn a_body_of_unannounced_length_is_read_only_up_to_its_limit() {
    let user = shared().admin();
    let batches = saved(&user, json!([]), vec![action("back", "", "")]).await + "/batches";
    for (path, mebibytes) in [(WORKFLOWS, 4), ("/mcp", 4), (&batches, 32), ("/v1/runs/import", 64), ("/v1/files", 100)]
    {
        let body = reqwest::Body::wrap_stream(chunks(mebibytes));
        assert_refused(&user, path, body, 413, &format!("limit of {mebibytes} MiB")).await;
    }
    let import = "/v1/runs/import";
    assert_refused(&user, import, "[".repeat(128) + &"]".repeat(128), 422, "128 levels; the limit is 127").await;
    assert_refused(&user, import, format!("[{}0]", "0,".repeat(6_000_000)), 413, "the limit is 6000000").await;
    assert_refused(&user, import, format!("[{}{{}}]", "{},".repeat(1_500_000)), 413, "the limit is 1500000").await;
    assert!(text(&user.get("/v1/runs?limit=1001", 422).await["detail"]).contains("1 to 1000"));
}

#[test]
fn a_client_that_sends_all_before_it_reads_still_gets_the_refusal() {
    let (user, body) = (shared().admin(), vec![b' '; 40 << 20]);
    let mut connection = std::net::TcpStream::connect(user.url.trim_start_matches("http://")).unwrap();
    let headers = format!("host: test\r\nauthorization: Bearer {}\r\ncontent-length: {}", user.token, body.len());
    write!(connection, "POST {WORKFLOWS} HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
    connection.write_all(&body).unwrap();
    let status = std::io::BufReader::new(connection).lines().next().unwrap().unwrap();
    assert!(status.starts_with("HTTP/1.1 413"), "{status}");
}

#[tokio::test]
async fn a_workflow_is_refused_past_each_of_its_limits() {
    let user = shared().admin();
    let back = || vec![action("back", "", "")];
    let long_format = format!("{{{{a{}}}}}", "|upper".repeat(40));
    for (parameter, actions, limit) in [
        (json!({"name": "a"}), vec![action("back", "", ""); 2001], "2001 actions; the limit is 2000"),
        (json!({"name": "a", "pattern": "a".repeat(1001)}), back(), "1001 characters; the limit is 1000"),
        (json!({"name": "a", "pattern": r"(\w{100}){100}"}), back(), "limit of 4194304 bytes"),
        (json!({"name": "a"}), vec![action("type", "#a", &long_format)], "in a format; the limit is 200"),
    ] {
        let workflow = json!({"name": "large", "parameters": [parameter], "actions": actions});
        assert_refused(&user, WORKFLOWS, workflow.to_string(), 422, limit).await;
    }
}

#[tokio::test]
async fn a_call_is_refused_before_its_loops_and_values_are_multiplied() {
    let user = shared().admin();
    let parameters = json!([{"name": "items", "type": "list", "required": false}, {"name": "a", "required": false}]);
    let turn = json!({"action_type": "back", "repeat": {"for_each": {"list": "items", "item": "item"}}});
    let actions = [vec![action("type", "#a", &"{{a}}".repeat(1000))], vec![turn; 101]].concat();
    let invoke = saved(&user, parameters, actions).await + "/invoke";
    for (params, limit) in [
        (json!({"items": vec!["x"; 1001]}), "1001 items; the limit is 1000"),
        (json!({"items": vec!["x"; 1000]}), "101001 actions; the limit is 100000"),
        (json!({"a": "x".repeat(100_000)}), "the limit is 64 MiB"),
    ] {
        for execute in [false, true] {
            assert_refused(&user, &invoke, json!({"params": params, "execute": execute}).to_string(), 422, limit).await;
        }
    }
    let within = user.post(&invoke, json!({"params": {"items": ["x", "y"], "a": "z"}, "execute": false}), 200).await;
    assert_eq!(within["actions"].as_array().unwrap().len(), 203);
}

fn zipped(name: &str, content: impl Read) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file(name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    std::io::copy(&mut std::io::BufReader::new(content), &mut zip).unwrap();
    zip.finish().unwrap().into_inner()
}

#[tokio::test]
async fn a_batchs_file_is_refused_past_each_of_its_limits() {
    let user = shared().admin();
    let batches = saved(&user, json!([{"name": "a"}]), vec![action("back", "", "")]).await + "/batches";
    let copied_styles = format!(r#"<numFmt formatCode="{}"/>{}"#, "0".repeat(100_000), "<xf/>".repeat(3000));
    let mut many_sheets = rust_xlsxwriter::Workbook::new();
    (0..201).for_each(|_| _ = many_sheets.add_worksheet());
    for (file, limit) in [
        (format!("a\n{}", "1\n".repeat(100_001)).into_bytes(), "100000 rows"),
        (format!("a{}\n1\n", ",b".repeat(500)).into_bytes(), "500 columns"),
        (format!("a,{}\n{}", "b".repeat(30_000), "1,1\n".repeat(10_000)).into_bytes(), "256 MiB of text"),
        (zipped("xl/worksheets/sheet1.xml", std::io::repeat(b' ').take((256 << 20) + 1)), "256 MiB unpacked"),
        (zipped("xl/styles.xml", std::io::repeat(b' ').take((32 << 20) + 1)), "32 MiB of styles"),
        (zipped("xl/styles.xml", copied_styles.as_bytes()), "256 MiB unpacked"),
        (many_sheets.save_to_buffer().unwrap(), "200 sheets"),
    ] {
        assert_refused(&user, &batches, file, 413, limit).await;
    }
    assert_refused(&user, &format!(r#"{batches}?params={{"b":1}}"#), "a\n1\n", 422, "no parameter `b`").await;
    assert!(items(&user.get("/v1/batches", 200).await).is_empty());
}

#[tokio::test]
async fn a_download_past_its_limit_fails_its_step_and_is_not_kept() {
    let export =
        async |_| Response::builder().content_type("application/zip").body(Body::from_bytes_stream(chunks(100)));
    let (site, user) = (Site::with(export).await, shared().admin());
    site.set("/", r#"<link rel="icon" href="data:,"><a href="/export.zip">Export</a>"#);
    let run = user.begin("Export", &site.url("/")).await;
    let mut answer = user.attempt(&run, action("click", "a", "")).await;
    // A slow download outlasts its own step, and the end of the run waits for it.
    if answer["last_error"].is_null() {
        answer = user.attempt(&run, action("finish", "", "")).await;
    }
    assert!(answer.to_string().contains("export.zip is larger than 100 MiB"), "{answer:#}");
    assert!(answer["downloads"].as_array().is_none_or(Vec::is_empty), "{answer:#}");
}

#[tokio::test]
async fn a_very_tall_page_is_cut_in_its_screenshot() {
    let (site, user) = (Site::showing(r#"<p style="height: 1000000px">Top</p>"#).await, shared().admin());
    let run = user.demonstrate("Look", &site.url("/"), json!([])).await;
    let image = user.bytes(text(&user.steps(&run).await[0]["screenshot_url"])).await;
    let height_in_png = &image[20..24];
    assert_eq!(height_in_png, 8192_u32.to_be_bytes());
}

#[tokio::test]
async fn of_a_huge_page_the_part_in_view_is_read_and_the_view_says_so() {
    let site = Site::showing(&format!("<button>First</button>{}", "<p>.</p>".repeat(61_000))).await;
    let user = shared().admin();
    let run = user.begin("Look", &site.url("/")).await;
    let view = text(&run["observation"]);
    assert!(view.contains(r#"button "First""#) && view.contains("too large to read at once"), "{view}");
    user.act(&run, action("finish", "", "")).await;
}

#[tokio::test]
async fn a_recording_of_too_much_text_is_not_learned() {
    let user = shared().admin();
    let typed: Vec<_> = (0..43).map(|field| action("type", &format!("#f{field}"), &"x".repeat(100_000))).collect();
    let imported = user.post("/v1/runs/import", json!({"events": [{"metadata": {"last_actions": typed}}]}), 201).await;
    let path = format!("{WORKFLOWS}/synthesize-from-run/{}?wait=60", text(&items(&imported)[0]["id"]));
    let job = user.post(&path, json!({}), 202).await;
    assert!(job["status"] == "failed" && job["errors"].to_string().contains("the limit is 4 MiB"), "{job:#}");
}
