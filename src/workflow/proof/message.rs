//! Whether a message is the demonstrated one with other data in it.

use itertools::Itertools;

use crate::format::Values;
use crate::format::template::{self, Pattern};
use crate::format::tokens::tokens;
use crate::page::Snapshot;
use crate::text::fold;

/// The fewest letters that two forms of one word, such as "row" and "rows", must share.
const SHORTEST_STEM: usize = 3;

enum Part {
    Word(String),
    Data,
}

/// A wildcard takes only what may be data: numbers other than zero, names, and words that `pages` show as values. So
/// it never swallows a "not", in any language. Test: `a_wildcard_takes_data_and_nothing_else`.
pub fn fits(remembered: &str, text: &str, values: &Values, pages: &[&Snapshot]) -> bool {
    let words: Vec<_> = tokens(text).into_iter().filter(|token| token.is_word()).collect();
    let is_number = |at: usize| words.get(at).is_some_and(|word| word.key.contains(char::is_numeric));
    // A capital marks a name only in ordinary prose, and not in title case or in a text that is all capitals.
    let fixed = template::rewrite(remembered, |_| Some(" ".to_owned()));
    let later_words =
        fixed.split_whitespace().skip(1).filter(|word| word.starts_with(char::is_alphabetic)).collect_vec();
    let marks_names = text.contains(char::is_lowercase)
        && (later_words.is_empty() || later_words.iter().any(|word| !word.starts_with(char::is_uppercase)));
    let is_capitalized = |at: usize| {
        marks_names && words.get(at).is_some_and(|word| text[word.range.clone()].starts_with(char::is_uppercase))
    };
    let may_be_data = |at: usize| match words[at].key.as_str() {
        "0" => is_number(at + 1) || (at > 0 && is_number(at - 1)),
        word => is_number(at) || (is_capitalized(at) && (at > 0 || is_capitalized(1))) || is_shown(word, values, pages),
    };
    let is_word = |at: usize, wanted: &str| {
        let word = words[at].key.as_str();
        let (short, long) = if word.len() < wanted.len() { (word, wanted) } else { (wanted, word) };
        let is_counted = at > 0 && is_number(at - 1) && !is_number(at);
        word == wanted || (is_counted && short.len() >= SHORTEST_STEM && long.starts_with(short))
    };
    // For each count of words, whether the parts so far can take that many.
    let mut taken = vec![false; words.len() + 1];
    taken[0] = true;
    for part in parts(remembered, values) {
        match part {
            Part::Data => (0..words.len()).for_each(|at| taken[at + 1] |= taken[at] && may_be_data(at)),
            Part::Word(wanted) => {
                (0..words.len()).rev().for_each(|at| taken[at + 1] = taken[at] && is_word(at, &wanted));
                taken[0] = false;
            }
        }
    }
    taken[words.len()]
}

/// An amount or a date counts as data, since a page spells it in its own way.
fn parts(remembered: &str, values: &Values) -> Vec<Part> {
    let words =
        |text: &str| tokens(text).into_iter().filter(|token| token.is_word()).map(|token| Part::Word(token.key));
    let (mut parts, mut copied) = (Vec::new(), 0);
    for slot in template::slots(remembered) {
        parts.extend(words(&remembered[copied..slot.range.start]));
        copied = slot.range.end;
        match Pattern::new(&remembered[slot.range], values).text() {
            value if value.contains(char::is_alphabetic) && slot.format.is_none() => parts.extend(words(&value)),
            _ => parts.push(Part::Data),
        }
    }
    parts.extend(words(&remembered[copied..]));
    parts
}

fn is_shown(word: &str, values: &Values, pages: &[&Snapshot]) -> bool {
    let nodes = pages.iter().flat_map(|page| &page.nodes);
    let stated = nodes.flat_map(|node| {
        let is_datum = node.element.row.len() > 1 || !node.element.label.is_empty();
        node.value.iter().chain(is_datum.then_some(&node.element.name))
    });
    let mut texts = values.values().flat_map(|value| value.texts()).chain(stated);
    texts.any(|text| fold(text).contains(word) && tokens(text).iter().any(|token| token.key == word))
}
