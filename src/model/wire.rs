//! One request to one provider, and whether what came back is an answer.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use genai::adapter::AdapterKind;
use genai::chat::{
    ChatMessage, ChatOptions, ChatRequest, ChatResponse, ChatResponseFormat, ContentPart, JsonSpec, MessageContent,
    ReasoningEffort, StopReason,
};
use genai::resolver::{AuthData, Endpoint};
use genai::{Client, ModelIden, ServiceTarget};
use secrecy::ExposeSecret;
use serde_json::{Value, json};

use super::settings::Target;
use super::{JsonMode, ModelError, Prompt, Usage, failure};
use crate::error::ErrorCode;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const SHORTEST_OLLAMA_CONTEXT: i32 = 500;
const SCHEMA_NAME: &str = "reply";
/// genai wants a key even for a server that takes none.
const PLACEHOLDER_KEY: &str = "none";

pub struct Wire {
    client: Client,
    http: reqwest::Client,
    target: Target,
    name: String,
    max_tokens: u32,
}

impl Wire {
    pub fn new(target: Target, timeout: Duration, max_tokens: u32) -> anyhow::Result<Self> {
        // A redirect would carry the key's header to another host.
        let http = crate::network::client()
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT)
            .timeout(timeout)
            .build()?;
        let name = format!("{}/{}", target.provider.name, target.model);
        Ok(Self { client: Client::builder().with_reqwest(http.clone()).build()?, http, target, name, max_tokens })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub async fn send(
        &self,
        prompt: &Prompt<'_>,
        image: Option<&[u8]>,
        usage: &mut Usage,
    ) -> Result<String, ModelError> {
        let Target { provider, model, url, key, .. } = &self.target;
        let service = ServiceTarget {
            endpoint: Endpoint::from_owned(url.as_str()),
            auth: AuthData::from_single(key.as_ref().map_or(PLACEHOLDER_KEY, ExposeSecret::expose_secret)),
            model: ModelIden::new(provider.adapter, model.as_str()),
        };
        let options = self.options(prompt.schema);
        usage.calls += 1;
        let answer = match self.client.exec_chat(service, self.request(prompt, image), Some(&options)).await {
            Ok(response) => {
                usage.input_tokens += i64::from(response.usage.prompt_tokens.unwrap_or(0));
                usage.output_tokens += i64::from(response.usage.completion_tokens.unwrap_or(0));
                self.check_prompt_fitted(response.usage.prompt_tokens).await.and_then(|()| answer(response))
            }
            Err(error) => Err(failure::of_call(&error)),
        };
        answer.map_err(|error| ModelError { message: format!("{} {}", self.name, error.message), ..error })
    }

    /// A local Ollama cuts the start off a prompt that is too long, the task with it, and answers all the same.
    async fn check_prompt_fitted(&self, tokens: Option<i32>) -> Result<(), ModelError> {
        let Target { provider, model, url, .. } = &self.target;
        let Some(tokens) = tokens.filter(|tokens| provider.name == "ollama" && *tokens >= SHORTEST_OLLAMA_CONTEXT)
        else {
            return Ok(());
        };
        let context_length = async {
            let loaded: Value = self.http.get(url.join("../api/ps").ok()?).send().await.ok()?.json().await.ok()?;
            let is_ours = |it: &&Value| it["name"] == *model || it["name"] == format!("{model}:latest");
            loaded["models"].as_array()?.iter().find(is_ours)?["context_length"].as_i64()
        };
        match context_length.await {
            Some(length) if i64::from(tokens) + 1 >= length => Err(ModelError::new(
                ErrorCode::ModelTooLong,
                format!(
                    "cut the prompt to its context of {length} tokens: start Ollama with a larger OLLAMA_CONTEXT_LENGTH"
                ),
            )),
            _ => Ok(()),
        }
    }

    fn request(&self, prompt: &Prompt, image: Option<&[u8]>) -> ChatRequest {
        let system = match self.target.json {
            JsonMode::Schema => prompt.system.clone(),
            _ => format!("{}\n\nReply with one json object in this schema: {}", prompt.system, prompt.schema),
        };
        let mut content = MessageContent::from_text(&prompt.user);
        if let Some(png) = image {
            content.push(ContentPart::from_binary_base64("image/png", BASE64_STANDARD.encode(png), None));
        }
        ChatRequest::new(vec![ChatMessage::user(content)]).with_system(system).with_store(false)
    }

    fn options(&self, schema: &Value) -> ChatOptions {
        let provider = self.target.provider;
        let mut options = ChatOptions::default().with_max_tokens(self.max_tokens).with_capture_raw_body(true);
        if matches!(provider.adapter, AdapterKind::OpenAI | AdapterKind::OpenAIResp | AdapterKind::Xai) {
            // These send no budget, and having one stops genai from taking the `-max` of a model's name for an effort.
            options = options.with_reasoning_effort(ReasoningEffort::Budget(0));
        }
        match self.target.json {
            JsonMode::Schema if provider.chat_shaped_schema => options.with_extra_body(json!({
                "response_format": {"type": "json_schema", "json_schema": {"name": SCHEMA_NAME, "schema": schema}}
            })),
            JsonMode::Schema => options.with_response_format(JsonSpec::new(SCHEMA_NAME, schema.clone())),
            JsonMode::Object => options.with_response_format(ChatResponseFormat::JsonMode),
            JsonMode::Prompt => options,
        }
    }
}

/// An HTTP 200 may still be a refusal, a failure, half a reply or none.
fn answer(response: ChatResponse) -> Result<String, ModelError> {
    let body = response.captured_raw_body.unwrap_or_default();
    if matches!(response.stop_reason, Some(StopReason::ContentFilter(_))) || holds_refusal(&body) {
        return Err(ModelError::new(ErrorCode::ModelRefused, "refused to answer"));
    }
    if let Some(error) = failure::in_body(&body) {
        return Err(error);
    }
    match response.stop_reason {
        Some(StopReason::MaxTokens(_)) => Err(ModelError::new(
            ErrorCode::ModelCutOff,
            "was cut off by LEGWORK_MODEL_MAX_TOKENS or by its context length",
        )),
        Some(StopReason::Other(reason)) => Err(ModelError::new(
            ErrorCode::ModelUnavailable,
            format!("stopped without an answer{}", failure::noted(&[&reason])),
        )),
        _ => Some(response.content.texts().concat())
            .filter(|text| !text.trim().is_empty())
            .ok_or_else(|| ModelError::new(ErrorCode::ModelBlankReply, "gave a blank reply")),
    }
}

/// genai drops these signs, which leaves a refusal looking like a blank.
fn holds_refusal(body: &Value) -> bool {
    let items = |list: &Value| list.as_array().cloned().unwrap_or_default();
    body["choices"][0]["message"]["refusal"].as_str().is_some_and(|refusal| !refusal.is_empty())
        || body["incomplete_details"]["reason"] == "content_filter"
        || items(&body["output"]).iter().flat_map(|item| items(&item["content"])).any(|part| part["type"] == "refusal")
}
