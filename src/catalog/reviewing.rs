//! Keeping what a person said that an answer means.

use uuid::Uuid;

use super::versions::{Change, ChangeKind, supersede};
use super::writing::{lock_as_editor, store};
use super::{Subject, approval};
use crate::error::{Error, ErrorCode, Result};
use crate::tenancy::Tx;
use crate::workflow::proof::{Expectation, Means, Review};
use crate::workflow::validation::check_definition;
use crate::workflow::{Outcome, StepId, program};

/// Gives the version that was current, and the one that has the review.
pub async fn review(tx: &mut Tx, id: Uuid, step_id: StepId, review: Review) -> Result<(i32, i32)> {
    let mut workflow = lock_as_editor(tx, &Subject { id, revisions: None }).await?;
    let (from, mut definition) = (workflow.current_version, workflow.definition.clone());
    let step = program::index_of(&definition.actions, step_id).ok_or_else(|| {
        Error::conflict(ErrorCode::StepRemoved, "the workflow no longer has the step that got this answer")
    })?;
    let meaning = match (&review.outcome, review.means) {
        (Some(name), _) => format!("the outcome `{name}`"),
        (None, Means::Done) => "done".to_owned(),
        (None, Means::Refused) => "refused".to_owned(),
    };
    if let Some(name) = review.outcome.clone().filter(|name| definition.outcomes.iter().all(|it| it.name != *name)) {
        definition.outcomes.push(Outcome { name, text: None });
    }
    let expect = definition.actions[step].expect.get_or_insert(Expectation { writes: true, ..Expectation::default() });
    match expect.reviewed.iter_mut().find(|earlier| earlier.answer == review.answer) {
        Some(earlier) => *earlier = review,
        None => expect.reviewed.push(review),
    }
    if definition == workflow.definition {
        return Ok((from, from));
    }
    check_definition(&mut definition)?;
    approval::reconsider(tx.tenant(), &mut workflow, &definition);
    let summary = format!("Reviewed an answer to step {}: it means {meaning}", step + 1);
    supersede(tx, &mut workflow, definition, Change::new(ChangeKind::Edit, summary)).await?;
    Ok((from, store(tx, &workflow).await?.current_version))
}
