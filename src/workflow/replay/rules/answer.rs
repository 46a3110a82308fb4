//! The answer to a write, in the form in which a person reviews it.

use crate::page::Request;
use crate::proof::{Answer, Verification};
use crate::replay::state::State;
use crate::synthesis::{self, Generalizer};

const MOST_TEXTS_OF_AN_ANSWER: usize = 4;

/// The answer to a step's write, without its data, so that the same answer to another run is equal to it. `None`
/// where the server gave no verdict, since no one can say once what a timeout means.
pub fn answer_of(state: &State, verification: &Verification) -> Option<Answer> {
    let write = verification.main_write().filter(|write: &&Request| write.has_succeeded())?;
    let pages = [verification.change.before, verification.change.after];
    let mut generalizer = Generalizer::new(verification.given, pages);
    let others = state.progress.values.iter().filter(|(name, _)| !verification.given.contains_key(*name));
    others.flat_map(|(_, value)| value.texts()).for_each(|text| generalizer.treat_as_data(text));
    let mut says: Vec<_> = verification
        .unexplained()
        .into_iter()
        .take(MOST_TEXTS_OF_AN_ANSWER)
        .map(|text| generalizer.announcement(text))
        .collect();
    // Where the server's answer does not tell results apart, the state on the page does: "Pending" and "Rejected"
    // under one label are two answers.
    if !verification.has_telling_answer() {
        says.extend(synthesis::state_shown(verification.change, &generalizer));
    }
    Some(Answer { says, ..synthesis::answer(write, verification.given, pages, &generalizer) })
}
