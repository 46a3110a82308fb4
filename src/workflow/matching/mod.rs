//! Finding a remembered element among the candidates on a page.
//!
//! A candidate must hold every key of the look, must not contradict it, and must reach a threshold of identity. The
//! best such candidate is taken only with a margin over the next.

mod apart;
mod edges;
mod identity;
mod key;
mod look;
mod meaning;
mod miss;
mod page;
mod place;
mod score;
mod selector;
#[cfg(test)]
mod tests;
mod traits;
mod vocabulary;

use itertools::Itertools;

pub use self::apart::mark_apart;
use self::key::Hold;
use self::look::Look;
pub use self::meaning::Meaning;
pub use self::miss::{Candidate, Miss, MissKind, describe};
pub use self::page::Page;
use self::score::{Score, Shortfall};
pub use self::selector::{check_whole, only_match, usable_matches};
pub use self::traits::{Family, TEST_IDS};
pub use self::vocabulary::{Class, Voice};
use super::{ActionType, Element, Node, NodeId, NodeState, Snapshot, Values};

/// How far the best candidate must lead the next.
const MARGIN: f32 = 0.08;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Found {
    pub node: NodeId,
    /// No remembered look fits it unchanged.
    pub healed: bool,
}

/// The one element that the looks stand for. `rejected` are looks that a rollback took away.
pub fn find(
    looks: &[Element],
    action_type: ActionType,
    values: &Values,
    page: &Snapshot,
    rejected: &[Element],
) -> Result<Found, Miss> {
    let search = Search::new(looks, action_type, values, page, rejected);
    let node = match search.only_unchanged() {
        Some(node) => node,
        None => search.choose(&search.leaders()?)?,
    };
    search.found(node)
}

/// The element in each row that has one, in reading order.
pub fn find_in_rows(
    looks: &[Element],
    action_type: ActionType,
    values: &Values,
    page: &Snapshot,
    rejected: &[Element],
) -> Result<Vec<Found>, Miss> {
    let search = Search::new(looks, action_type, values, page, rejected);
    let leaders = search.leaders()?;
    let rows = leaders.chunk_by(|one, next| one.node.row_id.is_some() && one.node.row_id == next.node.row_id);
    rows.map(|row| search.found(search.choose(row)?)).collect()
}

struct Search<'a> {
    looks: Vec<Look<'a>>,
    rejected: Vec<Look<'a>>,
    page: Page<'a>,
}

#[derive(Clone, Copy)]
struct Contender<'a> {
    node: &'a Node,
    look: &'a Look<'a>,
    score: Score,
}

impl<'a> Search<'a> {
    fn new(
        looks: &'a [Element],
        action_type: ActionType,
        values: &Values,
        page: &'a Snapshot,
        rejected: &'a [Element],
    ) -> Self {
        let prepare = |looks: &'a [Element]| looks.iter().map(|look| Look::new(look, action_type, values)).collect();
        Self { looks: prepare(looks), rejected: prepare(rejected), page: Page::new(page) }
    }

    /// The usual case, settled without weighing words: one candidate reads as remembered, and has the same markup.
    fn only_unchanged(&self) -> Option<&'a Node> {
        let reads_as = |node: &&Node| {
            self.looks.iter().any(|look| {
                look.reads_as(node, &self.page) && score::can_take(look, node) && look.hold(node, &self.page).is_ok()
            })
        };
        let node = self.page.nodes.iter().filter(reads_as).exactly_one().ok()?;
        let is_plain = |look: &Look| {
            look.element.position.is_none()
                && look.nth.is_none()
                && self.fits(look, node)
                && look.hold(node, &self.page).is_ok_and(|hold| hold == Hold::WholeInSameCase)
        };
        // A second row may hold the key and differ in some other way.
        let is_keyed_row = self.looks.iter().any(Look::is_keyed) && node.row_id.is_some();
        let has_equal_row = || {
            let others = self
                .page
                .nodes
                .iter()
                .filter(|other| other.row_id != node.row_id && other.element.role == node.element.role);
            others.into_iter().any(|other| self.looks.iter().any(|look| look.hold(other, &self.page).is_ok()))
        };
        (self.looks.iter().any(is_plain) && !(is_keyed_row && has_equal_row())).then_some(node)
    }

    /// The best candidate and those too close to it, in reading order.
    fn leaders(&'a self) -> Result<Vec<Contender<'a>>, Miss> {
        let (mut contenders, mut shortfalls) = (Vec::new(), Vec::new());
        for node in self.page.nodes {
            match self.judge(node) {
                Ok(contender) => contenders.push(contender),
                Err(shortfall) => shortfalls.push((node, shortfall)),
            }
        }
        let Some(best) =
            contenders.iter().copied().max_by(|one, other| one.score.total().total_cmp(&other.score.total()))
        else {
            let mut rows = self.page.nodes.iter().filter(|node| node.row_id.is_some()).unique_by(|node| node.row_id);
            let has_row = rows.any(|node| self.looks.iter().any(|look| look.asks_for_row_of(node, &self.page)));
            let miss = Miss::absent(shortfalls);
            return Err(if has_row { Miss { kind: MissKind::Absent, ..miss } } else { miss });
        };
        contenders.retain(|other| {
            let (node, rival) = (best.node, other.node);
            let is_other_row = node.row_id.is_some() && rival.row_id.is_some() && node.row_id != rival.row_id;
            let lead = if is_other_row {
                best.score.seen - other.score.seen
            } else {
                best.score.total() - other.score.total()
            };
            lead < MARGIN
        });
        Ok(contenders)
    }

    fn judge(&'a self, node: &'a Node) -> Result<Contender<'a>, Shortfall> {
        let verdicts = self
            .looks
            .iter()
            .map(|look| score::judge(look, node, &self.page).map(|score| Contender { node, look, score }));
        let (contenders, shortfalls): (Vec<_>, Vec<_>) = verdicts.partition_result();
        let best = contenders.into_iter().max_by(|one, other| one.score.total().total_cmp(&other.score.total()));
        let is_rejected = || {
            self.rejected.iter().any(|look| look.reads_as(node, &self.page) && look.hold(node, &self.page).is_ok())
                && !self.is_unchanged(node)
        };
        // A chain of heals must not drift to what the demonstration itself rules out.
        let has_drifted = |look: &Look| {
            shortfalls.first().is_some_and(|first| first.why == score::Why::Opposed) && !look.reads_as(node, &self.page)
        };
        match best.filter(|best| !has_drifted(best.look)) {
            Some(_) if is_rejected() => Err(Shortfall { why: score::Why::RolledBack, nearness: 1.0 }),
            Some(contender) => Ok(contender),
            None => {
                Err(shortfalls.into_iter().next().unwrap_or(Shortfall { why: score::Why::OtherKind, nearness: 0.0 }))
            }
        }
    }

    fn choose(&self, leaders: &[Contender<'a>]) -> Result<&'a Node, Miss> {
        let nodes = || leaders.iter().map(|leader| leader.node);
        // Of a dialog's button and its twin under the dialog, a person can only mean the first.
        let is_covered = nodes().all(|node| node.is(NodeState::Covered));
        let nodes = nodes()
            .filter(|node| is_covered || !leaders[0].look.element.in_dialog || !node.is(NodeState::Covered))
            .collect_vec();
        let look = leaders[0].look;
        let is_one_row = nodes.iter().map(|node| node.row_id).all_equal();
        let lead_to_one_place = nodes
            .iter()
            .map(|node| traits::destination(&node.element))
            .all_equal_value()
            .is_ok_and(|href| href.is_some());
        let chosen = match look.element.position {
            place if let Some(nth) = look.nth => {
                let is_complete =
                    !look.element.row.is_empty() || place.is_none_or(|place| place.of as usize == nodes.len());
                nodes.get(nth.wrapping_sub(1)).filter(|_| is_complete)
            }
            _ if look.is_keyed() && !is_one_row => None,
            // Among rows of data, first and last keep their sense however many there are.
            Some(place) if !look.is_keyed() && !look.element.row.is_empty() && place.index == 0 => nodes.first(),
            Some(place) if !look.is_keyed() && !look.element.row.is_empty() && place.index + 1 == place.of => {
                nodes.last()
            }
            Some(place) if place.of as usize == nodes.len() => nodes.get(place.index as usize),
            _ if lead_to_one_place => nodes.first(),
            Some(_) if !look.is_keyed() && look.reads_as(nodes[0], &self.page) => None,
            _ => nodes.iter().exactly_one().ok(),
        };
        chosen.copied().ok_or_else(|| Miss::ambiguous(&nodes))
    }

    fn found(&self, node: &Node) -> Result<Found, Miss> {
        if node.is(NodeState::Covered) {
            return Err(Miss::covered(node));
        }
        Ok(Found { node: node.id, healed: !self.is_unchanged(node) })
    }

    fn is_unchanged(&self, node: &Node) -> bool {
        self.looks.iter().any(|look| self.fits(look, node))
    }

    /// An identifier that two looks of one wording disagree on changes by itself, and is no news.
    fn fits(&self, look: &Look, node: &Node) -> bool {
        let varies = |name: &str| {
            let versions = self.looks.iter().filter(|other| other.reads_as(node, &self.page));
            !versions.map(|other| other.element.attribute(name)).all_equal() && !look.traits.wording.is_empty()
        };
        look.reads_as(node, &self.page) && look.lost_identifiers(node).into_iter().all(varies)
    }
}
