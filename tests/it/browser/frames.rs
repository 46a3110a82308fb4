//! Pages that depend on frames being drawn.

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

#[tokio::test]
async fn autofocus_observers_and_animations_get_their_frames_in_every_replay() {
    let (client, site) = (shared().admin(), Site::showing(&page(NEEDS_FRAMES)).await);
    site.set("/log", "");
    let clicks = ["#sized", "#slid", "#counted", "#seen", "#late"].map(|button| action("click", button, ""));
    let start = [action("navigate", "", &site.url("/")), action("press", "", "x"), action("hover", "p", "")];
    let workflow =
        client.post(WORKFLOWS, json!({"name": "frames", "actions": ([&start[..], &clicks].concat())}), 201).await;
    for round in 0..3 {
        let screenshots = ["on_failure", "every_step"][round % 2];
        let run = client.invoke(&workflow, json!({"screenshots": screenshots})).await;
        assert_eq!(run["status"], "succeeded", "{run:#}");
        let logged = site.wait_for("/log", LOG.len() * (round + 1)).await;
        let logged: Vec<_> = logged[LOG.len() * round..].iter().map(|request| request.field("value")).collect();
        assert_eq!(logged, LOG);
    }
}
