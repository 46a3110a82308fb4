//! A session serves one run at a time.

use itertools::Itertools;

use super::*;

#[tokio::test]
async fn invokes_beside_a_batch_take_turns_across_workers_and_go_first() {
    let deployment = impatient().migrate();
    let (server, _workers) = (deployment.serve(), [deployment.work(&[]), deployment.work(&[])]);
    let agency = Agency::on(&server).await;
    agency.portal.once("/open", After(Delay(Duration::from_secs(4))));
    let batch = agency.start_batch(0..6, "?concurrency=3").await;
    agency.portal.wait_for("/open", 1).await;
    let runs = join_all((100..104).map(|number| agency.start_one(number))).await;
    let waiting = async || agency.user.get(&format!("/v1/runs/{}", text(&runs[0]["id"])), 200).await;
    eventually("a run says what it waits for", async || (waiting().await["waiting_for"] == "session").then_some(()))
        .await;

    assert!(agency.results(&batch).await.iter().all(|row| ending(row) == WRITTEN));
    let notes = agency.notes();
    assert_eq!((notes.len(), notes[1..5].iter().copied().sorted().collect_vec()), (10, vec![100, 101, 102, 103]));
    assert_eq!(agency.portal.books().sign_ins, 1);
}

#[tokio::test]
async fn runs_side_by_side_get_a_session_each_up_to_the_logins_number() {
    let agency = Agency::on(shared()).await;
    agency.invoke(0).await;
    agency.allow_sessions(3).await;
    agency.portal.script(|request, _| (request.path == "/open").then_some(After(Delay(Duration::from_secs(1)))));
    let batch = agency.start_batch(1..10, "").await;
    let runs = join_all((10..14).map(|number| agency.invoke(number))).await;

    assert!(agency.results(&batch).await.iter().chain(&runs).all(|run| ending(run) == WRITTEN));
    assert_eq!(agency.notes().into_iter().sorted().collect_vec(), (0..14).collect_vec());
    assert_eq!(agency.user.get(&batch, 200).await["concurrency"], 3);
    assert_eq!(agency.portal.books().sign_ins, 3);
}

#[tokio::test]
async fn a_write_that_met_the_login_is_sent_again() {
    let agency = Agency::on(shared()).await;
    // Once before the write is taken, and once on the way to its answer.
    for (number, path, wanted) in [(0, "/note", WRITTEN), (1, "/saved", IN_REVIEW)] {
        let mut is_due = true;
        agency.portal.script(move |request, books| {
            if request.path == path && std::mem::take(&mut is_due) {
                books.sessions.clear();
            }
            None
        });
        let run = agency.invoke(number).await;
        assert_eq!(ending(&run), wanted, "{run:#}");
        assert_eq!(agency.notes(), (0..=number).collect_vec());
    }
}

#[tokio::test]
async fn a_saved_login_holds_no_cookie_that_a_row_set() {
    let agency = Agency::on(shared()).await;
    let assert_only_the_login_is_saved = async |number| {
        agency.portal.books().requests.clear();
        assert_eq!(ending(&agency.invoke(number).await), WRITTEN);
        assert!(agency.portal.times("/login").is_empty());
        let cookies = agency.portal.books().requests[0].1.header("cookie").to_owned();
        assert!(cookies.starts_with("session=") && !cookies.contains("recent"), "{cookies}");
    };
    // The session ends with a customer open.
    agency.portal.script(|request, books| {
        if request.path == "/note" && books.sign_ins == 1 {
            books.sessions.clear();
        }
        None
    });
    agency.invoke(0).await;
    assert_only_the_login_is_saved(1).await;

    // Signing in leads back to the customer that the workflow starts at.
    let mut actions = agency.user.get(&agency.path(""), 200).await["actions"].take();
    actions.as_array_mut().unwrap().drain(4..6);
    actions[0] = action("navigate", "", &format!("{}/open?customer={{{{customer}}}}&back", agency.portal.origin));
    actions[3]["expect"] = Value::Null;
    agency.user.patch(&agency.path(""), json!({"actions": actions}), 200).await;
    agency.portal.books().sessions.clear();
    let run = agency.invoke(2).await;
    assert_eq!(ending(&run), WRITTEN, "{run:#}");
    assert_only_the_login_is_saved(3).await;
    assert_eq!(agency.notes(), [0, 1, 2, 3]);
}

#[tokio::test]
async fn a_session_in_which_the_portal_may_still_be_writing_is_not_used_again() {
    let agency = Agency::on(shared()).await;
    agency.portal.once("/note", Before(Status(504)));
    assert_eq!(ending(&agency.invoke(0).await), IN_REVIEW);
    assert_eq!(ending(&agency.invoke(1).await), WRITTEN);
    let open = agency.portal.books().sessions.values().cloned().sorted().collect_vec();
    assert_eq!(open, ["C-1000", "C-1001"]);
}
