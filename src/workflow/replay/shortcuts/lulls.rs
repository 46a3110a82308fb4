//! Which timers a run need not wait for: those that, in two runs, changed nothing after the step's effect had shown.

use std::collections::{BTreeSet, HashMap, HashSet};

const AGREEING_RUNS: u8 = 2;

/// The step that was last taken, and whether a shortcut has loaded its page instead.
pub type After = (usize, bool);

#[derive(Debug, Clone, Default)]
pub struct Lulls(HashMap<After, Lull>);

#[derive(Debug, Clone, Default)]
struct Lull {
    /// Those that were pending when the page had already shown all that it would.
    idle_timers: BTreeSet<String>,
    runs: u8,
    /// The fewest requests that the step had sent by then.
    fewest_requests: Option<usize>,
    /// Those that were pending together, each time that the page went on to change.
    deceptive: HashSet<BTreeSet<String>>,
}

impl Lulls {
    /// What one run has seen by waiting.
    pub fn note(&mut self, after: After, timers: &[String], requests: usize, was_final: bool) {
        let (lull, timers) = (self.0.entry(after).or_default(), timers.iter().cloned());
        if was_final {
            lull.idle_timers.extend(timers);
            lull.runs = 1;
            lull.fewest_requests = lull.fewest_requests.into_iter().chain([requests]).min();
        } else {
            lull.deceptive.insert(timers.collect());
        }
    }

    pub fn merge(&mut self, of_a_run: Self) {
        for (after, seen) in of_a_run.0 {
            let lull = self.0.entry(after).or_default();
            lull.idle_timers.extend(seen.idle_timers);
            lull.deceptive.extend(seen.deceptive);
            lull.runs = lull.runs.saturating_add(seen.runs);
            lull.fewest_requests = lull.fewest_requests.into_iter().chain(seen.fewest_requests).min();
        }
    }

    /// Never, if a change has come with none but seemingly idle timers pending: one of them is not always idle.
    pub fn is_final(&self, after: After, timers: &[String], requests: usize) -> bool {
        self.0.get(&after).is_some_and(|Lull { idle_timers, runs, fewest_requests, deceptive }| {
            *runs >= AGREEING_RUNS
                && fewest_requests.is_some_and(|fewest| requests >= fewest)
                && timers.iter().all(|timer| idle_timers.contains(timer))
                && !deceptive.iter().any(|pending| pending.is_subset(idle_timers))
        })
    }
}
