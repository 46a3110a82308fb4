//! The one error that an operation returns, whichever face called it.

use serde::de::{DeserializeOwned, IgnoredAny};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// As deep as serde_json reads.
const MAX_JSON_DEPTH: usize = 127;
/// Once it is read, a value of two bytes takes about a hundred, and an object several hundred.
const MAX_JSON_VALUES: usize = 6_000_000;
const MAX_JSON_OBJECTS: usize = 1_500_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    Malformed,
    Unauthenticated,
    Forbidden,
    NotFound,
    Conflict,
    Stale,
    TooLarge,
    UnsupportedMedia,
    Invalid,
    TooMany,
    Internal,
    Unavailable,
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub kind: ErrorKind,
    /// Stable, for programs to branch on.
    pub code: &'static str,
    /// For the client. Names the cause.
    pub message: String,
    /// The path of the request field at fault, such as `actions[2].target`.
    pub field: Option<String>,
    /// For the log alone.
    #[source]
    pub source: Option<anyhow::Error>,
}

impl Error {
    pub fn new(kind: ErrorKind, code: &'static str, message: impl Into<String>) -> Self {
        Self { kind, code, message: message.into(), field: None, source: None }
    }

    pub fn invalid(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, code, message)
    }

    pub fn conflict(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Conflict, code, message)
    }

    pub fn unavailable(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unavailable, code, message)
    }

    pub fn forbidden(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Forbidden, "forbidden", message)
    }

    pub fn not_found(what: &str) -> Self {
        Self::new(ErrorKind::NotFound, "not_found", format!("no such {what}"))
    }

    pub fn internal(source: impl Into<anyhow::Error>) -> Self {
        Self::new(ErrorKind::Internal, "internal", "internal error; the server's log has the cause").because(source)
    }

    pub fn at(self, field: impl Into<String>) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    pub fn because(self, source: impl Into<anyhow::Error>) -> Self {
        Self { source: Some(source.into()), ..self }
    }

    /// Whether the same call may succeed later.
    pub fn is_transient(&self) -> bool {
        matches!(self.kind, ErrorKind::Unavailable | ErrorKind::Internal | ErrorKind::TooMany)
    }

    /// The message followed by its causes, for the log.
    pub fn report(&self) -> String {
        match &self.source {
            Some(source) => format!("{}: {source:#}", self.message),
            None => self.message.clone(),
        }
    }
}

impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        Self::internal(error)
    }
}

/// Reads a user's JSON as `T`, naming the field at fault.
pub fn parse_json<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    // Syntax first: serde_json reports some wrong types, such as a number for an enum, as bad syntax.
    serde_json::from_slice::<IgnoredAny>(json)
        .map_err(|error| Error::new(ErrorKind::Malformed, "malformed_json", format!("not valid JSON: {error}")))?;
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
    let refusal = |kind, code, count, unit, limit| {
        Err(Error::new(kind, code, format!("the JSON has {count} {unit}; the limit is {limit}")))
    };
    if deepest > MAX_JSON_DEPTH {
        refusal(ErrorKind::Invalid, "invalid_request", deepest, "levels", MAX_JSON_DEPTH)
    } else if objects > MAX_JSON_OBJECTS {
        refusal(ErrorKind::TooLarge, "body_too_large", objects, "objects", MAX_JSON_OBJECTS)
    } else if values > MAX_JSON_VALUES {
        refusal(ErrorKind::TooLarge, "body_too_large", values, "values", MAX_JSON_VALUES)
    } else {
        Ok(())
    }
}

fn field_error(path: &str, cause: &str) -> Error {
    let cause = cause.rsplit_once(" at line ").map_or(cause, |(cause, _)| cause);
    let missing = cause.strip_prefix("missing field `").and_then(|rest| rest.strip_suffix('`'));
    let field = match (path, missing) {
        (".", None) => return Error::invalid("invalid_request", cause),
        (".", Some(name)) => name.to_owned(),
        (_, Some(name)) => format!("{path}.{name}"),
        (_, None) => path.to_owned(),
    };
    Error::invalid("invalid_request", format!("{field}: {cause}")).at(field)
}
