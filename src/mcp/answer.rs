//! What a tool call answers.

use rmcp::ErrorData;
use rmcp::model::CallToolResult;
use serde_json::{Map, Value, json};

use crate::error::Error;
use crate::runs::{Run, RunStatus};

/// The parts of a run that an agent acts on. What went wrong, in the run or its last action, makes it an error.
pub(super) fn of_run(run: Run) -> CallToolResult {
    let next = match run.status {
        RunStatus::Queued | RunStatus::Running => {
            Some("The run has not ended. Do not start it again: call legwork-wait with its run_id.")
        }
        RunStatus::NeedsReview => {
            Some("The run may have changed something. Do not start it again: a person must check the site.")
        }
        _ => None,
    };
    let went_wrong = run.last_error.is_some() || (run.status.has_ended() && run.status != RunStatus::Succeeded);
    let mut answer = json!({"run_id": run.id, "status": run.status, "outcome": run.outcome, "output": run.output});
    let occasional = [
        ("error", json!(run.error.or(run.last_error))),
        ("downloads", json!(Some(run.downloads).filter(|files| !files.is_empty()))),
        ("observation", json!(run.observation)),
        ("next", json!(next)),
    ];
    for (name, value) in occasional.into_iter().filter(|(_, value)| !value.is_null()) {
        answer[name] = value;
    }
    if went_wrong { CallToolResult::structured_error(answer) } else { CallToolResult::structured(answer) }
}

/// A refusal that the agent's model gets to read, so that it can correct its call.
pub(super) fn tool_error(error: Error) -> CallToolResult {
    CallToolResult::structured_error(json!({"error": reported(&error)}))
}

pub(super) fn protocol_error(error: Error) -> ErrorData {
    let data = Some(Value::Object(reported(&error)));
    match error.is_transient() {
        true => ErrorData::internal_error(error.message, data),
        false => ErrorData::invalid_params(error.message, data),
    }
}

fn reported(error: &Error) -> Map<String, Value> {
    if error.is_transient() {
        tracing::error!(error = error.report(), "the MCP request failed");
    }
    let fields = [
        ("code", Some(error.code.as_str())),
        ("message", Some(error.message.as_str())),
        ("field", error.field.as_deref()),
    ];
    fields.into_iter().filter_map(|(name, text)| Some((name.to_owned(), text?.into()))).collect()
}
