//! A workflow that is run often draws only on demand, and pages that depend on frames work all the same.

use super::*;

/// Each button appears through something that happens only in a frame.
const NEEDS_FRAMES: &str = r#"<input autofocus onkeydown="log(event.key)"><div id="box" style="height: 9px"></div>
    <div id="far" style="position: absolute; top: 3000px">End</div><p>Start</p><script>
    const offer = (id, then) => document.querySelector("p").after(Object.assign(document.createElement("button"),
        {id, textContent: id, onclick() { log(id); then?.() }}));
    const slide = () => box.animate({marginLeft: "90px"}, {duration: 150, delay: 100}).finished.then(() => offer("slid", count));
    let frames = 0;
    const count = () => ++frames < 20 ? requestAnimationFrame(count) : offer("counted", watch);
    const watch = () => {
        new IntersectionObserver(([it], self) => it.isIntersecting && (self.disconnect(), offer("seen", later))).observe(far);
        far.scrollIntoView();
    };
    const later = () => setTimeout(idle, 1100);
    const idle = () => ++frames < 100 ? requestAnimationFrame(idle) : offer("late");
    new ResizeObserver((_, self) => { self.disconnect(); offer("sized", slide) }).observe(box);
    </script>"#;
const LOG: [&str; 6] = ["x", "sized", "slid", "counted", "seen", "late"];

async fn replay_until(deployment: Deployment, is_last: impl Fn(usize, &Site) -> bool) {
    let server = deployment.up();
    let cached = async |_| poem::Response::builder().header("cache-control", "max-age=600").finish();
    let (client, site) = (server.admin(), Site::with(cached).await);
    site.set("/", &page(&format!(r#"<script src="/static.js"></script>{NEEDS_FRAMES}"#)));
    site.set("/log", "");
    let clicks = ["#sized", "#slid", "#counted", "#seen", "#late"].map(|button| action("click", button, ""));
    let start = [action("navigate", "", &site.url("/")), action("press", "", "x"), action("hover", "p", "")];
    let workflow =
        client.post(WORKFLOWS, json!({"name": "frames", "actions": ([&start[..], &clicks].concat())}), 201).await;
    let mut rounds = 0;
    eventually("enough runs have ended", async || {
        let screenshots = ["on_failure", "every_step"][rounds % 2];
        let run = client.invoke(&workflow, json!({"screenshots": screenshots})).await;
        assert_eq!(run["status"], "succeeded", "{run:#}");
        let logged = site.wait_for("/log", LOG.len() * (rounds + 1)).await;
        let logged: Vec<_> = logged[LOG.len() * rounds..].iter().map(|request| request.field("value")).collect();
        assert_eq!(logged, LOG);
        rounds += 1;
        is_last(rounds, &site).then_some(())
    })
    .await;
}

#[tokio::test]
async fn autofocus_observers_and_animations_get_their_frames() {
    // The static file is fetched again when the workflow moves to a browser of its own.
    let rounds_there = std::cell::Cell::new(0);
    replay_until(Deployment::new(), |_, site| {
        rounds_there.set(rounds_there.get() + usize::from(site.received("/static.js").len() > 1));
        rounds_there.get() == 3
    })
    .await;
}

#[tokio::test]
async fn a_browser_that_cannot_draw_on_demand_works_too() {
    replay_until(Deployment::new().with("LEGWORK_CHROMIUM", "chromium"), |rounds, _| rounds == 4).await;
}
