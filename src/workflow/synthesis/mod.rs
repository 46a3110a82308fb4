//! From one demonstration to a workflow that works on other data and holds none of the first run's.
//!
//! Passes over the steps, in order: drop mistakes, find the values that were entered, bind the elements that the task
//! chose, fold loops, mark conditions, and take the page's data out of what is left.

mod announcements;
mod branches;
mod conditions;
mod days;
mod dials;
mod doubts;
mod effects;
mod entries;
mod fingerprints;
mod forks;
mod generalizer;
mod grafting;
mod intents;
mod look_alikes;
mod loops;
mod mentions;
mod naming;
mod page_data;
mod paging;
mod parameters;
mod phrases;
mod places;
mod pruning;
mod readings;
mod records;
mod respelling;
mod selector_only;
mod selectors;
mod step;
mod summary;
mod switches;
mod targets;
mod task;
mod teaching;
#[cfg(test)]
mod tests;
mod traffic;
mod visits;
mod wording;

use std::collections::{BTreeMap, HashMap, HashSet};

use itertools::Itertools;

pub use self::announcements::state_shown;
pub use self::branches::{MAX_DEMONSTRATIONS, synthesize_cases};
pub use self::doubts::doubts;
pub use self::effects::{Observed, Sequel, learn};
use self::entries::Entries;
use self::fingerprints::Fingerprints;
pub use self::generalizer::Generalizer;
pub use self::grafting::add_case;
use self::parameters::Parameters;
use self::respelling::Respellings;
pub use self::selectors::selector_of;
use self::step::Step;
use self::task::Task;
pub use self::teaching::Teaching;
pub use self::traffic::{answer, settle_writes};
use self::wording::Wording;
use crate::error::{Error, ErrorCode, Result};
use crate::format::{
    ActionType, ActionValue, Condition, Definition, Demonstration, Repeat, Role, Values, template, validation,
};
use crate::page::Snapshot;
use crate::personal;

/// Of a demonstration's selectors and values, each word of which is looked for in the task and on the pages.
const MAX_TEXT_MIB: usize = 4;

/// What one demonstration teaches by itself.
struct Case<'a> {
    definition: Definition,
    task: &'a str,
    /// The page before each action.
    pages: Vec<Option<&'a Snapshot>>,
    values: Values,
}

pub fn synthesize(demonstration: &Demonstration) -> Result<Definition> {
    learn_case(demonstration, &demonstration.values).map(|case| case.definition)
}

/// `named` has the values whose parameters' names are settled.
fn learn_case<'a>(demonstration: &'a Demonstration, named: &BTreeMap<String, String>) -> Result<Case<'a>> {
    let mut wording = Wording::new(demonstration, named);
    let mut case = learn_as_worded(demonstration, named, &wording)?;
    if wording.drop_unused_dates(&case) {
        case = learn_as_worded(demonstration, named, &wording)?;
    }
    wording.set_defaults(&mut case);
    Ok(case)
}

fn learn_as_worded<'a>(
    demonstration: &'a Demonstration,
    named: &BTreeMap<String, String>,
    wording: &Wording,
) -> Result<Case<'a>> {
    let actions = demonstration.steps.iter().map(|step| &step.action);
    let texts = actions.flat_map(|action| action.selectors().chain(action.texts()));
    if texts.map(String::len).sum::<usize>() > MAX_TEXT_MIB << 20 {
        let message = format!("the run's selectors and values are too long to learn; the limit is {MAX_TEXT_MIB} MiB");
        return Err(Error::invalid(ErrorCode::RunTooLarge, message));
    }
    let text = wording.text();
    let (task, mut steps) = (Task::new(&text), step::steps(demonstration));
    // An imported test with blocks is a program already, whose steps are neither mistakes nor rounds of a loop.
    let is_a_program = steps.iter().any(|step| step.kind().is(Role::Steers));
    if !is_a_program {
        steps = pruning::prune(steps, &task);
    }
    intents::clarify(&mut steps, &task);
    if steps.iter().all(|step| step.kind() == ActionType::Finish) {
        return Err(Error::invalid(ErrorCode::NothingToLearn, "the run has no action that succeeded"));
    }
    let mut parameters = Parameters::new(demonstration, named, &task, &steps);
    let mut steps = with_slots(steps, &mut parameters);
    if !is_a_program {
        steps = with_loops(steps, &mut parameters);
    }
    settle_the_task(&mut steps, &mut parameters);

    let pages = || demonstration.steps.iter().filter_map(|step| step.before.as_ref());
    let mut fingerprints = Fingerprints::new(&mut parameters, Generalizer::new(&Values::new(), pages()), &steps);
    let pages_before = steps.iter().map(|step| step.before).collect();
    let mut actions = steps.into_iter().map(|step| fingerprints.action(step)).collect_vec();
    settle_writes(&mut actions);
    visits::settle(&mut actions);
    let title = demonstration.title.as_ref().map(|title| fingerprints.title(title));

    let visited =
        actions.iter().filter(|action| action.action_type == ActionType::Navigate).map(|action| action.text());
    let origins = visited
        .chain(pages().map(|page| page.url.as_str()))
        .chain(demonstration.origins.iter().map(String::as_str))
        .dedup()
        .filter_map(validation::origin_of)
        .unique()
        .collect();
    let values = parameters.found.iter().filter(|found| !found.parameter.secret && !found.parameter.name.is_empty());
    let values =
        values.filter_map(|found| Some((found.parameter.name.clone(), ActionValue::Text(found.value.clone()?))));
    let values = values.collect();
    let mut definition = Definition {
        instruction: Some(wording.instruction(&parameters.instruction())).filter(|instruction| !instruction.is_empty()),
        parameters: parameters.in_order(),
        outcomes: summary::outcomes(&actions),
        origins,
        actions,
        locale: demonstration.locale.clone(),
        ..Definition::default()
    };
    summary::name(&mut definition, title.as_deref());
    validation::check_definition(&mut definition)?;
    name_stored_secrets(&mut definition);
    summary::describe(&mut definition);
    Ok(Case { definition, task: &demonstration.task, pages: pages_before, values })
}

fn with_slots<'s>(steps: Vec<Step<'s>>, parameters: &mut Parameters) -> Vec<Step<'s>> {
    let mut respellings = Respellings::new(parameters.task, parameters.day_first);
    let mut steps = readings::insert_extracts(steps, parameters);
    Entries { parameters, respellings: &mut respellings, extracted: HashMap::new() }.replace_in(&mut steps);
    for (index, step) in steps.iter_mut().enumerate().filter(|(_, step)| step.seen.is_none()) {
        selector_only::bind(step, index, parameters);
    }
    switches::bind_all(&mut steps, parameters);
    let mut steps = targets::bind(steps, parameters, &mut respellings);
    // A login stands outside every block.
    let first_block = steps.iter().position(|step| step.kind().is(Role::Steers));
    let outside = first_block.map_or(steps.len(), |opener| opener + 1);
    conditions::mark(&mut steps[..outside], parameters.task);
    steps
}

fn with_loops<'s>(steps: Vec<Step<'s>>, parameters: &mut Parameters) -> Vec<Step<'s>> {
    let steps = loops::fold_lists(records::fold(steps, parameters), parameters);
    let steps = loops::fold_rows(visits::fold(steps, parameters), parameters);
    dials::fold(paging::drop_turns(steps), parameters)
}

/// Takes the remaining values out of the task. Only those that a step uses are required.
fn settle_the_task(steps: &mut [Step], parameters: &mut Parameters) {
    let is_unexplained = |step: &mut Step| {
        let is_own_choice = step.kind() == ActionType::Select
            || step.picks() && step.seen.is_some() && !personal::is_interface_text(&step.caption());
        is_own_choice && step.action.only_if.is_none() && step.slot_names().is_empty()
    };
    parameters.claim_the_rest(steps.iter_mut().any(is_unexplained));
    for slot in template::slots(&parameters.instruction()).iter().filter(|slot| !slot.is_wildcard()) {
        parameters.declare(validation::required_parameter(slot.name));
    }
    let mut used: HashSet<String> = steps.iter_mut().flat_map(Step::slot_names).collect();
    used.extend(steps.iter().filter_map(|step| match &step.action.repeat {
        Some(Repeat::ForEach { list, .. }) => Some(list.clone()),
        _ => None,
    }));
    let sides = steps.iter().flat_map(|step| &step.action.condition).flat_map(|condition| condition.texts());
    used.extend(sides.flat_map(|side| template::slots(side)).map(|slot| slot.name.to_owned()));
    for found in &mut parameters.found {
        found.parameter.required = used.contains(&found.parameter.name) && found.parameter.default.is_none();
    }
}

/// A login's secrets can be left out of a call once they are stored under the portal's name.
fn name_stored_secrets(definition: &mut Definition) {
    let login = definition.actions.iter().filter(|action| action.only_if == Some(Condition::SignedOut));
    let typed: HashSet<&str> = login.flat_map(template::needed_slots).map(|slot| slot.name).collect();
    let portal = definition.portal.as_deref().and_then(naming::identifier).unwrap_or_else(|| "portal".to_owned());
    for secret in
        definition.parameters.iter_mut().filter(|parameter| parameter.secret && typed.contains(parameter.name.as_str()))
    {
        secret.secret_name.get_or_insert_with(|| format!("{portal}_{}", secret.name));
    }
}
