use clap::{Args, FromArgMatches};
use secrecy::ExposeSecret;
use serde_json::json;

use super::*;
use crate::workflow::Definition;

/// From these flags alone, whatever the environment holds.
fn settings(flags: &str) -> ModelSettings {
    let command = ModelSettings::augment_args(clap::Command::new("test").no_binary_name(true));
    let matches = command.mut_args(|arg| arg.env(None)).get_matches_from(flags.split_whitespace());
    ModelSettings::from_arg_matches(&matches).unwrap()
}

fn shown(target: anyhow::Result<Option<settings::Target>>) -> String {
    match target {
        Ok(Some(target)) => {
            let key = target.key.as_ref().map_or("-", ExposeSecret::expose_secret);
            format!("{} {} {} {key}", target.provider.name, target.model, target.url)
        }
        Ok(None) => "no model".to_owned(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn settings_choose_one_model_or_say_why_not() {
    for (flags, expected) in [
        ("", "no model"),
        ("--openai-api-key= --model=", "no model"),
        ("--model none --xai-api-key x --openai-api-key o", "no model"),
        ("--xai-api-key x --openai-api-key=", "xai grok-4.7 https://api.x.ai/v1/ x"),
        ("--xai-api-key x --openai-api-key o", "several provider keys are set (OPENAI_API_KEY, XAI_API_KEY)"),
        ("--xai-api-key x --openai-api-key o --model OpenAI", "openai gpt-6.1-terra https://api.openai.com/v1/ o"),
        ("--model ollama/a/b:7b --ollama-api-key k --model-url http://gpu:1", "ollama a/b:7b http://gpu:1/v1/ -"),
        ("--model compatible/m --model-url http://gpu/v2 --model-key k", "compatible m http://gpu/v2/ k"),
        ("--model compatible/m --model-url http://gpu/v1/chat/completions", "compatible m http://gpu/v1/ -"),
        ("--model compatible/m", "needs LEGWORK_MODEL_URL"),
        ("--model compatible/m --model-url gpu:8000", "must be an http or https URL"),
        ("--model-url http://gpu/v1", "no model is named"),
        ("--model ollama", "has no default model"),
        ("--model gpt-6", "`gpt-6` is none of the providers"),
        ("--model anthropic/claude", "needs ANTHROPIC_API_KEY"),
    ] {
        let shown = shown(settings(flags).main());
        assert!(shown.contains(expected), "{flags}: {shown}");
    }
}

#[test]
fn every_key_chooses_its_own_provider() {
    for provider in &providers::PROVIDERS {
        let Some(variable) = provider.key_variable else { continue };
        let settings = settings(&format!("--{} hunter2", variable.to_lowercase().replace('_', "-")));
        assert_eq!(settings.main().unwrap().unwrap().provider, provider);
        assert!(NO_MODEL.contains(variable) && !format!("{settings:?}").contains("hunter2"));
    }
}

#[test]
fn synthesis_shares_the_main_server_only_with_the_same_provider() {
    let main = "--model compatible/big --model-url http://gpu/v1 --model-key k --ollama-api-key o";
    for (flags, expected) in [
        ("", "compatible big http://gpu/v1/ k"),
        ("--synthesis-model compatible/small", "compatible small http://gpu/v1/ k"),
        ("--synthesis-model compatible/small --synthesis-model-url http://b/", "compatible small http://b/ -"),
        ("--synthesis-model ollama-cloud/glm", "ollama-cloud glm https://ollama.com/ o"),
        ("--synthesis-model none", "no model"),
    ] {
        assert_eq!(shown(settings(&format!("{main} {flags}")).synthesis()), expected);
    }
}

#[test]
fn a_delay_is_read_in_each_spelling_and_capped() {
    let asked_for = |headers: &[(&str, &str)], body: Value| {
        let headers = headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
        failure::of_status(429, &headers, &body.to_string()).retry_after.map(|delay| delay.as_millis())
    };
    assert_eq!(asked_for(&[("retry-after", "7")], json!({})), Some(7000));
    assert_eq!(asked_for(&[("retry-after", "7"), ("retry-after-ms", "250")], json!({})), Some(250));
    assert_eq!(asked_for(&[("retry-after", "Wed, 21 Oct 2015 07:28:00 GMT")], json!({})), Some(0));
    assert_eq!(asked_for(&[], json!({"error": {"details": [{}, {"retryDelay": "1.5s"}]}})), Some(1500));
    assert_eq!(asked_for(&[("retry-after", "-1e999")], json!({})), None);
    assert_eq!(retry_delay(0, Some(Duration::MAX)), MAX_RETRY_DELAY);
    assert_eq!(retry_delay(u8::MAX, None), MAX_RETRY_DELAY);
    assert!(retry_delay(0, None) < retry_delay(1, None));
}

#[test]
fn an_unusable_part_of_a_description_keeps_the_derived_one() {
    let derived = Definition { name: "derived".into(), description: Some("Derived.".into()), ..Definition::default() };
    let written = json!({"name": "查询", "description": " ", "skill_prompt": "Use\nit.", "tags": ["CRM", "crm", ""]});
    let mut definition = derived.clone();
    serde_json::from_value::<describe::Described>(written).unwrap().apply(&mut definition);
    assert_eq!(definition, Definition { skill_prompt: Some("Use it.".into()), tags: vec!["crm".into()], ..derived });
}

#[test]
fn schemas_stay_within_what_every_provider_enforces() {
    assert_portable(&describe::SCHEMA);
    assert_portable(&pick::SCHEMA);
}

pub fn assert_portable(schema: &Value) {
    let keywords = ["type", "enum", "items", "properties", "required", "additionalProperties"];
    assert!(schema.as_object().unwrap().keys().all(|key| keywords.contains(&key.as_str())), "{schema}");
    if let Some(properties) = schema["properties"].as_object() {
        assert_eq!(schema["required"], json!(properties.keys().collect::<Vec<_>>()));
        assert_eq!(schema["additionalProperties"], false);
        properties.values().for_each(assert_portable);
    }
    schema.get("items").into_iter().for_each(assert_portable);
}
