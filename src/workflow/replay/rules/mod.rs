//! The rules by which a replay decides. Each reads the state and a page, and changes nothing.

pub mod absence;
pub mod answer;
pub mod assertion;
pub mod checks;
pub mod conditions;
pub mod dialogs;
pub mod ending;
pub mod forks;
pub mod locate;
pub mod login;
pub mod outcome;
pub mod overlay;
pub mod patience;
pub mod polling;
pub mod preview;
pub mod reading;
pub mod reveal;
pub mod step;
pub mod vetoes;
