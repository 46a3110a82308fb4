//! Turns protocol events into steps, in the order in which they happened.

use std::sync::{Arc, Mutex};

use chromiumoxide::cdp::browser_protocol::target::CloseTargetParams;
use serde::Deserialize;
use tokio::sync::mpsc;

use super::journal::{Did, Journal};
use crate::browser::cdp::{self, Cdp, Message};
use crate::browser::lock::lock;
use crate::browser::remote::OpenList;
use crate::browser::state::{Document, State};
use crate::browser::urls::BLANK;
use crate::workflow::{Action, ActionType};

/// What a page asks of the other frames in its tab.
pub enum Wish {
    Mark { whole: bool },
}

/// The page's side of these is in `steps.js`, `keyboard.js` and `lists.js`.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Report {
    Did(Box<Did>),
    Marks(bool),
    Offers(OpenList),
    Travels,
}

pub struct Listener {
    journal: Arc<Mutex<Journal>>,
    cdp: Cdp,
    wishes: mpsc::UnboundedSender<Wish>,
    /// The next trip through history is the page's doing.
    page_travels: bool,
}

impl Listener {
    pub fn new(journal: Arc<Mutex<Journal>>, cdp: Cdp, wishes: mpsc::UnboundedSender<Wish>) -> Self {
        Self { journal, cdp, wishes, page_travels: false }
    }

    /// `state` is as it was before the event.
    pub fn hear(&mut self, state: &mut State, message: &Message) {
        match message.method.as_str() {
            "Runtime.bindingCalled" => self.page_reported(state, message),
            "Page.javascriptDialogOpening" => lock(&self.journal).tell("The page asks a question."),
            "Page.javascriptDialogClosed" => self.dialog_answered(state, message),
            "Page.frameStartedNavigating" => self.navigation_began(state, message),
            "Target.attachedToTarget" if message.session_id.is_empty() => self.tab_opened(state, message),
            _ => {}
        }
    }

    fn page_reported(&mut self, state: &mut State, message: &Message) {
        match cdp::parse(cdp::text(&message.params, "/payload")) {
            Ok(Report::Did(did)) => {
                if let Some(document) = reporter(state, message) {
                    lock(&self.journal).note(state, &document, *did);
                }
            }
            Ok(Report::Offers(list)) => lock(&self.journal).open_list = reporter(state, message).map(|it| (it, list)),
            Ok(Report::Marks(whole)) => {
                lock(&self.journal).enter_tab_of(state, &message.session_id);
                self.wishes.send(Wish::Mark { whole }).ok();
            }
            Ok(Report::Travels) => self.page_travels = true,
            // One of the reports that every session gets.
            Err(_) => {}
        }
    }

    fn dialog_answered(&self, state: &mut State, message: &Message) {
        let Some(dialog) = state.asking_tab().and_then(|tab| tab.dialog.clone()) else { return };
        let answer = match message.params["result"] == true {
            true if dialog.kind == "prompt" => cdp::text(&message.params, "/userInput"),
            true => "accept",
            false => "dismiss",
        };
        lock(&self.journal).add(state, Action::new(ActionType::Dialog, None, Some(answer)));
    }

    /// A navigation that no page asked for came from the address bar or the Back button.
    fn navigation_began(&mut self, state: &mut State, message: &Message) {
        let (frame, url) = (cdp::text(&message.params, "/frameId"), cdp::text(&message.params, "/url"));
        let is_history = cdp::text(&message.params, "/navigationType").starts_with("history");
        let is_pages_own = state.loads.get(frame).is_some_and(|load| load.loader.is_none())
            || (is_history && std::mem::take(&mut self.page_travels));
        let has_shown_a_page = state.tabs.iter().any(|tab| tab.id == frame && tab.url != BLANK);
        if is_pages_own || !has_shown_a_page || !url.starts_with("http") {
            return;
        }
        let mut journal = lock(&self.journal);
        journal.enter_tab_of(state, &message.session_id);
        let action = match is_history && !journal.came_back_from(url) {
            true => Action::new(ActionType::Back, None, None),
            false => Action::new(ActionType::Navigate, None, Some(url)),
        };
        journal.add(state, action);
    }

    /// A replay has only the tabs that its pages open, so no other is kept.
    fn tab_opened(&self, state: &mut State, message: &Message) {
        if state.effects.tab_announced.is_none() && cdp::text(&message.params, "/targetInfo/openerId").is_empty() {
            self.cdp.post("", CloseTargetParams::new(cdp::text(&message.params, "/targetInfo/targetId").to_owned()));
            lock(&self.journal).tell("That tab could not be replayed; use a plain click or this tab's address bar.");
        }
    }
}

fn reporter(state: &State, message: &Message) -> Option<Document> {
    let is_its_source = |document: &&Document| {
        document.session == message.session_id && message.params["executionContextId"] == document.context
    };
    state.documents.values().find(is_its_source).cloned()
}
