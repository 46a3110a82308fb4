//! Rewrites the OpenAPI document into forms from which generators make good clients. Each schema still accepts the
//! same JSON.

use heck::ToPascalCase;
use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::idempotency;
use super::payload::MAX_WAIT_SECONDS;
use crate::paging::MAX_LIMIT;

/// Parameters that mean the same on every route.
const COMMON_PARAMETERS: [(&str, &str); 5] = [
    ("wait", "Holds the answer for up to this many seconds (at most 60), until the work has ended or waits for you."),
    ("limit", "The most items in the answer."),
    ("cursor", "The `next_cursor` of the page before."),
    ("If-Match", "The workflow's `ETag`. If the workflow has changed since, the answer is 412 and nothing changes."),
    (idempotency::HEADER, idempotency::DESCRIPTION),
];

pub(super) fn schemas(schemas: &mut Map<String, Value>) {
    let mut variants = Map::new();
    for (name, schema) in schemas.iter_mut() {
        join_enum(schema);
        name_variants(name, schema, &mut variants);
    }
    schemas.append(&mut variants);
}

/// schemars splits an enum whose names have descriptions, and a generator would make a type of each part.
fn join_enum(schema: &mut Value) {
    let Some(parts) = schema["oneOf"].as_array().filter(|parts| parts.iter().all(|part| part["enum"].is_array()))
    else {
        return;
    };
    let names = parts.iter().filter_map(|part| part["enum"].as_array()).flatten().collect_vec();
    let meanings = parts
        .iter()
        .filter_map(|part| Some(format!("`{}`: {}", part["enum"][0].as_str()?, part["description"].as_str()?)));
    let description = schema["description"].as_str().map(str::to_owned).into_iter().chain(meanings).join("\n\n");
    *schema = json!({"type": "string", "enum": names, "description": description});
}

/// Each `{"variant": {...}}` of a union becomes a schema of its own, named after the variant.
fn name_variants(union: &str, schema: &mut Value, named: &mut Map<String, Value>) {
    for variant in schema.get_mut("oneOf").and_then(Value::as_array_mut).into_iter().flatten() {
        let Some([Value::String(tag)]) = variant["required"].as_array().map(Vec::as_slice) else { continue };
        let name = format!("{union}{}", tag.to_pascal_case());
        let reference = json!({"$ref": format!("#/components/schemas/{name}")});
        named.insert(name, std::mem::replace(variant, reference));
    }
}

pub(super) fn operations(document: &mut Value) {
    let paths = document["paths"].as_object_mut().into_iter().flat_map(|paths| paths.values_mut());
    for operation in paths.filter_map(Value::as_object_mut).flat_map(|path| path.values_mut()) {
        operation
            .get_mut("parameters")
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten()
            .for_each(complete_parameter);
        // poem-openapi calls a stream of events an array, which a client would try to read as JSON.
        if let Some(events) = operation.pointer_mut("/responses/200/content/text~1event-stream/schema") {
            *events = json!({"description": "Server-sent events, each with JSON as its data."});
        }
    }
}

fn complete_parameter(parameter: &mut Value) {
    // poem-openapi names a parameter after the route's argument.
    if parameter["schema"]["title"] == idempotency::HEADER {
        parameter["name"] = json!(idempotency::HEADER);
    }
    if parameter["description"].is_null()
        && let Some((_, description)) = COMMON_PARAMETERS.iter().find(|(name, _)| parameter["name"] == *name)
    {
        parameter["description"] = json!(description);
    }
    let (least, most) = match parameter["name"].as_str() {
        Some("limit") => (1, json!(MAX_LIMIT)),
        Some("wait") => (0, json!(MAX_WAIT_SECONDS)),
        _ => return,
    };
    (parameter["schema"]["minimum"], parameter["schema"]["maximum"]) = (json!(least), most);
}
