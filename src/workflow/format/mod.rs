//! What a workflow is made of as it is stored and served, and the rules that make one valid.

mod action;
mod action_type;
mod definition;
mod demonstration;
mod locale;
mod predicate;
mod redaction;
mod url_login;
mod value;

pub mod calls;
pub mod expectation;
pub mod outline;
pub mod patterns;
pub mod program;
pub mod renaming;
pub mod template;
pub mod tokens;
pub mod validation;
pub mod witness;

pub use self::action::*;
pub use self::action_type::*;
pub use self::definition::*;
pub use self::demonstration::*;
pub use self::locale::Locale;
pub use self::predicate::*;
pub use self::redaction::Redactor;
pub use self::url_login::UrlLogin;
pub use self::value::*;
