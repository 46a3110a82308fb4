//! The three shared wire formats, against a real Ollama. Its model is tiny: this proves the wire, not the thinking.

use std::process::Command;

use legwork::error::ErrorCode;
use legwork::model::{Prompt, Usage};

use super::{ask, model, schema};
use crate::support::*;

#[tokio::test]
async fn a_real_server_understands_chat_completions_responses_and_messages() {
    let (home, folder) = (installed("ollama-0.24.0"), scratch());
    let mut command = Command::new(home.join("env/bin/ollama"));
    command.arg("serve").env("HOME", folder.path()).env("OLLAMA_MODELS", home.join("models"));
    command.envs([("OLLAMA_HOST", "127.0.0.1:0"), ("OLLAMA_NO_CLOUD", "1"), ("OLLAMA_NOPRUNE", "1")]);
    command.env("OLLAMA_CONTEXT_LENGTH", "1024");
    let mut ollama = Process::spawn(command, Signal::SIGTERM);
    let listening = ollama.wait_for_line("Listening on");
    let server = format!("--model-url http://{} --model-key unused", listening.split(' ').next().unwrap());

    let mut answers = Vec::new();
    for name in ["ollama", "openai", "anthropic"] {
        answers.push((name, ask(&model(&format!("--model {name}/smol --model-max-tokens 40 {server}"))).await));
    }
    let cut_off = ask(&model(&format!("--model ollama/smol --model-max-tokens 2 {server}"))).await.0;
    let unknown = ask(&model(&format!("--model ollama/absent {server}"))).await.0;
    let long = Prompt { system: String::new(), user: "one two three ".repeat(400), image: None, schema: &schema() };
    let small = model(&format!("--model ollama/smol --model-max-tokens 40 {server}"));
    assert_eq!(small.ask::<Value>(long, &mut Usage::default()).await.unwrap_err().code, ErrorCode::ModelTooLong);
    // Killed, it would leave its model's process behind.
    ollama.stop(Signal::SIGTERM);

    for (name, (answer, usage)) in answers {
        match answer {
            Ok(color) => assert!(name == "anthropic" || ["blue", "green"].contains(&color.as_str()), "{name}: {color}"),
            // Ollama enforces no schema on Messages, and this model cannot keep to one unaided.
            Err(error) => assert!(
                name == "anthropic" && matches!(error.code, ErrorCode::ModelBadReply | ErrorCode::ModelCutOff),
                "{error}"
            ),
        }
        assert!(usage.input_tokens > 0 && usage.output_tokens > 0, "{name}: {usage:?}");
    }
    assert_eq!(
        (cut_off.unwrap_err().code, unknown.unwrap_err().code),
        (ErrorCode::ModelCutOff, ErrorCode::ModelUnknownModel)
    );
}
