//! The text that a model or a caller sees of a page.
//!
//! Whatever came from the page is written in quotation marks and on one line, so it cannot pass for an element.

mod changes;
mod lines;
mod selector;
#[cfg(test)]
mod tests;
mod window;

use std::fmt::Write;

use itertools::Itertools;

pub use changes::changes;
pub use selector::selector_for;

use crate::page::{Node, NodeState, Snapshot};

const MAX_URL_LENGTH: usize = 300;
const MAX_MESSAGE_LENGTH: usize = 1000;
const MAX_TABS_AND_FILES: usize = 20;

/// The observation: where the browser is, what changed since `previous`, and a line for each element.
pub fn render(page: &Snapshot, previous: Option<&Snapshot>) -> String {
    let mut view = format!("Page {} at {}\n", quoted(&page.title, lines::MAX_NAME_LENGTH), address(&page.url));
    if page.tabs.len() > 1 {
        let tabs = page.tabs.iter().enumerate().take(MAX_TABS_AND_FILES);
        let mut tabs = tabs.map(|(number, tab)| match tab.current {
            true => format!("{number} (this one)"),
            false => format!("{number} {}", address(&tab.url)),
        });
        let _ = writeln!(view, "Tabs: {}", tabs.join(", "));
    }
    if let Some(dialog) = &page.dialog {
        let answers = if dialog.kind == "prompt" { "your text, or dismiss" } else { "accept or dismiss" };
        let message = quoted(&dialog.message, MAX_MESSAGE_LENGTH);
        let _ = writeln!(view, "Dialog ({}): {message}", dialog.kind);
        return view + &format!("The page waits for a dialog action: {answers}.");
    }
    if !page.activity.downloads.is_empty() {
        let names = page.activity.downloads.iter().take(MAX_TABS_AND_FILES);
        let _ = writeln!(view, "Downloaded: {}", names.map(|name| quoted(name, lines::MAX_NAME_LENGTH)).join(", "));
    }
    if let Some(previous) = previous {
        let _ = writeln!(view, "Changed: {}", changes::summary(previous, page));
    }
    if page.busy {
        view.push_str("The page is still loading.\n");
    }
    view.push_str(&window::lines_near_viewport(page).join("\n"));
    if page.truncated {
        view.push_str("\n(The page is too large to read at once; scroll to reach the rest.)");
    }
    view
}

fn is_shown(node: &Node) -> bool {
    !node.is(NodeState::Covered) && !node.is(NodeState::Hidden)
}

/// A node's name or, without one, its label.
fn name_of(node: &Node) -> &str {
    if node.element.name.is_empty() { &node.element.label } else { &node.element.name }
}

/// Cut between words where there are any, because half of a secret would not be recognized and redacted.
fn quoted(text: &str, max_length: usize) -> String {
    let cut = text.char_indices().nth(max_length).map(|(end, _)| text[..end].rfind(' ').unwrap_or(end));
    let mut quoted = String::from('"');
    for letter in text[..cut.unwrap_or(text.len())].chars() {
        match letter {
            '"' | '\\' => quoted.extend(['\\', letter]),
            '\n' => quoted.push_str("\\n"),
            _ if letter.is_control() || letter.is_whitespace() => quoted.push(' '),
            _ => quoted.push(letter),
        }
    }
    quoted + if cut.is_some() { "…\"" } else { "\"" }
}

/// A URL can hold spaces and line ends only if it is not a web address, so those are quoted.
fn address(url: &str) -> String {
    let is_plain = url.len() <= MAX_URL_LENGTH && url.bytes().all(|byte| byte.is_ascii_graphic());
    if is_plain { url.to_owned() } else { quoted(url, MAX_URL_LENGTH) }
}
