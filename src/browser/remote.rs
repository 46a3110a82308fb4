//! A page whose person is elsewhere: pictures of the page go out, and their input comes in.

use std::path::PathBuf;
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::dom::{BackendNodeId, SetFileInputFilesParams};
use chromiumoxide::cdp::browser_protocol::input::{
    DispatchKeyEventParams, DispatchKeyEventType, DispatchMouseEventParams, DispatchMouseEventType, InsertTextParams,
    MouseButton,
};
use chromiumoxide::cdp::browser_protocol::page::{
    BringToFrontParams, CaptureScreenshotFormat, CaptureScreenshotParams, GetNavigationHistoryParams,
    HandleJavaScriptDialogParams, NavigateParams, NavigateToHistoryEntryParams,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::time::timeout;
use url::Url;

use super::capture::{Area, Image};
use super::egress::require_web;
use super::error::{BrowserError, Result};
use super::lock::lock;
use super::session::Session;
use super::urls::BLANK;
use crate::workflow::proof::Gate;
use crate::workflow::{NativeDialog, Passage};

const JPEG_QUALITY: i64 = 70;
/// A page that loads, or shows a dialog, may never answer.
const PATIENCE: Duration = Duration::from_secs(1);
const CONTROL: i64 = 2;
const META: i64 = 4;
const SHIFT: i64 = 8;

/// One thing that a person does in a live view. A position is in the pixels of its picture, which has 1280 by 720.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LiveInput {
    #[serde(rename = "type")]
    pub kind: LiveInputType,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
    /// For `mouse_down` and `mouse_up`: 1 for the left button, 2 for the right. For `mouse_move`: that which is held.
    #[serde(default)]
    button: u8,
    /// 2 for the second click of a double click.
    #[serde(default)]
    clicks: u8,
    #[serde(default)]
    delta_x: f64,
    #[serde(default)]
    delta_y: f64,
    /// The sum of 1 for Alt, 2 for Control, 4 for Meta and 8 for Shift.
    #[serde(default)]
    modifiers: u8,
    /// As a keyboard event has it, and so are `code` and `key_code`.
    key: Option<String>,
    code: Option<String>,
    key_code: Option<u8>,
    /// What `insert_text` enters, where `navigate` goes, or the answer to a prompt for `accept`.
    text: Option<String>,
    /// The option for `choose`, which closes the list without one; the tab for `switch_tab`.
    pub(super) index: Option<u32>,
    /// For `choose_files`: uploads from `POST /v1/files`. None closes the chooser.
    #[serde(default)]
    pub file_ids: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LiveInputType {
    /// Only says that the person is still there.
    #[default]
    Stay,
    MouseMove,
    MouseDown,
    MouseUp,
    Wheel,
    KeyDown,
    KeyUp,
    InsertText,
    Choose,
    ChooseFiles,
    Accept,
    Dismiss,
    Navigate,
    Back,
    SwitchTab,
    ReadValue,
    ReadTable,
    Undo,
}

/// What a browser shows around its page, and a picture of the page lacks.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LiveControls {
    /// The address of each.
    tabs: Vec<String>,
    current_tab: usize,
    is_loading: bool,
    dialog: Option<NativeDialog>,
    pub(super) list: Option<OpenList>,
    file_chooser: Option<OpenChooser>,
    downloads: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OpenList {
    options: Vec<ListOption>,
    chosen: i32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct ListOption {
    index: u32,
    label: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct OpenChooser {
    multiple: bool,
}

impl LiveControls {
    /// Lets `change` rewrite each text that comes from the page.
    pub fn with_texts(mut self, change: impl Fn(&mut String)) -> Self {
        let question = self.dialog.iter_mut().map(|dialog| &mut dialog.message);
        self.tabs.iter_mut().chain(&mut self.downloads).chain(question).for_each(change);
        self
    }
}

impl Session {
    pub fn live_controls(&self) -> LiveControls {
        self.state(|state| LiveControls {
            tabs: state.tabs.iter().map(|tab| tab.url.clone()).collect(),
            current_tab: state.tabs.iter().position(|tab| tab.id == state.current).unwrap_or_default(),
            is_loading: state.is_loading(&state.current),
            dialog: state.asking_tab().and_then(|tab| tab.dialog.clone()),
            list: None,
            file_chooser: state.effects.file_chooser.as_ref().map(|it| OpenChooser { multiple: it.multiple }),
            downloads: state.transfers.iter().filter(|it| it.done).map(|it| it.name.clone()).collect(),
        })
    }

    /// The viewport as a JPEG in base64, unless the page cannot be drawn now.
    pub async fn live_picture(&self) -> Option<String> {
        let top = self.state(|state| if state.asking_tab().is_some() { None } else { state.top_document() })?;
        let capture = self.send(CaptureScreenshotParams {
            format: Some(CaptureScreenshotFormat::Jpeg),
            quality: Some(JPEG_QUALITY),
            ..CaptureScreenshotParams::default()
        });
        let is_outdated = self
            .context
            .until(|state| (state.asking_tab().is_some() || state.top_document().as_ref() != Some(&top)).then_some(()));
        tokio::select! {
            captured = timeout(PATIENCE, capture) => Some(captured.ok()?.ok()?.data.into()),
            _ = is_outdated => None,
        }
    }

    /// The viewport as a PNG, with `hide` blanked. It is never a kept one, since a canvas changes unseen.
    pub async fn live_picture_without(&self, hide: &[String]) -> Option<Image> {
        lock(&self.last_capture).of = None;
        self.screenshot(Area::Viewport, hide).await.ok()
    }

    /// From now on the page's traffic is what a person causes, as if that were one action.
    pub fn begin_manual_use(&self, gate: Gate) {
        self.set_gate(gate);
        self.update(|state| state.begin_action(true));
        lock(&self.sight).action_began();
    }

    pub fn has_dropped_a_request(&self) -> bool {
        self.state(|state| state.traffic.requests().iter().any(|request| request.passage == Passage::Dropped))
    }

    /// `files` are those that the input's `file_ids` name.
    pub async fn apply(&self, input: LiveInput, files: &[PathBuf]) -> Result<()> {
        use LiveInputType::*;
        match input.kind {
            Stay => {}
            MouseMove => drop(self.send(input.mouse(DispatchMouseEventType::MouseMoved))),
            MouseDown => landed(self, self.send(input.mouse(DispatchMouseEventType::MousePressed))).await,
            MouseUp => landed(self, self.send(input.mouse(DispatchMouseEventType::MouseReleased))).await,
            Wheel => drop(self.send(input.mouse(DispatchMouseEventType::MouseWheel))),
            KeyDown | KeyUp if input.uses_the_clipboard() => {}
            KeyDown | KeyUp => landed(self, self.send(input.key())).await,
            InsertText => landed(self, self.send(InsertTextParams::new(input.text.unwrap_or_default()))).await,
            ChooseFiles => choose_files(self, files).await,
            Accept | Dismiss => answer_dialog(self, input).await,
            Navigate => {
                let url = Url::parse(&input.text.unwrap_or_default());
                let url = url.map_err(|_| BrowserError::invalid("an address begins with https:// or http://"))?;
                require_web(&url)?;
                drop(self.send(NavigateParams::new(url)));
            }
            Back => landed(self, go_back(self)).await,
            SwitchTab => {
                self.update(|state| {
                    if let Some(tab) = input.index.and_then(|index| state.tabs.get(index as usize)) {
                        state.current = tab.id.clone();
                    }
                });
                drop(self.send(BringToFrontParams::default()));
            }
            Choose | ReadValue | ReadTable | Undo => return Err(BrowserError::invalid("only a recording takes this")),
        }
        Ok(())
    }
}

impl LiveInput {
    /// Whether the input only changes what the person sees, and so cannot write.
    pub fn is_idle(&self) -> bool {
        matches!(self.kind, LiveInputType::Stay | LiveInputType::MouseMove | LiveInputType::Wheel)
    }

    pub(super) fn mouse(&self, kind: DispatchMouseEventType) -> DispatchMouseEventParams {
        let is_wheel = kind == DispatchMouseEventType::MouseWheel;
        // No middle button, which pastes what any run in this browser has selected.
        let button = match self.button {
            1 => MouseButton::Left,
            2 => MouseButton::Right,
            _ => MouseButton::None,
        };
        DispatchMouseEventParams {
            button: Some(button),
            click_count: Some(self.clicks.into()),
            modifiers: Some(self.modifiers.into()),
            delta_x: is_wheel.then_some(self.delta_x),
            delta_y: is_wheel.then_some(self.delta_y),
            ..DispatchMouseEventParams::new(kind, self.x, self.y)
        }
    }

    fn key(&self) -> DispatchKeyEventParams {
        let is_a_chord = i64::from(self.modifiers) & (CONTROL | META) != 0;
        let text = match self.key.as_deref() {
            Some("Enter") => Some("\r"),
            key => key.filter(|key| key.chars().count() == 1 && !is_a_chord),
        };
        let kind = match (self.kind, text) {
            (LiveInputType::KeyUp, _) => DispatchKeyEventType::KeyUp,
            (_, Some(_)) => DispatchKeyEventType::KeyDown,
            (_, None) => DispatchKeyEventType::RawKeyDown,
        };
        DispatchKeyEventParams {
            text: if self.kind == LiveInputType::KeyDown { text.map(str::to_owned) } else { None },
            key: self.key.clone(),
            code: self.code.clone(),
            windows_virtual_key_code: self.key_code.map(Into::into),
            modifiers: Some(self.modifiers.into()),
            ..DispatchKeyEventParams::new(kind)
        }
    }

    /// All the runs in a browser share its clipboard. What a person pastes comes as `insert_text`.
    fn uses_the_clipboard(&self) -> bool {
        const INSERT: u8 = 45;
        const DELETE: u8 = 46;
        let holds = |keys: i64| i64::from(self.modifiers) & keys != 0;
        match self.key_code {
            Some(b'C' | b'V' | b'X') => holds(CONTROL | META),
            Some(INSERT) => true,
            Some(DELETE) => holds(SHIFT),
            _ => matches!(self.key.as_deref(), Some("Copy" | "Cut" | "Paste")),
        }
    }
}

/// Keeps input in order. The person sees for themselves whether it had its effect.
pub(super) async fn landed<T>(session: &Session, reply: impl Future<Output = Result<T>>) {
    timeout(PATIENCE, session.answered(reply)).await.ok();
}

async fn answer_dialog(session: &Session, input: LiveInput) {
    let asking = session.state(|state| state.asking_tab().map(|tab| (tab.session.clone(), tab.default_answer.clone())));
    let Some((tab, offered)) = asking else { return };
    let accept = input.kind == LiveInputType::Accept;
    let answer = HandleJavaScriptDialogParams { accept, prompt_text: input.text.or(Some(offered)) };
    timeout(PATIENCE, session.context.cdp.send(&tab, answer)).await.ok();
}

async fn choose_files(session: &Session, files: &[PathBuf]) {
    let Some(chooser) = session.update(|state| state.effects.file_chooser.take()) else { return };
    if files.is_empty() {
        return;
    }
    let paths = files.iter().map(|file| file.to_string_lossy().into_owned()).collect();
    let command = SetFileInputFilesParams {
        backend_node_id: Some(BackendNodeId::new(chooser.input)),
        ..SetFileInputFilesParams::new(paths)
    };
    landed(session, session.context.cdp.send(&chooser.session, command)).await;
}

async fn go_back(session: &Session) -> Result<()> {
    let history = session.send(GetNavigationHistoryParams::default()).await?;
    let previous = usize::try_from(history.current_index - 1).ok().and_then(|index| history.entries.get(index));
    if let Some(entry) = previous.filter(|entry| entry.url != BLANK) {
        drop(session.send(NavigateToHistoryEntryParams::new(entry.id)));
    }
    Ok(())
}
