//! What each command becomes.

use heck::ToSnakeCase;
use url::Url;

use super::{Command, Reader, Step, locators, slot};
use crate::format::ActionType;
use crate::import::draft::{Carried, NO_CODE, OWN_WINDOW, TABS_STAY, WAITS_BY_ITSELF};

/// Selenium stays in its window until told otherwise, where a run follows each tab that it opens.
#[derive(Default)]
pub struct Windows {
    opened: usize,
    selected: usize,
    followed: usize,
}

#[derive(Default)]
pub struct Dialogs {
    /// The answer given ahead of the dialog, as the browser extension does.
    planned: Option<String>,
    open: bool,
}

impl Dialogs {
    pub fn expect_no_plan(&self) -> Carried {
        match self.planned {
            Some(_) => Err("an answer waits for a dialog, but no step says when that opens".to_owned()),
            None => Ok(()),
        }
    }
}

const ACCEPT: &str = "accept";
const DISMISS: &str = "dismiss";
/// A window's handle is kept in its variable as this and its tab's number.
const HANDLE: &str = "tab ";

impl Reader<'_> {
    /// Takes the commands that leave the page alone, and passes the others on.
    pub(super) fn carry(&mut self, step: &Step) -> Carried {
        let prompt_answer = || if step.target.is_empty() { ACCEPT } else { &step.target };
        match step.name {
            "setWindowSize" => return self.draft.leave_out(OWN_WINDOW),
            "pause" | "setSpeed" => return self.draft.leave_out(WAITS_BY_ITSELF),
            "echo" | "debugger" => return self.draft.leave_out("it is for the IDE alone"),
            "selectFrame" => return self.draft.leave_out("a replay looks in every frame"),
            "mouseOut" => return self.draft.leave_out("the next action moves the pointer"),
            "close" => return self.draft.leave_out(TABS_STAY),
            "runScript"
                if step.target.starts_with("window.scrollTo(") && !step.target.trim_end_matches(';').contains(';') =>
            {
                return self.draft.leave_out("a replay scrolls to its elements");
            }
            "runScript" | "executeScript" | "executeAsyncScript" => return Err(NO_CODE.to_owned()),
            "store" | "storeJson" => self.store(&step.value, &step.target, step.name == "storeJson")?,
            "storeWindowHandle" => self.name_window(&step.target, self.windows.selected),
            "selectWindow" => {
                let number = step.target.strip_prefix("handle=").and_then(|handle| handle.strip_prefix(HANDLE));
                self.windows.selected = number.and_then(|n| n.parse().ok()).ok_or("no step gave it that window")?;
            }
            "chooseOkOnNextConfirmation" => self.dialogs.planned = Some(ACCEPT.to_owned()),
            "chooseCancelOnNextConfirmation" | "chooseCancelOnNextPrompt" => {
                self.dialogs.planned = Some(DISMISS.to_owned());
            }
            "answerOnNextPrompt" => self.dialogs.planned = Some(prompt_answer().to_owned()),
            "acceptAlert" | "acceptConfirmation" | "webdriverChooseOkOnVisibleConfirmation" => self.answer(ACCEPT)?,
            "dismissConfirmation"
            | "dismissPrompt"
            | "webdriverChooseCancelOnVisibleConfirmation"
            | "webdriverChooseCancelOnVisiblePrompt" => self.answer(DISMISS)?,
            "answerPrompt" | "webdriverAnswerOnVisiblePrompt" => self.answer(prompt_answer())?,
            _ => {
                self.answer_open_dialog()?;
                self.enter_selected_window()?;
                self.carry_on_page(step)?;
            }
        }
        Ok(())
    }

    fn carry_on_page(&mut self, step: &Step) -> Carried {
        if step.name.starts_with("mouse") {
            return self.mouse(step);
        }
        self.mouse.expect_released()?;
        let selectors = || step.selectors();
        match step.name {
            "open" => self.draft.act(ActionType::Navigate, &[], Some(&self.absolute(&step.target)?)),
            "click" | "clickAt" => self.click(&selectors()?),
            "doubleClick" | "doubleClickAt" => {
                (0..2).try_for_each(|_| selectors().map(|selectors| self.draft.take_back_click(&selectors)))?;
                self.draft.act(ActionType::DoubleClick, &selectors()?, None)
            }
            "check" => self.draft.act(ActionType::Check, &selectors()?, None),
            "uncheck" => self.draft.act(ActionType::Uncheck, &selectors()?, None),
            "editContent" if step.value.contains('<') => Err("it writes markup, which cannot be typed".to_owned()),
            "type" | "editContent" | "sendKeys" => self.keys(step),
            "select" | "addSelection" | "removeSelection" => self.select(step),
            "submit" => {
                let button = step.refined(" :is([type=submit], button:not([type]))")?;
                self.draft.act(ActionType::Click, &button, None)
            }
            "dragAndDropToObject" => {
                self.draft.act(ActionType::Drag, &selectors()?, Some(&locators::selector(&step.value)?))
            }
            "storeText" | "storeValue" => {
                self.variables.insert(step.value.clone(), slot(&step.value));
                self.draft.act(ActionType::Extract, &selectors()?, Some(&step.value.to_snake_case()))
            }
            "assertAlert" | "assertConfirmation" | "assertPrompt" => {
                self.dialogs.open = true;
                self.expect_text(ActionType::Assert, &[], &step.target)
            }
            _ => self.check(step),
        }
    }

    fn absolute(&self, url: &str) -> Result<String, &'static str> {
        if url.starts_with("{{") || Url::parse(url).is_ok() {
            return Ok(url.to_owned());
        }
        let joined = self.project.url.as_deref().and_then(|base| Url::parse(base).ok()?.join(url).ok());
        let joined = joined.ok_or("its URL is relative, and the project has no base URL")?;
        Ok(joined.as_str().replace("%7B%7B", "{{").replace("%7D%7D", "}}"))
    }

    fn answer(&mut self, answer: &str) -> Carried {
        self.dialogs = Dialogs::default();
        self.draft.act(ActionType::Dialog, &[], Some(answer))
    }

    /// The browser extension closes a dialog by itself once a step has checked its text.
    pub(super) fn answer_open_dialog(&mut self) -> Carried {
        if !self.dialogs.open {
            return Ok(());
        }
        let answer = self.dialogs.planned.take();
        self.answer(answer.as_deref().unwrap_or(ACCEPT))
    }

    fn name_window(&mut self, variable: &str, number: usize) {
        self.variables.insert(variable.to_owned(), format!("{HANDLE}{number}"));
    }

    pub(super) fn note_opened_window(&mut self, command: &Command) {
        if command.opens_window {
            self.windows.opened += 1;
            self.windows.followed = self.windows.opened;
            self.name_window(&command.window_handle_name, self.windows.opened);
        }
    }

    fn enter_selected_window(&mut self) -> Carried {
        let selected = self.windows.selected;
        if std::mem::replace(&mut self.windows.followed, selected) == selected {
            return Ok(());
        }
        self.draft.act(ActionType::SwitchTab, &[], Some(&selected.to_string()))
    }
}
