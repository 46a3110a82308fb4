//! Whether a candidate is the same thing as a look, wherever it stands.

use itertools::Itertools;

use super::look::Look;
use super::meaning::{Likeness, Meaning, REWORDED};
use super::page::Page;
use super::score::points;
use super::traits::{Family, TEST_IDS, Traits, caption, destination, is_chosen};
use super::vocabulary::{Class, Voice};
use crate::workflow::template::WILDCARD;
use crate::workflow::{ActionType, Node};

/// The least evidence of identity on which a candidate is acted on.
pub const THRESHOLD: f32 = 0.7;
/// What an identifier in common adds to a wording that only partly agrees.
const CORROBORATION: f32 = 0.2;

pub fn identity(look: &Look, node: &Node, traits: &Traits, page: &Page) -> Likeness {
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
    let either = || caption(&node.element).split(" or ").map(|choice| Meaning::of(choice, Voice::Noun));
    let likeness = match compare(&own.wording, &traits.wording) {
        _ if look.family == Family::Field && either().count() > 1 && either().any(|choice| choice == own.wording) => {
            Likeness::Alike(THRESHOLD)
        }
        _ if signs_in_alike(look, node, traits, page) => {
            Likeness::Alike(THRESHOLD.max(compare(&own.wording, &traits.wording).degree()))
        }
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
        .except(&["id"])
        .only(|class| matches!(class, Class::Field | Class::Verb))
        .is_within(&own.wording.and(&own.hints));
    let serves_the_same = match look.family {
        Family::Text if traits.wording.is_empty() => is_corroborated,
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
        _ if is_identified && (traits.wording.is_empty() || !look.lost_identifiers(node).contains(&"name")) => {
            Likeness::Alike(REWORDED)
        }
        _ if !traits.wording.is_empty() && traits.wording.is_within(&own.hints) => Likeness::Alike(REWORDED),
        Family::Toggle if !own.hints.is_empty() && own.hints.is_within(says) => Likeness::Alike(THRESHOLD),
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

/// A login form has one password, and one field before it that says who is signing in, whatever they are called.
fn signs_in_alike(look: &Look, node: &Node, traits: &Traits, page: &Page) -> bool {
    let is_password = look.element.is_password();
    if !is_password && !look.traits.wording.says_only(&["username"]) {
        return false;
    }
    let Ok(password) = page.nodes.iter().filter(|other| other.element.is_password()).exactly_one() else {
        return false;
    };
    let is_qualified = |wording: &Meaning| !wording.only(|class| matches!(class, Class::Qualifier(_))).is_empty();
    match is_password {
        true => {
            !is_qualified(&look.traits.wording)
                && !is_qualified(&traits.wording)
                && !traits.wording.says("one time code")
        }
        false => {
            traits.wording.says_only(&["username", "sign in", "customer", "account", "employee", "name", "id"])
                && page.fields_before(password).first().is_some_and(|field| field.id == node.id)
        }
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
        // A question may be a statement: "It will be deleted."
        let stems = |text: &str| {
            text.split([' ', '.', '?'])
                .flat_map(|word| ["", "d", "ed"].map(|ending| word.strip_suffix(ending)))
                .flatten()
                .join(" ")
        };
        let mut asked = questions.map(|text| Meaning::of(&stems(&text.element.name), Voice::Noun));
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

pub fn shares_identifier(look: &Look, node: &Node) -> bool {
    let is_shared =
        |name: &&str| look.shares(name, node) && is_chosen(look.element.attribute(name)) && template_free(look, name);
    let name = (node.element.role != "radio").then_some(&"name");
    ["id"].iter().chain(name).chain(&TEST_IDS).any(is_shared)
}

/// A wildcard in an attribute makes it common to many elements.
fn template_free(look: &Look, attribute: &str) -> bool {
    !look.element.attribute(attribute).contains(WILDCARD)
}
