//! The requests that asked for a value or a page, and failed. While one stands, the page is no answer.

use std::collections::BTreeMap;

use crate::error::ErrorCode;
use crate::page::Request;
use crate::proof::Fault;

/// By their addresses, until one succeeds.
#[derive(Default)]
pub struct FailedQuestions(BTreeMap<String, Fault>);

impl FailedQuestions {
    pub fn failure(&self) -> Option<&Fault> {
        self.0.values().next()
    }

    pub fn note(&mut self, request: &Request, is_question: impl FnOnce() -> bool) {
        let Some(status) = request.status else { return };
        // A 404 is a proper answer to an address that names a record.
        if request.has_failed() && !matches!(status, 404 | 410) && is_question() {
            let message = format!("{} was answered with status {status}", request.describe());
            self.0.insert(request.describe(), Fault::new(ErrorCode::RequestFailed, message));
        } else if request.has_succeeded() {
            self.0.remove(&request.describe());
        }
    }
}
