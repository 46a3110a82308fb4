//! Puts `{{name}}` in the place of a secret, wherever a page echoes it.

use std::borrow::Cow;

use regex::{NoExpand, Regex, RegexBuilder};
use serde_json::Value;

use super::{Action, template};
use crate::page::{Element, NodeKind, Payload, Request, Snapshot};

/// From this length on, a secret that is no plain word cannot be on a page by chance.
const DISTINCTIVE_LENGTH: usize = 8;

#[derive(Default)]
pub struct Redactor {
    /// Longest first, so that one secret inside another leaves nothing of the longer.
    secrets: Vec<Hidden>,
}

struct Hidden {
    slot: String,
    value: String,
    spellings: Regex,
    /// A secret such as `admin` or `password` is also part of the interface, which must stay recognizable.
    /// It is replaced only as a whole word, and only where a page shows data.
    distinctive: bool,
}

/// What a text is to the page.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Data,
    Interface,
}

impl Redactor {
    pub fn add(&mut self, name: &str, value: &str) {
        if value.trim().is_empty() || self.secrets.iter().any(|known| known.value == value) {
            return;
        }
        let is_word = value.chars().skip(1).all(char::is_lowercase);
        let distinctive =
            value.chars().count() >= DISTINCTIVE_LENGTH && (!is_word || value.len() >= 2 * DISTINCTIVE_LENGTH);
        let edge = |end: Option<char>| if !distinctive && end.is_some_and(char::is_alphanumeric) { r"\b" } else { "" };
        let pattern: String = value.trim().chars().map(any_spelling).collect();
        let pattern = format!("{}{pattern}{}", edge(value.trim().chars().next()), edge(value.trim().chars().last()));
        // A page may show a text in capitals.
        let spellings = RegexBuilder::new(&pattern).case_insensitive(distinctive).size_limit(usize::MAX).build();
        let spellings = spellings.expect("every character is escaped");
        self.secrets.push(Hidden { slot: template::slot(name, None), value: value.to_owned(), spellings, distinctive });
        self.secrets.sort_by_key(|secret| std::cmp::Reverse(secret.value.len()));
    }

    pub fn values(&self) -> Vec<String> {
        self.secrets.iter().map(|secret| secret.value.clone()).collect()
    }

    pub fn text(&self, text: &mut String) {
        self.replace(text, Part::Data);
    }

    /// For a text in which a plain word is likelier the page's own than the secret.
    pub fn interface(&self, text: &mut String) {
        self.replace(text, Part::Interface);
    }

    pub fn page(&self, page: &mut Snapshot) {
        if self.secrets.is_empty() {
            return;
        }
        self.text(&mut page.title);
        page.activity.requests.iter_mut().for_each(|request| self.request(request));
        page.tabs.iter_mut().map(|tab| &mut tab.url).chain([&mut page.url]).for_each(|url| self.url(url));
        let dialog = page.dialog.iter_mut().map(|dialog| &mut dialog.message);
        dialog.chain(&mut page.activity.downloads).chain(&mut page.activity.notices).for_each(|text| self.text(text));
        for node in &mut page.nodes {
            self.element(&mut node.element);
            node.options.iter_mut().for_each(|option| self.replace(option, Part::Interface));
            let shown = (node.kind == NodeKind::Text).then_some(&mut node.element.name);
            shown.into_iter().chain(&mut node.value).for_each(|text| self.text(text));
        }
    }

    fn request(&self, request: &mut Request) {
        request.leads_to.iter_mut().chain([&mut request.url]).for_each(|url| self.url(url));
        for payload in request.replies.iter_mut().chain([&mut request.body]) {
            match payload {
                Payload::Json(value) => self.json(value),
                Payload::Form(fields) => fields.iter_mut().for_each(|(_, value)| self.text(value)),
                Payload::Text(text) => self.text(text),
                Payload::Empty | Payload::Opaque => {}
            }
        }
    }

    pub fn json(&self, value: &mut Value) {
        match value {
            Value::String(text) => self.text(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.json(item)),
            Value::Object(fields) => {
                let redact = |(mut name, mut field): (String, Value)| {
                    self.replace(&mut name, Part::Interface);
                    self.json(&mut field);
                    (name, field)
                };
                *fields = std::mem::take(fields).into_iter().map(redact).collect();
            }
            _ => {}
        }
    }

    pub fn action(&self, action: &mut Action) {
        action.elements.iter_mut().chain(action.drop_element.as_deref_mut()).for_each(|element| self.element(element));
        action.reasoning.iter_mut().for_each(|text| self.text(text));
        let values = action.value.iter_mut().flat_map(|value| value.texts_mut());
        values.chain(&mut action.target).for_each(|text| self.replace(text, Part::Interface));
    }

    /// In a task, a plain secret may also be the user's name, which is given first.
    pub fn task(&self, task: &mut String) {
        self.replace(task, Part::Interface);
        for secret in self.secrets.iter().filter(|secret| !secret.distinctive) {
            if let Some(last) = secret.spellings.find_iter(task).last().map(|found| found.range()) {
                task.replace_range(last, &secret.slot);
            }
        }
    }

    fn element(&self, element: &mut Element) {
        element.texts_mut().for_each(|text| self.replace(text, Part::Interface));
    }

    pub fn url(&self, url: &mut String) {
        self.replace(url, Part::Interface);
        let mut query = url.split_off(url.find('?').unwrap_or(url.len()));
        self.text(&mut query);
        url.push_str(&query);
    }

    fn replace(&self, text: &mut String, part: Part) {
        for secret in self.secrets.iter().filter(|secret| secret.distinctive || part == Part::Data) {
            // A secret that is a word may stand in a slot's name.
            if (secret.distinctive || !text.contains(&secret.slot))
                && let Cow::Owned(replaced) = secret.spellings.replace_all(text, NoExpand(&secret.slot))
            {
                *text = replaced;
            }
        }
    }
}

/// A character as it is, or as a URL spells it.
fn any_spelling(character: char) -> String {
    let plain = regex::escape(&character.to_string());
    if character.is_ascii_alphanumeric() {
        return plain;
    }
    let encoded: String = character.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect();
    format!("(?:{plain}|(?i:{encoded}){})", if character == ' ' { r"|\+" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::page::Node;

    fn hiding(value: &str) -> Redactor {
        let mut redactor = Redactor::default();
        redactor.add("password", value);
        redactor
    }

    #[test]
    fn a_secret_is_found_in_capitals_and_in_a_url() {
        let mut text = "xs3cr3t p@ss!x, S3CR3T P@SS!, ?p=s3cr3t+p%40ss%21".to_owned();
        hiding("s3cr3t p@ss!").text(&mut text);
        assert_eq!(text, "x{{password}}x, {{password}}, ?p={{password}}");
    }

    #[test]
    fn a_secret_that_is_a_word_leaves_the_interface_alone() {
        let node = |kind, name: &str| Node {
            kind,
            element: Element { name: name.into(), ..Element::default() },
            ..Node::default()
        };
        let nodes = vec![node(NodeKind::Control, "admin"), node(NodeKind::Text, "administration: admin")];
        let mut page = Snapshot { url: "https://portal.example/admin/?p=admin".into(), nodes, ..Snapshot::default() };
        hiding("admin").page(&mut page);
        assert_eq!(page.url, "https://portal.example/admin/?p={{password}}");
        assert_eq!(page.nodes[0].element.name, "admin");
        assert_eq!(page.nodes[1].element.name, "administration: {{password}}");

        let mut task = "sign in as admin with admin".to_owned();
        hiding("admin").task(&mut task);
        assert_eq!(task, "sign in as admin with {{password}}");
    }
}
