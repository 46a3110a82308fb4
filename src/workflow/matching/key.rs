//! Text bound to a parameter: the condition that a candidate holds this value, whole.

use itertools::Itertools;

use crate::format::Values;
use crate::format::template::{self, Pattern};
use crate::lexicon::{Class, List, Meaning, Voice};
use crate::page::{Node, NodeKind, Page};
use crate::proof::Echo;
use crate::text::fold;

/// Marks that part the cells of a row which is written as one line.
const DIVIDERS: [char; 4] = ['|', '·', '•', '—'];
/// May touch a value without being part of it.
const QUOTES: [char; 5] = [' ', '"', '\'', '«', '»'];
const DIGITS_OF_AN_IDENTIFIER: usize = 4;

/// How surely a text holds a key. The best on the page wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hold {
    /// Somewhere else on the page, as a heading may be.
    Elsewhere,
    /// Within a longer text whose other words are layout, or spread over cells, as it was not in the demonstration.
    Rearranged,
    /// Among other data, as it was in the demonstration.
    Within,
    Whole,
    WholeInSameCase,
}

impl Hold {
    pub fn is_as_demonstrated(self) -> bool {
        self >= Self::Within
    }
}

/// What stood around a key in the demonstration.
#[derive(Debug, Clone, Default)]
pub struct Layout {
    /// It was the first text of its row.
    pub leads_row: bool,
    /// No plain word followed it.
    pub ends: bool,
    /// How many cells its row had.
    pub cells: usize,
    /// Its element stood under a column header.
    pub has_column: bool,
    /// All the keys of the fingerprint, which may stand beside each other.
    pub keys: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Key {
    pattern: Pattern,
    pub has_wildcard: bool,
    pub layout: Layout,
    /// How a heading may show it.
    echoes: Vec<Echo>,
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
            layout: Layout::default(),
            echoes: Echo::all(&[remembered.to_owned()], values),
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
            layout: Layout::default(),
            echoes: Vec::new(),
        }
    }

    pub fn text(&self) -> String {
        self.values.iter().map(Pattern::text).join(" ")
    }

    /// Whether the remembered text was the value and nothing else.
    pub fn is_alone(&self) -> bool {
        !self.has_wildcard && self.pattern.text() == self.text()
    }

    /// The text without the key, leaving what it says besides.
    pub fn taken_from(&self, text: &str) -> String {
        if self.is_symbol_for(text) {
            return String::new();
        }
        self.values.iter().fold(fold(text), |text, value| text.replacen(&fold(&value.text()), " ", 1))
    }

    pub fn in_attribute(&self, text: &str) -> bool {
        self.pattern.matches(text) || self.values.iter().all(|value| value.matches(text))
    }

    /// A heading may name its record in a sentence.
    pub fn in_title(&self, title: &str) -> Option<Hold> {
        let is_echoed = || !self.echoes.is_empty() && self.echoes.iter().all(|echo| echo.is_in_text(title));
        self.as_whole(title).or_else(|| is_echoed().then_some(Hold::Within))
    }

    /// The node's own name or label.
    pub fn in_own_text(&self, node: &Node, page: &Page) -> Option<Hold> {
        let element = &node.element;
        if let Some(hold) =
            [&element.name, &element.label].into_iter().filter_map(|text| self.in_text(text, node, page)).max()
        {
            return Some(hold);
        }
        // A redesign may put the record's name into a button's caption, as in "Remove Ann Lee". This holds for buttons
        // only: a link with such a text leads to another record, whose name merely begins with a verb.
        let verb_and_key = fold(&element.name).split_once(' ').is_some_and(|(verb, rest)| {
            self.as_whole(rest).is_some() && Meaning::of(verb, Voice::Command).has(Class::Verb)
        });
        let is_outvoted = || element.row.iter().any(|cell| !cell.contains(&element.name) && self.is_somewhere_in(cell));
        ((verb_and_key && element.role == "button" && !is_outvoted()) || self.is_symbol_for(&element.name))
            .then_some(Hold::Rearranged)
    }

    pub fn in_row(&self, node: &Node, page: &Page) -> Option<Hold> {
        let row = &node.element.row;
        row.iter().filter_map(|cell| self.in_text(cell, node, page)).max().or_else(|| {
            // A name may be split over two cells, or two values that shared a cell may now have one each.
            let is_held = |value: &Pattern| {
                let text = fold(&value.text());
                let Some((one, other)) = text.rsplit_once(' ') else {
                    return row.iter().any(|cell| value.matches(cell));
                };
                let cells = row.iter().map(|cell| fold(cell)).collect_vec();
                cells.contains(&text)
                    || cells.contains(&format!("{other}, {one}"))
                    || (row.len() != self.layout.cells
                        && cells
                            .iter()
                            .tuple_windows()
                            .any(|(a, b)| (a == one && b == other) || (a == other && b == one)))
            };
            let is_pictured = |value: &Pattern| {
                page.row_of(node).iter().any(|other| other.element.role == "img" && value.matches(&other.element.name))
            };
            self.values.iter().all(|value| is_held(value) || is_pictured(value)).then_some(Hold::Rearranged)
        })
    }

    /// Whether the row shows the key only under another heading than it was demonstrated in: the row whose *manager*
    /// is Ann Lee is not Ann Lee's. Test: `a_row_is_matched_on_its_whole_key`.
    pub fn is_misplaced(&self, key_columns: &[Meaning], node: &Node, page: &Page) -> bool {
        let cells = headed_cells(node, page);
        let (holders, others): (Vec<_>, Vec<_>) = cells.iter().partition(|(_, text)| self.is_somewhere_in(text));
        let is_key_column = |(heading, _): &&(Meaning, &str)| {
            key_columns.iter().any(|column| {
                column.likeness(heading).is_close()
                    || is_name_column_of(column, heading)
                    || is_name_column_of(heading, column)
            })
        };
        let has_title = (self.layout.leads_row || !key_columns.is_empty())
            && cells.first().is_some_and(|(heading, text)| heading.is_empty() && !self.is_somewhere_in(text));
        // Under a heading of its own, the key is someone else's: the row's manager, or who approved it.
        let names_another = |(heading, _): &&(Meaning, &str)| {
            let particulars = heading.except(&["name", "id", "first", "last"]).only(|class| class != Class::Subject);
            let counts = |class: Class| {
                has_title || class.is_qualifier() || (class == Class::Unknown && !key_columns.is_empty())
            };
            !particulars.only(counts).is_empty()
        };
        // A card's first line is its title. A key there names the card, though it has no heading and another line has
        // the key's old one.
        let is_title = self.layout.leads_row
            && cells.first().is_some_and(|(heading, text)| heading.is_empty() && self.is_somewhere_in(text));
        // The entries of a menu look alike, but the first is no title over the others.
        let is_entry = node.element.tag == "li" || matches!(node.element.role.as_str(), "option" | "menuitem");
        let has_namesake_title =
            self.layout.leads_row && has_title && !is_entry && shape(cells[0].1) == shape(&self.text());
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

    pub fn is_somewhere_in(&self, text: &str) -> bool {
        self.values.iter().any(|value| value.occurs_in(text))
    }

    /// Whether a text is its beginning and an ellipsis.
    pub fn is_abridged_as(&self, text: &str) -> bool {
        let text = fold(text);
        text.strip_suffix("...")
            .is_some_and(|start| !start.is_empty() && fold(&self.text()).starts_with(start.trim_end()))
    }

    fn as_whole(&self, text: &str) -> Option<Hold> {
        let wholes =
            (!self.has_wildcard).then_some(&self.pattern).into_iter().chain(self.values.iter().exactly_one().ok());
        let whole = wholes.into_iter().find(|whole| whole.matches(text))?;
        Some(if whole.matches_case(text) { Hold::WholeInSameCase } else { Hold::Whole })
    }

    /// A key is exact: what was the value and nothing else must be so again, but for marks that every row shows.
    /// Test: `a_key_may_move_but_stays_whole`.
    pub fn in_text(&self, text: &str, node: &Node, page: &Page) -> Option<Hold> {
        if !self.values.iter().all(|value| value.occurs_in(text)) {
            let is_regrouped =
                self.identifier.as_ref().is_some_and(|identifier| identifier.chars().eq(ungrouped(text)));
            return is_regrouped.then_some(Hold::Rearranged);
        }
        if let Some(whole) = self.as_whole(text) {
            return Some(whole);
        }
        let folded = fold(text);
        let each_stands = |is_clear: &dyn Fn(&str, &str) -> bool| {
            self.values.iter().map(|value| fold(&value.text())).all(|value| {
                folded.match_indices(&value).any(|(at, _)| is_clear(&folded[..at], &folded[at + value.len()..]))
            })
        };
        let is_as_demonstrated = |before: &str, after: &str| {
            let runs_on = self.layout.ends && self.is_foreign_word(first_word(after), after);
            !runs_on && !self.is_foreign_word(last_word(before), before)
        };
        if self.pattern.matches(text) && each_stands(&is_as_demonstrated) {
            return Some(Hold::Within);
        }
        let is_reshaped =
            node.element.row.len() != self.layout.cells || node.element.column.is_empty() == self.layout.has_column;
        let is_layout = |mark: &str| is_reshaped && page.other_rows_show(mark, node);
        let is_clear = |rest: &str, word: &str| {
            let is_divider = word.starts_with(DIVIDERS) || word.ends_with(':');
            rest.trim_matches(QUOTES).is_empty()
                || self.layout.keys.iter().any(|key| key == rest.trim_matches(QUOTES) && *key != fold(&self.text()))
                || (!word.is_ascii() && !word.contains(char::is_alphanumeric) && !is_divider && word == rest.trim())
                || (is_divider && is_layout(word))
                || (word.contains('@') && rest.starts_with(' ') && is_layout("@"))
        };
        each_stands(&|before, after| is_clear(before, last_word(before)) && is_clear(after, first_word(after)))
            .then_some(Hold::Rearranged)
    }

    /// Whether a word beside the key would make it another: one that is neither fixed, nor a key, nor an avatar's
    /// initials, nor set off by a mark.
    fn is_foreign_word(&self, word: &str, rest: &str) -> bool {
        let initials: String = fold(&self.text()).split(' ').filter_map(|part| part.chars().next()).collect();
        let is_known = |text: &str| text.split(|letter: char| !letter.is_alphanumeric()).any(|known| known == word);
        let is_joined = word.len() > 1 && (word.starts_with('-') || word.ends_with('-')) && rest.trim() == rest;
        let is_plain = !word.is_empty() && word.chars().all(char::is_alphabetic);
        is_joined
            || (is_plain
                && word != initials
                && !is_known(&fold(self.pattern.literal()))
                && !self.layout.keys.iter().any(|key| is_known(key)))
    }

    /// Whether a plain word follows the key wherever the node shows it.
    pub fn runs_on_in(&self, node: &Node) -> bool {
        let (element, key) = (&node.element, fold(&self.text()));
        let texts = element.row.iter().chain([&element.name, &element.label]).map(|text| fold(text));
        let runs_on =
            |text: String| text.split_once(&key).map(|(_, after)| self.is_foreign_word(first_word(after), after));
        texts.filter_map(runs_on).all(|runs_on| runs_on)
    }

    /// A task may give a symbol for a button that the page names in a word.
    fn is_symbol_for(&self, name: &str) -> bool {
        List::Crosses.has(&fold(name)) && List::Crosses.has(&fold(&self.text()))
    }
}

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or_default()
}

fn last_word(text: &str) -> &str {
    text.split_whitespace().next_back().unwrap_or_default()
}

/// Whether a bare "Name" heading and a heading for a kind of person, such as "Client", can head the same column.
fn is_name_column_of(name: &Meaning, subject: &Meaning) -> bool {
    name.says_only(&["name"]) && subject.says_only(&["customer", "employee"])
}

/// The texts of a node's row, each with its column header or label. One line may hold several.
fn headed_cells<'a>(node: &Node, page: &Page<'a>) -> Vec<(Meaning, &'a str)> {
    let is_data = |cell: &&&Node| cell.kind == NodeKind::Text || cell.element.row.contains(&cell.element.name);
    let cells = page.row_of(node).iter().filter(is_data).flat_map(|&cell| {
        let element = &cell.element;
        let parts = element.name.split(DIVIDERS).collect_vec();
        // A text that only this row shows is data, although it stands where a label would.
        let is_labelled = parts.len() == 1
            && !element.label.is_empty()
            && (!page.has_other_rows(cell) || page.other_rows_show(&fold(&element.label), cell));
        let label = if is_labelled { element.label.as_str() } else { "" };
        parts.into_iter().map(move |part| {
            let inline = part.split_once(": ").map_or("", |(heading, _)| heading);
            let heading = [&element.column, label, inline].into_iter().find(|heading| !heading.is_empty());
            (Meaning::of(heading.unwrap_or_default(), Voice::Noun), part)
        })
    });
    cells.collect()
}

/// The text with each run of digits as `0` and each run of letters as `a`, so that two keys of one kind, such as
/// "INV-55" and "INV-102", compare equal.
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
