//! Lists, a page at a time. Ids are UUIDv7, so a list in falling order of id is newest first.

use schemars::JsonSchema;
use serde::Serialize;
use uuid::Uuid;

use crate::error::{Error, ErrorCode, Result};

const DEFAULT_LIMIT: i64 = 50;
pub const MAX_LIMIT: i64 = 1000;

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "{T}Page")]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Pass it as `cursor` for the next page; null on the last.
    pub next_cursor: Option<String>,
}

#[derive(Debug, Clone, Copy)]
pub struct PageRequest {
    pub limit: i64,
    pub after: Option<Uuid>,
}

impl PageRequest {
    pub fn new(limit: Option<i64>, cursor: Option<String>) -> Result<Self> {
        Ok(Self { limit: checked_limit(limit.unwrap_or(DEFAULT_LIMIT))?, after: parse_cursor(cursor)? })
    }

    /// For `WHERE id < $1`, which uses the index on the first page too.
    pub fn below(&self) -> Uuid {
        self.after.unwrap_or(Uuid::max())
    }
}

pub fn checked_limit(limit: i64) -> Result<i64> {
    if !(1..=MAX_LIMIT).contains(&limit) {
        return Err(
            Error::invalid(ErrorCode::InvalidParameter, format!("limit must be from 1 to {MAX_LIMIT}")).at("limit")
        );
    }
    Ok(limit)
}

pub fn parse_cursor<T: std::str::FromStr>(cursor: Option<String>) -> Result<Option<T>> {
    let unknown =
        |_| Error::invalid(ErrorCode::InvalidParameter, "cursor must be the next_cursor of a page").at("cursor");
    cursor.filter(|cursor| !cursor.is_empty()).map(|cursor| cursor.parse().map_err(unknown)).transpose()
}

impl<T> Page<T> {
    /// `rows` were fetched with `LIMIT limit + 1`; the extra one shows that there is more.
    pub fn from_rows<C: ToString>(rows: Vec<T>, request: &PageRequest, cursor_of: impl Fn(&T) -> C) -> Self {
        Self::cut(rows, request.limit, cursor_of)
    }

    pub fn cut<C: ToString>(mut rows: Vec<T>, limit: i64, cursor_of: impl Fn(&T) -> C) -> Self {
        let more = rows.len() > limit as usize;
        rows.truncate(limit as usize);
        let next_cursor = if more { rows.last().map(|last| cursor_of(last).to_string()) } else { None };
        Self { items: rows, next_cursor }
    }

    pub fn whole(items: Vec<T>) -> Self {
        Self { items, next_cursor: None }
    }
}
