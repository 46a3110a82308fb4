//! Dialogs and overlays that the demonstration had, and ones that it had not.

use super::*;

fn overlay(content: &str) -> String {
    format!(
        r#"<div id="veil" style="position:fixed;inset:0;background:#0008"><div role="dialog" style="background:#fff;margin:80px">{content}</div></div>"#
    )
}

fn way_out(caption: &str, deed: &str) -> String {
    format!(r#"<button onclick="veil.remove(); {deed}">{caption}</button>"#)
}

#[tokio::test]
async fn a_stray_overlay_is_waited_out_closed_without_agreeing_or_named() {
    let form = field("email", "Email", "email") + &button("save", "Save");
    let actions = json!([action("type", "#email", "noor@example.test"), action("click", "#save", "")]);
    let lesson = Lesson::demonstrated(&form, "Set the email to noor@example.test", &actions).await;
    let agree = way_out("Accept", "send('agreed')");
    let newsletter =
        format!("<h2>Our newsletter</h2>{}{agree}{}", field("news", "Email", "newsletter"), way_out("No, thanks", ""));
    let banner = format!(
        r#"<div id="veil" style="position:fixed;top:0;left:0;width:60%;height:70%;background:#eee">We use cookies. {agree}{}</div>"#,
        way_out("Reject all", "")
    );
    let saved = &["Save email=jonas@example.test"];
    let runs = lesson
        .expect_each(
            &["jonas@example.test"],
            [
                (form.clone() + &overlay(&format!("<h2>New terms</h2>{agree}")), Refuses("blocked_by_overlay")),
                (form.clone() + &overlay(&newsletter), Does(saved)),
                (
                    form.clone() + &overlay("One moment") + "<script>setTimeout(() => veil.remove(), 2000)</script>",
                    Does(saved),
                ),
                (form.clone() + &banner, Does(saved)),
            ],
        )
        .await;
    assert!(text(&runs[0]["error"]["message"]).contains("\"New terms\""), "{}", runs[0]["error"]);
}

#[tokio::test]
async fn a_demonstrated_banner_is_answered_only_when_it_shows() {
    let banner = overlay(&format!("We use cookies. {}", way_out("Accept cookies", "")));
    let actions = json!([action("click", "#veil button", ""), action("click", "#save", "")]);
    let save = button("save", "Save");
    let lesson = Lesson::demonstrated(&(save.clone() + &banner), "Do the usual", &actions).await;
    lesson.expect_each(&[], [(save.clone(), Does(&["Save "])), (save.clone() + &banner, Does(&["Save "]))]).await;
}

#[tokio::test]
async fn a_dialog_is_accepted_only_when_it_asks_what_was_demonstrated() {
    let asking = |names: &[&str], question: &str| {
        people(names).replace("onclick=\"", &format!("onclick=\"confirm({question}) && "))
    };
    let about_row = "'Delete ' + this.closest('tr').cells[0].textContent + '?'";
    let actions = json!([action("click", "#row1", ""), action("dialog", "", "accept")]);
    let lesson =
        Lesson::demonstrated(&asking(&["Omar Haddad", "Priya Nair"], about_row), "Delete Priya Nair", &actions).await;
    let names = ["Ann Lee", "Wen Zhao"];
    let in_page = overlay(&format!(
        "Delete Ann Lee? {}{}",
        way_out("Cancel", ""),
        way_out("Yes, delete", "send('Ann Lee').then(() => row0.closest('tr').remove())")
    ));
    let in_page = format!(
        "{}<template id=question>{in_page}</template><script>row0.onclick = () => document.body.append(question.content)</script>",
        people(&names)
    );
    lesson
        .expect_each(
            &["Ann Lee"],
            [
                (asking(&names, about_row), Does(&["Ann Lee"])),
                (asking(&names, "'Really remove Ann Lee? This cannot be undone.'"), Does(&["Ann Lee"])),
                (in_page.clone(), Does(&["Ann Lee"])),
                (people(&names), Does(&["Ann Lee"])),
                (asking(&names, "'Delete Wen Zhao?'"), Refuses("unexpected_dialog")),
                (asking(&names, "'Delete Ann Lee and all of her orders?'"), Refuses("unexpected_dialog")),
            ],
        )
        .await;
}

#[tokio::test]
async fn a_question_that_was_never_demonstrated_is_never_answered() {
    let page = |click: &str| format!(r#"<button id="add" onclick="{click}">Add a line</button><ul id="lines"></ul>"#);
    let lesson = Lesson::demonstrated(
        &page("lines.innerHTML += '<li>Blank line'"),
        "Do the usual",
        &json!([action("click", "#add", "")]),
    )
    .await;
    let question = overlay(&format!("Are you sure? {}{}", way_out("Yes", "send('yes')"), way_out("Close", "")));
    lesson
        .expect_each(
            &[],
            [
                (page("confirm('Subscribe for $9 a month?') && send('subscribed')"), Refuses("unexpected_dialog")),
                (
                    page("document.body.append(question.content)")
                        + &format!("<template id=question>{question}</template>"),
                    Refuses("unexpected_dialog"),
                ),
            ],
        )
        .await;
}

#[tokio::test]
async fn a_confirmation_in_the_page_must_name_this_runs_record() {
    let asking = |names: &[&str], about: &str| {
        let question = overlay(&format!("<p id=asked></p>{}", way_out("Yes", "post(asked_about)")));
        let ask = format!(
            "asked_about = {about}; document.body.append(question.content); asked.textContent = `Delete ${{asked_about}}?`"
        );
        format!(
            "{}<template id=question>{question}</template><script>row1.onclick = () => {{ {ask} }}</script>",
            people(names)
        )
    };
    let actions = json!([action("click", "#row1", ""), action("click", "#veil button", "")]);
    let lesson =
        Lesson::demonstrated(&asking(&["Omar Haddad", "Priya Nair"], "'Priya Nair'"), "Delete Priya Nair", &actions)
            .await;
    let names = ["Wen Zhao", "Ann Lee"];
    lesson
        .expect_each(
            &["Ann Lee"],
            [
                (asking(&names, "'Ann Lee'"), Does(&["Ann Lee"])),
                (asking(&names, "'Wen Zhao'"), Refuses("echo_missing")),
            ],
        )
        .await;
}

#[tokio::test]
async fn a_popup_that_disables_the_form_is_cancelled() {
    let form = field("note", "Note", "note") + &button("save", "Save");
    let actions = json!([action("type", "#note", "first visit"), action("click", "#save", "")]);
    let mut lesson = Lesson::demonstrated(&form, "Add the note \"first visit\"", &actions).await;
    let popup = format!(
        "<div id=veil hidden><p>Leave this page?</p>{}{}</div>",
        way_out("OK", "send('left')"),
        way_out("Cancel", "note.disabled = false")
    );
    let opens = "<script>note.addEventListener('focus', () => { veil.hidden = false; note.disabled = true }, {once: true})</script>";
    lesson.expect(&format!("{form}{popup}{opens}"), &["call back"], Does(&["Save note=call back"])).await;
}

#[tokio::test]
async fn a_conditional_step_that_comes_late_types_its_secret() {
    let code = json!({"action_type": "type", "value": "{{code}}", "only_if": "shown",
        "elements": [{"role": "textbox", "name": "Code", "label": "Code", "tag": "input", "attributes": {"id": "code"}}]});
    let actions = [code, action("click", "#first", ""), action("click", "#save", "")];
    let asks = r#"<button id="first" onclick="later.hidden = false">First</button>"#;
    let page = format!("{asks}<div id=later hidden>{}{}</div>", field("code", "Code", "code"), button("save", "Save"));
    let mut lesson = Lesson::written(
        "",
        json!({"parameters": [{"name": "code", "secret": true, "required": true}], "actions": actions}),
    )
    .await;
    lesson.expect(&page, &["tall-Otter"], Does(&["Save code=tall-Otter"])).await;
}
