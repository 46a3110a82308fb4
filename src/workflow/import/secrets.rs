//! Takes typed passwords and one-time codes out of a recording before anything stores it.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use heck::ToTitleCase;
use itertools::Itertools;
use regex::Regex;

use super::draft::selectors_of;
use crate::workflow::{Action, ActionType, ActionValue, Demonstration, SecretUse, template};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SecretKind {
    Password,
    OneTime,
}

const PASSWORD: &str = r"pass ?w(or)?[dt]|pass ?(code|phrase)|\b(pass|pwd?|pswd?|pin|secret|senha|clave|heslo)\d*\b|kennwort|contraseña|mot de passe|wachtwoord|hasło|lösenord|şifre|пароль|パスワード|密码|密碼|비밀번호|كلمة المرور";
const ONE_TIME: &str = r"\b(t?otp|mfa|2 ?fa)\b|one ?time (code|pass)|(verification|authenticat\w+|sms) code|验证码";
/// How far before a value in the instruction its label may start, in characters.
const LABEL_REACH: usize = 24;

/// What a label, a name or a selector says that its field takes.
pub fn secret_kind(text: &str) -> Option<SecretKind> {
    static KINDS: LazyLock<[(Regex, SecretKind); 2]> = LazyLock::new(|| {
        [(ONE_TIME, SecretKind::OneTime), (PASSWORD, SecretKind::Password)]
            .map(|(pattern, kind)| (Regex::new(pattern).expect("a valid pattern"), kind))
    });
    let words = text.to_title_case().to_lowercase();
    KINDS.iter().find(|(pattern, _)| pattern.is_match(&words)).map(|(_, kind)| *kind)
}

pub fn mask(demonstration: &mut Demonstration) {
    let Demonstration { task, title, seed_data, steps, secrets, .. } = demonstration;
    let mut actions = steps.iter_mut().map(|step| &mut step.action).collect_vec();
    let in_secret_fields: HashSet<String> =
        actions.iter().filter(|action| field_kind(action).is_some()).map(|action| action.text().to_owned()).collect();
    let seeded: HashMap<String, SecretKind> =
        seed_data.iter().filter_map(|(name, value)| Some((value.clone(), secret_kind(name)?))).collect();
    seed_data.retain(|name, _| secret_kind(name).is_none());

    let mut slots = HashMap::<String, String>::new();
    let mut typed_openly = HashSet::new();
    let mut secret_fields = HashSet::new();
    for action in actions.iter_mut().filter(|action| !action.text().is_empty()) {
        let value = action.text().to_owned();
        let is_typed = matches!(action.action_type, ActionType::Type | ActionType::Dialog);
        // The field decides where it can, so that a user name equal to the password stays a user name.
        let by_name = || seeded.get(&value).copied().or_else(|| labelled_in(task, &value).next().map(|(_, kind)| kind));
        let kind = field_kind(action).or_else(|| (is_typed && !in_secret_fields.contains(&value)).then(by_name)?);
        if let Some(kind) = kind {
            slots.entry(value.clone()).or_insert_with(|| declare(secrets, &value, kind));
            secret_fields.extend(selectors_of(action).cloned());
        }
        match slots.get(&value) {
            Some(slot) if is_typed || matches!(action.action_type, ActionType::Assert | ActionType::Wait) => {
                action.value = Some(ActionValue::Text(slot.clone()));
            }
            _ => _ = typed_openly.insert(value),
        }
    }

    seed_data.retain(|_, value| !slots.contains_key(value) || typed_openly.contains(value));
    let mut prose = [task].into_iter().chain(title).collect_vec();
    for action in actions {
        if selectors_of(action).any(|selector| secret_fields.contains(selector)) {
            drop_selectors_by_content(action);
        }
        prose.extend(&mut action.reasoning);
    }
    for (value, slot) in slots.iter().sorted_by_key(|(value, _)| std::cmp::Reverse(value.len())) {
        for text in &mut prose {
            let labelled = labelled_in(text, value).map(|(start, _)| start).collect_vec();
            let is_also_a_word = typed_openly.contains(value) || secret_kind(value).is_some() && !labelled.is_empty();
            for start in if is_also_a_word { labelled } else { occurrences(text, value).collect() }.into_iter().rev() {
                text.replace_range(start..start + value.len(), slot);
            }
        }
    }
}

/// The slot that stands for a new secret. A value that is a slot already keeps its name.
fn declare(secrets: &mut Vec<SecretUse>, value: &str, kind: SecretKind) -> String {
    let is_taken = |name: &str| secrets.iter().any(|secret| secret.name == name);
    let one_time = kind == SecretKind::OneTime;
    let slot_name = template::only_slot(value).map(|slot| slot.name);
    let name = match (slot_name, if one_time { "one_time_code" } else { "password" }) {
        (Some(name), _) => name.to_owned(),
        (None, stem) if is_taken(stem) => format!("{stem}_{}", secrets.len() + 1),
        (None, stem) => stem.to_owned(),
    };
    let slot = template::slot(&name, None);
    if !is_taken(&name) {
        secrets.push(SecretUse { name, stored: false, one_time });
    }
    slot
}

fn field_kind(action: &Action) -> Option<SecretKind> {
    static OPEN_FIELD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)(mail|user|login)[^\s/>]*$").expect("a valid pattern"));
    if action.action_type != ActionType::Type {
        return None;
    }
    // In `#password-form input[name=email]` the word is about the form.
    let by_selector = |selector: &String| match OPEN_FIELD.is_match(selector) {
        true => secret_kind(selector.rsplit([' ', '/', '>']).next()?),
        false => secret_kind(selector),
    };
    let by_element = action.elements.iter().find_map(|element| {
        let words = [&element.name, &element.label, element.attribute("autocomplete"), element.attribute("type")];
        secret_kind(&words.join(" "))
    });
    by_element.or_else(|| selectors_of(action).find_map(by_selector))
}

/// Recorders find a filled field by what it holds, among other ways.
fn drop_selectors_by_content(action: &mut Action) {
    let by_content = |selector: &&String| selector.starts_with("text/") || selector.contains("value=");
    let mut kept = selectors_of(action).filter(|selector| !by_content(selector)).cloned().collect_vec().into_iter();
    if let Some(first) = kept.next() {
        (action.target, action.other_targets) = (Some(first), kept.collect());
    }
}

/// Where `value` stands in `text` as a whole word.
fn occurrences<'a>(text: &'a str, value: &'a str) -> impl Iterator<Item = usize> + 'a {
    let joins = |c: char| c.is_ascii_alphanumeric() || matches!(c, '{' | '}');
    let starts = text.match_indices(value).map(|(start, _)| start);
    starts.filter(move |start| !text[..*start].ends_with(joins) && !text[start + value.len()..].starts_with(joins))
}

/// Where it follows a secret's label, as in `password: hunter2` or `the PIN is 1234`.
fn labelled_in<'a>(text: &'a str, value: &'a str) -> impl Iterator<Item = (usize, SecretKind)> + 'a {
    occurrences(text, value).filter_map(|start| {
        let reach = text[..start].char_indices().rev().nth(LABEL_REACH).map_or(0, |(index, _)| index);
        let before = text[reach..start].trim_end_matches(|c: char| !c.is_alphanumeric()).trim_end_matches(" is");
        let (rest, _) = before.rsplit_once(char::is_whitespace).unwrap_or_default();
        // The label must end at the value: with its last word gone, it is none.
        secret_kind(before)
            .filter(|_| secret_kind(rest).is_none() || secret_kind(&before[rest.len()..]).is_some())
            .map(|kind| (start, kind))
    })
}
