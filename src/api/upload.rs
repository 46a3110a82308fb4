//! A file as a request's body: bare under any content type, or in a form.

use bytes::Bytes;
use poem::web::Multipart;
use poem::{FromRequest, Request, RequestBody};
use poem_openapi::payload::{Binary, Payload};
use poem_openapi::registry::{MetaMediaType, MetaRequest};
use poem_openapi::{ApiExtractor, ApiExtractorType, ExtractParamOptions};

use crate::error::{Error, ErrorCode};
use crate::memory::Reservation;

pub struct Upload<const MAX_MIB: usize> {
    /// What the form calls it.
    pub name: Option<String>,
    pub bytes: Bytes,
    pub reservation: Reservation,
}

impl<'a, const MAX_MIB: usize> ApiExtractor<'a> for Upload<MAX_MIB> {
    const TYPES: &'static [ApiExtractorType] = &[ApiExtractorType::RequestObject];
    type ParamType = ();
    type ParamRawType = ();

    fn request_meta() -> Option<MetaRequest> {
        let raw = MetaMediaType { content_type: Binary::<Bytes>::CONTENT_TYPE, schema: Binary::<Bytes>::schema_ref() };
        Some(MetaRequest { description: None, content: vec![raw], required: true })
    }

    async fn from_request(
        request: &'a Request,
        body: &mut RequestBody,
        _: ExtractParamOptions<()>,
    ) -> poem::Result<Self> {
        let (bytes, reservation) = super::body::read(request, body.take()?, MAX_MIB).await?;
        if !request.content_type().is_some_and(|given| given.starts_with("multipart/form-data")) {
            return Ok(Self { name: None, bytes, reservation });
        }
        let mut form = <Multipart as FromRequest>::from_request(request, &mut RequestBody::new(bytes.into())).await?;
        while let Some(field) = form.next_field().await? {
            if let Some(name) = field.file_name().map(str::to_owned) {
                return Ok(Self { name: Some(name), bytes: field.bytes().await?.into(), reservation });
            }
        }
        Err(Error::invalid(ErrorCode::InvalidRequest, "the form holds no file").into())
    }
}
