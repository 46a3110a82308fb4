//! The catalog's answers, for a person at a terminal.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;
use uuid::Uuid;

use crate::catalog::{Scope, Visibility};
use crate::cli::answers::{Answer, Row, Version};
use crate::cli::client::{aligned, table, word};
use crate::workflow::Parameter;

const LONGEST_JSON: usize = 120;
pub const STATS_COLUMNS: [&str; 6] =
    ["name", "use_count", "success_count", "failure_count", "unique_users", "last_used_at"];

#[derive(Deserialize)]
pub struct Workflow {
    id: Uuid,
    name: String,
    display_name: Option<String>,
    description: Option<String>,
    instruction: Option<String>,
    #[serde(default)]
    origins: Vec<String>,
    #[serde(default)]
    parameters: Vec<Parameter>,
    steps: Vec<String>,
    scope: Scope,
    visibility: Visibility,
    rejection_reason: Option<String>,
    enabled: bool,
    current_version: i32,
    marketplace_version: Option<i32>,
}

/// Where a workflow stands, in one line.
pub fn state(workflow: &Workflow) -> String {
    let scope = if workflow.scope == Scope::Org { "shared" } else { "private" };
    let mut facts = vec![format!("version {}", workflow.current_version), scope.to_owned()];
    facts.push(word(workflow.visibility).replace('_', " "));
    facts.extend(workflow.rejection_reason.as_ref().map(|reason| format!("because \"{reason}\"")));
    facts.extend((!workflow.enabled).then(|| "disabled".to_owned()));
    facts.extend(workflow.marketplace_version.map(|version| format!("published at version {version}")));
    format!("{} ({}): {}", workflow.name, workflow.id, facts.join(", "))
}

pub fn workflow(workflow: &Workflow) -> String {
    let about = [&workflow.display_name, &workflow.description, &workflow.instruction].into_iter().flatten();
    let parameter = |parameter: &Parameter| {
        let optional = if parameter.required { "" } else { ", optional" };
        let secret = match &parameter.secret_name {
            Some(name) => format!(", secret stored as {name}"),
            None if parameter.secret => ", secret".to_owned(),
            None => String::new(),
        };
        format!("{} ({}{optional}{secret})", parameter.name, word(parameter.kind))
    };
    paragraphs([
        std::iter::once(state(workflow)).chain(about.cloned()).join("\n"),
        section("Origins", &workflow.origins),
        section("Parameters", workflow.parameters.iter().map(parameter)),
        section("Steps", workflow.steps.iter().zip(1..).map(|(step, number)| format!("{number}. {step}"))),
    ])
}

#[derive(Deserialize)]
pub struct Hits {
    items: Vec<Row>,
    keywords_only: bool,
}

pub fn hits(hits: &Hits) -> String {
    let found = match hits.items.as_slice() {
        [] => "Nothing fits.".to_owned(),
        items => table(items, &["name", "score", "description"]),
    };
    let caveat = if hits.keywords_only { "Searched by keywords alone." } else { "" };
    paragraphs([found, caveat.to_owned()])
}

/// The API lists each replaced version with the change that replaced it; this names the version that the change made.
pub fn versions(versions: &[Answer<Version>]) -> String {
    if versions.is_empty() {
        return "It is still at version 1.".to_owned();
    }
    let rows = versions.iter().map(|version| {
        let (next, by) = (version.version_number + 1, version.changed_by_name.clone().unwrap_or_default());
        vec![next.to_string(), version.created_at.clone(), by, version.change_summary.clone()]
    });
    aligned(&["version", "made", "by", "change"], rows.collect())
}

#[derive(Deserialize)]
pub struct Diff {
    from: i32,
    to: i32,
    changes: Vec<Change>,
}

#[derive(Deserialize)]
struct Change {
    summary: String,
    before: Value,
    after: Value,
}

pub fn diff(diff: &Diff) -> String {
    let heading = format!("Changes from version {} to {}: {}", diff.from, diff.to, diff.changes.len());
    paragraphs([heading, changes(&diff.changes)])
}

#[derive(Deserialize)]
pub struct Upstream {
    installed_version: i32,
    published_version: Option<i32>,
    changes: Vec<Change>,
    conflicts: Vec<String>,
    new_origins: Vec<String>,
    new_secrets: Vec<String>,
}

pub fn upstream(upstream: &Upstream) -> String {
    let installed = upstream.installed_version;
    let standing = match upstream.published_version {
        None => "The source is no longer published.".to_owned(),
        Some(published) if published == installed => format!("Up to date with the source's version {installed}."),
        Some(published) => format!("The source has gone from version {installed} to {published}."),
    };
    paragraphs([
        standing,
        changes(&upstream.changes),
        section("Edited here too", &upstream.conflicts),
        section("New origins", &upstream.new_origins),
        section("New secrets", &upstream.new_secrets),
    ])
}

#[derive(Deserialize)]
pub struct Preview {
    items: Vec<Row>,
    findings: Vec<Finding>,
}

#[derive(Deserialize)]
struct Finding {
    path: String,
    kind: String,
}

pub fn preview(preview: &Preview) -> String {
    let findings = preview.findings.iter().map(|finding| format!("{}: {}", finding.path, finding.kind));
    paragraphs([table(&preview.items, &["path", "text"]), section("Refused for", findings)])
}

#[derive(Deserialize)]
pub struct Stats {
    steps: Vec<Row>,
    days: Vec<Row>,
    #[serde(flatten)]
    totals: Row,
}

pub fn stats(stats: &Stats) -> String {
    let part = |rows: &[Row], fields: &[&str]| if rows.is_empty() { String::new() } else { table(rows, fields) };
    paragraphs([
        table(std::slice::from_ref(&stats.totals), &STATS_COLUMNS),
        part(&stats.steps, &["step", "heals", "refusals", "description"]),
        part(&stats.days, &["day", "use_count", "success_count", "failure_count"]),
    ])
}

fn changes(changes: &[Change]) -> String {
    let change = |Change { summary, before, after }: &Change| {
        // One side alone would read as something added or removed.
        let both_fit = is_brief(before) && is_brief(after);
        let sides = [("-", before), ("+", after)].into_iter().filter(|(_, side)| both_fit && !side.is_null());
        format!("{summary}{}", sides.map(|(sign, side)| format!("\n  {sign} {side}")).join(""))
    };
    changes.iter().map(change).join("\n")
}

/// `--json` has the rest, such as remembered elements.
fn is_brief(value: &Value) -> bool {
    value.is_string() || value.to_string().len() <= LONGEST_JSON
}

/// Empty without lines.
fn section(title: &str, lines: impl IntoIterator<Item: std::fmt::Display>) -> String {
    let lines = lines.into_iter().map(|line| format!("\n  {line}")).join("");
    if lines.is_empty() { lines } else { format!("{title}:{lines}") }
}

fn paragraphs<const N: usize>(texts: [String; N]) -> String {
    texts.iter().filter(|text| !text.is_empty()).join("\n\n")
}
