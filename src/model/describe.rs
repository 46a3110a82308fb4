//! Asks for a learned workflow's name and descriptions. The model sees its templated form only.

use std::sync::LazyLock;

use heck::{ToSnakeCase, ToTitleCase};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::text::{FENCE_RULE, fenced, object_schema, one_line};
use super::{Model, ModelError, Prompt, Usage};
use crate::workflow::{Action, Definition};

const INSTRUCTIONS: &str = "Describe a saved browser workflow for a catalog. Each {{slot}} stands for a value given \
    at run time: invent no example values. Reply in JSON with name (snake_case, two to four English words, a verb \
    first), description (one sentence), skill_prompt (two to four sentences that tell an agent when to call the \
    workflow, what it needs and what it returns) and tags (up to five single words).";
const MAX_STEPS_SHOWN: usize = 60;
const MAX_STEP: usize = 200;
const MAX_TEXT: usize = 800;
const MAX_NAME: usize = 48;
const MAX_TAG: usize = 32;
const MAX_TAGS: usize = 5;

pub(super) static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    object_schema(json!({
        "name": {"type": "string"},
        "description": {"type": "string"},
        "skill_prompt": {"type": "string"},
        "tags": {"type": "array", "items": {"type": "string"}},
    }))
});

#[derive(Deserialize)]
pub(super) struct Described {
    name: String,
    description: String,
    skill_prompt: String,
    #[serde(default)]
    tags: Vec<String>,
}

/// Replaces the derived name, description, `skill_prompt` and tags. After an error the definition is as it was.
pub async fn describe(model: &Model, definition: &mut Definition, usage: &mut Usage) -> Result<(), ModelError> {
    let system = format!("{INSTRUCTIONS}\n{FENCE_RULE}");
    let prompt = Prompt { system, user: fenced(&outline(definition)), image: None, schema: &SCHEMA };
    model.ask::<Described>(prompt, usage).await?.apply(definition);
    Ok(())
}

impl Described {
    /// Whatever is unusable leaves the derived value in place.
    pub(super) fn apply(self, definition: &mut Definition) {
        let name = self.name.to_snake_case();
        if name.is_ascii() && name.starts_with(char::is_alphabetic) && name.len() <= MAX_NAME {
            definition.display_name = Some(name.to_title_case());
            definition.name = name;
        }
        for (written, field) in
            [(self.description, &mut definition.description), (self.skill_prompt, &mut definition.skill_prompt)]
        {
            if !written.trim().is_empty() {
                *field = Some(one_line(&written, MAX_TEXT));
            }
        }
        let tags = self.tags.iter().map(|tag| one_line(tag, MAX_TAG).to_lowercase()).filter(|tag| !tag.is_empty());
        let tags = tags.unique().take(MAX_TAGS).collect_vec();
        if !tags.is_empty() {
            definition.tags = tags;
        }
    }
}

fn outline(definition: &Definition) -> String {
    let steps = definition.actions.iter().take(MAX_STEPS_SHOWN).map(step).join("\n");
    format!(
        "Working title: {}\nInstruction: {}\nSite: {}\nParameters: {}\nSteps:\n{steps}",
        definition.name,
        one_line(definition.instruction.as_deref().unwrap_or_default(), MAX_TEXT),
        definition.portal.as_deref().unwrap_or_default(),
        definition.parameters.iter().map(|parameter| &parameter.name).join(", "),
    )
}

fn step(action: &Action) -> String {
    let element = match action.elements.first() {
        Some(element) if element.name.is_empty() => format!("{} {}", element.role, element.label),
        Some(element) => format!("{} \"{}\"", element.role, element.name),
        None => action.target.clone().unwrap_or_default(),
    };
    one_line(&format!("- {} {element} {}", action.action_type, action.texts().join(", ")), MAX_STEP)
}
