use itertools::Itertools;
use serde_json::json;

use super::*;

#[test]
fn values_are_known_by_their_shape() {
    use PersonalKind::*;
    for (kind, values) in [
        (Some(Zip), &["90210", "90210-1234"][..]),
        (Some(Mbi), &["1EG4-TE5-MK73", "1eg4te5mk73", "1A2B3C4D5E6", "1EG4 TE5 MK73"]),
        (Some(Date), &["11/09/1962", "11091962", "1962-11-09", "Nov 9, 1962", "9 November 1962"]),
        (Some(Phone), &["(555) 010-2233", "555-010-2233", "15550102233", "+44 20 7946 0000"]),
        (Some(Ssn), &["123-45-6789", "123456789"]),
        (Some(Email), &["ann.lee+x@mail.example"]),
        (Some(CardNumber), &["4111 1111 1111 1111", "378282246310005"]),
        (Some(Name), &["Ottoline Varga", "Varga, Ottoline", "Sean O'Brien"]),
        (None, &["Submit", "Save Changes", "Remittance Advice", "yes", "Eligibility", "address-line2", "12"]),
    ] {
        for value in values {
            assert_eq!(kind_of(value), kind, "{value}");
        }
    }
}

#[test]
fn a_workflow_gives_up_its_literals_and_personal_values() {
    let definition = serde_json::from_value(json!({"name": "lookup", "actions": [
        {"action_type": "navigate", "value": "http://127.0.0.1:38211/find?zip=90210"},
        {"action_type": "type", "target": "#password", "value": "hunter2"},
        {"action_type": "type", "target": "#mbi", "value": "{{mbi}}"},
    ]}))
    .unwrap();
    let paths = literals(&definition).into_iter().map(|literal| literal.path).collect_vec();
    assert_eq!(paths, ["name", "actions[0].value", "actions[1].target", "actions[1].value", "actions[2].target"]);
    let found = findings(&definition).into_iter().map(|finding| format!("{} {}", finding.path, finding.kind));
    assert_eq!(found.collect_vec(), ["actions[0].value zip", "actions[1].value password"]);
    assert_eq!(scrub("Call (555) 010-2233 about 1EG4-TE5-MK73"), "Call {{*}} about {{*}}");
}
