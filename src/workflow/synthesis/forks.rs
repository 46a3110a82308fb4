//! What told the cases apart on the page where they parted: an element that only some had, or a labelled value.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::branches::{Track, is_same_step};
use super::generalizer::has_parameter;
use super::page_data::has_digit;
use crate::format::template::{self, Pattern, WILDCARD};
use crate::format::tokens::tokens;
use crate::format::{Action, ActionType, Operator, Predicate, Values};
use crate::lexicon::List;
use crate::matching::{Found, Miss, MissKind, Wanted};
use crate::page::{Element, Family, NodeKind};
use crate::personal::{self, PersonalKind};
use crate::proof::{self, Certainty, Expectation, Witness};
use crate::text::fold;

/// A longer text is a note or a description.
const LONGEST_STATE: usize = 40;

pub(super) struct Arm {
    /// Without a condition, it is for whatever the others leave.
    pub head: Action,
    /// By their indexes.
    pub tracks: Vec<usize>,
}

/// A value's label, or its column and the slots that pick its row.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Heading {
    label: String,
    column: String,
    row: Vec<String>,
}

/// A heading under which the ways had different values, with each track's.
struct State {
    heading: Heading,
    values: Vec<String>,
}

/// The error completes "the runs part here, but".
pub(super) fn arms(tracks: &[Track]) -> Result<Vec<Arm>, String> {
    let ways = ways(tracks);
    let states = states(tracks, &ways);
    let best = states.iter().max_set_by_key(|state| evidence(state, tracks, &ways));
    let is_telling = best.first().is_some_and(|state| evidence(state, tracks, &ways)[..3].contains(&true));
    let is_about_a_record = |arms: &[Arm]| {
        arms[0].head.elements.iter().any(|fingerprint| fingerprint.row.iter().any(|cell| has_parameter(cell)))
    };
    match (by_presence(tracks, &ways), best.as_slice()) {
        // A button may come with one status and stay with a third, so a value is the stricter test.
        (Some(arms), [state]) if is_telling && (!is_about_a_record(&arms) || !state.heading.row.is_empty()) => {
            Ok(by_value(state))
        }
        (Some(arms), _) => Ok(arms),
        (None, [state]) => Ok(by_value(state)),
        (None, []) => Err("nothing on the page there tells them apart".to_owned()),
        (None, several) => Err(format!(
            "any of {} may be why; add a run in which only the deciding one differs",
            several.iter().map(|state| format!("\"{}{}\"", state.heading.label, state.heading.column)).join(", ")
        )),
    }
}

/// The tracks, grouped by their next step.
fn ways(tracks: &[Track]) -> Vec<Vec<usize>> {
    let mut ways: Vec<Vec<usize>> = Vec::new();
    for (index, track) in tracks.iter().enumerate() {
        let goes_alike = |way: &&mut Vec<usize>| match (tracks[way[0]].action(), track.action()) {
            (Some(one), Some(other)) => is_same_step(one, other),
            (one, other) => one.is_none() && other.is_none(),
        };
        match ways.iter_mut().find(goes_alike) {
            Some(way) => way.push(index),
            None => ways.push(vec![index]),
        }
    }
    ways
}

/// An arm for each first element that some ways' pages had and others lacked. Ways that shared a page share an arm.
fn by_presence(tracks: &[Track], ways: &[Vec<usize>]) -> Option<Vec<Arm>> {
    let (mut rest, mut arms) = (ways.to_vec(), Vec::new());
    loop {
        let signs = rest.iter().filter_map(|way| Some((way[0], sign_of(way, &rest, tracks)?)));
        // A record's own row is the surest sign. Otherwise the rarer, and then the longer way is the exception.
        let rank = |(track, (asking, having)): &(usize, (Action, Vec<Vec<usize>>))| {
            let is_keyed =
                asking.elements.iter().flat_map(|fingerprint| &fingerprint.row).any(|cell| has_parameter(cell));
            (is_keyed, Reverse(having.len()), tracks[*track].case.definition.actions.len())
        };
        let Some((_, (asking, having))) = signs.max_by_key(rank) else { break };
        rest.retain(|way| !having.contains(way));
        arms.push(Arm { head: asking, tracks: having.concat() });
    }
    arms.first()?;
    arms.push(Arm { head: Action::default(), tracks: rest.concat() });
    Some(arms)
}

/// A step that looks for a way's first element, with the ways whose pages had it, if some did not.
fn sign_of(way: &[usize], ways: &[Vec<usize>], tracks: &[Track]) -> Option<(Action, Vec<Vec<usize>>)> {
    let mut asking = asking_for(tracks[way[0]].action()?)?;
    // What would pass for the element on another way's page is recorded as a look-alike, so that it never does.
    for other in ways.iter().filter(|other| *other != way).flatten().map(|index| &tracks[*index]) {
        if let Some(guess) = find(&asking, other)?.ok().filter(|found| found.certainty != Certainty::Same) {
            let Element { role, name, tag, .. } = other.page()?.node(guess.node)?.element.clone();
            let is_wording = personal::is_interface_text(&name);
            asking.elements[0].unlike.extend(is_wording.then(|| Element { role, name, tag, ..Element::default() }));
        }
    }
    let mut having = Vec::new();
    for other in ways {
        let had_it = other.iter().map(|index| is_shown(&asking, &tracks[*index]));
        if had_it.dedup().exactly_one().ok()?? {
            having.push(other.clone());
        }
    }
    let distinguishes = having.len() < ways.len() && having.iter().any(|own| own == way);
    distinguishes.then_some((asking, having))
}

/// An `if` that asks whether a step's element is shown.
pub(super) fn asking_for(step: &Action) -> Option<Action> {
    // The controls that are known to be no way to more rows.
    let beside = step.witness().map(|witness| witness.beside.clone()).filter(|beside| !beside.is_empty());
    let witness = beside.map(|beside| Witness { beside, ..Witness::default() });
    Some(Action {
        elements: Some(step.elements.clone()).filter(|fingerprints| !fingerprints.is_empty())?,
        expect: witness.map(|witness| Expectation { witness: Some(witness), ..Expectation::default() }),
        condition: Some(Box::new(Predicate { operator: Operator::Shown, ..Predicate::default() })),
        ..Action::new(ActionType::If, None, None)
    })
}

fn find(step: &Action, track: &Track) -> Option<Result<Found, Miss>> {
    Some(Wanted::new(&step.elements, step.matched_as(), &track.case.values).find(track.page()?))
}

/// Whether the track's page may have the step's element.
pub(super) fn is_shown(step: &Action, track: &Track) -> Option<bool> {
    if step.elements.is_empty() {
        return None;
    }
    let found = find(step, track)?;
    Some(!found.is_err_and(|miss| matches!(miss.kind, MissKind::Absent | MissKind::RowAbsent)))
}

/// The word that the track's page has under the heading that a learned condition reads.
pub(super) fn state_read_by(head: &Action, track: &Track) -> Option<String> {
    let Element { label, column, row, .. } = head.elements.first()?.clone();
    stated_values(track).remove(&Heading { label, column, row })
}

fn states(tracks: &[Track], ways: &[Vec<usize>]) -> Vec<State> {
    let stated = tracks.iter().map(stated_values).collect_vec();
    let states = stated[0].keys().filter_map(|heading| {
        let values = stated.iter().map(|own| own.get(heading).cloned()).collect::<Option<_>>()?;
        Some(State { heading: heading.clone(), values })
    });
    let decides = |state: &State| {
        let mut of_ways = ways.iter().flat_map(|way| way.iter().map(|track| fold(&state.values[*track])).unique());
        of_ways.all_unique()
    };
    states.filter(decides).collect()
}

/// The words under each heading that the page has once. No number, name or parameter is a state.
fn stated_values(track: &Track) -> BTreeMap<Heading, String> {
    let values = &track.case.values;
    let slot_of = |text: &str| {
        let mut names = values.iter().filter(|(_, value)| fold(&value.texts().concat()) == fold(text));
        names.next().map(|(name, _)| template::slot(name, None))
    };
    let texts = track.page().into_iter().flat_map(|page| page.shown()).filter(|node| node.kind == NodeKind::Text);
    let stated = texts.filter_map(|node| {
        let (element, title) = (&node.element, proof::heading_of(node)?);
        let heading = match element.column.is_empty() {
            true => Heading { label: title.clone(), column: String::new(), row: Vec::new() },
            false => {
                let row = element.row.iter().filter_map(|cell| slot_of(cell)).collect_vec();
                Heading {
                    label: String::new(),
                    column: element.column.clone(),
                    row: Some(row).filter(|row| !row.is_empty())?,
                }
            }
        };
        (element.family() == Family::Text && !has_digit(title)).then_some((heading, &element.name))
    });
    let is_a_state = |text: &&String| {
        let is_a_name = personal::kind_of(text) == Some(PersonalKind::Name) && !is_in_task(text, track);
        (1..=LONGEST_STATE).contains(&text.len()) && !has_digit(text) && !is_a_name && personal::shaped(text).is_empty()
    };
    let single = stated.into_group_map().into_iter().filter_map(|(heading, texts)| {
        let text = texts.into_iter().exactly_one().ok().filter(is_a_state).filter(|text| !text.contains("{{"))?;
        // A value that the run entered says which record it is, and not what is to be done with it.
        let is_entered = |slot: String| {
            track.case.definition.parameters.iter().any(|it| it.required && slot == template::slot(&it.name, None))
        };
        (!slot_of(text).is_some_and(is_entered)).then(|| (heading, text.clone()))
    });
    single.collect()
}

fn is_in_task(text: &str, track: &Track) -> bool {
    !text.contains("{{") && Pattern::new(text, &Values::new()).occurs_in(track.case.task)
}

/// What speaks for a value being the reason, strongest first.
fn evidence(state: &State, tracks: &[Track], ways: &[Vec<usize>]) -> [bool; 4] {
    let title = format!("{}{}", state.heading.label, state.heading.column);
    let is_steady = |way: &Vec<usize>| way.iter().map(|track| fold(&state.values[*track])).all_equal();
    [
        state.values.iter().zip(tracks).any(|(value, track)| is_in_task(value, track)),
        ways.iter().any(|way| way.len() > 1) && ways.iter().all(is_steady),
        tokens(&title).iter().any(|word| List::VerdictKeys.has(&word.key)),
        state.values.iter().all(|value| personal::is_interface_text(value)),
    ]
}

fn by_value(State { heading, values }: &State) -> Vec<Arm> {
    let Heading { label, column, row } = heading.clone();
    let fingerprint = Element { role: "text".into(), name: WILDCARD.into(), label, column, row, ..Element::default() };
    let arm = |value: &String| {
        let condition = Some(Box::new(Predicate { right: Some(value.clone()), ..Predicate::default() }));
        let tracks = values.iter().positions(|other| fold(other) == fold(value)).collect();
        Arm { head: Action { elements: vec![fingerprint.clone()], condition, ..Action::default() }, tracks }
    };
    values.iter().unique_by(|value| fold(value)).map(arm).collect()
}
