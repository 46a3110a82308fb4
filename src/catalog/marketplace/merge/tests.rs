use super::*;
use crate::workflow::ActionType;

/// A step for each word. `b=1` types 1 into `b`; `b+new` has a second fingerprint; any other word is a click.
fn workflow(steps: &str) -> Definition {
    let action = |word: &str| match word.split_once('=') {
        Some((target, value)) => Action::new(ActionType::Type, Some(target), Some(value)),
        None => {
            let elements = word.split('+').map(fingerprint).collect();
            Action { elements, ..Action::new(ActionType::Click, word.split('+').next(), None) }
        }
    };
    Definition { actions: steps.split(' ').map(action).collect(), ..Definition::default() }
}

fn fingerprint(name: &str) -> Element {
    Element { name: name.to_owned(), ..Element::default() }
}

#[track_caller]
fn check(ours: &str, theirs: &str, expected: &str, conflicts: &[&str]) {
    let base = workflow("a b=1 c");
    let merged = merge(&base, &workflow(ours), &workflow(theirs), &[fingerprint("healed")], OnConflict::Theirs);
    assert_eq!(merged.definition, workflow(expected));
    assert_eq!(merged.conflicts.iter().map(|conflict| &conflict.path).collect_vec(), conflicts);
}

#[test]
fn edits_of_different_steps_are_both_kept() {
    check("a b=2 c", "a b=1 d", "a b=2 d", &[]);
    check("a b=2 c", "x a b=1 c", "x a b=2 c", &[]);
    check("a b=2 c", "a b=1", "a b=2", &[]);
    check("a x b=1 c", "a b=1 d", "a x b=1 d", &[]);
    check("b=1 c", "a b=2 c", "b=2 c", &[]);
}

#[test]
fn the_same_edit_on_both_sides_is_no_conflict() {
    check("a b=2 c", "a b=2 c", "a b=2 c", &[]);
    check("a b=1 c x", "a b=1 c x", "a b=1 c x", &[]);
}

#[test]
fn different_edits_of_one_step_conflict() {
    check("a b=2 c", "a b=3 c", "a b=3 c", &["actions[1]"]);
    check("a b=2 c", "a c", "a c", &["actions[1]"]);
    check("a c", "a b=3 c", "a b=3 c", &["actions[1]"]);
}

#[test]
fn steps_added_on_both_sides_are_both_kept_with_every_fix() {
    check("a b=1 c x", "y a b=2 c", "y a b=2 c x", &[]);
    check("a x b=1 c", "a b=1", "a x b=1", &[]);
}

#[test]
fn different_steps_added_at_one_place_conflict_there_alone() {
    check("z a b=1 c x", "a b=2 c y", "z a b=2 c y", &["actions[4]"]);
}

#[test]
fn a_step_that_one_side_moved_and_the_other_removed_conflicts_as_a_whole() {
    check("b=1 c a", "b=1 c", "b=1 c", &["actions"]);
}

#[test]
fn a_heal_stays_unless_the_source_changed_its_step() {
    check("a+healed b=1 c", "a b=1 d", "a+healed b=1 d", &[]);
    check("a b=1 c+healed", "a b=1 d", "a b=1 d", &[]);
    check("a b=1 c+healed", "a b=1", "a b=1", &[]);
}

#[test]
fn a_fingerprint_added_by_hand_is_an_edit() {
    check("a b=1 c+mine", "a b=1 d", "a b=1 d", &["actions[2]"]);
}
