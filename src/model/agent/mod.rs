//! One turn of the agent: the task, the history and the page go in, and one choice comes out.

mod prompt;
mod reply;

pub use self::reply::{Choice, Offer};
use super::{Model, ModelError, Usage};
use crate::error::ErrorCode;

#[derive(Default)]
pub struct Turn<'a> {
    pub task: &'a str,
    /// Oldest first.
    pub history: &'a [Past],
    pub observation: &'a str,
    pub workflows: &'a [Offer],
    /// Names of the secrets that may be typed as `{{name}}`.
    pub secrets: &'a [String],
    pub screenshot: Option<Vec<u8>>,
}

#[derive(Debug, Clone)]
pub struct Past {
    /// What was tried, in a few words.
    pub action: String,
    /// What came of it, or why it failed.
    pub result: String,
}

/// The message of a `bad_reply` is written for the model: put it in the history and ask again.
pub async fn next_action(model: &Model, turn: &Turn<'_>, usage: &mut Usage) -> Result<Choice, ModelError> {
    match model.reply(&prompt::write(turn), usage).await {
        Ok(text) => reply::read(&text, turn.workflows).map_err(ModelError::bad_reply),
        Err(error) if error.code == ErrorCode::ModelCutOff => {
            Err(ModelError::bad_reply(format!("{error}; reply more briefly")))
        }
        Err(error) => Err(error),
    }
}

#[cfg(test)]
mod tests;
