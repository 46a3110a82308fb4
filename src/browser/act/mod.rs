//! Carrying out an action: wait until the element can take it, send real input, check where it landed.

mod choose;
mod keyboard;
mod parts;
mod pickers;
mod pointer;
#[cfg(test)]
mod tests;
mod typing;
mod upload;

use std::path::PathBuf;
use std::time::Duration;

use futures::future::try_join_all;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep_until};

use self::pointer::Clicking;
use super::error::{BrowserError, Result};
use super::lock::lock;
use super::session::{Answer, Session};
use super::sight::Place;
use super::state::{Document, State};
use crate::error::ErrorCode;
use crate::workflow::{ActionType, NodeId, Prospect};

/// The pause before asking a page again doubles from the first to the second.
const RETRY_PAUSES: (Duration, Duration) = (Duration::from_millis(4), Duration::from_millis(64));

#[derive(Clone)]
pub struct Gesture {
    pub action_type: ActionType,
    pub node: Option<NodeId>,
    pub values: Vec<String>,
    pub drop_node: Option<NodeId>,
    pub files: Vec<PathBuf>,
    /// The value is a secret: no message may quote it.
    pub secret: bool,
    pub deadline: Instant,
}

/// One action in progress.
struct Act<'a> {
    session: &'a Session,
    deadline: Instant,
    secret: bool,
    input_sent: bool,
    pause: Duration,
    /// Since when the page has had no pending work that could make the element ready.
    hopeless_since: Option<Instant>,
}

/// Where guarded input landed; see `page/guard.js`.
#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Hit,
    /// It would have gone to another element, and was stopped.
    Missed,
}

impl Session {
    /// Returns once the input has been taken, without waiting for its effect. A navigation waits for its document.
    pub async fn act(&self, gesture: Gesture) -> Result<()> {
        if gesture.action_type != ActionType::Dialog {
            self.answered(async { Ok(()) }).await?;
        }
        let by_input = gesture.action_type.is_input();
        self.update(|state| state.begin_action(by_input));
        lock(&self.sight).action_began();
        lock(&self.last_capture).of = None;

        let Gesture { deadline, secret, .. } = gesture;
        let mut act =
            Act { session: self, deadline, secret, input_sent: false, pause: RETRY_PAUSES.0, hopeless_since: None };
        match act.perform(&gesture).await {
            // The page took the input, and answered with a dialog or a new document.
            Err(error) if error.is_dialog() && (act.input_sent || !by_input) => Ok(()),
            Err(error) if error.is_gone() && act.input_sent => {
                let message = "the element left the page partway through the action";
                Err(BrowserError { input_sent: true, ..BrowserError::new(ErrorCode::NotActionable, message) })
            }
            outcome => outcome.map_err(|error| BrowserError { input_sent: act.input_sent, ..error }),
        }
    }
}

impl Act<'_> {
    async fn perform(&mut self, gesture: &Gesture) -> Result<()> {
        use ActionType::*;
        let (session, action) = (self.session, gesture.action_type);
        let value = gesture.values.first().map_or("", String::as_str);
        let place = gesture.node.map(|node| session.place(node)).transpose()?;
        let needed = |what: &str| BrowserError::invalid(format!("{action} needs {what}"));
        let element = || place.as_ref().ok_or_else(|| needed("an element"));
        match action {
            Navigate => session.navigate(value).await,
            Back => session.back().await,
            SwitchTab => session.switch_tab(value, self.deadline).await,
            Dialog => session.answer_dialog(value).await,
            Click => self.click(element()?, Clicking::Single).await,
            DoubleClick => self.click(element()?, Clicking::Double).await,
            RightClick => self.click(element()?, Clicking::Right).await,
            Hover => self.hover(element()?).await,
            Check | Uncheck => self.set_checked(element()?, action == Check).await,
            Type => self.fill(element()?, value).await,
            Press => self.press(place.as_ref(), value).await,
            Select => self.select(element()?, &gesture.values, false).await,
            Scroll => self.scroll(place.as_ref(), value).await,
            Upload => self.upload(element()?, &gesture.files).await,
            Drag => {
                let onto = session.place(gesture.drop_node.ok_or_else(|| needed("an element to drop on"))?)?;
                self.drag(element()?, &onto).await
            }
            Extract | Assert | Wait | Finish | If | Else | ForEach | Until | Call | End | Fail => {
                Err(BrowserError::invalid(format!("{action} sends no input")))
            }
        }
    }

    /// Pauses before another try, or fails with `error` at the deadline.
    async fn retry(&mut self, error: BrowserError) -> Result<()> {
        if self.pause == RETRY_PAUSES.1 {
            let is_hopeless = self.session.prospect().await == Ok(Prospect::Nothing);
            self.hopeless_since = is_hopeless.then(|| self.hopeless_since.unwrap_or_else(Instant::now));
        }
        if Instant::now() >= self.deadline || self.hopeless_since.is_some_and(|since| since.elapsed() > Prospect::GRACE)
        {
            return Err(error);
        }
        sleep_until(self.deadline.min(Instant::now() + self.pause)).await;
        self.pause = RETRY_PAUSES.1.min(self.pause * 2);
        Ok(())
    }

    /// Asks until the page is ready, hovering whatever reveals the element on the way.
    async fn when_ready<T: DeserializeOwned>(
        &mut self,
        document: &Document,
        command: &str,
        arguments: Value,
    ) -> Result<T> {
        loop {
            let answer = self.session.ask::<T>(document, command, arguments.clone()).await?;
            if let Answer::Hover(id) = answer {
                self.reveal(&Place { document: document.clone(), id }).await?;
            }
            let is_final = matches!(answer, Answer::Invalid(_) | Answer::Gone(()));
            let error = match answer.into_result() {
                Err(error) if !is_final => error,
                outcome => return outcome,
            };
            self.retry(error).await?;
        }
    }

    /// Waits until the page shows that it took the input. A page that moves on in response has taken it.
    async fn confirm(&mut self, document: &Document, command: &str, arguments: Value) -> Result<()> {
        match self.when_ready(document, command, arguments).await {
            Err(error) if error.is_gone() => Ok(()),
            outcome => outcome,
        }
    }

    /// Awaits input that has been sent, then lifts the guards and learns where it landed.
    async fn land<T>(&mut self, document: &Document, input: Vec<impl Future<Output = Result<T>>>) -> Result<Verdict> {
        let session = self.session;
        let delivered = session.answered(try_join_all(input)).await.map(drop);
        self.lift_shields(document);
        let verdict = async {
            let asked = session.context.evaluate(document, "verdict", json!([]));
            delivered?;
            // Only input that hit can start a load, which holds the answer back until it ends.
            let loading =
                |state: &State| (state.is_loading(&document.frame) || state.is_loading(&state.current)).then_some(());
            tokio::select! {
                biased;
                reply = session.answered(asked) => Answer::parse(&reply?)?.into_result(),
                loading = session.context.until(loading) => loading.map(|()| Verdict::Hit),
            }
        };
        let verdict = match verdict.await {
            Err(error) if error.is_gone() => Ok(Verdict::Hit),
            verdict => verdict,
        };
        self.input_sent |= verdict != Ok(Verdict::Missed);
        verdict
    }

    fn lift_shields(&self, document: &Document) {
        let owners = lock(&self.session.sight).owners_of(document);
        owners.iter().for_each(|owner| self.session.tell(&owner.document, "verdict"));
    }

    async fn retry_missed(&mut self) -> Result<()> {
        self.retry(BrowserError::new(
            ErrorCode::NotActionable,
            "the input kept landing on another element, and was stopped",
        ))
        .await
    }

    async fn set_checked(&mut self, place: &Place, wanted: bool) -> Result<()> {
        let toggle: Option<NodeId> = self.session.call(&place.document, "toggleFor", json!([place.id, wanted])).await?;
        let Some(id) = toggle else { return Ok(()) };
        self.click(&Place { id, ..place.clone() }, Clicking::Single).await?;
        self.confirm(&place.document, "confirmChecked", json!([wanted])).await
    }

    async fn scroll(&mut self, place: Option<&Place>, direction: &str) -> Result<()> {
        let document = match place {
            Some(place) => place.document.clone(),
            None => self.session.top_document().await?,
        };
        let arguments = json!([place.map(|place| place.id), direction.trim().to_lowercase()]);
        self.when_ready(&document, "scroll", arguments).await
    }
}
