//! What went wrong between the browser and the portal in one run, which says whether trying again may help.

use std::collections::HashMap;
use std::time::Duration;

use chrono::{DateTime, Utc};

use super::urls::origin_of;
use crate::workflow::{Passage, Request, SOCKET, is_passing_fault};

/// The standard status for a missing login, and those that Laravel and IIS give for a session that has ended.
const SIGNED_OUT: [u16; 3] = [401, 419, 440];
/// Of the failures, and of the files on their way.
const MOST_KEPT: usize = 200;

#[derive(Default)]
pub struct Troubles {
    /// By address, until that is answered well.
    failures: HashMap<String, Failure>,
    /// The addresses of the scripts and styles on their way, by request id.
    files: HashMap<String, String>,
    pub refused_writes: usize,
    /// A write has left, and the server has not said what became of it.
    pub has_open_write: bool,
    /// The server may still be working on a request.
    pub has_open_request: bool,
}

struct Failure {
    status: u16,
    retry_after: Duration,
}

impl Troubles {
    /// How long the portal asked to be left alone, if a passing fault stands at one of `origins`, or with `None` anywhere.
    pub fn passing_fault(&self, origins: Option<&[String]>) -> Option<Duration> {
        let is_there = |address: &str| origins.is_none_or(|origins| origins.contains(&origin_of(address)));
        let passing = self.failures.iter().filter(|(address, it)| is_passing_fault(it.status) && is_there(address));
        passing.map(|(_, failure)| failure.retry_after).max()
    }

    /// The portal has said that it is asked too much, which is no one request's fault.
    pub fn is_limited(&self) -> bool {
        self.failures.values().any(|failure| failure.status == 429 || !failure.retry_after.is_zero())
    }

    pub fn is_signed_out(&self) -> bool {
        self.failures.values().any(|failure| SIGNED_OUT.contains(&failure.status))
    }

    pub(super) fn note_answer(&mut self, url: &str, status: u16, retry_after: Option<&str>) {
        let address = url.split(['?', '#']).next().unwrap_or_default();
        if !is_passing_fault(status) && !SIGNED_OUT.contains(&status) {
            self.failures.remove(address);
        } else if self.failures.len() < MOST_KEPT {
            let retry_after = retry_after.and_then(delay_of).unwrap_or_default();
            self.failures.insert(address.to_owned(), Failure { status, retry_after });
        }
    }

    pub(super) fn note_file(&mut self, id: &str, url: &str) {
        if self.files.len() < MOST_KEPT {
            self.files.insert(id.to_owned(), url.to_owned());
        }
    }

    pub(super) fn note_file_answer(&mut self, id: &str, status: u16, retry_after: Option<&str>) {
        if let Some(url) = self.files.remove(id) {
            self.note_answer(&url, status, retry_after);
        }
    }

    /// Call it once for each action's requests.
    pub(super) fn note_writes<'a>(&mut self, requests: impl Iterator<Item = &'a Request>) {
        for write in requests.filter(|request| request.passage == Passage::Write && request.method != SOCKET) {
            self.refused_writes += usize::from(write.was_refused());
            self.has_open_write |= !write.has_succeeded() && !write.was_refused();
        }
    }

    pub(super) fn note_end<'a>(&mut self, requests: impl Iterator<Item = &'a Request> + Clone) {
        self.note_writes(requests.clone());
        let mut caused = requests.filter(|request| request.is_caused() && request.method != SOCKET);
        // A gateway that has given up says nothing of the server behind it.
        self.has_open_request = self.has_open_write || caused.any(|it| it.status.is_none_or(|status| status == 504));
    }
}

/// `Retry-After` gives seconds or a date.
pub(super) fn delay_of(header: &str) -> Option<Duration> {
    let by_date = || (DateTime::parse_from_rfc2822(header).ok()?.to_utc() - Utc::now()).to_std().ok();
    header.trim().parse().ok().map(Duration::from_secs).or_else(by_date)
}
