//! A task, a typed value and a clicked selector, as a recording with a password.
#![no_main]

use legwork_parsers::workflow::text::fold;
use legwork_parsers::workflow::{ActionType, import, instruction, synthesis, template};
use legwork_parsers::{assert_is_refusal, texts};
use serde_json::json;

const PASSWORD: &str = "Xj7!qZv2";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [task, value, selector] = texts(input);
    // Braces are slots that the author wrote.
    if [&task, &value, &selector].iter().any(|text| text.contains(['{', '\0']) || text.contains(PASSWORD)) {
        return;
    }
    let actions = json!([
        {"action_type": "type", "target": "#password", "value": PASSWORD},
        {"action_type": "type", "target": "#first", "value": value},
        {"action_type": "click", "target": selector},
    ]);
    let events = json!([{"comment": task, "metadata": {"last_actions": actions}}]);
    let file = json!({"url": "https://portal.test/", "events": events}).to_string();
    let Ok(imported) = import::read(file.as_bytes()).inspect_err(assert_is_refusal) else { return };
    let demonstration = &imported.demonstrations[0];
    let learned = match synthesis::synthesize(demonstration) {
        Ok(learned) => learned,
        Err(error) => return assert!(error.message.contains("the limit is"), "{error}"),
    };
    assert!(!serde_json::to_string(&learned).unwrap().contains(PASSWORD));

    let Some(values) = instruction::fit(&learned, &demonstration.task) else { return };
    let Ok(replayed) = template::expand(&learned, &values) else { return };
    let typed = replayed.iter().find(|action| action.target.as_deref() == Some("#first"));
    let typed = typed.filter(|action| action.action_type == ActionType::Type).expect("the step is kept").text();
    let is_secret = demonstration.secrets.len() > 1;
    assert!(is_secret || fold(typed) == fold(&value), "typed {typed:?} for {value:?}");
});
