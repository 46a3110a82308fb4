//! Each workflow that the caller may run, as a tool.

use std::time::Duration;

use rmcp::model::{CallToolResult, JsonObject, Tool, ToolAnnotations, object};
use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;
use uuid::Uuid;

use super::{Tools, answer};
use crate::catalog::{self, Filter, Visibility};
use crate::error::{Error, Result};
use crate::paging::{Page, PageRequest};
use crate::runs::NewInvocation;
use crate::workflow::{Definition, Parameter, ParameterType};

const LONGEST_ARGUMENT_NAME: usize = 64;
const TOOLS_PER_PAGE: i64 = 100;
/// Under the minute after which clients give up; an agent that hears nothing would start the run again.
pub(super) const PATIENCE: Duration = Duration::from_secs(50);

impl Tools {
    pub(super) async fn workflow_tools(&self, cursor: Option<String>) -> Result<Page<Tool>> {
        let usable = Filter { enabled: Some(true), visibility: Some(Visibility::Approved), ..Filter::default() };
        let request = PageRequest::new(Some(TOOLS_PER_PAGE), cursor)?;
        let page = catalog::list(&mut self.app.db.begin(self.tenant).await?, &usable, request).await?;
        let items = page.items.iter().map(|workflow| tool(&workflow.definition)).collect();
        Ok(Page { items, next_cursor: page.next_cursor })
    }

    pub(super) async fn replay(&self, name: &str, mut invocation: NewInvocation) -> Result<CallToolResult> {
        let mut tx = self.app.db.begin(self.tenant).await?;
        let named = Filter { name: Some(name.to_owned()), ..Filter::default() };
        let found = catalog::list(&mut tx, &named, PageRequest { limit: 1, after: None }).await?.items.pop();
        let workflow = found.ok_or_else(|| Error::not_found(&format!("workflow: `{name}`")))?;
        for parameter in &workflow.definition.parameters {
            if let Some(value) = invocation.params.remove(&argument_name(parameter)) {
                invocation.params.insert(parameter.name.clone(), value);
            }
        }
        let run_id = self.app.runs.replay(&mut tx, workflow.id, invocation).await?;
        tx.commit().await?;
        self.wait(run_id).await
    }

    pub(super) async fn wait(&self, run_id: Uuid) -> Result<CallToolResult> {
        self.app.runs.wait(self.tenant, run_id, PATIENCE).await.map(answer::of_run)
    }
}

pub(super) fn tool(definition: &Definition) -> Tool {
    let purposes = [&definition.skill_prompt, &definition.description, &definition.instruction];
    let purpose = purposes.into_iter().flatten().find(|text| !text.trim().is_empty()).unwrap_or(&definition.name);
    // A stored secret fills its parameter on the server, so no model sees it.
    let arguments = || definition.parameters.iter().filter(|parameter| parameter.secret_name.is_none());
    let property = |parameter: &Parameter| {
        let (name, mut schema) = (argument_name(parameter), schema(parameter));
        if name != parameter.name {
            schema["title"] = json!(parameter.name);
        }
        (name, schema)
    };
    let properties: JsonObject = arguments().map(property).collect();
    let required: Vec<_> = arguments().filter(|it| it.required && it.default.is_none()).map(argument_name).collect();
    let input =
        json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false});
    let mut tool = Tool::new(definition.name.clone(), purpose.clone(), object(input))
        .with_annotations(ToolAnnotations::new().read_only(definition.only_reads()));
    tool.title.clone_from(&definition.display_name);
    tool
}

/// Anthropic refuses a client's whole list of tools for one name that is long or not plain ASCII.
fn argument_name(Parameter { name, .. }: &Parameter) -> String {
    let is_plain = |letter: &char| letter.is_ascii_alphanumeric() || "_.-".contains(*letter);
    if name.len() <= LONGEST_ARGUMENT_NAME && name.chars().all(|letter| is_plain(&letter)) {
        return name.clone();
    }
    let plain: String = name.nfkd().filter(is_plain).take(LONGEST_ARGUMENT_NAME / 2).collect();
    format!("{plain}_{:08x}", Uuid::new_v5(&Uuid::NAMESPACE_OID, name.as_bytes()).as_fields().0)
}

fn schema(parameter: &Parameter) -> Value {
    let mut text = json!({"type": "string"});
    if let Some(pattern) = &parameter.pattern {
        text["pattern"] = json!(pattern);
    }
    let described = |mut text: Value, description: &str| {
        text["description"] = json!(description);
        text
    };
    match parameter.kind {
        ParameterType::String => text,
        ParameterType::Number => json!({"type": "number"}),
        ParameterType::Integer => json!({"type": "integer"}),
        ParameterType::Boolean => json!({"type": "boolean"}),
        ParameterType::Date => described(text, "A date, such as 1990-12-31."),
        ParameterType::Time => described(text, "A time, such as 15:15."),
        ParameterType::File => described(text, "The id of a file that Legwork has stored."),
        ParameterType::List => json!({"type": "array", "items": text}),
        ParameterType::Records => {
            let fields = parameter.fields.iter();
            let properties: Value = fields.clone().map(|field| (&field.name, schema(&field.into()))).collect();
            let required: Value = fields.filter(|field| field.required).map(|field| field.name.as_str()).collect();
            json!({"type": "array", "items": {"type": "object", "properties": properties, "required": required}})
        }
    }
}
