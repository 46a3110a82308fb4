//! The embedded index's vectors in memory. A search compares the query with every vector on its shelves.

use std::collections::HashMap;

use itertools::Itertools;
use rten_simd::{Isa, SimdOp};
use uuid::Uuid;

use super::{Among, Label, Nearest, Text};

pub struct Entry {
    pub label: Label,
    /// In the order of `Text::ALL`.
    pub vectors: [Option<Vec<i8>>; 2],
}

#[derive(Default)]
pub struct Vectors {
    labels: HashMap<Uuid, Label>,
    shelves: HashMap<(Uuid, Text), Shelf>,
}

/// Its vectors lie end to end, since a search is as fast as memory can be read.
#[derive(Default)]
struct Shelf {
    /// Each vector's workflow and length.
    rows: Vec<(Uuid, f32)>,
    values: Vec<i8>,
    places: HashMap<Uuid, usize>,
}

/// One byte for each number, which changes a cosine by about a thousandth.
pub fn quantize(vector: &[f32]) -> Vec<i8> {
    let largest = vector.iter().fold(f32::MIN_POSITIVE, |largest, value| value.abs().max(largest));
    vector.iter().map(|value| (value / largest * f32::from(i8::MAX)).round() as i8).collect()
}

impl Vectors {
    pub fn labels(&self) -> Vec<Label> {
        self.labels.values().cloned().collect()
    }

    pub fn replace(&mut self, workflow_id: Uuid, entry: Option<Entry>) {
        let old_shelves = self.labels.remove(&workflow_id).into_iter().flat_map(|label| label.shelves);
        for key in old_shelves.cartesian_product(Text::ALL) {
            if let Some(shelf) = self.shelves.get_mut(&key) {
                shelf.remove(workflow_id);
            }
        }
        let Some(Entry { label, vectors }) = entry else { return };
        for (text, vector) in Text::ALL.into_iter().zip(&vectors) {
            let Some(vector) = vector else { continue };
            for shelf in label.shelves.iter().unique() {
                self.shelves.entry((*shelf, text)).or_default().add(workflow_id, vector);
            }
        }
        self.labels.insert(workflow_id, label);
    }

    pub fn nearest(&self, query: &Nearest) -> Vec<(Uuid, f32)> {
        let vector = &quantize(&query.vector);
        let shelf = |id: &Uuid| self.shelves.get(&(*id, query.text));
        let found: Vec<_> = match &query.among {
            Among::Shelves(ids) => {
                let best_of =
                    |shelf: &Shelf| most_similar(shelf.similarities(vector, 0..shelf.rows.len()), query.limit);
                ids.iter().filter_map(shelf).flat_map(best_of).collect()
            }
            Among::Workflows(ids) => {
                let compare = |id: &Uuid| {
                    let shelf = shelf(self.labels.get(id)?.shelves.first()?)?;
                    let place = *shelf.places.get(id)?;
                    shelf.similarities(vector, place..place + 1).next()
                };
                ids.iter().filter_map(compare).collect()
            }
        };
        most_similar(found.into_iter().unique_by(|(id, _)| *id), query.limit)
    }
}

fn most_similar(found: impl Iterator<Item = (Uuid, f32)>, limit: usize) -> Vec<(Uuid, f32)> {
    found.k_largest_by(limit, |one, other| one.1.total_cmp(&other.1)).collect()
}

impl Shelf {
    fn add(&mut self, workflow_id: Uuid, vector: &[i8]) {
        self.places.insert(workflow_id, self.rows.len());
        self.rows.push((workflow_id, length_of(vector)));
        self.values.extend(vector);
    }

    /// The last vector takes its place.
    fn remove(&mut self, workflow_id: Uuid) {
        let Some(place) = self.places.remove(&workflow_id) else { return };
        let width = self.values.len() / self.rows.len();
        let last = self.values.len() - width;
        self.values.copy_within(last.., place * width);
        self.values.truncate(last);
        self.rows.swap_remove(place);
        if let Some((moved, _)) = self.rows.get(place) {
            self.places.insert(*moved, place);
        }
    }

    fn similarities(&self, query: &[i8], places: std::ops::Range<usize>) -> impl Iterator<Item = (Uuid, f32)> {
        let values = &self.values[places.start * query.len()..places.end * query.len()];
        let (products, query_length) = (DotProducts { query, values }.dispatch(), length_of(query));
        let rows = self.rows[places].iter().zip(products);
        rows.map(move |((id, length), product)| (*id, product as f32 / (length * query_length)))
    }
}

/// At least 1, so that a vector of zeros is similar to nothing.
fn length_of(vector: &[i8]) -> f32 {
    (DotProducts { query: vector, values: vector }.dispatch()[0] as f32).sqrt().max(1.0)
}

/// Compiled for each instruction set, and run on the widest that the processor has.
struct DotProducts<'a> {
    query: &'a [i8],
    values: &'a [i8],
}

impl SimdOp for DotProducts<'_> {
    type Output = Vec<i32>;

    #[inline(always)]
    fn eval<I: Isa>(self, _: I) -> Vec<i32> {
        let query: Vec<i16> = self.query.iter().copied().map(i16::from).collect();
        let mut products = vec![0; self.values.len() / query.len()];
        for (product, vector) in products.iter_mut().zip(self.values.chunks_exact(query.len())) {
            let mut sum = 0;
            for (one, other) in query.iter().zip(vector) {
                sum += i32::from(*one) * i32::from(*other);
            }
            *product = sum;
        }
        products
    }
}
