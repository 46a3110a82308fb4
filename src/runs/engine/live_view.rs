//! The worker's end of a live view in which a person uses the page.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, timeout, timeout_at};

use super::attempt::Attempt;
use crate::browser::LiveInput;
use crate::error::Result;
use crate::runs::RunError;
use crate::runs::live::{FinishRecording, LiveEvent, LiveState, Reader, ToWorker, WATCHED_FOR};

/// Between two pictures of a page that moves by itself, and of one at rest.
const MOVING: Duration = Duration::from_millis(30);
const AT_REST: Duration = Duration::from_millis(500);

pub trait LivePage {
    const MEDIA_TYPE: &str;

    fn state(&self) -> LiveState;

    /// In base64, unless the page cannot be drawn now.
    async fn picture(&self) -> Option<String>;

    async fn apply(&self, input: LiveInput) -> Result<(), RunError>;
}

pub struct LiveView<'a, P> {
    attempt: Attempt<'a>,
    page: &'a P,
    person: watch::Sender<Person>,
    pause: Duration,
    latest_end: Instant,
}

/// What is known of the person at the other end.
struct Person {
    watches_until: Instant,
    /// The picture that they last said they had.
    picture: Option<u64>,
    ends_at: Instant,
    objection: Option<String>,
}

impl<'a, P: LivePage> LiveView<'a, P> {
    /// It ends after a `pause` without input, or at `latest_end`.
    pub fn new(attempt: Attempt<'a>, page: &'a P, pause: Duration, latest_end: Instant) -> Self {
        let ends_at = latest_end.min(Instant::now() + pause);
        let person = Person { watches_until: Instant::now(), picture: None, ends_at, objection: None };
        Self { attempt, page, person: watch::Sender::new(person), pause, latest_end }
    }

    /// `None` if the time ran out.
    pub async fn serve(&self, messages: Reader) -> Option<FinishRecording> {
        tokio::select! {
            told = self.take_input(messages) => told,
            () = self.show() => None,
        }
    }

    async fn take_input(&self, mut messages: Reader) -> Option<FinishRecording> {
        loop {
            let ends_at = self.person.borrow().ends_at;
            match timeout_at(ends_at, messages.next()).await.ok()? {
                ToWorker::Finish(told) => return Some(told),
                ToWorker::Watch(picture) => self.person.send_modify(|person| {
                    (person.watches_until, person.picture) = (Instant::now() + WATCHED_FOR, picture);
                }),
                ToWorker::Inputs(inputs) => {
                    let objection = self.apply(inputs).await.err().map(|error| error.message);
                    let ends_at = self.latest_end.min(Instant::now() + self.pause);
                    self.person.send_modify(|person| (person.ends_at, person.objection) = (ends_at, objection));
                }
            }
        }
    }

    async fn apply(&self, inputs: Vec<LiveInput>) -> Result<(), RunError> {
        for input in inputs {
            self.page.apply(input).await?;
        }
        Ok(())
    }

    /// Sends the state and the picture whenever they differ, while the person watches. Never returns.
    async fn show(&self) {
        let hasher = RandomState::new();
        let (mut news, mut shown_state) = (self.person.subscribe(), LiveState::default());
        let mut shown: Option<(u64, Instant)> = None;
        loop {
            drop(news.wait_for(|person| person.watches_until > Instant::now()).await);
            let state = self.state();
            if state != shown_state {
                self.attempt.show(&LiveEvent::State(Box::new(state.clone()))).await;
                shown_state = state;
            }
            if let Some(data) = self.page.picture().await {
                let id = hasher.hash_one(&data);
                // A viewer that has just come, or fell behind, lacks a picture that was sent before.
                let has_it = |(sent, at): (u64, Instant)| {
                    sent == id && (self.person.borrow().picture == Some(id) || at.elapsed() < AT_REST * 2)
                };
                if !shown.is_some_and(has_it) {
                    self.attempt.show(&LiveEvent::Picture { id, media_type: P::MEDIA_TYPE.into(), data }).await;
                    shown = Some((id, Instant::now()));
                }
            }
            let is_moving = shown.is_some_and(|(_, at)| at.elapsed() < AT_REST);
            timeout(if is_moving { MOVING } else { AT_REST }, news.changed()).await.ok();
        }
    }

    fn state(&self) -> LiveState {
        let (of_page, person) = (self.page.state(), self.person.borrow());
        LiveState {
            objection: person.objection.clone().or(of_page.objection),
            seconds_left: person.ends_at.saturating_duration_since(Instant::now()).as_secs(),
            can_stay: person.ends_at < self.latest_end,
            ..of_page
        }
    }
}
