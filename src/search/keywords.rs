//! A query's exact terms, and the cards in Postgres that hold them.

use std::collections::HashMap;

use itertools::Itertools;
use uuid::Uuid;

use super::verbs;
use crate::error::Result;
use crate::tenancy::Tx;

/// How many of a term's workflows are read from a shelf, newest first. A term in more than these says little.
const POSTINGS: i64 = 300;
const MOST_TERMS: i64 = 48;

pub struct Term {
    pub term: String,
    /// It is not a verb.
    pub is_subject: bool,
    pub workflow_ids: Vec<Uuid>,
}

impl Term {
    /// The rarer, the more it says.
    pub fn weight(&self) -> f32 {
        (1.0 + 200.0 / (self.workflow_ids.len() as f32 + 0.5)).ln()
    }

    /// Such as `w9` or `cms1500`.
    pub fn is_code(&self) -> bool {
        self.term.contains(char::is_alphabetic) && self.term.contains(char::is_numeric)
    }
}

pub struct Card {
    pub workflow_id: Uuid,
    pub name: String,
    pub summary: String,
    pub terms: Vec<String>,
}

pub async fn terms(tx: &mut Tx, shelves: &[Uuid], query: &str) -> Result<Vec<Term>> {
    let terms = sqlx::query_as!(
        Term,
        r#"SELECT asked.term AS "term!", asked.term = ANY ((SELECT search_terms($3))::text[]) AS "is_subject!",
                  ARRAY(SELECT found.workflow_id FROM unnest($1::uuid[]) wanted (shelf), LATERAL (
                            SELECT workflow_id FROM card_terms WHERE shelf = wanted.shelf AND term = asked.term
                            ORDER BY workflow_id DESC LIMIT $4) found) AS "workflow_ids!"
           FROM (SELECT unnest(search_terms($2)) AS term LIMIT $5) asked"#,
        shelves,
        query,
        verbs::subject(query),
        POSTINGS,
        MOST_TERMS,
    );
    Ok(terms.fetch_all(&mut **tx).await?)
}

/// The workflows that hold the most of the terms, by weight.
pub fn candidates(terms: &[Term], most: usize) -> Vec<Uuid> {
    let mut weights = HashMap::<Uuid, f32>::new();
    for term in terms {
        let weight = term.weight();
        term.workflow_ids.iter().for_each(|id| *weights.entry(*id).or_default() += weight);
    }
    let best = weights.into_iter().k_largest_by(most, |a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
    best.map(|(id, _)| id).collect()
}

pub async fn listings_of_portal(tx: &mut Tx, portal: &str) -> Result<Vec<Uuid>> {
    let ids = sqlx::query_scalar!(
        "SELECT workflow_id FROM cards WHERE shelf = marketplace_shelf() AND portal = $1 LIMIT $2",
        portal,
        POSTINGS
    );
    Ok(ids.fetch_all(&mut **tx).await?)
}

/// The cards of those workflows that are on the shelves now. This is the check of every hit against Postgres.
pub async fn cards(tx: &mut Tx, shelves: &[Uuid], ids: &[Uuid], portal: Option<&str>) -> Result<Vec<Card>> {
    let cards = sqlx::query_as!(
        Card,
        r#"SELECT workflow_id, name, left(summary, 200) AS "summary!", terms FROM cards
           WHERE workflow_id = ANY ($1) AND shelf = ANY ($2) AND ($3::text IS NULL OR portal = $3)"#,
        ids,
        shelves,
        portal,
    );
    Ok(cards.fetch_all(&mut **tx).await?)
}
