use serde_json::json;

use super::*;
use crate::page::{Element, Node, NodeKind, NodeState, Snapshot};

fn reading(json: Value) -> Reading {
    serde_json::from_value(json).unwrap()
}

#[test]
fn a_table_is_a_list_of_objects_by_header() {
    let table = reading(
        json!({"table": {"columns": ["", "Name", "Name", ""], "rows": [["", "Ada", "A", "Edit"], ["", "Bo"]]}}),
    );
    assert_eq!(
        table.into_value(),
        json!([{"Name": "Ada", "Name 2": "A", "Column 4": "Edit"}, {"Name": "Bo", "Name 2": "", "Column 4": ""}])
    );
}

#[test]
fn fields_with_one_label_keep_both_values() {
    let fields = reading(json!({"fields": [["Phone", "1"], ["Phone", "2"], ["Phone 2", "3"]]}));
    assert_eq!(fields.into_value(), json!({"Phone": "1", "Phone 2": "2", "Phone 2 2": "3"}));
}

#[test]
fn a_later_page_is_added_by_header() {
    let mut table = reading(json!({"table": {"columns": ["Name", "Plan"], "rows": [["Ada", "Gold"]]}}));
    table.append(reading(json!({"table": {"columns": ["Plan", "Name", "Due"], "rows": [["Basic", "Bo", "5"]]}})));
    assert_eq!(
        table.into_value(),
        json!([{"Name": "Ada", "Plan": "Gold", "Due": ""}, {"Name": "Bo", "Plan": "Basic", "Due": "5"}])
    );
}

/// A table followed by these nodes: `<Text>` for a text, `!Name` for a disabled control, `TABLE` for another table.
fn table_before(after_table: &[&str]) -> Snapshot {
    let node = |(name, id): (&str, u32)| {
        let (kind, role) = match name {
            "TABLE" => (NodeKind::Region, "table"),
            _ if name.starts_with('<') => (NodeKind::Text, "text"),
            _ => (NodeKind::Control, "button"),
        };
        let element =
            Element { role: role.into(), name: name.trim_matches(['<', '>', '!']).into(), ..Element::default() };
        let states = name.starts_with('!').then_some(NodeState::Disabled).into_iter().collect();
        Node { id, kind, element, states, ..Node::default() }
    };
    let mut nodes: Vec<Node> = ["TABLE", "Next"].iter().chain(after_table).copied().zip(1..).map(node).collect();
    nodes[1].region = Some(1);
    nodes[1].element.column = "Action".into();
    Snapshot { nodes, ..Snapshot::default() }
}

/// The name of the control that turns the table's page.
fn turner(after_table: &[&str]) -> Option<String> {
    let page = table_before(after_table);
    assert!(Surroundings::of(&page, 2).is_none(), "a cell has no pager");
    Surroundings::of(&page, 1).unwrap().next_control(25).map(|node| node.element.name.clone())
}

#[test]
fn a_stated_total_is_read_in_any_language() {
    let total = |text: &str| Surroundings::of(&table_before(&[&format!("<{text}>")]), 1).unwrap().stated_total(25);
    for text in [
        "Showing 1 to 25 of 70 entries",
        "1–25 von 70",
        "Mostrando 25 de 70",
        "1-25 sur 70",
        "25/70",
        "1 to 25 of 70. Page 1 of 3",
    ] {
        assert_eq!(total(text), Some(70), "{text}");
    }
    for text in ["Page 1 of 3", "Updated 25 March 2027", "70 orders shipped"] {
        assert_eq!(total(text), None, "{text}");
    }
}

#[test]
fn pagers_are_found_in_their_usual_forms() {
    assert_eq!(turner(&["!Previous", "<Page 1 of 3>", "Next ›"]).as_deref(), Some("Next ›"));
    assert_eq!(turner(&["Next"]).as_deref(), Some("Next"));
    assert_eq!(turner(&["«", "‹", "1", "›", "»"]).as_deref(), Some("›"));
    assert_eq!(turner(&["1", "<2>", "3", "4", "»"]).as_deref(), Some("3"));
}

#[test]
fn nothing_else_is_taken_for_a_pager() {
    assert_eq!(turner(&[]), None);
    assert_eq!(turner(&["Previous", "<Page 3 of 3>", "!Next"]), None);
    assert_eq!(turner(&["1", "2", "<3>", "»"]), None);
    assert_eq!(turner(&["Back", "Next"]), None);
    assert_eq!(turner(&["<Step 2 of 3>", "Previous", "Next"]), None);
    assert_eq!(turner(&["TABLE", "Previous", "Next"]), None);
}
