//! The answer to a write is compared with the demonstration's.

use super::*;

fn unknown<'a>(deeds: &'a [&'a str]) -> Wanted<'a> {
    Stops(deeds, "needs_review", "unknown_answer")
}

#[tokio::test]
async fn an_answer_must_have_the_demonstrated_shape() {
    let lesson = order_lesson(ORDER_FORM, ok(r#"{"ok": true, "id": 1042, "state": "placed", "problems": []}"#)).await;
    let sent = &[r#"{"who":"Bo Chen"}"#];
    let cases = [
        (ok(r#"{"id": 7, "ok": true, "state": "placed", "problems": []}"#), Does(sent)),
        (ok(r#"{"ok": false, "id": 7, "state": "placed", "problems": []}"#), unknown(sent)),
        (ok(r#"{"ok": true, "id": 7, "state": "held", "problems": []}"#), unknown(sent)),
        (ok(r#"{"ok": true, "id": 7, "state": "placed", "problems": ["Kreditsperre"]}"#), unknown(sent)),
        (ok(r#"{"virhe": "luottokielto"}"#), unknown(sent)),
        (ok("<h1>Anmelden</h1>"), unknown(sent)),
        ((303, "/".into()), unknown(sent)),
        ((502, String::new()), Stops(sent, "needs_review", "request_failed")),
        ((422, String::new()), Stops(sent, "failed", "request_failed")),
    ];
    lesson.expect_answers(ORDER_FORM, &["Bo Chen"], cases).await;

    // The server has said it, so the page may word it as it likes.
    let reworded = ORDER_FORM.replace("Order placed", "Tilaus vastaanotettu");
    lesson.copy().await.expect(&reworded, &["Bo Chen"], Does(sent)).await;
}

const PLAIN_FORM: &str = "<form method=post action=/deed><label>Name <input id=who name=who></label><button id=go>Place order</button></form>";

fn saying(text: &str) -> Answer {
    ok(&format!("<meta charset=utf-8><h1>Orders</h1><p>{text}</p>"))
}

#[tokio::test]
async fn a_page_that_says_something_else_needs_review() {
    let lesson = order_lesson(PLAIN_FORM, saying("Order 1042 placed for Ann Lee")).await;
    let sent = &["who=Bo+Chen"];
    let cases = [
        (saying("Order 7 placed for Bo Chen"), Does(sent)),
        (saying("Order not placed for Bo Chen"), unknown(sent)),
        (saying("Order 7 placed for Bo Chen<p>It was then rolled back"), unknown(sent)),
        (saying("Bo Chen is on credit hold"), unknown(sent)),
        (saying("Asiakas Bo Chen on luottokiellossa"), unknown(sent)),
        (saying("Order 7 placed for Ann Lee"), unknown(sent)),
        ((303, "/".into()), unknown(sent)),
    ];
    lesson.expect_answers(PLAIN_FORM, &["Bo Chen"], cases).await;
}

#[tokio::test]
async fn a_refusal_is_no_success_whatever_its_words() {
    let actions = [action("type", "#who", "{{name}}"), action("click", "#go", "")];
    let lesson = Lesson::written("", json!({"parameters": [{"name": "name"}], "actions": actions})).await;
    let (sent, as_json) = (&["who=Bo+Chen"], &[r#"{"who":"Bo Chen"}"#]);
    let cases = [
        (saying("Order placed"), Does(sent)),
        (saying("Order not placed"), unknown(sent)),
        (saying("Auftrag nicht erteilt"), unknown(sent)),
        (ok("<label>Password <input type=password></label>"), unknown(sent)),
    ];
    lesson.expect_answers(PLAIN_FORM, &["Bo Chen"], cases).await;
    lesson.expect_answers(ORDER_FORM, &["Bo Chen"], [(ok(r#"{"errors": ["on hold"]}"#), unknown(as_json))]).await;
}

#[tokio::test]
async fn a_download_must_be_of_the_demonstrated_kind() {
    let page = r#"<a id=get href="/ask" download="invoice.pdf">Invoice</a>"#;
    let lesson = Lesson::on(page)
        .await
        .answering(ok("%PDF-1.7 one"))
        .taught("Get the invoice", &json!([action("click", "#get", "")]))
        .await;
    let cases = [(ok("%PDF-1.7 two"), Does(&[])), (ok("<!doctype html><h1>Kirjaudu</h1>"), Refuses("wrong_download"))];
    let runs = lesson.expect_answers(page, &[], cases).await;
    assert_eq!(runs[0]["downloads"][0]["name"], "invoice.pdf");
}

#[tokio::test]
async fn an_assertion_holds_on_whole_words_only() {
    let state = |text: &str| format!("<dl><dt>State<dd id=state>{text}</dl>");
    for (kind, wanted, right, wrong) in
        [("assert", "Paid", "Paid in full", "Unpaid"), ("wait", "Eligible", "Eligible", "Not eligible")]
    {
        let lesson = Lesson::written("", json!({"actions": [action(kind, "#state", wanted)]})).await;
        lesson.expect_each(&[], [(state(right), Does(&[])), (state(wrong), Refuses("assertion_failed"))]).await;
    }
}

#[tokio::test]
async fn a_record_must_stand_as_it_did_in_the_demonstration() {
    let record =
        |name: &str, state: &str| ok(&format!("<h1>Order</h1><dl><dt>Name<dd>{name}<dt>Status<dd>{state}</dl>"));
    let lesson = order_lesson(PLAIN_FORM, record("Ann Lee", "Genehmigt")).await;
    let sent = &["who=Bo+Chen"];
    let cases = [
        (record("Bo Chen", "Genehmigt"), Does(sent)),
        (record("Bo Chen", "Abgelehnt"), unknown(sent)),
        (record("Bo Chen", "Offen"), unknown(sent)),
    ];
    let runs = lesson.expect_answers(PLAIN_FORM, &["Bo Chen"], cases).await;
    assert_ne!(runs[1]["error"]["answer"], runs[2]["error"]["answer"]);

    let reply = |state: &str, city: &str| {
        ok(&json!({"id": 3, "status": state, "city": city, "a": 1, "b": 2, "c": 3, "d": 4, "e": 5, "f": city.len() > 5}).to_string())
    };
    let lesson = order_lesson(ORDER_FORM, reply("accepted", "Lisbon")).await;
    assert!(!lesson.workflow.to_string().contains("Lisbon"));
    let sent = &[r#"{"who":"Bo Chen"}"#];
    let cases = [(reply("accepted", "Porto"), Does(sent)), (reply("rejected", "Porto"), unknown(sent))];
    lesson.expect_answers(ORDER_FORM, &["Bo Chen"], cases).await;
}

#[tokio::test]
async fn a_write_that_is_answered_not_found_is_no_success() {
    let page = r#"<form method="post" action="/deed"><label>Name <input id="who" name="who"></label><button id="go">Pay</button></form>"#;
    let mut lesson = order_lesson(page, ok("<p>Payment booked</p>")).await;
    lesson.workflow = lesson.client.patch(&lesson.path(""), json!({"outcomes": [{"name": "not_found"}]}), 200).await;
    let mut lesson = lesson.answering(ok("<p>Bank account not found</p>"));
    lesson.show(page);
    let run = lesson.replay(&["Bo Li"]).await;
    assert_eq!(json!([run["status"], run["outcome"], lesson.deeds()]), json!(["needs_review", null, ["who=Bo+Li"]]));
}
