//! Asks which of a few elements a refused step meant.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::text::{FENCE_RULE, element_id, fenced, object_schema, one_line};
use super::{Model, ModelError, Prompt, Usage};
use crate::workflow::NodeId;

const INSTRUCTIONS: &str = "A saved browser workflow cannot find an element, perhaps because the page was redesigned. \
    Pick the candidate that is the same control, with the same purpose and for the same record. A wrong pick does \
    harm and no pick does none, so give null unless you are sure. Reply in JSON: {\"element_id\": 4} or \
    {\"element_id\": null}.";
const MAX_DESCRIPTION: usize = 400;

pub(super) static SCHEMA: LazyLock<Value> =
    LazyLock::new(|| object_schema(json!({"element_id": {"type": ["integer", "null"]}})));

#[derive(Deserialize)]
struct Picked {
    #[serde(default)]
    element_id: Value,
}

/// One of the candidates, or `None` when the model abstains or names something else.
pub async fn pick(
    model: &Model,
    expected: &str,
    candidates: &[(NodeId, String)],
    usage: &mut Usage,
) -> Result<Option<NodeId>, ModelError> {
    if candidates.is_empty() {
        return Ok(None);
    }
    let lines = candidates
        .iter()
        .map(|(id, description)| format!("[{id}] {}", one_line(description, MAX_DESCRIPTION)))
        .join("\n");
    let data = format!("Expected: {}\nCandidates:\n{lines}", one_line(expected, MAX_DESCRIPTION));
    let prompt =
        Prompt { system: format!("{INSTRUCTIONS}\n{FENCE_RULE}"), user: fenced(&data), image: None, schema: &SCHEMA };
    let picked: Picked = model.ask(prompt, usage).await?;
    Ok(element_id(&picked.element_id).filter(|picked| candidates.iter().any(|(id, _)| id == picked)))
}
