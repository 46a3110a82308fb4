use super::keyboard::chord;
use super::pickers::iso_value;
use crate::error::ErrorCode;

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
        assert_eq!(chord(unknown).unwrap_err().code, ErrorCode::InvalidAction, "{unknown:?}");
    }
}
