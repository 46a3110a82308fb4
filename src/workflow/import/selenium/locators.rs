//! Selenium's locators as selectors.

use itertools::Itertools;

use super::Step;

impl Step<'_> {
    /// The locator that the test uses, then the others that the IDE recorded.
    pub(super) fn selectors(&self) -> Result<Vec<String>, String> {
        let mut selectors = vec![selector(&self.target)?];
        let recorded = self.alternatives.iter().filter_map(|locator| selector(locator).ok()).collect_vec();
        // Editing a locator in the IDE leaves the old element's alternatives behind.
        if recorded.contains(&selectors[0]) {
            selectors.extend(recorded);
        }
        Ok(selectors)
    }

    /// Its CSS selectors, each narrowed by more CSS.
    pub(super) fn refined(&self, suffix: &str) -> Result<Vec<String>, String> {
        let is_css = |selector: &String| !selector.starts_with("xpath/") && !selector.starts_with("aria/");
        let refined = self.selectors()?.into_iter().filter(is_css).map(|css| format!(":is({css}){suffix}"));
        Some(refined.collect_vec()).filter(|all| !all.is_empty()).ok_or("it needs an id, name or css locator".into())
    }
}

pub fn selector(locator: &str) -> Result<String, String> {
    if locator.starts_with('/') || locator.starts_with("(/") {
        return Ok(format!("xpath/{locator}"));
    }
    let is_plain = |id: &str| {
        id.starts_with(|c: char| c.is_ascii_alphabetic()) && id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
    };
    match locator.split_once('=').filter(|(_, rest)| !rest.is_empty()) {
        Some(("id", id)) if is_plain(id) => Ok(format!("#{id}")),
        Some((attribute @ ("id" | "name"), value)) => Ok(css(attribute, value)),
        Some(("css", css)) => Ok(css.to_owned()),
        Some(("xpath", path)) => Ok(format!("xpath/{path}")),
        Some(("link" | "linkText", text)) => Ok(format!("aria/{text}[role=\"link\"]")),
        Some(("partialLinkText", text)) => Ok(format!("xpath///a[contains(normalize-space(.), {})]", xpath_text(text))),
        _ => Err("its locator is none of id=, name=, css=, xpath=, linkText= and partialLinkText=".to_owned()),
    }
}

pub fn css(attribute: &str, value: &str) -> String {
    format!("[{attribute}=\"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\a "))
}

/// XPath has no escapes.
pub fn xpath_text(text: &str) -> String {
    match text.contains('"') {
        true => format!("concat(\"{}\")", text.replace('"', "\", '\"', \"")),
        false => format!("\"{text}\""),
    }
}
