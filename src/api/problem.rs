//! Every error leaves as an RFC 9457 problem document.

use std::any::Any;

use poem::error::ResponseError;
use poem::http::{StatusCode, header};
use poem::{Response, ResponseBuilder};
use poem_openapi::ApiResponse;
use poem_openapi::error::{AuthorizationError, ParseParamError, ParsePathError};
use poem_openapi::registry::{MetaMediaType, MetaResponse, MetaResponses, Registry};
use schemars::JsonSchema;
use serde::Serialize;

use super::document;
use crate::error::{Error, ErrorCode, ErrorKind};

const CONTENT_TYPE: &str = "application/problem+json";
const RETRY_AFTER_SECONDS: u32 = 2;

/// Why a request failed, after RFC 9457.
#[derive(Serialize, JsonSchema)]
struct Problem<'a> {
    r#type: &'a str,
    title: &'a str,
    status: u16,
    code: ErrorCode,
    detail: &'a str,
    /// The path of the field at fault, such as `actions[2].target`.
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<&'a str>,
}

fn respond(status: StatusCode, code: ErrorCode, detail: &str, field: Option<&str>) -> Response {
    let title = status.canonical_reason().unwrap_or_default();
    let problem = Problem { r#type: "about:blank", title, status: status.as_u16(), code, detail, field };
    let response: ResponseBuilder = Response::builder().status(status).content_type(CONTENT_TYPE);
    let response = match status {
        StatusCode::UNAUTHORIZED => response.header(header::WWW_AUTHENTICATE, "Bearer"),
        StatusCode::SERVICE_UNAVAILABLE | StatusCode::TOO_MANY_REQUESTS => {
            response.header(header::RETRY_AFTER, RETRY_AFTER_SECONDS)
        }
        _ => response,
    };
    response.body(serde_json::to_vec(&problem).unwrap_or_default())
}

impl ResponseError for Error {
    fn status(&self) -> StatusCode {
        match self.kind {
            ErrorKind::Malformed => StatusCode::BAD_REQUEST,
            ErrorKind::Unauthenticated => StatusCode::UNAUTHORIZED,
            ErrorKind::Forbidden => StatusCode::FORBIDDEN,
            ErrorKind::NotFound => StatusCode::NOT_FOUND,
            ErrorKind::Conflict => StatusCode::CONFLICT,
            ErrorKind::Stale => StatusCode::PRECONDITION_FAILED,
            ErrorKind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorKind::UnsupportedMedia => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            ErrorKind::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorKind::TooMany => StatusCode::TOO_MANY_REQUESTS,
            ErrorKind::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            ErrorKind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        }
    }

    fn as_response(&self) -> Response {
        respond(self.status(), self.code, &self.message, self.field.as_deref())
    }
}

pub fn from_poem(error: poem::Error) -> Response {
    if let Some(ours) = error.downcast_ref::<Error>() {
        if ours.status().is_server_error() {
            tracing::error!(error = ours.report(), "the request failed");
        }
        return ours.as_response();
    }
    if let Some(ParseParamError { name, reason }) = error.downcast_ref() {
        let detail = format!("{name}: {reason}");
        return respond(StatusCode::UNPROCESSABLE_ENTITY, ErrorCode::InvalidParameter, &detail, Some(name));
    }
    if let Some(ParsePathError { reason, .. }) = error.downcast_ref() {
        return respond(StatusCode::NOT_FOUND, ErrorCode::NotFound, &format!("the path names nothing: {reason}"), None);
    }
    if error.is::<AuthorizationError>() {
        let detail = "send an API key or a JWT as `Authorization: Bearer ...`";
        return respond(StatusCode::UNAUTHORIZED, ErrorCode::Unauthenticated, detail, None);
    }
    let code = heck::AsSnakeCase(error.status().canonical_reason().unwrap_or("error")).to_string();
    respond(error.status(), code.parse().unwrap_or_default(), &error.to_string(), None)
}

pub fn from_panic(_: Box<dyn Any + Send>) -> Response {
    Error::internal(anyhow::anyhow!("panic")).as_response()
}

impl ApiResponse for Error {
    fn meta() -> MetaResponses {
        let described = |range: &str, description| MetaResponse {
            description,
            status: None,
            status_range: Some(range.to_owned()),
            content: vec![MetaMediaType { content_type: CONTENT_TYPE, schema: document::reference::<Problem>() }],
            headers: Vec::new(),
        };
        let responses =
            vec![described("4XX", "The request is at fault"), described("5XX", "The server cannot do it at present")];
        MetaResponses { responses }
    }

    fn register(registry: &mut Registry) {
        document::register::<Problem>(registry);
    }
}
