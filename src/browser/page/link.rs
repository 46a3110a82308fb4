//! Joins ES modules into one scope, in the order in which a browser would evaluate them.
//!
//! It reads lines as biome formats them, and takes only `import "./x.js"`, `import { a, b } from "./x.js"` and `export`
//! before a declaration. A top-level name must be unique, and must not be that of a global that another module uses.

use std::collections::HashMap;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;

static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^import (?:\{\s*\w+(?:,\s+\w+)*,?\s*\} from )?"(\.\.?/[\w./-]+)";$"#));
static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:export )?((?:const|let|class|(?:async )?function\*?) (\w+|\{[\w\s:,]+\}|\[[\w\s,]+\]))")
});
/// What is left of a form that the two above do not take.
static UNSUPPORTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:(?:import|export|var|await)\b|(?:const|let) [\[{][\w\s:,]*(?u:[^[:word:][:space:]:,\]}]))")
});

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?mR-u){text}")).expect("a valid pattern")
}

/// Gives a module's text by its path.
type Sources<'a> = &'a dyn Fn(&str) -> Option<&'static str>;

pub fn link(entry: &str, sources: Sources) -> Result<String> {
    let mut linker = Linker::default();
    linker.add(entry, sources, &[])?;
    Ok(linker.script)
}

#[derive(Default)]
struct Linker {
    script: String,
    added: Vec<String>,
    /// The module that declares each top-level name.
    owners: HashMap<&'static str, String>,
}

impl Linker {
    fn add(&mut self, path: &str, sources: Sources, importers: &[&str]) -> Result<()> {
        if self.added.iter().any(|added| added == path) {
            return Ok(());
        }
        let chain = [importers, &[path]].concat();
        ensure!(!importers.contains(&path), "an import cycle: {}", chain.join(" -> "));
        let source = sources(path).with_context(|| format!("no such module: {}", chain.join(" -> ")))?;
        for import in IMPORT.captures_iter(source) {
            self.add(&resolve(path, &import[1]), sources, &chain)?;
        }
        for (_, [_, bindings]) in DECLARATION.captures_iter(source).map(|found| found.extract()) {
            let names = bindings.trim_matches(['{', '}', '[', ']']).split(',');
            for name in names.filter_map(|binding| binding.split_whitespace().last()) {
                if let Some(owner) = self.owners.insert(name, path.to_owned()) {
                    bail!("{owner} and {path} both declare `{name}`; they are linked into one scope, so rename one");
                }
            }
        }
        let without_imports = IMPORT.replace_all(source, "");
        let body = DECLARATION.replace_all(&without_imports, "$1");
        if let Some(line) = UNSUPPORTED.find(&body).and_then(|found| body[found.start()..].lines().next()) {
            bail!("{path} has a form that cannot be linked: {line}");
        }
        self.script.extend([&body, "\n"]);
        self.added.push(path.to_owned());
        Ok(())
    }
}

fn resolve(importer: &str, specifier: &str) -> String {
    let mut parts: Vec<_> = importer.split('/').collect();
    parts.pop();
    for part in specifier.split('/').filter(|part| *part != ".") {
        if part != ".." || parts.pop().is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn linked(main: &'static str) -> Result<String> {
        link("app/main.js", &|path| match path {
            "app/main.js" => Some(main),
            "app/b.js" => Some("import { a } from \"../lib/a.js\";\nexport function b() {}"),
            "lib/a.js" => Some("export const { x: a, c } = window;"),
            _ => None,
        })
    }

    #[test]
    fn a_module_comes_once_and_after_its_imports() {
        let script = linked("import \"./b.js\";\nimport {\n  a,\n  c,\n} from \"../lib/a.js\";\nlet x;").unwrap();
        let lines: Vec<_> = script.lines().filter(|line| !line.is_empty()).collect();
        assert_eq!(lines, ["const { x: a, c } = window;", "function b() {}", "let x;"]);
    }

    #[test]
    fn what_one_scope_would_get_wrong_is_refused() {
        for (main, reason) in [
            ("import \"./b.js\";\nasync function b() {}", "app/b.js and app/main.js both declare `b`"),
            ("import \"./b.js\";\nconst [z, a] = [];", "lib/a.js and app/main.js both declare `a`"),
            ("import \"./main.js\";", "an import cycle: app/main.js -> app/main.js"),
            ("import \"./c.js\";", "no such module: app/main.js -> app/c.js"),
            ("import { b as c } from \"./b.js\";", "cannot be linked: import { b as c }"),
            ("import * as b from \"./b.js\";", "cannot be linked"),
            ("import b from \"./b.js\";", "cannot be linked"),
            ("export { b } from \"./b.js\";", "cannot be linked"),
            ("export default 1;", "cannot be linked"),
            ("const { a = 1 } = window;", "cannot be linked"),
            ("var a;", "cannot be linked"),
        ] {
            let error = linked(main).unwrap_err().to_string();
            assert!(error.contains(reason), "{main}: {error}");
        }
    }
}
