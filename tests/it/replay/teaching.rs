//! What a teacher says about the values, and what learning says back.

use chrono::{Days, Local};

use super::*;

fn form() -> String {
    [field("who", "Name", "who"), field("desk", "Desk", "desk"), field("day", "Day", "day"), button("go", "Save")]
        .concat()
}

async fn teach(page: &str, task: &str, actions: Value, mut options: Value) -> (Lesson, Value) {
    let mut lesson = Lesson::on(page).await;
    let run = lesson.client.demonstrate(task, &lesson.site.url("/"), actions).await;
    options["save"] = json!(true);
    let path = format!("{WORKFLOWS}/synthesize-from-run/{}?wait=60", text(&run["id"]));
    let job = lesson.client.post(&path, options, 202).await;
    lesson.workflow = job["result"].clone();
    if job["status"] == "succeeded" {
        lesson.workflow["id"] = job["result"]["workflow_id"].clone();
    }
    (lesson, job)
}

fn booking(day: &str) -> Value {
    json!([
        action("type", "#who", "Ann Lee"),
        action("type", "#desk", "N7"),
        action("type", "#day", day),
        action("click", "#go", "")
    ])
}

#[tokio::test]
async fn values_are_named_made_constant_and_given_defaults() {
    let options = json!({
        "values": {"customer": "Ann Lee", "seat": "N7", "start": "2031-03-14"},
        "constants": ["start"],
        "defaults": {"seat": "S2"},
    });
    let (mut lesson, job) =
        teach(&form(), "Book for name: Ann Lee on 2031-03-14", booking("2031-03-14"), options).await;
    let run = lesson.run(&form(), json!({"customer": "Bo Chen"})).await;
    assert_eq!(lesson.deeds(), ["Save who=Bo Chen,desk=S2,day=2031-03-14"], "{run}\n{job}");
    let doubts = job["result"]["doubts"].as_array().unwrap();
    assert!(doubts.len() == 1 && doubts[0]["text"] == "2031-03-14", "{job}");

    let (_, job) = teach(&form(), "Book for Ann Lee", booking("soon"), json!({"constants": ["nobody"]})).await;
    assert!(job["status"] == "failed" && job["errors"].to_string().contains("no parameter `nobody`"), "{job}");
}

#[tokio::test]
async fn a_named_value_picks_its_row_although_the_task_lacks_it() {
    let page = people(&["Ann Lee", "Bo Chen", "Uma Rao"]);
    let options = json!({"values": {"leaver": "Bo Chen", "reason": "moved away"}});
    let (mut lesson, job) = teach(&page, "Delete the customer", json!([action("click", "#row1", "")]), options).await;
    lesson.run(&page, json!({"leaver": "Uma Rao"})).await;
    assert_eq!(
        json!([lesson.deeds(), job["result"]["instruction"]]),
        json!([["Uma Rao"], "Delete the customer"]),
        "{job}"
    );
    let doubts = job["result"]["doubts"].as_array().unwrap().iter().map(|it| json!([it["kind"], it["parameter"]]));
    assert_eq!(doubts.collect::<Value>(), json!([["not_in_task", "leaver"], ["unused", "reason"]]));
}

#[tokio::test]
async fn yesterday_in_a_task_is_a_date_that_counts_from_each_run() {
    let today = Local::now().date_naive();
    let [yesterday, tomorrow] =
        [today - Days::new(1), today + Days::new(1)].map(|day| day.format("%b %-d, %Y").to_string());
    let (mut lesson, job) = teach(&form(), "Book N7 for Ann Lee for yesterday", booking(&yesterday), json!({})).await;
    let run = lesson.ask(&form(), "Book S2 for Bo Chen for tomorrow").await;
    assert_eq!(lesson.deeds(), [format!("Save who=Bo Chen,desk=S2,day={tomorrow}")], "{run}\n{job}");
    assert_eq!(job["result"]["parameters"][2]["default"], "yesterday");

    let (_, job) = teach(&form(), "Book N7 for Ann Lee on today's list", booking("soon"), json!({})).await;
    assert!(text(&job["result"]["instruction"]).ends_with("on today's list"), "{job}");
}
