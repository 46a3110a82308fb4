//! Boxes that the task says yes or no to.

use super::*;

fn form(express: &str) -> String {
    format!(
        r#"<label>Name <input id=who></label> <label><input type=checkbox id=express {express}> Express delivery</label>
        <label><input type=checkbox id=gift> Gift wrap</label>
        <button id=go onclick="post(`who=${{who.value}}${{express.checked ? '&express=on' : ''}}`)">Place order</button>"#
    )
}

fn actions() -> Value {
    json!([action("type", "#who", "Ann Lee"), action("click", "#express", ""), action("click", "#go", "")])
}

#[tokio::test]
async fn a_yes_in_the_task_is_a_parameter() {
    let mut lesson = Lesson::demonstrated(&form(""), "Order for Ann Lee, express: yes", &actions()).await;
    for (ticked, answer, order) in [
        ("", "no", "who=Bo Chen"),
        ("", "yes", "who=Bo Chen&express=on"),
        ("checked", "No", "who=Bo Chen"),
        ("checked", "true", "who=Bo Chen&express=on"),
    ] {
        let run = lesson.ask(&form(ticked), &format!("Order for Bo Chen, express: {answer}")).await;
        let context = format!("{}\n{}", run["error"], lesson.workflow);
        assert_eq!(json!([run["status"], lesson.deeds()]), json!(["succeeded", [order]]), "{context}");
    }
}

#[tokio::test]
async fn a_box_that_the_task_mentions_is_ticked_unless_a_caller_says_no() {
    let mut lesson = Lesson::demonstrated(&form(""), "Place an express order for Ann Lee", &actions()).await;
    lesson.expect(&form(""), &["Bo Chen"], Does(&["who=Bo Chen&express=on"])).await;
    let mut params = lesson.request(&["Bo Chen"])["params"].clone();
    params["express"] = json!(false);
    let run = lesson.run(&form("checked"), params).await;
    assert_eq!(json!([run["status"], lesson.deeds()]), json!(["succeeded", ["who=Bo Chen"]]), "{run}");
}

#[tokio::test]
async fn a_no_is_learned_from_a_box_that_was_left_alone() {
    let actions = json!([action("type", "#who", "Ann Lee"), action("click", "#go", "")]);
    let mut lesson = Lesson::demonstrated(&form(""), "Order for Ann Lee, express: no", &actions).await;
    for (ticked, answer, order) in [("", "yes", "who=Bo Chen&express=on"), ("checked", "no", "who=Bo Chen")] {
        let run = lesson.ask(&form(ticked), &format!("Order for Bo Chen, express: {answer}")).await;
        let context = format!("{}\n{}", run["error"], lesson.workflow);
        assert_eq!(json!([run["status"], lesson.deeds()]), json!(["succeeded", [order]]), "{context}");
    }
}
