use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const FIELDS: [&str; 5] = ["Name", "City", "Reference", "Notes", "Contact"];

/// Each has a mark that no workflow holds by chance.
fn value() -> impl Strategy<Value = String> {
    let shapes = [
        "Zq[a-z]{3,6}( Xj[a-z]{2,6})?",
        "zq[a-z]{3}@xj[a-z]{3}\\.example",
        "77[0-9]{3}",
        "ZQ[0-9]{2}[A-Z]{2}-[0-9]{3}",
        "zq[a-z]{2}[ &<>/%é{}]{1,3}xj[a-z]{2}",
        "0[1-9]/[12][0-8]/19[0-9]{2}",
    ];
    prop::sample::select(shapes.to_vec()).prop_flat_map(|shape| shape.prop_map(String::from))
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_workflow_holds_no_recorded_value_and_gives_the_recorded_actions_back(
        typed in prop::collection::vec(value(), 1..=FIELDS.len()),
        rows in prop::collection::hash_set(value(), 2..4),
    ) {
        let rows = rows.iter().sorted().map(String::as_str).collect_vec();
        let given = typed.iter().zip(FIELDS).map(|(value, label)| format!("{label} \"{value}\"")).join(" with ");
        let task = format!("Enter {given}, then open \"{}\"", rows[1]);
        let mut demo = Demo::new(&task).shows(FIELDS.map(field));
        for (value, label) in typed.iter().zip(FIELDS) {
            demo = demo.on(label, "type", value);
        }
        let echoes = typed.iter().map(|value| text("", &format!("Saved {value}")));
        let learned = demo.shows(echoes.chain(table(&rows, "Open"))).click(&format!("{} > Open", rows[1])).learn();

        assert_holds_none(&learned, &["zq", "xj"]);
        assert_holds_none(&learned, &typed.iter().map(String::as_str).chain(rows.iter().copied()).collect_vec());
        let actions = template::expand(&learned, &instruction::fit(&learned, &task).unwrap()).unwrap();
        prop_assert_eq!(actions[1..=typed.len()].iter().map(Action::text).collect_vec(), typed.iter().collect_vec());
        prop_assert_eq!(&actions[typed.len() + 1].elements[0].row, &[rows[1]]);
    }

    #[test]
    fn any_task_and_values_give_a_valid_workflow(task in "[a-c1-3 ,.:'\"{}*|é#@/-]{0,30}", value in "[a-c1-3 ,.'{}é]{1,5}") {
        let page = [field("Name"), control("link", &value)].into_iter().chain(table(&[&value, &task], "Open"));
        let mut learned = Demo::new(&task).shows(page).on("Name", "type", &value).click(&value).click("Open").learn();
        prop_assert!(validation::check_definition(&mut learned).is_ok());
        fitted(&learned, &task);
    }
}
