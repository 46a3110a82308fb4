//! Turns what one run saw into what any run would see: known values become slots, and the page's data wildcards.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use percent_encoding::percent_decode_str;
use regex::Regex;

use super::page_data::{PageData, has_digit, is_field};
use super::phrases::Phrases;
use crate::format::template::{self, Pattern, WILDCARD, format};
use crate::format::tokens::{Token, tokens};
use crate::format::{ActionValue, Values};
use crate::matching::Anonymize;
use crate::page::{Element, Node, Snapshot};
use crate::personal::{self, words};
use crate::proof;
use crate::text::fold;

/// In a longer text, an unknown word is taken for content even in lower case.
const MAX_MESSAGE_TOKENS: usize = 12;
const LONGEST_MESSAGE: usize = 300;
/// Attributes that say what kind of element it is, not which one.
const KIND_ATTRIBUTES: [&str; 3] = ["type", "class", "name"];

/// The origin of a URL, a query value, or any other part between separators.
pub(super) static ADDRESS_PART: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^[a-z]+://[^/?#]*|=(?<value>[^&#]*)|(?<segment>[^/?#&=]+)").expect("a valid expression")
});

#[derive(Debug, Clone, Default)]
pub struct Generalizer {
    values: Phrases<Known>,
    names: HashSet<String>,
    data: PageData,
}

#[derive(Debug, Clone)]
struct Known {
    slot: String,
    /// A small number or an everyday word, which may be on a page by chance.
    is_weak: bool,
}

/// What is kept of words that are known as neither data nor interface.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Doubt {
    /// In the name of a control or a label: every word, and numbers too if `numbers`.
    Caption { numbers: bool },
    /// In running text: only the lower-case words of a short message.
    Message,
    /// In what a page announces or asks: all but names and numbers, since any other word may be a "not".
    Announcement,
    /// In an attribute: words, and small numbers too if `numbers`. Values become wildcards.
    Markup { words: bool, numbers: bool },
}

impl Generalizer {
    pub fn new<'a>(values: &Values, pages: impl IntoIterator<Item = &'a Snapshot>) -> Self {
        let mut generalizer = Self { data: PageData::of(pages), ..Self::default() };
        let given = || values.iter().filter(|(name, value)| !template::is_deferred(name, value));
        given().flat_map(|(_, value)| value.texts()).for_each(|text| generalizer.treat_as_data(text));
        let texts = given().filter(|(_, value)| matches!(value, ActionValue::Text(_)));
        for (text, names) in texts.map(|(name, value)| (fold(&value.texts()[0]), name)).into_group_map() {
            // A text that two parameters share gets no slot, since nothing says which of them a page shows.
            if let [name] = names.as_slice() {
                generalizer.know(name, &text);
            }
        }
        generalizer
    }

    /// From now on the value, in any spelling, becomes this slot.
    pub fn know(&mut self, name: &str, value: &str) {
        self.allow(name);
        self.data.add(value);
        let spellings = format::spellings(value).into_iter().rev().map(|(format, text)| (Some(format), text));
        for (format, text) in spellings.chain([(None, value.to_owned())]) {
            let phrase = tokens(&text);
            let known = Known { slot: template::slot(name, format.as_deref()), is_weak: is_weak(&phrase) };
            *self.values.entry(&phrase) = Some(known);
        }
    }

    /// From now on the text is data, although no page showed it as such.
    pub fn treat_as_data(&mut self, text: &str) {
        self.data.add(text);
        let phrase = tokens(text);
        *self.values.entry(&phrase) = Some(Known { slot: WILDCARD.to_owned(), is_weak: is_weak(&phrase) });
    }

    /// Lets a slot of this name that a text already holds stay.
    pub fn allow(&mut self, name: &str) {
        self.names.insert(name.to_owned());
    }

    /// For a heading, a message or any other running text.
    pub fn text(&self, text: &str) -> String {
        self.generalize(text, Doubt::Message)
    }

    /// For a text that is more likely interface than data.
    pub fn caption(&self, text: &str) -> String {
        self.generalize(text, Doubt::Caption { numbers: false })
    }

    /// For a text that a replay must see again. `None` if too little of it can be kept to recognize it by.
    pub fn message(&self, text: &str, values: &Values, pages: &[&Snapshot]) -> Option<String> {
        let general = Some(text).filter(|text| text.len() <= LONGEST_MESSAGE).map(|text| self.announcement(text))?;
        let has_words = Pattern::new(&general, &Values::new()).literal().contains(char::is_alphabetic);
        (has_words && proof::fits(&general, text, values, pages)).then_some(general)
    }

    pub fn announcement(&self, text: &str) -> String {
        self.generalize(text, Doubt::Announcement)
    }

    /// In a dialog's question a small number counts what is at stake, and stays, unless the element's row shows it.
    pub fn question(&self, text: &str, element: Option<&Node>) -> String {
        let row = element.iter().flat_map(|node| &node.element.row).flat_map(|cell| tokens(cell)).collect_vec();
        let is_count =
            |word: &str| word.len() <= 2 && word.parse::<u8>().is_ok() && row.iter().all(|token| token.key != word);
        let stretches = text.split(' ').chunk_by(|word| is_count(word) && self.is_no_value(word));
        let general = stretches.into_iter().map(|(is_count, mut words)| match words.join(" ") {
            count if is_count => count,
            stretch => self.announcement(&stretch),
        });
        general.collect_vec().join(" ")
    }

    /// For a field's name, a class or a segment of a path.
    pub(super) fn markup(&self, text: &str) -> String {
        self.generalize(text, Doubt::Markup { words: true, numbers: false })
    }

    pub(super) fn is_no_value(&self, text: &str) -> bool {
        self.whole_value(text).is_none()
    }

    /// Keeps the origin and the words of the path; ids and query values become slots or wildcards.
    pub fn url(&self, url: &str) -> String {
        self.address(url, true)
    }

    pub fn element(&self, element: &Element, page: &Snapshot) -> Element {
        let mut general = element.clone();
        let in_row = !element.row.is_empty();
        general.texts_mut().for_each(|text| *text = self.text(text));
        general.column = self.generalize(&element.column, Doubt::Caption { numbers: true });
        general.label = self.telling_caption(element, page, |element| &element.label);
        if element.role != "text" {
            general.name = self.telling_caption(element, page, |element| &element.name);
        }
        general.row = self.row(&element.row);
        // A row's own heading, such as "Ann commented just now", is its data.
        for (title, shown) in general.section.iter_mut().zip(&element.section) {
            let cells = element.row.iter().filter(|cell| shown.contains(*cell) && *cell != shown);
            if title.contains(WILDCARD) && !has_parameter(title) && cells.count() > 0 {
                WILDCARD.clone_into(title);
            }
        }
        general.frames = element.frames.iter().map(|frame| self.url(frame)).collect();
        general.attributes = element.attributes.clone();
        let is_bound = has_parameter(&general.name) || has_parameter(&general.label);
        if is_bound {
            general.attributes = attributes_of_its_kind(element, page);
            remove_the_name_from_the_row(&mut general);
        }
        if is_bound || general.row.iter().any(|cell| has_parameter(cell)) {
            general.position = None;
        }
        for (name, value) in &mut general.attributes {
            *value = match name.as_str() {
                "href" | "src" | "action" => template::rewrite(&self.address(value, !in_row), wildcard),
                "title" | "alt" | "placeholder" | "aria-label" => template::rewrite(&self.caption(value), wildcard),
                "class" | "type" => self.generalize(value, Doubt::Markup { words: true, numbers: !in_row }),
                _ => self.generalize(value, Doubt::Markup { words: !in_row, numbers: !in_row && !is_bound }),
            };
        }
        general.attributes.retain(|name, value| value != WILDCARD && name != Element::SHOWS);
        general
    }

    /// Whether nothing in a selector is a value or the data of a page.
    pub(super) fn is_neutral_markup(&self, markup: &str) -> bool {
        self.generalize(markup, Doubt::Markup { words: true, numbers: true }) == markup
    }

    /// Cells are data, but for the values in them. A small number counts only when nothing else names the row.
    fn row(&self, cells: &[String]) -> Vec<String> {
        let keyed = |general: String| if has_parameter(&general) { general } else { WILDCARD.to_owned() };
        let row = cells.iter().map(|cell| keyed(self.text(cell))).collect_vec();
        if row.iter().any(|cell| has_parameter(cell)) {
            // A value that has a cell of its own is only mentioned by the others.
            let own_cells = row.iter().filter_map(|cell| template::only_slot(cell)).map(|slot| slot.name).collect_vec();
            let only_mentions = |cell: &String| {
                template::only_slot(cell).is_none()
                    && template::slots(cell).iter().all(|slot| slot.is_wildcard() || own_cells.contains(&slot.name))
            };
            return row.iter().map(|cell| if only_mentions(cell) { WILDCARD } else { cell }.to_owned()).collect();
        }
        cells.iter().map(|cell| keyed(self.whole_value(cell).unwrap_or_default())).collect()
    }

    /// A number is a count or an id, unless it is what tells "Address line 2" from "Address line 1".
    fn telling_caption(&self, element: &Element, page: &Snapshot, text_of: fn(&Element) -> &String) -> String {
        let text = text_of(element);
        if let Some(slot) = self.whole_value(text).filter(|slot| slot != WILDCARD && !is_field(element)) {
            return slot;
        }
        let general = self.caption(text);
        if !has_digit(text) || element.row.len() > 2 {
            return general;
        }
        let pattern = Pattern::new(&general, &Values::new());
        let others = page.nodes.iter().map(|node| &node.element).filter(|other| other.role == element.role);
        let has_the_same_values = |other: &str| !has_parameter(&general) || self.caption(other) == general;
        let is_alike = |other: &&String| has_digit(other) && pattern.matches(other) && has_the_same_values(other);
        let collides = !others.map(text_of).filter(is_alike).all_equal();
        if collides { self.generalize(text, Doubt::Caption { numbers: true }) } else { without_asides(general) }
    }

    fn whole_value(&self, text: &str) -> Option<String> {
        let tokens = tokens(text);
        self.values.longest(&tokens).filter(|(length, _)| *length == tokens.len()).map(|(_, known)| known.slot.clone())
    }

    fn address(&self, url: &str, keeps_words: bool) -> String {
        let general = ADDRESS_PART.replace_all(url, |part: &regex::Captures| {
            let Some(text) = decoded(part) else { return part[0].to_owned() };
            let value = if is_weak(&tokens(&text)) { None } else { self.whole_value(&text) };
            if part.name("value").is_some() {
                return format!("={}", value.as_deref().unwrap_or(WILDCARD));
            }
            let is_fixed = || self.generalize(&text, Doubt::Markup { words: keeps_words, numbers: false }) == text;
            value.unwrap_or_else(|| if is_fixed() { &part[0] } else { WILDCARD }.to_owned())
        });
        general.into_owned()
    }

    fn generalize(&self, text: &str, doubt: Doubt) -> String {
        let tokens = tokens(text);
        let mut shapes = personal::shaped(text).into_iter().map(|(range, _)| range).peekable();
        let values = self.values_in(&tokens, doubt);
        let mut values = values.into_iter().peekable();
        let mut replacements: Vec<(Range<usize>, &str)> = Vec::new();
        let (mut at, mut data_until, mut follows_data) = (0, 0, false);
        while let Some(token) = tokens.get(at) {
            if let Some((span, slot)) = values.next_if(|(span, _)| span.start == at) {
                replacements.push((token.range.start..tokens[span.end - 1].range.end, slot));
                at = span.end;
                continue;
            }
            while shapes.next_if(|shape| shape.end <= token.range.start).is_some() {}
            data_until = data_until.max(self.data.phrases.longest(&tokens[at..]).map_or(0, |(length, ())| at + length));
            let is_shaped = shapes.peek().is_some_and(|shape| shape.start <= token.range.start);
            // Capitalized words right after data are data too, as the rest of an address is after its number.
            let goes_on = follows_data
                && text[token.range.clone()].starts_with(char::is_uppercase)
                && (token.key == "street" || !words::is_ordinary(&token.key));
            let is_data = at < data_until || is_shaped || goes_on || !self.keeps(text, token, tokens.len(), doubt);
            replacements.extend(is_data.then(|| (token.range.clone(), WILDCARD)));
            follows_data = if token.is_word() { is_data } else { follows_data };
            at += 1;
        }
        if replacements.is_empty() {
            text.to_owned()
        } else {
            merge_wildcards(&personal::replace_ranges(text, replacements))
        }
    }

    /// Where known values stand among the tokens, and what takes their place.
    fn values_in(&self, tokens: &[Token], doubt: Doubt) -> Vec<(Range<usize>, &str)> {
        let (mut found, mut at) = (Vec::new(), 0);
        while at < tokens.len() {
            let Some((length, known)) = self.values.longest(&tokens[at..]) else {
                at += 1;
                continue;
            };
            let stands_alone = length == tokens.len() && !has_digit(&tokens[at].key);
            let slot = match doubt {
                Doubt::Markup { .. } | Doubt::Caption { .. } if known.is_weak => None,
                Doubt::Markup { .. } => Some(WILDCARD),
                Doubt::Announcement if known.is_weak && !has_digit(&tokens[at].key) && known.slot == WILDCARD => None,
                Doubt::Message | Doubt::Announcement if known.is_weak && !stands_alone => Some(WILDCARD),
                _ => Some(known.slot.as_str()),
            };
            found.extend(slot.map(|slot| (at..at + length, slot)));
            at += length;
        }
        found
    }

    fn keeps(&self, text: &str, token: &Token, length: usize, doubt: Doubt) -> bool {
        let word = token.key.as_str();
        if token.is_slot() {
            // Only a known value's slot is kept. Any other is a secret, or braces that the page itself shows.
            let is_allowed =
                template::only_slot(&text[token.range.clone()]).is_some_and(|slot| self.names.contains(slot.name));
            return is_allowed && !matches!(doubt, Doubt::Markup { .. });
        }
        if !token.is_word() {
            return true;
        }
        if has_digit(word) {
            let is_small = word.bytes().filter(u8::is_ascii_digit).count() <= 2;
            if doubt == Doubt::Announcement {
                return word == "0"
                    && !text[token.range.end..].starts_with(['.', ','])
                    && !text[..token.range.start].ends_with(['.', ',']);
            }
            return is_small && matches!(doubt, Doubt::Caption { numbers: true } | Doubt::Markup { numbers: true, .. });
        }
        let in_doubt = match doubt {
            Doubt::Caption { .. } => true,
            Doubt::Announcement => {
                let (before, after) = (text[..token.range.start].trim_end(), text[token.range.end..].trim_start());
                let opens_a_sentence = before.is_empty() || before.ends_with(['.', '!', '?', '¿', '¡']);
                !text[token.range.clone()].starts_with(char::is_uppercase)
                    || (opens_a_sentence && !after.starts_with(char::is_uppercase))
            }
            Doubt::Markup { words, .. } => words && !self.data.holds_data_word(word),
            Doubt::Message => length <= MAX_MESSAGE_TOKENS && text[token.range.clone()].chars().all(char::is_lowercase),
        };
        let is_data =
            if doubt == Doubt::Announcement { self.data.is_naming_word(word) } else { self.data.is_data_word(word) };
        self.data.is_interface_word(word) || in_doubt && !is_data
    }
}

/// What an element that a value names shares with those that other values would name.
fn attributes_of_its_kind(element: &Element, page: &Snapshot) -> BTreeMap<String, String> {
    let others = page.nodes.iter().map(|node| &node.element);
    let others = others.filter(|other| other.role == element.role).collect_vec();
    let shared = KIND_ATTRIBUTES.into_iter().map(|name| {
        let is_shared = |word: &&str| {
            let holders = others.iter().filter(|other| other.attribute(name).split(' ').contains(word));
            name == "type" || !holders.map(|holder| &holder.name).all_equal()
        };
        (name.to_owned(), element.attribute(name).split(' ').filter(is_shared).join(" "))
    });
    shared.filter(|(_, value)| !value.is_empty()).collect()
}

/// Where one value names the command and another its row, the name keeps only the first: other commands need not repeat
/// the row's. Test: `a_heal_never_fixes_the_command_that_a_parameter_chose`.
fn remove_the_name_from_the_row(fingerprint: &mut Element) {
    let own = fingerprint.name.clone();
    let other_cells = fingerprint.row.iter().filter(|cell| **cell != own).flat_map(|cell| template::slots(cell));
    let keys = other_cells.filter(|slot| !slot.is_wildcard()).map(|slot| slot.name.to_owned()).collect_vec();
    let is_key = |slot: &template::Slot| keys.iter().any(|key| key == slot.name);
    if template::slots(&own).iter().any(is_key)
        && template::slots(&own).iter().any(|slot| !slot.is_wildcard() && !is_key(slot))
    {
        fingerprint.name = template::rewrite(&own, |slot| is_key(slot).then(|| WILDCARD.to_owned()));
        fingerprint.row.iter_mut().filter(|cell| **cell == own).for_each(|cell| WILDCARD.clone_into(cell));
    }
}

/// The text of a part that [`ADDRESS_PART`] found; `None` for the origin.
pub(super) fn decoded(part: &regex::Captures) -> Option<String> {
    let encoded = part.name("value").or(part.name("segment"))?.as_str().replace('+', " ");
    Some(percent_decode_str(&encoded).decode_utf8_lossy().into_owned())
}

pub(super) fn has_parameter(text: &str) -> bool {
    template::slots(text).iter().any(|slot| !slot.is_wildcard())
}

/// Whether a value may well be on a page, or in a task, by chance.
pub(super) fn is_weak(phrase: &[Token]) -> bool {
    let Ok(word) = phrase.iter().filter(|token| token.is_word()).at_most_one() else { return false };
    let is_short = |key: &str| key.chars().count() <= if has_digit(key) { 3 } else { 2 };
    word.is_none_or(|word| is_short(&word.key) || words::is_common(&word.key))
}

fn wildcard(_: &template::Slot) -> Option<String> {
    Some(WILDCARD.to_owned())
}

/// In a hit such as "Ticket 31 (New): {{title}}", what brackets add to an id is that record's data too.
fn without_asides(caption: String) -> String {
    static ASIDE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\{\{\*\}\} ?[(\[][^)\]{]*[)\]]").expect("a valid expression"));
    if has_parameter(&caption) { ASIDE.replace_all(&caption, WILDCARD).into_owned() } else { caption }
}

/// Joins wildcards that only marks separate, with any sign around them, so that the pattern does not depend on how one
/// value was punctuated: "$*.*" becomes "*".
fn merge_wildcards(text: &str) -> String {
    static RUN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[\p{Sc}@#]?\{\{\*\}\}(?:[^\p{L}\p{N}{]*\{\{\*\}\})*%?").expect("a valid expression")
    });
    RUN.replace_all(text, WILDCARD).into_owned()
}

impl Anonymize for Generalizer {
    fn caption(&self, text: &str) -> String {
        self.caption(text)
    }

    fn element(&self, element: &Element, page: &Snapshot) -> Element {
        self.element(element, page)
    }
}
