//! The scripts that run in every frame, before the page's own.

mod link;
pub mod perceive;

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::chromium::Mode;

/// The function through which a document tells the host that something happened. The scripts hide it from the page.
pub const REPORT_BINDING: &str = "__legworkReport";

/// Pages and polyfills declare globals of their own under these names, so the modules get the browser's.
const GLOBALS: &str = "Element, Event, HTMLElement, HTMLImageElement, HTMLInputElement, HTMLLabelElement, \
    HTMLOptionElement, HTMLSelectElement, HTMLTextAreaElement, Map, MouseEvent, Node, Promise, Reflect, Request, Set, \
    ShadowRoot, Text, URL, WeakMap, getComputedStyle, getSelection";

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/browser/page");
static RECORD: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/browser/record");

static PLAIN: LazyLock<String> = LazyLock::new(|| linked("page/main.js"));
static RECORDING: LazyLock<String> = LazyLock::new(|| linked("record/main.js"));
static RECORDING_HEADLESS: LazyLock<String> = LazyLock::new(|| linked("record/headless.js"));

pub fn script(records: bool, mode: Mode) -> &'static str {
    match (records, mode == Mode::Headless) {
        (false, _) => &PLAIN,
        (true, false) => &RECORDING,
        (true, true) => &RECORDING_HEADLESS,
    }
}

/// A classic script, since Chromium injects no module. It does nothing in a document where it has already run.
fn linked(entry: &str) -> String {
    let body = link::link(entry, &source).expect("the page scripts link");
    let guard = "if (Object.hasOwn(window, '__legwork')) return;";
    format!("(() => {{ 'use strict'; {guard}\nconst {{ {GLOBALS} }} = window;\n{body}}})()")
}

fn source(path: &str) -> Option<&'static str> {
    match path.split_once('/')? {
        ("page", file) => PAGE.get_file(file)?.contents_utf8(),
        ("record", file) => RECORD.get_file(file)?.contents_utf8(),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_entry_links_with_its_own_modules() {
        let has = |script: &str| {
            ["function perceive(", "function beginStep(", "function offerList("].map(|text| script.contains(text))
        };
        assert_eq!(has(&PLAIN), [true, false, false]);
        assert_eq!(has(&RECORDING), [true, true, false]);
        assert_eq!(has(&RECORDING_HEADLESS), [true, true, true]);
    }
}
