//! A step that was recorded without its element: its selectors are all there is to bind.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::entries::is_personal;
use super::generalizer::{has_parameter, is_weak};
use super::parameters::Parameters;
use super::selectors::{is_positional, put_selectors, take_selectors};
use super::step::Step;
use super::targets;
use crate::format::ActionType;
use crate::format::template::{self, CHAIN};
use crate::format::tokens::{covered, tokens};
use crate::page::Element;
use crate::personal;

/// An entered value is looked for inside a longer text up to this length.
const MAX_VALUE_TOKENS: usize = 8;

pub(super) fn bind(step: &mut Step, index: usize, parameters: &mut Parameters) {
    let mut selectors = take_selectors(&mut step.action);
    // A recorder also knows a field by the text that it holds.
    if step.kind() == ActionType::Type && selectors.len() > 1 {
        keep_if_any(&mut selectors, |selector| !selector.starts_with("text/"));
    }
    for selector in &mut selectors {
        let slotted = texts_in(selector).into_iter().map(|bytes| {
            let is_shown = !is_markup(selector, &bytes);
            let bind = |text: &str| bind_text(text, is_shown, step, index, parameters);
            (bytes.clone(), through_escapes(&selector[bytes], bind))
        });
        *selector = personal::replace_ranges(selector, slotted.collect_vec());
    }
    let holds_data = |selector: &String| texts_in(selector).into_iter().any(|bytes| is_personal(&selector[bytes]));
    if !selectors.iter().any(|selector| has_parameter(selector) || holds_data(selector)) {
        selectors = in_named_row(&selectors, parameters).map_or(selectors, |selector| vec![selector]);
    }
    // Any other selector would lead to the demonstration's element.
    keep_if_any(&mut selectors, |selector| has_parameter(selector));
    if step.picks() && selectors.iter().any(holds_data) {
        keep_if_any(&mut selectors, |selector| !is_positional(selector));
    }
    keep_if_any(&mut selectors, |selector| !holds_data(selector));
    for selector in &mut selectors {
        let data = texts_in(selector).into_iter().flat_map(|bytes| data_in(selector, bytes));
        let slots = data
            .map(|bytes| (bytes.clone(), template::slot(&parameters.not_given(&selector[bytes], None, "item"), None)));
        *selector = personal::replace_ranges(selector, slots.collect_vec());
    }
    put_selectors(&mut step.action, selectors);
}

fn keep_if_any(selectors: &mut Vec<String>, is_kept: impl Fn(&String) -> bool) {
    if selectors.iter().any(&is_kept) {
        selectors.retain(is_kept);
    }
}

/// The text with slots for the values that were entered, or else for those that the task gives.
fn bind_text(text: &str, is_shown: bool, step: &Step, index: usize, parameters: &mut Parameters) -> String {
    let phrase = tokens(text);
    let entered = |run: Range<usize>| {
        let words = covered(text, &phrase[run.clone()]);
        let found = parameters.with_value(words)?;
        let is_picked = step.picks() && is_shown && words == text && found.entered_at.is_some_and(|at| at < index);
        let is_telling = !personal::is_interface_text(words) && !is_weak(&phrase[run.clone()]);
        let bytes = phrase[run.start].range.start..phrase[run.end - 1].range.end;
        (is_picked || is_telling).then(|| (bytes, template::slot(&found.parameter.name, None)))
    };
    let longest_from = |start: usize| {
        (start + 1..=phrase.len().min(start + MAX_VALUE_TOKENS)).rev().find_map(|end| entered(start..end))
    };
    let slots = (0..phrase.len()).filter_map(longest_from).collect_vec();
    let mut element = Element { name: personal::replace_ranges(text, slots), ..Element::default() };
    if element.name == text && (step.picks() && is_shown || is_personal(text)) {
        targets::bind_name(&mut element, step, index, parameters);
    }
    element.name
}

/// Rewrites a selector that counts rows into one that finds the row by its text, if the task gives a value that nothing
/// else explains. A row's position differs from record to record.
fn in_named_row(selectors: &[String], parameters: &mut Parameters) -> Option<String> {
    static ROW: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^.*\b(tr|li)(?:[.][\w.-]+)?(?::(?:nth|first|last)-[\w-]+(?:\(\d+\))?|\[\d+\])(.*)$")
            .expect("a valid expression")
    });
    let (selector, found) = selectors.iter().find_map(|selector| Some((selector, ROW.captures(selector)?)))?;
    let task = parameters.task;
    let mut values = task.quoted.iter().cloned().chain(task.names());
    let span = values.find(|span| parameters.is_free(span) && !is_weak(&task.tokens[span.clone()]))?;
    let key = template::slot(&parameters.given(&span, None)?, None);
    let row = format!("xpath///{}[.//text()[normalize-space()=\"{key}\"]]", &found[1]);
    Some(match &found[2] {
        rest if rest.is_empty() || selector.starts_with("xpath/") => format!("{row}{rest}"),
        rest => format!("{row} >>> :scope{rest}"),
    })
}

/// Where a selector holds a text of the page, or an id with a long number in it.
fn texts_in(selector: &str) -> Vec<Range<usize>> {
    static TEXTS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let named = r#"(?s)^(?:aria|text)/((?:\\.|.)*?) *(?:\[ *(?:role|name) *=|$)"#;
        // The first pattern is for CSS strings, which have escapes. The second is for XPath's, which have none.
        let strings = [r#""((?:\\.|[^"\\])+)"|'((?:\\.|[^'\\])+)'"#, r#""([^"]+)"|'([^']+)'"#];
        strings.map(|string| Regex::new(&format!(r"{named}|{string}|[-_]([0-9]{{4,}})\b")).expect("a valid expression"))
    });
    let (mut texts, mut start) = (Vec::new(), 0);
    for link in selector.split(CHAIN) {
        let found = TEXTS[usize::from(link.starts_with("xpath/"))].captures_iter(link);
        let found = found.filter_map(|found| found.iter().skip(1).flatten().next()).filter(|text| !text.is_empty());
        texts.extend(found.map(|text| start + text.start()..start + text.end()));
        start += link.len() + CHAIN.len();
    }
    texts
}

/// Gives `bind` the text as the page shows it, and escapes what it leaves of that as before.
fn through_escapes(text: &str, bind: impl FnOnce(&str) -> String) -> String {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"\\(["'>\[\]\\])"#).expect("a valid expression"));
    let escaped = ESCAPE.captures_iter(text).flat_map(|found| found[1].chars().next()).unique().collect_vec();
    let shown = ESCAPE.replace_all(text, "$1");
    match bind(&shown) {
        bound if bound == shown => text.to_owned(),
        bound => template::backslashed(&bound, &escaped),
    }
}

/// The personal values and names in one of those texts, or the whole of it if it is an id.
fn data_in(selector: &str, bytes: Range<usize>) -> Vec<Range<usize>> {
    let text = &selector[bytes.clone()];
    let shaped = personal::shaped(text).into_iter().map(|(range, _)| range);
    let parts = shaped.chain(personal::names(text, &tokens(text))).sorted_by_key(|part| part.start).collect_vec();
    match parts.is_empty() {
        true => Vec::from_iter((is_personal(text) && !has_parameter(text)).then_some(bytes)),
        false => parts.into_iter().map(|part| bytes.start + part.start..bytes.start + part.end).collect(),
    }
}

/// Whether the text is the value of an attribute that pages do not show.
fn is_markup(selector: &str, bytes: &Range<usize>) -> bool {
    let before = selector[..bytes.start].trim_end_matches(['"', '\'', '=']);
    ["id", "class", "type", "role", "[name", "@name", "test"].iter().any(|attribute| before.ends_with(attribute))
}
