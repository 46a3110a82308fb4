//! Encryption, stored secrets and saved logins.

mod cipher;
mod master_key;

pub mod logins;
pub mod pushed;
pub mod sessions;
pub mod stored;
pub mod totp;

pub use cipher::Cipher;
pub use master_key::MasterKey;
