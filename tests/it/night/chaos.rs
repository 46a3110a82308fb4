//! All of it in one night.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::*;

const ROWS: usize = 200;
const INVOKES: usize = 12;

#[tokio::test]
async fn a_writing_batch_gets_through_a_bad_night_with_nobody_stepping_in() {
    let deployment = impatient().migrate();
    let (server, mut workers) = (deployment.serve(), vec![deployment.work(&[]), deployment.work(&[])]);
    let agency = Agency::on(&server).await;
    agency.invoke(ROWS + INVOKES).await;
    agency.allow_sessions(2).await;

    // The notes whose answer the portal withheld.
    let lost = Arc::new(Mutex::new(BTreeSet::new()));
    let (mut seen, mut outage_ends, withheld) = (BTreeSet::new(), None::<Instant>, lost.clone());
    agency.portal.script(move |request, books| {
        let number =
            [request.field("customer"), request.field("note")].concat().rsplit(['-', ' ']).next()?.parse().ok();
        let number = number.map(|number: usize| number - 1000);
        // A write that is answered 502 may have been done, so the outage lets those through that are on their way.
        if outage_ends.is_some_and(|ends| Instant::now() < ends) && request.path != "/note" {
            return Some(Before(Status(502)));
        }
        let number = number.filter(|number| seen.insert((request.path.clone(), *number)))?;
        match (request.path.as_str(), number) {
            ("/open", 10 | 150) => outage_ends = Some(Instant::now() + Duration::from_secs(5)),
            ("/open", 20 | 160) => return Some(Before(Limit(2))),
            ("/open", 30) => return Some(Before(Reset)),
            ("/open", 40) => return Some(Before(Hang)),
            ("/note", 50 | 170) => return Some(Before(Limit(1))),
            (_, 60 | 130 | 202) => {
                books.sessions.retain(|session, _| !request.header("cookie").contains(session.as_str()))
            }
            ("/note", 70 | 80 | 90 | 100 | 110 | 205) => {
                withheld.lock().unwrap().insert(number);
                return Some(After([Reset, Close, Status(408), Status(504), Hang][number / 10 % 5]));
            }
            _ => {}
        }
        None
    });

    let batch = agency.start_batch(0..ROWS, "").await;
    let (mut invoked, mut kills) = (Vec::new(), 0);
    for turn in 1..=INVOKES {
        agency.portal.wait_for("/note", turn * 15).await;
        invoked.push(agency.start_one(ROWS + turn - 1).await);
        if turn % 4 == 0 {
            workers.iter().for_each(|worker| worker.signal(Signal::SIGKILL));
            kills += 1;
            workers = vec![deployment.work(&[]), deployment.work(&[])];
        }
    }
    agency.portal.wait_for("/note", ROWS).await;
    let mut runs = agency.results(&batch).await;
    runs.extend(join_all(invoked.iter().map(|run| agency.user.settled(run))).await);

    let (notes, lost) = (agency.notes(), lost.lock().unwrap().clone());
    assert_eq!(notes.iter().duplicates().collect_vec(), [&0; 0], "these were written twice");
    let mut interrupted = 0;
    for (number, run) in runs.iter().enumerate() {
        let was_interrupted = run["error"]["code"] == "interrupted";
        interrupted += usize::from(was_interrupted && !lost.contains(&number));
        let wanted = if lost.contains(&number) || was_interrupted { IN_REVIEW } else { WRITTEN };
        assert_eq!(ending(run), wanted, "{number}: {run:#}");
        assert!(notes.contains(&number) || was_interrupted, "{number} was not written");
    }
    // A kill takes the answer of at most one write in each session.
    assert!(lost.len() == 6 && interrupted <= 2 * kills, "{lost:?}, and {interrupted} by kills");
}
