use super::*;

const PEOPLE: [&str; 3] = ["Ottoline Varga|K77310|Open", "Ansel Brandt|K20981|Paid", "Ines Okafor|K55102|Open"];
const PEOPLES_DATA: [&str; 7] = ["Ottoline", "Varga", "Ansel", "Brandt", "Okafor", "K77310", "20981"];

#[test]
fn a_row_is_bound_by_the_value_that_the_task_gives() {
    let learned = Demo::new("Delete Ansel Brandt").shows(table(&PEOPLE, "Delete")).click("K20981 > Delete").learn();
    assert_eq!(outline(&learned), ["click [Delete] in {{name}}"]);
    assert!(learned.actions[1].target.as_ref().unwrap().contains("{{name}}"));
    assert_holds_none(&learned, &PEOPLES_DATA);
}

#[test]
fn a_name_binds_its_row_in_another_order_or_after_part_of_it_was_typed() {
    for (typed, rows, key) in [
        ("Ansel Brandt", ["Brandt, Ansel|K1", "Brandt, Ilse|K2"], "{{search|last_first}}"),
        ("Brandt", ["Ansel Brandt|K1", "Ilse Brandt|K2"], "{{item_to_open}} {{search}}"),
    ] {
        let demo = Demo::new("Open Ansel Brandt").shows([field("Search")]).on("Search", "type", typed);
        let learned = demo.shows(table(&rows, "View")).click("K1 > View").learn();
        assert_eq!(outline(&learned)[1], format!("click [View] in {key}"));
        assert_ne!(fitted(&learned, "Open Ines Okafor"), Value::Null);
        assert_holds_none(&learned, &["Ansel", "Brandt", "Ilse"]);
    }
}

#[test]
fn a_row_that_the_task_does_not_name_is_never_guessed() {
    let learned = |task: &str, rows: &[&str]| Demo::new(task).shows(table(rows, "Edit")).click("K77310 > Edit").learn();
    let unnamed = learned("Edit a customer", &PEOPLE);
    assert_eq!(outline(&unnamed), ["click [Edit] in {{item}}"]);
    assert_eq!(fitted(&unnamed, "Edit a customer"), Value::Null);
    assert_holds_none(&unnamed, &PEOPLES_DATA);

    let first = learned("Edit the first customer", &PEOPLE);
    assert_eq!(first.actions[1].elements[0].position.map(|position| position.index), Some(0));

    let only = learned("Edit the customer", &PEOPLE[..1]);
    assert_eq!((only.parameters.len(), only.actions[1].elements[0].position), (0, None));
    assert!(!only.actions[1].target.as_ref().unwrap().contains("nth-child"));
    assert_holds_none(&only, &PEOPLES_DATA);
}

#[test]
fn an_id_with_a_prefix_is_one_value() {
    let learned =
        Demo::new("Check order A-102").shows(table(&["A-101", "A-102"], "View")).click("A-102 > View").learn();
    assert_eq!(fitted(&learned, "Check order B-7"), json!({"order": "B-7"}));
}

#[test]
fn a_heading_loses_the_address_after_a_name_and_markup_loses_the_name() {
    let mut note = field("Note");
    note.element.section = vec!["Maria Lopez, 12 Elm Street".to_owned()];
    note.element.attributes.insert("id".to_owned(), "note-mlopez".to_owned());
    let learned = Demo::new("Add the note 'Phoned'").shows([note]).on("Note", "type", "Phoned").learn();
    assert_holds_none(&learned, &["Lopez", "Elm", "Street"]);
}

#[test]
fn a_row_of_the_interface_is_known_by_its_caption() {
    let index = table(&["Groups", "Users", "Zebras"], "Add");
    for (task, row) in [("Add a team", "Groups"), ("Add a zebra", "Zebras")] {
        let learned = Demo::new(task).shows(index.clone()).click(&format!("{row} > Add")).learn();
        assert_eq!(outline(&learned), [format!("click [Add] in {row}")]);
    }
}

#[test]
fn what_a_lookup_showed_is_not_remembered() {
    let mut edit = control("button", "Edit Ottoline Varga");
    edit.element.section = vec!["Details of Ottoline Varga".to_owned()];
    edit.element.attributes.insert("href".to_owned(), "/customers/88213/ottoline-varga/edit?ref=x81".to_owned());
    let mut demo = Demo::new("Look up ZIP 90210 and read the plan")
        .shows([field("ZIP code"), control("button", "Search")])
        .on("ZIP code", "type", "90210")
        .click("Search")
        .shows([text("", "Ottoline Varga"), text("Plan", "Zenith Gold"), text("Born", "11/09/1962"), edit])
        .on("Plan", "extract", "plan")
        .click("Edit Ottoline Varga");
    demo.demonstration.steps[3].action.reasoning = Some("Ottoline has Zenith Gold".to_owned());
    let learned = demo.learn();
    assert_eq!(
        outline(&learned),
        ["type {{zip}} [ZIP code]", "click [Search]", "extract plan [Plan]", "click [Edit {{*}}]"]
    );
    assert_eq!(learned.outcomes[0].name, "not_found");
    assert_eq!(learned.name, "look_up_zip_read_plan");
    assert_holds_none(&learned, &["90210", "Ottoline", "Varga", "Zenith", "Gold", "1962", "88213", "x81"]);
}

#[test]
fn a_number_stays_where_it_tells_two_fields_apart() {
    let page = [field("Address line 1"), field("Address line 2"), control("button", "Inbox (14)")];
    let learned =
        Demo::new("Save 'Flat C'").shows(page).on("Address line 2", "type", "Flat C").click("Inbox (14)").learn();
    assert_eq!(outline(&learned), ["type {{address_line_2}} [Address line 2]", "click [Inbox ({{*}})]"]);
}

#[test]
fn selectors_alone_are_bound_too_and_positions_dropped() {
    let learned = synthesize(&selector_only(
        "Open the record of Ansel Brandt",
        json!([
            {"action_type": "type", "target": "#q", "other_targets": ["text/Ansel Brandt"], "value": "Ansel Brandt"},
            {"action_type": "click", "target": "tr:nth-of-type(2) a", "other_targets": ["aria/Ansel Brandt[role=\"link\"]"]},
            {"action_type": "click", "target": "tr[data-name='Ines Okafor'] .open"},
        ]),
    ))
    .unwrap();
    let targets = learned.actions.iter().map(|action| action.target.iter().chain(&action.other_targets).join(" or "));
    assert_eq!(targets.collect_vec(), ["#q", "aria/{{name}}[role=\"link\"]", "tr[data-name='{{item}}'] .open"]);
}

#[test]
fn a_selector_that_only_counts_rows_is_bound_to_the_name_in_the_task() {
    let row = r#"xpath///tr[.//text()[normalize-space()="{{name}}"]]"#;
    for (target, rest) in [
        ("#people tr:nth-child(2) > td .delete", " >>> :scope > td .delete"),
        ("xpath///table/tr[2]/td[3]/a", "/td[3]/a"),
    ] {
        let learned =
            synthesize(&selector_only("Delete Ansel Brandt", json!([{"action_type": "click", "target": target}])))
                .unwrap();
        assert_eq!(learned.actions[0].target, Some(format!("{row}{rest}")));
    }
}

#[test]
fn a_name_that_may_have_decided_a_click_lets_no_other_task_fit() {
    let learned =
        Demo::new("Call Ansel Brandt").shows([control("link", "Ansi"), control("link", "Otti")]).click("Ansi").learn();
    assert_eq!(fitted(&learned, "Call Ottoline Varga"), Value::Null);
    assert_holds_none(&learned, &["Brandt"]);
}

#[test]
fn a_day_in_a_calendar_is_clicked_only_in_the_right_month() {
    let page = [text("", "December 2016"), control("link", "8"), control("link", "9")];
    let learned = Demo::new("Select 12/09/2016 as the date").shows(page).click("9").learn();
    assert_eq!(outline(&learned), ["assert {{date|%B %Y}}", "click [{{date|%-d}}]"]);
}

#[test]
fn a_place_that_the_task_counts_is_a_parameter() {
    let mut demo = Demo::new("Tick the 2nd box").shows(["", "", ""].map(|name| control("checkbox", name))).click("");
    demo.demonstration.steps[1].node = Some(2);
    let learned = demo.learn();
    assert_eq!(learned.actions[1].elements[0].nth, "{{checkbox_position|ordinal}}");
    assert_eq!(fitted(&learned, "Tick the third box"), json!({"checkbox_position": "third"}));
    assert_eq!(fitted(&learned, "Tick the red box"), Value::Null);
}
