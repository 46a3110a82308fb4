//! Scores a workflow against a query, from its meaning, its exact terms and the action that it performs.
//!
//! The weights were chosen on the tuning half of `benches/search`.

use super::keywords::{Card, Term};
use super::verbs::Verbs;

const QUERY_COVERED: f32 = 0.25;
const CARD_COVERED: f32 = 0.2;
const SAME_ACTION: f32 = 0.7;
/// With this much of the query in its own words, a workflow fits whatever the model thinks.
const MOSTLY_EXACT: f32 = 0.6;
/// What stands in for the similarity of a workflow that has no vector, for each part of the query that it covers.
const ASSUMED_SIMILARITY: f32 = 0.5;

pub struct Ranker<'a> {
    terms: &'a [Term],
    verbs: Verbs,
    min_similarity: f32,
}

impl<'a> Ranker<'a> {
    pub fn new(query: &str, terms: &'a [Term], min_similarity: f32) -> Self {
        Self { terms, verbs: Verbs::of_query(query), min_similarity }
    }

    /// From 0 to 1, or `None` if the workflow does not fit.
    pub fn score(&self, card: &Card, similarity: Option<f32>) -> Option<f32> {
        let shared: Vec<&Term> = self.terms.iter().filter(|term| card.terms.contains(&term.term)).collect();
        let asked: f32 = self.terms.iter().map(Term::weight).sum();
        let query_covered = shared.iter().map(|term| term.weight() / asked).sum::<f32>();
        let card_covered = shared.len() as f32 / card.terms.len().max(1) as f32;

        // A verb alone makes nothing fit: "delete the moon" is about no workflow.
        let covers_subject = shared.iter().any(|term| term.is_subject);
        let is_near = match similarity {
            Some(similarity) if covers_subject => similarity + QUERY_COVERED * query_covered >= self.min_similarity,
            Some(similarity) => similarity >= self.min_similarity,
            None => covers_subject,
        };
        if !is_near && query_covered < MOSTLY_EXACT && !shared.iter().any(|term| term.is_code()) {
            return None;
        }
        let similarity = similarity.unwrap_or(ASSUMED_SIMILARITY * query_covered).max(0.0);
        let likeness = similarity + QUERY_COVERED * query_covered + CARD_COVERED * card_covered;
        Some((likeness * (1.0 + SAME_ACTION * self.verbs.agreement(&card.name, &card.summary))).tanh())
    }
}
