//! Where a run begins, and how an invoke's `url` stands in for the demonstrated page.

use itertools::Itertools;
use url::Url;

use crate::error::{Error, ErrorCode, Result};
use crate::format::{Action, ActionType, ActionValue, Definition};

pub struct Start {
    pub origins: Vec<String>,
    url: Option<Url>,
    /// The workflow's own first page.
    first_page: Option<String>,
    first_step: usize,
}

/// A workflow's expanded actions, for an agent with its own browser, as they are when `url` stands in for the start.
pub fn starting_at(definition: &Definition, mut actions: Vec<Action>, url: Option<&Url>) -> Vec<Action> {
    let Ok(start) = Start::new(definition, url) else { return actions };
    let start = Start { first_step: first_step(&actions), ..start };
    for (step, action) in actions.iter_mut().enumerate() {
        start.redirect(step, action);
    }
    start.opening().into_iter().chain(actions).collect()
}

/// A workflow may begin with a call, or with a loop around one.
fn first_step(actions: &[Action]) -> usize {
    let leads_in = |action: &&Action| [ActionType::Call, ActionType::ForEach].contains(&action.action_type);
    let lead_in = actions.iter().take_while(leads_in).collect_vec();
    if lead_in.last().is_some_and(|last| last.action_type == ActionType::Call) { lead_in.len() } else { 0 }
}

impl Start {
    pub fn new(definition: &Definition, url: Option<&Url>) -> Result<Self> {
        let first_step = first_step(&definition.actions);
        let first = definition.actions.get(first_step).filter(|action| action.action_type == ActionType::Navigate);
        if first.is_none() && url.is_none() {
            let message = "this workflow does not begin with a `navigate`, so it needs a `url` to start at";
            return Err(Error::invalid(ErrorCode::MissingUrl, message).at("url"));
        }
        let first_page = first.map(|action| action.text().to_owned());
        let mut start = Self { origins: Vec::new(), url: url.cloned(), first_page, first_step };
        let own = definition.origins.iter().map(|origin| start.moved(origin).unwrap_or_else(|| origin.clone()));
        start.origins = own.chain(url.map(|url| url.origin().ascii_serialization())).unique().collect();
        Ok(start)
    }

    /// Opens the start page for a workflow that does not do so itself.
    pub fn opening(&self) -> Option<Action> {
        if self.first_page.is_some() {
            return None;
        }
        Some(Action::new(ActionType::Navigate, None, Some(self.url.as_ref()?.as_str())))
    }

    /// Sends a `navigate` to the address that stands in for its own.
    pub fn redirect(&self, step: usize, action: &mut Action) {
        if action.action_type != ActionType::Navigate {
            return;
        }
        let address =
            if step == self.first_step { self.url.as_ref().map(Url::to_string) } else { self.moved(action.text()) };
        if let Some(address) = address {
            action.value = Some(ActionValue::Text(address));
        }
    }

    /// An address at the first page's origin, moved to the origin that stands in for it.
    fn moved(&self, address: &str) -> Option<String> {
        let old = Url::parse(self.first_page.as_ref()?).ok()?.origin().ascii_serialization();
        let rest = address.strip_prefix(&old).filter(|rest| rest.is_empty() || rest.starts_with(['/', '?', '#']))?;
        Some(self.url.as_ref()?.origin().ascii_serialization() + rest)
    }
}
