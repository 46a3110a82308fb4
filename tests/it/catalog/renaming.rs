use super::*;

#[tokio::test]
async fn a_new_name_takes_the_old_ones_place_in_every_check() {
    let admin = shared().admin();
    let mut actions = lookup_actions("#zip", "[data-zip='{{zip}}']");
    actions[2]["elements"] = json!([{"role": "button", "name": "Open", "row": ["{{zip}}"]}]);
    actions[2]["expect"] = json!({"echoes": ["ZIP {{zip}}"], "states": [{"label": "ZIP", "value": "{{zip}}"}]});
    let outcomes = json!([{"name": "not_found", "text": "Nobody in {{zip}}"}]);
    let fields = json!({"actions": actions, "instruction": "Look up {{zip}}", "outcomes": outcomes});
    let path = create(&admin, "lookup", fields.clone()).await;
    let expected: Value = serde_json::from_str(&fields.to_string().replace("{{zip}}", "{{postcode}}")).unwrap();

    let renaming = json!({"rename_parameters": {"zip": "postcode"}});
    let renamed = admin.patch(&path, renaming.clone(), 200).await;
    let mut as_new = lookup("new", fields);
    as_new["rename_parameters"] = renaming["rename_parameters"].clone();
    let created = admin.post(WORKFLOWS, as_new, 201).await;
    for workflow in [&renamed, &created] {
        for field in ["target", "elements", "expect"] {
            assert_eq!(workflow["actions"][2][field], expected["actions"][2][field]);
        }
        assert_eq!(
            (&workflow["instruction"], &workflow["outcomes"]),
            (&expected["instruction"], &expected["outcomes"])
        );
    }
    assert_eq!(
        json!([renamed["parameters"][0]["aliases"], created["parameters"][0]["aliases"]]),
        json!([["zip"], null])
    );

    let back = admin.patch(&path, json!({"rename_parameters": {"postcode": "zip"}}), 200).await;
    assert_eq!(back["parameters"][0]["aliases"], json!(["postcode"]));
}

#[tokio::test]
async fn a_name_that_another_value_has_is_refused() {
    let admin = shared().admin();
    let actions = [action("navigate", "", PORTAL), action("type", "#a", "{{a}}{{b}}"), action("extract", "#c", "c")];
    let path =
        create(&admin, "lookup", json!({"parameters": [{"name": "a"}, {"name": "b"}], "actions": actions})).await;
    for (names, field) in [
        (json!({"a": "b"}), "a"),
        (json!({"a": "c"}), "a"),
        (json!({"a": "d", "b": "d"}), "b"),
        (json!({"a": "no good"}), "a"),
        (json!({"c": "d"}), "c"),
    ] {
        let refusal = admin.patch(&path, json!({"rename_parameters": names}), 422).await;
        assert_eq!(refusal["field"], format!("rename_parameters.{field}"));
    }
}

#[tokio::test]
async fn schedules_files_and_programs_go_on_under_the_old_name() {
    let (admin, site) = (shared().admin(), Site::showing("<p>Ready</p>").await);
    let actions = [action("navigate", "", &site.url("/?zip={{zip}}&plan={{plan}}"))];
    let parameters = json!([{"name": "zip"}, {"name": "plan"}]);
    let path = create(&admin, "visit", json!({"parameters": parameters, "actions": actions})).await;
    let file = admin.expect(admin.request(Method::POST, "/v1/files?name=rows.csv").body("ZIP\n02134\n"), 201).await;
    let yearly =
        json!({"workflow_id": id_in(&path), "cron": "0 0 29 2 *", "file_id": file["id"], "params": {"plan": "gold"}});
    let schedule = format!("/v1/schedules/{}", text(&admin.post("/v1/schedules", yearly, 201).await["id"]));

    let command = ["workflows", "edit", "visit", "--rename", "zip=postcode", "--rename", "plan=tier"];
    assert!(shared().cli(&admin, &command).await.status.success());
    admin.patch(&schedule, json!({"cron": "* * * * * *"}), 200).await;
    assert_eq!(site.wait_for("/", 1).await[0].query, "zip=02134&plan=gold");
    admin.delete(&schedule, 204).await;

    let invoke = format!("{path}/invoke");
    let filled = admin.post(&invoke, json!({"params": {"zip": "1", "tier": "2"}, "execute": false}), 200).await;
    assert_eq!(filled["actions"][0]["value"], site.url("/?zip=1&plan=2"));
    let twice = admin.post(&invoke, json!({"params": {"zip": "1", "postcode": "3", "tier": "2"}}), 422).await;
    assert_eq!(twice["field"], "params.postcode");
}
