//! What a run leaves in a context, beyond the cookies and storage that scrubbing always clears.

use std::collections::HashSet;

use serde_json::Value;
use url::Url;

/// Cached for good, unless their headers say otherwise.
const PERMANENT_STATUSES: [u64; 4] = [300, 301, 308, 410];

const STATIC_ENDINGS: [&str; 15] =
    ["js", "mjs", "css", "woff2", "woff", "ttf", "otf", "svg", "png", "gif", "jpg", "jpeg", "webp", "avif", "ico"];

#[derive(Default)]
pub struct Traces {
    /// Scrubbing would not undo it: another tab, or HTTP credentials, which no command makes Chromium forget.
    pub lasting: bool,
    /// The cache may hold something that the next run must ask the server for.
    pub cached_data: bool,
    /// Files that were asked for, less those that began to come.
    pub downloads_due: i32,
    /// Requests that may outlive their page, and be answered with a cookie.
    pub unanswered: HashSet<String>,
}

impl Traces {
    pub fn can_be_wiped(&self) -> bool {
        !self.lasting && self.downloads_due <= 0 && self.unanswered.is_empty()
    }

    pub fn request_sent(&mut self, id: &str, kind: &str, url: &str) {
        self.lasting |= url.contains('@')
            && Url::parse(url).is_ok_and(|url| !url.username().is_empty() || url.password().is_some());
        if matches!(kind, "Fetch" | "Ping") {
            self.unanswered.insert(id.to_owned());
        }
    }

    /// `response` is the protocol's `Network.Response`.
    pub fn response_came(&mut self, kind: &str, response: &Value) {
        self.cached_data |= response.is_object() && !may_stay_cached(kind, response);
    }
}

/// True for what is never served without asking, and for a static file that is not personal.
fn may_stay_cached(kind: &str, response: &Value) -> bool {
    let header = |name: &str| {
        let (_, value) = response["headers"].as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        value.as_str()
    };
    let control = header("cache-control").unwrap_or_default().to_ascii_lowercase();
    let directives: Vec<_> = control.split([',', '\n']).map(str::trim).collect();
    let value_of = |name: &str| directives.iter().find_map(|directive| directive.strip_prefix(name));
    if kind == "Prefetch" {
        return false;
    }
    if directives.contains(&"no-store") || directives.contains(&"no-cache") {
        return true;
    }
    let path = response["url"].as_str().and_then(|url| url.split(['?', '#']).next()).unwrap_or_default();
    let is_file = path.rsplit_once('.').is_some_and(|(_, ending)| STATIC_ENDINGS.contains(&ending));
    if is_file && matches!(kind, "Script" | "Stylesheet" | "Font" | "Image") && value_of("private").is_none() {
        return true;
    }
    match value_of("max-age=") {
        Some("0") => value_of("stale-while-revalidate").is_none(),
        Some(_) => false,
        None => {
            let is_permanent = response["status"].as_u64().is_some_and(|status| PERMANENT_STATUSES.contains(&status));
            !is_permanent && header("expires").or(header("last-modified")).is_none()
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn only_static_files_outlast_a_run() {
        for (kind, status, headers, stays) in [
            ("Document", 200, json!({}), true),
            ("Fetch", 200, json!({"ETag": "1", "Cache-Control": "no-cache", "Last-Modified": "x"}), true),
            ("XHR", 200, json!({"cache-control": "private, max-age=0", "expires": "x"}), true),
            ("Script", 200, json!({"Cache-Control": "public,Max-Age=600"}), true),
            ("Script", 200, json!({"Cache-Control": "private\nmax-age=600"}), false),
            ("Script", 200, json!({"Last-Modified": "x"}), true),
            ("XHR", 200, json!({"Last-Modified": "x"}), false),
            ("Fetch", 200, json!({"Cache-Control": "max-age=600"}), false),
            ("Fetch", 200, json!({"Cache-Control": "max-age=0, stale-while-revalidate=60"}), false),
            ("Document", 200, json!({"Expires": "x"}), false),
            ("Document", 301, json!({}), false),
            ("Prefetch", 200, json!({}), false),
        ] {
            let response = json!({"url": "https://portal.test/a.js?v=1.2", "status": status, "headers": headers});
            assert_eq!(super::may_stay_cached(kind, &response), stays, "{kind} {response}");
        }
        let photo = json!({"url": "https://portal.test/member/photo", "headers": {"Cache-Control": "max-age=600"}});
        assert!(!super::may_stay_cached("Image", &photo));
    }
}
