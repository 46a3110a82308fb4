//! What the console needs beyond the other routes: signing in, and actions in plain words.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::prelude::*;
use crate::catalog::wording;
use crate::tenancy::keys::IssuedApiKey;
use crate::tenancy::openid::{OpenIdReturn, OpenIdStart};
use crate::tenancy::tickets::{self, Ticket};
use crate::workflow::Action;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ConsoleSignIn {
    ticket: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ActionsToDescribe {
    actions: Vec<Action>,
}

#[derive(Serialize, JsonSchema)]
struct DescribedActions {
    /// Each action in plain words.
    steps: Vec<String>,
}

pub struct ConsoleApi;

#[OpenApi(prefix_path = "/v1")]
impl ConsoleApi {
    /// Make a ticket that signs the caller in to the console, once, within ten minutes
    #[oai(path = "/console/tickets", method = "post", operation_id = "create_console_ticket", tag = "Tag::Account")]
    async fn create_ticket(&self, app: AppData<'_>, caller: Caller) -> Result<Created<Ticket>> {
        tickets::issue(&app.db, caller.0).await.map(Body)
    }

    /// Exchange a ticket for a key of its user, which expires
    ///
    /// The ticket is the only credential that this takes.
    #[oai(path = "/console/sign-in", method = "post", operation_id = "sign_in_to_console", tag = "Tag::Account")]
    async fn sign_in(&self, app: AppData<'_>, body: Json<ConsoleSignIn>) -> Result<Created<IssuedApiKey>> {
        tickets::redeem(&app.db, &body.0.ticket, app.settings.tokens.sign_in_hours).await.map(Body)
    }

    /// Begin to sign in to the console at the identity provider
    ///
    /// This takes no credential.
    #[oai(path = "/console/openid", method = "get", operation_id = "start_openid_sign_in", tag = "Tag::Account")]
    async fn start_openid(&self, app: AppData<'_>) -> Result<Json<OpenIdStart>> {
        app.credentials.start_openid().await.map(Body)
    }

    /// Exchange the identity provider's code for a console sign-in
    ///
    /// The code is the only credential that this takes.
    #[oai(path = "/console/openid", method = "post", operation_id = "finish_openid_sign_in", tag = "Tag::Account")]
    async fn finish_openid(&self, app: AppData<'_>, body: Json<OpenIdReturn>) -> Result<Created<IssuedApiKey>> {
        app.credentials.finish_openid(body.0).await.map(Body)
    }

    /// Put actions into plain words, such as a run's or a proposal's
    #[oai(path = "/actions/describe", method = "post", operation_id = "describe_actions", tag = "Tag::Workflows")]
    async fn describe(&self, _caller: Caller, body: Json<ActionsToDescribe>) -> Result<Json<DescribedActions>> {
        Ok(Body(DescribedActions { steps: body.0.actions.iter().map(wording::step).collect() }))
    }
}
