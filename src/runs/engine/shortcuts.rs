//! The shortcuts that this worker has learned, and one run's use of them. They are kept in memory only.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use moka::sync::Cache;
use uuid::Uuid;

use crate::browser::{Session, StorageState};
use crate::error::Result;
use crate::runs::RunError;
use crate::workflow::replay::Replay;
use crate::workflow::replay::shortcuts::{Lulls, Route, RowData, Shortcut, Trail, Way};

/// A run goes the long way, from a clean start, at least this often.
const MOST_SHORT_RUNS: u32 = 50;
const TRUSTED_FOR: Duration = Duration::from_mins(5);
/// A way that was given up is tried again after this long.
const ROUTE_LIFETIME: Duration = Duration::from_hours(1);
const MOST_KEPT: u64 = 1000;

pub struct Shortcuts {
    /// By a workflow's version, its user, its login and its start page.
    routes: Cache<String, Arc<Mutex<KnownRoute>>>,
    /// By their jobs.
    successes: Cache<Uuid, Arc<Success>>,
}

#[derive(Default)]
struct KnownRoute {
    route: Route,
    walked_at: Option<Instant>,
    short_runs: u32,
}

struct Success {
    key: String,
    data: RowData,
}

/// One run's part.
pub struct Itinerary {
    key: String,
    successes: Cache<Uuid, Arc<Success>>,
    known: Arc<Mutex<KnownRoute>>,
    is_a_row: bool,
    shortcut: Option<Shortcut>,
    has_hurried: bool,
    has_started_over: bool,
    /// What the browser held before the run entered anything.
    untouched_storage: Option<StorageState>,
    /// The rest is set once the run has done its task.
    trail: Option<Trail>,
    lulls: Lulls,
    data: RowData,
    has_outcome: bool,
}

impl Default for Shortcuts {
    fn default() -> Self {
        Self {
            routes: Cache::builder().max_capacity(MOST_KEPT).time_to_live(ROUTE_LIFETIME).build(),
            successes: Cache::builder().max_capacity(MOST_KEPT).time_to_live(TRUSTED_FOR).build(),
        }
    }
}

impl Shortcuts {
    pub fn itinerary(&self, key: String, is_a_row: bool) -> Itinerary {
        Itinerary {
            known: self.routes.get_with_by_ref(&key, Arc::default),
            successes: self.successes.clone(),
            key,
            is_a_row,
            shortcut: None,
            has_hurried: false,
            has_started_over: false,
            untouched_storage: None,
            trail: None,
            lulls: Lulls::default(),
            data: RowData::default(),
            has_outcome: false,
        }
    }
}

impl Itinerary {
    fn known(&self) -> MutexGuard<'_, KnownRoute> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a run has gone the long way lately.
    fn is_trusted(&self) -> bool {
        let known = self.known();
        known.walked_at.is_some_and(|at| at.elapsed() < TRUSTED_FOR) && known.short_runs < MOST_SHORT_RUNS
    }

    fn may_stay(&self) -> bool {
        self.is_a_row && self.is_trusted() && self.known().route.shortcut(Way::InPlace).is_some()
    }

    /// Gives the replay the shortest way that is known. False if the browser shows a page that is of no use to it.
    /// `last_in_session` is `None` without a login; else the job that last held the login's session, if any has.
    pub async fn choose_way(
        &mut self,
        replay: &mut Replay,
        session: &Session,
        last_in_session: Option<Option<Uuid>>,
    ) -> Result<bool, RunError> {
        let is_trusted = self.is_trusted() && !self.has_started_over;
        replay.learn_shortcuts(if is_trusted { self.known().route.lulls() } else { Lulls::default() });
        let success_of = |job| self.successes.get(&job).filter(|success| success.key == self.key);
        // The steps that are passed over may set something in the portal's session, which another workflow may unset.
        // Test: `a_session_that_another_workflow_has_used_takes_the_long_way`.
        let follows_its_like = last_in_session.is_none_or(|job| job.and_then(success_of).is_some());
        let (way, last_row) = match session.open_page_of().map(success_of) {
            Some(Some(success)) => (Way::InPlace, success.data.clone()),
            Some(None) => return Ok(false),
            None => (Way::ByAddress, RowData::default()),
        };
        let shortcut = if is_trusted && follows_its_like { self.known().route.shortcut(way) } else { None };
        let Some(shortcut) = shortcut.filter(|shortcut| replay.take_shortcut(shortcut.clone(), last_row)) else {
            return Ok(way == Way::ByAddress);
        };
        self.untouched_storage = if way == Way::InPlace { Some(session.storage().await?) } else { None };
        self.shortcut = Some(shortcut);
        Ok(true)
    }

    /// Before a step. Test: `a_step_that_sets_a_cookie_is_never_passed_over`.
    pub async fn note_storage(
        &mut self,
        replay: &mut Replay,
        step: usize,
        session: &Session,
        saved_login: Option<&StorageState>,
    ) -> Result<(), RunError> {
        let (has_link, is_untouched) = match (replay.waypoint_at(step), &self.shortcut) {
            (Some(waypoint), _) => (waypoint.link.is_some(), waypoint.is_untouched),
            (None, Some(taken)) => {
                (false, self.untouched_storage.is_none() && taken.goal.step == step && replay.referrer().is_none())
            }
            (None, None) => return Ok(()),
        };
        let may_stay = self.is_a_row && (self.shortcut.is_none() || self.may_stay());
        let matters = has_link || (is_untouched && may_stay);
        if !matters {
            return Ok(());
        }
        let storage = session.storage().await?;
        if !storage.holds_the_same_as(saved_login.unwrap_or(&StorageState::default())) {
            replay.forget_link();
        }
        if is_untouched {
            self.untouched_storage = Some(storage);
        }
        Ok(())
    }

    /// After a run that succeeded: keeps what it has taught, and says whether its page may stay open for the next.
    pub async fn conclude(mut self, job: Uuid, session: &Session) -> bool {
        self.teach();
        let stays_open = match &self.untouched_storage {
            Some(untouched) if self.may_stay() && !self.has_outcome => {
                session.storage().await.is_ok_and(|storage| storage.holds_the_same_as(untouched))
            }
            _ => false,
        };
        self.successes.insert(job, Arc::new(Success { key: self.key, data: self.data }));
        stays_open
    }

    pub fn start_over(&mut self, given_up: &Replay) {
        (self.has_started_over, self.has_hurried, self.untouched_storage) = (true, given_up.has_hurried(), None);
    }

    pub fn finish(&mut self, replay: &mut Replay, has_outcome: bool) {
        (self.trail, self.lulls, self.data) = replay.take_experience();
        (self.has_hurried, self.has_outcome) = (self.has_hurried || replay.has_hurried(), has_outcome);
    }

    /// A run that ends in an outcome, such as a missing record, has not come the whole way, and teaches nothing.
    fn teach(&mut self) {
        let (trail, lulls) = (self.trail.take(), std::mem::take(&mut self.lulls));
        let mut known = self.known();
        known.short_runs += 1;
        if self.has_outcome {
            return;
        }
        if let Some(shortcut) = &self.shortcut {
            known.route.note(shortcut, self.has_started_over);
        }
        if self.has_hurried {
            known.route.note_haste(self.has_started_over);
        }
        known.route.learn_lulls(lulls);
        if self.has_started_over || (self.shortcut.is_none() && !self.has_hurried) {
            (known.walked_at, known.short_runs) = (Some(Instant::now()), 0);
            trail.into_iter().for_each(|trail| known.route.learn(trail));
        }
    }
}
