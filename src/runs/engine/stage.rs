//! What every driver acts through: the browser session, and the record of what was seen and done in it.

use std::sync::Arc;
use std::time::Duration;

use chrono::Utc;
use serde_json::{Map, Value};
use tokio::time::Instant;
use uuid::Uuid;

use super::Attempt;
use super::admission::{Postponement, Visit};
use super::credentials::BrowserCredentials;
use super::ending::Replayed;
use super::journal::{Entry, Journal};
use super::keyring::Keyring;
use super::login::Login;
use super::shortcuts::Itinerary;
use super::uploads::Uploads;
use super::watchers::Watchers;
use super::writing::Writes;
use crate::browser::{Area, Gesture, Series, Session, Troubles};
use crate::error::Error;
use crate::memory;
use crate::model::Usage;
use crate::runs::{OnStuck, RunDriver, RunError, RunRequest, Screenshots, StoredFile};
use crate::workflow::proof::Gate;
use crate::workflow::template::{self, Place};
use crate::workflow::{Action, ActionType, ActionValue, Locale, NodeId, Role, Snapshot, UrlLogin, Values};

/// Of a run's time limit, this share is kept for storing what a person did.
const TIME_TO_CLOSE: f64 = 0.05;

pub struct Stage<'a> {
    pub attempt: Attempt<'a>,
    session: Option<Session>,
    pub journal: Journal,
    pub keyring: Keyring,
    /// The latest snapshot, with secrets hidden.
    pub page: Arc<Snapshot>,
    /// The step that is open, or was last acted in.
    pub step: Entry,
    pub screenshots: Screenshots,
    pub driver: Option<RunDriver>,
    pub output: Map<String, Value>,
    pub downloads: Vec<StoredFile>,
    pub usage: Usage,
    pub writes: &'a Writes<'a>,
    /// For actions that come with none: a caller's or a model's.
    pub gate: Gate,
    pub visit: Option<Visit>,
    pub postponement: Option<Postponement>,
    pub login: Option<Login>,
    pub row: RowProgress,
    pub replayed: Option<Replayed>,
    /// For a replay that may begin further on than its first step.
    pub itinerary: Option<Itinerary>,
    /// Nothing has been done yet, and the model's provider has asked to be left alone for this long.
    pub snooze: Option<Duration>,
    /// What a teacher said that they had done.
    pub told_task: Option<String>,
    /// No person is waited for beyond this.
    pub latest_end: Instant,
    may_be_taken_over: bool,
    pub uploads: Uploads,
    watchers: Watchers,
}

/// Whether a replay has got to what is its own, as opposed to what every run of its workflow does.
#[derive(Default)]
pub struct RowProgress {
    /// In an address or in a field.
    pub has_sent_values: bool,
    /// It has done more with them than ask for one address, which a portal may answer with its login.
    pub has_entered_values: bool,
}

/// An action whose element is known.
#[derive(Default)]
pub struct Deed {
    /// Filled, but for its secrets.
    pub action: Action,
    pub node: Option<NodeId>,
    pub drop_node: Option<NodeId>,
    pub healed: bool,
    /// The slots of its value that stand for secrets. Any other braces are the user's text.
    pub secrets: Vec<String>,
    /// In a replay: the workflow's step, from 1.
    pub workflow_step: Option<i32>,
    /// Doing it twice does no harm, whatever it sends.
    pub repeatable: bool,
    pub gate: Option<Gate>,
}

impl<'a> Stage<'a> {
    pub fn new(attempt: Attempt<'a>, writes: &'a Writes<'a>, request: &RunRequest) -> Self {
        Self {
            attempt,
            session: None,
            journal: Journal::start(attempt.engine.runs.clone(), attempt.tenant, attempt.run_id),
            keyring: Keyring::new(),
            page: Arc::default(),
            step: Entry { number: 1, ..Entry::default() },
            screenshots: request.screenshots,
            driver: request.driver,
            output: Map::new(),
            downloads: Vec::new(),
            usage: Usage::default(),
            writes,
            gate: Gate::default(),
            visit: None,
            postponement: None,
            login: None,
            row: RowProgress::default(),
            replayed: None,
            itinerary: None,
            snooze: None,
            latest_end: Instant::now() + attempt.engine.runs.settings.run_timeout().mul_f64(1.0 - TIME_TO_CLOSE),
            may_be_taken_over: request.on_stuck == OnStuck::Wait,
            uploads: Uploads::default(),
            told_task: None,
            watchers: Watchers::new(attempt),
        }
    }

    /// Opens the browser, unless it is open.
    pub async fn open_browser(&mut self, series: Option<Series>, locale: Option<&Locale>) -> Result<(), RunError> {
        if self.session.is_none() {
            let credentials = BrowserCredentials::load(self.attempt).await?;
            let series = series.map(|series| Series {
                name: format!("{} {}", series.name, credentials.fingerprint(self.attempt)),
                ..series
            });
            let pool = &self.attempt.engine.browser;
            let session = match self.driver {
                Some(RunDriver::Recording) => pool.open_for_recording().await?,
                _ => pool.open(series).await?,
            };
            credentials.give_to(&session, &mut self.keyring.redactor);
            session.hold_writes(self.writes.held.clone());
            self.session = Some(session);
        }
        if let Some(locale) = locale {
            self.session().set_locale(locale);
        }
        Ok(())
    }

    pub fn session(&self) -> &Session {
        self.session.as_ref().expect("a driver opens the browser before it looks or acts")
    }

    pub fn has_browser(&self) -> bool {
        self.session.is_some()
    }

    /// Ends the page's traffic, before its session may go to another run.
    pub fn fall_silent(&self) -> Troubles {
        self.session.as_ref().map(Session::fall_silent).unwrap_or_default()
    }

    pub fn origins_used(&self) -> Vec<String> {
        self.session.as_ref().map(Session::origins_used).unwrap_or_default()
    }

    /// See [`Session::hand_on`].
    pub fn leave_browser(&mut self, open_page_of: Option<Uuid>) {
        if let Some(session) = self.session.take() {
            session.fall_silent();
            session.hand_on(open_page_of);
        }
    }

    pub fn step_deadline(&self) -> Instant {
        Instant::now() + self.attempt.engine.browser_settings.step_timeout
    }

    /// Reads the page as it is now, and finds `selectors` in it.
    pub async fn perceive(&mut self, selectors: &[String]) -> Result<(), RunError> {
        let mut page = self.session().perceive(selectors).await?;
        self.keyring.redactor.page(&mut page);
        self.page = Arc::new(page);
        Ok(())
    }

    /// Makes the latest snapshot the state of the open step, opening the next one if this one has its action.
    pub async fn capture(&mut self, screenshots: Screenshots) -> Result<(), RunError> {
        if self.step.record.action.is_some() {
            self.step =
                Entry { number: self.step.number + 1, previous_page: Some(self.step.page.clone()), ..Entry::default() };
        }
        self.step.page = self.page.clone();
        self.step.teaches = self.driver != Some(RunDriver::Workflow) || self.may_be_taken_over;
        self.step.record.at = Utc::now();
        if screenshots == Screenshots::EveryStep {
            self.step.screenshot =
                Some(self.session().screenshot(Area::WholePage, &self.keyring.redactor.values()).await?);
        }
        if let Some(session) = &self.session {
            self.watchers.show(self.attempt, session, &self.keyring.redactor).await;
        }
        Ok(())
    }

    /// Captures the state, journals the action and carries it out. Gives what an `extract` read.
    pub async fn perform(&mut self, mut deed: Deed) -> Result<Option<Value>, RunError> {
        self.capture(self.screenshots).await?;
        self.hide_typed_secret(&mut deed);
        self.record_action(&deed).await;
        let step = deed.workflow_step.unwrap_or(self.step.number);
        match self.carry_out(&deed, step).await {
            Ok(None) => Ok(None),
            Ok(Some(extracted)) => {
                self.output.insert(deed.action.text().to_owned(), extracted.clone());
                self.step.record.extracted = Some(extracted.clone());
                self.journal.record(&self.step).await;
                Ok(Some(extracted))
            }
            Err(error) if error.is_element_gone() => {
                self.step.record.action = None;
                Err(error)
            }
            Err(error) => Err(self.blame(error.at(step)).await),
        }
    }

    pub async fn record_action(&mut self, deed: &Deed) {
        let node = deed.node.and_then(|id| self.page.node(id));
        let Action { action_type, target, value, reasoning, max_pages, .. } = deed.action.clone();
        let elements = node.iter().map(|node| node.element.clone()).collect();
        let drop_element = deed.drop_node.and_then(|id| self.page.node(id)).map(|node| Box::new(node.element.clone()));
        let record = &mut self.step.record;
        record.action = Some(Action {
            action_type,
            target,
            value,
            reasoning,
            max_pages,
            elements,
            drop_element,
            ..Action::default()
        });
        (record.element_id, record.bounds, record.healed) = (deed.node, node.map(|node| node.bounds), deed.healed);
        record.workflow_step = deed.workflow_step;
        self.keyring.redact_step(record);
        self.journal.record(&self.step).await;
    }

    /// Notes an error on the step that was last acted in.
    pub async fn blame(&mut self, error: RunError) -> RunError {
        let error = self.keyring.redact_error(error.at(self.step.number));
        self.step.record.error = Some(error.clone());
        self.journal.record(&self.step).await;
        error
    }

    fn hide_typed_secret(&mut self, deed: &mut Deed) {
        if deed.action.action_type == ActionType::Navigate
            && let Some(login) = UrlLogin::of(deed.action.text()).filter(UrlLogin::is_in_clear)
            && let Some(name) = self.keyring.adopt_text(&login.password, false)
        {
            deed.action.value = Some(ActionValue::Text(login.url_with(&template::slot(&name, None))));
            deed.secrets.push(name);
        }
        let field = deed.node.and_then(|id| self.page.node(id)).filter(|_| deed.action.action_type == ActionType::Type);
        if let Some(field) = field
            && deed.secrets.is_empty()
            && let Some(name) = self.keyring.adopt(&field.element, deed.action.text())
        {
            deed.action.value = Some(ActionValue::Text(template::slot(&name, None)));
            deed.secrets.push(name);
        }
    }

    async fn carry_out(&mut self, deed: &Deed, step: i32) -> Result<Option<Value>, RunError> {
        let action_type = deed.action.action_type;
        let gate = deed.gate.clone().unwrap_or_else(|| self.gate.clone());
        let noted_step = (!deed.repeatable).then_some(step);
        match deed.node {
            Some(node) if action_type.is(Role::Reads) => {
                return self.extract(node, &deed.action, gate, noted_step).await.map(Some);
            }
            _ if action_type.is_passive() => return Ok(None),
            _ => {}
        }
        let values = self.reveal(deed).await?;
        let files = if action_type == ActionType::Upload {
            self.uploads.fetch(self.attempt, &values).await?
        } else {
            Vec::new()
        };
        self.writes.begin_step(noted_step, gate.is_blind() && deed.action.may_write()).await?;
        self.session().set_gate(gate);
        let (node, drop_node, secret) = (deed.node, deed.drop_node, !deed.secrets.is_empty());
        self.session()
            .act(Gesture { action_type, node, values, drop_node, files, secret, deadline: self.step_deadline() })
            .await?;
        Ok(None)
    }

    /// A gesture that is no step of its own.
    pub async fn send(
        &self,
        action_type: ActionType,
        node: Option<NodeId>,
        values: Vec<String>,
    ) -> Result<(), RunError> {
        let deadline = self.step_deadline();
        let gesture =
            Gesture { action_type, node, values, drop_node: None, files: Vec::new(), secret: false, deadline };
        Ok(self.session().act(gesture).await?)
    }

    /// The deed's values, with its secrets in them.
    async fn reveal(&mut self, deed: &Deed) -> Result<Vec<String>, RunError> {
        let place = Place::of_value(deed.action.action_type);
        let destination = match (deed.action.action_type, deed.node) {
            (ActionType::Navigate, _) => deed.action.text().to_owned(),
            (_, Some(node)) => self.session().url_of(node).unwrap_or_default(),
            (_, None) => self.page.url.clone(),
        };
        let mut secrets = Values::new();
        for name in &deed.secrets {
            secrets
                .insert(name.clone(), ActionValue::Text(self.keyring.reveal(self.attempt, name, &destination).await?));
        }
        let fill = |text: &String| {
            template::rewrite(text, |slot| {
                let value = secrets.get(slot.name)?.texts().concat();

                Some(if place == Place::Url {
                    percent_encoding::utf8_percent_encode(&value, percent_encoding::NON_ALPHANUMERIC).to_string()
                } else {
                    value
                })
            })
        };
        Ok(deed.action.texts().iter().map(fill).collect())
    }

    pub async fn keep_downloads(&mut self) -> Result<(), RunError> {
        let Attempt { engine, tenant, run_id, .. } = self.attempt;
        for mut download in self.session().downloads().await {
            let size = tokio::fs::metadata(&download.path).await.map_err(Error::internal)?.len();
            let _reservation =
                engine.runs.memory.reserve(tenant.organization_id(), memory::to_copy(size as usize)).await?;
            let bytes = tokio::fs::read(&download.path).await.map_err(Error::internal)?;
            tokio::fs::remove_file(&download.path).await.map_err(Error::internal)?;
            self.keyring.redactor.text(&mut download.name);
            self.downloads.push(engine.runs.store_file(tenant, Some(run_id), &download.name, &bytes).await?);
        }
        Ok(())
    }
}
