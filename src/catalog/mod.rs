//! An organization's workflows: their versions, approval, use and sharing.
//!
//! Row-level security decides what a caller can see; the code here decides what they may do to it.

mod approval;
mod calling;
mod creating;
mod editing;
mod healing;
mod reading;
mod retargeting;
mod reviewing;
mod taking_effect;
mod workflow;
mod writing;

pub mod diff;
pub mod invocations;
pub mod marketplace;
pub mod stats;
pub mod versions;
pub mod wording;

pub use approval::{Rejection, approve, reject};
pub use creating::{Placement, create, save_learned};
pub use editing::{WorkflowPatch, delete, edit, hand_over, save_case, set_enabled};
pub use healing::{heal, rejected_fingerprints};
pub use reading::{Filter, any_at, candidates_for, find, find_many, list, list_summaries, usable, usable_at};
pub use reviewing::review;
pub use versions::definition_at;
pub use workflow::{Scope, Visibility, Workflow, WorkflowSummary};
pub use writing::Subject;
