//! The harness. Most tests need only `shared().admin()`, a `Site`, and the helpers on `Client`.

pub mod model;

mod authority;
mod client;
mod leaks;
mod postgres;
mod process;
mod server;
mod site;
mod socket;

use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use authority::*;
pub use client::*;
pub use leaks::*;
pub use postgres::*;
pub use process::*;
pub use serde_json::{Value, json};
pub use server::*;
pub use site::*;
pub use socket::*;

/// Long enough for a busy machine; a passing test never waits it out.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// Asks until `check` gives a value.
pub async fn eventually<T>(what: &str, mut check: impl AsyncFnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(value) = check().await {
            return value;
        }
        assert!(began.elapsed() < PATIENCE, "timed out waiting until {what}");
        tokio::time::sleep(Duration::from_millis(40)).await;
    }
}

pub fn project_path(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Something that a script in `tests/setup` installed.
pub fn installed(path: &str) -> PathBuf {
    let cache = std::env::var_os("LEGWORK_CACHE").map(PathBuf::from);
    let path = cache.unwrap_or_else(|| dirs::home_dir().unwrap().join(".cache/legwork")).join(path);
    assert!(path.exists(), "{} is missing; `make test` installs it", path.display());
    path
}

/// A folder that is removed when it is dropped, or at the latest when the tests end.
pub fn scratch() -> tempfile::TempDir {
    tempfile::tempdir_in(scratch_root()).unwrap()
}

pub fn free_port() -> u16 {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text"))
}

pub fn items(page: &Value) -> &[Value] {
    page["items"].as_array().unwrap_or_else(|| panic!("{page} is no list"))
}
