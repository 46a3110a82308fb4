//! Runs that nobody watches, on a portal that has a bad night. Judged by the notes that the portal ends up with.

mod chaos;
mod connections;
mod fairness;
mod faults;
mod keys;
mod portal;
mod sessions;

use std::time::{Duration, Instant};

use futures::future::join_all;

use self::portal::Fault::*;
use self::portal::Mishap::*;
use self::portal::Portal;
use crate::support::*;

/// An organization that has taught adding a note to a customer.
struct Agency {
    user: Client,
    portal: Portal,
    workflow: Value,
}

impl Agency {
    async fn on(server: &Server) -> Self {
        let (user, portal) = (server.admin(), Portal::start().await);
        user.put("/v1/secrets/password", json!({"value": "s3cret-Pw!", "origins": [portal.origin]}), 200).await;
        let actions = json!([
            action("type", "[name=user]", "clerk"),
            action("type", "[name=password]", "{{password}}"),
            action("click", "button", ""),
            action("type", "[name=customer]", "C-7000"),
            action("click", "button", ""),
            action("type", "[name=note]", "Called 7000"),
            action("click", "button", ""),
        ]);
        let task = "Add the note \"Called 7000\" to customer C-7000";
        let workflow = user.learn(&user.demonstrate(task, &portal.origin, actions).await).await;
        *portal.books() = Default::default();
        Self { user, portal, workflow }
    }

    fn params(number: usize) -> Value {
        json!({"user_name": "clerk", "customer": format!("C-{}", 1000 + number), "note": format!("Called {}", 1000 + number)})
    }

    fn path(&self, rest: &str) -> String {
        format!("{WORKFLOWS}/{}{rest}", text(&self.workflow["id"]))
    }

    async fn start_one(&self, number: usize) -> Value {
        self.user
            .post(&self.path("/invoke"), json!({"params": Self::params(number), "screenshots": "on_failure"}), 202)
            .await
    }

    async fn invoke(&self, number: usize) -> Value {
        self.user.settled(&self.start_one(number).await).await
    }

    /// Gives its path.
    async fn start_batch(&self, numbers: impl IntoIterator<Item = usize>, query: &str) -> String {
        let rows = numbers.into_iter().map(Self::params).collect();
        format!("/v1/batches/{}", text(&self.user.post(&self.path(&format!("/batches{query}")), rows, 202).await["id"]))
    }

    /// Its rows, once it has stopped.
    async fn results(&self, batch: &str) -> Vec<Value> {
        crate::batches::stopped(&self.user, batch).await;
        items(&self.user.get(&format!("{batch}/results"), 200).await).to_vec()
    }

    async fn resolve(&self, run_id: &Value, outcome: &str) -> Value {
        let path = format!("/v1/runs/{}/resolve", text(run_id));
        self.user.settled(&self.user.post(&path, json!({"outcome": outcome}), 200).await).await
    }

    async fn allow_sessions(&self, sessions: usize) {
        let login = items(&self.user.get("/v1/logins", 200).await)[0].clone();
        self.user.patch(&format!("/v1/logins/{}", text(&login["id"])), json!({"sessions": sessions}), 200).await;
    }

    /// The numbers of the notes that the portal has, in order. Each must be on its own customer.
    fn notes(&self) -> Vec<usize> {
        let number = |(customer, note): &(String, String)| {
            assert_eq!(customer.replace("C-", "Called "), *note, "a note is on the wrong customer");
            customer[2..].parse::<usize>().unwrap() - 1000
        };
        self.portal.books().notes.clone().iter().map(number).collect()
    }
}

/// Of a run or a row.
fn ending(run: &Value) -> [&str; 2] {
    [text(&run["status"]), run["write_status"].as_str().unwrap_or_default()]
}

const WRITTEN: [&str; 2] = ["succeeded", "written"];
const IN_REVIEW: [&str; 2] = ["needs_review", "unknown"];

/// A server that soon gives up on a page.
fn impatient() -> Deployment {
    Deployment::new()
        .with("LEGWORK_LOAD_TIMEOUT", "8")
        .with("LEGWORK_STEP_TIMEOUT", "8")
        .with("LEGWORK_EMBEDDING_MODEL", "none")
}
