//! The Chromium pool: perceiving, acting, settling and the egress guard.
//!
//! A [`Pool`] runs Chromium and opens a [`Session`], a browser context of its own, for each run; `reuse` says when a
//! context serves again. Protocol events keep a session's `state` current. Scripts in `page` answer questions about a
//! document; the host owns deadlines, retries and input.

mod act;
mod authentication;
mod caching;
mod capture;
mod cdp;
mod chromium;
mod context;
mod egress;
mod error;
mod events;
mod locale;
mod lock;
mod memory;
mod navigate;
mod page;
mod perceive;
mod pool;
pub mod record;
mod remote;
mod residue;
mod reuse;
mod saving;
mod screenshot;
mod session;
mod settings;
mod settle;
mod sight;
mod state;
mod storage;
mod traffic;
mod troubles;
mod urls;

pub use act::Gesture;
pub use authentication::HttpLogin;
pub use capture::{Area, Image};
pub use egress::{ClientCertificate, Egress};
pub use error::BrowserError;
pub use pool::Pool;
pub use remote::{LiveControls, LiveInput};
pub use reuse::Series;
pub use session::Session;
pub use settings::BrowserSettings;
pub use storage::StorageState;
pub use traffic::Hold;
pub use troubles::Troubles;
