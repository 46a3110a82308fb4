//! Imports point one way, as `docs/architecture.md` draws it.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use regex::Regex;

use crate::support::{files_below, project_path};

/// From the bottom up. A module may import those on earlier lines, and no other.
const LAYERS: &[&[&str]] = &[
    &["workflow"],
    &["error", "standalone", "network"],
    &["spreadsheet", "paging", "memory"],
    &["tenancy", "browser", "model"],
    &["secrets", "replicas"],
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

/// The same for the modules of the crate `legwork-workflow`.
const WORKFLOW_LAYERS: &[&[&str]] = &[
    &["error"],
    &["json", "text"],
    &["page"],
    &["lexicon"],
    &["format"],
    &["personal", "proof"],
    &["extraction", "import", "instruction", "matching"],
    &["synthesis", "view"],
    &["replay"],
    &["lib"],
];

/// What a module must not know, although the layers would let it.
const UNKNOWN_TO: &[(&[&str], &str)] = &[
    (&["workflow", "spreadsheet"], r"\b(tokio|sqlx|reqwest|poem)::|std::(fs|net|process)\b"),
    (&["browser", "model"], r"\bsqlx::"),
    (&["catalog"], r"crate::browser\b"),
    (&["secrets", "tenancy"], r"crate::workflow\b"),
    (&["runs", "catalog", "workers", "search", "graph", "schedules", "webhooks"], r"\bpoem(_openapi)?::"),
    (&["api", "mcp", "console", "cli"], r"sqlx::query"),
];

/// Each Rust file below a folder: its path there, the module of the folder that it belongs to, and its code.
fn sources(folder: &str) -> Vec<(String, String, String)> {
    let root = project_path(folder);
    let files =
        files_below(&root).into_iter().filter(|file| file.extension().is_some_and(|extension| extension == "rs"));
    let source = |file: PathBuf| {
        let place = file.strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
        let module = place.split(['/', '.']).next().unwrap().to_owned();
        (place, module, std::fs::read_to_string(file).unwrap())
    };
    files.map(source).collect()
}

/// The first name of each path that follows `prefix`, also within braces.
fn names_after(prefix: &str, code: &str) -> Vec<String> {
    let (path, grouped) =
        (Regex::new(&format!(r"{prefix}::(\w+|\{{[^;]*)")).unwrap(), Regex::new(r"[{,]\s*(\w+)").unwrap());
    let names = path.captures_iter(code).flat_map(|found| match found[1].starts_with('{') {
        true => grouped.captures_iter(&found[1]).map(|inner| inner[1].to_owned()).collect(),
        false => vec![found[1].to_owned()],
    });
    names.collect()
}

fn upward_imports(files: &[(String, String, String)], layers: &[&[&str]]) -> Vec<String> {
    let layer_of = |module: &str| {
        layers.iter().position(|layer| layer.contains(&module)).unwrap_or_else(|| panic!("give {module} a layer"))
    };
    let mut faults = Vec::new();
    for (place, module, code) in files {
        let names = names_after(r"\bcrate", code).into_iter();
        let upward = names.filter(|name| name != module && layer_of(name) >= layer_of(module));
        faults.extend(upward.map(|name| format!("{place} imports {name}")));
    }
    faults
}

#[test]
fn no_module_knows_one_above_or_beside_it() {
    let service: Vec<_> = sources("src").into_iter().filter(|(_, module, _)| module != "workflow").collect();
    let mut faults =
        [upward_imports(&service, LAYERS), upward_imports(&sources("src/workflow"), WORKFLOW_LAYERS)].concat();
    for (place, module, code) in sources("src") {
        for (_, pattern) in UNKNOWN_TO.iter().filter(|(modules, _)| modules.contains(&module.as_str())) {
            faults
                .extend(Regex::new(pattern).unwrap().find(&code).map(|used| format!("{place} uses {}", used.as_str())));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_files_of_the_browser_the_engine_and_replay_import_in_no_circle() {
    for (folder, path) in [
        ("src/browser", "crate::browser"),
        ("src/runs/engine", "crate::runs::engine"),
        ("src/workflow/replay", "crate::replay"),
    ] {
        let files = sources(folder);
        let mut imports: HashMap<&str, HashSet<String>> = HashMap::new();
        for (place, module, code) in files.iter().filter(|(place, ..)| !place.ends_with("tests.rs")) {
            let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let has_the_folder_as_parent = place.matches('/').count() == usize::from(place.ends_with("/mod.rs"));
            let mut names = names_after(path, code);
            if has_the_folder_as_parent && module != "mod" {
                names.extend(names_after(r"\bsuper", code));
            }
            imports.entry(module).or_default().extend(names.into_iter().filter(|name| name != module));
        }
        // What remains once the modules that import nothing are taken away, round by round, is a circle.
        while let Some(leaf) = imports.iter().find(|(_, names)| names.is_empty()).map(|(module, _)| *module) {
            imports.remove(leaf);
            for names in imports.values_mut() {
                names.remove(leaf);
            }
        }
        assert!(imports.is_empty(), "{folder} has a circle, or an import that names no module: {imports:#?}");
    }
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
