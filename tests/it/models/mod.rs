//! Models: the wire to each provider, and the agent's loop. No hosted provider is called.

mod agent;
mod ollama;
mod providers;

use clap::{Args, FromArgMatches};
use legwork::model::{Model, ModelError, ModelSettings, Prompt, Usage};

use crate::support::*;

const QUESTION: &str = "What color is the sky over Mrs Okafor's house?";

#[derive(Debug, serde::Deserialize)]
struct Answer {
    color: String,
}

fn schema() -> Value {
    json!({
        "type": "object",
        "properties": {"color": {"type": "string", "enum": ["blue", "green"]}},
        "required": ["color"],
        "additionalProperties": false,
    })
}

/// From these flags alone, whatever the environment holds.
fn model(flags: &str) -> Model {
    let command = ModelSettings::augment_args(clap::Command::new("test").no_binary_name(true));
    let matches = command.mut_args(|arg| arg.env(None)).get_matches_from(flags.split_whitespace());
    Model::from_settings(&ModelSettings::from_arg_matches(&matches).unwrap()).unwrap().unwrap()
}

async fn ask(model: &Model) -> (Result<String, ModelError>, Usage) {
    let system = r#"Reply with JSON only, such as {"color": "blue"}."#.to_owned();
    let prompt = Prompt { system, user: QUESTION.into(), image: Some(b"picture".to_vec()), schema: &schema() };
    let mut usage = Usage::default();
    (model.ask::<Answer>(prompt, &mut usage).await.map(|answer| answer.color), usage)
}
