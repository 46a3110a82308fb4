//! Logins, batches, schedules, webhooks and workflows that stay as they are until someone acts.

use super::{InboxItem, InboxKind, MAX_ITEMS, Workflows};
use crate::error::Result;
use crate::paging::{MAX_LIMIT, PageRequest};
use crate::schedules::Schedules;
use crate::secrets::Cipher;
use crate::tenancy::Tx;
use crate::webhooks;

pub(super) async fn refused_logins(tx: &mut Tx) -> Result<Vec<InboxItem>> {
    let logins = sqlx::query!(
        r#"SELECT id, origin, refused_at AS "since!" FROM logins WHERE refused_at IS NOT NULL ORDER BY id LIMIT $1"#,
        MAX_ITEMS
    );
    let advice = "No run tries it again, so that the account is not locked. Replace its password, or try it again.";
    let items = logins.fetch_all(&mut **tx).await?.into_iter().map(|login| {
        InboxItem::new(
            InboxKind::LoginRefused,
            login.id,
            login.since,
            format!("{} refused a login", login.origin),
            advice,
        )
    });
    Ok(items.collect())
}

pub(super) async fn paused_batches(tx: &mut Tx) -> Result<Vec<InboxItem>> {
    let batches = sqlx::query!(
        "SELECT id, workflow_id, created_at, total, succeeded, failures_in_a_row, pause_reason FROM batches
         WHERE status = 'paused' ORDER BY id DESC LIMIT $1",
        MAX_ITEMS
    );
    let batches = batches.fetch_all(&mut **tx).await?;
    let workflows = Workflows::load(tx, batches.iter().map(|batch| batch.workflow_id)).await?;
    let items = batches.into_iter().map(|batch| {
        let title = workflows.title(batch.workflow_id);
        let summary = format!("A batch of {title} is paused, with {} of {} rows done", batch.succeeded, batch.total);
        let advice = match batch.pause_reason.is_some_and(|reason| reason.contains("refused the login")) {
            true => "The portal refused its login. Put that right, and then resume it.".to_owned(),
            false => format!(
                "{} rows in a row failed at the same step. Look at one, mend the cause, and then resume it.",
                batch.failures_in_a_row
            ),
        };
        let item = InboxItem::new(InboxKind::BatchPaused, batch.id, batch.created_at, summary, advice);
        InboxItem { workflow_id: Some(batch.workflow_id), ..item }
    });
    Ok(items.collect())
}

pub(super) async fn failed_schedules(schedules: &Schedules<'_>) -> Result<Vec<InboxItem>> {
    let all = schedules.list(PageRequest { limit: MAX_LIMIT, after: None }).await?.items;
    let tx = &mut schedules.db.begin(schedules.tenant).await?;
    let last_runs: Vec<_> = all.iter().filter_map(|schedule| schedule.last_run_id).collect();
    let failed_runs = sqlx::query_scalar!("SELECT id FROM runs WHERE id = ANY ($1) AND status = 'failed'", &last_runs);
    let failed_runs = failed_runs.fetch_all(&mut **tx).await?;
    let mut failed = Vec::new();
    for schedule in all {
        let failed_run = schedule.last_run_id.filter(|id| failed_runs.contains(id));
        let advice = match schedule.last_error.as_deref() {
            Some("workflow_deleted") => "It has stopped for good. Delete it.",
            Some("member_removed") => "Its owner has left. Hand their work over to another member, or delete it.",
            Some("last_batch_unfinished") => {
                "It changed hands with a batch unfinished. Check that batch, then resume it."
            }
            // Whoever paused it knows, and a paused batch is an item of its own.
            _ if !schedule.enabled => continue,
            Some("batch_paused" | "still_running") => continue,
            Some("batch_failed") => "Rows of its last batch failed, so it starts no other. Retry them, or resume it.",
            Some("workflow_disabled" | "workflow_not_approved") => {
                "Its workflow is switched off, or waits for approval."
            }
            Some(_) => "It could not start. Check that its values and its file still fit the workflow.",
            None if failed_run.is_some() => "Its last run failed. Look at that run to see why.",
            None => continue,
        };
        failed.push((schedule, failed_run, advice));
    }
    let workflows = Workflows::load(tx, failed.iter().map(|(schedule, ..)| schedule.workflow_id)).await?;
    let items = failed.into_iter().map(|(schedule, failed_run, advice)| {
        let summary = format!("A schedule of {} did not do its work", workflows.title(schedule.workflow_id));
        let since = schedule.last_fired_at.unwrap_or(schedule.created_at);
        let item = InboxItem::new(InboxKind::ScheduleFailed, schedule.id, since, summary, advice);
        InboxItem { workflow_id: Some(schedule.workflow_id), run_ids: failed_run.into_iter().collect(), ..item }
    });
    Ok(items.collect())
}

pub(super) async fn failing_webhooks(tx: &mut Tx, cipher: &Cipher) -> Result<Vec<InboxItem>> {
    let items = webhooks::list(tx, cipher).await?.items.into_iter().filter_map(|webhook| {
        let last = webhook.deliveries.iter().find(|it| it.error.is_some() || it.status == "succeeded")?;
        // The rest of its address may hold a token.
        let summary = format!("A webhook to {} is failing", url::Url::parse(&webhook.url).ok()?.host_str()?);
        let advice =
            format!("At its last delivery, {}. Mend the receiver, or delete the webhook.", last.error.as_ref()?);
        Some(InboxItem::new(InboxKind::WebhookFailing, webhook.id, last.created_at, summary, advice))
    });
    Ok(items.collect())
}

pub(super) async fn approvals(tx: &mut Tx) -> Result<Vec<InboxItem>> {
    let waiting = sqlx::query!(
        "SELECT id, updated_at FROM workflows WHERE visibility = 'pending_approval' AND deleted_at IS NULL
         ORDER BY id DESC LIMIT $1",
        MAX_ITEMS
    );
    let waiting = waiting.fetch_all(&mut **tx).await?;
    let workflows = Workflows::load(tx, waiting.iter().map(|workflow| workflow.id)).await?;
    let items = waiting.into_iter().map(|it| {
        let summary = format!("{} waits for approval", workflows.title(it.id));
        let advice = "It cannot run until an admin has approved it.";
        InboxItem {
            workflow_id: Some(it.id),
            ..InboxItem::new(InboxKind::ApprovalWanted, it.id, it.updated_at, summary, advice)
        }
    });
    Ok(items.collect())
}

pub(super) async fn updates(tx: &mut Tx) -> Result<Vec<InboxItem>> {
    let behind = sqlx::query!(
        r#"WITH forks AS (
               SELECT id, marketplace_source_workflow_id AS source, upstream_version FROM workflows
               WHERE marketplace_source_workflow_id IS NOT NULL AND deleted_at IS NULL
                   AND (created_by_user_id = current_member() OR is_admin()))
           SELECT forks.id AS "id!", published_at AS "since!"
           FROM forks JOIN published_listings(ARRAY (SELECT DISTINCT source FROM forks)) listing ON listing.id = source
           WHERE listing.version <> upstream_version LIMIT $1"#,
        MAX_ITEMS
    );
    let behind = behind.fetch_all(&mut **tx).await?;
    let workflows = Workflows::load(tx, behind.iter().map(|fork| fork.id)).await?;
    let items = behind.into_iter().map(|fork| {
        let summary = format!("{} has an update from its publisher", workflows.title(fork.id));
        let advice = "See what has changed, and take it if it suits you.";
        let item = InboxItem::new(InboxKind::UpdateAvailable, fork.id, fork.since, summary, advice);
        InboxItem { workflow_id: Some(fork.id), ..item }
    });
    Ok(items.collect())
}
