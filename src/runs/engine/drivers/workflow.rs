//! A saved workflow decides. `Replay` chooses each move; this gives it time, secrets and a login.

use std::time::Duration;

use itertools::Itertools;
use serde_json::{Map, Value};
use tokio::time::Instant;
use url::Url;
use uuid::Uuid;

use super::driver::{ActionResult, Decision, Driver, Finish};
use super::fallback::{self, Fallback};
use crate::browser::Series;
use crate::catalog::{self, Workflow, invocations};
use crate::error::{ErrorCode, Result};
use crate::runs::engine::attempt::Attempt;
use crate::runs::engine::attempting::Performed;
use crate::runs::engine::browser::Purpose;
use crate::runs::engine::context::RunContext;
use crate::runs::engine::failure::persistently;
use crate::runs::engine::keyring;
use crate::runs::engine::login::{self, Login, RowProgress};
use crate::runs::engine::performing::ResolvedAction;
use crate::runs::engine::replay_context::{ReplayContext, Replayed};
use crate::runs::submitting::{with_secrets_as_slots, without_secrets};
use crate::runs::{Handover, OnStuck, RunDriver, RunError};
use crate::secrets::sessions::SignIn;
use crate::workflow::replay::{Move, Next, Replay};
use crate::workflow::{ActionType, ActionValue, Condition, Definition, Prospect, Values, template, validation};

pub struct WorkflowDriver {
    definition: Definition,
    replay: Replay,
    fallback: Fallback,
    /// When the last action was carried out; a step's time counts from then.
    since: Instant,
    /// The latest request by which the page polled for the action's result. Each new one restarts the step's time.
    last_poll: Option<u32>,
    /// The step that was last decided on, from 1.
    step: i32,
    is_repointing: bool,
    series: Series,
    /// The replay as it is before its first step, for when a shortcut misses.
    long_way: Option<Replay>,
}

/// How a replay was asked for.
#[derive(Clone, Copy)]
pub struct Invocation<'a> {
    pub params: &'a Map<String, Value>,
    pub url: Option<&'a Url>,
    pub on_stuck: OnStuck,
    pub batch_id: Option<Uuid>,
    /// False where each step must be seen or tried: with screenshots, a takeover, a trial or a re-pointing.
    pub may_take_shortcuts: bool,
}

impl<'a> Invocation<'a> {
    pub fn new(params: &'a Map<String, Value>, url: Option<&'a Url>) -> Self {
        Self { params, url, on_stuck: OnStuck::Fail, batch_id: None, may_take_shortcuts: false }
    }
}

impl WorkflowDriver {
    /// For a workflow whose use is yet to be logged.
    pub async fn choose(
        context: &mut RunContext<'_>,
        workflow: Workflow,
        invocation: Invocation<'_>,
    ) -> Result<Self, RunError> {
        let logged = without_secrets(&workflow.definition, &validation::bind(&workflow.definition, invocation.params)?);
        let (attempt, driver) = (context.attempt, context.summary.driver);
        persistently(|| log_use(attempt, &workflow, &logged, driver)).await?;
        Self::start(context, workflow, invocation).await
    }

    pub async fn start(
        context: &mut RunContext<'_>,
        workflow: Workflow,
        invocation: Invocation<'_>,
    ) -> Result<Self, RunError> {
        let Invocation { params, url, on_stuck, batch_id, mut may_take_shortcuts } = invocation;
        let Workflow { id, current_version, definition, .. } = workflow;
        context.replay.replayed = Some(Replayed { workflow_id: id, version: current_version, ..Replayed::default() });
        let given = validation::bind(&definition, params)?;
        let mut stored = Vec::new();
        for secret in definition.parameters.iter().filter(|parameter| parameter.secret) {
            match given.get(&secret.name).filter(|value| !template::is_deferred(&secret.name, value)) {
                Some(value) => context.keyring.give(&secret.name, &value.texts().concat()),
                None => stored.push((secret.name.clone(), secret.secret_name.clone().unwrap_or(secret.name.clone()))),
            }
        }
        context.keyring.load(context.attempt, &stored, None).await?;

        let Attempt { engine, tenant, .. } = context.attempt;
        let rejected = match current_version {
            1 => Vec::new(),
            _ => {
                persistently(|| async {
                    catalog::rejected_fingerprints(&mut engine.runs.db.begin(tenant).await?, id).await
                })
                .await?
            }
        };
        let values = with_secrets_as_slots(&definition, &given);
        let mut replay = Replay::new(&definition, values.clone(), url, rejected.clone())?;
        if replay.may_resume() {
            let earlier = persistently(|| context.attempt.finished_turns()).await?;
            if let Some(replayed) = &mut context.replay.replayed {
                replayed.finished_turns = earlier.len() as i32;
            }
            may_take_shortcuts &= earlier.is_empty();
            replay.resume_after(earlier);
        }
        let portal = url.map(|url| url.origin().ascii_serialization()).or(replay.origins().first().cloned());
        let portal = portal.unwrap_or_default();
        let login_id = login::login_id(context.attempt, &context.keyring, &definition, &values, &portal);
        let locale = &definition.locale;
        let whose = format!("{} {} {id} {portal} {login_id:?} {locale:?}", tenant.organization_id(), tenant.user_id());
        let has_a_page_open = context.browser.session().is_some();
        let claimed = context.replay.entrance.enter(context.attempt, &portal, login_id, has_a_page_open).await?;
        if let Some((login_id, claimed)) = login_id.zip(claimed) {
            context.replay.login = Some(Login::new(context.attempt, login_id, claimed, &definition, &given)?);
        }
        let series = Series {
            name: format!("{whose} {batch_id:?}"),
            shares_static_files: batch_id.is_some(),
            follows: context.replay.login.as_ref().map(|login| login.last_job.unwrap_or_default()),
        };
        let mut long_way = None;
        if may_take_shortcuts {
            let key = format!("{whose} {current_version} {url:?}");
            context.replay.itinerary = Some(engine.shortcuts.itinerary(key, batch_id.is_some()));
            long_way = Some(Replay::new(&definition, values, url, rejected)?);
        }
        let mut driver = Self {
            definition,
            replay,
            fallback: Fallback::new(on_stuck),
            since: Instant::now(),
            last_poll: None,
            step: 1,
            is_repointing: false,
            series,
            long_way,
        };
        driver.open_browser(context).await?;
        Ok(driver)
    }

    async fn open_browser(&mut self, context: &mut RunContext<'_>) -> Result<(), RunError> {
        loop {
            context.open_browser(Purpose::InSeries(self.series.clone()), self.definition.locale.as_ref()).await?;
            context.session().set_origins(Some(self.replay.origins().to_vec()));
            let (session, ReplayContext { login, itinerary, .. }) = context.session_and_replay();
            if let Some(login) = login {
                login.restore(session).await?;
            }
            let is_ready = match itinerary {
                Some(it) => {
                    it.choose_way(&mut self.replay, session, login.as_ref().map(|login| login.last_job)).await?
                }
                None => session.open_page_of().is_none(),
            };
            // From here on, another row's open page is left to a row that can use it.
            self.series.follows = Some(Uuid::nil());
            if is_ready {
                self.since = Instant::now();
                return Ok(());
            }
            context.browser.leave(None);
        }
    }

    /// Gives up a shortcut for the long way, in a clean browser. False if that could repeat a write, or the portal
    /// has asked to be left alone.
    async fn start_over(&mut self, context: &mut RunContext<'_>) -> Result<bool, RunError> {
        let is_harmless = self.replay.may_start_over() && context.writes.ledger().may_have_written().is_none();
        if !is_harmless || context.session().has_passing_fault() {
            return Ok(false);
        }
        let Some(long_way) = self.long_way.take() else { return Ok(false) };
        tracing::debug!(step = self.step, "a shortcut has missed");
        if let Some(itinerary) = &mut context.replay.itinerary {
            itinerary.start_over(&self.replay);
        }
        (self.replay, self.step, self.last_poll) = (long_way, 1, None);
        (context.evidence.output, context.replay.row) = (Map::new(), RowProgress::default());
        context.browser.leave(None);
        self.open_browser(context).await?;
        Ok(true)
    }

    pub fn into_trial(self) -> Self {
        Self { replay: self.replay.into_trial(), ..self }
    }

    pub fn repointing(self, step: usize) -> Result<Self> {
        Ok(Self { replay: self.replay.repointing(step)?, is_repointing: true, ..self })
    }

    /// Watches the page until the replay knows what comes next.
    async fn next(&mut self, context: &mut RunContext<'_>) -> Result<Next, RunError> {
        let settings = &context.attempt.engine.browser_settings;
        let mut in_vain_since = None::<Instant>;
        loop {
            context.perceive(&self.replay.selectors()).await.map_err(|error| error.at(self.step))?;
            let poll = self.replay.last_poll(&context.page);
            if poll > self.last_poll {
                (self.last_poll, self.since) = (poll, Instant::now());
            }
            let is_loading = poll.is_some() || (context.page.busy && !context.page.activity.is_answered());
            let patience =
                if is_loading { settings.load_timeout.max(settings.step_timeout) } else { settings.step_timeout };
            let deadline = self.since + patience + Duration::from_secs(self.replay.extra_patience().into());
            if in_vain_since.is_some() && !self.replay.is_waiting_in_vain(&context.page) {
                in_vain_since = None;
            }
            let deadline = in_vain_since.map_or(deadline, |since| deadline.min(since + Prospect::GRACE));
            let next = self.replay.next(&context.page, Instant::now() >= deadline);
            let (page, is_waiting) = (&context.page, matches!(next, Next::Wait));
            let (answered, timers) = (page.activity.is_answered(), page.activity.lull.as_ref().map(Vec::len));
            tracing::trace!(step = self.step, page.busy, answered, timers, is_waiting, "the replay has read the page");
            context.writes.settle(self.replay.settled());
            self.store_finished_turns(context).await?;
            match next {
                Next::Wait => {
                    if in_vain_since.is_none() && self.replay.is_waiting_in_vain(&context.page) {
                        in_vain_since = Some(Instant::now());
                    }
                    context.session().changed(deadline).await
                }
                Next::Perceive => (self.since, in_vain_since) = (Instant::now(), None),
                Next::Leave(field) => {
                    context.session().leave(field).await.map_err(|error| RunError::from(error).at(self.step))?
                }
                next => return Ok(next),
            }
        }
    }

    async fn store_finished_turns(&mut self, context: &mut RunContext<'_>) -> Result<()> {
        let (attempt, Some(replayed)) = (context.attempt, &mut context.replay.replayed) else { return Ok(()) };
        for turn in self.replay.take_finished_turns() {
            replayed.finished_turns += 1;
            let number = replayed.finished_turns;
            persistently(|| attempt.store_turn(number, &turn)).await?;
        }
        Ok(())
    }

    /// `None` when the replay is to be asked again.
    async fn make_move(&mut self, context: &mut RunContext<'_>, chosen: Move) -> Result<Option<Decision>, RunError> {
        let Move { step, action, node, drop_node, healed, purpose, gate, .. } = chosen;
        self.step = step as i32 + 1;
        tracing::trace!(step = self.step, ?purpose, action = %action.action_type, "the replay makes a move");
        let is_detour = !purpose.is_the_workflows();
        let signs_in = action.only_if == Some(Condition::SignedOut);
        if signs_in {
            let asked = Instant::now();
            take_turn(context).await?;
            self.since += asked.elapsed();
        } else if action.only_if.is_none() && !is_detour {
            // Only a step of the task ends a login, since a banner may come between two of its steps.
            save_login(context).await?;
            let (row, uses_values) = (&mut context.replay.row, self.replay.uses_values(step));
            row.has_entered_values |=
                row.has_sent_values || (uses_values && action.action_type != ActionType::Navigate);
            row.has_sent_values |= uses_values;
        }
        if let (session, ReplayContext { itinerary: Some(itinerary), login, .. }) = context.session_and_replay() {
            itinerary.note_storage(&mut self.replay, step, session, login.as_ref().map(|login| &login.saved)).await?;
        }
        if let Some(referrer) = self.replay.referrer() {
            context.session().set_referrer(referrer);
        }
        let secrets = if is_detour { Vec::new() } else { self.secrets_of(step) };
        if let Some(name) = secrets.iter().find(|name| !context.keyring.has(name)) {
            let (supplied, element_id) =
                self.fallback.hand_over(context, &self.replay, self.step, keyring::missing(name)).await?;
            if supplied.action_type != ActionType::Type {
                context.gate = self.replay.gate_for_a_person(&context.page);
                return Ok(Some(Decision::of(supplied, element_id)));
            }
            context.keyring.give(name, supplied.text());
            self.since = Instant::now();
            return Ok(None);
        }
        let repeatable = signs_in || self.definition.read_only;
        Ok(Some(Decision::Perform(ResolvedAction {
            action,
            node,
            drop_node,
            healed,
            secrets,
            workflow_step: Some(self.step),
            repeatable,
            gate: Some(gate),
        })))
    }

    /// Puts the extracts of loops into their records.
    fn arrange_output(&self, context: &mut RunContext<'_>) {
        if let Some(output) = self.replay.output() {
            context.evidence.output = output;
        }
    }

    /// The secrets that the workflow itself puts in a step's value.
    fn secrets_of(&self, step: usize) -> Vec<String> {
        let action = self.definition.actions.get(step);
        let slots = action.iter().flat_map(|action| action.texts()).flat_map(|text| template::slots(text));
        let is_secret = |name: &&str| self.definition.parameters.iter().any(|it| it.secret && it.name == *name);
        slots.map(|slot| slot.name).filter(is_secret).unique().map(str::to_owned).collect()
    }

    async fn get_unstuck(&mut self, context: &mut RunContext<'_>, error: RunError) -> Result<Decision, RunError> {
        self.step = error.step.unwrap_or(self.step);
        self.arrange_output(context);
        if let Some(replayed) = &mut context.replay.replayed {
            (replayed.refused_step, replayed.values) = (Some(self.step), self.replay.plain_values());
        }
        if error.code == ErrorCode::LoginRefused
            && let Some(login) = &mut context.replay.login
        {
            login.end_turn(context.attempt, SignIn::Refused).await?;
        }
        if let Some(decision) =
            self.fallback.ask_model(context, &self.replay, &self.definition, self.step, &error).await?
        {
            return Ok(decision);
        }
        let (action, element_id) = self.fallback.hand_over(context, &self.replay, self.step, error).await?;
        if !self.is_repointing
            && let Some(replayed) = &mut context.replay.replayed
        {
            let is_a_parameter = |name: &str| self.definition.parameters.iter().any(|it| it.name == name);
            let values = replayed.values.iter().filter_map(|(name, value)| match value {
                ActionValue::Text(text) if is_a_parameter(name) && !text.is_empty() => {
                    Some((name.clone(), text.clone()))
                }
                _ => None,
            });
            let (step_id, step) = (self.replay.next_step_id(), context.evidence.step.number);
            replayed.handover.get_or_insert(Handover { step_id, step, values: values.collect() });
        }
        context.gate = self.replay.gate_for_a_person(&context.page);
        Ok(Decision::of(action, element_id))
    }
}

impl Driver for WorkflowDriver {
    async fn decide(&mut self, context: &mut RunContext<'_>, last: Option<ActionResult>) -> Result<Decision, RunError> {
        let acted = match last {
            None => false,
            Some(ActionResult::Performed(Err(error)))
                if error.is_element_gone()
                    && Instant::now() < self.since + context.attempt.engine.browser_settings.step_timeout =>
            {
                false
            }
            Some(ActionResult::Performed(Err(error)))
                if error.code == ErrorCode::NotActionable && !error.input_sent =>
            {
                self.replay.obstructed(error.message);
                self.since = Instant::now();
                false
            }
            Some(ActionResult::Performed(Err(error)) | ActionResult::Attempted(Err(error))) => {
                let error = RunError { step: Some(self.step), ..error };
                if error.is_fatal() {
                    return Err(error);
                }
                if !self.start_over(context).await? {
                    return self.get_unstuck(context, error).await;
                }
                false
            }
            Some(ActionResult::Performed(Ok(mut extracted))) => {
                // A redesign may have run a label and its value into one text.
                if let Some((name, value)) = extracted.as_ref().and_then(|read| self.replay.without_label(read)) {
                    context.evidence.output.insert(name, value.clone());
                    extracted = Some(value);
                }
                self.replay.acted(extracted.as_ref());
                true
            }
            Some(ActionResult::Attempted(Ok(performed))) => {
                let Performed { action, node, page, extracted } = performed;
                match self.fallback.take_handed_back() {
                    Some(stuck) => self.replay.hand_back(&stuck, &page),
                    None => self.replay.take_over(&action, node, &page, extracted.as_ref()),
                }
                true
            }
        };
        if acted {
            self.since = Instant::now();
            if let Some(replayed) = &mut context.replay.replayed {
                replayed.actions_executed += 1;
            }
        }
        loop {
            let next = self.next(context).await;
            let is_in_doubt = match &next {
                Ok(Next::Stuck(_)) => true,
                Ok(Next::Done { outcome: Some(_), .. }) => self.replay.doubts_outcomes(&context.page),
                Ok(_) => false,
                Err(error) => !error.is_fatal(),
            };
            if is_in_doubt && self.start_over(context).await? {
                continue;
            }
            match next? {
                Next::Wait | Next::Perceive | Next::Leave(_) => {}
                Next::Act(chosen) => {
                    if let Some(decision) =
                        self.make_move(context, chosen).await.map_err(|error| error.at(self.step))?
                    {
                        return Ok(decision);
                    }
                }
                Next::Previewed(preview) => {
                    self.arrange_output(context);
                    context.evidence.output.insert("would_send".to_owned(), serde_json::json!(preview));
                    return Ok(Decision::Finish(Finish { answer: None, outcome: Some("trial".to_owned()) }));
                }
                Next::Stuck(_) if fallback::find_by_meaning(context, &mut self.replay).await => {
                    self.since = Instant::now()
                }
                Next::Stuck(refusal) => return self.get_unstuck(context, (*refusal).into()).await,
                Next::Done { mut outcome, answer } => {
                    save_login(context).await?;
                    self.arrange_output(context);
                    if let Some(itinerary) = &mut context.replay.itinerary {
                        itinerary.finish(&mut self.replay, outcome.is_some());
                    }
                    if let Some(replayed) = &mut context.replay.replayed {
                        replayed.completed = true;
                        replayed.learned = if replayed.had_manual_use { None } else { self.replay.learned() };
                        if self.is_repointing && replayed.learned.is_none() {
                            outcome.get_or_insert("not_repointed".to_owned());
                        }
                    }
                    return Ok(Decision::Finish(Finish { answer, outcome }));
                }
            }
        }
    }
}

/// Waits for this run's turn to sign in, unless it has the turn already.
async fn take_turn(context: &mut RunContext<'_>) -> Result<(), RunError> {
    let attempt = context.attempt;
    if let (session, ReplayContext { login: Some(login), row, .. }) = context.session_and_replay()
        && !login.is_signing_in()
    {
        login.take_turn(attempt, session, row).await?;
        context.keyring.takes_codes_since = Instant::now();
    }
    Ok(())
}

async fn save_login(context: &mut RunContext<'_>) -> Result<(), RunError> {
    let attempt = context.attempt;
    let (session, ReplayContext { login: Some(login), row, .. }) = context.session_and_replay() else { return Ok(()) };
    login.save(attempt, session, row).await
}

/// Notes the workflow on the run and in the audit trail, unless an earlier attempt has.
async fn log_use(attempt: Attempt<'_>, workflow: &Workflow, params: &Values, driver: Option<RunDriver>) -> Result<()> {
    let runs = &attempt.engine.runs;
    let mut tx = runs.db.begin(attempt.tenant).await?;
    // The run's next durable write flushes this too.
    sqlx::query!("SET LOCAL synchronous_commit = off").execute(&mut *tx).await?;
    let first_use = sqlx::query_scalar!(
        "UPDATE runs SET workflow_id = $2, driver = $3, evidence_expires_at = now() + make_interval(days => $4)
         WHERE id = $1 AND NOT EXISTS (SELECT FROM invocations WHERE run_id = $1) RETURNING id",
        attempt.run_id,
        workflow.id,
        driver as Option<RunDriver>,
        (driver == Some(RunDriver::Workflow)).then_some(i32::from(runs.settings.evidence_days)),
    );
    if first_use.fetch_optional(&mut *tx).await?.is_some() {
        invocations::begin(&mut tx, &runs.cipher, workflow, params, Some(attempt.run_id)).await?;
    }
    tx.commit().await
}
