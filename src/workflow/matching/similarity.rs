//! What a sentence model is asked about a label that is gone, and when its answer is clear enough to be a guess.

use itertools::Itertools;

use super::fingerprint::Fingerprint;
use super::{Wanted, verdict};
use crate::format::{ActionType, template};
use crate::page::{Family, Page, Snapshot};

/// Measured by `benches/wording`.
const LEAST_SIMILARITY: f32 = 0.8;
const LEAST_LEAD: f32 = 0.1;
/// A page with more is a list of data, not of commands.
const MOST_CANDIDATES: usize = 300;

/// A demonstrated label, and those of the elements that could take its step.
#[derive(Debug, Clone)]
pub struct Labels {
    pub demonstrated: String,
    pub candidates: Vec<String>,
}

/// A sentence model's suggestion. The lexicons may veto it, and the step's request must prove it.
#[derive(Debug, Clone)]
pub struct Rewording {
    pub was: String,
    pub now: String,
}

impl Labels {
    /// `similarities` has a cosine for each candidate.
    pub fn rewording(&self, similarities: &[f32]) -> Option<Rewording> {
        let mut ranked = self.candidates.iter().zip(similarities).sorted_by(|one, other| other.1.total_cmp(one.1));
        let (now, best) = ranked.next()?;
        let lead = best - ranked.next().map_or(0.0, |(_, second)| *second);
        (*best >= LEAST_SIMILARITY && lead >= LEAST_LEAD)
            .then(|| Rewording { was: self.demonstrated.clone(), now: now.clone() })
    }
}

impl Wanted<'_> {
    /// `None` where no suggestion could be tried.
    pub fn labels(&self, page: &Snapshot) -> Option<Labels> {
        let fingerprint = Fingerprint::new(self.fingerprints.first()?, self.action_type, self.values);
        let demonstrated = fingerprint.element.caption();
        let is_open_to_it = self.is_provable
            && matches!(fingerprint.family, Family::Command | Family::Field)
            && self.action_type != ActionType::Extract
            && demonstrated.contains(char::is_alphabetic)
            && template::slots(demonstrated).is_empty();
        if !is_open_to_it {
            return None;
        }
        let page = Page::new(page);
        let nodes = page
            .nodes
            .iter()
            .filter(|node| verdict::can_take(&fingerprint, node) && fingerprint.hold(node, &page).is_ok());
        let captions = nodes.map(|node| node.element.caption()).filter(|caption| !caption.is_empty()).unique();
        let candidates = captions.map(str::to_owned).collect_vec();
        (1..=MOST_CANDIDATES)
            .contains(&candidates.len())
            .then(|| Labels { demonstrated: demonstrated.to_owned(), candidates })
    }
}
