use super::*;

#[tokio::test]
async fn a_name_and_actions_make_a_private_approved_workflow() {
    let member = shared().admin().colleague("member");
    let body = json!({"name": "open_portal", "actions": [action("navigate", "", &format!("{PORTAL}/home"))]});
    let created = member.post(&format!("{WORKFLOWS}/"), body, 201).await;
    let expected = json!({
        "organization_id": member.organization_id, "created_by_user_id": member.user_id, "origins": [PORTAL],
        "scope": "user", "visibility": "approved", "enabled": true, "current_version": 1, "use_count": 0,
        "last_used_at": null, "marketplace_published": false, "marketplace_install_count": 0,
        "marketplace_source_workflow_id": null, "steps": ["Go to https://portal.example/home"],
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(created.get(field), Some(value), "{field}");
    }
    assert_eq!(text(&created["qdrant_point_id"]).parse::<uuid::Uuid>().unwrap().get_version_num(), 5);
    assert_eq!(member.get(&path_of(&created), 200).await, created);
}

#[tokio::test]
async fn a_workflow_as_it_was_read_can_be_created_or_patched_but_brings_no_approval() {
    let admin = shared().admin();
    let path = create(&admin, "lookup", json!({"scope": "org", "source_run_id": uuid::Uuid::now_v7()})).await;
    let read = order(&admin, &path, "approve", 200).await;
    assert_eq!(admin.patch(&path, read.clone(), 200).await, read);

    let stranger = shared().admin();
    let copy = stranger.post(WORKFLOWS, read.clone(), 201).await;
    assert_ne!(copy["id"], read["id"]);
    assert_eq!((&copy["actions"], &copy["source_run_id"]), (&read["actions"], &read["source_run_id"]));
    assert_eq!(copy["organization_id"], json!(stranger.organization_id));
    assert_eq!(copy["visibility"], "pending_approval");
}

#[tokio::test]
async fn a_fault_is_refused_with_its_path_whether_created_or_patched() {
    let admin = shared().admin();
    let path = create(&admin, "sound", json!({})).await;
    let start = action("navigate", "", PORTAL);
    for (fields, field) in [
        (json!({"name": "Not Snake"}), "name"),
        (json!({"name": null}), "name"),
        (json!({"actions": null}), "actions"),
        (json!({"actions": [start, action("teleport", "#a", "")]}), "actions[1].action_type"),
        (json!({"actions": [start, action("type", "#a", "{{undeclared}}")]}), "actions[1].value"),
        (json!({"parameters": [{"name": "zip", "pattern": "("}]}), "parameters[0].pattern"),
        (json!({"tags": ["fine", 7]}), "tags[1]"),
        (json!({"scope": "world"}), "scope"),
    ] {
        assert_eq!(admin.post(WORKFLOWS, lookup("faulty", fields.clone()), 422).await["field"], field);
        assert_eq!(admin.patch(&path, fields, 422).await["field"], field);
    }
    assert_eq!(admin.post(WORKFLOWS, json!({"name": "idle"}), 422).await["field"], "actions");
    assert_eq!(admin.patch(&path, json!({"decription": "x"}), 422).await["field"], "decription");
    admin.patch(&path, json!({"description": "a\0b"}), 422).await;
    assert_eq!(admin.get(&path, 200).await["current_version"], 1);
    assert_eq!(names(&admin, WORKFLOWS).await, json!(["sound"]));
}

#[tokio::test]
async fn a_patch_keeps_what_it_leaves_out_and_clears_what_is_null() {
    let admin = shared().admin();
    let path = create(&admin, "lookup", json!({"display_name": "Lookup", "tags": ["crm"]})).await;
    let patched = admin.patch(&path, json!({"description": null, "tags": null}), 200).await;
    assert_eq!(json!([patched["display_name"], patched["description"], patched["tags"]]), json!(["Lookup", null, []]));
}

#[tokio::test]
async fn a_name_is_taken_until_its_workflow_is_deleted() {
    let admin = shared().admin();
    let first = create(&admin, "lookup", json!({})).await;
    let second = create(&admin, "other", json!({})).await;
    assert_eq!(admin.colleague("member").post(WORKFLOWS, lookup("lookup", json!({})), 409).await["code"], "name_taken");
    assert_eq!(admin.patch(&second, json!({"name": "lookup"}), 409).await["field"], "name");
    create(&shared().admin(), "lookup", json!({})).await;

    admin.delete(&first, 204).await;
    for gone in ["", "/versions", "/versions/1", "/stats", "/invocations"] {
        admin.get(&format!("{first}{gone}"), 404).await;
    }
    admin.delete(&first, 404).await;
    order(&admin, &first, "enable", 404).await;
    assert_eq!(admin.patch(&second, json!({"name": "lookup"}), 200).await["current_version"], 2);
    assert_eq!(names(&admin, WORKFLOWS).await, json!(["lookup"]));
}

#[tokio::test]
async fn lists_are_filtered_and_paged_newest_first() {
    let admin = shared().admin();
    create(&admin, "a", json!({"portal": "billing", "tags": ["crm"]})).await;
    create(&admin, "b", json!({"scope": "org"})).await;
    order(&admin, &create(&admin, "c", json!({})).await, "disable", 200).await;
    for (query, expected) in [
        ("scope=user", json!(["c", "a"])),
        ("visibility=pending_approval", json!(["b"])),
        ("portal=billing", json!(["a"])),
        ("tag=crm", json!(["a"])),
        ("enabled=false", json!(["c"])),
        ("name=b&scope=user", json!([])),
    ] {
        assert_eq!(names(&admin, &format!("{WORKFLOWS}?{query}")).await, expected, "{query}");
    }
    assert_eq!(names(&admin, &format!("{WORKFLOWS}/stats?scope=org")).await, json!(["b"]));
    assert_eq!(admin.get(&format!("{WORKFLOWS}?scope=world"), 422).await["field"], "scope");

    let first = admin.get(&format!("{WORKFLOWS}?limit=2"), 200).await;
    let last = admin.get(&format!("{WORKFLOWS}?limit=2&cursor={}", text(&first["next_cursor"])), 200).await;
    assert_eq!(column(&first["items"], "name"), json!(["c", "b"]));
    assert_eq!((column(&last["items"], "name"), &last["next_cursor"]), (json!(["a"]), &Value::Null));
}

#[tokio::test]
async fn the_tag_filter_follows_edits_and_sharing() {
    let admin = shared().admin();
    let (colleague, tagged) = (admin.colleague("member"), |tag: &str| format!("{WORKFLOWS}?tag={tag}"));
    let path = create(&admin, "a", json!({"tags": ["old", "old"]})).await;
    admin.patch(&path, json!({"tags": ["new"]}), 200).await;
    assert_eq!([names(&admin, &tagged("old")).await, names(&admin, &tagged("new")).await], [json!([]), json!(["a"])]);
    assert_eq!(names(&colleague, &tagged("new")).await, json!([]));
    admin.patch(&path, json!({"scope": "org"}), 200).await;
    assert_eq!(names(&colleague, &tagged("new")).await, json!(["a"]));
    admin.delete(&path, 204).await;
    assert_eq!(names(&admin, &tagged("new")).await, json!([]));
}

#[tokio::test]
async fn of_edits_from_one_etag_only_the_first_is_taken() {
    let admin = shared().admin();
    let path = create(&admin, "lookup", json!({})).await;
    let etag = admin.request(Method::GET, &path).send().await.unwrap().headers()["etag"].clone();
    let edits = (0..6).map(|edit| {
        let body = json!({"description": format!("edit {edit}")});
        admin.request(Method::PATCH, &path).header("if-match", &etag).json(&body).send()
    });
    let mut answers = futures::future::try_join_all(edits).await.unwrap();
    answers.sort_by_key(reqwest::Response::status);
    assert_eq!(
        answers.iter().map(|answer| answer.status().as_u16()).collect::<Vec<_>>(),
        [200, 412, 412, 412, 412, 412]
    );

    admin.expect(admin.request(Method::DELETE, &path).header("if-match", &etag), 412).await;
    admin.expect(admin.request(Method::DELETE, &path).header("if-match", &answers[0].headers()["etag"]), 204).await;
}

#[tokio::test]
async fn steps_are_told_by_what_they_do_to_which_element() {
    let actions = json!([
        action("navigate", "", PORTAL),
        {"action_type": "click", "target": "#ok", "only_if": "shown", "elements": [{"role": "button", "name": "Accept"}]},
        {"action_type": "type", "target": "#zip", "value": "{{zip}}",
         "elements": [{"role": "textbox", "label": "ZIP", "section": ["Search"]}]},
        {"action_type": "click", "target": ".x", "reasoning": "Only looks",
         "elements": [{"role": "link", "name": "Delete", "row": ["{{zip}}", "{{*}}", "Delete"]}]},
        action("extract", "#total", "total"),
    ]);
    let workflow = shared().admin().post(WORKFLOWS, lookup("told", json!({"actions": actions})), 201).await;
    let expected = [
        r#"Click the "Accept" button, if it is shown"#,
        r#"Type "{{zip}}" into the "ZIP" field under "Search""#,
        r#"Click the "Delete" link in the row with "{{zip}}""#,
        "Read `#total` as total",
    ];
    assert_eq!(workflow["steps"].as_array().unwrap()[1..], expected);
}

#[tokio::test]
async fn a_step_that_could_never_work_is_refused_with_its_place() {
    let admin = shared().admin();
    let path = create(&admin, "lookup", json!({})).await;
    let (start, finish) = (action("navigate", "", PORTAL), json!({"action_type": "finish"}));
    let late = json!({"actions": [start, finish, action("click", "#late", "")]});
    assert_eq!(admin.patch(&path, late.clone(), 422).await["field"], "actions[2]");
    assert_eq!(admin.post(WORKFLOWS, lookup("late", late), 422).await["field"], "actions[2]");
    let branch = json!({"action_type": "if", "target": "#done", "condition": {"operator": "shown"}});
    let early_end = [start, branch, finish, json!({"action_type": "end"}), action("click", "#go", "")];
    admin.patch(&path, json!({"actions": early_end}), 200).await;

    let elsewhere = json!([action("navigate", "", "https://other.example/")]);
    assert_eq!(admin.patch(&path, json!({"actions": elsewhere}), 422).await["field"], "actions[0].value");
    let moved = admin.patch(&path, json!({"actions": elsewhere, "origins": null}), 200).await;
    assert_eq!(moved["origins"], json!(["https://other.example"]));
}

#[tokio::test]
async fn summaries_list_the_same_workflows_without_their_steps() {
    let admin = shared().admin();
    for name in ["first", "second", "third"] {
        create(&admin, name, json!({})).await;
    }
    let whole = admin.get(WORKFLOWS, 200).await;
    let first = admin.get(&format!("{WORKFLOWS}/summaries?limit=2"), 200).await;
    let rest = admin.get(&format!("{WORKFLOWS}/summaries?cursor={}", text(&first["next_cursor"])), 200).await;
    let summaries = [items(&first), items(&rest)].concat();
    assert_eq!(summaries.len(), 3);
    for (summary, workflow) in summaries.iter().zip(items(&whole)) {
        assert!(summary.as_object().unwrap().iter().all(|(field, value)| workflow[field] == *value), "{summary}");
        assert!(summary.get("actions").is_none());
    }
    assert!(items(&admin.colleague("member").get(&format!("{WORKFLOWS}/summaries"), 200).await).is_empty());
}
