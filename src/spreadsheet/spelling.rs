//! How a file spells its dates and amounts, for a column whose own cells leave that open.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::amounts::{Marks, is_clearly_an_amount};
use super::cells::{Cell, Stored};
use super::key;
use super::sheets::Line;
use crate::workflow::ParameterType;
use crate::workflow::template::format;
use crate::workflow::validation::Declared;

/// The orders that some dates show, which say how to read one such as 03/04/1990.
#[derive(Default, Clone, Copy, PartialEq, Eq)]
pub struct Orders {
    pub month_first: bool,
    pub day_first: bool,
}

impl Orders {
    pub fn of<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        texts.fold(Self::default(), |orders, text| {
            match (format::parse_date(text, false), format::parse_date(text, true)) {
                (Some(_), None) => Self { month_first: true, ..orders },
                (None, Some(_)) => Self { day_first: true, ..orders },
                _ => orders,
            }
        })
    }
}

/// Each answer costs a pass over the whole file, so it is worked out only when a column asks.
pub struct FileSpelling<'a> {
    pub lines: &'a [Line],
    /// The columns that fill a number.
    amount_columns: HashSet<usize>,
    marks: OnceCell<Marks>,
    orders: OnceCell<Orders>,
}

impl<'a> FileSpelling<'a> {
    pub fn new(columns: &[String], lines: &'a [Line], declared: &[Declared]) -> Self {
        let parameters = declared.iter().chain(declared.iter().flat_map(|list| &list.fields)).map(|it| &it.parameter);
        let numbers = parameters.filter(|it| matches!(it.kind, ParameterType::Number | ParameterType::Integer));
        let names: HashSet<_> = numbers.flat_map(|number| number.names()).map(|name| key(name)).collect();
        let amount_columns = (0..columns.len()).filter(|index| names.contains(&key(&columns[*index]))).collect();
        Self { lines, amount_columns, marks: OnceCell::new(), orders: OnceCell::new() }
    }

    /// In a column that fills no number, `1.10` may be a version or a time, and so does not count.
    pub fn marks(&self) -> Marks {
        let is_amount =
            |(index, text): &(usize, &str)| self.amount_columns.contains(index) || is_clearly_an_amount(text);
        *self.marks.get_or_init(|| Marks::of(self.texts().filter(is_amount).map(|(_, text)| text)))
    }

    /// In another column, eight digits may be an id, and so do not count.
    pub fn orders(&self) -> Orders {
        let dates = || self.texts().map(|(_, text)| text).filter(|text| text.contains(['/', '-']));
        *self.orders.get_or_init(|| Orders::of(dates()))
    }

    /// Each with its column.
    fn texts(&self) -> impl Iterator<Item = (usize, &str)> {
        let cells = self.lines.iter().flat_map(|line| line.cells.iter().enumerate());
        cells.filter_map(|(index, cell)| Some((index, written_text(cell)?)))
    }
}

/// A workbook's numbers are shown with separators of the reader's choosing, which say nothing about its texts.
pub fn written_text(cell: &Cell) -> Option<&str> {
    matches!(cell.stored, Stored::Text).then_some(&cell.text)
}
