//! Which fields of a write are filled, whatever they hold.

use std::collections::HashMap;

use itertools::Itertools;

use crate::page::Request;

/// How many times each field is filled, by its name.
#[derive(Debug, Clone, Default)]
pub struct Form(HashMap<String, usize>);

impl Form {
    pub fn of(request: &Request) -> Self {
        let filled = request.fields().into_iter().filter(|(_, value)| !["", "0", "false"].contains(&value.as_str()));
        Self(filled.map(|(name, _)| name).counts())
    }

    pub fn includes(&self, other: &Self) -> bool {
        other.0.iter().all(|(name, count)| self.0.get(name) >= Some(count))
    }

    /// Returns whether `other` had more.
    pub fn widen(&mut self, other: Self) -> bool {
        let is_news = !self.includes(&other);
        for (name, count) in other.0 {
            self.0.entry(name).and_modify(|own| *own = count.max(*own)).or_insert(count);
        }
        is_news
    }
}
