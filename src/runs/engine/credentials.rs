//! The stored secrets that a server asks the browser for, as opposed to those that a run types.

use secrecy::ExposeSecret;
use uuid::Uuid;

use super::attempt::Attempt;
use super::failure::persistently;
use crate::browser::{ClientCertificate, HttpLogin, Session};
use crate::error::Result;
use crate::runs::RunError;
use crate::secrets::stored::{self, Secret, SecretKind, Selection};
use crate::workflow::Redactor;

pub struct BrowserCredentials(Vec<Secret>);

impl BrowserCredentials {
    pub async fn load(attempt: Attempt<'_>) -> Result<Self, RunError> {
        let (runs, wanted) = (&attempt.engine.runs, Selection { for_browser: true, ..Selection::default() });
        let load = || async { stored::load(&mut runs.db.begin(attempt.tenant).await?, &runs.cipher, wanted).await };
        Ok(Self(persistently(load).await?))
    }

    /// A context remembers passwords and keeps connections, so it serves only runs with the same ones.
    pub fn fingerprint(&self, attempt: Attempt<'_>) -> Uuid {
        let all: Vec<_> = self.0.iter().map(|it| (it.value.expose_secret(), &it.username, &it.origins)).collect();
        let all = serde_json::json!(all).to_string();
        attempt.engine.runs.cipher.fingerprint_id(attempt.tenant.organization_id(), all.as_bytes())
    }

    pub fn give_to(self, session: &Session, redactor: &mut Redactor) {
        let (mut logins, mut certificates) = (Vec::new(), Vec::new());
        for Secret { name, kind, value, username, origins } in self.0 {
            let value = value.expose_secret();
            if kind == SecretKind::ClientCertificate {
                certificates.extend(ClientCertificate::new(value, origins).ok());
            } else if let Some(username) = username {
                redactor.add(&name, value);
                logins.push(HttpLogin { origins, username, password: value.to_owned() });
            }
        }
        session.set_credentials(logins, certificates);
    }
}
