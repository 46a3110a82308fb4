//! Whether the server answered as it did in the demonstration. Answers are compared, never interpreted.

use std::collections::HashSet;

use serde_json::Value;

use super::message::fits;
use super::request::{host_and_path, is_same_path};
use super::{Answer, Exchange, Member, MemberKind};
use crate::format::Values;
use crate::page::{Payload, Request, SOCKET, Snapshot, query_fields};

/// An object with more members is a record.
const LARGEST_ENVELOPE: usize = 8;
/// Deep enough for GraphQL's `data.createOrder.userErrors`.
const DEPTH: usize = 3;

/// The shape of a reply, with every text as it is. Members that the request had too only echo it, and are left out.
pub fn members_of(request: &Request, reply: Option<&Payload>) -> Vec<Member> {
    let sent = request.body.fields();
    let echoed = sent.iter().filter_map(|(name, _)| name.trim_end_matches("[]").rsplit('.').next()).collect();
    let mut members = Vec::new();
    let whole = |kind, text| vec![Member { path: String::new(), kind, text }];
    match reply {
        // A batch of one call is that call.
        Some(Payload::Json(Value::Array(items)))
            if items.len() == 1 && items[0].is_object() && request.body != Payload::Empty =>
        {
            collect(&items[0], "", 0, &echoed, &mut members)
        }
        Some(Payload::Json(json)) => collect(json, "", 0, &echoed, &mut members),
        Some(Payload::Text(text)) => return whole(MemberKind::Text, Some(text.clone())),
        Some(Payload::Empty) => return whole(MemberKind::Empty, None),
        None if request.method == SOCKET => {}
        Some(Payload::Form(_) | Payload::Opaque) | None => return whole(MemberKind::Page, None),
    }
    members
}

fn collect(json: &Value, path: &str, depth: usize, echoed: &HashSet<&str>, members: &mut Vec<Member>) {
    use MemberKind::*;
    let (kind, text) = match json {
        Value::Null => (Empty, None),
        Value::Bool(flag) => (if *flag { True } else { False }, None),
        Value::Number(number) => match number.as_f64().unwrap_or_default() {
            0.0 => (Zero, None),
            ..0.0 => (Negative, None),
            _ => (Positive, Some(number.to_string())),
        },
        Value::String(text) if text.trim().is_empty() => (Empty, None),
        Value::String(text) if text.contains('<') => (Page, None),
        Value::String(text) => (Text, Some(text.clone())),
        Value::Array(items) => (if items.is_empty() { Empty } else { List }, None),
        Value::Object(fields) if fields.is_empty() && depth > 0 => (Empty, None),
        Value::Object(fields) => {
            (if fields.len() > LARGEST_ENVELOPE || depth == DEPTH { Record } else { Envelope }, None)
        }
    };
    members.push(Member { path: path.to_owned(), kind, text });
    let is_plain = |member: &Value| !member.is_object() && !member.is_array();
    for (name, member) in
        json.as_object().into_iter().flatten().filter(|(_, member)| kind == Envelope || is_plain(member))
    {
        let name = name.replace(|letter: char| letter.is_ascii_digit(), "");
        // What holds the result may be called as a field of the request is; only a plain value can be an echo.
        if !echoed.contains(name.as_str()) || member.is_object() {
            collect(member, &format!("{path}.{name}"), depth + 1, echoed, members);
        }
    }
}

/// What an answer is held against.
pub struct Setting<'a> {
    pub values: &'a Values,
    pub before: &'a Snapshot,
    pub after: &'a Snapshot,
}

impl Setting<'_> {
    /// How the answer differs, if it does. Test: `an_answer_must_have_the_demonstrated_shape`.
    pub fn difference(&self, exchange: &Exchange, request: &Request) -> Option<String> {
        let wanted = &exchange.answer;
        // The demonstration went on before any answer came, so there is none to compare with.
        if wanted.status == 0 {
            return None;
        }
        if let Some(difference) = self.redirect_difference(wanted, request) {
            return Some(difference);
        }
        if wanted.reply.is_empty() || request.is_page {
            return None;
        }
        let replies = request.replies.iter().map(Some).chain(request.replies.is_empty().then_some(None));
        let mut first = None;
        for reply in replies {
            // One reply of the demonstrated shape is enough.
            let path = self.odd_member(&wanted.reply, &members_of(request, reply), exchange.is_key)?;
            first.get_or_insert(path);
        }
        let quoted = |path: String| {
            if path.is_empty() { path } else { format!(" in `{}`", path.strip_prefix('.').unwrap_or(&path)) }
        };
        first.map(|path| format!("its reply differs{}", quoted(path)))
    }

    fn redirect_difference(&self, wanted: &Answer, request: &Request) -> Option<String> {
        let (url, remembered) = match (&request.leads_to, &wanted.leads_to) {
            (None, None) => return None,
            (None, Some(_)) => return Some("it did not lead on to another page".to_owned()),
            (Some(url), remembered) => (url, remembered.as_deref()),
        };
        let (path, came_from) = (host_and_path(url).1, host_and_path(&self.before.url).1);
        let leads_there = |remembered: &str| {
            let (wanted_path, _) = remembered.split_once('?').unwrap_or((remembered, ""));
            let wanted_query = query_fields(&format!("http://host/{}", remembered.replace('#', "")));
            let inherited = request.names_handed_on(&self.before.url);
            let query = query_fields(url);
            let is_kept = |(name, wanted): &(String, String)| {
                query.iter().any(|(own, value)| own == name && (wanted.contains("{{") || value == wanted))
            };
            let is_known = |(name, _): &(String, String)| {
                inherited.contains(name) || wanted_query.iter().any(|(own, _)| own == name)
            };
            // A segment of the previous address may differ from the demonstration's, since it names the open record.
            // The last segment may not, since it says what the page is.
            let is_own = |segment: &str| {
                came_from.iter().any(|own| own == segment) && path.last().is_some_and(|last| last != segment)
            };
            is_same_path(wanted_path, &path, self.values, is_own)
                && wanted_query.iter().all(is_kept)
                && query.iter().all(is_known)
        };
        (!remembered.is_some_and(leads_there)).then(|| format!("it led to /{}", path.join("/")))
    }

    /// The write itself must be answered alike in every member. Its companions, whose replies are data, only in their
    /// flags and in which members they have at the top.
    fn odd_member(&self, wanted: &[Member], found: &[Member], is_key: bool) -> Option<String> {
        use MemberKind::*;
        let is_top = |member: &Member| member.path.matches('.').count() <= 1;
        let is_alike = |was: &Member| {
            let now = found.iter().filter(|now| now.path == was.path);
            let mut verdicts = now.map(|now| match (was.kind, now.kind) {
                (True, False) | (False, True) => !is_key && !is_top(was),
                _ if !is_key => true,
                // An object is an envelope or a record by its number of members, and a server may leave empty ones out.
                // So the two kinds match where the size is near the limit.
                (Envelope, Record) => wanted.len() > LARGEST_ENVELOPE / 2,
                (Record, Envelope) => found.len() > LARGEST_ENVELOPE / 2 + 1,
                (Text, Text) => was
                    .text
                    .as_ref()
                    .zip(now.text.as_ref())
                    .is_none_or(|(was, now)| fits(was, now, self.values, &[self.before, self.after])),
                _ => was.kind == now.kind && (was.text.is_none() || was.text == now.text),
            });
            let may_be_missing = was.kind == Empty || was.is_in_a_record_of(found) || !(is_key || is_top(was));
            verdicts.next().map_or(may_be_missing, |first| first || verdicts.any(|is_alike| is_alike))
        };
        let is_new = |now: &&Member| {
            ![Empty, False, Zero].contains(&now.kind)
                && (is_key || is_top(now))
                && wanted.iter().all(|was| was.path != now.path)
                && !now.is_in_a_record_of(wanted)
        };
        wanted.iter().find(|was| !is_alike(was)).or_else(|| found.iter().find(is_new)).map(|member| member.path.clone())
    }
}
