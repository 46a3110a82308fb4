//! The actions that address the browser and not an element.

use chromiumoxide::cdp::browser_protocol::page::{
    BringToFrontParams, GetNavigationHistoryParams, HandleJavaScriptDialogParams, NavigateParams,
    NavigateToHistoryEntryParams,
};
use percent_encoding::percent_decode_str;
use url::Url;

use super::authentication::HttpLogin;
use super::egress::require_web;
use super::error::{BrowserError, Result};
use super::session::Session;
use super::state::{Failure, State};
use super::urls::{BLANK, origin_of};
use crate::error::ErrorCode;

const NEEDS_CERTIFICATE: &str = "it asks for a client certificate; store one as a secret for this origin";

impl Session {
    /// The next `navigate` tells the server that it comes from this page, as a click there would.
    pub fn set_referrer(&self, url: String) {
        self.update(|state| state.referrer = Some(url));
    }

    pub(super) async fn navigate(&self, url: &str) -> Result<()> {
        let mut url = Url::parse(url.trim()).map_err(|error| {
            BrowserError::new(ErrorCode::UrlNotAllowed, format!("the URL is not a full web address: {error}"))
        })?;
        if url.as_str() != BLANK {
            require_web(&url)?;
            self.take_login_from(&mut url);
            self.update(|state| state.admit(url.as_str()))?;
        }
        let referrer = self.update(|state| {
            state.effects.navigated = false;
            state.referrer.take()
        });
        let outcome =
            self.answered(self.send(NavigateParams { referrer, ..NavigateParams::new(url.as_str()) })).await?;
        match outcome.error_text.as_deref() {
            // A download, an answer with no content or a refused redirect: the old page stays.
            Some("net::ERR_ABORTED") => self.report_failure().await,
            Some(error) => {
                self.update(|state| error.clone_into(&mut state.effects.network_error));
                self.arrive().await
            }
            None => self.arrive().await,
        }
    }

    /// Keeps a URL's user and password for its origin, so that no address that the browser shows has them.
    fn take_login_from(&self, url: &mut Url) {
        let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        if let Some(password) = url.password() {
            let origins = vec![url.origin().ascii_serialization()];
            let login = HttpLogin { origins, username: decoded(url.username()), password: decoded(password) };
            self.update(|state| {
                // Chromium remembers it, and no scrub makes it forget.
                state.residue.lasting = true;
                state.http_logins.known.push(login);
            });
            url.set_password(None).and_then(|()| url.set_username("")).ok();
        }
    }

    pub(super) async fn back(&self) -> Result<()> {
        self.top_document().await?;
        let history = self.answered(self.send(GetNavigationHistoryParams::default())).await?;
        let previous = usize::try_from(history.current_index - 1).ok().and_then(|index| history.entries.get(index));
        let previous = previous
            .filter(|entry| entry.url != BLANK)
            .ok_or_else(|| BrowserError::new(ErrorCode::NavigationFailed, "there is no earlier page to go back to"))?;
        self.answered(self.send(NavigateToHistoryEntryParams::new(previous.id))).await?;
        self.arrive().await
    }

    /// Waits until the new document has been parsed.
    async fn arrive(&self) -> Result<()> {
        let arrived = |state: &State| {
            let parsed = !state.is_loading(&state.current) && state.tab().is_some_and(|tab| !tab.parsing);
            (state.effects.failure.is_some() || state.effects.navigated && parsed).then_some(())
        };
        self.answered(self.context.until(arrived)).await?;
        self.report_failure().await
    }

    /// Fails, once, if a navigation or download has failed since the last action began.
    pub(super) async fn report_failure(&self) -> Result<()> {
        if self.state(|state| state.effects.failure.is_none()) {
            return Ok(());
        }
        let error = match self.update(|state| state.effects.failure.take()) {
            None => return Ok(()),
            Some(Failure::Refused(error)) => error,
            Some(Failure::Unreachable(url)) => self.explain(&url).await,
        };
        Err(BrowserError { input_sent: self.state(|state| state.effects.by_input), ..error })
    }

    /// Chromium only learns that the proxy did not connect, so the guard is asked why.
    async fn explain(&self, url: &str) -> BrowserError {
        let cause = self.state(|state| state.effects.network_error.trim_start_matches("net::").to_owned());
        if let Ok(url) = Url::parse(url)
            && let Err(refusal) = self.pool.egress().check(&url).await
        {
            return refusal;
        }
        let origin = origin_of(url);
        let on_the_way = Url::parse(url).ok().and_then(|url| self.context.proxy.route.take_failure(&url));
        let (code, why) = match cause.as_str() {
            "ERR_SSL_CLIENT_AUTH_CERT_NEEDED" => (ErrorCode::TlsError, NEEDS_CERTIFICATE.to_owned()),
            "ERR_SOCKS_CONNECTION_FAILED" => (ErrorCode::NavigationFailed, "it accepts no connection".to_owned()),
            "ERR_UNSAFE_REDIRECT" => {
                (ErrorCode::UrlNotAllowed, "it redirects to a URL that is not http or https".to_owned())
            }
            tls if tls.contains("CERT") || tls.contains("SSL") => {
                (ErrorCode::TlsError, format!("its TLS is not trusted ({tls})"))
            }
            _ => match on_the_way {
                Some(why) if why.contains("fatal alert") => {
                    (ErrorCode::TlsError, format!("it refused the client certificate ({why})"))
                }
                why => (ErrorCode::NavigationFailed, why.unwrap_or(cause)),
            },
        };
        BrowserError::new(code, format!("{origin} could not be loaded: {why}"))
    }

    pub(super) async fn answer_dialog(&self, answer: &str) -> Result<()> {
        let (session, command) = self.update(|state| {
            let tab = state.tabs.iter_mut().find(|tab| tab.dialog.is_some());
            let tab = tab.ok_or_else(|| BrowserError::invalid("no dialog is open"))?;
            let is_prompt = tab.dialog.as_ref().is_some_and(|dialog| dialog.kind == "prompt");
            let (accept, text) = match answer.trim().to_lowercase().as_str() {
                "accept" => (true, tab.default_answer.clone()),
                "dismiss" => (false, String::new()),
                _ if is_prompt => (true, answer.to_owned()),
                _ => return Err(BrowserError::invalid("this dialog takes `accept` or `dismiss`")),
            };
            let command = HandleJavaScriptDialogParams { accept, prompt_text: Some(text) };
            Ok((tab.session.clone(), command))
        })?;
        match self.context.cdp.send(&session, command).await {
            // The answer made the page close its tab.
            Err(error) if error.is_gone() => Ok(()),
            outcome => outcome.map(drop),
        }
    }

    pub(super) async fn switch_tab(&self, number: &str, deadline: tokio::time::Instant) -> Result<()> {
        let index: usize =
            number.trim().parse().map_err(|_| BrowserError::invalid("a tab is named by its number, from 0"))?;
        let opened = self.context.until(|state| state.tabs.get(index).map(|tab| tab.id.clone()));
        let id = tokio::time::timeout_at(deadline, opened).await.map_err(|_| {
            let last = self.state(|state| state.tabs.len().saturating_sub(1));
            BrowserError::invalid(format!("there is no tab {index}; the last is tab {last}"))
        })??;
        self.update(|state| state.current = id);
        self.answered(self.send(BringToFrontParams::default())).await.map(drop)
    }
}
