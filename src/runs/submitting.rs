//! Starting runs: the run and its job are written in one transaction.

use legwork_jobs::{AgentRun, Kind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use url::Url;
use uuid::Uuid;

use super::{OnStuck, RunDriver, RunRequest, Runs, Screenshots};
use crate::catalog::{self, invocations};
use crate::error::{Error, ErrorCode, Result};
use crate::secrets::stored::{self, Selection};
use crate::tenancy::Tx;
use crate::workflow::replay::{self, Replay};
use crate::workflow::{Action, ActionValue, Definition, Locale, ParameterType, UrlLogin, Values, template, validation};

const MAX_TASK_CHARACTERS: usize = 20_000;
const MAX_SUBJECT_CHARACTERS: usize = 120;
const MAX_URL_BYTES: usize = 16_384;
const MAX_STEPS: u32 = 1000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DriverChoice {
    #[default]
    Auto,
    Model,
    Caller,
    Recording,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = serde_json::json!({"task": "Look up customer C-1001", "url": "https://portal.example/"}))]
pub struct NewRun {
    /// Required, except of a `recording`, which is told its task as it is finished.
    #[serde(default)]
    pub task: String,
    /// The page to start at.
    pub url: String,
    /// `auto` (the default) replays the one saved workflow whose instruction fits the task, and else asks the model.
    /// `caller` waits for each action from you. `recording` notes what you do in the run's live view.
    pub driver: Option<DriverChoice>,
    /// Save a workflow from the run if it succeeds.
    pub learn: Option<bool>,
    /// Default: 50 for a model, 1000 for a caller.
    #[schemars(range(min = 1, max = MAX_STEPS))]
    pub max_steps: Option<u32>,
    pub screenshots: Option<Screenshots>,
    /// A workflow that is learned from the run keeps it. One that is replayed has its own.
    pub locale: Option<Locale>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = serde_json::json!({"params": {"customer_id": "C-1002"}}))]
pub struct NewInvocation {
    #[serde(default)]
    pub params: Map<String, Value>,
    /// Replaces the start page; its origin stands in for that page's.
    pub url: Option<String>,
    pub screenshots: Option<Screenshots>,
    /// `wait` hands a refused step, or a missing one-time code, to the caller.
    pub on_stuck: Option<OnStuck>,
    /// `false` only substitutes the actions, for an agent that has a browser of its own.
    pub execute: Option<bool>,
    /// Stop at the first write, and give it as `output.would_send` in place of sending it. The outcome is then `trial`.
    pub trial: Option<bool>,
    /// Wait at this step, from 1, for you to act on the element that it is to use from now on. If the run then succeeds,
    /// that is saved as an edit. The outcome is `not_repointed` if the element was the same, or cannot be found again.
    pub repoint_step: Option<usize>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct PreparedActions {
    /// Report the outcome under this id.
    pub invocation_id: Uuid,
    /// A stored secret stays a `{{slot}}`.
    pub actions: Vec<Action>,
}

#[derive(Serialize, Deserialize)]
pub enum Invoked {
    Run(Uuid),
    Prepared(PreparedActions),
}

pub(super) fn check_task(task: &str) -> Result<()> {
    if task.trim().is_empty() || task.chars().count() > MAX_TASK_CHARACTERS {
        let message = format!("a task has 1 to {MAX_TASK_CHARACTERS} characters");
        return Err(Error::invalid(ErrorCode::InvalidRequest, message).at("task"));
    }
    Ok(())
}

impl Runs {
    pub async fn submit(&self, tx: &mut Tx, new: NewRun) -> Result<Uuid> {
        match new.driver {
            Some(DriverChoice::Recording) if new.task.is_empty() => {}
            Some(DriverChoice::Recording) => {
                let message = "give a recording's task as you finish it, when a password in it can be told and hidden";
                return Err(Error::invalid(ErrorCode::InvalidRequest, message).at("task"));
            }
            _ => check_task(&new.task)?,
        }
        if new.max_steps.is_some_and(|steps| !(1..=MAX_STEPS).contains(&steps)) {
            return Err(
                Error::invalid(ErrorCode::InvalidRequest, format!("max_steps is 1 to {MAX_STEPS}")).at("max_steps")
            );
        }
        new.locale.iter().try_for_each(Locale::check)?;
        let request = RunRequest {
            locale: new.locale,
            url: Some(start_url(&self.without_login(tx, new.url).await?)?.into()),
            task: Some(new.task).filter(|task| !task.is_empty()),
            driver: match new.driver.unwrap_or_default() {
                DriverChoice::Auto => None,
                DriverChoice::Model => Some(RunDriver::Model),
                DriverChoice::Caller => Some(RunDriver::Caller),
                DriverChoice::Recording => Some(RunDriver::Recording),
            },
            learn: new.learn.unwrap_or_default(),
            max_steps: new.max_steps,
            screenshots: new.screenshots.unwrap_or_default(),
            ..RunRequest::default()
        };
        self.enqueue(tx, &request).await
    }

    pub async fn invoke(&self, tx: &mut Tx, workflow_id: Uuid, mut new: NewInvocation) -> Result<Invoked> {
        if let Some(url) = new.url {
            new.url = Some(self.without_login(tx, url).await?);
        }
        if new.repoint_step.is_some() {
            if new.trial == Some(true) || new.execute == Some(false) {
                let message = "only a whole run can re-point a step, so it takes neither `trial` nor `execute: false`";
                return Err(Error::invalid(ErrorCode::InvalidRequest, message).at("repoint_step"));
            }
            new.on_stuck = Some(OnStuck::Wait);
        }
        if new.trial == Some(true) && (new.execute == Some(false) || new.on_stuck == Some(OnStuck::Wait)) {
            let message =
                "a trial cannot hold back what another does, so it takes neither `execute: false` nor `on_stuck: wait`";
            return Err(Error::invalid(ErrorCode::InvalidRequest, message).at("trial"));
        }
        if new.execute != Some(false) {
            return self.replay(tx, workflow_id, new).await.map(Invoked::Run);
        }
        let workflow = catalog::usable(tx, workflow_id).await?;
        let definition = &workflow.definition;
        let values = validation::bind(definition, &new.params)?;
        let logged = without_secrets(definition, &values);
        let filled = with_secrets_as_slots(definition, &values).into_iter().chain(values).collect();
        let url = new.url.as_deref().map(start_url).transpose()?;
        let actions = replay::starting_at(definition, template::expand(definition, &filled)?, url.as_ref());
        let invocation_id = invocations::begin(tx, &self.cipher, &workflow, &logged, None).await?;
        Ok(Invoked::Prepared(PreparedActions { invocation_id, actions }))
    }

    /// Queues a run of the workflow.
    pub async fn replay(&self, tx: &mut Tx, workflow_id: Uuid, new: NewInvocation) -> Result<Uuid> {
        let workflow = catalog::usable(tx, workflow_id).await?;
        let on_stuck = new.on_stuck.unwrap_or_default();
        let values = self.check_start(tx, &workflow.definition, &new.params, new.url.as_deref(), on_stuck).await?;
        if let Some(step) = new.repoint_step {
            workflow.require_editor(tx.tenant())?;
            replay::check_repointing(&workflow.definition.actions, step)?;
        }
        let logged = without_secrets(&workflow.definition, &values);
        let request = RunRequest {
            subject: subject(&workflow.definition, &logged),
            repoint_step: new.repoint_step,
            url: new.url,
            driver: Some(RunDriver::Workflow),
            screenshots: new.screenshots.unwrap_or_default(),
            workflow_id: Some(workflow_id),
            params: new.params,
            on_stuck,
            trial: new.trial.unwrap_or_default(),
            ..RunRequest::default()
        };
        let id = self.enqueue(tx, &request).await?;
        invocations::begin(tx, &self.cipher, &workflow, &logged, Some(id)).await?;
        Ok(id)
    }

    /// Refuses now what would stop a replay at its start, and gives its values.
    pub(super) async fn check_start(
        &self,
        tx: &mut Tx,
        definition: &Definition,
        params: &Map<String, Value>,
        url: Option<&str>,
        on_stuck: OnStuck,
    ) -> Result<Values> {
        if url.and_then(UrlLogin::of).is_some() {
            return Err(password_in_url());
        }
        let url = url.map(start_url).transpose()?;
        let values = validation::bind(definition, params)?;
        Replay::new(definition, with_secrets_as_slots(definition, &values), url.as_ref(), Vec::new())?;
        if on_stuck == OnStuck::Fail {
            self.require_stored_secrets(tx, definition, &values).await?;
        }
        Ok(values)
    }

    /// `user:{{name}}@` makes the stored secret that user's, and so the answer to HTTP Basic and Digest from now on.
    async fn without_login(&self, tx: &mut Tx, url: String) -> Result<String> {
        let Some(login) = UrlLogin::of(&url) else { return Ok(url) };
        let name = login.secret_name().ok_or_else(password_in_url)?;
        let origin = start_url(&login.url_without())?.origin().ascii_serialization();
        stored::name_user(tx, &self.cipher, name, &login.username, &origin).await.map_err(|error| error.at("url"))?;
        Ok(login.url_without())
    }

    async fn require_stored_secrets(&self, tx: &mut Tx, definition: &Definition, given: &Values) -> Result<()> {
        let left_out =
            definition.parameters.iter().filter(|it| it.secret && it.required && !given.contains_key(&it.name));
        for parameter in left_out {
            let name = parameter.secret_name.as_ref().unwrap_or(&parameter.name);
            if stored::load(tx, &self.cipher, Selection { names: std::slice::from_ref(name), ..Selection::default() })
                .await?
                .is_empty()
            {
                let message = format!(
                    "pass `{}`, or store it: `legwork secrets set {name} --origin URL`, or PUT /v1/secrets/{name}",
                    parameter.name
                );
                return Err(Error::invalid(ErrorCode::SecretMissing, message).at(format!("params.{}", parameter.name)));
            }
        }
        Ok(())
    }

    async fn enqueue(&self, tx: &mut Tx, request: &RunRequest) -> Result<Uuid> {
        self.allowance.admit(tx, 1).await?;
        let (id, tenant) = (Uuid::now_v7(), tx.tenant());
        let job_id = legwork_jobs::enqueue_quietly(tx, tenant.owner(), &AgentRun { run_id: id }).await?;
        let signals = self.signals.clone();
        tx.after_commit(move || signals.announce(Kind::AgentRun));
        sqlx::query!(
            "INSERT INTO runs (id, organization_id, user_id, job_id, driver, workflow_id, request, evidence_expires_at)
             VALUES ($1, current_organization(), current_member(), $2, $3, $4, $5, now() + make_interval(days => $6))",
            id,
            job_id,
            request.driver as Option<RunDriver>,
            request.workflow_id,
            self.cipher.seal_json(tenant.organization_id(), request),
            request.workflow_id.map(|_| i32::from(self.settings.evidence_days)),
        )
        .execute(&mut **tx)
        .await?;
        Ok(id)
    }
}

fn subject(definition: &Definition, values: &Values) -> Option<String> {
    let readable = definition.parameters.iter().filter(|parameter| parameter.kind != ParameterType::File);
    let texts = readable.filter_map(|parameter| values.get(&parameter.name)).flat_map(ActionValue::texts);
    let letters = texts.filter(|text| !text.is_empty()).flat_map(|text| ", ".chars().chain(text.chars())).skip(2);
    Some(letters.take(MAX_SUBJECT_CHARACTERS).collect::<String>()).filter(|subject| !subject.is_empty())
}

fn password_in_url() -> Error {
    let message = "a URL is kept and shown, so it may hold no password; store that as a secret with a `username`, \
                   which then answers HTTP Basic and Digest";
    Error::invalid(ErrorCode::PasswordInUrl, message).at("url")
}

/// A user's `url` field.
pub fn start_url(text: &str) -> Result<Url> {
    let refuse = |code, message: String| Error::invalid(code, message).at("url");
    if text.len() > MAX_URL_BYTES {
        return Err(refuse(ErrorCode::InvalidUrl, format!("the URL is over the limit of {MAX_URL_BYTES} bytes")));
    }
    match Url::parse(text) {
        Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(url),
        Ok(url) => Err(refuse(
            ErrorCode::UrlNotAllowed,
            format!("the URL must start with http:// or https://, not `{}:`", url.scheme()),
        )),
        Err(cause) => {
            Err(refuse(ErrorCode::InvalidUrl, format!("give a whole URL, such as https://portal.example/ ({cause})")))
        }
    }
}

/// The values as a replay gets them: each secret stands for itself until the moment it is typed.
pub(super) fn with_secrets_as_slots(definition: &Definition, values: &Values) -> Values {
    let secrets = definition.parameters.iter().filter(|parameter| parameter.secret);
    let slots = secrets.map(|secret| (secret.name.clone(), ActionValue::Text(template::slot(&secret.name, None))));
    values.clone().into_iter().chain(slots).collect()
}

pub(super) fn without_secrets(definition: &Definition, values: &Values) -> Values {
    let is_secret =
        |name: &str| definition.parameters.iter().any(|parameter| parameter.secret && parameter.name == name);
    values.clone().into_iter().filter(|(name, _)| !is_secret(name)).collect()
}
