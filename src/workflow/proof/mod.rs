//! The kernel: it alone lets a write leave, accepts a value that was read, and confirms an effect.
//!
//! It asks one question, "is this what the demonstration showed?", of the page and the traffic. It knows no human
//! language, and what it cannot confirm is not sent and is no success.

mod answer;
mod change;
mod echo;
mod effect;
mod entry;
mod expectation;
mod form;
mod freshness;
mod gate;
mod ledger;
mod message;
#[cfg(test)]
mod properties;
mod request;
#[cfg(test)]
mod tests;
mod value;

pub use self::answer::members_of;
pub use self::change::{Change, heading_of};
pub use self::echo::Echo;
pub use self::effect::{Effect, Fault, Verification};
pub use self::entry::Entry;
pub use self::form::Form;
pub use self::freshness::{Freshness, Question, has_changed, members_holding};
pub use self::gate::{Certainty, Gate, Known};
pub use self::ledger::{Ledger, Settled};
pub use self::message::fits;
pub use self::request::{carries_any, holds_part, host_and_path, lost_constants};
pub use self::value::{has_decimal_comma, is_same_value, still_holds};
pub use crate::format::expectation::*;
pub use crate::format::witness::*;
