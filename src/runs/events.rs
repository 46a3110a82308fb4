//! A run's progress as a stream, woken by notification.

use futures::{Stream, TryStreamExt, stream};
use legwork_jobs::Subscription;
use uuid::Uuid;

use super::steps::steps_topic;
use super::{Run, RunStatus, Runs, Step};
use crate::error::{Error, Result};
use crate::tenancy::Tenant;

const STEPS_AT_ONCE: i64 = 100;

pub enum RunEvent {
    Step(Box<Step>),
    /// The run, whenever its status has changed.
    Status(Box<Run>),
}

struct Follower {
    runs: Runs,
    tenant: Tenant,
    run_id: Uuid,
    run_changes: Subscription,
    step_changes: Subscription,
    last_step: i32,
    last_status: Option<RunStatus>,
}

impl Runs {
    /// The steps after `last_step` and each change of status, until the run has ended.
    pub fn events(&self, tenant: Tenant, run_id: Uuid, last_step: i32) -> impl Stream<Item = Result<RunEvent>> + use<> {
        let (run_changes, step_changes) = (self.signals.subscribe(run_id), self.signals.subscribe(steps_topic(run_id)));
        let follower =
            Follower { runs: self.clone(), tenant, run_id, run_changes, step_changes, last_step, last_status: None };
        let batches = stream::try_unfold(follower, |mut follower| async move {
            if follower.last_status.is_some_and(RunStatus::has_ended) {
                return Ok::<_, Error>(None);
            }
            Ok(Some((stream::iter(follower.next_events().await?.into_iter().map(Ok)), follower)))
        });
        batches.try_flatten()
    }
}

impl Follower {
    async fn next_events(&mut self) -> Result<Vec<RunEvent>> {
        loop {
            // The run first: if it has ended, all of its steps are there to be read.
            let run = self.runs.find(self.tenant, self.run_id).await?;
            let page = self.runs.steps(self.tenant, self.run_id, self.last_step, STEPS_AT_ONCE).await?;
            // The state that a waiting run shows is sent once its action is known.
            let decided =
                page.items.into_iter().take_while(|step| step.record.action.is_some() || run.status.has_ended());
            let mut events = Vec::new();
            for step in decided {
                self.last_step = step.number;
                events.push(RunEvent::Step(Box::new(step)));
            }
            if page.next_cursor.is_none() && self.last_status.replace(run.status) != Some(run.status) {
                events.push(RunEvent::Status(Box::new(run)));
            }
            if !events.is_empty() {
                return Ok(events);
            }
            tokio::select! { () = self.run_changes.changed() => {}, () = self.step_changes.changed() => {} }
        }
    }
}
