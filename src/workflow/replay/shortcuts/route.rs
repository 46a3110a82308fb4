//! What the runs of one workflow have taught of where a run may begin. A waypoint counts once two runs agree on it.

use std::collections::BTreeMap;

use super::address::{Address, Texts};
use super::landmarks::Landmarks;
use super::lulls::Lulls;
use crate::proof::Form;

const MISS: u8 = 2;
/// After two misses in a row, a way is given up.
const MOST_MISSES: u8 = 2 * MISS;

/// The page before a step, to which only steps that read have led.
#[derive(Debug, Clone)]
pub struct Waypoint {
    pub step: usize,
    /// What those steps entered.
    pub entered: Texts,
    /// They have entered nothing, not even a constant.
    pub is_untouched: bool,
    /// `None` unless the last step brought the page to an address that says all that was entered.
    pub link: Option<Link>,
    pub landmarks: Landmarks,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    pub to: Address,
    /// A form may lead back to the page that it was opened from.
    pub from: Address,
}

/// What one run saw on the long way.
#[derive(Debug, Clone, Default)]
pub struct Trail {
    pub waypoints: Vec<Waypoint>,
    /// One document served all its steps, and those asked the portal for what they showed.
    pub is_single_page: bool,
    pub sent: Form,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    /// Load the waypoint's address.
    ByAddress,
    /// Go on in the page that the last row left open.
    InPlace,
}

#[derive(Debug, Clone)]
pub struct Shortcut {
    pub way: Way,
    /// Where the page must be as the long way showed it.
    pub goal: Waypoint,
    /// The most that the long way has written.
    pub sent: Form,
}

/// What the trails of one workflow have in common.
#[derive(Debug, Default)]
pub struct Route {
    stops: BTreeMap<usize, Stop>,
    is_single_page: bool,
    sent: Form,
    misses_in_place: u8,
    lulls: Lulls,
    misses_in_haste: u8,
}

#[derive(Debug)]
struct Stop {
    waypoint: Waypoint,
    /// A second run, with other values, has come here.
    is_confirmed: bool,
    misses: u8,
}

impl Route {
    /// A trail that shows more variety than was known may explain a miss, and so forgives it.
    pub fn learn(&mut self, trail: Trail) {
        self.is_single_page = trail.is_single_page && (self.is_single_page || self.stops.is_empty());
        self.stops.retain(|step, _| trail.waypoints.iter().any(|waypoint| waypoint.step == *step));
        let mut is_news = self.sent.widen(trail.sent);
        for seen in trail.waypoints {
            let Some(Stop { waypoint, is_confirmed, misses }) = self.stops.get_mut(&seen.step) else {
                self.stops.insert(seen.step, Stop { waypoint: seen, is_confirmed: false, misses: 0 });
                continue;
            };
            *is_confirmed |= seen.entered.iter().all(|(name, text)| waypoint.entered.get(name) != Some(text));
            waypoint.link = waypoint.link.take().filter(|link| Some(link) == seen.link.as_ref());
            if waypoint.landmarks.merge(seen.landmarks) {
                (*misses, is_news) = (forgiven(*misses), true);
            }
        }
        self.misses_in_place = if is_news { forgiven(self.misses_in_place) } else { self.misses_in_place };
    }

    pub fn learn_lulls(&mut self, of_a_run: Lulls) {
        self.lulls.merge(of_a_run);
    }

    pub fn lulls(&self) -> Lulls {
        if self.misses_in_haste < MOST_MISSES { self.lulls.clone() } else { Lulls::default() }
    }

    pub fn note_haste(&mut self, is_a_miss: bool) {
        count(&mut self.misses_in_haste, is_a_miss);
    }

    /// The one that passes over the most steps.
    pub fn shortcut(&self, way: Way) -> Option<Shortcut> {
        // A page that differs from run to run before anything is entered may be handing out work, such as the next
        // ticket, and must be visited. Test: `a_page_that_hands_out_the_next_record_is_never_passed_over`.
        let is_constant = |stop: &&Stop| !stop.waypoint.is_untouched || stop.waypoint.landmarks.are_constant();
        let passable: Vec<_> = self.stops.values().take_while(is_constant).collect();
        let mut confirmed = passable.into_iter().filter(|stop| stop.is_confirmed);
        let stop = match way {
            Way::ByAddress => confirmed.rfind(|Stop { waypoint, misses, .. }| {
                let shows_all = waypoint.entered.keys().all(|name| waypoint.landmarks.show(name));
                waypoint.link.is_some() && shows_all && *misses < MOST_MISSES
            }),
            Way::InPlace if !self.is_single_page || self.misses_in_place >= MOST_MISSES => None,
            Way::InPlace => confirmed.next_back(),
        };
        Some(Shortcut { way, goal: stop?.waypoint.clone(), sent: self.sent.clone() })
    }

    /// A miss is a shortcut that failed where the long way then worked.
    pub fn note(&mut self, shortcut: &Shortcut, is_a_miss: bool) {
        let misses = match (shortcut.way, self.stops.get_mut(&shortcut.goal.step)) {
            (Way::InPlace, _) => &mut self.misses_in_place,
            (Way::ByAddress, Some(stop)) => &mut stop.misses,
            (Way::ByAddress, None) => return,
        };
        count(misses, is_a_miss);
    }
}

fn count(misses: &mut u8, is_a_miss: bool) {
    *misses = if is_a_miss { misses.saturating_add(MISS) } else { 0 };
}

/// Half of the last miss, so that a page which is never the same twice is given up too.
fn forgiven(misses: u8) -> u8 {
    misses.saturating_sub(MISS / 2)
}
