//! Whether a dialog asks what the demonstration's did.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Notice;
use super::echo::Echo;
use crate::workflow::Values;
use crate::workflow::matching::{Class, Meaning, Voice};
use crate::workflow::template::Pattern;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ExpectedDialog {
    /// `alert`, `confirm`, `prompt` or `beforeunload`.
    pub kind: String,
    pub message: String,
}

impl ExpectedDialog {
    /// A reworded question passes; one about another deed, another record or more records does not.
    pub fn is_asked_by(&self, message: &str, values: &Values) -> bool {
        let remembered = Pattern::new(&self.message, values);
        let (own, asked) = (Meaning::of(remembered.literal(), Voice::Noun), Meaning::of(message, Voice::Noun));
        let echoes = Echo::all(std::slice::from_ref(&self.message), values);
        let filled = Meaning::of(&remembered.text(), Voice::Noun);
        let widens = |class| matches!(class, Class::Qualifier(_));
        let is_wider = asked.only(widens).says("all") && !filled.says("all");
        let turned_bad = matches!(Notice::of(message), Some(Notice::Failure | Notice::NotFound))
            && Notice::of(message) != Notice::of(&remembered.text());
        if is_wider || turned_bad || !echoes.iter().all(|echo| echo.is_in_text(message)) {
            return false;
        }
        if remembered.matches(message) && !remembered.is_open() {
            return true;
        }
        let deeds = |meaning: &Meaning| meaning.verbs().except(&["proceed"]);
        let subjects = |meaning: &Meaning| meaning.only(|class| class == Class::Subject);
        match self.kind.as_str() {
            "alert" => Notice::of(message) == Notice::of(&remembered.text()),
            _ if deeds(&own).is_empty() || deeds(&asked).is_empty() => {
                !asked.is_empty() && asked.except(&["proceed", "really"]).is_within(&filled)
            }
            _ => {
                deeds(&asked).is_within(&deeds(&filled))
                    && (subjects(&own).is_empty() || subjects(&asked).is_within(&subjects(&filled)))
            }
        }
    }
}
