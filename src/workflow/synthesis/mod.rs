//! From one demonstration to a workflow that works on other data and holds none of the first run's.

mod generalizer;
mod page_data;
mod phrases;

pub use self::generalizer::Generalizer;
