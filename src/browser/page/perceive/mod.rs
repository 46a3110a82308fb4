//! The page script that turns a document into nodes, and the decoder of its answer.

mod wire;

pub use wire::Perceived;

macro_rules! closure {
    ($exports:literal from $($file:literal),+) => {
        concat!("const ", $exports, " = (() => {\n", $(include_str!($file),)+ "return ", $exports, ";\n})();\n")
    };
}

/// Declares the exported functions and nothing else. It must run before the page's own scripts.
pub const SCRIPT: &str = closure!(
    "{ perceive, isAsPerceived, nodeAt, read, readShown, elementOf, idOf, shadowRootOf, hoverTriggerOf, \
       surfaceOf, throughShadows, tidy, toJson }" from
    "natives.js", "words.js", "hooks.js", "ids.js", "hover.js", "roles.js", "box.js", "tree.js", "clickable.js", "names.js",
    "states.js", "items.js", "runs.js", "sections.js", "tables.js", "rows.js", "labels.js", "values.js", "regions.js", "modals.js",
    "scene.js", "selectors.js", "read.js", "virtual.js", "recall.js", "perceive.js"
);
