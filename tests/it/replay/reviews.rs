//! A person says once what an unknown answer means.

use super::*;

const PLACED: &str = r#"{"state": "placed", "id": 1}"#;

impl Lesson {
    /// A run of each name, which the server answers with this state.
    async fn answered(&self, state: &str, names: &[&str]) -> Vec<Value> {
        let mut runs = Vec::new();
        for (id, name) in (40..).zip(names) {
            *self.answer.lock().unwrap() = ok(&json!({"state": state, "id": id}).to_string());
            runs.push(self.replay(&[name]).await);
        }
        runs
    }

    async fn resolve(&self, run: &Value, verdict: Value, status: u16) -> Value {
        self.client.post(&format!("/v1/runs/{}/resolve", text(&run["id"])), verdict, status).await
    }

    async fn ends(&self, runs: &[Value]) -> Value {
        let runs = join_all(runs.iter().map(|run| self.client.settled(run))).await;
        runs.iter().map(|run| json!([run["status"], run["outcome"], run["error"]["code"]])).collect()
    }
}

#[tokio::test]
async fn one_review_settles_every_run_with_that_answer_and_those_to_come() {
    let lesson = order_lesson(ORDER_FORM, ok(PLACED)).await;
    let queued = lesson.answered("queued", &["Bo Chen", "Cy Diaz"]).await;
    let held = lesson.answered("held", &["Di Evans", "Ed Fox"]).await;
    let waiting = json!(["needs_review", null, "unknown_answer"]);
    assert_eq!(lesson.ends(&[&queued[..], &held[..]].concat()).await, json!([waiting, waiting, waiting, waiting]));
    assert_eq!(queued[0]["error"]["answer"], queued[1]["error"]["answer"]);

    let inbox = lesson.client.get("/v1/inbox", 200).await;
    let [first, second] = items(&inbox) else { panic!("{inbox:#}") };
    assert_eq!((&first["run_ids"], &second["count"]), (&json!([queued[1]["id"], queued[0]["id"]]), &json!(2)));
    assert!(text(&first["summary"]).starts_with("2 runs of"), "{first}");
    assert!(
        text(&first["answer"]).contains("queued") && text(&first["demonstrated_answer"]).contains("placed"),
        "{first}"
    );
    assert!(items(&lesson.client.colleague("member").get("/v1/inbox", 200).await).is_empty());

    lesson.resolve(&queued[0], json!({"outcome": "succeeded", "remember": true}), 200).await;
    assert_eq!(items(&lesson.client.get("/v1/inbox", 200).await), std::slice::from_ref(second));
    let done = json!(["succeeded", null, null]);
    assert_eq!(lesson.ends(&[&queued[..], &held[..]].concat()).await, json!([done, done, waiting, waiting]));
    assert_eq!(lesson.version().await, 2);
    lesson.resolve(&queued[1], json!({"outcome": "failed", "remember": true}), 409).await;

    lesson.resolve(&held[0], json!({"outcome": "failed", "remember": true, "outcome_name": "hold"}), 422).await;
    lesson
        .resolve(&held[0], json!({"outcome": "succeeded", "remember": true, "outcome_name": "credit_hold"}), 200)
        .await;
    let on_hold = json!(["succeeded", "credit_hold", null]);
    assert_eq!(lesson.ends(&held).await, json!([on_hold, on_hold]));

    let later = [lesson.answered("queued", &["Flo Gray"]).await, lesson.answered("held", &["Gus Hill"]).await].concat();
    assert_eq!(lesson.ends(&later).await, json!([done, on_hold]));
    assert_eq!((lesson.deeds().len(), lesson.version().await), (6, json!(3)));
}

#[tokio::test]
async fn a_write_that_a_review_calls_refused_is_safe_to_repeat() {
    let lesson = order_lesson(ORDER_FORM, ok(PLACED)).await;
    let mut busy = lesson.answered("busy", &["Bo Chen", "Cy Diaz"]).await;
    lesson.resolve(&busy[0], json!({"outcome": "failed", "remember": true}), 200).await;
    busy.extend(lesson.answered("busy", &["Di Evans"]).await);
    let refused = json!(["failed", null, "write_refused"]);
    assert_eq!(lesson.ends(&busy).await, json!([refused, refused, refused]));

    let lesson = lesson.answering(ok(PLACED));
    for run in &busy {
        lesson.client.post(&format!("/v1/jobs/{}/retry", text(&run["job_id"])), json!({}), 202).await;
        assert_eq!(lesson.client.settled(run).await["status"], "succeeded");
    }
}

#[tokio::test]
async fn a_review_makes_no_success_of_a_run_with_steps_left_and_keeps_no_timeout() {
    let page = format!("{ORDER_FORM}<dl><dt>Open orders<dd id=open>3</dl>");
    let actions =
        json!([action("type", "#who", "Ann Lee"), action("click", "#go", ""), action("extract", "#open", "open")]);
    let lesson = Lesson::on(&page).await.answering(ok(PLACED)).taught("Place an order for \"Ann Lee\"", &actions).await;
    let queued = lesson.answered("queued", &["Bo Chen"]).await;
    lesson.resolve(&queued[0], json!({"outcome": "succeeded", "remember": true}), 200).await;
    assert_eq!(lesson.ends(&queued).await, json!([["failed", null, "steps_left"]]));
    lesson.client.post(&format!("/v1/jobs/{}/retry", text(&queued[0]["job_id"])), json!({}), 409).await;
    assert_eq!(lesson.answered("queued", &["Cy Diaz"]).await[0]["output"]["open"], "3");

    let lesson = lesson.answering((504, String::new()));
    let run = lesson.replay(&["Di Evans"]).await;
    assert_eq!(lesson.resolve(&run, json!({"outcome": "succeeded", "remember": true}), 409).await["code"], "no_answer");
    assert_eq!(lesson.resolve(&run, json!({"outcome": "succeeded"}), 200).await["status"], "succeeded");
}

#[tokio::test]
async fn a_review_finds_its_step_after_an_edit_has_moved_it() {
    let lesson = order_lesson(ORDER_FORM, ok(PLACED)).await;
    let queued = lesson.answered("queued", &["Bo Chen"]).await;
    let mut actions = lesson.workflow["actions"].as_array().unwrap().clone();
    actions.insert(1, action("assert", "#go", "Place order"));
    let edited = lesson.client.patch(&lesson.path(""), json!({"actions": actions}), 200).await;
    assert_eq!(edited["actions"][3]["id"], queued[0]["error"]["step_id"]);

    lesson.resolve(&queued[0], json!({"outcome": "succeeded", "remember": true}), 200).await;
    assert_eq!(lesson.answered("queued", &["Cy Diaz"]).await[0]["status"], "succeeded");
}

#[tokio::test]
async fn renaming_a_parameter_is_refused_while_any_slot_keeps_the_old_name() {
    let lesson = order_lesson(ORDER_FORM, ok(PLACED)).await;
    let old = format!("{{{{{}}}}}", text(&lesson.workflow["parameters"][0]["name"]));
    let mut actions = lesson.workflow["actions"].clone();
    (actions[1]["value"], actions[1]["reasoning"]) = (json!("{{client}}"), json!("Enter {{client}}"));
    let patch = |actions| json!({"parameters": [{"name": "client"}], "instruction": null, "skill_prompt": null, "actions": actions});
    let refusal = lesson.client.patch(&lesson.path(""), patch(actions.clone()), 422).await;
    assert!(text(&refusal["detail"]).starts_with("actions[2].expect"), "{refusal}");

    let renamed = serde_json::from_str(&actions.to_string().replace(&old, "{{client}}")).unwrap();
    lesson.client.patch(&lesson.path(""), patch(renamed), 200).await;
}
