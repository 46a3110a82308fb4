//! Finds a step's element: by its looks where it has any, else by its selectors.

use itertools::Itertools;

use super::Replay;
use super::course::Cursor;
use crate::workflow::lexicon::{Meaning, Voice};
use crate::workflow::matching::{self, Found, Miss, MissKind, Wanted};
use crate::workflow::proof::Certainty;
use crate::workflow::template::{self, Place};
use crate::workflow::{Action, ActionType, Element, Family, NodeId, Snapshot, Values};

/// How many steps that always run are looked ahead to, since one decision may pass over others.
const STEPS_AHEAD: usize = 2;
const MOST_STEPS_AHEAD: usize = 24;

impl Replay {
    /// The selectors to resolve in the next snapshot.
    pub fn selectors(&self) -> Vec<String> {
        let (mut cursors, mut cursor, mut certain) = (Vec::new(), self.progress.cursor, 0);
        while let Some(action) =
            self.course.actions.get(cursor.step).filter(|_| certain < STEPS_AHEAD && cursors.len() < MOST_STEPS_AHEAD)
        {
            cursors.push(cursor);
            if self.course.starts_rows(cursor.step) {
                cursors.push(self.course.first_runnable(self.course.after_loop(cursor.step)));
            }
            certain += usize::from(action.only_if.is_none());
            cursor = self.course.first_runnable(self.course.after(cursor));
        }
        let login = self.login();
        let conditional =
            (login.start..login.end + usize::from(!login.is_empty())).chain(self.progress.postponed.iter().copied());
        let cursors = cursors.into_iter().chain(conditional.map(Cursor::at));
        let selectors = cursors.filter_map(|cursor| {
            let action = self.course.actions.get(cursor.step)?;
            let values = self.values_at(cursor);
            // A container or a part of a text is listed only when a selector asks for it.
            let is_listed = |look: &Element| look.family() != Family::Text && !action.action_type.is_passive();
            let asks = action.elements.is_empty() || !action.elements.iter().all(is_listed);
            let targets = filled_targets(action, &values).filter(|_| asks).map(|(_, selector)| selector);
            Some(targets.chain(drop_selector(action, &values)).collect_vec())
        });
        selectors.flatten().unique().collect()
    }

    pub(super) fn wanted<'a>(&'a self, action: &'a Action, values: &'a Values) -> Wanted<'a> {
        // The gate stops whatever else a wrong guess sends, but it cannot stop what a page does in its own storage.
        let own_field = action.elements.first().map_or("", |look| look.attribute("name"));
        let is_provable = action.witness().is_some_and(|witness| match action.may_write() {
            _ if action.action_type.fills() => self.is_sent_by_name(action),
            true => witness.tells_commands_apart(own_field),
            false => !witness.requests.is_empty(),
        });
        Wanted {
            rejected: &self.rejected,
            is_provable,
            rewordings: &self.progress.rewordings,
            ..Wanted::new(&action.elements, action.matched_as(), values)
        }
    }

    /// Whether a write holds what this step enters under a name of its own, which the gate then demands.
    fn is_sent_by_name(&self, entry: &Action) -> bool {
        let slot = template::only_slot(entry.text()).map(|slot| slot.name);
        let requests = self.course.actions.iter().filter_map(Action::witness).flat_map(|witness| &witness.requests);
        let mut fields = requests.filter(|exchange| exchange.is_key).flat_map(|exchange| &exchange.carries);
        slot.is_some() && fields.any(|field| template::only_slot(&field.value).map(|own| own.name) == slot)
    }

    /// `None` for a step that needs no element.
    pub(super) fn locate(&self, cursor: Cursor, page: &Snapshot) -> Result<Option<Found>, Miss> {
        let action = &self.course.actions[cursor.step];
        if action.elements.is_empty() && action.target.is_none() {
            return Ok(None);
        }
        let values = self.values_at(cursor);
        if !action.elements.is_empty() {
            let found = self.wanted(action, &values).find(page);
            return found.or_else(|miss| self.radio_instead(action, &values, page).ok_or(miss)).map(Some);
        }
        by_selectors(action, &values, |remembered, selector| {
            let node = matching::only_match(page, selector, action.action_type)?;
            matching::check_whole(remembered, &values, node, page).map(|()| Some(Found::named(node)))
        })
    }

    /// A select that has become a group of radio buttons under its old label.
    fn radio_instead(&self, action: &Action, values: &Values, page: &Snapshot) -> Option<Found> {
        let look =
            action.elements.first().filter(|look| action.action_type == ActionType::Select && look.row.is_empty())?;
        let radio = Element {
            role: "radio".into(),
            name: action.text().to_owned(),
            section: vec![look.name.clone()],
            ..Element::default()
        };
        let found =
            Wanted { rejected: &self.rejected, ..Wanted::new(&[radio], ActionType::Check, values) }.find(page).ok()?;
        let title = Meaning::of(page.node(found.node)?.element.section.last()?, Voice::Noun);
        title.likeness(&Meaning::of(&look.name, Voice::Noun)).is_close().then_some(Found {
            healed: true,
            certainty: Certainty::Close,
            ..found
        })
    }

    /// The step's element in every row that has one.
    pub(super) fn locate_in_rows(&self, cursor: Cursor, page: &Snapshot) -> Result<Vec<Found>, Miss> {
        let (action, values) = (&self.course.actions[cursor.step], self.values_at(cursor));
        if !action.elements.is_empty() {
            return self.wanted(action, &values).find_in_rows(page);
        }
        by_selectors(action, &values, |_, selector| {
            let nodes = matching::usable_matches(page, selector, action.action_type)?;
            Ok(nodes.into_iter().map(|node| Found::named(node.id)).collect())
        })
    }

    pub(super) fn locate_drop(&self, cursor: Cursor, page: &Snapshot) -> Result<Option<NodeId>, Miss> {
        let (action, values) = (&self.course.actions[cursor.step], self.values_at(cursor));
        match (&action.drop_element, drop_selector(action, &values)) {
            (Some(look), _) => Wanted::new(std::slice::from_ref(look), ActionType::Drag, &values)
                .find(page)
                .map(|found| Some(found.node)),
            (None, Some(selector)) => matching::only_match(page, &selector, ActionType::Drag).map(Some),
            (None, None) => Ok(None),
        }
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

pub(super) fn filled_targets<'a>(action: &'a Action, values: &'a Values) -> impl Iterator<Item = (&'a str, String)> {
    action
        .selectors()
        .filter_map(|target| Some((target.as_str(), template::fill(target, values, Place::Selector).ok()?)))
}

fn drop_selector(action: &Action, values: &Values) -> Option<String> {
    (action.action_type == ActionType::Drag).then(|| template::fill(action.text(), values, Place::Selector).ok())?
}
