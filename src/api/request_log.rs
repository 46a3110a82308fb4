//! Gives each request an id, which its log lines and its answer carry.

use std::sync::Arc;
use std::time::Instant;

use poem::http::{HeaderValue, StatusCode, header};
use poem::{Endpoint, Request, Response};
use tracing::Instrument;
use uuid::Uuid;

pub async fn around(endpoint: Arc<impl Endpoint>, request: Request) -> poem::Result<Response> {
    let request_id = Uuid::now_v7().to_string();
    // The query may hold a user's text, so only the path is logged.
    let span = tracing::info_span!("request", request_id, method = %request.method(), path = request.uri().path());
    let (began, uri, is_read) = (Instant::now(), request.uri().clone(), request.method().is_safe());
    let mut response = endpoint.get_response(request).instrument(span.clone()).await;
    let (status, ms) = (response.status().as_u16(), began.elapsed().as_millis() as u64);
    span.in_scope(|| match is_read && status < 400 {
        // Polling would drown out the rest.
        true => tracing::debug!(status, ms, "answered"),
        false => tracing::info!(status, ms, "answered"),
    });
    if response.status() == StatusCode::METHOD_NOT_ALLOWED && !response.headers().contains_key(header::ALLOW) {
        let methods = super::document::methods_of(uri.path());
        response.headers_mut().insert(header::ALLOW, methods.parse().expect("names of methods"));
    }
    let headers = response.headers_mut();
    headers.insert("x-request-id", request_id.parse().expect("a UUID is a header value"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    Ok(response)
}
