//! Finding and listing workflows.

use futures::TryStreamExt;
use sqlx::types::Json;
use uuid::Uuid;

use super::{Scope, Visibility, Workflow, WorkflowSummary, wording};
use crate::error::{Error, Result};
use crate::paging::{Page, PageRequest};
use crate::search;
use crate::tenancy::Tx;
use crate::workflow::{Definition, instruction};

#[derive(Debug, Default)]
pub struct Filter {
    pub name: Option<String>,
    pub scope: Option<Scope>,
    pub visibility: Option<Visibility>,
    pub portal: Option<String>,
    pub tag: Option<String>,
    pub enabled: Option<bool>,
    pub source_workflow_id: Option<Uuid>,
}

/// An admin finds a colleague's private workflow this way too.
pub async fn find(tx: &mut Tx, id: Uuid) -> Result<Workflow> {
    load(tx, &[id]).await?.pop().ok_or_else(|| Error::not_found("workflow"))
}

/// Those of `ids` that the caller's list would show, in the order given.
pub async fn find_many(tx: &mut Tx, ids: &[Uuid]) -> Result<Vec<Workflow>> {
    let mut workflows = load(tx, ids).await?;
    workflows.retain(|workflow| is_offered(tx, workflow));
    Ok(workflows)
}

pub async fn list(tx: &mut Tx, filter: &Filter, page: PageRequest) -> Result<Page<Workflow>> {
    let ids = page_of_ids(tx, filter, page).await?;
    Ok(Page { items: load(tx, &ids.items).await?, next_cursor: ids.next_cursor })
}

/// Reads no definition, which is most of a workflow's size.
pub async fn list_summaries(tx: &mut Tx, filter: &Filter, page: PageRequest) -> Result<Page<WorkflowSummary>> {
    let ids = page_of_ids(tx, filter, page).await?;
    let summaries = sqlx::query_as!(
        WorkflowSummary,
        r#"SELECT w.id, w.name AS "name!", w.portal, w.scope AS "scope: Scope",
                  w.visibility AS "visibility: Visibility", w.enabled, w.current_version, use_count AS "use_count!"
           FROM unnest((SELECT $1::uuid[])) WITH ORDINALITY wanted (id, place)
           JOIN workflows w USING (id) JOIN workflow_stats s ON s.workflow_id = wanted.id
           ORDER BY place"#,
        &ids.items,
    );
    Ok(Page { items: summaries.fetch_all(&mut **tx).await?, next_cursor: ids.next_cursor })
}

/// The workflow, if the caller may run it now.
pub async fn usable(tx: &mut Tx, id: Uuid) -> Result<Workflow> {
    let workflow = find(tx, id).await?;
    if !is_offered(tx, &workflow) {
        return Err(Error::forbidden("only its author may run a private workflow"));
    }
    workflow.require_ready()?;
    Ok(workflow)
}

/// Those of `ids` that the caller may run now at this origin, in the order given.
pub async fn usable_at(tx: &mut Tx, origin: &str, ids: &[Uuid]) -> Result<Vec<Workflow>> {
    let mut workflows = find_many(tx, ids).await?;
    workflows.retain(|it| it.require_ready().is_ok() && it.definition.origins.iter().any(|own| own == origin));
    Ok(workflows)
}

/// The workflows that the caller may run now at this origin, and whose instruction might fit the task.
pub async fn candidates_for(tx: &mut Tx, origin: &str, task: &str) -> Result<Vec<Workflow>> {
    let might_fit = instruction::might_fit(task);
    let ids: Vec<Uuid> = sqlx::query!(
        r#"SELECT workflow_id, instruction AS "instruction!" FROM workflow_labels
           WHERE facet = 'origin' AND label = as_label($1) AND instruction IS NOT NULL ORDER BY workflow_id DESC"#,
        origin,
    )
    .fetch(&mut **tx)
    .try_filter_map(|row| std::future::ready(Ok(might_fit(&row.instruction).then_some(row.workflow_id))))
    .try_collect()
    .await?;
    usable_at(tx, origin, &ids).await
}

/// Whether the caller sees any workflow at this origin, usable or not.
pub async fn any_at(tx: &mut Tx, origin: &str) -> Result<bool> {
    let any = sqlx::query_scalar!(
        r#"SELECT EXISTS (SELECT FROM workflow_labels WHERE facet = 'origin' AND label = as_label($1)) AS "any!""#,
        origin
    );
    Ok(any.fetch_one(&mut **tx).await?)
}

pub(super) async fn page_of_ids(tx: &mut Tx, filter: &Filter, page: PageRequest) -> Result<Page<Uuid>> {
    // Only a plan made for the filters at hand can use their indexes.
    sqlx::query!("SET LOCAL plan_cache_mode = force_custom_plan").execute(&mut **tx).await?;
    let ids = sqlx::query_scalar!(
        r#"SELECT id AS "id!" FROM listed_workflows
           LEFT JOIN workflow_labels ON workflow_id = id AND facet = 'tag' AND label = $5
           WHERE ($1::text IS NULL OR name = $1) AND ($2::text IS NULL OR scope = $2)
             AND ($3::text IS NULL OR visibility = $3) AND ($4::text IS NULL OR portal = $4)
             AND ($5::text IS NULL OR label IS NOT NULL) AND ($6::bool IS NULL OR enabled = $6)
             AND ($9::uuid IS NULL OR marketplace_source_workflow_id = $9) AND id < $7
           ORDER BY id DESC LIMIT $8"#,
        filter.name,
        filter.scope as _,
        filter.visibility as _,
        filter.portal,
        filter.tag,
        filter.enabled,
        page.below(),
        page.limit + 1,
        filter.source_workflow_id,
    )
    .fetch_all(&mut **tx)
    .await?;
    Ok(Page::from_rows(ids, &page, |id| *id))
}

fn is_offered(tx: &Tx, workflow: &Workflow) -> bool {
    workflow.scope == Scope::Org || workflow.created_by_user_id == tx.tenant().user_id()
}

async fn load(tx: &mut Tx, ids: &[Uuid]) -> Result<Vec<Workflow>> {
    // The subquery hides the number of ids, so Postgres keeps one plan. Planning takes longer than running it.
    let rows = sqlx::query!(
        r#"SELECT w.id, w.organization_id, created_by_user_id, w.definition AS "definition: Json<Definition>",
                  scope AS "scope: Scope", visibility AS "visibility: Visibility", reviewed_by_user_id,
                  member_name(created_by_user_id) AS created_by_name, member_name(reviewed_by_user_id) AS reviewed_by_name,
                  rejection_reason, last_approved_version, enabled, current_version, revision, marketplace_source_workflow_id, source_run_id,
                  created_at, updated_at, use_count AS "use_count!", last_used_at,
                  CASE WHEN l.published THEN l.version END AS marketplace_version,
                  coalesce(l.install_count, 0) AS "install_count!"
           FROM unnest((SELECT $1::uuid[])) WITH ORDINALITY wanted (id, place)
           JOIN workflows w USING (id)
           JOIN workflow_stats s ON s.workflow_id = wanted.id
           LEFT JOIN listings l ON l.workflow_id = w.id
           ORDER BY place"#,
        ids,
    )
    .fetch_all(&mut **tx)
    .await?;
    let workflows = rows.into_iter().map(|row| Workflow {
        id: row.id,
        organization_id: row.organization_id,
        created_by_user_id: row.created_by_user_id,
        created_by_name: row.created_by_name,
        reviewed_by_name: row.reviewed_by_name,
        steps: wording::steps(&row.definition),
        definition: row.definition.0,
        scope: row.scope,
        visibility: row.visibility,
        reviewed_by_user_id: row.reviewed_by_user_id,
        rejection_reason: row.rejection_reason,
        last_approved_version: if row.visibility == Visibility::Approved { None } else { row.last_approved_version },
        enabled: row.enabled,
        current_version: row.current_version,
        revision: row.revision,
        use_count: row.use_count,
        last_used_at: row.last_used_at,
        qdrant_point_id: search::point_id(row.id),
        marketplace_published: row.marketplace_version.is_some(),
        marketplace_version: row.marketplace_version,
        marketplace_install_count: row.install_count,
        marketplace_source_workflow_id: row.marketplace_source_workflow_id,
        source_run_id: row.source_run_id,
        created_at: row.created_at,
        updated_at: row.updated_at,
    });
    Ok(workflows.collect())
}
