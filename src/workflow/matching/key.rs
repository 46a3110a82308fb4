//! Text bound to a parameter: the condition that a candidate holds this value, whole.

use itertools::Itertools;

use super::meaning::{Likeness, Meaning};
use super::page::Page;
use super::vocabulary::{self, Class, Voice};
use crate::workflow::template::{self, Pattern, fold};
use crate::workflow::{Node, Values};

const NAME_SUFFIXES: [&str; 6] = ["jr", "sr", "ii", "iii", "iv", "copy"];
const DIVIDERS: [&str; 7] = ["|", "·", "•", "—", "–", " - ", " / "];
/// May touch a value without being part of it.
const ENCLOSING: &str = " \"'()[]«».,:;?!#×✕";

/// How surely a text holds a key. The best on the page wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hold {
    /// Somewhere else on the page, as a heading may be.
    Elsewhere,
    /// Within a longer text, whose other words belong to the layout.
    Within,
    Whole,
    WholeInSameCase,
}

#[derive(Debug, Clone)]
pub struct Key {
    pattern: Pattern,
    has_wildcard: bool,
    /// The bound stretches of the remembered text, without the fixed words around them.
    values: Vec<Pattern>,
}

/// Whose text is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    /// A control's name or a heading, which may wrap a value in interface words.
    Caption,
    Cell,
}

impl Key {
    /// `None` when the text holds no parameter.
    pub fn bound(remembered: &str, values: &Values) -> Option<Self> {
        let is_known = |slot: &template::Slot| values.contains_key(slot.name);
        let stretches: Vec<_> = template::slots(remembered)
            .chunk_by(|one, next| is_known(one) && is_known(next) && next.range.start - one.range.end <= 2)
            .filter(|stretch| is_known(&stretch[0]))
            .map(|stretch| {
                Pattern::new(&remembered[stretch[0].range.start..stretch[stretch.len() - 1].range.end], values)
            })
            .filter(|stretch| !stretch.text().is_empty())
            .collect();
        let has_wildcard = !template::slots(remembered).iter().all(is_known);
        (!stretches.is_empty()).then(|| Self {
            pattern: Pattern::new(remembered, values),
            has_wildcard,
            values: stretches,
        })
    }

    /// A fixed text that names a row.
    pub fn fixed(text: &str) -> Self {
        let pattern = Pattern::new(text, &Values::new());
        Self { has_wildcard: !template::slots(text).is_empty(), values: vec![pattern.clone()], pattern }
    }

    pub fn text(&self) -> String {
        self.values.iter().map(Pattern::text).join(" ")
    }

    /// The text without the key, leaving what it says besides.
    pub fn taken_from(&self, text: &str) -> String {
        if is_cross(text) && is_cross(&self.text()) {
            return String::new();
        }
        self.values.iter().fold(fold(text), |text, value| text.replacen(&fold(&value.text()), " ", 1))
    }

    pub fn in_attribute(&self, text: &str) -> bool {
        self.pattern.matches(text) || self.values.iter().all(|value| value.matches(text))
    }

    pub fn in_caption(&self, text: &str, node: &Node, page: &Page) -> Option<Hold> {
        self.in_text(text, Source::Caption, node, page)
    }

    /// The node's own name or label. A row that spells the value with more words outvotes them.
    pub fn in_own_text(&self, node: &Node, page: &Page) -> Option<Hold> {
        let element = &node.element;
        if is_cross(&element.name) && is_cross(&self.text()) && !self.pattern.matches(&element.name) {
            return Some(Hold::Within);
        }
        let hold =
            [&element.name, &element.label].into_iter().filter_map(|text| self.in_caption(text, node, page)).max()?;
        let mentions =
            |cell: &String| !cell.contains(&element.name) && self.values.iter().any(|value| value.occurs_in(cell));
        let is_outvoted = hold == Hold::Within && element.row.iter().any(mentions) && self.in_row(node, page).is_none();
        (!is_outvoted).then_some(hold)
    }

    pub fn in_row(&self, node: &Node, page: &Page) -> Option<Hold> {
        let row = &node.element.row;
        row.iter().filter_map(|cell| self.in_text(cell, Source::Cell, node, page)).max().or_else(|| {
            // A name may be split over two cells, or two values that shared a cell may now have one each.
            let is_held = |value: &Pattern| {
                let text = fold(&value.text());
                let Some((one, other)) = text.rsplit_once(' ') else {
                    return row.iter().any(|cell| value.matches(cell));
                };
                let cells = row.iter().map(|cell| fold(cell)).collect_vec();
                cells.contains(&text)
                    || cells.contains(&format!("{other}, {one}"))
                    || cells.iter().tuple_windows().any(|(a, b)| (a == one && b == other) || (a == other && b == one))
            };
            self.values.iter().all(is_held).then_some(Hold::Within)
        })
    }

    /// Whether the row shows the key only under another heading than it was demonstrated in: the row whose *manager*
    /// is Ann Lee is not Ann Lee's.
    pub fn is_misplaced(&self, key_columns: &[Meaning], node: &Node, page: &Page) -> bool {
        if key_columns.is_empty() {
            return false;
        }
        let (mut holders, mut others) = (Vec::new(), Vec::new());
        for cell in
            page.row_of(node).iter().filter(|cell| cell.id != node.id || self.pattern.matches(&cell.element.name))
        {
            let element = &cell.element;
            let inline = element.name.split_once(": ").map_or("", |(heading, _)| heading);
            let heading = [&element.column, &element.label, inline].into_iter().find(|text| !text.is_empty());
            let heading = Meaning::of(heading.unwrap_or_default(), Voice::Noun);
            let likenesses = key_columns.iter().map(|column| column.likeness(&heading)).collect_vec();
            let holds = self.values.iter().any(|value| value.occurs_in(&element.name));
            if holds { &mut holders } else { &mut others }.push((heading, likenesses));
        }
        let is_key_column =
            |(_, likenesses): &(Meaning, Vec<Likeness>)| likenesses.iter().any(|likeness| likeness.is_same());
        let names_another = |(heading, _): &(Meaning, Vec<Likeness>)| {
            !heading.only(|class| matches!(class, Class::Qualifier(_))).is_empty() && !heading.says("name")
        };
        !holders.is_empty()
            && !holders.iter().any(is_key_column)
            && (others.iter().any(is_key_column) || holders.iter().all(names_another))
    }

    fn in_text(&self, text: &str, source: Source, node: &Node, page: &Page) -> Option<Hold> {
        if !self.values.iter().all(|value| value.occurs_in(text)) {
            return None;
        }
        let alone = self.values.iter().exactly_one().ok();
        let wholes = (!self.has_wildcard).then_some(&self.pattern).into_iter().chain(alone);
        if let Some(whole) = wholes.into_iter().find(|whole| whole.matches(text)) {
            return Some(if whole.matches_case(text) { Hold::WholeInSameCase } else { Hold::Whole });
        }
        let as_demonstrated = self.pattern.matches(text);
        let folded = fold(text);
        let stands_apart = |value: &Pattern| {
            let value = fold(&value.text());
            folded.match_indices(&value).any(|(at, _)| {
                let edges = Edges { key: self, value: &value, source, node, page };
                edges.begins_after(&folded[..at]) && (as_demonstrated || edges.ends_before(&folded[at + value.len()..]))
            })
        };
        self.values.iter().all(stands_apart).then_some(Hold::Within)
    }
}

/// Decides whether the words beside a value belong to the layout, or make it another value.
struct Edges<'a, 'p> {
    key: &'a Key,
    value: &'a str,
    source: Source,
    node: &'a Node,
    page: &'a Page<'p>,
}

impl Edges<'_, '_> {
    fn begins_after(&self, before: &str) -> bool {
        let words = before.trim_end_matches(|letter| ENCLOSING.contains(letter));
        let gap = &before[words.len()..];
        if words.is_empty() || gap.contains([':', '#']) {
            return true;
        }
        if !gap.contains(' ') || gap.contains(',') {
            return false;
        }
        let word = words.rsplit(' ').next().unwrap_or_default();
        let initials: String = self.value.split(' ').filter_map(|part| part.chars().next()).collect();
        match DIVIDERS.iter().find(|divider| divider.trim() == word) {
            Some(divider) => self.page.other_rows_show(divider, self.node),
            None if gap.contains(['(', '[', '"']) => true,
            None => word == initials || is_picture(word) || self.is_layout_word(word),
        }
    }

    fn ends_before(&self, after: &str) -> bool {
        let after = after.strip_prefix("'s").filter(|_| self.source == Source::Caption).unwrap_or(after);
        let words = after.trim_start_matches(|letter| ENCLOSING.contains(letter));
        let gap = &after[..after.len() - words.len()];
        let word = words.split(' ').next().unwrap_or_default();
        let bare_word = word.trim_matches(|letter: char| !letter.is_alphanumeric());
        if words.is_empty() {
            return true;
        }
        if !gap.contains(' ') || NAME_SUFFIXES.contains(&bare_word) {
            return false;
        }
        let is_detail = word.contains(['@', '$', '€', '£']) || (bare_word.len() > 2 && word.contains(char::is_numeric));
        match DIVIDERS.iter().find(|divider| divider.trim() == word) {
            Some(divider) => self.page.other_rows_show(divider, self.node),
            None if gap.contains([':', '#', '"', ')', ']']) || word.contains('@') || is_picture(word) => true,
            None => match gap.chars().find(|mark| ",([".contains(*mark)) {
                Some(mark) if self.page.has_other_rows(self.node) => {
                    self.page.other_rows_show(&mark.to_string(), self.node)
                }
                Some(_) => is_detail,
                None => self.is_layout_word(word) && self.source == Source::Caption,
            },
        }
    }

    fn is_layout_word(&self, word: &str) -> bool {
        let is_interface = |class: Class| match self.source {
            Source::Caption => matches!(class, Class::Verb | Class::Subject | Class::Field | Class::Filler),
            Source::Cell => {
                matches!(class, Class::Subject | Class::Field) && self.page.other_rows_show(word, self.node)
            }
        };
        fold(self.key.pattern.literal()).split(' ').any(|fixed| fixed == word)
            || vocabulary::terms(word, Voice::Command).first().is_some_and(|term| is_interface(term.class))
    }
}

/// A task says "x" for the button that a page calls "Close".
fn is_cross(text: &str) -> bool {
    matches!(fold(text).as_str(), "x" | "×" | "✕" | "close")
}

fn is_picture(word: &str) -> bool {
    !word.is_ascii() && !word.contains(char::is_alphanumeric)
}
