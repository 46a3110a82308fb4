//! A scripted stand-in for a model, served as chat completions on loopback. It knows only what its prompt tells it.

use std::sync::Mutex;

use poem::IntoResponse;
use poem::web::Json;

use super::{Deployment, Received, Site, Value, json};

const PATH: &str = "/v1/chat/completions";

pub struct ModelServer {
    site: Site,
}

impl ModelServer {
    /// `script` gets the text of the whole prompt. A string that it gives is the reply as it is; anything else is
    /// sent as JSON.
    pub async fn scripted(script: impl FnMut(&str) -> Value + Send + 'static) -> Self {
        let script = Mutex::new(script);
        let answer = move |request: Received| {
            let reply = script.lock().unwrap()(&prompt_of(&request));
            let text = reply.as_str().map_or_else(|| reply.to_string(), str::to_owned);
            std::future::ready(Json(completion(&text, "stop")).into_response())
        };
        Self { site: Site::with(answer).await }
    }

    pub fn env(&self) -> Vec<(&'static str, String)> {
        vec![("LEGWORK_MODEL", "compatible/scripted".into()), ("LEGWORK_MODEL_URL", self.site.url("/v1"))]
    }

    /// A new deployment that uses this model.
    pub fn deployment(&self) -> Deployment {
        self.env().into_iter().fold(Deployment::new(), |deployment, (name, value)| deployment.with(name, &value))
    }

    pub fn requests(&self) -> Vec<Received> {
        self.site.received(PATH)
    }

    pub fn prompts(&self) -> Vec<String> {
        self.requests().iter().map(prompt_of).collect()
    }
}

/// The body of a chat completion that took 100 tokens in and 10 out.
pub fn completion(text: &str, finish_reason: &str) -> Value {
    json!({
        "choices": [{"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 10},
    })
}

/// The id on the first element's line that has all of `needles`.
pub fn element(prompt: &str, needles: &[&str]) -> Option<u32> {
    let mut lines = prompt.lines().filter(|line| needles.iter().all(|needle| line.contains(needle)));
    lines.find_map(|line| line.strip_prefix('[')?.split_once(']')?.0.parse().ok())
}

/// The lines of the prompt's history.
pub fn history(prompt: &str) -> Vec<&str> {
    let lines = prompt.lines().skip_while(|line| *line != "Steps so far:").skip(2);
    lines.take_while(|line| !line.starts_with("</data-")).collect()
}

pub fn steps_taken(prompt: &str) -> usize {
    history(prompt).last().map_or(0, |line| line.split('.').next().unwrap().parse().unwrap())
}

fn prompt_of(request: &Received) -> String {
    let body: Value = serde_json::from_str(&request.body).unwrap();
    let contents = body["messages"].as_array().unwrap().iter().map(|message| &message["content"]);
    let texts = contents.filter_map(|content| content.as_str().or(content[0]["text"].as_str()));
    texts.collect::<Vec<_>>().join("\n\n")
}
