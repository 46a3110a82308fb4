use std::time::Duration;

use super::*;

/// `/slow?ms=N` answers late, `/never` never, and `/stream` without end.
async fn slow_site() -> Site {
    Site::with(async |request| match request.path.as_str() {
        "/never" => std::future::pending().await,
        "/stream" => {
            let endless = poem::Body::from_bytes_stream(futures::stream::pending::<std::io::Result<Vec<u8>>>());
            poem::Response::builder().content_type("text/event-stream").body(endless)
        }
        _ => {
            tokio::time::sleep(Duration::from_millis(request.field("ms").parse().unwrap_or(0))).await;
            html(format!("Answer {}", request.field("q")))
        }
    })
    .await
}

#[tokio::test]
async fn a_slow_page_is_not_outrun() {
    let mut visit = Visit::on(
        slow_site().await,
        r#"<input id="q"><button id="chain">Chain</button><button id="work">Work</button><p id="out">Nothing yet</p>
        <form action="/slow"><input type="hidden" name="ms" value="1000"><button id="go" name="q" value="page">Go</button></form>
        <script>
        let timer;
        q.oninput = () => {
          clearTimeout(timer);
          timer = setTimeout(async () => out.textContent = await (await fetch('/slow?ms=3000&q=' + q.value)).text(), 300);
        };
        const get = (url, then) => { const xhr = new XMLHttpRequest(); xhr.open('GET', url); xhr.onload = () => then(xhr.response); xhr.send() };
        chain.onclick = () => get('/slow?ms=200', () => get('/slow?ms=200&q=second', (text) => requestAnimationFrame(() => out.textContent = text)));
        work.onclick = () => new Worker(window.URL.createObjectURL(new Blob(['postMessage("Worked")']))).onmessage = (event) => out.textContent = event.data;
        </script>"#,
    )
    .await;
    assert_shows(visit.act("type", "#q", "late").await, "Answer late");
    assert_shows(visit.click("#chain").await, "Answer second");
    visit.click("#work").await;
    visit.act("wait", "#out", "Worked").await;
    assert_shows(visit.click("#go").await, "Answer page");
    visit.finish_with_log(&[]).await;
}

#[tokio::test]
async fn a_page_that_never_rests_does_not_stall_a_step() {
    // A step that waited for this page would outlast the test's patience.
    let server = Deployment::new().with("LEGWORK_STEP_TIMEOUT", "600").up();
    let visit = Visit::by(
        server.admin(),
        slow_site().await,
        r#"<style>@keyframes pulse { to { transform: scale(1.1) } }</style>
        <p id="clock"></p><button id="start" style="animation: pulse 0.5s infinite">Start</button>
        <button id="done" onclick="log('done')">Done</button><img src="/never" alt="">
        <script>
        const restless = () => {
          (async () => { for (;;) { await fetch('/slow?ms=50&t=' + Date.now()); await new Promise((go) => setTimeout(go, 100)) } })();
          (function poll() { fetch('/slow?ms=200').then(poll) })();
          (function frame() { clock.textContent = Date.now(); requestAnimationFrame(frame) })();
          setInterval(() => fetch('/slow?ms=150'), 100);
          fetch('/stream').then((response) => response.text());
        };
        restless();
        start.onclick = restless;
        </script>"#,
    );
    let steps = async {
        let mut visit = visit.await;
        visit.click("#start").await;
        visit.click("#done").await;
        visit.finish_with_log(&["done"]).await;
    };
    tokio::time::timeout(PATIENCE, steps).await.expect("no step stalls");
}
