//! Which ids, classes and test attributes will be the same on the next visit.

use std::sync::LazyLock;

use regex::Regex;

/// Attributes that a developer chose to name one element for tests. A snapshot holds only those that `TEST_IDS` in the
/// page script `item.js` matches.
pub const TEST_IDS: [&str; 5] = ["data-testid", "data-test-id", "data-test", "data-qa", "data-cy"];

/// Whether a person chose this identifier, as opposed to a framework that will make it up anew. Short numbers pass,
/// since matching weighs an identifier beside other evidence.
pub fn is_chosen(identifier: &str) -> bool {
    static GENERATED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"\d{3}|\d[a-zA-Z]+\d|^[:«_]r|^mantine-|^(ember|mui|radix|headlessui|react|mat|cdk|ext|yui)[-_:\w]*\d",
        )
        .expect("a valid expression")
    });
    !identifier.is_empty() && !GENERATED.is_match(identifier)
}

/// Whether an identifier may differ from one page load or record to the next. A selector relies on its identifier
/// alone, so here even a short counter, as in `row-7`, rules one out.
pub fn may_vary(identifier: &str) -> bool {
    static COUNTED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\d{2}|[-_:]\d|\d[a-zA-Z]+\d|^[:«_]|^\d|^(ember|ext-gen|mui)\d").expect("a valid expression")
    });
    COUNTED.is_match(identifier)
}
