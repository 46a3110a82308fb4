//! Where a run begins, and how an invoke's `url` stands in for the demonstrated page.

use itertools::Itertools;
use url::Url;

use crate::error::{Error, Result};
use crate::workflow::{ActionType, Definition};

pub struct Start {
    pub origins: Vec<String>,
    url: Option<Url>,
    /// The workflow's own first page.
    first_page: Option<String>,
}

impl Start {
    pub fn new(definition: &Definition, url: Option<&Url>) -> Result<Self> {
        let first = definition.actions.first().filter(|action| action.action_type == ActionType::Navigate);
        if first.is_none() && url.is_none() {
            let message = "this workflow does not begin with a `navigate`, so it needs a `url` to start at";
            return Err(Error::invalid("missing_url", message).at("url"));
        }
        let mut start =
            Self { origins: Vec::new(), url: url.cloned(), first_page: first.map(|action| action.text().to_owned()) };
        let own = definition.origins.iter().map(|origin| start.moved(origin).unwrap_or_else(|| origin.clone()));
        start.origins = own.chain(url.map(|url| url.origin().ascii_serialization())).unique().collect();
        Ok(start)
    }

    /// The page to open before a workflow that does not open one itself.
    pub fn opening(&self) -> Option<&str> {
        self.url.as_ref().filter(|_| self.first_page.is_none()).map(Url::as_str)
    }

    /// Where a step navigates to instead of its own address, if anywhere.
    pub fn stand_in(&self, step: usize, address: &str) -> Option<String> {
        if step == 0 { self.url.as_ref().map(Url::to_string) } else { self.moved(address) }
    }

    /// An address at the first page's origin, moved to the origin that stands in for it.
    fn moved(&self, address: &str) -> Option<String> {
        let old = Url::parse(self.first_page.as_ref()?).ok()?.origin().ascii_serialization();
        let rest = address.strip_prefix(&old).filter(|rest| rest.is_empty() || rest.starts_with(['/', '?', '#']))?;
        Some(self.url.as_ref()?.origin().ascii_serialization() + rest)
    }
}
