//! Reading users' JSON within limits, and writing it briefly.

use serde::de::{DeserializeOwned, IgnoredAny};

use crate::error::{Error, ErrorCode, Result};

/// As deep as serde_json reads.
const MAX_JSON_DEPTH: usize = 127;
/// Once it is read, a value of two bytes takes about a hundred, and an object several hundred.
const MAX_JSON_VALUES: usize = 6_000_000;
const MAX_JSON_OBJECTS: usize = 1_500_000;

/// Reads a user's JSON as `T`, naming the field at fault.
pub fn parse_json<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    // Syntax first: serde_json reports some wrong types, such as a number for an enum, as bad syntax.
    serde_json::from_slice::<IgnoredAny>(json)
        .map_err(|error| Error::invalid(ErrorCode::MalformedJson, format!("not valid JSON: {error}")))?;
    check_shape(json)?;
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(json))
        .map_err(|error| field_error(&error.path().to_string(), &error.inner().to_string()))
}

/// Measures valid JSON without building it.
fn check_shape(json: &[u8]) -> Result<()> {
    let (mut depth, mut deepest, mut values, mut objects) = (0, 0, 0, 0);
    let (mut bytes, mut in_text) = (json.iter(), false);
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => in_text = !in_text,
            _ if in_text => {}
            b',' => values += 1,
            b'[' | b'{' => {
                (depth, values, objects) = (depth + 1, values + 1, objects + usize::from(*byte == b'{'));
                deepest = deepest.max(depth);
            }
            b']' | b'}' => depth -= 1,
            _ => {}
        }
    }
    let refusal = |code, count, unit, limit| {
        Err(Error::invalid(code, format!("the JSON has {count} {unit}; the limit is {limit}")))
    };
    if deepest > MAX_JSON_DEPTH {
        refusal(ErrorCode::InvalidRequest, deepest, "levels", MAX_JSON_DEPTH)
    } else if objects > MAX_JSON_OBJECTS {
        refusal(ErrorCode::BodyTooLarge, objects, "objects", MAX_JSON_OBJECTS)
    } else if values > MAX_JSON_VALUES {
        refusal(ErrorCode::BodyTooLarge, values, "values", MAX_JSON_VALUES)
    } else {
        Ok(())
    }
}

fn field_error(path: &str, cause: &str) -> Error {
    let cause = cause.rsplit_once(" at line ").map_or(cause, |(cause, _)| cause);
    let missing = cause.strip_prefix("missing field `").and_then(|rest| rest.strip_suffix('`'));
    let field = match (path, missing) {
        (".", None) => return Error::invalid(ErrorCode::InvalidRequest, cause),
        (".", Some(name)) => name.to_owned(),
        (_, Some(name)) => format!("{path}.{name}"),
        (_, None) => path.to_owned(),
    };
    Error::invalid(ErrorCode::InvalidRequest, format!("{field}: {cause}")).at(field)
}

/// Keeps stored and served JSON to the fields that say something.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
