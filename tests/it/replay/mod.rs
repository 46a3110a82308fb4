//! A task is demonstrated on one page and replayed on another, judged by what the server received.

mod answers;
mod blocks;
mod branches;
mod calls;
mod cases;
mod controls;
mod dials;
mod effects;
mod elements;
mod heals;
mod interruptions;
mod languages;
mod layouts;
mod lists;
mod logins;
mod manual_use;
mod polls;
mod reading;
mod records;
mod repointing;
mod retries;
mod reuse;
mod reviews;
mod shortcuts;
mod switches;
mod teaching;
mod trials;
mod visits;
mod writes;

use std::sync::{Arc, Mutex};

use futures::future::join_all;
use poem::IntoResponse;
use poem::http::StatusCode;
use poem::web::Redirect;

use crate::support::*;

/// `post(what)` tells the server and reports success; the server refuses `/fail`.
const PRELUDE: &str = r#"<!doctype html><meta charset="utf-8"><script>
const say = (text) => { document.querySelector("[role=status]").textContent = text };
const send = (what, path = "/deed") => fetch(path, {method: "POST", body: what});
const post = (what) => send(what).then(() => say("Saved"));
const held = () => [...document.querySelectorAll("[data-field]")].filter((it) => it.value).map((it) => it.dataset.field + "=" + it.value).join();
</script><p role="status"></p>"#;

struct Lesson {
    client: Client,
    site: Site,
    workflow: Value,
    deeds_before: usize,
    answer: Arc<Mutex<Answer>>,
}

/// What the server says to `/deed` and `/ask`: a status and a body, which for a 303 is where it leads.
type Answer = (u16, String);

fn ok(body: &str) -> Answer {
    (200, body.to_owned())
}

/// What a replay should come to.
enum Wanted<'a> {
    /// It succeeds, and the server receives exactly these.
    Does(&'a [&'a str]),
    /// It fails with this code, and the server receives nothing.
    Refuses(&'a str),
    /// The server receives exactly these, and the run ends with this status and code.
    Stops(&'a [&'a str], &'a str, &'a str),
    /// It succeeds with this outcome, and the server receives nothing.
    Ends(&'a str),
}
use Wanted::*;

impl Lesson {
    async fn on(page: &str) -> Self {
        let answer = Arc::new(Mutex::new(ok("ok")));
        let current = answer.clone();
        let site = Site::with(move |request| {
            let (status, body) = current.lock().unwrap().clone();
            std::future::ready(match request.path.as_str() {
                "/deed" | "/ask" if status == 303 => Redirect::see_other(body).into_response(),
                "/deed" | "/ask" => html(body).with_status(StatusCode::from_u16(status).unwrap()).into_response(),
                "/fail" => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
                _ => StatusCode::NOT_FOUND.into_response(),
            })
        });
        let mut lesson =
            Self { client: shared().admin(), site: site.await, workflow: Value::Null, deeds_before: 0, answer };
        lesson.show(page);
        lesson
    }

    async fn demonstrated(page: &str, task: &str, actions: &Value) -> Self {
        Self::on(page).await.taught(task, actions).await
    }

    fn answering(self, answer: Answer) -> Self {
        *self.answer.lock().unwrap() = answer;
        self
    }

    async fn taught(mut self, task: &str, actions: &Value) -> Self {
        let run = self.client.demonstrate(task, &self.site.url("/"), actions.clone()).await;
        self.workflow = self.client.learn(&run).await;
        self.deeds_before = self.site.received("/deed").len();
        self
    }

    /// A workflow written by hand, with no `navigate`.
    async fn written(page: &str, mut definition: Value) -> Self {
        let mut lesson = Self::on(page).await;
        definition["name"] = json!("written");
        lesson.workflow = lesson.client.post(WORKFLOWS, definition, 201).await;
        lesson
    }

    fn show(&mut self, page: &str) {
        self.site.set("/", &format!("{PRELUDE}{page}"));
        self.deeds_before = self.site.received("/deed").len();
    }

    /// What the server has received since the page was last shown.
    fn deeds(&self) -> Vec<String> {
        self.site.received("/deed").into_iter().skip(self.deeds_before).map(|deed| deed.body).collect()
    }

    fn path(&self, rest: &str) -> String {
        format!("{WORKFLOWS}/{}{rest}", text(&self.workflow["id"]))
    }

    /// A request that gives the workflow's required parameters these values, in their order.
    fn request(&self, values: &[&str]) -> Value {
        let parameters = self.workflow["parameters"].as_array().unwrap().iter().filter(|it| it["required"] == true);
        let params: serde_json::Map<_, _> =
            parameters.zip(values).map(|(it, value)| (text(&it["name"]).into(), json!(value))).collect();
        json!({"params": params, "url": self.site.url("/"), "screenshots": "on_failure"})
    }

    async fn replay(&self, values: &[&str]) -> Value {
        self.client.invoke(&self.workflow, self.request(values)).await
    }

    async fn run(&mut self, page: &str, params: Value) -> Value {
        self.show(page);
        self.client.invoke(&self.workflow, json!({"params": params, "url": self.site.url("/")})).await
    }

    /// Submits a task in words, which only a saved workflow that fits it can do.
    async fn ask(&mut self, page: &str, task: &str) -> Value {
        self.show(page);
        self.client.submit(json!({"task": task, "url": self.site.url("/")})).await
    }

    async fn expect(&mut self, page: &str, values: &[&str], wanted: Wanted<'_>) -> Value {
        self.show(page);
        let run = self.replay(values).await;
        let (status, code, outcome, deeds) = match wanted {
            Does(deeds) => ("succeeded", None, None, deeds),
            Refuses(code) => ("failed", Some(code), None, &[][..]),
            Stops(deeds, status, code) => (status, Some(code), None, deeds),
            Ends(outcome) => ("succeeded", None, Some(outcome), &[][..]),
        };
        // Where no deed arrived, another request may still have left the run to a person.
        let actual = if deeds.is_empty() {
            text(&run["status"]).replace("needs_review", "failed")
        } else {
            text(&run["status"]).into()
        };
        assert_eq!(
            json!([actual, run["error"]["code"], run["outcome"], self.deeds()]),
            json!([status, code, outcome, deeds]),
            "on {page}\nerror {}\nactions {}",
            run["error"],
            self.workflow["actions"]
        );
        run
    }

    /// The same workflow on a site of its own, so that cases can wait out their timeouts side by side.
    async fn copy(&self) -> Self {
        let fields = ["parameters", "actions", "outcomes", "read_only"]
            .map(|field| (field.to_owned(), self.workflow[field].clone()));
        let answer = self.answer.lock().unwrap().clone();
        Self::written("", Value::Object(fields.into_iter().collect())).await.answering(answer)
    }

    async fn expect_each<const N: usize>(&self, values: &[&str], cases: [(String, Wanted<'_>); N]) -> Vec<Value> {
        join_all(cases.map(async |(page, wanted)| self.copy().await.expect(&page, values, wanted).await)).await
    }

    async fn expect_answers<const N: usize>(
        &self,
        page: &str,
        values: &[&str],
        cases: [(Answer, Wanted<'_>); N],
    ) -> Vec<Value> {
        join_all(
            cases.map(async |(answer, wanted)| self.copy().await.answering(answer).expect(page, values, wanted).await),
        )
        .await
    }

    async fn version(&self) -> Value {
        self.client.get(&self.path(""), 200).await["current_version"].clone()
    }

    async fn was_healed(&self, run: &Value) -> bool {
        self.client.steps(run).await.iter().any(|step| step["healed"] == true)
    }
}

fn button(id: &str, caption: &str) -> String {
    format!(r#"<button id="{id}" onclick="post('{caption} ' + held())">{caption}</button>"#)
}

/// Sends the name as JSON, and says "Order placed" whatever the reply.
const ORDER_FORM: &str = r#"<label>Name <input id=who></label>
    <button id=go onclick="send(JSON.stringify({who: who.value})).then(() => say('Order placed'))">Place order</button>"#;

async fn order_lesson(page: &str, answer: Answer) -> Lesson {
    let actions = json!([action("type", "#who", "Ann Lee"), action("click", "#go", "")]);
    Lesson::on(page).await.answering(answer).taught("Place an order for \"Ann Lee\"", &actions).await
}

fn field(id: &str, label: &str, meaning: &str) -> String {
    format!(r#"<p><label>{label} <input id="{id}" data-field="{meaning}"></label></p>"#)
}

/// A table of people, each with a button that deletes the row.
fn people(names: &[&str]) -> String {
    let row = |(at, name)| {
        let click = format!("send('{name}').then(() => this.closest('tr').remove())");
        format!(
            r#"<tr><td>{name}</td><td>Gold</td><td><button id="row{at}" onclick="{click}">Delete</button></td></tr>"#
        )
    };
    format!(
        "<table><tr><th>Name</th><th>Plan</th><th></th></tr>{}</table>",
        names.iter().enumerate().map(row).collect::<String>()
    )
}
