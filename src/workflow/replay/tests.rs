//! Pages in, decisions out: a replay of one click, with no browser.

use serde_json::{Value, json};

use super::{Next, Replay};
use crate::format::{ActionValue, Definition, Values};
use crate::page::{Element, Node, NodeKind, NodeState, Passage, Request, Snapshot};

const URL: &str = "https://portal.test/orders";

fn button(name: &str) -> Node {
    let element = Element { role: "button".into(), tag: "button".into(), name: name.into(), ..Element::default() };
    Node { element, ..Node::default() }
}

fn text(name: &str) -> Node {
    let element = Element { role: "text".into(), name: name.into(), ..Element::default() };
    Node { kind: NodeKind::Text, element, ..Node::default() }
}

fn in_row(row_id: u32, key: &str, mut node: Node) -> Node {
    (node.row_id, node.element.row) = (Some(row_id), vec![key.to_owned()]);
    node
}

/// Its nodes are numbered from 1.
fn page(nodes: impl IntoIterator<Item = Node>) -> Snapshot {
    let nodes = nodes.into_iter().zip(1..).map(|(node, id)| Node { id, ..node }).collect();
    Snapshot { url: URL.into(), nodes, ..Snapshot::default() }
}

/// The page after the click's write was answered with this status.
fn answered(status: u16, nodes: impl IntoIterator<Item = Node>) -> Snapshot {
    let mut page = page(nodes);
    page.activity.requests.push(Request {
        method: "POST".into(),
        url: URL.into(),
        status: Some(status),
        passage: Passage::Write,
        exchange: Some((1, 0)),
        ..Request::default()
    });
    page
}

/// A replay for the customer Ann Lee that has opened its page. Its one click saves an order.
fn replay(fingerprint: Value) -> Replay {
    let exchange = json!({"method": "POST", "path": "/orders", "is_key": true, "answer": {"status": 200}});
    let expect = json!({"writes": true, "witness": {"requests": [exchange], "announces": ["Order saved"]}});
    let definition: Definition = serde_json::from_value(json!({"name": "save_order", "actions": [
        {"action_type": "navigate", "value": URL},
        {"action_type": "click", "target": "button", "elements": [fingerprint], "expect": expect},
    ]}))
    .unwrap();
    let values = Values::from([("customer".to_owned(), ActionValue::Text("Ann Lee".to_owned()))]);
    let mut replay = Replay::new(&definition, values, None, Vec::new()).unwrap();
    assert_eq!(describe(replay.next(&Snapshot::default(), false)), "navigate");
    replay.acted(None);
    replay
}

fn save_button() -> Value {
    json!({"role": "button", "tag": "button", "name": "Save"})
}

fn describe(next: Next) -> String {
    match next {
        Next::Act(chosen) => {
            let node = chosen.node.map(|node| format!(" {node}")).unwrap_or_default();
            format!("{}{node}{}", chosen.action.action_type, if chosen.healed { ", healed" } else { "" })
        }
        Next::Done { outcome: None, .. } => "done".to_owned(),
        Next::Stuck(refusal) => format!("stuck at step {}: {:?}", refusal.step, refusal.code),
        other => format!("{other:?}"),
    }
}

/// What the replay decides on a page that no longer changes: at once, or else when its time is up.
fn decide(replay: &mut Replay, page: &Snapshot) -> String {
    match replay.next(page, false) {
        Next::Wait => format!("wait, then {}", describe(replay.next(page, true))),
        next => describe(next),
    }
}

#[track_caller]
fn check_choice(fingerprint: Value, page: Snapshot, expected: &str) {
    assert_eq!(decide(&mut replay(fingerprint), &page), expected);
}

/// Clicks Save on the page `before`, and decides on the page `after`.
#[track_caller]
fn check(before: Snapshot, after: Snapshot, expected: &str) {
    let mut replay = replay(save_button());
    assert_eq!(decide(&mut replay, &before), "click 1");
    replay.acted(None);
    assert_eq!(decide(&mut replay, &after), expected);
}

#[test]
fn an_unchanged_element_is_clicked_wherever_it_stands() {
    check_choice(save_button(), page([button("Cancel"), button("Save")]), "click 2");
}

#[test]
fn a_reworded_element_is_a_heal() {
    check_choice(save_button(), page([button("Cancel"), button("Save changes")]), "click 2, healed");
}

#[test]
fn another_command_never_stands_in() {
    check_choice(save_button(), page([button("Delete")]), "wait, then stuck at step 2: ElementNotFound");
}

#[test]
fn twins_are_refused() {
    check_choice(save_button(), page([button("Save"), button("Save")]), "wait, then stuck at step 2: AmbiguousElement");
}

#[test]
fn a_row_is_chosen_by_its_whole_key() {
    let fingerprint = json!({"role": "button", "tag": "button", "name": "Save", "row": ["{{customer}}"]});
    let rows = [in_row(101, "Ann Leeds", button("Save")), in_row(102, "Ann Lee", button("Save"))];
    check_choice(fingerprint, page(rows), "click 2");
}

#[test]
fn a_run_is_done_once_its_write_is_answered_as_demonstrated() {
    check(page([button("Save")]), answered(200, [text("Order saved")]), "done");
}

#[test]
fn a_click_that_sends_nothing_is_no_success() {
    check(page([button("Save")]), page([text("Order saved")]), "wait, then stuck at step 2: NoEffect");
}

#[test]
fn a_failed_write_is_not_sent_again() {
    check(page([button("Save")]), answered(500, [button("Save")]), "stuck at step 2: RequestFailed");
}

#[test]
fn an_error_on_the_page_stops_the_run() {
    let error = Node { states: vec![NodeState::Error], ..text("Error: the order is locked") };
    check(page([button("Save")]), answered(200, [button("Save"), error]), "stuck at step 2: PageError");
}
