//! Signs of trouble that a page's styling or a lexicon gives. They can take a confirmation away, and never grant one.

use itertools::Itertools;
use serde_json::Value;

use crate::error::ErrorCode;
use crate::format::template::Pattern;
use crate::format::{ActionType, Role, Values};
use crate::lexicon::{self, List, Notice};
use crate::page::{Content, Node, Page, Payload, Request};
use crate::proof::{Effect, Fault, Verification};
use crate::text::fold;

/// When more than this appears at once, it is content, which may speak of errors without being one.
const LARGEST_REACTION: usize = 8;
/// Files that portals make of markup on purpose.
const MARKUP_FILES: [&str; 7] = ["htm", "html", "xml", "svg", "xls", "doc", "kml"];

/// The kernel's verdict, unless something speaks against it. `expects_a_login`: a password field would be no surprise.
pub fn objection(verification: &Verification, expects_a_login: bool) -> Effect {
    let effect = verification.effect();
    let is_settled = match &effect {
        Effect::Contradicted(_) => true,
        Effect::Unknown(fault) | Effect::Pending(fault) => {
            [ErrorCode::RequestFailed, ErrorCode::NoAnswer].contains(&fault.code)
        }
        Effect::Confirmed => false,
    };
    if is_settled {
        return effect;
    }
    let has_witness = verification.action.witness().is_some();
    if let Some(message) = complaint(verification) {
        let fault = Fault::new(ErrorCode::PageError, format!("the page says \"{}\"", message.element.name));
        // Beside the demonstrated answer, even a text marked as an error leaves open whether the write happened.
        let has_telling_witness = verification
            .action
            .witness()
            .is_some_and(|witness| !witness.announces.is_empty() || verification.has_telling_answer());
        let is_plain = message.is_error() && !(effect == Effect::Confirmed && has_telling_witness);
        return if verification.wrote() && !is_plain { Effect::Unknown(fault) } else { Effect::Contradicted(fault) };
    }
    if effect != Effect::Confirmed {
        return effect;
    }
    if let Some(name) = wrong_download(verification) {
        return Effect::Contradicted(Fault::new(ErrorCode::WrongDownload, format!("the file {name} holds a web page")));
    }
    if verification.wrote() {
        let unknown = |why| Effect::Unknown(Fault::new(ErrorCode::UnknownAnswer, why));
        if let Some(why) = denial(verification) {
            return unknown(why);
        }
        if !has_witness
            && !expects_a_login
            && let Some(why) = sign_in_page(verification)
        {
            return unknown(why);
        }
    }
    unconfirmed(verification).map_or(effect, Effect::Pending)
}

/// New messages of one kind that the demonstration did not show.
pub fn unusual<'a>(verification: &Verification<'a>, notice: Notice) -> impl Iterator<Item = &'a Node> {
    let usual = verification.action.expect.iter().flat_map(|expectation| &expectation.usual_messages);
    let announced = verification.action.witness().into_iter().flat_map(|witness| &witness.announces);
    let usual = usual.map(|text| Pattern::new(text, &Values::new())).collect_vec();
    let announced = announced.collect_vec();
    // A value such as "Payment failed" is the user's own word, whatever it sounds like.
    let values = verification.given.values().flat_map(|value| value.texts()).map(|text| fold(text));
    let values = values.filter(|text| Notice::of(text).is_some()).collect_vec();
    lexicon::spoken(&verification.change.appeared).filter(move |message| {
        let text = &message.element.name;
        lexicon::trouble_in(message) == Some(notice)
            && !usual.iter().any(|usual| usual.matches(text))
            && !announced.iter().any(|announced| verification.fits(announced, text))
            && !values.iter().any(|value| fold(text).contains(value))
    })
}

/// Test: `a_click_must_do_what_it_did_in_the_demonstration`.
fn complaint<'a>(verification: &Verification<'a>) -> Option<&'a Node> {
    let (kind, change) = (verification.action.action_type, verification.change);
    // A field may complain while its form is half filled, and a page may open with an old complaint.
    if !kind.is_input()
        || kind == ActionType::Scroll
        || !(kind.is(Role::Commands) || verification.wrote() || verification.is_read_next)
    {
        return None;
    }
    let (page, is_proven) = (Page::new(change.after), verification.is_proven());
    let is_reaction = change.appeared.len() <= LARGEST_REACTION;
    unusual(verification, Notice::Failure).find(|message| {
        match (message.is_error(), Notice::of(&message.element.name).is_some()) {
            // Both its markup and its words say that it is an error.
            (true, true) => true,
            // Red alone is also the colour of a warning in a dialog, and of an overdue amount on another page.
            (true, false) => {
                page.announces(message)
                    || (!is_proven
                        && page.dialog_of(message).is_none()
                        && (change.is_same_place() || verification.wrote()))
            }
            // Words alone may be a record's content. Against a proven effect they count only in a small change that
            // reports no success.
            (false, _) if is_proven => is_reaction && !reports_success(verification),
            // Without proof, they count in a small change, and anywhere after a write.
            (false, _) => is_reaction || verification.wrote(),
        }
    })
}

/// A "not" that the demonstration did not have, or a reply that names an error.
/// Test: `a_refusal_is_no_success_whatever_its_words`.
fn denial(verification: &Verification) -> Option<String> {
    let change = verification.change;
    let is_alone = change.messages().filter(|message| message.element.role != "heading").count() <= 1;
    let is_prominent = |text: &&str| is_alone || change.notices().contains(text);
    let own_words = |text: &str| {
        verification
            .given
            .values()
            .flat_map(|value| value.texts())
            .fold(fold(text), |text, value| text.replace(&fold(value), " "))
    };
    // A "not found" text is no denial, since a list that the write has emptied shows one.
    let denies =
        |text: &&str| List::Negations.occurs_in(&own_words(text)) && Notice::of(text) != Some(Notice::NotFound);
    let said = verification.unexplained().into_iter().filter(is_prominent).find(denies);
    let replied =
        || verification.main_write().and_then(error_in_reply).map(|name| format!("the server's reply has `{name}`"));
    said.map(|text| format!("the page says \"{text}\"")).or_else(replied)
}

/// The member at the top of a JSON reply by which it reports trouble.
pub fn error_in_reply(request: &Request) -> Option<&str> {
    let Payload::Json(Value::Object(members)) = request.replies.first()? else { return None };
    let is_filled = |value: &Value| !["null", "false", "0", "\"\"", "[]", "{}"].contains(&value.to_string().as_str());
    let reports = |(name, value): &(&String, &Value)| {
        (List::ErrorKeys.has(&name.to_lowercase()) && is_filled(value))
            || (List::SuccessKeys.has(&name.to_lowercase()) && **value == false)
    };
    members.iter().find(reports).map(|(name, _)| name.as_str())
}

fn sign_in_page(verification: &Verification) -> Option<String> {
    let change = verification.change;
    (change.after.asks_for_password() && !change.before.asks_for_password())
        .then(|| "the portal asks to sign in".to_owned())
}

fn wrong_download<'a>(verification: &Verification<'a>) -> Option<&'a String> {
    if verification.action.witness().is_some() {
        return None;
    }
    let activity = &verification.change.after.activity;
    let is_meant = |name: &str| {
        name.rsplit_once('.').is_none_or(|(_, ending)| MARKUP_FILES.contains(&ending.to_lowercase().as_str()))
    };
    let mut files = activity.downloads.iter().zip(&activity.contents);
    files.find(|(name, content)| **content == Content::Markup && !is_meant(name)).map(|(name, _)| name)
}

/// A step without a witness may remember that the page reported success, and then it must again.
fn unconfirmed(verification: &Verification) -> Option<Fault> {
    let expect = verification.action.expect.as_ref().filter(|expect| expect.confirms && !verification.was_in_place)?;
    let was_sent_on =
        verification.main_write().is_some_and(|write| write.leads_to.is_some()) && !verification.change.is_same_place();
    let is_reported = reports_success(verification)
        || (verification.change.notices().is_empty() && (was_sent_on || verification.is_proven()));
    let is_elsewhere = !expect.writes && verification.change.appeared.len() > LARGEST_REACTION;
    (!is_reported && !is_elsewhere)
        .then(|| Fault::new(ErrorCode::NoEffect, "the page did not report success, as it did in the demonstration"))
}

pub fn reports_success(verification: &Verification) -> bool {
    let values = verification
        .given
        .values()
        .flat_map(|value| value.texts())
        .filter(|value| Notice::of(value).is_some())
        .collect_vec();
    lexicon::spoken(&verification.change.appeared).any(|message| {
        let own_words = values.iter().fold(message.element.name.clone(), |text, value| text.replace(*value, ""));
        (Notice::of(&own_words) == Some(Notice::Success) && !List::Negations.occurs_in(&own_words))
            || message.element.attribute("class").contains("success")
    })
}
