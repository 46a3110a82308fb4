//! Reading text, labelled fields and tables across pages.

mod pager;
#[cfg(test)]
mod tests;
mod walk;

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::pager::Surroundings;
pub use self::walk::{TableWalk, Turn};

/// What one element shows.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    Text(String),
    /// Labels and their values.
    Fields(Vec<(String, String)>),
    /// `columns` is empty when the table has no header.
    Table {
        columns: Vec<String>,
        rows: Vec<Vec<String>>,
    },
}

impl Reading {
    /// A text, an object by label, or a list of objects by header; without headers, a list of lists.
    pub fn into_value(self) -> Value {
        match self {
            Self::Text(text) => text.into(),
            Self::Fields(fields) => {
                let (labels, values): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
                keys(&labels).into_iter().zip(values).collect()
            }
            Self::Table { columns, rows } if columns.is_empty() => rows.into(),
            Self::Table { columns, rows } => {
                let keys = keys(&columns);
                let cell = |row: &[String], place: usize| row.get(place).cloned().unwrap_or_default();
                let says_something =
                    |&place: &usize| !columns[place].is_empty() || rows.iter().any(|row| !cell(row, place).is_empty());
                let places: Vec<usize> = (0..columns.len()).filter(says_something).collect();
                let record = |row: &Vec<String>| -> Value {
                    places.iter().map(|&place| (keys[place].clone(), cell(row, place))).collect()
                };
                rows.iter().map(record).collect()
            }
        }
    }

    /// A list that is read as text has a line for each row.
    pub fn rows(&self) -> usize {
        match self {
            Self::Text(text) => text.lines().count(),
            Self::Fields(_) => 1,
            Self::Table { rows, .. } => rows.len(),
        }
    }

    /// The rows that this has after all those of `earlier`, if it begins with them.
    fn beyond(&self, earlier: &Self) -> Option<Self> {
        match (self, earlier) {
            (Self::Table { columns, rows }, Self::Table { rows: old, .. }) if !old.is_empty() => {
                Some(Self::Table { columns: columns.clone(), rows: rows.strip_prefix(old.as_slice())?.to_vec() })
            }
            (Self::Text(text), Self::Text(old)) => {
                Some(Self::Text(text.strip_prefix(old)?.strip_prefix('\n')?.to_owned()))
            }
            _ => None,
        }
    }

    /// Adds the next page. A table's cells go under their headers, in whatever order that page has them.
    pub fn append(&mut self, next_page: Reading) {
        match (self, next_page) {
            (Self::Table { columns, rows }, Self::Table { columns: next_columns, rows: next_rows }) => {
                if *columns == next_columns || columns.is_empty() || next_columns.is_empty() {
                    return rows.extend(next_rows);
                }
                let known = keys(columns);
                let place_of = |(key, column): (String, String)| {
                    known.iter().position(|own| *own == key).unwrap_or_else(|| {
                        columns.push(column);
                        columns.len() - 1
                    })
                };
                let places: Vec<usize> = keys(&next_columns).into_iter().zip(next_columns).map(place_of).collect();
                rows.extend(next_rows.into_iter().map(|cells| {
                    let mut row = vec![String::new(); columns.len()];
                    places.iter().zip(cells).for_each(|(&place, cell)| row[place] = cell);
                    row
                }));
            }
            (Self::Fields(fields), Self::Fields(more)) => fields.extend(more),
            (Self::Text(text), Self::Text(more)) => *text = format!("{text}\n{more}"),
            // The table gave way to a message such as "No more results".
            _ => {}
        }
    }
}

/// Labels made fit to be keys: none empty, no two equal.
fn keys(labels: &[String]) -> Vec<String> {
    let mut uses = HashMap::<String, usize>::new();
    let key = |(place, label): (usize, &String)| {
        let base = if label.is_empty() { format!("Column {}", place + 1) } else { label.clone() };
        let mut key = base.clone();
        while uses.contains_key(&key) {
            let count = uses.entry(base.clone()).or_default();
            *count += 1;
            key = format!("{base} {count}");
        }
        uses.insert(key.clone(), 1);
        key
    };
    labels.iter().enumerate().map(key).collect()
}
