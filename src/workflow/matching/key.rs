//! Text bound to a parameter: the condition that a candidate holds this value, whole.

use itertools::Itertools;

use super::edges::{Edges, Source};
use super::meaning::Meaning;
use super::page::Page;
use super::vocabulary::{Class, Voice};
use crate::workflow::template::{self, Pattern, fold};
use crate::workflow::{Node, NodeKind, Values};

const DIGITS_OF_AN_IDENTIFIER: usize = 4;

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
    pub has_wildcard: bool,
    /// It was the first text of its row.
    pub leads_row: bool,
    /// The bound stretches of the remembered text, without the fixed words around them.
    values: Vec<Pattern>,
    /// Without its dashes and spaces, for a value that a page may group in its own way.
    identifier: Option<String>,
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
        let identifier = stretches.iter().exactly_one().ok().map(|value| ungrouped(&value.text()).collect::<String>());
        let identifier = identifier.filter(|text| {
            text.matches(char::is_numeric).count() >= DIGITS_OF_AN_IDENTIFIER
                && text.len() > DIGITS_OF_AN_IDENTIFIER * 2
        });
        (!stretches.is_empty()).then(|| Self {
            pattern: Pattern::new(remembered, values),
            has_wildcard,
            leads_row: false,
            values: stretches,
            identifier,
        })
    }

    /// A fixed text that names a row.
    pub fn fixed(text: &str) -> Self {
        let pattern = Pattern::new(text, &Values::new());
        Self {
            has_wildcard: !template::slots(text).is_empty(),
            values: vec![pattern.clone()],
            pattern,
            identifier: None,
            leads_row: false,
        }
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
        let mentions = |cell: &String| !cell.contains(&element.name) && self.is_somewhere_in(cell);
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
            let is_pictured = |value: &Pattern| {
                page.row_of(node).iter().any(|other| other.element.role == "img" && value.matches(&other.element.name))
            };
            self.values.iter().all(|value| is_held(value) || is_pictured(value)).then_some(Hold::Within)
        })
    }

    /// Whether the row shows the key only under another heading than it was demonstrated in: the row whose *manager*
    /// is Ann Lee is not Ann Lee's.
    pub fn is_misplaced(&self, key_columns: &[Meaning], node: &Node, page: &Page) -> bool {
        let cells = headed_cells(node, page);
        let (holders, others): (Vec<_>, Vec<_>) = cells.iter().partition(|(_, text)| self.is_somewhere_in(text));
        let is_key_column = |(heading, _): &&(Meaning, &str)| {
            key_columns.iter().any(|column| {
                column.likeness(heading).is_same() || names_whom(column, heading) || names_whom(heading, column)
            })
        };
        let has_title = (self.leads_row || !key_columns.is_empty())
            && cells.first().is_some_and(|(heading, text)| heading.is_empty() && !self.is_somewhere_in(text));
        let names_another = |(heading, _): &&(Meaning, &str)| {
            let particulars = heading.except(&["name", "id", "first", "last"]).only(|class| class != Class::Subject);
            !particulars.only(|class| has_title || matches!(class, Class::Qualifier(_))).is_empty()
        };
        // A card's title needs no heading to be the key, even beside a line headed "Contact".
        let is_title = self.leads_row
            && cells.first().is_some_and(|(heading, text)| heading.is_empty() && self.is_somewhere_in(text));
        // The entries of a menu look alike, but the first is no title over the others.
        let is_entry = node.element.tag == "li" || matches!(node.element.role.as_str(), "option" | "menuitem");
        let has_namesake_title = self.leads_row && has_title && !is_entry && shape(cells[0].1) == shape(&self.text());
        !holders.is_empty()
            && !is_title
            && !holders.iter().any(is_key_column)
            && (has_namesake_title || others.iter().any(is_key_column) || holders.iter().all(names_another))
    }

    /// The heading under which a row shows the key most plainly.
    pub fn heading_in(&self, node: &Node, page: &Page) -> Option<String> {
        let cells = page
            .row_of(node)
            .iter()
            .filter(|cell| self.is_somewhere_in(&cell.element.name) && cell.kind != NodeKind::Region);
        let cell = &cells.min_by_key(|cell| cell.element.name.len())?.element;
        [&cell.column, &cell.label].into_iter().find(|heading| !heading.is_empty() && **heading != cell.name).cloned()
    }

    fn is_somewhere_in(&self, text: &str) -> bool {
        self.values.iter().any(|value| value.occurs_in(text))
    }

    fn in_text(&self, text: &str, source: Source, node: &Node, page: &Page) -> Option<Hold> {
        if !self.values.iter().all(|value| value.occurs_in(text)) {
            let is_regrouped =
                self.identifier.as_ref().is_some_and(|identifier| identifier.chars().eq(ungrouped(text)));
            return is_regrouped.then_some(Hold::Within);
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
                let edges = Edges { fixed_words: self.pattern.literal(), value: &value, source, node, page };
                edges.begins_after(&folded[..at]) && (as_demonstrated || edges.ends_before(&folded[at + value.len()..]))
            })
        };
        self.values.iter().all(stands_apart).then_some(Hold::Within)
    }
}

/// A column "Name" may come to be called "Client".
fn names_whom(name: &Meaning, subject: &Meaning) -> bool {
    name.says_only(&["name"]) && subject.says_only(&["customer", "employee"])
}

/// The texts of a node's row, each with its column header or label. One line may hold several.
fn headed_cells<'a>(node: &Node, page: &Page<'a>) -> Vec<(Meaning, &'a str)> {
    let is_data = |cell: &&&Node| cell.kind == NodeKind::Text || cell.element.row.contains(&cell.element.name);
    let cells = page.row_of(node).iter().filter(is_data).flat_map(|&cell| {
        let element = &cell.element;
        let parts = element.name.split(['|', '·', '•', '—']).collect_vec();
        // A text that only this row shows is data, although it stands where a label would.
        let is_labelled =
            parts.len() == 1 && !element.label.is_empty() && page.other_rows_show(&fold(&element.label), cell);
        let label = if is_labelled { element.label.as_str() } else { "" };
        parts.into_iter().map(move |part| {
            let inline = part.split_once(": ").map_or("", |(heading, _)| heading);
            let heading = [&element.column, label, inline].into_iter().find(|heading| !heading.is_empty());
            // "Managed by" and "Approved by" name someone other than the row's own subject.
            let heading = heading.map_or("", |heading| if fold(heading).ends_with(" by") { "owner" } else { heading });
            (Meaning::of(heading, Voice::Noun), part)
        })
    });
    cells.collect()
}

/// "INV-55" and "INV-102" have one shape.
fn shape(text: &str) -> String {
    let class = |letter: char| {
        if letter.is_numeric() {
            '0'
        } else if letter.is_alphabetic() {
            'a'
        } else {
            letter
        }
    };
    text.trim().chars().map(class).dedup().collect()
}

fn ungrouped(text: &str) -> impl Iterator<Item = char> {
    let is_grouping = |(at, letter): &(usize, char)| " ()".contains(*letter) || (*letter == '-' && *at > 0);
    text.char_indices().filter(move |letter| !is_grouping(letter)).map(|(_, letter)| letter.to_ascii_lowercase())
}

/// A task says "x" for the button that a page calls "Close".
fn is_cross(text: &str) -> bool {
    matches!(fold(text).as_str(), "x" | "×" | "✕" | "close")
}
