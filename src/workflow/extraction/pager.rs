//! What stands beside a table: the control that brings more rows, and the count of them.

use std::collections::HashSet;
use std::sync::LazyLock;

use heck::ToSnakeCase;
use itertools::Itertools;
use regex::Regex;
use url::Url;

use crate::format::Values;
use crate::format::template::Pattern;
use crate::lexicon::{List, Meaning, Voice};
use crate::page::{Family, Node, NodeId, NodeKind, NodeState, Snapshot, query_fields};

/// How many nodes before and after a table its pager may be.
const REACH: usize = 30;
/// A control with no other sign of a pager counts only this near the table's end.
const ADJACENT_REACH: usize = 3;
/// A new control this near must be explained.
const NEW_CONTROL_REACH: usize = 10;
const LONGEST_COUNT: usize = 60;

pub struct Surroundings<'a> {
    page: &'a Snapshot,
    before: Vec<&'a Node>,
    after: Vec<&'a Node>,
}

impl<'a> Surroundings<'a> {
    /// `None` for anything but a table or a list: "Next" beside one record leads to another, not to more of the same.
    pub fn of(page: &'a Snapshot, table: NodeId) -> Option<Self> {
        let start = page.nodes.iter().position(|node| node.id == table)?;
        let mut inside = HashSet::from([table]);
        let is_inside =
            |node: &&Node| node.region.is_some_and(|region| inside.contains(&region)) && inside.insert(node.id);
        let length = page.nodes[start + 1..].iter().take_while(is_inside).count();
        let whole = &page.nodes[start..=start + length];
        whole.iter().find(|node| node.element.family() == Family::Collection)?;
        // A pager may be in the table's footer, or in the wrapper that was asked for.
        let last_row = whole
            .iter()
            .rposition(|node| !node.element.column.is_empty() || node.element.row.len() > 1 && !is_in_a_pager(node));
        let end = start + last_row.unwrap_or(length) + 1;

        let is_separate = |node: &&Node| node.element.role != "table" && node.element.column.is_empty();
        let is_shown = |node: &&Node| !node.is(NodeState::Hidden);
        let after = page.nodes[end..].iter().take_while(is_separate).take(REACH).filter(is_shown).collect();
        let mut before = page.nodes[..start].iter().rev().take_while(is_separate).take(REACH).collect_vec();
        // What stands between two tables is the upper one's pager.
        if before.len() < start.min(REACH) {
            before.clear();
        }
        Some(Self { page, before: before.into_iter().rev().filter(is_shown).collect(), after })
    }

    /// The enabled control that markup, an address or a lexicon says brings the next rows, after `rows` have been read.
    /// Test: `pagers_are_found_in_their_usual_forms`.
    pub fn next_control(&self, rows: usize) -> Option<&'a Node> {
        let more = || controls(&self.after[..self.after.len().min(ADJACENT_REACH)]).find(|node| asks_for_more(node));
        let next = forward_control(&self.after, ADJACENT_REACH)
            .or_else(|| self.link_onward(rows))
            .or_else(more)
            .or_else(|| forward_control(&self.before, 0))?;
        is_usable(next).then_some(next)
    }

    /// The control for a page, in a pager of numbers that does not tell which of them is shown.
    pub fn unmarked_page(&self, page: u32) -> Option<&'a Node> {
        let is_it = |(before, own): &(&Node, &Node)| number(own) == Some(page) && number(before) == page.checked_sub(1);
        let (_, own) = controls(&self.after).tuple_windows().find(is_it)?;
        (is_usable(own) && current_page(&self.after).is_none()).then_some(own)
    }

    /// The enabled control that has this name.
    pub fn control_named(&self, name: &str) -> Option<&'a Node> {
        controls(&self.after).chain(controls(&self.before)).find(|node| node.element.name == name && is_usable(node))
    }

    /// The enabled controls beside the table, as far as a new one would count.
    pub fn near_controls(&self) -> impl Iterator<Item = &'a Node> {
        let above = controls(&self.before[self.before.len().saturating_sub(ADJACENT_REACH)..]);
        let below = &self.after[..self.after.len().min(NEW_CONTROL_REACH)];
        // A heading opens another part of the page, unless that counts pages.
        let is_another_part = |at: &usize| {
            below[*at].element.role == "heading" && controls(&below[*at..]).all(|node| number(node).is_none())
        };
        let end = (0..below.len()).find(is_another_part).unwrap_or(below.len());
        controls(&below[..end]).chain(above).filter(|node| is_usable(node))
    }

    /// Those that `known` does not name, and that neither lead elsewhere nor say that they do something else.
    pub fn unexplained(&self, known: &[String]) -> Vec<&'a Node> {
        let known = known.iter().map(|name| Pattern::new(name, &Values::new())).collect_vec();
        let here = Url::parse(&self.page.url).ok();
        let leads_elsewhere = |node: &Node| {
            let there = here.as_ref().and_then(|here| here.join(node.element.destination()?).ok());
            here.as_ref().zip(there).is_some_and(|(here, there)| {
                !there.path().starts_with(here.path())
                    || (there.query().is_none() && !there.path().contains(char::is_numeric))
            })
        };
        let does_something_else = |node: &Node| {
            !Meaning::of(&node.element.name, Voice::Command)
                .verbs()
                .except(&["next", "open", "menu", "expand"])
                .is_empty()
        };
        let is_new = |node: &&Node| {
            node.element.family() == Family::Command
                && number(node).is_none()
                && !known.iter().any(|name| name.matches(&node.element.name))
                && !leads_elsewhere(node)
                && !does_something_else(node)
        };
        // A pager may stand in both places, so one above counts only alone.
        let (below, above): (Vec<_>, Vec<_>) =
            self.near_controls().filter(is_new).partition(|node| self.after.iter().any(|own| own.id == node.id));
        if below.is_empty() { above } else { below }
    }

    /// The total of "1 to 25 of 70" or "25 of 70", in any language, where `rows` are shown on the first page.
    /// Test: `a_stated_total_is_read_in_any_language`.
    pub fn stated_total(&self, rows: usize) -> Option<usize> {
        static COUNT: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?:^|[\s(])(?:(1) ?\D{1,4}? ?)?(\d+) (?:[^\d\s]{1,12} ){1,3}(\d{1,3}(?:[,.]\d{3})+|\d+)(?:[.,;]?(?:$|\s)|\))|^(\d+)/(\d+)$")
                .expect("a valid expression")
        });
        // A pager may draw each number as a text of its own.
        let runs = self.after.chunk_by(|one, next| one.kind == NodeKind::Text && next.kind == NodeKind::Text);
        let joined = runs.filter(|run| run.len() > 1).map(|run| run.iter().map(|node| &node.element.name).join(" "));
        let joined = joined.filter(|text| text.len() <= LONGEST_COUNT).collect_vec();
        self.counts().chain(joined.iter().map(String::as_str)).find_map(|text| {
            let found = COUNT.captures(text)?;
            let number = |at: [usize; 2]| {
                found.get(at[0]).or(found.get(at[1]))?.as_str().replace([',', '.'], "").parse::<usize>().ok()
            };
            let (shown, total) = (number([2, 4])?, number([3, 5])?);
            let is_a_date = crate::personal::shaped(text).iter().any(|(range, _)| range.len() > 5);
            ((shown == rows || (found.get(1).is_some() && shown >= rows)) && total >= shown && !is_a_date)
                .then_some(total)
        })
    }

    /// Each text near the table that has one number, with that number.
    pub fn lone_numbers(&self) -> impl Iterator<Item = (&'a str, usize)> {
        self.counts().filter_map(|text| {
            let numbers = text
                .split(|letter: char| !letter.is_ascii_digit() && letter != ',')
                .filter(|run| run.contains(char::is_numeric));
            Some((text, numbers.exactly_one().ok()?.replace(',', "").parse().ok()?))
        })
    }

    fn counts(&self) -> impl Iterator<Item = &'a str> {
        let near = self.after.iter().take(NEW_CONTROL_REACH).chain(self.before.iter().rev().take(ADJACENT_REACH));
        near.filter(|node| node.kind == NodeKind::Text)
            .map(|node| node.element.name.as_str())
            .filter(|text| text.len() <= LONGEST_COUNT)
    }

    /// A link to this very page, but for a number that says "page 2" or "from the next row", or that counts on by one.
    fn link_onward(&self, rows: usize) -> Option<&'a Node> {
        let here = Url::parse(&self.page.url).ok()?;
        let own = query_fields(here.as_str());
        let changed_number = |node: &Node| {
            let there = here.join(node.element.destination()?).ok().filter(|there| there.path() == here.path())?;
            let (name, value) = query_fields(there.as_str())
                .into_iter()
                .filter(|field| !own.contains(field) && !field.1.is_empty())
                .exactly_one()
                .ok()?;
            Some((name, value.parse::<usize>().ok()?))
        };
        let links = controls(&self.after).filter_map(|node| Some((node, changed_number(node)?))).collect_vec();
        links.iter().find_map(|(node, (name, number))| {
            let was = own.iter().find(|(own, _)| own == name).and_then(|(_, value)| value.parse::<usize>().ok());
            // Filters and tabs are numbered too, but come in sets with a word for each.
            let worded = links.iter().filter(|(other, (own, _))| own == name && self::number(other).is_none());
            let is_onward = [rows, rows + 1].contains(number)
                || was.is_some_and(|was| was + rows == *number)
                || (*number == 2 && was.is_none_or(|was| was == 1));
            (is_onward && rows > 0 && was.is_none_or(|was| was < *number) && worded.count() <= 2).then_some(*node)
        })
    }
}

fn controls<'a>(nodes: &[&'a Node]) -> impl Iterator<Item = &'a Node> {
    nodes.iter().copied().filter(|node| node.kind == NodeKind::Control)
}

fn is_usable(node: &Node) -> bool {
    !node.is(NodeState::Disabled) && !node.is(NodeState::Covered)
}

/// A pager's links may be laid out as a row.
fn is_in_a_pager(node: &Node) -> bool {
    node.element
        .row
        .iter()
        .all(|cell| cell.parse::<u32>().is_ok() || List::NextPage.names(cell) || List::Paging.occurs_in(cell))
}

fn asks_for_more(node: &Node) -> bool {
    let opening = node.element.name.split_whitespace().take(2).join(" ");
    node.element.destination().is_none()
        && !node.is(NodeState::Collapsed)
        && (List::MoreRows.names(&node.element.name) || List::MoreRows.names(&opening))
}

/// A wizard's "Next" may write, so it must not be taken for a pager's. Test: `nothing_else_is_taken_for_a_pager`.
fn forward_control<'a>(nodes: &[&'a Node], adjacent_reach: usize) -> Option<&'a Node> {
    let says = |words: List, node: &Node| {
        let element = &node.element;
        let markup = ["class", "id", "href", "name"].map(|name| element.attribute(name).to_snake_case());
        [&element.name].into_iter().chain(&markup).chain(&element.section).any(|text| words.occurs_in(text))
    };
    let is_marked = |node: &Node| node.element.attribute("rel") == "next";
    let is_next = |node: &Node| is_marked(node) || List::NextPage.names(&node.element.name);
    let find =
        |test: &dyn Fn(&Node) -> bool| nodes.iter().position(|node| node.kind == NodeKind::Control && test(node));
    let is_next_by_markup = |node: &Node| {
        let markup = ["class", "id", "name", "title"].map(|name| node.element.attribute(name).to_snake_case());
        markup.iter().any(|text| text.split('_').contains(&"next"))
    };
    let Some(at) = find(&is_next).or_else(|| find(&is_next_by_markup)) else {
        // Beside numbers, a double arrow may lead to the last page.
        return following_number(nodes).or_else(|| {
            let at = find(&|node| ["»", ">>"].contains(&node.element.name.as_str()))?;
            nodes[..at].iter().all(|node| number(node).is_none()).then_some(nodes[at])
        });
    };
    let next = nodes[at];
    let beside = &nodes[at.saturating_sub(3)..nodes.len().min(at + 3)];
    let counts =
        |node: &Node| node.element.name.split_whitespace().filter(|word| word.parse::<u32>().is_ok()).count() > 1;
    let has_pager_signs = beside.iter().any(|node| {
        says(List::Paging, node) || counts(node) || (node.kind == NodeKind::Control && number(node).is_some())
    });
    let is_adjacent_pager = at < adjacent_reach && is_next(next) && next.element.attribute("type") != "submit";
    let is_wizard = nodes.iter().any(|node| says(List::Wizards, node));
    (is_marked(next) || says(List::Paging, next) || (!is_wizard && (has_pager_signs || is_adjacent_pager)))
        .then_some(next)
}

/// In a pager of numbers alone, the one after the current page's, or the "…" that stands for it.
fn following_number<'a>(nodes: &[&'a Node]) -> Option<&'a Node> {
    let [current, next] = nodes[current_page(nodes)?..].first_chunk()?;
    let goes_on = ["…", "..."].contains(&next.element.name.as_str());
    let follows = number(current)?.checked_add(1) == number(next) || goes_on;
    (follows && next.kind == NodeKind::Control).then_some(*next)
}

/// The place of the one number in a pager that is marked, or is no link.
fn current_page(nodes: &[&Node]) -> Option<usize> {
    let is_marked =
        |node: &Node| node.kind == NodeKind::Text || node.is(NodeState::Selected) || node.is(NodeState::Disabled);
    let is_in_a_run = |at: &usize| {
        let neighbours = [at.checked_sub(1), Some(at + 1)].into_iter().filter_map(|at| nodes.get(at?));
        let is_near = |other: &&Node| {
            ["…", "..."].contains(&other.element.name.as_str())
                || number(other).zip(number(nodes[*at])).is_some_and(|(one, own)| one.abs_diff(own) == 1)
        };
        neighbours.into_iter().any(is_near)
    };
    nodes.iter().positions(|node| number(node).is_some() && is_marked(node)).filter(is_in_a_run).exactly_one().ok()
}

/// The page number that a pager's control shows, alone or after words about paging, as in "Go to page 3".
fn number(node: &Node) -> Option<u32> {
    let (words, last) = node.element.name.rsplit_once(' ').unwrap_or(("", &node.element.name));
    if !words.is_empty() && !List::Paging.occurs_in(words) {
        return None;
    }
    last.parse().ok()
}
