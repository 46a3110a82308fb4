//! Finding a remembered element among the candidates on a page.
//!
//! A candidate must hold every key of the fingerprint. Then it is the same element, or a guess that a proposer makes and no
//! lexicon vetoes. The best is taken only if no other ranks with it.

mod distinctions;
mod fingerprint;
mod identifiers;
mod key;
mod mention;
mod miss;
mod place;
mod proposal;
mod selector;
mod similarity;
#[cfg(test)]
mod tests;
mod verdict;
mod wording;

use itertools::Itertools;

pub use self::distinctions::{Anonymize, add_distinctions};
use self::fingerprint::Fingerprint;
pub use self::identifiers::{TEST_IDS, may_vary};
use self::key::Hold;
pub use self::miss::{Candidate, Miss, MissKind, describe};
pub use self::selector::{check_whole, only_match, usable_matches};
pub use self::similarity::{Labels, Rewording};
use self::verdict::{Rank, Verdict, Why};
use crate::format::{ActionType, Values};
use crate::page::{Element, Node, NodeId, NodeState, Page, Snapshot};
use crate::proof::Certainty;

/// The element that a step looks for.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub fingerprints: &'a [Element],
    pub action_type: ActionType,
    pub values: &'a Values,
    /// Fingerprints that a rollback took away.
    pub rejected: &'a [Element],
    /// The step's request would show a wrong guess, so a bold one may be tried.
    pub is_provable: bool,
    pub rewordings: &'a [Rewording],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Found {
    pub node: NodeId,
    pub certainty: Certainty,
    /// No remembered fingerprint fits it unchanged.
    pub healed: bool,
}

impl Found {
    /// An element that a selector or a person named.
    pub fn named(node: NodeId) -> Self {
        Self { node, certainty: Certainty::Same, healed: false }
    }
}

impl<'a> Wanted<'a> {
    pub fn new(fingerprints: &'a [Element], action_type: ActionType, values: &'a Values) -> Self {
        Self { fingerprints, action_type, values, rejected: &[], is_provable: false, rewordings: &[] }
    }

    /// The one element that the fingerprints stand for.
    pub fn find(&self, page: &Snapshot) -> Result<Found, Miss> {
        let search = Search::new(self, page);
        match search.only_unchanged() {
            Some(node) => search.found(node, Certainty::Same),
            None => search.choose(&search.leaders()?),
        }
    }

    /// The element in each row that has one, in reading order.
    pub fn find_in_rows(&self, page: &Snapshot) -> Result<Vec<Found>, Miss> {
        let search = Search::new(self, page);
        let leaders = search.leaders()?;
        let rows = leaders.chunk_by(|one, next| one.node.row_id.is_some() && one.node.row_id == next.node.row_id);
        rows.map(|row| search.choose(row)).collect()
    }

    /// Whether a value that is to be read stands under a demonstrated label, or has a demonstrated identifier.
    pub fn is_labelled_as_demonstrated(&self, node: &Node) -> bool {
        let mut fingerprints =
            self.fingerprints.iter().map(|fingerprint| Fingerprint::new(fingerprint, self.action_type, self.values));
        self.fingerprints.is_empty()
            || fingerprints.any(|fingerprint| fingerprint.has_heading_of(node) || fingerprint.shares_identifier(node))
    }
}

struct Search<'a> {
    fingerprints: Vec<Fingerprint<'a>>,
    rejected: Vec<Fingerprint<'a>>,
    is_provable: bool,
    page: Page<'a>,
}

#[derive(Clone, Copy)]
struct Contender<'a> {
    node: &'a Node,
    fingerprint: &'a Fingerprint<'a>,
    certainty: Certainty,
    rank: Rank,
}

impl<'a> Search<'a> {
    fn new(wanted: &Wanted<'a>, page: &'a Snapshot) -> Self {
        let prepare = |fingerprints: &'a [Element]| {
            fingerprints
                .iter()
                .map(|fingerprint| {
                    Fingerprint::new(fingerprint, wanted.action_type, wanted.values).reworded(wanted.rewordings)
                })
                .collect()
        };
        Self {
            fingerprints: prepare(wanted.fingerprints),
            rejected: prepare(wanted.rejected),
            is_provable: wanted.is_provable,
            page: Page::new(page),
        }
    }

    /// The usual case, settled without comparing words: one candidate reads as remembered, and has the same markup.
    fn only_unchanged(&self) -> Option<&'a Node> {
        let reads_as = |node: &&Node| {
            self.fingerprints.iter().any(|fingerprint| {
                fingerprint.reads_as(node, &self.page)
                    && verdict::can_take(fingerprint, node)
                    && fingerprint.hold(node, &self.page).is_ok()
            })
        };
        let node = self.page.nodes.iter().filter(reads_as).exactly_one().ok()?;
        let is_plain = |fingerprint: &Fingerprint| {
            fingerprint.element.position.is_none()
                && fingerprint.nth.is_none()
                && self.fits(fingerprint, node)
                && fingerprint.hold(node, &self.page).is_ok_and(|hold| hold == Hold::WholeInSameCase)
        };
        // The other rows are checked too, since a second one may hold the key and differ in some other way.
        let is_keyed_row = self.fingerprints.iter().any(Fingerprint::is_keyed) && node.row_id.is_some();
        let has_equal_row = || {
            let others = self
                .page
                .nodes
                .iter()
                .filter(|other| other.row_id != node.row_id && other.element.role == node.element.role);
            others
                .into_iter()
                .any(|other| self.fingerprints.iter().any(|fingerprint| fingerprint.hold(other, &self.page).is_ok()))
        };
        (self.fingerprints.iter().any(is_plain) && !(is_keyed_row && has_equal_row())).then_some(node)
    }

    /// The best candidate and those that rank with it, in reading order.
    fn leaders(&'a self) -> Result<Vec<Contender<'a>>, Miss> {
        let (mut contenders, mut others) = (Vec::new(), Vec::new());
        for node in self.page.nodes {
            match self.judge(node) {
                (Some(fingerprint), Verdict::Same(rank)) => {
                    contenders.push(Contender { node, fingerprint, certainty: Certainty::Same, rank })
                }
                (Some(fingerprint), Verdict::Guess(certainty, rank)) => {
                    contenders.push(Contender { node, fingerprint, certainty, rank })
                }
                (_, Verdict::Different(why)) => others.push((node, why)),
                (None, _) => {}
            }
        }
        let Some(best) = contenders.iter().copied().max_by_key(|contender| contender.rank) else {
            let mut rows = self.page.nodes.iter().filter(|node| node.row_id.is_some()).unique_by(|node| node.row_id);
            let has_row = rows
                .any(|node| self.fingerprints.iter().any(|fingerprint| fingerprint.asks_for_row_of(node, &self.page)));
            let miss = Miss::absent(self.fingerprints.first(), others);
            return Err(if has_row { Miss { kind: MissKind::Absent, ..miss } } else { miss });
        };
        contenders.retain(|other| {
            let is_other_row = best.node.row_id.zip(other.node.row_id).is_some_and(|(one, other)| one != other);
            if is_other_row { other.rank.seen == best.rank.seen } else { other.rank == best.rank }
        });
        Ok(contenders)
    }

    /// The best verdict of any fingerprint.
    fn judge(&'a self, node: &'a Node) -> (Option<&'a Fingerprint<'a>>, Verdict) {
        let verdicts = self
            .fingerprints
            .iter()
            .map(|fingerprint| (fingerprint, verdict::judge(fingerprint, node, &self.page)))
            .collect_vec();
        // A chain of heals must not drift to what the demonstration itself rules out.
        let is_opposed = matches!(verdicts.first(), Some((_, Verdict::Different(Why::Opposed))));
        let best =
            verdicts.into_iter().rev().max_by_key(|(_, verdict)| (matches!(verdict, Verdict::Same(_)), verdict.rank()));
        let Some((fingerprint, verdict)) = best else { return (None, Verdict::Different(Why::OtherKind)) };
        let is_rejected = || {
            let fits = |fingerprint: &Fingerprint| {
                fingerprint.reads_as(node, &self.page) && fingerprint.hold(node, &self.page).is_ok()
            };
            self.rejected.iter().any(fits) && !self.is_unchanged(node)
        };
        let verdict = match verdict {
            Verdict::Different(_) => verdict,
            _ if is_opposed && !fingerprint.reads_as(node, &self.page) => Verdict::Different(Why::Opposed),
            _ if is_rejected() => Verdict::Different(Why::RolledBack),
            Verdict::Guess(Certainty::Bold, _) if !self.is_provable => Verdict::Different(Why::Unprovable),
            _ => verdict,
        };
        (Some(fingerprint), verdict)
    }

    fn choose(&self, leaders: &[Contender<'a>]) -> Result<Found, Miss> {
        let nodes = || leaders.iter().map(|leader| leader.node);
        // A step that was demonstrated in a dialog does not mean a twin that the dialog covers.
        let is_covered = nodes().all(|node| node.is(NodeState::Covered));
        let nodes = nodes()
            .filter(|node| is_covered || !leaders[0].fingerprint.element.in_dialog || !node.is(NodeState::Covered))
            .collect_vec();
        let fingerprint = leaders[0].fingerprint;
        let is_one_row = nodes.iter().map(|node| node.row_id).all_equal();
        let lead_to_one_place =
            nodes.iter().map(|node| node.element.destination()).all_equal_value().is_ok_and(|href| href.is_some());
        let chosen = match fingerprint.element.position {
            // The task counts the element. Outside rows, a changed number of twins would shift the count.
            place if let Some(nth) = fingerprint.nth => {
                let is_complete =
                    !fingerprint.element.row.is_empty() || place.is_none_or(|place| place.of as usize == nodes.len());
                if is_complete { nodes.get(nth.wrapping_sub(1)) } else { None }
            }
            // Only its place told the element from its twins, so their number must be the same, in one section.
            Some(place)
                if place.exact
                    && place.of as usize == nodes.len()
                    && nodes.iter().map(|node| &node.element.section).all_equal() =>
            {
                nodes.get(place.index as usize)
            }
            Some(place) if place.exact => None,
            // A key that fits several rows does not say which record is meant.
            _ if fingerprint.is_keyed() && !is_one_row => None,
            // Among rows of data, first and last keep their sense however many there are.
            Some(place) if !fingerprint.is_keyed() && !fingerprint.element.row.is_empty() && place.index == 0 => {
                nodes.first()
            }
            Some(place)
                if !fingerprint.is_keyed() && !fingerprint.element.row.is_empty() && place.index + 1 == place.of =>
            {
                nodes.last()
            }
            // With as many twins as in the demonstration, the place still holds.
            Some(place) if place.of as usize == nodes.len() => nodes.get(place.index as usize),
            // Links to one address are interchangeable.
            _ if lead_to_one_place => nodes.first(),
            // The number of twins has changed, so even a sole survivor may be the wrong one.
            Some(_) if !fingerprint.is_keyed() && fingerprint.reads_as(nodes[0], &self.page) => None,
            _ => nodes.iter().exactly_one().ok(),
        };
        let chosen = chosen.and_then(|node| leaders.iter().find(|leader| leader.node.id == node.id));
        chosen.map_or_else(|| Err(Miss::ambiguous(&nodes)), |chosen| self.found(chosen.node, chosen.certainty))
    }

    fn found(&self, node: &Node, certainty: Certainty) -> Result<Found, Miss> {
        if node.is(NodeState::Covered) {
            return Err(Miss::covered(node));
        }
        Ok(Found { node: node.id, certainty, healed: !self.is_unchanged(node) })
    }

    fn is_unchanged(&self, node: &Node) -> bool {
        self.fingerprints.iter().any(|fingerprint| self.fits(fingerprint, node))
    }

    /// An identifier that two fingerprints of one wording disagree on changes by itself, and is no news.
    fn fits(&self, fingerprint: &Fingerprint, node: &Node) -> bool {
        let varies = |name: &str| {
            let versions = self.fingerprints.iter().filter(|other| other.reads_as(node, &self.page));
            !versions.map(|other| other.element.attribute(name)).all_equal() && !fingerprint.wording.name.is_empty()
        };
        fingerprint.reads_as(node, &self.page) && fingerprint.lost_identifiers(node).into_iter().all(varies)
    }
}
