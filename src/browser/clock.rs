//! Decides when a tab draws a frame.
//!
//! Drawing is a third of a replay's cost, and most frames are seen by nobody. So a tab draws when its scripts ask to,
//! when the run waits for it or takes its picture, and otherwise a few times a second.
//!
//! Chromium crashes if two tabs draw on demand at once, so they take turns, and only in a browser that serves one run.

use std::sync::Arc;
use std::time::Duration;

use chromiumoxide::Binary;
use chromiumoxide::cdp::browser_protocol::headless_experimental::{
    BeginFrameParams, BeginFrameReturns, ScreenshotParams, ScreenshotParamsFormat,
};
use tokio::sync::{Mutex, watch};
use tokio::time::{Instant, sleep, timeout_at};

use super::cdp::Cdp;

const FRAME: Duration = Duration::from_micros(16_667);
const IDLE_FRAME: Duration = Duration::from_millis(250);

/// Shared by the clocks of one browser.
pub type Turn = Arc<Mutex<()>>;

/// Its task ends when the last clone is dropped.
#[derive(Clone)]
pub struct Clock {
    wishes: watch::Sender<Wishes>,
    drawn: watch::Receiver<Frame>,
    display: Display,
}

#[derive(Clone)]
struct Display {
    cdp: Cdp,
    session: String,
    turn: Turn,
}

/// A wish is met by any frame that begins after it.
#[derive(Clone, Copy, Default)]
struct Wishes {
    soon: Option<Instant>,
    at_once: Option<Instant>,
    /// When the page arrived. A blank tab has no idle frames.
    shown_since: Option<Instant>,
}

#[derive(Clone, Copy)]
struct Frame {
    began: Instant,
    /// `None` if it could not be drawn.
    changed_the_picture: Option<bool>,
}

impl Clock {
    pub fn start(cdp: Cdp, session: String, turn: Turn) -> Self {
        let (wishes, wished) = watch::channel(Wishes::default());
        let (frames, drawn) = watch::channel(Frame { began: Instant::now(), changed_the_picture: None });
        let display = Display { cdp, session, turn };
        tokio::spawn(tick(display.clone(), wished, frames));
        Self { wishes, drawn, display }
    }

    pub fn page_arrived(&self, is_blank: bool) {
        self.wishes.send_modify(|wishes| wishes.shown_since = (!is_blank).then(Instant::now));
    }

    /// Asks for a frame when a display would give the next one.
    pub fn ask(&self) {
        self.wishes.send_modify(|wishes| wishes.soon = Some(Instant::now()));
    }

    /// Draws a frame at once, and says whether that changed the picture.
    pub async fn draw(&self) -> Option<bool> {
        let now = Instant::now();
        self.wishes.send_modify(|wishes| wishes.at_once = Some(now));
        self.drawn.clone().wait_for(|frame| frame.began > now).await.ok()?.changed_the_picture
    }

    /// Draws a frame at once, and gives the viewport as a PNG in base64.
    pub async fn picture(&self) -> Option<Binary> {
        let png = ScreenshotParams {
            format: Some(ScreenshotParamsFormat::Png),
            optimize_for_speed: Some(true),
            quality: None,
        };
        // As a task, the frame keeps its turn even if the caller stops waiting.
        tokio::spawn(self.display.clone().draw(Some(png))).await.ok()??.screenshot_data
    }

    /// After a frame's pause, draws at a display's rate until the picture stands still.
    pub async fn follow(&self) {
        sleep(FRAME).await;
        while tokio::join!(self.draw(), sleep(FRAME)).0 == Some(true) {}
    }

    /// Draws for as long as it is polled.
    pub async fn run(&self) {
        loop {
            tokio::join!(self.draw(), sleep(FRAME));
        }
    }
}

impl Display {
    async fn draw(self, screenshot: Option<ScreenshotParams>) -> Option<BeginFrameReturns> {
        let _turn = self.turn.lock().await;
        self.cdp.send(&self.session, BeginFrameParams { screenshot, ..BeginFrameParams::default() }).await.ok()
    }
}

async fn tick(display: Display, mut wished: watch::Receiver<Wishes>, frames: watch::Sender<Frame>) -> Option<()> {
    loop {
        let (Wishes { soon, at_once, shown_since }, last) = (*wished.borrow_and_update(), frames.borrow().began);
        let due = [
            at_once.filter(|asked| *asked >= last),
            soon.filter(|asked| *asked >= last).map(|_| last + FRAME),
            shown_since.map(|since| since.max(last) + IDLE_FRAME),
        ];
        match due.into_iter().flatten().min() {
            None => wished.changed().await.ok()?,
            Some(due) if due > Instant::now() => timeout_at(due, wished.changed()).await.unwrap_or(Ok(())).ok()?,
            Some(_) => {
                let began = Instant::now();
                let changed_the_picture = display.clone().draw(None).await.map(|frame| frame.has_damage);
                frames.send(Frame { began, changed_the_picture }).ok()?;
            }
        }
    }
}
