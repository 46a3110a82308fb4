use super::*;

/// Runs `legwork workflows` with the words of `line`, and gives what it printed.
async fn attempt(client: &Client, line: &str) -> Result<String, String> {
    let args: Vec<_> = ["workflows"].into_iter().chain(line.split(' ')).collect();
    let output = shared().cli(client, &args).await;
    let printed = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(printed(output.stdout)) } else { Err(printed(output.stderr)) }
}

async fn says(client: &Client, line: &str, expected: &str) {
    let printed = attempt(client, line).await.unwrap();
    assert!(printed.contains(expected), "`{line}` printed:\n{printed}");
}

#[tokio::test]
async fn a_workflow_is_managed_by_its_name() {
    let admin = shared().admin();
    let path = create(&admin, "lookup", json!({})).await;
    admin.patch(&path, json!({"actions": lookup_actions("#zip", "#find")}), 200).await;
    for (line, expected) in [
        ("list --scope user", id_in(&path)),
        ("show lookup", "3. Click `#find`"),
        ("search customer", "Looks up a customer"),
        ("versions lookup", "Changed target of step 3"),
        ("diff lookup 1 2", "- \"#go\""),
        ("rollback lookup 1", "version 3"),
        ("disable lookup", "disabled"),
        (&format!("enable {} --json", id_in(&path)), "\"enabled\": true"),
        ("share lookup", "pending approval"),
        ("reject lookup --reason Vague", "because \"Vague\""),
        ("approve lookup", "shared, approved"),
        ("stats lookup", "USE_COUNT"),
        ("stats", "lookup"),
        ("delete lookup", "Deleted"),
    ] {
        says(&admin, line, expected).await;
    }
    assert!(attempt(&admin, "show lookup").await.unwrap_err().contains("no workflow is named `lookup`"));
}

#[tokio::test]
async fn a_workflow_is_published_installed_and_pulled() {
    let (publisher, installer) = (shared().admin(), shared().admin());
    let path = create(&publisher, "lookup", json!({"portal": "by-command"})).await;
    says(&publisher, "publish lookup --preview", "Looks up a customer").await;
    says(&publisher, "publish lookup", "published at version 1").await;
    says(&installer, "marketplace --portal by-command", id_in(&path)).await;
    says(&installer, &format!("install {}", id_in(&path)), "version 1, shared, approved").await;
    publisher.patch(&path, json!({"origins": [PORTAL, "https://other.example"]}), 200).await;
    says(&publisher, "publish lookup", "published at version 2").await;
    says(&installer, "upstream lookup", "New origins:\n  https://other.example").await;
    assert!(attempt(&installer, "pull lookup").await.unwrap_err().contains("origins_widened"));
    says(&installer, "pull lookup --accept-origins https://other.example", "version 2").await;
    says(&publisher, "unpublish lookup --json", "\"marketplace_published\": false").await;
}

#[tokio::test]
async fn an_exported_file_imports_however_an_editor_saved_it() {
    let (from, to, folder) = (shared().admin(), shared().admin(), scratch());
    let file = folder.path().join("lookup.json");
    create(&from, "lookup", json!({"description": "Zoë’s lookup"})).await;
    says(&from, &format!("export lookup -o {}", file.display()), "Wrote").await;
    let exported = std::fs::read_to_string(&file).unwrap();
    assert!(!exported.contains(&from.organization_id.to_string()));

    let windows = format!("\u{feff}{}", exported.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [exported.clone().into_bytes(), windows.into_bytes(), utf16] {
        std::fs::write(&file, bytes).unwrap();
        says(&to, &format!("import {}", file.display()), "version 1, private").await;
        assert_eq!(attempt(&to, "export lookup").await.unwrap(), exported);
        says(&to, "delete lookup", "Deleted").await;
    }
    says(&from, &format!("import {} --name copy --scope org", file.display()), "pending approval").await;
    for (bytes, cause) in [(&b"{\"name\": \"caf\xe9\"}"[..], "not UTF-8"), (b"{\n\"name\": }", "line 2")] {
        std::fs::write(&file, bytes).unwrap();
        let refusal = attempt(&to, &format!("import {}", file.display())).await.unwrap_err();
        assert!(refusal.contains(cause) && refusal.contains("lookup.json"), "{refusal}");
    }
}
