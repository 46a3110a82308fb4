//! A step is given another element by showing it in a run.

use super::*;

const MEMBERS: &str = r#"<table><tr><th>Name<th>Action<tbody id=rows></table><script>
    rows.innerHTML = ["Ann Lee", "Bo Chen", "Cy Diaz"].map((name, at) => `<tr id=r${at}><td>${name}<td>
        <button class=renew onclick="post('renew ${name}')">Renew</button>
        <button class=pause onclick="send('pause ${name}', '/ask').then(() => say('Paused'))">Pause</button>`).join("")</script>"#;

async fn renewing() -> Lesson {
    Lesson::demonstrated(MEMBERS, "Renew \"Ann Lee\"", &json!([action("click", "#r0 .renew", "")])).await
}

fn repointing(lesson: &Lesson, step: usize) -> Value {
    let mut request = lesson.request(&["Bo Chen"]);
    request["repoint_step"] = json!(step);
    request
}

async fn show(lesson: &Lesson, target: &str) -> Value {
    let run = lesson.client.invoke(&lesson.workflow, repointing(lesson, 2)).await;
    assert_eq!(run["last_error"]["code"], "element_wanted", "{run:#}");
    lesson.client.act(&run, action("click", target, "")).await
}

#[tokio::test]
async fn the_shown_element_replaces_the_old_one_and_keeps_to_its_row() {
    let lesson = renewing().await;
    let run = show(&lesson, "#r1 .pause").await;
    assert_eq!(json!([run["status"], run["outcome"]]), json!(["succeeded", null]), "{run:#}");
    let versions = lesson.client.get(&lesson.path("/versions"), 200).await;
    assert_eq!(versions["items"][0]["change_kind"], "edit");

    assert_eq!(lesson.replay(&["Cy Diaz"]).await["status"], "succeeded");
    let paused: Vec<_> = lesson.site.received("/ask").into_iter().map(|request| request.body).collect();
    assert_eq!(paused, ["pause Bo Chen", "pause Cy Diaz"]);
    assert_eq!(lesson.deeds(), [""; 0]);
}

#[tokio::test]
async fn another_rows_element_is_not_kept() {
    let lesson = renewing().await;
    assert_eq!(show(&lesson, "#r2 .pause").await["outcome"], "not_repointed");
    assert_eq!(lesson.client.get(&lesson.path(""), 200).await["current_version"], 1);
}

#[tokio::test]
async fn only_an_editor_repoints_and_only_a_step_with_an_element() {
    let lesson = renewing().await;
    let (client, invoke) = (&lesson.client, lesson.path("/invoke"));
    for step in [0, 1, 99] {
        assert_eq!(client.post(&invoke, repointing(&lesson, step), 422).await["field"], "repoint_step");
    }
    client.patch(&lesson.path(""), json!({"scope": "org"}), 200).await;
    client.post(&lesson.path("/approve"), json!({}), 200).await;
    client.colleague("member").post(&invoke, repointing(&lesson, 2), 403).await;
}
