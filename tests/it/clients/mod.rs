//! The SDKs, MCP and the commands, as their users meet them. The programs are in `tests/clients`.

mod commands;
mod mcp;

use crate::support::*;

/// Shows a customer's balance, which is ten times the number in the id.
pub async fn portal() -> Site {
    Site::with(|request: Received| async move {
        let id = request.field("customer");
        let found = id
            .strip_prefix("C-")
            .map(|number| format!("<h2>Customer {id}</h2><dl><dt>Balance</dt><dd id=balance>{number}0.00</dd></dl>"));
        html(format!(
            "<!doctype html><title>Customers</title><h1>Customers</h1><form action=/lookup>\
             <label>Customer <input id=customer name=customer></label><button>Look up</button></form>{}",
            found.unwrap_or_default()
        ))
    })
    .await
}

pub fn looked_up(portal: &Site) -> Vec<String> {
    portal.received("/lookup").iter().map(|request| request.field("customer")).collect()
}

/// Runs a client program against the shared server. Each teaches with C-11, then replays with C-22, C-33 and `more`.
async fn passes(args: &[&str], more: &[&str]) {
    let (admin, portal, folder) = (shared().admin(), portal().await, scratch());
    let mut program = tokio::process::Command::new(project_path("tests/clients/run"));
    program.args(args).current_dir(folder.path()).kill_on_drop(true);
    program.env("LEGWORK_URL", &admin.url).env("LEGWORK_TOKEN", &admin.token);
    let output = program.env("LEGWORK_BINARY", binary()).env("PORTAL", portal.url("/")).output().await.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
    assert_eq!(looked_up(&portal), [&["C-11", "C-22", "C-33"], more].concat());
}

#[tokio::test]
async fn the_python_sdk_installs_and_works() {
    passes(&["python"], &["C-44"]).await;
}

#[tokio::test]
async fn the_typescript_sdk_installs_and_works() {
    passes(&["typescript"], &[]).await;
}
