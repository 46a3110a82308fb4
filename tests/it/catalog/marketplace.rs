use uuid::Uuid;

use super::*;

const LISTINGS: &str = "/v1/learned-workflows/marketplace/list";

#[tokio::test]
async fn a_listing_is_frozen_and_tells_what_it_needs_but_not_who_published_it() {
    let (publisher, reader, portal) = (shared().admin(), shared().admin().colleague("member"), random_word());
    let mut actions = lookup_actions("#zip", "#go");
    actions.as_array_mut().unwrap().push(action("type", "#pin", "{{pin}}"));
    let parameters = json!([{"name": "zip"}, {"name": "pin", "secret": true, "secret_name": "portal_pin"}]);
    let path =
        create(&publisher, "lookup", json!({"portal": portal, "actions": actions, "parameters": parameters})).await;
    let list = format!("{LISTINGS}?portal={portal}");
    assert_eq!(names(&reader, &list).await, json!([]));

    assert_eq!(order(&publisher, &path, "marketplace/publish", 200).await["marketplace_published"], true);
    publisher.patch(&path, json!({"description": "Not yet for others"}), 200).await;
    let listing = &reader.get(&list, 200).await["items"][0];
    let shown = ["description", "version", "origins", "secrets", "writes", "marketplace_install_count"];
    assert_eq!(
        json!(shown.map(|field| &listing[field])),
        json!(["Looks up a customer", 1, [PORTAL], ["portal_pin"], true, 0])
    );
    assert_eq!(listing["steps"][2], "Click `#go`");
    for private in [publisher.organization_id, publisher.user_id] {
        assert!(!listing.to_string().contains(&private.to_string()));
    }
    assert_eq!(&reader.get(&format!("{LISTINGS}/{}", id_in(&path)), 200).await, listing);
    assert_eq!(install(&reader, &path, 201).await["description"], "Looks up a customer");
    reader.get(&path, 404).await;

    assert_eq!(order(&publisher, &path, "marketplace/publish", 200).await["marketplace_version"], 2);
    assert_eq!(reader.get(&list, 200).await["items"][0]["description"], "Not yet for others");
}

#[tokio::test]
async fn only_an_approved_and_enabled_workflow_is_published() {
    let admin = shared().admin();
    let path = create(&admin, "lookup", json!({"scope": "org"})).await;
    assert_eq!(order(&admin, &path, "marketplace/publish", 409).await["code"], "workflow_not_approved");
    order(&admin, &path, "approve", 200).await;
    order(&admin, &path, "disable", 200).await;
    assert_eq!(order(&admin, &path, "marketplace/publish", 409).await["code"], "workflow_disabled");
    install(&shared().admin(), &path, 404).await;
}

#[tokio::test]
async fn a_personal_value_stops_publishing_and_its_place_is_named() {
    let admin = shared().admin();
    let mut actions = lookup_actions("#zip", "#go");
    actions[1] = action("type", "#ssn", "219-09-9999");
    let path = create(&admin, "lookup", json!({"actions": actions})).await;
    let refusal = order(&admin, &path, "marketplace/publish", 422).await;
    assert_eq!(json!([refusal["code"], refusal["field"]]), json!(["personal_value", "actions[1].value"]));
    assert!(!refusal.to_string().contains("219-09"));
    install(&shared().admin(), &path, 404).await;

    let preview = admin.get(&format!("{path}/marketplace/preview"), 200).await;
    assert_eq!(column(&preview["findings"], "path"), json!(["actions[1].value"]));
    for literal in ["219-09-9999", "#ssn", "Looks up a customer"] {
        assert!(items(&preview).iter().any(|item| item["text"] == literal), "{literal} is not in {preview:#}");
    }
    admin.patch(&path, json!({"actions": lookup_actions("#zip", "#go")}), 200).await;
    order(&admin, &path, "marketplace/publish", 200).await;
}

#[tokio::test]
async fn an_install_is_an_independent_fork_that_outlives_its_source() {
    let (publisher, installer, portal) = (shared().admin(), shared().admin().colleague("member"), random_word());
    let source = create(&publisher, "lookup", json!({"portal": portal, "source_run_id": Uuid::now_v7()})).await;
    publisher.patch(&source, json!({"tags": ["crm"]}), 200).await;
    order(&publisher, &source, "marketplace/publish", 200).await;
    let fork = install(&installer, &source, 201).await;
    let expected = json!({
        "organization_id": installer.organization_id, "created_by_user_id": installer.user_id, "name": "lookup",
        "scope": "org", "visibility": "approved", "current_version": 1, "marketplace_published": false,
        "marketplace_install_count": 0, "marketplace_source_workflow_id": id_in(&source), "source_run_id": null,
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&fork[field], value, "{field}");
    }
    installer.patch(&path_of(&fork), json!({"description": "Ours"}), 200).await;
    assert_eq!(publisher.get(&source, 200).await["description"], "Looks up a customer");

    let withdrawn = order(&publisher, &source, "marketplace/unpublish", 200).await;
    assert_eq!(json!([withdrawn["marketplace_published"], withdrawn["marketplace_install_count"]]), json!([false, 1]));
    install(&installer, &source, 404).await;
    order(&publisher, &source, "marketplace/publish", 200).await;
    publisher.delete(&source, 204).await;
    install(&installer, &source, 404).await;
    assert_eq!(names(&installer, &format!("{LISTINGS}?portal={portal}")).await, json!([]));
    assert_eq!(installer.get(&path_of(&fork), 200).await["actions"], fork["actions"]);
}

#[tokio::test]
async fn concurrent_installs_are_all_counted_and_each_gets_a_name() {
    const INSTALLS: usize = 23;
    let (publisher, installer) = (shared().admin(), shared().admin());
    let name = "n".repeat(legwork::workflow::validation::MAX_NAME_LENGTH);
    let source = create(&publisher, &name, json!({})).await;
    order(&publisher, &source, "marketplace/publish", 200).await;
    create(&installer.colleague("member"), &name, json!({})).await;

    let forks = futures::future::join_all((0..INSTALLS).map(|_| install(&installer, &source, 201))).await;
    assert!(forks.iter().any(|fork| text(&fork["name"]).ends_with("n_2")));
    assert!(forks.iter().all(|fork| fork["name"] != name && text(&fork["name"]).len() <= name.len()));
    assert_eq!(publisher.get(&source, 200).await["marketplace_install_count"], INSTALLS);
}

#[tokio::test]
async fn listings_are_paged() {
    let (publisher, portal) = (shared().admin(), random_word());
    for name in ["a", "b", "c"] {
        order(&publisher, &create(&publisher, name, json!({"portal": portal})).await, "marketplace/publish", 200).await;
    }
    let (reader, list) = (shared().admin(), format!("{LISTINGS}?portal={portal}&limit=2"));
    let first = reader.get(&list, 200).await;
    assert_eq!(column(&first["items"], "name"), json!(["c", "b"]));
    assert_eq!(names(&reader, &format!("{list}&cursor={}", text(&first["next_cursor"]))).await, json!(["a"]));
}

#[tokio::test]
async fn listings_are_searched_by_their_frozen_text() {
    let (publisher, portal) = (shared().admin(), random_word());
    let mut paths = Vec::new();
    for (name, description) in [("renew_permit", "Renews a parking permit"), ("pay_invoice", "Pays an invoice")] {
        paths.push(create(&publisher, name, json!({"portal": portal, "description": description})).await);
        order(&publisher, paths.last().unwrap(), "marketplace/publish", 200).await;
    }
    publisher.patch(&paths[1], json!({"description": "Pays for a parking permit"}), 200).await;
    let (reader, search) = (shared().admin(), format!("{LISTINGS}?portal={portal}&search=parking+permit"));
    assert_eq!(names(&reader, &search).await, json!(["renew_permit"]));
    order(&publisher, &paths[0], "marketplace/unpublish", 200).await;
    assert_eq!(names(&reader, &search).await, json!([]));
}
