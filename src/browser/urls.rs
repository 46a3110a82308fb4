//! Addresses as the browser compares them.

use url::Url;

pub const BLANK: &str = "about:blank";

pub fn origin_of(url: &str) -> String {
    Url::parse(url).map_or_else(|_| "null".to_owned(), |url| url.origin().ascii_serialization())
}
