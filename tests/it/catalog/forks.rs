use super::*;

/// A published workflow, and a member's fork of it in another organization.
struct Forked {
    publisher: Client,
    source: String,
    installer: Client,
    fork: String,
}

impl Forked {
    async fn new(fields: Value) -> Self {
        let (publisher, installer) = (shared().admin(), shared().admin().colleague("member"));
        let source = create(&publisher, "lookup", fields).await;
        order(&publisher, &source, "marketplace/publish", 200).await;
        let fork = path_of(&install(&installer, &source, 201).await);
        Self { publisher, source, installer, fork }
    }

    async fn publish(&self, patch: Value) {
        self.publisher.patch(&self.source, patch, 200).await;
        order(&self.publisher, &self.source, "marketplace/publish", 200).await;
    }

    async fn edit(&self, patch: Value) {
        self.installer.patch(&self.fork, patch, 200).await;
    }

    async fn upstream(&self) -> Value {
        self.installer.get(&format!("{}/upstream", self.fork), 200).await
    }

    async fn pull(&self, body: Value, status: u16) -> Value {
        self.installer.post(&format!("{}/upstream/pull", self.fork), body, status).await
    }
}

#[tokio::test]
async fn a_pull_takes_what_was_published_and_keeps_the_forks_own_edits() {
    let forked = Forked::new(json!({})).await;
    forked
        .edit(json!({"name": "our_lookup", "description": "Ours", "actions": lookup_actions("#postcode", "#go")}))
        .await;
    forked.publisher.patch(&forked.source, json!({"actions": lookup_actions("#zip", "#find")}), 200).await;
    assert_eq!(forked.upstream().await["update_available"], false);
    assert_eq!(forked.pull(json!({}), 200).await["current_version"], 2);

    forked.publish(json!({"tags": ["crm"]})).await;
    let upstream = forked.upstream().await;
    assert_eq!(json!([upstream["update_available"], upstream["conflicts"]]), json!([true, []]));
    assert_eq!(column(&upstream["changes"], "path"), json!(["tags", "actions[2].target"]));
    assert_eq!(forked.pull(json!({"version": 2}), 409).await["code"], "source_changed");

    let pulled = forked.pull(json!({"version": 3}), 200).await;
    assert_eq!(column(&pulled["actions"], "target"), json!([null, "#postcode", "#find"]));
    let kept = ["name", "description", "tags", "current_version"].map(|field| &pulled[field]);
    assert_eq!(json!(kept), json!(["our_lookup", "Ours", ["crm"], 3]));
    assert_eq!(forked.upstream().await["update_available"], false);
    assert_eq!(
        forked.installer.get(&format!("{}/versions", forked.fork), 200).await["items"][0]["change_kind"],
        "pull"
    );
}

#[tokio::test]
async fn a_conflict_changes_nothing_until_the_caller_chooses() {
    for (on_conflict, button) in [("ours", "#ours"), ("theirs", "#theirs")] {
        let forked = Forked::new(json!({})).await;
        forked.edit(json!({"actions": lookup_actions("#zip", "#ours")})).await;
        forked.publish(json!({"actions": lookup_actions("#postcode", "#theirs")})).await;
        let upstream = forked.upstream().await;
        assert_eq!(upstream["conflicts"], json!(["actions[2]"]));
        let sides = &upstream["conflict_sides"][0];
        assert_eq!([&sides["ours"]["target"], &sides["theirs"]["target"]], ["#ours", "#theirs"]);
        let refusal = forked.pull(json!({}), 409).await;
        assert!(text(&refusal["detail"]).contains("actions[2]"), "{refusal}");
        assert_eq!(forked.installer.get(&forked.fork, 200).await["current_version"], 2);

        let pulled = forked.pull(json!({"on_conflict": on_conflict}), 200).await;
        assert_eq!(column(&pulled["actions"], "target"), json!([null, "#postcode", button]));
    }
}

#[tokio::test]
async fn a_pull_adds_only_the_origins_that_the_caller_names() {
    let (forked, other) = (Forked::new(json!({})).await, "https://other.example");
    forked.publish(json!({"origins": [PORTAL, other]})).await;
    assert_eq!(forked.upstream().await["new_origins"], json!([other]));
    for body in [json!({}), json!({"on_conflict": "theirs"}), json!({"accept_origins": ["https://third.example"]})] {
        assert_eq!(forked.pull(body, 409).await["code"], "origins_widened");
    }
    let pulled = forked.pull(json!({"accept_origins": [other]}), 200).await;
    assert!(pulled["origins"].as_array().unwrap().contains(&json!(other)));
    assert_eq!(pulled["visibility"], "pending_approval");
}

#[tokio::test]
async fn a_members_pull_keeps_the_approval_only_for_new_looks() {
    let with_looks = |names: &[&str]| {
        let mut actions = lookup_actions("#zip", "#go");
        actions[2]["elements"] = names.iter().map(|name| json!({"role": "button", "name": name})).collect();
        json!({"actions": actions})
    };
    let forked = Forked::new(with_looks(&["Search"])).await;
    forked.publish(with_looks(&["Search", "Find"])).await;
    let pulled = forked.pull(json!({}), 200).await;
    assert_eq!(column(&pulled["actions"][2]["elements"], "name"), json!(["Search", "Find"]));
    assert_eq!(pulled["visibility"], "approved");

    forked.publish(with_looks(&["Delete"])).await;
    assert_eq!(forked.pull(json!({}), 200).await["visibility"], "pending_approval");
}

#[tokio::test]
async fn changes_that_do_not_fit_together_are_refused() {
    let forked = Forked::new(json!({})).await;
    forked.edit(json!({"instruction": "Look up {{zip}}"})).await;
    forked.publish(json!({"parameters": [{"name": "city"}], "actions": [action("navigate", "", PORTAL)]})).await;
    let refusal = forked.pull(json!({"on_conflict": "theirs"}), 409).await;
    assert_eq!(json!([refusal["code"], refusal["field"]]), json!(["upstream_conflict", "instruction"]));
}

#[tokio::test]
async fn there_is_nothing_to_pull_without_a_published_source() {
    let forked = Forked::new(json!({})).await;
    forked.publish(json!({"description": "Second"})).await;
    order(&forked.publisher, &forked.source, "marketplace/unpublish", 200).await;
    let upstream = forked.upstream().await;
    assert_eq!(json!([upstream["published_version"], upstream["changes"]]), json!([null, []]));
    assert_eq!(forked.pull(json!({}), 409).await["code"], "source_unpublished");
    assert_eq!(order(&forked.publisher, &forked.source, "upstream/pull", 409).await["code"], "not_a_fork");
}

#[tokio::test]
async fn an_update_is_in_the_inbox_until_it_is_pulled_and_again_once_that_is_rolled_back() {
    let forked = Forked::new(json!({})).await;
    let inbox = async || column(&forked.installer.get("/v1/inbox", 200).await["items"], "kind");
    assert_eq!(inbox().await, json!([]));
    forked.publish(json!({"actions": lookup_actions("#zip", "#find")})).await;
    assert_eq!(inbox().await, json!(["update_available"]));
    forked.pull(json!({}), 200).await;
    assert_eq!(inbox().await, json!([]));

    forked.installer.post(&format!("{}/rollback/1", forked.fork), json!({}), 200).await;
    assert_eq!(inbox().await, json!(["update_available"]));
    assert_eq!(forked.pull(json!({}), 200).await["actions"][2]["target"], "#find");
}
