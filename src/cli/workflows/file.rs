//! A workflow as a file: its definition alone, which any organization can import.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use serde_json::{Map, Value, json};

use super::{WORKFLOWS, words};
use crate::cli::client::Client;
use crate::workflow::Definition;
use crate::workflow::json::parse_json;

/// Room for the largest body that the API takes, indented and in UTF-16.
const MAX_FILE_MIB: u64 = 32;

pub async fn export(client: &Client, path: &str, output: Option<&Path>) -> anyhow::Result<()> {
    let definition: Definition = client.get(path).await?;
    let text = serde_json::to_string_pretty(&definition)? + "\n";
    let Some(output) = output else { return Ok(std::io::stdout().write_all(text.as_bytes())?) };
    std::fs::write(output, text).with_context(|| format!("cannot write {}", output.display()))?;
    client.say(&json!({"name": definition.name, "file": output}), format!("Wrote {}", output.display()))
}

pub async fn import(client: &Client, file: &Path, name: Option<String>, scope: Option<String>) -> anyhow::Result<()> {
    let mut workflow = read(file).with_context(|| format!("cannot import {}", file.display()))?;
    for (field, given) in [("name", name), ("scope", scope)] {
        workflow.extend(given.map(|value| (field.to_owned(), value.into())));
    }
    client.show(&client.post(WORKFLOWS, &workflow).await?, words::state)
}

fn read(file: &Path) -> anyhow::Result<Map<String, Value>> {
    let source: Box<dyn Read> = if file == "-" { Box::new(std::io::stdin()) } else { Box::new(File::open(file)?) };
    let mut bytes = Vec::new();
    let size = source.take((MAX_FILE_MIB << 20) + 1).read_to_end(&mut bytes)? as u64;
    ensure!(size <= MAX_FILE_MIB << 20, "it is over the limit of {MAX_FILE_MIB} MiB");
    let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!damaged, "it is not UTF-8 text; save it as UTF-8");
    Ok(parse_json(text.as_bytes())?)
}
