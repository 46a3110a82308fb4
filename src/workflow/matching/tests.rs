use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::format::ActionValue;
use crate::page::{NodeKind, Position};

fn element(role: &str, name: &str) -> Element {
    Element { role: role.into(), name: name.into(), ..Element::default() }
}

fn page(elements: impl IntoIterator<Item = Element>) -> Snapshot {
    let node = |(id, element): (NodeId, Element)| {
        let row_id = (!element.row.is_empty()).then_some(1000 + id);
        Node { id, kind: NodeKind::Control, element, row_id, ..Node::default() }
    };
    Snapshot { nodes: (0..).zip(elements).map(node).collect(), ..Snapshot::default() }
}

fn pick(fingerprint: &Element, value: &str, page: &Snapshot) -> Result<NodeId, MissKind> {
    let values = Values::from([("key".to_owned(), ActionValue::Text(value.to_owned()))]);
    let found = Wanted::new(std::slice::from_ref(fingerprint), ActionType::Click, &values).find(page);
    found.map(|found| found.node).map_err(|miss| miss.kind)
}

/// Each pair is tried both ways round, with an id in common that must decide nothing.
fn standing_in(role: &str, pairs: &'static str) -> (Vec<&'static str>, Vec<&'static str>) {
    let with_id = |name: &str| Element { attributes: [("id".into(), "one".into())].into(), ..element(role, name) };
    let stands_in = |was: &str, is: &str| pick(&with_id(was), "", &page([with_id(is)])).is_ok();
    let ways = |pair: &str| pair.split_once(" = ").map(|(one, other)| [stands_in(one, other), stands_in(other, one)]);
    let pairs = pairs.split(';').map(str::trim);
    let (always, ever) = (Some([true; 2]), Some([false; 2]));
    (pairs.clone().filter(|pair| ways(pair) != always).collect(), pairs.filter(|pair| ways(pair) != ever).collect())
}

#[test]
fn rewordings_stand_in_for_each_other() {
    let buttons = "Search = Find; Search = Look up; Search = Go; Sign in = Log in; Save = Save changes; Submit = Send;
        Delete = Remove; Add customer = New client; Next = Continue; Search = Search members; Delete = 🗑; Edit = Update;
        Place order = Buy now; Inbox (3) = Inbox (12); Log out = Sign out; Submit = Submit application; View = Details";
    assert_eq!(standing_in("button", buttons).0, [""; 0]);
    let fields =
        "ZIP = Postal code; Email = E-mail address; Last name = Surname; DOB = Date of birth; Phone = Telephone;
        Member ID = Subscriber number; Movie genre = Genre; Director name = Director; Name = Full name; Qty = Quantity;
        Username = User ID; Plan = Choose a plan; Search = Search by keyword; Password = Your password";
    assert_eq!(standing_in("textbox", fields).0, [""; 0]);
}

#[test]
fn opposites_and_strangers_never_do() {
    let buttons = "Submit = Reset; Submit = Submit all; Save = Delete; Save = Save as draft; Save = Don't save; Next = Back;
        Approve = Reject; Sign in = Sign up; Sign in = Sign out; Subscribe = Unsubscribe; Delete = Archive; Save = Escalate;
        Add customer = Add supplier; Delete = Delete all; Pay now = Pay later; Page 2 = Page 3; Yes = No; OK = Cancel;
        Save = Frobnicate; Delete photo = Delete album; Delete = Delete account; Enable = Disable";
    assert_eq!(standing_in("button", buttons).1, [""; 0]);
    let fields = "First name = Last name; Billing ZIP = Shipping ZIP; Email = Phone; Email = Confirm email; From = To;
        Start date = End date; Name = Company name; Address line 1 = Address line 2; Member ID = Order ID;
        Old password = New password; Nickname = Promo code; Min price = Max price; Home phone = Work phone;
        Von = An; De = À";
    assert_eq!(standing_in("textbox", fields).1, [""; 0]);
}

fn in_row(name: &str, cells: &[&str]) -> Element {
    Element { row: cells.iter().map(|cell| (*cell).to_owned()).collect(), ..element("button", name) }
}

#[test]
fn a_key_may_move_but_stays_whole() {
    let fingerprint = in_row("Delete", &["{{key}}", "{{*}}"]);
    let holds = |name: &str, cells: &[&str]| pick(&fingerprint, "Ann Lee", &page([in_row(name, cells)])).is_ok();
    for cells in [&["Gold", "ann lee"][..], &["Ann", "Lee", "Gold"], &["Lee, Ann"]] {
        assert!(holds("Delete", cells), "{cells:?}");
    }
    // What stands beside the key is layout only if the other rows have its like.
    for (cell, neighbour) in [
        ("Ann Lee · Gold", "Bo Chen · Basic"),
        ("Name: Ann Lee", "Name: Bo Chen"),
        ("Ann Lee ann@example.test", "Bo Chen bo@example.test"),
    ] {
        let beside =
            |other: &str| pick(&fingerprint, "Ann Lee", &page([in_row("Delete", &[cell]), in_row("Delete", &[other])]));
        assert_eq!((beside(neighbour), beside("Bo Chen")), (Ok(0), Err(MissKind::RowAbsent)), "{cell}");
    }
    for cell in [
        "Ann Leeds",
        "Mary Ann Lee",
        "Joann Lee",
        "Ann Lee-Smith",
        "Ann Lee, Jr.",
        "Ann Lee (2)",
        "Ann Lee Smith",
        "Ann",
    ] {
        assert!(!holds("Delete", &[cell]) && !holds(&format!("Delete {cell}"), &[cell]), "{cell}");
    }
    assert!(holds("Remove Ann Lee", &["Gold"]));
    for (key, cell) in [
        ("12", "12.50"),
        ("12", "-12"),
        ("C", "C++"),
        ("milk", "buy milk"),
        ("ann@example.test", "jo.ann@example.test"),
    ] {
        assert_eq!(pick(&fingerprint, key, &page([in_row("Delete", &[cell])])), Err(MissKind::RowAbsent), "{cell}");
    }
}

#[test]
fn twins_are_told_apart_by_place_only_while_all_are_there() {
    let twin = element("textbox", "");
    let second = Element { position: Some(Position::new(1, 2)), ..twin.clone() };
    let among = |count| pick(&second, "", &page(vec![twin.clone(); count]));
    assert_eq!([among(1), among(2), among(3)], [Err(MissKind::Ambiguous), Ok(1), Err(MissKind::Ambiguous)]);
}

#[test]
fn a_look_alike_of_the_demonstration_does_not_stand_in() {
    let under = |title: &str| Element { section: vec![title.into()], ..element("button", "Save") };
    let fingerprint = Element { unlike: vec![under("Privacy")], ..under("Notifications") };
    assert_eq!(pick(&fingerprint, "", &page([under("Your privacy"), under("Notification settings")])), Ok(1));
    assert_eq!(pick(&fingerprint, "", &page([under("Your privacy")])), Err(MissKind::Absent));
}

#[test]
fn an_id_that_changes_on_every_visit_is_healed_once() {
    let with_id = |id: &str| Element { attributes: [("id".into(), id.into())].into(), ..element("button", "Save") };
    let is_heal = |fingerprints: &[Element]| {
        Wanted::new(fingerprints, ActionType::Click, &Values::new()).find(&page([with_id("zebra")])).unwrap().healed
    };
    assert!(is_heal(&[with_id("apple")]));
    assert!(!is_heal(&[with_id("apple"), with_id("mango")]));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_row_that_is_picked_is_the_only_one_with_the_key(names in prop::collection::vec("[AB]é?( [AB]é?){0,2}", 1..6), key in "[AB]é?( [AB]é?){0,2}") {
        let rows = page(names.iter().map(|name| in_row("Delete", &[name, "Gold"])));
        let only = names.iter().positions(|name| *name == key).exactly_one().ok();
        prop_assert_eq!(pick(&in_row("Delete", &["{{key}}", "{{*}}"]), &key, &rows).ok().map(|node| node as usize), only);
    }

    #[test]
    fn any_text_can_be_compared(was in "\\PC{0,12}", is in "\\PC{0,12}", key in "\\PC{0,4}") {
        let shown = page([in_row(&is, &[&format!("{was}{key}{is}")])]);
        prop_assert_ne!(pick(&in_row(&was, &["{{key}}"]), &key, &shown), Err(MissKind::Ambiguous));
    }
}

#[test]
fn a_command_that_a_parameter_names_is_not_its_neighbour_that_names_the_row() {
    let in_row = |name: &str, row: &[&str]| Element {
        row: row.iter().map(|cell| cell.to_string()).collect(),
        ..element("clickable", name)
    };
    let fingerprint = in_row("{{command}}", &["{{user}}", "{{command}}"]);
    let values = Values::from(
        [("user", "@ann"), ("command", "Report")].map(|(name, text)| (name.to_owned(), ActionValue::Text(text.into()))),
    );
    let row = ["@ann", "Mute @ann", "Report"];
    let found = |names: &[&str]| {
        let menu = page(names.iter().map(|name| in_row(name, &row)));
        Wanted::new(std::slice::from_ref(&fingerprint), ActionType::Click, &values)
            .find(&menu)
            .ok()
            .map(|found| found.node)
    };
    assert_eq!(found(&["Mute @ann", "Report"]), Some(1));
    assert_eq!(found(&["Mute @ann"]), None);
}
