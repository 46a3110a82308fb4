//! The `user:password@` of a URL, which may hold slots.

use std::ops::Range;

use percent_encoding::percent_decode_str;

use super::template;

pub struct UrlLogin<'a> {
    url: &'a str,
    /// From the user's first letter to the `@`.
    place: Range<usize>,
    /// As it is written.
    written_user: &'a str,
    pub username: String,
    pub password: String,
}

impl<'a> UrlLogin<'a> {
    /// `None` for a URL without a password.
    pub fn of(url: &'a str) -> Option<Self> {
        let start = url.find("://")? + "://".len();
        let authority = url[start..].split(['/', '?', '#']).next()?;
        let (login, _) = authority.rsplit_once('@')?;
        let (user, password) = login.split_once(':').filter(|(_, password)| !password.is_empty())?;
        let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let place = start..start + login.len();
        Some(Self { url, place, written_user: user, username: decoded(user), password: decoded(password) })
    }

    /// The name in a password that is `{{name}}`.
    pub fn secret_name(&self) -> Option<&str> {
        template::only_slot(&self.password).map(|slot| slot.name)
    }

    pub fn is_in_clear(&self) -> bool {
        self.secret_name().is_none()
    }

    pub fn url_with(&self, password: &str) -> String {
        format!("{}{}:{password}{}", &self.url[..self.place.start], self.written_user, &self.url[self.place.end..])
    }

    pub fn url_without(&self) -> String {
        format!("{}{}", &self.url[..self.place.start], &self.url[self.place.end + 1..])
    }
}
