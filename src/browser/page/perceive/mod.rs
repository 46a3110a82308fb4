//! The decoder of what the page scripts in this folder make of a document.

mod wire;

pub use wire::Perceived;
