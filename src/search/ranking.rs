//! Scores workflows against a query, from their meaning, their exact terms and the action that they perform.
//!
//! The weights were chosen on the tuning half of `benches/search`.

use std::collections::HashMap;

use uuid::Uuid;

use super::keywords::{Card, Term};
use super::verbs::Verbs;

const QUERY_COVERED: f32 = 0.3;
const CARD_COVERED: f32 = 0.3;
const SAME_ACTION: f32 = 0.7;
/// With this much of the query in its own words, a workflow fits whatever the model thinks.
const MOSTLY_EXACT: f32 = 0.6;
/// What stands in for the similarity of a workflow that has no vector, as a share of the query that it covers.
const ASSUMED_SIMILARITY: f32 = 0.5;
/// What scores this share of the best fit is shown beside it, as the model cannot tell them apart.
const NEAR_TIE: f32 = 0.7;

pub struct Ranker<'a> {
    pub terms: &'a [Term],
    pub verbs: Verbs,
    pub min_similarity: f32,
}

struct Scored {
    workflow_id: Uuid,
    score: f32,
    fits: bool,
}

impl Ranker<'_> {
    /// The workflows that fit, with scores from 0 to 1.
    pub fn rank(&self, cards: &[Card], similarities: &HashMap<Uuid, f32>) -> Vec<(Uuid, f32)> {
        let scored: Vec<_> =
            cards.iter().map(|card| self.score(card, similarities.get(&card.workflow_id).copied())).collect();
        let best = scored.iter().filter(|hit| hit.fits).map(|hit| hit.score).reduce(f32::max);
        let ties = |hit: &Scored| {
            similarities.contains_key(&hit.workflow_id) && best.is_some_and(|best| hit.score >= NEAR_TIE * best)
        };
        scored.iter().filter(|hit| hit.fits || ties(hit)).map(|hit| (hit.workflow_id, hit.score.tanh())).collect()
    }

    fn score(&self, card: &Card, similarity: Option<f32>) -> Scored {
        let shared: Vec<&Term> = self.terms.iter().filter(|term| card.terms.contains(&term.term)).collect();
        let asked: f32 = self.terms.iter().map(Term::weight).sum();
        let query_covered = shared.iter().map(|term| term.weight() / asked).sum::<f32>();
        let card_covered = shared.len() as f32 / card.terms.len().max(1) as f32;

        // A shared verb alone makes nothing fit: "delete the moon" is about no workflow.
        let covers_subject = shared.iter().any(|term| term.is_subject);
        let is_near = match similarity {
            Some(similarity) if covers_subject => similarity + QUERY_COVERED * query_covered >= self.min_similarity,
            Some(similarity) => similarity >= self.min_similarity,
            None => covers_subject,
        };
        let fits = is_near || query_covered >= MOSTLY_EXACT || shared.iter().any(|term| term.is_code());

        let similarity = similarity.unwrap_or(ASSUMED_SIMILARITY * query_covered).max(0.0);
        let likeness = similarity + QUERY_COVERED * query_covered + CARD_COVERED * card_covered;
        let score = likeness * (1.0 + SAME_ACTION * self.verbs.agreement(&card.name, &card.summary));
        Scored { workflow_id: card.workflow_id, score, fits }
    }
}
