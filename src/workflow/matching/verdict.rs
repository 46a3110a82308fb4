//! What one candidate is to one fingerprint: the same element, a guess, or a different one.

use super::fingerprint::Fingerprint;
use super::key::Hold;
use super::place::{Place, place};
use super::proposal::propose;
use crate::format::ActionType;
use crate::lexicon::Likeness;
use crate::page::{Family, Node, NodeState, Page};
use crate::proof::Certainty;

#[derive(Debug, Clone)]
pub enum Verdict {
    /// It reads as demonstrated, and holds its keys as the demonstration's did. No lexicon has a part in this.
    Same(Rank),
    Guess(Certainty, Rank),
    Different(Why),
}

/// Orders the candidates that were not ruled out, by its fields in turn. Candidates of equal rank are a refusal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub seen: Seen,
    /// It may tell two buttons apart, but never two rows.
    pub markup: Markup,
}

/// What a person would go by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seen {
    hold: Hold,
    is_close: bool,
    place: Place,
    likeness: Likeness,
    is_of_its_family: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Markup {
    shares_name: bool,
    shares_identifier: bool,
    is_enabled: bool,
    /// Only for an element that has no words.
    shares_classes: bool,
}

/// From the furthest to the nearest, which is the order in which a refusal leaves candidates out.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Why {
    OtherKind,
    TooLittle,
    LacksKey(String),
    Opposed,
    Unprovable,
    OtherColumn(String),
    OtherPlace,
    LookAlike,
    RolledBack,
}

impl Verdict {
    pub fn rank(&self) -> Option<Rank> {
        match self {
            Self::Same(rank) | Self::Guess(_, rank) => Some(*rank),
            Self::Different(_) => None,
        }
    }
}

/// What was a different element in the demonstration never stands in.
/// Test: `a_look_alike_of_the_demonstration_does_not_stand_in`.
pub fn judge(fingerprint: &Fingerprint, node: &Node, page: &Page) -> Verdict {
    let verdict = compare(fingerprint, node, page);
    let is_unchanged = matches!(verdict, Verdict::Same(_)) && fingerprint.lost_identifiers(node).is_empty();
    // A node that still has the step's own name is not taken for a look-alike with another name, however well the
    // look-alike's surroundings fit: headings change more often than captions.
    let has_its_name =
        |fingerprint: &Fingerprint| !fingerprint.name.is_open() && fingerprint.name.matches(&node.element.name);
    let explains_it_as_well = |other: &Fingerprint| {
        (has_its_name(other)
            || other.name.is_open()
            || !has_its_name(fingerprint)
            || fingerprint.element.name.is_empty())
            && compare(other, node, page).rank() >= verdict.rank()
    };
    if verdict.rank().is_some() && !is_unchanged && fingerprint.look_alikes.iter().any(explains_it_as_well) {
        return Verdict::Different(Why::LookAlike);
    }
    verdict
}

fn compare(fingerprint: &Fingerprint, node: &Node, page: &Page) -> Verdict {
    if !can_take(fingerprint, node) {
        return Verdict::Different(Why::OtherKind);
    }
    let hold = match fingerprint.hold(node, page) {
        Ok(hold) => hold,
        Err(key) if key.in_row(node, page).is_some() && fingerprint.name.matches(&node.element.name) => {
            return Verdict::Different(Why::OtherColumn(key.text()));
        }
        Err(key) => return Verdict::Different(Why::LacksKey(key.text())),
    };
    if fingerprint.is_stranger(node) {
        return Verdict::Different(Why::TooLittle);
    }
    let wording = fingerprint.wording_of(node);
    let reads_as = fingerprint.reads_as(node, page)
        && (!fingerprint.wording.name.is_empty() || fingerprint.lost_identifiers(node).is_empty());
    let proposal =
        if reads_as { Ok((Certainty::Close, Likeness::Identical)) } else { propose(fingerprint, node, &wording, page) };
    let (certainty, likeness) = match proposal {
        Ok(proposal) => proposal,
        Err(why) => return Verdict::Different(why),
    };
    let Some(place) = place(fingerprint, node, &wording, likeness, page) else {
        return Verdict::Different(Why::OtherPlace);
    };
    let rank = Rank {
        seen: Seen {
            hold,
            is_close: certainty == Certainty::Close,
            place,
            likeness,
            is_of_its_family: fingerprint.family == node.element.family(),
        },
        markup: Markup {
            shares_name: fingerprint.shares("name", node),
            shares_identifier: fingerprint.shares_identifier(node),
            is_enabled: !node.is(NodeState::Disabled),
            shares_classes: fingerprint.wording.name.is_empty() && fingerprint.shares_classes(node),
        },
    };
    if reads_as && hold.is_as_demonstrated() { Verdict::Same(rank) } else { Verdict::Guess(certainty, rank) }
}

pub fn can_take(fingerprint: &Fingerprint, node: &Node) -> bool {
    let element = &node.element;
    let is_header = |role: &str| matches!(role, "columnheader" | "rowheader");
    admits(fingerprint.family, element.family(), fingerprint.action_type)
        && fingerprint.element.is_password() == element.is_password()
        && (is_header(&fingerprint.element.role) || element.role != "columnheader")
        && (!node.is(NodeState::Hidden) || fingerprint.action_type == ActionType::Upload)
}

/// Whether a candidate of the other family can take the action that was demonstrated on this one.
fn admits(own: Family, other: Family, action_type: ActionType) -> bool {
    use Family::*;
    match (own, other) {
        _ if own == other => true,
        // A redesign may turn a plain text into a link or a button.
        (Text, Command) => true,
        // A value may be shown as text, as a link or in a field.
        (Text, Field) | (Field | Command, Text) => action_type == ActionType::Extract,
        // Tabs and switches are drawn as buttons, and the reverse. A click works on both, where `check` would not.
        (Toggle, Command) | (Command | Text, Toggle) => action_type == ActionType::Click,
        // A file input hides under a button.
        (Field, Command) | (Command, Field) => action_type == ActionType::Upload,
        _ => false,
    }
}
