//! A trial run shows its first write, and sends none.

use super::*;

async fn try_out(lesson: &Lesson, values: &[&str]) -> Value {
    let mut request = lesson.request(values);
    request["trial"] = json!(true);
    let run = lesson.client.invoke(&lesson.workflow, request).await;
    let ending = json!([run["status"], run["outcome"], run["write_status"], lesson.deeds()]);
    assert_eq!(ending, json!(["succeeded", "trial", "unwritten", []]), "{run}");
    run["output"]["would_send"].clone()
}

#[tokio::test]
async fn a_trial_shows_what_a_script_or_a_form_would_send() {
    let form = "<form method=post action=/deed><label>Name <input id=who name=who></label><button id=go>Place order</button></form>";
    for (page, body) in [(ORDER_FORM, r#"{"who":"Bo Chen"}"#), (form, "who=Bo+Chen")] {
        let mut lesson = order_lesson(page, ok("<p role=status>Order placed")).await;
        let fields = json!([{"name": "who", "value": "Bo Chen"}]);
        let request = json!({"method": "POST", "url": lesson.site.url("/deed"), "fields": fields});
        let preview = try_out(&lesson, &["Bo Chen"]).await;
        assert_eq!(json!([preview["step"], preview["requests"]]), json!([3, [request]]));
        lesson.expect(page, &["Bo Chen"], Does(&[body])).await;
        lesson.client.post(&lesson.path("/invoke"), json!({"trial": true, "on_stuck": "wait"}), 422).await;
    }
}

#[tokio::test]
async fn a_trial_leaves_out_a_step_whose_write_it_could_not_hold_back() {
    let page =
        r#"<label>Name <input id=who></label><button id=go onclick="fetch('/deed?who=' + who.value)">Go</button>"#;
    let actions = [action("type", "#who", "{{who}}"), action("click", "#go", "")];
    let lesson = Lesson::written(page, json!({"parameters": [{"name": "who"}], "actions": actions})).await;
    assert_eq!(try_out(&lesson, &["Bo Chen"]).await, json!({"step": 2, "entered": {"who": "Bo Chen"}, "requests": []}));
}
