//! Acting in the browser, through the `caller` driver. Pages tell the server what they received with `log(value)`.

mod crashes;
mod django;
mod fence;
mod fields;
mod files;
mod frames;
mod pointer;
mod screenshots;
mod tabs;
mod waiting;
mod widgets;

use crate::support::*;

const PRELUDE: &str = r#"<!doctype html><meta charset="utf-8">
    <script>const log = (value) => void fetch('/log?' + new URLSearchParams({ value }))</script>"#;

fn page(body: &str) -> String {
    format!("{PRELUDE}{body}")
}

/// The same server under another site's name, which gives its frames a process of their own.
fn cross_site(site: &Site, path: &str) -> String {
    site.url(path).replace("127.0.0.1", "localhost")
}

struct Visit {
    client: Client,
    site: Site,
    run: Value,
}

impl Visit {
    async fn to(body: &str) -> Self {
        Self::on(Site::start().await, body).await
    }

    async fn on(site: Site, body: &str) -> Self {
        Self::by(shared().admin(), site, body).await
    }

    async fn by(client: Client, site: Site, body: &str) -> Self {
        site.set("/", &page(body));
        let run = client.begin("Try the page", &site.url("/")).await;
        Self { client, site, run }
    }

    async fn act(&mut self, action_type: &str, target: &str, value: &str) -> &str {
        self.post(action(action_type, target, value)).await
    }

    /// Gives the observation that follows.
    async fn post(&mut self, action: Value) -> &str {
        self.run = self.client.act(&self.run, action).await;
        self.observation()
    }

    async fn click(&mut self, target: &str) -> &str {
        self.act("click", target, "").await
    }

    fn observation(&self) -> &str {
        self.run["observation"].as_str().unwrap_or_default()
    }

    /// The action must fail with `code`, in a message that has `words`.
    async fn refused(&mut self, action: Value, code: &str, words: &str) {
        self.run = self.client.attempt(&self.run, action).await;
        let error = &self.run["last_error"];
        assert!(error["code"] == code && text(&error["message"]).contains(words), "{:#}", self.run);
    }

    /// Ends the run, and checks everything that its pages logged, in any order.
    async fn finish_with_log(mut self, expected: &[&str]) -> Value {
        self.act("finish", "", "").await;
        let requests = self.site.wait_for("/log", expected.len()).await;
        let mut logged: Vec<_> = requests.iter().map(|request| request.field("value")).collect();
        let mut expected = expected.to_vec();
        logged.sort();
        expected.sort();
        assert_eq!(logged, expected);
        self.run
    }
}

#[track_caller]
fn assert_shows(observation: &str, words: &str) {
    assert!(observation.contains(words), "no {words:?} in:\n{observation}");
}
