use super::echo::Echo;
use super::*;
use crate::workflow::{ActionValue, Values};

fn given(value: &str) -> Values {
    Values::from([("key".to_owned(), ActionValue::Text(value.to_owned()))])
}

#[test]
fn messages_are_told_apart() {
    let wordings = [
        (
            Some(Notice::NotFound),
            "No such customer; No matching records; 0 results; Error: member not found; No orders were found",
        ),
        (
            Some(Notice::Failure),
            "Something went wrong; Not saved; Payment failed; We couldn’t save that; Email is required",
        ),
        (Some(Notice::Loading), "Loading…; Please wait; Searching members..."),
        (Some(Notice::Success), "Saved; Thanks!; The user was added successfully.; Saved with no errors"),
        (None, "10 results; Loading dock; No dues; Terror in the aisles; Lost and found"),
    ];
    for (notice, texts) in wordings {
        for text in texts.split("; ") {
            assert_eq!(Notice::of(text), notice, "{text}");
        }
    }
}

#[test]
fn an_echo_may_be_respelled_but_not_extended() {
    let is_echoed = |value: &str, text: &str| Echo::all(&["{{key}}".to_owned()], &given(value))[0].is_in_text(text);
    let echoes = [
        ("Ann Lee", "Added Ann Lee."),
        ("Ann Lee", "ANN LEE"),
        ("5550102030", "Phone (555) 010-2030"),
        ("1EG4TE5MK73", "1EG4-TE5-MK73"),
        ("1962-11-09", "Born 11/09/1962"),
        ("A rather long title", "A rather long…"),
    ];
    for (value, text) in echoes {
        assert!(is_echoed(value, text), "{value} in {text}");
    }
    let others = [
        ("Ann Lee", "Ann Leeds"),
        ("Ann Lee", "Mary Ann Lee"),
        ("Ann Lee", "Ann Lee-Smith"),
        ("10115", "101150"),
        ("10115", "$101.15"),
    ];
    for (value, text) in others {
        assert!(!is_echoed(value, text), "{value} in {text}");
    }
}

#[test]
fn a_dialog_may_be_reworded_but_not_ask_for_more() {
    let is_asked = |demonstrated: &str, message: &str| {
        ExpectedDialog { kind: "confirm".into(), message: demonstrated.into() }.is_asked_by(message, &given("Ann Lee"))
    };
    assert!(is_asked("Delete {{key}}?", "Do you really want to remove Ann Lee?"));
    assert!(is_asked("Delete this order?", "Are you sure?"));
    assert!(is_asked("Are you sure?", "Are you sure?"));
    for message in ["Delete Ann Leeds?", "Archive Ann Lee?", "Delete Ann Lee and all orders?", "Are you sure?"] {
        assert!(!is_asked("Delete {{key}}?", message), "{message}");
    }
    assert!(!is_asked("Delete this order?", "Delete this account?"));
    assert!(!is_asked("Are you sure?", "This will charge your card. Continue?"));
}
