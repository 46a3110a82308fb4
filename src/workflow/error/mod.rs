//! Why an input was refused.

mod code;

pub use self::code::ErrorCode;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub code: ErrorCode,
    /// For the user. Names the cause.
    pub message: String,
    /// The path of the field at fault, such as `actions[2].target`.
    pub field: Option<String>,
}

impl Error {
    pub fn invalid(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), field: None }
    }

    /// A fault of Legwork's own. Its message is for the log.
    pub fn internal(cause: impl ToString) -> Self {
        Self::invalid(ErrorCode::Internal, cause.to_string())
    }

    pub fn at(self, field: impl Into<String>) -> Self {
        Self { field: Some(field.into()), ..self }
    }
}
