use super::*;
use crate::format::SecretUse;
use crate::page::NodeState;

const NEW_TODO: &str = "What needs to be done?";

fn todos(rows: &[&str]) -> Vec<Node> {
    [field(NEW_TODO)].into_iter().chain(table(rows, "Delete")).collect()
}

#[test]
fn a_list_becomes_a_loop_wherever_the_deleted_todo_came_from() {
    let add = ["type {{todo}} [What needs to be done?] for todos", "press Enter for todos"];
    let add_other = ["type {{item_to_delete}} [What needs to be done?]", "press Enter"];
    let delete = ["click [Delete] in {{item_to_delete}}"];
    for (found, typed, expected) in [
        (&["Call mom"][..], &["Buy milk", "Wash car"][..], [&add[..], &delete].concat()),
        (&[], &["Call mom", "Buy milk", "Wash car"], [&add_other[..], &add, &delete].concat()),
        (&[], &["Buy milk", "Wash car", "Call mom"], [&add[..], &add_other, &delete].concat()),
    ] {
        let mut rows = found.to_vec();
        let mut demo =
            Demo::new("Add two todos: 'Buy milk' and 'Wash car', then delete 'Call mom'").shows(todos(&rows));
        for todo in typed {
            rows.push(todo);
            demo = demo.on(NEW_TODO, "type", todo).then("press", "Enter").shows(todos(&rows));
        }
        let learned = demo.click("Call mom > Delete").shows(todos(&["Buy milk", "Wash car"])).learn();
        assert_eq!(outline(&learned), expected);
        let values = fitted(&learned, "Add three todos: 'A', 'B' and 'C', then delete 'D'");
        assert_eq!(values, json!({"item_to_delete": "D", "todos": ["A", "B", "C"]}));
        assert_holds_none(&learned, &["milk", "wash", "mom"]);
    }
}

#[test]
fn a_value_named_again_after_its_list_is_a_parameter_of_its_own() {
    let learned = Demo::new("Add 'Buy milk' and 'Wash car', then delete 'Buy milk'")
        .shows(todos(&[]))
        .on(NEW_TODO, "type", "Buy milk")
        .then("press", "Enter")
        .on(NEW_TODO, "type", "Wash car")
        .then("press", "Enter")
        .shows(todos(&["Buy milk", "Wash car"]))
        .click("Buy milk > Delete")
        .learn();
    let values = fitted(&learned, "Add 'A' and 'B', then delete 'B'");
    assert_eq!(values, json!({"item_to_delete": "B", "texts": ["A", "B"]}));
}

#[test]
fn one_ticked_box_teaches_any_number() {
    let page = [control("checkbox", "Qx7"), control("checkbox", "hJk"), control("button", "Submit")];
    let learned = Demo::new("Select hJk and click Submit.").shows(page).click("hJk").click("Submit").learn();
    assert_eq!(outline(&learned), ["click [{{option}}] for options", "click [Submit]"]);
    assert_eq!(fitted(&learned, "Select nothing and click Submit."), json!({"options": []}));
}

#[test]
fn all_rows_by_someone_is_a_loop_only_if_all_were_treated() {
    let rows = ["Ansel|First post", "Ines|Hello there", "Ansel|Second post"];
    let demo = || Demo::new("Like all posts by Ansel").shows(table(&rows, "Like")).click("First post > Like");
    assert_eq!(outline(&demo().click("Second post > Like").learn()), ["click [Like] in {{item}} for every row"]);
    assert_eq!(outline(&demo().learn()), ["click [Like] in {{item}}"]);
}

#[test]
fn mistakes_and_detours_are_dropped() {
    let form = || vec![control("link", "Help"), field("ZIP"), control("button", "Search")];
    let mut demo = Demo::new("Look up ZIP 90210")
        .shows(form())
        .click("Search")
        .click("Help")
        .shows([text("", "How to search")])
        .then("back", "")
        .shows(form())
        .click("ZIP")
        .on("ZIP", "type", "9021")
        .click("Search")
        .shows(form().into_iter().chain([text("", "Invalid ZIP")]))
        .on("ZIP", "type", "90210")
        .click("Search")
        .shows([text("Plan", "Gold")]);
    demo.demonstration.steps[1].failed = true;
    assert_eq!(outline(&demo.learn()), ["type {{zip}} [ZIP]", "click [Search]"]);
}

#[test]
fn a_choice_that_was_taken_back_is_dropped() {
    let mut page = vec![control("radio", "Zinc"), control("radio", "Cobalt"), control("checkbox", "Gift wrap")];
    page[..2]
        .iter_mut()
        .for_each(|radio| drop(radio.element.attributes.insert("name".to_owned(), "finish".to_owned())));
    let demo =
        Demo::new("Choose Cobalt").shows(page).click("Zinc").click("Cobalt").click("Gift wrap").click("Gift wrap");
    assert_eq!(outline(&demo.learn()), ["click [{{finish}}]"]);
}

#[test]
fn a_typed_start_of_a_suggestion_is_the_whole_value() {
    let demo = Demo::new("Send a parcel to Boston").shows([field("City")]).on("City", "type", "Bos");
    let learned =
        demo.shows([field("City"), control("option", "Boston"), control("option", "Bosham")]).click("Boston").learn();
    assert_eq!(outline(&learned), ["type {{city}} [City]", "click [{{city}}]"]);
}

#[test]
fn a_click_that_ticked_a_box_only_ever_ticks_it() {
    let off = control("checkbox", "Enable backups");
    let on = Node { states: vec![NodeState::Checked], ..off.clone() };
    let others = || [control("checkbox", "Enable alerts")];
    let demo = Demo::new("Enable backups").shows([off].into_iter().chain(others())).click("Enable backups");
    let learned = demo.shows([on].into_iter().chain(others())).learn();
    assert_eq!(outline(&learned), ["check [Enable backups]"]);
    assert_eq!(fitted(&learned, "Enable backups"), json!({}));
}

fn signing_in(task: &str) -> Demo {
    let banner = [text("", "We use cookies."), control("button", "Accept all")];
    let form = || [field("Username"), field("Password"), control("button", "Sign in")];
    let mut demo = Demo::new(task)
        .shows(form().into_iter().chain(banner))
        .click("Accept all")
        .shows(form())
        .on("Username", "type", "averill")
        .on("Password", "type", "{{password}}")
        .click("Sign in");
    demo.demonstration.secrets.push(SecretUse { name: "password".to_owned(), ..SecretUse::default() });
    demo
}

#[test]
fn banners_and_logins_run_only_when_they_show() {
    let popup = Node { kind: NodeKind::Region, states: vec![NodeState::Modal], ..control("dialog", "Newsletter") };
    let learned = signing_in("Sign in as averill and read the balance")
        .shows([field("One-time code"), control("button", "Verify")])
        .on("One-time code", "type", "492817")
        .click("Verify")
        .then("wait", "")
        .shows([popup, Node { region: Some(1), ..control("button", "No thanks") }, text("Balance", "$12")])
        .click("No thanks")
        .on("Balance", "extract", "balance")
        .learn();
    let conditions = learned.actions.iter().filter_map(|action| action.only_if).dedup_with_count().collect_vec();
    assert_eq!(conditions, [(1, Condition::Shown), (5, Condition::SignedOut), (1, Condition::Shown)]);
    let secrets =
        learned.parameters.iter().filter(|parameter| parameter.secret).map(|secret| secret.secret_name.clone());
    assert_eq!(secrets.flatten().collect_vec(), ["portal_test_password", "portal_test_one_time_code"]);
    assert_holds_none(&learned, &["averill", "492817"]);
}

#[test]
fn a_task_that_only_signs_in_always_does() {
    let learned = signing_in("Log in as \"averill\" with the password \"{{password}}\"").learn();
    assert!(learned.actions.iter().all(|action| action.only_if != Some(Condition::SignedOut)));
    let values = fitted(&learned, "Log in as \"bo\" with the password \"s3cret\"");
    assert_eq!(values, json!({"password": "s3cret", "username": "bo"}));
}
