//! Following a table to its end. What cannot be shown to be whole is refused.

use std::collections::HashSet;

use super::{Reading, Surroundings};
use crate::error::ErrorCode;
use crate::format::Values;
use crate::page::{NodeId, NodeKind, NodeState, Page, Snapshot};
use crate::proof::{Witness, fits};

const MAX_PAGES: u32 = 500;

/// What to do next.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Turn {
    /// A control that is only a guess must not send a write.
    Press {
        node: NodeId,
        is_guess: bool,
    },
    /// To the end of this area, or of the page.
    Scroll(Option<NodeId>),
    Done,
    Refuse {
        code: ErrorCode,
        message: String,
    },
}

pub struct TableWalk<'a> {
    witness: Option<&'a Witness>,
    max_pages: Option<u32>,
    whole: Reading,
    first: Reading,
    shown: Reading,
    pages: u32,
    total: Option<usize>,
    last_turn: Turn,
    /// The name of the control that was last pressed.
    control: Option<String>,
    /// What has brought nothing: controls by their names, and scrolling by none.
    spent: HashSet<Option<String>>,
    fault: Option<String>,
}

impl<'a> TableWalk<'a> {
    pub fn new(first: Reading, witness: Option<&'a Witness>, max_pages: Option<u32>) -> Self {
        let (whole, shown, spent) = (first.clone(), first.clone(), HashSet::new());
        Self {
            witness,
            max_pages,
            whole,
            first,
            shown,
            pages: 1,
            total: None,
            last_turn: Turn::Done,
            control: None,
            spent,
            fault: None,
        }
    }

    /// Tests: `a_table_is_read_to_its_end_however_it_goes_on`, `a_table_that_cannot_be_shown_whole_is_refused`.
    pub fn next(&mut self, page: &Snapshot, table: NodeId) -> Turn {
        self.last_turn = self.decide(page, table);
        self.last_turn.clone()
    }

    fn decide(&mut self, page: &Snapshot, table: NodeId) -> Turn {
        let incomplete = |message: String| Turn::Refuse { code: ErrorCode::TableIncomplete, message };
        if let Some(fault) = self.fault.take() {
            return incomplete(fault);
        }
        if self.max_pages.is_some_and(|most| self.pages >= most) {
            return Turn::Done;
        }
        let Some(beside) = Surroundings::of(page, table) else { return Turn::Done };
        let rows = self.whole.rows();
        if self.pages == 1 {
            self.total = beside.stated_total(rows).or_else(|| self.demonstrated_total(&beside));
        }
        let is_short = self.total.is_some_and(|total| total > rows);
        let is_fresh = |name: &String| !self.spent.contains(&Some(name.clone()));
        let again = || beside.control_named(self.control.as_ref().filter(|name| name.parse::<u32>().is_err())?);
        let by_count = || match &self.control {
            Some(name) if !name.contains(char::is_numeric) => None,
            _ => beside.unmarked_page(self.pages + 1),
        };
        let known =
            beside.next_control(rows).or_else(again).or_else(by_count).filter(|node| is_fresh(&node.element.name));
        // Once a pager is at work, new controls are its "Previous" and the like.
        let unexplained = match self.witness {
            _ if self.pages > 1 || self.control.is_some() => Vec::new(),
            _ if is_short => beside.unexplained(&[]),
            Some(witness) => beside.unexplained(&witness.beside),
            None => Vec::new(),
        };
        let may_scroll = self.control.is_none() && !self.spent.contains(&None) && self.total != Some(rows);
        let (control, is_guess) = match (known, unexplained.as_slice()) {
            (Some(control), _) => (control, false),
            (None, _) if may_scroll && let Some(scroll) = self.scroll_to_end(page, table) => return scroll,
            (None, [only]) => (*only, true),
            (None, [first, ..]) => {
                return incomplete(format!(
                    "\"{}\" is new beside the table, and may hide more rows",
                    first.element.name
                ));
            }
            (None, ..) if is_short => {
                return incomplete(format!(
                    "the page counts {} rows, and only {rows} could be read",
                    self.total.unwrap_or(rows)
                ));
            }
            (None, ..) => return Turn::Done,
        };
        if self.pages == MAX_PAGES {
            let message = format!("the table has over {MAX_PAGES} pages; narrow it down, or set max_pages");
            return Turn::Refuse { code: ErrorCode::TooManyPages, message };
        }
        self.control = Some(control.element.name.clone());
        Turn::Press { node: control.id, is_guess }
    }

    /// Whether the table shows something else than when it was last read.
    pub fn is_news(&self, reading: &Reading) -> bool {
        *reading != self.shown
    }

    /// What the table shows after the last turn, on a page at rest.
    pub fn take(&mut self, reading: Reading) {
        let (is_scroll, is_guess) = match self.last_turn {
            Turn::Press { is_guess, .. } => (false, is_guess),
            _ => (true, false),
        };
        let control = self.control.clone().unwrap_or_default();
        // Some pagers stay enabled on their last page, or go round to the first.
        if reading == self.shown || reading == self.first {
            self.fault = is_guess.then(|| format!("\"{control}\" is new beside the table, and brought no rows"));
            self.spent.insert((!is_scroll).then_some(control));
            return;
        }
        let has_its_header = match (&reading, &self.first) {
            (Reading::Table { columns, .. }, Reading::Table { columns: first, .. }) => columns == first,
            _ => false,
        };
        match reading.beyond(&self.shown) {
            Some(more) => self.whole.append(more),
            None if is_scroll => self.fault = Some("the table replaces its rows as the page is scrolled".to_owned()),
            None if is_guess && !has_its_header => {
                self.fault = Some(format!("\"{control}\" is new beside the table, and led elsewhere"))
            }
            None => self.whole.append(reading.clone()),
        }
        self.pages += 1;
        self.shown = reading;
        if self.pages > MAX_PAGES {
            self.fault =
                Some(format!("the table still grows after {MAX_PAGES} loads; narrow it down, or set max_pages"));
        }
    }

    pub fn pages(&self) -> u32 {
        self.pages
    }

    pub fn into_reading(self) -> Reading {
        self.whole
    }

    fn demonstrated_total(&self, beside: &Surroundings) -> Option<usize> {
        let remembered = self.witness?.total.as_ref()?;
        beside.lone_numbers().find(|(text, _)| fits(remembered, text, &Values::new(), &[])).map(|(_, total)| total)
    }

    /// A scroll, if the table's end is not in view: a page may load more rows when the end comes into view.
    fn scroll_to_end(&self, page: &Snapshot, table: NodeId) -> Option<Turn> {
        let (index, table) = (Page::new(page), page.node(table)?);
        let inner = index.within(table.id).filter(|node| node.kind == NodeKind::Region);
        let mut areas = [table].into_iter().chain(inner).chain(index.regions_of(table));
        match areas.find(|region| region.is(NodeState::Scrollable)) {
            Some(area) if area.value.as_deref() == Some("100%") => None,
            Some(area) => Some(Turn::Scroll(Some(area.id))),
            None if table.bounds.bottom() > page.viewport.bottom() - page.viewport.height / 4 => {
                Some(Turn::Scroll(None))
            }
            None => None,
        }
    }
}
