use std::collections::BTreeSet;

use super::*;

#[tokio::test]
async fn an_edit_snapshots_the_state_before_it_and_a_rollback_restores_it() {
    let admin = shared().admin();
    let path = create(&admin, "lookup", json!({})).await;
    let first = admin.get(&path, 200).await;
    admin.patch(&path, json!({"description": "Second", "change_summary": "Reword"}), 200).await;
    admin.patch(&path, json!({"description": "Second"}), 200).await;
    order(&admin, &path, "disable", 200).await;
    assert_eq!(
        admin.patch(&path, json!({"actions": lookup_actions("#zip", "#find")}), 200).await["current_version"],
        3
    );

    let restored = order(&admin, &path, "rollback/1", 200).await;
    assert_eq!((&restored["actions"], &restored["description"]), (&first["actions"], &first["description"]));
    assert_eq!((&restored["current_version"], &restored["enabled"]), (&json!(4), &json!(false)));
    let versions = &admin.get(&format!("{path}/versions"), 200).await["items"];
    assert_eq!(column(versions, "version_number"), json!([3, 2, 1]));
    assert_eq!(column(versions, "description"), json!(["Second", "Second", "Looks up a customer"]));
    assert_eq!(
        column(versions, "change_summary"),
        json!(["Rolled back to version 1", "Changed target of step 3: Click `#find`", "Reword"]),
    );
    assert_eq!(versions[0]["changed_by_user_id"], json!(admin.user_id));
    assert_eq!(admin.get(&format!("{path}/versions/3"), 200).await["actions"][2]["target"], "#find");
    for missing in [0, 5] {
        order(&admin, &path, &format!("rollback/{missing}"), 404).await;
    }
}

#[tokio::test]
async fn concurrent_edits_leave_no_gap_and_lose_nothing() {
    const EDITS: usize = 24;
    let admin = shared().admin();
    let path = create(&admin, "lookup", json!({"description": "edit 0"})).await;
    let edits = (1..=EDITS).map(|edit| admin.patch(&path, json!({"description": format!("edit {edit}")}), 200));
    let renamed = admin.patch(&path, json!({"display_name": "Kept"}), 200);
    tokio::join!(futures::future::join_all(edits), renamed);

    let current = admin.get(&path, 200).await;
    assert_eq!((&current["current_version"], &current["display_name"]), (&json!(EDITS + 2), &json!("Kept")));
    let first = admin.get(&format!("{path}/versions?limit=20"), 200).await;
    let rest = admin.get(&format!("{path}/versions?cursor={}", text(&first["next_cursor"])), 200).await;
    let versions = [items(&first), items(&rest)].concat();
    assert_eq!(column(&json!(versions), "version_number"), json!((1..=EDITS + 1).rev().collect::<Vec<_>>()));
    let descriptions: BTreeSet<_> =
        versions.iter().chain([&current]).map(|state| text(&state["description"])).collect();
    assert_eq!(descriptions.len(), EDITS + 1);
}

#[tokio::test]
async fn a_diff_follows_steps_that_an_insertion_moved() {
    let admin = shared().admin();
    let path = create(&admin, "lookup", json!({})).await;
    let mut actions = lookup_actions("#zip", "#find");
    actions.as_array_mut().unwrap().insert(1, action("click", "#customers", ""));
    admin.patch(&path, json!({"actions": actions}), 200).await;
    admin.patch(&path, json!({"tags": ["crm"]}), 200).await;

    let forward = admin.get(&format!("{path}/diff?from=1&to=3"), 200).await;
    assert_eq!(column(&forward["changes"], "path"), json!(["tags", "actions[1]", "actions[3].target"]));
    assert_eq!(column(&forward["changes"], "before"), json!([[], null, "#go"]));
    let backward = admin.get(&format!("{path}/diff?from=2&to=1"), 200).await;
    assert_eq!(backward["changes"][0]["summary"], "Removed step 2: Click `#customers`");
    assert_eq!(column(&admin.get(&format!("{path}/diff"), 200).await["changes"], "path"), json!(["tags"]));
    admin.get(&format!("{path}/diff?from=9"), 404).await;
}
