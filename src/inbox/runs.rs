//! Runs that wait, that may have written, or whose write was held back.

use itertools::Itertools;

use super::{InboxItem, InboxKind, MAX_ITEMS, Workflows};
use crate::error::Result;
use crate::runs::{Run, RunStatus, Runs};
use crate::tenancy::Tx;
use crate::workflow::program;
use crate::workflow::proof::{Answer, MemberKind};

/// The newest. Older ones show once these are settled.
const MAX_RUNS: i64 = 2000;
/// A held write shows until its workflow has changed, or for this long.
const HELD_WRITE_DAYS: i32 = 7;

pub(super) async fn needing_a_person(tx: &mut Tx, runs: &Runs) -> Result<Vec<InboxItem>> {
    let ids = sqlx::query_scalar!(
        "SELECT id FROM runs
         WHERE (status IN ('needs_review', 'waiting') OR (status = 'failed' AND error_code = 'write_blocked'))
             AND (status <> 'waiting' OR driver = 'workflow')
             AND (status <> 'failed' OR (ended_at > now() - make_interval(days => $2) AND EXISTS (
                 SELECT FROM workflows w WHERE w.id = workflow_id AND w.deleted_at IS NULL
                     AND w.current_version = workflow_version)))
         ORDER BY id DESC LIMIT $1",
        MAX_RUNS,
        HELD_WRITE_DAYS,
    );
    let ids = ids.fetch_all(&mut **tx).await?;
    let runs = runs.find_many(tx, &ids).await?;
    let workflows = Workflows::load(tx, runs.iter().filter_map(|run| run.workflow_id)).await?;
    let groups = runs.iter().into_group_map_by(|run| {
        let step = run.error.as_ref().map(|error| error.step_id.ok_or(error.step));
        (run.status.to_string(), run.workflow_id, step, answer_of(run).map(|it| serde_json::json!(it).to_string()))
    });
    Ok(groups.values().map(|group| item(group, &workflows)).collect())
}

fn answer_of(run: &Run) -> Option<&Answer> {
    Some(&run.error.as_ref()?.answer.as_ref()?.answer)
}

/// `group` has the newest first, and is never empty.
fn item(group: &[&Run], workflows: &Workflows) -> InboxItem {
    let (newest, oldest, count) = (group[0], group[group.len() - 1], group.len());
    let noun = if group.iter().all(|run| run.batch_id.is_some()) { "row" } else { "run" };
    let of = newest.workflow_id.map(|id| format!(" of {}", workflows.title(id))).unwrap_or_default();
    let who = format!("{count} {noun}{}{of}", if count == 1 { "" } else { "s" });
    let (kind, summary, advice) = match (newest.status, answer_of(newest)) {
        (RunStatus::Waiting, _) => (
            InboxKind::RunWaiting,
            format!("{who} got stuck, and can go on with your help"),
            "Open it soon, and pick the right element or enter the code.",
        ),
        (RunStatus::Failed, _) => (
            InboxKind::WriteHeld,
            format!("{who} would have sent something other than what was taught, so it was held back"),
            "Look at a run. If the portal has changed, teach the workflow this case or edit it, and then run them again.",
        ),
        (_, Some(_)) => (
            InboxKind::UnknownAnswer,
            format!("{who} got an answer that was never demonstrated"),
            "Check one of them in the portal, and say what this answer means. That settles them all.",
        ),
        (_, None) => (
            InboxKind::MayHaveWritten,
            format!("{who} may or may not have gone through"),
            "The portal gave no clear answer. Check each one there, and say on its page what you found.",
        ),
    };
    InboxItem {
        workflow_id: newest.workflow_id,
        count,
        run_ids: group.iter().take(MAX_ITEMS as usize).map(|run| run.id).collect(),
        answer: answer_of(newest).map(in_words),
        demonstrated_answer: answer_of(newest).and(demonstrated_answer(newest, workflows)),
        ..InboxItem::new(kind, newest.id, oldest.ended_at.unwrap_or(oldest.created_at), summary, advice)
    }
}

fn demonstrated_answer(run: &Run, workflows: &Workflows) -> Option<String> {
    let actions = &workflows.0.get(&run.workflow_id?)?.definition.actions;
    let witness = actions[program::index_of(actions, run.error.as_ref()?.step_id?.get())?].witness()?;
    let write = witness.requests.iter().find(|it| it.method != "GET").or(witness.requests.first())?;
    Some(in_words(&Answer { says: witness.announces.clone(), ..write.answer.clone() }))
}

fn in_words(answer: &Answer) -> String {
    let status = match answer.status {
        0 => "The portal did not answer.",
        400 => "The portal turned the request down.",
        500 => "The portal reported a fault of its own.",
        _ => "The portal took the request.",
    };
    let members = answer.reply.iter().filter_map(|member| {
        let said = match (&member.text, member.kind) {
            (Some(text), _) => format!("“{text}”"),
            (None, MemberKind::True) => "yes".to_owned(),
            (None, MemberKind::False) => "no".to_owned(),
            _ => return None,
        };
        Some(format!("{} {said}", member.path).trim().to_owned())
    });
    let reply =
        Some(members.collect_vec().join(", ")).filter(|it| !it.is_empty()).map(|it| format!("It replied: {it}."));
    let page = answer.leads_to.as_ref().map(|path| format!("It went on to the page {path}."));
    let says = answer.says.iter().map(|text| format!("The page said “{text}”."));
    let sentences = [status.to_owned()].into_iter().chain(reply).chain(page).chain(says).join(" ");
    sentences.replace(crate::workflow::template::WILDCARD, "…")
}
