//! What a parameter is called.

use heck::ToSnakeCase;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use url::Url;

use super::page_data::has_digit;
use super::step::Step;
use super::task::{Span, Task};
use crate::format::ActionType;
use crate::format::template::format;
use crate::format::tokens::tokens;
use crate::lexicon::{List, in_english};
use crate::page::{Family, Node, NodeState, query_fields};
use crate::personal::{self, PersonalKind, words};
use crate::text::stands_alone;

const MAX_NAME_WORDS: usize = 4;

/// From the task's label, the seed data, the field's label, the words around it in the task, or the value's kind.
pub(super) fn parameter_name(
    task: &Task,
    span: Option<&Span>,
    seeded: Option<&str>,
    step: Option<&Step>,
    kind: Option<PersonalKind>,
    fallback: &str,
) -> String {
    let field =
        step.and_then(|step| if step.picks() { choice_name(step, task.text_of(span?)) } else { field_name(step) });
    let before = span.and_then(|span| noun_before(task, span));
    let is_label = |noun: &String| {
        span.is_some_and(|span| task.is_labelled(span))
            || ["zip", "mbi", "dob", "ssn"].contains(&noun.as_str())
            || field.as_ref().is_some_and(|field| field.split('_').contains(&noun.as_str()))
    };
    let after = span.map(|span| task.key(Some(task.with_quotes(span).end))).filter(|word| is_noun(word));
    let verb =
        span.map(|span| task.key(task.with_quotes(span).start.checked_sub(1))).filter(|word| words::is_verb(word));
    let is_in_row = step.and_then(|step| step.seen).is_some_and(|seen| seen.row.len() > 1);
    let is_time = span.is_some_and(|span| format::parse_time(task.text_of(span)).is_some());
    let by_use = match step.map(Step::kind) {
        _ if !fallback.is_empty() => fallback.to_owned(),
        _ if is_time => "time".to_owned(),
        Some(ActionType::Type | ActionType::Dialog) if verb.is_none_or(|verb| verb != "delete") => "text".to_owned(),
        _ => verb
            .filter(|verb| !["select", "choose", "pick", "click", "check"].contains(verb))
            .map_or_else(|| if is_in_row { "item" } else { "option" }.to_owned(), |verb| format!("item_to_{verb}")),
    };
    let is_born = kind == Some(PersonalKind::Date) && task.has_any(List::Birth);
    let by_kind = if fallback.is_empty() { kind.map(|kind| kind.to_string()) } else { None };
    // A label such as "To" makes no name by itself, so it gets a noun: `to_date`.
    let completed = |field: &String| match is_filler(field) {
        true => format!("{field}_{}", by_kind.as_ref().or(before.as_ref()).unwrap_or(&by_use)),
        false => field.clone(),
    };
    // These kinds make poor names, since many things have a name, a date or five digits.
    let is_telling = !matches!(kind, Some(PersonalKind::Name | PersonalKind::Date | PersonalKind::Zip));
    let is_a_search = field.as_ref().is_some_and(|field| List::Searching.names(field));
    let prefers_kind = is_telling && before.as_deref().and_then(in_english).is_none();
    let candidates = [
        before.clone().filter(is_label),
        seeded.map(str::to_owned),
        // A search field's label says only that it searches, so the task's noun before the value is the better name.
        before.clone().filter(|noun| is_a_search && in_english(noun).is_some()),
        field.as_ref().map(completed),
        is_born.then(|| "dob".to_owned()),
        if prefers_kind { by_kind.clone() } else { None },
        before.clone(),
        after.map(str::to_owned),
        step.filter(|step| !step.picks()).and_then(markup_name),
        by_kind.clone(),
        Some(by_use.clone()),
    ];
    candidates.into_iter().flatten().find_map(|text| identifier(&text)).unwrap_or_else(|| "value".to_owned())
}

/// A short text in snake_case, if it has Latin letters or a lexicon knows its words.
pub(super) fn identifier(text: &str) -> Option<String> {
    let translated = if text.contains(stands_alone) { in_english(text) } else { None };
    let text =
        translated.as_deref().unwrap_or(text).replace("-mail", "mail").replace("-Mail", "mail").replace('ß', "ss");
    let latin: String = text.nfkd().filter(char::is_ascii).collect();
    let name = latin.to_snake_case();
    let is_usable = name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.len() <= 40;
    is_usable.then_some(name)
}

pub(super) fn is_filler(word: &str) -> bool {
    List::NameFillers.has(word)
}

/// In Japanese, one stands between a noun and its value.
fn is_particle(word: &str) -> bool {
    word.starts_with(stands_alone) && is_filler(word)
}

fn is_noun(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && (word.len() > 2 || word == "id")
        && !is_filler(word)
        && words::is_common(word)
        && (word == "email" || !words::is_verb(word))
}

fn noun_before(task: &Task, span: &Span) -> Option<String> {
    let start = task.with_quotes(span).start;
    let mut words = task.tokens[start.saturating_sub(5)..start].iter().rev().map(|token| token.key.as_str()).peekable();
    while words
        .next_if(|word| {
            matches!(*word, ":" | "=" | "#" | "is" | "named" | "called" | "labeled" | "titled") || is_particle(word)
        })
        .is_some()
    {}
    let last = words.next().filter(|word| is_noun(word) || task.is_labelled(span) && !has_digit(word))?;
    match (words.next(), words.next()) {
        (Some("of"), Some("date")) => Some(format!("date_of_{last}")),
        (Some(first), _) if List::NameQualifiers.has(first) && task.is_labelled(span) => {
            Some(format!("{first}_{last}"))
        }
        (Some(first), _) if List::SecondWords.has(last) && is_noun(first) => Some(format!("{first}_{last}")),
        _ => Some(last.to_owned()),
    }
}

/// From the header over the value in the row that the step picked, or from the list or the group that offered it.
fn choice_name(step: &Step, value: &str) -> Option<String> {
    let (node, page) = (step.node?, step.before?);
    match node.element.role.as_str() {
        "option" => {
            let is_open = |field: &&Node| field.element.family() == Family::Field && field.is(NodeState::Expanded);
            caption_name(page.shown().filter(is_open).exactly_one().ok()?.element.caption())
        }
        "radio" if node.element.column.is_empty() => {
            caption_name(node.element.attribute("name")).filter(|name| name != "radio")
        }
        // A link that filters a list gives the name of its query field, as `?town=Oulu` gives `town`.
        "link" if node.row_id.is_none() => {
            let fields = query_fields(Url::parse(&page.url).ok()?.join(node.element.destination()?).ok()?.as_str());
            caption_name(&fields.into_iter().find(|(_, own)| own == value)?.0)
        }
        _ => {
            let is_cell = |cell: &&Node| cell.row_id == node.row_id && cell.element.name.contains(value);
            let cell = page
                .nodes
                .iter()
                .filter(is_cell)
                .min_by_key(|cell| (cell.element.family().takes_entries(), cell.element.name.len()));
            identifier(&cell.filter(|cell| cell.row_id.is_some())?.element.column)
        }
    }
}

/// What follows the last index of a name such as `lines[0][price]`.
fn markup_name(step: &Step) -> Option<String> {
    let (_, last) = step.seen?.attribute("name").rsplit_once(char::is_numeric)?;
    identifier(last).filter(|name| in_english(name).is_some())
}

/// From what labels the field, or else from its markup.
pub(super) fn field_name(step: &Step) -> Option<String> {
    let selector = step.action.target.as_deref().unwrap_or_default();
    let captions = match step.seen {
        Some(seen) if step.kind() == ActionType::Extract => vec![seen.column.as_str(), &seen.label],
        Some(seen) if !seen.column.is_empty() => vec![seen.column.as_str()],
        Some(seen) => {
            let markup = ["name", "id"].map(|name| seen.attribute(name)).into_iter().filter(|text| !is_indexed(text));
            [seen.label.as_str(), &seen.name].into_iter().chain(markup).collect()
        }
        None => {
            let selectors = step.action.other_targets.iter().map(String::as_str).chain([selector]);
            let spoken = selectors.filter_map(|selector| selector.strip_prefix("aria/")?.split('[').next());
            spoken.chain(selector.rsplit_once(['#', '=']).map(|(_, name)| name)).collect()
        }
    };
    captions.into_iter().find_map(caption_name)
}

/// As in `where[0][val]` and `lines-2-price`.
fn is_indexed(markup: &str) -> bool {
    markup.split(['[', ']', '-', '_', '.']).skip(1).any(|part| part.parse::<u32>().is_ok())
}

fn caption_name(caption: &str) -> Option<String> {
    if !personal::shaped(caption).is_empty() {
        return None;
    }
    let someone = personal::names(caption, &tokens(caption)).into_iter().find(|name| name.start > 0);
    let name = identifier(caption[..someone.map_or(caption.len(), |name| name.start)].split('(').next()?)?;
    let is_noise = |word: &&str| {
        matches!(*word, "enter" | "your" | "the" | "a" | "input" | "txt" | "field" | "select" | "options" | "for")
    };
    let kept = name.split('_').filter(|word| !is_noise(word)).collect_vec();
    let is_telling =
        kept.len() <= MAX_NAME_WORDS && kept.iter().any(|word| word.len() > 2 || matches!(*word, "id" | "to" | "cc"));
    let has_number = kept.iter().any(|word| has_digit(word) && word.len() > 2 && !word.starts_with("address"));
    (is_telling && !has_number).then(|| kept.join("_"))
}

pub(super) fn plural(name: &str) -> String {
    match name.split_once("_to_") {
        Some((noun, verb)) => format!("{}_to_{verb}", plural(noun)),
        None if name.ends_with("ss") => format!("{name}es"),
        None => format!("{}s", name.trim_end_matches('s')),
    }
}

pub(super) fn singular(name: &str) -> &str {
    name.strip_suffix('s').filter(|stem| !stem.is_empty() && !stem.ends_with('s')).unwrap_or(name)
}
