use std::path::PathBuf;
use std::time::Duration;

pub const VIEWPORT_WIDTH: i64 = 1280;
pub const VIEWPORT_HEIGHT: i64 = 720;

#[derive(Debug, Clone, clap::Args)]
pub struct BrowserSettings {
    /// Browser executable. Default: found on PATH or in the usual places, the headless shell first.
    #[arg(long, env = "LEGWORK_CHROMIUM")]
    pub chromium: Option<PathBuf>,
    /// Hosts, host:port pairs or CIDR ranges that browsers and webhooks may reach although they are private.
    #[arg(long, env = "LEGWORK_ALLOW_HOSTS", value_delimiter = ',')]
    pub allow_hosts: Vec<String>,
    /// What browsers send as their user agent. Default: Chromium's own.
    #[arg(long, env = "LEGWORK_USER_AGENT")]
    pub user_agent: Option<String>,
    /// Seconds after which a step gives up.
    #[arg(long, env = "LEGWORK_STEP_TIMEOUT", default_value = "10", value_parser = seconds)]
    pub step_timeout: Duration,
    /// Seconds after which a page load gives up, and a silent page counts as hung.
    #[arg(long, env = "LEGWORK_LOAD_TIMEOUT", default_value = "30", value_parser = seconds)]
    pub load_timeout: Duration,
    /// MiB of memory past which a page is ended.
    #[arg(long, env = "LEGWORK_PAGE_MEMORY", default_value_t = 1536, value_parser = clap::value_parser!(u32).range(128..))]
    pub page_memory: u32,
}

const MAX_TIMEOUT_SECONDS: f64 = 86_400.0;

fn seconds(text: &str) -> Result<Duration, String> {
    match text.trim().parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds <= MAX_TIMEOUT_SECONDS => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(format!("expected a number of seconds above 0 and up to {MAX_TIMEOUT_SECONDS}")),
    }
}
