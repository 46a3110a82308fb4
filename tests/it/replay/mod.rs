//! A task is demonstrated on one page and replayed on another, judged by what the server received.

mod effects;
mod elements;
mod heals;
mod interruptions;
mod lists;
mod logins;
mod reuse;

use futures::future::join_all;
use poem::IntoResponse;
use poem::http::StatusCode;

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
}

/// What a replay should come to.
enum Wanted<'a> {
    /// It succeeds, and the server receives exactly these.
    Does(&'a [&'a str]),
    /// It fails with this code, and the server receives nothing.
    Refuses(&'a str),
    /// It succeeds with this outcome, and the server receives nothing.
    Ends(&'a str),
}
use Wanted::*;

impl Lesson {
    async fn on(page: &str) -> Self {
        let site = Site::with(async |request| match request.path.as_str() {
            "/deed" | "/ask" => html("ok"),
            "/fail" => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
            _ => StatusCode::NOT_FOUND.into_response(),
        });
        let mut lesson = Self { client: shared().admin(), site: site.await, workflow: Value::Null, deeds_before: 0 };
        lesson.show(page);
        lesson
    }

    async fn demonstrated(page: &str, task: &str, actions: &Value) -> Self {
        let mut lesson = Self::on(page).await;
        let run = lesson.client.demonstrate(task, &lesson.site.url("/"), actions.clone()).await;
        lesson.workflow = lesson.client.learn(&run).await;
        lesson.show(page);
        lesson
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

    async fn expect(&mut self, page: &str, values: &[&str], wanted: Wanted<'_>) -> Value {
        self.show(page);
        let run = self.replay(values).await;
        let (status, code, outcome, deeds) = match wanted {
            Does(deeds) => ("succeeded", None, None, deeds),
            Refuses(code) => ("failed", Some(code), None, &[][..]),
            Ends(outcome) => ("succeeded", None, Some(outcome), &[][..]),
        };
        // A step that may have written leaves the run to a person.
        let actual = text(&run["status"]).replace("needs_review", "failed");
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
        Self::written("", Value::Object(fields.into_iter().collect())).await
    }

    async fn expect_each<const N: usize>(&self, values: &[&str], cases: [(String, Wanted<'_>); N]) -> Vec<Value> {
        join_all(cases.map(async |(page, wanted)| self.copy().await.expect(&page, values, wanted).await)).await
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
