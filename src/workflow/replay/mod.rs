//! Following a workflow, one decision at a time.
//!
//! The engine shows [`Replay`] each snapshot and carries out the move that it gets back. `state` is what the run knows,
//! `rules` judge a page by that, and `decide` asks them in order. The other modules are parts with a state of their own.

mod blocks;
mod calls;
mod decide;
mod decision;
mod entries;
mod gating;
mod learning;
mod login_steps;
mod machine;
mod moves;
mod obstacles;
mod output;
mod plan;
mod postponed;
mod refusal;
mod repointing;
mod resuming;
mod rows;
mod rules;
pub mod shortcuts;
mod shortcutting;
mod start;
mod state;
mod takeover;
#[cfg(test)]
mod tests;
mod verify;

pub use self::learning::Learned;
pub use self::machine::Replay;
pub use self::moves::{Move, Next, Preview, Purpose};
pub use self::output::RECORDS;
pub use self::refusal::{Refusal, UnknownAnswer};
pub use self::repointing::check_repointing;
pub use self::resuming::FinishedTurn;
pub use self::rules::assertion::holds;
pub use self::rules::polling;
pub use self::start::starting_at;
