//! What a run has only while it follows a workflow. It outlasts the driver, for the run's end.

use uuid::Uuid;

use super::admission::Entrance;
use super::login::{Login, RowProgress};
use super::shortcuts::Itinerary;
use crate::browser::Troubles;
use crate::runs::Handover;
use crate::workflow::Values;
use crate::workflow::replay::Learned;

#[derive(Default)]
pub struct ReplayContext {
    pub entrance: Entrance,
    pub login: Option<Login>,
    pub row: RowProgress,
    pub replayed: Option<Replayed>,
    /// For a replay that may begin further on than its first step.
    pub itinerary: Option<Itinerary>,
}

/// How the workflow that a run followed has fared.
#[derive(Default)]
pub struct Replayed {
    pub workflow_id: Uuid,
    pub version: i32,
    pub actions_executed: i32,
    pub refused_step: Option<i32>,
    /// The values of that step, for the slots of whoever takes over.
    pub values: Values,
    /// The turns of loops that are done, over all the run's attempts.
    pub finished_turns: i32,
    pub handover: Option<Handover>,
    /// A person did more than the run's steps tell, so the run teaches nothing.
    pub had_manual_use: bool,
    pub completed: bool,
    pub learned: Option<Learned>,
}

impl Replayed {
    pub fn is_healed(&self) -> bool {
        self.learned.as_ref().is_some_and(|learned| !learned.healed_steps.is_empty())
    }
}

impl ReplayContext {
    pub fn has_stale_login(&self, troubles: &Troubles) -> bool {
        self.login.as_ref().is_some_and(|login| login.is_stale(troubles))
    }
}
