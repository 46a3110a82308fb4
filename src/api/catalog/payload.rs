//! How a workflow travels: its body and filters on the way in, and its `ETag` both ways.

use poem::http::header::ETAG;
use poem::{Request, RequestBody};
use poem_openapi::param::Header;
use poem_openapi::payload::Response;
use poem_openapi::registry::{MetaRequest, Registry};
use poem_openapi::{ApiExtractor, ApiExtractorType, ExtractParamOptions};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::api::prelude::*;
use crate::catalog::{Filter, Placement, Scope, Subject, Visibility, Workflow};
use crate::error::Error;
use crate::workflow::Definition;
use crate::workflow::json::parse_json;

/// A workflow to create. Other fields are ignored, so a proposal, or a workflow as it was read, can be sent as it is.
#[derive(Deserialize, JsonSchema)]
#[schemars(example = serde_json::json!({
    "name": "look_up_customer",
    "parameters": [{"name": "customer_id"}],
    "actions": [
        {"action_type": "navigate", "value": "https://portal.example/"},
        {"action_type": "type", "target": "#customer", "value": "{{customer_id}}"},
        {"action_type": "click", "target": "text/Look up"},
        {"action_type": "extract", "target": "#balance", "value": "balance"},
    ],
}))]
pub struct NewWorkflow {
    #[serde(flatten)]
    pub definition: Definition,
    #[serde(flatten)]
    pub placement: Placement,
}

/// Each half is read by itself, because an error inside a flattened field has lost its path.
impl<'a> ApiExtractor<'a> for NewWorkflow {
    const TYPES: &'static [ApiExtractorType] = &[ApiExtractorType::RequestObject];
    type ParamType = ();
    type ParamRawType = ();

    fn register(registry: &mut Registry) {
        <Json<Self> as ApiExtractor>::register(registry);
    }

    fn request_meta() -> Option<MetaRequest> {
        Json::<Self>::request_meta()
    }

    async fn from_request(
        request: &'a Request,
        body: &mut RequestBody,
        options: ExtractParamOptions<()>,
    ) -> poem::Result<Self> {
        let Body(fields) = Json::<Map<String, Value>>::from_request(request, body, options).await?;
        let json = Value::Object(fields).to_string();
        let json = json.as_bytes();
        Ok(Self {
            definition: parse_json(json).map_err(Error::from)?,
            placement: parse_json(json).map_err(Error::from)?,
        })
    }
}

/// A workflow with its `ETag`.
pub type Tagged<const STATUS: u16 = 200> = Response<Body<Workflow, STATUS>>;

pub fn tagged<const STATUS: u16>(workflow: Workflow) -> Tagged<STATUS> {
    let etag = format!("\"{}\"", workflow.revision);
    Response::new(Body(workflow)).header(ETAG, etag)
}

/// A proxy that compresses answers marks their tags weak, and they still name the revision.
pub fn subject(id: Path<Uuid>, if_match: Header<Option<String>>) -> Subject {
    let revision = |tag: &str| tag.trim().trim_start_matches("W/").trim_matches('"').parse().ok();
    let tags = if_match.0.filter(|tags| tags.trim() != "*");
    Subject { id: id.0, revisions: tags.map(|tags| tags.split(',').filter_map(revision).collect()) }
}

pub fn filter(scope: Query<Option<Choice<Scope>>>, visibility: Query<Option<Choice<Visibility>>>) -> Filter {
    let (scope, visibility) = (scope.0.map(|given| given.0), visibility.0.map(|given| given.0));
    Filter { scope, visibility, ..Filter::default() }
}
