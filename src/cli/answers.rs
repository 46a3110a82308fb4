//! The API's answers, as far as more than one command reads them.
//!
//! Each struct names only the fields that are read, so that a server of another version may add others. Times stay
//! text, since they are only printed.

use std::ops::Deref;

use legwork_jobs::{Kind, Status};
use serde::de::{DeserializeOwned, Error as _, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value, json};
use uuid::Uuid;

use crate::runs::{RunDriver, RunStatus};
use crate::workflow::error::ErrorCode;

/// An answer read as a `T`, together with its whole JSON, which is what `--json` prints.
pub struct Answer<T = IgnoredAny> {
    typed: T,
    json: Value,
}

impl<T: DeserializeOwned> Answer<T> {
    pub fn new(json: Value) -> serde_json::Result<Self> {
        Ok(Self { typed: T::deserialize(&json)?, json })
    }
}

impl<T> Answer<T> {
    /// Adds a field to the JSON, or replaces one.
    pub fn set(&mut self, field: &str, value: impl Serialize) {
        if let Value::Object(fields) = &mut self.json {
            fields.insert(field.to_owned(), json!(value));
        }
    }
}

impl<T> Deref for Answer<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.typed
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Answer<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(Value::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

impl<T> Serialize for Answer<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}

/// A list's item that is only printed, in a table whose columns are named after its fields.
pub type Row = Map<String, Value>;

#[derive(Serialize, Deserialize)]
pub struct Page<T = Row> {
    pub items: Vec<T>,
    pub next_cursor: Option<String>,
}

/// Anything of which only the id is needed.
#[derive(Deserialize)]
pub struct Identified {
    pub id: Uuid,
}

/// Signs a member in to the console.
#[derive(Deserialize)]
pub struct Ticket {
    pub ticket: String,
}

#[derive(Deserialize)]
pub struct Run {
    pub status: RunStatus,
    pub driver: Option<RunDriver>,
    pub synthesis_job_id: Option<Uuid>,
    pub model_calls: u32,
    pub output: Map<String, Value>,
    pub outcome: Option<String>,
    pub error: Option<Failure>,
    pub last_error: Option<Failure>,
    pub ended_at: Option<String>,
}

#[derive(Deserialize)]
pub struct Failure {
    /// As the server wrote it, so that a code that this version lacks is still printed.
    code: String,
    pub message: String,
}

impl Failure {
    pub fn code(&self) -> ErrorCode {
        self.code.parse().unwrap_or_default()
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} ({})", self.message, self.code)
    }
}

/// A job whose result is an `R`.
#[derive(Deserialize)]
pub struct Job<R = Value> {
    pub id: Uuid,
    pub kind: Kind,
    pub status: Status,
    pub attempts: i32,
    pub max_attempts: i32,
    pub run_at: String,
    pub created_at: String,
    pub wrote_at_step: Option<i32>,
    pub payload: Option<Value>,
    pub errors: Vec<AttemptError>,
    pub result: Option<R>,
}

#[derive(Deserialize)]
pub struct AttemptError {
    pub attempt: i32,
    pub at: String,
    pub message: String,
}

/// The result of a synthesis job. The default stands for a job that has none yet.
#[derive(Default, Deserialize)]
pub struct Learned {
    pub workflow_id: Option<Uuid>,
    pub name: Option<String>,
    pub instruction: Option<String>,
    pub doubts: Option<Vec<Answer<Doubt>>>,
}

impl Learned {
    /// A line for each thing that learning was unsure of.
    pub fn doubt_lines(&self) -> String {
        self.doubts.iter().flatten().map(|doubt| format!("\nCheck: {}", doubt.message)).collect()
    }
}

#[derive(Deserialize)]
pub struct Doubt {
    message: String,
}

/// A version that has been replaced, with the change that replaced it.
#[derive(Deserialize)]
pub struct Version {
    pub version_number: i32,
    pub created_at: String,
    pub changed_by_name: Option<String>,
    pub change_summary: String,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_this_version_does_not_know_is_still_printed() {
        let sent = r#"{"hint":1,"message":"It broke","code":"from_a_later_release"}"#;
        let failure: Answer<Failure> = serde_json::from_str(sent).unwrap();
        assert_eq!(failure.code(), ErrorCode::Unknown);
        assert_eq!(failure.to_string(), "It broke (from_a_later_release)");
        assert_eq!(serde_json::to_string(&failure).unwrap(), sent);
    }
}
