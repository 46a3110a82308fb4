use std::sync::Arc;

use poem::Request;
use poem_openapi::SecurityScheme;
use poem_openapi::auth::Bearer;

use super::body::Account;
use crate::app::App;
use crate::tenancy::Tenant;

/// An API key, or a JWT from the operator's identity provider.
#[derive(SecurityScheme)]
#[oai(rename = "bearer", ty = "bearer", checker = "authenticate")]
pub struct Caller(pub Tenant);

pub(super) async fn authenticate(request: &Request, bearer: Bearer) -> poem::Result<Tenant> {
    let app = request.data::<Arc<App>>().expect("the endpoint carries the app");
    let tenant = app.credentials.authenticate(&bearer.token).await?;
    Account::of(request).organization_id.get_or_init(|| tenant.organization_id());
    Ok(tenant)
}
