//! What a run leaves in a context, beyond the cookies and storage that scrubbing always clears.

use std::collections::HashSet;

use url::Url;

#[derive(Default)]
pub struct Residue {
    /// Scrubbing would not undo it: another tab, a service worker, or HTTP credentials, which no command
    /// makes Chromium forget.
    pub lasting: bool,
    /// Files that were asked for, less those that began to come.
    pub downloads_due: i32,
    /// Requests that may outlive their page, and be answered with a cookie.
    pub unanswered: HashSet<String>,
}

impl Residue {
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
}
