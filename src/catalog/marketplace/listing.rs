//! What every organization can see of a published workflow. It does not say who published it.

use chrono::{DateTime, Utc};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use uuid::Uuid;

use crate::catalog::wording;
use crate::error::{Error, Result};
use crate::paging::{Page, PageRequest};
use crate::tenancy::Tx;
use crate::workflow::{Action, Definition};

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Listing {
    /// The id of the published workflow, by which it is installed.
    pub id: Uuid,
    /// The version that was frozen.
    pub version: i32,
    #[serde(flatten)]
    pub definition: Definition,
    /// Each action in plain words.
    pub steps: Vec<String>,
    /// The stored secrets that it asks for, or the parameter's name where it names none.
    pub secrets: Vec<String>,
    /// Whether it may change something at the portal.
    pub writes: bool,
    pub marketplace_install_count: i64,
    pub published_at: DateTime<Utc>,
}

/// The latest workflow first.
pub async fn list(tx: &mut Tx, portal: Option<&str>, page: PageRequest) -> Result<Page<Listing>> {
    let ids = sqlx::query_scalar!(
        r#"SELECT published_listing_ids($1, $2, $3) AS "id!""#,
        portal,
        page.below(),
        page.limit + 1
    )
    .fetch_all(&mut **tx)
    .await?;
    let ids = Page::from_rows(ids, &page, |id| *id);
    Ok(Page { items: find_listings(tx, &ids.items).await?, next_cursor: ids.next_cursor })
}

pub async fn find_listing(tx: &mut Tx, id: Uuid) -> Result<Listing> {
    find_listings(tx, &[id]).await?.pop().ok_or_else(|| Error::not_found("listing"))
}

/// Those of `ids` that are published, in the order given.
pub async fn find_listings(tx: &mut Tx, ids: &[Uuid]) -> Result<Vec<Listing>> {
    let rows = sqlx::query!(
        r#"SELECT id AS "id!", version AS "version!", definition AS "definition!: Json<Definition>",
                  install_count AS "install_count!", published_at AS "published_at!"
           FROM published_listings($1) ORDER BY array_position($1, id)"#,
        ids,
    )
    .fetch_all(&mut **tx)
    .await?;
    let listings = rows.into_iter().map(|row| Listing {
        id: row.id,
        version: row.version,
        steps: wording::steps(&row.definition),
        secrets: secrets(&row.definition),
        writes: writes(&row.definition),
        definition: row.definition.0,
        marketplace_install_count: row.install_count,
        published_at: row.published_at,
    });
    Ok(listings.collect())
}

pub(super) fn secrets(definition: &Definition) -> Vec<String> {
    let secret = definition.parameters.iter().filter(|parameter| parameter.secret);
    secret.map(|parameter| parameter.secret_name.as_ref().unwrap_or(&parameter.name)).unique().cloned().collect()
}

/// A write that the demonstration saw, other than signing in, outweighs the publisher's `read_only`.
fn writes(definition: &Definition) -> bool {
    let seen_writing = |action: &Action| action.only_if.is_none() && action.expect.as_ref().is_some_and(|e| e.writes);
    definition.actions.iter().any(if definition.read_only { seen_writing } else { Action::may_write })
}
