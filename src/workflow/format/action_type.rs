//! The kinds of action, and the one table of what each is like.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum ActionType {
    Navigate,
    #[default]
    Click,
    DoubleClick,
    RightClick,
    Hover,
    Check,
    Uncheck,
    Back,
    Type,
    Press,
    Select,
    Scroll,
    Drag,
    Upload,
    Dialog,
    SwitchTab,
    Extract,
    Assert,
    Wait,
    Finish,
    If,
    Else,
    ForEach,
    Until,
    Call,
    End,
    Fail,
}

/// What an action does to the page.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Shows another document.
    Navigates,
    /// Only brings something into view.
    Reveals,
    /// Puts a value or a state in a field, which the browser reads back.
    Enters,
    /// Gives a command, whose effect the page decides.
    Commands,
    Reads,
    /// Holds once the page shows a text.
    Checks,
    Ends,
    /// Decides which step comes next. Only a workflow has such steps.
    Steers,
}

/// How an action uses an element.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Nothing,
    /// It may name one to work within.
    Optional,
    /// It fills or reads one.
    Uses,
    /// Which one it is on is the choice that it makes.
    Picks,
}

/// What an action takes as its `value`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    OptionalText,
    /// A word of ours, an address, a name or a selector; never blank.
    Term,
    /// What a person would type, which may be blank.
    Text,
    /// Options by their labels, of which there may be none or several.
    Options,
    Files,
}

#[derive(Debug, Clone, Copy)]
pub struct Traits {
    pub role: Role,
    pub aim: Aim,
    pub takes: Takes,
    /// Without a witness to say otherwise, doing it twice may change something twice.
    pub may_write: bool,
}

impl ActionType {
    /// No arm is a default, so a new action must say what it is.
    pub const fn traits(self) -> Traits {
        use ActionType::*;
        let (role, aim, takes, may_write) = match self {
            Navigate => (Role::Navigates, Aim::Nothing, Takes::Term, false),
            Back => (Role::Navigates, Aim::Nothing, Takes::Nothing, false),
            SwitchTab => (Role::Navigates, Aim::Nothing, Takes::Term, false),
            Scroll => (Role::Reveals, Aim::Optional, Takes::Term, false),
            Hover => (Role::Reveals, Aim::Picks, Takes::Nothing, false),
            Type => (Role::Enters, Aim::Uses, Takes::Text, false),
            Select => (Role::Enters, Aim::Uses, Takes::Options, true),
            Upload => (Role::Enters, Aim::Uses, Takes::Files, true),
            Check | Uncheck => (Role::Enters, Aim::Picks, Takes::Nothing, true),
            Click | DoubleClick | RightClick => (Role::Commands, Aim::Picks, Takes::Nothing, true),
            Drag => (Role::Commands, Aim::Picks, Takes::Term, true),
            Press => (Role::Commands, Aim::Optional, Takes::Term, true),
            Dialog => (Role::Commands, Aim::Nothing, Takes::Text, true),
            Extract => (Role::Reads, Aim::Uses, Takes::Term, false),
            Assert => (Role::Checks, Aim::Optional, Takes::Term, false),
            Wait => (Role::Checks, Aim::Optional, Takes::OptionalText, false),
            Finish => (Role::Ends, Aim::Nothing, Takes::OptionalText, false),
            If | Else | Until => (Role::Steers, Aim::Optional, Takes::OptionalText, false),
            ForEach | Call | Fail => (Role::Steers, Aim::Nothing, Takes::Term, false),
            End => (Role::Steers, Aim::Nothing, Takes::Nothing, false),
        };
        Traits { role, aim, takes, may_write }
    }

    pub fn is(self, role: Role) -> bool {
        self.traits().role == role
    }

    /// It leaves the page as it is.
    pub fn is_passive(self) -> bool {
        self.is(Role::Reads) || self.is(Role::Checks) || self.is(Role::Ends) || self.is(Role::Steers)
    }

    /// The names of the actions that an agent can take in a run.
    pub fn names_for_agents() -> Vec<String> {
        let all = <Self as strum::VariantArray>::VARIANTS.iter();
        all.filter(|kind| !kind.is(Role::Steers)).map(Self::to_string).collect()
    }

    /// It is input to the page, as opposed to the browser's own work.
    pub fn is_input(self) -> bool {
        !self.is_passive() && !self.is(Role::Navigates)
    }

    /// It leaves a text in a field.
    pub fn fills(self) -> bool {
        self.is(Role::Enters) && [Takes::Text, Takes::Options].contains(&self.traits().takes)
    }

    /// Its value is text that a person would type: in a field, a prompt or the address bar.
    pub fn is_typed(self) -> bool {
        self.traits().takes == Takes::Text || self == Self::Navigate
    }

    /// It opens a block that goes round.
    pub fn loops(self) -> bool {
        self == Self::ForEach || self == Self::Until
    }

    pub fn picks(self) -> bool {
        self.traits().aim == Aim::Picks
    }

    pub fn needs_element(self) -> bool {
        self.picks() || self.traits().aim == Aim::Uses
    }

    pub fn needs_value(self) -> bool {
        ![Takes::Nothing, Takes::OptionalText].contains(&self.traits().takes)
    }
}
