//! `POST /mcp`, behind the same credentials as the rest.

use std::sync::Arc;

use poem::endpoint::make;
use poem::{Endpoint, Request};
use poem_openapi::auth::{Bearer, BearerAuthorization};

use super::auth::authenticate;
use super::body::read_json;
use super::payload::MAX_JSON_MIB;
use crate::app::App;
use crate::error::{Error, Result};

pub(super) fn endpoint(app: Arc<App>) -> impl Endpoint {
    make(move |mut request: Request| {
        let app = app.clone();
        async move {
            check_origin(&request, &app)?;
            let tenant = authenticate(&request, Bearer::from_request(&request)?).await?;
            let body = request.take_body();
            let body = read_json(&request, body, MAX_JSON_MIB).await?;
            request.set_body(body);
            crate::mcp::respond(app, tenant, request).await
        }
    })
}

/// The transport requires it: a web page may call only the server that it came from.
fn check_origin(request: &Request, app: &App) -> Result<()> {
    let Some(origin) = request.header("origin") else { return Ok(()) };
    let is_own = match &app.settings.tokens.public_url {
        Some(url) => url.origin().ascii_serialization() == origin,
        None => origin.split_once("://").is_some_and(|(_, host)| Some(host) == request.header("host")),
    };
    is_own.then_some(()).ok_or_else(|| Error::forbidden("a page from another origin may not call this server"))
}
