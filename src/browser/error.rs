use crate::error::ErrorCode;
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct BrowserError {
    /// Stable; `docs/actions.md` lists them.
    pub code: ErrorCode,
    pub message: String,
    /// Whether any input may have reached the page.
    pub input_sent: bool,
}

pub(super) type Result<T, E = BrowserError> = std::result::Result<T, E>;

impl BrowserError {
    pub(super) fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), input_sent: false }
    }

    pub(super) fn gone() -> Self {
        Self::new(ErrorCode::ElementGone, "the element is no longer on the page")
    }

    pub(super) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidAction, message)
    }

    pub(super) fn unavailable(cause: impl std::fmt::Display) -> Self {
        Self::new(ErrorCode::BrowserUnavailable, format!("the browser is unavailable: {cause:#}"))
    }

    /// The session is of no further use.
    pub fn is_fatal(&self) -> bool {
        matches!(self.code, ErrorCode::PageCrashed | ErrorCode::BrowserUnavailable)
    }

    pub(super) fn is_gone(&self) -> bool {
        self.code == ErrorCode::ElementGone
    }

    pub(super) fn is_dialog(&self) -> bool {
        self.code == ErrorCode::DialogOpen
    }
}
