//! Whether a page that lacks a record's element may show the record all the same.

use itertools::Itertools;

use super::Wanted;
use super::key::Key;
use crate::page::{Node, Snapshot};
use crate::text::fold;

impl Wanted<'_> {
    /// The keys by which a record is chosen: its row's, or else the element's own name.
    fn record_keys(&self) -> Vec<Key> {
        let Some(fingerprint) = self.fingerprints.first() else { return Vec::new() };
        let of_row = fingerprint.row.iter().filter_map(|cell| Key::bound(cell, self.values)).collect_vec();
        if of_row.is_empty() { Key::bound(&fingerprint.name, self.values).into_iter().collect() } else { of_row }
    }

    pub fn is_in_a_keyed_row(&self) -> bool {
        self.fingerprints
            .iter()
            .take(1)
            .flat_map(|fingerprint| &fingerprint.row)
            .any(|cell| Key::bound(cell, self.values).is_some())
    }

    /// Whether one of the groups of texts shows all of the record's keys, even within longer texts or cut short.
    /// `other_records` are passed over wherever they stand.
    pub fn is_mentioned_in(
        &self,
        texts: impl IntoIterator<Item = impl AsRef<[String]>>,
        other_records: &[&str],
    ) -> bool {
        let keys = self.record_keys();
        let shows = |key: &Key, text: &String| {
            let text = other_records.iter().fold(text.clone(), |text, name| text.replace(name, " "));
            key.is_somewhere_in(&text) || key.is_abridged_as(&text)
        };
        texts.into_iter().any(|cells| keys.iter().all(|key| cells.as_ref().iter().any(|cell| shows(key, cell))))
    }

    pub fn is_mentioned_in_a_row(&self, page: &Snapshot, other_records: &[&str]) -> bool {
        let rows = page.nodes.iter().unique_by(|node| node.row_id).map(|node| &node.element.row);
        self.is_mentioned_in(rows, other_records)
    }

    /// Names that hold the key and are other records', as "Acme Freight" is not "Acme": one plain text, where the
    /// demonstration had the key alone. With a badge, a mark, a number, or a word that other rows have too, it may be
    /// the record itself. Test: `a_longer_name_is_another_record_unless_it_may_be_decoration`.
    pub fn longer_names<'p>(&self, page: &'p Snapshot) -> Vec<&'p str> {
        let keys = self.record_keys();
        let (Some(fingerprint), [key]) = (self.fingerprints.first(), keys.as_slice()) else { return Vec::new() };
        if !key.is_alone() || key.text().contains(char::is_numeric) {
            return Vec::new();
        }
        let stands_as_the_key_did = |node: &&Node| {
            let element = &node.element;
            let is_in_place = match fingerprint.key_columns.is_empty() {
                false => fingerprint.key_columns.contains(&element.column),
                true if Key::bound(&fingerprint.name, self.values).is_some() => element.role == fingerprint.role,
                true => node.row_id.is_some(),
            };
            is_in_place && element.row.is_empty() == fingerprint.row.is_empty()
        };
        let names = page.nodes.iter().filter(stands_as_the_key_did).collect_vec();
        let is_longer = |node: &&&Node| {
            let rest = key.taken_from(&node.element.name);
            let words = rest.split_whitespace().collect_vec();
            let is_plain = |word: &&str| {
                word.starts_with(char::is_alphabetic) && word.chars().all(|it| it.is_alphabetic() || "'-".contains(it))
            };
            let is_everywhere = |word: &&str| {
                let others = names.iter().filter(|other| !key.is_somewhere_in(&other.element.name)).collect_vec();
                let with_it = others.iter().filter(|other| fold(&other.element.name).split(' ').contains(word));
                with_it.count() * 2 > others.len()
            };
            !words.is_empty() && words.iter().all(is_plain) && !words.iter().all(is_everywhere)
        };
        let holders = names.iter().filter(|node| node.is_one_text && key.is_somewhere_in(&node.element.name));
        let longer = holders.filter(is_longer).map(|node| node.element.name.as_str());
        longer.sorted_by_key(|name| std::cmp::Reverse(name.len())).collect()
    }
}
