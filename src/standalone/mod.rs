//! What lets `legwork up` start with nothing: a data folder, and a private Postgres in it.

mod data_dir;
mod postgres;

pub use data_dir::{Access, DataDir, require_room};
pub use postgres::PrivatePostgres;
