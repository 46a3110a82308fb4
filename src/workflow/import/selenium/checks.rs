//! The `assert`, `verify` and `waitFor` commands.

use itertools::Itertools;

use super::{Reader, Step, locators};
use crate::format::ActionType;
use crate::import::draft::{Carried, WAITS_BY_ITSELF};

const NO_SUCH_ACTION: &str = "no action does this";

impl Reader<'_> {
    pub(super) fn check(&mut self, step: &Step) -> Carried {
        let split = |verb| Some((verb, step.name.strip_prefix(verb)?));
        let (verb, subject) = ["assert", "verify", "waitFor"].into_iter().find_map(split).ok_or(NO_SUCH_ACTION)?;
        let mut wait_for = |selectors: Vec<String>| self.draft.act(ActionType::Wait, &selectors, None);
        match subject.trim_start_matches("Element") {
            "Present" | "Visible" => wait_for(step.selectors()?),
            "Checked" => wait_for(step.refined(":checked")?),
            "NotChecked" => wait_for(step.refined(":not(:checked)")?),
            "Editable" => wait_for(step.refined(":enabled:not([readonly])")?),
            "NotEditable" => wait_for(step.refined(":is(:disabled, [readonly])")?),
            "SelectedValue" => {
                wait_for(step.refined(&format!(":has({}:checked)", locators::css("value", &step.value)))?)
            }
            "NotSelectedValue" => {
                wait_for(step.refined(&format!(":not(:has({}:checked))", locators::css("value", &step.value)))?)
            }
            "Title" => {
                let title = locators::xpath_text(&step.target);
                wait_for(vec![format!("xpath//html[normalize-space(head/title)={title}]/body")])
            }
            "Text" | "Value" | "SelectedLabel" => {
                let action_type = if verb == "waitFor" { ActionType::Wait } else { ActionType::Assert };
                self.expect_text(action_type, &step.selectors()?, &step.value)
            }
            "NotPresent" | "NotVisible" if verb == "waitFor" => self.draft.leave_out(WAITS_BY_ITSELF),
            _ if verb == "verify" => {
                self.draft.leave_out("no action checks this, and the IDE goes on whatever it finds")
            }
            _ => Err(NO_SUCH_ACTION.to_owned()),
        }
    }

    pub(super) fn expect_text(&mut self, action_type: ActionType, selectors: &[String], text: &str) -> Carried {
        match text.replace("\\n", " ").split_whitespace().join(" ") {
            text if text.is_empty() => Err("no action checks that a text is empty".to_owned()),
            text => {
                self.draft.act(action_type, selectors, Some(&text))?;
                self.draft.amend(|action| action.whole_text = true);
                Ok(())
            }
        }
    }
}
