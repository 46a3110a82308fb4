//! The catalog's answers, for a person at a terminal.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::cli::client::{plain, table};

const LONGEST_JSON: usize = 120;
pub const STATS_COLUMNS: [&str; 6] =
    ["name", "use_count", "success_count", "failure_count", "unique_users", "last_used_at"];

/// Where a workflow stands, in one line.
pub fn state(workflow: &Value) -> String {
    let scope = if workflow["scope"] == "org" { "shared" } else { "private" };
    let mut facts = vec![format!("version {}", workflow["current_version"]), scope.to_owned()];
    facts.push(plain(&workflow["visibility"]).replace('_', " "));
    facts.extend(workflow["rejection_reason"].as_str().map(|reason| format!("because \"{reason}\"")));
    facts.extend((workflow["enabled"] == false).then(|| "disabled".to_owned()));
    facts.extend(workflow["marketplace_version"].as_i64().map(|version| format!("published at version {version}")));
    format!("{} ({}): {}", plain(&workflow["name"]), plain(&workflow["id"]), facts.join(", "))
}

pub fn workflow(workflow: &Value) -> String {
    let about = ["display_name", "description", "instruction"].into_iter().filter_map(|field| workflow[field].as_str());
    let parameter = |parameter: &Value| {
        let optional = if parameter["required"] == true { "" } else { ", optional" };
        let secret = match parameter["secret_name"].as_str() {
            Some(name) => format!(", secret stored as {name}"),
            None if parameter["secret"] == true => ", secret".to_owned(),
            None => String::new(),
        };
        format!("{} ({}{optional}{secret})", plain(&parameter["name"]), plain(&parameter["type"]))
    };
    paragraphs([
        std::iter::once(state(workflow).as_str()).chain(about).join("\n"),
        section("Origins", each(&workflow["origins"]).map(plain)),
        section("Parameters", each(&workflow["parameters"]).map(parameter)),
        section("Steps", each(&workflow["steps"]).zip(1..).map(|(step, number)| format!("{number}. {}", plain(step)))),
    ])
}

pub fn hits(page: &Value) -> String {
    let found = match page["items"].get(0) {
        Some(_) => table(page, &["name", "score", "description"]),
        None => "Nothing fits.".to_owned(),
    };
    let caveat = (page["keywords_only"] == true).then(|| "Searched by keywords alone.".to_owned());
    paragraphs([found, caveat.unwrap_or_default()])
}

/// The API lists each replaced version with the change that replaced it; this names the version that the change made.
pub fn versions(page: &Value) -> String {
    let rows = each(&page["items"]).map(|version| {
        let next = version["version_number"].as_i64().unwrap_or_default() + 1;
        json!({"version": next, "made": version["created_at"], "by": version["changed_by_name"], "change": version["change_summary"]})
    });
    match rows.collect_vec() {
        rows if rows.is_empty() => "It is still at version 1.".to_owned(),
        rows => table(&json!({"items": rows}), &["version", "made", "by", "change"]),
    }
}

pub fn diff(diff: &Value) -> String {
    let count = each(&diff["changes"]).count();
    paragraphs([format!("Changes from version {} to {}: {count}", diff["from"], diff["to"]), changes(diff)])
}

pub fn upstream(upstream: &Value) -> String {
    let (installed, published) = (&upstream["installed_version"], &upstream["published_version"]);
    let standing = match published {
        Value::Null => "The source is no longer published.".to_owned(),
        _ if published == installed => format!("Up to date with the source's version {installed}."),
        _ => format!("The source has gone from version {installed} to {published}."),
    };
    paragraphs([
        standing,
        changes(upstream),
        section("Edited here too", each(&upstream["conflicts"]).map(plain)),
        section("New origins", each(&upstream["new_origins"]).map(plain)),
        section("New secrets", each(&upstream["new_secrets"]).map(plain)),
    ])
}

pub fn preview(preview: &Value) -> String {
    let finding = |finding: &Value| format!("{}: {}", plain(&finding["path"]), plain(&finding["kind"]));
    paragraphs([table(preview, &["path", "text"]), section("Refused for", each(&preview["findings"]).map(finding))])
}

pub fn stats(stats: &Value) -> String {
    let part = |items: &Value, fields: &[&str]| items.get(0).map(|_| table(&json!({"items": items}), fields));
    paragraphs([
        table(&json!({"items": [stats]}), &STATS_COLUMNS),
        part(&stats["steps"], &["step", "heals", "refusals", "description"]).unwrap_or_default(),
        part(&stats["days"], &["day", "use_count", "success_count", "failure_count"]).unwrap_or_default(),
    ])
}

fn changes(diff: &Value) -> String {
    let change = |change: &Value| {
        let (before, after) = (&change["before"], &change["after"]);
        // One side alone would read as something added or removed.
        let both_fit = is_brief(before) && is_brief(after);
        let sides = [("-", before), ("+", after)].into_iter().filter(|(_, side)| both_fit && !side.is_null());
        format!("{}{}", plain(&change["summary"]), sides.map(|(sign, side)| format!("\n  {sign} {side}")).join(""))
    };
    each(&diff["changes"]).map(change).join("\n")
}

/// `--json` has the rest, such as remembered elements.
fn is_brief(value: &Value) -> bool {
    value.is_string() || value.to_string().len() <= LONGEST_JSON
}

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// Empty without lines.
fn section(title: &str, lines: impl Iterator<Item = String>) -> String {
    let lines = lines.map(|line| format!("\n  {line}")).join("");
    if lines.is_empty() { lines } else { format!("{title}:{lines}") }
}

fn paragraphs<const N: usize>(texts: [String; N]) -> String {
    texts.iter().filter(|text| !text.is_empty()).join("\n\n")
}
