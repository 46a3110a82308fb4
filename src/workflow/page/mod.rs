//! What the browser reports: a page's elements, and the traffic that led to it.

mod element;
mod index;
mod snapshot;
mod traffic;

pub use self::element::*;
pub use self::index::Page;
pub use self::snapshot::*;
pub use self::traffic::*;
