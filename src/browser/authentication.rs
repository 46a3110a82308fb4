//! What a server may ask of the browser itself: a password by HTTP Basic or Digest, or a client certificate.

use std::collections::HashSet;

use chromiumoxide::cdp::browser_protocol::fetch::{AuthChallengeResponse, AuthChallengeResponseResponse};
use percent_encoding::percent_decode_str;
use url::Url;

use super::chromium::Mode;
use super::state::State;
use super::{ClientCertificate, Session};

#[derive(Clone)]
pub struct HttpLogin {
    pub origins: Vec<String>,
    pub username: String,
    pub password: String,
}

#[derive(Default)]
pub struct HttpLogins {
    /// The last that fits an origin is the one.
    known: Vec<HttpLogin>,
    /// A request that is challenged again had a wrong password, and more tries could lock the account.
    answered: HashSet<String>,
}

impl Session {
    pub fn set_credentials(&self, logins: Vec<HttpLogin>, certificates: Vec<ClientCertificate>) {
        self.context.proxy.route.set_certificates(certificates);
        self.update(|state| state.http_logins.known = logins);
    }

    /// Keeps a URL's user and password for its origin, so that no address that the browser shows has them.
    pub(super) fn take_login_from(&self, url: &mut Url) {
        let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        if let Some(password) = url.password() {
            let origins = vec![url.origin().ascii_serialization()];
            let login = HttpLogin { origins, username: decoded(url.username()), password: decoded(password) };
            self.update(|state| {
                // Chromium remembers it, and no scrub makes it forget.
                state.traces.lasting = true;
                state.http_logins.known.push(login);
            });
            url.set_password(None).and_then(|()| url.set_username("")).ok();
        }
    }
}

pub fn answer_challenge(state: &mut State, request_id: &str, origin: &str) -> AuthChallengeResponse {
    use AuthChallengeResponseResponse::{CancelAuth, Default, ProvideCredentials};
    let HttpLogins { known, answered } = &mut state.http_logins;
    match known.iter().rfind(|login| login.origins.iter().any(|own| own == origin)) {
        Some(login) if answered.insert(request_id.to_owned()) => AuthChallengeResponse {
            username: Some(login.username.clone()),
            password: Some(login.password.clone()),
            ..AuthChallengeResponse::new(ProvideCredentials)
        },
        // A person is asked by their window.
        _ => AuthChallengeResponse::new(if state.mode == Mode::Headless { CancelAuth } else { Default }),
    }
}
