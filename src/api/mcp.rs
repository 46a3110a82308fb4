//! `POST /mcp`, behind the same credentials as the rest.

use std::sync::Arc;

use poem::endpoint::make;
use poem::{Endpoint, Request};
use poem_openapi::auth::{Bearer, BearerAuthorization};

use super::auth::authenticate;
use super::body::read_json;
use super::payload::MAX_JSON_MIB;
use crate::app::App;

pub(super) fn endpoint(app: Arc<App>) -> impl Endpoint {
    make(move |mut request: Request| {
        let app = app.clone();
        async move {
            let tenant = authenticate(&request, Bearer::from_request(&request)?).await?;
            let body = request.take_body();
            let body = read_json(&request, body, MAX_JSON_MIB).await?;
            request.set_body(body);
            crate::mcp::respond(app, tenant, request).await
        }
    })
}
