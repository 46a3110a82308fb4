//! Reads other tools' recordings, and our own, as demonstrations.
//!
//! Every step is carried over, or named in `left_out` as having no bearing on a replay, or fails the import.

mod chrome;
mod draft;
mod events;
mod secrets;
mod selenium;

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::de::IgnoredAny;

use crate::error::{Error, ErrorCode, Result};
use crate::format::Demonstration;
use crate::json::parse_json;
use draft::Draft;
pub use secrets::{SecretKind, secret_kind};

/// The field that tells the JSON of a [`Demonstration`] from the other forms.
pub const MARKER: &str = "legwork_recording";

const MAX_RECORDINGS: usize = 200;
/// In one recording, as its file counts them.
const MAX_STEPS: usize = 5000;
const MAX_FAULTS_NAMED: usize = 50;

#[derive(Debug, Default)]
pub struct Import {
    pub demonstrations: Vec<Demonstration>,
    /// A sentence for each step that has no bearing on a replay.
    pub left_out: Vec<String>,
}

pub fn read(bytes: &[u8]) -> Result<Import> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        return Err(Error::invalid(ErrorCode::InvalidEncoding, "the file is not UTF-8 text: save it as UTF-8"));
    }
    let json = text.as_bytes();
    parse_json::<IgnoredAny>(json)?;
    let fields: BTreeMap<String, IgnoredAny> = serde_json::from_slice(json).unwrap_or_default();
    let drafts = match [MARKER, "events", "steps", "tests"].map(|field| fields.contains_key(field)) {
        [true, ..] => vec![Draft::of_demonstration(parse_json(json)?)?],
        [_, true, ..] => vec![events::read(parse_json(json)?)?],
        [_, _, true, _] => vec![chrome::read(parse_json(json)?)?],
        [.., true] => selenium::read(&parse_json(json)?)?,
        _ => {
            let forms = "a Chrome Recorder file has `steps`, a Selenium IDE file `tests`, and the event form `events`";
            return Err(Error::invalid(ErrorCode::UnknownFormat, format!("this is no recording: {forms}")));
        }
    };
    gather(drafts)
}

fn gather(drafts: Vec<Draft>) -> Result<Import> {
    let faults = drafts.iter().flat_map(|draft| &draft.faults).unique().collect_vec();
    if !faults.is_empty() {
        let mut named = faults.iter().take(MAX_FAULTS_NAMED).join("; ");
        if faults.len() > MAX_FAULTS_NAMED {
            named += &format!("; and {} more", faults.len() - MAX_FAULTS_NAMED);
        }
        let message = format!("nothing was imported, because these steps cannot be carried over: {named}");
        return Err(Error::invalid(ErrorCode::UnsupportedStep, message));
    }
    let mut import = Import::default();
    for draft in drafts {
        let (demonstration, left_out) = draft.finish()?;
        import.left_out.extend(left_out.into_iter().unique());
        if demonstration.steps.is_empty() {
            import.left_out.push(format!("\"{}\": it does nothing in a browser", demonstration.task));
        } else {
            import.demonstrations.push(demonstration);
        }
    }
    if import.demonstrations.is_empty() {
        return Err(Error::invalid(ErrorCode::EmptyRecording, "the recording holds no action"));
    }
    Ok(import)
}

fn within_limit(count: usize, limit: usize, what: &str) -> Result<()> {
    if count > limit {
        let message = format!("the file has more than {limit} {what}");
        return Err(Error::invalid(ErrorCode::RecordingTooLarge, message));
    }
    Ok(())
}

#[cfg(test)]
mod tests;
