//! The kinds of job. Each has a file here, a variant of [`Kind`], and a handler in the application.

mod agent_run;
mod embedding;
mod graph_sync;
mod schedule;
mod synthesis;
mod webhook;

pub use agent_run::AgentRun;
pub use embedding::Embedding;
pub use graph_sync::GraphSync;
pub use schedule::Schedule;
pub use synthesis::Synthesis;
pub use webhook::Webhook;

/// What a job does. Each kind has its own queue and pool of workers.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    serde::Serialize,
    serde::Deserialize,
    schemars::JsonSchema,
    sqlx::Type,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "JobKind")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    AgentRun,
    Synthesis,
    Embedding,
    GraphSync,
    Schedule,
    Webhook,
}

impl Kind {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }
}
