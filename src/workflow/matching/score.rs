//! How well one candidate answers to one look.

use super::identity::{THRESHOLD, identity, shares_identifier};
use super::key::Hold;
use super::look::Look;
use super::meaning::Likeness;
use super::page::Page;
use super::place::place;
use super::traits::Family;
use crate::workflow::{ActionType, Node, NodeState};

/// How much better than a known look-alike the look must explain a candidate.
const LOOK_ALIKE_MARGIN: f32 = 0.03;

#[derive(Debug, Clone, Copy)]
pub struct Score {
    /// From what a person sees: wording, keys and surroundings.
    pub seen: f32,
    /// From markup, which may tell two buttons apart but never two rows.
    pub markup: f32,
}

impl Score {
    pub fn total(self) -> f32 {
        self.seen + self.markup
    }
}

#[derive(Debug, Clone)]
pub struct Shortfall {
    pub why: Why,
    /// Orders the candidates that a refusal lists.
    pub nearness: f32,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Why {
    OtherKind,
    LacksKey(String),
    OtherColumn(String),
    Opposed,
    OtherPlace,
    LookAlike,
    TooLittle,
    RolledBack,
}

/// The candidate's score, if it could be the element at all.
pub fn judge(look: &Look, node: &Node, page: &Page) -> Result<Score, Shortfall> {
    let score = weigh(look, node, page)?;
    let explains_better =
        |other: &Look| weigh(other, node, page).is_ok_and(|rival| rival.total() + LOOK_ALIKE_MARGIN > score.total());
    let is_unchanged = || look.reads_as(node, page) && look.lost_identifiers(node).is_empty();
    if look.look_alikes.iter().any(explains_better) && !is_unchanged() {
        return Err(Shortfall { why: Why::LookAlike, nearness: score.seen });
    }
    Ok(score)
}

fn weigh(look: &Look, node: &Node, page: &Page) -> Result<Score, Shortfall> {
    let short = |why, nearness| Shortfall { why, nearness };
    if !can_take(look, node) {
        return Err(short(Why::OtherKind, 0.0));
    }
    let same_role = look.element.role == node.element.role;
    let hold = look.hold(node, page).map_err(|key| {
        if key.in_row(node, page).is_some() && look.name.matches(&node.element.name) {
            return short(Why::OtherColumn(key.text()), 1.0);
        }
        let (wanted, element) = (key.text(), &node.element);
        let resemblance = element.row.iter().chain([&element.name]).map(|text| strsim::sorensen_dice(text, &wanted));
        let kinship = points(same_role, 0.1) + points(look.name.matches(&element.name), 0.2);
        short(Why::LacksKey(wanted.clone()), kinship + resemblance.fold(0.0, f64::max) as f32 * 0.3)
    })?;
    if look.is_stranger(node) {
        return Err(short(Why::TooLittle, points(same_role, 0.2)));
    }
    let traits = look.traits_of(node);
    let is_identified = shares_identifier(look, node);
    let nearness = points(same_role, 0.2) + points(is_identified, 0.4) + points(look.is_keyed(), 0.4);
    let identity = match identity(look, node, &traits, page) {
        Likeness::Opposed => return Err(short(Why::Opposed, nearness + 0.1)),
        Likeness::Alike(degree) if degree < THRESHOLD => return Err(short(Why::TooLittle, nearness + degree)),
        Likeness::Alike(degree) => degree,
    };
    let place = place(look, node, &traits, identity, page).ok_or(short(Why::OtherPlace, nearness + identity))?;
    let by_hold = match hold {
        Hold::Elsewhere => 0.0,
        Hold::Within => 0.15,
        Hold::Whole => 0.3,
        Hold::WholeInSameCase => 0.45,
    };
    let same_family = look.family == Family::of(&node.element);
    let markup = points(look.shares("name", node), 0.15)
        + points(is_identified, 0.1)
        + points(
            look.element.tag == node.element.tag && look.element.attribute("type") == node.element.attribute("type"),
            0.03,
        )
        + points(!node.is(NodeState::Disabled), 0.1)
        + look.shared_classes(node) * if look.traits.wording.is_empty() { 0.12 } else { 0.02 };
    Ok(Score { seen: identity + place + by_hold + points(same_role, 0.05) + points(same_family, 0.1), markup })
}

pub fn can_take(look: &Look, node: &Node) -> bool {
    let element = &node.element;
    let is_header = |role: &str| matches!(role, "columnheader" | "rowheader");
    look.family.admits(Family::of(element), look.action_type)
        && look.element.is_password() == element.is_password()
        && (is_header(&look.element.role) || element.role != "columnheader")
        && (!node.is(NodeState::Hidden) || look.action_type == ActionType::Upload)
}

pub fn points(holds: bool, worth: f32) -> f32 {
    if holds { worth } else { 0.0 }
}
