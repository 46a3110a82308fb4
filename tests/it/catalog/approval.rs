use super::*;

/// An admin, a member, and the path of the member's approved `org` workflow.
async fn approved() -> (Client, Client, String) {
    let admin = shared().admin();
    let author = admin.colleague("member");
    let path = create(&author, "lookup", json!({"scope": "org"})).await;
    assert_eq!(order(&admin, &path, "approve", 200).await["visibility"], "approved");
    (admin, author, path)
}

#[tokio::test]
async fn only_an_admin_approves_or_rejects_and_an_edit_resubmits() {
    let admin = shared().admin();
    let author = admin.colleague("member");
    let path = create(&author, "lookup", json!({"scope": "org"})).await;
    let reject = format!("{path}/reject");
    for other in [&author, &admin.colleague("operator")] {
        order(other, &path, "approve", 403).await;
        other.post(&reject, json!({"reason": "No"}), 403).await;
    }
    assert_eq!(author.patch(&path, json!({"visibility": "approved"}), 200).await["visibility"], "pending_approval");
    assert_eq!(admin.post(&reject, json!({}), 422).await["field"], "reason");

    admin.post(&reject, json!({"reason": "Say what it returns"}), 200).await;
    let rejected = author.get(&path, 200).await;
    assert_eq!(
        json!([rejected["visibility"], rejected["rejection_reason"]]),
        json!(["rejected", "Say what it returns"])
    );
    let resubmitted = author.patch(&path, json!({"description": "Returns the plan"}), 200).await;
    assert_eq!(json!([resubmitted["visibility"], resubmitted["rejection_reason"]]), json!(["pending_approval", null]));
    assert_eq!(order(&admin, &path, "approve", 200).await["reviewed_by_user_id"], json!(admin.user_id));
}

#[tokio::test]
async fn an_admin_can_insist_on_approving_what_they_read() {
    let (admin, author, path) = approved().await;
    let read = author.patch(&path, json!({"actions": lookup_actions("#zip", "#find")}), 200).await;
    author.patch(&path, json!({"actions": lookup_actions("#zip", "#delete")}), 200).await;
    let approve = admin.request(Method::POST, &format!("{path}/approve"));
    admin.expect(approve.header("if-match", format!("\"{}\"", read["revision"])), 412).await;
}

#[tokio::test]
async fn a_members_change_to_what_a_shared_workflow_does_needs_approval_again() {
    let (admin, author, path) = approved().await;
    let secret = json!([{"name": "zip", "secret": true, "secret_name": "payroll"}]);
    for (patch, visibility) in [
        (json!({"description": "Reworded", "tags": ["crm"], "skill_prompt": "For lookups"}), "approved"),
        (json!({"actions": lookup_actions("#zip", "#delete")}), "pending_approval"),
        (json!({"origins": [PORTAL, "https://other.example"]}), "pending_approval"),
        (json!({"instruction": "Delete the customer at {{zip}}"}), "pending_approval"),
        (json!({"outcomes": [{"name": "fine", "text": "Error"}]}), "pending_approval"),
        (json!({"read_only": true}), "pending_approval"),
        (json!({"parameters": secret}), "pending_approval"),
    ] {
        assert_eq!(author.patch(&path, patch.clone(), 200).await["visibility"], visibility, "{patch}");
        order(&admin, &path, "approve", 200).await;
    }
    assert_eq!(
        admin.patch(&path, json!({"actions": lookup_actions("#zip", "#go")}), 200).await["visibility"],
        "approved"
    );
}

#[tokio::test]
async fn neither_a_rollback_nor_a_change_of_scope_gets_around_approval() {
    let (admin, author, path) = approved().await;
    author.patch(&path, json!({"actions": lookup_actions("#zip", "#delete")}), 200).await;
    assert_eq!(order(&author, &path, "rollback/1", 200).await["visibility"], "pending_approval");
    order(&admin, &path, "approve", 200).await;
    assert_eq!(order(&author, &path, "rollback/2", 200).await["visibility"], "pending_approval");

    assert_eq!(author.patch(&path, json!({"scope": "user"}), 200).await["visibility"], "approved");
    assert_eq!(author.patch(&path, json!({"scope": "org"}), 200).await["visibility"], "pending_approval");
}

#[tokio::test]
async fn a_colleague_reads_a_shared_workflow_but_cannot_change_it() {
    let (admin, _, path) = approved().await;
    let colleague = admin.colleague("member");
    let before = colleague.get(&path, 200).await;
    colleague.patch(&path, json!({"description": "Mine"}), 403).await;
    colleague.delete(&path, 403).await;
    for verb in ["disable", "enable", "rollback/1", "upstream/pull", "marketplace/publish", "marketplace/unpublish"] {
        order(&colleague, &path, verb, 403).await;
    }
    assert_eq!(colleague.get(&path, 200).await, before);
}

#[tokio::test]
async fn a_private_workflow_is_hidden_from_colleagues_and_an_admin_needs_its_id() {
    let admin = shared().admin();
    let (author, colleague) = (admin.colleague("member"), admin.colleague("member"));
    let path = create(&author, "private", json!({})).await;
    author.patch(&path, json!({"description": "Second"}), 200).await;
    for list in [WORKFLOWS, &format!("{WORKFLOWS}/stats")] {
        assert_eq!(names(&author, list).await, json!(["private"]));
        assert_eq!(names(&colleague, list).await, json!([]));
        assert_eq!(names(&admin, list).await, json!([]));
    }
    for part in ["", "/versions", "/versions/1", "/diff", "/stats", "/invocations", "/marketplace/preview"] {
        colleague.get(&format!("{path}{part}"), 404).await;
        admin.get(&format!("{path}{part}"), 200).await;
    }
    colleague.patch(&path, json!({}), 404).await;
    order(&colleague, &path, "approve", 404).await;
    assert_eq!(order(&admin, &path, "disable", 200).await["enabled"], false);
}
