//! Sharing workflows between organizations: frozen listings, and forks that can follow them.

mod forks;
mod listing;
mod merge;
mod publishing;

pub use forks::{Pull, Upstream, install, pull, upstream};
pub use listing::{Listing, find_listing, find_listings, list};
pub use merge::OnConflict;
pub(super) use publishing::withdraw;
pub use publishing::{Preview, preview, publish, unpublish};
