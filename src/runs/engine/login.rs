//! Signing in once: a run starts from the saved login, and signs in only in its turn.

use std::time::Duration;

use uuid::Uuid;

use super::Attempt;
use super::failure::persistently;
use super::keyring::is_for_one_time_code;
use super::stage::Stage;
use crate::error::Result;
use crate::runs::RunError;
use crate::secrets::logins::{self, SignIn};
use crate::workflow::{Action, Condition, Definition, Values, template};

/// A turn is renewed at each step of the login, and while a person is asked. This covers one step, with a page
/// load and a wait for a fresh code.
const TURN: Duration = Duration::from_secs(75);

pub struct Login {
    id: Uuid,
    origin: String,
    /// Of the saved state that the browser was given.
    generation: i64,
    signing_in: bool,
}

pub enum Turn {
    Ours,
    /// Another run signed in meanwhile, and the browser now has its login.
    Restored,
}

/// What the workflow enters to sign in, but for one-time codes.
pub fn typed_at_login(definition: &Definition, value_of: impl Fn(&str) -> Option<String>) -> Vec<String> {
    let is_credential = |action: &&Action| {
        action.only_if == Some(Condition::SignedOut)
            && action.action_type.fills()
            && !action.elements.iter().any(is_for_one_time_code)
    };
    let texts = definition.actions.iter().filter(is_credential).flat_map(Action::texts);
    texts.map(|text| template::rewrite(text, |slot| value_of(slot.name))).collect()
}

impl Stage<'_> {
    /// Stands for the credentials that this workflow would type, if it signs in.
    pub fn login_id(&self, definition: &Definition, values: &Values, origin: &str) -> Option<Uuid> {
        definition.actions.iter().find(|action| action.only_if == Some(Condition::SignedOut))?;
        let credentials = typed_at_login(definition, |name| {
            self.keyring.identity(name).map(str::to_owned).or_else(|| Some(values.get(name)?.texts().concat()))
        });
        let Attempt { engine, tenant, .. } = self.attempt;
        let identity = serde_json::json!([origin, credentials]).to_string();
        Some(engine.runs.cipher.fingerprint_id(tenant.organization_id(), identity.as_bytes()))
    }

    pub async fn use_saved_login(&mut self, id: Uuid, origin: &str) -> Result<(), RunError> {
        let Attempt { engine, tenant, .. } = self.attempt;
        let saved = persistently(|| async { logins::find(&mut engine.runs.db.begin(tenant).await?, id).await }).await?;
        self.login = Some(Login { id, origin: origin.to_owned(), generation: saved.generation, signing_in: false });
        self.restore(saved).await
    }

    /// Waits until no other run is signing in with these credentials.
    pub async fn take_turn(&mut self) -> Result<Turn, RunError> {
        let attempt = self.attempt;
        let Some(login) = &mut self.login else { return Ok(Turn::Ours) };
        let mut changes = attempt.engine.runs.signals.subscribe(login.id);
        let saved = loop {
            match persistently(|| attempt.try_turn(login)).await? {
                Some(saved) => break saved,
                None => changes.changed().await,
            }
        };
        if std::mem::replace(&mut login.signing_in, true) {
            return Ok(Turn::Ours);
        }
        if saved.refused {
            let message = format!(
                "{} refused these credentials before, so they were not tried again; store the right secret, \
                 or DELETE /v1/logins/{} to try them once more",
                login.origin, login.id
            );
            return Err(RunError::new("login_paused", message));
        }
        // Starting over with the newer login would repeat whatever this run has written.
        if saved.generation <= login.generation || self.writes.ledger().may_have_written().is_some() {
            return Ok(Turn::Ours);
        }
        login.generation = saved.generation;
        self.end_turn(SignIn::Abandoned).await?;
        self.restore(saved).await?;
        Ok(Turn::Restored)
    }

    pub async fn renew_turn(&self) -> Result<(), RunError> {
        if let Some(login) = self.login.as_ref().filter(|login| login.signing_in) {
            persistently(|| self.attempt.try_turn(login)).await?;
        }
        Ok(())
    }

    /// Saves the browser's login, if this run has just signed in.
    pub async fn save_login(&mut self) -> Result<(), RunError> {
        if !self.login.as_ref().is_some_and(|login| login.signing_in) {
            return Ok(());
        }
        let Attempt { engine, tenant, .. } = self.attempt;
        let state = engine.runs.cipher.seal_json(tenant.organization_id(), &self.session().storage().await?);
        self.end_turn(SignIn::Accepted(state)).await
    }

    pub async fn end_turn(&mut self, result: SignIn) -> Result<(), RunError> {
        let Attempt { engine, tenant, run_id, .. } = self.attempt;
        let Some(login) = self.login.as_mut().filter(|login| login.signing_in) else { return Ok(()) };
        login.signing_in = false;
        login.generation += i64::from(matches!(result, SignIn::Accepted(_)));
        let end = || async {
            let mut tx = engine.runs.db.begin(tenant).await?;
            logins::end_turn(&mut tx, login.id, run_id, &result).await?;
            tx.commit().await
        };
        Ok(persistently(end).await?)
    }

    async fn restore(&self, saved: logins::Login) -> Result<(), RunError> {
        let Attempt { engine, tenant, .. } = self.attempt;
        if let Some(sealed) = saved.state {
            self.session().restore(engine.runs.cipher.open_json(tenant.organization_id(), &sealed)?).await?;
        }
        Ok(())
    }
}

impl Attempt<'_> {
    /// The login as it stands, if the turn is this run's.
    async fn try_turn(self, login: &Login) -> Result<Option<logins::Login>> {
        let mut tx = self.engine.runs.db.begin(self.tenant).await?;
        if !logins::take_turn(&mut tx, login.id, &login.origin, self.run_id, TURN).await? {
            return Ok(None);
        }
        let saved = logins::find(&mut tx, login.id).await?;
        tx.commit().await?;
        Ok(Some(saved))
    }
}
