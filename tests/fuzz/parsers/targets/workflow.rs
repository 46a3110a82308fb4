//! A workflow and the parameters of a call.
#![no_main]

use legwork_parsers::workflow::error::ErrorCode;
use legwork_parsers::workflow::json::parse_json;
use legwork_parsers::workflow::{Definition, template, validation};
use legwork_parsers::{assert_is_refusal, texts};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [workflow, params] = texts(input);
    let Ok(mut definition) = parse_json::<Definition>(workflow.as_bytes()).inspect_err(assert_is_refusal) else {
        return;
    };
    let Ok(()) = validation::check_definition(&mut definition).inspect_err(assert_is_refusal) else { return };
    let mut stored: Definition = parse_json(&serde_json::to_vec(&definition).unwrap()).unwrap();
    validation::check_definition(&mut stored).expect("a saved workflow can be saved again");
    assert_eq!(stored, definition);

    let params = serde_json::from_str(&params).unwrap_or_default();
    let Ok(values) = validation::bind(&definition, &params).inspect_err(assert_is_refusal) else { return };
    if let Err(error) = template::expand(&definition, &values) {
        assert_eq!(error.code, ErrorCode::InvalidParameter, "accepted parameters do not fill the workflow: {error}");
    }
});
