//! Signing in seldom: a run starts from its session's saved login, and signs in only in its turn.

use uuid::Uuid;

use super::attempt::Attempt;
use super::failure::persistently;
use super::keyring::{Keyring, is_for_one_time_code};
use crate::browser::{Session, StorageState, Troubles};
use crate::error::{ErrorCode, Result};
use crate::runs::RunError;
use crate::secrets::logins;
use crate::secrets::sessions::{self, SignIn, Turn};
use crate::workflow::{Action, Condition, Definition, Values, template};

/// How far a replay has used its own values. A saved login must hold nothing that they left in the browser.
#[derive(Default)]
pub struct RowProgress {
    /// It has put one in an address or in a field.
    pub has_sent_values: bool,
    /// It has done more with them than ask for one address, which a portal may answer with its login.
    pub has_entered_values: bool,
}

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
    has_signed_in: bool,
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

/// Stands for the credentials that this workflow would type, if it signs in.
pub fn login_id(
    attempt: Attempt<'_>,
    keyring: &Keyring,
    definition: &Definition,
    values: &Values,
    origin: &str,
) -> Option<Uuid> {
    definition.actions.iter().find(|action| action.only_if == Some(Condition::SignedOut))?;
    let credentials = typed_at_login(definition, |name| {
        keyring.identity(name).map(str::to_owned).or_else(|| Some(values.get(name)?.texts().concat()))
    });
    let identity = serde_json::json!([origin, credentials]).to_string();
    Some(attempt.engine.runs.cipher.fingerprint_id(attempt.tenant.organization_id(), identity.as_bytes()))
}

impl Login {
    pub fn new(
        attempt: Attempt<'_>,
        id: Uuid,
        claimed: sessions::Session,
        definition: &Definition,
        given: &Values,
    ) -> Result<Self, RunError> {
        Ok(Self {
            id,
            account: account(definition, given),
            saved: attempt.engine.runs.open_part(attempt.tenant.organization_id(), claimed.state.as_deref())?,
            last_job: claimed.last_job,
            row_values: row_values(definition, given),
            left_by_row: None,
            is_signing_in: false,
            has_signed_in: false,
        })
    }

    pub fn is_signing_in(&self) -> bool {
        self.is_signing_in
    }

    /// The portal no longer knows the saved login, though its page did not ask to sign in.
    pub fn is_stale(&self, troubles: &Troubles) -> bool {
        troubles.is_signed_out() && !self.has_signed_in
    }

    /// Gives the browser the saved login, unless it still has the last row's page.
    pub async fn restore(&self, session: &Session) -> Result<(), RunError> {
        if self.saved != StorageState::default() && session.open_page_of().is_none() {
            session.restore(self.saved.clone()).await?;
        }
        Ok(())
    }

    /// Waits until no other run is signing in with these credentials.
    pub async fn take_turn(
        &mut self,
        attempt: Attempt<'_>,
        session: &Session,
        row: &RowProgress,
    ) -> Result<(), RunError> {
        let Attempt { engine, tenant, job, .. } = attempt;
        let (id, account) = (self.id, &engine.runs.cipher.seal_json(tenant.organization_id(), &self.account));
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
                    return Err(RunError::new(ErrorCode::LoginPaused, message));
                }
            }
        }
        if row.has_sent_values {
            session.watch_cookies();
        }
        self.left_by_row = if row.has_entered_values { Some(session.storage().await?) } else { None };
        self.is_signing_in = true;
        Ok(())
    }

    /// Saves the browser's login, if this run has just signed in, without what the run's own record left in it.
    pub async fn save(&mut self, attempt: Attempt<'_>, session: &Session, row: &RowProgress) -> Result<(), RunError> {
        if !self.is_signing_in {
            return Ok(());
        }
        let mut state = session.storage_before_page_of(&self.row_values).await?;
        if let Some(left_by_row) = &self.left_by_row {
            state = state.changes_since(left_by_row).laid_over(&self.saved);
        }
        self.saved = if row.has_sent_values { state.without(&self.row_values) } else { state };
        let sealed = attempt.engine.runs.cipher.seal_json(attempt.tenant.organization_id(), &self.saved);
        self.end_turn(attempt, SignIn::Accepted(sealed)).await
    }

    /// A person has dealt with what the portal refused the login for, so it may be tried once more.
    pub async fn lift_refusal(&self, attempt: Attempt<'_>) -> Result<(), RunError> {
        let lift = || async {
            let mut tx = attempt.engine.runs.db.begin(attempt.tenant).await?;
            logins::resume(&mut tx, self.id).await?;
            tx.commit().await
        };
        Ok(persistently(lift).await?)
    }

    pub async fn end_turn(&mut self, attempt: Attempt<'_>, result: SignIn) -> Result<(), RunError> {
        if !self.is_signing_in {
            return Ok(());
        }
        (self.is_signing_in, self.has_signed_in) = (false, true);
        let end = || async {
            let mut tx = attempt.engine.runs.db.begin(attempt.tenant).await?;
            attempt.hold_job(&mut tx).await?;
            sessions::end_turn(&mut tx, attempt.job.id, self.id, &result).await?;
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
