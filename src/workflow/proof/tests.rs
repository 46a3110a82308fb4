use super::echo::Echo;
use super::*;
use crate::format::{ActionValue, Values};
use crate::page::Snapshot;

fn given(value: &str) -> Values {
    Values::from([("key".to_owned(), ActionValue::Text(value.to_owned()))])
}

#[test]
fn an_echo_may_be_respelled_but_not_extended() {
    let is_echoed = |value: &str, text: &str| Echo::all(&["{{key}}".to_owned()], &given(value))[0].is_in_text(text);
    let echoes = [
        ("Ann Lee", "ANN LEE"),
        ("5550102030", "Phone (555) 010-2030"),
        ("1EG4TE5MK73", "1EG4-TE5-MK73"),
        ("1962-11-09", "Born 11/09/1962"),
        ("A rather long title", "A rather long…"),
    ];
    for (value, text) in echoes {
        assert!(is_echoed(value, text), "{value} in {text}");
    }
    assert!(Echo::all(&["Saved {{key}}".to_owned()], &given("Ann Lee"))[0].is_in_text("We have added Ann Lee."));
    assert!(Echo::all(&["Delete {{key}}?".to_owned()], &given("Ann Lee"))[0].is_in_text("Ann Lee will be deleted."));
    let others = [
        ("Ann Lee", "Ann Leeds"),
        ("Printer jam", "Printer jam in accounting"),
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
fn a_value_may_be_formatted_but_not_changed() {
    let cases = [
        ("5551234567", "(555) 123-4567"),
        ("555-123-4567", "5551234567"),
        ("5551234567", "+1 (555) 123-4567"),
        ("1eg4te5mk73", "1EG4-TE5-MK73"),
        ("11091962", "11/09/1962"),
        ("1234.5", "$1,234.50"),
        ("-20", "-$20.00"),
        ("one\ntwo", "one\n\ntwo\n"),
        ("", "(___) ___-____"),
    ];
    for (typed, held) in cases {
        assert!(is_same_value(typed, held), "{typed:?} as {held:?}");
    }
    let cases = [
        ("902101234", "90210"),
        ("12.50", "1250"),
        ("12.50", "1.250,00"),
        ("1250", "12.50"),
        ("-5", "5"),
        ("00501", "501"),
        ("ann@example.com", "annexample.com"),
        ("O'Brien", "OBrien"),
        ("Mary Ann", "MaryAnn"),
        ("55512", "(555) 12_-____"),
        ("abc", ""),
        ("", "old"),
        ("42", "142"),
    ];
    for (typed, held) in cases {
        assert!(!is_same_value(typed, held), "{typed:?} as {held:?}");
    }
}

#[test]
fn a_wildcard_takes_data_and_nothing_else() {
    let fits = |remembered: &str, text: &str| fits(remembered, text, &given("Ann Lee"), &[&Snapshot::default()]);
    assert!(fits("Order {{*}} placed", "Order 1042 placed."));
    assert!(fits("{{*}} rows updated", "1 row updated"));
    assert!(fits("Saved {{key}}", "Saved ANN LEE"));
    let others = [
        ("Order {{*}} placed", "Order not placed"),
        ("Auftrag {{*}} gespeichert", "Auftrag 7 nicht gespeichert"),
        ("ORDER {{*}} PLACED", "ORDER 13 NOT PLACED"),
        ("Order {{*}} Placed", "Order 13 Not Placed"),
        ("{{*}} rows updated", "0 rows updated"),
        ("Saved {{key}}", "Saved Bo Chen"),
        ("{{key}} added", "Ann Lee is on credit hold"),
    ];
    for (remembered, text) in others {
        assert!(!fits(remembered, text), "{text}");
    }
}
