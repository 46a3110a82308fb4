//! Seeing and steering jobs. In a tenant's transaction these reach one organization, and as `legwork_system` all.

mod change;
mod queues;
mod read;

pub use change::{ChangeError, Retried, cancel, delete, forget_write, retry, retry_all};
pub use queues::{QueueInfo, pause, queues, resume};
pub use read::{AttemptError, Filter, JobInfo, find, list};
