//! Each provider's request, answer and error forms, as its documentation gives them, against a local server.

use legwork::error::ErrorCode;
use std::sync::Mutex;

use poem::Response;
use poem::http::StatusCode;

use super::{QUESTION, ask, model, schema};
use crate::support::model::completion;
use crate::support::*;

const KEY: &str = "sk-Test0123456789";
const BLUE: &str = r#"{"color": "blue"}"#;

/// Gives the replies in turn, the last one for ever.
async fn provider(replies: Vec<(u16, Value)>) -> Site {
    let replies = Mutex::new(replies);
    Site::with(move |_| {
        let mut replies = replies.lock().unwrap();
        let (status, body) = if replies.len() > 1 { replies.remove(0) } else { replies[0].clone() };
        let response = Response::builder().status(StatusCode::from_u16(status).unwrap()).header("retry-after", "0");
        std::future::ready(
            response.header("location", "/elsewhere").content_type("application/json").body(body.to_string()),
        )
    })
    .await
}

fn flags(name: &str, site: &Site) -> String {
    format!("--model {name}/qwen-large --model-url {} --model-key {KEY} --model-retries 1", site.origin)
}

fn response(status: &str, content: Value) -> Value {
    json!({"id": "r", "model": "m", "status": status, "error": null, "output": [{"type": "message", "content": [content]}],
        "usage": {"input_tokens": 100, "output_tokens": 10}})
}

fn message(text: &str, stop_reason: &str) -> Value {
    json!({"model": "m", "content": [{"type": "text", "text": text}], "stop_reason": stop_reason,
        "usage": {"input_tokens": 100, "output_tokens": 10}})
}

fn interaction(text: &str, status: &str) -> Value {
    json!({"status": status, "steps": [{"type": "model_output", "content": [{"type": "text", "text": text}]}],
        "usage": {"total_input_tokens": 100, "total_output_tokens": 10}})
}

fn native(text: &str, done_reason: &str) -> Value {
    json!({"message": {"content": text}, "done": true, "done_reason": done_reason, "prompt_eval_count": 100, "eval_count": 10})
}

#[tokio::test]
async fn each_provider_gets_its_own_form_of_request() {
    let (chat, fenced) = (completion(BLUE, "stop"), format!("Sure:\n```json\n{BLUE}\n```"));
    let responses = response("completed", json!({"type": "output_text", "text": BLUE}));
    let in_chat = json!({"/response_format/json_schema/schema": schema(), "/max_tokens": 8192});
    for (name, path, header, reply, expected) in [
        (
            "openai",
            "/v1/responses",
            "authorization",
            &responses,
            json!({"/text/format/schema": schema(), "/store": false, "/max_output_tokens": 8192}),
        ),
        (
            "perplexity",
            "/v1/responses",
            "authorization",
            &responses,
            json!({"/response_format/json_schema/schema": schema(), "/text": null, "/store": false}),
        ),
        (
            "gemini",
            "/v1beta/interactions",
            "x-goog-api-key",
            &interaction(BLUE, "completed"),
            json!({"/response_format/schema/required": ["color"], "/store": false}),
        ),
        (
            "anthropic",
            "/v1/messages",
            "x-api-key",
            &message(BLUE, "end_turn"),
            json!({"/output_config/format/schema": schema(), "/max_tokens": 8192}),
        ),
        (
            "deepseek",
            "/v1/chat/completions",
            "authorization",
            &chat,
            json!({"/response_format": {"type": "json_object"}}),
        ),
        (
            "ollama-cloud",
            "/api/chat",
            "authorization",
            &native(&fenced, "stop"),
            json!({"/format": null, "/options/num_predict": 8192}),
        ),
        ("xai", "/v1/chat/completions", "authorization", &chat, in_chat.clone()),
        ("ollama", "/v1/chat/completions", "authorization", &chat, in_chat.clone()),
        ("compatible", "/chat/completions", "authorization", &chat, in_chat.clone()),
    ] {
        let site = provider(vec![(200, reply.clone())]).await;
        let (answer, usage) = ask(&model(&format!("{} --model-vision", flags(name, &site)))).await;
        assert_eq!(answer.as_deref(), Ok("blue"), "{name}");
        assert_eq!((usage.calls, usage.input_tokens, usage.output_tokens), (1, 100, 10), "{name}");

        let request = site.received(path).pop().unwrap_or_else(|| panic!("{name} was not called at {path}"));
        let body: Value = serde_json::from_str(&request.body).unwrap();
        assert_eq!((request.header(header).trim_start_matches("Bearer "), text(&body["model"])), (KEY, "qwen-large"));
        for (pointer, value) in expected.as_object().unwrap() {
            assert_eq!(body.pointer(pointer).unwrap_or(&Value::Null), value, "{name}: {pointer} in {body:#}");
        }
        assert!(request.body.contains(QUESTION) && request.body.contains("cGljdHVyZQ=="), "{name}: {body:#}");
        assert_eq!(request.body.contains("in this schema"), ["deepseek", "ollama-cloud"].contains(&name), "{name}");
        for unsent in ["temperature", "top_p", "reasoning", "thinking", "\"stop", "effort"] {
            assert!(!request.body.contains(unsent), "{name}: {body:#}");
        }
    }
}

#[tokio::test]
async fn a_compatible_server_gets_the_whole_name_the_chosen_json_mode_and_no_picture() {
    for (mode, format) in [("object", json!({"type": "json_object"})), ("prompt", Value::Null)] {
        let site = provider(vec![(200, completion(BLUE, "stop"))]).await;
        let flags = format!("--model compatible/team/qwen-max --model-url {} --model-json {mode}", site.url("/api/v3"));
        ask(&model(&flags)).await.0.unwrap();
        let body: Value = serde_json::from_str(&site.received("/api/v3/chat/completions")[0].body).unwrap();
        assert_eq!((text(&body["model"]), &body["response_format"]), ("team/qwen-max", &format));
        assert_eq!(body["messages"][1]["content"], QUESTION);
    }
}

#[tokio::test]
async fn each_failure_gets_its_code_and_only_passing_ones_a_retry() {
    let echo = format!("{KEY} sent {QUESTION}");
    let error = |kind: &str| json!({"error": {"type": kind, "code": KEY, "message": echo}});
    let saying = |message: &str| json!({"error": {"message": format!("{message} {echo}")}});
    let spend_limit =
        json!({"error": {"type": "rate_limit_error", "details": {"error_code": "enforced_spend_limit_reached"}}});
    let daily = json!({"error": {"status": "RESOURCE_EXHAUSTED", "details": [{"violations": [{"quotaId": "RequestsPerDay"}]}]}});
    let refusal = json!({"choices": [{"message": {"content": null, "refusal": echo}, "finish_reason": "stop"}]});
    for (name, status, body, code, calls) in [
        ("openai", 401, error("invalid_api_key"), "unauthorized", 1),
        ("openai", 400, error("invalid_request_error"), "rejected", 1),
        ("openai", 429, error("rate_limit_exceeded"), "rate_limited", 2),
        ("openai", 429, error("insufficient_quota"), "quota", 1),
        ("openai", 200, response("completed", json!({"type": "refusal", "refusal": echo})), "refused", 1),
        ("openai", 200, response("incomplete", json!({"type": "output_text", "text": BLUE})), "cut_off", 1),
        ("anthropic", 529, error("overloaded_error"), "unavailable", 2),
        ("anthropic", 429, spend_limit, "quota", 1),
        ("anthropic", 400, saying("Your credit balance is too low."), "quota", 1),
        ("anthropic", 200, message(BLUE, "refusal"), "refused", 1),
        ("anthropic", 200, message("{\"color", "max_tokens"), "cut_off", 1),
        ("gemini", 400, saying("API key not valid."), "unauthorized", 1),
        ("gemini", 429, daily, "quota", 1),
        ("gemini", 429, error("quota_exceeded"), "quota", 1),
        ("gemini", 429, saying("Too many requests per day for this model."), "quota", 1),
        ("openai", 400, error("context_length_exceeded"), "too_long", 1),
        ("anthropic", 400, saying("prompt is too long: 210000 tokens > 200000 maximum"), "too_long", 1),
        ("deepseek", 400, saying("Model Not Exist"), "unknown_model", 1),
        ("gemini", 200, json!({"status": "failed", "errors": [{"code": "SAFETY", "message": echo}]}), "refused", 1),
        ("gemini", 200, interaction("", "incomplete"), "cut_off", 1),
        ("xai", 403, json!({"error": "Your team has used all available credits."}), "quota", 1),
        ("xai", 200, refusal, "refused", 1),
        ("perplexity", 200, json!({"status": "failed", "error": {"message": echo}}), "unavailable", 2),
        ("deepseek", 402, error("unknown_error"), "quota", 1),
        ("deepseek", 200, completion("   ", "stop"), "blank_reply", 2),
        ("deepseek", 200, completion(BLUE, "insufficient_system_resource"), "unavailable", 2),
        ("ollama", 404, error("not_found_error"), "unknown_model", 1),
        ("ollama-cloud", 503, json!({"error": "server busy"}), "unavailable", 2),
        ("ollama-cloud", 200, native(BLUE, "length"), "cut_off", 1),
        ("compatible", 200, completion("", "content_filter"), "refused", 1),
        ("compatible", 307, json!({}), "rejected", 1),
    ] {
        let site = provider(vec![(status, body.clone())]).await;
        let (answer, usage) = ask(&model(&flags(name, &site))).await;
        let error = answer.unwrap_err();
        assert_eq!(
            (error.code.to_string(), usage.calls),
            (format!("model_{code}"), calls),
            "{name} {status} {body}: {error}"
        );
        assert_eq!(error.retry_after, None, "{error}");
        assert!(error.message.starts_with(&format!("{name}/qwen-large ")), "{error}");
        assert!(!error.message.contains(KEY) && !error.message.contains("Okafor"), "{error}");
    }
}

#[tokio::test]
async fn a_passing_failure_is_retried_and_a_misshapen_reply_repaired_once() {
    let reply = |text: &str| (200, completion(text, "stop"));
    let site = provider(vec![(503, json!({})), reply(r#"{"colour": 1}"#), reply(BLUE), reply("Blue.")]).await;
    let model = model(&flags("compatible", &site));
    let (answer, usage) = ask(&model).await;
    assert_eq!((answer.as_deref(), usage.calls, usage.input_tokens), (Ok("blue"), 3, 200));
    assert!(site.received("/chat/completions")[2].body.contains("did not fit"));
    let (answer, usage) = ask(&model).await;
    assert_eq!((answer.unwrap_err().code, usage.calls), (ErrorCode::ModelBadReply, 2));
}

#[tokio::test]
async fn a_long_wait_is_left_to_the_caller_and_capped() {
    let busy = || Response::builder().status(StatusCode::TOO_MANY_REQUESTS).header("retry-after", "86400").finish();
    let site = Site::with(move |_| std::future::ready(busy())).await;
    let (answer, _) = ask(&model(&format!("--model compatible/m --model-url {} --model-retries 0", site.origin))).await;
    assert_eq!(answer.unwrap_err().retry_after.map(|delay| delay.as_secs()), Some(600));
}

#[tokio::test]
async fn a_server_that_never_answers_is_given_up_on() {
    let site = Site::with(|_| std::future::pending()).await;
    let flags = format!("--model compatible/m --model-url {} --model-timeout 1 --model-retries 0", site.origin);
    assert_eq!(ask(&model(&flags)).await.0.unwrap_err().code, ErrorCode::ModelTimeout);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_key_in_dot_env_chooses_the_provider_and_reaches_no_log_or_run() {
    let echo = json!({"error": {"type": "authentication_error", "message": format!("{KEY} sent {QUESTION}")}});
    let (provider, site) = (provider(vec![(401, echo)]).await, Site::showing("<h1>Sky</h1>").await);
    let deployment = Deployment::new().with("LEGWORK_MODEL_URL", &provider.origin);
    let dot_env = deployment.folder().join(".env");

    std::fs::write(&dot_env, format!("ANTHROPIC_API_KEY={KEY}\nXAI_API_KEY={KEY}\n")).unwrap();
    let refused = deployment.run(&["up"]);
    let complaint = String::from_utf8_lossy(&refused.stderr);
    assert!(!refused.status.success() && complaint.contains("XAI_API_KEY, ANTHROPIC_API_KEY"), "{complaint}");

    std::fs::write(&dot_env, format!("ANTHROPIC_API_KEY={KEY}\nXAI_API_KEY=\n")).unwrap();
    let server = deployment.up();
    let run = server.admin().submit(json!({"task": QUESTION, "url": site.url("/")})).await;
    assert_eq!((text(&run["status"]), text(&run["error"]["code"])), ("failed", "model_unauthorized"), "{run:#}");
    assert!(!run.to_string().contains(KEY));
    assert_eq!(provider.received("/v1/messages")[0].header("x-api-key"), KEY);
    for private in [KEY, "Okafor"] {
        assert_eq!(server.places_holding(private).await, [""; 0]);
    }
}
