//! Installing a listing, and following what its source publishes later.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use uuid::Uuid;

use super::listing::secrets;
use super::merge::{Conflict, Merged, merge};
use super::{Listing, OnConflict, find_listing, find_listings};
use crate::catalog::creating::insert_under_free_name;
use crate::catalog::diff::{self, Difference};
use crate::catalog::versions::{Change, ChangeKind, supersede};
use crate::catalog::writing::{lock_as_editor, store, stored};
use crate::catalog::{Placement, Scope, Subject, Workflow, approval, find, healing};
use crate::error::{Error, ErrorCode, Result};
use crate::tenancy::Tx;
use crate::workflow::validation::check_definition;
use crate::workflow::{Action, Definition};

/// How a fork stands to its source.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Upstream {
    pub source_workflow_id: Uuid,
    /// The source's version that the fork last took.
    pub installed_version: i32,
    /// Null once the source is unpublished or deleted.
    pub published_version: Option<i32>,
    pub update_available: bool,
    /// From the installed version to the published one.
    pub changes: Vec<Difference>,
    /// The places that the fork has edited too, each to something else.
    pub conflicts: Vec<String>,
    /// What each side has at those places.
    pub conflict_sides: Vec<Conflict>,
    /// Origins that a pull would add, and so must accept.
    pub new_origins: Vec<String>,
    /// Secrets that a pull would begin to ask for.
    pub new_secrets: Vec<String>,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Pull {
    /// The published version that you reviewed. The pull is refused if the source has published another since.
    pub version: Option<i32>,
    pub on_conflict: OnConflict,
    /// The origins that the pull may add.
    pub accept_origins: Vec<String>,
}

/// Copies a listing into the caller's organization, as a workflow of its own.
pub async fn install(tx: &mut Tx, source_id: Uuid) -> Result<Workflow> {
    let listing = find_listing(tx, source_id).await?;
    let placement = Placement { scope: Some(Scope::Org), ..Placement::default() };
    let id = insert_under_free_name(tx, listing.definition.clone(), &placement).await?;
    follow(tx, id, &listing).await?;
    let fork = stored(tx, id).await?;
    // Last, since it locks a row that every other installer needs.
    sqlx::query!("SELECT FROM count_install($1)", source_id).execute(&mut **tx).await?;
    Ok(fork)
}

pub async fn upstream(tx: &mut Tx, id: Uuid) -> Result<Upstream> {
    let fork = find(tx, id).await?;
    let source = Source::of(tx, &fork).await?;
    let standing = Upstream {
        source_workflow_id: source.id,
        installed_version: source.taken_version,
        published_version: source.listing.as_ref().map(|listing| listing.version),
        ..Upstream::default()
    };
    let Some(listing) = source.update() else { return Ok(standing) };
    let merged = merge_into(tx, &fork, &source.taken, listing, OnConflict::Theirs).await?;
    Ok(Upstream {
        update_available: true,
        changes: diff::between(&source.taken, &listing.definition),
        new_origins: missing_from(&fork.definition.origins, &merged.definition.origins),
        new_secrets: missing_from(&secrets(&fork.definition), &secrets(&merged.definition)),
        conflicts: merged.conflicts.iter().map(|conflict| conflict.path.clone()).collect(),
        conflict_sides: merged.conflicts,
        ..standing
    })
}

/// Merges what the source has published into the fork, as a new version. Without an update it changes nothing.
pub async fn pull(tx: &mut Tx, subject: &Subject, pull: Pull) -> Result<Workflow> {
    let mut fork = lock_as_editor(tx, subject).await?;
    let source = Source::of(tx, &fork).await?;
    match source.listing.as_ref().map(|listing| listing.version) {
        None => {
            return Err(Error::conflict(
                ErrorCode::SourceUnpublished,
                "the source of this fork is no longer published",
            ));
        }
        Some(version) if pull.version.is_some_and(|reviewed| reviewed != version) => {
            let message = format!("the source's published version is {version}");
            return Err(Error::conflict(ErrorCode::SourceChanged, message).at("version"));
        }
        Some(_) => {}
    }
    let Some(listing) = source.update() else { return Ok(fork) };
    let merged = merge_into(tx, &fork, &source.taken, listing, pull.on_conflict).await?;
    let definition = accept(&fork, merged, &pull)?;
    // A source's heals keep the approval, as the fork's own do.
    if without_learning(&definition) != without_learning(&fork.definition) {
        approval::reconsider(tx.tenant(), &mut fork, &definition);
    }
    let changes = diff::summary(&fork.definition, &definition);
    let summary = format!("Pulled version {} of its source. {changes}", listing.version);
    supersede(tx, &mut fork, definition, Change::new(ChangeKind::Pull, summary.trim_end())).await?;
    follow(tx, fork.id, listing).await?;
    store(tx, &fork).await
}

struct Source {
    id: Uuid,
    taken_version: i32,
    taken: Definition,
    listing: Option<Listing>,
}

impl Source {
    async fn of(tx: &mut Tx, fork: &Workflow) -> Result<Self> {
        let id = fork.marketplace_source_workflow_id.ok_or_else(|| {
            Error::conflict(ErrorCode::NotAFork, "this workflow was not installed from the marketplace")
        })?;
        let taken = sqlx::query!(
            r#"SELECT upstream_version AS "version!", upstream_definition AS "definition!: Json<Definition>"
               FROM workflows WHERE id = $1"#,
            fork.id,
        )
        .fetch_one(&mut **tx)
        .await?;
        let listing = find_listings(tx, &[id]).await?.pop();
        Ok(Self { id, taken_version: taken.version, taken: taken.definition.0, listing })
    }

    fn update(&self) -> Option<&Listing> {
        self.listing.as_ref().filter(|listing| listing.version != self.taken_version)
    }
}

async fn follow(tx: &mut Tx, fork_id: Uuid, listing: &Listing) -> Result<()> {
    sqlx::query!(
        "UPDATE workflows SET marketplace_source_workflow_id = $2, upstream_version = $3, upstream_definition = $4
         WHERE id = $1",
        fork_id,
        listing.id,
        listing.version,
        Json(&listing.definition) as _,
    )
    .execute(&mut **tx)
    .await?;
    Ok(())
}

async fn merge_into(
    tx: &mut Tx,
    fork: &Workflow,
    base: &Definition,
    listing: &Listing,
    on_conflict: OnConflict,
) -> Result<Merged> {
    let healed = healing::healed_fingerprints(tx, fork.id).await?;
    let rejected = healing::rejected_fingerprints(tx, fork.id).await?;
    let mut merged = merge(base, &fork.definition, &listing.definition, &healed, on_conflict);
    diff::carry_ids(&[&fork.definition.actions, &listing.definition.actions], &mut merged.definition.actions);
    // A fingerprint that the fork rolled back stays out, though its source found it too.
    for action in &mut merged.definition.actions {
        if action.elements.iter().any(|fingerprint| !rejected.contains(fingerprint)) {
            action.elements.retain(|fingerprint| !rejected.contains(fingerprint));
        }
    }
    Ok(merged)
}

/// The merged definition, if it is sound and takes nothing that the caller has not agreed to.
fn accept(fork: &Workflow, Merged { mut definition, conflicts }: Merged, pull: &Pull) -> Result<Definition> {
    if pull.on_conflict == OnConflict::Refuse && !conflicts.is_empty() {
        let message = format!(
            "both this fork and its source changed {}; set on_conflict to `ours` or `theirs`",
            conflicts.iter().map(|conflict| &conflict.path).format(", "),
        );
        return Err(Error::conflict(ErrorCode::UpstreamConflict, message).at("on_conflict"));
    }
    check_definition(&mut definition).map_err(|error| {
        let message = format!("the source's changes do not fit this fork's own edits: {}", error.message);
        Error { field: error.field, ..Error::conflict(ErrorCode::UpstreamConflict, message) }
    })?;
    let unaccepted = missing_from(&pull.accept_origins, &missing_from(&fork.definition.origins, &definition.origins));
    if !unaccepted.is_empty() {
        let message =
            format!("the new version also visits {}; list that in accept_origins", unaccepted.iter().format(", "));
        return Err(Error::conflict(ErrorCode::OriginsWidened, message).at("accept_origins"));
    }
    Ok(definition)
}

fn missing_from(known: &[String], items: &[String]) -> Vec<String> {
    items.iter().filter(|item| !known.contains(item)).cloned().collect()
}

/// Without what heals add: an element's later fingerprints.
fn without_learning(definition: &Definition) -> Definition {
    let first_fingerprint =
        |action: &Action| Action { elements: action.elements.iter().take(1).cloned().collect(), ..action.clone() };
    Definition { actions: definition.actions.iter().map(first_fingerprint).collect(), ..definition.clone() }
}
