//! Finding Chromium, and running it so that nothing outlives this process.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::Context;
use tokio::io::AsyncWriteExt;
use tokio::process::{Child, ChildStdin, ChildStdout, Command};

use super::egress::own_key_hash;
use super::settings::BrowserSettings;
use crate::network;

const HEADLESS_SHELLS: [&str; 2] = ["chromium-headless-shell", "chrome-headless-shell"];
const FULL_BROWSERS: [&str; 6] = [
    "chromium",
    "chromium-browser",
    "google-chrome-stable",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];
/// The rest of the environment holds this service's keys.
const INHERITED: [&str; 7] = ["PATH", "HOME", "LANG", "TZ", "LD_LIBRARY_PATH", "FONTCONFIG_PATH", "FONTCONFIG_FILE"];
const INHERITED_FOR_DISPLAY: [&str; 4] = ["DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"];
/// Not even loopback goes past the egress proxy.
pub const PROXY_BYPASS_LIST: &str = "<-loopback>";
const HEADLESS_FLAGS: &[&str] = &["--headless", "--mute-audio", "--hide-scrollbars"];
const FLAGS: &[&str] = &[
    "--remote-debugging-pipe",
    "--no-startup-window",
    "--no-first-run",
    "--lang=en-US",
    "--password-store=basic",
    "--use-mock-keychain",
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
    // Every packet goes through the egress proxy, with no UDP or name lookup beside it.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-quic",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    // No work but the page's, and none of that held back.
    "--disable-background-networking",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-back-forward-cache",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-dev-shm-usage",
    "--disable-extensions",
    "--disable-field-trial-config",
    "--disable-gpu",
    "--disable-hang-monitor",
    "--disable-ipc-flooding-protection",
    "--disable-popup-blocking",
    "--disable-smooth-scrolling",
    "--disable-sync",
    "--allow-pre-commit-input",
    "--site-per-process",
    // A screenshot then waits for one frame less.
    "--enable-features=CDPScreenshotNewSurface",
    "--disable-features=DeferRendererTasksAfterInput,PaintHolding,RenderDocument,SpareRendererForSitePerProcess,\
     HttpsUpgrades,MediaRouter,OptimizationHints,Translate,AutofillServerCommunication",
];
/// A full browser then does as the headless shell does: it downloads a PDF, and keeps third-party cookies.
const PREFERENCES: &str =
    r#"{"plugins": {"always_open_pdf_externally": true}, "profile": {"cookie_controls_mode": 0}}"#;
/// Chromium reads commands from descriptor 3 and answers on 4.
const LAUNCH: &str = r#"exec "$@" 3<&0 4>&1 </dev/null >&2"#;
/// Learns the process group, then waits for its input to close, which happens however this process ends.
const REAP: &str = r#"trap '' INT TERM HUP; read -r group; read -r _
[ -n "$group" ] && kill -s KILL -- "-$group"
rm -rf -- "$1" || { sleep 1; rm -rf -- "$1"; }"#;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mode {
    #[default]
    Headless,
    /// A window that a person uses.
    Headed,
}

pub fn find(configured: Option<&Path>, mode: Mode) -> anyhow::Result<PathBuf> {
    let shells = if mode == Mode::Headless { &HEADLESS_SHELLS[..] } else { &[] };
    let found = match configured {
        Some(path) => which::which(path).ok(),
        None => shells.iter().chain(&FULL_BROWSERS).find_map(|name| which::which(name).ok()),
    };
    let place = configured.map(|path| format!(" at {}", path.display())).unwrap_or_default();
    found.with_context(|| format!("Chromium was not found{place}: {}", how_to_install(mode)))
}

fn how_to_install(mode: Mode) -> String {
    let os_release = std::fs::read_to_string("/etc/os-release").unwrap_or_default();
    let advice = advice_for(std::env::consts::OS, &os_release, mode);
    format!("{advice}, or set LEGWORK_CHROMIUM to the executable of a Chromium or Chrome")
}

fn advice_for(os: &str, os_release: &str, mode: Mode) -> &'static str {
    let is_like = |system: &str| {
        os_release
            .lines()
            .any(|line| (line.starts_with("ID=") || line.starts_with("ID_LIKE=")) && line.contains(system))
    };
    match mode {
        _ if os == "macos" => "install it with `brew install --cask google-chrome`",
        // Ubuntu packages Chromium only as a snap, which cannot reach a profile in /tmp.
        Mode::Headless if is_like("ubuntu") => {
            "Ubuntu's snap of it does not work; run `.ci/install demo` in Legwork's source, or install Google Chrome's .deb"
        }
        Mode::Headed if is_like("ubuntu") => "Ubuntu's snap of it does not work; install Google Chrome's .deb",
        Mode::Headless if is_like("debian") => {
            "install it with `sudo apt-get install chromium-headless-shell chromium-sandbox`"
        }
        Mode::Headed if is_like("debian") => "install it with `sudo apt-get install chromium`",
        _ => "install your system's package of it",
    }
}

/// Dropping it kills Chromium's process group and removes its folder.
pub struct Process {
    /// Holds the profile, downloads and Chromium's log.
    pub folder: PathBuf,
    reaper: Child,
    /// Left unreaped until the end, so that its process group's id cannot be given to another.
    _chromium: Child,
}

impl Process {
    pub async fn launch(
        executable: &Path,
        mode: Mode,
        proxy: &str,
        settings: &BrowserSettings,
    ) -> anyhow::Result<(Self, ChildStdin, ChildStdout)> {
        let scratch = tempfile::Builder::new().prefix("legwork-browser-").tempdir()?;
        let mut reaper = shell(REAP).arg(scratch.path()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let folder = scratch.keep();
        let (flags, display) =
            if mode == Mode::Headless { (HEADLESS_FLAGS, &[][..]) } else { (&[][..], &INHERITED_FOR_DISPLAY[..]) };
        let trusts_egress = mode == Mode::Headless || !network::current().authorities.is_empty();
        let profile = folder.join("profile/Default");
        std::fs::create_dir_all(&profile)?;
        std::fs::write(profile.join("Preferences"), PREFERENCES)?;
        let mut chromium = shell(LAUNCH)
            .envs(variables(display))
            .arg(executable)
            .args(flags)
            .args(FLAGS)
            .arg(format!("--proxy-bypass-list={PROXY_BYPASS_LIST}"))
            .arg(format!("--js-flags=--max-old-space-size={}", settings.page_memory))
            .args(settings.user_agent.as_ref().map(|agent| format!("--user-agent={agent}")))
            // A window warns of this flag, and takes client certificates from the system.
            .args(trusts_egress.then(|| format!("--ignore-certificate-errors-spki-list={}", own_key_hash())))
            .arg(format!("--proxy-server={proxy}"))
            .arg(format!("--user-data-dir={}", folder.join("profile").display()))
            // Chromium refuses to run its sandbox as root.
            .args(nix::unistd::geteuid().is_root().then_some("--no-sandbox"))
            .env("TMPDIR", &folder)
            .stdout(Stdio::piped())
            .stderr(std::fs::File::create(folder.join("log"))?)
            .spawn()?;
        let group = format!("{}\n", chromium.id().context("Chromium exited at once")?);
        reaper.stdin.as_mut().context("no pipe to the reaper")?.write_all(group.as_bytes()).await?;
        let (commands, replies) = chromium.stdin.take().zip(chromium.stdout.take()).context("no pipe to Chromium")?;
        Ok((Self { folder, reaper, _chromium: chromium }, commands, replies))
    }

    /// What Chromium printed last, which says why it did not start.
    pub fn last_words(&self) -> String {
        let log = std::fs::read_to_string(self.folder.join("log")).unwrap_or_default();
        if log.contains("No usable sandbox") || log.contains("SUID sandbox helper") {
            return "it has no usable sandbox; install `chromium-sandbox` or allow user namespaces".to_owned();
        }
        let fatal = log.lines().find(|line| line.contains("FATAL"));
        fatal.or(log.lines().last()).unwrap_or("it printed nothing").to_owned()
    }

    /// Like dropping it, but returns once nothing is left.
    pub async fn end(mut self) {
        self.reaper.wait().await.ok();
    }
}

fn shell(script: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", script, "legwork"]).process_group(0).stdin(Stdio::piped()).env_clear();
    command.envs(variables(&INHERITED));
    command
}

fn variables(names: &[&'static str]) -> impl Iterator<Item = (&'static str, OsString)> {
    names.iter().filter_map(|name| Some((*name, std::env::var_os(name)?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_is_advised_a_browser_that_it_has() {
        for (os, os_release, expected) in [
            ("linux", "ID=debian", "apt-get install chromium-headless-shell"),
            ("linux", "ID=ubuntu\nID_LIKE=debian", ".ci/install demo"),
            ("linux", "ID=linuxmint\nID_LIKE=\"ubuntu debian\"", ".ci/install demo"),
            ("linux", "ID=fedora", "your system's package"),
            ("macos", "", "brew install --cask google-chrome"),
        ] {
            assert!(advice_for(os, os_release, Mode::Headless).contains(expected), "{os_release}");
        }
    }
}
