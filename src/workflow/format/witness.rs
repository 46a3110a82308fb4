//! What the portal was asked in a step's demonstration, and what it answered. It holds no personal value and no secret.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::format::StepId;
use crate::json::is_default;
use crate::page::{Cause, Content};

/// Stands for a segment of a path that holds a digit.
pub const ID_SEGMENT: &str = "#";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Witness {
    /// The requests that the step caused. Where it `writes`, those that are no GET are its writes; without any, the
    /// one with `is_key`.
    #[serde(skip_serializing_if = "is_default")]
    pub requests: Vec<Exchange>,
    /// Polls, beacons and heartbeats, which prove nothing and fail nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub background: Vec<Exchange>,
    /// The texts by which the page reported the result.
    #[serde(skip_serializing_if = "is_default")]
    pub announces: Vec<String>,
    /// How many messages its write brought up, where they were few.
    #[serde(skip_serializing_if = "is_default")]
    pub messages: Option<u32>,
    /// The steps whose fields still held what they had entered when this one began.
    #[serde(skip_serializing_if = "is_default")]
    pub keeps: Vec<StepId>,
    /// What the dialog around the element asked.
    #[serde(skip_serializing_if = "is_default")]
    pub asks: Option<String>,
    /// The classes that a click gave its element and took from it, by which a page may draw a switch.
    #[serde(skip_serializing_if = "is_default")]
    pub gains: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub loses: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub download: Option<Content>,
    /// For an `extract`: its element was changed or drawn after the question was asked.
    #[serde(skip_serializing_if = "is_default")]
    pub is_fresh: bool,
    /// For an `extract`: the member of a JSON reply that held its value.
    #[serde(skip_serializing_if = "is_default")]
    pub source: Option<String>,
    /// The controls that stood beside its table or list.
    #[serde(skip_serializing_if = "is_default")]
    pub beside: Vec<String>,
    /// A text beside the table whose one number was its count of rows.
    #[serde(skip_serializing_if = "is_default")]
    pub total: Option<String>,
}

/// One request and its answer.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Exchange {
    /// `SOCKET` for a message on a WebSocket.
    pub method: String,
    /// Left out for the page's own.
    #[serde(skip_serializing_if = "is_default")]
    pub host: Option<String>,
    /// `#` stands for an id.
    pub path: String,
    /// The JSON-RPC method, GraphQL field or `_method`.
    #[serde(skip_serializing_if = "is_default")]
    pub command: Option<String>,
    /// The fields that held a value of the run: whole, or between wildcards.
    #[serde(skip_serializing_if = "is_default")]
    pub carries: Vec<Field>,
    /// The fields that held a word of the page's own, such as `do=pay`.
    #[serde(skip_serializing_if = "is_default")]
    pub constants: Vec<Field>,
    /// The names of those constants that say what to do, and so may never differ.
    #[serde(skip_serializing_if = "is_default")]
    pub deeds: Vec<String>,
    /// It is the write itself: a replay must send it, once, and get the same answer.
    #[serde(skip_serializing_if = "is_default")]
    pub is_key: bool,
    /// Seconds after the action, for a request that a timer sent.
    #[serde(skip_serializing_if = "is_default")]
    pub delay: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub answer: Answer,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "RequestField")]
pub struct Field {
    /// After a `?` in the query; in JSON, its path.
    pub name: String,
    pub value: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "PortalAnswer")]
pub struct Answer {
    /// The class of its status: 200, 400 or 500. 0 where none came.
    pub status: u16,
    /// The path and query that a redirect led to.
    #[serde(skip_serializing_if = "is_default")]
    pub leads_to: Option<String>,
    /// The shape of a reply in JSON or plain text.
    #[serde(skip_serializing_if = "is_default")]
    pub reply: Vec<Member>,
    /// In a reviewed answer: the texts that appeared.
    #[serde(skip_serializing_if = "is_default")]
    pub says: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ReplyMember")]
pub struct Member {
    /// Empty for the reply itself.
    pub path: String,
    pub kind: MemberKind,
    /// What it said, where that was no data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MemberKind {
    /// Null, or an empty text or list.
    Empty,
    True,
    False,
    Zero,
    Positive,
    Negative,
    Text,
    List,
    /// An object of a few members, each of which is listed.
    Envelope,
    /// An object of many, whose values are data.
    Record,
    /// Markup or bytes.
    Page,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ReviewedAnswer")]
pub struct Review {
    pub answer: Answer,
    pub means: Means,
    /// The run ends with this outcome, instead of going on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outcome: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Means {
    Done,
    /// Nothing was changed, so the run is safe to repeat.
    Refused,
}

impl Witness {
    /// What two rounds of a loop both did. What only one of them sent may be sent, and need not be.
    pub(crate) fn shared_with(mut self, other: &Self) -> Self {
        for exchange in &mut self.requests {
            let twin = other.requests.iter().find(|twin| twin.has_address_of(exchange));
            exchange.is_key &= twin.is_some();
            exchange.constants.retain(|field| twin.is_none_or(|twin| twin.constants.contains(field)));
            exchange.carries.retain(|field| twin.is_none_or(|twin| twin.carries.contains(field)));
        }
        let is_new = |theirs: &&Exchange| self.requests.iter().all(|own| !own.has_address_of(theirs));
        let only_theirs: Vec<_> = other.requests.iter().filter(is_new).cloned().collect();
        self.requests.extend(only_theirs.into_iter().map(|exchange| Exchange { is_key: false, ..exchange }));
        self.background.extend(other.background.iter().cloned());
        // A message that stayed from the first round did not appear in the last.
        if self.announces.is_empty() {
            self.announces.clone_from(&other.announces);
        }
        self.messages = self.messages.zip(other.messages).map(|(own, other)| own.max(other));
        self.gains.retain(|class| other.gains.contains(class));
        self.loses.retain(|class| other.loses.contains(class));
        self
    }

    /// Whether the request would differ if another command were pressed, so that the gate can stop a wrong guess.
    /// A form's hidden fields are the same for all its buttons, and so do not count.
    pub fn distinguishes_commands(&self, own_field: &str) -> bool {
        self.requests.iter().filter(|exchange| exchange.is_key).any(|exchange| {
            let is_by_script = !exchange.answer.is_page();
            exchange.command.is_some() || exchange.constants.iter().any(|field| is_by_script || field.name == own_field)
        })
    }
}

impl Exchange {
    pub fn is_safe(&self) -> bool {
        matches!(self.method.as_str(), "GET" | "HEAD" | "OPTIONS")
    }

    /// Of its answer, only a failure is remembered.
    pub fn into_background(self) -> Self {
        let status = Some(self.answer.status).filter(|status| *status >= 400).unwrap_or_default();
        Self { carries: Vec::new(), answer: Answer { status, ..Answer::default() }, delay: None, ..self }
    }

    pub fn has_address_of(&self, other: &Self) -> bool {
        (&self.method, &self.host, &self.path, &self.command)
            == (&other.method, &other.host, &other.path, &other.command)
    }

    /// Whether a request of this cause may come at another moment than it did in the demonstration.
    pub(crate) fn may_come_at(&self, cause: Cause) -> bool {
        self.delay.is_some() || cause != Cause::Action
    }
}

impl Answer {
    /// Such an answer says nothing but through the text that appears.
    pub fn is_page(&self) -> bool {
        self.reply.iter().any(|member| member.kind == MemberKind::Page)
    }
}

impl Member {
    pub fn is_in_a_record_of(&self, members: &[Self]) -> bool {
        let outer = self.path.rsplit_once('.').map(|(outer, _)| outer);
        let holds = |record: &Self| {
            outer.is_some_and(|outer| {
                outer.strip_prefix(&record.path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
            })
        };
        members.iter().any(|other| other.kind == MemberKind::Record && holds(other))
    }
}
