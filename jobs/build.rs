//! The build script of both packages. It has queries checked against `.sqlx`, whatever `DATABASE_URL` the shell holds.
//! `cargo install --git` would ignore the same setting in `.cargo/config.toml`.

fn main() {
    println!("cargo::rerun-if-env-changed=SQLX_OFFLINE");
    if std::env::var_os("SQLX_OFFLINE").is_none() {
        println!("cargo::rustc-env=SQLX_OFFLINE=true");
    }
}
