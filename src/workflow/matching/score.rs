//! How well one candidate answers to one look.

use super::key::Hold;
use super::look::Look;
use super::meaning::{Likeness, Meaning, REWORDED};
use super::page::Page;
use super::traits::{Family, TEST_IDS, Traits, destination, is_chosen};
use super::vocabulary::Class;
use crate::workflow::{ActionType, Node, NodeState};

/// The least evidence of identity on which a candidate is acted on.
const THRESHOLD: f32 = 0.7;
/// What an identifier in common adds to a wording that only partly agrees.
const CORROBORATION: f32 = 0.2;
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
        let (wanted, element) = (key.text(), &node.element);
        let resemblance = element.row.iter().chain([&element.name]).map(|text| strsim::sorensen_dice(text, &wanted));
        let kinship = points(same_role, 0.1) + points(look.name.matches(&element.name), 0.2);
        short(Why::LacksKey(wanted.clone()), kinship + resemblance.fold(0.0, f64::max) as f32 * 0.3)
    })?;
    let traits = look.traits_of(node);
    let is_identified = shares_identifier(look, node);
    let nearness = points(same_role, 0.2) + points(is_identified, 0.4) + points(look.is_keyed(), 0.4);
    let identity = match identity(look, node, &traits, page) {
        Likeness::Opposed => return Err(short(Why::Opposed, nearness + 0.1)),
        Likeness::Alike(degree) if degree < THRESHOLD => return Err(short(Why::TooLittle, nearness + degree)),
        Likeness::Alike(degree) => degree,
    };
    let place = place(look, node, &traits, page).ok_or(short(Why::OtherPlace, nearness + identity))?;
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

/// Whether the candidate is the same thing, wherever it stands.
fn identity(look: &Look, node: &Node, traits: &Traits, page: &Page) -> Likeness {
    let own = &look.traits;
    if look.reads_as(node, page) && (!own.wording.is_empty() || look.lost_identifiers(node).is_empty()) {
        return Likeness::Alike(1.0);
    }
    if own.wording.is_empty() {
        return unworded_identity(look, node, traits, page);
    }
    if traits.wording.is_empty() {
        return by_markup(look, node, traits, by_verbs(&own.wording, &traits.hints));
    }
    let compare = |one: &Meaning, other: &Meaning| one.likeness_in(other, &own.surroundings, &traits.surroundings);
    let is_same_text =
        look.action_type != ActionType::Extract && !look.name.is_open() && look.name.matches(&node.element.name);
    let likeness = match compare(&own.wording, &traits.wording) {
        _ if is_same_text && look.family != Family::Field => Likeness::Alike(1.0),
        Likeness::Opposed if confirms_in_dialog(look, node, traits, page) => Likeness::Alike(THRESHOLD),
        Likeness::Opposed => return Likeness::Opposed,
        Likeness::Alike(degree) => {
            // Two fields may share a placeholder, so it speaks only where one of them has no label.
            let both_labelled =
                look.family == Family::Field && !look.element.label.is_empty() && !node.element.label.is_empty();
            let pairs = own.names().flat_map(|one| traits.names().map(move |other| (one, other)));
            let by_alias =
                pairs.map(|(one, other)| compare(one, other).degree() - if both_labelled { 0.35 } else { 0.1 });
            Likeness::Alike(by_alias.fold(degree, f32::max))
        }
    };
    by_markup(look, node, traits, likeness)
}

/// Adds what the markup says. An id alone never outweighs a wording that has nothing in common.
fn by_markup(look: &Look, node: &Node, traits: &Traits, by_wording: Likeness) -> Likeness {
    let Likeness::Alike(degree) = by_wording else { return by_wording };
    let own = &look.traits;
    let is_suggested = |wording: &Meaning, hints: &Meaning| !wording.is_empty() && wording.is_within(hints);
    let is_corroborated = shares_identifier(look, node) || is_suggested(&own.wording, &traits.hints);
    let corroborated = (degree + points(is_corroborated, CORROBORATION)).min(REWORDED).max(degree);

    // A field's name is what the server receives, and a link's address is where it leads.
    let is_role_name =
        |name: &&str| look.shares(name, node) && !node.element.attribute(name).contains(char::is_numeric);
    let names_nothing_else = traits
        .wording
        .only(|class| matches!(class, Class::Field | Class::Verb))
        .is_within(&own.wording.and(&own.hints));
    let serves_the_same = match look.family {
        Family::Field | Family::Text if traits.wording.is_empty() => is_corroborated,
        Family::Field => ["name"].iter().chain(&TEST_IDS).any(is_role_name) && names_nothing_else,
        Family::Toggle => {
            is_role_name(&"name")
                && node.element.role != "radio"
                && look.element.attribute("value") == node.element.attribute("value")
                && degree > 0.0
        }
        Family::Command if traits.wording.is_empty() => is_corroborated,
        Family::Command => {
            destination(&node.element).is_some() && look.shares("href", node) && template_free(look, "href")
        }
        Family::Collection => is_corroborated || traits.wording.is_empty(),
        Family::Text => false,
    };
    Likeness::Alike(corroborated.max(points(serves_the_same, THRESHOLD)))
}

/// An icon, an unlabelled field or value, or an element that only a parameter names.
fn unworded_identity(look: &Look, node: &Node, traits: &Traits, page: &Page) -> Likeness {
    let own = &look.traits;
    let says = if traits.wording.is_empty() { &traits.hints } else { &traits.wording };
    let only_leads_there =
        |verbs: &Meaning| verbs.is_empty() || verbs.says_only(&["open", "select", "toggle", "complete"]);
    let is_same_kind = look.family == Family::of(&node.element);
    if look.is_named_by_key() && look.action_type != ActionType::Extract {
        return match (look.own_text_holds_key(node, page), only_leads_there(&traits.wording.verbs())) {
            (_, false) => Likeness::Opposed,
            (true, true) if traits.wording.is_empty() => Likeness::Alike(1.0),
            (true, true) => Likeness::Alike(REWORDED),
            (false, true) => Likeness::Alike(points(
                is_same_kind
                    && (look.family != Family::Command || says.says("open") || says.says("select"))
                    && look.family != Family::Text,
                THRESHOLD,
            )),
        };
    }
    let is_identified = shares_identifier(look, node);
    let has_classes = is_chosen(look.element.attribute("class"));
    let by_classes = has_classes && look.shared_classes(node) >= 1.0;
    match look.family {
        Family::Command if !own.hints.verbs().is_empty() && !says.verbs().is_empty() => by_verbs(&own.hints, says),
        Family::Command if !only_leads_there(&traits.wording.verbs()) && !is_identified => Likeness::Alike(0.0),
        _ if own.hints.contrasts(says) => Likeness::Opposed,
        _ if is_identified => Likeness::Alike(REWORDED),
        _ if !traits.wording.is_empty() && traits.wording.is_within(&own.hints) => Likeness::Alike(REWORDED),
        Family::Command | Family::Text => {
            Likeness::Alike(points(by_classes && is_same_kind && traits.wording.is_empty(), THRESHOLD))
        }
        Family::Field => Likeness::Alike(points(is_same_kind && traits.wording.is_empty(), THRESHOLD)),
        Family::Toggle => Likeness::Alike(points(
            is_same_kind && (traits.wording.is_empty() || (look.is_keyed() && only_leads_there(&says.verbs()))),
            THRESHOLD,
        )),
        Family::Collection => Likeness::Alike(points(look.element.role == node.element.role, THRESHOLD)),
    }
}

/// Compares only what the two do, for an icon whose classes say much else.
fn by_verbs(one: &Meaning, other: &Meaning) -> Likeness {
    let (one, other) = (one.verbs(), other.verbs());
    match one.likeness(&other) {
        Likeness::Opposed if one.is_within(&other) || other.is_within(&one) => Likeness::Alike(THRESHOLD),
        likeness => likeness,
    }
}

/// In a dialog that asks about deleting, "Yes" and "Delete" are the same button.
fn confirms_in_dialog(look: &Look, node: &Node, traits: &Traits, page: &Page) -> bool {
    let assents = |wording: &Meaning| wording.says_only(&["proceed"]);
    let Some(dialog) = page.dialog_of(node).filter(|_| look.element.in_dialog) else { return false };
    let is_asked = |verbs: Meaning| {
        let questions =
            page.within(dialog.id).chain([dialog]).filter(|other| Family::of(&other.element) == Family::Text);
        let mut asked = questions.map(|text| Meaning::of(&text.element.name, super::Voice::Noun));
        !verbs.is_empty()
            && !verbs.says("cancel")
            && !verbs.says("close")
            && asked.any(|question| verbs.is_within(&question))
    };
    (assents(&traits.wording) && is_asked(look.traits.wording.verbs()))
        || (assents(&look.traits.wording)
            && traits.wording.verbs().is_within(&look.traits.surroundings)
            && is_asked(traits.wording.verbs()))
}

/// How well the surroundings agree; `None` when they belong to another element.
fn place(look: &Look, node: &Node, traits: &Traits, page: &Page) -> Option<f32> {
    let (own, element) = (&look.traits, &node.element);
    let said =
        |traits: &Traits| traits.sections.iter().fold(traits.wording.and(&traits.beside), |all, title| all.and(title));
    let innermost =
        |traits: &Traits| traits.sections.iter().rfind(|title| !title.is_empty()).cloned().unwrap_or_default();
    let by_section = match own.sections.last() {
        Some(title) => traits.sections.iter().map(|other| title.likeness(other).degree()).fold(0.0, f32::max),
        None => points(traits.sections.is_empty(), 0.3),
    };
    let by_label = own.beside.likeness(&traits.beside);
    let is_labelled = !look.element.label.is_empty() && !element.label.is_empty();
    let has_left_its_section = by_section == 0.0
        && !element.section.is_empty()
        && !look.is_keyed()
        && !shares_identifier(look, node)
        && look
            .element
            .section
            .split_last()
            .is_some_and(|(title, outer)| page.has_section(title) && !outer.starts_with(&element.section))
        && innermost(own).likeness(&innermost(traits)) == Likeness::Opposed;
    if (said(own).contrasts(&said(traits)) && by_section < REWORDED)
        || has_left_its_section
        || (is_labelled && by_label == Likeness::Opposed && !look.is_keyed())
    {
        return None;
    }
    Some(
        by_section * 0.25
            + points(look.reads_as(node, page), 0.1)
            + by_label.degree() * 0.25
            + points(look.element.in_dialog == page.dialog_of(node).is_some(), 0.15)
            + points(look.element.row.is_empty() == element.row.is_empty(), 0.05)
            + points(look.element.frames == element.frames, 0.1),
    )
}

fn shares_identifier(look: &Look, node: &Node) -> bool {
    let is_shared =
        |name: &&str| look.shares(name, node) && is_chosen(look.element.attribute(name)) && template_free(look, name);
    let name = (node.element.role != "radio").then_some(&"name");
    ["id"].iter().chain(name).chain(&TEST_IDS).any(is_shared)
}

/// A wildcard in an attribute makes it common to many elements.
fn template_free(look: &Look, attribute: &str) -> bool {
    !look.element.attribute(attribute).contains(crate::workflow::template::WILDCARD)
}

fn points(holds: bool, worth: f32) -> f32 {
    if holds { worth } else { 0.0 }
}
