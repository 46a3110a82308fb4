//! What a workflow is, how one is learned and how one is followed. The crate has no I/O.
//!
//! The modules are listed from the bottom up, and each imports only those before it.

pub mod error;

pub mod json;
pub mod text;

pub mod page;

pub mod lexicon;

pub mod format;

pub mod personal;
pub mod proof;

pub mod extraction;
pub mod import;
pub mod instruction;
pub mod matching;

pub mod synthesis;
pub mod view;

pub mod replay;

pub use self::format::*;
pub use self::page::*;
