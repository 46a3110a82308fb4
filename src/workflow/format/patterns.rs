//! The patterns that learning gives parameters, and what each asks for in words.

pub const ZIP: &str = r"^\d{5}$";
pub const LONG_ZIP: &str = r"^\d{5}(-\d{4})?$";
pub const MBI: &str = "^[0-9A-Za-z]{4}[- ]?[0-9A-Za-z]{3}[- ]?[0-9A-Za-z]{4}$";
pub const SSN: &str = r"^\d{3}[- ]?\d{2}[- ]?\d{4}$";
pub const EMAIL: &str = r"^[^@\s]+@[^@\s]+$";
pub const DIRECTION: &str = "(?i)^(up|down|top|bottom)$";

/// `None` for a pattern that an author wrote.
pub fn in_words(pattern: &str) -> Option<&'static str> {
    Some(match pattern {
        ZIP => "five digits",
        LONG_ZIP => "a ZIP code, such as 12345 or 12345-6789",
        MBI => "eleven letters and digits, such as 1EG4-TE5-MK73",
        SSN => "nine digits, such as 123-45-6789",
        EMAIL => "an e-mail address",
        DIRECTION => "up, down, top or bottom",
        _ => return None,
    })
}
