mod damage;
mod files;
mod hidden;
mod values;

use serde_json::{Value, json};

use crate::error::Result;
use crate::spreadsheet::{self, HiddenRows, Options};

/// What each row gives a workflow whose one parameter is `v`, or why it cannot run.
fn read_with(file: &[u8], mut parameter: Value, hidden_rows: Option<HiddenRows>) -> Result<Vec<String>> {
    parameter["name"] = "v".into();
    let workflow = serde_json::from_value(json!({"name": "one", "parameters": [parameter], "actions": []})).unwrap();
    let rows = spreadsheet::read(file, &workflow, &Options { hidden_rows, ..Options::default() })?.rows.into_iter();
    Ok(rows.map(|row| row.params().map_or_else(|why| why, |params| params["v"].as_str().unwrap().to_owned())).collect())
}

fn read_as(kind: &str, file: &[u8]) -> Vec<String> {
    read_with(file, json!({"type": kind}), None).unwrap()
}

fn refusal(file: &[u8]) -> String {
    read_with(file, json!({}), None).unwrap_err().message
}
