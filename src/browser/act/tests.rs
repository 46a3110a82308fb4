use super::keyboard::chord;
use super::read_back::{iso_value, took};

#[test]
fn a_masks_formatting_is_not_a_failure() {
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
        assert!(took(typed, held), "{typed:?} as {held:?}");
    }
}

#[test]
fn a_changed_value_is_a_failure() {
    let cases = [
        ("902101234", "90210"),
        ("12.50", "1250"),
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
        assert!(!took(typed, held), "{typed:?} as {held:?}");
    }
}

#[test]
fn dates_and_times_may_be_written_as_their_inputs_show_them() {
    assert_eq!(iso_value("date", "11/09/1962"), "1962-11-09");
    assert_eq!(iso_value("date", "1962-11-09"), "1962-11-09");
    assert_eq!(iso_value("date", "11/09/62"), "11/09/62");
    assert_eq!(iso_value("time", "2:30 PM"), "14:30");
    assert_eq!(iso_value("time", "9:05"), "09:05");
}

#[test]
fn a_chord_presses_in_order_and_releases_in_reverse() {
    let keys = |text| -> Vec<_> {
        chord(text)
            .unwrap()
            .into_iter()
            .map(|event| (event.key.unwrap(), event.modifiers.unwrap(), event.text))
            .collect()
    };
    let silent = |key: &str, modifiers| (key.to_owned(), modifiers, None);
    assert_eq!(keys("ctrl+A"), [silent("Control", 2), silent("a", 2), silent("a", 2), silent("Control", 0)]);
    assert_eq!(keys("enter")[0], ("Enter".to_owned(), 0, Some("\r".to_owned())));
    assert_eq!(keys("Control++")[1], silent("+", 2));
    assert_eq!(keys("+")[0], ("+".to_owned(), 0, Some("+".to_owned())));
    for unknown in ["", "Entr", "Control+Nope"] {
        assert_eq!(chord(unknown).unwrap_err().code, "invalid_action", "{unknown:?}");
    }
}
