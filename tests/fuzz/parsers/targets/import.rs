//! A Chrome Recorder file, a Selenium IDE file, the event form or our own recording.
#![no_main]

use legwork_parsers::workflow::{Demonstration, import, synthesis, validation};
use legwork_parsers::{assert_is_refusal, stretched};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(imported) = import::read(&stretched(input)).inspect_err(assert_is_refusal) else { return };
    assert!(!imported.demonstrations.is_empty());
    for demonstration in imported.demonstrations {
        let stored: Demonstration = serde_json::from_value(serde_json::to_value(&demonstration).unwrap()).unwrap();
        assert_eq!(stored.steps.len(), demonstration.steps.len());
        for step in demonstration.steps.iter().filter(|step| !step.failed) {
            validation::check_action(&step.action).unwrap();
        }
        if let Ok(mut learned) = synthesis::synthesize(&stored).inspect_err(assert_is_refusal) {
            validation::check_definition(&mut learned).expect("a proposal can be saved as it is");
        }
    }
});
