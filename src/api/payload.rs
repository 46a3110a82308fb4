//! Bodies and parameters: poem-openapi's traits for any type that serde and schemars know.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::time::Duration;

use poem::http::StatusCode;
use poem::{IntoResponse, Request, RequestBody, Response};
use poem_openapi::payload::Payload;
use poem_openapi::registry::{MetaMediaType, MetaRequest, MetaResponse, MetaResponses, MetaSchemaRef, Registry};
use poem_openapi::types::{ParseError, ParseFromParameter, ParseResult, Type};
use poem_openapi::{ApiExtractor, ApiExtractorType, ApiResponse, ExtractParamOptions};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio_util::io::ReaderStream;

use super::document;
use crate::error::{Error, ErrorCode, ErrorKind, Result};
use crate::workflow::json::parse_json;

pub(super) const MAX_JSON_MIB: usize = 4;
const FILE_CHUNK_BYTES: usize = 256 << 10;
pub(super) const MAX_WAIT_SECONDS: f64 = 60.0;

/// A JSON body, in a request or in an answer with status `STATUS`.
pub struct Body<T, const STATUS: u16>(pub T);
pub type Json<T> = Body<T, 200>;
pub type Created<T> = Body<T, 201>;
pub type Accepted<T> = Body<T, 202>;

impl<T: JsonSchema + Send, const STATUS: u16> Payload for Body<T, STATUS> {
    const CONTENT_TYPE: &'static str = "application/json";

    fn schema_ref() -> MetaSchemaRef {
        document::reference::<T>()
    }

    fn register(registry: &mut Registry) {
        document::register::<T>(registry);
    }
}

impl<T: JsonSchema + Send, const STATUS: u16> Body<T, STATUS> {
    fn content() -> Vec<MetaMediaType> {
        vec![MetaMediaType { content_type: Self::CONTENT_TYPE, schema: Self::schema_ref() }]
    }
}

/// No body reads as `{}`, so one whose fields are all optional may be left out.
impl<'a, T: JsonSchema + DeserializeOwned + Send> ApiExtractor<'a> for Json<T> {
    const TYPES: &'static [ApiExtractorType] = &[ApiExtractorType::RequestObject];
    type ParamType = ();
    type ParamRawType = ();

    fn register(registry: &mut Registry) {
        document::register::<T>(registry);
    }

    fn request_meta() -> Option<MetaRequest> {
        Some(MetaRequest { description: None, content: Self::content(), required: parse_json::<T>(b"{}").is_err() })
    }

    async fn from_request(
        request: &'a Request,
        body: &mut RequestBody,
        _: ExtractParamOptions<()>,
    ) -> poem::Result<Self> {
        let bytes = super::body::read_json(request, body.take()?, MAX_JSON_MIB).await?;
        if !bytes.is_empty() && request.content_type().is_some_and(|given| !given.to_lowercase().contains("json")) {
            let message = "send the body with `Content-Type: application/json`";
            return Err(Error::new(ErrorKind::UnsupportedMedia, ErrorCode::UnsupportedMediaType, message).into());
        }
        // serde would read an array as a struct's fields in order.
        if bytes.trim_ascii_start().starts_with(b"[") {
            return Err(Error::invalid(ErrorCode::InvalidRequest, "the body must be a JSON object").into());
        }
        Ok(Self(parse_json(if bytes.is_empty() { b"{}" } else { &bytes }).map_err(Error::from)?))
    }
}

impl<T: Serialize + Send, const STATUS: u16> IntoResponse for Body<T, STATUS> {
    fn into_response(self) -> Response {
        poem::web::Json(self.0).with_status(status(STATUS)).into_response()
    }
}

impl<T: JsonSchema + Send, const STATUS: u16> ApiResponse for Body<T, STATUS> {
    fn meta() -> MetaResponses {
        described(STATUS, Self::content())
    }

    fn register(registry: &mut Registry) {
        document::register::<T>(registry);
    }
}

/// An answer whose JSON, that of a `T`, is written already.
pub struct Written<T>(poem::Body, PhantomData<T>);

impl<T> Written<T> {
    pub fn new(json: poem::Body) -> Self {
        Self(json, PhantomData)
    }
}

impl<T: JsonSchema + Send> Payload for Written<T> {
    const CONTENT_TYPE: &'static str = Json::<T>::CONTENT_TYPE;

    fn schema_ref() -> MetaSchemaRef {
        document::reference::<T>()
    }

    fn register(registry: &mut Registry) {
        document::register::<T>(registry);
    }
}

impl<T: Send> IntoResponse for Written<T> {
    fn into_response(self) -> Response {
        Response::builder().content_type("application/json; charset=utf-8").body(self.0)
    }
}

pub fn file_body(file: tokio::fs::File) -> poem::Body {
    poem::Body::from_bytes_stream(ReaderStream::with_capacity(file, FILE_CHUNK_BYTES))
}

pub struct NoContent;

impl IntoResponse for NoContent {
    fn into_response(self) -> Response {
        StatusCode::NO_CONTENT.into_response()
    }
}

impl ApiResponse for NoContent {
    fn meta() -> MetaResponses {
        described(204, Vec::new())
    }

    fn register(_: &mut Registry) {}
}

fn status(code: u16) -> StatusCode {
    StatusCode::from_u16(code).expect("a status that we chose")
}

fn described(code: u16, content: Vec<MetaMediaType>) -> MetaResponses {
    let description = status(code).canonical_reason().unwrap_or_default();
    let response = MetaResponse { description, status: Some(code), status_range: None, content, headers: Vec::new() };
    MetaResponses { responses: vec![response] }
}

/// The `?wait=SECONDS` of a request.
pub fn wait_time(seconds: Option<f64>) -> Result<Duration> {
    match seconds.unwrap_or_default() {
        seconds if (0.0..=MAX_WAIT_SECONDS).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => {
            Err(Error::invalid(ErrorCode::InvalidParameter, format!("wait is 0 to {MAX_WAIT_SECONDS} seconds"))
                .at("wait"))
        }
    }
}

/// One of an enum's names, as a path or query parameter.
pub struct Choice<T>(pub T);

impl<T: JsonSchema + Send + Sync> Type for Choice<T> {
    const IS_REQUIRED: bool = true;
    type RawValueType = Self;
    type RawElementValueType = Self;

    fn name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn schema_ref() -> MetaSchemaRef {
        document::reference::<T>()
    }

    fn register(registry: &mut Registry) {
        document::register::<T>(registry);
    }

    fn as_raw_value(&self) -> Option<&Self> {
        Some(self)
    }

    fn raw_element_iter<'a>(&'a self) -> Box<dyn Iterator<Item = &'a Self> + 'a> {
        Box::new(std::iter::once(self))
    }
}

impl<T: JsonSchema + DeserializeOwned + Send + Sync> ParseFromParameter for Choice<T> {
    fn parse_from_parameter(value: &str) -> ParseResult<Self> {
        serde_json::from_value(value.into()).map(Self).map_err(ParseError::custom)
    }
}
