//! Sorts what pages show into their interface, which a workflow may remember, and their data, which it may not.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::phrases::Phrases;
use crate::format::tokens::{Token, tokens};
use crate::page::{Element, Family, Node, NodeKind, NodeState, Page, Snapshot};
use crate::personal::{self, words};
use crate::text::stands_alone;

/// A longer text is known by its words alone.
const MAX_PHRASE_TOKENS: usize = 12;

/// A text of more words is a sentence, whose lower-case words name nobody.
const MAX_WORDS_OF_A_NAME: usize = 4;

const MAX_WORD_CHARS: usize = 40;
/// A shorter word is inside others by chance.
const MIN_NAME_CHARS: usize = 5;

#[derive(Debug, Clone, Default)]
pub(super) struct PageData {
    /// Whole texts of cells and labelled values.
    pub phrases: Phrases<()>,
    /// The words of those texts, and of names, that no interface uses.
    words: HashSet<String>,
    /// Those of them that stood in no sentence, or had a capital there.
    naming_words: HashSet<String>,
    /// The words of controls, labels and column headers.
    interface_words: HashSet<String>,
}

#[derive(Default)]
struct Texts<'a> {
    /// Labels and column headers.
    captions: HashSet<&'a str>,
    controls: HashSet<&'a str>,
    data: HashSet<&'a str>,
    /// Headings, messages and links: either may be meant.
    others: HashSet<&'a str>,
    /// Controls among interface words, before anything was entered: a menu, however its entries are spelled.
    menus: HashSet<&'a str>,
    has_entries: bool,
}

impl PageData {
    pub fn of<'a>(pages: impl IntoIterator<Item = &'a Snapshot>) -> Self {
        let mut texts = Texts::default();
        let mut previous: &[Node] = &[];
        for page in pages {
            texts.add_page(page, previous);
            previous = &page.nodes;
        }
        let mut data = Self::default();
        let words_of = |texts: &HashSet<&str>| -> HashSet<String> {
            texts.iter().flat_map(|text| tokens(text)).filter(Token::is_word).map(|token| token.key).collect()
        };
        let captions = words_of(&texts.captions);
        data.interface_words = &captions | &words_of(&texts.controls);
        for text in texts.data.iter().filter(|text| !texts.captions.contains(*text) && !texts.controls.contains(*text))
        {
            data.add(text);
        }
        data.words.retain(|word| !captions.contains(word));
        // In another language every word is unknown, so capitals say nothing.
        let spelled = || data.interface_words.iter().filter(|word| word.starts_with(char::is_alphabetic));
        if spelled().count() < 6 || 3 * spelled().filter(|word| words::is_english(word)).count() >= spelled().count() {
            texts.names().for_each(|name| data.add(name));
        }
        data
    }

    pub fn add(&mut self, text: &str) {
        let tokens = tokens(text);
        if (2..=MAX_PHRASE_TOKENS).contains(&tokens.len()) && tokens.iter().any(Token::is_word) {
            *self.phrases.entry(&tokens) = Some(());
        }
        let telling = |token: &Token| token.is_word() && !has_digit(&token.key) && !words::is_common(&token.key);
        // Where words have no spaces, a letter says nothing, and a run of unknown ones is the word.
        let is_letter = |token: &Token| telling(token) && token.key.starts_with(stands_alone);
        let runs = tokens.chunk_by(|one, next| is_letter(one) && is_letter(next) && one.range.end == next.range.start);
        for run in runs.filter(|run| (2..=MAX_PHRASE_TOKENS).contains(&run.len())) {
            *self.phrases.entry(run) = Some(());
        }
        let is_sentence = tokens.iter().filter(|token| token.is_word()).count() > MAX_WORDS_OF_A_NAME;
        for token in tokens.into_iter().filter(|token| telling(token) && !is_letter(token)) {
            if !is_sentence || text[token.range].starts_with(char::is_uppercase) {
                self.naming_words.insert(token.key.clone());
            }
            self.words.insert(token.key);
        }
    }

    pub fn is_naming_word(&self, word: &str) -> bool {
        self.is_data_word(word) && self.naming_words.contains(word)
    }

    pub fn is_data_word(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    /// Whether it starts or ends with one, as the login "mlopez" does.
    pub fn holds_data_word(&self, word: &str) -> bool {
        let parts = word.char_indices().take(MAX_WORD_CHARS).flat_map(|(at, _)| [&word[..at], &word[at..]]);
        parts.filter(|part| part.len() >= MIN_NAME_CHARS).any(|part| self.words.contains(part))
    }

    pub fn is_interface_word(&self, word: &str) -> bool {
        !self.words.contains(word) && (self.interface_words.contains(word) || words::is_common(word))
    }
}

impl<'a> Texts<'a> {
    /// The names of people and firms. In a caption, only one such as in "Note for Ann Lee" is surely a name.
    fn names(&self) -> impl Iterator<Item = &'a str> {
        let names_in = |text: &&'a str| {
            personal::names(text, &tokens(text))
                .into_iter()
                .map(|name| (&text[..name.start], &text[name]))
                .collect_vec()
        };
        let is_introduced =
            |before: &str| [" for ", " to ", " of ", " by ", " from "].iter().any(|word| before.ends_with(word));
        let in_captions = self.captions.iter().flat_map(names_in).filter(move |(before, _)| is_introduced(before));
        let elsewhere =
            self.others.iter().chain(&self.controls).filter(|text| !self.captions.contains(*text)).flat_map(names_in);
        in_captions.chain(elsewhere).map(|(_, name)| name).filter(|name| !self.menus.contains(name))
    }

    fn add_menus(&mut self, page: &'a Snapshot) {
        let has_password = page.nodes.iter().any(|node| node.element.is_password());
        self.has_entries |=
            !has_password && page.nodes.iter().any(|node| node.is(NodeState::Focused) && node.value.is_some());
        if self.has_entries {
            return;
        }
        let is_entry = |node: &Node| node.element.row.is_empty() && is_command(&node.element);
        for menu in
            page.nodes.chunk_by(|one, next| is_entry(one) && is_entry(next) && one.element.role == next.element.role)
        {
            if menu.len() > 2
                && 2 * menu.iter().filter(|node| personal::is_interface_text(&node.element.name)).count() >= menu.len()
            {
                self.menus.extend(menu.iter().map(|node| node.element.name.as_str()));
            }
        }
    }

    fn add_page(&mut self, page: &'a Snapshot, previous: &[Node]) {
        self.others.insert(&page.title);
        self.others.extend(page.dialog.iter().map(|dialog| dialog.message.as_str()));
        let seen = |index: usize, node: &Node| {
            previous.get(index).is_some_and(|old| {
                old.id == node.id && old.value == node.value && old.element.name == node.element.name
            })
        };
        let fresh: Vec<_> = page.nodes.iter().enumerate().filter(|(index, node)| !seen(*index, node)).collect();
        if fresh.is_empty() {
            return;
        }
        self.add_menus(page);
        let mut repeats: HashMap<&str, usize> = HashMap::new();
        for node in page.nodes.iter().filter(|node| is_command(&node.element) && !node.element.row.is_empty()) {
            *repeats.entry(&node.element.name).or_default() += 1;
        }
        let index = Page::new(page);
        for (_, node) in fresh {
            if node.element.row.len() <= 1 && index.announces(node) {
                self.others.insert(&node.element.name);
                continue;
            }
            self.add_node(node, repeats.get(node.element.name.as_str()).is_some_and(|count| *count > 1));
        }
    }

    fn add_node(&mut self, node: &'a Node, in_many_rows: bool) {
        let element = &node.element;
        let (name, label) = (element.name.as_str(), element.label.as_str());
        // A form or a list of facts laid out as a table is no list of records.
        let in_record = !element.column.is_empty() && !element.row.is_empty() || element.row.len() > 2;
        self.captions.insert(&element.column);
        self.others.extend(element.section.iter().map(String::as_str));
        if is_field(element) {
            self.data.extend(node.value.as_deref());
            if in_record { &mut self.others } else { &mut self.captions }.extend([name, label]);
            return;
        }
        if node.kind == NodeKind::Text && !label.is_empty() && !in_record && personal::kind_of(label).is_none() {
            self.captions.insert(label);
        }
        let texts = match node.kind {
            NodeKind::Region => &mut self.others,
            NodeKind::Text if matches!(element.role.as_str(), "columnheader" | "term") => &mut self.captions,
            NodeKind::Text if element.row.is_empty() && label.is_empty() => &mut self.others,
            NodeKind::Text => &mut self.data,
            NodeKind::Control if element.row.is_empty() || in_many_rows || is_a_button(element) => &mut self.controls,
            NodeKind::Control if element.row.len() == 1 && is_command(element) => &mut self.controls,
            NodeKind::Control => &mut self.data,
        };
        texts.insert(name);
        if node.kind == NodeKind::Control && in_record {
            self.data.extend(element.row.iter().map(String::as_str));
        }
    }
}

/// A link that is drawn as one counts, outside a table.
fn is_a_button(element: &Element) -> bool {
    element.role == "button"
        || element.column.is_empty() && element.classes().any(|class| ["btn", "button"].contains(&class))
}

pub(super) fn is_field(element: &Element) -> bool {
    element.family() == Family::Field
}

/// Whether its name says what it does, not what it stands for.
pub(super) fn is_command(element: &Element) -> bool {
    matches!(element.role.as_str(), "button" | "link" | "tab" | "menuitem")
        || element.role == "clickable" && personal::is_interface_text(&element.name)
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(|letter: char| letter.is_ascii_digit())
}
