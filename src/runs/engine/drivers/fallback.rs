//! Who helps a replay that is stuck, in this order: the sentence model, a language model, and the run's caller.

use std::sync::Arc;

use itertools::Itertools;

use super::driver::Decision;
use crate::error::{ErrorCode, Result};
use crate::model::pick;
use crate::runs::engine::asking::ask_caller;
use crate::runs::engine::attempt::Attempt;
use crate::runs::engine::context::RunContext;
use crate::runs::engine::failure::persistently;
use crate::runs::engine::manual_use::ManualUse;
use crate::runs::steps::screenshot_url;
use crate::runs::{OnStuck, RunError, Screenshots};
use crate::tenancy::organizations;
use crate::workflow::replay::Replay;
use crate::workflow::{Action, ActionType, Definition, NodeId, Snapshot};

pub struct Fallback {
    on_stuck: OnStuck,
    /// The steps, from 1, for which a model has been asked.
    picked_steps: Vec<i32>,
    handed_back: Option<Arc<Snapshot>>,
}

impl Fallback {
    pub fn new(on_stuck: OnStuck) -> Self {
        Self { on_stuck, picked_steps: Vec::new(), handed_back: None }
    }

    /// Where the organization has opted in, a model picks from the refused step's candidates, once.
    pub async fn ask_model(
        &mut self,
        context: &mut RunContext<'_>,
        replay: &Replay,
        definition: &Definition,
        step: i32,
        error: &RunError,
    ) -> Result<Option<Decision>, RunError> {
        let Attempt { engine, tenant, .. } = context.attempt;
        let (Some(model), Some(expected), Some(action)) = (&engine.model, &error.expected, replay.pickable()) else {
            return Ok(None);
        };
        // Only a person, or the match itself, may choose what a write is sent to.
        let was_seen_not_to_write = action.expect.as_ref().is_some_and(|expect| !expect.writes);
        let writes = action.may_write() && !definition.read_only && !was_seen_not_to_write;
        if writes || error.candidates.is_empty() || self.picked_steps.contains(&step) {
            return Ok(None);
        }
        let read_organization = || async { organizations::current(&mut engine.runs.db.begin(tenant).await?).await };
        if !persistently(read_organization).await?.model_picks {
            return Ok(None);
        }
        self.picked_steps.push(step);
        let candidates = error.candidates.iter().map(|it| (it.element_id, it.description.clone())).collect_vec();
        // A model's failure counts as no pick, so that the caller can still be asked.
        let Ok(Some(element_id)) = pick::pick(model, expected, &candidates, &mut context.summary.usage).await else {
            return Ok(None);
        };
        context.gate = replay.gate_for_a_pick(element_id, &context.page);
        Ok(Some(Decision::Attempt(action, Some(element_id))))
    }

    /// Asks the caller for the next action, or fails with `error` if the run was not to wait for one.
    pub async fn hand_over(
        &mut self,
        context: &mut RunContext<'_>,
        replay: &Replay,
        step: i32,
        error: RunError,
    ) -> Result<(Action, Option<NodeId>), RunError> {
        let error = error.at(step);
        if self.on_stuck == OnStuck::Fail {
            return Err(error);
        }
        context.capture(Screenshots::EveryStep).await?;
        let screenshot_url = Some(screenshot_url(context.attempt.run_id, context.evidence.step.number).into());
        let (stuck, was_refused) = (context.page.clone(), error.code == ErrorCode::LoginRefused);
        let manual = ManualUse::new(replay.gate_for_manual_use(&stuck), step);
        let (action, element_id) =
            ask_caller(context, Some(RunError { screenshot_url, ..error }), Some(&manual)).await?.into_parts();
        if manual.has_begun() {
            if let Some(replayed) = &mut context.replay.replayed {
                replayed.had_manual_use = true;
            }
            self.handed_back = (action.action_type == ActionType::Wait).then_some(stuck);
            if was_refused && let Some(login) = &context.replay.login {
                login.lift_refusal(context.attempt).await?;
            }
        }
        Ok((action, element_id))
    }

    /// The page on which the run got stuck, if a person has used it and then handed it back.
    pub fn take_handed_back(&mut self) -> Option<Arc<Snapshot>> {
        self.handed_back.take()
    }
}

/// Whether the sentence model finds the stuck step's label in other words. One that fails or is late finds nothing.
pub async fn find_by_meaning(context: &RunContext<'_>, replay: &mut Replay) -> bool {
    let engine = context.attempt.engine;
    let (Some(model), Some(labels)) = (&engine.wording_model, replay.labels_to_compare(&context.page)) else {
        return false;
    };
    let comparing = model.similarities(&labels.demonstrated, &labels.candidates);
    let compared = tokio::time::timeout(engine.browser_settings.load_timeout, comparing).await;
    let similarities = match compared.unwrap_or_else(|_| Err(anyhow::anyhow!("the model is still loading"))) {
        Ok(similarities) => similarities,
        Err(error) => {
            tracing::warn!("labels cannot be compared by their meaning: {error:#}");
            return false;
        }
    };
    labels.rewording(&similarities).is_some_and(|rewording| replay.try_rewording(rewording, &context.page))
}
