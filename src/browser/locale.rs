//! Tells pages the run's language and time zone.

use chromiumoxide::cdp::browser_protocol::emulation::{
    SetLocaleOverrideParams, SetTimezoneOverrideParams, SetUserAgentOverrideParams,
};

use super::cdp::Cdp;
use crate::workflow::Locale;

pub(super) fn emulate(cdp: &Cdp, session: &str, locale: &Locale) {
    if let Some(language) = &locale.language {
        // A portal may know only the language without its region. An empty user agent leaves the browser's own.
        let accepted = language.split_once('-').map_or(language.clone(), |(plain, _)| format!("{language},{plain}"));
        cdp.post(
            session,
            SetUserAgentOverrideParams { accept_language: Some(accepted), ..SetUserAgentOverrideParams::new("") },
        );
        cdp.post(session, SetLocaleOverrideParams { locale: Some(language.clone()) });
    }
    if let Some(zone) = &locale.time_zone {
        cdp.post(session, SetTimezoneOverrideParams::new(zone));
    }
}
