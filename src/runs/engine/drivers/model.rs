//! A language model decides.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::{Map, Value};
use url::Url;

use super::driver::{ActionResult, Decision, Driver, Finish, drive, too_many_steps};
use super::workflow::{Invocation, WorkflowDriver};
use crate::browser::Area;
use crate::catalog::{self, Workflow};
use crate::error::{ErrorCode, Result};
use crate::model::agent::{self, Choice, Offer, Past, Turn};
use crate::model::{Model, ModelError};
use crate::runs::engine::attempt::Attempt;
use crate::runs::engine::attempting::observe;
use crate::runs::engine::context::RunContext;
use crate::runs::engine::journal::appearance;
use crate::runs::{RunError, RunRequest};
use crate::search::SearchRequest;
use crate::workflow::proof::Gate;
use crate::workflow::{Action, NodeId, Snapshot};

const DEFAULT_MAX_STEPS: u32 = 50;
const MAX_BAD_REPLIES_IN_A_ROW: u32 = 3;
/// The same action on the same page: from the second time the model is told, and after this many the run ends.
const MAX_REPEATS: u32 = 3;
const OFFERED_WORKFLOWS: usize = 5;
const MAX_SNOOZE_AGE: chrono::TimeDelta = chrono::TimeDelta::hours(1);

pub struct ModelDriver<'a> {
    model: &'a Model,
    request: &'a RunRequest,
    /// A run calls one of them at most.
    workflows: Vec<Workflow>,
    history: Vec<Past>,
    repeats: HashMap<(u64, i32, String), u32>,
    turns: u32,
    bad_replies: u32,
}

impl<'a> ModelDriver<'a> {
    pub async fn new(attempt: Attempt<'_>, model: &'a Model, request: &'a RunRequest, origin: &str) -> Self {
        let workflows = similar_workflows(attempt, request, origin).await.unwrap_or_else(|error| {
            tracing::warn!(error = error.report(), "no workflows are offered to the model");
            Vec::new()
        });
        Self { model, request, workflows, history: Vec::new(), repeats: HashMap::new(), turns: 0, bad_replies: 0 }
    }

    async fn ask(&self, context: &mut RunContext<'_>) -> Result<Result<Choice, ModelError>, RunError> {
        let observation = observe(context).await?;
        // Providers refuse or shrink a picture as tall as a whole page.
        let screenshot = match self.model.sees_images() {
            true => {
                Some(context.session().screenshot(Area::Viewport, &context.keyring.redactor.values()).await?.to_vec())
            }
            false => None,
        };
        let offer = |Workflow { definition, .. }: &Workflow| Offer {
            name: definition.name.clone(),
            skill_prompt: definition.skill_prompt.clone().or(definition.description.clone()).unwrap_or_default(),
            parameters: definition.parameters.clone(),
        };
        let mut task = self.request.task.clone().unwrap_or_default();
        context.keyring.redactor.task(&mut task);
        let turn = Turn {
            task: &task,
            history: &self.history,
            observation: &observation,
            workflows: &self.workflows.iter().map(offer).collect_vec(),
            secrets: &context.keyring.names(),
            screenshot,
        };
        Ok(agent::next_action(self.model, &turn, &mut context.summary.usage).await)
    }

    /// Notes the action in the history, unless the model is going in circles.
    fn remember(&mut self, page: &Snapshot, action: &Action, element_id: Option<NodeId>) -> Result<(), RunError> {
        let element = element_id.and_then(|id| page.node(id)).map(|node| &node.element);
        let object =
            element.map(|element| format!("{} \"{}\" {}", element.role, element.name, element.row.join(" | ")));
        let value = action.value.as_ref().map(|value| format!("\"{}\"", value.texts().join(", ")));
        let words = [Some(action.action_type.to_string()), object.or(action.target.clone()), value];
        let summary = words.iter().flatten().map(|word| word.trim()).join(" ");
        let place = element.and_then(|element| element.position).map(|position| position.index);
        let repeats =
            self.repeats.entry((appearance(page), page.viewport.y, format!("{summary} {place:?}"))).or_default();
        *repeats += 1;
        if *repeats > MAX_REPEATS {
            let message = format!("the model chose `{}` on the same page {repeats} times", action.action_type);
            return Err(RunError::new(ErrorCode::GoingInCircles, message));
        }
        let result = if *repeats > 1 { "(you did this on this very page before; try another way) " } else { "" };
        self.history.push(Past { action: summary, result: result.to_owned() });
        Ok(())
    }

    async fn call_workflow(
        &mut self,
        context: &mut RunContext<'_>,
        name: &str,
        params: &Map<String, Value>,
    ) -> Result<String, RunError> {
        let Some(workflow) = self.workflows.iter().find(|workflow| workflow.definition.name == name).cloned() else {
            return Ok("failed: no such workflow is offered".to_owned());
        };
        let url = self.request.url.as_deref().and_then(|url| Url::parse(url).ok());
        let result = match WorkflowDriver::choose(context, workflow, Invocation::new(params, url.as_ref())).await {
            Ok(driver) => {
                self.workflows.clear();
                drive(context, driver).await
            }
            Err(error) => Err(error),
        };
        context.session().set_origins(None);
        context.gate = Gate::default();
        match result {
            Ok(Finish { outcome, .. }) => Ok(format!(
                "ended as {}; it read {}",
                outcome.as_deref().unwrap_or("done"),
                Value::from(context.evidence.output.clone())
            )),
            // Planning freely from here could send the same thing a second time.
            Err(error) if error.is_fatal() || context.writes.ledger().may_have_written().is_some() => Err(error),
            Err(error) => Ok(format!("failed: {}", error.message)),
        }
    }
}

impl Driver for ModelDriver<'_> {
    async fn decide(&mut self, context: &mut RunContext<'_>, last: Option<ActionResult>) -> Result<Decision, RunError> {
        if let (Some(ActionResult::Attempted(result)), Some(past)) = (last, self.history.last_mut()) {
            past.result += &match result.map(|performed| performed.extracted) {
                Ok(Some(extracted)) => format!("read {extracted}"),
                Ok(None) => "done".to_owned(),
                Err(error) => format!("failed: {}", error.message),
            };
            context.keyring.redactor.text(&mut past.action);
        }
        let max_steps = self.request.max_steps.unwrap_or(DEFAULT_MAX_STEPS);
        loop {
            if self.turns == max_steps {
                return Err(too_many_steps(max_steps));
            }
            self.turns += 1;
            let choice = self.ask(context).await?;
            self.bad_replies = if choice.is_ok() { 0 } else { self.bad_replies + 1 };
            match choice {
                Ok(Choice::Act { action, element_id }) => {
                    self.remember(&context.page, &action, element_id)?;
                    return Ok(Decision::of(action, element_id));
                }
                Ok(Choice::Workflow { name, params }) => {
                    let result = self.call_workflow(context, &name, &params).await?;
                    self.history.push(Past { action: format!("workflow {name}"), result });
                }
                Ok(Choice::GiveUp(reason)) => {
                    return Err(RunError::new(ErrorCode::GaveUp, format!("the model gave up: {reason}")));
                }
                Err(error)
                    if error.code == ErrorCode::ModelBadReply && self.bad_replies <= MAX_BAD_REPLIES_IN_A_ROW =>
                {
                    self.history
                        .push(Past { action: "(a reply that could not be used)".to_owned(), result: error.message });
                }
                Err(error) => {
                    if self.history.is_empty() && is_recent(context.attempt) {
                        context.summary.snooze = error.retry_after;
                    }
                    return Err(error.into());
                }
            }
        }
    }
}

/// Only a recent run waits out a provider's `Retry-After`, so that no run stays in the queue for ever.
fn is_recent(attempt: Attempt<'_>) -> bool {
    let submitted = attempt.run_id.get_timestamp().map_or(0, |time| time.to_unix().0);
    chrono::Utc::now().timestamp() - (submitted as i64) < MAX_SNOOZE_AGE.num_seconds()
}

async fn similar_workflows(attempt: Attempt<'_>, request: &RunRequest, origin: &str) -> Result<Vec<Workflow>> {
    let Attempt { engine, tenant, .. } = attempt;
    let db = &engine.runs.db;
    if !catalog::any_at(&mut db.begin(tenant).await?, origin).await? {
        return Ok(Vec::new());
    }
    let search =
        SearchRequest { query: request.task.clone().unwrap_or_default(), limit: Some(50), score_threshold: None };
    let hits = engine.search.workflows(db, tenant, search).await?.items.into_iter().map(|(id, _)| id).collect_vec();
    let mut usable = catalog::usable_at(&mut db.begin(tenant).await?, origin, &hits).await?;
    usable.truncate(OFFERED_WORKFLOWS);
    Ok(usable)
}
