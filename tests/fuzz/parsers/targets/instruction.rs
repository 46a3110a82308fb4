//! An instruction and a task.
#![no_main]

use legwork_parsers::workflow::tokens::tokens;
use legwork_parsers::workflow::{Definition, instruction};
use legwork_parsers::{sample_workflow, texts};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [wording, task] = texts(input);
    let tokens = tokens(&task);
    assert!(tokens.is_sorted_by(|one, next| one.range.end <= next.range.start));
    let definition = Definition { instruction: Some(wording), ..sample_workflow() };
    let fitted = instruction::fit(&definition, &task);
    assert_eq!(instruction::fit(&definition, &format!(" {task}\n")), fitted, "space around a task changes its reading");
    for value in fitted.iter().flat_map(|values| values.values()).flat_map(|value| value.texts()) {
        assert!(task.contains(value), "{value} is not in the task");
    }

    let lookup = Definition { instruction: Some("Look up {{a}}".to_owned()), ..definition };
    let longer = instruction::fit(&lookup, &format!("Look up {} then delete it", task.replace(['"', '\''], "")));
    assert_eq!(longer, None, "a second command is read as part of a value");
});
