//! What a workflow is, how one is learned and how one is followed. Pure functions: no I/O.

mod action;
mod action_type;
mod definition;
mod demonstration;
mod element;
mod locale;
mod page;
mod predicate;
mod redaction;
pub mod shortcuts;
mod snapshot;
mod traffic;
mod url_login;
mod value;

pub mod calls;
pub mod extraction;
pub mod import;
pub mod instruction;
pub mod lexicon;
pub mod matching;
pub mod outline;
pub mod patterns;
pub mod personal;
pub mod program;
pub mod proof;
pub mod renaming;
pub mod replay;
pub mod rows;
pub mod synthesis;
pub mod template;
pub mod validation;
pub mod view;

pub use action::*;
pub use action_type::*;
pub use definition::*;
pub use demonstration::*;
pub use element::*;
pub use locale::Locale;
pub use page::Page;
pub use predicate::*;
pub use redaction::Redactor;
pub use snapshot::*;
pub use traffic::*;
pub use url_login::UrlLogin;
pub use value::*;

/// Keeps stored and served JSON to the fields that say something.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
