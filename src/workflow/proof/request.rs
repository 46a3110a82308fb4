//! Whether a request is a demonstrated one: by its address, its constants and the run's values in it.

use percent_encoding::percent_decode_str;
use url::Url;

use super::value::is_same_value;
use super::{Exchange, Field, ID_SEGMENT};
use crate::format::Values;
use crate::format::template::{self, Pattern, WILDCARD, format};
use crate::page::Request;
use crate::text::fold;

/// A token this long is an id even if it happens to have no digit.
const SHORTEST_LETTERS_ID: usize = 12;

/// A request, taken apart once.
pub struct Sent<'a> {
    pub request: &'a Request,
    pub host: String,
    path: Vec<String>,
    command: Option<String>,
    fields: Vec<(String, String)>,
}

/// The host with its port, and the decoded segments of the path.
pub fn host_and_path(url: &str) -> (String, Vec<String>) {
    let Ok(url) = Url::parse(url) else { return Default::default() };
    let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
    let segments = url.path_segments().into_iter().flatten().filter(|segment| !segment.is_empty());
    let decoded = segments.map(|segment| percent_decode_str(segment).decode_utf8_lossy().into_owned());
    (format!("{}{port}", url.host_str().unwrap_or_default()), decoded.collect())
}

/// `is_pages_own` tells a segment that the page itself put there, such as a record's slug.
pub fn is_same_path(remembered: &str, path: &[String], values: &Values, is_pages_own: impl Fn(&str) -> bool) -> bool {
    let fits = |(wanted, segment): (&str, &String)| match template::only_slot(wanted) {
        _ if wanted == ID_SEGMENT => segment.contains(char::is_numeric) || segment.len() >= SHORTEST_LETTERS_ID,
        Some(slot) if values.contains_key(slot.name) => {
            format::plain(&fold(&Pattern::new(wanted, values).text())) == format::plain(&fold(segment))
        }
        Some(_) => true,
        None => wanted.eq_ignore_ascii_case(segment) || is_pages_own(segment),
    };
    let wanted: Vec<_> = remembered.split('/').filter(|segment| !segment.is_empty()).collect();
    wanted.len() == path.len() && wanted.into_iter().zip(path).all(fits)
}

/// Whether a text holds a value in some encoding: the runs of plain letters and digits, in their order.
pub fn holds_part(text: &str, value: &str) -> bool {
    let text = percent_decode_str(text).decode_utf8_lossy().to_ascii_lowercase();
    let mut rest = text.as_str();
    let value = value.to_ascii_lowercase();
    let mut runs = value.split(|letter: char| !letter.is_ascii_alphanumeric());
    runs.all(|run| rest.split_once(run).map(|(_, after)| rest = after).is_some())
}

impl<'a> Sent<'a> {
    pub fn new(request: &'a Request) -> Self {
        let (host, path) = host_and_path(&request.url);
        Self { request, host, path, command: request.command(), fields: request.fields() }
    }

    /// Whatever its command. `own_host` is the page's.
    pub fn goes_to(&self, exchange: &Exchange, own_host: &str, values: &Values, is_own: impl Fn(&str) -> bool) -> bool {
        self.request.method == exchange.method
            && self.host == exchange.host.as_deref().unwrap_or(own_host)
            && is_same_path(&exchange.path, &self.path, values, is_own)
    }

    pub fn has_command_of(&self, exchange: &Exchange) -> bool {
        self.command == exchange.command
    }

    /// The constants that are missing or say something else.
    pub fn lost_constants<'e>(&self, exchange: &'e Exchange) -> impl Iterator<Item = &'e Field> {
        exchange.constants.iter().filter(|field| !self.values_of(&field.name).any(|value| value == field.value))
    }

    /// The exchange carried values, and this has none of their fields.
    pub fn lacks_the_fields_of(&self, exchange: &Exchange) -> bool {
        !exchange.carries.is_empty() && !exchange.carries.iter().any(|field| self.has_field(&field.name))
    }

    pub fn has_field(&self, name: &str) -> bool {
        self.values_of(name).next().is_some()
    }

    /// The parameter that is not in its field, whole. Test: `a_value_must_be_in_its_field_whole`.
    pub fn lost_value<'e>(&self, exchange: &'e Exchange, values: &Values) -> Option<&'e str> {
        exchange.carries.iter().find_map(|field| {
            let slot = template::slots(&field.value).into_iter().find(|slot| values.contains_key(slot.name))?;
            let wanted = Pattern::new(&field.value, values);
            let holds = |held: &str| match field.value.contains(WILDCARD) {
                true => holds_part(held, &wanted.text()),
                false => wanted.matches(held) || is_same_value(&wanted.text(), held),
            };
            (!self.values_of(&field.name).any(holds)).then_some(slot.name)
        })
    }

    /// Whether any value of the run that is too long to be there by chance is in it.
    pub fn carries_any(&self, values: &Values) -> bool {
        let texts = || self.fields.iter().map(|(_, text)| text).chain(&self.path);
        let telling =
            values.values().flat_map(|value| value.texts()).map(|text| fold(text)).filter(|text| text.len() > 2);
        telling.into_iter().any(|value| texts().any(|text| fold(text).contains(&value)))
    }

    fn values_of(&self, name: &str) -> impl Iterator<Item = &str> {
        let pattern = name.contains("{{").then(|| Pattern::new(name, &Values::new()));
        let is_named = move |own: &str| pattern.as_ref().map_or(own == name, |pattern| pattern.matches(own));
        self.fields.iter().filter(move |(own, _)| is_named(own)).map(|(_, value)| value.as_str())
    }
}

pub fn carries_any(request: &Request, values: &Values) -> bool {
    Sent::new(request).carries_any(values)
}

pub fn lost_constants(request: &Request, exchange: &Exchange) -> Vec<Field> {
    Sent::new(request).lost_constants(exchange).cloned().collect()
}
