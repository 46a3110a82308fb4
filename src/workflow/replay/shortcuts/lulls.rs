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
    /// Those that were pending together, each time that the page went on to change.
    deceptive: HashSet<BTreeSet<String>>,
}

impl Lulls {
    /// What one run has seen by waiting.
    pub fn note(&mut self, after: After, timers: &[String], was_final: bool) {
        let (lull, timers) = (self.0.entry(after).or_default(), timers.iter().cloned());
        if was_final {
            lull.idle_timers.extend(timers);
            lull.runs = 1;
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
        }
    }

    /// Never, if a change has come with none but seemingly idle timers pending: one of them is not always idle.
    pub fn is_final(&self, after: After, timers: &[String]) -> bool {
        self.0.get(&after).is_some_and(|Lull { idle_timers, runs, deceptive }| {
            *runs >= AGREEING_RUNS
                && timers.iter().all(|timer| idle_timers.contains(timer))
                && !deceptive.iter().any(|pending| pending.is_subset(idle_timers))
        })
    }
}
