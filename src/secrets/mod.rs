//! Encryption, stored secrets and saved logins.

mod cipher;

pub use cipher::Cipher;
