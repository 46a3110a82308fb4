//! A list of records, learned from a task that gives two.

use super::*;

const TASK: &str = "Order 20 Bolts and 35 Washers";

#[tokio::test]
async fn a_line_is_added_for_each_record_of_the_task() {
    let page = r#"<label>Part <input id=piece data-field=part></label> <label>Quantity <input id=count data-field=count></label>
        <button id=add onclick="send(held()).then(() => { lines.insertAdjacentHTML('beforeend', `<li>${count.value} of ${piece.value}`); piece.value = count.value = '' })">Add line</button>
        <ul id=lines></ul> <button id=place onclick="post('place')">Place order</button>"#;
    let line =
        |part, count| [action("type", "#piece", part), action("type", "#count", count), action("click", "#add", "")];
    let actions = [&line("Bolts", "20")[..], &line("Washers", "35"), &[action("click", "#place", "")]].concat();
    let mut lesson = Lesson::demonstrated(page, TASK, &json!(actions)).await;
    assert_eq!(lesson.workflow["instruction"], "Order {{lines}}", "{}", lesson.workflow);

    let run = lesson.ask(page, "Order 14 Cams, 8 Steel Rods and 1,200 \"Nuts and Bolts\"").await;
    let wanted = ["part=Cams,count=14", "part=Steel Rods,count=8", "part=Nuts and Bolts,count=1,200", "place"];
    assert_eq!(lesson.deeds(), wanted, "{run}\n{}", lesson.workflow["actions"]);
    let run = lesson.run(page, json!({"lines": [{"part": "Pins", "quantity": 3}]})).await;
    assert_eq!(json!([run["status"], lesson.deeds()]), json!(["succeeded", ["part=Pins,count=3", "place"]]), "{run}");

    let task = json!({"task": "Order 5 Nuts and Bolts", "url": lesson.site.url("/")});
    assert_eq!(lesson.client.submit(task).await["workflow_id"], json!(null));
    assert!(!["Bolts", "Washers"].iter().any(|data| lesson.workflow.to_string().contains(data)), "{}", lesson.workflow);
}

#[tokio::test]
async fn a_form_that_grows_by_a_line_gets_one_for_each_record() {
    let page = r#"<table><thead><tr><th>No.<th>Part<th>Quantity<tbody id=lines></table>
        <button id=more onclick="grow()">Add a line</button> <button id=place onclick="post(held())">Place order</button><script>
        function grow() {
          const n = lines.rows.length + 1;
          lines.insertRow().innerHTML = `<td>${n}<td><input aria-label=Part id=part${n} data-field=part><td><input aria-label=Quantity id=count${n} data-field=count>`;
        }
        grow()</script>"#;
    let actions = json!([
        action("type", "#part1", "Bolts"),
        action("type", "#count1", "20"),
        action("click", "#more", ""),
        action("type", "#part2", "Washers"),
        action("type", "#count2", "35"),
        action("click", "#place", ""),
    ]);
    let mut lesson = Lesson::demonstrated(page, TASK, &actions).await;
    for (task, order) in [
        ("Order 14 Cams, 8 Rods and 90 Clips", "part=Cams,count=14,part=Rods,count=8,part=Clips,count=90"),
        ("Order 2 Pins", "part=Pins,count=2"),
    ] {
        let run = lesson.ask(page, task).await;
        let context = format!("{}\n{}", run["error"], lesson.workflow["actions"]);
        assert_eq!(json!([run["status"], lesson.deeds()]), json!(["succeeded", [order]]), "{context}");
    }
}
