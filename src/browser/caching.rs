//! What a context's HTTP cache may hand from one row of a batch to the next: static files, and no data.

use std::collections::HashSet;

use chrono::DateTime;

use super::urls::origin_of;

/// A server that lets a file be kept this long does not make it for one session.
const STATIC_SECONDS: u64 = 86_400;
const MOST_ADDRESSES: usize = 10_000;

#[derive(Default)]
pub struct CacheContents {
    /// Pages and replies that the browser would use again without asking.
    data: HashSet<String>,
    /// It may hold something that is neither static nor can be asked for again.
    must_be_cleared: bool,
}

impl CacheContents {
    pub fn must_be_cleared(&self) -> bool {
        self.must_be_cleared
    }

    /// Whether the server must be asked before the cache answers for this address.
    pub fn holds_data_of(&self, url: &str) -> bool {
        self.data.contains(url)
    }

    /// A page, or the reply to a script of the page at `page_url`.
    pub fn note_data<'a>(&mut self, url: &str, page_url: &str, status: u16, header: impl Fn(&str) -> Option<&'a str>) {
        let is_permanent = matches!(status, 301 | 308 | 410) && header("cache-control").is_none();
        if is_permanent || lifetime(&header) > 0 {
            // Asking another origin to revalidate would take a preflight, which it may refuse.
            self.must_be_cleared |= origin_of(url) != origin_of(page_url) || self.data.len() == MOST_ADDRESSES;
            self.data.extend((!self.must_be_cleared).then(|| url.to_owned()));
        }
    }

    /// A script, style, image or font. One that a program makes for the session may hold the open record.
    /// Test: `rows_share_static_files_and_no_data`.
    pub fn note_file<'a>(&mut self, header: impl Fn(&str) -> Option<&'a str>) {
        let (lifetime, varies) = (lifetime(&header), header("vary").unwrap_or_default().to_lowercase());
        let is_static = lifetime >= STATIC_SECONDS || header("last-modified").or(header("etag")).is_some();
        self.must_be_cleared |= lifetime > 0 && (!is_static || varies.contains("cookie"));
    }
}

/// The seconds for which a browser may use a response without asking; 1 where it would guess.
fn lifetime<'a>(header: &impl Fn(&str) -> Option<&'a str>) -> u64 {
    let control = header("cache-control").unwrap_or_default().to_lowercase();
    if control.contains("no-store") || control.contains("no-cache") {
        return 0;
    }
    let seconds_of = |name| control.split([',', '\n']).find_map(|it| it.trim().strip_prefix(name)?.parse::<u64>().ok());
    let time_of = |name| DateTime::parse_from_rfc2822(header(name)?).ok().map(|time| time.timestamp());
    let until_expiry = |_| {
        let now = time_of("date").unwrap_or_else(|| chrono::Utc::now().timestamp());
        time_of("expires").and_then(|end| u64::try_from(end - now).ok()).unwrap_or(0)
    };
    let stated = seconds_of("max-age=").or(header("expires").map(until_expiry));
    let fresh = stated.unwrap_or(header("last-modified").is_some().into());
    fresh.saturating_add(seconds_of("stale-while-revalidate=").unwrap_or(0))
}
