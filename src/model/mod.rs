//! Language models: every provider behind one call, and the three questions that Legwork asks of them.

pub mod agent;
pub mod describe;
pub mod pick;

mod failure;
mod providers;
mod settings;
mod text;
mod wire;

use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;

pub use failure::ModelError;
pub use providers::JsonMode;
pub use settings::ModelSettings;
use wire::Wire;

/// What to tell a user who asked for something that needs a model.
pub const NO_MODEL: &str = "no model is configured: set one of OPENAI_API_KEY, XAI_API_KEY, GEMINI_API_KEY, \
    ANTHROPIC_API_KEY, PERPLEXITY_API_KEY, DEEPSEEK_API_KEY or OLLAMA_API_KEY, or LEGWORK_MODEL=ollama/NAME for a \
    local one";

const FIRST_RETRY_DELAY: Duration = Duration::from_millis(500);
/// A run holds its browser while it waits, whatever delay the provider asks for.
const MAX_RETRY_DELAY: Duration = Duration::from_secs(30);
const MAX_LONG_DELAY: Duration = Duration::from_secs(600);

#[derive(Clone)]
pub struct Model {
    wire: Arc<Wire>,
    retries: u8,
    sees_images: bool,
}

pub struct Prompt<'a> {
    pub system: String,
    pub user: String,
    /// A PNG. Sent only to a model that [sees images](Model::sees_images).
    pub image: Option<Vec<u8>>,
    /// The JSON Schema of the reply: a flat object, in the subset that every provider accepts.
    pub schema: &'a Value,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Usage {
    /// Requests sent, retries included.
    pub calls: i32,
    pub input_tokens: i64,
    pub output_tokens: i64,
}

impl Model {
    /// The model that drives runs, if the settings give one.
    pub fn from_settings(settings: &ModelSettings) -> anyhow::Result<Option<Self>> {
        settings.main()?.map(|target| Self::new(target, settings)).transpose()
    }

    /// The model that describes learned workflows.
    pub fn for_synthesis(settings: &ModelSettings) -> anyhow::Result<Option<Self>> {
        settings.synthesis()?.map(|target| Self::new(target, settings)).transpose()
    }

    fn new(target: settings::Target, settings: &ModelSettings) -> anyhow::Result<Self> {
        let wire = Wire::new(target, Duration::from_secs(settings.model_timeout), settings.model_max_tokens)?;
        Ok(Self { wire: Arc::new(wire), retries: settings.model_retries, sees_images: settings.model_vision })
    }

    /// `provider/model`.
    pub fn name(&self) -> &str {
        self.wire.name()
    }

    pub fn sees_images(&self) -> bool {
        self.sees_images
    }

    /// One small call, which shows that the key, the name and the address are right.
    pub async fn check(&self) -> Result<(), ModelError> {
        let schema = text::object_schema(serde_json::json!({"ok": {"type": "boolean"}}));
        let prompt = Prompt {
            system: "Reply in JSON.".into(),
            user: r#"Say {"ok": true}."#.into(),
            image: None,
            schema: &schema,
        };
        self.wire.send(&prompt, None, &mut Usage::default()).await.map(drop)
    }

    /// Asks for a `T`. A reply that is no `T` is sent back once for repair.
    pub async fn ask<T: DeserializeOwned>(&self, mut prompt: Prompt<'_>, usage: &mut Usage) -> Result<T, ModelError> {
        let read = |reply: String| {
            text::json_objects(&reply).into_iter().rev().find_map(|object| T::deserialize(Value::Object(object)).ok())
        };
        if let Some(answer) = read(self.reply(&prompt, usage).await?) {
            return Ok(answer);
        }
        prompt.user += &format!("\n\nYour last reply did not fit. Reply with JSON in this schema: {}", prompt.schema);
        read(self.reply(&prompt, usage).await?)
            .ok_or_else(|| ModelError::bad_reply(format!("{} twice replied in the wrong form", self.name())))
    }

    /// The text of a complete reply, after retrying whatever may pass.
    async fn reply(&self, prompt: &Prompt<'_>, usage: &mut Usage) -> Result<String, ModelError> {
        let image = if self.sees_images { prompt.image.as_deref() } else { None };
        let mut retries = 0;
        loop {
            match self.wire.send(prompt, image, usage).await {
                Err(error) if error.is_transient() && retries < self.retries => {
                    let delay = retry_delay(retries, error.retry_after);
                    tracing::warn!(?delay, "retrying a model call: {error}");
                    tokio::time::sleep(delay).await;
                    retries += 1;
                }
                Err(error) => {
                    let too_long = |delay: &Duration| error.is_transient() && *delay > MAX_RETRY_DELAY;
                    let retry_after = error.retry_after.filter(too_long).map(|delay| delay.min(MAX_LONG_DELAY));
                    return Err(ModelError { retry_after, ..error });
                }
                answer => return answer,
            }
        }
    }
}

fn retry_delay(retries: u8, asked_for: Option<Duration>) -> Duration {
    let backoff = FIRST_RETRY_DELAY.mul_f64(rand::random_range(1.0..1.5) * 2f64.powi(retries.min(10).into()));
    asked_for.unwrap_or(backoff).min(MAX_RETRY_DELAY)
}

#[cfg(test)]
mod tests;
