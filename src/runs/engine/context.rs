//! What every driver acts through: the parts of one run, and how it reads its page.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::attempt::Attempt;
use super::browser::{Browser, Purpose};
use super::evidence::Evidence;
use super::keyring::Keyring;
use super::replay_context::ReplayContext;
use super::watchers::Watchers;
use super::writing::Writes;
use crate::browser::{Area, Gesture, Session};
use crate::error::Result;
use crate::model::Usage;
use crate::runs::{OnStuck, RunDriver, RunError, RunRequest, Screenshots};
use crate::workflow::proof::Gate;
use crate::workflow::{ActionType, Locale, NodeId, Snapshot};

/// Of a run's time limit, this share is kept for storing what a person did.
const TIME_TO_CLOSE: f64 = 0.05;
const NO_BROWSER: &str = "a driver opens the browser before it reads the page or acts";

pub struct RunContext<'a> {
    pub attempt: Attempt<'a>,
    pub browser: Browser,
    pub keyring: Keyring,
    pub evidence: Evidence,
    pub writes: &'a Writes<'a>,
    pub replay: ReplayContext,
    pub summary: Summary,
    /// The latest snapshot, with secrets hidden.
    pub page: Arc<Snapshot>,
    /// The gate for actions that bring none of their own: a caller's or a model's.
    pub gate: Gate,
    latest_end: Instant,
    may_be_taken_over: bool,
    watchers: Watchers,
}

/// What a driver leaves for the run's end.
#[derive(Default)]
pub struct Summary {
    pub driver: Option<RunDriver>,
    pub usage: Usage,
    /// Nothing has been done yet, and the model's provider has asked to be left alone for this long.
    pub snooze: Option<Duration>,
    /// What a teacher said that they had done.
    pub told_task: Option<String>,
}

impl<'a> RunContext<'a> {
    pub fn new(attempt: Attempt<'a>, writes: &'a Writes<'a>, request: &RunRequest) -> Self {
        Self {
            attempt,
            browser: Browser::default(),
            keyring: Keyring::new(),
            evidence: Evidence::new(attempt, request.screenshots),
            writes,
            replay: ReplayContext::default(),
            summary: Summary { driver: request.driver, ..Summary::default() },
            page: Arc::default(),
            gate: Gate::default(),
            latest_end: Instant::now() + attempt.engine.runs.settings.run_timeout().mul_f64(1.0 - TIME_TO_CLOSE),
            may_be_taken_over: request.on_stuck == OnStuck::Wait,
            watchers: Watchers::new(attempt),
        }
    }

    /// Opens the browser, unless it is open.
    pub async fn open_browser(&mut self, purpose: Purpose, locale: Option<&Locale>) -> Result<(), RunError> {
        if self.browser.session().is_none() {
            self.browser.open(self.attempt, purpose, self.writes, &mut self.keyring.redactor).await?;
        }
        if let Some(locale) = locale {
            self.session().set_locale(locale);
        }
        Ok(())
    }

    pub fn session(&self) -> &Session {
        self.browser.session().expect(NO_BROWSER)
    }

    /// Borrows both at once, for a login or an itinerary that updates itself from the session.
    pub fn session_and_replay(&mut self) -> (&Session, &mut ReplayContext) {
        (self.browser.session().expect(NO_BROWSER), &mut self.replay)
    }

    /// No person is waited for beyond this.
    pub fn latest_end(&self) -> Instant {
        self.latest_end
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

    /// Makes the latest snapshot the state of the open step, and shows it to those who watch.
    pub async fn capture(&mut self, screenshots: Screenshots) -> Result<(), RunError> {
        let teaches = self.summary.driver != Some(RunDriver::Workflow) || self.may_be_taken_over;
        self.evidence.show(self.page.clone(), teaches);
        if screenshots == Screenshots::EveryStep {
            let image = self.session().screenshot(Area::WholePage, &self.keyring.redactor.values()).await?;
            self.evidence.step.screenshot = Some(image);
        }
        if let Some(session) = self.browser.session() {
            self.watchers.show(self.attempt, session, &self.keyring.redactor).await;
        }
        Ok(())
    }

    pub async fn keep_downloads(&mut self) -> Result<(), RunError> {
        let Some(session) = self.browser.session() else { return Ok(()) };
        self.evidence.keep_downloads(self.attempt, session, &self.keyring.redactor).await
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
}
