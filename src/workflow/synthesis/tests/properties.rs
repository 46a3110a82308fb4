use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::format::ActionValue;
use crate::format::template::Place;

const FIELDS: [&str; 5] = ["Name", "City", "Reference", "Notes", "Contact"];

/// Each has a mark that no workflow holds by chance.
fn value() -> impl Strategy<Value = String> {
    let shapes = [
        "Zq[a-z]{3,6}( Xj[a-z]{2,6})?",
        "zq[a-z]{3}@xj[a-z]{3}\\.example",
        "77[0-9]{3}",
        "ZQ[0-9]{2}[A-Z]{2}-[0-9]{3}",
        "zq[a-z]{2}[ &<>/%é{}\\[]{1,3}xj[a-z]{2}",
        "0[1-9]/[12][0-8]/19[0-9]{2}",
    ];
    prop::sample::select(shapes.to_vec()).prop_flat_map(|shape| shape.prop_map(String::from))
}

/// What an action does, with what, and to which element.
fn gist(action: &Action) -> String {
    let element = action.elements.first().map(|element| (&element.role, &element.name, &element.row));
    format!("{} {:?} {element:?}", action.action_type, action.value)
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
        let demo = demo.shows(echoes.chain(table(&rows, "Open"))).click(&format!("{} > Open", rows[1]));
        let recorded = demo.demonstration.steps.iter().map(|step| gist(&step.action)).collect_vec();
        let learned = demo.learn();

        assert_holds_none(&learned, &["zq", "xj"]);
        assert_holds_none(&learned, &typed.iter().map(String::as_str).chain(rows.iter().copied()).collect_vec());
        let actions = template::expand(&learned, &instruction::fit(&learned, &task).unwrap()).unwrap();
        prop_assert_eq!(actions[..actions.len() - 1].iter().map(gist).collect_vec(), recorded);
    }

    #[test]
    fn so_does_one_from_a_recording_of_selectors(
        values in prop::collection::hash_set(value(), 4),
        selector in prop::sample::select(&["text/{{x}}", "nav >>> aria/{{x}}[role=\"link\"]", "[title='{{x}}']"][..]),
    ) {
        let [sought, typed, chosen, opened] = values.iter().sorted().collect_array().unwrap();
        let filled = |text, value: &String, place| {
            template::fill(text, &Values::from([("x".to_owned(), ActionValue::Text(value.clone()))]), place).unwrap()
        };
        let task = format!("Find \"{sought}\", enter \"{typed}\", choose \"{chosen}\" and open \"{opened}\"");
        let recording = selector_only(&task, json!([
            {"action_type": "navigate", "value": filled("https://portal.test/find?q={{x}}&page=1", sought, Place::Url)},
            {"action_type": "type", "target": "#note", "value": typed},
            {"action_type": "select", "target": "#kind", "value": chosen},
            {"action_type": "click", "target": filled(selector, opened, Place::Selector)},
        ]));
        let learned = synthesize(&recording).unwrap();

        assert_holds_none(&learned, &["zq", "xj", sought, typed, chosen, opened]);
        let actions = template::expand(&learned, &instruction::fit(&learned, &task).unwrap()).unwrap();
        let whole = |action: &Action| (action.action_type, action.target.clone(), action.value.clone());
        let recorded = recording.steps.iter().map(|step| whole(&step.action)).collect_vec();
        prop_assert_eq!(actions.iter().map(whole).collect_vec(), recorded);
    }

    #[test]
    fn any_task_and_values_give_a_valid_workflow(task in "[a-c1-3 ,.:'\"{}*|é#@/-]{0,30}", value in "[a-c1-3 ,.'{}é]{1,5}") {
        let page = [field("Name"), control("link", &value)].into_iter().chain(table(&[&value, &task], "Open"));
        let mut learned = Demo::new(&task).shows(page).on("Name", "type", &value).click(&value).click("Open").learn();
        prop_assert!(validation::check_definition(&mut learned).is_ok());
        fitted(&learned, &task);
    }
}
