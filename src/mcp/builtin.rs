//! The tools that every caller has. Their names hold a hyphen, which no workflow's name can.

use legwork_jobs::Status;
use rmcp::model::{CallToolResult, JsonObject, Tool, ToolAnnotations, object};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use uuid::Uuid;

use super::workflows::{self, PATIENCE};
use super::{Tools, answer};
use crate::app::App;
use crate::catalog::{self, Visibility};
use crate::error::{Error, ErrorCode, Result};
use crate::runs::{CallerAction, DriverChoice, NewInvocation, NewRun, RunStatus};
use crate::search::SearchRequest;
use crate::workflow::ActionType;
use crate::workflow::json::parse_json;

const ACT: &str = "Do one action in a run that legwork-start began, and see the page after it. Name the element by \
    its element_id in the latest observation. `value` is: for navigate the URL; for type the text, where {{name}} \
    stands for a stored secret; for select the option's label; for press a key such as Enter; for scroll up, down, top \
    or bottom; for drag the element_id to drop on; for upload a file's id; for dialog accept, dismiss or the answer; \
    for switch_tab the tab's number; for extract the name under which the element's text or table goes into the \
    output; for assert and wait the text to see; for finish the answer, if any. An action that fails leaves the run waiting for another.";

#[derive(Clone, Copy, strum::Display, strum::EnumString, strum::VariantArray)]
pub(super) enum Builtin {
    #[strum(serialize = "legwork-search")]
    Search,
    #[strum(serialize = "legwork-invoke")]
    Invoke,
    #[strum(serialize = "legwork-start")]
    Start,
    #[strum(serialize = "legwork-act")]
    Act,
    #[strum(serialize = "legwork-save")]
    Save,
    #[strum(serialize = "legwork-wait")]
    Wait,
    #[strum(serialize = "legwork-cancel")]
    Cancel,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Invoke {
    /// The workflow's name.
    name: String,
    /// As its `inputSchema` describes them.
    #[serde(default)]
    params: JsonObject,
    /// Replaces its start page.
    url: Option<String>,
    /// Stop at the first write, and show it in place of sending it.
    trial: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Start {
    /// The task with its values, such as "Look up customer C-1001". The values become the workflow's parameters.
    task: String,
    /// The page to start at.
    url: String,
}

#[derive(Deserialize, JsonSchema)]
struct Act {
    run_id: Uuid,
    #[serde(flatten)]
    action: CallerAction,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OfRun {
    run_id: Uuid,
}

impl Builtin {
    pub fn tool(self) -> Tool {
        let (input, description) = match self {
            Self::Search => (input::<SearchRequest>(), "Find saved workflows by what they do, best first."),
            Self::Invoke => (
                input::<Invoke>(),
                "Replay a saved workflow by name: one that is not among your tools yet, or from another start page.",
            ),
            Self::Start => (
                input::<Start>(),
                "Open a page in a fresh browser, to do a task step by step with legwork-act. \
                 The observation has a line for each element, starting with its [element_id].",
            ),
            Self::Act => (input::<Act>(), ACT),
            Self::Save => (
                input::<OfRun>(),
                "Finish a run whose task is done, and save it as a workflow that replays with other values.",
            ),
            Self::Wait => (input::<OfRun>(), "Wait until a run has ended or takes an action, and see it."),
            Self::Cancel => (input::<OfRun>(), "Give a run up, and close its browser."),
        };
        Tool::new(self.to_string(), description, input)
            .with_annotations(ToolAnnotations::new().read_only(matches!(self, Self::Search | Self::Wait)))
    }
}

/// Without references or formats such as `uint32`, which some clients and model providers refuse.
fn input<T: JsonSchema>() -> JsonObject {
    let without_formats = RecursiveTransform(|schema: &mut Schema| drop(schema.remove("format")));
    let mut settings = SchemaSettings::draft2020_12().with_transform(without_formats);
    (settings.inline_subschemas, settings.meta_schema) = (true, None);
    let mut schema = object(settings.into_generator().into_root_schema_for::<T>().to_value());
    schema.retain(|keyword, _| !matches!(keyword.as_str(), "title" | "examples"));
    schema
}

fn read<T: DeserializeOwned>(arguments: JsonObject) -> Result<T> {
    Ok(parse_json(Value::Object(arguments).to_string().as_bytes())?)
}

impl Tools {
    pub(super) async fn call_builtin(&self, builtin: Builtin, arguments: JsonObject) -> Result<CallToolResult> {
        match builtin {
            Builtin::Search => self.search(read(arguments)?).await,
            Builtin::Invoke => {
                let Invoke { name, params, url, trial } = read(arguments)?;
                self.replay(&name, NewInvocation { params, url, trial, ..NewInvocation::default() }).await
            }
            Builtin::Start => self.start(read(arguments)?).await,
            Builtin::Act => {
                let Act { run_id, action } = read(arguments)?;
                self.app.runs.act(self.tenant, run_id, action).await.map(answer::of_run)
            }
            Builtin::Save => self.save(read::<OfRun>(arguments)?.run_id).await,
            Builtin::Wait => self.wait(read::<OfRun>(arguments)?.run_id).await,
            Builtin::Cancel => {
                let run = self.app.runs.cancel(self.tenant, read::<OfRun>(arguments)?.run_id).await?;
                Ok(CallToolResult::structured(json!({"run_id": run.id, "status": run.status})))
            }
        }
    }

    async fn search(&self, request: SearchRequest) -> Result<CallToolResult> {
        let hits = self.app.search.workflows(&self.app.db, self.tenant, request).await?;
        let ids: Vec<Uuid> = hits.items.iter().map(|(id, _)| *id).collect();
        let found = catalog::find_many(&mut self.app.db.begin(self.tenant).await?, &ids).await?;
        let usable = found.iter().filter(|workflow| workflow.enabled && workflow.visibility == Visibility::Approved);
        let tools: Vec<_> = usable.map(|workflow| workflows::tool(&workflow.definition)).collect();
        Ok(CallToolResult::structured(json!({"workflows": tools})))
    }

    async fn start(&self, Start { task, url }: Start) -> Result<CallToolResult> {
        let new = NewRun { task, url, driver: Some(DriverChoice::Caller), ..NewRun::default() };
        let run_id = self.app.db.change(self.tenant, async |tx| self.app.runs.submit(tx, new).await).await?;
        self.wait(run_id).await
    }

    async fn save(&self, run_id: Uuid) -> Result<CallToolResult> {
        let App { runs, db, .. } = &*self.app;
        if runs.find(self.tenant, run_id).await?.status == RunStatus::Waiting {
            let finish = CallerAction { action_type: ActionType::Finish, ..CallerAction::default() };
            runs.act(self.tenant, run_id, finish).await?;
        }
        let synthesis = legwork_jobs::Synthesis { run_id, save: true, ..Default::default() };
        let job_id = db.change(self.tenant, async |tx| runs.request_synthesis(tx, synthesis).await).await?;
        let job = crate::jobs::wait_for(&self.app.db, &self.app.signals, self.tenant, job_id, PATIENCE).await?;
        match (job.status, job.result) {
            (Status::Succeeded, Some(definition)) => {
                let doubts = definition["doubts"].clone();
                let tool = workflows::tool(&serde_json::from_value(definition).map_err(Error::internal)?);
                Ok(CallToolResult::structured(json!({"workflow": tool, "doubts": doubts})))
            }
            (Status::Failed | Status::Cancelled, _) => {
                let cause = job.errors.last().map_or("its job was cancelled", |error| error.message.as_str());
                Err(Error::invalid(ErrorCode::SynthesisFailed, format!("no workflow was saved: {cause}")))
            }
            _ => {
                Err(Error::conflict(ErrorCode::NotSavedYet, format!("job {job_id} will save it; do not save it again")))
            }
        }
    }
}
