use super::*;

#[tokio::test]
async fn a_native_dialog_is_shown_and_answered() {
    let mut visit = Visit::to(
        r#"<button id="delete" onclick="log(confirm('Delete Ann?'))">Delete</button>
        <button id="rename" onclick="log(prompt('New name', 'Untitled'))">Rename</button>
        <select id="plan" onchange="alert('Prices change'); log(this.value)"><option>Free<option>Paid</select>"#,
    )
    .await;
    assert_shows(visit.click("#delete").await, "Delete Ann?");
    visit.refused(action("click", "#rename", ""), "dialog_open", "confirm").await;
    visit.refused(action("dialog", "", "perhaps"), "invalid_action", "`accept` or `dismiss`").await;
    visit.act("dialog", "", "dismiss").await;
    for (button, answer) in [("#delete", "accept"), ("#rename", "Report"), ("#rename", "accept")] {
        visit.click(button).await;
        visit.act("dialog", "", answer).await;
    }
    assert_shows(visit.act("select", "#plan", "Paid").await, "Prices change");
    visit.act("dialog", "", "accept").await;
    visit.finish_with_log(&["false", "true", "Report", "Untitled", "Paid"]).await;
}

#[tokio::test]
async fn a_run_follows_the_tab_that_it_opened_and_returns_when_that_closes() {
    let site = Site::start().await;
    site.set("/help", &page("<h1>Help page</h1>"));
    site.set(
        "/picker",
        &page(r#"<button id="pick" onclick="opener.postMessage('Ann', '*'); window.close()">Pick</button>"#),
    );
    let body = format!(
        r#"<h1>Main page</h1><a id="help" href="/help" target="_blank">Help</a><a id="here" href="/help">Here</a>
        <button id="open" onclick="window.open('{}', 'picker', 'width=400')">Open</button>
        <script>onmessage = (event) => document.body.append('Picked ' + event.data)</script>"#,
        cross_site(&site, "/picker")
    );
    let mut visit = Visit::on(site, &body).await;
    assert_shows(visit.click("#help").await, "Help page");
    assert_shows(visit.act("switch_tab", "", "0").await, "Main page");
    visit.click("#open").await;
    visit.click("#pick").await;
    assert_shows(visit.act("wait", "", "Picked Ann").await, "Main page");
    assert_shows(visit.click("#here").await, "Help page");
    assert_shows(visit.act("back", "", "").await, "Main page");
    visit.refused(action("back", "", ""), "navigation_failed", "no earlier page").await;
    visit.finish_with_log(&[]).await;
}

#[tokio::test]
async fn nothing_passes_between_two_runs() {
    let body = r#"<script>log(`[${document.cookie}|${localStorage.length}|${sessionStorage.length}]`);
        document.cookie = 'who=ann'; localStorage.who = sessionStorage.who = 'ann'</script>"#;
    let first = Visit::to(body).await;
    let second = first.client.begin("Try it again", &first.site.url("/")).await;
    first.client.act(&second, action("finish", "", "")).await;
    first.finish_with_log(&["[|0|0]", "[|0|0]"]).await;
}

#[tokio::test]
async fn a_run_is_not_finished_while_its_page_asks_a_question() {
    let mut visit = Visit::to(r#"<button onclick="log(confirm('Delete it?'))">Delete</button>"#).await;
    visit.click("button").await;
    visit.refused(action("finish", "", ""), "dialog_open", "before you finish").await;
    visit.act("dialog", "", "accept").await;
    visit.finish_with_log(&["true"]).await;
}
