//! Encryption, stored secrets and saved logins.

mod cipher;

pub mod logins;
pub mod stored;

pub use cipher::Cipher;
