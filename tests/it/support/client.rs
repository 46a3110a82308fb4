//! A user of the REST API. Every call states the status that it expects.

use jsonwebtoken::{EncodingKey, Header};
pub use reqwest::Method;
use reqwest::RequestBuilder;
use uuid::Uuid;

use super::{JWT_SECRET, Value, eventually, json, text};

pub const WORKFLOWS: &str = "/v1/learned-workflows";

#[derive(Clone)]
pub struct Client {
    pub url: String,
    pub token: String,
    pub organization_id: Uuid,
    pub user_id: Uuid,
    http: reqwest::Client,
}

pub fn sign(claims: &Value) -> String {
    jsonwebtoken::encode(&Header::default(), claims, &EncodingKey::from_secret(JWT_SECRET.as_bytes()).unwrap()).unwrap()
}

impl Client {
    /// A new user of the given organization.
    pub fn of(url: &str, organization_id: Uuid, role: &str) -> Self {
        let user_id = Uuid::new_v4();
        let exp = jsonwebtoken::get_current_timestamp() + 7200;
        let token = sign(&json!({"sub": user_id, "organization_id": organization_id, "role": role, "exp": exp}));
        let http = reqwest::Client::builder().tls_certs_only([]).no_proxy().build().unwrap();
        Self { url: url.into(), token, organization_id, user_id, http }
    }

    pub fn colleague(&self, role: &str) -> Self {
        Self::of(&self.url, self.organization_id, role)
    }

    pub fn at(&self, url: &str) -> Self {
        Self { url: url.into(), ..self.clone() }
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self { token: token.into(), ..self.clone() }
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", self.url)).bearer_auth(&self.token)
    }

    /// Sends a request, checks its status, and gives its JSON.
    pub async fn expect(&self, request: RequestBuilder, status: u16) -> Value {
        let response = request.send().await.unwrap();
        let (url, actual) = (response.url().clone(), response.status().as_u16());
        let body = response.text().await.unwrap();
        assert_eq!(actual, status, "{url} answered {body}");
        serde_json::from_str(&body).unwrap_or(Value::Null)
    }

    pub async fn get(&self, path: &str, status: u16) -> Value {
        self.expect(self.request(Method::GET, path), status).await
    }

    pub async fn post(&self, path: &str, body: Value, status: u16) -> Value {
        self.expect(self.request(Method::POST, path).json(&body), status).await
    }

    pub async fn put(&self, path: &str, body: Value, status: u16) -> Value {
        self.expect(self.request(Method::PUT, path).json(&body), status).await
    }

    pub async fn patch(&self, path: &str, body: Value, status: u16) -> Value {
        self.expect(self.request(Method::PATCH, path).json(&body), status).await
    }

    pub async fn delete(&self, path: &str, status: u16) -> Value {
        self.expect(self.request(Method::DELETE, path), status).await
    }

    pub async fn bytes(&self, path: &str) -> Vec<u8> {
        let response = self.request(Method::GET, path).send().await.unwrap();
        response.error_for_status().unwrap().bytes().await.unwrap().into()
    }

    /// The run, once it has ended or waits for its caller.
    pub async fn settled(&self, run: &Value) -> Value {
        eventually("the run settles", async || {
            let run = self.get(&format!("/v1/runs/{}?wait=10", text(&run["id"])), 200).await;
            (!["queued", "running"].contains(&text(&run["status"]))).then_some(run)
        })
        .await
    }

    /// Submits a run and waits until it has ended or waits for its caller.
    pub async fn submit(&self, request: Value) -> Value {
        self.settled(&self.post("/v1/runs", request, 202).await).await
    }

    /// Starts a run for the `caller` driver.
    pub async fn begin(&self, task: &str, url: &str) -> Value {
        let run = self.submit(json!({"task": task, "url": url, "driver": "caller"})).await;
        assert_eq!(run["status"], "waiting", "{run:#}");
        run
    }

    /// Posts an action, which may fail.
    pub async fn attempt(&self, run: &Value, action: Value) -> Value {
        self.post(&format!("/v1/runs/{}/actions", text(&run["id"])), action, 200).await
    }

    /// Posts an action, which must work.
    pub async fn act(&self, run: &Value, action: Value) -> Value {
        let run = self.attempt(run, action.clone()).await;
        assert!(run["last_error"].is_null() && run["error"].is_null(), "{action} gave {run:#}");
        run
    }

    /// Does a task through the `caller` driver, and finishes it.
    pub async fn demonstrate(&self, task: &str, url: &str, actions: Value) -> Value {
        let run = self.begin(task, url).await;
        for action in actions.as_array().unwrap() {
            self.act(&run, action.clone()).await;
        }
        self.act(&run, json!({"action_type": "finish"})).await
    }

    /// Synthesizes a run, and gives the saved workflow.
    pub async fn learn(&self, run: &Value) -> Value {
        let path = format!("{WORKFLOWS}/synthesize-from-run/{}?wait=60", text(&run["id"]));
        let job = self.post(&path, json!({"save": true}), 202).await;
        assert_eq!(job["status"], "succeeded", "{job:#}");
        self.get(&format!("{WORKFLOWS}/{}", text(&job["result"]["workflow_id"])), 200).await
    }

    /// Invokes a workflow and waits until the run has ended or waits for its caller.
    pub async fn invoke(&self, workflow: &Value, request: Value) -> Value {
        self.settled(&self.post(&format!("{WORKFLOWS}/{}/invoke", text(&workflow["id"])), request, 202).await).await
    }

    pub async fn steps(&self, run: &Value) -> Vec<Value> {
        super::items(&self.get(&format!("/v1/runs/{}/steps", text(&run["id"])), 200).await).to_vec()
    }
}

/// An action; an empty target or value is left out.
pub fn action(action_type: &str, target: &str, value: &str) -> Value {
    let some = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    json!({"action_type": action_type, "target": some(target), "value": some(value)})
}

/// The id on the first line of an observation that has `needle`.
pub fn element_id(observation: &str, needle: &str) -> u32 {
    let mut lines = observation.lines().filter(|line| line.contains(needle));
    let id = lines.find_map(|line| line.trim_start().strip_prefix('[')?.split_once(']')?.0.parse().ok());
    id.unwrap_or_else(|| panic!("no element with {needle:?} in:\n{observation}"))
}
