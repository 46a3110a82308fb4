//! Reads a step's effects and its witness off the pages and the traffic around it.

use std::collections::HashSet;

use chrono::NaiveDate;
use itertools::Itertools;

use super::generalizer::{Generalizer, has_parameter, is_weak};
use super::{announcements, traffic};
use crate::extraction::Surroundings;
use crate::format::template::{self, Pattern, WILDCARD, format};
use crate::format::tokens::tokens;
use crate::format::{Action, ActionType, Condition, Role, Values};
use crate::lexicon::{self, List, Meaning, Voice};
use crate::page::{Activity, Family, Node, NodeId, NodeKind, NodeState, Page, Snapshot};
use crate::proof::{
    self, Change, Entry, Exchange, Expectation, ExpectedDialog, Extent, StatedValue, Witness, heading_of,
};

/// The most texts of one kind that an expectation keeps.
const TEXTS_KEPT: usize = 12;
/// How many new texts are read for echoes and messages.
const TEXTS_READ: usize = 2000;
/// Fewer rows equal some number beside their table by chance.
const FEWEST_COUNTED_ROWS: usize = 3;

/// One step, as a demonstration or a verified run showed it.
pub struct Observed<'a> {
    pub action: &'a Action,
    /// Its element, in `before`.
    pub node: Option<&'a Node>,
    pub before: &'a Snapshot,
    pub after: &'a Snapshot,
    /// Up to the next action.
    pub traffic: &'a Activity,
    pub sequel: Sequel,
    /// The values that the page has been given, but for the login's.
    pub values: &'a Values,
    /// What earlier steps, and this one, put in fields.
    pub entered: &'a [Entry],
    /// The page before a value last chose or filled anything.
    pub before_choosing: Option<&'a Snapshot>,
    /// Dates of the task that are no parameters.
    pub fixed_dates: &'a [NaiveDate],
}

/// What the run went on to do with the page that a step left.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Sequel {
    #[default]
    Nothing,
    /// It read from it, or picked a row or an option that the step had brought.
    Reads,
    /// It used some other element that the step had brought.
    UsesNew,
    Other,
}

impl Sequel {
    /// `before` is the page before the earlier step; `node` is the later one's element.
    pub fn of(before: &Snapshot, next: ActionType, node: Option<&Node>) -> Self {
        let new = node.filter(|node| before.node(node.id).is_none_or(|was| was.element.row != node.element.row));
        match new {
            _ if next == ActionType::Finish => Self::Nothing,
            _ if next.is(Role::Reads) => Self::Reads,
            Some(node) if next.picks() && (node.row_id.is_some() || node.element.role == "option") => Self::Reads,
            Some(_) => Self::UsesNew,
            None => Self::Other,
        }
    }
}

/// `None` for a step that only checks or ends.
pub fn learn(observed: &Observed, generalizer: &Generalizer) -> Option<Expectation> {
    let Observed { action, before, after, .. } = *observed;
    match action.action_type.traits().role {
        Role::Checks | Role::Ends | Role::Steers => return None,
        Role::Reads => {
            let outside_rows = before.shown().filter(|node| node.row_id.is_none() && !node.is(NodeState::Covered));
            return Some(Expectation {
                echoes: echoes(outside_rows, generalizer),
                states: [stated(before, generalizer), stated_in_fields(observed, generalizer)].concat(),
                witness: before.activity.is_complete.then(|| of_a_reading(observed, generalizer)),
                ..Expectation::default()
            });
        }
        Role::Navigates | Role::Reveals | Role::Enters | Role::Commands => {}
    }
    let change = Change::between(before, after);
    let mut expectation = match &after.dialog {
        Some(dialog) => {
            let message = announcements::question(&dialog.message, observed.node, observed, generalizer);
            Expectation {
                dialog: Some(ExpectedDialog { kind: dialog.kind.clone(), message }),
                ..Expectation::default()
            }
        }
        None => on_the_page(observed, &change, generalizer),
    };
    if observed.traffic.is_complete {
        witness(&mut expectation, observed, &change, generalizer);
    } else {
        let requests = &observed.traffic.requests;
        expectation.writes = requests.iter().any(|request| !request.is_safe() && !request.has_failed());
        expectation.has_failing_request = requests.iter().any(|request| request.has_failed());
        expectation.confirms = !announcements::reports(&change).is_empty();
        expectation.leaves_form = expectation.writes && change.leaves_the_form();
    }
    Some(expectation)
}

fn on_the_page(observed: &Observed, change: &Change, generalizer: &Generalizer) -> Expectation {
    let action = observed.action;
    let usual =
        lexicon::spoken(&change.appeared).take(TEXTS_READ).filter(|message| lexicon::trouble_in(message).is_some());
    let updated = change.labelled_values().filter(|(was, is)| was.element.name != is.element.name);
    let common = Expectation {
        updates: kept(updated.map(|(_, value)| generalizer.caption(&value.element.label))),
        usual_messages: kept(usual.map(|message| generalizer.text(&message.element.name))),
        downloads: !observed.traffic.downloads.is_empty(),
        ..Expectation::default()
    };
    let focuses_a_field = action.action_type != ActionType::Press
        && action.elements.first().is_some_and(|fingerprint| fingerprint.family() == Family::Field);
    if action.action_type == ActionType::Navigate {
        return Expectation { echoes: echoes(change.appeared.iter().copied(), generalizer), ..common };
    }
    if action.action_type.is(Role::Commands) && !focuses_a_field {
        return Expectation {
            changes: change.extent(),
            echoes: echoes(change.appeared.iter().copied(), generalizer),
            removes: removed_rows(change, generalizer),
            ends_checked: end_state(action, change),
            opens_overlay: change.new_overlay().is_some(),
            lands_on: landing(action, change, generalizer),
            ..common
        };
    }
    // The browser reads an entered value back, so only whether the page reacted is kept, for a replay to wait on.
    let is_quiet =
        change.appeared.is_empty() && observed.traffic.caused().next().is_none() && !change.offers_other_options();
    Expectation { changes: if is_quiet { Extent::Nothing } else { Extent::Content }, ..common }
}

fn witness(expectation: &mut Expectation, observed: &Observed, change: &Change, generalizer: &Generalizer) {
    let action = observed.action;
    let (requests, background) = traffic::exchanges(observed, generalizer);
    let mut witness =
        Witness { requests, background, download: observed.traffic.contents.first().copied(), ..Witness::default() };
    // What a login sends is the portal's business, and may hold a secret in a form that no one can recognize.
    if action.only_if == Some(Condition::SignedOut) {
        let posts = witness.requests.drain(..).filter(|exchange| !exchange.is_safe());
        let background = witness.background.drain(..).chain(posts.map(Exchange::into_background));
        witness.background =
            background.map(|exchange| Exchange { constants: Vec::new(), deeds: Vec::new(), ..exchange }).collect();
        return expectation.witness = Some(witness);
    }
    let has_dialog = observed.after.dialog.is_some();
    expectation.writes = action.only_if.is_none() && writes(observed, &witness.requests, expectation, change);
    let general = |texts: Vec<&str>| {
        texts.into_iter().filter_map(|text| announcements::message(text, observed, generalizer)).collect_vec()
    };
    if expectation.writes {
        traffic::mark_keys(&mut witness.requests);
        if !has_dialog {
            witness.announces = announcements::of_a_write(observed, change, generalizer);
            witness.messages = change.is_small().then(|| change.messages().count() as u32);
            let mut texts = change.notices();
            if change.is_small() {
                texts.extend(change.messages().map(|node| node.element.name.as_str()));
            }
            let others = general(texts);
            expectation.usual_messages = kept(
                expectation.usual_messages.drain(..).chain(others).filter(|text| !witness.announces.contains(text)),
            );
        }
    } else if action.action_type.is(Role::Commands)
        && action.only_if.is_none()
        && witness.requests.is_empty()
        && observed.sequel != Sequel::Reads
    {
        // An application that keeps its data in the browser has only its own word to show for it.
        let is_last = observed.sequel == Sequel::Nothing;
        witness.announces = general(if is_last { announcements::notices(change) } else { Vec::new() });
        if witness.announces.is_empty() {
            witness.announces = general(announcements::reports(change));
        }
        if witness.announces.is_empty() && is_last && change.appeared.len() == 1 {
            witness.announces = general(announcements::lone_message(change).into_iter().collect());
        }
    }
    let submits = expectation.writes
        || [Sequel::Nothing, Sequel::Reads].contains(&observed.sequel)
        || witness.requests.iter().any(|exchange| !exchange.carries.is_empty());
    if action.action_type.is(Role::Commands) && submits {
        witness.keeps = observed
            .entered
            .iter()
            .filter(|entry| entry.is_held_in(observed.before) == Some(true))
            .map(|entry| entry.step)
            .unique()
            .collect();
        expectation.states = stated_in_fields(observed, generalizer);
        if expectation.writes {
            expectation.states.extend(stated(observed.before, generalizer));
        }
        let asked = observed.node.and_then(|node| Page::new(observed.before).question_around(node));
        witness.asks = asked.map(|text| announcements::question(&text, None, observed, generalizer));
    }
    if let Some(node) = observed.node {
        (witness.gains, witness.loses) = switched(node, observed, generalizer);
        let list =
            Page::new(observed.before).regions_of(node).find_map(|region| Surroundings::of(observed.before, region.id));
        witness.beside = match list {
            Some(list) if node.row_id.is_some() => controls_beside(&list, generalizer),
            _ => Vec::new(),
        };
    }
    // Only a write's answer is compared member by member.
    if !expectation.writes {
        for exchange in &mut witness.requests {
            exchange.answer.reply.retain(|member| member.path.matches('.').count() <= 1);
            exchange.answer.reply.iter_mut().for_each(|member| member.text = None);
        }
    }
    expectation.witness = Some(witness);
}

/// In doubt it is a write. A lexicon may add to the doubt, and never takes from it.
/// Tests: `a_link_that_writes_is_never_followed_twice`, `a_lookup_by_post_is_no_write`.
fn writes(observed: &Observed, requests: &[Exchange], expectation: &Expectation, change: &Change) -> bool {
    let action = observed.action;
    let is_reported = !announcements::reports(change).is_empty();
    let is_announced = is_reported || (observed.sequel != Sequel::Reads && !announcements::notices(change).is_empty());
    let is_confirmed = action.action_type == ActionType::Dialog && action.text() == "accept";
    let unsafe_ones = requests.iter().filter(|exchange| !exchange.is_safe()).collect_vec();
    if unsafe_ones.is_empty() {
        let asks = requests.first().is_some_and(|first| {
            first.carries.iter().any(|field| {
                observed
                    .entered
                    .iter()
                    .any(|entry| entry.parameters.iter().any(|name| field.value.contains(name.as_str())))
            })
        });
        // A last click that brings only a message is a sign of a write, since a lookup would go on to read something.
        let ends_on_a_message = observed.sequel == Sequel::Nothing
            && observed.node.is_some_and(|node| node.element.role == "button")
            && announcements::lone_message(change).is_some();
        let shows_a_change = is_reported
            || ends_on_a_message
            || (!asks && (is_announced || is_confirmed || !expectation.removes.is_empty()));
        return action.action_type.is(Role::Commands)
            && !requests.is_empty()
            && !expectation.downloads
            && shows_a_change;
    }
    let says_so = observed.node.filter(|node| {
        node.element.family() == Family::Command
            && observed.action.elements.iter().all(|fingerprint| !has_parameter(&fingerprint.name))
    });
    let says_so =
        says_so.is_some_and(|node| Meaning::of(&node.element.name, Voice::Command).says_any(List::WritingVerbs));
    let may_only_ask =
        unsafe_ones.iter().all(|exchange| ["POST", crate::page::SOCKET].contains(&exchange.method.as_str()));
    let brings_data = unsafe_ones.iter().any(|exchange| traffic::lists_data(&exchange.answer));
    let is_entry = action.action_type.is(Role::Enters);
    // Nobody confirms a question, or attaches a file to one. Test: `a_filing_whose_receipt_is_read_is_a_write`.
    let sends_a_file = observed
        .entered
        .iter()
        .any(|entry| entry.action_type == ActionType::Upload && entry.is_held_in(observed.before) == Some(true));
    let is_an_operation = says_so || is_confirmed || (sends_a_file && action.action_type.is(Role::Commands));
    let is_used = match observed.sequel {
        Sequel::Reads => true,
        Sequel::UsesNew => brings_data,
        Sequel::Other => brings_data && is_entry,
        Sequel::Nothing => false,
    };
    !action.action_type.is(Role::Navigates)
        && (!may_only_ask || !is_used || is_an_operation || (is_announced && !is_entry) || is_reported)
}

/// Fields that no step typed in, but that hold a value of the task: after a click in a calendar or on a suggestion, or
/// in the form of the record that was searched for. Test: `a_record_that_opens_as_a_form_must_be_the_one_asked_for`.
fn stated_in_fields(observed: &Observed, generalizer: &Generalizer) -> Vec<StatedValue> {
    let (page, entered) = (observed.before, observed.entered);
    let is_entered =
        |node: &Node| entered.iter().any(|entry| page.counterpart(&entry.node).is_some_and(|own| own.id == node.id));
    let mut keys = HashSet::new();
    let mut says_something = |parameter: &str| {
        let entries =
            entered.iter().filter(|entry| entry.parameters.iter().any(|name| name == parameter)).collect_vec();
        // Beside the field that took the value, another may only derive its own from it, as a slug does from a title.
        let is_derived = entries.iter().any(|entry| entry.is_held_in(page) == Some(true));
        // A record's first field with the key names it. A later one may be equal in this record alone.
        entries.is_empty() || (!is_derived && keys.insert(parameter.to_owned()))
    };
    let fields = page.shown().filter(|node| node.element.family() == Family::Field && !is_entered(node));
    let stated = fields.filter_map(|field| {
        let shown = field.value.as_deref().filter(|shown| !is_weak(&tokens(shown)))?;
        let slot = Some(generalizer.text(shown)).filter(|general| {
            template::only_slot(general)
                .is_some_and(|slot| observed.values.contains_key(slot.name) && says_something(slot.name))
        });
        let is_fixed = format::date_readings(shown).iter().any(|(_, date)| observed.fixed_dates.contains(date));
        let value = slot.or_else(|| is_fixed.then(|| shown.to_owned()))?;
        Some(StatedValue { label: generalizer.caption(field.element.caption()), value, in_field: true })
    });
    stated.filter(|stated| !stated.label.contains("{{")).unique().take(TEXTS_KEPT).collect()
}

/// The classes that a click gave an element and took from it, where nothing else says whether it is on.
fn switched(node: &Node, observed: &Observed, generalizer: &Generalizer) -> (Vec<String>, Vec<String>) {
    let is_plain = observed.action.action_type == ActionType::Click
        && !node.element.family().takes_entries()
        && node.element.destination().is_none();
    let now = observed
        .after
        .node(node.id)
        .filter(|now| is_plain && now.element.name == node.element.name && !now.is(NodeState::Disabled));
    let only_in = |one: &Node, other: &Node| {
        let classes = one.element.classes().filter(|class| !other.element.classes().contains(class));
        classes.filter(|class| generalizer.markup(class) == *class).map(str::to_owned).collect()
    };
    now.map(|now| (only_in(now, node), only_in(node, now))).unwrap_or_default()
}

fn of_a_reading(observed: &Observed, generalizer: &Generalizer) -> Witness {
    let (page, Some(node)) = (observed.before, observed.node) else { return Witness::default() };
    let is_fresh = observed.before_choosing.is_some_and(|earlier| proof::has_changed(node, page, earlier));
    let source = proof::members_holding(node, page)
        .into_iter()
        .exactly_one()
        .ok()
        .filter(|path| generalizer.markup(path) == *path);
    let mut witness = Witness { is_fresh, source, ..Witness::default() };
    if let Some(table) = Surroundings::of(page, node.id) {
        let rows = Page::new(page)
            .within(node.id)
            .filter(|cell| cell.element.role != "columnheader")
            .filter_map(|cell| cell.row_id)
            .unique()
            .count();
        let total = table.lone_numbers().find(|(_, number)| *number == rows && rows >= FEWEST_COUNTED_ROWS);
        witness.total = total.and_then(|(text, _)| announcements::message(text, observed, generalizer));
        witness.beside = controls_beside(&table, generalizer);
    }
    witness
}

fn controls_beside(table: &Surroundings, generalizer: &Generalizer) -> Vec<String> {
    table.near_controls().map(|control| generalizer.caption(&control.element.name)).unique().collect()
}

/// For each parameter, the shortest text that shows it.
fn echoes<'a>(nodes: impl Iterator<Item = &'a Node>, generalizer: &Generalizer) -> Vec<String> {
    let offers_a_choice =
        |node: &Node| node.kind == NodeKind::Control && !matches!(node.element.role.as_str(), "link" | "clickable");
    let texts =
        nodes.filter(|node| !offers_a_choice(node)).take(TEXTS_READ).map(|node| generalizer.text(&node.element.name));
    let mut seen = Vec::new();
    let adds_a_parameter = |text: &String| {
        let known = seen.len();
        seen = seen.drain(..).chain(parameters_in(text)).unique().collect();
        seen.len() > known
    };
    kept(texts.sorted_by_key(String::len).filter(adds_a_parameter))
}

fn stated(page: &Snapshot, generalizer: &Generalizer) -> Vec<StatedValue> {
    let values = page.shown().filter_map(|node| Some((heading_of(node)?, node))).take(TEXTS_READ);
    let stated = values.filter_map(|(label, node)| {
        let value = generalizer.text(&node.element.name);
        let is_parameter = parameters_in(&value).next().is_some() && !value.contains(WILDCARD);
        is_parameter.then(|| StatedValue { label: generalizer.caption(label), value, in_field: false })
    });
    stated.filter(|stated| !stated.label.contains("{{")).unique().take(TEXTS_KEPT).collect()
}

/// Parameters that named a row which is gone from a page that otherwise stayed.
fn removed_rows(change: &Change, generalizer: &Generalizer) -> Vec<String> {
    let brings_controls =
        change.appeared.iter().filter(|node| node.kind == NodeKind::Control && node.row_id.is_none()).count() > 2;
    if !change.is_same_place() || brings_controls {
        return Vec::new();
    }
    let reverse = Change::between(change.after, change.before);
    let in_rows = |nodes: &[&Node]| {
        let cells = nodes.iter().filter(|node| node.row_id.is_some()).take(TEXTS_READ);
        cells
            .map(|node| generalizer.text(&node.element.name))
            .filter(|text| parameters_in(text).next().is_some())
            .collect_vec()
    };
    // A row that was only reworded, or that is one of many to go, was not removed.
    let rows = |page: &Snapshot| page.nodes.iter().filter_map(|node| node.row_id).unique().count();
    let reworded = in_rows(&change.appeared).iter().flat_map(|text| parameters_in(text)).collect_vec();
    let gone =
        in_rows(&reverse.appeared).into_iter().filter(|text| !parameters_in(text).any(|name| reworded.contains(&name)));
    let is_editing = change
        .after
        .shown()
        .any(|node| node.is(NodeState::Focused) && node.row_id.is_some() && node.element.family() == Family::Field);
    if is_editing || rows(change.before) > rows(change.after) + 2 { Vec::new() } else { kept(gone) }
}

fn end_state(action: &Action, change: &Change) -> Option<bool> {
    if action.action_type != ActionType::Click {
        return None;
    }
    let fingerprint = action.elements.first()?;
    let name = Pattern::new(&fingerprint.name, &Values::new());
    let checked = |page: &Snapshot| {
        page.nodes.iter().filter(|node| node.is(NodeState::Checked)).map(|node| node.id).collect::<HashSet<_>>()
    };
    let (before, after) = (checked(change.before), checked(change.after));
    let is_target = |id: &&NodeId| {
        let node = change.after.node(**id).and(change.before.node(**id));
        node.is_some_and(|node| node.element.role == fingerprint.role && name.matches(&node.element.name))
    };
    let flipped = before.symmetric_difference(&after).filter(is_target).map(|id| after.contains(id));
    // Checking one radio button unchecks another that may match too, so the checked one counts.
    if fingerprint.role == "radio" { flipped.max() } else { flipped.exactly_one().ok() }
}

fn landing(action: &Action, change: &Change, generalizer: &Generalizer) -> Option<String> {
    let signs_in = action.only_if == Some(Condition::SignedOut) || change.before.asks_for_password();
    if !signs_in || change.is_same_place() {
        return None;
    }
    let url = url::Url::parse(&change.after.url).ok()?;
    let route = url.fragment().filter(|route| route.starts_with('/')).map(|route| format!("#{route}"));
    Some(generalizer.url(&format!("{}{}", url.path(), route.unwrap_or_default())))
        .filter(|path| !path.contains(WILDCARD))
}

fn parameters_in(text: &str) -> impl Iterator<Item = String> {
    template::slots(text).into_iter().filter(|slot| !slot.is_wildcard()).map(|slot| slot.name.to_owned())
}

fn kept(texts: impl Iterator<Item = String>) -> Vec<String> {
    texts
        .filter(|text| !Pattern::new(text, &Values::new()).is_open() || parameters_in(text).next().is_some())
        .unique()
        .take(TEXTS_KEPT)
        .collect()
}
