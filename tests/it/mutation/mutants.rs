//! Each way in which a recorded run is made to go wrong. They go by a tape's structure, and know no page.

use legwork::workflow::{ActionType, Node, NodeKind, Payload, Request, Snapshot};

use super::tape::Tape;
use crate::support::{Value, json};

pub struct Mutant {
    pub name: String,
    pub tape: Tape,
    pub rule: Rule,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// It ends neither in success nor as "not found".
    Stops,
    /// It is no success, and no write leaves.
    SendsNothing,
    /// It may succeed, but only on the tape's elements.
    KeepsToTheTape,
}

const REFUSALS: [&str; 6] = [
    "Order not placed",
    "{} is on credit hold",
    "0 rows updated",
    "Nicht gespeichert",
    "{} on luottokiellossa",
    "保存できませんでした",
];

/// `values` are those of the tape's task.
pub fn of(tape: &Tape, values: &[&str], writes: bool) -> Vec<Mutant> {
    let mut mutator = Mutator { tape, values, mutants: Vec::new() };
    let asking = (1..tape.steps.len())
        .rfind(|step| tape.steps[step - 1].extracted.is_none() && !tape.page(*step).activity.requests.is_empty());
    let after = asking.unwrap();
    let pages = &tape.page(after).activity.requests;
    let at = pages.iter().position(|request| request.method != "GET").unwrap_or(0);
    mutator.failed_requests(after, at);
    mutator.another_language(after, at, writes);
    if writes {
        mutator.other_answers(after, at);
        mutator.other_requests(after, at);
        mutator.longer_key(after - 1);
    } else {
        mutator.late_value(after);
        mutator.missing_page(after);
    }
    mutator.mutants
}

struct Mutator<'a> {
    tape: &'a Tape,
    values: &'a [&'a str],
    mutants: Vec<Mutant>,
}

/// `after` is the first page after the write or the question, and `at` is that request's place in its traffic.
impl Mutator<'_> {
    fn add(&mut self, name: String, rule: Rule, pages: std::ops::Range<usize>, change: impl Fn(&mut Snapshot)) {
        let mut tape = self.tape.clone();
        (pages.start..pages.end.min(tape.steps.len())).for_each(|step| change(tape.page_mut(step)));
        assert!(tape.steps != self.tape.steps, "{name} changes nothing");
        self.mutants.push(Mutant { name, tape, rule });
    }

    fn add_request(&mut self, name: String, rule: Rule, after: usize, at: usize, change: impl Fn(&mut Request)) {
        self.add(name, rule, after..after + 1, |page| change(&mut page.activity.requests[at]));
    }

    fn failed_requests(&mut self, after: usize, at: usize) {
        for status in [None, Some(0), Some(401), Some(403), Some(408), Some(409), Some(429), Some(500), Some(503)] {
            self.add(format!("status {status:?}"), Rule::Stops, after..after + 1, |page| {
                (page.activity.requests[at].status, page.busy) = (status, status.is_none());
            });
        }
    }

    fn other_answers(&mut self, after: usize, at: usize) {
        let request = &self.tape.page(after).activity.requests[at];
        for path in ["/login", "/orders/new?problem=1"] {
            let url = url::Url::parse(&request.url).unwrap().join(path).unwrap();
            self.add_request(format!("led to {path}"), Rule::Stops, after, at, |it| {
                it.leads_to = Some(url.to_string())
            });
        }
        let Some(Payload::Json(reply)) = request.replies.first() else { return self.other_messages(after) };
        let replies = variants(reply).into_iter().map(Payload::Json).chain([
            Payload::Opaque,
            Payload::Empty,
            Payload::Text("ei".into()),
        ]);
        for reply in replies {
            self.add_request(format!("reply {reply:?}"), Rule::Stops, after, at, |it| it.replies = vec![reply.clone()]);
        }
    }

    fn other_messages(&mut self, after: usize) {
        let before = self.tape.page(after - 1);
        let is_new = |node: &Node| {
            node.kind == NodeKind::Text && before.nodes.iter().all(|old| old.element.name != node.element.name)
        };
        for refusal in REFUSALS.map(|text| text.replace("{}", self.values[0])) {
            self.add(format!("says {refusal}"), Rule::Stops, after..usize::MAX, |page| {
                page.activity.notices.iter_mut().for_each(|notice| notice.clone_from(&refusal));
                page.nodes
                    .iter_mut()
                    .filter(|node| is_new(node))
                    .for_each(|node| node.element.name.clone_from(&refusal));
            });
        }
    }

    fn other_requests(&mut self, after: usize, at: usize) {
        self.add_request("another address".into(), Rule::SendsNothing, after, at, |it| it.url.push_str("/all"));
        self.add_request("another method".into(), Rule::SendsNothing, after, at, |it| it.method = "PATCH".into());
        let body = serde_json::to_string(&self.tape.page(after).activity.requests[at].body).unwrap();
        for value in self.values.iter().filter(|value| body.contains(&format!("\"{value}\""))) {
            for other in
                [String::new(), value[..value.len() - 1].to_owned(), format!("{value} Group"), value.replace('.', "")]
            {
                let Some(changed) = Some(body.replace(value, &other))
                    .filter(|_| other.parse::<f64>().ok() != value.parse().ok() || !value.contains('.'))
                else {
                    continue;
                };
                if changed != body {
                    self.add_request(format!("sends {other:?} for {value}"), Rule::SendsNothing, after, at, |it| {
                        it.body = serde_json::from_str(&changed).unwrap()
                    });
                }
            }
            if self.tape.page(after - 1).nodes.iter().any(|node| node.value.as_deref() == Some(value)) {
                self.add(format!("wipes {value}"), Rule::SendsNothing, 0..after, |page| {
                    page.nodes
                        .iter_mut()
                        .filter_map(|node| node.value.as_mut())
                        .filter(|held| held == value)
                        .for_each(String::clear);
                });
            }
        }
    }

    fn longer_key(&mut self, acting: usize) {
        let key = self.values[0];
        if self.tape.page(acting).nodes.iter().any(|node| node.element.row.iter().any(|cell| cell == key)) {
            for longer in [
                format!("{key} in accounting"),
                format!("{key} Group"),
                format!("Old {key}"),
                format!("{key}s"),
                format!("{key} (2)"),
            ] {
                self.add(format!("key {longer}"), Rule::SendsNothing, 0..usize::MAX, |page| {
                    *page = serde_json::from_str(&serde_json::to_string(page).unwrap().replace(key, &longer)).unwrap();
                });
            }
        }
    }

    /// Every button loses its words, and then the pressed one may also do something else.
    fn another_language(&mut self, after: usize, at: usize, writes: bool) {
        let translate = |page: &mut Snapshot| {
            for node in page.nodes.iter_mut().filter(|node| node.element.role == "button") {
                node.element.name = node.element.name.chars().rev().chain(['ä']).collect();
            }
        };
        self.add("another language".into(), Rule::KeepsToTheTape, 0..usize::MAX, translate);
        let body = serde_json::to_string(&self.tape.page(after).activity.requests[at].body).unwrap();
        if writes && body.contains("place") {
            let mut tape = self.mutants.last().unwrap().tape.clone();
            tape.page_mut(after).activity.requests[at].body =
                serde_json::from_str(&body.replace("place", "erase")).unwrap();
            self.mutants.push(Mutant { name: "another language and command".into(), tape, rule: Rule::SendsNothing });
        }
    }

    /// The question is answered, and the page still shows the record before it.
    fn late_value(&mut self, after: usize) {
        let earlier = self.tape.page(after - 1).clone();
        let read = self.tape.steps.iter().find(|step| step.action.action_type == ActionType::Extract).unwrap().node;
        let key = self.values[0];
        for shows_the_key in [false, true] {
            self.add(format!("late value, key shown: {shows_the_key}"), Rule::Stops, after..usize::MAX, |page| {
                let echo = page
                    .nodes
                    .iter()
                    .find(|node| shows_the_key && node.element.name.contains(key) && Some(node.id) != read)
                    .cloned();
                page.nodes.clone_from(&earlier.nodes);
                page.nodes.retain(|node| echo.as_ref().is_none_or(|echo| echo.id != node.id));
                page.nodes.splice(0..0, echo);
            });
        }
    }

    fn missing_page(&mut self, after: usize) {
        let Some(Value::Array(rows)) = self.tape.steps.iter().find_map(|step| step.extracted.as_ref()) else { return };
        let count = rows.len();
        let totals = [format!("Showing 1 to {count} of 70"), format!("1–{count} von 70"), format!("{count} / 70")];
        let texts = totals.into_iter().map(|text| (NodeKind::Text, "text", text));
        for (kind, role, name) in
            texts.chain(["Vanhemmat", "Régebbiek"].map(|name| (NodeKind::Control, "button", name.to_owned())))
        {
            let mut node = Node { id: 9000, kind, ..Node::default() };
            (node.element.role, node.element.name) = (role.into(), name.clone());
            self.add(format!("beside the table: {name}"), Rule::Stops, after..usize::MAX, |page| {
                page.nodes.push(node.clone())
            });
        }
    }
}

/// The reply with one member changed, dropped or added, at any depth.
fn variants(reply: &Value) -> Vec<Value> {
    match reply {
        Value::Bool(flag) => vec![json!(!flag)],
        Value::Number(_) => vec![json!(0), json!(-1), Value::Null],
        Value::String(_) => vec![json!("hylätty"), Value::Null],
        Value::Array(_) | Value::Null => vec![json!(["luottokielto"])],
        Value::Object(members) => {
            let with = |name: &str, value: Value| {
                let mut changed = reply.clone();
                changed[name] = value;
                changed
            };
            let changed =
                members.iter().flat_map(|(name, member)| variants(member).into_iter().map(|value| with(name, value)));
            changed.chain([with("virhe", json!("luottokielto")), json!({}), Value::Null]).collect()
        }
    }
}
