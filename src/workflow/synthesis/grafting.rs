//! One more case for a workflow that exists. Its steps stay as they are, and the case becomes a branch among them.

use itertools::Itertools;

use super::branches::{self, Track, is_same_step};
use super::forks::{self, Arm};
use super::generalizer::has_parameter;
use super::{Case, Teaching};
use crate::error::{Error, ErrorCode, Result};
use crate::format::outline::Outline;
use crate::format::template::{self, Place};
use crate::format::{
    Action, ActionType, ActionValue, Definition, Demonstration, Operator, Predicate, Reading, Role, Takeover, Values,
    program,
};
use crate::page::Snapshot;

/// `earlier` are runs that the workflow can do already. Their pages show what is different about the new one's.
pub fn add_case(
    definition: &Definition,
    new: &Demonstration,
    earlier: &[Demonstration],
    teaching: &Teaching,
) -> Result<Definition> {
    let new = with_task(definition, new);
    let learn = |shown| learn_for(definition, shown);
    let cases: Vec<_> = [&new].into_iter().chain(earlier).map(learn).try_collect()?;
    let route = Route { actions: &definition.actions, outline: Outline::of(&definition.actions) };
    let (mut step, mut track) = route.follow(&cases[0], None);
    if let Some(takeover) = new.takeover {
        (step, track.next) = route.place_of(takeover, &new, &cases[0])?;
    } else if route.has_ended(step) && track.action().is_none_or(|it| it.action_type == ActionType::Finish) {
        return Err(Error::invalid(ErrorCode::NothingToLearn, "the workflow does what this run did already"));
    }
    let unclear = |why: &str| branches::unclear(format!("step {} of the workflow", step + 1), why);
    if route.is_in_a_loop_or_call(step) {
        return Err(unclear("that is inside a loop or a call"));
    }

    let mut actions = definition.actions.clone();
    let mut added = Vec::new();
    let first_id = program::first_unused_id(&actions);
    let place = if let Some((head, place)) = route.arm_for_new_state(step, &track) {
        added.push(head);
        add_rest(&mut track, &mut added, first_id);
        place
    } else {
        let others = cases[1..].iter().map(|case| route.follow(case, Some(step)));
        let mut tracks = [track].into_iter().chain(others.filter(|it| it.0 == step).map(|it| it.1)).collect_vec();
        let arms = arms(actions.get(step), &tracks).map_err(|why| unclear(&why))?;
        branches::write_branches(arms, &mut added, |members, added| {
            if members == [0] {
                add_rest(&mut tracks[0], added, first_id);
            }
            Ok(())
        })?;
        step
    };
    for (index, action) in actions.iter_mut().enumerate() {
        action.id = Some(program::id_of(&definition.actions, index));
    }
    added.iter_mut().zip(first_id..).for_each(|(action, id)| action.id = Some(id));

    let mut needed = cases[0].definition.clone();
    let used = serde_json::to_string(&added).map_err(Error::internal)?;
    let is_new = |name: &str| definition.parameters.iter().all(|known| known.name != name);
    needed.parameters.retain(|it| is_new(&it.name) && template::slots(&used).iter().any(|slot| slot.name == it.name));
    actions.splice(place..place, added);
    let mut grafted = Definition { actions, ..definition.clone() };
    grafted.read_only &= cases[0].definition.only_reads();
    branches::absorb(&mut grafted, &needed);
    let Definition { description, skill_prompt, .. } = definition.clone();
    Ok(Definition { description, skill_prompt, ..teaching.apply(grafted, &cases[..1])? })
}

/// A replay has values, and no task.
fn with_task(definition: &Definition, shown: &Demonstration) -> Demonstration {
    let values: Values = shown.values.iter().map(|(name, it)| (name.clone(), ActionValue::Text(it.clone()))).collect();
    let filled = definition.instruction.as_ref().and_then(|it| template::fill(it, &values, Place::Text).ok());
    let task = match filled {
        Some(filled) if shown.takeover.is_some() => filled,
        _ => shown.task.clone(),
    };
    Demonstration { task, ..shown.clone() }
}

fn learn_for<'a>(definition: &Definition, shown: &'a Demonstration) -> Result<Case<'a>> {
    branches::learn_named(shown, branches::values_in_task(definition, &shown.task).unwrap_or_default())
}

/// The branch ends the run, since the steps after it are the other cases'.
fn add_rest(track: &mut Track, added: &mut Vec<Action>, first_id: u32) {
    while let Some(action) = track.take(first_id + added.len() as u32) {
        added.push(action);
    }
    if added.last().is_none_or(|last| last.action_type != ActionType::Finish) {
        added.push(Action::new(ActionType::Finish, None, None));
    }
}

/// The first track is the new case, and `usual` the step that the workflow would take.
fn arms(usual: Option<&Action>, tracks: &[Track]) -> Result<Vec<Arm>, String> {
    if tracks.len() > 1 {
        let arms = forks::arms(tracks)?;
        let is_separate = arms.iter().any(|arm| arm.tracks == [0]);
        return if is_separate { Ok(arms) } else { Err("nothing on the page there tells them apart".to_owned()) };
    }
    let asking = usual.and_then(forks::asking_for).filter(|asking| forks::is_shown(asking, &tracks[0]) == Some(false));
    // A redesign takes an element away too, and must not be taken for a case in which nothing is to be done.
    let is_a_record =
        |asking: &Action| asking.elements.iter().flat_map(|fingerprint| &fingerprint.row).any(|it| has_parameter(it));
    let goes_on = tracks[0].action().is_some_and(|next| !next.elements.is_empty());
    let asking = asking.filter(|asking| goes_on || is_a_record(asking));
    let mut head =
        asking.ok_or("it takes a run of the usual case, in `other_run_ids`, to see how their pages differ")?;
    head.condition.iter_mut().for_each(|condition| condition.operator = Operator::NotShown);
    Ok(vec![Arm { head, tracks: vec![0] }, Arm { head: Action::default(), tracks: Vec::new() }])
}

struct Route<'a> {
    actions: &'a [Action],
    outline: Outline,
}

impl Route<'_> {
    /// Takes a case through the workflow, up to the step `goal` or to the one where they part.
    fn follow<'c>(&self, case: &'c Case<'c>, goal: Option<usize>) -> (usize, Track<'c>) {
        let (mut step, mut track) = (0, Track::new(case));
        loop {
            let own = match self.actions.get(step) {
                Some(_) if self.has_ended(step) => None,
                own => own,
            };
            let shown = track.action();
            let is_in_a_branch = || self.opener_of(step).is_some_and(|opener| opener.action_type == ActionType::If);
            match own {
                Some(own) if goal != Some(step) && shown.is_some_and(|shown| is_same_step(own, shown)) => {
                    track.take(program::id_of(self.actions, step));
                    step += 1;
                }
                _ if shown.is_some_and(|shown| shown.only_if.is_some())
                    && own.is_none_or(|it| it.only_if.is_none()) =>
                {
                    track.next += 1;
                }
                Some(_) if goal == Some(step) => return (step, track),
                Some(own)
                    if own.action_type == ActionType::If
                        && let Some(next) = self.branch_of(step, &track) =>
                {
                    step = next;
                }
                Some(own) if own.action_type == ActionType::Else => step = self.outline.end_of(step) + 1,
                Some(own) if own.action_type == ActionType::End && is_in_a_branch() => step += 1,
                Some(own) if own.only_if.is_some() || is_a_fingerprint_that_would_pass(own, &track) => step += 1,
                _ => return (step, track),
            }
        }
    }

    fn has_ended(&self, step: usize) -> bool {
        self.actions.get(step).is_none_or(|action| action.action_type == ActionType::Finish)
    }

    fn opener_of(&self, step: usize) -> Option<&Action> {
        self.outline.around(step).next().map(|opener| &self.actions[opener])
    }

    /// The first step of the branch that the track's page leads to.
    fn branch_of(&self, opener: usize, track: &Track) -> Option<usize> {
        for part in self.outline.parts_from(opener) {
            let head = &self.actions[part];
            // A condition written by hand may need values that only a replay has, so the next steps are compared.
            let goes_alike = || Some(is_same_step(self.actions.get(part + 1)?, track.action()?));
            let holds = match head.condition.as_deref() {
                None => true,
                Some(Predicate { operator, .. }) if operator.is_about_presence() && !head.elements.is_empty() => {
                    forks::is_shown(head, track)? == (*operator == Operator::Shown)
                }
                Some(condition @ Predicate { left: None, right: Some(right), compare_as: Reading::Text, .. })
                    if let Some(state) = forks::state_read_by(head, track) =>
                {
                    condition.compare(&state, right).ok()?
                }
                // The condition has nothing to read, so the case parts before it.
                Some(_) if forks::is_shown(head, track) == Some(false) => return None,
                Some(_) => goes_alike()?,
            };
            if holds {
                return Some(part + 1);
            }
        }
        None
    }

    /// Where the case has come to the `fail` for a value that no demonstration showed: its `else`, and where that goes.
    fn arm_for_new_state(&self, step: usize, track: &Track) -> Option<(Action, usize)> {
        let kinds = self.actions.get(step.checked_sub(1)?..=step)?.iter().map(|action| action.action_type);
        let is_unforeseen =
            kinds.eq([ActionType::Else, ActionType::Fail]) && self.actions[step - 1].condition.is_none();
        if !is_unforeseen {
            return None;
        }
        let first = self.opener_of(step)?;
        first.condition.as_ref().filter(|it| it.left.is_none() && it.operator == Operator::Equals)?;
        let condition = Predicate { right: Some(forks::state_read_by(first, track)?), ..Predicate::default() };
        Some((Action { action_type: ActionType::Else, condition: Some(condition.into()), ..first.clone() }, step - 1))
    }

    /// The workflow's step and the case's, where a person took over.
    fn place_of(&self, takeover: Takeover, shown: &Demonstration, case: &Case) -> Result<(usize, usize)> {
        let step = program::index_of(self.actions, takeover.step_id)
            .filter(|step| ![ActionType::Else, ActionType::End].contains(&self.actions[*step].action_type));
        let gone =
            || Error::invalid(ErrorCode::StepNotFound, "the workflow has no step at which the run was taken over");
        let own_pages = shown.steps.iter().skip(takeover.steps_before).flat_map(|step| &step.before).collect_vec();
        let is_own =
            |page: &Option<&Snapshot>| page.is_some_and(|page| own_pages.iter().any(|own| std::ptr::eq(*own, page)));
        Ok((step.ok_or_else(gone)?, case.pages.iter().position(is_own).unwrap_or(case.pages.len())))
    }

    fn is_in_a_loop_or_call(&self, step: usize) -> bool {
        program::continues_a_loop(self.actions, step)
            || self.outline.around(step).any(|opener| self.actions[opener].action_type != ActionType::If)
    }
}

/// A teacher need not repeat what only reads or checks.
fn is_a_fingerprint_that_would_pass(step: &Action, track: &Track) -> bool {
    let only_looks = step.action_type.is(Role::Reads) || step.action_type.is(Role::Checks);
    only_looks && forks::is_shown(step, track) != Some(false)
}
