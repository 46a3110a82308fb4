//! `POST /mcp`, behind the same credentials as the rest.

use std::sync::Arc;

use poem::endpoint::make;
use poem::{Endpoint, Request};
use poem_openapi::auth::{Bearer, BearerAuthorization};

use crate::app::App;

pub(super) fn endpoint(app: Arc<App>) -> impl Endpoint {
    make(move |request: Request| {
        let app = app.clone();
        async move {
            let bearer = Bearer::from_request(&request)?;
            let tenant = app.credentials.authenticate(&bearer.token).await?;
            crate::mcp::respond(app, tenant, request).await
        }
    })
}
