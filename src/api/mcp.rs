//! `POST /mcp`, behind the same credentials as the rest.

use std::sync::Arc;

use poem::endpoint::make;
use poem::{Endpoint, Request};
use poem_openapi::auth::{Bearer, BearerAuthorization};

use super::payload::{MAX_JSON_MIB, read_body};
use crate::app::App;

pub(super) fn endpoint(app: Arc<App>) -> impl Endpoint {
    make(move |mut request: Request| {
        let app = app.clone();
        async move {
            let bearer = Bearer::from_request(&request)?;
            let tenant = app.credentials.authenticate(&bearer.token).await?;
            let body = read_body(request.take_body(), MAX_JSON_MIB).await?;
            request.set_body(body);
            crate::mcp::respond(app, tenant, request).await
        }
    })
}
