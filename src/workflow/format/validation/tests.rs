use serde_json::{Value, json};

use super::*;

fn checked(mut definition: Value) -> Result<Definition> {
    definition.as_object_mut().unwrap().entry("name").or_insert(json!("lookup"));
    definition.as_object_mut().unwrap().entry("actions").or_insert(json!([{"action_type": "back"}]));
    let mut definition = serde_json::from_value(definition).unwrap();
    check_definition(&mut definition).map(|()| definition)
}

#[test]
fn a_name_and_actions_are_enough() {
    let definition = checked(json!({"actions": [
        {"action_type": "navigate", "value": "https://www.a.test/find"},
        {"action_type": "extract", "target": "#total", "value": "total"},
        {"action_type": "type", "target": "#sum", "value": "{{total}}"},
    ]}))
    .unwrap();
    assert_eq!(definition.origins, ["https://www.a.test"]);
    assert_eq!(definition.portal.as_deref(), Some("a.test"));
}

#[test]
fn what_is_filled_in_keeps_to_the_limits_that_an_edit_will_meet() {
    let visiting = |hosts: Vec<String>| {
        let visit = |host| json!({"action_type": "navigate", "value": format!("https://{host}.test/")});
        checked(json!({"actions": hosts.iter().map(visit).collect_vec()}))
    };
    check_definition(&mut visiting(vec!["long.".repeat(45) + "a"]).unwrap()).unwrap();
    let many = visiting((0..=MAX_ENTRIES).map(|number| format!("a{number}")).collect());
    assert_eq!(many.unwrap_err().field.as_deref(), Some("origins"));
}

#[test]
fn a_fault_is_named_by_its_path() {
    let typing = |value: &str| json!([{"action_type": "type", "target": "#a", "value": value}]);
    for (definition, field) in [
        (json!({"name": "Look Up"}), "name"),
        (json!({"actions": []}), "actions"),
        (json!({"actions": [{"action_type": "back"}, {"action_type": "click"}]}), "actions[1].target"),
        (json!({"actions": [{"action_type": "navigate", "value": "javascript:alert(1)"}]}), "actions[0].value"),
        (json!({"actions": [{"action_type": "scroll", "value": "sideways"}]}), "actions[0].value"),
        (json!({"actions": typing("{{zpi}}"), "parameters": [{"name": "zip"}]}), "actions[0].value"),
        (json!({"actions": typing("{{zip|shout}}"), "parameters": [{"name": "zip"}]}), "actions[0].value"),
        (json!({"parameters": [{"name": "a"}, {"name": "a"}]}), "parameters[1].name"),
        (json!({"parameters": [{"name": "a", "pattern": "("}]}), "parameters[0].pattern"),
        (json!({"parameters": [{"name": "a", "pattern": r"(\w{100}){100}"}]}), "parameters[0].pattern"),
        (json!({"origins": ["portal"]}), "origins[0]"),
    ] {
        assert_eq!(checked(definition).unwrap_err().field.as_deref(), Some(field));
    }
}

#[test]
fn a_date_is_put_into_the_portals_spelling() {
    let definition = checked(json!({"parameters": [{"name": "dob", "type": "date", "format": "%m/%d/%Y"}]})).unwrap();
    for (given, expected) in [("1962-11-09", "11/09/1962"), ("3/4/1990", "03/04/1990"), ("25/12/1990", "25/12/1990")] {
        let values = bind(&definition, json!({"dob": given}).as_object().unwrap()).unwrap();
        assert_eq!(json!(values), json!({"dob": expected}));
    }
}

#[test]
fn parameters_are_checked_before_anything_runs() {
    let definition = checked(json!({
        "parameters": [
            {"name": "zip", "pattern": r"^\d{5}$"},
            {"name": "dob", "type": "date", "required": false},
            {"name": "tags", "type": "list", "required": false},
            {"name": "password", "secret": true, "secret_name": "portal"},
        ],
        "actions": [{"action_type": "type", "target": "#a", "value": "{{zip}} {{dob|%Y}} {{password}}"}],
    }))
    .unwrap();
    let bound = |params: Value| bind(&definition, params.as_object().unwrap());
    assert_eq!(json!(bound(json!({"zip": 90210})).unwrap()), json!({"dob": "", "tags": [], "zip": "90210"}));
    for (params, code, field) in [
        (json!({}), "missing_parameter", "params.zip"),
        (json!({"zip": "9021"}), "invalid_parameter", "params.zip"),
        (json!({"zip": ["90210"]}), "invalid_parameter", "params.zip"),
        (json!({"zip": "90210", "dob": "25/12/1990"}), "invalid_parameter", "params.dob"),
        (json!({"zip": "90210", "city": "x"}), "unknown_parameter", "params.city"),
    ] {
        let error = bound(params).unwrap_err();
        assert_eq!((error.code.into(), error.field.as_deref()), (code, Some(field)));
    }
}
