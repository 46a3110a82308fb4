//! Doing less than the long way: beginning further on, and not waiting for idle timers.

pub(super) mod address;
pub(super) mod haste;
pub(super) mod landmarks;
pub(super) mod lulls;
pub(super) mod route;
pub(super) mod taken;
pub(super) mod trail;

pub use self::lulls::Lulls;
pub use self::route::{Route, Shortcut, Trail, Way, Waypoint};
pub use self::taken::RowData;
