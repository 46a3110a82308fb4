//! What a server may ask of the browser itself: a password by HTTP Basic or Digest, or a client certificate.

use std::collections::HashSet;

use chromiumoxide::cdp::browser_protocol::fetch::{AuthChallengeResponse, AuthChallengeResponseResponse};

use super::chromium::Mode;

#[derive(Clone)]
pub struct HttpLogin {
    pub origins: Vec<String>,
    pub username: String,
    pub password: String,
}

#[derive(Default)]
pub struct HttpLogins {
    /// Of several that fit an origin, the last is used.
    pub known: Vec<HttpLogin>,
    /// A request that is challenged again had a wrong password, and more tries could lock the account.
    answered: HashSet<String>,
}

pub fn answer_challenge(logins: &mut HttpLogins, mode: Mode, request_id: &str, origin: &str) -> AuthChallengeResponse {
    use AuthChallengeResponseResponse::{CancelAuth, Default, ProvideCredentials};
    let HttpLogins { known, answered } = logins;
    match known.iter().rfind(|login| login.origins.iter().any(|own| own == origin)) {
        Some(login) if answered.insert(request_id.to_owned()) => AuthChallengeResponse {
            username: Some(login.username.clone()),
            password: Some(login.password.clone()),
            ..AuthChallengeResponse::new(ProvideCredentials)
        },
        // In a window, Chromium asks the person for the password itself.
        _ => AuthChallengeResponse::new(if mode == Mode::Headless { CancelAuth } else { Default }),
    }
}
