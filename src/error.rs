//! The one error that an operation returns, whichever face called it.

use crate::workflow;
pub use crate::workflow::error::ErrorCode;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    Malformed,
    Unauthenticated,
    Forbidden,
    NotFound,
    Conflict,
    Stale,
    TooLarge,
    UnsupportedMedia,
    Invalid,
    TooMany,
    Internal,
    Unavailable,
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub kind: ErrorKind,
    /// Stable, for programs to branch on.
    pub code: ErrorCode,
    /// For the client. Names the cause.
    pub message: String,
    /// The path of the request field at fault, such as `actions[2].target`.
    pub field: Option<String>,
    /// For the log alone.
    #[source]
    pub source: Option<anyhow::Error>,
}

impl Error {
    pub fn new(kind: ErrorKind, code: ErrorCode, message: impl Into<String>) -> Self {
        Self { kind, code, message: message.into(), field: None, source: None }
    }

    pub fn invalid(code: ErrorCode, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, code, message)
    }

    pub fn conflict(code: ErrorCode, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Conflict, code, message)
    }

    pub fn unavailable(code: ErrorCode, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unavailable, code, message)
    }

    pub fn forbidden(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Forbidden, ErrorCode::Forbidden, message)
    }

    pub fn not_found(what: &str) -> Self {
        Self::new(ErrorKind::NotFound, ErrorCode::NotFound, format!("no such {what}"))
    }

    pub fn internal(source: impl Into<anyhow::Error>) -> Self {
        Self::new(ErrorKind::Internal, ErrorCode::Internal, "internal error; the server's log has the cause")
            .because(source)
    }

    pub fn at(self, field: impl Into<String>) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    pub fn because(self, source: impl Into<anyhow::Error>) -> Self {
        Self { source: Some(source.into()), ..self }
    }

    /// Whether the same call may succeed later.
    pub fn is_transient(&self) -> bool {
        matches!(self.kind, ErrorKind::Unavailable | ErrorKind::Internal | ErrorKind::TooMany)
    }

    /// The message followed by its causes, for the log.
    pub fn report(&self) -> String {
        match &self.source {
            Some(source) => format!("{}: {source:#}", self.message),
            None => self.message.clone(),
        }
    }
}

impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        Self::internal(error)
    }
}

impl From<workflow::error::Error> for Error {
    fn from(workflow::error::Error { code, message, field }: workflow::error::Error) -> Self {
        let kind = match code {
            ErrorCode::Internal => return Self::internal(anyhow::anyhow!(message)),
            ErrorCode::MalformedJson | ErrorCode::InvalidEncoding => ErrorKind::Malformed,
            ErrorCode::BodyTooLarge | ErrorCode::RecordingTooLarge => ErrorKind::TooLarge,
            ErrorCode::StepNotFound => ErrorKind::Conflict,
            _ => ErrorKind::Invalid,
        };
        Self { field, ..Self::new(kind, code, message) }
    }
}
