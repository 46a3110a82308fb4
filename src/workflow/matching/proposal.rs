//! Suggests that a candidate which does not read as a fingerprint may be its element all the same, or vetoes that.

use itertools::Itertools;

use super::fingerprint::Fingerprint;
use super::identifiers::{TEST_IDS, is_chosen};
use super::verdict::Why;
use super::wording::Wording;
use crate::format::ActionType;
use crate::lexicon::{Class, Likeness, List, Meaning, Voice};
use crate::page::{Family, Node, Page};
use crate::proof::Certainty;

pub fn propose(
    fingerprint: &Fingerprint,
    node: &Node,
    wording: &Wording,
    page: &Page,
) -> Result<(Certainty, Likeness), Why> {
    let likeness = match (fingerprint.wording.name.is_empty(), wording.name.is_empty()) {
        (true, _) => without_words(fingerprint, node, wording, page),
        (false, true) => with_markup(fingerprint, node, wording, by_verbs(&fingerprint.wording.name, &wording.hints)),
        (false, false) => with_markup(fingerprint, node, wording, by_words(fingerprint, node, wording, page)),
    };
    let is_command = fingerprint.family == Family::Command && fingerprint.action_type != ActionType::Extract;
    // Words that no lexicon knows neither speak for a button or a field nor against it, so its markup proposes it.
    // Test: `a_button_in_an_unknown_language_is_tried_only_where_its_request_can_prove_it`.
    let is_foreign = !wording.name.is_empty()
        && wording.name.only(|class| class != Class::Unknown).is_empty()
        && wording.name.overlap(&fingerprint.wording.name) == Likeness::Unrelated;
    match likeness {
        _ if likeness.is_close() => Ok((Certainty::Close, likeness)),
        Likeness::Partial if is_command && !wording.name.verbs().is_empty() => Ok((Certainty::Bold, likeness)),
        _ if (is_command || fingerprint.family == Family::Field)
            && is_foreign
            && !fingerprint.is_named_by_key()
            && fingerprint.shares_identifier(node) =>
        {
            Ok((Certainty::Bold, Likeness::Unrelated))
        }
        Likeness::Opposed => Err(Why::Opposed),
        // Test: `a_label_reworded_in_a_language_without_a_lexicon_heals_by_its_meaning`.
        _ if fingerprint.is_suggested(node) => Ok((Certainty::Bold, likeness)),
        _ => Err(Why::TooLittle),
    }
}

fn by_words(fingerprint: &Fingerprint, node: &Node, wording: &Wording, page: &Page) -> Likeness {
    let own = &fingerprint.wording;
    let is_read = fingerprint.action_type == ActionType::Extract;
    if fingerprint.family != Family::Field
        && !is_read
        && !fingerprint.name.is_open()
        && fingerprint.name.matches(&node.element.name)
    {
        return Likeness::Identical;
    }
    let compare = |one: &Meaning, other: &Meaning| one.likeness_in(other, &own.surroundings, &wording.surroundings);
    let likeness = compare(&own.name, &wording.name);
    // A field whose label offers alternatives, such as "Email or user name", stands in for a field of either one.
    let either = node.element.caption().split(" or ").map(|choice| Meaning::of(choice, Voice::Noun)).collect_vec();
    if (fingerprint.family == Family::Field && either.len() > 1 && either.contains(&own.name))
        || signs_in_alike(fingerprint, node, wording, page)
    {
        return likeness.max(Likeness::Near);
    }
    if likeness == Likeness::Opposed {
        return if confirms_in_dialog(fingerprint, node, wording, page) { Likeness::Near } else { likeness };
    }
    // A link that only leads somewhere may be worded freely.
    let acts = node.element.destination().is_none() || !own.name.and(&wording.name).verbs().is_empty();
    if fingerprint.family == Family::Command && !is_read && acts && own.name.vetoes_command(&wording.name) {
        return Likeness::Opposed;
    }
    // Two fields may share a placeholder, so it speaks alone only where one of them has no label.
    let both_labelled =
        fingerprint.family == Family::Field && !fingerprint.element.label.is_empty() && !node.element.label.is_empty();
    let shares_an_alias = own.names().any(|one| wording.names().any(|other| compare(one, other) == Likeness::Reworded));
    match (shares_an_alias, both_labelled) {
        (true, false) => likeness.max(Likeness::Near),
        (true, true) => likeness.max(Likeness::Partial),
        (false, _) => likeness,
    }
}

/// Adds what the markup says. An id alone never outweighs a wording that has nothing in common.
/// Test: `a_button_is_known_by_what_it_says_and_not_by_its_id`.
fn with_markup(fingerprint: &Fingerprint, node: &Node, wording: &Wording, by_words: Likeness) -> Likeness {
    let own = &fingerprint.wording;
    if by_words == Likeness::Opposed || by_words.is_close() {
        return by_words;
    }
    let is_corroborated = fingerprint.shares_identifier(node) || own.name.is_within(&wording.hints);
    // A field's name is what the server receives, and a link's address is where it leads.
    let is_role_name =
        |name: &&str| fingerprint.shares(name, node) && !node.element.attribute(name).contains(char::is_numeric);
    let says_what = wording.name.except(&["id"]).only(|class| matches!(class, Class::Field | Class::Verb));
    let serves_the_same = match fingerprint.family {
        Family::Field => {
            ["name"].iter().chain(&TEST_IDS).any(is_role_name) && says_what.is_within(&own.name.and(&own.hints))
        }
        Family::Toggle => {
            is_role_name(&"name")
                && node.element.role != "radio"
                && fingerprint.element.attribute("value") == node.element.attribute("value")
                && by_words > Likeness::Unrelated
        }
        Family::Command | Family::Text if wording.name.is_empty() => is_corroborated,
        Family::Command => node.element.destination().is_some() && fingerprint.shares_exactly("href", node),
        Family::Collection => is_corroborated || wording.name.is_empty(),
        Family::Text => false,
    };
    // Loosely near verbs stay a bold guess, whatever their id.
    let is_completed = is_corroborated && by_words == Likeness::Partial && own.name.verbs().is_empty();
    if serves_the_same || is_completed { Likeness::Near } else { by_words }
}

/// An icon, an unlabelled field or value, or an element that only a parameter names.
fn without_words(fingerprint: &Fingerprint, node: &Node, wording: &Wording, page: &Page) -> Likeness {
    let own = &fingerprint.wording;
    let says = if wording.name.is_empty() { &wording.hints } else { &wording.name };
    let only_leads_there = |words: &Meaning| words.verbs().except(&["open", "select", "toggle", "complete"]).is_empty();
    let is_same_kind = fingerprint.family == node.element.family();
    let near_if = |holds: bool| if holds { Likeness::Near } else { Likeness::Unrelated };
    if fingerprint.is_named_by_key() && fingerprint.action_type != ActionType::Extract {
        // An element that was named after its record only opened that record. A control with any other verb, such as
        // "Delete", does something else, even in the right row.
        return match fingerprint.own_text_holds_key(node, page) {
            _ if !only_leads_there(&wording.name) => Likeness::Opposed,
            true if wording.name.is_empty() => Likeness::Identical,
            true => Likeness::Reworded,
            false if fingerprint.family == Family::Command => {
                near_if(is_same_kind && (says.says("open") || says.says("select")))
            }
            false => near_if(is_same_kind && fingerprint.family != Family::Text),
        };
    }
    let is_identified = fingerprint.shares_identifier(node);
    let has_its_classes = is_chosen(fingerprint.element.attribute("class")) && fingerprint.shares_classes(node);
    match fingerprint.family {
        Family::Command if !own.hints.verbs().is_empty() && !says.verbs().is_empty() => by_verbs(&own.hints, says),
        Family::Command if !only_leads_there(&wording.name) && !is_identified => Likeness::Unrelated,
        _ if own.hints.contrasts(says) => Likeness::Opposed,
        _ if is_identified && (wording.name.is_empty() || !fingerprint.lost_identifiers(node).contains(&"name")) => {
            Likeness::Reworded
        }
        _ if !wording.name.is_empty() && wording.name.is_within(&own.hints) => Likeness::Reworded,
        Family::Toggle if !own.hints.is_empty() && own.hints.is_within(says) => Likeness::Near,
        Family::Command | Family::Text => near_if(has_its_classes && is_same_kind && wording.name.is_empty()),
        Family::Field => near_if(is_same_kind && wording.name.is_empty()),
        Family::Toggle => {
            near_if(is_same_kind && (wording.name.is_empty() || (fingerprint.is_keyed() && only_leads_there(says))))
        }
        Family::Collection => near_if(fingerprint.element.role == node.element.role),
    }
}

/// A login form has one password, and one field before it that says who is signing in, whatever they are called.
fn signs_in_alike(fingerprint: &Fingerprint, node: &Node, wording: &Wording, page: &Page) -> bool {
    let is_password = fingerprint.element.is_password();
    if !is_password && !fingerprint.wording.name.says_only(&["username"]) {
        return false;
    }
    let Ok(password) = page.nodes.iter().filter(|other| other.element.is_password()).exactly_one() else {
        return false;
    };
    if is_password {
        let is_qualified = !fingerprint.wording.name.and(&wording.name).only(Class::is_qualifier).is_empty();
        return !is_qualified && !wording.name.says("one time code");
    }
    wording.name.says_only(&["username", "sign in", "customer", "account", "employee", "name", "id"])
        && super::place::fields_before(password, page).first().is_some_and(|field| field.id == node.id)
}

/// Compares only what the two do, for an icon whose classes say much else.
fn by_verbs(one: &Meaning, other: &Meaning) -> Likeness {
    let (one, other) = (one.verbs(), other.verbs());
    match one.likeness(&other) {
        Likeness::Opposed if one.is_within(&other) || other.is_within(&one) => Likeness::Near,
        likeness => likeness,
    }
}

/// Whether the node is a dialog's confirming button under another caption. Where the dialog's text asks about a verb,
/// that verb and a plain "Yes" mean the same.
fn confirms_in_dialog(fingerprint: &Fingerprint, node: &Node, wording: &Wording, page: &Page) -> bool {
    if !fingerprint.element.in_dialog {
        return false;
    }
    let Some(dialog) = page.dialog_of(node) else { return false };
    let assents = |wording: &Meaning| wording.says_only(&["proceed"]);
    let is_asked = |verbs: Meaning| {
        let mut texts = page.within(dialog.id).chain([dialog]).filter(|other| other.element.family() == Family::Text);
        let backs_out = verbs.says("cancel") || verbs.says("close") || wording.name.says_any(List::Negations);
        !verbs.is_empty()
            && !backs_out
            && texts.any(|text| verbs.is_within(&Meaning::of(&text.element.name, Voice::Noun)))
    };
    let (was, is) = (&fingerprint.wording, &wording.name);
    (assents(is) && is_asked(was.name.verbs()))
        || (assents(&was.name) && is.verbs().is_within(&was.surroundings) && is_asked(is.verbs()))
}
