//! Takes typed passwords and one-time codes out of a recording before anything stores it.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use heck::ToTitleCase;
use itertools::Itertools;
use regex::Regex;

use super::within_limit;
use crate::error::Result;
use crate::format::{
    Action, ActionType, ActionValue, Demonstration, Redactor, Role, SecretUse, Takes, UrlLogin, template,
};
use crate::lexicon::List;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SecretKind {
    Password,
    OneTime,
}

const PASSWORD: &str = r"pass ?w(or)?[dt]|pass ?(code|phrase)|\b(pass|pwd?|pswd?|pin|secret|senha|clave|heslo)\d*\b|kennwort|contraseña|mot de passe|wachtwoord|hasło|lösenord|şifre|пароль|パスワード|密码|密碼|비밀번호|كلمة المرور";
const ONE_TIME: &str = r"\b(t?otp|mfa|2 ?fa)\b|one ?time (code|pass)|(verification|authenticat\w+|sms) code|验证码";
/// How far before a value in the instruction its label may start, in characters.
const LABEL_REACH: usize = 24;
/// A name, perhaps a company, and the password.
const LOGIN_FIELDS: RangeInclusive<usize> = 2..=3;
const SHORTEST_STRONG_PASSWORD: usize = 8;
const MAX_SECRETS: usize = 50;
const MAX_SECRET_BYTES: usize = 8192;

/// The selector of a field for a user's name.
static OPEN_FIELD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)(mail|user|login)[^\s/>]*$").expect("a valid pattern"));

/// What a label, a name or a selector says that its field takes.
pub fn secret_kind(text: &str) -> Option<SecretKind> {
    static KINDS: LazyLock<[(Regex, SecretKind); 2]> = LazyLock::new(|| {
        [(ONE_TIME, SecretKind::OneTime), (PASSWORD, SecretKind::Password)]
            .map(|(pattern, kind)| (Regex::new(pattern).expect("a valid pattern"), kind))
    });
    let words = text.to_title_case().to_lowercase();
    KINDS.iter().find(|(pattern, _)| pattern.is_match(&words)).map(|(_, kind)| *kind)
}

pub fn mask(demonstration: &mut Demonstration) -> Result<()> {
    // A replay answers HTTP Basic and Digest from a stored secret.
    for action in demonstration.steps.iter_mut().map(|step| &mut step.action) {
        if let Some(login) = UrlLogin::of(action.text()).filter(|_| action.action_type == ActionType::Navigate) {
            action.value = Some(ActionValue::Text(login.url_without()));
        }
    }
    let Masked { slots, typed_openly, fields } = mask_values(demonstration)?;
    let Demonstration { task, title, seed_data, steps, .. } = demonstration;
    seed_data.retain(|name, value| {
        secret_kind(name).is_none() && (!slots.contains_key(value) || typed_openly.contains(value))
    });
    let mut redactor = Redactor::default();
    for (value, slot) in slots.iter().sorted_by_key(|(value, _)| std::cmp::Reverse(value.len())) {
        if let Some(found) = template::only_slot(slot).filter(|_| value != slot) {
            redactor.add(found.name, value);
        }
        for text in [&mut *task].into_iter().chain(title.as_mut()) {
            let labelled = labelled_in(text, value).map(|(start, _)| start).collect_vec();
            let is_also_a_word = typed_openly.contains(value) || secret_kind(value).is_some() && !labelled.is_empty();
            for start in if is_also_a_word { labelled } else { occurrences(text, value).collect() }.into_iter().rev() {
                text.replace_range(start..start + value.len(), slot);
            }
        }
    }
    for step in steps {
        if step.action.selectors().any(|selector| fields.contains(selector)) {
            drop_selectors_by_content(&mut step.action);
        }
        step.action.reasoning.iter_mut().for_each(|reasoning| redactor.text(reasoning));
        step.before.iter_mut().for_each(|page| redactor.page(page));
        step.extracted.iter_mut().for_each(|extracted| redactor.json(extracted));
    }
    Ok(())
}

#[derive(Default)]
struct Masked {
    /// By the secret's value.
    slots: HashMap<String, String>,
    typed_openly: HashSet<String>,
    /// The selectors of the fields that took a secret.
    fields: HashSet<String>,
}

fn mask_values(Demonstration { task, seed_data, steps, secrets, .. }: &mut Demonstration) -> Result<Masked> {
    let mut named: HashMap<String, SecretKind> =
        seed_data.iter().filter_map(|(name, value)| Some((value.clone(), secret_kind(name)?))).collect();
    for value in steps.iter().map(|step| step.action.text()).filter(|value| !value.is_empty()).unique() {
        named.extend(labelled_in(task, value).next().map(|(_, kind)| (value.to_owned(), kind)));
    }
    // The field decides where it can, so that a user name equal to the password stays a user name.
    for step in steps.iter().filter(|step| field_kind(&step.action).is_some()) {
        named.remove(step.action.text());
    }
    let actions = steps.iter().map(|step| &step.action).collect_vec();
    let unnamed = unnamed_passwords(task, &actions, |it| field_kind(it).is_some() || named.contains_key(it.text()));
    let mut masked = Masked::default();
    let actions = steps.iter_mut().map(|step| &mut step.action).enumerate();
    for (index, action) in actions.filter(|(_, action)| !action.text().is_empty()) {
        let value = action.text().to_owned();
        let is_typed = action.action_type.traits().takes == Takes::Text;
        let by_name = named.get(&value).copied().filter(|_| is_typed);
        if let Some(kind) = field_kind(action).or(by_name).or(unnamed.contains(&index).then_some(SecretKind::Password))
        {
            within_limit(value.len(), MAX_SECRET_BYTES, "bytes in one password")?;
            masked.slots.entry(value.clone()).or_insert_with(|| declare(secrets, &value, kind));
            within_limit(masked.slots.len(), MAX_SECRETS, "passwords in one recording")?;
            masked.fields.extend(action.selectors().cloned());
        }
        match masked.slots.get(&value) {
            Some(slot) if is_typed || action.action_type.is(Role::Checks) => {
                action.value = Some(ActionValue::Text(slot.clone()));
            }
            _ => _ = masked.typed_openly.insert(value),
        }
    }
    Ok(masked)
}

/// The steps that type a password into a field which no word gives away: the last field of a short form that signs in,
/// and any value that is built like a password. A step that remembers its element knows the field's type, and is not
/// guessed at. Test: `a_password_in_a_nameless_field_is_found_by_its_form_or_its_shape`.
fn unnamed_passwords(task: &str, actions: &[&Action], is_known: impl Fn(&Action) -> bool) -> HashSet<usize> {
    let says_sign_in = |text: &str| List::WaysIn.occurs_in(&text.to_title_case());
    let types = |at: &usize| actions[*at].action_type == ActionType::Type;
    let focuses_the_next = |at: usize| actions.get(at + 1).is_some_and(|next| next.target == actions[at].target);
    let is_in_a_form = |at: &usize| match actions[*at].action_type {
        ActionType::Type | ActionType::Check | ActionType::Uncheck => true,
        ActionType::Click => focuses_the_next(*at),
        kind => kind.is(Role::Checks) || actions[*at].only_leaves_a_field(),
    };
    let mut found: HashSet<_> =
        (0..actions.len()).filter(|at| types(at) && is_built_like_a_password(actions[*at].text())).collect();
    let first_typed = (0..actions.len()).find(types);
    for (_, form) in &(0..actions.len()).chunk_by(is_in_a_form) {
        let holds_a_password = |at: usize| types(&at) && (is_known(actions[at]) || found.contains(&at));
        let form = form.collect_vec();
        let fields = form.iter().copied().filter(types).collect_vec();
        if !LOGIN_FIELDS.contains(&fields.len()) || fields.iter().copied().any(holds_a_password) {
            continue;
        }
        // The "Log in" that sends a password does not open another login.
        let sends_a_password = |at: usize| (0..at).rev().take_while(is_in_a_form).any(holds_a_password);
        let opener = form[0].checked_sub(1).filter(|at| !sends_a_password(*at)).map(|at| actions[at]);
        let submit = actions.get(form[form.len() - 1] + 1);
        let signs_in = opener.is_some_and(|it| it.action_type == ActionType::Navigate && says_sign_in(it.text()))
            || opener.into_iter().chain(submit.copied()).flat_map(Action::selectors).any(|it| says_sign_in(it))
            || first_typed == Some(fields[0]) && says_sign_in(task);
        let last = fields[fields.len() - 1];
        if signs_in && !actions[last].target.iter().any(|selector| OPEN_FIELD.is_match(selector)) {
            found.insert(last);
        }
    }
    found.retain(|at| actions[*at].elements.is_empty());
    found
}

/// One word of letters and digits, with a mark that no name, id, amount or address has.
fn is_built_like_a_password(value: &str) -> bool {
    value.chars().count() >= SHORTEST_STRONG_PASSWORD
        && !value.contains(|letter: char| letter.is_whitespace() || "/{".contains(letter))
        && value.contains(char::is_lowercase)
        && value.contains(char::is_uppercase)
        && value.contains(char::is_numeric)
        && (value.contains(['!', '$', '^', '*', '&']) || value.contains('@') && !value.contains('.'))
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
    by_element.or_else(|| action.selectors().find_map(by_selector))
}

/// Recorders find a filled field by what it holds, among other ways.
fn drop_selectors_by_content(action: &mut Action) {
    let by_content = |selector: &&String| selector.starts_with("text/") || selector.contains("value=");
    let mut kept = action.selectors().filter(|selector| !by_content(selector)).cloned().collect_vec().into_iter();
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
