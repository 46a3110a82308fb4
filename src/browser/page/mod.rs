//! The scripts that run in every frame, before the page's own.

pub mod perceive;

use super::chromium::Mode;
use super::state::State;

/// The function through which a document tells the host that something happened. The scripts hide it from the page.
pub const REPORT_BINDING: &str = "__legworkReport";

const RECORDER: &str = concat!(
    include_str!("../record/steps.js"),
    include_str!("../record/pointer.js"),
    include_str!("../record/keyboard.js")
);

/// The files share one scope, in this order.
pub fn script(state: &State) -> String {
    [
        "(() => { 'use strict'; if (Object.hasOwn(window, '__legwork')) return;",
        // Pages and polyfills declare globals of their own under these names.
        "const { Element, Event, HTMLElement, HTMLImageElement, HTMLInputElement, HTMLLabelElement, HTMLOptionElement,",
        "HTMLSelectElement, HTMLTextAreaElement, Map, MouseEvent, Node, Promise, Reflect, Request, Set, ShadowRoot,",
        "Text, URL, WeakMap, getComputedStyle, getSelection } = window;",
        perceive::SCRIPT,
        include_str!("activity.js"),
        include_str!("prospects.js"),
        include_str!("timers.js"),
        include_str!("requests.js"),
        include_str!("reach.js"),
        include_str!("scrolling.js"),
        include_str!("guard.js"),
        include_str!("fields.js"),
        include_str!("choices.js"),
        include_str!("clipboard.js"),
        include_str!("capture.js"),
        include_str!("databases.js"),
        include_str!("commands.js"),
        if state.records { "watch.isSeen = true;" } else { "" },
        if state.records { RECORDER } else { "" },
        if state.records && state.mode == Mode::Headless { include_str!("../record/lists.js") } else { "" },
        "})()",
    ]
    .join("\n")
}
