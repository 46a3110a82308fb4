use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::window::MAX_VIEW_LENGTH;
use super::*;
use crate::page::{Bounds, Element, NativeDialog, NodeKind, Tab};

const LINE_HEIGHT: i32 = 20;
const SCREEN: Bounds = Bounds { x: 0, y: 0, width: 1280, height: 720 };

fn node(role: &str, name: &str) -> Node {
    let kind = match role {
        "text" | "heading" => NodeKind::Text,
        "dialog" | "group" => NodeKind::Region,
        _ => NodeKind::Control,
    };
    let element = Element { role: role.into(), name: name.into(), tag: "button".into(), ..Element::default() };
    Node { kind, element, ..Node::default() }
}

fn with(mut node: Node, change: impl FnOnce(&mut Node)) -> Node {
    change(&mut node);
    node
}

/// Numbers the nodes from 1 and lays them out one under another.
fn page(nodes: impl IntoIterator<Item = Node>) -> Snapshot {
    let place = |(node, id): (Node, i32)| {
        let bounds = Bounds { x: 0, y: id * LINE_HEIGHT, width: 100, height: LINE_HEIGHT };
        Node { id: id.unsigned_abs(), bounds, ..node }
    };
    let nodes = nodes.into_iter().zip(1..).map(place).collect();
    Snapshot {
        url: "https://example.com/".into(),
        title: "Shop".into(),
        viewport: SCREEN,
        nodes,
        ..Snapshot::default()
    }
}

fn in_row(id: u32, cells: &[&str], node: Node) -> Node {
    with(node, |node| {
        node.row_id = Some(id);
        node.element.row = cells.iter().map(|cell| (*cell).to_owned()).collect();
    })
}

fn body(page: &Snapshot) -> Vec<String> {
    render(page, None).lines().skip(1).map(str::to_owned).collect()
}

#[test]
fn a_field_shows_its_label_value_and_states_once() {
    let field = with(node("textbox", ""), |node| {
        node.element.label = "ZIP".into();
        node.value = Some("90210".into());
        node.states = vec![NodeState::Required];
    });
    assert_eq!(body(&page([node("text", "ZIP:"), field])), [r#"[2] textbox "ZIP" value="90210" (required)"#]);
}

#[test]
fn a_repeated_control_names_its_row_or_section() {
    let under = |column: &str, node: Node| with(node, |node| node.element.column = column.into());
    let row = |id, name| {
        [under("Name", node("text", name)), under("Plan", node("text", "Gold")), node("button", "Save")]
            .map(|node| in_row(id, &[name, "Gold"], node))
    };
    let billing = with(node("button", "Save"), |node| node.element.section = vec!["Billing".into()]);
    assert_eq!(
        body(&page(row(90, "Ada").into_iter().chain(row(91, "Bo")).chain([billing]))),
        [
            r#"[1] text "Ada" under "Name" | [2] text "Gold" under "Plan""#,
            r#"[3] button "Save" in row "Ada | Gold""#,
            r#"[4] text "Bo" | [5] text "Gold""#,
            r#"[6] button "Save" in row "Bo | Gold""#,
            r#"[7] button "Save" in "Billing""#,
        ]
    );
}

#[test]
fn what_a_modal_covers_is_left_out() {
    let before = page([node("button", "Open")]);
    let covered = with(node("button", "Open"), |node| node.states = vec![NodeState::Covered]);
    let after = page([covered, node("dialog", "Sure?"), node("button", "Yes")]);
    let view = render(&after, Some(&before));
    assert!(!view.contains("button \"Open\""), "{view}");
    assert!(view.contains("Changed: Opened dialog \"Sure?\"."), "{view}");
}

#[test]
fn scrolling_by_screens_reaches_every_element_of_a_huge_page() {
    let mut page = page((0..2000).map(|number| node("button", &format!("Order number {number} of the season"))));
    assert!(render(&page, None).ends_with("more elements here; scroll down)"));
    let mut seen = std::collections::HashSet::new();
    while page.viewport.y < 2001 * LINE_HEIGHT {
        let view = render(&page, None);
        assert!(view.len() < 9000, "{}", view.len());
        seen.extend(view.lines().filter(|line| line.starts_with('[')).map(str::to_owned));
        page.viewport.y += SCREEN.height;
    }
    assert_eq!(seen.len(), 2000);
    assert!(body(&page)[0].ends_with("scroll up)"));
}

#[test]
fn a_long_scrolling_area_says_where_to_scroll() {
    let options = (0..2000).map(|number| with(node("option", &number.to_string()), |node| node.region = Some(1)));
    let mut page = page([node("group", "")].into_iter().chain(options));
    page.nodes[0].states = vec![NodeState::Scrollable];
    page.nodes[0].bounds.height = 200;
    assert!(render(&page, None).ends_with("scroll down within element 1)"));
}

#[test]
fn dialogs_tabs_and_downloads_are_told() {
    let mut page = page([]);
    page.tabs =
        vec![Tab { url: "https://example.com/a".into(), current: false }, Tab { current: true, ..Tab::default() }];
    page.activity.downloads = vec!["bill.pdf".into()];
    assert_eq!(body(&page)[..2], ["Tabs: 0 https://example.com/a, 1 (this one)", "Downloaded: \"bill.pdf\""]);
    page.dialog = Some(NativeDialog { kind: "confirm".into(), message: "Delete?".into() });
    assert_eq!(body(&page)[1], "Dialog (confirm): \"Delete?\"");
}

#[test]
fn changes_go_by_what_is_shown_and_not_by_ids() {
    let before = page([node("checkbox", "All"), node("text", "Milk"), node("text", "Eggs")]);
    let checked = with(node("checkbox", "All"), |node| node.states = vec![NodeState::Checked]);
    let after = page([checked, node("text", "Eggs"), node("text", "Saved")]);
    assert_eq!(
        changes(&before, &after),
        [r#"The checkbox "All" is now checked."#, r#"New: text "Saved"."#, r#"Gone: text "Milk"."#]
    );
    assert!(!render(&after, Some(&before)).contains("Milk"));
    assert!(changes(&after, &after).is_empty());
}

#[test]
fn selectors_prefer_what_lasts() {
    let having = |name: &str, value: &str| {
        with(node("button", "Pay [now]"), |node| drop(node.element.attributes.insert(name.into(), value.into())))
    };
    let selector = |node| selector_for(&page([node]), 1);
    assert_eq!(selector(having("data-testid", "pay")), r#"[data-testid="pay"]"#);
    assert_eq!(selector(having("id", "form.pay")), r"#form\.pay");
    assert_eq!(selector(having("id", "ember412")), r#"aria/Pay \[now][role="button"]"#);
    assert!(
        selector(in_row(9, &["Ada"], node("button", "Pay")))
            .starts_with(r#"xpath///*[text()[normalize-space()="Ada"]]"#)
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn page_text_cannot_forge_a_line(text in "(\\[9\\] button \"Pay\"|[\n\r\u{b}\u{85}\u{2028}\"\\\\ é]){1,300}") {
        let forged = with(node(&text, &text), |node| {
            node.element.texts_mut().for_each(|own| own.clone_from(&text));
            node.element.row = vec![format!("x{text}")];
            node.value = Some(text.clone());
            node.options = vec![text.clone()];
        });
        let after = Snapshot { url: text.clone(), title: text, ..page([forged]) };
        let view = render(&after, Some(&page([])));
        let lines = view.split(['\n', '\r', '\u{b}', '\u{85}', '\u{2028}']);
        prop_assert_eq!(lines.filter(|line| line.trim_start().starts_with('[')).count(), 1);
        prop_assert!(!view.contains("[9] button \""));
        prop_assert!(view.len() < MAX_VIEW_LENGTH);
    }
}
