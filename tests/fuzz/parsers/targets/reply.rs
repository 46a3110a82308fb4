//! What a model answered.
#![no_main]

use legwork_parsers::model::reply::{self, Choice, Offer};
use legwork_parsers::{sample_workflow, texts};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [text] = texts(input);
    let offers =
        [Offer { name: "sample".to_owned(), skill_prompt: String::new(), parameters: sample_workflow().parameters }];
    let choice = match reply::read(&text, &offers) {
        Ok(choice) => choice,
        Err(why) => return assert!((1..400).contains(&why.len()), "no sentence for the model: {why}"),
    };
    let second = r#"{"action": "click", "element_id": 4000000001}"#;
    assert!(reply::read(&format!("{text}\n{second}"), &offers).is_err(), "one of two actions is chosen");
    match choice {
        Choice::Act { action, element_id } => {
            assert!(!action.action_type.needs_element() || element_id.is_some() || action.target.is_some());
            assert!(!action.action_type.needs_value() || action.value.is_some());
            let plain = json!({
                "action": action.action_type, "element_id": element_id, "target": action.target, "text": action.value,
            });
            let Ok(Choice::Act { action: again, element_id: same_id }) = reply::read(&plain.to_string(), &offers)
            else {
                panic!("{plain} is not understood")
            };
            assert_eq!((again.value, again.target, same_id), (action.value, action.target, element_id));
        }
        Choice::Workflow { name, .. } => assert_eq!(name, "sample"),
        Choice::GiveUp(reason) => assert!(!reason.trim().is_empty()),
    }
});
