//! Imports point one way, as `docs/architecture.md` draws it.

use regex::Regex;

use crate::support::{files_below, project_path};

/// From the bottom up. A module may import those on earlier lines, and no other.
const LAYERS: &[&[&str]] = &[
    &["error", "standalone", "network"],
    &["workflow", "paging", "memory"],
    &["tenancy", "browser", "model"],
    &["secrets", "copies"],
    &["search", "graph", "jobs"],
    &["catalog", "consistency"],
    &["runs"],
    &["schedules", "webhooks"],
    &["settings", "backup", "offboarding", "inbox"],
    &["app"],
    &["workers", "mcp", "console"],
    &["api"],
    &["cli"],
    &["lib", "main"],
];

/// What a module must not know, although the layers would let it.
const UNKNOWN_TO: &[(&[&str], &str)] = &[
    (&["workflow"], r"\b(tokio|sqlx|reqwest|poem)::|std::(fs|net)\b"),
    (&["browser", "model"], r"\bsqlx::"),
    (&["catalog"], r"crate::browser\b"),
    (&["secrets", "tenancy"], r"crate::workflow\b"),
    (&["runs", "catalog", "workers", "search", "graph", "schedules", "webhooks"], r"\bpoem(_openapi)?::"),
    (&["api", "mcp", "console", "cli"], r"sqlx::query"),
];

#[test]
fn no_module_knows_one_above_or_beside_it() {
    let layer_of = |module: &str| {
        LAYERS.iter().position(|layer| layer.contains(&module)).unwrap_or_else(|| panic!("give {module} a layer"))
    };
    let (source, import) = (project_path("src"), Regex::new(r"\bcrate::(\w+|\{[^;]*)").unwrap());
    let grouped = Regex::new(r"[{,]\s*([a-z_]+)").unwrap();
    let mut faults = Vec::new();
    for file in files_below(&source).iter().filter(|file| file.extension().is_some_and(|extension| extension == "rs")) {
        let place = file.strip_prefix(&source).unwrap().to_str().unwrap();
        let (module, code) = (place.split(['/', '.']).next().unwrap(), std::fs::read_to_string(file).unwrap());
        let names = import.captures_iter(&code).map(|found| found.get(1).unwrap().as_str()).flat_map(|path| match path
            .starts_with('{')
        {
            true => grouped.captures_iter(path).map(|found| found.get(1).unwrap().as_str()).collect(),
            false => vec![path],
        });
        let upward = names.filter(|name| *name != module && layer_of(name) >= layer_of(module));
        faults.extend(upward.map(|name| format!("{place} imports {name}")));
        let unknown = UNKNOWN_TO.iter().filter(|(modules, _)| modules.contains(&module));
        faults.extend(unknown.filter_map(|(_, pattern)| {
            Some(format!("{place} uses {}", Regex::new(pattern).unwrap().find(&code)?.as_str()))
        }));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_kernel_knows_no_language() {
    for file in files_below(&project_path("src/workflow/proof")) {
        assert!(!std::fs::read_to_string(&file).unwrap().contains("lexicon"), "{}", file.display());
    }
}

#[test]
fn every_test_that_a_rule_names_exists() {
    let read =
        |folder| files_below(&project_path(folder)).into_iter().filter_map(|file| std::fs::read_to_string(file).ok());
    let (source, tests) = (read("src").collect::<String>(), read("tests/it").collect::<String>());
    let (mention, name) = (Regex::new(r"Tests?:((?:[\s/,]*`\w+`)+)").unwrap(), Regex::new(r"\w+").unwrap());
    let names: Vec<_> =
        mention.captures_iter(&source).flat_map(|found| name.find_iter(found.get(1).unwrap().as_str())).collect();
    let is_missing =
        |name: &&regex::Match| [&source, &tests].iter().all(|code| !code.contains(&format!("fn {}(", name.as_str())));
    let missing: Vec<_> = names.iter().filter(is_missing).map(regex::Match::as_str).collect();
    assert!(!names.is_empty() && missing.is_empty(), "{missing:?}");
}
