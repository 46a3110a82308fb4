mod flow;
mod properties;
mod targets;
mod values;

use serde_json::{Value, json};

use super::*;
use crate::format::{Action, DemonstratedStep};
use crate::instruction;
use crate::page::{Element, Node, NodeKind, Snapshot};

/// A demonstration, built page by page.
struct Demo {
    demonstration: Demonstration,
    page: Snapshot,
}

impl Demo {
    fn new(task: &str) -> Self {
        let demonstration = Demonstration { task: task.to_owned(), ..Demonstration::default() };
        Self { demonstration, page: Snapshot::default() }.then("navigate", "https://portal.test/start")
    }

    /// What the page shows from now on.
    fn shows(mut self, nodes: impl IntoIterator<Item = Node>) -> Self {
        let nodes = nodes.into_iter().zip(1..).map(|(node, id)| Node { id, ..node }).collect();
        self.page = Snapshot { url: "https://portal.test/start".to_owned(), nodes, ..Snapshot::default() };
        self
    }

    /// Acts on the first node that has all the texts, given with `>` between them, as its name, label or cells.
    fn on(mut self, texts: &str, kind: &str, value: &str) -> Self {
        let has = |element: &Element, text: &str| element.name == text || element.label == text;
        let (own, cell) = texts.split_once(" > ").map_or((texts, None), |(cell, own)| (own, Some(cell.to_owned())));
        let is_meant =
            |node: &&Node| has(&node.element, own) && cell.iter().all(|cell| node.element.row.contains(cell));
        let node = self.page.nodes.iter().find(is_meant).unwrap_or_else(|| panic!("no {texts}")).clone();
        self = self.then(kind, value);
        let step = self.demonstration.steps.last_mut().unwrap();
        step.action.target = Some(format!("main > :nth-child({})", node.id));
        step.extracted = (kind == "extract").then(|| json!(node.element.name));
        (step.node, step.action.elements) = (Some(node.id), vec![node.element]);
        self
    }

    fn click(self, texts: &str) -> Self {
        self.on(texts, "click", "")
    }

    fn then(mut self, kind: &str, value: &str) -> Self {
        let action = Action::new(kind.parse().unwrap(), None, Some(value).filter(|value| !value.is_empty()));
        self.demonstration.steps.push(DemonstratedStep {
            action,
            before: Some(self.page.clone()),
            ..Default::default()
        });
        self
    }

    fn learn(self) -> Definition {
        synthesize(&self.then("finish", "").demonstration).unwrap()
    }
}

fn control(role: &str, name: &str) -> Node {
    Node { element: Element { role: role.to_owned(), name: name.to_owned(), ..Element::default() }, ..Node::default() }
}

fn field(label: &str) -> Node {
    let mut node = control("textbox", label);
    node.element.label = label.to_owned();
    if label.contains("assword") {
        node.element.attributes.insert("type".to_owned(), "password".to_owned());
    }
    node
}

fn text(label: &str, text: &str) -> Node {
    let mut node = Node { kind: NodeKind::Text, ..control("text", text) };
    node.element.label = label.to_owned();
    node
}

/// Each row is its cells, with `|` between them, and then a button.
fn table(rows: &[&str], button: &str) -> Vec<Node> {
    let row = |(cells, id): (&&str, u32)| {
        let cells = cells.split('|').map(str::to_owned).collect_vec();
        let mut nodes = cells.iter().map(|cell| text("", cell)).chain([control("button", button)]).collect_vec();
        for node in &mut nodes {
            (node.row_id, node.element.row) = (Some(id), cells.clone());
            node.element.attributes.insert("id".to_owned(), format!("row-{id}-{}", cells[0].replace(' ', "-")));
        }
        nodes
    };
    rows.iter().zip(7_000..).flat_map(row).collect()
}

/// One line for each action between the first and the last: what it does, with what, to what, and when.
fn outline(definition: &Definition) -> Vec<String> {
    let line = |action: &Action| {
        let element = action.elements.first();
        let caption = element.map(|element| if element.label.is_empty() { &element.name } else { &element.label });
        let keys = element.iter().flat_map(|element| &element.row).filter(|cell| *cell != template::WILDCARD);
        let parts = [
            action.action_type.to_string(),
            action.texts().join("+"),
            caption.map(|caption| format!("[{caption}]")).unwrap_or_default(),
            keys.map(|key| format!("in {key}")).join(" "),
            action.only_if.map(|condition| format!("if {condition:?}")).unwrap_or_default(),
            match &action.repeat {
                Some(Repeat::ForEach { list, .. }) => format!("for {list}"),
                Some(Repeat::EveryRow { .. }) => "for every row".to_owned(),
                None => String::new(),
            },
        ];
        parts.iter().filter(|part| !part.is_empty()).join(" ")
    };
    definition.actions[1..definition.actions.len() - 1].iter().map(line).collect()
}

fn fitted(definition: &Definition, task: &str) -> Value {
    json!(instruction::fit(definition, task))
}

#[track_caller]
fn assert_holds_none(definition: &Definition, values: &[&str]) {
    let whole = serde_json::to_string(definition).unwrap().to_lowercase();
    for value in values {
        assert!(!whole.contains(&value.to_lowercase()), "{value} is in {whole}");
    }
}

/// A recording that has only selectors.
fn selector_only(task: &str, actions: Value) -> Demonstration {
    let actions: Vec<Action> = serde_json::from_value(actions).unwrap();
    let steps = actions.into_iter().map(|action| DemonstratedStep { action, ..Default::default() }).collect();
    Demonstration { task: task.to_owned(), steps, ..Demonstration::default() }
}
