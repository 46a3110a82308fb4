//! The build script of both packages. It has queries checked against `.sqlx`, whatever `DATABASE_URL` the shell holds.
//! `cargo install --git` would ignore the same setting in `.cargo/config.toml`.

fn main() {
    println!("cargo::rerun-if-env-changed=SQLX_OFFLINE");
    // Macros embed these folders, and cargo would not notice a file that is added to one.
    if env!("CARGO_PKG_NAME") == "legwork" {
        for folder in ["migrations", "src/console/web", "src/browser/page", "src/browser/record"] {
            println!("cargo::rerun-if-changed={folder}");
        }
    }
    if std::env::var_os("SQLX_OFFLINE").is_none() {
        println!("cargo::rustc-env=SQLX_OFFLINE=true");
    }
}
