//! The workflow core and the service's pure modules, built without the rest of it, and what the targets share.

#[path = "../../../src/error.rs"]
pub mod error;
#[path = "../../../src/spreadsheet/mod.rs"]
pub mod spreadsheet;

#[path = "../../../src/model"]
pub mod model {
    #[path = "agent/reply.rs"]
    pub mod reply;
    pub mod text;
}

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

pub use legwork_workflow as workflow;
use serde_json::{Value, json};

use crate::workflow::error::{Error, ErrorCode};
use crate::workflow::{ActionValue, Definition, Values, validation};

/// Stands between the texts of one input.
const SEPARATOR: &str = "\n~\n";

/// With `STRETCH` set, a few bytes of the input are repeated to the longest text allowed, so that a slow path times out.
pub fn stretched(input: &[u8]) -> Vec<u8> {
    static STRETCH: LazyLock<bool> = LazyLock::new(|| std::env::var_os("STRETCH").is_some());
    if !*STRETCH || input.is_empty() {
        return input.to_vec();
    }
    let mut hasher = DefaultHasher::new();
    input.hash(&mut hasher);
    let choice = hasher.finish() as usize;
    let start = choice % input.len();
    let part = &input[start..input.len().min(start + 1 + (choice >> 32) % 12)];
    let times = validation::MAX_TEXT_CHARS.saturating_sub(input.len()) / part.len();
    [&input[..start], &part.repeat(times), &input[start..]].concat()
}

/// The input's texts; those that it lacks are empty.
pub fn texts<const N: usize>(input: &[u8]) -> [String; N] {
    let input = stretched(input);
    let whole = String::from_utf8_lossy(&input);
    let mut parts = whole.splitn(N, SEPARATOR);
    std::array::from_fn(|_| parts.next().unwrap_or_default().to_owned())
}

/// The value of the slot `{{a}}`.
pub fn given(value: &str) -> Values {
    Values::from([("a".to_owned(), ActionValue::Text(value.to_owned()))])
}

/// A workflow with a parameter of each kind that is read in a way of its own.
pub fn sample_workflow() -> Definition {
    let typed = |value: &str| json!({"action_type": "type", "target": "#field", "value": value});
    let optional = |name: &str, kind: &str, pattern: Value| json!({"name": name, "type": kind, "pattern": pattern, "required": false, "secret": name == "pin"});
    let parameters = [
        optional("a", "string", Value::Null),
        optional("zip", "string", r"^\d{5}$".into()),
        optional("day", "date", Value::Null),
        optional("amount", "number", Value::Null),
        optional("items", "list", Value::Null),
        optional("pin", "string", Value::Null),
    ];
    let actions = ["{{a}} {{zip}} {{amount}} {{items}} {{pin}}", "{{day|%m/%d/%Y}}"].map(typed);
    serde_json::from_value(json!({"name": "sample", "parameters": parameters, "actions": actions})).unwrap()
}

/// Bad input is the sender's fault, and says why.
pub fn assert_is_refusal(error: &Error) {
    assert!(error.code != ErrorCode::Internal && !error.message.is_empty(), "{error:?}");
}

/// What holds for the rows of any file.
pub fn check_rows(file: &[u8]) {
    let definition = sample_workflow();
    let table = match spreadsheet::read(file, &definition, &Default::default()) {
        Ok(table) => table,
        Err(error) => return assert!(!error.is_transient() && !error.message.is_empty(), "{error:?}"),
    };
    let secret_column = table.columns.iter().position(|column| column == "pin");
    assert!(table.rows.is_sorted_by(|one, next| one.number < next.number), "rows are out of order");
    for row in &table.rows {
        assert_eq!(row.cells.len(), table.columns.len());
        assert!(secret_column.is_none_or(|column| row.cells[column].is_empty()), "a secret is kept in its cell");
        if let Ok(params) = &row.params() {
            workflow::template::expand(&definition, &validation::bind(&definition, params).unwrap()).unwrap();
        }
    }
}
