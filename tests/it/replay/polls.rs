//! A result that the page polls for.

use super::*;

/// The report is ready after this many polls, and says nothing until then.
fn report(polls: u32) -> String {
    format!(
        r#"<label>Jahr <input id=year></label><button id=go>Erstellen</button><div id=out></div><script>
        go.onclick = async () => {{
          const {{job}} = await (await send(year.value)).json();
          let asked = 0;
          const timer = setInterval(async () => {{
            await fetch("/ask?job=" + job);
            if (++asked < {polls}) return;
            clearInterval(timer);
            out.innerHTML = `<dl><dt>Summe<dd id=sum>${{year.value * 2}} EUR</dl>`;
          }}, 500);
        }}</script>"#
    )
}

#[tokio::test]
async fn a_report_is_waited_for_while_the_page_polls_for_it() {
    let wait = action("wait", "", "Summe");
    let actions =
        json!([action("type", "#year", "2030"), action("click", "#go", ""), wait, action("extract", "#sum", "sum")]);
    let lesson = Lesson::on(&report(2)).await.answering(ok(r#"{"job":"j-4711"}"#));
    let lesson = lesson.taught("Erstelle den Bericht für 2030", &actions).await;
    let mut unasked = lesson.copy().await;
    let mut actions = lesson.workflow["actions"].clone();
    actions.as_array_mut().unwrap().retain(|step| step["action_type"] != "wait");
    unasked.client.patch(&unasked.path(""), json!({"actions": actions}), 200).await;
    let slow = report(28);
    let runs =
        join_all([&mut lesson.copy().await, &mut unasked].map(|it| it.expect(&slow, &["2031"], Does(&["2031"])))).await;
    assert!(runs.iter().all(|run| run["output"]["sum"] == "4062 EUR"), "{runs:?}");
}

#[tokio::test]
async fn a_heartbeat_keeps_no_step_waiting() {
    let page = format!("{}<script>setInterval(() => fetch('/ask'), 300)</script>", button("go", "Save"));
    let actions = [action("click", "#go", ""), action("click", "#never", "")];
    let mut lesson = Lesson::written("", json!({"actions": actions})).await;
    lesson.expect(&page, &[], Stops(&["Save "], "needs_review", "element_not_found")).await;
}
