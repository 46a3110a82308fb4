use super::*;

#[test]
fn the_event_example_gives_zip_mbi_and_an_optional_dob() {
    let mut demonstration = selector_only(
        "fill ZIP: 90210 MBI: 1A2B3C4D5E6 DOB: 11/09/1962",
        json!([
            {"action_type": "type", "target": "#zip", "value": "90210"},
            {"action_type": "type", "target": "[data-testid=mbi]", "value": "1A2B3C4D5E6"},
            {"action_type": "click", "target": "button.lookup-primary"},
        ]),
    );
    demonstration.title = Some("customer lookup".to_owned());
    let learned = synthesize(&demonstration).unwrap();
    let parameters = learned.parameters.iter().map(|parameter| (parameter.name.as_str(), parameter.required));
    assert_eq!(parameters.collect_vec(), [("zip", true), ("mbi", true), ("dob", false)]);
    assert_eq!(learned.parameters[0].pattern.as_deref(), Some(r"^\d{5}$"));
    assert_eq!(learned.actions.iter().map(Action::text).collect_vec(), ["{{zip}}", "{{mbi}}", ""]);
    let targets = learned.actions.iter().filter_map(|action| action.target.as_deref()).collect_vec();
    assert_eq!(targets, ["#zip", "[data-testid=mbi]", "button.lookup-primary"]);
    assert_eq!(learned.name, "customer_lookup");
    assert_eq!(learned.instruction.as_deref(), Some("fill ZIP: {{zip}} MBI: {{mbi}} DOB: {{dob}}"));
    assert_holds_none(&learned, &["90210", "1A2B3C4D5E6", "1962"]);
}

#[test]
fn another_spelling_is_the_same_parameter_with_a_format() {
    for (given, entered, expected) in [
        ("11091962", &["11/09/1962"][..], &["%m/%d/%Y"][..]),
        ("09/11/1962", &["1962-11-09"], &["day_first|%Y-%m-%d"]),
        ("11091962", &["11", "09", "1962"], &["%m", "%d", "%Y"]),
        ("1962-11-09", &["9", "November", "1962"], &["%-d", "%B", "%Y"]),
        ("3:15 PM", &["15:15"], &["%H:%M"]),
        ("3:15 PM", &["3", "15", "PM"], &["%-I", "%M", "%p"]),
        ("1eg4-te5-mk73", &["1EG4TE5MK73"], &["plain|upper"]),
        ("5550102233", &["(555) 010-2233"], &["(###) ###-####"]),
        ("123-45-6789", &["123", "45", "6789"], &["1-3", "4-5", "6-9"]),
        ("Ottoline", &["OTTOLINE"], &["upper"]),
    ] {
        let mut demo = Demo::new(&format!("Save entry: {given}")).shows(["A", "B", "C"].map(field));
        for (value, label) in entered.iter().zip(["A", "B", "C"]) {
            demo = demo.on(label, "type", value);
        }
        let learned = demo.learn();
        let values = learned.actions[1..=entered.len()].iter().map(Action::text).collect_vec();
        assert_eq!(values, expected.iter().map(|format| template::slot("entry", Some(format))).collect_vec());
        assert_eq!((learned.parameters.len(), learned.instruction.as_deref()), (1, Some("Save entry: {{entry}}")));
    }
}

#[test]
fn a_date_typed_as_given_sets_the_spelling_for_later_ones() {
    for (label, date, expected) in [
        ("Born", "11/09/1962", "03/28/1975"),
        ("Born (dd/mm/yyyy)", "11/09/1962", "28/03/1975"),
        ("Born", "Nov 9, 1962", "Mar 28, 1975"),
    ] {
        let learned = Demo::new(&format!("Find DOB: {date}")).shows([field(label)]).on(label, "type", date).learn();
        assert_eq!(fitted(&learned, "Find DOB: 1975-03-28"), json!({"dob": expected}));
    }
}

#[test]
fn names_come_from_the_task_the_seed_data_the_field_or_the_kind() {
    let mut demo = Demo::new("Enroll member id: K77310 at ann@mail.example, 1 adult and 1 child, Ottoline Varga")
        .shows(["X", "Y", "Z", "Adults", "Children", "Full name"].map(field))
        .on("X", "type", "K77310")
        .on("Y", "type", "ann@mail.example")
        .on("Z", "type", "Gold Plus")
        .on("Adults", "type", "1")
        .on("Children", "type", "1")
        .on("Full name", "type", "Ottoline Varga");
    demo.demonstration.seed_data.insert("planName".to_owned(), "Gold Plus".to_owned());
    let names = demo.learn().parameters.into_iter().map(|parameter| parameter.name).collect_vec();
    assert_eq!(names, ["member_id", "email", "adults", "children", "full_name", "plan_name"]);
}

#[test]
fn interface_words_stay_unless_the_task_quotes_them() {
    let page =
        || [field("Confirm"), control("combobox", "Priority"), control("button", "Submit"), control("button", "yes")];
    let plain = Demo::new("Answer yes, set priority High and Submit")
        .shows(page())
        .on("Confirm", "type", "yes")
        .on("Priority", "select", "High")
        .click("Submit");
    assert_eq!(outline(&plain.learn()), ["type yes [Confirm]", "select {{priority}} [Priority]", "click [Submit]"]);
    let quoted = Demo::new("Click on the \"yes\" button.").shows(page()).click("yes").learn();
    assert_eq!(outline(&quoted), ["click [{{button}}]"]);
    assert_eq!(fitted(&quoted, "Click on the \"Submit\" button."), json!({"button": "Submit"}));
}

#[test]
fn a_value_goes_into_addresses_and_directions() {
    let learned = Demo::new("Open order 10423 for Ottoline Varga and scroll to the bottom")
        .then("navigate", "https://portal.test/accounts/88213/orders/10423?name=Ottoline+Varga&tab=items")
        .then("scroll", "bottom")
        .learn();
    let address = "navigate https://portal.test/accounts/{{account}}/orders/{{order}}?name={{name}}&tab=items";
    assert_eq!(outline(&learned), [address, "scroll {{direction}}"]);
}

#[test]
fn a_small_number_in_an_address_is_the_tasks_only_under_the_same_name() {
    let mut demo = Demo::new("Open Tab #1 of order 7").shows([control("tab", "Tab #1"), control("tab", "Tab #2")]);
    demo.demonstration.steps[0].action =
        Action::new(ActionType::Navigate, None, Some("https://portal.test/orders/7?v=1"));
    let learned = demo.click("Tab #1").learn();
    assert_eq!(learned.actions[0].text(), "https://portal.test/orders/{{order}}?v=1");
    assert_eq!(outline(&learned), ["click [Tab #{{tab}}]"]);
}

#[test]
fn a_value_read_from_the_page_becomes_an_extract() {
    let page = [text("Reference", "ZQ-88123"), text("Balance", "$1,204.50"), field("Code")];
    let copied =
        Demo::new("Copy the reference into the form").shows(page.clone()).on("Code", "type", "ZQ-88123").learn();
    assert_eq!(outline(&copied), ["extract reference [Reference]", "type {{reference}} [Code]"]);
    assert!(copied.parameters.is_empty());
    assert_holds_none(&copied, &["88123", "ZQ", "204"]);

    let answered = Demo::new("What is the balance?").shows(page).then("finish", "The balance is $1,204.50");
    let answered = synthesize(&answered.demonstration).unwrap();
    assert_eq!(outline(&answered), ["extract balance [Balance]"]);
    assert_eq!(answered.actions[2].text(), "The balance is {{balance}}");
}

#[test]
fn a_title_that_equals_a_button_does_not_bind_it() {
    let learned = Demo::new("Create a project called 'New project'")
        .shows([control("button", "New project"), field("Title")])
        .click("New project")
        .on("Title", "type", "New project")
        .learn();
    assert_eq!(outline(&learned), ["click [New project]", "type {{title}} [Title]"]);
}
