//! Takes passwords and one-time codes out of a recording before it is sent or stored.

use crate::workflow::import::{SecretKind, secret_kind};
use crate::workflow::{
    Action, ActionType, ActionValue, DemonstratedStep, Demonstration, Redactor, SecretUse, template, validation,
};

pub struct TypedSecret {
    pub usage: SecretUse,
    pub value: String,
    /// Of the page that it was typed in; `None` for a frame's.
    pub origin: Option<String>,
}

/// Each secret stands as `{{name}}`, in the step that typed it and wherever a page or the task echoes it.
pub fn masked(recording: Demonstration) -> Demonstration {
    mask(recording, None).0
}

/// As [`masked`], and gives the secrets too. The first password may be one that is stored, under `stored_as`.
pub fn mask(recording: Demonstration, mut stored_as: Option<String>) -> (Demonstration, Vec<TypedSecret>) {
    let Demonstration { mut task, mut steps, origins, locale, .. } = recording;
    let mut secrets: Vec<TypedSecret> = Vec::new();
    let mut redactor = Redactor::default();
    for step in &mut steps {
        let Some(kind) = kind_of_secret(step) else { continue };
        let value = step.action.text().to_owned();
        let known = secrets.iter().position(|known| known.value == value).unwrap_or_else(|| {
            let one_time = kind == SecretKind::OneTime;
            let stored = stored_as.take_if(|_| !one_time && !step.failed);
            let names = (1..).map(|n| if n == 1 { stem(kind).to_owned() } else { format!("{}_{n}", stem(kind)) });
            let is_free =
                |name: &String| stored_as.as_ref() != Some(name) && secrets.iter().all(|it| it.usage.name != *name);
            let name = stored.clone().into_iter().chain(names.filter(is_free)).next().unwrap_or_default();
            redactor.add(&name, &value);
            let is_in_a_frame = step.action.elements.iter().any(|field| !field.frames.is_empty());
            let origin = match &step.before {
                Some(page) if !is_in_a_frame => validation::origin_of(&page.url),
                _ => None,
            };
            secrets.push(TypedSecret { usage: SecretUse { name, stored: stored.is_some(), one_time }, value, origin });
            secrets.len() - 1
        });
        step.action.value = Some(ActionValue::Text(template::slot(&secrets[known].usage.name, None)));
    }
    redactor.task(&mut task);
    for step in &mut steps {
        redactor.action(&mut step.action);
        step.before.iter_mut().for_each(|page| redactor.page(page));
        step.extracted.iter_mut().for_each(|value| redactor.json(value));
    }
    let used = secrets.iter().map(|secret| secret.usage.clone()).collect();
    (Demonstration { task, steps, secrets: used, origins, locale, ..Demonstration::default() }, secrets)
}

/// For showing a step while the recording goes on.
pub(super) fn masked_action(step: &DemonstratedStep) -> Action {
    let slot = kind_of_secret(step).map(|kind| ActionValue::Text(template::slot(stem(kind), None)));
    Action { value: slot.or_else(|| step.action.value.clone()), ..step.action.clone() }
}

fn stem(kind: SecretKind) -> &'static str {
    if kind == SecretKind::OneTime { "one_time_code" } else { "password" }
}

fn kind_of_secret(DemonstratedStep { action, before, .. }: &DemonstratedStep) -> Option<SecretKind> {
    match action {
        _ if action.text().is_empty() => None,
        Action { action_type: ActionType::Type, elements, .. } => {
            let field = elements.first()?;
            let words = [&field.name, &field.label, field.attribute("autocomplete"), field.attribute("type")];
            secret_kind(&words.join(" "))
        }
        Action { action_type: ActionType::Dialog, .. } if action.text() != "dismiss" => {
            let prompt = before.as_ref()?.dialog.as_ref().filter(|dialog| dialog.kind == "prompt")?;
            secret_kind(&prompt.message)
        }
        _ => None,
    }
}
