//! Who is asking, and the transaction in which Postgres shows them their organization alone.

mod credentials;
mod db;
mod identity_provider;
mod pooler;
mod tenant;
mod tokens;

pub mod audit;
pub mod keys;
pub mod members;
pub mod openid;
pub mod organizations;
pub mod schema;
pub mod tickets;

pub use credentials::Credentials;
pub use db::{Db, Tx};
pub use tenant::{Role, Tenant};
pub use tokens::TokenSettings;
