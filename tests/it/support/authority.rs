//! A certificate authority, made with OpenSSL.

use std::path::Path;
use std::process::Command;

use super::scratch;

pub struct Authority(tempfile::TempDir);

impl Authority {
    pub fn new() -> Self {
        let folder = scratch();
        let name = format!("/CN={}", uuid::Uuid::new_v4());
        certify(folder.path(), &["-subj", &name, "-keyout", "authority.key", "-out", "authority.pem"]);
        Self(folder)
    }

    pub fn file(&self) -> String {
        self.0.path().join("authority.pem").display().to_string()
    }

    /// A certificate for names such as `IP:127.0.0.1`, and its key.
    pub fn issue(&self, names: &str) -> String {
        let names = format!("subjectAltName={names}");
        let signed = ["-CA", "authority.pem", "-CAkey", "authority.key", "-subj", "/CN=leaf", "-keyout", "-"];
        certify(self.0.path(), &[&signed[..], &["-addext", &names, "-addext", "basicConstraints=CA:FALSE"]].concat())
    }
}

fn certify(folder: &Path, args: &[&str]) -> String {
    let new = ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "2"];
    openssl(folder, &[&new, args].concat())
}

pub fn openssl(folder: &Path, args: &[&str]) -> String {
    let output = Command::new("openssl").args(args).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}
