//! Takes passwords and one-time codes out of a recording before it leaves this machine.

use crate::workflow::import::{SecretKind, secret_kind};
use crate::workflow::{
    Action, ActionType, ActionValue, DemonstratedStep, Demonstration, Redactor, SecretUse, template,
};

/// Each secret stands as `{{name}}`, in the step that typed it and wherever a page or the task echoes it.
pub fn masked(recording: Demonstration) -> Demonstration {
    let Demonstration { mut task, mut steps, origins, locale, .. } = recording;
    let mut secrets: Vec<(String, SecretUse)> = Vec::new();
    let mut redactor = Redactor::default();
    for step in &mut steps {
        let Some(kind) = kind_of_secret(step) else { continue };
        let value = step.action.text().to_owned();
        let known = secrets.iter().position(|(known, _)| *known == value).unwrap_or_else(|| {
            let one_time = kind == SecretKind::OneTime;
            let stem = if one_time { "one_time_code" } else { "password" };
            let name = match secrets.iter().filter(|(_, secret)| secret.one_time == one_time).count() {
                0 => stem.to_owned(),
                earlier => format!("{stem}_{}", earlier + 1),
            };
            redactor.add(&name, &value);
            secrets.push((value, SecretUse { name, stored: false, one_time }));
            secrets.len() - 1
        });
        step.action.value = Some(ActionValue::Text(template::slot(&secrets[known].1.name, None)));
    }
    redactor.task(&mut task);
    for step in &mut steps {
        redactor.action(&mut step.action);
        step.before.iter_mut().for_each(|page| redactor.page(page));
        step.extracted.iter_mut().for_each(|value| redactor.json(value));
    }
    let secrets = secrets.into_iter().map(|(_, secret)| secret).collect();
    Demonstration { task, steps, secrets, origins, locale, ..Demonstration::default() }
}

fn kind_of_secret(DemonstratedStep { action, before, .. }: &DemonstratedStep) -> Option<SecretKind> {
    match action {
        _ if action.text().is_empty() => None,
        Action { action_type: ActionType::Type, elements, .. } => {
            let field = elements.first()?;
            let words = [&field.name, &field.label, field.attribute("autocomplete"), field.attribute("type")];
            secret_kind(&words.join(" "))
        }
        Action { action_type: ActionType::Dialog, .. } => {
            let prompt = before.as_ref()?.dialog.as_ref().filter(|dialog| dialog.kind == "prompt")?;
            secret_kind(&prompt.message).filter(|_| action.text() != "dismiss")
        }
        _ => None,
    }
}
