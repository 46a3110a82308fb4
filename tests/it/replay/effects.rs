//! Success means that it happened.

use super::*;

#[tokio::test]
async fn a_click_must_do_what_it_did_in_the_demonstration() {
    let form = |click: &str| {
        format!(
            r#"{}<button id="save" onclick="{click}">Save</button><p class="error" id="problem"></p>"#,
            field("note", "Note", "note")
        )
    };
    let actions = json!([action("type", "#note", "call back Friday"), action("click", "#save", "")]);
    let lesson = Lesson::demonstrated(&form("post(held())"), "Add the note \"call back Friday\"", &actions).await;
    let sent = &["note=payment failed"];
    let clock = "<p id=clock></p><script>setInterval(() => clock.textContent = Date.now(), 500)</script>";
    let runs = lesson
        .expect_each(
            &["payment failed"],
            [
                (
                    form("send(held()).then(() => problem.textContent = 'That postcode is outside our area')"),
                    Stops(sent, "needs_review", "page_error"),
                ),
                (
                    form("send(held()).then(() => say('Your note could not be saved'))"),
                    Stops(sent, "needs_review", "page_error"),
                ),
                (form("say('Saved'); send('', '/fail')"), Refuses("write_blocked")),
                (form("say('Saved')"), Refuses("no_effect")),
                (form("") + clock, Refuses("no_effect")),
                (form("send(held()).then(() => say('Thanks, we have it: ' + note.value))"), Does(sent)),
            ],
        )
        .await;
    assert!(text(&runs[0]["error"]["message"]).contains("outside our area"));
}

/// `answer` is a script that gets the member's `id` once the server has answered.
fn lookup(answer: &str) -> String {
    let details = "<dl><dt>Member</dt><dd id=who>K1000001</dd><dt>Previous balance</dt><dd>$5.00</dd><dt>Balance</dt><dd id=sum>$10.00</dd></dl>";
    let search = format!(
        r#"<button id="go" onclick="fetch('/ask').then(() => {{ const id = member.value; {answer} }})">Search</button>"#
    );
    format!("{}{search}<div id=details>{details}</div>", field("member", "Member ID", "member"))
}

const ANSWER: &str = "who.textContent = id; sum.textContent = '$' + id.slice(-3) + '.50'";

#[tokio::test]
async fn a_lookup_reads_its_own_answer_by_label_or_nothing() {
    let actions = json!([
        action("type", "#member", "K4471902"),
        action("click", "#go", ""),
        action("extract", "#sum", "balance")
    ]);
    let lesson = Lesson::demonstrated(&lookup(ANSWER), "Get the balance of member K4471902", &actions).await;
    let as_table = "details.innerHTML = '<table><tr><th>Balance<th>Member<th>Prior balance<tr><td>$514.50<td>' + id + '<td>$5.00</table>'";
    let runs = lesson
        .expect_each(
            &["T8830514"],
            [
                (lookup(&format!("setTimeout(() => {{ {ANSWER} }}, 2500)")), Does(&[])),
                (lookup(&format!("who.textContent = id; setTimeout(() => {{ {ANSWER} }}, 2500)")), Does(&[])),
                (lookup(as_table), Does(&[])),
                (lookup(&format!("{ANSWER}; say('No records found for earlier claims')")), Does(&[])),
                (lookup("say('Results for ' + id); sum.textContent = '$9.00'"), Refuses("echo_missing")),
                (lookup(""), Refuses("echo_missing")),
                (lookup(&ANSWER.replace("= id;", "= id + '7';")), Refuses("echo_missing")),
                (lookup("say('No member found for ' + id)"), Ends("not_found")),
                (lookup("details.textContent = 'We could not find that member.'"), Ends("not_found")),
            ],
        )
        .await;
    let balances: Vec<_> = runs.iter().map(|run| run["output"]["balance"].clone()).collect();
    assert_eq!(json!(balances), json!(["$514.50", "$514.50", "$514.50", "$514.50", null, null, null, null, null]));
}

#[tokio::test]
async fn a_record_that_opens_as_a_form_must_be_the_one_asked_for() {
    let portal = |name: &str, nickname: &str| {
        format!(
            r#"<div id="search"><label>Search <input id="query"></label><button id="go">Open</button></div>
            <div id="record" hidden><label>Name <input id="who"></label><label>Nickname <input id="nick"></label>
            <label>Plan <input id="plan"></label></div><script>
            go.onclick = () => {{
              [search.hidden, record.hidden] = [true, false];
              [who.value, nick.value] = [{name}, {nickname}];
              plan.value = who.value && 'Plan ' + who.value.length;
            }}</script>"#
        )
    };
    let actions =
        json!([action("type", "#query", "Ann Lee"), action("click", "#go", ""), action("extract", "#plan", "plan")]);
    let taught_on = portal("query.value", "query.value");
    let lesson = Lesson::demonstrated(&taught_on, r#"Get the plan of the name "Ann Lee""#, &actions).await;
    let runs = lesson
        .expect_each(
            &["Bo Li"],
            [
                (portal("query.value", "'Bobo'"), Does(&[])),
                (portal("''", "''"), Refuses("echo_missing")),
                (portal("'Cy Dee'", "'Cy Dee'"), Refuses("echo_missing")),
            ],
        )
        .await;
    assert_eq!(runs[0]["output"]["plan"], "Plan 5");
}

#[tokio::test]
async fn written_steps_end_in_a_declared_outcome_an_answer_or_a_failed_assertion() {
    let actions = [
        action("type", "#member", "{{member}}"),
        action("click", "#go", ""),
        action("wait", "#who", "{{member}}"),
        action("extract", "#sum", "balance"),
        action("finish", "", "{{member}} owes {{balance}}"),
    ];
    let outcomes = json!([{"name": "lapsed", "text": "coverage has ended"}]);
    let lesson =
        Lesson::written("", json!({"parameters": [{"name": "member"}], "actions": actions, "outcomes": outcomes}))
            .await;
    let runs = lesson
        .expect_each(
            &["T8830514"],
            [
                (lookup(&format!("setTimeout(() => {{ {ANSWER} }}, 1500)")), Does(&[])),
                (lookup("say('Coverage has ended for this member')"), Ends("lapsed")),
                (lookup("who.textContent = id + '7'"), Refuses("assertion_failed")),
                (lookup(ANSWER) + "<button id=go>Other</button>", Refuses("ambiguous_element")),
            ],
        )
        .await;
    assert_eq!(runs[0]["output"]["answer"], "T8830514 owes $514.50");
}

#[tokio::test]
async fn a_deleted_row_must_go() {
    let page = people(&["Omar Haddad", "Priya Nair"]);
    let lesson = Lesson::on(&page)
        .await
        .answering(ok("<tr>"))
        .taught("Delete Priya Nair", &json!([action("click", "#row1", "")]))
        .await;
    let stays = people(&["Ann Lee", "Wen Zhao"]).replace("this.closest('tr').remove()", "0");
    let emptied =
        people(&["Ann Lee"]).replace(".remove())", ".remove()).then(() => document.body.append('No customers found'))");
    let cases = [(stays, Stops(&["Ann Lee"], "needs_review", "unknown_answer")), (emptied, Does(&["Ann Lee"]))];
    lesson.expect_each(&["Ann Lee"], cases).await;
}

#[tokio::test]
async fn a_switch_that_is_already_as_demonstrated_is_left_alone() {
    let flip = "this.ariaChecked = this.ariaChecked !== 'true'; post(this.ariaChecked)";
    let switch = |is_on: bool| {
        format!(r#"<button id="alerts" role="switch" aria-checked="{is_on}" onclick="{flip}">Alerts</button>"#)
    };
    let lesson = Lesson::demonstrated(&switch(false), "Do the usual", &json!([action("click", "#alerts", "")])).await;
    lesson.expect_each(&[], [(switch(false), Does(&["true"])), (switch(true), Does(&[]))]).await;
}

#[tokio::test]
async fn a_choice_waits_for_the_list_that_depends_on_it() {
    let refill =
        "setTimeout(() => fetch('/ask').then(() => city.innerHTML = `<option><option value=${value}>Paris`), 250)";
    let page = format!(
        r#"<label>Country <select id="country" onchange="{refill}"><option>Texas<option>France<option>Canada</select></label>
        <label>City <select id="city" data-field="city"><option><option value="Texas">Paris</select></label>{}"#,
        button("save", "Save")
    );
    let actions = json!([
        action("select", "#country", "Canada"),
        action("select", "#city", "Paris"),
        action("click", "#save", "")
    ]);
    let mut lesson = Lesson::demonstrated(&page, "Move to Canada, to Paris", &actions).await;
    lesson.expect(&page, &["France", "Paris"], Does(&["Save city=France"])).await;
}

#[tokio::test]
async fn a_click_that_downloaded_a_file_must_download_one() {
    let page = |click: &str| format!(r#"<h1>Statements</h1><button id="export" onclick="{click}">Export</button>"#);
    let download = "Object.assign(document.createElement('a'), \
        {href: window.URL.createObjectURL(new Blob(['a,b'])), download: 'statement.csv'}).click()";
    let actions = json!([action("click", "#export", "")]);
    let lesson = Lesson::demonstrated(&page(download), "Export the statement", &actions).await;
    let cases = [(page(download), Does(&[])), (page("fetch('/ask').then(() => say('Done'))"), Refuses("no_effect"))];
    let runs = lesson.expect_each(&[], cases).await;
    assert_eq!(runs[0]["downloads"][0]["name"], "statement.csv");
    assert!(text(&runs[1]["error"]["message"]).contains("no file was downloaded"), "{:#}", runs[1]);
}
