//! Every command that the manual prints. The test itself is in `tests/manual`.

use crate::support::*;

#[test]
fn every_command_of_the_manual_works_as_printed() {
    let mut node = std::process::Command::new("node");
    node.arg("--test-reporter=spec")
        .arg(project_path("tests/manual/run.mjs"))
        .env("LEGWORK_BINARY", binary())
        .env("DATABASE_URL", new_database())
        .env("PYTHON", installed("bench/clients/bin/python"))
        .env("TSC", installed("bench/sdk-typescript/node_modules/.bin/tsc"));
    let output = node.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
}
