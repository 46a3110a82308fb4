//! Finds a step's element: by its fingerprints where it has any, else by its selectors.

use itertools::Itertools;

use crate::format::template::{self, Place};
use crate::format::{Action, ActionType, Values};
use crate::lexicon::{Meaning, Voice};
use crate::matching::{self, Found, Miss, MissKind, Wanted};
use crate::page::{Element, Family, NodeId, Snapshot};
use crate::proof::Certainty;
use crate::replay::plan::Cursor;
use crate::replay::state::State;

/// How many steps that always run are looked ahead to, since one decision may pass over others.
const STEPS_AHEAD: usize = 2;
const MOST_STEPS_AHEAD: usize = 24;

/// The selectors to resolve in the next snapshot.
pub fn selectors(state: &State, postponed: &[usize]) -> Vec<String> {
    let (mut cursors, mut cursor, mut certain) = (Vec::new(), state.progress.cursor, 0);
    while certain < STEPS_AHEAD
        && cursors.len() < MOST_STEPS_AHEAD
        && let Some(action) = state.plan.actions.get(cursor.step)
    {
        cursors.push(cursor);
        if state.plan.starts_rows(cursor.step) {
            cursors.push(state.plan.first_runnable(state.plan.after_loop(cursor.step)));
        }
        certain += usize::from(action.only_if.is_none());
        cursor = state.plan.first_runnable(state.plan.after(cursor));
    }
    let login = state.login_steps();
    let conditional = (login.start..login.end + usize::from(!login.is_empty())).chain(postponed.iter().copied());
    let mut selectors = Vec::new();
    for cursor in cursors.into_iter().chain(conditional.map(Cursor::at)) {
        let Some(action) = state.plan.actions.get(cursor.step) else { continue };
        let values = state.values_at(cursor);
        // A container or a part of a text is listed only when a selector asks for it.
        let is_listed =
            |fingerprint: &Element| fingerprint.family() != Family::Text && !action.action_type.is_passive();
        if action.elements.is_empty() || !action.elements.iter().all(is_listed) {
            selectors.extend(filled_targets(action, &values).map(|(_, selector)| selector));
        }
        selectors.extend(drop_selector(action, &values));
    }
    selectors.into_iter().unique().collect()
}

pub fn wanted<'a>(state: &'a State, action: &'a Action, values: &'a Values) -> Wanted<'a> {
    // The gate stops whatever else a wrong guess sends, but it cannot stop what a page does in its own storage.
    let own_field = action.elements.first().map_or("", |fingerprint| fingerprint.attribute("name"));
    let is_provable = action.witness().is_some_and(|witness| match action.may_write() {
        _ if action.action_type.fills() => is_sent_by_name(state, action),
        true => witness.distinguishes_commands(own_field),
        false => !witness.requests.is_empty(),
    });
    Wanted {
        rejected: &state.plan.rejected,
        is_provable,
        rewordings: &state.progress.rewordings,
        ..Wanted::new(&action.elements, action.matched_as(), values)
    }
}

/// Whether a write holds what this step enters under a name of its own, which the gate then demands.
fn is_sent_by_name(state: &State, entry: &Action) -> bool {
    let slot = template::only_slot(entry.text()).map(|slot| slot.name);
    let requests = state.plan.actions.iter().filter_map(Action::witness).flat_map(|witness| &witness.requests);
    let mut fields = requests.filter(|exchange| exchange.is_key).flat_map(|exchange| &exchange.carries);
    slot.is_some() && fields.any(|field| template::only_slot(&field.value).map(|own| own.name) == slot)
}

/// `None` for a step that needs no element.
pub fn locate(state: &State, cursor: Cursor, page: &Snapshot) -> Result<Option<Found>, Miss> {
    let action = &state.plan.actions[cursor.step];
    if action.elements.is_empty() && action.target.is_none() {
        return Ok(None);
    }
    let values = state.values_at(cursor);
    if !action.elements.is_empty() {
        let found = wanted(state, action, &values).find(page);
        return found.or_else(|miss| radio_instead(state, action, &values, page).ok_or(miss)).map(Some);
    }
    by_selectors(action, &values, |remembered, selector| {
        let node = matching::only_match(page, selector, action.action_type)?;
        matching::check_whole(remembered, &values, node, page).map(|()| Some(Found::named(node)))
    })
}

pub fn finds(state: &State, cursor: Cursor, page: &Snapshot) -> bool {
    cursor.step < state.plan.actions.len() && locate(state, cursor, page).is_ok_and(|found| found.is_some())
}

pub fn finds_surely(state: &State, step: usize, page: &Snapshot) -> bool {
    if step >= state.plan.actions.len() {
        return false;
    }
    let Ok(Some(found)) = locate(state, Cursor::at(step), page) else { return false };
    !found.healed && found.certainty == Certainty::Same
}

/// A select that has become a group of radio buttons under its old label.
fn radio_instead(state: &State, action: &Action, values: &Values, page: &Snapshot) -> Option<Found> {
    let fingerprint = action
        .elements
        .first()
        .filter(|fingerprint| action.action_type == ActionType::Select && fingerprint.row.is_empty())?;
    let radio = Element {
        role: "radio".into(),
        name: action.text().to_owned(),
        section: vec![fingerprint.name.clone()],
        ..Element::default()
    };
    let found = Wanted { rejected: &state.plan.rejected, ..Wanted::new(&[radio], ActionType::Check, values) }
        .find(page)
        .ok()?;
    let title = Meaning::of(page.node(found.node)?.element.section.last()?, Voice::Noun);
    title.likeness(&Meaning::of(&fingerprint.name, Voice::Noun)).is_close().then_some(Found {
        healed: true,
        certainty: Certainty::Close,
        ..found
    })
}

/// The step's element in every row that has one.
pub fn locate_in_rows(state: &State, cursor: Cursor, page: &Snapshot) -> Result<Vec<Found>, Miss> {
    let (action, values) = (&state.plan.actions[cursor.step], state.values_at(cursor));
    if !action.elements.is_empty() {
        return wanted(state, action, &values).find_in_rows(page);
    }
    by_selectors(action, &values, |_, selector| {
        let nodes = matching::usable_matches(page, selector, action.action_type)?;
        Ok(nodes.into_iter().map(|node| Found::named(node.id)).collect())
    })
}

pub fn locate_drop(state: &State, cursor: Cursor, page: &Snapshot) -> Result<Option<NodeId>, Miss> {
    let (action, values) = (&state.plan.actions[cursor.step], state.values_at(cursor));
    match (&action.drop_element, drop_selector(action, &values)) {
        (Some(fingerprint), _) => Wanted::new(std::slice::from_ref(fingerprint), ActionType::Drag, &values)
            .find(page)
            .map(|found| Some(found.node)),
        (None, Some(selector)) => matching::only_match(page, &selector, ActionType::Drag).map(Some),
        (None, None) => Ok(None),
    }
}

/// The first selector that works; else the most telling failure.
fn by_selectors<T>(
    action: &Action,
    values: &Values,
    try_one: impl Fn(&str, &str) -> Result<T, Miss>,
) -> Result<T, Miss> {
    let mut failure = Miss::new(MissKind::Absent, Vec::new());
    // A selector that holds a parameter says which element is meant; one that does not only says where it once was.
    let is_bound = |selector: &str| !template::slots(selector).is_empty();
    let has_bound = action.selectors().any(|selector| is_bound(selector));
    for (remembered, selector) in
        filled_targets(action, values).filter(|(remembered, _)| !has_bound || is_bound(remembered))
    {
        match try_one(remembered, &selector) {
            Ok(found) => return Ok(found),
            Err(miss) if miss.kind == MissKind::Covered => return Err(miss),
            Err(miss) if failure.candidates.is_empty() => failure = miss,
            Err(_) => {}
        }
    }
    Err(failure)
}

pub fn filled_targets<'a>(action: &'a Action, values: &'a Values) -> impl Iterator<Item = (&'a str, String)> {
    action
        .selectors()
        .filter_map(|target| Some((target.as_str(), template::fill(target, values, Place::Selector).ok()?)))
}

fn drop_selector(action: &Action, values: &Values) -> Option<String> {
    (action.action_type == ActionType::Drag).then(|| template::fill(action.text(), values, Place::Selector).ok())?
}
