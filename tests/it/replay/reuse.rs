//! Runs of one workflow follow each other in one context, and none finds anything of the last.

use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use poem::Response;

use super::*;

/// Reports what it finds in every store, then fills each, and again as it is left.
const HOARDER: &str = r#"<!doctype html><p role="status"></p><script>
const hoard = async () => {
  const folder = await navigator.storage.getDirectory();
  const found = [document.cookie, localStorage.length, sessionStorage.length, window.name, (await caches.keys()).length,
    (await indexedDB.databases()).length, (await Array.fromAsync(folder.keys())).length];
  const fill = () => {
    document.cookie = "seen=1; SameSite=None; Secure; Partitioned";
    localStorage.seen = sessionStorage.seen = window.name = "seen";
  };
  fill();
  addEventListener("pagehide", fill);
  await Promise.all([caches.open("seen"), folder.getFileHandle("seen", {create: true})]);
  await new Promise((resolve) => { indexedDB.open("seen").onsuccess = resolve });
  return found.join();
};
if (parent !== window) {
  document.querySelector("p").remove();
  hoard().then((found) => parent.postMessage(found, "*"));
} else {
  const frame = Object.assign(document.createElement("iframe"), {src: location.href.replace("127.0.0.1", "localhost")});
  const framed = new Promise((resolve) => { onmessage = (event) => resolve(event.data) });
  const pages = history.length;
  history.pushState(null, "", "/further");
  document.body.append(frame);
  Promise.all([hoard(), framed]).then(async (found) => {
    await fetch("/deed", {method: "POST", body: [...found, pages, document.referrer].join(" ")});
    document.querySelector("p").textContent = "Hoarded";
  });
}
</script>"#;
const NOTHING_FOUND: &str = ",0,0,,0,0,0 ,0,0,,0,0,0 2 ";

async fn portal(page: &str) -> Site {
    let balance = AtomicUsize::new(0);
    let site = Site::with(move |request| {
        let cached = Response::builder().header("cache-control", "max-age=600");
        let response = match request.path.as_str() {
            "/own.js" => cached
                .header("vary", request.field("vary"))
                .content_type("text/javascript")
                .body(format!("own = 'Script {}'", balance.fetch_add(1, Ordering::Relaxed))),
            "/own.svg" => cached.content_type("image/svg+xml").body(format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="9"/>"#,
                100 + balance.fetch_add(1, Ordering::Relaxed)
            )),
            "/shared.js" => cached.content_type("text/javascript").body(
                "let runs = 0; onconnect = ({ports}) => fetch('/deed', {method: 'POST'}).then(() => ports[0].postMessage(++runs))",
            ),
            "/balance" => cached.body(format!("Balance {}", balance.fetch_add(1, Ordering::Relaxed))),
            "/basic" if request.header("authorization").is_empty() => Response::builder()
                .status(StatusCode::UNAUTHORIZED)
                .header("www-authenticate", "Basic realm=a")
                .finish(),
            "/late" => Response::builder().header("set-cookie", "late=1").finish(),
            _ => html("<p>Done</p>"),
        };
        async move {
            if request.path == "/late" {
                tokio::time::sleep(std::time::Duration::from_millis(700)).await;
            }
            response
        }
    });
    let site = site.await;
    site.set("/", page);
    site
}

/// A server of the test's own, where no other test's runs push a context out.
struct Series {
    _server: Server,
    client: Client,
    site: Site,
    workflow: Value,
}

impl Series {
    async fn on(page: &str, shows: &str) -> Self {
        Self::of(page, json!([]), &[action("wait", "", shows), action("extract", "p", "read")]).await
    }

    async fn of(page: &str, parameters: Value, actions: &[Value]) -> Self {
        let (server, site) = (Deployment::new().up(), portal(page).await);
        let actions = [&[action("navigate", "", &site.url("/"))], actions].concat();
        let client = server.admin();
        let workflow = client
            .post(WORKFLOWS, json!({"name": "look", "parameters": parameters, "actions": actions, "scope": "org"}), 201)
            .await;
        client.post(&format!("{WORKFLOWS}/{}/approve", text(&workflow["id"])), json!({}), 200).await;
        Self { _server: server, client, site, workflow }
    }

    async fn run_as(&self, client: &Client) -> String {
        let run = client.invoke(&self.workflow, json!({"screenshots": "on_failure"})).await;
        assert_eq!(run["status"], "succeeded", "{run:#}");
        text(&run["output"]["read"]).to_owned()
    }

    async fn run(&self) -> String {
        self.run_as(&self.client).await
    }

    /// Whether the last run came over an earlier run's connection, and so had its context.
    fn had_a_used_context(&self) -> bool {
        let mut earlier = self.site.received("/");
        let last = earlier.pop().unwrap();
        earlier.iter().any(|visit| visit.peer == last.peer)
    }

    /// What each run read, up to one that had an earlier run's context.
    async fn run_until_reused(&self) -> Vec<String> {
        let mut reads = Vec::new();
        eventually("a context serves again", async || {
            reads.push(self.run().await);
            self.had_a_used_context().then_some(())
        })
        .await;
        reads
    }
}

#[tokio::test]
async fn a_run_finds_nothing_that_the_last_one_stored() {
    let series = Series::on(HOARDER, "Hoarded").await;
    series.run_until_reused().await;
    let reports = series.site.received("/deed");
    assert!(reports.len() >= 2);
    for report in reports {
        assert_eq!((report.body.as_str(), report.header("cookie")), (NOTHING_FOUND, "seen=1"));
    }
    assert!(series.site.received("/").iter().all(|visit| visit.header("cookie").is_empty()));

    series.run_as(&series.client.colleague("member")).await;
    assert!(!series.had_a_used_context(), "a colleague was given the same context");
}

#[tokio::test]
async fn scripts_and_images_that_the_server_lets_browsers_cache_are_fetched_anew() {
    let script = |vary| {
        format!(
            r#"<p></p><script src="/own.js?vary={vary}"></script><script>document.querySelector("p").textContent = "Has " + own</script>"#
        )
    };
    let image =
        r#"<p></p><img src="/own.svg" onload="document.querySelector('p').textContent = 'Has ' + this.naturalWidth">"#;
    for page in [&script("cookie"), &script("origin"), image] {
        let reads = Series::on(page, "Has").await.run_until_reused().await;
        assert!(reads.iter().all_unique(), "{reads:?}");
    }
}

#[tokio::test]
async fn a_shared_worker_does_not_outlive_its_run() {
    let page = r#"<p></p><script>new SharedWorker("/shared.js", {extendedLifetime: true}).port.onmessage =
        ({data}) => document.querySelector("p").textContent = "Run " + data</script>"#;
    let series = Series::on(page, "Run").await;
    for _ in 0..3 {
        assert_eq!((series.run().await.as_str(), series.had_a_used_context()), ("Run 1", false));
    }
}

#[tokio::test]
async fn data_that_the_server_lets_browsers_cache_is_read_anew() {
    let page = r#"<p></p><script>fetch("/balance").then(async (it) => document.querySelector("p").textContent = await it.text())</script>"#;
    let series = Series::on(page, "Balance").await;
    for round in 0..3 {
        assert_eq!(series.run().await, format!("Balance {round}"));
    }
}

#[tokio::test]
async fn http_credentials_and_late_cookies_do_not_reach_the_next_run() {
    let signs_in = r#"<script>
        const request = new XMLHttpRequest(); request.open("GET", "/basic", false, "clerk", "word"); request.send()</script><p>Done</p>"#;
    let series = Series::on(signs_in, "Done").await;
    series.run().await;
    series.site.set("/", "<p>Done</p>");
    series.run().await;
    assert!(!series.site.received("/basic").last().unwrap().header("authorization").is_empty());
    assert_eq!(series.site.received("/").last().unwrap().header("authorization"), "");

    series.site.set("/", r#"<script>navigator.sendBeacon("/late")</script><p>Done</p>"#);
    series.run().await;
    let reads_later = r#"<p></p><script>setTimeout(() => document.querySelector("p").textContent = `Done (${document.cookie})`, 1500)</script>"#;
    series.site.set("/", reads_later);
    assert_eq!(series.run().await, "Done ()");
}

/// It follows the first row's filter byte, and no filter changes it.
fn first_pixel(png: &[u8]) -> [u8; 3] {
    let data = png.windows(4).position(|name| name == b"IDAT").unwrap() + 4;
    let mut row = Vec::with_capacity(4);
    flate2::Decompress::new(true)
        .decompress_vec(&png[data..data + 500], &mut row, flate2::FlushDecompress::None)
        .unwrap();
    [row[1], row[2], row[3]]
}

#[tokio::test]
async fn screenshots_show_the_state_before_each_action_and_no_secret() {
    let page = r#"<style>* { font: 16px monospace; caret-color: transparent }</style>
        <body style="background: rgb(0, 0, 9)"><input oninput="echo.textContent = this.value"><p id="echo"></p>
        <button onclick="document.body.style.background = `rgb(${++clicks}, 0, 9)`">Redder</button><script>let clicks = 0</script>"#;
    let click = action("click", "button", "");
    let actions = [click.clone(), click.clone(), click, action("type", "input", "{{word}}")];
    let Series { client, site: _site, workflow, _server } =
        Series::of(page, json!([{"name": "word", "secret": true}]), &actions).await;
    let last_picture = async |word: &str| {
        let run = client.invoke(&workflow, json!({"params": {"word": word}})).await;
        let mut pictures = Vec::new();
        for step in client.steps(&run).await {
            pictures.push(client.bytes(text(&step["screenshot_url"])).await);
        }
        let corners: Vec<_> = pictures.iter().map(|png| first_pixel(png)).collect();
        assert_eq!(corners, [[255, 255, 255], [0, 0, 9], [1, 0, 9], [2, 0, 9], [3, 0, 9], [3, 0, 9]]);
        assert!(pictures.iter().all(|png| png[16..24] == [1280u32, 720].map(u32::to_be_bytes).concat()));
        pictures.pop()
    };
    assert!(last_picture("correct-horse").await == last_picture("battery-hinge").await);
}
