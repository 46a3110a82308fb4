//! A step's requests and their answers, as a witness keeps them: with slots for values, and without data.

use std::collections::HashMap;

use heck::ToSnakeCase;
use itertools::Itertools;

use super::effects::Observed;
use super::generalizer::{Generalizer, is_weak};
use crate::format::template::{self, Pattern, WILDCARD, format};
use crate::format::tokens::tokens;
use crate::format::{Action, ActionType, ActionValue, Role, Values};
use crate::lexicon::List;
use crate::page::{Cause, Node, Request, SOCKET, Snapshot, query_fields};
use crate::personal;
use crate::proof::{self, Answer, Exchange, Field, ID_SEGMENT, Member, MemberKind};
use crate::text::fold;

/// A reply of more members describes a record, and its capitalized texts are names.
const LARGEST_VERDICT: usize = 4;
const HTTP_CODES: [&str; 4] = ["200", "201", "202", "204"];
const MOST_EXCHANGES: usize = 40;
const MOST_CONSTANTS: usize = 24;
/// A longer word is a token, and no command.
const LONGEST_CONSTANT: usize = 24;
/// Of a text that is searched for the run's values.
const LONGEST_CARRIER: usize = 200_000;

/// The requests that the step caused, and those that came by themselves.
pub(super) fn exchanges(observed: &Observed, generalizer: &Generalizer) -> (Vec<Exchange>, Vec<Exchange>) {
    let (mut caused, mut background) = (Vec::<Exchange>::new(), Vec::new());
    let is_entry = observed.action.action_type.is(Role::Enters);
    for request in &observed.traffic.requests {
        let mut exchange = exchange(request, observed, generalizer);
        let is_typed_here = |field: &Field| {
            template::slots(&field.value)
                .iter()
                .any(|slot| template::slots(observed.action.text()).iter().any(|own| own.name == slot.name))
        };
        // What a timer sends after typing is an autosave if it holds what was typed, and else a heartbeat.
        let is_background = match request.cause {
            _ if (request.has_failed() || is_for_a_picture(request)) && !request.is_page => true,
            Cause::Background => !is_entry || request.is_safe() || !exchange.carries.iter().any(is_typed_here),
            Cause::Timer => {
                request.is_safe() || (exchange.carries.is_empty() && !observed.action.action_type.is(Role::Commands))
            }
            Cause::Load => !request.is_safe() && exchange.carries.is_empty(),
            Cause::Action => false,
        };
        if is_background {
            exchange = exchange.into_background();
        }
        // Nothing holds a GET back that no action caused, and a GraphQL query says by itself that it only reads.
        let is_kept = if is_background || request.method == "POST" { !request.is_safe() } else { true };
        let list = if is_background { &mut background } else { &mut caused };
        let is_repeat = |other: &Exchange| {
            other.has_address_of(&exchange)
                && (&other.constants, &other.carries) == (&exchange.constants, &exchange.carries)
        };
        let has_room = list.len() < MOST_EXCHANGES || !(is_background || request.is_safe());
        if is_kept && has_room && !list.iter().any(is_repeat) {
            list.push(exchange);
        }
    }
    (caused, background)
}

/// A script may fetch its icons, whenever it first needs them.
fn is_for_a_picture(request: &Request) -> bool {
    let (_, segments) = proof::host_and_path(&request.url);
    let kind = segments.last().and_then(|file| mime_guess::from_path(file).first());
    request.is_safe() && kind.is_some_and(|kind| kind.type_() == "image")
}

fn exchange(request: &Request, observed: &Observed, generalizer: &Generalizer) -> Exchange {
    let page = if observed.action.action_type.is(Role::Navigates) { observed.after } else { observed.before };
    let (host, segments) = proof::host_and_path(&request.url);
    let fields = request.fields();
    let own_field = observed.node.map_or("", |node| node.element.attribute("name"));
    // A value that a field held before any step is the record's data, and so no constant.
    let is_prefilled = |value: &String| {
        page.nodes.iter().any(|node| node.value.as_ref() == Some(value))
            && !personal::is_interface_text(value)
            && observed.entered.iter().all(|entry| !entry.texts.contains(value))
    };
    let constant = |(name, value): &(String, String)| {
        // A 0 or a 1 is a constant flag, unless its field is an id or the step's own, where it differs by record.
        let is_flag = ["0", "1"].contains(&value.as_str())
            && !name.to_lowercase().ends_with("id")
            && !own_field.starts_with(name.as_str());
        let is_word = (1..=LONGEST_CONSTANT).contains(&value.len())
            && !name.is_empty()
            && !is_prefilled(value)
            && (!value.contains(' ') || personal::is_interface_text(value) || name == own_field)
            && (generalizer.markup(value) == *value
                || (name == own_field
                    && !value.contains(char::is_numeric)
                    && observed.node.is_some_and(|node| node.element.name == *value)));
        let is_a_value = || observed.values.values().flat_map(ActionValue::texts).any(|own| fold(own) == fold(value));
        ((is_flag || is_word) && !is_a_value()).then(|| Field { name: generalizer.markup(name), value: value.clone() })
    };
    let constants = fields.iter().filter_map(constant).unique().take(MOST_CONSTANTS).collect_vec();
    // What a field of the page holds is the record's, whatever it sounds like.
    let names_an_operation = |field: &&Field| {
        let is_held = |node: &Node| node.value.as_ref().is_some_and(|held| fold(held) == fold(&field.value));
        (List::OperationKeys.has(field.name.trim_start_matches('?'))
            || List::WritingVerbs.has(&field.value.to_lowercase()))
            && !observed.before.shown().any(is_held)
    };
    let deeds = constants.iter().filter(names_an_operation).map(|field| field.name.clone()).collect();
    let is_late = matches!(request.cause, Cause::Timer | Cause::Background);
    Exchange {
        method: request.method.clone(),
        host: Some(host).filter(|host| *host != proof::host_and_path(&page.url).0),
        path: path(&segments, observed.values, generalizer),
        command: request.command(),
        carries: carried(&fields, observed, generalizer),
        constants,
        deeds,
        is_key: false,
        delay: is_late.then_some(request.delay),
        answer: answer(request, observed.values, [observed.before, observed.after], generalizer),
    }
}

fn path(segments: &[String], values: &Values, generalizer: &Generalizer) -> String {
    let general = |segment: &String| {
        let mut telling = single_values(values).filter(|(_, value)| !is_weak(&tokens(value)));
        match telling.find(|(_, value)| fold(value) == fold(segment)) {
            Some((name, _)) => template::slot(name, None),
            None if segment.contains(char::is_numeric) => ID_SEGMENT.to_owned(),
            None if generalizer.markup(segment) == *segment && segment.len() <= 2 * LONGEST_CONSTANT => segment.clone(),
            None => WILDCARD.to_owned(),
        }
    };
    format!("/{}", segments.iter().map(general).join("/"))
}

/// Nothing says which of two equal values a request holds, so neither counts.
fn single_values(values: &Values) -> impl Iterator<Item = (&str, &str)> {
    let texts = values.iter().filter(|(name, value)| !template::is_deferred(name, value)).filter_map(
        |(name, value)| match value {
            ActionValue::Text(text) if !text.trim().is_empty() => Some((name.as_str(), text.as_str())),
            _ => None,
        },
    );
    let counts: HashMap<_, _> = texts.clone().map(|(_, text)| fold(text)).counts();
    texts.filter(move |(_, text)| counts[&fold(text)] == 1)
}

/// Which field holds which value. A field may equal a value by chance, so each value claims as few as will do.
fn carried(fields: &[(String, String)], observed: &Observed, generalizer: &Generalizer) -> Vec<Field> {
    let mut carried = Vec::new();
    for (name, value) in single_values(observed.values) {
        let entered =
            observed.entered.iter().filter(|entry| entry.parameters.iter().any(|own| own == name)).collect_vec();
        let is_typed = entered.iter().any(|entry| entry.action_type == ActionType::Type);
        let is_its_field = |field: &str| {
            let field = field.trim_start_matches('?');
            entered.iter().any(|entry| {
                entry.node.element.attribute("name").replace(|letter: char| letter.is_ascii_digit(), "") == field
                    && !field.is_empty()
            })
        };
        let spellings = format::spellings(value);
        let slot_for = |held: &String| match spellings.iter().find(|(_, spelled)| spelled == held) {
            _ if held == value => Some(template::slot(name, None)),
            Some((format, _)) if format.contains('%') || format == "last_first" => {
                Some(template::slot(name, Some(format)))
            }
            // An option's code may be its label in lower case for this option alone.
            _ => (is_typed && held.len() <= 2 * value.len() + 8 && proof::is_same_value(value, held))
                .then(|| template::slot(name, None)),
        };
        let whole = fields.iter().filter_map(|(field, held)| Some((field, slot_for(held)?))).collect_vec();
        let is_telling = !is_weak(&tokens(value));
        let chosen = match whole.iter().find(|(field, _)| is_its_field(field)) {
            Some(own) => Some(own.clone()),
            None if is_telling || (is_typed && whole.len() == 1) => whole.first().cloned(),
            None => None,
        };
        let in_part = || {
            if !is_typed || !is_telling {
                return None;
            }
            let pattern = Pattern::new(&template::slot(name, None), observed.values);
            let holds = |held: &String| {
                held.len() <= LONGEST_CARRIER && proof::holds_part(held, value) && pattern.occurs_in(held)
            };
            let (field, _) = fields.iter().find(|(_, held)| holds(held))?;
            Some((field, format!("{WILDCARD}{}{WILDCARD}", template::slot(name, None))))
        };
        carried.extend(chosen.or_else(in_part).map(|(field, value)| Field { name: generalizer.markup(field), value }));
    }
    carried
}

/// The server's part of an answer.
pub fn answer(request: &Request, values: &Values, pages: [&Snapshot; 2], generalizer: &Generalizer) -> Answer {
    let Some(status) = request.status.filter(|status| *status != 0) else { return Answer::default() };
    let leads_to = request.leads_to.as_ref().map(|url| {
        let inherited = request.names_handed_on(&pages[0].url);
        let query = query_fields(url).into_iter().filter(|(name, _)| !inherited.contains(name)).map(|(name, value)| {
            let is_flag = ["0", "1"].contains(&value.as_str()) && !name.to_lowercase().ends_with("id");
            let is_word = value.chars().all(char::is_alphabetic)
                && generalizer.markup(&value) == value
                && value.len() <= LONGEST_CONSTANT;
            format!("{}={}", &name[1..], if is_flag || is_word { &value } else { WILDCARD })
        });
        let query = query.collect_vec().join("&");
        format!(
            "{}{}{query}",
            path(&proof::host_and_path(url).1, values, generalizer),
            if query.is_empty() { "" } else { "?" }
        )
    });
    let all = proof::members_of(request, request.replies.first());
    let name_of =
        |member: &Member| member.path.rsplit('.').next().unwrap_or_default().to_snake_case().replace('_', " ");
    let is_a_verdict = |member: &Member| {
        let name = name_of(member);
        let was_shown = |text: &String| {
            pages[0].shown().any(|node| fold(&node.element.name) == fold(text) || node.value.as_ref() == Some(text))
        };
        [List::VerdictKeys, List::SuccessKeys, List::ErrorKeys].iter().any(|keys| keys.has(&name))
            && !(member.is_in_a_record_of(&all) && member.text.as_ref().is_some_and(was_shown))
    };
    let general = |member: Member| {
        let is_verdict = is_a_verdict(&member);
        let text = member.text.clone().and_then(|text| match member.kind {
            MemberKind::Text => {
                let is_a_name = text
                    .split(' ')
                    .all(|word| word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase));
                let is_data =
                    is_a_name && !is_verdict && all.len() > LARGEST_VERDICT && !personal::is_interface_text(&text);
                if is_data { None } else { generalizer.message(&text, values, &pages) }
            }
            // Any other number is an id or a count.
            _ => Some(text).filter(|code| {
                (is_verdict && code == "1") || (HTTP_CODES.contains(&code.as_str()) && !member.path.ends_with("id"))
            }),
        });
        Member { text, ..member }
    };
    // Of a record, only what passes a verdict is kept.
    let members =
        all.iter().filter(|member| !member.is_in_a_record_of(&all) || is_a_verdict(member)).cloned().collect_vec();
    // If any member's name holds data, the reply's shape differs by record, so none of it is kept.
    let reply = match members.iter().all(|member| generalizer.markup(&member.path) == member.path) {
        true => members.into_iter().map(general).unique_by(|member| member.path.clone()).collect(),
        false => Vec::new(),
    };
    Answer {
        status: if request.method == SOCKET { 200 } else { status / 100 * 100 },
        leads_to,
        reply,
        says: Vec::new(),
    }
}

/// Marks the write itself: those that carry the run's values, else the only one that could be it.
pub(super) fn mark_keys(exchanges: &mut [Exchange]) {
    let is_by_get = exchanges.iter().all(Exchange::is_safe);
    let candidates = exchanges.iter_mut().filter(|exchange| is_by_get || !exchange.is_safe());
    let mut candidates = candidates.take(if is_by_get { 1 } else { usize::MAX }).collect_vec();
    if candidates.iter().any(|exchange| !exchange.carries.is_empty()) {
        candidates.retain(|exchange| !exchange.carries.is_empty());
    } else if candidates.len() > 1 {
        // A list that is fetched after a write is no part of it.
        candidates.retain(|exchange| !lists_data(&exchange.answer));
        candidates.truncate(usize::from(candidates.len() == 1));
    }
    candidates.into_iter().for_each(|exchange| exchange.is_key = true);
}

pub(super) fn lists_data(answer: &Answer) -> bool {
    answer.reply.iter().any(|member| [MemberKind::List, MemberKind::Record].contains(&member.kind))
}

/// What only the whole workflow shows: which requests are routine, and which entries a later step sends for good.
pub fn settle_writes(actions: &mut [Action]) {
    let routine =
        actions.iter().filter_map(Action::witness).flat_map(|witness| witness.background.clone()).collect_vec();
    let is_routine = |exchange: &Exchange| {
        let is_mute = exchange.answer.reply.iter().all(|member| member.kind == MemberKind::Empty);
        let is_it =
            |other: &Exchange| other.has_address_of(exchange) && (is_mute || other.constants == exchange.constants);
        exchange.carries.is_empty() && exchange.method != SOCKET && routine.iter().any(is_it)
    };
    // A dialog that is open on arrival confirms nothing that the run did, so its question is not kept.
    let first_input = actions.iter_mut().find(|action| action.action_type.is_input());
    if let Some(expect) = first_input.and_then(|action| action.expect.as_mut()).filter(|expect| !expect.writes) {
        expect.witness.iter_mut().for_each(|witness| witness.asks = None);
    }
    let (mut sent_later, mut known) = (Vec::new(), Vec::new());
    for action in actions.iter_mut().rev() {
        let mut entered = template::slots(action.text()).iter().map(|slot| slot.name.to_owned()).collect_vec();
        let (only_leaves, enters) = (action.only_leaves_a_field(), action.action_type.is(Role::Enters));
        let is_entry = enters || only_leaves;
        let Some(expect) = &mut action.expect else { continue };
        let Some(witness) = &mut expect.witness else { continue };
        let removed = witness.requests.extract_if(.., |exchange| is_routine(exchange)).count();
        if only_leaves {
            entered.extend(carried_names(&witness.requests));
        }
        let is_a_draft = is_entry && entered.iter().any(|name| sent_later.contains(name));
        if expect.writes && (is_a_draft || (removed > 0 && witness.requests.iter().all(Exchange::is_safe))) {
            expect.writes = false;
            witness.announces.clear();
            witness.requests.iter_mut().for_each(|exchange| exchange.is_key = false);
        } else if expect.writes && removed > 0 {
            mark_keys(&mut witness.requests);
        }
        if !is_entry {
            sent_later.extend(carried_names(&witness.requests));
        }
        witness.background.retain(|exchange| {
            let is_new = !known.contains(exchange);
            if is_new {
                known.push(exchange.clone());
            }
            is_new
        });
    }
}

/// The names of the values that the requests send.
fn carried_names(requests: &[Exchange]) -> impl Iterator<Item = String> {
    let fields = requests.iter().flat_map(|exchange| &exchange.carries);
    fields.flat_map(|field| template::slots(&field.value)).map(|slot| slot.name.to_owned())
}
