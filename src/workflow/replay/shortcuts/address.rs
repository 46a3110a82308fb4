//! A page's address as a template of the values that were entered.

use std::collections::BTreeMap;

use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const SEPARATORS: [char; 5] = ['/', '?', '&', '=', '#'];
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// Values by their parameters' names.
pub type Texts = BTreeMap<String, String>;

#[derive(Debug, Clone, PartialEq)]
pub struct Address(Vec<Piece>);

#[derive(Debug, Clone, PartialEq)]
enum Piece {
    Fixed(String),
    /// A parameter that is a whole field of the query.
    Field(String),
    /// A parameter that is a whole segment of the path.
    Segment(String),
}

impl Address {
    /// `None` if it holds a number that is none of the `known` addresses', since an id or a date may be another tomorrow.
    pub fn of(url: &str, entered: &Texts, known: &[&str]) -> Option<Self> {
        let (mut pieces, mut is_a_field) = (Vec::new(), false);
        for part in url.split_inclusive(SEPARATORS) {
            let (text, separator) = part.split_at(part.trim_end_matches(SEPARATORS).len());
            let plain = decoded(text, is_a_field);
            let is_known = || known.iter().any(|address| address.split(SEPARATORS).contains(&text));
            let is_a_flag = is_a_field && ["0", "1", "-1"].contains(&text);
            pieces.push(match entered.iter().filter(|(_, value)| **value == plain).at_most_one().ok()? {
                Some((name, _)) if is_a_field => Piece::Field(name.clone()),
                Some((name, _)) => Piece::Segment(name.clone()),
                None if !plain.contains(char::is_numeric) || is_a_flag || is_known() => Piece::Fixed(text.to_owned()),
                None => return None,
            });
            pieces.push(Piece::Fixed(separator.to_owned()));
            is_a_field = separator == "=";
        }
        Some(Self(pieces))
    }

    pub fn holds(&self, name: &str) -> bool {
        self.0.iter().any(|piece| matches!(piece, Piece::Field(own) | Piece::Segment(own) if own == name))
    }

    /// `None` for a value that a server might read as more than a name, such as `..` in a path.
    pub fn fill(&self, values: &Texts) -> Option<String> {
        let is_a_name =
            |text: &&String| text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
        let pieces = self.0.iter().map(|piece| match piece {
            Piece::Fixed(text) => Some(text.clone()),
            Piece::Field(name) => Some(utf8_percent_encode(values.get(name)?, RESERVED).to_string()),
            Piece::Segment(name) => values.get(name).filter(is_a_name).cloned(),
        });
        pieces.collect()
    }

    /// Whether `url` is this address, however it is escaped.
    pub fn is(&self, url: &str, values: &Texts) -> bool {
        let plain = |url: &str| url.split(SEPARATORS).map(|text| decoded(text, true)).collect_vec();
        self.fill(values).is_some_and(|own| plain(&own) == plain(url))
    }
}

fn decoded(text: &str, is_a_field: bool) -> String {
    let text = if is_a_field { &text.replace('+', " ") } else { text };
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> Texts {
        Texts::from([("name".to_owned(), text.to_owned())])
    }

    #[test]
    fn a_value_stays_one_field_or_segment() {
        let search = Address::of("http://portal/find?q=Ann+Lee&all=1", &name("Ann Lee"), &[]).unwrap();
        assert_eq!(search.fill(&name("a&b=c#d+é")).unwrap(), "http://portal/find?q=a%26b%3Dc%23d%2B%C3%A9&all=1");
        assert!(search.is("http://portal/find?q=Bo+Li&all=1", &name("Bo Li")));
        assert!(!search.is("http://portal/find?q=Bo&all=1", &name("Bo Li")));

        let record = Address::of("http://portal/customers/C-17", &name("C-17"), &[]).unwrap();
        assert_eq!(record.fill(&name("C-18")).unwrap(), "http://portal/customers/C-18");
        assert_eq!([record.fill(&name("..")), record.fill(&name("a/delete"))], [None, None]);
    }

    #[test]
    fn an_id_or_a_date_of_the_page_is_no_part_of_a_template() {
        for url in ["http://portal/invoices/88", "http://portal/find?q=Ann&from=2027-01-05"] {
            assert_eq!(Address::of(url, &name("Ann"), &[]), None);
        }
        assert!(Address::of("http://portal/v2/find?q=Ann", &name("Ann"), &["/v2/"]).is_some());
    }
}
