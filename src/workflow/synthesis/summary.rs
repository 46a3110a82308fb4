//! Words about a workflow, derived from its templated form alone.

use heck::ToSnakeCase;
use itertools::Itertools;

use super::generalizer::has_parameter;
use super::naming;
use crate::format::template::{self, WILDCARD, format};
use crate::format::tokens::tokens;
use crate::format::{Action, ActionType, Definition, Outcome, ParameterType, Role};
use crate::lexicon::List;
use crate::personal::words;

const MAX_NAME_WORDS: usize = 5;
const MAX_TAGS: usize = 6;
const MAX_QUOTED_CHARS: usize = 400;

/// `title` is the recording's own, with slots in place of its values. The name is settled before the portal is.
pub(super) fn name(definition: &mut Definition, title: Option<&str>) {
    let clicks = definition.actions.iter().filter(|action| action.action_type == ActionType::Click);
    let last_click = clicks.rev().find_map(|action| action.elements.first());
    let sources = [title, definition.instruction.as_deref(), last_click.map(|element| element.name.as_str())];
    let words = sources.into_iter().flatten().map(telling_words).find(|words| !words.is_empty());
    let words = words.unwrap_or_else(|| vec!["recorded".to_owned(), "task".to_owned()]);
    definition.name = words.iter().take(MAX_NAME_WORDS).join("_");
    let spaced = definition.name.replace('_', " ");
    definition.display_name = Some(spaced[..1].to_uppercase() + &spaced[1..]);
    let is_tag = |word: &&String| word.len() > 2 && (words::is_common(word) || words.first() == Some(word));
    definition.tags = words.iter().filter(is_tag).take(MAX_TAGS).cloned().collect();
}

pub(super) fn describe(definition: &mut Definition) {
    let task = definition.instruction.as_ref().or(definition.display_name.as_ref()).map_or("", String::as_str);
    let task = template::rewrite(task, |slot| {
        Some(match slot.name {
            _ if slot.format == Some(format::COUNT) => "some".to_owned(),
            "*" => "someone".to_owned(),
            name => format!("<{name}>"),
        })
    });
    let task: String =
        task.split_whitespace().join(" ").trim_end_matches(['.', '!', '?']).chars().take(MAX_QUOTED_CHARS).collect();
    let place = definition.portal.as_ref().map(|portal| format!(" on {portal}")).unwrap_or_default();
    let inputs = definition.parameters.iter().filter(|parameter| parameter.must_be_given());
    let inputs = inputs.map(|input| match input.kind {
        ParameterType::List => format!("`{}` (a list)", input.name),
        ParameterType::Records => {
            format!("`{}` (a list of {})", input.name, input.fields.iter().map(|field| &field.name).join(" and "))
        }
        _ => format!("`{}`", input.name),
    });
    let inputs = inputs.take(MAX_QUOTED_CHARS / 10).join(", ");
    let extracts = definition.actions.iter().filter(|action| action.action_type == ActionType::Extract);
    let outputs = extracts.map(|action| format!("`{}`", action.text())).unique().take(MAX_QUOTED_CHARS / 10).join(", ");
    let returns = if outputs.is_empty() { String::new() } else { format!(" It returns {outputs}.") };
    let needs = if inputs.is_empty() { "no parameters" } else { &inputs };
    definition.description = Some(format!("{task}.{returns}"));
    definition.skill_prompt =
        Some(format!("Call this for the following task{place}: {task}. It needs {needs}.{returns}"));
}

/// A workflow that searches for a value and then reads or opens the result may find nothing.
pub(super) fn outcomes(actions: &[Action]) -> Vec<Outcome> {
    let is_query =
        |action: &&Action| action.action_type.is_typed() && action.only_if.is_none() && has_parameter(action.text());
    let uses_result = |action: &Action| {
        action.action_type == ActionType::Extract
            || action.elements.iter().any(|element| !element.row.is_empty() && action.action_type != ActionType::Type)
    };
    let searches = |action: &Action| {
        let captions =
            action.elements.iter().map(|element| &element.name).chain(&action.target).join(" ").to_lowercase();
        List::Searching.phrases().any(|word| captions.contains(word))
    };
    let may_find_nothing =
        actions.iter().skip_while(|action| !is_query(action)).any(|action| uses_result(action) || searches(action));
    may_find_nothing.then(|| Outcome { name: "not_found".to_owned(), text: None }).into_iter().collect()
}

/// In place of the demonstrator's own reasoning, which may quote anything that the page showed.
pub(super) fn reasoning(action: &Action) -> Option<String> {
    if action.action_type.is(Role::Steers) {
        return None;
    }
    let element = action.elements.first()?;
    let is_telling = |text: &&String| text.replace(WILDCARD, "").contains(char::is_alphanumeric);
    let caption = [&element.name, &element.label, &element.column].into_iter().find(is_telling);
    let what = caption.map_or(format!("the {}", element.role), |caption| format!("\"{caption}\""));
    let row = element.row.iter().find(|cell| has_parameter(cell) && Some(*cell) != caption);
    let place = row.map(|key| format!(" in the row of {key}")).unwrap_or_default();
    let verb = action.action_type.to_string().replace('_', " ");
    let object = match action.action_type {
        ActionType::Type | ActionType::Select | ActionType::Press => format!(" {} in", action.texts().join(", ")),
        _ => String::new(),
    };
    Some(
        format!("{}{}{object} {what}{place}", verb[..1].to_uppercase(), &verb[1..])
            .chars()
            .take(MAX_QUOTED_CHARS)
            .collect(),
    )
}

/// The first sentence's words that say what is done. A capitalized word that no interface uses may be someone's name.
fn telling_words(text: &str) -> Vec<String> {
    let tokens = tokens(text);
    let sentence = tokens.iter().take_while(|token| {
        token.key != "." || text[token.range.end..].starts_with(|next: char| !next.is_whitespace())
    });
    let words = sentence.enumerate().filter(|(index, token)| {
        let may_be_name =
            *index > 0 && text[token.range.clone()].starts_with(char::is_uppercase) && !words::is_common(&token.key);
        token.key.chars().all(char::is_alphabetic)
            && token.key.len() <= 12
            && !naming::is_filler(&token.key)
            && !may_be_name
    });
    let words = words.filter_map(|(_, token)| naming::identifier(&token.key)).map(|word| word.to_snake_case());
    words.filter(|word| word.len() > 1).unique().collect()
}
