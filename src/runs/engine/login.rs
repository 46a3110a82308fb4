//! Signing in seldom: a run starts from its session's saved login, and signs in only in its turn.

use uuid::Uuid;

use super::Attempt;
use super::failure::persistently;
use super::keyring::is_for_one_time_code;
use super::stage::Stage;
use crate::browser::StorageState;
use crate::runs::RunError;
use crate::secrets::logins;
use crate::secrets::sessions::{self, Session, SignIn, Turn};
use crate::workflow::{Action, Condition, Definition, Values, template};

pub struct Login {
    id: Uuid,
    /// What is typed to sign in, with each secret by its name.
    account: String,
    /// What a run in this session begins with.
    pub saved: StorageState,
    /// The last job that held the session.
    pub last_job: Option<Uuid>,
    /// The values that are the run's own, as opposed to the login's.
    row_values: Vec<String>,
    /// What the browser held as the run began to sign in, if it had entered values of its own by then.
    left_by_row: Option<StorageState>,
    is_signing_in: bool,
    pub has_signed_in: bool,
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

    pub fn use_session(
        &mut self,
        id: Uuid,
        session: Session,
        definition: &Definition,
        given: &Values,
    ) -> Result<(), RunError> {
        let Attempt { engine, tenant, .. } = self.attempt;
        let saved = engine.runs.open_part(tenant.organization_id(), session.state.as_deref())?;
        let (account, row_values) = (account(definition, given), row_values(definition, given));
        self.login = Some(Login {
            id,
            account,
            saved,
            last_job: session.last_job,
            row_values,
            left_by_row: None,
            is_signing_in: false,
            has_signed_in: false,
        });
        Ok(())
    }

    /// Gives the browser the saved login, unless it still has the last row's page.
    pub async fn restore_login(&self) -> Result<(), RunError> {
        let saved = self.login.as_ref().map(|login| &login.saved).filter(|saved| **saved != StorageState::default());
        match saved.filter(|_| self.session().open_page_of().is_none()) {
            Some(saved) => Ok(self.session().restore(saved.clone()).await?),
            None => Ok(()),
        }
    }

    /// Waits until no other run is signing in with these credentials.
    pub async fn take_turn(&mut self) -> Result<(), RunError> {
        let attempt @ Attempt { engine, tenant, job, .. } = self.attempt;
        let Some(login) = self.login.as_ref().filter(|login| !login.is_signing_in) else { return Ok(()) };
        let (id, account) = (login.id, &engine.runs.cipher.seal_json(tenant.organization_id(), &login.account));
        let mut changes = engine.runs.signals.subscribe(id);
        let ask = || async move {
            let mut tx = engine.runs.db.begin(tenant).await?;
            attempt.hold_job(&mut tx).await?;
            let turn = sessions::take_turn(&mut tx, job.id, id, account).await?;
            tx.commit().await.map(|()| turn)
        };
        loop {
            match persistently(ask).await? {
                Turn::Ours => break,
                Turn::Taken => changes.changed().await,
                Turn::Refused => {
                    let message = format!(
                        "the portal refused these credentials before, so they were not tried again; \
                         store the right secret, or DELETE /v1/logins/{id} to try them once more"
                    );
                    return Err(RunError::new("login_paused", message));
                }
            }
        }
        self.keyring.takes_codes_since = tokio::time::Instant::now();
        if self.row.has_sent_values {
            self.session().watch_cookies();
        }
        let left_by_row = if self.row.has_entered_values { Some(self.session().storage().await?) } else { None };
        self.login = self.login.take().map(|login| Login { left_by_row, is_signing_in: true, ..login });
        Ok(())
    }

    /// Saves the browser's login, if this run has just signed in, without what the run's own record left in it.
    pub async fn save_login(&mut self) -> Result<(), RunError> {
        let Some(login) = self.login.as_ref().filter(|login| login.is_signing_in) else { return Ok(()) };
        let Attempt { engine, tenant, .. } = self.attempt;
        let mut state = self.session().storage_before_page_of(&login.row_values).await?;
        if let Some(left_by_row) = &login.left_by_row {
            state = state.changes_since(left_by_row).laid_over(&login.saved);
        }
        if self.row.has_sent_values {
            state = state.without(&login.row_values);
        }
        let sealed = engine.runs.cipher.seal_json(tenant.organization_id(), &state);
        self.login = self.login.take().map(|login| Login { saved: state, ..login });
        self.end_turn(SignIn::Accepted(sealed)).await
    }

    /// A person has dealt with what the portal refused the login for, so it may be tried once more.
    pub async fn lift_refusal(&self) -> Result<(), RunError> {
        let (Attempt { engine, tenant, .. }, Some(login)) = (self.attempt, &self.login) else { return Ok(()) };
        let lift = || async {
            let mut tx = engine.runs.db.begin(tenant).await?;
            logins::resume(&mut tx, login.id).await?;
            tx.commit().await
        };
        Ok(persistently(lift).await?)
    }

    pub async fn end_turn(&mut self, result: SignIn) -> Result<(), RunError> {
        let attempt @ Attempt { engine, tenant, job, .. } = self.attempt;
        let Some(login) = self.login.as_mut().filter(|login| login.is_signing_in) else { return Ok(()) };
        (login.is_signing_in, login.has_signed_in) = (false, true);
        let end = || async {
            let mut tx = engine.runs.db.begin(tenant).await?;
            attempt.hold_job(&mut tx).await?;
            sessions::end_turn(&mut tx, job.id, login.id, &result).await?;
            tx.commit().await
        };
        Ok(persistently(end).await?)
    }
}

fn account(definition: &Definition, given: &Values) -> String {
    let shown = |name: &str| match definition.parameters.iter().find(|it| it.name == name && it.secret) {
        Some(secret) => Some(template::slot(secret.secret_name.as_ref().unwrap_or(&secret.name), None)),
        None => Some(given.get(name)?.texts().concat()),
    };
    typed_at_login(definition, shown).join(", ")
}

/// The texts of the values that no step of the login uses.
fn row_values(definition: &Definition, values: &Values) -> Vec<String> {
    let of_login = definition.actions.iter().filter(|action| action.only_if == Some(Condition::SignedOut));
    let slots: Vec<_> = of_login.flat_map(Action::texts).flat_map(|text| template::slots(text)).collect();
    let own = values.iter().filter(|(name, _)| slots.iter().all(|slot| slot.name != *name));
    own.flat_map(|(_, value)| value.texts()).cloned().collect()
}
