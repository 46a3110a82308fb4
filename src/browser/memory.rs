//! Ends a page that takes too much memory. A flag bounds its scripts' objects, but not its buffers, images or elements.

use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::system_info::GetProcessInfoParams;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::cdp::Cdp;

const INTERVAL: Duration = Duration::from_millis(250);

/// Returns when Chromium has ended.
pub async fn limit_pages(cdp: Cdp, limit_mib: u32) {
    while let Ok(listed) = cdp.send("", GetProcessInfoParams::default()).await {
        let renderers = listed.process_info.iter().filter(|process| process.r#type == "renderer" && process.id > 0);
        for renderer in renderers.filter(|renderer| own_memory_mib(renderer.id) > Some(limit_mib.into())) {
            tracing::warn!(limit_mib, "ended a page that took too much memory (LEGWORK_PAGE_MEMORY)");
            kill(Pid::from_raw(renderer.id as i32), Signal::SIGKILL).ok();
        }
        tokio::time::sleep(INTERVAL).await;
    }
}

/// Without the program's code, which all its processes share. Only Linux tells.
fn own_memory_mib(pid: i64) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kib = |field: &str| {
        status.lines().find_map(|line| line.strip_prefix(field)?.strip_suffix("kB")?.trim().parse::<u64>().ok())
    };
    Some(["RssAnon:", "RssShmem:", "VmSwap:"].into_iter().filter_map(kib).sum::<u64>() >> 10)
}
